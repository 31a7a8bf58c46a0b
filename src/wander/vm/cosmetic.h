/* The guard of `on frame`. The checker sees only the handler's own text; this stops what a fn, or a write
 * through an owner of unknown kind, would do to the simulation. */
#pragma once
#include "wander/vm/vm.h"

/* Comes before a write to a cosmetic property or component, so that the host can undo it after the frame.
 * False refuses it, with `vm->error`. */
typedef bool sky_prepare_write_fn(sky_vm *vm, struct sky_entity *entity, const sky_member *member);

typedef struct sky_cosmetic_guard {
    sky_watcher watcher; /* to be the VM's */
    sky_prepare_write_fn *prepare_write;
} sky_cosmetic_guard;

sky_cosmetic_guard sky_cosmetic_guard_of(sky_prepare_write_fn *prepare_write);

/* Whether the guard has to see the instruction. Native code shows it no others. */
bool sky_frame_guard_may_refuse(const sky_instruction *in);

/* Fills `err` with frame_not_cosmetic, as for "use" and "spawn". `name` may be NULL. Always false. */
SKY_COLD bool sky_fail_not_cosmetic(sky_error *err, const char *action, const char *name);
