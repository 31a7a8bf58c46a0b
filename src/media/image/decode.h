/* One reader for each format of image. They are as sky_texture_decode, but leave `has_alpha` alone. */
#pragma once
#include "media/texture.h"

bool sky_decode_png(sky_texture *texture, sky_str bytes, const char *name, sky_error *err);
bool sky_decode_jpeg(sky_texture *texture, sky_str bytes, const char *name, sky_error *err);
bool sky_decode_radiance(sky_texture *texture, sky_str bytes, const char *name, sky_error *err);

/* Checks the size, and gives the texture that, its format and room for its texels. */
bool sky_texture_allot(sky_texture *texture, size_t width, size_t height, sky_texel_format format,
                       const char *name, sky_error *err);

/* Always false. */
bool sky_fail_image(const char *name, const char *reason, sky_error *err);
