/* Calls of builtins whose arguments need a closer look. */
#include "wander/vm/execute.h"

static bool coerce(sky_vm *vm, const sky_builtin *builtin, size_t index, sky_value *argument)
{
    sky_kinds wanted = sky_builtin_parameter(builtin, index)->kinds;
    if (argument->kind & wanted || wanted == SKY_BOOL) /* any value has a truth */
        return true;
    if (argument->kind == SKY_BOOL && wanted & SKY_NUMBER) {
        *argument = sky_number(argument->boolean);
        return true;
    }
    if (argument->kind != SKY_ENTITY || !(builtin->flags & SKY_BLENDS) || !(wanted & SKY_VECTOR))
        return sky_builtin_fail_argument(builtin, index, argument->kind, &vm->error);
    sky_vec3 point;
    if (!sky_vm_point(vm, *argument, &point))
        return false;
    *argument = sky_vector(point);
    return true;
}

bool sky_vm_check_call(sky_vm *vm, const sky_builtin *builtin, sky_kind receiver, sky_value *args,
                       size_t count)
{
    if (builtin->receiver && !(builtin->receiver & receiver))
        return sky_fail_method(&vm->error, receiver, sky_str_of(builtin->name));
    if (count < sky_builtin_least(builtin) || count > sky_builtin_most(builtin))
        return sky_builtin_fail_arity(builtin, count, &vm->error);
    for (size_t i = 0; i < count; i++) {
        if (!coerce(vm, builtin, i, &args[i]))
            return false;
    }
    return true;
}

static bool accepts_all(const sky_call_site *site, const sky_value *args, size_t count)
{
    bool accepted = count <= SKY_COUNT(site->accepts);
    for (size_t i = 0; accepted && i < count; i++)
        accepted = args[i].kind & site->accepts[i];
    return accepted;
}

bool sky_run_builtin(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    /* One or two arguments may be locals, which a coercion must leave as they are. */
    sky_value *args = sky_register_at(frame, in->b), copies[2], result = sky_none();
    size_t count = in->site->count;
    bool in_place = in->op == SKY_OP_BUILTIN || in->op == SKY_OP_BUILTIN_3;
    if (!in_place) {
        copies[0] = *args;
        copies[1] = *sky_register_at(frame, in->c);
        args = copies;
    }

    const sky_builtin *builtin = in->site->builtin;
    size_t first = builtin->receiver ? 1 : 0;
    if (!accepts_all(in->site, args, count) &&
        !sky_vm_check_call(vm, builtin, args->kind, args + first, count - first))
        return false;
    if (!builtin->call(vm, args, count, &result)) {
        sky_release(vm->heap, result);
        return false;
    }
    assert(result.kind & builtin->result);
    if (in_place)
        sky_let_go(vm->heap, args, count);
    return sky_conclude(vm, frame, in, result);
}
