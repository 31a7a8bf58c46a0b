/* A .sequence.json file in memory. It never changes, and names entities and fields by their text. */
#pragma once
#include "sim/readings.h"
#include "tools/movie/shot.h"

#define SKY_SEQUENCE_FORMAT "skywalker.sequence"
#define SKY_SEQUENCE_ENDING ".sequence.json"

typedef enum sky_track_type {
    SKY_TRACK_PROPERTY,
    SKY_TRACK_CAMERA,
    SKY_TRACK_EVENT,
    SKY_TRACK_ANIMATION,
    SKY_TRACK_SHOT,
} sky_track_type;

extern const char *const sky_track_type_names[];

/* What the file, a track, and a key in each type of track may hold. */
extern const sky_param sky_sequence_params[], sky_track_params[], *const sky_key_params[];

typedef struct sky_key {
    double time;
    size_t place; /* in the file */
    sky_ease ease;
    const sky_json *json; /* checked */

    const sky_json *value; /* of a property */
    sky_str value_text;    /* its JSON */
    float numbers[4];      /* what it is made of, if it is a number, a vector or a color */
    size_t number_count;

    const sky_shot *shot;
} sky_key;

typedef struct sky_track {
    sky_track_type type;
    uint32_t line;
    bool is_muted;
    sky_str entity, camera;
    sky_str property, component, field; /* the first is made of the others */
    const sky_key *keys;                /* by time */
    size_t key_count;
} sky_track;

typedef struct sky_sequence {
    sky_str name;
    double length; /* in seconds */
    const sky_track *tracks;
    size_t track_count;
} sky_sequence;

extern const sky_text_format sky_sequence_format;

/* It lives in the arena, and points into the JSON. NULL on failure: invalid_sequence, with the line in `err`.
 */
const sky_sequence *sky_sequence_read(sky_arena *arena, const sky_json *json, sky_error *err);

/* When its last key or shot ends. */
double sky_track_end(const sky_track *track);

/* How many of its keys lie at or before a time. */
size_t sky_track_keys_until(const sky_track *track, double time);

static inline sky_str sky_key_text(const sky_key *key, const char *name)
{
    return sky_json_str(sky_json_get(key->json, name));
}
