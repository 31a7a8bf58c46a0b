/* Where the running program lies. */
#pragma once
#include <limits.h>
#include <stdbool.h>

/* The path of `name` in the folder of the program's own file, links followed. False when nothing is there. */
bool cli_find_beside_program(const char *name, char path[PATH_MAX]);
