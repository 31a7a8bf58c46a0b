#include "tools/movie/shot.h"

#include "render/subtree.h"
#include "scene/record.h"

#define FARTHEST 1e6
#define LOOK_AHEAD 0.01 /* of the way between two points of a path */

enum { ORBIT, DOLLY, CRANE, TRACK, STATIC, PAN, PATH };
static const char *const names[] = {"orbit", "dolly", "crane", "track", "static", "pan", "path", NULL};

enum { NUMBERS = 1, PLACES = 2 }; /* what `from` and `to` may be */

static const struct kind {
    unsigned ends;
    sky_glide sweep, distance, height;
    double angle;
} kinds[] = {
    [ORBIT] = {NUMBERS, {0, 90}, {6, 6}, {2, 2}},
    [DOLLY] = {PLACES, {0, 0}, {8, 4}, {1.5, 1.5}},
    [CRANE] = {0, {0, 0}, {6, 6}, {0.5, 6}},
    [TRACK] = {NUMBERS, {-2, 2}, {6, 6}, {1.5, 1.5}, 90},
    [STATIC] = {0, {0, 0}, {6, 6}, {1.6, 1.6}},
    [PAN] = {NUMBERS | PLACES, {-30, 30}, {6, 6}, {1.6, 1.6}},
    [PATH] = {0},
};

const sky_param sky_shot_params[] = {
    {"shot", SKY_ARG_STRING, "The move.", .required = true, .choices = names},
    {"duration", SKY_ARG_NUMBER, "Seconds.", .required = true},
    {"t", SKY_ARG_NUMBER, "When it starts. Default: at the end of the one before.", .max = SKY_LONGEST_MOVIE},
    {"target", SKY_ARG_ANY, "An entity to follow, or a point.", .mostly_text = true},
    {"offset", SKY_ARG_VEC3, "From the target to where the camera aims."},
    {"from", SKY_ARG_ANY, "Degrees (orbit, pan), meters (track), or a point or an entity (dolly, pan)."},
    {"to", SKY_ARG_ANY, "As from."},
    {"distance", SKY_ARG_NUMBER, "From the aim, on the level: one number, or [start, end].", .list = true,
     .pair = true},
    {"radius", SKY_ARG_NUMBER, "The same.", .list = true, .pair = true},
    {"height", SKY_ARG_NUMBER, "Above the aim, likewise.", .list = true, .pair = true},
    {"angle", SKY_ARG_NUMBER, "Degrees around the aim: 0 stands on its +Z side, 90 on its +X side."},
    {"position", SKY_ARG_VEC3, "Where a static or panning camera stands."},
    {"pitch", SKY_ARG_NUMBER, "Degrees upward, of a pan.", .min = -89, .max = 89},
    {"points", SKY_ARG_VEC3, "That a path runs through.", .list = true},
    {"fov", SKY_ARG_NUMBER, "Vertical degrees: one number, or [start, end].", .list = true, .pair = true,
     .min = SKY_NARROWEST_FOV, .max = SKY_WIDEST_FOV},
    {"roll", SKY_ARG_NUMBER, "Degrees.", .min = -SKY_MOST_ROLL, .max = SKY_MOST_ROLL},
    {"ease", SKY_ARG_ANY, "As for a key. Default: smooth.", .mostly_text = true},
    {0},
};

/* Reading */

static sky_glide glide_or(const sky_json *shot, const char *key, sky_glide otherwise)
{
    const sky_json *pair = sky_json_get(shot, key);
    return pair ? (sky_glide){pair->first->number, pair->last->number} : otherwise;
}

/* Leaves the spot alone for NULL and "". */
static bool read_spot(sky_spot *spot, const sky_json *json)
{
    if (!json || (json->kind == SKY_JSON_STRING && json->size == 0))
        return true;
    spot->is_given = true;
    if (json->kind == SKY_JSON_STRING || json->kind == SKY_JSON_NUMBER)
        spot->title = json;
    return spot->title || sky_point_read(json, &spot->point);
}

static bool read_end(const sky_shot *shot, const sky_json *json, const char *key, double *number,
                     sky_spot *spot, sky_error *err)
{
    static const char *const wanted[] = {"left out", "a number", "a point or an entity's name",
                                         "a number, a point or an entity's name"};
    const sky_json *end = sky_json_get(json, key);
    unsigned ends = kinds[shot->kind].ends;
    bool is_number = sky_json_is(end, SKY_JSON_NUMBER);
    if (is_number && ends & NUMBERS)
        *number = SKY_CLAMP(end->number, -FARTHEST, FARTHEST);
    else if (end && (is_number || !(ends & PLACES) || !read_spot(spot, end)))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s must be %s in the shot %s", key, wanted[ends],
                        names[shot->kind]);
    return true;
}

static bool read_points(sky_shot *shot, const sky_json *points, sky_arena *arena, sky_error *err)
{
    if (!points || points->size < 2)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "points must hold two or more, for a path");
    if (!(shot->points = sky_arena_array(arena, sky_vec3, points->size)))
        return sky_fail_memory(err);
    SKY_JSON_EACH(point, points)
        sky_point_read(point, &shot->points[shot->point_count++]);
    return true;
}

