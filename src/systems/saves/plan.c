#include "systems/saves/plan.h"

#include <inttypes.h>

#include "sim/play.h"
#include "systems/flow/flow.h"
#include "systems/saves/file.h"
#include "systems/saves/persist.h"
#include "systems/saves/stock.h"

enum { MOST_BEHAVIORS = 4096 }; /* of one entity: matching them with their scripts takes the square */

bool sky_originals_find(const sky_sim *sim, sky_index *by_id)
{
    for (sky_arrival at = {0}; sky_flow_next_arrival(sim, &at);) {
        if (at.id && !sky_index_put(by_id, at.id, (void *)at.original))
            return false;
    }
    return true;
}

static uint64_t hash_of(sky_str key)
{
    return sky_hash_text(key) | 1;
}

sky_saved_entity *sky_plan_find(const sky_plan *plan, sky_id saved_id)
{
    return saved_id ? sky_index_get(&plan->by_saved_id, saved_id) : NULL;
}

const sky_entity *sky_plan_original(const sky_plan *plan, sky_id id)
{
    return sky_index_get(&plan->originals, id);
}

/* Reading */

static bool add_item(sky_plan *plan, sky_str key, sky_json *image, bool is_spawned, sky_error *err)
{
    const sky_id id = sky_save_whole(image, "id");
    const sky_json *behaviors = sky_json_get(image, "behaviors");
    if (id == 0 || id == UINT64_MAX || (sky_json_first(behaviors) && behaviors->size > MOST_BEHAVIORS))
        return sky_fail(err, SKY_ERR_SAVE_CORRUPTED,
                        "an entity lacks its record or its id, or has too many behaviors");
    const bool is_stock = sky_save_flag(image, SKY_STOCK_KEY);
    sky_json_remove(image, sky_str_of(SKY_STOCK_KEY));
    return sky_array_push(&plan->items, (sky_saved_entity){key, image, id, is_spawned, is_stock}) ||
           sky_fail_memory(err);
}

static bool read_items(sky_plan *plan, const sky_json *entities, sky_error *err)
{
    if (!sky_json_is(entities, SKY_JSON_ARRAY))
        return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "it has no list of entities");
    SKY_JSON_EACH(entry, entities) {
        const sky_str key = sky_save_text(entry, "key");
        const bool is_spawned = sky_save_flag(entry, "spawned");
        if (key.size == 0)
            return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "an entity has no key");
        if (!add_item(plan, key, sky_json_get(entry, "entity"), is_spawned, err))
            return false;
        SKY_JSON_EACH(part, sky_json_get(entry, "parts")) {
            if (!add_item(plan, sky_str_of(""), part, is_spawned, err))
                return false;
        }
    }
    for (sky_saved_entity *item = plan->items.items; item && item < plan->items.items + plan->items.count;
         item++) {
        if (sky_plan_find(plan, item->saved_id))
            return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "two entities have the id %" PRIu64, item->saved_id);
        if (!sky_index_put(&plan->by_saved_id, item->saved_id, item))
            return sky_fail_memory(err);
    }
    return true;
}

/* Matching. Each of these gives a candidate for a saved entity, or NULL. */

typedef struct matcher {
    sky_plan *plan;
    sky_scene *scene;
    sky_index named; /* the first of the play's that is still unmatched, by the hash of its key */
} matcher;

typedef sky_entity *candidate_fn(const matcher *m, const sky_saved_entity *item);

static sky_str key_of(const sky_plan *plan, const sky_entity *entity)
{
    return sky_persist_key(plan->transfer->arena, sky_persist_name(entity), entity->id);
}

static bool is_named(const sky_saved_entity *item)
{
    return sky_str_starts_with(item->key, sky_str_of(SKY_NAMED_KEY));
}

static sky_entity *with_name_and_id(const matcher *m, const sky_saved_entity *item)
{
    sky_entity *entity = is_named(item) ? sky_scene_get(m->scene, item->saved_id) : NULL;
    return entity && sky_str_equal(key_of(m->plan, entity), item->key) ? entity : NULL;
}

