/* The `navmesh`, `nav_agent` and `nav_obstacle` components. Their field tables give each member's meaning,
 * default and range. */
#pragma once
#include "scene/scene.h"

enum { SKY_NAV_FROM_BOTH, SKY_NAV_FROM_COLLIDERS, SKY_NAV_FROM_MESHES };
extern const char *const sky_nav_geometry_names[]; /* ends in NULL */

typedef struct sky_nav_settings {
    sky_string *data;
    float agent_radius, agent_height, max_climb, max_slope, cell_size, cell_height;
    int32_t tile_size, geometry;
    bool auto_build;
} sky_nav_settings;

enum { SKY_AVOID_NONE, SKY_AVOID_LOW, SKY_AVOID_MEDIUM, SKY_AVOID_HIGH };

typedef struct sky_nav_agent {
    sky_vec3 destination;
    float speed, acceleration, radius, height, stopping_distance, turn_speed;
    int32_t avoidance;
    bool navigating, auto_repath;
} sky_nav_agent;

enum { SKY_OBSTACLE_BOX, SKY_OBSTACLE_CYLINDER };

typedef struct sky_nav_obstacle {
    sky_vec3 size, offset;
    int32_t shape;
    bool enabled;
} sky_nav_obstacle;

extern const sky_component_def sky_nav_settings_def, sky_nav_agent_def, sky_nav_obstacle_def;

/* The first active entity with a `navmesh`, or NULL. */
sky_entity *sky_nav_settings_holder(sky_scene *scene);

/* Its settings, or else the defaults. */
const sky_nav_settings *sky_nav_settings_of(sky_scene *scene);
