#include "value/heap.h"

#include <stdlib.h>

enum { LARGEST_STEPPED = SKY_HEAP_STEP * SKY_HEAP_STEPPED_CLASSES };
enum { LARGEST_ROUNDED = LARGEST_STEPPED << (SKY_HEAP_CLASSES - SKY_HEAP_STEPPED_CLASSES) };

/* Rounds `size` up and returns its class: SKY_HEAP_CLASSES for a block that is too large for one. */
static size_t classify(size_t *size)
{
    assert(*size > 0);
    if (*size <= LARGEST_STEPPED) {
        *size = (*size + SKY_HEAP_STEP - 1) / SKY_HEAP_STEP * SKY_HEAP_STEP;
        return *size / SKY_HEAP_STEP - 1;
    }
    if (*size > LARGEST_ROUNDED)
        return SKY_HEAP_CLASSES;
    size_t doublings = (size_t)(64 - __builtin_clzll((*size - 1) / LARGEST_STEPPED));
    *size = (size_t)LARGEST_STEPPED << doublings;
    return SKY_HEAP_STEPPED_CLASSES - 1 + doublings;
}

static void *take_large(sky_heap *heap, sky_large_block *block)
{
    void *memory = block->memory;
    heap->spare -= block->size;
    *block = (sky_large_block){0};
    return memory;
}

static void *alloc_large(sky_heap *heap, size_t size)
{
    for (size_t i = 0; i < SKY_HEAP_LARGE_SPARES; i++) {
        if (heap->large_blocks[i].size == size)
            return take_large(heap, &heap->large_blocks[i]);
    }
    return malloc(size);
}

/* Large blocks get half of the spare memory at most, or a few of them would leave none for small ones. */
static void release_large(sky_heap *heap, sky_large_block block)
{
    sky_large_block *oldest = &heap->large_blocks[heap->next_large++ % SKY_HEAP_LARGE_SPARES];
    free(take_large(heap, oldest));
    heap->used -= block.size;
    if (heap->spare + block.size <= SKY_HEAP_MOST_SPARE / 2) {
        *oldest = block;
        heap->spare += block.size;
    } else {
        free(block.memory);
    }
}

void *sky_heap_alloc_any(sky_heap *heap, size_t size)
{
    size_t size_class = classify(&size);
    if (heap->limit && heap->used + size > heap->limit)
        return NULL;
    if (size_class < SKY_HEAP_CLASSES && heap->free_blocks[size_class])
        return sky_heap_reuse(heap, size_class, size);
    void *block = size_class < SKY_HEAP_CLASSES ? malloc(size) : alloc_large(heap, size);
    heap->used += block ? size : 0;
    return block;
}

void sky_heap_release_any(sky_heap *heap, void *block, size_t size)
{
    if (!block)
        return;
    size_t size_class = classify(&size);
    if (size_class == SKY_HEAP_CLASSES) {
        release_large(heap, (sky_large_block){block, size});
    } else if (heap->spare + size <= SKY_HEAP_MOST_SPARE) {
        sky_heap_keep(heap, block, size_class, size);
    } else {
        heap->used -= size;
        free(block);
    }
}

void sky_heap_free(sky_heap *heap)
{
    assert(heap->used == 0);
    for (size_t size_class = 0; size_class < SKY_HEAP_CLASSES; size_class++) {
        for (sky_free_block *block = heap->free_blocks[size_class], *next; block; block = next) {
            next = block->next;
            free(block);
        }
    }
    for (size_t i = 0; i < SKY_HEAP_LARGE_SPARES; i++)
        free(heap->large_blocks[i].memory);
    sky_index_free(&heap->interned);
    *heap = (sky_heap){0};
}
