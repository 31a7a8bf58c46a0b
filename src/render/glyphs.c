#include "render/glyphs.h"

#include "base/scalar.h"
#include "base/str.h"

enum { MAX_STROKES = 5, ARC_STEPS = 12 };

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

/* Only the capitals that titles use. */
static const glyph letters[26] = {
    ['C' - 'A'] = {{3.5f, 5, 3.5f, 5, 42, 318}},
    ['D' - 'A'] = {{0, 0, 0, 10}, {0, 0, 1.8f, 0}, {0, 10, 1.8f, 0}, {1.8f, 5, 4.2f, 5, -90, 90}},
    ['E' - 'A'] = {{0.4f, 0, 0, 10}, {0.4f, 0, 5.3f, 0}, {0.4f, 5, 4.6f, 0}, {0.4f, 10, 5.3f, 0}},
    ['F' - 'A'] = {{0.4f, 0, 0, 10}, {0.4f, 0, 5.3f, 0}, {0.4f, 5, 4.6f, 0}},
    ['I' - 'A'] = {{3, 0, 0, 10}, {0.8f, 0, 4.4f, 0}, {0.8f, 10, 4.4f, 0}},
    ['N' - 'A'] = {{0, 0, 0, 10}, {0, 0, 6, 10}, {6, 0, 0, 10}},
    ['O' - 'A'] = {{3, 5, 3.3f, 5, 0, 360}},
    ['P' - 'A'] = {{0.2f, 0, 0, 10}, {0.2f, 0, 2.8f, 0}, {0.2f, 5.8f, 2.8f, 0}, {3, 2.9f, 3, 2.9f, -90, 90}},
    ['R' - 'A'] = {{0.2f, 0, 0, 10},
                   {0.2f, 0, 2.8f, 0},
                   {0.2f, 5.4f, 2.8f, 0},
                   {3, 2.7f, 2.8f, 2.7f, -90, 90},
                   {3, 5.4f, 3, 4.6f}},
    ['S' - 'A'] = {{3, 2.45f, 2.7f, 2.45f, 95, 335}, {3, 7.45f, 2.9f, 2.55f, -85, 158}},
    ['T' - 'A'] = {{-0.2f, 0, 6.4f, 0}, {3, 0, 0, 10}},
    ['V' - 'A'] = {{-0.2f, 0, 3.2f, 10}, {6.2f, 0, -3.2f, 10}},
};

static const stroke *strokes_of(char character)
{
    if (character == '#')
        return number_sign;
    assert(sky_is_digit(character) || (character >= 'A' && character <= 'Z'));
    return sky_is_digit(character) ? digits[character - '0'] : letters[character - 'A'];
}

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
    const stroke *strokes = strokes_of(character);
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
