/* Colors: sRGB channels and alpha, which may lie outside 0..1. */
#pragma once
#include "base/str.h"

typedef struct sky_color {
    float r, g, b, a;
} sky_color;

typedef struct sky_hex_color {
    char text[10];
} sky_hex_color;

/* Reads #rgb, #rgba, #rrggbb or #rrggbbaa. */
bool sky_color_parse(sky_str text, sky_color *color);

/* The nearest lower-case #rrggbb, with aa unless that is ff. */
sky_hex_color sky_color_hex(sky_color color);

/* True when the hex form reads back as exactly this color. */
bool sky_color_is_hex(sky_color color);

static inline bool sky_color_equal(sky_color a, sky_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}
