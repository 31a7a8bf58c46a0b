/* The parts of a scene: minigames, groups that are held still, and what belongs to one player. */
#pragma once
#include "scene/scene.h"

typedef struct sky_pause_group {
    bool paused;
} sky_pause_group;

typedef struct sky_minigame_root {
    int32_t order;
    bool pauses_rest, ended;
} sky_minigame_root;

typedef struct sky_player_owner {
    int32_t player;
} sky_player_owner;

extern const sky_component_def sky_pause_group_def, sky_minigame_root_def, sky_player_owner_def;

/* The root of the minigame that the entity is in, enabled or not. NULL outside all of them. */
const sky_entity *sky_entity_minigame(const sky_entity *entity);

/* The entity's marker if it is an active root whose minigame has not ended, else NULL. */
const sky_minigame_root *sky_open_minigame(const sky_entity *entity);

/* The root of the minigame that has the screen, or NULL. It costs the markers, so ask once for a picture. */
const sky_entity *sky_scene_screen(sky_scene *scene);

/* Whether the entity's mesh, light or camera counts, given what sky_scene_screen said. */
static inline bool sky_entity_is_on_screen(const sky_entity *entity, const sky_entity *screen)
{
    return !screen || sky_entity_minigame(entity) == screen;
}

/* Finding by name, with an eye to these parts */

typedef struct sky_name_query {
    sky_str name;           /* exact */
    const sky_entity *near; /* or NULL */
    bool active_only;
    int32_t local_player; /* 0 outside a network game */
} sky_name_query;

/* The first match among `near` and its descendants, or NULL. */
const sky_entity *sky_find_inside(const sky_name_query *query);

/* The best match in the scene, or NULL: one in the part of `near`, or else in the part that has the screen,
 * then the local player's, then the first in hierarchy order. It costs the entities of that name. */
const sky_entity *sky_find_by_part(sky_scene *scene, const sky_name_query *query);
