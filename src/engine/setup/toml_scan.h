/* The tokens of TOML. A function that fails has set the error, with its line. */
#pragma once
#include "base/json.h"

typedef struct sky_toml {
    sky_str text;
    size_t at;
    sky_error *err;
} sky_toml;

/* The next byte, or 0 at the end. */
static inline char sky_toml_peek(const sky_toml *toml)
{
    return (char)(toml->at < toml->text.size ? toml->text.data[toml->at] : '\0');
}

/* Blames the line of the next byte. Always false. */
bool sky_toml_fail(const sky_toml *toml, const char *message);

/* Steps over `word` if it comes next. */
bool sky_toml_take(sky_toml *toml, const char *word);

/* Spaces and tabs; then those and a comment; then those and line ends too. */
void sky_toml_skip_spaces(sky_toml *toml);
void sky_toml_skip_comment(sky_toml *toml);
void sky_toml_skip_lines(sky_toml *toml);

/* Each appends the meaning of what it reads: a string of any of the four kinds, or one part of a dotted key.
 */
bool sky_toml_string(sky_toml *toml, sky_buf *out);
bool sky_toml_name(sky_toml *toml, sky_buf *out);

/* A number, a boolean, a date or a time. */
bool sky_toml_skip_scalar(sky_toml *toml);
