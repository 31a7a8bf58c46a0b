/* Rows as CSV (RFC 4180, with LF), in a form that reads back as the very values that were written.
 *
 * Numbers and bools are bare and null is empty. Texts, and lists and maps as JSON, are quoted. A text that a
 * spreadsheet would take for a formula, a number, a date or a bool gets an apostrophe in front. */
#pragma once
#include "base/json.h"

/* Appends the items or members of `cells` as a line. */
void sky_csv_write(sky_buf *out, const sky_json *cells);

typedef enum sky_csv_verdict {
    SKY_CSV_WHOLE,
    SKY_CSV_CUT_SHORT, /* more text could complete it */
    SKY_CSV_DAMAGED,
} sky_csv_verdict;

/* Reads one such line, with its end, and appends its cells to an array. */
sky_csv_verdict sky_csv_read(sky_arena *arena, sky_str line, sky_json *cells);
