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
bool sky_renderer_draw(sky_renderer *renderer, sky_frame *frame, sky_image *image, sky_error *err);
