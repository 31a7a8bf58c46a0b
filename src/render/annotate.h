/* Marks entities in a picture with their screen box and #id. */
#pragma once
#include "render/visible.h"

/* Hidden entities get no mark. Labels never overlap, and leave most of the picture clear. When they cannot
 * all fit, the entities that come first in the list get theirs. Returns how many did. */
size_t sky_annotate(sky_image *image, const sky_visible_list *visible);

/* Writes a few capitals into the top left corner. */
void sky_annotate_title(sky_image *image, const char *title);
