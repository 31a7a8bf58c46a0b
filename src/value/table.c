/* One block holds a table's values, then its keys, then, for a large one, a hash index of slots. */
#include "value/table.h"

enum { LARGEST_SEARCHED = 8, LARGEST_CAPACITY = 1 << 30 };

/* A power of two, at least twice the capacity. */
static size_t bucket_count(uint32_t capacity)
{
    return capacity > LARGEST_SEARCHED ? (size_t)2 << (32 - __builtin_clz(capacity - 1)) : 0;
}

static size_t block_size(uint32_t capacity)
{
    return capacity * (sizeof(sky_value) + sizeof(sky_string *)) + bucket_count(capacity) * sizeof(uint32_t);
}

/* The hash index. Each bucket holds a slot plus one, or 0. That of a removed entry stays until the table is
 * compacted. */
static uint32_t *buckets_of(const sky_table *table)
{
    return (uint32_t *)(table->keys + table->capacity);
}

void sky_table_index_slot(sky_table *table, uint32_t slot)
{
    uint32_t *buckets = buckets_of(table);
    size_t mask = table->mask, at = sky_string_hash(table->keys[slot]) & mask;
    while (buckets[at])
        at = (at + 1) & mask;
    buckets[at] = slot + 1;
}

static inline void rebuild_index(sky_table *table)
{
    if (table->capacity <= LARGEST_SEARCHED)
        return;
    memset(buckets_of(table), 0, bucket_count(table->capacity) * sizeof(uint32_t));
    SKY_TABLE_EACH(slot, table)
        sky_table_index_slot(table, slot);
}

/* Hashes rule out most keys without a look at their text. */
__attribute__((noinline)) static uint32_t find_by_text(const sky_table *table, sky_string *key)
{
    uint32_t hash = sky_string_hash(key);
    if (table->capacity <= LARGEST_SEARCHED) {
        SKY_TABLE_EACH(slot, table) {
            if (sky_string_hash(table->keys[slot]) == hash && sky_string_equal(table->keys[slot], key))
                return slot;
        }
        return SKY_NO_SLOT;
    }
    const uint32_t *buckets = buckets_of(table);
    size_t mask = table->mask;
    for (size_t at = hash & mask; buckets[at]; at = (at + 1) & mask) {
        const sky_string *stored = table->keys[buckets[at] - 1];
        if (stored && stored->hash == hash && sky_string_equal(stored, key))
            return buckets[at] - 1;
    }
    return SKY_NO_SLOT;
}

/* Mostly the table holds that very string, and finding it takes no call. */
static inline uint32_t search(const sky_table *table, sky_string *key)
{
    if (table->capacity <= LARGEST_SEARCHED) {
        for (uint32_t slot = 0; slot < table->slots; slot++) {
            if (table->keys[slot] == key)
                return slot;
        }
    } else if (key->hash) {
        const uint32_t *buckets = buckets_of(table);
        size_t mask = table->mask;
        for (size_t at = key->hash & mask;; at = (at + 1) & mask) {
            if (!buckets[at])
                return SKY_NO_SLOT;
            const sky_string *stored = table->keys[buckets[at] - 1];
            if (stored == key)
                return buckets[at] - 1;
            if (stored && stored->hash == key->hash)
                break;
        }
    }
    return find_by_text(table, key);
}

uint32_t sky_table_search(const sky_table *table, sky_string *key)
{
    uint32_t slot = search(table, key);
    key->object.last_slot = (uint8_t)slot;
    return slot;
}

bool sky_table_init(sky_heap *heap, sky_table *table, uint32_t capacity)
{
    sky_value *block = capacity <= LARGEST_CAPACITY ? sky_heap_alloc(heap, block_size(capacity)) : NULL;
    if (!block)
        return false;
    *table = (sky_table){block, (sky_string **)(block + capacity), .capacity = capacity,
                         .mask = (uint32_t)SKY_MAX(bucket_count(capacity), 1) - 1};
    rebuild_index(table);
    return true;
}

/* Gives `to` a new block with the entries of `from` in their slots. Counts no references. */
static bool lay_out(sky_heap *heap, sky_table *to, const sky_table *from, uint32_t capacity)
{
    sky_table table;
    if (!sky_table_init(heap, &table, capacity))
        return false;
    table.slots = from->slots;
    table.count = from->count;
    for (uint32_t slot = 0; slot < from->slots; slot++) {
        table.values[slot] = from->values[slot];
        table.keys[slot] = from->keys[slot];
        if (capacity > LARGEST_SEARCHED && table.keys[slot])
            sky_table_index_slot(&table, slot);
    }
    *to = table;
    return true;
}

bool sky_table_grow(sky_heap *heap, sky_table *table)
{
    sky_table old = *table;
    if (!lay_out(heap, table, &old, SKY_MAX(old.capacity * 2, 2)))
        return false;
    sky_heap_release(heap, old.values, block_size(old.capacity));
    return true;
}

uint32_t sky_table_add(sky_heap *heap, sky_table *table, sky_string *key)
{
    heap->epoch += table->slots == table->capacity;
    uint32_t slot = sky_table_append(heap, table, key);
    if (slot != SKY_NO_SLOT)
        table->values[slot] = (sky_value){0};
    return slot;
}

static void compact(sky_table *table)
{
    uint32_t kept = 0;
    SKY_TABLE_EACH(slot, table) {
        table->keys[kept] = table->keys[slot];
        table->keys[kept]->object.last_slot = (uint8_t)kept;
        table->values[kept++] = table->values[slot];
    }
    table->slots = kept;
}

/* A mostly empty block would make every later compaction, and every copy, cost what the table once held. */
static void shrink(sky_heap *heap, sky_table *table)
{
    sky_table old = *table;
    uint32_t enough = SKY_MAX(old.count * 2, LARGEST_SEARCHED);
    if (enough * 2 <= old.capacity && lay_out(heap, table, &old, enough))
        sky_heap_release(heap, old.values, block_size(old.capacity));
    else
        rebuild_index(table);
}

void sky_table_remove(sky_heap *heap, sky_table *table, uint32_t slot)
{
    assert(slot < table->slots && table->keys[slot]);
    sky_string_release(heap, table->keys[slot]);
    table->keys[slot] = NULL;
    sky_replace(heap, &table->values[slot], (sky_value){0});
    table->count--;
    if (table->count <= table->slots / 2) {
        compact(table);
        shrink(heap, table);
    }
}

bool sky_table_copy(sky_heap *heap, sky_table *to, const sky_table *from)
{
    *to = (sky_table){0};
    if (from->slots > 0 && !lay_out(heap, to, from, from->slots))
        return false;
    SKY_TABLE_EACH(slot, to) {
        sky_string_retain(to->keys[slot]);
        sky_retain(to->values[slot]);
    }
    return true;
}

void sky_table_free(sky_heap *heap, sky_table *table)
{
    SKY_TABLE_EACH(slot, table) {
        sky_string_release(heap, table->keys[slot]);
        sky_release(heap, table->values[slot]);
    }
    sky_heap_release(heap, table->values, block_size(table->capacity));
    *table = (sky_table){0};
}
