#include "render/pick.h"

enum { COVERING_ALPHA = 64 };

/* Meters that a painted thing may lie behind a mesh, as a sign lies on its wall. */
#define FLUSH 1e-3

/* NaN gives 0. */
static size_t texel_along(float place, int size)
{
    return place > 0 ? (size_t)SKY_MIN(place, (float)(size - 1)) : 0;
}

bool sky_texture_covers(const sky_texture *texture, float x, float y)
{
    if (!texture || texture->format != SKY_TEXELS_RGBA || !texture->has_alpha)
        return true;
    const size_t at =
        texel_along(y, texture->height) * (size_t)texture->width + texel_along(x, texture->width);
    return ((const uint8_t *)texture->texels)[4 * at + 3] >= COVERING_ALPHA;
}

static bool covers(const sky_texture *texture, sky_vec4 uv, float across, float down)
{
    return !texture || sky_texture_covers(texture, (uv.x + (uv.z - uv.x) * across) * (float)texture->width,
                                          (uv.y + (uv.w - uv.y) * down) * (float)texture->height);
}

/* Replaces the hit unless that is in front of the quad. */
static bool try_quad(const sky_stroke *stroke, const sky_quad *quad, sky_ray ray, sky_hit *hit)
{
    const sky_vec3 way = sky_vec3_sub(ray.origin, quad->corner),
                   normal = sky_vec3_cross(quad->across, quad->down);
    const float facing = sky_vec3_dot(ray.direction, normal);
    if (facing == 0)
        return false;
    const float across = sky_vec3_dot(ray.direction, sky_vec3_cross(way, quad->down)) / facing;
    const float down = sky_vec3_dot(ray.direction, sky_vec3_cross(quad->across, way)) / facing;
    const float distance = -sky_vec3_dot(way, normal) / facing;
    if (!(across >= 0 && across <= 1 && down >= 0 && down <= 1 && distance >= 0) ||
        (hit->entity && distance > hit->distance + FLUSH) ||
        !covers(stroke->images[0], quad->uv, across, down))
        return false;
    *hit = (sky_hit){stroke->entity, sky_vec3_add(ray.origin, sky_vec3_scale(ray.direction, distance)),
                     sky_vec3_normalize(facing < 0 ? normal : sky_vec3_negate(normal)), distance};
    return true;
}

static void try_strokes(const sky_sketch *sketch, sky_ray ray, sky_hit *hit)
{
    for (size_t i = sketch->strokes.count; i-- > 0;) {
        const sky_stroke *stroke = &sketch->strokes.items[i];
        for (size_t j = 0; stroke->entity && !stroke->on_screen && j < stroke->count; j++) {
            if (try_quad(stroke, &sketch->quads.items[stroke->first + j], ray, hit))
                return;
        }
    }
}

bool sky_pick_shown(sky_scene *scene, const sky_sim *sim, const sky_view *view, int width, int height,
                    sky_ray ray, sky_hit *hit)
{
    sky_sketch sketch = {scene, view, width, height, {.hides_ui = true}, sim, .alpha = 1};
    const bool ok = sky_pick_mesh(scene, sim, view, ray, hit) && sky_sketch_gather(&sketch);
    if (ok)
        try_strokes(&sketch, ray, hit);
    sky_sketch_free(&sketch);
    return ok;
}
