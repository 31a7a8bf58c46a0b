/* The `character` component. */
#pragma once
#include "scene/scene.h"

/* Its field table gives each member's meaning, default and range. The capsule's center is the entity's world
 * position plus `offset`, whatever its rotation and scale. */
typedef struct sky_character {
    sky_vec3 offset, velocity;
    float height, radius, max_slope, step_height, move_speed, jump_speed, gravity, air_control, turn_speed;
    float push_strength, mass;
    int32_t layer;
} sky_character;

extern const sky_component_def sky_character_def;
