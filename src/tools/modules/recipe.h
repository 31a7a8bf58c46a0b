/* What a project's native/ folder asks to have built. */
#pragma once
#include "assets/project.h"
#include "base/json.h"

#define SKY_NATIVE_FOLDER "native"
#define SKY_MODULE_MANIFEST SKY_NATIVE_FOLDER "/module.json"

typedef struct sky_recipe {
    const char *name;
    const sky_json *sources;      /* an array of the paths of its C and C++ files, sorted */
    const sky_json *flags, *link; /* arrays of strings, or NULL */
    uint64_t hash;                /* of every file in and below the folder */
} sky_recipe;

static inline bool sky_is_cpp_source(sky_str path)
{
    return sky_str_ends_with(path, sky_str_of(".cpp"));
}

/* Opens no file. A folder that cannot be listed has none. */
sky_json *sky_recipe_sources(const sky_project *project, sky_arena *arena);

/* Fills in the rest of a recipe that has its `sources`. */
bool sky_recipe_read(sky_recipe *recipe, const sky_project *project, sky_arena *arena, sky_error *err);
