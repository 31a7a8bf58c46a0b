/* How a clip carries its figure over the ground, which root motion hands to the entity. */
#pragma once
#include "media/rig/library.h"
#include "systems/animation/anatomy.h"

/* A way over the ground, and then a turn. Zero is none. */
typedef struct sky_travel {
    sky_vec3 way;
    float yaw; /* in degrees */
} sky_travel;

/* What a whole clip does with the hips. Swaying that ends where it began is no travel. */
typedef struct sky_course {
    const sky_skeleton *skeleton;
    const sky_bone_clip *clip;
    int hips;
    sky_affine start; /* of the hips */
    sky_travel whole;
} sky_course;

sky_course sky_course_of(const sky_skeleton *skeleton, const sky_anatomy *anatomy, const sky_bone_clip *clip);

/* From one phase to another, in the figure's own space at the first. Phases outside 0 to 1 go round the loop.
 * The yaw is 0 unless `with_yaw`. */
sky_travel sky_course_travel(const sky_course *course, double from, double to, bool with_yaw);

/* Takes what has been traveled out of a pose that was sampled from the clip. */
void sky_course_hold(const sky_course *course, sky_bone_pose *pose, bool holds_way, bool holds_yaw);
