/* The configuration files of MCP clients. They are edited as text, so that all but our own values stays byte
 * for byte. */
#pragma once
#include "base/json.h"

#define SKY_SERVER_NAME "skywalker"

/* A setting lies in the table of servers, in our entry, under its own key. */
enum { SKY_CONFIG_DEPTH = 3 };

/* Puts `text` in place of the bytes from `from` up to `to`. */
typedef struct sky_config_edit {
    size_t from, to;
    sky_buf text;
} sky_config_edit;

/* Reads a whole file, in UTF-8 without a byte order mark. Gives what our entry has for `key`, or NULL, and
 * the edit after which it has `wanted`: a string or an array of them. Fails, with the line in `err`, on a
 * file that is faulty or has no place for the key. */
typedef bool sky_config_format(sky_arena *arena, sky_str text, const char *key, const sky_json *wanted,
                               const sky_json **present, sky_config_edit *edit, sky_error *err);

sky_config_format sky_config_json, sky_config_toml;

/* What the formats share */

/* "\r\n" if the text's first line ends so, and else "\n". */
const char *sky_config_line_end(sky_str text);

/* The spaces and tabs that start the line which holds the byte `at`. */
sky_str sky_config_indent(sky_str text, size_t at);

/* A string or an array of them, on one line, as both formats spell it. */
void sky_config_put_value(sky_buf *out, const sky_json *value);

/* Makes the edit that gives our entry this value, unless it has it already. */
bool sky_config_set(sky_config_format *format, sky_arena *arena, sky_buf *text, const char *key,
                    const sky_json *value, sky_error *err);

/* Gives what our entry has for a key, or NULL. */
bool sky_config_get(sky_config_format *format, sky_arena *arena, sky_str text, const char *key,
                    const sky_json **value, sky_error *err);
