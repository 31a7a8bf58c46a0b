#include "base/index.h"

#include <stdlib.h>
#include <string.h>

/* Ids come in runs and addresses in strides, so the bits are mixed before they choose an entry. */
static size_t home_of(const sky_index *index, uint64_t key)
{
    key *= 0x9e3779b97f4a7c15U;
    key ^= key >> 32;
    key *= 0xd6e8feb86659fd93U;
    return (key >> 32) & (index->capacity - 1);
}

/* The entry with this key, or the free one where it would go. */
static sky_index_entry *probe(const sky_index *index, uint64_t key)
{
    size_t at = home_of(index, key);
    while (index->entries[at].key && index->entries[at].key != key)
        at = (at + 1) & (index->capacity - 1);
    return &index->entries[at];
}

void *sky_index_get(const sky_index *index, uint64_t key)
{
    return index->count ? probe(index, key)->value : NULL;
}

bool sky_index_reserve(sky_index *index, size_t count)
{
    if (count <= index->capacity / 2)
        return true;
    sky_index grown = {.count = index->count, .capacity = SKY_MAX(index->capacity, 8)};
    while (count > grown.capacity / 2)
        grown.capacity *= 2;
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < index->capacity; i++) {
        if (index->entries[i].key)
            *probe(&grown, index->entries[i].key) = index->entries[i];
    }
    free(index->entries);
    *index = grown;
    return true;
}

bool sky_index_put(sky_index *index, uint64_t key, void *value)
{
    assert(key != 0);
    if (!index->count || !probe(index, key)->key) {
        if (!sky_index_reserve(index, index->count + 1))
            return false;
        index->count++;
    }
    *probe(index, key) = (sky_index_entry){key, value};
    return true;
}

void sky_index_remove(sky_index *index, uint64_t key)
{
    sky_index_entry *entry = index->count ? probe(index, key) : NULL;
    if (!entry || !entry->key)
        return;

    /* Entries that probed past the gap move back into it, so no tombstone is needed. */
    size_t mask = index->capacity - 1, gap = (size_t)(entry - index->entries);
    for (size_t at = (gap + 1) & mask; index->entries[at].key; at = (at + 1) & mask) {
        size_t from_home = (at - home_of(index, index->entries[at].key)) & mask;
        if (from_home >= ((at - gap) & mask)) {
            index->entries[gap] = index->entries[at];
            gap = at;
        }
    }
    index->entries[gap] = (sky_index_entry){0};
    index->count--;
}

void sky_index_clear(sky_index *index)
{
    if (index->count)
        memset(index->entries, 0, index->capacity * sizeof *index->entries);
    index->count = 0;
}

void sky_index_free(sky_index *index)
{
    free(index->entries);
    *index = (sky_index){0};
}
