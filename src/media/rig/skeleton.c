#include "media/rig/skeleton.h"

#include "base/suggest.h"
#include "media/rig/names.h"

int sky_skeleton_find(const sky_skeleton *skeleton, sky_str name)
{
    for (int i = 0; i < skeleton->count; i++)
        if (sky_str_is(name, skeleton->bones[i].name))
            return i;
    for (int i = 0; i < skeleton->count; i++)
        if (sky_rig_names_match(name, sky_str_of(skeleton->bones[i].name)))
            return i;
    return SKY_NO_BONE;
}

int sky_skeleton_require(const sky_skeleton *skeleton, sky_str name, sky_error *err)
{
    const int bone = sky_skeleton_find(skeleton, name);
    if (bone != SKY_NO_BONE)
        return bone;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "the skeleton has no bone \"%.*s\"", SKY_STR_ARG(name));
    sky_suggestion suggestion = sky_suggest_start(sky_rig_bare_name(name), SKY_SUGGEST_DISTANCE);
    for (int i = 0; i < skeleton->count; i++)
        sky_suggest_offer(&suggestion, sky_rig_bare_name(sky_str_of(skeleton->bones[i].name)));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "asset_info lists a model's bones");
    return SKY_NO_BONE;
}

int sky_skeleton_match(const sky_skeleton *from, const sky_skeleton *to, int16_t *map)
{
    int matches = 0;
    for (int i = 0; i < from->count; i++) {
        const bool is_in_place = i < to->count && strcmp(from->bones[i].name, to->bones[i].name) == 0;
        map[i] = (int16_t)(is_in_place ? i : sky_skeleton_find(to, sky_str_of(from->bones[i].name)));
        matches += map[i] != SKY_NO_BONE;
    }
    return matches;
}

bool sky_bone_is_within(const sky_skeleton *skeleton, int bone, int top)
{
    while (bone > top)
        bone = skeleton->bones[bone].parent;
    return bone == top;
}

/* Poses */

sky_bone_pose sky_bone_pose_blend(const sky_bone_pose *from, const sky_bone_pose *to, float alpha)
{
    return (sky_bone_pose){sky_vec3_lerp(from->position, to->position, alpha),
                           sky_rotation_blend(from->rotation, to->rotation, alpha),
                           sky_vec3_lerp(from->scale, to->scale, alpha)};
}

/* Over a short arc, the chord is within a twentieth of a degree and many times cheaper. */
sky_quat sky_rotation_blend(sky_quat from, sky_quat to, float alpha)
{
    const float short_arc = 0.96f, cosine = sky_quat_dot(from, to);
    if (fabsf(cosine) < short_arc)
        return sky_quat_slerp(from, to, alpha);
    const float of_from = 1 - alpha, of_to = cosine < 0 ? -alpha : alpha;
    return sky_quat_normalize(
        (sky_quat){sky_vec3_add(sky_vec3_scale(from.axis, of_from), sky_vec3_scale(to.axis, of_to)),
                   from.w * of_from + to.w * of_to});
}

void sky_pose_rest(const sky_skeleton *skeleton, sky_bone_pose *pose)
{
    memcpy(pose, skeleton->rest, (size_t)skeleton->count * sizeof *pose);
}

void sky_pose_blend(const sky_bone_pose *from, const sky_bone_pose *to, float alpha, int count,
                    sky_bone_pose *result)
{
    if (alpha == 0 || alpha == 1) {
        memmove(result, alpha == 0 ? from : to, (size_t)count * sizeof *result);
        return;
    }
    for (int i = 0; i < count; i++)
        result[i] = sky_bone_pose_blend(&from[i], &to[i], alpha);
}

static sky_affine affine_of(const sky_bone_pose *joint)
{
    return sky_affine_of_quat(joint->position, joint->rotation, joint->scale);
}

void sky_pose_place(const sky_skeleton *skeleton, const sky_bone_pose *pose, sky_affine *places)
{
    for (int i = 0; i < skeleton->count; i++) {
        const int parent = skeleton->bones[i].parent;
        const sky_affine local = affine_of(&pose[i]);
        places[i] = sky_affine_multiply(parent == SKY_NO_BONE ? &skeleton->origin : &places[parent], &local);
    }
}

sky_affine sky_pose_place_one(const sky_skeleton *skeleton, const sky_bone_pose *pose, int bone)
{
    sky_affine place = SKY_AFFINE_IDENTITY;
    for (; bone != SKY_NO_BONE; bone = skeleton->bones[bone].parent) {
        const sky_affine local = affine_of(&pose[bone]);
        place = sky_affine_multiply(&local, &place);
    }
    return sky_affine_multiply(&skeleton->origin, &place);
}
