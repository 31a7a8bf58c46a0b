/* An entity taken together with its descendants. */
#pragma once
#include "base/index.h"
#include "render/bounds.h"
#include "scene/scene.h"

/* Around its visible meshes; its position when there are none. */
sky_bounds sky_subtree_bounds(const sky_scene *scene, sky_entity *top);

/* Adds the entities and their descendants to an empty index, by id. False without memory. */
SKY_MUST_CHECK bool sky_index_subtrees(sky_index *members, sky_entity_list tops);
