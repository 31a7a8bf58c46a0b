/* The `body`, `collider` and `physics_world` components. Their field tables give each member's meaning,
 * default and range. */
#pragma once
#include "scene/scene.h"

enum {
    SKY_LAYER_DEFAULT,
    SKY_LAYER_STATIC,
    SKY_LAYER_PLAYER,
    SKY_LAYER_ENEMY,
    SKY_LAYER_PROJECTILE,
    SKY_LAYER_TRIGGER,
    SKY_LAYER_DEBRIS,
    SKY_LAYERS,
};

extern const char *const sky_layer_names[]; /* ends in NULL */

enum { SKY_MOTION_DYNAMIC, SKY_MOTION_STATIC, SKY_MOTION_KINEMATIC };

typedef struct sky_rigid_body {
    sky_vec3 velocity, angular_velocity;
    float mass, friction, restitution, linear_damping, angular_damping, gravity_scale;
    int32_t motion, lock_position, lock_rotation, layer;
    bool ccd, start_awake;
} sky_rigid_body;

enum {
    SKY_COLLIDER_AUTO,
    SKY_COLLIDER_BOX,
    SKY_COLLIDER_SPHERE,
    SKY_COLLIDER_CAPSULE,
    SKY_COLLIDER_CYLINDER,
    SKY_COLLIDER_CONVEX,
    SKY_COLLIDER_MESH,
    SKY_COLLIDER_HEIGHTFIELD,
};

typedef struct sky_collider {
    sky_string *heightmap;
    sky_vec3 size, offset, rotation;
    float radius, height, friction, restitution;
    int32_t shape, resolution;
    bool is_trigger;
} sky_collider;

typedef struct sky_physics_settings {
    sky_string *ignore_pairs;
    sky_vec3 gravity;
    int32_t substeps;
    bool allow_sleep, enabled;
} sky_physics_settings;

extern const sky_component_def sky_body_def, sky_collider_def, sky_physics_settings_def;

/* The first active entity with a `physics_world`, or NULL. */
sky_entity *sky_physics_settings_holder(sky_scene *scene);

/* The axes of a `lockPosition` or `lockRotation`: bit 0 is x. */
unsigned sky_locked_axes(int32_t lock);

/* For each layer, a bit for each layer that it passes through. */
typedef struct sky_layer_rules {
    uint8_t ignores[SKY_LAYERS];
} sky_layer_rules;

/* Reads an `ignorePairs`. On a pair that makes no sense it fails with unknown_layer, having read all the
 * others. */
bool sky_layer_rules_parse(sky_layer_rules *rules, sky_str text, sky_error *err);
