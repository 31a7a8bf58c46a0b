/* tilemap_from_ascii */
#include <inttypes.h>

#include "base/json_members.h"
#include "base/utf8.h"
#include "scene/record.h"
#include "systems/sprites/tile_job.h"

/* The picture */

/* Without the line ends around it, which a text of several lines often has. */
static sky_str picture_of(const sky_call *call)
{
    sky_str text = sky_arg_string(call, "ascii");
    while (text.size > 0 && (text.data[0] == '\n' || text.data[0] == '\r'))
        text = sky_str_slice(text, 1, text.size);
    while (text.size > 0 && (text.data[text.size - 1] == '\n' || text.data[text.size - 1] == '\r'))
        text.size--;
    return text;
}

static sky_str take_line(sky_str *rest)
{
    sky_str line = sky_str_split(rest, "\n");
    line.size -= sky_str_ends_with(line, sky_str_of("\r"));
    return line;
}

static sky_str take_character(sky_str *line)
{
    size_t size = 1;
    while (size < line->size && (line->data[size] & 0xc0) == 0x80)
        size++;
    const sky_str character = sky_str_slice(*line, 0, size);
    *line = sky_str_slice(*line, size, line->size);
    return character;
}

static sky_cell size_of(sky_str picture)
{
    size_t width = 0, height = 0;
    for (; picture.size > 0; height++) {
        const size_t length = sky_utf8_count(take_line(&picture));
        width = SKY_MAX(width, length);
    }
    return (sky_cell){(int32_t)SKY_MIN(width, SKY_MOST_CELLS + 1),
                      (int32_t)SKY_MIN(height, SKY_MOST_CELLS + 1)};
}

/* The entity */

static bool patch_component(const sky_tile_job *job, const char *name, sky_json *fields, sky_error *err)
{
    sky_call *call = job->call;
    sky_json *patch = sky_json_object(call->arena);
    sky_json_add(sky_json_add(patch, "components", sky_json_object(call->arena)), name, fields);
    return call->arena->failed ? sky_fail_memory(err)
                               : sky_entity_patch(call->scene, job->entity, patch, call->warnings, err);
}

static bool patch_field(const sky_tile_job *job, const char *component, const char *field, sky_json *value,
                        sky_error *err)
{
    sky_json *fields = sky_json_object(job->call->arena);
    sky_json_add(fields, field, value);
    return patch_component(job, component, fields, err);
}

/* Finds the one that the call names, as sky_grid_layer will, or adds it. */
static sky_json *layer_in(sky_call *call, sky_json *layers)
{
    const sky_str name = sky_arg_string(call, "layer");
    SKY_JSON_EACH(layer, layers)
        if (name.size == 0 || sky_str_equal(sky_json_str(sky_member_given(layer, "name")), name))
            return layer;
    sky_span index;
    if (sky_span_parse(name, &index) && index.first < layers->size)
        return sky_json_at(layers, index.first);
    sky_json *layer = sky_json_push(layers, sky_json_object(call->arena));
    sky_json_add(layer, "name", sky_json_string(call->arena, name.size ? name : sky_str_of("tiles")));
    return layer;
}

/* What is wrong with the layers is left for sky_grid_read to say. */
static bool prepare_layer(const sky_tile_job *job, sky_error *err)
{
    sky_call *call = job->call;
    const sky_tilemap *map = sky_entity_component(job->entity, &sky_tilemap_def);
    sky_json *layers = sky_field_parse_json(call->arena, sky_string_str(map->layers));
    sky_json *layer = sky_json_is(layers, SKY_JSON_ARRAY) ? layer_in(call, layers) : NULL;
    if (!sky_json_is(layer, SKY_JSON_OBJECT))
        return !call->arena->failed || sky_fail_memory(err);
    if (!sky_arg_given(call, "at"))
        sky_json_remove(layer, sky_str_of("data"));
    if (sky_arg_given(call, "solid")) {
        const sky_str solid = sky_arg_string(call, "solid");
        sky_json_remove(layer, sky_str_of("solid"));
        sky_json_add(layer, "solid",
                     sky_str_is(solid, "tiles") ? sky_json_string(call->arena, solid)
                                                : sky_json_bool(call->arena, sky_str_is(solid, "all")));
    }
    return patch_field(job, "tilemap", "layers", layers, err);
}

