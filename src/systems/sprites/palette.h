/* Images with some of their colors swapped, by a .palette.json file or by an image of two rows. */
#pragma once
#include "media/texture.h"

/* `texture` in the colors of the palette that a reference names. `name` tells it from other textures, and
 * stays the same when its file changes. Otherwise as sky_shelf_get. */
const sky_texture *sky_palette_apply(const sky_project *project, sky_str reference,
                                     const sky_texture *texture, sky_str name, sky_error *err);
