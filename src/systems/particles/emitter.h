/* The `particles` component. Its field table gives each member's meaning, default and range. */
#pragma once
#include "scene/field.h"

enum {
    SKY_PARTICLE_GLOW,
    SKY_PARTICLE_FLAME,
    SKY_PARTICLE_SMOKE,
    SKY_PARTICLE_SPARK,
    SKY_PARTICLE_RAIN,
    SKY_PARTICLE_SNOW,
    SKY_PARTICLE_MIST,
    SKY_PARTICLE_SPRITE,
};
enum { SKY_EMIT_ON_CPU, SKY_EMIT_ON_GPU };
enum { SKY_BORN_AT_POINT, SKY_BORN_IN_SPHERE, SKY_BORN_IN_BOX, SKY_BORN_ON_DISC, SKY_BORN_IN_CONE };
enum { SKY_FACING_CAMERA, SKY_FACING_VELOCITY, SKY_FACING_HORIZONTAL, SKY_FACING_RIBBON };
enum { SKY_FORCE_NONE, SKY_FORCE_VORTEX, SKY_FORCE_ATTRACTOR };

enum { SKY_LARGEST_BURST = 20000 };

typedef struct sky_emitter {
    sky_link sub_emitter;
    sky_string *preset, *texture, *color_gradient, *size_curve, *opacity_curve, *field_texture;
    sky_string *mesh, *shape_mesh, *colliders;
    sky_color color_start, color_end, light_color;
    sky_vec3 shape_size, direction, field_center, field_axis, field_size;
    float rate, lifetime, lifetime_jitter, speed_jitter, size_jitter, speed;
    float spread, gravity, drag, wind, turbulence, turbulence_scale;
    float size_start, size_end, intensity, stretch, spin, softness;
    float floor_height, bounce, light, light_range, flipbook_fps, field_strength;
    float field_radius, field_pull, field_lift, friction, roughness, metallic;
    float hue_variation, trail_length, sub_emit_inherit;
    int32_t look, simulation, burst, max_particles, seed, shape;
    int32_t splash, facing, flipbook_columns, flipbook_rows, field, trail_segments;
    int32_t sub_emit_on, sub_emit_count;
    bool emitting, prewarm, world_space, collide, light_shadows, stick;
    bool sort, depth_collision;
} sky_emitter;

extern const sky_component_def sky_emitter_def;

/* Whether the fields that only a gpu emitter has are in force. */
static inline bool sky_emitter_is_rich(const sky_emitter *emitter)
{
    return emitter->simulation == SKY_EMIT_ON_GPU;
}
