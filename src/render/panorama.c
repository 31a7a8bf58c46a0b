#include "render/panorama.h"

#include "media/texture.h"
#include "render/radiance.h"
#include "render/tint.h"

enum { LARGEST_FILE = 1 << 30, WIDEST_PICTURE = 4096, WIDEST_BLUR = 512 };

/* The finer levels are blurred enough by shrinking. */
enum { FIRST_CONVOLVED = 2, KERNEL_ROWS = 3 };

/* What is this many times as bright as the mean counts as the sun. */
#define SUN_OVER_MEAN 32.0f

static bool create(sky_light_map *map, int width, int height)
{
    *map = (sky_light_map){width, height, calloc((size_t)width * (size_t)height, sizeof(sky_vec3))};
    return map->texels != NULL;
}

static sky_vec3 *texel_at(const sky_light_map *map, int x, int y)
{
    return &map->texels[(size_t)y * (size_t)map->width + (size_t)x];
}

static sky_vec3 direction_of(const sky_light_map *map, int x, int y)
{
    float around = ((float)x + 0.5f) / (float)map->width * 2 * (float)SKY_PI;
    float down = ((float)y + 0.5f) / (float)map->height * (float)SKY_PI;
    return (sky_vec3){-sinf(around) * sinf(down), cosf(down), cosf(around) * sinf(down)};
}

/* A texel's share of all directions. */
static float share_of(const sky_light_map *map, int y)
{
    float step = (float)SKY_PI / (float)map->height;
    return (cosf((float)y * step) - cosf((float)(y + 1) * step)) / (2 * (float)map->width);
}

static void add_scaled(sky_vec3 *sum, sky_vec3 light, float weight)
{
    *sum = sky_vec3_add(*sum, sky_vec3_scale(light, weight));
}

/* Shrinking */

typedef sky_vec3 texel_reader(const void *texels, size_t index);

static sky_vec3 read_bytes(const void *texels, size_t index)
{
    const uint8_t *texel = (const uint8_t *)texels + 4 * index;
    return sky_radiance((sky_color){(float)texel[0] / 255, (float)texel[1] / 255, (float)texel[2] / 255}, 1);
}

static sky_vec3 read_floats(const void *texels, size_t index)
{
    const float *texel = (const float *)texels + 4 * index;
    return (sky_vec3){SKY_MIN(texel[0], SKY_BRIGHTEST), SKY_MIN(texel[1], SKY_BRIGHTEST),
                      SKY_MIN(texel[2], SKY_BRIGHTEST)};
}

static sky_vec3 read_light(const void *texels, size_t index)
{
    return ((const sky_vec3 *)texels)[index];
}

/* Each texel of `to` becomes the mean of those that it covers, of which there is at least one. */
static void resample(const sky_light_map *to, const void *texels, int width, int height, texel_reader *read)
{
    for (int y = 0; y < to->height; y++) {
        int top = y * height / to->height, bottom = SKY_MAX((y + 1) * height / to->height, top + 1);
        for (int x = 0; x < to->width; x++) {
            int left = x * width / to->width, right = SKY_MAX((x + 1) * width / to->width, left + 1);
            float weight = 1 / (float)((right - left) * (bottom - top));
            for (int row = top; row < bottom; row++) {
                for (int column = left; column < right; column++)
                    add_scaled(texel_at(to, x, y), read(texels, (size_t)row * width + column), weight);
            }
        }
    }
}

static bool shrink(sky_light_map *to, const sky_light_map *from, int width)
{
    if (!create(to, width, width / 2))
        return false;
    resample(to, from->texels, from->width, from->height, read_light);
    return true;
}

/* The sun */

/* Gives the middle of the brightest patch. */
static sky_vec3 take_out_sun(const sky_light_map *map)
{
    float mean = 0, peak = 0;
    sky_vec3 toward_peak = {0, 1, 0}, middle = {0};
    for (int i = 0; i < map->width * map->height; i++) {
        float brightness = sky_luminance(map->texels[i]);
        mean += brightness * share_of(map, i / map->width);
        if (brightness > peak)
            toward_peak = direction_of(map, i % map->width, i / map->width);
        peak = fmaxf(peak, brightness);
    }
    for (int i = 0; i < map->width * map->height; i++) {
        float brightness = sky_luminance(map->texels[i]);
        if (brightness > 0.9f * peak) {
            sky_vec3 direction = direction_of(map, i % map->width, i / map->width);
            add_scaled(&middle, direction, sky_vec3_dot(direction, toward_peak) > 0.9f ? 1 : 0);
        }
        if (brightness > SUN_OVER_MEAN * mean)
            map->texels[i] = sky_vec3_scale(map->texels[i], SUN_OVER_MEAN * mean / brightness);
    }
    return peak > 0 ? sky_vec3_normalize(middle) : toward_peak;
}

