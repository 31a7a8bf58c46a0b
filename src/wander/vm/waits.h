/* Runs that are waiting. Only a handler can wait, so a wait is one frame: its place and its live registers.
 */
#pragma once
#include "wander/vm/vm.h"

typedef struct sky_wait {
    struct sky_wait *next;
    const sky_handler *handler;
    const sky_instruction *at; /* the WAIT */
    double remaining;
    bool due, has_touch;
    sky_value other;
    sky_value registers[];
} sky_wait;

/* One that is in no list, with its registers yet to be filled. NULL without memory. */
sky_wait *sky_wait_create(sky_heap *heap, const sky_handler *handler, const sky_instruction *at);

/* NULL unless a contact started the run. Few waits have one, so it comes after the registers. */
static inline sky_contact_facts *sky_wait_touch(const sky_wait *wait)
{
    return wait->has_touch ? (sky_contact_facts *)(wait->registers + wait->at->c) : NULL;
}

/* Moves the run that has just reached a WAIT off the stack, to the end of its script's waits. False, with the
 * run dropped, without memory. */
bool sky_waits_suspend(sky_vm *vm, const sky_handler *handler);

SKY_INLINE void sky_waits_prefetch(const sky_script *script)
{
    __builtin_prefetch(script->waits);
    sky_prefetch_past(script->waits, sizeof(sky_wait) + sizeof(sky_value));
}

/* Lets a tick pass, marks the waits that it ends, and tells whether there are any. */
static inline bool sky_waits_advance(sky_script *script)
{
    const double tolerance = 1e-9; /* ticks of an f32 length do not add up to a round number of seconds */
    bool any_is_due = false;
    SKY_EACH(wait, script->waits) {
        if (wait->at->b != SKY_WAIT_RETEST)
            wait->remaining -= wait->at->b == SKY_WAIT_FRAMES ? 1 : script->dt;
        wait->due = wait->remaining <= tolerance;
        any_is_due |= wait->due;
    }
    return any_is_due;
}

static inline sky_wait *sky_waits_first_due(const sky_script *script)
{
    sky_wait *wait = script->waits;
    while (wait && !wait->due)
        wait = wait->next;
    return wait;
}

/* Moves a wait's registers back to the stack. Once the run has gone on, call sky_waits_release. */
void sky_waits_restore(sky_vm *vm, sky_script *script, sky_wait *wait);

/* Frees a restored wait. But when the run `waits_again` on the same `wait until`, the wait takes it back and
 * keeps its age, and the result is true. */
bool sky_waits_release(sky_vm *vm, sky_script *script, sky_wait *wait, bool waits_again);

/* False without memory, and then `to` has only some of them. */
bool sky_waits_copy(sky_script *to, const sky_script *from);

bool sky_waits_include(const sky_script *script, const sky_handler *handler);

/* Those of the state that the behavior is in, if it is in one. */
void sky_waits_cancel_state(sky_script *script, uint32_t behavior);
void sky_waits_cancel_all(sky_script *script);

/* A wait is named by its number in the program, so the hash depends on neither the layout nor the code. */
void sky_waits_hash(const sky_script *script, sky_hasher *hasher);
