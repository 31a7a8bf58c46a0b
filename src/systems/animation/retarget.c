#include "systems/animation/retarget.h"

#define SAME_ROTATION 0.999f /* the cosine of half of five degrees */

static bool are_alike(const sky_skeleton *a, const sky_skeleton *b)
{
    bool alike = a->count == b->count && sky_vec3_equal(a->origin.x, b->origin.x) &&
                 sky_vec3_equal(a->origin.y, b->origin.y) && sky_vec3_equal(a->origin.z, b->origin.z);
    for (int i = 0; alike && i < a->count; i++) {
        const sky_bone_pose *x = &a->rest[i], *y = &b->rest[i];
        alike = a->bones[i].parent == b->bones[i].parent && strcmp(a->bones[i].name, b->bones[i].name) == 0 &&
                sky_vec3_equal(x->position, y->position) && sky_vec3_equal(x->scale, y->scale) &&
                sky_vec3_equal(x->rotation.axis, y->rotation.axis) && x->rotation.w == y->rotation.w;
    }
    return alike;
}

static sky_quat rest_rotation(const sky_skeleton *skeleton, int bone)
{
    const sky_affine place = sky_pose_place_one(skeleton, skeleton->rest, bone);
    return sky_affine_rotation(&place);
}

/* The part that a limb's bone points to, or SKY_BODY_PARTS. */
static int part_after(int part)
{
    const bool leads_on =
        (part >= SKY_UPPER_ARM && part < SKY_HAND) || (part >= SKY_UPPER_LEG && part < SKY_FOOT);
    return leads_on ? part + SKY_BODY_SIDES : SKY_BODY_PARTS;
}

static sky_vec3 heading_of(sky_physique body, int part)
{
    const int *bones = body.anatomy->bones;
    return sky_vec3_normalize(sky_vec3_sub(sky_rest_position(body.skeleton, bones[part_after(part)]),
                                           sky_rest_position(body.skeleton, bones[part])));
}

/* Whether the parts of two bodies have the same names, and lie alike at rest. */
static bool are_kin(const sky_fitting *by_name, sky_physique source, sky_physique target)
{
    for (int part = 0; part < SKY_BODY_PARTS; part++) {
        const int from = source.anatomy->bones[part], to = target.anatomy->bones[part];
        if (from == SKY_NO_BONE || to == SKY_NO_BONE)
            continue;
        const float cosine =
            sky_quat_dot(rest_rotation(source.skeleton, from), rest_rotation(target.skeleton, to));
        if (by_name->bones[to].source != from || fabsf(cosine) < SAME_ROTATION ||
            (part_after(part) < SKY_BODY_PARTS &&
             sky_vec3_dot(heading_of(source, part), heading_of(target, part)) < SAME_ROTATION))
            return false;
    }
    return true;
}

/* Where one back has a single bone, that stands for the other's chest. */
static int counterpart(const sky_anatomy *source, const sky_anatomy *target, int part)
{
    const bool is_top_of_back =
        part == SKY_CHEST || (part == SKY_SPINE && target->bones[SKY_CHEST] == SKY_NO_BONE);
    if (!is_top_of_back)
        return source->bones[part];
    return source->bones[source->bones[SKY_CHEST] != SKY_NO_BONE ? SKY_CHEST : SKY_SPINE];
}

/* One rig may rest in a T and the other in an A. So each limb is first laid as the source's lies, and takes
 * what hangs from it along. */
static void match_poses(sky_fitting *fitting, sky_physique source, sky_physique target)
{
    sky_quat layings[SKY_MAX_BONES];
    const bool have_limbs = source.anatomy->is_humanoid && target.anatomy->is_humanoid;
    fitting->facing = sky_quat_about(SKY_UPWARD, target.anatomy->facing - source.anatomy->facing);
    for (int i = 0; i < target.skeleton->count; i++) {
        sky_fitted_bone *bone = &fitting->bones[i];
        const int part = sky_anatomy_part(target.anatomy, i), parent = target.skeleton->bones[i].parent;
        if (part < SKY_BODY_PARTS && counterpart(source.anatomy, target.anatomy, part) != SKY_NO_BONE)
            bone->source = counterpart(source.anatomy, target.anatomy, part);
        layings[i] = parent == SKY_NO_BONE ? SKY_QUAT_IDENTITY : layings[parent];
        if (have_limbs && part_after(part) < SKY_BODY_PARTS)
            layings[i] = sky_quat_between(heading_of(target, part),
                                          sky_quat_turn(fitting->facing, heading_of(source, part)));
        if (bone->source == SKY_NO_BONE)
            continue;
        const sky_quat from =
            sky_quat_multiply(fitting->facing, rest_rotation(source.skeleton, bone->source));
        bone->turn = sky_quat_multiply(sky_quat_inverse(from),
                                       sky_quat_multiply(layings[i], rest_rotation(target.skeleton, i)));
    }
}

