/* A large picture is drawn in tiles, which bounds the memory that it needs on the device. */
#pragma once
#include "assets/image.h"
#include "render/gl/program.h"

enum { SKY_GL_TILE_SIDE = 2048 };

/* Pixels count from the bottom left, as OpenGL's do. */
typedef struct sky_gl_tile {
    int width, height; /* that are drawn: its own pixels, and a margin toward its neighbors */
    sky_gl_window window;
    struct sky_gl_span {
        int start, length; /* of its own pixels, in the picture */
        int margin;        /* before them */
    } across, up;
} sky_gl_tile;

static inline int sky_divide_up(int amount, int parts)
{
    return (amount + parts - 1) / parts;
}

int sky_gl_tile_count(const sky_image *picture);

/* All of a picture's tiles have one size. A picture that is a single tile has no margin. */
sky_gl_tile sky_gl_tile_of(const sky_image *picture, int number, int margin);

/* Copies the tile's own pixels from the bound target. The picture's rows then run upward. */
void sky_gl_tile_read(const sky_gl_tile *tile, sky_image *picture);
