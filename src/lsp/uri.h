/* File URIs, by which editors name files. */
#pragma once
#include "base/arena.h"

/* The absolute path. NULL for a URI of another scheme or another host, such as that of an unsaved buffer. */
const char *sky_path_of_uri(sky_arena *arena, sky_str uri);
const char *sky_uri_of_path(sky_arena *arena, const char *path);
