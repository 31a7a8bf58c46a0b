/* A trial: one `test` block, run against a play of its own.
 *
 * The block runs between the ticks, as a script that no roster knows, with the subject as its `self`. */
#pragma once
#include "sim/sim.h"
#include "sim/testing/coverage.h"

enum { SKY_DEFAULT_TEST_SECONDS = 600, SKY_MAX_TEST_SECONDS = 3600 };

typedef enum sky_sandbox_mode {
    SKY_SANDBOX_ENTITY,
    SKY_SANDBOX_SCENE,
    SKY_SANDBOX_ISOLATED
} sky_sandbox_mode;

/* What is tested, and among what. */
typedef struct sky_subject {
    sky_behavior_text behavior;
    const sky_scene *scene;
    const sky_entity *entity; /* of that scene; without one, the subject is a new entity */
    sky_sandbox_mode mode;
} sky_subject;

/* The scene that each trial plays a copy of, with the behavior on the entity `*self`. NULL on failure. */
sky_scene *sky_sandbox_create(const sky_subject *subject, sky_id *self, sky_error *err);

typedef struct sky_trial_plan {
    const sky_scene *sandbox;
    sky_id self;
    sky_str script;             /* the behavior's name */
    const sky_program *program; /* its code, as any simulation of this engine has compiled it */
    double max_seconds;
    sky_coverage *coverage;                 /* or NULL */
    const struct sky_native_module *module; /* the one that the program was compiled with, or NULL */
} sky_trial_plan;

/* Gives {name, line, passed, ticks, seconds, expectations, behavior?, failures?, logs?}, where a failure is
 * {line, column, message, detail?, code?, hint?, file?, script?}. `script` names one that is not the subject.
 * Fails only without memory. */
sky_json *sky_trial_run(const sky_trial_plan *plan, const sky_handler *test, sky_arena *arena,
                        sky_error *err);

/* The statement `expect`. */
sky_builtin_fn sky_trial_expect;
