/* From Assimp's materials to surfaces. */
#include <assimp/GltfMaterial.h>

#include "media/import/importer.h"

typedef struct reading {
    sky_importer *im;
    const struct aiMaterial *material;
} reading;

/* Each of Assimp's AI_MATKEY_ macros stands for the three arguments `key`, `type` and `index`. */

static bool read_floats(reading r, const char *key, unsigned type, unsigned index, float *values,
                        unsigned count)
{
    return r.im->assimp.aiGetMaterialFloatArray(r.material, key, type, index, values, &count) ==
           aiReturn_SUCCESS;
}

static float number(reading r, const char *key, unsigned type, unsigned index, float fallback, float most)
{
    float value;
    return read_floats(r, key, type, index, &value, 1) && isfinite(value) ? SKY_CLAMP(value, 0, most)
                                                                          : fallback;
}

static int integer(reading r, const char *key, unsigned type, unsigned index)
{
    int value = 0;
    r.im->assimp.aiGetMaterialIntegerArray(r.material, key, type, index, &value, NULL);
    return value;
}

static sky_color color(reading r, const char *key, unsigned type, unsigned index, float fallback)
{
    float channels[4] = {fallback, fallback, fallback, 1};
    read_floats(r, key, type, index, channels, 4);
    for (size_t i = 0; i < SKY_COUNT(channels); i++)
        channels[i] = fminf(fmaxf(channels[i], 0), 1);
    return (sky_color){channels[0], channels[1], channels[2], channels[3]};
}

/* NULL when it is absent or empty. */
static const char *text(reading r, const char *key, unsigned type, unsigned index)
{
    struct aiString value;
    bool found = r.im->assimp.aiGetMaterialString(r.material, key, type, index, &value) == aiReturn_SUCCESS;
    return found && value.length > 0 ? sky_import_printf(r.im, "%s", value.data) : NULL;
}

static const char *image_name(reading r, enum aiTextureType type)
{
    return text(r, AI_MATKEY_TEXTURE(type, 0));
}

static float encode(float linear)
{
    return linear <= 0.0031308f ? 12.92f * linear : (float)(1.055 * sky_pow(linear, 1 / 2.4) - 0.055);
}

sky_color sky_import_srgb(sky_color linear)
{
    return (sky_color){encode(linear.r), encode(linear.g), encode(linear.b), linear.a};
}

const char *sky_import_material_name(sky_importer *im, const struct aiMaterial *material)
{
    const char *name = text((reading){im, material}, AI_MATKEY_NAME);
    return name && strcmp(name, AI_DEFAULT_MATERIAL_NAME) != 0 ? name : "";
}

/* Texture coordinates */

/* KHR_texture_transform. Assimp has restated it for v going up and a turn about the image's middle. */
static sky_affine gltf_transform(reading r, enum aiTextureType type)
{
    float given[5] = {0, 0, 1, 1, 0}; /* shift, scale and turn */
    read_floats(r, AI_MATKEY_UVTRANSFORM(type, 0), given, SKY_COUNT(given));
    const float across = given[2], down = given[3];
    const float sine = (float)sky_sin(-given[4]), cosine = (float)sky_cos(-given[4]);
    return (sky_affine){
        .x = {cosine * across, -sine * across},
        .y = {sine * down, cosine * down},
        .origin = {given[0] - across * (1 + sine - cosine) / 2,
                   down * (sine + cosine - 1) / 2 + 1 - down - given[1]},
    };
}

/* A vertex has one pair of coordinates, so the material's main image chooses for the others. */
static enum aiTextureType main_image(reading r)
{
    static const enum aiTextureType types[] = {aiTextureType_DIFFUSE, aiTextureType_NORMALS,
                                               aiTextureType_EMISSIVE, aiTextureType_UNKNOWN,
                                               aiTextureType_LIGHTMAP};
    for (size_t i = 0; i < SKY_COUNT(types); i++)
        if (image_name(r, types[i]))
            return types[i];
    return aiTextureType_DIFFUSE;
}

sky_mapping sky_import_mapping(sky_importer *im, const struct aiMaterial *material)
{
    const reading r = {im, material};
    if (!sky_import_is_gltf(im))
        return (sky_mapping){0, SKY_AFFINE_IDENTITY};
    const enum aiTextureType type = main_image(r);
    const unsigned channel = (unsigned)integer(r, AI_MATKEY_UVWSRC(type, 0));
    return (sky_mapping){channel < AI_MAX_NUMBER_OF_TEXTURECOORDS ? channel : 0, gltf_transform(r, type)};
}

/* NULL too for an image that goes by other coordinates than the main one. */
static const char *matching_image(reading r, enum aiTextureType type)
{
    bool matches = integer(r, AI_MATKEY_UVWSRC(type, 0)) == integer(r, AI_MATKEY_UVWSRC(main_image(r), 0));
    return matches ? image_name(r, type) : NULL;
}

