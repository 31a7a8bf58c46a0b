#include <inttypes.h>

#include "base/number.h"
#include "render/pick.h"
#include "render/radiance.h"
#include "systems/sprites/animation.h"
#include "systems/sprites/easel.h"

/* What a sprite shows now. */
typedef struct showing {
    sky_sheet sheet;
    sky_str frame;
    bool is_the_sprites; /* and not a clip's own texture */
} showing;

/* Until a tick has started the clip, this is its first frame. */
static showing showing_of(sky_easel *easel, const sky_entity *entity, const sky_sprite *sprite)
{
    const showing own = {
        {sprite->texture, sprite->columns, sprite->rows}, sky_string_str(sprite->frame), true};
    const sky_sprite_anim *anim = sky_entity_component(entity, &sky_sprite_anim_def);
    if (!anim || !anim->clip)
        return own;
    const sky_clip *clip = sky_clips_get(&easel->clips, easel->sketch->scene, NULL, entity, anim->clip);
    easel->sketch->failed |= !clip;
    if (clip && (clip->fault || clip->remark))
        sky_sketch_warn(easel->sketch, entity, clip->fault ? clip->fault : clip->remark);
    const sky_figure *figure = sky_figure_find(easel->state, entity);
    const bool has_started = sky_figure_plays(figure, anim->clip);
    if (!clip || clip->fault || (has_started && !clip->sheet.texture))
        return own;
    const sky_str frame =
        sky_string_str(sky_clip_frame_at(clip, has_started ? figure->playhead.position : 0));
    const sky_sheet sheet = clip->sheet.texture ? clip->sheet : own.sheet;
    return (showing){sheet, frame, sheet.texture == sprite->texture};
}

/* Cutting */

static bool cut_from_sheet(const showing *shown, const sky_texture *texture, sky_cutout *cutout,
                           sky_error *err)
{
    const uint64_t columns = (uint64_t)SKY_MAX(shown->sheet.columns, 1),
                   rows = (uint64_t)SKY_MAX(shown->sheet.rows, 1);
    uint64_t index = 0;
    if (shown->frame.size > 0 && !(sky_parse_uint64(shown->frame, &index) && index < columns * rows)) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "%s has no frame \"%.*s\"",
                      sky_string_text(shown->sheet.texture), SKY_STR_ARG(shown->frame));
        return sky_hint(err, "with these columns and rows its frames are 0 to %" PRIu64, columns * rows - 1);
    }
    const float width = (float)texture->width / (float)columns, height = (float)texture->height / (float)rows;
    const uint64_t column = index % columns, row = index / columns;
    *cutout = sky_cutout_of(texture, (sky_area){(float)column * width, (float)row * height, width, height});
    return true;
}

static bool cut_frame(const sky_project *project, const showing *shown, sky_cutout *cutout, sky_error *err)
{
    const sky_str reference = sky_string_str(shown->sheet.texture);
    if (sky_names_atlas(reference))
        return sky_cutout_from_atlas(project, reference, shown->frame, cutout, err);
    if (!sky_cutout_find(project, reference, cutout, err))
        return false;
    const bool is_whole = cutout->area.width == (float)cutout->texture->width &&
                          cutout->area.height == (float)cutout->texture->height;
    return !is_whole || cut_from_sheet(shown, cutout->texture, cutout, err);
}

static bool cut(const sky_project *project, const sky_sprite *sprite, showing shown, sky_cutout *cutout,
                sky_error *err)
{
    const sky_vec4 region = sprite->region;
    const bool has_region = region.z > 0 && region.w > 0 && shown.is_the_sprites;
    if (has_region)
        shown.frame.size = 0;
    if (!cut_frame(project, &shown, cutout, err))
        return false;
    const char *normal_map = cutout->normal_map;
    if (has_region)
        *cutout = sky_cutout_of(cutout->texture, (sky_area){region.x, region.y, region.z, region.w});
    cutout->normal_map = normal_map;
    return true;
}

