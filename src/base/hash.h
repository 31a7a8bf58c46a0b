/* XXH3 hashes of bytes and of state. Equal state hashes alike on every CPU. */
#pragma once
#include "base/str.h"

uint64_t sky_hash_text(sky_str text);

/* Hashes a stream of values. Zero is a fresh hasher. */
typedef struct sky_hasher {
    uint64_t digest;
    size_t pending;
    struct sky_index
        *known; /* NULL, or a place to keep the digests of parts that come up again, by address */
    unsigned char bytes[4096];
} sky_hasher;

void sky_hash_uint(sky_hasher *hasher, uint64_t value);

/* Every NaN hashes alike, since CPUs disagree on its sign and payload. Takes floats too. */
void sky_hash_number(sky_hasher *hasher, double value);
void sky_hash_str(sky_hasher *hasher, sky_str text);
uint64_t sky_hash_finish(sky_hasher *hasher);
