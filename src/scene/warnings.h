/* What a load or an edit has to say without failing. However large the scene, the list stays short: repeats
 * of one message fold into the first, and messages past the limit are only counted. */
#pragma once
#include "base/json.h"

enum { SKY_MAX_WARNINGS = 100 };

typedef struct sky_warning {
    const char *place; /* of the first occurrence; may be "" */
    const char *message;
    size_t count;
} sky_warning;

/* Start one as {.arena = ...}. It lives in that arena, which has `failed` if memory ran out. */
typedef struct sky_warnings {
    sky_arena *arena;
    sky_warning items[SKY_MAX_WARNINGS];
    size_t count;
    size_t left_out;
} sky_warnings;

/* `place` says where, and does not count when repeats are folded. `warnings` may be NULL, for no one. */
void sky_warn(sky_warnings *warnings, const char *place, const char *format, ...) SKY_PRINTF(3, 4);

/* An array of strings in the list's own arena, each "PLACE: MESSAGE (and N more like it)". */
sky_json *sky_warnings_to_json(const sky_warnings *warnings);
