/* Questions about a scene's colliders and characters. They change nothing that a tick can see, are exact to
 * about a hundredth of a millimeter, and find nothing for numbers that are not finite. */
#pragma once
#include "base/quaternion.h"
#include "systems/physics/physics.h"

/* What is sent through the world. Zero is a point, whose cast is a ray. */
typedef struct sky_feeler {
    sky_vec3 center;
    sky_quat rotation; /* zero counts as none */
    sky_vec3 half;     /* half the sides of a box, which may be flat, a line or a point */
    float radius;      /* added all round: a capsule has a `half` along y only, and a sphere has none */
} sky_feeler;

/* Zero lets all solid things through. */
typedef struct sky_query_filter {
    unsigned skipped_layers; /* a bit for each */
    bool includes_triggers;
    const sky_id *excluded; /* colliders, or their owners */
    size_t excluded_count;
} sky_query_filter;

typedef struct sky_physics_hit {
    sky_entity *entity;   /* the body or character, or the collider when it is part of none */
    sky_entity *collider; /* the entity that has the shape */
    int32_t motion;       /* SKY_MOTION_...; a character is kinematic */
    bool is_trigger;
    sky_vec3 point;       /* on its surface */
    sky_vec3 normal;      /* from there toward the feeler */
    sky_vec3 face_normal; /* of the face there that `normal` is nearest to; they differ on an edge */
    float distance;       /* how far a cast went; for an overlap the gap, which is minus the depth */
} sky_physics_hit;

/* Borrowed until the next query. Nearest or deepest first, and then by id. A collider made of triangles may
 * be in it many times. */
typedef struct sky_physics_hits {
    const sky_physics_hit *items;
    size_t count;
} sky_physics_hits;

/* All that the feeler overlaps, or is within `margin` of. Moving it by -distance along a normal frees it. */
sky_physics_hits sky_physics_overlap(sky_physics *physics, const sky_feeler *feeler, float margin,
                                     const sky_query_filter *filter);

/* The first thing that the feeler meets on its way along a direction of length 1. What it touches or overlaps
 * at the start is hit at 0 if it moves further in, and else is passed over. A ray from inside hits at 0. */
bool sky_physics_cast(sky_physics *physics, const sky_feeler *feeler, sky_vec3 direction, float distance,
                      const sky_query_filter *filter, sky_physics_hit *hit);

/* All that it would meet if nothing stopped it, each collider once. */
sky_physics_hits sky_physics_cast_all(sky_physics *physics, const sky_feeler *feeler, sky_vec3 direction,
                                      float distance, const sky_query_filter *filter);
