/* Skins: how the vertices of a model's part follow its bones.
 *
 * `places` are those of sky_pose_place, with the skeleton's origin just before them, at SKY_NO_BONE. */
#pragma once
#include "base/bounds.h"
#include "media/rig/skeleton.h"

enum { SKY_MAX_INFLUENCES = 4, SKY_MAX_BINDINGS = UINT16_MAX };

/* A bone's hold on some vertices. One bone has several where a file has several skins. */
typedef struct sky_bone_binding {
    int bone;          /* SKY_NO_BONE for what stands still */
    sky_affine offset; /* from the space of those vertices to the bone's */
    sky_bounds reach;  /* around them, in the bone's space */
} sky_bone_binding;

typedef struct sky_skin_vertex {
    sky_vec3 position, normal;
    uint16_t bindings[SKY_MAX_INFLUENCES];
    float weights[SKY_MAX_INFLUENCES]; /* the heaviest first; they add up to 1 */
} sky_skin_vertex;

typedef struct sky_skin {
    const sky_bone_binding *bindings;
    size_t binding_count;
} sky_skin;

/* x, y, z and 0, for the vector unit. */
typedef float sky_lanes __attribute__((vector_size(16), aligned(4)));

/* A binding in one pose. */
typedef struct sky_grip {
    sky_lanes points[4], directions[3];
} sky_grip;

typedef struct sky_posed_vertex {
    sky_lanes position, normal; /* the normal's length is about 1 */
} sky_posed_vertex;

/* Grows `bounds` to hold every vertex in that pose, at the cost of the bindings alone. */
void sky_skin_bound(const sky_skin *skin, const sky_affine *places, sky_bounds *bounds);

/* Gives a grip for each binding. */
void sky_skin_grip(const sky_skin *skin, const sky_affine *places, sky_grip *grips);

void sky_skin_pose(const sky_skin_vertex *vertices, size_t count, const sky_grip *grips,
                   sky_posed_vertex *posed);

/* Turns a direction for each vertex as its normal is turned. */
void sky_skin_turn(const sky_skin_vertex *vertices, size_t count, const sky_grip *grips,
                   const sky_vec3 *directions, sky_lanes *turned);

/* One vertex, without grips. */
sky_vec3 sky_skin_point(const sky_skin *skin, const sky_skin_vertex *vertex, const sky_affine *places);
