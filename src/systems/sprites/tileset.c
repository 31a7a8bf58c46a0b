#include "systems/sprites/tileset.h"

#include <inttypes.h>

#include "assets/catalog.h"
#include "base/number.h"

/* Lists of ids */

uint32_t sky_tile_ids_at(const sky_tile_ids *ids, uint64_t index)
{
    assert(index < ids->count);
    const sky_span *span = ids->spans;
    for (; index > span->last - span->first; span++)
        index -= span->last - span->first + 1ull;
    return span->first + (uint32_t)index;
}

bool sky_tile_ids_have(const sky_tile_ids *ids, uint32_t id)
{
    for (size_t i = 0; i < ids->span_count; i++) {
        if (id >= ids->spans[i].first && id <= ids->spans[i].last)
            return true;
    }
    return false;
}

typedef SKY_ARRAY(sky_span) span_list;

static bool add_span(span_list *spans, sky_span span, const sky_json *source, sky_error *err)
{
    if (span.first > span.last || span.last > SKY_TILE_ID)
        return sky_fail_wanting(source, "a range of tiles", "rising, and below 536870912", err);
    return sky_array_push(spans, span) || sky_fail_memory(err);
}

/* Takes an id, a text such as "8-11,grass", or true for all. */
static bool add_ids(span_list *spans, const sky_tileset *set, const sky_json *json, sky_error *err)
{
    sky_span span = {1, SKY_TILE_ID};
    if (json->kind == SKY_JSON_BOOL)
        return !json->boolean || add_span(spans, span, json, err);
    if (sky_json_to_uint32(json, &span.first))
        return add_span(spans, (sky_span){span.first, span.first}, json, err);
    bool is_read = json->kind == SKY_JSON_STRING;
    for (sky_str rest = sky_json_str(json); is_read && rest.size > 0;) {
        const sky_str part = sky_str_trim(sky_str_split(&rest, ","));
        span.first = span.last = sky_tileset_id(set, part);
        is_read = span.first || sky_span_parse(part, &span);
        if (is_read && !add_span(spans, span, json, err))
            return false;
    }
    return is_read || sky_fail_wanting(json, "a tile", "an id, a range like \"8-11\", or a tile's name", err);
}

static bool keep_spans(sky_tileset *set, sky_tile_ids *ids, const sky_span *spans, size_t count,
                       sky_error *err)
{
    *ids = (sky_tile_ids){sky_arena_copy(&set->arena, spans, count * sizeof *spans), count};
    for (size_t i = 0; i < count; i++)
        ids->count += spans[i].last - spans[i].first + 1ull;
    return ids->spans || sky_fail_memory(err);
}

/* `json` may be NULL. */
static bool read_ids(sky_tileset *set, sky_tile_ids *ids, const sky_json *json, sky_error *err)
{
    span_list spans = {0};
    bool ok = true;
    if (sky_json_is(json, SKY_JSON_ARRAY)) {
        for (const sky_json *item = json->first; ok && item; item = item->next)
            ok = add_ids(&spans, set, item, err);
    } else if (json && json->kind != SKY_JSON_NULL) {
        ok = add_ids(&spans, set, json, err);
    }
    ok = ok && (spans.count == 0 || keep_spans(set, ids, spans.items, spans.count, err));
    sky_array_free(&spans);
    return ok;
}

/* Terrains */

static bool read_weights(sky_terrain *terrain, const sky_json *json, sky_error *err)
{
    const sky_json *weights = terrain->weights = sky_member_given(json, "weights");
    bool ok = !weights || weights->kind == SKY_JSON_ARRAY;
    SKY_JSON_EACH(weight, weights)
        ok &= weight->kind == SKY_JSON_NUMBER && weight->number >= 0 && weight->number < 1e30;
    return ok || sky_fail_wanting(weights, "weights", "an array of numbers from 0 up", err);
}

