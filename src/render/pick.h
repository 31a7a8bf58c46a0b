/* What a picture shows at a pixel: a mesh, or something that a system has painted. */
#pragma once
#include "render/raycast.h"
#include "render/sketch.h"

/* As sky_pick_mesh, for a picture of this size. A sprite, a tile or a text counts where it is not
 * see-through, and the one that is painted last wins. `sim` may be NULL. */
SKY_MUST_CHECK bool sky_pick_shown(sky_scene *scene, const sky_sim *sim, const sky_view *view, int width,
                                   int height, sky_ray ray, sky_hit *hit);

/* Whether a texture hides what is behind it at a point, in pixels. NULL does everywhere. */
bool sky_texture_covers(const sky_texture *texture, float x, float y);
