/* The memory behind one engine's values. Zero is an empty heap without a limit.
 *
 * Freed blocks wait in lists by size, so a steady tick never reaches malloc. */
#pragma once
#include "base/common.h"
#include "base/index.h"

/* Sizes go up by 16 to 256, then double up to 128 KiB. */
enum { SKY_HEAP_STEP = 16, SKY_HEAP_STEPPED_CLASSES = 16, SKY_HEAP_CLASSES = 25 };

/* A larger block is not rounded up, and serves again only for the same size. The latest few are kept. */
enum { SKY_HEAP_LARGE_SPARES = 16 };

typedef struct sky_large_block {
    void *memory;
    size_t size; /* 0 for none */
} sky_large_block;

#ifdef SKY_SANITIZE
#define SKY_HEAP_MOST_SPARE 0 /* a block that is reused would hide a use after free */
#else
#define SKY_HEAP_MOST_SPARE ((size_t)32 << 20)
#endif

typedef struct sky_heap {
    size_t used;  /* bytes handed out */
    size_t limit; /* allocations that would take `used` past this fail; 0 for no limit */
    size_t spare; /* bytes waiting in `free_blocks` and `large_blocks` */
    struct sky_free_block *free_blocks[SKY_HEAP_CLASSES];
    sky_large_block large_blocks[SKY_HEAP_LARGE_SPARES]; /* a ring */
    size_t next_large;
    uint64_t epoch;     /* rises when an entity's vars move or it is turned on or off: see sky_cue */
    sky_index interned; /* hash to chain of strings */
} sky_heap;

typedef struct sky_free_block {
    struct sky_free_block *next;
} sky_free_block;

/* For the two functions below, which serve only small blocks themselves. */
void *sky_heap_alloc_any(sky_heap *heap, size_t size);
void sky_heap_release_any(sky_heap *heap, void *block, size_t size);

static inline void *sky_heap_reuse(sky_heap *heap, size_t size_class, size_t size)
{
    sky_free_block *block = heap->free_blocks[size_class];
    heap->free_blocks[size_class] = block->next;
    heap->spare -= size;
    heap->used += size;
    return block;
}

static inline void sky_heap_keep(sky_heap *heap, sky_free_block *block, size_t size_class, size_t size)
{
    block->next = heap->free_blocks[size_class];
    heap->free_blocks[size_class] = block;
    heap->spare += size;
    heap->used -= size;
}

/* NULL without memory, or past the limit. */
static inline void *sky_heap_alloc(sky_heap *heap, size_t size)
{
    size_t size_class = (size - 1) / SKY_HEAP_STEP, rounded = (size_class + 1) * SKY_HEAP_STEP;
    bool is_at_hand = size_class < SKY_HEAP_STEPPED_CLASSES && heap->free_blocks[size_class] &&
                      (heap->used + rounded <= heap->limit || !heap->limit);
    return SKY_LIKELY(is_at_hand) ? sky_heap_reuse(heap, size_class, rounded)
                                  : sky_heap_alloc_any(heap, size);
}

/* `size` is the one that the block was allocated with. */
static inline void sky_heap_release(sky_heap *heap, void *block, size_t size)
{
    size_t size_class = (size - 1) / SKY_HEAP_STEP, rounded = (size_class + 1) * SKY_HEAP_STEP;
    if (SKY_LIKELY(block && size_class < SKY_HEAP_STEPPED_CLASSES &&
                   heap->spare + rounded <= SKY_HEAP_MOST_SPARE))
        sky_heap_keep(heap, block, size_class, rounded);
    else
        sky_heap_release_any(heap, block, size);
}

/* Every value must have been released. */
void sky_heap_free(sky_heap *heap);
