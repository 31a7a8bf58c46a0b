/* The machine's font files that a shipped game has to take along. */
#pragma once
#include "assets/project.h"

/* Gives `take` those of the built-in fonts, and of the fonts that stand in for them in these characters. */
bool sky_fonts_list_files(const sky_project *project, const uint32_t *codes, size_t count,
                          void (*take)(void *context, const char *path), void *context, sky_error *err);
