/* Building a recipe into a library in the user's cache. */
#pragma once
#include "tools/modules/recipe.h"

/* Its texts are in the arena that it was made with. */
typedef struct sky_module_build {
    sky_recipe recipe;
    const char *library; /* NULL unless it succeeded */
    bool up_to_date;     /* the cache had it */
    sky_str output;      /* the compiler's, also from the cache */
    const sky_json *diagnostics;
    double seconds;
} sky_module_build;

/* Fills in the rest of a build that has its recipe. Fails with compile_error, no_compiler or io_error. */
bool sky_module_build_run(sky_module_build *build, const sky_project *project, bool force, sky_arena *arena,
                          sky_error *err);

/* What gcc, clang and the linker have said, as an array of {file, line, column, severity, message}. The line
 * and the column are 0 where they gave none. diagnostics.c */
sky_json *sky_parse_compiler_output(sky_str output, const sky_project *project, sky_arena *arena);

/* One of those on a line. */
const char *sky_compiler_diagnostic_text(const sky_json *diagnostic, sky_arena *arena);
