/* Clips: keys for the bones of one skeleton. A tick may sample them, as it may all of skeleton.h. */
#pragma once
#include "media/rig/skeleton.h"

enum { SKY_LONGEST_CLIP = 1000000 }; /* seconds */

typedef enum sky_joint_channel { SKY_JOINT_POSITION, SKY_JOINT_ROTATION, SKY_JOINT_SCALE } sky_joint_channel;
typedef enum sky_key_curve { SKY_KEYS_STEP, SKY_KEYS_LINEAR, SKY_KEYS_CUBIC } sky_key_curve;

/* All of its numbers are finite. */
typedef struct sky_joint_track {
    int bone;
    sky_joint_channel channel;
    sky_key_curve curve;
    uint32_t key_count; /* at least 1 */
    const float *times; /* in seconds; none is less than the one before */
    const float
        *values; /* x y z, and w for a rotation. A cubic key has three: in-tangent, value, out-tangent */
} sky_joint_track;

typedef struct sky_bone_clip {
    const char *name; /* no other clip of its library has exactly this one */
    float duration;   /* in seconds; 0 for a single pose */
    const sky_joint_track *tracks;
    size_t track_count;
} sky_bone_clip;

/* How many floats each key has in `values`. */
static inline size_t sky_key_width(const sky_joint_track *track)
{
    return (size_t)(track->channel == SKY_JOINT_ROTATION ? 4 : 3) * (track->curve == SKY_KEYS_CUBIC ? 3 : 1);
}

/* Writes what the clip has keys for, and leaves the rest of the pose as it is: start from sky_pose_rest.
 * Before a track's first key and after its last, those hold; looping is the caller's part.
 *
 * `map` is NULL for a pose of the clip's own skeleton, and else from sky_skeleton_match(own, other). */
void sky_bone_clip_sample(const sky_bone_clip *clip, float seconds, const int16_t *map, sky_bone_pose *pose);

/* The same for one bone of the clip's own skeleton. */
void sky_bone_clip_sample_one(const sky_bone_clip *clip, float seconds, int bone, sky_bone_pose *joint);
