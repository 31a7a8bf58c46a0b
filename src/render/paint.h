/* Flat drawing on an image, for labels. What falls outside the image is left out. */
#pragma once
#include "assets/image.h"

/* Pixels from the top left. */
typedef struct sky_rect {
    int x, y, width, height;
} sky_rect;

void sky_paint_rect(sky_image *image, sky_rect rect, sky_pixel color, float opacity);

/* Lays a color over one pixel. */
void sky_paint_pixel(sky_pixel *pixel, sky_pixel color, float opacity);

/* With smooth round corners. */
void sky_paint_rounded(sky_image *image, sky_rect rect, float radius, sky_pixel color, float opacity);

/* Text may hold what glyphs.h has. `size` is the height of a digit. */
int sky_paint_text_width(const char *text, int size);
void sky_paint_text(sky_image *image, int x, int y, const char *text, int size, sky_pixel color);
