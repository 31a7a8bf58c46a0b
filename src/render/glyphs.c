#include "render/glyphs.h"

#include "base/scalar.h"
#include "base/str.h"

enum { MAX_STROKES = 4, ARC_STEPS = 12 };

/* A line from (x, y) by (dx, dy); or, when it has angles, part of an ellipse around (x, y) with those radii.
 * Angles are degrees, clockwise from the right. */
typedef struct stroke {
    float x, y, dx, dy;
    float from, to;
} stroke;

typedef stroke glyph[MAX_STROKES];

static const glyph number_sign = {
    {2.3f, 1, -1.3f, 8}, {5, 1, -1.3f, 8}, {0.4f, 3.4f, 5.5f, 0}, {0, 6.6f, 5.5f, 0}};

static const glyph digits[10] = {
    {{3, 3.6f, 3, 3.6f, 180, 360}, {3, 6.4f, 3, 3.6f, 0, 180}, {0, 3.6f, 0, 2.8f}, {6, 3.6f, 0, 2.8f}},
    {{3.8f, 0, 0, 10}, {3.8f, 0, -2.8f, 2.1f}},
    {{3, 2.7f, 2.8f, 2.7f, 190, 400}, {5.15f, 4.45f, -4.95f, 5.55f}, {0.2f, 10, 5.8f, 0}},
    {{2.9f, 2.35f, 2.6f, 2.35f, 200, 455}, {2.9f, 7.35f, 2.9f, 2.65f, 265, 520}},
    {{4.6f, 0, 0, 10}, {4.4f, 0, -4.6f, 7.2f}, {-0.2f, 7.2f, 6.5f, 0}},
    {{1, 0, 4.4f, 0}, {1, 0, -0.4f, 4.8f}, {2.9f, 6.9f, 3, 3.1f, 222, 510}},
    {{3, 6.9f, 3, 3.1f, 0, 360}, {3.7f, 5.4f, 3.7f, 5.4f, 170, 296}},
    {{0, 0, 6, 0}, {6, 0, -4, 10}},
    {{3, 2.35f, 2.6f, 2.35f, 0, 360}, {3, 7.35f, 3, 2.65f, 0, 360}},
    {{3, 3.1f, 3, 3.1f, 0, 360}, {2.3f, 4.6f, 3.7f, 5.4f, -10, 116}},
};

/* From the point (x, y) to the line that runs from the origin to (dx, dy). */
static float line_distance(float x, float y, float dx, float dy)
{
    float along = (x * dx + y * dy) / (dx * dx + dy * dy);
    along = SKY_CLAMP(along, 0, 1);
    return hypotf(x - along * dx, y - along * dy);
}

/* (x, y) counts from the middle of the ellipse. */
static float arc_distance(const stroke *arc, float x, float y)
{
    float nearest = INFINITY, last_x = 0, last_y = 0;
    for (int i = 0; i <= ARC_STEPS; i++) {
        float angle = (float)sky_radians(arc->from + (arc->to - arc->from) * (float)i / ARC_STEPS);
        float next_x = arc->dx * cosf(angle), next_y = arc->dy * sinf(angle);
        if (i > 0)
            nearest = fminf(nearest, line_distance(x - last_x, y - last_y, next_x - last_x, next_y - last_y));
        last_x = next_x;
        last_y = next_y;
    }
    return nearest;
}

float sky_glyph_distance(char character, float x, float y)
{
    assert(character == '#' || sky_is_digit(character));
    const stroke *strokes = character == '#' ? number_sign : digits[character - '0'];
    float nearest = INFINITY;
    for (int i = 0; i < MAX_STROKES; i++) {
        const stroke *pen = &strokes[i];
        if (pen->from != pen->to)
            nearest = fminf(nearest, arc_distance(pen, x - pen->x, y - pen->y));
        else if (pen->dx != 0 || pen->dy != 0)
            nearest = fminf(nearest, line_distance(x - pen->x, y - pen->y, pen->dx, pen->dy));
    }
    return nearest;
}
