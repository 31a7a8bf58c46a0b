/* Which kinds each local and expression can really have.
 *
 * The checker's types trust annotations and follow the source order, so they can be wrong at run time. These
 * cannot: a var, a parameter or a fn's result is anything, and a local is all that is ever assigned to it.
 * The code generator uses them to leave out the release of values that are never counted. */
#include "wander/compile/emitter.h"

static sky_kinds member_kinds(const sky_expr *expr)
{
    if (sky_names_component(expr))
        return SKY_ANY;
    if (!sky_names_component(expr->left))
        return sky_member_result(expr->member, expr->left->proven);
    return expr->left->left->proven & SKY_MAP ? SKY_ANY : expr->member->field.kind | SKY_NONE;
}

static sky_kinds kinds_of(const sky_expr *expr)
{
    switch (expr->kind) {
    case SKY_EXPR_LOCAL:
        return expr->local->proven;
    case SKY_EXPR_VAR:
    case SKY_EXPR_CALL:
        return SKY_ANY;
    case SKY_EXPR_NEGATE:
        return sky_negation_result(expr->left->proven);
    case SKY_EXPR_BINARY:
        return sky_operator_result(expr->op, expr->left->proven, expr->right->proven);
    case SKY_EXPR_INDEX:
        return sky_index_result(expr->left->proven, expr->right->proven);
    case SKY_EXPR_MEMBER:
        return member_kinds(expr);
    case SKY_EXPR_BUILTIN:
    case SKY_EXPR_METHOD:
        return expr->builtin->result;
    default:
        return expr->type; /* that of a literal or of a value such as `dt` rests on no annotation */
    }
}

static void prove_expr(sky_expr *expr)
{
    if (!expr)
        return;
    prove_expr(expr->left);
    prove_expr(expr->right);
    SKY_EACH(item, expr->items)
        prove_expr(item);
    expr->proven = kinds_of(expr);
    if (expr->kind == SKY_EXPR_LOCAL)
        expr->local->is_used = true;
}

static bool widen(sky_local *local, sky_kinds kinds)
{
    bool grows = kinds & ~local->proven;
    local->proven |= kinds;
    return grows;
}

/* Tells whether any local grew. */
static bool prove_block(sky_stmt *first)
{
    bool grew = false;
    SKY_EACH(stmt, first) {
        for (sky_stmt *arm = stmt; arm; arm = arm->otherwise) {
            prove_expr(arm->value);
            prove_expr(arm->target);
            prove_expr(arm->limit);
            prove_expr(arm->step);
            SKY_EACH(local, arm->local)
                grew |= widen(local, arm->kind == SKY_STMT_LET     ? arm->value->proven
                                     : arm->kind == SKY_STMT_RANGE ? SKY_NUMBER
                                                                   : SKY_ANY);
            if (arm->target && arm->target->kind == SKY_EXPR_LOCAL)
                grew |= widen(arm->target->local, arm->value->proven);
            grew |= prove_block(arm->body);
        }
    }
    return grew;
}

void sky_prove(sky_declaration *declaration)
{
    SKY_EACH(parameter, declaration->parameters)
        parameter->proven = SKY_ANY;
    prove_expr(declaration->value);
    while (prove_block(declaration->body))
        continue;
}
