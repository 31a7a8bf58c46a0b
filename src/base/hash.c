#include "base/hash.h"

#include <math.h>
#include <xxhash.h>

uint64_t sky_hash_text(sky_str text)
{
    return XXH3_64bits(text.data, text.size);
}

/* Each block is hashed with the digest so far as its seed, so a hasher needs no allocated state. */
static void absorb(sky_hasher *hasher, const void *bytes, size_t size)
{
    hasher->digest = XXH3_64bits_withSeed(bytes, size, hasher->digest);
}

void sky_hash_flush(sky_hasher *hasher)
{
    absorb(hasher, hasher->bytes, hasher->pending);
    hasher->pending = 0;
}

static void feed(sky_hasher *hasher, const void *bytes, size_t size)
{
    if (size > sizeof hasher->bytes - hasher->pending)
        sky_hash_flush(hasher);
    if (size > sizeof hasher->bytes) {
        absorb(hasher, bytes, size);
    } else if (size > 0) {
        memcpy(hasher->bytes + hasher->pending, bytes, size);
        hasher->pending += size;
    }
}

void sky_hash_number(sky_hasher *hasher, double value)
{
    uint64_t bits = UINT64_MAX;
    if (!isnan(value))
        memcpy(&bits, &value, sizeof bits);
    sky_hash_uint(hasher, bits);
}

void sky_hash_vec3(sky_hasher *hasher, sky_vec3 v)
{
    sky_hash_number(hasher, v.x);
    sky_hash_number(hasher, v.y);
    sky_hash_number(hasher, v.z);
}

void sky_hash_str(sky_hasher *hasher, sky_str text)
{
    sky_hash_uint(hasher, text.size);
    feed(hasher, text.data, text.size);
}

uint64_t sky_hash_finish(sky_hasher *hasher)
{
    sky_hash_flush(hasher);
    return hasher->digest;
}
