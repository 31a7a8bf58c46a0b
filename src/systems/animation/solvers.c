#include "systems/animation/solvers.h"

#define LEAST_BEND 0.02f /* of a limb's length, for the joint to point any way */
#define BEHIND_DEGREES 130.0f

sky_vec3 sky_anatomy_forward(const sky_anatomy *anatomy)
{
    return sky_quat_turn(sky_quat_about(SKY_UPWARD, anatomy->facing), (sky_vec3){0, 0, -1});
}

static sky_vec3 across(sky_vec3 v, sky_vec3 unit_axis)
{
    return sky_vec3_sub(v, sky_vec3_scale(unit_axis, sky_vec3_dot(v, unit_axis)));
}

/* Turns a bone so that a descendant lies in the direction of a point. */
static void point_toward(sky_posture posture, int bone, int descendant, sky_vec3 point)
{
    const sky_vec3 pivot = sky_posture_place(posture, bone).origin;
    sky_posture_turn(posture, bone,
                     sky_quat_between(sky_vec3_sub(sky_posture_place(posture, descendant).origin, pivot),
                                      sky_vec3_sub(point, pivot)));
}

/* The limb is first bent where it is, and then swung as a whole, so that the joint stays a hinge. */
void sky_solve_limb(sky_posture posture, sky_limb limb, sky_vec3 goal, sky_vec3 pole, sky_vec3 otherwise)
{
    const sky_vec3 root = sky_posture_place(posture, limb.upper).origin,
                   joint = sky_posture_place(posture, limb.lower).origin,
                   end = sky_posture_place(posture, limb.end).origin;
    const float upper = sky_vec3_distance(root, joint), lower = sky_vec3_distance(joint, end),
                length = upper + lower;
    const float wanted = sky_vec3_distance(root, goal);
    if (!(upper * lower > 0) || !isfinite(wanted + length))
        return;
    const float reach = SKY_CLAMP(wanted, fabsf(upper - lower) + length * 1e-3f, length);
    const sky_vec3 axis = sky_vec3_normalize(sky_vec3_sub(end, root));
    sky_vec3 bend = across(sky_vec3_sub(joint, root), axis);
    const float lack = LEAST_BEND * length - sky_vec3_length(bend);
    if (lack > 0)
        bend = sky_vec3_add(bend, sky_vec3_scale(sky_vec3_normalize(across(otherwise, axis)), 2 * lack));
    if (!(sky_vec3_length(bend) > length * 1e-5f))
        bend = sky_quat_between(axis, sky_vec3_negate(axis)).axis;

    const float along = (upper * upper - lower * lower + reach * reach) / (2 * reach);
    const float aside = sqrtf(SKY_MAX(upper * upper - along * along, 0));
    point_toward(posture, limb.upper, limb.lower,
                 sky_vec3_add(root, sky_vec3_add(sky_vec3_scale(axis, along),
                                                 sky_vec3_scale(sky_vec3_normalize(bend), aside))));
    point_toward(posture, limb.lower, limb.end, sky_vec3_add(root, sky_vec3_scale(axis, reach)));
    point_toward(posture, limb.upper, limb.end, goal);

    const sky_vec3 heading = sky_vec3_normalize(sky_vec3_sub(goal, root));
    const sky_vec3 from = across(sky_vec3_sub(sky_posture_place(posture, limb.lower).origin, root), heading),
                   to = across(pole, heading);
    if (sky_vec3_length(to) > 1e-4f && aside > length * 1e-4f) {
        const double angle =
            sky_atan2(sky_vec3_dot(sky_vec3_cross(from, to), heading), sky_vec3_dot(from, to));
        sky_posture_turn(posture, limb.upper, sky_quat_about(heading, (float)sky_degrees(angle)));
    }
}

/* The gaze */

/* The direction nearest to `toward` within the limit. */
static sky_vec3 limited(sky_vec3 forward, sky_vec3 toward, float limit, float *weight)
{
    const float cosine = sky_vec3_dot(forward, sky_vec3_normalize(toward));
    const float angle = (float)sky_degrees(sky_acos(SKY_CLAMP(cosine, -1, 1)));
    const float behind = SKY_MAX(limit, BEHIND_DEGREES);
    if (angle > behind)
        *weight *= SKY_MAX(180 - angle, 0) / SKY_MAX(180 - behind, 1);
    return angle > limit
               ? sky_quat_turn(sky_quat_part(sky_quat_between(forward, toward), limit / angle), forward)
               : toward;
}

static sky_quat upright_facing(sky_vec3 direction)
{
    return sky_quat_of_degrees(sky_rotation_facing(direction));
}

void sky_solve_gaze(sky_posture posture, const sky_anatomy *anatomy, sky_vec3 point, float weight,
                    float limit)
{
    static const struct {
        sky_body_part part;
        float share; /* of what is left to turn */
    } chain[] = {{SKY_CHEST, 0.2f}, {SKY_NECK, 0.4f}, {SKY_HEAD, 1}};
    const sky_skeleton *skeleton = posture.skeleton;
    const int head = anatomy->bones[SKY_HEAD];
    if (head == SKY_NO_BONE || !isfinite(sky_vec3_length(point)))
        return;
    const sky_affine rest = sky_pose_place_one(skeleton, skeleton->rest, head);
    const sky_vec3 forward = sky_anatomy_forward(anatomy);
    const sky_vec3 face = sky_quat_turn(sky_quat_inverse(sky_affine_rotation(&rest)), forward);
    const sky_vec3 unturned = sky_quat_turn(sky_posture_rotation(posture, head), face);

    /* The head moves as the bones below it turn, so each looks at the point anew. */
    for (size_t i = 0; i < SKY_COUNT(chain); i++) {
        const int bone = anatomy->bones[chain[i].part];
        if (bone == SKY_NO_BONE || !sky_bone_is_within(skeleton, head, bone))
            continue;
        const sky_affine place = sky_posture_place(posture, head);
        float share = weight;
        const sky_vec3 toward = limited(forward, sky_vec3_sub(point, place.origin), limit, &share);
        const sky_quat wanted =
            upright_facing(sky_quat_turn(sky_quat_part(sky_quat_between(unturned, toward), share), unturned));
        const sky_quat now = upright_facing(sky_quat_turn(sky_affine_rotation(&place), face));
        sky_posture_turn(posture, bone,
                         sky_quat_part(sky_quat_multiply(wanted, sky_quat_inverse(now)), chain[i].share));
    }
}
