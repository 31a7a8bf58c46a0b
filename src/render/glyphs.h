/* A tiny font of pen strokes, with the digits, '#' and some capitals. It is sharp at any size. */
#pragma once

/* The middle of the pen stays in a cell of this size, with y running down. */
#define SKY_GLYPH_WIDTH 6.0f
#define SKY_GLYPH_HEIGHT 10.0f

/* How far a point of the cell is from the middle of the nearest stroke. */
float sky_glyph_distance(char character, float x, float y);
