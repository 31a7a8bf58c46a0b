/* Memory that is handed out piece by piece and freed all at once. Zero is the empty arena. */
#pragma once
#include "base/str.h"

typedef struct sky_arena {
    struct sky_arena_chunk *chunk;
    size_t used;  /* of the newest chunk */
    size_t total; /* handed out since the last reset */
    bool failed;  /* an allocation has failed since the last reset */
} sky_arena;

/* Zeroed memory, aligned for pointers and doubles. NULL, and `failed`, without memory. */
void *sky_arena_alloc(sky_arena *arena, size_t size);

#define sky_arena_new(arena, type) ((type *)sky_arena_alloc(arena, sizeof(type)))
#define sky_arena_array(arena, type, count) ((type *)sky_arena_alloc(arena, sizeof(type) * (count)))

void *sky_arena_copy(sky_arena *arena, const void *data, size_t size);

/* NUL-terminated texts. Without memory they are "", and the arena has `failed`. */
const char *sky_arena_text(sky_arena *arena, sky_str text);
const char *sky_arena_printf(sky_arena *arena, const char *format, ...) SKY_PRINTF(2, 3);

/* Takes everything back, keeping the newest chunk for reuse. */
void sky_arena_reset(sky_arena *arena);
void sky_arena_free(sky_arena *arena);
