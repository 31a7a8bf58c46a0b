#include "systems/animation/travel.h"

#define LEAST_WAY 0.05f /* in lengths of a leg */
#define LEAST_YAW 5.0f

enum { MOST_ROUNDS = 64 }; /* of a loop in one tick */

static sky_affine hips_at(const sky_course *course, double phase)
{
    const sky_skeleton *skeleton = course->skeleton;
    sky_bone_pose pose[SKY_MAX_BONES]; /* only the hips and their ancestors are filled, and read */
    for (int bone = course->hips; bone != SKY_NO_BONE; bone = skeleton->bones[bone].parent) {
        pose[bone] = skeleton->rest[bone];
        sky_bone_clip_sample_one(course->clip, (float)phase * course->clip->duration, bone, &pose[bone]);
    }
    return sky_pose_place_one(skeleton, pose, course->hips);
}

static sky_vec3 turned(sky_vec3 way, float yaw)
{
    return yaw == 0 ? way : sky_quat_turn(sky_quat_about(SKY_UPWARD, yaw), way);
}

static float yaw_since_start(const sky_course *course, const sky_affine *hips)
{
    const sky_quat turn =
        sky_quat_multiply(sky_affine_rotation(hips), sky_quat_inverse(sky_affine_rotation(&course->start)));
    return sky_wrap_degrees(2 * (float)sky_degrees(sky_atan2(turn.axis.y, turn.w)));
}

sky_course sky_course_of(const sky_skeleton *skeleton, const sky_anatomy *anatomy, const sky_bone_clip *clip)
{
    sky_course course = {skeleton, clip, anatomy->bones[SKY_HIPS]};
    course.start = hips_at(&course, 0);
    const sky_affine end = hips_at(&course, 1);
    const sky_vec3 way = sky_vec3_flat(sky_vec3_sub(end.origin, course.start.origin));
    const float length = sky_vec3_length(way), yaw = yaw_since_start(&course, &end);
    if (length > LEAST_WAY * anatomy->size && isfinite(length))
        course.whole.way = way;
    if (fabsf(yaw) > LEAST_YAW)
        course.whole.yaw = yaw;
    return course;
}

/* On a straight course, only the way along it counts, so that the hips still sway. */
static sky_travel since_start(const sky_course *course, const sky_affine *hips, bool with_yaw)
{
    if (with_yaw && course->whole.yaw != 0) {
        const float yaw = yaw_since_start(course, hips);
        return (sky_travel){sky_vec3_flat(sky_vec3_sub(hips->origin, turned(course->start.origin, yaw))),
                            yaw};
    }
    const sky_vec3 heading = sky_vec3_normalize(course->whole.way);
    return (sky_travel){
        sky_vec3_scale(heading, sky_vec3_dot(heading, sky_vec3_sub(hips->origin, course->start.origin)))};
}

static void go_on(const sky_course *course, double from, double to, bool with_yaw, sky_travel *sum)
{
    const sky_affine first = hips_at(course, from), last = hips_at(course, to);
    const sky_travel a = since_start(course, &first, with_yaw), b = since_start(course, &last, with_yaw);
    sum->way = sky_vec3_add(sum->way, turned(sky_vec3_sub(b.way, a.way), sum->yaw - a.yaw));
    sum->yaw += sky_wrap_degrees(b.yaw - a.yaw);
}

static bool goes_anywhere(const sky_course *course, bool with_yaw)
{
    return course->whole.way.x != 0 || course->whole.way.z != 0 || (with_yaw && course->whole.yaw != 0);
}

sky_travel sky_course_travel(const sky_course *course, double from, double to, bool with_yaw)
{
    sky_travel sum = {0};
    for (int round = 0; round < MOST_ROUNDS && from != to && goes_anywhere(course, with_yaw); round++) {
        const double end = SKY_CLAMP(to, 0, 1);
        go_on(course, from, end, with_yaw, &sum);
        if (end == to)
            break;
        from = 1 - end;
        to += to > 1 ? -1 : 1;
    }
    return sum;
}

void sky_course_hold(const sky_course *course, sky_bone_pose *pose, bool holds_way, bool holds_yaw)
{
    if (!(holds_way || holds_yaw) || !goes_anywhere(course, holds_yaw))
        return;
    const sky_posture posture = {course->skeleton, pose};
    const sky_affine hips = sky_posture_place(posture, course->hips);
    const sky_travel gone = since_start(course, &hips, holds_yaw);
    int top = course->hips;
    while (course->skeleton->bones[top].parent != SKY_NO_BONE)
        top = course->skeleton->bones[top].parent;

    const sky_vec3 from = sky_posture_place(posture, top).origin;
    const sky_vec3 held = turned(sky_vec3_sub(from, gone.way), -gone.yaw);
    sky_posture_shift(posture, top, sky_vec3_sub(holds_way ? held : sky_vec3_add(held, gone.way), from));
    if (gone.yaw != 0)
        sky_posture_turn(posture, top, sky_quat_about(SKY_UPWARD, -gone.yaw));
}
