#include "systems/saves/sights.h"

#include "sim/play.h"
#include "systems/saves/file.h"
#include "systems/saves/transfer.h"
#include "value/tagged.h"

static const char *const order_keys[SKY_SIGHT_KINDS] = {"slots", "saves"};

static sky_json *names_json(const sky_slots *slots, sky_arena *arena)
{
    sky_json *object = sky_json_object(arena);
    SKY_JSON_EACH(name, sky_slots_list(slots, arena))
        sky_json_add_copy(arena, object, sky_json_str(name), sky_json_bool(arena, true));
    return object;
}

/* Without those that cannot be read. */
static sky_json *details_json(sky_sim *sim, const sky_slots *slots, sky_arena *arena)
{
    static const char *const keys[][2] = {{"slot", "slot"},          {"meta", "meta"},
                                          {"play_time", "playTime"}, {"saved_at", "savedAt"},
                                          {"version", "version"},    {"scene", "scene"}};
    sky_json *list = sky_json_array(arena);
    SKY_JSON_EACH(name, sky_slots_list(slots, arena)) {
        sky_arena scratch = {0};
        sky_json *summary;
        sky_error problem = {0};
        sky_json *details =
            sky_transfer_read(&(sky_transfer){sim, &scratch}, sky_json_str(name), &summary, &problem)
                ? sky_json_push(list, sky_json_object(arena))
                : NULL;
        for (size_t i = 0; details && i < SKY_COUNT(keys); i++)
            sky_json_add(details, keys[i][0], sky_json_copy(arena, sky_json_get(summary, keys[i][1])));
        arena->failed |= scratch.failed || problem.code == SKY_ERR_OUT_OF_MEMORY;
        sky_arena_free(&scratch);
    }
    return list;
}

/* A folder that cannot be used looks empty. `saves` is NULL while editing. */
static bool look(sky_sim *sim, sky_saves *saves, sky_sight_kind kind, sky_sight *sight)
{
    sky_slots slots;
    sky_error unused;
    if (!sky_slots_open(&slots, sim, &unused))
        slots.on_disk = false;
    const uint64_t stamp = sky_slots_stamp(&slots);
    if (stamp == sight->stamp)
        return true;
    sky_arena arena = {0};
    sky_value value;
    sky_json *order = sky_json_object(&arena);
    const sky_json *json = sky_json_add(order, order_keys[kind],
                                        kind == SKY_SIGHT_NAMES ? names_json(&slots, &arena)
                                                                : details_json(sim, &slots, &arena));
    const bool ok = !arena.failed && sky_value_from_tagged_json(sim->config.heap, json, &value);
    if (ok) {
        sky_replace(sim->config.heap, &sight->value, value);
        sight->stamp = stamp;
    }
    if (ok && saves)
        sky_system_note(sim, &sky_saves_system, order);
    sky_arena_free(&arena);
    return ok;
}

bool sky_sight_get(sky_vm *vm, sky_sight_kind kind, sky_value *sight)
{
    sky_sim *sim = sky_sim_of(vm);
    sky_saves *saves = sky_saves_of(sim);
    sky_sight passing = {0}, *latest = saves ? &saves->sights[kind] : &passing;
    const uint64_t next_frame = sky_record_frame(sim) + 1;
    if (!sim->record.plays_back && latest->held_till != next_frame && !look(sim, saves, kind, latest))
        return false;
    if (vm == &sim->vm)
        latest->held_till = next_frame;
    if (latest->value.kind != (kind == SKY_SIGHT_NAMES ? SKY_MAP : SKY_LIST)) { /* from a replay */
        sky_release(vm->heap, passing.value);
        return kind == SKY_SIGHT_NAMES ? sky_map_new(vm->heap, 0, sight) : sky_list_new(vm->heap, 0, sight);
    }
    *sight = saves ? sky_retain(latest->value) : passing.value;
    return true;
}

bool sky_order_is_sight(const sky_json *order)
{
    return sky_json_get(order, order_keys[SKY_SIGHT_NAMES]) ||
           sky_json_get(order, order_keys[SKY_SIGHT_DETAILS]);
}

bool sky_sight_obey(sky_saves *saves, const sky_json *order)
{
    const sky_sight_kind kind =
        sky_json_get(order, order_keys[SKY_SIGHT_NAMES]) ? SKY_SIGHT_NAMES : SKY_SIGHT_DETAILS;
    sky_value value;
    if (!sky_value_from_tagged_json(saves->heap, sky_json_get(order, order_keys[kind]), &value))
        return false;
    sky_replace(saves->heap, &saves->sights[kind].value, value);
    saves->sights[kind].stamp = 0;
    return true;
}
