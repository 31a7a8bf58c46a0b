/* Probes: expressions that look at a game from outside and can change nothing in it. */
#pragma once
#include "wander/vm/vm.h"

enum { SKY_PROBE_STEPS = 100000 };

/* What an expression sees. */
typedef struct sky_viewpoint {
    struct sky_entity *entity; /* `self`; may be NULL */
    sky_value self, other;

    sky_script *script; /* bound to that entity, for its consts, fns and state; may be NULL */
    uint32_t behavior;

    sky_frame frame;   /* of that script's run, for its locals; or zero */
    float dt;          /* where there is no script */
    sky_senses senses; /* of that run; or zero */
} sky_viewpoint;

/* Evaluates on a VM that runs nothing else, and whose clock the host has set. `value` is the caller's to
 * release. Fails with eval_error. */
bool sky_probe(sky_vm *vm, const sky_viewpoint *from, sky_str expression, sky_value *value, sky_error *err);

/* Whether the text is one expression, whatever its names mean. Fails with eval_error. */
bool sky_probe_parses(sky_str expression, sky_error *err);

/* Calls a fn of a script that has no entity, which may log, and otherwise only read. `result` is the caller's
 * to release. A failure is in `vm->error`, with its place. */
bool sky_probe_call(sky_vm *vm, sky_script *script, const sky_declaration *fn, const sky_value *args,
                    int64_t steps, sky_value *result);

/* A query is a probe without a `self` that is compiled once, to be run many times. */
typedef struct sky_query sky_query;

/* NULL on failure, which is eval_error also for an expression that spells out a change. The query needs the
 * VM's heap and host, but may outlive the VM. */
sky_query *sky_query_compile(sky_vm *vm, sky_str expression, sky_error *err);
void sky_query_destroy(sky_query *query);
sky_str sky_query_text(const sky_query *query);

/* As sky_probe. */
bool sky_query_run(sky_vm *vm, sky_query *query, float dt, sky_value *value, sky_error *err);