static bool read_terrain(sky_tileset *set, sky_terrain *terrain, const sky_json *json, sky_error *err)
{
    static const char *const modes[] = {"blob47", "wang16", "random", "single", NULL};
    static const int32_t needs[] = {47, 16, 1, 1};
    if (json->kind != SKY_JSON_OBJECT)
        return sky_fail_wanting(json, "a terrain", "an object, like {\"mode\": \"wang16\", \"first\": 1}",
                                err);
    terrain->name = json->key;
    if (!sky_member_choice(json, "mode", modes, &terrain->mode, err) || !read_weights(terrain, json, err) ||
        !read_ids(set, &terrain->tiles, sky_member_given(json, "tiles"), err))
        return false;

    const int32_t needed = needs[terrain->mode];
    const bool is_weighed = terrain->mode == SKY_TERRAIN_RANDOM && sky_json_first(terrain->weights);
    int32_t first = 0, count = is_weighed ? (int32_t)terrain->weights->size : needed;
    if (!sky_member_int(json, "first", 0, &first, err) || !sky_member_int(json, "count", 1, &count, err))
        return false;
    const sky_span span = {(uint32_t)first, (uint32_t)first + (uint32_t)count - 1};
    if (terrain->tiles.count == 0 && first > 0 && span.last <= SKY_TILE_ID &&
        !keep_spans(set, &terrain->tiles, &span, 1, err))
        return false;
    if (terrain->tiles.count >= (uint64_t)needed)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_VALUE,
                  "the terrain \"%s\" has %" PRIu64 " tiles, and %s needs %" PRId32, terrain->name,
                  terrain->tiles.count, modes[terrain->mode], needed);
    err->line = json->line;
    return sky_hint(err, "give the id of its \"first\" tile, or list its \"tiles\"");
}

static bool read_terrains(sky_tileset *set, const sky_json *terrains, sky_error *err)
{
    if (terrains && terrains->kind != SKY_JSON_OBJECT && terrains->kind != SKY_JSON_NULL)
        return sky_fail_wanting(terrains, "it", "an object with a terrain under each name", err);
    sky_terrain **end = &set->terrains;
    SKY_JSON_EACH(json, terrains) {
        if (!(*end = sky_arena_new(&set->arena, sky_terrain)))
            return sky_fail_memory(err);
        if (!read_terrain(set, *end, json, err))
            return false;
        end = &(*end)->next;
    }
    *end = set->file ? set->file->terrains : NULL;
    return true;
}

/* Files */

/* Of the tile that a member's key names. NULL on failure. */
static sky_tile_traits *traits_for(sky_tileset *set, const sky_json *member, sky_error *err)
{
    uint64_t id = sky_tileset_id(set, sky_json_key(member));
    if (!id && (!sky_parse_uint64(sky_json_key(member), &id) || !id)) {
        sky_fail_wanting(member, "a key", "a tile's id or name", err);
        return NULL;
    }
    sky_tile_traits *traits = sky_index_get(&set->traits, id);
    if (traits ||
        ((traits = sky_arena_new(&set->arena, sky_tile_traits)) && sky_index_put(&set->traits, id, traits)))
        return traits;
    (void)sky_fail_memory(err);
    return NULL;
}

static bool read_animation(sky_tileset *set, sky_tile_traits *traits, const sky_json *json, sky_error *err)
{
    const sky_json *stagger = sky_member_given(json, "stagger");
    traits->fps = 4;
    traits->staggers = sky_json_is(stagger, SKY_JSON_NUMBER) && stagger->number != 0;
    return read_ids(set, &traits->frames, sky_member_given(json, "frames"), err) &&
           (traits->frames.count > 0 || sky_fail_wanting(json, "", "like {\"frames\": [5, 6, 7]}", err)) &&
           sky_member_float(json, "fps", &traits->fps, err) &&
           (sky_json_is(stagger, SKY_JSON_NUMBER) ||
            sky_member_bool(json, "stagger", &traits->staggers, err));
}

static bool read_traits(sky_tileset *set, const sky_json *json, sky_error *err)
{
    const sky_json *offsets = NULL, *animations = NULL;
    if (!sky_member_object(json, "sortOffset", &offsets, err) ||
        !sky_member_object(json, "animations", &animations, err))
        return false;
    SKY_JSON_EACH(offset, offsets) {
        sky_tile_traits *traits = traits_for(set, offset, err);
        if (!traits)
            return false;
        if (offset->kind != SKY_JSON_NUMBER || fabs(offset->number) > SKY_MOST_CELLS)
            return sky_fail_wanting(offset, "", "a number of rows", err);
        traits->sort_offset = (float)offset->number;
    }
    SKY_JSON_EACH(animation, animations) {
        sky_tile_traits *traits = traits_for(set, animation, err);
        if (!traits || !read_animation(set, traits, animation, err))
            return false;
    }
    return true;
}

