#include "render/outline.h"

#include "render/paint.h"
#include "render/subtree.h"

static const sky_pixel orange = {255, 140, 20};

/* How much of each pixel of the image the line covers, from 0 to 255. */
typedef struct stencil {
    int width, height;
    uint8_t *cover;
} stencil;

static void stamp_dot(stencil *line, float x, float y, float radius)
{
    int left = SKY_MAX((int)(x - radius) - 1, 0), right = SKY_MIN((int)(x + radius) + 1, line->width - 1);
    int top = SKY_MAX((int)(y - radius) - 1, 0), bottom = SKY_MIN((int)(y + radius) + 1, line->height - 1);
    for (int row = top; row <= bottom; row++) {
        for (int column = left; column <= right; column++) {
            float share = radius + 0.5f - hypotf((float)column + 0.5f - x, (float)row + 0.5f - y);
            uint8_t cover = (uint8_t)(255 * SKY_CLAMP(share, 0, 1));
            uint8_t *pixel = &line->cover[(size_t)row * line->width + column];
            *pixel = SKY_MAX(*pixel, cover);
        }
    }
}

/* The picture's border is no edge: the shape goes on behind it. */
static bool is_just_outside(const sky_shape_map *map, int x, int y)
{
    const uint32_t *here = &map->numbers[(size_t)y * map->width + x];
    return !*here && ((x > 0 && here[-1]) || (x + 1 < map->width && here[1]) ||
                      (y > 0 && here[-map->width]) || (y + 1 < map->height && here[map->width]));
}

static void trace(stencil *line, const sky_shape_map *map)
{
    float across = (float)line->width / (float)map->width, down = (float)line->height / (float)map->height;
    float radius = fmaxf((float)SKY_MIN(line->width, line->height) / 500, 1);
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            if (is_just_outside(map, x, y))
                stamp_dot(line, ((float)x + 0.5f) * across, ((float)(map->height - y) - 0.5f) * down, radius);
        }
    }
}

/* Twice as fine as the picture where that is allowed, for a smooth line. */
static sky_shape_map empty_map(const sky_render_frame *frame)
{
    int side = SKY_MAX(frame->width, frame->height), map_side = SKY_MIN(2 * side, SKY_SHAPE_MAP_MAX_SIDE);
    return (sky_shape_map){SKY_MAX(frame->width * map_side / side, 1),
                           SKY_MAX(frame->height * map_side / side, 1)};
}

static bool trace_pass(stencil *line, sky_renderer *renderer, const sky_render_frame *frame,
                       const sky_piece_list *pieces, sky_draw_pass pass, sky_error *err)
{
    sky_draw_list list = {0};
    sky_shape_map map = empty_map(frame);
    bool ok =
        sky_draw_list_build(&list, pieces, &(sky_draw_query){pass, &frame->view}) || sky_fail_memory(err);
    if (ok && list.instances.count > 0) {
        ok = sky_renderer_map(renderer, &frame->view, &list, &map, err);
        if (ok)
            trace(line, &map);
    }
    free(map.numbers);
    sky_draw_list_free(&list);
    return ok;
}

static bool choose_pieces(sky_piece_list *chosen, const sky_render_frame *frame, sky_entity_list entities)
{
    sky_index members = {0};
    bool ok = sky_index_subtrees(&members, entities);
    for (size_t i = 0; ok && i < frame->pieces.count; i++) {
        const sky_piece *piece = &frame->pieces.items[i];
        if (sky_index_get(&members, frame->shapes.items[piece->instance.shape].entity->id))
            ok = sky_array_push(chosen, *piece);
    }
    sky_index_free(&members);
    return ok;
}

bool sky_outline(sky_image *image, sky_renderer *renderer, const sky_render_frame *frame,
                 sky_entity_list entities, sky_error *err)
{
    size_t pixels = (size_t)image->width * image->height;
    stencil line = {image->width, image->height, calloc(pixels, 1)};
    sky_piece_list pieces = {0};
    bool ok = (line.cover && choose_pieces(&pieces, frame, entities)) || sky_fail_memory(err);
    for (sky_draw_pass pass = SKY_PASS_OPAQUE; ok && pass <= SKY_PASS_SEE_THROUGH; pass++)
        ok = trace_pass(&line, renderer, frame, &pieces, pass, err);
    for (size_t i = 0; ok && i < pixels; i++) {
        if (line.cover[i])
            sky_paint_pixel(&image->pixels[i], orange, (float)line.cover[i] / 255);
    }
    sky_array_free(&pieces);
    free(line.cover);
    return ok;
}
