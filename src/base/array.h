/* A growing array of any type. Zero is the empty array. */
#pragma once
#include <stdlib.h>

#include "base/common.h"

#define SKY_ARRAY(type) \
    struct { \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all. False, with the array unchanged, without memory. */
#define sky_array_reserve(array, wanted) \
    ((wanted) <= (array)->capacity || ((array)->items = sky_array_grow((array)->items, &(array)->capacity, \
                                                                       (wanted), sizeof(*(array)->items)), \
                                       (wanted) <= (array)->capacity))

/* Appends an item. False, with the array unchanged, without memory. */
#define sky_array_push(array, ...) \
    (sky_array_reserve(array, (array)->count + 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define sky_array_free(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Returns the grown block, or `items` itself, with `capacity` as it was, without memory. */
void *sky_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* In a sorted array, the place of the first `item` for which `is_before` does not hold, or else the count. */
#define sky_array_bisect(array, item, is_before) \
    __extension__({ \
        size_t low_ = 0, high_ = (array)->count; \
        while (low_ < high_) { \
            const size_t middle_ = low_ + (high_ - low_) / 2; \
            __auto_type item = &(array)->items[middle_]; /* NOLINT(bugprone-macro-parentheses) */ \
            if (is_before) \
                low_ = middle_ + 1; \
            else \
                high_ = middle_; \
        } \
        low_; \
    })
