#include "systems/navigation/ledger.h"

static sky_ledger_entry *add(sky_ledger *ledger, sky_id entity, size_t size)
{
    sky_ledger_entry *entry =
        sky_array_reserve(&ledger->records, ledger->records.count + 1) ? calloc(1, size) : NULL;
    if (!entry || !sky_index_put(&ledger->by_entity, entity, entry)) {
        free(entry);
        return NULL;
    }
    entry->entity = entity;
    return ledger->records.items[ledger->records.count++] = entry;
}

void *sky_ledger_see(sky_ledger *ledger, sky_id entity, size_t size)
{
    sky_ledger_entry *entry = sky_ledger_get(ledger, entity);
    if (entry || (entry = add(ledger, entity, size)))
        entry->is_seen = true;
    return entry;
}

static void destroy(void *record, void (*release)(void *record))
{
    if (release)
        release(record);
    free(record);
}

void sky_ledger_sweep(sky_ledger *ledger, void (*release)(void *record))
{
    size_t kept = 0;
    for (size_t i = 0; i < ledger->records.count; i++) {
        sky_ledger_entry *entry = ledger->records.items[i];
        if (entry->is_seen) {
            entry->is_seen = false;
            ledger->records.items[kept++] = entry;
        } else {
            sky_index_remove(&ledger->by_entity, entry->entity);
            destroy(entry, release);
        }
    }
    ledger->records.count = kept;
}

bool sky_ledger_copy(sky_ledger *to, const sky_ledger *from, size_t size)
{
    for (size_t i = 0; i < from->records.count; i++) {
        const sky_ledger_entry *entry = from->records.items[i];
        void *copy = add(to, entry->entity, size);
        if (!copy)
            return false;
        memcpy(copy, entry, size);
    }
    return true;
}

void sky_ledger_free(sky_ledger *ledger, void (*release)(void *record))
{
    for (size_t i = 0; i < ledger->records.count; i++)
        destroy(ledger->records.items[i], release);
    sky_array_free(&ledger->records);
    sky_index_free(&ledger->by_entity);
}

void sky_ledger_hash(const sky_ledger *ledger, uint64_t (*digest)(const void *record), sky_hasher *hasher)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < ledger->records.count; i++)
        sum += digest(ledger->records.items[i]);
    if (sum != 0)
        sky_hash_uint(hasher, sum);
}
