/* Operators on every kind of operand. */
#include "wander/vm/execute.h"

static bool fail_division(sky_vm *vm)
{
    sky_error_set(&vm->error, SKY_ERR_DIVISION_BY_ZERO, "division by zero");
    return sky_hint(&vm->error, "test the divisor first");
}

static bool combine_numbers(sky_vm *vm, sky_operator op, double left, double right, sky_value *out)
{
    if (op >= SKY_DIVIDE && right == 0)
        return fail_division(vm);
    *out = sky_number(sky_arithmetic(op, left, right));
    return true;
}

static bool combine_vectors(sky_vm *vm, sky_operator op, sky_value left, sky_value right, sky_value *out)
{
    if (left.kind != SKY_VECTOR)
        return combine_vectors(vm, op, right, left, out);
    sky_vec3 a = sky_as_vec3(left);
    if (right.kind == SKY_VECTOR) {
        sky_vec3 b = sky_as_vec3(right);
        *out = sky_vector(op == SKY_ADD        ? sky_vec3_add(a, b)
                          : op == SKY_SUBTRACT ? sky_vec3_sub(a, b)
                                               : sky_vec3_mul(a, b));
        return true;
    }
    double number = sky_as_number(right);
    if (op == SKY_DIVIDE && number == 0)
        return fail_division(vm);
    *out = sky_vector(op == SKY_DIVIDE ? sky_vec3_div(a, (float)number) : sky_vec3_scale(a, (float)number));
    return true;
}

static bool combine_colors(sky_vm *vm, sky_value left, sky_value right, sky_value *out)
{
    if (left.kind != SKY_COLOR)
        return combine_colors(vm, right, left, out);
    sky_color a = left.color->rgba;
    if (right.kind == SKY_COLOR) {
        sky_color b = right.color->rgba;
        a = (sky_color){a.r + b.r, a.g + b.g, a.b + b.b, SKY_MAX(a.a, b.a)};
    } else {
        float factor = (float)sky_as_number(right);
        a = (sky_color){a.r * factor, a.g * factor, a.b * factor, a.a};
    }
    return sky_vm_allocated(vm, sky_color_new(vm->heap, a, out));
}

static bool concatenate(sky_vm *vm, const sky_list *left, const sky_list *right, sky_value *out)
{
    if (!sky_vm_afford(vm, left->object.size + right->object.size) ||
        !sky_vm_allocated(vm, sky_list_new(vm->heap, (size_t)left->count + right->count, out)))
        return false;
    for (uint32_t i = 0; i < left->count; i++)
        sky_list_append(out->list, sky_retain(left->items[i]));
    for (uint32_t i = 0; i < right->count; i++)
        sky_list_append(out->list, sky_retain(right->items[i]));
    return true;
}

static bool combine(sky_vm *vm, sky_operator op, sky_value left, sky_value right, sky_value *out)
{
    switch (sky_operator_result(op, left.kind, right.kind)) {
    case SKY_NUMBER:
        return combine_numbers(vm, op, sky_as_number(left), sky_as_number(right), out);
    case SKY_VECTOR:
        return combine_vectors(vm, op, left, right, out);
    case SKY_COLOR:
        return combine_colors(vm, left, right, out);
    case SKY_STRING:
        return sky_vm_join(vm, (sky_value[]){left, right}, 2, out);
    case SKY_LIST:
        return concatenate(vm, left.list, right.list, out);
    default:
        return sky_fail_operator(&vm->error, op, left.kind, right.kind);
    }
}

bool sky_run_arithmetic(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    bool fused = in->op >= SKY_OP_MULTIPLY_ADD;
    int opcode = !fused ? in->op : in->op == SKY_OP_MULTIPLY_ADD ? SKY_OP_MULTIPLY : SKY_OP_MULTIPLY_K;
    bool with_number = opcode >= SKY_OP_ADD_K;
    sky_operator op = (sky_operator)(opcode - (with_number ? SKY_OP_ADD_K : SKY_OP_ADD));
    sky_value b = *sky_register_at(frame, in->b),
              c = with_number ? sky_number(in->number) : *sky_register_at(frame, in->c);
    sky_value result = sky_none();
    bool swapped = in->flags & SKY_SWAPPED;
    return combine(vm, op, swapped ? c : b, swapped ? b : c, &result) && sky_conclude(vm, frame, in, result);
}

bool sky_run_negate(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    sky_value b = *sky_register_at(frame, in->b);
    if (!sky_negation_result(b.kind))
        return sky_fail_negation(&vm->error, b.kind);
    return sky_conclude(vm, frame, in,
                        b.kind == SKY_VECTOR ? sky_vector(sky_vec3_negate(sky_as_vec3(b)))
                                             : sky_number(-sky_as_number(b)));
}

static bool in_order(sky_operator op, double left, double right)
{
    return op == SKY_LESS         ? left < right
           : op == SKY_LESS_EQUAL ? left <= right
           : op == SKY_GREATER    ? left > right
                                  : left >= right;
}

bool sky_vm_compare(sky_vm *vm, sky_operator op, sky_value left, sky_value right, bool *holds)
{
    if (op != SKY_EQUAL && !sky_operator_result(op, left.kind, right.kind))
        return sky_fail_operator(&vm->error, op, left.kind, right.kind);
    if (op == SKY_NOT_EQUAL || op == SKY_NOT_IN) {
        bool opposite = false,
             ok = sky_vm_compare(vm, op == SKY_NOT_IN ? SKY_IN : SKY_EQUAL, left, right, &opposite);
        *holds = !opposite;
        return ok;
    }
    if (op == SKY_IN)
        return sky_vm_contains(vm, right, left, holds);
    if (!sky_vm_charge(vm, SKY_MIN(sky_value_size(left), sky_value_size(right))))
        return false;
    if (op == SKY_EQUAL)
        *holds = sky_value_equal(left, right);
    else if (left.kind == SKY_STRING)
        *holds = in_order(op, sky_str_compare(sky_string_str(left.string), sky_string_str(right.string)), 0);
    else
        *holds = in_order(op, sky_as_number(left), sky_as_number(right));
    return true;
}

sky_branch sky_run_comparison(sky_vm *vm, sky_value *frame, const sky_instruction *in)
{
    static const sky_operator operators[] = {[SKY_OP_LESS] = SKY_LESS,
                                             [SKY_OP_LESS_EQUAL] = SKY_LESS_EQUAL,
                                             [SKY_OP_EQUAL] = SKY_EQUAL,
                                             [SKY_OP_IN] = SKY_IN};
    sky_value a = *sky_register_at(frame, in->a);
    bool holds = false;
    if (in->op == SKY_OP_TEST) {
        holds = sky_vm_truth(vm, a);
    } else {
        bool with_number = in->op >= SKY_OP_LESS_K, swapped = in->flags & SKY_SWAPPED;
        sky_operator op = with_number ? (sky_operator)(SKY_LESS + in->op - SKY_OP_LESS_K) : operators[in->op];
        sky_value d = with_number ? sky_number(in->number) : *sky_register_at(frame, in->d);
        if (!sky_vm_compare(vm, swapped ? sky_mirrored(op) : op, swapped ? d : a, swapped ? a : d, &holds))
            return SKY_BRANCH_FAILED;
    }
    sky_spend(vm, frame, in);
    return holds == !!(in->flags & SKY_WHEN_TRUE) ? SKY_BRANCH_TAKEN : SKY_BRANCH_NOT_TAKEN;
}