/* Blurring */

/* A bell about one texel wide, on the sphere, so that the poles are not pinched. */
static sky_vec3 blurred_at(const sky_light_map *map, const sky_vec3 *directions, int x, int y)
{
    const float texels_a_radian = (float)map->height / (float)SKY_PI;
    sky_vec3 sum = {0};
    float weights = 0;
    for (int row = SKY_MAX(y - KERNEL_ROWS, 0); row <= SKY_MIN(y + KERNEL_ROWS, map->height - 1); row++) {
        const float share = share_of(map, row);
        for (int i = row * map->width; i < (row + 1) * map->width; i++) {
            float falloff = (sky_vec3_dot(directions[i], directions[y * map->width + x]) - 1) *
                            texels_a_radian * texels_a_radian;
            if (falloff < -5)
                continue;
            float weight = expf(falloff) * share;
            add_scaled(&sum, map->texels[i], weight);
            weights += weight;
        }
    }
    return sky_vec3_div(sum, weights);
}

static bool blur(sky_light_map *map)
{
    sky_light_map directions = {0}, blurred = {0};
    bool ok = create(&directions, map->width, map->height) && create(&blurred, map->width, map->height);
    for (int i = 0; ok && i < map->width * map->height; i++)
        directions.texels[i] = direction_of(map, i % map->width, i / map->width);
    for (int i = 0; ok && i < map->width * map->height; i++)
        blurred.texels[i] = blurred_at(map, directions.texels, i % map->width, i / map->width);
    free(directions.texels);
    free(map->texels);
    map->texels = blurred.texels;
    return ok;
}

/* Ramamoorthi and Hanrahan's nine terms, with every constant folded into them. */
static void find_harmonics(sky_vec3 *harmonics, const sky_light_map *map)
{
    static const float factors[] = {1, 2, 2, 2, 3.75f, 3.75f, 3.75f, 0.3125f, 0.9375f};
    for (int i = 0; i < map->width * map->height; i++) {
        const sky_vec3 d = direction_of(map, i % map->width, i / map->width);
        const float terms[] = {
            1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.x * d.z, 3 * d.z * d.z - 1, d.x * d.x - d.y * d.y};
        for (int k = 0; k < SKY_PANORAMA_HARMONICS; k++)
            add_scaled(&harmonics[k], map->texels[i], share_of(map, i / map->width) * factors[k] * terms[k]);
    }
}

static bool find_light(sky_panorama *panorama)
{
    sky_light_map *blurs = panorama->blurs;
    if (!shrink(&blurs[0], &panorama->picture, WIDEST_BLUR))
        return false;
    panorama->toward_brightest = take_out_sun(&blurs[0]);
    for (int level = 1; level < SKY_PANORAMA_BLURS; level++) {
        if (!shrink(&blurs[level], &blurs[level - 1], WIDEST_BLUR >> level) ||
            (level >= FIRST_CONVOLVED && !blur(&blurs[level])))
            return false;
    }
    find_harmonics(panorama->harmonics, &blurs[FIRST_CONVOLVED]);
    return true;
}

static bool take_picture(sky_light_map *picture, const sky_texture *file)
{
    if (!create(picture, SKY_MIN(file->width, WIDEST_PICTURE), SKY_MIN(file->height, WIDEST_PICTURE / 2)))
        return false;
    resample(picture, file->texels, file->width, file->height,
             file->format == SKY_TEXELS_FLOAT ? read_floats : read_bytes);
    return true;
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    sky_panorama *panorama = made;
    sky_texture file = {0};
    panorama->serial = loading->serial;
    bool ok = sky_texture_decode(&file, loading->bytes, loading->path, err) &&
              ((take_picture(&panorama->picture, &file) && find_light(panorama)) || sky_fail_memory(err));
    sky_texture_free(&file);
    return ok;
}

static void unload(void *made)
{
    sky_panorama *panorama = made;
    free(panorama->picture.texels);
    for (int level = 0; level < SKY_PANORAMA_BLURS; level++)
        free(panorama->blurs[level].texels);
}

const sky_panorama *sky_panorama_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_panorama), LARGEST_FILE, load, unload};
    return sky_shelf_get(project, &loader, reference, err);
}
