/* What a step looks out for: its `until` and its `watch`, compiled once. */
#pragma once
#include "sim/sim.h"
#include "tools/tool.h"

typedef struct sky_goal sky_goal;

typedef struct sky_goal_text {
    sky_str until;         /* may be empty */
    const sky_json *watch; /* an array of strings, or NULL */
} sky_goal_text;

/* NULL on failure, such as eval_error for an expression that does not compile or would change the game. */
sky_goal *sky_goal_create(sky_sim *sim, sky_goal_text text, sky_error *err);
void sky_goal_destroy(sky_goal *goal);

/* Tests `until`, after a tick. Fails with eval_error. These two take NULL, for a goal that is never reached.
 */
bool sky_goal_test(sky_goal *goal, sky_error *err);
bool sky_goal_is_reached(const sky_goal *goal);

/* Whether it has an `until`, so that any tick may be the last. This takes NULL too. */
bool sky_goal_can_end_a_step(const sky_goal *goal);

/* Adds `reached` and `watch` to the result. A watch that fails is null, with a warning. */
void sky_goal_report(const sky_goal *goal, sky_call *call);
