/* Draws frames with OpenGL. Renderers share nothing, and each may be used from any thread, one at a time. */
#pragma once
#include "assets/image.h"
#include "render/frame.h"

typedef struct sky_renderer sky_renderer;

/* Loads the driver and compiles the shaders. NULL on failure: render_failed, or a lack of memory. */
sky_renderer *sky_renderer_create(sky_error *err);

/* Accepts NULL. */
void sky_renderer_destroy(sky_renderer *renderer);

/* "OpenGL on " and the device. */
const char *sky_renderer_name(const sky_renderer *renderer);

/* Fills an image of the frame's size, and marks hidden shapes if the frame asks for that. */
bool sky_renderer_draw(sky_renderer *renderer, sky_render_frame *frame, sky_image *image, sky_error *err);

/* For each pixel, in rows from the bottom, the place of the nearest shape in its list plus 1, or 0 for none.
 */
typedef struct sky_shape_map {
    int width, height; /* up to SKY_SHAPE_MAP_MAX_SIDE */
    uint32_t *numbers;
} sky_shape_map;

enum { SKY_SHAPE_MAP_MAX_SIDE = 2048 };

/* Gives a map that has only its size the numbers of a list's shapes. The caller frees them. */
bool sky_renderer_map(sky_renderer *renderer, const sky_view *view, const sky_draw_list *list,
                      sky_shape_map *map, sky_error *err);
