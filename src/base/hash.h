/* XXH3 hashes of bytes and of state. Equal state hashes alike on every CPU. */
#pragma once
#include <string.h>

#include "base/geometry.h"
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

/* For sky_hash_uint. */
void sky_hash_flush(sky_hasher *hasher);

static inline void sky_hash_uint(sky_hasher *hasher, uint64_t value)
{
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes are defined on little-endian bytes");
    if (SKY_UNLIKELY(sizeof value > sizeof hasher->bytes - hasher->pending))
        sky_hash_flush(hasher);
    size_t pending = hasher->pending;
    memcpy(hasher->bytes + pending, &value, sizeof value);
    hasher->pending = pending + sizeof value;
}

/* Every NaN hashes alike, since CPUs disagree on its sign and payload. Takes floats too. */
void sky_hash_number(sky_hasher *hasher, double value);
void sky_hash_vec3(sky_hasher *hasher, sky_vec3 v);
void sky_hash_str(sky_hasher *hasher, sky_str text);
uint64_t sky_hash_finish(sky_hasher *hasher);