/* The image's edge is drawn out to fill it. */
static void warn_of_overhang(sky_sketch *sketch, const sky_entity *entity, const sky_cutout *cutout)
{
    const sky_texture *image = cutout->texture;
    const sky_area area = cutout->area;
    const float slack = 0.5f; /* for the rounding of a sheet's cells */
    if (!image || (fminf(area.x, area.y) >= -slack && area.x + area.width <= (float)image->width + slack &&
                   area.y + area.height <= (float)image->height + slack))
        return;
    sky_error fault;
    sky_error_set(&fault, SKY_ERR_INVALID_VALUE, "the sprite reaches past its image of %dx%d pixels",
                  image->width, image->height);
    sky_error_hint(&fault, "a region or an atlas's rect is [x, y, width, height], from the top left");
    sky_sketch_warn(sketch, entity, &fault);
}

/* Placing */

/* In meters, before trimming. */
static sky_vec3 size_of(const sky_sprite *sprite, const sky_cutout *cutout)
{
    const float width = cutout->whole_width, height = cutout->whole_height;
    const sky_vec3 size = sprite->size;
    if (size.x == 0 && size.y == 0)
        return sky_vec3_div((sky_vec3){width, height}, cutout->texture ? sprite->pixels_per_unit : 1);
    return (sky_vec3){size.x != 0 ? size.x : size.y * width / height,
                      size.y != 0 ? size.y : size.x * height / width};
}

static sky_quad quad_of(const sky_sprite *sprite, const sky_cutout *cutout, const sky_affine *plane)
{
    const sky_vec3 size = size_of(sprite, cutout);
    const sky_vec3 right = sky_vec3_scale(plane->x, sprite->flip_x ? -size.x : size.x);
    const sky_vec3 up = sky_vec3_scale(plane->y, sprite->flip_y ? -size.y : size.y);
    const sky_vec3 top_left = {cutout->left / cutout->whole_width - sprite->pivot.x,
                               1 - cutout->top / cutout->whole_height - sprite->pivot.y};
    return (sky_quad){sky_affine_point(&(sky_affine){right, up, .origin = plane->origin}, top_left),
                      sky_vec3_scale(right, cutout->area.width / cutout->whole_width),
                      sky_vec3_scale(up, -cutout->area.height / cutout->whole_height),
                      cutout->texture ? sky_cutout_uv(cutout) : (sky_vec4){0, 0, 1, 1}};
}

static sky_affine plane_of(const sky_view *view, sky_entity *entity, const sky_sprite *sprite)
{
    const sky_affine *world = sky_entity_world(entity);
    if (sprite->billboard == SKY_SPRITE_FIXED)
        return *world;
    const sky_vec3 up = sprite->billboard == SKY_SPRITE_FACES_FULLY ? view->up : (sky_vec3){0, 1, 0};
    const float mirror = entity->transform.scale.x < 0 ? -1 : 1;
    return (sky_affine){sky_vec3_scale(view->right, mirror * sky_vec3_length(world->x)),
                        sky_vec3_scale(up, sky_vec3_length(world->y)), .origin = world->origin};
}

/* Shadows */

enum { OUTLINE_ROWS = 16, OUTLINE_COLUMNS = 64, OUTLINE_POINTS = 4 * OUTLINE_ROWS };

static bool is_opaque_at(const sky_cutout *cutout, int column, int row)
{
    const float x = cutout->area.x + cutout->area.width * ((float)column + 0.5f) / OUTLINE_COLUMNS;
    const float y = cutout->area.y + cutout->area.height * ((float)row + 0.5f) / OUTLINE_ROWS;
    return sky_texture_covers(cutout->texture, x, y);
}

/* Down the left of what is opaque, and up its right. Gives the number of points. */
static size_t trace_outline(const sky_cutout *cutout, const sky_quad *quad, sky_vec3 points[OUTLINE_POINTS])
{
    const sky_affine to_world = {sky_vec3_div(quad->across, OUTLINE_COLUMNS),
                                 sky_vec3_div(quad->down, OUTLINE_ROWS), .origin = quad->corner};
    size_t half = 0;
    for (int row = 0; row < OUTLINE_ROWS; row++) {
        int left = 0, right = OUTLINE_COLUMNS;
        while (left < right && !is_opaque_at(cutout, left, row))
            left++;
        while (left < right && !is_opaque_at(cutout, right - 1, row))
            right--;
        for (int edge = row; left < right && edge <= row + 1; edge++, half++) {
            points[half] = sky_affine_point(&to_world, (sky_vec3){(float)left, (float)edge});
            points[OUTLINE_POINTS - 1 - half] =
                sky_affine_point(&to_world, (sky_vec3){(float)right, (float)edge});
        }
    }
    memmove(points + half, points + OUTLINE_POINTS - half, half * sizeof *points);
    return 2 * half;
}

