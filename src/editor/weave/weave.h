/* Weave: a model writes a behavior from its intent, with a test for each rule, and mends it until the tests
 * pass. It has no thread, and acts only through tools, as the actor agent:NAME. */
#pragma once
#include "tools/dispatch.h"

typedef struct sky_weave sky_weave;

/* What the environment says of the model, without the key:
 * {configured, actor, provider?, model?, host?, problem?, hint?}. Contacts nobody. */
sky_json *sky_weave_settings_json(sky_arena *arena);

/* The texts are copied. */
typedef struct sky_weave_order {
    sky_id entity;
    sky_str name;   /* of the behavior, which need not exist yet */
    sky_str intent; /* as the person has just typed it */
    sky_str source; /* the code to start from; may be empty */
} sky_weave_order;

/* NULL on failure, as when no model is configured. The workspace must outlive it. */
sky_weave *sky_weave_start(sky_workspace *workspace, const sky_weave_order *order, sky_error *err);

/* Does what can be done without waiting. True when sky_weave_json has news. */
bool sky_weave_work(sky_weave *weave);

/* How long the host may sleep before it calls that again. */
double sky_weave_idle_seconds(const sky_weave *weave);

bool sky_weave_is_over(const sky_weave *weave);

/* Hangs up on the model, and changes nothing. */
void sky_weave_cancel(sky_weave *weave);

/* {entity, name, actor, state, round, rounds, steps: [{kind, text}], draft?: {source, spec}}.
 *
 * `state` is "working", "stored", "drafted", "failed" or "cancelled", and a step's `kind` is "note", "pass"
 * or "fail". "stored" is one entry in the history. "drafted" code passes its tests, and was not stored for
 * the reason in the last step. `draft` is the model's latest code, whenever that is not in the scene. */
sky_json *sky_weave_json(const sky_weave *weave, sky_arena *arena);

void sky_weave_destroy(sky_weave *weave);
