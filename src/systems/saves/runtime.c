#include "systems/saves/runtime.h"

#include <inttypes.h>

#include "base/number.h"
#include "sim/play.h"
#include "systems/saves/file.h"
#include "value/tagged.h"

/* Events */

static bool is_notice(const sky_event *event)
{
    static const char *const names[] = {SKY_SAVED_EVENT, SKY_LOADED_EVENT, SKY_SAVE_FAILED_EVENT,
                                        SKY_LOAD_FAILED_EVENT, NULL};
    return event->sender.kind == SKY_NONE && !event->receiver &&
           sky_name_index(names, sky_string_str(event->name)) != SKY_NOT_FOUND;
}

sky_json *sky_event_to_json(sky_arena *arena, const sky_string *name, sky_value payload, sky_value sender)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(name)));
    if (payload.kind != SKY_NONE)
        sky_json_add(json, "payload", sky_value_to_tagged_json(arena, payload));
    if (sender.kind == SKY_ENTITY)
        sky_json_add(json, "sender", sky_value_to_tagged_json(arena, sender));
    return json;
}

bool sky_event_from_json(sky_heap *heap, const sky_json *json, sky_string **name, sky_value *payload)
{
    if (!(*name = sky_string_intern(heap, sky_save_text(json, "name"))))
        return false;
    if (sky_value_from_tagged_json(heap, sky_json_get(json, "payload"), payload))
        return true;
    sky_string_release(heap, *name);
    return false;
}

static sky_json *events_json(sky_arena *arena, const sky_event_queue *sent)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < sent->count; i++) {
        const sky_event *event = &sent->items[i];
        if (is_notice(event))
            continue;
        sky_json *json =
            sky_json_push(list, sky_event_to_json(arena, event->name, event->payload, event->sender));
        if (event->receiver)
            sky_json_add(json, "receiver",
                         sky_value_to_tagged_json(arena, sky_entity_reference(event->receiver, 0)));
    }
    return list;
}

static void keep_only_notices(sky_events *events, sky_heap *heap)
{
    size_t kept = 0;
    for (size_t i = 0; i < events->sent.count; i++) {
        const sky_event event = events->sent.items[i];
        if (is_notice(&event)) {
            events->sent.items[kept++] = event;
        } else {
            sky_string_release(heap, event.name);
            sky_release(heap, event.payload);
        }
    }
    events->sent.count = events->broadcasts_sent = kept;
}

static bool restore_events(sky_sim *sim, const sky_json *list)
{
    sky_events *events = &sim->events;
    keep_only_notices(events, sim->config.heap);
    for (const sky_json *json = sky_json_first(list); json && events->sent.count < SKY_MAX_EVENTS;
         json = json->next) {
        const sky_value receiver = sky_tagged_entity(sky_json_get(json, "receiver"));
        sky_event event = {.sender = sky_tagged_entity(sky_json_get(json, "sender")),
                           .receiver = receiver.kind == SKY_ENTITY ? receiver.id : 0};
        if (!sky_events_reserve(events, 1, !event.receiver) ||
            !sky_event_from_json(sim->config.heap, json, &event.name, &event.payload))
            return false;
        sky_events_send(events, event);
    }
    return true;
}

/* The clock */

typedef struct dial {
    const char *key;
    size_t offset;
    double most;
} dial;

static const dial dials[] = {
    {"unscaledTime", offsetof(sky_game_clock, unscaled_time), INFINITY},
    {"scale", offsetof(sky_game_clock, requested.scale), SKY_MAX_TIME_SCALE},
    {"scaleInForce", offsetof(sky_game_clock, in_force.scale), SKY_MAX_TIME_SCALE},
    {"stopSeconds", offsetof(sky_game_clock, stop.seconds), INFINITY},
    {"stopScale", offsetof(sky_game_clock, stop.scale), 1},
    {"nextStopSeconds", offsetof(sky_game_clock, requested_stop.seconds), INFINITY},
    {"nextStopScale", offsetof(sky_game_clock, requested_stop.scale), 1},
};

static sky_json *clock_json(sky_arena *arena, const sky_game_clock *clock)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "paused", sky_json_bool(arena, clock->requested.paused));
    sky_json_add(json, "pausedInForce", sky_json_bool(arena, clock->in_force.paused));
    for (size_t i = 0; i < SKY_COUNT(dials); i++)
        sky_json_add(json, dials[i].key, sky_json_number(arena, SKY_FIELD_READ(double, &dials[i], clock)));
    return json;
}

static bool read_dial(const sky_json *object, const char *key, double most, double *number, sky_error *err)
{
    const sky_json *json = sky_json_get(object, key);
    if (!sky_json_is(json, SKY_JSON_NUMBER) || !isfinite(json->number) || json->number < 0 ||
        json->number > most)
        return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "its %s is missing or out of range", key);
    *number = json->number;
    return true;
}

static bool restore_clock(sky_sim *sim, const sky_json *runtime, sky_error *err)
{
    const sky_json *json = sky_json_get(runtime, "clock");
    double frame;
    for (size_t i = 0; i < SKY_COUNT(dials); i++) {
        if (!read_dial(json, dials[i].key, dials[i].most, &SKY_FIELD_PLACE(double, &dials[i], &sim->clock),
                       err))
            return false;
    }
    if (!read_dial(runtime, "time", INFINITY, &sim->vm.time, err) ||
        !read_dial(runtime, "frame", 0x1p53, &frame, err))
        return false;
    sim->vm.frame_shift = (uint64_t)frame - sim->vm.frame;
    sim->clock.requested.paused = sky_save_flag(json, "paused");
    sim->clock.in_force.paused = sky_save_flag(json, "pausedInForce");
    return true;
}

/* The whole */

/* The generator is in texts, since most readers of JSON would round it. */
sky_json *sky_runtime_to_json(const sky_transfer *t)
{
    sky_arena *arena = t->arena;
    const sky_vm *vm = &t->sim->vm;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "time", sky_json_number(arena, vm->time));
    sky_json_add(json, "frame", sky_json_uint(arena, sky_vm_game_frame(vm)));
    sky_json *random = sky_json_add(json, "rng", sky_json_array(arena));
    sky_json_push(random, sky_json_text(arena, sky_arena_printf(arena, "%" PRIu64, vm->random.state)));
    sky_json_push(random, sky_json_text(arena, sky_arena_printf(arena, "%" PRIu64, vm->random.increment)));
    sky_json_add(json, "clock", clock_json(arena, &t->sim->clock));
    sky_json_add(json, "events", events_json(arena, &t->sim->events.sent));
    return json;
}

bool sky_runtime_restore(const sky_transfer *t, const sky_json *runtime, sky_error *err)
{
    const sky_json *rng = sky_json_get(runtime, "rng");
    sky_random *random = &t->sim->vm.random;
    if (!sky_parse_uint64(sky_json_str(sky_json_at(rng, 0)), &random->state) ||
        !sky_parse_uint64(sky_json_str(sky_json_at(rng, 1)), &random->increment) ||
        random->increment % 2 == 0)
        return sky_fail(err, SKY_ERR_SAVE_CORRUPTED, "it has no state of the random generator");
    return restore_clock(t->sim, runtime, err) &&
           (restore_events(t->sim, sky_json_get(runtime, "events")) || sky_fail_memory(err));
}
