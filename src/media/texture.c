#include "media/texture.h"

#include "assets/catalog.h"
#include "assets/image.h"
#include "media/image/decode.h"
#include "media/model_file.h"

enum { LARGEST_FILE = 1 << 30 };

bool sky_fail_image(const char *name, const char *reason, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s cannot be read as an image: %s", name, reason);
    return sky_hint(err, "export it again as PNG, JPEG or Radiance HDR");
}

bool sky_texture_allot(sky_texture *texture, size_t width, size_t height, sky_texel_format format,
                       const char *name, sky_error *err)
{
    if (width == 0 || height == 0)
        return sky_fail_image(name, "it has no pixels", err);
    if (width > SKY_IMAGE_MAX_SIDE || height > SKY_IMAGE_MAX_SIDE)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s is %zu by %zu pixels, and a side is at most %d",
                        name, width, height, SKY_IMAGE_MAX_SIDE);
    texture->width = (int)width;
    texture->height = (int)height;
    texture->format = format;
    texture->texels = malloc(width * height * 4 * (format == SKY_TEXELS_FLOAT ? sizeof(float) : 1));
    return texture->texels || sky_fail_memory(err);
}

/* By its first bytes, since many a file has the wrong ending. */
static bool decode(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    if (sky_str_starts_with(bytes, sky_str_of("\x89PNG")))
        return sky_decode_png(texture, bytes, name, err);
    if (sky_str_starts_with(bytes, sky_str_of("\xff\xd8")))
        return sky_decode_jpeg(texture, bytes, name, err);
    if (sky_str_starts_with(bytes, sky_str_of("#?")))
        return sky_decode_radiance(texture, bytes, name, err);
    return sky_fail_image(name, bytes.size > 0 ? "it is in another format" : "it is empty", err);
}

bool sky_texture_decode(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    if (!decode(texture, bytes, name, err))
        return false;
    const uint8_t *texels = texture->texels;
    size_t count = texture->format == SKY_TEXELS_RGBA ? (size_t)texture->width * (size_t)texture->height : 0;
    for (size_t i = 0; i < count && !texture->has_alpha; i++)
        texture->has_alpha = texels[4 * i + 3] < UINT8_MAX;
    return true;
}

void sky_texture_free(sky_texture *texture)
{
    free(texture->texels);
    *texture = (sky_texture){0};
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    sky_texture *texture = made;
    texture->serial = loading->serial;
    return sky_texture_decode(texture, loading->bytes, loading->path, err);
}

static void unload(void *made)
{
    sky_texture_free(made);
}

const sky_texture *sky_texture_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_texture), LARGEST_FILE, load, unload};
    sky_asset_reference pieces = sky_asset_reference_parse(reference);
    if (pieces.part.size > 0 && sky_asset_type_of(pieces.target) == SKY_ASSET_MESH)
        return sky_model_file_image(project, reference, err);
    return sky_shelf_get(project, &loader, reference, err);
}