sky_fitting *sky_fitting_create(sky_physique source, sky_physique target, sky_retarget_mode mode)
{
    const int count = target.skeleton->count;
    sky_fitting *fitting = malloc(sizeof *fitting + (size_t)count * sizeof *fitting->bones);
    if (!fitting)
        return NULL;
    const bool have_limbs = source.anatomy->is_humanoid && target.anatomy->is_humanoid;
    const bool are_comparable = source.anatomy->is_humanoid == target.anatomy->is_humanoid;
    *fitting = (sky_fitting){.is_exact = are_alike(source.skeleton, target.skeleton),
                             .scale = are_comparable ? target.anatomy->size / source.anatomy->size : 1,
                             .facing = SKY_QUAT_IDENTITY};
    int16_t namesakes[SKY_MAX_BONES];
    sky_skeleton_match(target.skeleton, source.skeleton, namesakes);
    for (int i = 0; i < count; i++)
        fitting->bones[i] = (sky_fitted_bone){namesakes[i], SKY_QUAT_IDENTITY};
    fitting->is_by_pose = mode == SKY_RETARGET_AUTO ? have_limbs && !are_kin(fitting, source, target)
                                                    : mode == SKY_RETARGET_POSE;
    if (fitting->is_by_pose)
        match_poses(fitting, source, target);
    for (int i = 0; i < count; i++)
        fitting->matches += fitting->bones[i].source != SKY_NO_BONE;
    return fitting;
}

/* Applying */

/* Bones keep their own lengths, and move by as much as their sources do. */
static void copy_joints(const sky_fitting *fitting, const sky_skeleton *source, const sky_bone_pose *pose,
                        sky_posture fitted)
{
    for (int i = 0; i < fitted.skeleton->count; i++) {
        const int from = fitting->bones[i].source;
        if (from == SKY_NO_BONE)
            continue;
        const sky_bone_pose *rest = &source->rest[from];
        sky_bone_pose *joint = &fitted.joints[i];
        const float length = sky_vec3_length(rest->position);
        const float scale = length > SKY_SHORTEST_DIRECTION ? sky_vec3_length(joint->position) / length : 1;
        joint->position = sky_vec3_add(
            joint->position, sky_vec3_scale(sky_vec3_sub(pose[from].position, rest->position), scale));
        joint->rotation = pose[from].rotation;
        if (!sky_vec3_equal(pose[from].scale, rest->scale))
            joint->scale = pose[from].scale;
    }
}

static void copy_rotations(const sky_fitting *fitting, const sky_skeleton *source, const sky_bone_pose *pose,
                           sky_posture fitted)
{
    sky_quat from[SKY_MAX_BONES], to[SKY_MAX_BONES]; /* in the space of the entity */
    const sky_quat from_origin = sky_affine_rotation(&source->origin),
                   to_origin = sky_affine_rotation(&fitted.skeleton->origin);
    for (int i = 0; i < source->count; i++) {
        const int parent = source->bones[i].parent;
        from[i] = sky_quat_multiply(parent == SKY_NO_BONE ? from_origin : from[parent], pose[i].rotation);
    }
    for (int i = 0; i < fitted.skeleton->count; i++) {
        const sky_fitted_bone *bone = &fitting->bones[i];
        const int parent = fitted.skeleton->bones[i].parent;
        const sky_quat above = parent == SKY_NO_BONE ? to_origin : to[parent];
        if (bone->source != SKY_NO_BONE) {
            const sky_quat wanted =
                sky_quat_multiply(sky_quat_multiply(fitting->facing, from[bone->source]), bone->turn);
            fitted.joints[i].rotation =
                sky_quat_normalize(sky_quat_multiply(sky_quat_inverse(above), wanted));
        }
        to[i] = sky_quat_multiply(above, fitted.joints[i].rotation);
    }
}

/* In the space of the entity, since the bones above the hips differ most between rigs. */
static void place_hips(const sky_fitting *fitting, sky_physique source, const sky_bone_pose *pose, int hips,
                       sky_posture fitted)
{
    const int from = source.anatomy->bones[SKY_HIPS];
    if (fitting->bones[hips].source != from)
        return;
    const sky_vec3 way = sky_vec3_sub(sky_pose_place_one(source.skeleton, pose, from).origin,
                                      sky_rest_position(source.skeleton, from));
    const sky_vec3 wanted = sky_vec3_add(sky_rest_position(fitted.skeleton, hips),
                                         sky_vec3_scale(sky_quat_turn(fitting->facing, way), fitting->scale));
    sky_posture_shift(fitted, hips, sky_vec3_sub(wanted, sky_posture_place(fitted, hips).origin));
}

void sky_fitting_apply(const sky_fitting *fitting, sky_physique source, const sky_bone_pose *pose,
                       sky_physique target, sky_bone_pose *fitted)
{
    const sky_posture posture = {target.skeleton, fitted};
    if (fitting->is_exact) {
        memcpy(fitted, pose, (size_t)target.skeleton->count * sizeof *pose);
        return;
    }
    sky_pose_rest(target.skeleton, fitted);
    (fitting->is_by_pose ? copy_rotations : copy_joints)(fitting, source.skeleton, pose, posture);
    place_hips(fitting, source, pose, target.anatomy->bones[SKY_HIPS], posture);
}
