#include "tools/movie/route.h"

/* A key or a shot, and the time until the next. */
typedef struct sky_leg {
    double start;
    size_t place; /* in the argument */
    sky_ease ease;
    sky_pose pose;  /* of a key */
    sky_shot *shot; /* or NULL */
} sky_leg;

static const sky_param key_params[] = {
    {"t", SKY_ARG_NUMBER, "Seconds.", .required = true, .max = SKY_LONGEST_MOVIE},
    {"eye", SKY_ARG_VEC3, "Where the camera stands. What a key leaves out is as in the key before it."},
    {"target", SKY_ARG_VEC3, "What it looks at."},
    {"fov", SKY_ARG_NUMBER, "Vertical degrees.", .min = SKY_NARROWEST_FOV, .max = SKY_WIDEST_FOV},
    {"roll", SKY_ARG_NUMBER, "Degrees.", .min = -SKY_MOST_ROLL, .max = SKY_MOST_ROLL},
    {"ease", SKY_ARG_ANY,
     "Toward the next key: linear, step, smooth, ease_in, ease_out, auto or [x1, y1, x2, y2].",
     .mostly_text = true},
    {0},
};

const sky_param sky_route_params[] = {
    {"keys", SKY_ARG_OBJECT, "Where the camera is at which time.", .list = true, .members = key_params},
    {"shots", SKY_ARG_OBJECT, "Moves, with a cut after each.", .list = true, .members = sky_shot_params},
    {0},
};

/* Reading. `before` is NULL for the first leg. */

static bool read_key(sky_leg *leg, const sky_leg *before, const sky_json *json, sky_error *err)
{
    leg->start = sky_number_or(json, "t", 0);
    leg->pose = before ? before->pose : (sky_pose){.fov = SKY_MOVIE_FOV};
    leg->pose.fov = (float)sky_number_or(json, "fov", leg->pose.fov);
    leg->pose.roll = (float)sky_number_or(json, "roll", leg->pose.roll);
    sky_point_read(sky_json_get(json, "target"), &leg->pose.target);
    if (!sky_point_read(sky_json_get(json, "eye"), &leg->pose.eye) && !before)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "eye is required in the first key");
    sky_view unused;
    return sky_view_of_pose(&unused, &leg->pose, 1) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "eye and target are the same point, or too far out");
}

static double end_of(const sky_leg *leg)
{
    return leg->start + (leg->shot ? leg->shot->duration : 0);
}

static bool read_shot(sky_leg *leg, const sky_leg *before, const sky_json *json, sky_arena *arena,
                      sky_error *err)
{
    leg->start = sky_number_or(json, "t", before ? end_of(before) : 0);
    leg->ease.kind = SKY_EASE_SMOOTH;
    leg->shot = sky_arena_new(arena, sky_shot);
    return leg->shot ? sky_shot_read(leg->shot, json, arena, err) : sky_fail_memory(err);
}

static int compare_legs(const void *first, const void *second)
{
    const sky_leg *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->place > b->place) - (a->place < b->place);
}

bool sky_route_read(sky_route *route, const sky_json *camera, sky_arena *arena, sky_error *err)
{
    const sky_json *keys = sky_json_get(camera, "keys"), *shots = sky_json_get(camera, "shots");
    bool has_keys = sky_json_first(keys), has_shots = sky_json_first(shots);
    if (has_keys == has_shots)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "camera must have either keys or shots");
    const sky_json *list = sky_json_copy(arena, has_keys ? keys : shots);
    if (arena->failed || !(route->legs = sky_arena_array(arena, sky_leg, list->size)))
        return sky_fail_memory(err);

    SKY_JSON_EACH(json, list) {
        sky_leg *leg = &route->legs[route->count], *before = route->count ? leg - 1 : NULL;
        leg->place = route->count++;
        if (!(has_keys ? read_key(leg, before, json, err) : read_shot(leg, before, json, arena, err)) ||
            !sky_ease_read(&leg->ease, sky_json_get(json, "ease"), err)) {
            sky_error_prefix(err, "camera.%s[%zu].", has_keys ? "keys" : "shots", leg->place);
            return false;
        }
        route->seconds = fmax(route->seconds, end_of(leg));
    }
    qsort(route->legs, route->count, sizeof(sky_leg), compare_legs);
    return true;
}

const char *sky_route_kind(const sky_route *route)
{
    return route->legs[0].shot ? "shots" : "keys";
}

/* Following */

/* The last leg that has started, or else the first. */
static size_t leg_at(const sky_route *route, double seconds)
{
    size_t low = 0, high = route->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(route->legs[middle].start <= seconds ? &low : &high) = middle;
    }
    return low;
}

static sky_pose between_keys(const sky_route *route, size_t at, double seconds)
{
    const sky_leg *leg = &route->legs[at], *last = &route->legs[route->count - 1];
    if (leg == last || seconds <= leg->start)
        return leg->pose;

    const sky_leg *around[] = {leg - (at > 0), leg, leg + 1, leg + 1 + (leg + 1 < last)};
    sky_vec3 tracks[3][4], now[3];
    double times[4];
    for (size_t i = 0; i < 4; i++) {
        tracks[0][i] = around[i]->pose.eye;
        tracks[1][i] = around[i]->pose.target;
        tracks[2][i] = (sky_vec3){around[i]->pose.fov, around[i]->pose.roll};
        times[i] = around[i]->start;
    }
    double part = sky_ease_apply(&leg->ease, (seconds - times[1]) / (times[2] - times[1]));
    for (size_t i = 0; i < 3; i++)
        now[i] = leg->ease.kind == SKY_EASE_AUTO ? sky_curve_point(tracks[i], times, part)
                                                 : sky_line_point(tracks[i][1], tracks[i][2], part);
    return (sky_pose){now[0], now[1], now[2].x, now[2].y};
}

static bool pose_in_shot(const sky_leg *leg, double seconds, sky_scene *scene, sky_pose *pose, sky_error *err)
{
    double part = sky_ease_apply(&leg->ease, (seconds - leg->start) / leg->shot->duration);
    if (sky_shot_pose(leg->shot, part, scene, pose, err))
        return true;
    sky_error_prefix(err, "camera.shots[%zu]: ", leg->place);
    return false;
}

bool sky_route_pose(const sky_route *route, double seconds, sky_scene *scene, sky_pose *pose, sky_error *err)
{
    size_t at = leg_at(route, seconds);
    if (route->legs[at].shot)
        return pose_in_shot(&route->legs[at], seconds, scene, pose, err);
    *pose = between_keys(route, at, seconds);
    return true;
}

bool sky_route_check(const sky_route *route, sky_scene *scene, sky_error *err)
{
    sky_pose unused;
    for (size_t i = 0; i < route->count; i++)
        if (route->legs[i].shot && !pose_in_shot(&route->legs[i], 0, scene, &unused, err))
            return false;
    return true;
}
