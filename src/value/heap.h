/* The memory behind one engine's values. Zero is an empty heap without a limit.
 *
 * Freed blocks wait in lists by size, so a steady tick never reaches malloc. */
#pragma once
#include "base/common.h"
#include "base/index.h"

enum { SKY_HEAP_CLASSES = 25 };

typedef struct sky_heap {
    size_t used;  /* bytes handed out */
    size_t limit; /* allocations that would take `used` past this fail; 0 for no limit */
    size_t spare; /* bytes waiting in `free_blocks` */
    struct sky_free_block *free_blocks[SKY_HEAP_CLASSES];
    sky_index interned; /* hash to chain of strings */
} sky_heap;

/* NULL without memory, or past the limit. */
void *sky_heap_alloc(sky_heap *heap, size_t size);

/* `size` is the one that the block was allocated with. */
void sky_heap_release(sky_heap *heap, void *block, size_t size);

/* Every value must have been released. */
void sky_heap_free(sky_heap *heap);