static sky_entity *with_name(const matcher *m, const sky_saved_entity *item)
{
    return is_named(item) ? sky_index_get(&m->named, hash_of(item->key)) : NULL;
}

/* Another run of the game may have spawned anything under that id. */
static sky_entity *with_id(const matcher *m, const sky_saved_entity *item)
{
    sky_entity *entity = sky_scene_get(m->scene, item->saved_id);
    if (!entity || item->is_spawned == (sky_plan_original(m->plan, entity->id) != NULL))
        return NULL;
    if (!item->is_spawned)
        return entity;
    const sky_str prefab = sky_save_text(sky_json_get(item->image, "prefab"), "source");
    return sky_str_equal(prefab, sky_string_str(entity->prefab.source)) &&
                   (prefab.size > 0 ||
                    sky_str_equal(sky_save_text(item->image, "name"), sky_string_str(entity->name)))
               ? entity
               : NULL;
}

static bool match(const matcher *m, candidate_fn *candidate)
{
    sky_plan *plan = m->plan;
    for (size_t i = 0; i < plan->items.count; i++) {
        sky_saved_entity *item = &plan->items.items[i];
        sky_entity *entity = item->key.size > 0 && !item->entity ? candidate(m, item) : NULL;
        if (!entity || sky_index_get(&plan->by_present_id, entity->id))
            continue;
        item->entity = entity;
        if (!sky_index_put(&plan->by_present_id, entity->id, item))
            return false;
    }
    return true;
}

static bool find_named(matcher *m)
{
    const sky_entity_list list = sky_scene_with_component(m->scene, &sky_persist_def);
    for (size_t i = list.count; i-- > 0;) {
        sky_entity *entity = list.items[i];
        if (sky_persist_name(entity).size > 0 && !sky_index_get(&m->plan->by_present_id, entity->id) &&
            !sky_index_put(&m->named, hash_of(key_of(m->plan, entity)), entity))
            return false;
    }
    return true;
}

bool sky_plan_make(sky_plan *plan, const sky_transfer *transfer, const sky_json *save, sky_error *err)
{
    *plan = (sky_plan){transfer};
    if (!read_items(plan, sky_json_get(save, "entities"), err))
        return sky_save_blame(err);
    matcher m = {plan, transfer->sim->scene};
    bool ok = sky_originals_find(transfer->sim, &plan->originals) && match(&m, with_name_and_id) &&
              find_named(&m) && match(&m, with_name) && match(&m, with_id);
    SKY_JSON_EACH(key, sky_json_get(save, "destroyed"))
        ok = ok && sky_index_put(&plan->destroyed, hash_of(sky_json_str(key)), key);
    sky_index_free(&m.named);
    return (ok && !transfer->arena->failed) || sky_fail_memory(err);
}

sky_fate sky_plan_fate(const sky_plan *plan, const sky_entity *entity)
{
    const sky_entity *original = sky_plan_original(plan, entity->id);
    if (sky_index_get(&plan->by_present_id, entity->id))
        return SKY_FATE_RESTORED;
    if (!original)
        return SKY_FATE_SPAWNED_SINCE;
    sky_arena *arena = plan->transfer->arena;
    return sky_index_get(&plan->destroyed,
                         hash_of(sky_persist_key(arena, sky_persist_name(original), entity->id))) ||
                   sky_index_get(&plan->destroyed,
                                 hash_of(sky_persist_key(arena, sky_str_of(""), entity->id)))
               ? SKY_FATE_DESTROYED_IN_SAVE
               : SKY_FATE_ADDED_SINCE;
}

void sky_plan_free(sky_plan *plan)
{
    sky_array_free(&plan->items);
    sky_index_free(&plan->by_saved_id);
    sky_index_free(&plan->by_present_id);
    sky_index_free(&plan->originals);
    sky_index_free(&plan->destroyed);
}
