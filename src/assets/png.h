/* Writing images as PNG. Both functions replace the contents of `png`, and fail only without memory. */
#pragma once
#include "assets/image.h"
#include "base/buf.h"

/* Exact, and tuned for speed rather than size. */
bool sky_png_encode(const sky_image *image, sky_buf *png, sky_error *err);

/* Compresses hard, then gives up the low bits of each channel until the file has at most `budget` bytes.
 * It keeps four bits, so a noisy image may still come out larger. */
bool sky_png_encode_within(const sky_image *image, size_t budget, sky_buf *png, sky_error *err);
