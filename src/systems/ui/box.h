/* Upright rectangles, with y down. They are indexed by axis, so that one piece of code serves both. */
#pragma once
#include "base/geometry.h"

enum { SKY_UI_X, SKY_UI_Y, SKY_UI_AXES };

typedef struct sky_ui_box {
    float start[SKY_UI_AXES], size[SKY_UI_AXES];
} sky_ui_box;

#define SKY_UI_FARTHEST 1e6f

/* A length that a script may have made anything of. */
static inline float sky_ui_tame(float length)
{
    return isnan(length) ? 0 : SKY_CLAMP(length, -SKY_UI_FARTHEST, SKY_UI_FARTHEST);
}

static inline float sky_ui_along(sky_vec3 v, int axis)
{
    return sky_ui_tame(axis == SKY_UI_X ? v.x : v.y);
}

/* Of insets, the left or top one; the right or bottom one; and their sum. */

static inline float sky_ui_before(sky_vec4 insets, int axis)
{
    return sky_ui_tame(axis == SKY_UI_X ? insets.w : insets.x);
}

static inline float sky_ui_after(sky_vec4 insets, int axis)
{
    return sky_ui_tame(axis == SKY_UI_X ? insets.y : insets.z);
}

static inline float sky_ui_around(sky_vec4 insets, int axis)
{
    return sky_ui_before(insets, axis) + sky_ui_after(insets, axis);
}

static inline float sky_ui_end(sky_ui_box box, int axis)
{
    return box.start[axis] + box.size[axis];
}

static inline float sky_ui_middle(sky_ui_box box, int axis)
{
    return box.start[axis] + box.size[axis] / 2;
}

static inline bool sky_ui_is_empty(sky_ui_box box)
{
    return !(box.size[SKY_UI_X] > 0 && box.size[SKY_UI_Y] > 0);
}

static inline bool sky_ui_contains(sky_ui_box box, const float point[SKY_UI_AXES])
{
    return point[SKY_UI_X] >= box.start[SKY_UI_X] && point[SKY_UI_X] < sky_ui_end(box, SKY_UI_X) &&
           point[SKY_UI_Y] >= box.start[SKY_UI_Y] && point[SKY_UI_Y] < sky_ui_end(box, SKY_UI_Y);
}

static inline sky_ui_box sky_ui_inset(sky_ui_box box, sky_vec4 insets)
{
    for (int axis = 0; axis < SKY_UI_AXES; axis++) {
        box.start[axis] += sky_ui_before(insets, axis);
        box.size[axis] = fmaxf(box.size[axis] - sky_ui_around(insets, axis), 0);
    }
    return box;
}

static inline sky_ui_box sky_ui_grow(sky_ui_box box, float by)
{
    return sky_ui_inset(box, (sky_vec4){-by, -by, -by, -by});
}

static inline sky_ui_box sky_ui_overlap(sky_ui_box a, sky_ui_box b)
{
    sky_ui_box both;
    for (int axis = 0; axis < SKY_UI_AXES; axis++) {
        both.start[axis] = fmaxf(a.start[axis], b.start[axis]);
        both.size[axis] = fmaxf(fminf(sky_ui_end(a, axis), sky_ui_end(b, axis)) - both.start[axis], 0);
    }
    return both;
}

static inline sky_ui_box sky_ui_centered(float x, float y, float width, float height)
{
    return (sky_ui_box){{x - width / 2, y - height / 2}, {width, height}};
}
