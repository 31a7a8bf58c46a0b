#include "tools/trace/jitter.h"

static bool read_point(const sky_json *value, double point[3])
{
    if (sky_json_is(value, SKY_JSON_NUMBER)) {
        point[0] = value->number;
        return true;
    }
    if (!sky_json_is(value, SKY_JSON_ARRAY) || value->size != 3)
        return false;
    SKY_JSON_EACH(part, value) {
        if (part->kind != SKY_JSON_NUMBER)
            return false;
        *point++ = part->number;
    }
    return true;
}

void sky_jitter_add(sky_jitter *jitter, const sky_json *value)
{
    double point[3] = {0}, square = 0;
    if (!read_point(value, point))
        return;
    for (size_t i = 0; i < SKY_COUNT(point); i++) {
        square += (point[i] - jitter->point[i]) * (point[i] - jitter->point[i]);
        jitter->point[i] = point[i];
    }
    size_t steps = jitter->points++;
    double step = steps > 0 ? sqrt(square) : 0;
    double bump = steps > 2 ? jitter->steps[1] - (jitter->steps[0] + step) / 2 : 0;
    jitter->distance += step;
    jitter->squares += bump * bump;
    jitter->steps[0] = jitter->steps[1];
    jitter->steps[1] = step;
}

double sky_jitter_measure(const sky_jitter *jitter)
{
    const double least_mean = 1e-9;
    double steps = (double)jitter->points - 1;
    if (steps < 3 || jitter->distance / steps < least_mean)
        return 0;
    return sqrt(jitter->squares / (steps - 2)) / (jitter->distance / steps);
}
