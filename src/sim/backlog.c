#include "sim/backlog.h"

#include "value/convert.h"

static sky_value name_of(const sky_occurrence *event)
{
    return sky_string_value((sky_string *)event->argument);
}

static void retain(const sky_occurrence *event)
{
    sky_retain(name_of(event));
    sky_retain(event->payload);
}

static void release(sky_heap *heap, const sky_occurrence *event)
{
    sky_release(heap, name_of(event));
    sky_release(heap, event->payload);
}

static size_t count_of(const sky_backlog *backlog)
{
    return backlog ? backlog->ring.count : 0;
}

bool sky_backlog_add(sky_backlog **backlog, sky_heap *heap, const sky_occurrence *event)
{
    sky_backlog *b = *backlog ? *backlog : (*backlog = calloc(1, sizeof *b));
    if (count_of(b) == SKY_MAX_BACKLOG) {
        release(heap, &b->ring.items[b->oldest]);
        b->ring.items[b->oldest] = *event;
        b->oldest = (b->oldest + 1) % SKY_MAX_BACKLOG;
        b->has_overflowed = true;
    } else if (!b || !sky_array_push(&b->ring, *event)) {
        return false;
    }
    retain(event);
    return true;
}

const sky_occurrence *sky_backlog_at(const sky_backlog *backlog, size_t index)
{
    return index < count_of(backlog) ? &backlog->ring.items[(backlog->oldest + index) % SKY_MAX_BACKLOG]
                                     : NULL;
}

bool sky_backlog_copy(sky_backlog **to, const sky_backlog *from)
{
    *to = NULL;
    if (!from)
        return true;
    sky_backlog *copy = calloc(1, sizeof *copy);
    if (!copy || !sky_array_reserve(&copy->ring, from->ring.count) ||
        !sky_contact_list_copy(&copy->contacts, &from->contacts)) {
        sky_backlog_free(copy, NULL); /* it holds no value yet */
        return false;
    }
    for (size_t i = 0; i < from->ring.count; i++) {
        copy->ring.items[copy->ring.count++] = *sky_backlog_at(from, i);
        retain(&copy->ring.items[i]);
    }
    copy->has_overflowed = from->has_overflowed;
    *to = copy;
    return true;
}

void sky_backlog_hash(const sky_backlog *backlog, sky_hasher *hasher)
{
    sky_hash_uint(hasher, count_of(backlog));
    for (size_t i = 0; i < count_of(backlog); i++) {
        const sky_occurrence *event = sky_backlog_at(backlog, i);
        sky_hash_str(hasher, sky_string_str(event->argument));
        sky_value_hash(hasher, event->payload);
        sky_value_hash(hasher, event->other);
    }
    if (backlog)
        sky_contact_list_hash(&backlog->contacts, hasher);
}

void sky_backlog_free(sky_backlog *backlog, sky_heap *heap)
{
    if (!backlog)
        return;
    for (size_t i = 0; i < backlog->ring.count; i++)
        release(heap, &backlog->ring.items[i]);
    sky_array_free(&backlog->ring);
    sky_array_free(&backlog->contacts);
    free(backlog);
}
