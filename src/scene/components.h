/* The core components and the environment. Their field tables give each member's meaning, default and range.
 */
#pragma once
#include "scene/field.h"

typedef struct sky_transform {
    sky_vec3 position, rotation, scale;
} sky_transform;

enum { SKY_SHADING_PBR, SKY_SHADING_TOON, SKY_SHADING_UNLIT, SKY_SHADING_WATER };

typedef struct sky_mesh {
    sky_string *mesh, *material;
    sky_string *texture, *normal_map, *orm_map, *emissive_map;
    sky_color color, emissive, outline_color;
    float metallic, roughness, normal_strength, tiling;
    float clearcoat, subsurface, rim, outline, alpha_cutoff;
    int32_t shading, layers;
    bool visible, cast_shadows, billboard, unlit, triplanar, double_sided;
} sky_mesh;

enum { SKY_LIGHT_DIRECTIONAL, SKY_LIGHT_POINT, SKY_LIGHT_SPOT };
enum { SKY_ATTENUATION_SMOOTH, SKY_ATTENUATION_INVERSE_SQUARE };
enum { SKY_SHADOW_CUBE, SKY_SHADOW_DUAL_PARABOLOID };

typedef struct sky_light {
    int32_t kind;
    sky_color color;
    float intensity, range, spot_angle, inner_angle;
    float specular, indirect, volumetric, temperature;
    float fade_begin, fade_length, size;
    float shadow_bias, shadow_normal_bias, shadow_max_distance;
    int32_t cull_mask, attenuation, shadow_resolution, shadow_mode;
    bool negative, distance_fade, cast_shadows;
} sky_light;

typedef struct sky_camera {
    float fov, near_plane, far_plane, ortho_size;
    float aperture, focus_distance, motion_blur, tilt_shift;
    int32_t cull_mask;
    bool orthographic, primary;
} sky_camera;

enum {
    SKY_PROCESS_INHERIT,
    SKY_PROCESS_PAUSABLE,
    SKY_PROCESS_WHEN_PAUSED,
    SKY_PROCESS_ALWAYS,
    SKY_PROCESS_DISABLED,
};
enum { SKY_CLOCK_INHERIT, SKY_CLOCK_GAME, SKY_CLOCK_REAL };
enum { SKY_INTERPOLATION_INHERIT, SKY_INTERPOLATION_ON, SKY_INTERPOLATION_OFF };

typedef struct sky_process {
    int32_t mode, priority, clock, interpolation;
} sky_process;

typedef struct sky_ui_canvas {
    sky_string *style_sheet;
    sky_vec3 reference_resolution;
    float match, world_scale;
    int32_t mode, scale_mode, sort_order, theme;
    bool interactable;
} sky_ui_canvas;

enum {
    SKY_JOINT_FIXED,
    SKY_JOINT_HINGE,
    SKY_JOINT_BALL,
    SKY_JOINT_SLIDER,
    SKY_JOINT_DISTANCE,
    SKY_JOINT_SPRING
};

typedef struct sky_joint {
    sky_link target;
    sky_vec3 anchor, connected_anchor, axis;
    float limit_min, limit_max, motor_speed, motor_force, stiffness, damping, break_force;
    int32_t kind;
    bool collide_connected, enabled;
} sky_joint;

enum { SKY_SKY_GRADIENT, SKY_SKY_ATMOSPHERE, SKY_SKY_HDRI };
enum { SKY_TONEMAP_ACES, SKY_TONEMAP_AGX, SKY_TONEMAP_NEUTRAL, SKY_TONEMAP_FILMIC, SKY_TONEMAP_NONE };
enum { SKY_CLOUDS_VOLUMETRIC, SKY_CLOUDS_FLAT };
enum {
    SKY_LOOK_NONE,
    SKY_LOOK_WARM,
    SKY_LOOK_COOL,
    SKY_LOOK_TEAL_ORANGE,
    SKY_LOOK_GOLDEN_HOUR,
    SKY_LOOK_BLEACH,
    SKY_LOOK_NOIR,
    SKY_LOOK_VIVID,
    SKY_LOOK_MOONLIGHT,
    SKY_LOOK_VINTAGE,
};

typedef struct sky_environment {
    sky_string *lut, *hdri;
    sky_color sky_top, sky_horizon, ground, sun_color, fog_color;
    int32_t sky_mode, tonemap, look, cloud_mode;
    float ambient, reflections, hdri_rotation, hdri_intensity, stars;
    float sun_azimuth, sun_elevation, sun_intensity, sun_size;
    float fog_density, fog_height, god_rays, haze;
    float exposure, exposure_compensation, adaptation_speed, bloom_intensity, bloom_threshold;
    float saturation, contrast, vignette, grain, chromatic_aberration, temperature, tint, look_strength;
    float clouds, cloud_height, cloud_thickness, cloud_density, cloud_scale, cloud_speed;
    float ao, ao_radius, gi, gi_distance, ssr, render_scale, sharpen;
    float shadow_softness, shadow_distance, wind_speed, wind_direction;
    int32_t local_shadow_atlas, local_shadow_lights, local_shadow_updates, probe_budget, probe_updates;
    bool auto_exposure, show_grid, taa;
} sky_environment;

extern const sky_component_def sky_transform_def, sky_mesh_def, sky_light_def, sky_camera_def,
    sky_process_def, sky_joint_def, sky_ui_canvas_def;
extern const sky_component_def sky_environment_def;

/* Transform, mesh, light, camera, process, joint and ui_canvas. */
extern const sky_component_set sky_core_components;

/* The built-in meshes, ending in NULL: cube, sphere, plane, cylinder, cone, quad, capsule and torus, then
 * the vegetation: grass, grass_tall, fern, flowers, pebbles, shell and rock. */
enum { SKY_SHAPE_COUNT = 8 };
extern const char *const sky_primitive_names[];

bool sky_is_primitive(sky_str name);
