#include "editor/feed/outline.h"

enum { DISABLED = 1, HAS_BEHAVIORS = 2, PREFAB_ROOT = 4, PREFAB_MEMBER = 8 };
enum { MOST_TAGS = 8 };

/* The component that says most about it. */
static const char *kind_of(const sky_entity *entity)
{
    static const char *const telling[] = {"camera", "mesh", "sprite",    "tilemap", "light",    "light2d",
                                          "text",   "ui",   "ui_canvas", "audio",   "particles"};
    size_t best = SKY_COUNT(telling);
    SKY_EACH(component, entity->components)
        for (size_t i = 0; i < best; i++)
            if (strcmp(component->def->name, telling[i]) == 0)
                best = i;
    return best < SKY_COUNT(telling) ? telling[best] : "";
}

static unsigned flags_of(const sky_entity *entity)
{
    const sky_id instance = entity->prefab.instance;
    return (entity->enabled ? 0 : DISABLED) | (entity->behaviors.count ? HAS_BEHAVIORS : 0) |
           (instance == entity->id ? PREFAB_ROOT : 0) | (instance ? PREFAB_MEMBER : 0);
}

static sky_id parent_of(const sky_entity *entity)
{
    return entity->parent ? entity->parent->id : 0;
}

static uint64_t hash_row(const sky_entity *entity, sky_hasher *hasher)
{
    hasher->digest = hasher->pending = 0;
    sky_hash_uint(hasher, parent_of(entity));
    sky_hash_uint(hasher, entity->order);
    sky_hash_str(hasher, sky_string_str(entity->name));
    sky_hash_str(hasher, sky_str_of(kind_of(entity)));
    sky_hash_uint(hasher, flags_of(entity));
    for (size_t i = 0; i < SKY_MIN(entity->tags.count, MOST_TAGS); i++)
        sky_hash_str(hasher, sky_string_str(entity->tags.items[i]));
    return sky_hash_finish(hasher);
}

static sky_json *row_json(sky_arena *arena, const sky_entity *entity)
{
    sky_json *row = sky_json_array(arena);
    sky_json_push(row, sky_json_uint(arena, entity->id));
    sky_json_push(row, sky_json_uint(arena, parent_of(entity)));
    sky_json_push(row, sky_json_uint(arena, entity->order));
    sky_json_push(row, sky_json_string(arena, sky_string_str(entity->name)));
    sky_json_push(row, sky_json_text(arena, kind_of(entity)));
    sky_json_push(row, sky_json_uint(arena, flags_of(entity)));
    sky_json *tags = sky_json_push(row, sky_json_array(arena));
    for (size_t i = 0; i < SKY_MIN(entity->tags.count, MOST_TAGS); i++)
        sky_json_push(tags, sky_json_string(arena, sky_string_str(entity->tags.items[i])));
    return row;
}

bool sky_outline_compare(sky_outline_copy *copy, const sky_scene *scene, sky_json *news, sky_arena *arena)
{
    if (!sky_array_reserve(copy, scene->slots.count)) {
        arena->failed = true;
        return true;
    }
    while (copy->count < scene->slots.count)
        copy->items[copy->count++] = (sky_outline_row){0};

    sky_json *gone = sky_json_add(news, "gone", sky_json_array(arena));
    sky_json *rows = sky_json_add(news, "rows", sky_json_array(arena));
    sky_hasher hasher = {0};
    for (size_t slot = 0; slot < copy->count; slot++) {
        const sky_entity *entity = slot < scene->slots.count ? scene->slots.items[slot] : NULL;
        const sky_outline_row was = copy->items[slot];
        const sky_outline_row is = {entity ? entity->id : 0, entity ? hash_row(entity, &hasher) : 0};
        if (was.id && was.id != is.id)
            sky_json_push(gone, sky_json_uint(arena, was.id));
        if (entity && (was.id != is.id || was.hash != is.hash))
            sky_json_push(rows, row_json(arena, entity));
        copy->items[slot] = is;
    }
    return sky_json_first(gone) || sky_json_first(rows) || arena->failed;
}
