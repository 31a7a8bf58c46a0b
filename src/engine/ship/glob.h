/* The patterns of `include` and `exclude` in game.json. */
#pragma once
#include <stdbool.h>

/* `*`, `?` and `[...]` stay within a name, and `**` stands for any number of folders. A pattern without a
 * slash fits a name at any depth, and one that fits a folder fits all that is in it. */
bool sky_glob_fits(const char *pattern, const char *path);
