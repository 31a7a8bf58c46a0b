/* A way to look at scenes: the editor's camera, and a renderer that starts with the first picture.
 *
 * Viewports share nothing. Each may be used from any thread, one at a time. */
#pragma once
#include "render/orbit.h"
#include "render/style.h"

typedef struct sky_viewport {
    sky_orbit camera;
    sky_style style;               /* of the live view that an editor shows; a capture brings its own */
    struct sky_renderer *renderer; /* NULL until a picture is taken */
} sky_viewport;

/* Allocates nothing and loads no driver. */
void sky_viewport_init(sky_viewport *viewport);
void sky_viewport_free(sky_viewport *viewport);

/* "OpenGL", followed by the device once a picture has been taken. Valid until the viewport is freed. */
const char *sky_viewport_renderer_name(const sky_viewport *viewport);
