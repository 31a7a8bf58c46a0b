/* The images of a model: inside its file, or beside it. */
#include "media/import/importer.h"

static size_t texel_count(const sky_texture *image)
{
    return (size_t)image->width * (size_t)image->height;
}

/* Assimp names the embedded ones *0, *1 and so on, and keeps each as the bytes of its file. */
static bool find_bytes(sky_importer *im, const char *name, sky_str *bytes, sky_error *err)
{
    if (*name != '*')
        return sky_import_neighbor(im, name, bytes, err);
    const unsigned long number = strtoul(name + 1, NULL, 10);
    if (number >= im->scene->mNumTextures)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "it has no image number %lu", number);
    const struct aiTexture *embedded = im->scene->mTextures[number];
    *bytes = (sky_str){(const char *)embedded->pcData, embedded->mWidth};
    return true;
}

static bool decode(sky_importer *im, const char *name, sky_texture *image)
{
    sky_str bytes;
    sky_error problem;
    *image = (sky_texture){0};
    if (!name)
        return false;
    const char *title = *name == '*' ? sky_import_printf(im, "its image number %s", name + 1) : name;
    if (find_bytes(im, name, &bytes, &problem) && sky_texture_decode(image, bytes, title, &problem)) {
        if (image->format == SKY_TEXELS_RGBA)
            return true;
        sky_error_set(&problem, SKY_ERR_UNSUPPORTED, "%s is neither PNG nor JPEG", title);
    }
    if (problem.code == SKY_ERR_OUT_OF_MEMORY)
        sky_hatch_fail_memory(im->hatch);
    sky_import_flaw(im, "an image is left out: %s", problem.message);
    sky_texture_free(image);
    return false;
}

static const sky_texture *find_kept(const sky_importer *im, const char *key)
{
    for (size_t i = 0; i < im->file->texture_count; i++)
        if (strcmp(im->image_keys[i], key) == 0)
            return &im->file->textures[i];
    return NULL;
}

static const sky_texture *keep(sky_importer *im, const char *key, sky_texture image)
{
    const size_t place = im->file->texture_count++;
    im->image_keys[place] = key;
    im->file->textures[place] = image;
    return &im->file->textures[place];
}

const sky_texture *sky_import_image(sky_importer *im, const char *name, bool keep_alpha)
{
    const char *key = sky_import_printf(im, "%s\n%s", keep_alpha ? "rgba" : "rgb", name ? name : "");
    const sky_texture *kept = find_kept(im, key);
    sky_texture image;
    if (kept || !decode(im, name, &image))
        return kept;
    for (size_t i = 0; image.has_alpha && !keep_alpha && i < texel_count(&image); i++)
        ((uint8_t *)image.texels)[4 * i + 3] = UINT8_MAX;
    image.has_alpha &= keep_alpha;
    return keep(im, key, image);
}

/* Normals mostly point out of the surface, which is blue. Heights are grey. */
const sky_texture *sky_import_image_if_normals(sky_importer *im, const char *name)
{
    sky_texture image;
    if (!decode(im, name, &image))
        return NULL;
    const uint8_t *texels = image.texels;
    size_t blue = 0, count = texel_count(&image);
    for (size_t i = 0; i < count; i++)
        blue += texels[4 * i + 2] > texels[4 * i] + UINT8_MAX / 8;
    sky_texture_free(&image);
    return blue > count / 2 ? sky_import_image(im, name, false) : NULL;
}

/* Stretches it as needed. */
static void copy_channel(sky_texture *to, const sky_texture *from, size_t channel)
{
    const size_t width = (size_t)to->width, height = (size_t)to->height;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row =
            (uint8_t *)from->texels + 4 * (y * (size_t)from->height / height) * (size_t)from->width;
        for (size_t x = 0; x < width; x++)
            ((uint8_t *)to->texels)[4 * (y * width + x) + channel] =
                row[4 * (x * (size_t)from->width / width) + channel];
    }
}

const sky_texture *sky_import_orm(sky_importer *im, const char *const names[3])
{
    const char *key = "orm";
    for (size_t i = 0; i < 3; i++)
        key = sky_import_printf(im, "%s\n%s", key, names[i] ? names[i] : "");
    const sky_texture *kept = find_kept(im, key);
    if (kept)
        return kept;

    sky_texture sources[3], packed = {0};
    bool repeats[3] = {false};
    for (size_t i = 0; i < 3; i++) {
        repeats[i] = i > 0 && names[i] && names[i - 1] && strcmp(names[i], names[i - 1]) == 0;
        if (repeats[i])
            sources[i] = sources[i - 1];
        else if (decode(im, names[i], &sources[i]) && texel_count(&sources[i]) > texel_count(&packed))
            packed = (sky_texture){sources[i].width, sources[i].height, SKY_TEXELS_RGBA};
    }
    if (texel_count(&packed) == 0)
        return NULL;
    packed.texels =
        memset(sky_import_array(im, uint32_t, texel_count(&packed)), UINT8_MAX, 4 * texel_count(&packed));
    for (size_t i = 0; i < 3; i++)
        if (sources[i].texels)
            copy_channel(&packed, &sources[i], i);
    for (size_t i = 0; i < 3; i++)
        if (!repeats[i])
            sky_texture_free(&sources[i]);
    return keep(im, key, packed);
}
