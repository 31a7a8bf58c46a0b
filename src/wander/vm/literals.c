/* Vectors, colors, lists, maps and strings that are made from registers. */
#include "wander/vm/execute.h"

bool sky_run_tuple(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    const sky_value *b = sky_register_at(frame, in->b);
    sky_value parts[4] = {*b, sky_number(0), sky_number(0), sky_number(0)};
    if (in->op == SKY_OP_COLOR) {
        memcpy(parts, b, sizeof parts);
    } else if (in->op == SKY_OP_VECTOR) {
        parts[1] = *sky_register_at(frame, in->c);
        parts[2] = *sky_register_at(frame, in->d);
    } else {
        for (size_t axis = 0, other = 0; axis < 3; axis++)
            parts[axis] = axis == in->c ? *b : sky_number(in->others[other++]);
    }

    double n[4];
    for (size_t i = 0; i < SKY_COUNT(parts); i++) {
        if (!sky_vm_number(vm, parts[i],
                           in->op == SKY_OP_COLOR ? "a color's channel" : "a vector's component", &n[i]))
            return false;
    }
    sky_value result = sky_vector((sky_vec3){(float)n[0], (float)n[1], (float)n[2]});
    sky_color color = {result.x, result.y, result.z, (float)n[3]};
    return (in->op != SKY_OP_COLOR || sky_vm_allocated(vm, sky_color_new(vm->heap, color, &result))) &&
           sky_conclude(vm, frame, in, result);
}

/* Ends an instruction that gathered `c` registers into `made`, which it takes. */
SKY_INLINE bool finish_gathering(sky_vm *vm, sky_value *frame, const sky_instruction *in, sky_value made,
                                 bool ok)
{
    if (!ok) {
        sky_release(vm->heap, made);
        return false;
    }
    sky_let_go(vm->heap, sky_register_at(frame, in->b), in->c);
    sky_replace(vm->heap, sky_register_at(frame, in->a), made);
    return true;
}

bool sky_run_list(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value list;
    if (in->flags & SKY_EXTENDS)
        list = sky_retain(*sky_register_at(frame, in->a));
    else if (!sky_vm_charge(vm, (size_t)in->amount * SKY_ITEM_SIZE) ||
             !sky_vm_allocated(vm, sky_list_new(vm->heap, in->amount, &list)))
        return false;

    const sky_value *items = sky_register_at(frame, in->b);
    bool ok = true;
    for (size_t i = 0; ok && i < in->c; i++)
        ok = sky_vm_append(vm, list.list, items[i]);
    return finish_gathering(vm, frame, in, list, ok);
}

/* The checker has seen to it that no key comes twice. */
bool sky_run_map(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value map;
    size_t capacity = in->keys->capacity;
    if (in->flags & SKY_EXTENDS)
        map = sky_retain(*sky_register_at(frame, in->a));
    else if (!sky_vm_charge(vm, capacity * SKY_ITEM_SIZE) ||
             !sky_vm_allocated(vm, sky_map_new(vm->heap, capacity, &map)))
        return false;

    const sky_value *values = sky_register_at(frame, in->b);
    bool ok = true;
    for (size_t i = 0; ok && i < in->c; i++) {
        sky_string *key = in->keys->names[i];
        ok =
            sky_vm_check_growth(vm, map.object->size,
                                SKY_ITEM_SIZE + key->object.size + sky_value_size(values[i]), 1, values[i]) &&
            sky_vm_allocated(vm, sky_map_add(vm->heap, map.map, key, values[i]));
    }
    return finish_gathering(vm, frame, in, map, ok);
}

bool sky_run_text(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value text = sky_none();
    bool ok = sky_vm_join(vm, sky_register_at(frame, in->b), in->c, &text);
    return finish_gathering(vm, frame, in, text, ok);
}
