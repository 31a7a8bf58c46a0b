/* Copying a whole scene into another one, under other ids. */
#pragma once
#include "scene/scene.h"

typedef struct sky_import {
    const sky_scene *from; /* of the same engine */

    /* By the slot of each original. One whose id is 0 or is in use is left out, with its descendants, and
     * what referred to it refers to that id. */
    const sky_id *ids;

    sky_entity *parent; /* of its roots; or NULL */
    sky_vec3 offset;    /* added to the position of its roots */
} sky_import;

/* Fails with limit_exceeded unless there is room for all of `from` under `parent`, beside `staying` entities.
 */
bool sky_scene_check_room(const sky_scene *from, size_t staying, const sky_entity *parent, sky_error *err);

/* The copies come last, in their own scene order. Their parents, links, prefab instances and the entities in
 * their vars follow the new ids. For a scene without an open transaction; a failure can leave a part behind.
 */
bool sky_scene_import(sky_scene *scene, const sky_import *import, sky_error *err);

/* Takes the other's name and environment. */
void sky_scene_take_settings(sky_scene *scene, const sky_scene *from);
