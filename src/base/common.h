/* Small things that every file may need. */
#pragma once
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SKY_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SKY_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SKY_MAX(a, b) ((a) > (b) ? (a) : (b))
#define SKY_CLAMP(x, low, high) SKY_MIN(SKY_MAX(x, low), high)

#define SKY_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SKY_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define SKY_PRINTF(format_index, first_argument) __attribute__((format(printf, format_index, first_argument)))
#define SKY_MUST_CHECK __attribute__((warn_unused_result))
#define SKY_INLINE static inline __attribute__((always_inline))
#define SKY_COLD __attribute__((cold))

/* Walks a list that is linked through `next`. */
#define SKY_EACH(item, first) for (__auto_type item = (first); (item); (item) = (item)->next) // NOLINT
