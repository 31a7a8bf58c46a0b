#include "systems/sprites/easel.h"

#include "brushes.h"
#include "render/camera.h"
#include "systems/sprites/camera2d.h"
#include "systems/sprites/palette.h"

/* In a stroke's rank, above any place in the scene's order. */
#define Y_SORTED ((uint64_t)1 << 63)

static const sky_brush brush = {"sprite", sky_glsl_sprite};

/* Rises as y falls. */
static uint64_t rank_of_y(float y)
{
    uint32_t bits;
    y += 0.0f; /* -0 becomes 0 */
    memcpy(&bits, &y, sizeof bits);
    return Y_SORTED | (bits >> 31 ? bits : INT32_MAX - bits);
}

static bool is_lit(const sky_easel *easel, const sky_coat *coat)
{
    return coat->lit && easel->lighting.table;
}

void sky_easel_stroke(sky_easel *easel, const sky_coat *coat, sky_vec3 place)
{
    const float depth = sky_view_from_world(easel->sketch->view, place).z;
    if (coat->y_sorts && depth < easel->y_sorted_depth)
        easel->y_sorted_depth = depth;
    const sky_stroke stroke = {&brush,
                               {coat->texture, coat->normal_map, easel->lighting.table},
                               coat->nearest,
                               .layer = coat->sorting_layer - SKY_DEFAULT_SORTING_LAYER,
                               .order = coat->order,
                               .depth = depth,
                               .rank = coat->y_sorts ? rank_of_y(place.y) : coat->entity->order,
                               .entity = coat->entity};
    sky_sketch_stroke(easel->sketch, &stroke);
}

sky_affine sky_quad_box(const sky_quad *quad)
{
    const sky_vec3 x = sky_vec3_scale(quad->across, 0.5f), y = sky_vec3_scale(quad->down, 0.5f);
    return (sky_affine){x, y, .origin = sky_vec3_add(quad->corner, sky_vec3_add(x, y))};
}

void sky_easel_quad(sky_easel *easel, const sky_coat *coat, sky_quad *quad)
{
    quad->color = coat->color;
    quad->extra[0] = quad->uv;
    quad->extra[1] = (sky_vec4){coat->glow.x, coat->glow.y, coat->glow.z, coat->cutoff};
    quad->extra[2] = coat->flash;
    quad->extra[4] = (sky_vec4){is_lit(easel, coat), coat->normal_map != NULL, !coat->nearest};
    if (is_lit(easel, coat)) {
        const sky_affine box = sky_quad_box(quad);
        const sky_bounds bounds = sky_bounds_of_box(&box);
        quad->extra[3] = sky_lighting2d_mask(&easel->lighting, &bounds);
    }
    sky_sketch_quad(easel->sketch, quad);
}

const sky_texture *sky_easel_recolor(sky_easel *easel, const sky_entity *entity, const sky_texture *texture,
                                     sky_str name, const sky_string *palette)
{
    if (!palette || !texture)
        return texture;
    sky_error fault;
    const sky_texture *recolored =
        sky_palette_apply(easel->sketch->scene->project, sky_string_str(palette), texture, name, &fault);
    if (!recolored)
        sky_sketch_warn(easel->sketch, entity, &fault);
    return recolored ? recolored : texture;
}

sky_vec3 sky_easel_snap(const sky_easel *easel, sky_vec3 point)
{
    return easel->pixel > 0 ? sky_snap_to_pixel(easel->sketch->view, point, easel->pixel) : point;
}

/* The picture */

/* The game's own, unless the picture cannot be through that. */
static const sky_camera2d *camera_of(sky_sketch *sketch)
{
    const bool may_be =
        sketch->view->orthographic && sky_scene_with_component(sketch->scene, &sky_camera2d_def).count > 0;
    const sky_entity *camera = may_be ? sky_primary_camera(sketch->scene) : NULL;
    return camera ? sky_entity_component(camera, &sky_camera2d_def) : NULL;
}

static void paint_each(sky_easel *easel, const sky_component_def *def,
                       void (*paint)(sky_easel *easel, sky_entity *entity))
{
    const sky_entity_list holders = sky_scene_with_component(easel->sketch->scene, def);
    for (size_t i = 0; i < holders.count; i++) {
        if (sky_sketch_shows(easel->sketch, holders.items[i]))
            paint(easel, holders.items[i]);
    }
}

/* Depth comes before rank, so what is sorted by y has to share one. */
static void level_y_sorted(const sky_easel *easel)
{
    for (size_t i = 0; i < easel->sketch->strokes.count; i++) {
        sky_stroke *stroke = &easel->sketch->strokes.items[i];
        if (stroke->brush == &brush && stroke->rank >= Y_SORTED)
            stroke->depth = easel->y_sorted_depth;
    }
}

void sky_paint_2d(sky_sketch *sketch, const void *state)
{
    sky_maps maps = {0};
    sky_easel easel = {sketch, state, state ? &sky_2d_state_of(sketch->sim)->maps : &maps,
                       .y_sorted_depth = INFINITY};
    const sky_camera2d *camera = camera_of(sketch);
    const float pixel = 2 * sketch->view->half_height / (float)sketch->height;
    easel.pixel = camera && camera->pixel_snap ? pixel : 0;
    sky_lighting2d_gather(&easel.lighting, sketch, state, camera ? 1 / camera->pixels_per_unit : 1.0f / 16);

    paint_each(&easel, &sky_tilemap_def, sky_paint_tilemap);
    paint_each(&easel, &sky_sprite_def, sky_paint_sprite);

    level_y_sorted(&easel);
    for (size_t i = 0; i < easel.lighting.shadow_count; i++)
        sky_shadow2d_finish(&easel.lighting.shadows[i]);
    sky_clips_free(&easel.clips);
    sky_maps_free(&maps);
}
