/* What the text after `use` means. */
#pragma once
#include "base/arena.h"

/* Whether it stays inside the project, and is written as on every system. */
bool sky_module_path_is_valid(sky_str path);

/* What all spellings of one file share: "./lib/ai.wander" gives "lib/ai". */
sky_str sky_module_bare_path(sky_str path);

static inline bool sky_module_paths_agree(sky_str a, sky_str b)
{
    return sky_str_equal(sky_module_bare_path(a), sky_module_bare_path(b));
}

/* "./lib/ai" gives "lib/ai.wander". */
const char *sky_module_file(sky_arena *arena, sky_str path);

/* The module's name when there is no `as`: "lib/ai.wander" gives "ai". */
sky_str sky_module_alias(sky_str path);
