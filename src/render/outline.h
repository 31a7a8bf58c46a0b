/* The line around selected entities in a picture. */
#pragma once
#include "render/gl/renderer.h"

/* Paints around the silhouette of these entities and their descendants, also where others cover them. The
 * image shows `frame`. */
bool sky_outline(sky_image *image, sky_renderer *renderer, const sky_render_frame *frame,
                 sky_entity_list entities, sky_error *err);
