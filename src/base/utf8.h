/* UTF-8. */
#pragma once
#include "base/buf.h"

static inline bool sky_utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The size of the valid sequence that starts `text`, or 0 when there is none. */
size_t sky_utf8_sequence(sky_str text);

/* The size of the longest valid prefix. */
size_t sky_utf8_valid_size(sky_str text);

/* The number of code points. */
size_t sky_utf8_count(sky_str text);

/* The byte at which code point `index` starts, or the text's size when there are fewer. */
size_t sky_utf8_offset(sky_str text, size_t index);

/* At most `limit` bytes, ending between two code points. */
sky_str sky_utf8_truncate(sky_str text, size_t limit);

/* Writes a code point as one to four bytes and returns how many. */
size_t sky_utf8_encode(uint32_t code_point, char out[4]);

/* True when the text starts with a typographic quote, which word processors put in place of " and '. */
bool sky_utf8_starts_with_curly_quote(sky_str text);
