/* Counted, immutable UTF-8 strings. Where a `sky_string *` may be NULL, that stands for "". */
#pragma once
#include "value/value.h"

typedef struct sky_string {
    sky_object object;                /* its size is the number of bytes */
    struct sky_string *next_interned; /* with the same hash */
    uint32_t hash;                    /* 0 until someone asks */
    uint32_t length;                  /* in code points */
    char data[];                      /* followed by a NUL */
} sky_string;

/* These give NULL without memory. */
sky_string *sky_string_new(sky_heap *heap, sky_str text);
sky_string *sky_string_join(sky_heap *heap, sky_str first, sky_str second);

/* The heap's one interned string with this text, retained. Two interned strings are equal only if they are
 * the same object, so names, tags and sources are interned. */
sky_string *sky_string_intern(sky_heap *heap, sky_str text);

/* The interned string with this text, borrowed, or NULL when there is none. Allocates nothing. */
sky_string *sky_string_find_interned(const sky_heap *heap, sky_str text);

/* For sky_string_hash. */
uint32_t sky_string_compute_hash(sky_string *string);

static inline uint32_t sky_string_hash(sky_string *string)
{
    return SKY_LIKELY(string->hash) ? string->hash : sky_string_compute_hash(string);
}

static inline sky_str sky_string_str(const sky_string *string)
{
    return string ? (sky_str){string->data, string->object.size} : (sky_str){"", 0};
}

static inline const char *sky_string_text(const sky_string *string)
{
    return string ? string->data : "";
}

static inline bool sky_string_equal(const sky_string *a, const sky_string *b)
{
    if (a == b)
        return true;
    if (a && b && a->object.interned && b->object.interned)
        return false;
    return sky_str_equal(sky_string_str(a), sky_string_str(b));
}

/* The same reference, as a value. */
static inline sky_value sky_string_value(sky_string *string)
{
    assert(string);
    return (sky_value){.string = string, .tail = sky_kind_tail(SKY_STRING)};
}

static inline sky_string *sky_string_retain(sky_string *string)
{
    if (string)
        string->object.references++;
    return string;
}

static inline void sky_string_release(sky_heap *heap, sky_string *string)
{
    if (string)
        sky_release(heap, sky_string_value(string));
}

/* For sky_object_destroy. */
void sky_string_destroy(sky_heap *heap, sky_string *string);
