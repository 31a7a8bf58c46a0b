/* The types of literals and operators. */
#include "wander/check/checker.h"

static void check_child(sky_checker *c, sky_expr *parent, sky_expr *child)
{
    sky_check_expr(c, child);
    parent->changes_locals |= child->changes_locals;
}

void sky_check_items(sky_checker *c, sky_expr *expr)
{
    SKY_EACH(item, expr->items)
        check_child(c, expr, item);
}

static void check_tuple(sky_checker *c, sky_expr *tuple)
{
    sky_check_items(c, tuple);
    tuple->type = tuple->count == 4 ? SKY_COLOR : SKY_VECTOR;
    SKY_EACH(item, tuple->items)
        sky_require(c, item, SKY_NUMBER, tuple->count == 4 ? "a color's channel" : "a vector's component");
}

static void check_map(sky_checker *c, sky_expr *map)
{
    for (sky_expr *key = map->items; key; key = key->next->next) {
        if (sky_symbol_add(c, map, SKY_KEYS, key->name, key))
            sky_diagnose(c->diagnostics, key->place, "duplicate_name", "this map has the key '%.*s' twice",
                         SKY_STR_ARG(key->name));
    }
    sky_check_items(c, map);
    map->type = SKY_MAP;
}

static void check_negation(sky_checker *c, sky_expr *expr)
{
    check_child(c, expr, expr->left);
    expr->type = sky_negation_result(expr->left->type);
    if (expr->type)
        return;
    sky_error err;
    sky_fail_negation(&err, expr->left->type);
    sky_diagnose_error(c->diagnostics, expr->place, &err);
}

void sky_check_pair(sky_checker *c, sky_expr *expr)
{
    check_child(c, expr, expr->left);
    check_child(c, expr, expr->right);
    sky_kinds left = expr->left->type, right = expr->right->type;
    bool indexes = expr->kind == SKY_EXPR_INDEX;
    expr->type = indexes ? sky_index_result(left, right) : sky_operator_result(expr->op, left, right);
    if (expr->type)
        return;
    sky_error err;
    if (indexes)
        sky_fail_index(&err, left, right);
    else
        sky_fail_operator(&err, expr->op, left, right);
    sky_diagnose_error(c->diagnostics, expr->place, &err);
}

static void check_node(sky_checker *c, sky_expr *expr)
{
    switch (expr->kind) {
    case SKY_EXPR_TEXT:
    case SKY_EXPR_LIST:
        sky_check_items(c, expr);
        expr->type = expr->kind == SKY_EXPR_TEXT ? SKY_STRING : SKY_LIST;
        break;
    case SKY_EXPR_TUPLE:
        check_tuple(c, expr);
        break;
    case SKY_EXPR_MAP:
        check_map(c, expr);
        break;
    case SKY_EXPR_NAME:
        sky_check_name(c, expr);
        break;
    case SKY_EXPR_NEGATE:
        check_negation(c, expr);
        break;
    case SKY_EXPR_NOT:
        check_child(c, expr, expr->left);
        expr->type = SKY_BOOL;
        break;
    case SKY_EXPR_BINARY:
    case SKY_EXPR_INDEX:
        sky_check_pair(c, expr);
        break;
    case SKY_EXPR_MEMBER:
        sky_check_member(c, expr);
        break;
    case SKY_EXPR_CALL:
        sky_check_call(c, expr);
        break;
    case SKY_EXPR_METHOD:
        sky_check_method(c, expr);
        break;
    default:
        break; /* a literal gets its type when it is folded */
    }
}

void sky_check_expr(sky_checker *c, sky_expr *expr)
{
    if (!sky_diagnostics_full(c->diagnostics)) {
        check_node(c, expr);
        sky_fold(c, expr);
    }
    if (!expr->type)
        expr->type = SKY_ANY;
}
