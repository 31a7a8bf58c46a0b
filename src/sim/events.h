/* Events. Those sent in one tick arrive in the next, in the order they were sent.
 *
 * As a tick begins they are chained by receiver, and broadcasts by name, so a script visits only the events
 * that are meant for it. */
#pragma once
#include "sim/roster.h"

enum { SKY_MAX_EVENTS = 100000 }; /* in one tick */
#define SKY_NO_EVENT UINT32_MAX

typedef struct sky_event {
    sky_string *name; /* interned */
    sky_value payload, sender;
    sky_id receiver; /* 0 for everyone */
    uint32_t next;   /* the next one in its chain */
} sky_event;

typedef SKY_ARRAY(sky_event) sky_event_queue;

typedef struct sky_events {
    sky_event_queue sent, arrived;
    size_t broadcasts_sent;
    sky_index first_broadcast; /* by the address of the name */
} sky_events;

/* Makes room to send `count` more, so that sending them cannot fail. */
SKY_MUST_CHECK static inline bool sky_events_reserve(sky_events *events, size_t count, bool broadcasts)
{
    return sky_array_reserve(&events->sent, events->sent.count + count) &&
           (!broadcasts || sky_index_reserve(&events->first_broadcast, events->broadcasts_sent + count));
}

/* Takes the event's name and payload. There must be room. */
static inline void sky_events_send(sky_events *events, sky_event event)
{
    assert(events->sent.count < events->sent.capacity);
    /* Word by word: a copy of the whole would be built in memory first, and stall on its narrow stores. */
    sky_event *sent = &events->sent.items[events->sent.count++];
    sent->name = event.name;
    sky_value_store(&sent->payload, event.payload);
    sky_value_store(&sent->sender, event.sender);
    sent->receiver = event.receiver;
    events->broadcasts_sent += event.receiver == 0;
}

/* What was sent arrives, in the inboxes of the actors. */
void sky_events_begin_tick(sky_events *events, sky_roster *roster);

/* Who events are delivered to. */
typedef struct sky_listener {
    sky_vm *vm;
    sky_script *script;
    bool is_stopped;       /* it hears only of a pause and of its end */
    sky_backlog **backlog; /* where a script that is stopped keeps the other events; NULL to drop them */
} sky_listener;

/* Fires the script's handlers for the chain that starts at `inbox`, and for broadcasts. Gives SKY_NO_EVENT,
 * or the event that a run is held in. To go on, pass that as `from`, with the script's progress; else 0 and
 * 0. */
uint32_t sky_events_deliver(const sky_events *events, const sky_listener *listener, uint32_t inbox,
                            uint32_t from, size_t progress);
void sky_events_end_tick(sky_events *events, sky_heap *heap);

/* Between ticks, fills `to`, which is zero. False without memory. */
SKY_MUST_CHECK bool sky_events_copy(sky_events *to, const sky_events *from);
void sky_events_hash(const sky_events *events, sky_hasher *hasher);
void sky_events_free(sky_events *events, sky_heap *heap);
