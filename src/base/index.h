/* A hash table from non-zero 64-bit keys (ids, addresses, hashes) to pointers. Zero is the empty index.
 * The order of its entries is arbitrary: walk them only to free what they point to. */
#pragma once
#include "base/common.h"

typedef struct sky_index_entry {
    uint64_t key; /* 0 in a free entry */
    void *value;
} sky_index_entry;

typedef struct sky_index {
    sky_index_entry *entries;
    size_t count, capacity;
} sky_index;

static inline uint64_t sky_address_key(const void *address)
{
    return (uintptr_t)address;
}

/* NULL when the key is absent. */
void *sky_index_get(const sky_index *index, uint64_t key);

/* Adds or replaces. The table never shrinks, so this cannot fail up to a count it has held or reserved. */
bool sky_index_put(sky_index *index, uint64_t key, void *value);
bool sky_index_reserve(sky_index *index, size_t count);
void sky_index_remove(sky_index *index, uint64_t key);
void sky_index_clear(sky_index *index);
void sky_index_free(sky_index *index);
