#include "value/heap.h"

#include <stdlib.h>

enum { LARGEST_STEPPED = SKY_HEAP_STEP * SKY_HEAP_STEPPED_CLASSES };
enum { LARGEST_KEPT = LARGEST_STEPPED << (SKY_HEAP_CLASSES - SKY_HEAP_STEPPED_CLASSES) };

/* Rounds `size` up and returns its class: SKY_HEAP_CLASSES for a block that is too large to keep. */
static size_t classify(size_t *size)
{
    assert(*size > 0);
    if (*size <= LARGEST_STEPPED) {
        *size = (*size + SKY_HEAP_STEP - 1) / SKY_HEAP_STEP * SKY_HEAP_STEP;
        return *size / SKY_HEAP_STEP - 1;
    }
    if (*size > LARGEST_KEPT)
        return SKY_HEAP_CLASSES;
    size_t doublings = (size_t)(64 - __builtin_clzll((*size - 1) / LARGEST_STEPPED));
    *size = (size_t)LARGEST_STEPPED << doublings;
    return SKY_HEAP_STEPPED_CLASSES - 1 + doublings;
}

void *sky_heap_alloc_any(sky_heap *heap, size_t size)
{
    size_t class = classify(&size);
    if (heap->limit && heap->used + size > heap->limit)
        return NULL;
    if (class < SKY_HEAP_CLASSES && heap->free_blocks[class])
        return sky_heap_reuse(heap, class, size);
    void *block = malloc(size);
    heap->used += block ? size : 0;
    return block;
}

void sky_heap_release_any(sky_heap *heap, void *block, size_t size)
{
    if (!block)
        return;
    size_t class = classify(&size);
    if (class < SKY_HEAP_CLASSES && heap->spare + size <= SKY_HEAP_MOST_SPARE) {
        sky_heap_keep(heap, block, class, size);
    } else {
        heap->used -= size;
        free(block);
    }
}

void sky_heap_free(sky_heap *heap)
{
    assert(heap->used == 0);
    for (size_t class = 0; class < SKY_HEAP_CLASSES; class ++) {
        for (sky_free_block *block = heap->free_blocks[class], *next; block; block = next) {
            next = block->next;
            free(block);
        }
    }
    sky_index_free(&heap->interned);
    *heap = (sky_heap){0};
}