static bool read_names(sky_tileset *set, const sky_json *json, sky_error *err)
{
    if (!sky_member_object(json, "names", &set->names, err))
        return false;
    uint32_t id;
    SKY_JSON_EACH(name, set->names)
        if (!sky_json_to_uint32(name, &id) || id > SKY_TILE_ID)
            return sky_fail_wanting(name, "", "a tile's id", err);
    return true;
}

static bool read_file(void *made, const sky_document *file, sky_arena *arena, sky_error *err)
{
    sky_tileset *set = made;
    const sky_json *json = file->json;
    return sky_member_path(file, "image", arena, &set->image, err) &&
           sky_member_int(json, "tileSize", 1, &set->tile_size, err) &&
           sky_member_int(json, "margin", 0, &set->margin, err) &&
           sky_member_int(json, "spacing", 0, &set->spacing, err) && read_names(set, json, err) &&
           read_ids(set, &set->solid, sky_member_given(json, "solid"), err) &&
           read_terrains(set, sky_member_given(json, "terrains"), err) && read_traits(set, json, err);
}

bool sky_names_tileset(sky_str reference)
{
    return sky_path_has_ending(reference, ".json");
}

bool sky_tileset_read(sky_tileset *tileset, const char *path, sky_str bytes, sky_error *err)
{
    static const sky_format format = {"skywalker.tileset", read_file};
    return sky_format_read(&format, tileset, &tileset->arena, path, bytes, err);
}

static bool fail_in_field(const char *field, sky_error *err)
{
    sky_error_prefix(err, "the tilemap's %s: ", field);
    err->line = 0;
    return false;
}

bool sky_tileset_of_map(sky_tileset *rules, const sky_tilemap *map, const sky_tileset *file, sky_error *err)
{
    rules->file = file;
    const sky_json *solid = sky_field_parse_json(&rules->arena, sky_string_str(map->solid_tiles));
    const sky_json *terrains = sky_field_parse_json(&rules->arena, sky_string_str(map->autotile));
    if (!solid || !terrains)
        return sky_fail_memory(err);
    return (read_ids(rules, &rules->solid, solid, err) || fail_in_field("solidTiles", err)) &&
           (read_terrains(rules, terrains, err) || fail_in_field("autotile", err));
}

void sky_tileset_free(sky_tileset *tileset)
{
    sky_index_free(&tileset->traits);
    sky_arena_free(&tileset->arena);
    *tileset = (sky_tileset){0};
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    return sky_tileset_read(made, loading->path, loading->bytes, err);
}

static void unload(void *made)
{
    sky_tileset_free(made);
}

const sky_tileset *sky_tileset_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_tileset), SKY_LARGEST_2D_FILE, load, unload};
    return sky_shelf_get(project, &loader, reference, err);
}

/* Asking */

uint32_t sky_tileset_id(const sky_tileset *rules, sky_str name)
{
    const sky_json *names = rules->file ? rules->file->names : rules->names;
    const sky_json *id = names ? sky_json_find(names, name) : NULL;
    return id ? (uint32_t)id->number : 0;
}

static bool is_listed_as_solid(const sky_tileset *rules, uint32_t id)
{
    return rules && (sky_tile_ids_have(&rules->solid, id) || is_listed_as_solid(rules->file, id));
}

bool sky_cell_is_solid(const sky_grid *grid, const sky_tileset *rules, sky_cell cell)
{
    for (const sky_tile_layer *layer = grid->layers; layer < grid->layers + grid->count; layer++) {
        const uint32_t id = layer->solidity ? sky_grid_get(grid, layer, cell) & SKY_TILE_ID : 0;
        if (id && (layer->solidity == SKY_SOLID_ALL || is_listed_as_solid(rules, id)))
            return true;
    }
    return false;
}
