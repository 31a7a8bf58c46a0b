#include "sim/events.h"

#include "sim/clock.h"
#include "value/convert.h"
#include "wander/vm/vm.h"

/* A script that listens for more names than this looks at every event, which is simpler than merging. */
enum { MOST_MERGED_CHAINS = 32 };

static uint32_t first_broadcast(const sky_events *events, const sky_string *name)
{
    const sky_event *first = sky_index_get(&events->first_broadcast, sky_address_key(name));
    return first ? (uint32_t)(first - events->arrived.items) : SKY_NO_EVENT;
}

void sky_events_begin_tick(sky_events *events, sky_roster *roster)
{
    sky_event_queue empty = events->arrived;
    events->arrived = events->sent;
    events->sent = empty;
    events->broadcasts_sent = 0;

    /* Going backwards leaves each chain in the order of sending. */
    for (uint32_t i = (uint32_t)events->arrived.count; i-- > 0;) {
        sky_event *event = &events->arrived.items[i];
        sky_actor *receiver = event->receiver ? sky_roster_find(roster, event->receiver) : NULL;
        if (receiver) {
            event->next = receiver->inbox;
            receiver->inbox = i;
            sky_roster_alert(roster, receiver);
        } else if (!event->receiver) {
            event->next = first_broadcast(events, event->name);
            sky_index_put(&events->first_broadcast, sky_address_key(event->name), event);
        }
    }
}

static bool handles(const sky_script *script, const sky_string *name)
{
    const sky_handlers *handlers = &script->program->handlers[SKY_ON_EVENT];
    for (size_t i = 0; i < handlers->count; i++) {
        if (handlers->items[i].argument == name)
            return true;
    }
    return false;
}

SKY_COLD static bool offer_to_stopped(const sky_listener *listener, const sky_occurrence *event,
                                      size_t progress)
{
    sky_vm *vm = listener->vm;
    sky_str name = sky_string_str(event->argument);
    if (sky_str_is(name, SKY_PAUSE_EVENT) || sky_str_is(name, SKY_RESUME_EVENT))
        return sky_script_fire(vm, listener->script, event, progress);
    if (listener->backlog && handles(listener->script, event->argument) &&
        !sky_backlog_add(listener->backlog, vm->heap, event)) {
        sky_error_set(&vm->error, SKY_ERR_MEMORY_LIMIT,
                      "there is no memory left to hold an event through the pause");
        vm->host->report(vm->host->context, NULL, &vm->error);
    }
    return true;
}

/* False when a run is held, or nothing more can run. Looking for a handler costs the tick too, or events that
 * nobody handles would be work without a bound. */
SKY_INLINE bool fire(const sky_listener *listener, const sky_event *event, size_t progress)
{
    sky_vm *vm = listener->vm;
    sky_script *script = listener->script;
    int64_t steps_before = vm->tick_steps;
    const sky_occurrence occurrence = {SKY_ON_EVENT, event->name, event->sender, event->payload};
    if ((!event->receiver || event->receiver == script->self.id) &&
        !(listener->is_stopped ? offer_to_stopped(listener, &occurrence, progress)
                               : sky_script_fire(vm, script, &occurrence, progress)))
        return false;
    size_t looking = script->program->handlers[SKY_ON_EVENT].count / SKY_HANDLERS_PER_STEP;
    return sky_script_charge_tick(vm, script, looking + (progress == 0 && vm->tick_steps == steps_before));
}

/* Gives the event at which it ended early, or SKY_NO_EVENT. */
static uint32_t deliver_by_search(const sky_events *events, const sky_listener *listener, uint32_t from,
                                  size_t progress)
{
    for (uint32_t i = from; i < events->arrived.count; i++) {
        if (!fire(listener, &events->arrived.items[i], i == from ? progress : 0))
            return i;
    }
    return SKY_NO_EVENT;
}

