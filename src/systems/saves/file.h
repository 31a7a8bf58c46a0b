/* The bytes of a saved game: JSON with a checksum, in gzip or plain. */
#pragma once
#include "base/json.h"

#define SKY_SAVE_FORMAT "skywalker.save"

enum { SKY_SAVE_FORMAT_VERSION = 1, SKY_MAX_SAVE_SIZE = 64 << 20 };

/* Adds `hash` to the object and fills `bytes`, which it has then read back once. Fails with limit_exceeded.
 */
bool sky_save_seal(sky_arena *arena, sky_json *save, bool compress, sky_buf *bytes, sky_error *err);

/* The object without its `hash`, with a whole `version`. NULL on failure: save_corrupted or save_too_new. */
sky_json *sky_save_unseal(sky_arena *arena, sky_str bytes, sky_error *err);

/* Turns any failure but a lack of memory into save_corrupted. Always false. */
bool sky_save_blame(sky_error *err);

/* For a save that would be too large. Always false. */
bool sky_save_fail_size(sky_error *err);

/* The member with this key as a whole number; 0 when it is none. */
static inline uint64_t sky_save_whole(const sky_json *object, const char *key)
{
    uint64_t whole;
    return sky_json_to_uint64(sky_json_get(object, key), &whole) ? whole : 0;
}

static inline sky_str sky_save_text(const sky_json *object, const char *key)
{
    return sky_json_str(sky_json_get(object, key));
}

static inline bool sky_save_flag(const sky_json *object, const char *key)
{
    const sky_json *flag = sky_json_get(object, key);
    return sky_json_is(flag, SKY_JSON_BOOL) && flag->boolean;
}
