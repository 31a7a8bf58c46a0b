/* Records of one size, one for each entity. Their addresses hold, and their order means nothing. Zero is the
 * empty ledger. */
#pragma once
#include "scene/scene.h"

/* The first member of every record. */
typedef struct sky_ledger_entry {
    sky_id entity;
    bool is_seen; /* since the last sweep */
} sky_ledger_entry;

typedef struct sky_ledger {
    SKY_ARRAY(void *) records;
    sky_index by_entity;
} sky_ledger;

/* NULL when there is none. */
static inline void *sky_ledger_get(const sky_ledger *ledger, sky_id entity)
{
    return sky_index_get(&ledger->by_entity, entity);
}

/* The entity's record, now seen. A new one is zero but for its entry. NULL without memory. */
void *sky_ledger_see(sky_ledger *ledger, sky_id entity, size_t size);

/* Drops the records that have not been seen, and leaves the others unseen. `release` may be NULL. */
void sky_ledger_sweep(sky_ledger *ledger, void (*release)(void *record));

/* Of records that own nothing. `to` is zero, and is to be freed after a failure too. */
SKY_MUST_CHECK bool sky_ledger_copy(sky_ledger *to, const sky_ledger *from, size_t size);
void sky_ledger_free(sky_ledger *ledger, void (*release)(void *record));

/* Adds the records' digests whatever their order, and nothing when all of them are 0. */
void sky_ledger_hash(const sky_ledger *ledger, uint64_t (*digest)(const void *record), sky_hasher *hasher);

/* For those digests. What it is given must have no padding. */
static inline uint64_t sky_digest_of(const void *bytes, size_t size)
{
    return sky_hash_text((sky_str){bytes, size});
}
