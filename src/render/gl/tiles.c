#include "render/gl/tiles.h"

static int tiles_along(int pixels)
{
    return sky_divide_up(pixels, SKY_GL_TILE_SIDE);
}

int sky_gl_tile_count(const sky_image *picture)
{
    return tiles_along(picture->width) * tiles_along(picture->height);
}

/* What is drawn stays inside the picture, so a tile at its edge has the whole margin on the other side. */
static struct sky_gl_span cut(int pixels, int number, int margin, int *drawn)
{
    const int length = sky_divide_up(pixels, tiles_along(pixels)), start = number * length;
    *drawn = SKY_MIN(length + 2 * margin, pixels);
    const int first_drawn = SKY_CLAMP(start - margin, 0, pixels - *drawn);
    return (struct sky_gl_span){start, SKY_MIN(length, pixels - start), start - first_drawn};
}

static float shift_of(struct sky_gl_span span, int drawn, int pixels)
{
    return (float)(pixels - 2 * (span.start - span.margin) - drawn) / (float)drawn;
}

sky_gl_tile sky_gl_tile_of(const sky_image *picture, int number, int margin)
{
    const int columns = tiles_along(picture->width);
    sky_gl_tile tile;
    tile.across = cut(picture->width, number % columns, margin, &tile.width);
    tile.up = cut(picture->height, number / columns, margin, &tile.height);
    tile.window = (sky_gl_window){
        .scale_x = (float)picture->width / (float)tile.width,
        .scale_y = (float)picture->height / (float)tile.height,
        .shift_x = shift_of(tile.across, tile.width, picture->width),
        .shift_y = shift_of(tile.up, tile.height, picture->height),
    };
    return tile;
}

void sky_gl_tile_read(const sky_gl_tile *tile, sky_image *picture)
{
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, picture->width);
    glReadPixels(tile->across.margin, tile->up.margin, tile->across.length, tile->up.length, GL_RGB,
                 GL_UNSIGNED_BYTE, sky_image_at(picture, tile->across.start, tile->up.start));
}