static uint32_t deliver_chain(const sky_events *events, const sky_listener *listener, uint32_t at)
{
    while (at != SKY_NO_EVENT && fire(listener, &events->arrived.items[at], 0))
        at = events->arrived.items[at].next;
    return at;
}

/* Adds the heads of the broadcast chains that the script has handlers for. False when they do not fit. */
static bool find_chains(const sky_events *events, const sky_handlers *handlers, uint32_t *heads,
                        size_t *count)
{
    for (size_t i = 0; i < handlers->count; i++) {
        uint32_t head = first_broadcast(events, handlers->items[i].argument);
        size_t known = 0;
        while (known < *count && heads[known] != head)
            known++;
        if (head == SKY_NO_EVENT || known < *count)
            continue;
        if (*count == MOST_MERGED_CHAINS)
            return false;
        heads[(*count)++] = head;
    }
    return true;
}

static uint32_t deliver(const sky_events *events, const sky_listener *listener, uint32_t inbox, uint32_t from,
                        size_t progress)
{
    const sky_handlers *handlers = &listener->script->program->handlers[SKY_ON_EVENT];
    if (handlers->count == 0)
        return SKY_NO_EVENT;
    if (events->first_broadcast.count == 0 && progress == 0 && from == 0)
        return deliver_chain(events, listener, inbox);
    uint32_t heads[MOST_MERGED_CHAINS];
    size_t count = 1;
    heads[0] = inbox;
    if (events->first_broadcast.count > 0 && !find_chains(events, handlers, heads, &count))
        return deliver_by_search(events, listener, from, progress);
    for (;;) {
        uint32_t *earliest = heads;
        for (size_t i = 1; i < count; i++)
            earliest = heads[i] < *earliest ? &heads[i] : earliest;
        uint32_t at = *earliest;
        if (at == SKY_NO_EVENT ||
            (at >= from && !fire(listener, &events->arrived.items[at], at == from ? progress : 0)))
            return at;
        *earliest = events->arrived.items[at].next;
    }
}

uint32_t sky_events_deliver(const sky_events *events, const sky_listener *listener, uint32_t inbox,
                            uint32_t from, size_t progress)
{
    uint32_t last = deliver(events, listener, inbox, from, progress);
    return listener->vm->hold.handler ? last : SKY_NO_EVENT;
}

static void empty_queue(sky_event_queue *queue, sky_heap *heap)
{
    for (size_t i = 0; i < queue->count; i++) {
        sky_string_release(heap, queue->items[i].name);
        sky_release(heap, queue->items[i].payload);
    }
    queue->count = 0;
}

void sky_events_end_tick(sky_events *events, sky_heap *heap)
{
    for (size_t i = 0; events->first_broadcast.count > 0; i++)
        sky_index_remove(&events->first_broadcast, sky_address_key(events->arrived.items[i].name));
    empty_queue(&events->arrived, heap);
}

bool sky_events_copy(sky_events *to, const sky_events *from)
{
    for (size_t i = 0; i < from->sent.count; i++) {
        const sky_event *event = &from->sent.items[i];
        if (!sky_events_reserve(to, 1, event->receiver == 0))
            return false;
        sky_string_retain(event->name);
        sky_retain(event->payload);
        sky_events_send(to, *event);
    }
    return true;
}

void sky_events_hash(const sky_events *events, sky_hasher *hasher)
{
    sky_hash_uint(hasher, events->sent.count);
    for (size_t i = 0; i < events->sent.count; i++) {
        const sky_event *event = &events->sent.items[i];
        sky_hash_str(hasher, sky_string_str(event->name));
        sky_value_hash(hasher, event->payload);
        sky_value_hash(hasher, event->sender);
        sky_hash_uint(hasher, event->receiver);
    }
}

void sky_events_free(sky_events *events, sky_heap *heap)
{
    empty_queue(&events->sent, heap);
    empty_queue(&events->arrived, heap);
    sky_array_free(&events->sent);
    sky_array_free(&events->arrived);
    sky_index_free(&events->first_broadcast);
}
