/* Borrowed text: a pointer and a size. It need not end in a NUL, and may contain one. */
#pragma once
#include <string.h>

#include "base/common.h"

typedef struct sky_str {
    const char *data;
    size_t size;
} sky_str;

/* The arguments for a "%.*s". */
#define SKY_STR_ARG(text) (int)(text).size, (text).data

/* NULL gives the empty text. */
static inline sky_str sky_str_of(const char *text)
{
    return text ? (sky_str){text, strlen(text)} : (sky_str){"", 0};
}

static inline bool sky_str_equal(sky_str a, sky_str b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool sky_str_is(sky_str a, const char *b)
{
    return sky_str_equal(a, sky_str_of(b));
}

/* The bytes from `from` up to `to`. */
static inline sky_str sky_str_slice(sky_str text, size_t from, size_t to)
{
    assert(from <= to && to <= text.size);
    return (sky_str){text.data + from, to - from};
}

/* Unlike <ctype.h>, these know ASCII alone and ignore the locale. */
static inline bool sky_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool sky_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline char sky_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

static inline char sky_upper(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
}

/* 0..15, or -1 when `c` is no hex digit. */
int sky_hex_digit(char c);

bool sky_str_equal_ignoring_case(sky_str a, sky_str b);
bool sky_str_starts_with(sky_str text, sky_str prefix);
bool sky_str_ends_with(sky_str text, sky_str suffix);
sky_str sky_str_trim(sky_str text);

/* Bytewise order: negative, zero or positive. */
int sky_str_compare(sky_str a, sky_str b);

#define SKY_NOT_FOUND SIZE_MAX

/* Where `part` first occurs at or after `from`, or SKY_NOT_FOUND. Takes linear time. */
size_t sky_str_find(sky_str text, sky_str part, size_t from);

/* Takes off `rest` all before the first separator, which is dropped; without one, all of it. */
sky_str sky_str_split(sky_str *rest, const char *separator);

/* A NUL-terminated copy to free(), or NULL without memory. */
char *sky_str_copy(sky_str text);
