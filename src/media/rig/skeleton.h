/* Skeletons and their poses. A tick may call all of this: it is the same on every CPU, and allocates nothing.
 *
 * A pose is an array of joints, one for each bone of its skeleton. */
#pragma once
#include "base/error.h"
#include "base/quaternion.h"

enum { SKY_MAX_BONES = 1024, SKY_NO_BONE = -1 };

/* Where a bone is in the space of its parent. */
typedef struct sky_bone_pose {
    sky_vec3 position;
    sky_quat rotation;
    sky_vec3 scale;
} sky_bone_pose;

typedef struct sky_bone {
    const char *name; /* no other bone has exactly this one */
    int parent;       /* an earlier bone, or SKY_NO_BONE */
} sky_bone;

/* Its bones are a file's joints and animated nodes, and the nodes above those. So there may be several
 * without a parent, and the hips may hang from one that turns or scales all the rest. */
typedef struct sky_skeleton {
    const sky_bone *bones;
    const sky_bone_pose *rest;
    int count;         /* 1 to SKY_MAX_BONES */
    sky_affine origin; /* from the space of bones without a parent to that of the mesh's entity */
    uint64_t serial;   /* no other skeleton of the project has had it, nor this one before its file changed */
} sky_skeleton;

/* The bone with just this name; else the first that matches without case and without a prefix such as `rig:`
 * on either side; else SKY_NO_BONE. */
int sky_skeleton_find(const sky_skeleton *skeleton, sky_str name);

/* The same, but a miss is not_found with a hint. */
int sky_skeleton_require(const sky_skeleton *skeleton, sky_str name, sky_error *err);

/* For each bone of `from`, its namesake in `to` or SKY_NO_BONE. Returns how many have one. It takes up to the
 * product of their counts, so keep the answer by their serials. */
int sky_skeleton_match(const sky_skeleton *from, const sky_skeleton *to, int16_t *map);

/* Whether `bone` is `top` or lies below it. */
bool sky_bone_is_within(const sky_skeleton *skeleton, int bone, int top);

/* The shorter way round, at an even pace. */
sky_quat sky_rotation_blend(sky_quat from, sky_quat to, float alpha);
sky_bone_pose sky_bone_pose_blend(const sky_bone_pose *from, const sky_bone_pose *to, float alpha);

void sky_pose_rest(const sky_skeleton *skeleton, sky_bone_pose *pose);

/* `result` may be either of the two. */
void sky_pose_blend(const sky_bone_pose *from, const sky_bone_pose *to, float alpha, int count,
                    sky_bone_pose *result);

/* From each bone's space to that of the mesh's entity. */
void sky_pose_place(const sky_skeleton *skeleton, const sky_bone_pose *pose, sky_affine *places);

/* The same for one bone, at the cost of its depth. SKY_NO_BONE gives the origin. */
sky_affine sky_pose_place_one(const sky_skeleton *skeleton, const sky_bone_pose *pose, int bone);
