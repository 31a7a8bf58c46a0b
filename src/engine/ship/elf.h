/* Programs and shared libraries of this machine's own kind. */
#pragma once
#include "base/json.h"

/* The names of the libraries that one needs, as an array. NULL when the bytes are no such file. */
sky_json *sky_elf_needed(sky_str bytes, sky_arena *arena);

/* Leaves only what is loaded, less the build id and a RUNPATH: all else depends on where it was built. */
void sky_elf_strip(sky_buf *bytes);
