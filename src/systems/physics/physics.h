/* Rigid bodies, colliders and joints.
 *
 * Where a body is and how fast it goes is in the scene, so whoever writes there has moved it. Every function
 * here and in query.h sees the scene as it is at that moment. */
#pragma once
#include "assets/mesh.h"
#include "sim/system.h"
#include "systems/physics/components.h"

/* It steps in `after_scripts`. Whatever moves characters does so just before. */
extern const sky_system sky_physics_system;

/* The physics of one scene. */
typedef struct sky_physics sky_physics;

/* That of a play. Never NULL while playing; ask again after each tick or rewind. */
sky_physics *sky_physics_of(sky_sim *sim);

/* One for a scene that is not being played, such as the edited scene or a clone of it. Only a step changes
 * that scene, which must outlive it. NULL without memory. */
sky_physics *sky_physics_create(sky_scene *scene);
void sky_physics_destroy(sky_physics *physics);

/* Moves that scene's bodies on by so many seconds, in substeps as its `physics_world` says. */
void sky_physics_step(sky_physics *physics, float seconds);

/* How long this tick lasts for a play's physics: 0 in a pause, or when its `physics_world` is not enabled. */
float sky_physics_dt(sky_sim *sim);

/* A bit for each layer that this one collides with. */
unsigned sky_physics_layers_met(sky_physics *physics, int32_t layer);

/* Bodies. These wake a dynamic body, and do nothing to any other entity or with what is not finite. Forces
 * last for the next step; an impulse changes the velocity at once. Points are in world space. */

void sky_physics_push(sky_physics *physics, sky_entity *entity, sky_vec3 force);
void sky_physics_torque(sky_physics *physics, sky_entity *entity, sky_vec3 torque);

/* A `point` of NULL is the center of mass. */
void sky_physics_impulse(sky_physics *physics, sky_entity *entity, sky_vec3 impulse, const sky_vec3 *point);

/* How fast a point of a body or character moves in the coming step, which lasts `dt`. For a kinematic body
 * that is how far its transform has gone since the last step. Zero for anything else. */
sky_vec3 sky_physics_velocity_at(sky_physics *physics, sky_entity *entity, sky_vec3 point, float dt);

bool sky_physics_is_asleep(sky_physics *physics, const sky_entity *entity);

/* Contacts. Each active character is an upright capsule that bodies cannot move and triggers notice. */

typedef struct sky_touch {
    sky_id a, b; /* bodies, characters or static colliders; in a list, a < b */
    bool is_trigger;
    bool has_ended; /* else it has just begun. Either party of one that has ended may be gone */
    sky_vec3 point;
    sky_vec3 normal; /* toward a */
    float speed;     /* at which they closed along it */
    float impulse;   /* about what it takes to stop that, in newton seconds */
} sky_touch;

typedef struct sky_touch_list {
    const sky_touch *items;
    size_t count;
} sky_touch_list;

/* The touches that began or ended in the latest tick, by a and then b. They are part of the play's state,
 * and stay until the next tick's `after_scripts`. */
sky_touch_list sky_physics_contacts(const sky_physics *physics);

/* For a character that a solid thing has stopped or carries: they count as touching in the coming step. Say
 * so before each step, for as long as it lasts. The step itself finds triggers and dynamic bodies. */
void sky_physics_note_touch(sky_physics *physics, const sky_touch *touch);

/* Colliders */

/* The entity whose body or character this entity's collider is a part of, which may be itself; else NULL. */
sky_entity *sky_collider_owner(sky_entity *entity);

/* Appends the surface of an entity's own collider, or of the shape that a body without any gets, in world
 * space and counter-clockwise from outside. Only positions are filled in. Nothing for an entity that has no
 * such shape. It works on any scene and keeps nothing. False without memory. */
SKY_MUST_CHECK bool sky_collider_triangles(const sky_scene *scene, sky_entity *entity, sky_mesh_data *mesh);

/* False, with the reason, when an entity's collider is not as it asks, such as for a file that is missing. */
bool sky_physics_check(sky_physics *physics, const sky_entity *entity, sky_error *err);
