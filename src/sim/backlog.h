/* The events and contacts that a script was sent while the game's pause had stopped it. NULL is the empty
 * backlog. */
#pragma once
#include "sim/contacts.h"

enum { SKY_MAX_BACKLOG = 256 };

typedef struct sky_backlog {
    SKY_ARRAY(sky_occurrence) ring; /* owns the names and the payloads */
    uint32_t oldest;
    bool has_overflowed;
    sky_contact_list contacts;
} sky_backlog;

/* Retains the event's values. When it is full, the oldest event gives way. False without memory. */
SKY_MUST_CHECK bool sky_backlog_add(sky_backlog **backlog, sky_heap *heap, const sky_occurrence *event);

/* Oldest first: NULL past the last. */
const sky_occurrence *sky_backlog_at(const sky_backlog *backlog, size_t index);

/* False without memory, and then `to` is empty. */
SKY_MUST_CHECK bool sky_backlog_copy(sky_backlog **to, const sky_backlog *from);
void sky_backlog_hash(const sky_backlog *backlog, sky_hasher *hasher);
void sky_backlog_free(sky_backlog *backlog, sky_heap *heap);
