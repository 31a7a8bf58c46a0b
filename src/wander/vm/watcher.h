/* Looking over the VM's shoulder. The debugger, coverage and the guards of tests, probes and frames all do
 * it this way.
 *
 * A run that has a watcher dispatches through a second table, so one that has none pays nothing. */
#pragma once
#include "wander/program.h"

typedef enum sky_verdict {
    SKY_PROCEED,
    SKY_HALT,   /* the run stays on the stack until sky_script_resume */
    SKY_REFUSE, /* the run fails with `vm->error` */
} sky_verdict;

typedef struct sky_watcher {
    /* Before each instruction, which is `vm->at`. */
    sky_verdict (*before)(struct sky_watcher *watcher, sky_vm *vm);

    /* Tells whether a run that has failed is held before its frames are unwound. May be NULL. */
    bool (*holds_failure)(struct sky_watcher *watcher, sky_vm *vm);

    /* Before a write to a var, a property or a component of an entity that a path leads to. False fails the
     * run with `vm->error`. May be NULL. */
    bool (*allows_write)(struct sky_watcher *watcher, sky_vm *vm, struct sky_entity *entity,
                         const sky_member *member);

    /* The guard of `on frame`, which native code knows how to ask: see sky_frame_guard_may_refuse. Any other
     * watcher keeps its runs in the interpreter. */
    bool guards_frames;
} sky_watcher;

/* One call in a run that is watched or held. */
typedef struct sky_frame {
    const sky_instruction *at;
    sky_value *registers;
} sky_frame;

/* Frame 0 is the innermost, and frame `vm->depth` the handler's. */
sky_frame sky_vm_frame(const sky_vm *vm, size_t index);

/* Whether an instruction reaches the script's entity without asking if it has one. */
bool sky_needs_self(const sky_instruction *in);
