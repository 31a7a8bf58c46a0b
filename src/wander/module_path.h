/* What the text after `use` means. */
#pragma once
#include "base/arena.h"

/* Whether it stays inside the project, and is written as on every system. */
bool sky_module_path_is_valid(sky_str path);

/* "./lib/ai" gives "lib/ai.wander". */
const char *sky_module_file(sky_arena *arena, sky_str path);

/* The module's name when there is no `as`: "lib/ai.wander" gives "ai". */
sky_str sky_module_alias(sky_str path);
