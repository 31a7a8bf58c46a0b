/* Pictures as JPEG, for where a PNG would take too long to make or to send. */
#pragma once
#include "assets/image.h"
#include "base/buf.h"

/* Appends the file. From a `quality` of 90 on, out of 100, color keeps its full resolution. False without
 * memory. */
SKY_MUST_CHECK bool sky_jpeg_encode(const sky_image *image, int quality, sky_buf *out);
