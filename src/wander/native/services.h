/* All that native code knows of the engine: a few functions, and where things lie in its structs. */
#pragma once
#include "wander/vm/execute.h"

/* prelude.inc declares the same. */
struct sky_native_services {
    /* The interpreter goes on from `in`, up to the end of the call that is `depth` deep. */
    sky_outcome (*take_over)(sky_vm *vm, sky_value *frame, const sky_instruction *in, size_t depth);

    /* Unwinds a run whose error is in `vm->error`. */
    sky_outcome (*fail)(sky_vm *vm, sky_value *frame, const sky_instruction *in);
    void (*destroy)(sky_vm *vm, sky_object *object, sky_kind kind);
    uint32_t (*find)(const sky_table *table, sky_string *key);
    bool (*renew)(sky_cue *cue);
    bool (*permits)(sky_vm *vm, const sky_instruction *in); /* asks the VM's watcher */
    sky_slow_path *wait;
    sky_slow_branch *decide; /* the slow path of any instruction that may jump */
    sky_slow_path
        *steps[SKY_OP_JUMP]; /* those of the others, by opcode; ADD and BUILTIN stand for their like */
};

extern const struct sky_native_services sky_native_services;

/* Appends what every translation starts with. It differs between builds whose structs do, and so does the
 * name that a library has in the cache. */
void sky_put_native_prelude(sky_buf *out);
