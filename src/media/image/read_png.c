#include <png.h>

#include "media/image/decode.h"

bool sky_decode_png(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes.data, bytes.size))
        return sky_fail_image(name, png.message, err);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    bool ok = sky_texture_allot(texture, png.width, png.height, SKY_TEXELS_RGBA, name, err) &&
              (png_image_finish_read(&png, NULL, texture->texels, 0, NULL) ||
               sky_fail_image(name, png.message, err));
    png_image_free(&png);
    return ok;
}
