/* JSON trees, held in an arena.
 *
 * Building never needs a check. Without memory a constructor gives NULL and the arena has `failed`, and
 * every function here accepts NULL, so look at the arena once, when the tree is complete. */
#pragma once
#include "base/arena.h"
#include "base/buf.h"
#include "base/color.h"
#include "base/error.h"
#include "base/geometry.h"

/* Tells a text editor where a file's JSON Schema is. Every file of a project may have it at its top. */
#define SKY_SCHEMA_KEY "$schema"

enum { SKY_JSON_MAX_DEPTH = 256 };
#define SKY_JSON_MAX_SIZE ((size_t)1 << 30)

typedef enum sky_json_kind {
    SKY_JSON_NULL,
    SKY_JSON_BOOL,
    SKY_JSON_NUMBER,
    SKY_JSON_STRING,
    SKY_JSON_ARRAY,
    SKY_JSON_OBJECT,
} sky_json_kind;

/* A node belongs to at most one array or object: copy it to put it in another. */
typedef struct sky_json {
    sky_json_kind kind;
    uint32_t line; /* where it starts in the parsed text; 0 for a node that was built */
    uint32_t size; /* items, members, or a string's bytes */
    uint32_t key_size;
    const char *key;       /* NUL-terminated, for a member of an object */
    struct sky_json *next; /* the next item or member */
    union {
        bool boolean;
        const char *string; /* NUL-terminated UTF-8 */
        struct {
            double number;
            const char *digits; /* the text to write, so that no digit is lost; NULL for the shortest */
        };
        struct {
            struct sky_json *first, *last;
        };
    };
} sky_json;

/* Reading */

static inline bool sky_json_is(const sky_json *json, sky_json_kind kind)
{
    return json && json->kind == kind;
}

/* The first item or member; NULL for anything but a filled array or object. */
static inline sky_json *sky_json_first(const sky_json *json)
{
    return json && (json->kind == SKY_JSON_ARRAY || json->kind == SKY_JSON_OBJECT) ? json->first : NULL;
}

#define SKY_JSON_EACH(item, container) SKY_EACH(item, sky_json_first(container))

/* A string's text; empty for anything else. */
static inline sky_str sky_json_str(const sky_json *json)
{
    return sky_json_is(json, SKY_JSON_STRING) ? (sky_str){json->string, json->size} : (sky_str){"", 0};
}

static inline sky_str sky_json_key(const sky_json *member)
{
    return (sky_str){member->key, member->key_size};
}

/* The member with this key, or NULL. Takes linear time. */
sky_json *sky_json_get(const sky_json *object, const char *key);
sky_json *sky_json_find(const sky_json *object, sky_str key);

/* The item at this place, or NULL. Takes linear time. */
sky_json *sky_json_at(const sky_json *array, size_t index);

/* A whole number from 0 to 2^64 - 1, with all of its digits. */
bool sky_json_to_uint64(const sky_json *json, uint64_t *value);

/* "a string", "an array" and so on, for messages. */
const char *sky_json_kind_name(const sky_json *json);

/* Deep equality; the order of members does not count. */
bool sky_json_equal(const sky_json *a, const sky_json *b);

/* Building. Texts are copied into the arena. */

sky_json *sky_json_null(sky_arena *arena);
sky_json *sky_json_bool(sky_arena *arena, bool value);
sky_json *sky_json_number(sky_arena *arena, double value); /* null when it is not finite */
sky_json *sky_json_float(sky_arena *arena, float value);   /* written with the fewest digits for an f32 */
sky_json *sky_json_uint(sky_arena *arena, uint64_t value);
sky_json *sky_json_string(sky_arena *arena, sky_str text);
sky_json *sky_json_text(sky_arena *arena, const char *text);
sky_json *sky_json_floats(sky_arena *arena, const float *values, size_t count);
sky_json *sky_json_vec3(sky_arena *arena, sky_vec3 v);
sky_json *sky_json_rgba(sky_arena *arena, sky_color color);
sky_json *sky_json_array(sky_arena *arena);
sky_json *sky_json_object(sky_arena *arena);
sky_json *sky_json_copy(sky_arena *arena, const sky_json *json);

/* These append and return `value`. The key must be new to the object. sky_json_add keeps the pointer
 * it is given, which suits a literal; sky_json_add_copy copies the key. */
sky_json *sky_json_push(sky_json *array, sky_json *value);
sky_json *sky_json_add(sky_json *object, const char *key, sky_json *value);
sky_json *sky_json_add_copy(sky_arena *arena, sky_json *object, sky_str key, sky_json *value);

/* Takes a member out and returns it, or NULL. */
sky_json *sky_json_remove(sky_json *object, sky_str key);

/* A JSON merge patch (RFC 7396): a new tree, with members that were in `target` in their old places. */
sky_json *sky_json_merge(sky_arena *arena, const sky_json *target, const sky_json *patch);

/* Parsing */

typedef struct sky_json_source {
    sky_str text;          /* UTF-8; the tree does not point into it */
    bool lenient;          /* allow comments and trailing commas, as in files that people edit */
    uint32_t comment_line; /* out: the line of the first comment, or 0 */
} sky_json_source;

/* NULL on failure: invalid_json or limit_exceeded, with the place in `err->line` and `err->column` and not
 * in the message. A key that an object repeats is an error, since one of its values would be lost. */
sky_json *sky_json_parse_source(sky_arena *arena, sky_json_source *source, sky_error *err);

/* Strict JSON. */
sky_json *sky_json_parse(sky_arena *arena, sky_str text, sky_error *err);

/* Writing. Bytes that are not UTF-8 are written as U+FFFD, and NULL as null. */

/* On one line, without spaces. */
void sky_json_write(sky_buf *out, const sky_json *json);

/* Indented by two spaces a level, starting at level `depth`, with no final newline. An array of up to four
 * numbers stays on one line. */
void sky_json_write_pretty(sky_buf *out, const sky_json *json, int depth);

void sky_json_write_string(sky_buf *out, sky_str text);
