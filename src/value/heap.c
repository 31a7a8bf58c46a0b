#include "value/heap.h"

#include <stdlib.h>

/* Sizes go up by 16 to 256, then double up to 128 KiB. Larger blocks are not kept. */
enum { STEP = 16, STEPPED_CLASSES = 16, LARGEST_STEPPED = STEP * STEPPED_CLASSES };
enum { LARGEST_KEPT = LARGEST_STEPPED << (SKY_HEAP_CLASSES - STEPPED_CLASSES) };

#ifdef SKY_SANITIZE
#define SPARE_LIMIT 0 /* a block that is reused would hide a use after free */
#else
#define SPARE_LIMIT ((size_t)32 << 20)
#endif

typedef struct sky_free_block {
    struct sky_free_block *next;
} free_block;

/* Rounds `size` up and returns its class: SKY_HEAP_CLASSES for a block that is too large to keep. */
static size_t classify(size_t *size)
{
    assert(*size > 0);
    if (*size <= LARGEST_STEPPED) {
        *size = (*size + STEP - 1) / STEP * STEP;
        return *size / STEP - 1;
    }
    if (*size > LARGEST_KEPT)
        return SKY_HEAP_CLASSES;
    size_t doublings = (size_t)(64 - __builtin_clzll((*size - 1) / LARGEST_STEPPED));
    *size = (size_t)LARGEST_STEPPED << doublings;
    return STEPPED_CLASSES - 1 + doublings;
}

void *sky_heap_alloc(sky_heap *heap, size_t size)
{
    size_t class = classify(&size);
    if (heap->limit && heap->used + size > heap->limit)
        return NULL;
    free_block *block = class < SKY_HEAP_CLASSES ? heap->free_blocks[class] : NULL;
    if (block) {
        heap->free_blocks[class] = block->next;
        heap->spare -= size;
    } else {
        block = malloc(size);
    }
    heap->used += block ? size : 0;
    return block;
}

void sky_heap_release(sky_heap *heap, void *block, size_t size)
{
    if (!block)
        return;
    size_t class = classify(&size);
    heap->used -= size;
    if (class == SKY_HEAP_CLASSES || heap->spare + size > SPARE_LIMIT) {
        free(block);
        return;
    }
    *(free_block *)block = (free_block){heap->free_blocks[class]};
    heap->free_blocks[class] = block;
    heap->spare += size;
}

void sky_heap_free(sky_heap *heap)
{
    assert(heap->used == 0);
    for (size_t class = 0; class < SKY_HEAP_CLASSES; class ++) {
        for (free_block *block = heap->free_blocks[class], *next; block; block = next) {
            next = block->next;
            free(block);
        }
    }
    sky_index_free(&heap->interned);
    *heap = (sky_heap){0};
}