static bool prepare_entity(sky_tile_job *job, sky_error *err)
{
    sky_call *call = job->call;
    const sky_str name = sky_arg_string(call, "name");
    if (!job->entity &&
        !(job->entity = sky_entity_create(call->scene, name.size ? name : sky_str_of("Tilemap"), err)))
        return false;
    const sky_json *fields = sky_arg_json(call, "tilemap"), *position = sky_arg_json(call, "position");
    return (!position ||
            patch_field(job, "transform", "position", sky_json_copy(call->arena, position), err)) &&
           patch_component(job, "tilemap",
                           fields ? sky_json_copy(call->arena, fields) : sky_json_object(call->arena), err) &&
           prepare_layer(job, err);
}

/* It shrinks only when that loses nothing: the picture is all of its only layer. */
static bool fit_picture(sky_tile_job *job, sky_cell at, sky_cell size, sky_error *err)
{
    sky_grid *grid = &job->grid;
    const sky_json *fields = sky_arg_json(job->call, "tilemap");
    const bool keeps_size = grid->count > 1 || sky_arg_given(job->call, "at");
    const int32_t width = keeps_size || sky_member_given(fields, "width") ? grid->width : 0;
    const int32_t height = keeps_size || sky_member_given(fields, "height") ? grid->height : 0;
    return sky_grid_resize(grid, SKY_MAX(width, at.x + size.x), SKY_MAX(height, at.y + size.y), err);
}

/* Drawing */

static bool choose_by_default(sky_str character, sky_tile_choice *choice, sky_error *err)
{
    const char c = character.data[0];
    *choice = (sky_tile_choice){sky_is_digit(c) ? (uint32_t)(c - '0') : c == '#'};
    if (sky_is_digit(c) || c == '#' || c == '.' || c == ' ')
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the legend does not have \"%.*s\"",
                  SKY_STR_ARG(character));
    return sky_hint(err, "give it an id or a name there, like {\"%.*s\": 2}", SKY_STR_ARG(character));
}

static bool draw_line(sky_tile_job *job, const sky_json_members *legend, sky_str line, sky_cell cell,
                      size_t *painted, sky_error *err)
{
    for (size_t column = 1; line.size > 0; column++, cell.x++) {
        const sky_str character = take_character(&line);
        const sky_json *meaning = legend->object ? sky_json_members_find(legend, character) : NULL;
        sky_tile_choice choice;
        if (sky_json_is(meaning, SKY_JSON_NULL))
            continue;
        if (!(meaning ? sky_tile_job_choose(job, meaning, &choice, err)
                      : choose_by_default(character, &choice, err))) {
            sky_error_prefix(err, "character %zu: ", column);
            return false;
        }
        sky_lay_tile(&job->grid, job->layer, &job->rules, cell, choice);
        *painted += sky_grid_has(&job->grid, cell);
    }
    return true;
}

static bool draw(sky_tile_job *job, sky_str picture, sky_cell at, sky_error *err)
{
    const sky_json *given = sky_arg_json(job->call, "legend");
    sky_json_members legend = given ? sky_json_members_of(given) : (sky_json_members){0};
    size_t painted = 0;
    bool ok = true;
    for (int32_t row = 0; ok && picture.size > 0; row++) {
        ok = draw_line(job, &legend, take_line(&picture), (sky_cell){at.x, at.y + row}, &painted, err);
        if (!ok)
            sky_error_prefix(err, "line %" PRId32 ", ", row + 1);
    }
    sky_json_members_free(&legend);
    return ok && sky_tile_job_commit(job, painted, err);
}

bool sky_tilemap_from_ascii(sky_call *call, sky_error *err)
{
    const sky_str picture = picture_of(call);
    sky_cell at = {0, 0};
    if (picture.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "ascii is empty");
    if (sky_arg_given(call, "at") && !sky_cell_from_json(sky_arg_json(call, "at"), "at", &at, err))
        return false;
    sky_tile_job job = {call, sky_arg_entity(call, "entity")};
    const bool ok = prepare_entity(&job, err) && sky_tile_job_open(&job, err) &&
                    fit_picture(&job, at, size_of(picture), err) && draw(&job, picture, at, err);
    sky_tile_job_close(&job);
    return ok;
}
