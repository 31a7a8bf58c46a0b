#include "render/paint.h"

#include <math.h>

#include "render/glyphs.h"

/* In the units of a glyph's cell. */
#define PEN_WIDTH 1.7f
#define LETTER_GAP 1.3f

static sky_rect clip(const sky_image *image, sky_rect rect)
{
    int left = SKY_MAX(rect.x, 0), right = SKY_MIN(rect.x + rect.width, image->width);
    int top = SKY_MAX(rect.y, 0), bottom = SKY_MIN(rect.y + rect.height, image->height);
    return (sky_rect){left, top, right - left, bottom - top};
}

static uint8_t mix(uint8_t below, uint8_t above, float share)
{
    return (uint8_t)lroundf((float)below + (float)(above - below) * share);
}

void sky_paint_pixel(sky_pixel *pixel, sky_pixel color, float opacity)
{
    *pixel = (sky_pixel){mix(pixel->r, color.r, opacity), mix(pixel->g, color.g, opacity),
                         mix(pixel->b, color.b, opacity)};
}

/* How much of a pixel a shape covers, when the pixel's middle is this far outside its edge. */
static float coverage(float distance)
{
    return SKY_CLAMP(0.5f - distance, 0, 1);
}

/* How far the middle of a pixel is beyond the straight part of a rounded side. */
static float into_corner(int at, int start, int length, float radius)
{
    return fmaxf(fabsf((float)(at - start) + 0.5f - (float)length / 2) - ((float)length / 2 - radius), 0);
}

void sky_paint_rect(sky_image *image, sky_rect rect, sky_pixel color, float opacity)
{
    sky_rect area = clip(image, rect);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++)
            sky_paint_pixel(sky_image_at(image, x, y), color, opacity);
    }
}

void sky_paint_rounded(sky_image *image, sky_rect rect, float radius, sky_pixel color, float opacity)
{
    sky_rect area = clip(image, rect);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            float out = hypotf(into_corner(x, rect.x, rect.width, radius),
                               into_corner(y, rect.y, rect.height, radius));
            sky_paint_pixel(sky_image_at(image, x, y), color, opacity * coverage(out - radius));
        }
    }
}

static float pixels_per_unit(int size)
{
    return (float)size / (SKY_GLYPH_HEIGHT + PEN_WIDTH);
}

/* Whole pixels, so that a digit looks the same wherever it stands. */
static int advance(int size)
{
    return (int)lroundf((SKY_GLYPH_WIDTH + PEN_WIDTH + LETTER_GAP) * pixels_per_unit(size));
}

int sky_paint_text_width(const char *text, int size)
{
    return (int)strlen(text) * advance(size) - (int)lroundf(LETTER_GAP * pixels_per_unit(size));
}

static void paint_glyph(sky_image *image, int left, int top, char character, int size, sky_pixel color)
{
    float scale = pixels_per_unit(size);
    sky_rect area = clip(image, (sky_rect){left - 1, top - 1, advance(size) + 1, size + 2});
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            float cell_x = ((float)(x - left) + 0.5f) / scale - PEN_WIDTH / 2;
            float cell_y = ((float)(y - top) + 0.5f) / scale - PEN_WIDTH / 2;
            float outside = sky_glyph_distance(character, cell_x, cell_y) - PEN_WIDTH / 2;
            sky_paint_pixel(sky_image_at(image, x, y), color, coverage(outside * scale));
        }
    }
}

void sky_paint_text(sky_image *image, int x, int y, const char *text, int size, sky_pixel color)
{
    for (; *text; text++, x += advance(size))
        paint_glyph(image, x, y, *text, size, color);
}
