/* Finding the components that a list is to hold. */
#pragma once
#include "engine/scene/types.h"

typedef enum sky_list_filter { SKY_LIST_ALL, SKY_LIST_ACTIVE, SKY_LIST_RUNNING } sky_list_filter;

typedef struct sky_match {
    const sky_entity *entity;
    const SkyComponentType *type;
} sky_match;

typedef SKY_ARRAY(sky_match) sky_matches;

/* Fills `matches` in hierarchy order, and tells how many there would be without the filter. False without
 * memory. */
SKY_MUST_CHECK bool sky_find_matches(sky_scene *scene, const SkyComponentType *type, sky_list_filter filter,
                                     sky_matches *matches, size_t *unfiltered);
