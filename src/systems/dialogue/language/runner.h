/* Running a dialogue. A talk is plain data, which a runner moves on from beat to beat. It knows nothing of
 * time or of a play, so a preview runs the same code as a game. */
#pragma once
#include "base/random.h"
#include "scene/scene.h"
#include "systems/dialogue/language/script.h"

enum {
    SKY_MOST_SILENT_STEPS = 100000,   /* statements between two lines */
    SKY_MOST_DIALOGUE_WORK = 5000000, /* of one runner: an operator is 1, and so are 16 bytes of text */
};

/* Zero is a talk that has never run. */
typedef struct sky_talk {
    const sky_dialogue_script *script; /* these three are NULL between talks */
    const sky_dialogue_node *node;
    const sky_talk_step *at; /* the line, the choice or the wait that it stands at; NULL to begin the node */
    uint8_t offered[SKY_MOST_OPTIONS]; /* the places of the options that are shown */
    size_t offered_count;
    sky_table visits; /* counts, by title */
} sky_talk;

typedef enum sky_beat_kind {
    SKY_BEAT_NODE,    /* {node} */
    SKY_BEAT_COMMAND, /* {name, args, arg} */
    SKY_BEAT_LINE,    /* {speaker, text, tags, node}. The talk stands still at this and the rest. */
    SKY_BEAT_CHOICES, /* {choices, tags}: two lists, with an item for each option that is shown */
    SKY_BEAT_WAIT,    /* {seconds} */
    SKY_BEAT_END,     /* {node} */
} sky_beat_kind;

typedef struct sky_beat {
    sky_beat_kind kind;
    sky_value data; /* a map, for the caller to release */
} sky_beat;

/* The caller fills in the first part. */
typedef struct sky_runner {
    sky_talk *talk;
    const sky_scene *scene; /* has the heap, and the names of entities */
    sky_table *vars;
    sky_random *random;
    sky_error *err; /* what a function that gives false has filled, with the line. The talk must end then. */

    const sky_talk_step *next;
    bool enters; /* the talk's node comes next */
    size_t steps, work;
} sky_runner;

/* These three say where the next beat is to come from. */

/* Also applies the declarations. */
bool sky_runner_start(sky_runner *r, const sky_dialogue_script *script, const sky_dialogue_node *node);

/* Past a line or a wait. At a choice, that is offered anew. */
void sky_runner_go_on(sky_runner *r);

/* `index` counts the options that are shown. */
void sky_runner_choose(sky_runner *r, size_t index);

bool sky_runner_next(sky_runner *r, sky_beat *beat);

/* At a line, moves on to the options that come straight after it, so that they can be shown together. The
 * beat's data is none when there are none. */
bool sky_runner_look_ahead(sky_runner *r, sky_beat *beat);

/* Gives the vars that the script declares their first values, unless they have some. */
bool sky_runner_declare(sky_runner *r);

/* A beat's member, borrowed. */
sky_value sky_beat_get(const sky_heap *heap, sky_beat beat, const char *key);

/* In place.c */

/* Where a talk stands, in terms that outlast a change of the text. */
typedef struct sky_talk_place {
    sky_str node;
    sky_talk_step_kind kind;
    uint32_t index;
    uint64_t digest;
} sky_talk_place;

sky_talk_place sky_talk_place_of(const sky_talk *talk);

/* Puts the talk at the nearest statement with that text, or else at one of that kind and index, or else
 * before the node. Options that may have changed are no longer offered. Fails, changing nothing, without the
 * node. */
bool sky_talk_move(sky_talk *talk, const sky_dialogue_script *script, sky_talk_place place, sky_error *err);

/* In evaluate.c */

/* The value is the caller's, and SKY_UNSET for a var that has none. */
bool sky_term_evaluate(sky_runner *r, const sky_term *term, sky_value *out);
bool sky_term_test(sky_runner *r, const sky_term *condition, bool *holds); /* NULL holds */
bool sky_term_number(sky_runner *r, const sky_term *term, double *number);
bool sky_term_text(sky_runner *r, const sky_term *term, sky_value *string);
bool sky_runner_make_string(sky_runner *r, sky_str text, sky_value *out);

/* What a script would see there, borrowed; SKY_UNSET when there is nothing. */
sky_value sky_named_value(const sky_heap *heap, const sky_table *table, sky_str name);

/* Retains the value. False without memory. */
SKY_MUST_CHECK bool sky_set_named_value(sky_heap *heap, sky_table *table, sky_str name, sky_value value);