/* Surfaces */

static sky_model_surface gltf_surface(reading r)
{
    const sky_str alpha_mode = sky_str_of(text(r, AI_MATKEY_GLTF_ALPHAMODE));
    const bool masked = sky_str_is(alpha_mode, "MASK"), opaque = !masked && !sky_str_is(alpha_mode, "BLEND");
    const float glossiness =
        number(r, AI_MATKEY_GLOSSINESS_FACTOR, -1, 1); /* of the older kind of material */
    const char *metallic_roughness = matching_image(r, aiTextureType_UNKNOWN);
    const char *orm[] = {matching_image(r, aiTextureType_LIGHTMAP), metallic_roughness, metallic_roughness};
    sky_model_surface surface = {
        .color = sky_import_srgb(color(r, AI_MATKEY_COLOR_DIFFUSE, 1)),
        .emissive = sky_import_srgb(color(r, AI_MATKEY_COLOR_EMISSIVE, 0)),
        .metallic = glossiness < 0 ? number(r, AI_MATKEY_METALLIC_FACTOR, 0, 1) : 0,
        .roughness = glossiness < 0 ? number(r, AI_MATKEY_ROUGHNESS_FACTOR, 0.6f, 1) : 1 - glossiness,
        .alpha_cutoff = masked ? number(r, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f, 1) : 0,
        .double_sided = integer(r, AI_MATKEY_TWOSIDED) != 0,
        .unlit = integer(r, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit,
        .texture = sky_import_image(r.im, image_name(r, aiTextureType_DIFFUSE), !opaque),
        .normal_map = sky_import_image(r.im, matching_image(r, aiTextureType_NORMALS), false),
        .orm_map = sky_import_orm(r.im, orm),
        .emissive_map = sky_import_image(r.im, matching_image(r, aiTextureType_EMISSIVE), false),
    };
    surface.emissive.a = number(r, AI_MATKEY_EMISSIVE_INTENSITY, 1, 1000);
    if (opaque)
        surface.color.a = 1;
    return surface;
}

/* The surface of an .mtl file. There an image takes the place of its color, as modeling programs mean it. */
static sky_model_surface phong_surface(reading r)
{
    const sky_color white = {1, 1, 1, 1};
    const float shininess = number(r, AI_MATKEY_SHININESS, 0, 1000);
    const char *normals = image_name(r, aiTextureType_NORMALS);
    const char *orm[] = {NULL, image_name(r, aiTextureType_DIFFUSE_ROUGHNESS),
                         image_name(r, aiTextureType_METALNESS)};
    sky_model_surface surface = {
        .metallic = orm[2] ? 1 : number(r, AI_MATKEY_METALLIC_FACTOR, 0, 1),
        .roughness = orm[1] ? 1 : number(r, AI_MATKEY_ROUGHNESS_FACTOR, sqrtf(sqrtf(2 / (shininess + 2))), 1),
        .texture = sky_import_image(r.im, image_name(r, aiTextureType_DIFFUSE), true),
        .normal_map = normals ? sky_import_image(r.im, normals, false)
                              : sky_import_image_if_normals(r.im, image_name(r, aiTextureType_HEIGHT)),
        .orm_map = sky_import_orm(r.im, orm),
        .emissive_map = sky_import_image(r.im, image_name(r, aiTextureType_EMISSIVE), false),
    };
    surface.color = surface.texture ? white : color(r, AI_MATKEY_COLOR_DIFFUSE, 1);
    surface.color.a = number(r, AI_MATKEY_OPACITY, 1, 1);
    surface.emissive = surface.emissive_map ? white : color(r, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (surface.texture && surface.texture->has_alpha && surface.color.a == 1)
        surface.alpha_cutoff = 0.5f;
    return surface;
}

static bool is_made_up(reading r, unsigned material)
{
    const bool has_name = *sky_import_material_name(r.im, r.material) != '\0';
    if (r.im->format == SKY_OBJ)
        return !has_name || !r.im->has_companion;
    if (!sky_import_is_gltf(r.im))
        return !image_name(r, aiTextureType_DIFFUSE);
    /* The reader of glTF 2, which alone tells an alpha mode, adds one at the end. */
    return text(r, AI_MATKEY_GLTF_ALPHAMODE) ? material == r.im->scene->mNumMaterials - 1 : !has_name;
}

const sky_model_surface *sky_import_surface(sky_importer *im, unsigned material)
{
    const reading r = {im, im->scene->mMaterials[material]};
    if (is_made_up(r, material))
        return NULL;
    sky_model_surface *surface = &im->file->surfaces[im->file->surface_count++];
    *surface = sky_import_is_gltf(im) ? gltf_surface(r) : phong_surface(r);
    surface->roughness = fmaxf(surface->roughness, 0.02f);
    return surface;
}
