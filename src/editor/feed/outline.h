/* The outliner's rows. A page gets all of them once, and from then on those that differ. */
#pragma once
#include "scene/scene.h"

typedef struct sky_outline_row {
    sky_id id; /* 0 for none */
    uint64_t hash;
} sky_outline_row;

/* What the page has, by the slot of each entity. Zero is nothing. */
typedef SKY_ARRAY(sky_outline_row) sky_outline_copy;

/* Adds `gone` and `rows`, which apply in that order, and brings the copy up to date. False when both are
 * empty. A row is [id, parent, order, name, kind, flags, tags]. */
bool sky_outline_compare(sky_outline_copy *copy, const sky_scene *scene, sky_json *news, sky_arena *arena);
