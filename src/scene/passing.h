/* Changes that last only while a picture is drawn. */
#pragma once
#include "scene/scene.h"

/* As sky_entity_edit_component, for a component that the entity has and that will be put back before anything
 * else happens. So it is no part of a transaction, costs the scene none of its history, and cannot fail. */
void *sky_entity_touch_up(sky_scene *scene, sky_entity *entity, const sky_component_def *def);
