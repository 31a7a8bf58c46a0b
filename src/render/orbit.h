/* The editor's camera, which circles a point. */
#pragma once
#include "render/bounds.h"
#include "scene/scene.h"

typedef struct sky_orbit {
    sky_vec3 target;
    float yaw, pitch; /* degrees; yaw 0 stands on the +Z side, and a positive pitch stands above the target */
    float distance;
    float fov; /* vertical, in degrees */
} sky_orbit;

#define SKY_ORBIT_MAX_PITCH 89
#define SKY_ORBIT_MIN_DISTANCE 0.2
#define SKY_ORBIT_DEFAULT ((sky_orbit){{0, 0.5f, 0}, .yaw = -30, .pitch = 22, .distance = 10, .fov = 50})

sky_vec3 sky_orbit_eye(const sky_orbit *orbit);
sky_vec3 sky_orbit_forward(const sky_orbit *orbit);

/* Keeps the pitch short of the poles, and the distance and the target within reach. Call it after a write. */
void sky_orbit_constrain(sky_orbit *orbit);

/* Stands at `eye` and looks at `target`, as nearly as the constraints allow. */
void sky_orbit_look(sky_orbit *orbit, sky_vec3 eye, sky_vec3 target);

/* The moves of a hand. Numbers that are not finite are ignored. */

void sky_orbit_turn(sky_orbit *orbit, float yaw, float pitch); /* by degrees */
void sky_orbit_zoom(sky_orbit *orbit, float factor);           /* of the distance */

/* What is at the target moves by these shares of the picture's height, to the right and down. */
void sky_orbit_pan(sky_orbit *orbit, float right, float down);

/* These keep the angles, and move so that meshes fill a picture `aspect` times as wide as it is high. */

/* The entity with its descendants; its position when none of them has a mesh. NULL is as sky_orbit_frame_all.
 */
void sky_orbit_frame(sky_orbit *orbit, sky_scene *scene, sky_entity *entity, float aspect);
void sky_orbit_frame_entity(sky_orbit *orbit, sky_entity *entity, float aspect);

/* Several of them, and at least one. */
void sky_orbit_frame_entities(sky_orbit *orbit, sky_scene *scene, sky_entity_list entities, float aspect);

/* Everything that is drawn, apart from ground planes. An empty scene leaves the camera alone. */
void sky_orbit_frame_all(sky_orbit *orbit, sky_scene *scene, float aspect);

/* Around the meshes that those two fit, for an entity or for NULL. It may be empty. */
sky_bounds sky_framed_bounds(sky_scene *scene, sky_entity *entity);