bool sky_shot_read(sky_shot *shot, const sky_json *json, sky_arena *arena, sky_error *err)
{
    int kind = ORBIT;
    while (kind < PATH && !sky_str_is(sky_json_str(sky_json_get(json, "shot")), names[kind]))
        kind++;
    const struct kind *usual = &kinds[kind];
    *shot = (sky_shot){
        .kind = kind,
        .duration = sky_number_or(json, "duration", 0),
        .sweep = usual->sweep,
        .distance = glide_or(json, "radius", glide_or(json, "distance", usual->distance)),
        .height = glide_or(json, "height", usual->height),
        .fov = glide_or(json, "fov", (sky_glide){SKY_MOVIE_FOV, SKY_MOVIE_FOV}),
        .angle = sky_number_or(json, "angle", usual->angle),
        .pitch = sky_number_or(json, "pitch", 0),
        .roll = sky_number_or(json, "roll", 0),
    };
    sky_point_read(sky_json_get(json, "offset"), &shot->offset);
    read_spot(&shot->position, sky_json_get(json, "position"));
    if (shot->duration <= 0 || shot->duration > SKY_LONGEST_MOVIE)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "duration must be above 0, and at most a day");
    if (!read_spot(&shot->target, sky_json_get(json, "target")))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "target must be an entity, or a point [x, y, z]");
    if (!read_end(shot, json, "from", &shot->sweep.from, &shot->from, err) ||
        !read_end(shot, json, "to", &shot->sweep.to, &shot->to, err))
        return false;
    if (shot->from.is_given != shot->to.is_given)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "from and to must both be places, if one is");
    return kind != PATH || read_points(shot, sky_json_get(json, "points"), arena, err);
}

/* Moving */

/* The camera stays on the spot where an entity was destroyed. */
static bool locate(sky_spot *spot, sky_scene *scene, sky_error *err)
{
    sky_entity *entity = spot->title ? sky_scene_find_json(scene, spot->title, NULL, err) : NULL;
    if (entity) {
        const sky_bounds bounds = sky_subtree_bounds(scene, entity);
        spot->point = sky_bounds_center(&bounds);
        spot->was_seen = true;
    }
    return !spot->title || spot->was_seen;
}

static double glide_at(sky_glide glide, double part)
{
    return glide.from + (glide.to - glide.from) * part;
}

/* On the level: 0 degrees is +Z, and 90 is +X. */
static sky_vec3 bearing(double degrees, double meters)
{
    double radians = sky_radians(degrees), length = SKY_CLAMP(meters, -FARTHEST, FARTHEST);
    return (sky_vec3){(float)(sky_sin(radians) * length), 0, (float)(sky_cos(radians) * length)};
}

static sky_vec3 stand(const sky_shot *shot, sky_vec3 aim, double angle, double part)
{
    sky_vec3 away = bearing(angle, glide_at(shot->distance, part));
    away.y = (float)SKY_CLAMP(glide_at(shot->height, part), -FARTHEST, FARTHEST);
    return sky_vec3_add(aim, away);
}

static sky_vec3 pan_target(const sky_shot *shot, sky_vec3 eye, double part)
{
    if (shot->from.is_given)
        return sky_line_point(shot->from.point, shot->to.point, part);
    sky_vec3 sight = bearing(glide_at(shot->sweep, part), -kinds[PAN].distance.from);
    sight.y = (float)(kinds[PAN].distance.from * sky_tan(sky_radians(shot->pitch)));
    return sky_vec3_add(eye, sight);
}

/* `place` counts points, from 0. */
static sky_vec3 path_point(const sky_shot *shot, double place)
{
    size_t last = shot->point_count - 1, before = (size_t)SKY_CLAMP(place, 0, (double)(last - 1));
    const size_t around[] = {before - (before > 0), before, before + 1, SKY_MIN(before + 2, last)};
    sky_vec3 points[4];
    double times[4];
    for (size_t i = 0; i < 4; i++) {
        points[i] = shot->points[around[i]];
        times[i] = (double)around[i];
    }
    return sky_curve_point(points, times, place - (double)before);
}

static void follow_path(const sky_shot *shot, double part, sky_pose *pose)
{
    double place = part * (double)(shot->point_count - 1);
    pose->eye = path_point(shot, place);
    sky_vec3 way = sky_vec3_sub(path_point(shot, place + LOOK_AHEAD), path_point(shot, place - LOOK_AHEAD));
    if (!shot->target.is_given)
        pose->target = sky_vec3_add(pose->eye, sky_vec3_scale(sky_vec3_normalize(way), 10));
}

bool sky_shot_pose(sky_shot *shot, double part, sky_scene *scene, sky_pose *pose, sky_error *err)
{
    if (!locate(&shot->target, scene, err) || !locate(&shot->from, scene, err) ||
        !locate(&shot->to, scene, err))
        return false;
    double sweep = glide_at(shot->sweep, part);
    sky_vec3 aim = sky_vec3_add(shot->target.point, shot->offset);
    if (shot->kind == TRACK)
        aim = sky_vec3_add(aim, bearing(shot->angle + 90, sweep));
    *pose = (sky_pose){stand(shot, aim, shot->kind == ORBIT ? sweep : shot->angle, part), aim,
                       (float)glide_at(shot->fov, part), (float)shot->roll};

    if ((shot->kind == STATIC || shot->kind == PAN) && shot->position.is_given)
        pose->eye = shot->position.point;
    if (shot->kind == DOLLY && shot->from.is_given)
        pose->eye = sky_line_point(shot->from.point, shot->to.point, part);
    else if (shot->kind == PAN)
        pose->target = pan_target(shot, pose->eye, part);
    else if (shot->kind == PATH)
        follow_path(shot, part, pose);
    return true;
}
