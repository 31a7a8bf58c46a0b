/* Draws shapes on one canvas, in its own pixels. On the screen their edges are moved onto whole pixels. */
#pragma once
#include "systems/ui/parts.h"

typedef struct sky_ui_pen {
    sky_sketch *sketch;
    const sky_ui_surface *surface;
    sky_stroke stroke; /* how the canvas is sorted */
    sky_ui_box clip;
    float opacity;
} sky_ui_pen;

typedef struct sky_ui_shape {
    sky_ui_box box;
    sky_vec4 radius;
    bool keeps_size; /* in whole pixels wherever it lies; otherwise its edges meet those of its neighbors */
} sky_ui_shape;

void sky_ui_fill(const sky_ui_pen *pen, sky_ui_shape shape, sky_color top, sky_color bottom);

/* Inside the shape's edge. */
void sky_ui_outline(const sky_ui_pen *pen, sky_ui_shape shape, float width, sky_color color);

/* Only outside the shape. */
void sky_ui_shadow(const sky_ui_pen *pen, sky_ui_shape shape, const float offset[2], float blur,
                   sky_color color);

/* As the style's slice, imageFit and imageTint have it. */
void sky_ui_picture(const sky_ui_pen *pen, sky_ui_shape shape, const sky_cutout *image,
                    const sky_ui_style *style);

void sky_ui_write(const sky_ui_pen *pen, const sky_ui_label *label, const sky_ui_style *style,
                  sky_color color);
