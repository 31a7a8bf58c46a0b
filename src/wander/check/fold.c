/* Constant expressions. The same folding gives a `const` its value and spares a handler the work. */
#include "wander/check/checker.h"

/* A few lines of consts that double one another must not be able to fill the memory. */
enum { MOST_FOLDED_BYTES = 4 * SKY_MAX_VALUE_SIZE };

void sky_become_constant(sky_expr *expr, const sky_value *constant)
{
    expr->kind = SKY_EXPR_CONSTANT;
    expr->constant = constant;
    expr->type = constant->kind;
    expr->left = expr->right = expr->items = NULL;
    expr->count = 0;
}

static bool is_constant(const sky_expr *expr, sky_kinds kinds)
{
    return expr->kind == SKY_EXPR_CONSTANT && expr->constant->kind & kinds;
}

/* Each of these gives an unset value when the expression is not constant. */

static sky_value fold_string(sky_checker *c, sky_str text)
{
    sky_string *string = sky_string_intern(c->program->heap, text);
    c->program->arena.failed |= !string;
    return string ? sky_string_value(string) : (sky_value){0};
}

static sky_value fold_color(sky_checker *c, sky_color color)
{
    sky_value value = {0};
    c->program->arena.failed |= !sky_color_new(c->program->heap, color, &value);
    return value;
}

static sky_value fold_tuple(sky_checker *c, const sky_expr *tuple)
{
    float n[4] = {0}, *next = n;
    SKY_EACH(item, tuple->items) {
        if (!is_constant(item, SKY_NUMBER))
            return (sky_value){0};
        *next++ = (float)item->constant->number;
    }
    return tuple->count == 4 ? fold_color(c, (sky_color){n[0], n[1], n[2], n[3]})
                             : sky_vector((sky_vec3){n[0], n[1], n[2]});
}

static bool fill_collection(sky_heap *heap, const sky_expr *literal, sky_value *out)
{
    if (literal->kind == SKY_EXPR_LIST) {
        if (!sky_list_new(heap, literal->count, out))
            return false;
        SKY_EACH(item, literal->items)
            sky_list_append(out->list, sky_retain(*item->constant));
        return true;
    }
    bool ok = sky_map_new(heap, literal->count / 2, out);
    for (const sky_expr *key = literal->items; ok && key; key = key->next->next)
        ok = sky_map_set(heap, out->map, key->constant->string, *key->next->constant);
    return ok;
}

static sky_value fold_collection(sky_checker *c, const sky_expr *literal)
{
    SKY_EACH(item, literal->items) {
        if (!is_constant(item, SKY_ANY))
            return (sky_value){0};
    }
    sky_value value = {0};
    c->program->arena.failed |= !fill_collection(c->program->heap, literal, &value);
    if (sky_value_size(value) > SKY_MAX_VALUE_SIZE || sky_value_depth(value) > SKY_MAX_VALUE_DEPTH)
        sky_replace(c->program->heap, &value, (sky_value){0});
    return value;
}

static sky_value fold_join(sky_checker *c, const sky_string *left, const sky_string *right)
{
    size_t size = left->object.size + right->object.size;
    if (size > SKY_MAX_VALUE_SIZE || c->folded_bytes + size > MOST_FOLDED_BYTES)
        return (sky_value){0};
    c->folded_bytes += size;
    sky_string *joined = sky_string_join(c->program->heap, sky_string_str(left), sky_string_str(right));
    c->program->arena.failed |= !joined;
    return joined ? sky_string_value(joined) : (sky_value){0};
}

static sky_value fold_binary(sky_checker *c, const sky_expr *expr)
{
    sky_operator op = expr->op;
    if (!sky_is_arithmetic(op) || !is_constant(expr->left, SKY_ANY) || !is_constant(expr->right, SKY_ANY))
        return (sky_value){0};
    sky_value left = *expr->left->constant, right = *expr->right->constant;
    sky_kinds both = left.kind | right.kind;
    if (both == SKY_NUMBER && (op < SKY_DIVIDE || right.number != 0))
        return sky_number(sky_arithmetic(op, left.number, right.number));
    if (both == SKY_STRING && op == SKY_ADD)
        return fold_join(c, left.string, right.string);
    if (both == SKY_VECTOR && (op == SKY_ADD || op == SKY_SUBTRACT))
        return sky_vector(
            (op == SKY_ADD ? sky_vec3_add : sky_vec3_sub)(sky_as_vec3(left), sky_as_vec3(right)));
    if (both == (SKY_VECTOR | SKY_NUMBER) && op == SKY_MULTIPLY) {
        sky_value vector = left.kind == SKY_VECTOR ? left : right,
                  factor = left.kind == SKY_VECTOR ? right : left;
        return sky_vector(sky_vec3_scale(sky_as_vec3(vector), (float)factor.number));
    }
    return (sky_value){0};
}

static sky_value fold_unary(const sky_expr *expr)
{
    if (!is_constant(expr->left, expr->kind == SKY_EXPR_NOT ? SKY_ANY : SKY_NUMBER | SKY_VECTOR))
        return (sky_value){0};
    sky_value operand = *expr->left->constant;
    if (expr->kind == SKY_EXPR_NOT)
        return sky_bool(!sky_is_truthy(operand));
    return operand.kind == SKY_NUMBER ? sky_number(-operand.number)
                                      : sky_vector(sky_vec3_negate(sky_as_vec3(operand)));
}

static sky_value value_of(sky_checker *c, const sky_expr *expr)
{
    switch (expr->kind) {
    case SKY_EXPR_NONE:
        return sky_none();
    case SKY_EXPR_BOOL:
        return sky_bool(expr->number != 0);
    case SKY_EXPR_NUMBER:
        return sky_number(expr->number);
    case SKY_EXPR_COLOR:
        return fold_color(c, expr->color);
    case SKY_EXPR_STRING:
        return fold_string(c, expr->name);
    case SKY_EXPR_TUPLE:
        return fold_tuple(c, expr);
    case SKY_EXPR_LIST:
    case SKY_EXPR_MAP:
        return fold_collection(c, expr);
    case SKY_EXPR_NEGATE:
    case SKY_EXPR_NOT:
        return fold_unary(expr);
    case SKY_EXPR_BINARY:
        return fold_binary(c, expr);
    default:
        return (sky_value){0};
    }
}

void sky_fold(sky_checker *c, sky_expr *expr)
{
    sky_value value = value_of(c, expr);
    const sky_value *constant = value.kind == SKY_UNSET ? NULL : sky_program_keep(c->program, value);
    if (constant)
        sky_become_constant(expr, constant);
}