static void cast_shadows(sky_lighting2d *lighting, const sky_cutout *cutout, const sky_quad *quad)
{
    const sky_affine box = sky_quad_box(quad);
    const sky_bounds bounds = sky_bounds_of_box(&box);
    sky_vec3 points[OUTLINE_POINTS];
    size_t count = 0;
    for (sky_shadow2d *shadow = lighting->shadows; shadow < lighting->shadows + lighting->shadow_count;
         shadow++) {
        if (!sky_circle_reaches(shadow->light, shadow->radius, &bounds))
            continue;
        count = count ? count : trace_outline(cutout, quad, points);
        sky_shadow2d_add_outline(shadow, points, count);
    }
}

/* Painting */

static sky_vec4 flash_of(const sky_figure *figure)
{
    if (!figure || figure->flash.left <= 0)
        return (sky_vec4){0};
    const sky_flash *flash = &figure->flash;
    const sky_vec3 color = sky_radiance(flash->color, 1);
    const float strength = flash->color.a > 0 ? SKY_MIN(flash->color.a, 1) : 0;
    return (sky_vec4){color.x, color.y, color.z, strength * flash->left / flash->length};
}

static sky_coat coat_of(sky_easel *easel, sky_entity *entity, const sky_sprite *sprite)
{
    const sky_color glow = sprite->emissive;
    const bool glows = glow.r > 0 || glow.g > 0 || glow.b > 0;
    return (sky_coat){entity,
                      .nearest = sprite->filter == SKY_SPRITE_NEAREST,
                      .lit = sprite->lit,
                      .y_sorts = sprite->y_sort,
                      .sorting_layer = sprite->sorting_layer,
                      .order = sprite->order,
                      .color = sprite->color,
                      .glow = glows ? sky_radiance(glow, glow.a) : (sky_vec3){0},
                      .cutoff = sprite->alpha_cutoff,
                      .flash = flash_of(sky_figure_find(easel->state, entity))};
}

static const sky_texture *normals_of(sky_easel *easel, const sky_entity *entity, const char *reference)
{
    if (!reference || !easel->lighting.table)
        return NULL;
    sky_error fault;
    const sky_texture *normals =
        sky_texture_get(easel->sketch->scene->project, sky_str_of(reference), &fault);
    if (!normals)
        sky_sketch_warn(easel->sketch, entity, &fault);
    return normals;
}

void sky_paint_sprite(sky_easel *easel, sky_entity *entity)
{
    sky_sketch *sketch = easel->sketch;
    const sky_sprite *sprite = sky_entity_component(entity, &sky_sprite_def);
    if (!sprite->visible || !(sprite->color.a > 0))
        return;
    const showing shown = showing_of(easel, entity, sprite);
    sky_cutout cutout = {0};
    sky_error fault;
    const bool is_missing =
        shown.sheet.texture && !cut(sketch->scene->project, sprite, shown, &cutout, &fault);
    if (is_missing)
        sky_sketch_warn(sketch, entity, &fault);
    if (is_missing || !shown.sheet.texture)
        cutout = sky_cutout_of(NULL, (sky_area){0, 0, 1, 1});
    warn_of_overhang(sketch, entity, &cutout);

    const sky_affine plane = plane_of(sketch->view, entity, sprite);
    sky_quad quad = quad_of(sprite, &cutout, &plane);
    quad.corner = sky_easel_snap(easel, quad.corner);
    const sky_affine box = sky_quad_box(&quad);
    if (sprite->cast_shadows)
        cast_shadows(&easel->lighting, &cutout, &quad);
    if (!sky_view_may_see(sketch->view, &box))
        return;

    sky_coat coat = coat_of(easel, entity, sprite);
    coat.texture = sky_easel_recolor(easel, entity, cutout.texture, sky_string_str(shown.sheet.texture),
                                     sprite->palette);
    const bool has_own_normals = sprite->normal_map && shown.is_the_sprites;
    coat.normal_map =
        normals_of(easel, entity, has_own_normals ? sky_string_text(sprite->normal_map) : cutout.normal_map);
    if (is_missing)
        coat.color = SKY_MISSING_COLOR;
    sky_easel_stroke(easel, &coat, plane.origin);
    sky_easel_quad(easel, &coat, &quad);
    sky_sketch_mark(sketch, entity, box);
}
