/* Strings to values, in the order of insertion: the inside of a map, and an entity's vars.
 * Zero is the empty table. An entry keeps its slot until something is removed. */
#pragma once
#include "value/string.h"

typedef struct sky_table {
    sky_value *values;
    sky_string **keys; /* NULL in the slot of a removed entry */
    uint32_t slots;    /* in use, those of removed entries included */
    uint32_t count, capacity;
    uint32_t mask; /* the size of its hash index, less 1; 0 for a small table, which has none */
} sky_table;

#define SKY_NO_SLOT UINT32_MAX

/* Walks the slots that hold an entry. */
#define SKY_TABLE_EACH(slot, table) \
    for (uint32_t slot = 0; (slot) < (table)->slots; (slot)++) /* NOLINT(bugprone-macro-parentheses) */ \
        if ((table)->keys[slot])

/* For the functions below. */
uint32_t sky_table_search(const sky_table *table, sky_string *key);
void sky_table_index_slot(sky_table *table, uint32_t slot);
SKY_MUST_CHECK bool sky_table_grow(sky_heap *heap, sky_table *table);

/* The key's slot, or SKY_NO_SLOT. */
SKY_INLINE uint32_t sky_table_find(const sky_table *table, sky_string *key)
{
    uint32_t guess = key->object.last_slot;
    return SKY_LIKELY(guess < table->slots && table->keys[guess] == key) ? guess
                                                                         : sky_table_search(table, key);
}

/* Appends a key that is not there yet, and returns its slot: SKY_NO_SLOT without memory. It may move
 * `values`, and leaves the new one for the caller to fill. */
static inline uint32_t sky_table_append(sky_heap *heap, sky_table *table, sky_string *key)
{
    if (table->slots == table->capacity && !sky_table_grow(heap, table))
        return SKY_NO_SLOT;
    uint32_t slot = table->slots++;
    table->count++;
    table->keys[slot] = sky_string_retain(key);
    key->object.last_slot = (uint8_t)slot;
    if (table->mask)
        sky_table_index_slot(table, slot);
    return slot;
}

/* The same for an entity's vars. The value is unset, and a move begins a new epoch of the heap. */
uint32_t sky_table_add(sky_heap *heap, sky_table *table, sky_string *key);

/* Makes an empty table with room for `capacity` entries, which is not 0. */
SKY_MUST_CHECK bool sky_table_init(sky_heap *heap, sky_table *table, uint32_t capacity);

/* Releases an entry, in amortized constant time. It may give the others new slots; `add` never does. */
void sky_table_remove(sky_heap *heap, sky_table *table, uint32_t slot);

/* Fills the empty table `to` with the same entries in the same slots, retained. */
SKY_MUST_CHECK bool sky_table_copy(sky_heap *heap, sky_table *to, const sky_table *from);
void sky_table_free(sky_heap *heap, sky_table *table);
