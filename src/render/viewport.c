#include "render/viewport.h"

#include "render/gl/renderer.h"

void sky_viewport_init(sky_viewport *viewport)
{
    *viewport = (sky_viewport){.camera = SKY_ORBIT_DEFAULT, .style.quality = SKY_QUALITY_FAST};
}

void sky_viewport_free(sky_viewport *viewport)
{
    sky_renderer_destroy(viewport->renderer);
    viewport->renderer = NULL;
}

const char *sky_viewport_renderer_name(const sky_viewport *viewport)
{
    return viewport->renderer ? sky_renderer_name(viewport->renderer) : "OpenGL";
}
