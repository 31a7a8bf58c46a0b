/* The component types of one engine: the built-in ones, those a program registered, and families of them. */
#pragma once
#include <skywalker/scene.h>

#include "base/arena.h"
#include "scene/scene.h"

struct SkyComponentType {
    const SkyEngine *engine;
    size_t number;                /* its place in the catalog */
    const sky_component_def *def; /* NULL for a family */
    bool has_public_struct;

    /* What it stands for, by rising number: a family's types, or else itself. */
    const SkyComponentType **kinds;
    size_t kind_count;
};

typedef struct sky_type_catalog {
    sky_component_set set; /* what scenes, tools and scripts see; its address never changes */
    SKY_ARRAY(const sky_component_def *) defs;
    SKY_ARRAY(SkyComponentType *) types;
    sky_arena arena;
} sky_type_catalog;

/* `def` must last as long as the engine. NULL without memory. */
SkyComponentType *sky_type_catalog_add(SkyEngine *engine, const sky_component_def *def);
void sky_type_catalog_free(sky_type_catalog *catalog);

/* Fails with invalid_value when a program's struct holds what no file could. */
bool sky_check_struct(const sky_component_def *def, const void *value, sky_error *err);

/* Copies the fields of a checked struct, but for texts, and clamps them to their ranges. */
void sky_copy_struct(const sky_component_def *def, void *to, const void *value);
