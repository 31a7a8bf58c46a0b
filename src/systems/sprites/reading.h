/* Reading the JSON of 2D: atlases, tilesets and palettes, and the JSON fields of the components.
 *
 * A fault is an invalid_value that has the line of the culprit, and no place in its message. */
#pragma once
#include "assets/document.h"
#include "assets/shelf.h"
#include "sim/sim.h"

enum { SKY_LARGEST_2D_FILE = 64 << 20 };

/* Says `WHAT must be WANTED`, where WHAT is the key of a member, or else `what`. Always false. */
bool sky_fail_wanting(const sky_json *culprit, const char *what, const char *wanted, sky_error *err);

/* Each of these leaves `value` alone when the object lacks the key, or has null for it. */
bool sky_member_bool(const sky_json *object, const char *key, bool *value, sky_error *err);
bool sky_member_text(const sky_json *object, const char *key, const char **value, sky_error *err);
bool sky_member_float(const sky_json *object, const char *key, float *value, sky_error *err);
bool sky_member_floats(const sky_json *object, const char *key, float *values, size_t count, sky_error *err);
bool sky_member_int(const sky_json *object, const char *key, int32_t least, int32_t *value, sky_error *err);
bool sky_member_object(const sky_json *object, const char *key, const sky_json **value, sky_error *err);
bool sky_member_color(const sky_json *object, const char *key, sky_color *value, sky_error *err);

/* The same for a place in a list of names that ends in NULL. */
bool sky_member_choice(const sky_json *object, const char *key, const char *const *names, int32_t *value,
                       sky_error *err);

/* NULL when the object lacks the key, has null for it, or is no object. */
const sky_json *sky_member_given(const sky_json *object, const char *key);

/* Whether it is a whole number that fits. */
bool sky_json_to_uint32(const sky_json *json, uint32_t *value);

/* The numbers from `first` to `last`, which may be the smaller. */
typedef struct sky_span {
    uint32_t first, last;
} sky_span;

/* Reads "7" or "8-11", with any spaces. */
bool sky_span_parse(sky_str text, sky_span *span);

/* A kind of file that holds one object. */
typedef struct sky_format {
    const char *name; /* what its key `format` says, if it has that key */
    bool (*read)(void *made, const sky_document *file, sky_arena *arena, sky_error *err);
} sky_format;

/* Fills `made` from the bytes of the file at `path`. A fault in them is an invalid_asset that names the file
 * and the line. `made` may point into the arena. */
bool sky_format_read(const sky_format *format, void *made, sky_arena *arena, const char *path, sky_str bytes,
                     sky_error *err);

/* The file that a member names, relative to the folder of the document. NULL when there is no such member. */
bool sky_member_path(const sky_document *file, const char *key, sky_arena *arena, const char **path,
                     sky_error *err);

/* The play's text of the file that a reference names, for whatever can affect a tick. NULL on failure. */
const sky_edition *sky_edition_named(sky_sim *sim, sky_str reference, sky_error *err);
