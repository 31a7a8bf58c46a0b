#include "tools/movie/ease.h"

#include "base/suggest.h"

enum { BISECTIONS = 40, FARTHEST_HANDLE = 100 };

static const char *const names[] = {"linear", "step", "smooth", "ease_in", "ease_out", "auto"};

static bool read_handles(sky_ease *ease, const sky_json *json)
{
    if (!sky_json_is(json, SKY_JSON_ARRAY) || json->size != SKY_COUNT(ease->handles))
        return false;
    size_t i = 0;
    SKY_JSON_EACH(item, json) {
        bool is_time = i % 2 == 0;
        if (item->kind != SKY_JSON_NUMBER ||
            (is_time ? item->number < 0 || item->number > 1 : fabs(item->number) > FARTHEST_HANDLE))
            return false;
        ease->handles[i++] = item->number;
    }
    ease->kind = SKY_EASE_BEZIER;
    return true;
}

bool sky_ease_read(sky_ease *ease, const sky_json *json, sky_error *err)
{
    if (!json || read_handles(ease, json))
        return true;
    sky_str name = sky_json_str(json);
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        if (sky_str_is(name, names[i])) {
            ease->kind = (sky_ease_kind)i;
            return true;
        }
        sky_suggest_offer(&suggestion, sky_str_of(names[i]));
    }
    sky_error_set(
        err, SKY_ERR_INVALID_ARGUMENTS,
        "ease must be linear, step, smooth, ease_in, ease_out, auto, or [x1, y1, x2, y2] with each x "
        "from 0 to 1");
    sky_suggest_hint(&suggestion, err);
    return false;
}

/* One coordinate of the cubic that runs from 0 to 1. */
static double bezier(double first, double second, double u)
{
    double v = 1 - u;
    return 3 * v * v * u * first + 3 * v * u * u * second + u * u * u;
}

static double follow_handles(const double handles[4], double part)
{
    double low = 0, high = 1;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(bezier(handles[0], handles[2], middle) < part ? &low : &high) = middle;
    }
    return bezier(handles[1], handles[3], (low + high) / 2);
}

double sky_ease_apply(const sky_ease *ease, double part)
{
    if (part <= 0 || part >= 1)
        return part >= 1;
    switch (ease->kind) {
    case SKY_EASE_STEP:
        return 0;
    case SKY_EASE_SMOOTH:
        return part * part * (3 - 2 * part);
    case SKY_EASE_IN:
        return part * part;
    case SKY_EASE_OUT:
        return part * (2 - part);
    case SKY_EASE_BEZIER:
        return follow_handles(ease->handles, part);
    default:
        return part;
    }
}

/* The speeds at its ends go by time, so that points which are unevenly timed are passed without a jolt. */
sky_vec3 sky_curve_point(const sky_vec3 points[4], const double times[4], double part)
{
    double span = times[2] - times[1], rest = 1 - part;
    double leaving = part * rest * rest * span / (times[2] - times[0]);
    double arriving = -part * part * rest * span / (times[3] - times[1]);
    sky_vec3 bend = sky_vec3_add(sky_vec3_scale(sky_vec3_sub(points[2], points[0]), (float)leaving),
                                 sky_vec3_scale(sky_vec3_sub(points[3], points[1]), (float)arriving));
    return sky_vec3_add(sky_line_point(points[1], points[2], part * part * (3 - 2 * part)), bend);
}
