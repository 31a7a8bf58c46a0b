/* Changes that last only while a picture is drawn. */
#pragma once
#include "scene/scene.h"

/* As sky_entity_edit_component, for a component that the entity has and that will be put back before anything
 * else happens. So it needs no transaction, and the scene keeps its history. */
void *sky_entity_touch_up(sky_scene *scene, sky_entity *entity, const sky_component_def *def, sky_error *err);
