/* The interpreter and its slow paths. The loop handles the common kinds of operand itself, and hands every
 * other case of an instruction to one of the functions here. */
#pragma once
#include "wander/vm/vm.h"

typedef enum sky_outcome {
    SKY_FINISHED,
    SKY_FAILED,  /* see `vm->error` */
    SKY_WAITING, /* for `vm->wait_length`; the registers are still on the stack */
    SKY_CHANGING_STATE,
    SKY_HELD,     /* by the watcher */
    SKY_RETURNED, /* only to native code, from a fn */
} sky_outcome;

/* Runs from `code` on the bottom frame of the stack, leaving in `vm->at` the instruction that ended the run,
 * unless it simply finished. Without `code` it goes on with the run that is held. */
sky_outcome sky_vm_execute(sky_vm *vm, const sky_instruction *code);

/* What a run that has ended takes from the tick. */
static inline int64_t sky_steps_of_run(const sky_vm *vm, const sky_handler *handler)
{
    return SKY_MAX(SKY_RUN_STEPS - vm->steps + handler->function.cost, SKY_LEAST_RUN_STEPS);
}

static inline sky_value *sky_register_at(sky_value *frame, sky_register offset)
{
    return (sky_value *)((char *)frame + offset);
}

static inline sky_value *sky_script_var(const sky_script *script, uint32_t index)
{
    return &script->vars->values[script->slots[index]];
}

static inline sky_value *sky_path_start(const sky_vm *vm, sky_value *frame, const sky_path *path)
{
    return path->from_var ? sky_script_var(vm->script, path->root)
                          : sky_register_at(frame, (sky_register)path->root);
}

static inline void sky_let_go(sky_heap *heap, sky_value *registers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (SKY_UNLIKELY(registers[i].kind & SKY_COUNTED)) {
            sky_release(heap, registers[i]);
            registers[i] = sky_none();
        }
    }
}

/* Lets go of the temporaries that the instruction spends. */
static inline void sky_spend(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    if (!(in->flags & (SKY_SPENDS_A | SKY_SPENDS_B | SKY_SPENDS_C | SKY_SPENDS_D)))
        return;
    if (in->flags & SKY_SPENDS_A)
        sky_let_go(vm->heap, sky_register_at(frame, in->a), 1);
    if (in->flags & SKY_SPENDS_B)
        sky_let_go(vm->heap, sky_register_at(frame, in->b), 1);
    if (in->flags & SKY_SPENDS_C)
        sky_let_go(vm->heap, sky_register_at(frame, in->c), 1);
    if (in->flags & SKY_SPENDS_D)
        sky_let_go(vm->heap, sky_register_at(frame, in->d), 1);
}

/* Spends the operands, then puts `result`, which it takes, in A. Always true. */
static inline bool sky_conclude(sky_vm *vm, sky_value *frame, const sky_instruction *in, sky_value result)
{
    sky_spend(vm, frame, in);
    sky_replace(vm->heap, sky_register_at(frame, in->a), result);
    return true;
}

/* Carries out a whole instruction. False on an error, after which the interpreter unwinds the registers. */
typedef bool sky_slow_path(sky_vm *vm, sky_value *frame, const sky_instruction *in);

sky_slow_path sky_run_arithmetic, sky_run_negate;                     /* operators.c */
sky_slow_path sky_run_tuple, sky_run_list, sky_run_map, sky_run_text; /* literals.c */
sky_slow_path sky_run_member, sky_run_field, sky_run_index;           /* read.c */
sky_slow_path sky_run_store_path, sky_run_mutate;                     /* write.c */
sky_slow_path sky_run_builtin;                                        /* call.c */
sky_slow_path sky_run_context, sky_run_wait, sky_run_each_start;      /* control.c */

/* The same for an instruction that may jump. */
typedef enum sky_branch { SKY_BRANCH_FAILED, SKY_BRANCH_NOT_TAKEN, SKY_BRANCH_TAKEN } sky_branch;
typedef sky_branch sky_slow_branch(sky_vm *vm, sky_value *frame, const sky_instruction *in);

sky_slow_branch sky_run_comparison;                                    /* operators.c */
sky_slow_branch sky_run_range_start, sky_run_each_next, sky_run_timer; /* control.c */

SKY_COLD bool sky_vm_check_large_growth(sky_vm *vm, size_t size, size_t growth, unsigned depth,
                                        sky_value item);

/* Checks that a value of `size` bytes may grow by `growth`, taking in `item` inside `depth` containers. */
static inline bool sky_vm_check_growth(sky_vm *vm, size_t size, size_t growth, unsigned depth, sky_value item)
{
    return SKY_LIKELY(size + growth <= SKY_MAX_VALUE_SIZE &&
                      depth + sky_value_depth(item) <= SKY_MAX_VALUE_DEPTH) ||
           sky_vm_check_large_growth(vm, size, growth, depth, item);
}

/* A number, or a bool as one. `what` is the subject of the error. */
static inline bool sky_vm_number(sky_vm *vm, sky_value value, const char *what, double *number)
{
    if (!(value.kind & SKY_NUMERIC)) {
        sky_fail_kind(&vm->error, what, SKY_NUMBER, value.kind);
        return false;
    }
    *number = sky_as_number(value);
    return true;
}

/* The three ways to read a part of a value. `object` and `index` are borrowed. */
bool sky_read_member(sky_vm *vm, sky_value object, const sky_member *member, sky_value *out);
bool sky_read_index(sky_vm *vm, sky_value object, sky_value index, sky_value *out);
bool sky_read_field(sky_vm *vm, struct sky_entity *entity, const sky_member *component,
                    const sky_member *field, sky_value *out);

/* `entity.member = value`, or with a `field`, `entity.member.field = value`. The value is borrowed. */
bool sky_write_member(sky_vm *vm, struct sky_entity *entity, const sky_member *member,
                      const sky_member *field, sky_value value);

/* Checks a call against its builtin's parameters, turning bools into numbers where those are wanted.
 * `receiver` is the kind of a method's receiver, which is not among `args`. */
bool sky_vm_check_call(sky_vm *vm, const sky_builtin *builtin, sky_kind receiver, sky_value *args,
                       size_t count);
