/* Props: the entities that a navmesh is made from. */
#pragma once
#include "systems/navigation/components.h"
#include "systems/navigation/ledger.h"

typedef enum sky_prop_kind { SKY_PROP_COLLIDER, SKY_PROP_MESH, SKY_PROP_OBSTACLE } sky_prop_kind;

typedef struct sky_nav_prop {
    sky_entity *entity; /* no two props share one */
    sky_prop_kind kind;
} sky_nav_prop;

typedef SKY_ARRAY(sky_nav_prop) sky_nav_props;

/* Replaces the list with the obstacles, and all that is static by its components. False without memory. */
SKY_MUST_CHECK bool sky_nav_props_gather(sky_nav_props *props, sky_scene *scene);

/* Motion
 *
 * A script can move what its components call static. A prop that is put elsewhere once is baked there. One
 * that keeps moving is left out until it rests, or it would have tiles baked in every tick. So this is a
 * play's state. Zero has seen nothing. */
typedef struct sky_prop_motion {
    sky_ledger watches;
    bool has_begun;
} sky_prop_motion;

/* Once in each tick. */
void sky_prop_motion_watch(sky_prop_motion *motion, const sky_scene *scene, const sky_nav_props *props);

/* Takes those that are moving out of the list. */
void sky_prop_motion_filter(const sky_prop_motion *motion, sky_nav_props *props);

SKY_MUST_CHECK bool sky_prop_motion_copy(sky_prop_motion *to, const sky_prop_motion *from);
void sky_prop_motion_free(sky_prop_motion *motion);
size_t sky_prop_motion_weigh(const sky_prop_motion *motion);
void sky_prop_motion_hash(const sky_prop_motion *motion, sky_hasher *hasher);

/* For an entity and its descendants, which move with it; as a system's `save` and `load`. */
sky_json *sky_prop_motion_save(const sky_prop_motion *motion, const sky_entity *top, sky_arena *arena);
SKY_MUST_CHECK bool sky_prop_motion_load(sky_prop_motion *motion, const sky_entity *top,
                                         const sky_json *saved);
