#include "media/texture.h"

#include <png.h>
#include <stb_image.h>

#include "assets/catalog.h"
#include "assets/image.h"
#include "media/model_file.h"

enum { LARGEST_FILE = 1 << 30 };

static bool fail_damaged(const char *name, const char *reason, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s cannot be read as an image: %s", name,
                  reason ? reason : "it is damaged");
    return sky_hint(err, "export it again as PNG, JPEG or Radiance HDR");
}

static bool check_size(size_t width, size_t height, const char *name, sky_error *err)
{
    if (width == 0 || height == 0)
        return fail_damaged(name, "it has no pixels", err);
    return (width <= SKY_IMAGE_MAX_SIDE && height <= SKY_IMAGE_MAX_SIDE) ||
           sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s is %zu by %zu pixels, and a side is at most %d", name,
                    width, height, SKY_IMAGE_MAX_SIDE);
}

static bool decode_png(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_memory(&png, bytes.data, bytes.size))
        return fail_damaged(name, png.message, err);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    bool ok =
        check_size(png.width, png.height, name, err) &&
        ((texture->texels = malloc((size_t)png.width * png.height * 4)) || sky_fail_memory(err)) &&
        (png_image_finish_read(&png, NULL, texture->texels, 0, NULL) || fail_damaged(name, png.message, err));
    texture->width = (int)png.width;
    texture->height = (int)png.height;
    png_image_free(&png);
    return ok;
}

static bool starts_with(sky_str bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.data, signature, strlen(signature)) == 0;
}

/* stb_image knows more formats, whose readers are less well tried. It allocates with malloc. */
static bool decode_with_stb(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    const stbi_uc *data = (const stbi_uc *)bytes.data;
    int size = (int)bytes.size, channels, *width = &texture->width, *height = &texture->height;
    bool is_hdr = starts_with(bytes, "#?");
    if (!is_hdr && !starts_with(bytes, "\xff\xd8"))
        return fail_damaged(name, bytes.size > 0 ? "it is in another format" : "it is empty", err);
    if (!stbi_info_from_memory(data, size, width, height, &channels))
        return fail_damaged(name, "its header is damaged", err);
    if (!check_size((size_t)*width, (size_t)*height, name, err))
        return false;
    texture->format = is_hdr ? SKY_TEXELS_FLOAT : SKY_TEXELS_RGBA;
    texture->texels = is_hdr ? (void *)stbi_loadf_from_memory(data, size, width, height, &channels, 4)
                             : stbi_load_from_memory(data, size, width, height, &channels, 4);
    return texture->texels || fail_damaged(name, stbi_failure_reason(), err);
}

bool sky_texture_decode(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    assert(bytes.size <= LARGEST_FILE);
    if (!(starts_with(bytes, "\x89PNG") ? decode_png : decode_with_stb)(texture, bytes, name, err))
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
