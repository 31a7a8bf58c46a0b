/* Numbers as text, the same in every locale. */
#pragma once
#include "base/buf.h"

/* A number's text, by value, so that it can be an argument: printf("%s", sky_format_double(x).text). */
typedef struct sky_digits {
    char text[32];
} sky_digits;

/* The shortest text that reads back as the same value. Valid JSON when the value is finite. */
sky_digits sky_format_double(double value);
sky_digits sky_format_float(float value);

/* As C's %g, with six digits. Every NaN is "nan". */
sky_digits sky_format_general(double value);

/* The same with 1..17 digits. */
sky_digits sky_format_significant(double value, int digits);

/* Rounds to 0..9 decimals, for showing. The result is never -0. */
double sky_round_decimals(double value, int decimals);

/* Reads all of `text` as strtod does. False when something is left over or there is no number. */
bool sky_parse_double(sky_str text, double *value);

/* Reads decimal digits alone. False when they overflow. */
bool sky_parse_uint64(sky_str text, uint64_t *value);

/* Reads exactly eight hex digits. */
bool sky_parse_hex32(const char *digits, uint32_t *value);
