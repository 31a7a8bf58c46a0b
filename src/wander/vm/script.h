/* A script: one program running on one entity, with its states, timers and waiting runs.
 *
 * All of it is plain data. The host decides when each of these functions is called; an error in a run goes to
 * the host's `report` and ends that run alone. */
#pragma once
#include "base/hash.h"
#include "wander/program.h"

/* One behavior's state machine. */
typedef struct sky_machine {
    double state_time;
    int32_t state; /* SKY_NO_STATE before the first, and in a behavior without states */
} sky_machine;

typedef struct sky_script {
    const sky_program *program;
    sky_table *vars;        /* the entity's */
    uint32_t *slots;        /* where each of the program's vars is in that table */
    struct sky_wait *waits; /* oldest first */
    struct sky_entity *entity;
    sky_value self;
    float dt;
    bool started, disabled;
    uint8_t errors, wait_count;

    sky_machine *machines; /* one for each behavior: its own, or the one in its cue */
    struct sky_cue *cue;   /* the one that it was given, or NULL */
    double *timers;
    uint64_t transition_frame; /* the tick that `transitions` counts in */
    uint32_t transitions;
    bool has_failed_a_frame; /* which no tick can tell */
    sky_machine own_machines[];
} sky_script;

/* The program must have compiled, and must outlive the script. NULL without memory. */
sky_script *sky_script_create(const sky_program *program, float dt);

/* Between its runs. The copy is not bound. NULL without memory. */
sky_script *sky_script_copy(const sky_script *script);
void sky_script_destroy(sky_script *script);

/* Ties the script to its entity. Call it before the first run, and again whenever the entity has moved in
 * memory or lost a var. False without memory. */
SKY_MUST_CHECK bool sky_script_bind(sky_script *script, struct sky_entity *entity, sky_value self);

/* Whether the last binding was to this entity, and still holds. */
bool sky_script_is_bound(const sky_script *script, const struct sky_entity *entity);

/* The stages of a tick. Each gives false when the watcher holds one of its runs. Once sky_script_resume has
 * finished that run, call the stage again with `vm->hold.progress`, which is otherwise 0. */

/* The first: starts a new script, or resumes the waits that are due. */
bool sky_script_wake(sky_vm *vm, sky_script *script, size_t progress);

/* What set a handler off. The values are borrowed. */
typedef struct sky_occurrence {
    sky_trigger trigger;
    const sky_string *argument; /* the event or key, interned; or NULL */
    sky_value other, payload;
} sky_occurrence;

bool sky_script_fire(sky_vm *vm, sky_script *script, const sky_occurrence *occurrence, size_t progress);

/* Where two entities met. */
typedef struct sky_contact_facts {
    sky_vec3 point, normal; /* the normal points toward `self` */
    float impact;           /* the speed at which they were closing */
} sky_contact_facts;

void sky_contact_facts_hash(const sky_contact_facts *touch, sky_hasher *hasher);

/* Fires the handlers of `on collide` or its like whose filter lets `other` through. */
bool sky_script_touch(sky_vm *vm, sky_script *script, sky_trigger trigger, sky_value other,
                      const sky_contact_facts *touch, size_t progress);

/* The last: `on tick`, after which the states grow older. */
bool sky_script_tick(sky_vm *vm, sky_script *script, size_t progress);

/* A place in a line of scripts that take their turns one after another. With thousands of small scripts a
 * tick mostly waits for memory, so a cue has all that a line needs: a run that only works on vars touches no
 * more. */
typedef struct sky_cue {
    sky_script *script;    /* one that has started and has nothing to be told; else NULL */
    const bool *is_active; /* which an earlier script of the line may change */

    /* While the heap is in this epoch, the script follows the one before it in line, and its vars are here.
     */
    uint64_t epoch;
    sky_value *vars;

    sky_machine machine; /* of a script with one behavior */
} sky_cue;

enum { SKY_CUES_AHEAD = 16 }; /* a line ends in this many empty cues */

/* Scripts with one program and no waits, which the interpreter or native code ticks without coming back. */
typedef struct sky_line {
    sky_cue *cue;    /* the first, and then the last that has run */
    size_t progress; /* of that one, if its latest run is still to be accounted for; else 0 */

    /* For the interpreter, whose lines have only one `on tick` */
    const sky_handler *handler;
    double dt;
    sky_reach reach;
} sky_line;

/* For sky_cue_follows, on a cue that is not empty. */
bool sky_cue_renew(sky_cue *cue);

/* Whether the script is ready to tick, and has the program, the slots and the dt of the one before it. */
static inline bool sky_cue_follows(sky_cue *cue, const sky_heap *heap)
{
    return cue->script && (SKY_LIKELY(cue->epoch == heap->epoch) || sky_cue_renew(cue));
}

/* The address may be null or out of date, so the sum is one of integers. */
SKY_INLINE void sky_prefetch_past(const void *address, size_t bytes)
{
    __builtin_prefetch((const void *)((uintptr_t)address + bytes)); // NOLINT(performance-no-int-to-ptr)
}

/* Asks ahead for what a later turn will need. */
SKY_INLINE void sky_prefetch_cues(const sky_cue *present, sky_reach reach)
{
    const sky_cue *cue = present + SKY_CUES_AHEAD;
    __builtin_prefetch(cue->vars);
    if (reach == SKY_REACHES_VARS)
        return;
    sky_prefetch_past(cue->vars, 3 * sizeof(sky_value));
    __builtin_prefetch(cue->script);
    sky_prefetch_past(cue->script, offsetof(sky_script, machines));
    __builtin_prefetch(cue->is_active);
}

/* Fills the cue, or empties it for a script that has not started or is not active. A cue is always given to
 * the same script, and must be emptied when that one's slots or dt change. */
void sky_script_give_cue(sky_script *script, sky_cue *cue, const bool *is_active);

/* Before its cue is freed. */
void sky_script_leave_cue(sky_script *script);

/* The short way through a tick, for a VM without a watcher. Wakes and ticks each script from `cue` on, and
 * gives the first cue that is empty or not active. */
sky_cue *sky_script_take_cues(sky_vm *vm, sky_cue *cue);

/* Goes on with the held run, and with the changes of state that come of it. False when it is held again. */
bool sky_script_resume(sky_vm *vm);

/* For a watcher that is shown a `go to`. Fails with the error that it will cause once its run has ended. */
bool sky_script_check_go_to(const sky_vm *vm, sky_error *err);

static inline bool sky_script_shows_frames(const sky_script *script)
{
    return script->program->handlers[SKY_ON_FRAME].count > 0 && script->started &&
           !script->has_failed_a_frame;
}

/* Runs `on frame`, on a VM that cosmetic.h guards, and gives the number of runs. An error turns off these
 * handlers and no others. */
size_t sky_script_show_frame(sky_vm *vm, sky_script *script, float dt);

/* For a script that was given the state of older code, on a VM without a watcher. Initializes the vars that
 * have no value, from that slot on, and has each behavior that is in none of its states enter the first. */
void sky_script_catch_up(sky_vm *vm, sky_script *script, uint32_t first_new_slot);

/* Runs a body that no trigger starts, such as a test. False when it is held. */
bool sky_script_run(sky_vm *vm, sky_script *script, const sky_handler *handler);

/* Takes steps from the tick for work on the script's behalf outside any run. False when it can run no more.
 */
bool sky_script_charge_tick(sky_vm *vm, const sky_script *script, size_t steps);

/* The name of a behavior's state, retained, or none. */
sky_value sky_script_state(const sky_script *script, size_t behavior);

void sky_script_hash(const sky_script *script, sky_hasher *hasher);
