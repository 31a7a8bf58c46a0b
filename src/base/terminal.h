/* Text for a person at a terminal. Nothing here depends on the locale. */
#pragma once
#include "base/buf.h"

/* What goes before a piece of text to style it. `plain` ends the piece. */
typedef struct sky_palette {
    const char *error, *warning, *success, *strong, *faint, *plain;
} sky_palette;

/* Without `color`, every member is "". */
const sky_palette *sky_palette_of(bool color);

/* Appends text from a file. What would command the terminal or hide on it is spelled out, as <U+001B>, and a
 * byte that is not UTF-8 as <FF>. */
void sky_put_visible(sky_buf *out, sky_str text);

/* Line `number`, from 1, without its end: LF, CRLF or a lone CR. False when there is no such line. */
bool sky_find_line(sky_str source, uint32_t number, sky_str *line);

/* Appends a numbered line of `source`, and under it a caret in the style `accent`. A long line is cut on both
 * sides of the caret. Both numbers count from 1, the column in bytes; a column of 0 marks the line's first
 * word. Appends nothing when there is no such line. */
void sky_put_source_line(sky_buf *out, sky_str source, uint32_t line, uint32_t column,
                         const sky_palette *palette, const char *accent);
