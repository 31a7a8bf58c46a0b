#include "systems/sprites/tile_job.h"

#include <inttypes.h>

#include "tools/describe.h"

bool sky_tile_job_open(sky_tile_job *job, sky_error *err)
{
    const sky_tilemap *map = sky_entity_component(job->entity, &sky_tilemap_def);
    if (!map) {
        sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "%s has no tilemap",
                      sky_entity_title(job->call, job->entity));
        return sky_hint(err, "tilemap_from_ascii makes one");
    }
    const sky_str reference = sky_string_str(map->tileset);
    const sky_tileset *file = NULL;
    if (sky_names_tileset(reference) && !(file = sky_tileset_get(job->call->scene->project, reference, err)))
        return false;
    return sky_tileset_of_map(&job->rules, map, file, err) && sky_grid_read(&job->grid, map, err) &&
           (job->layer = sky_grid_layer(&job->grid, sky_arg_string(job->call, "layer"), err));
}

void sky_tile_job_close(sky_tile_job *job)
{
    sky_grid_free(&job->grid);
    sky_tileset_free(&job->rules);
}

bool sky_tile_job_commit(sky_tile_job *job, size_t painted, sky_error *err)
{
    sky_call *call = job->call;
    const sky_grid *grid = &job->grid;
    if (grid->is_changed && !sky_grid_write(&job->grid, call->scene, job->entity, err))
        return false;
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, job->entity->id));
    sky_json_add(call->json, "layer", sky_json_text(call->arena, job->layer->name));
    sky_json_add(call->json, "width", sky_json_number(call->arena, grid->width));
    sky_json_add(call->json, "height", sky_json_number(call->arena, grid->height));
    sky_json_add(call->json, "painted", sky_json_uint(call->arena, painted));
    sky_label(call, "Paint %s", sky_excerpt(call, sky_string_str(job->entity->name)));
    sky_say(call, "painted %s in the layer \"%s\" of %s, which is %" PRId32 " by %" PRId32,
            sky_counted(call, painted, "cell", "cells"), sky_excerpt(call, sky_str_of(job->layer->name)),
            sky_entity_title(call, job->entity), grid->width, grid->height);
    return true;
}

bool sky_tile_job_choose(const sky_tile_job *job, const sky_json *json, sky_tile_choice *choice,
                         sky_error *err)
{
    sky_span span; /* some clients send every argument as text */
    if (json->kind == SKY_JSON_NUMBER)
        return sky_choose_by_id(json->number, choice, err);
    if (json->kind != SKY_JSON_STRING)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a tile is an id or a name, not %s",
                        sky_json_kind_name(json));
    if (sky_span_parse(sky_json_str(json), &span) && span.first == span.last)
        return sky_choose_by_id(span.first, choice, err);
    return sky_choose_by_name(&job->rules, sky_json_str(json), choice, err);
}

/* Any that lies far outside a map is as good as another. */
static bool read_whole(const sky_json *json, int32_t *number)
{
    if (!sky_json_is(json, SKY_JSON_NUMBER) || json->number != floor(json->number))
        return false;
    *number = (int32_t)SKY_CLAMP(json->number, -2 * SKY_MOST_CELLS, 2 * SKY_MOST_CELLS);
    return true;
}

static bool read_whole_numbers(const sky_json *json, int32_t *numbers, size_t count)
{
    bool ok = sky_json_is(json, SKY_JSON_ARRAY) && json->size == count;
    for (size_t i = 0; ok && i < count; i++)
        ok = read_whole(sky_json_at(json, i), &numbers[i]);
    return ok;
}

bool sky_cell_from_json(const sky_json *json, const char *what, sky_cell *cell, sky_error *err)
{
    int32_t numbers[2] = {0};
    const bool ok =
        read_whole_numbers(json, numbers, 2) || (read_whole(sky_member_given(json, "x"), &numbers[0]) &&
                                                 read_whole(sky_member_given(json, "y"), &numbers[1]));
    *cell = (sky_cell){numbers[0], numbers[1]};
    return ok || sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                          "%s must be [x, y], in whole cells from the top left", what);
}

bool sky_tile_job_rect(const sky_tile_job *job, sky_cell_range *range, sky_error *err)
{
    int32_t rect[4] = {0};
    if (!read_whole_numbers(sky_arg_json(job->call, "rect"), rect, 4))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "rect must be [x, y, width, height], in cells");
    const sky_grid *grid = &job->grid;
    *range =
        (sky_cell_range){{SKY_MAX(rect[0], 0), SKY_MAX(rect[1], 0)},
                         {SKY_MIN(rect[0] + rect[2], grid->width), SKY_MIN(rect[1] + rect[3], grid->height)}};
    return (range->first.x < range->end.x && range->first.y < range->end.y) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                    "rect has no cell of the map, which is %" PRId32 " by %" PRId32, grid->width,
                    grid->height);
}
