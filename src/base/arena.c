#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 4 * 1024, LARGEST_CHUNK = 1024 * 1024 };

typedef struct sky_arena_chunk {
    struct sky_arena_chunk *older;
    size_t size;
    char bytes[];
} chunk;

static bool add_chunk(sky_arena *arena, size_t needed)
{
    size_t usual = arena->chunk ? SKY_MIN(arena->chunk->size * 2, LARGEST_CHUNK) : FIRST_CHUNK;
    size_t size = SKY_MAX(usual, needed);
    chunk *added = malloc(sizeof *added + size);
    if (!added)
        return false;
    *added = (chunk){.older = arena->chunk, .size = size};
    arena->chunk = added;
    arena->used = 0;
    return true;
}

void *sky_arena_alloc(sky_arena *arena, size_t size)
{
    size_t padded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    bool fits = arena->chunk && padded <= arena->chunk->size - arena->used;
    if (size > PTRDIFF_MAX || (!fits && !add_chunk(arena, padded))) {
        arena->failed = true;
        return NULL;
    }
    void *block = arena->chunk->bytes + arena->used;
    arena->used += padded;
    arena->total += padded;
    return memset(block, 0, size);
}

void *sky_arena_copy(sky_arena *arena, const void *data, size_t size)
{
    void *copy = sky_arena_alloc(arena, size);
    return copy && size ? memcpy(copy, data, size) : copy;
}

const char *sky_arena_text(sky_arena *arena, sky_str text)
{
    char *copy = text.size ? sky_arena_alloc(arena, text.size + 1) : NULL;
    return copy ? memcpy(copy, text.data, text.size) : "";
}

const char *sky_arena_printf(sky_arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = size > 0 ? sky_arena_alloc(arena, (size_t)size + 1) : NULL;
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    va_end(arguments);
    return text;
}

static void free_chunks(chunk *newest)
{
    while (newest) {
        chunk *older = newest->older;
        free(newest);
        newest = older;
    }
}

void sky_arena_reset(sky_arena *arena)
{
    if (!arena->chunk || arena->chunk->size > LARGEST_CHUNK) {
        sky_arena_free(arena);
        return;
    }
    free_chunks(arena->chunk->older);
    arena->chunk->older = NULL;
    *arena = (sky_arena){.chunk = arena->chunk};
}

void sky_arena_free(sky_arena *arena)
{
    free_chunks(arena->chunk);
    *arena = (sky_arena){0};
}
