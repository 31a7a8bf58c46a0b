#include "systems/particles/curve.h"

#include "base/number.h"
#include "base/scalar.h"
#include "base/utf8.h"

static bool parse_float(sky_str text, float *number)
{
    double exact;
    bool ok = sky_parse_double(text, &exact) && fabs(exact) <= 1e9;
    *number = ok ? (float)exact : 0;
    return ok;
}

static bool parse_stop(struct sky_stop *stop, sky_str text)
{
    const size_t sign = sky_str_find(text, sky_str_of("@"), 0);
    if (sign == SKY_NOT_FOUND || !parse_float(sky_str_slice(text, sign + 1, text.size), &stop->at))
        return false;
    const sky_str value = sky_str_slice(text, 0, sign);
    float number;
    if (!parse_float(value, &number))
        return sky_color_parse(value, &stop->value);
    stop->value = (sky_color){number, number, number, number};
    return true;
}

bool sky_curve_parse(sky_curve *curve, sky_str text, const char *field, sky_error *err)
{
    sky_curve read = {.count = 0};
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && text.data[end] != ' ' && text.data[end] != ',')
            end++;
        if (end == start)
            continue;
        const sky_str word = sky_str_slice(text, start, end);
        if (read.count == SKY_MOST_STOPS || !parse_stop(&read.stops[read.count], word) ||
            (read.count > 0 && read.stops[read.count].at < read.stops[read.count - 1].at)) {
            sky_error_set(err, SKY_ERR_INVALID_VALUE, "particles.%s cannot go on with \"%.*s\"", field,
                          SKY_STR_ARG(sky_utf8_truncate(word, 40)));
            return sky_hint(err, "write up to %d stops as VALUE@TIME, with times that rise from 0 to 1",
                            SKY_MOST_STOPS);
        }
        read.count++;
    }
    if (read.count > 0)
        *curve = read;
    return true;
}

sky_color sky_curve_at(const sky_curve *curve, float at)
{
    if (curve->count == 0)
        return (sky_color){1, 1, 1, 1};
    const struct sky_stop *next = curve->stops, *last = &curve->stops[curve->count - 1];
    while (next < last && next->at < at)
        next++;
    if (next == curve->stops || next->at <= at)
        return next->value;
    const sky_color a = next[-1].value, b = next->value;
    const float t = (at - next[-1].at) / (next->at - next[-1].at);
    return (sky_color){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                       a.a + (b.a - a.a) * t};
}
