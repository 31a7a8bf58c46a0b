#include "media/rig/clip.h"

/* The last key that is not after `seconds`, or else the first. */
static size_t key_before(const sky_joint_track *track, float seconds)
{
    size_t key = 0;
    for (size_t span = track->key_count; span > 1; span -= span / 2)
        key += track->times[key + span / 2] <= seconds ? span / 2 : 0;
    return key;
}

/* A position or a scale travels as the axis of a quaternion. */
static sky_quat value_at(const sky_joint_track *track, size_t index)
{
    const bool is_rotation = track->channel == SKY_JOINT_ROTATION;
    const float *value = track->values + index * (is_rotation ? 4 : 3);
    return (sky_quat){{value[0], value[1], value[2]}, is_rotation ? value[3] : 0};
}

static sky_quat hermite(const sky_joint_track *track, size_t key, float t, float span)
{
    const float u = 1 - t;
    const float weights[] = {u * u * (1 + 2 * t), span * t * u * u, -span * t * t * u, t * t * (1 + 2 * u)};
    sky_quat sum = {0};
    for (size_t i = 0; i < SKY_COUNT(weights); i++) {
        const sky_quat term = value_at(track, 3 * key + 1 + i);
        sum.axis = sky_vec3_add(sum.axis, sky_vec3_scale(term.axis, weights[i]));
        sum.w += term.w * weights[i];
    }
    return track->channel == SKY_JOINT_ROTATION ? sky_quat_normalize(sum) : sum;
}

static sky_quat sample(const sky_joint_track *track, float seconds)
{
    const size_t key = key_before(track, seconds);
    const float start = track->times[key];
    if (track->curve == SKY_KEYS_STEP || key + 1 == track->key_count || !(seconds > start))
        return value_at(track, track->curve == SKY_KEYS_CUBIC ? 3 * key + 1 : key);

    const float span = track->times[key + 1] - start, t = (seconds - start) / span;
    if (track->curve == SKY_KEYS_CUBIC)
        return hermite(track, key, t, span);
    const sky_quat from = value_at(track, key), to = value_at(track, key + 1);
    return track->channel == SKY_JOINT_ROTATION ? sky_rotation_blend(from, to, t)
                                                : (sky_quat){sky_vec3_lerp(from.axis, to.axis, t)};
}

static void apply(const sky_joint_track *track, float seconds, sky_bone_pose *joint)
{
    const sky_quat value = sample(track, seconds);
    if (track->channel == SKY_JOINT_ROTATION)
        joint->rotation = value;
    else
        *(track->channel == SKY_JOINT_POSITION ? &joint->position : &joint->scale) = value.axis;
}

void sky_bone_clip_sample(const sky_bone_clip *clip, float seconds, const int16_t *map, sky_bone_pose *pose)
{
    for (size_t i = 0; i < clip->track_count; i++) {
        const sky_joint_track *track = &clip->tracks[i];
        const int bone = map ? map[track->bone] : track->bone;
        if (bone != SKY_NO_BONE)
            apply(track, seconds, &pose[bone]);
    }
}

void sky_bone_clip_sample_one(const sky_bone_clip *clip, float seconds, int bone, sky_bone_pose *joint)
{
    for (size_t i = 0; i < clip->track_count; i++)
        if (clip->tracks[i].bone == bone)
            apply(&clip->tracks[i], seconds, joint);
}
