/* Calls of fns, builtins and methods. */
#include <stdio.h>

#include "wander/check/checker.h"

static void check_fn_call(sky_checker *c, sky_expr *call, sky_declaration *fn)
{
    call->kind = SKY_EXPR_CALL;
    call->left = NULL;
    call->declaration = fn;
    call->type = fn->type;
    if (call->count != fn->parameter_count) {
        sky_diagnose(c->diagnostics, call->place, "wrong_arity", "%.*s takes %u argument%s, not %u",
                     SKY_STR_ARG(fn->name), fn->parameter_count, fn->parameter_count == 1 ? "" : "s",
                     call->count);
        return;
    }
    const sky_local *parameter = fn->parameters;
    for (const sky_expr *argument = call->items; argument;
         argument = argument->next, parameter = parameter->next)
        sky_require_for(c, argument, parameter->type, parameter->name);
}

static void check_arguments(sky_checker *c, const sky_expr *call, const sky_builtin *builtin)
{
    sky_error err;
    if (call->count < sky_builtin_least(builtin) || call->count > sky_builtin_most(builtin)) {
        sky_builtin_fail_arity(builtin, call->count, &err);
        sky_diagnose_error(c->diagnostics, call->place, &err);
        return;
    }
    size_t index = 0;
    for (const sky_expr *argument = call->items; argument; argument = argument->next, index++) {
        if (!(argument->type & sky_builtin_parameter(builtin, index)->kinds)) {
            sky_builtin_fail_argument(builtin, index, argument->type, &err);
            sky_diagnose_error(c->diagnostics, argument->place, &err);
        }
    }
}

static void check_blend(sky_checker *c, sky_expr *call)
{
    const sky_expr *first = call->items, *second = first->next;
    sky_kinds possible = first->type & call->type;
    call->type = possible & second->type;
    if (possible && second->type & call->builtin->result)
        sky_require(c, second, possible, "the second value, like the first,");
}

void sky_check_builtin_call(sky_checker *c, sky_expr *call, const sky_builtin *builtin)
{
    call->kind = SKY_EXPR_BUILTIN;
    call->builtin = builtin;
    call->type = builtin->result;
    check_arguments(c, call, builtin);
    if (builtin->flags & SKY_BLENDS && call->count >= 2)
        check_blend(c, call);
    if (!sky_builtin_only_reads(builtin, call->count)) {
        char action[64];
        snprintf(action, sizeof action, "use '%s'", builtin->name);
        sky_forbid_in_frame(c, call->place, action);
    }
}

/* Offers the functions, or with a `receiver` the methods that it may have. */
static void offer_builtins(const sky_checker *c, sky_suggestion *suggestion, sky_kinds receiver)
{
    for (const sky_builtin_group *const *group = c->host->library; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const sky_builtin *builtin = &(*group)->builtins[i];
            if (receiver ? builtin->receiver & receiver : !builtin->receiver)
                sky_suggest_offer(suggestion, sky_str_of(builtin->name));
        }
    }
}

static void report_unknown_function(sky_checker *c, const sky_expr *call)
{
    sky_suggestion suggestion = sky_suggest_start(call->name, SKY_NAME_DISTANCE);
    sky_offer_members(&suggestion, c->behavior, SKY_DECLARE_FN);
    sky_offer_members(&suggestion, c->file, SKY_DECLARE_FN);
    offer_builtins(c, &suggestion, 0);

    sky_diagnose(c->diagnostics, call->place, "unknown_function", "unknown function '%.*s'",
                 SKY_STR_ARG(call->name));
    if (sky_str_is(call->name, "len"))
        sky_diagnose_hint(c->diagnostics, "a list or a string has a .length");
    else if (sky_builtin_find(c, call->name, true))
        sky_diagnose_hint(c->diagnostics, "it is a method: write value.%.*s(...)", SKY_STR_ARG(call->name));
    else
        sky_hint_suggestion(c, &suggestion);
}

void sky_check_call(sky_checker *c, sky_expr *call)
{
    sky_check_items(c, call);
    sky_declaration *fn = sky_symbol_visible(c, SKY_FUNCTIONS, call->name);
    const sky_builtin *builtin = fn ? NULL : sky_builtin_find(c, call->name, false);
    if (fn)
        check_fn_call(c, call, fn);
    else if (builtin)
        sky_check_builtin_call(c, call, builtin);
    else
        report_unknown_function(c, call);
}

static void check_module_call(sky_checker *c, sky_expr *call, const sky_declaration *use)
{
    sky_check_items(c, call);
    sky_declaration *fn = sky_symbol_find(c, use->module, SKY_FUNCTIONS, call->name);
    if (fn) {
        check_fn_call(c, call, fn);
    } else if (use->module) {
        sky_diagnose(c->diagnostics, call->place, "unknown_function", "the module '%.*s' has no fn '%.*s'",
                     SKY_STR_ARG(use->name), SKY_STR_ARG(call->name));
        sky_suggestion suggestion = sky_suggest_start(call->name, SKY_NAME_DISTANCE);
        sky_offer_members(&suggestion, use->module, SKY_DECLARE_FN);
        sky_hint_suggestion(c, &suggestion);
    }
}

static void report_unknown_method(sky_checker *c, const sky_expr *call)
{
    sky_kinds receiver = call->left->type;
    sky_error err;
    sky_fail_method(&err, receiver, call->name);
    sky_diagnose_error(c->diagnostics, call->place, &err);

    sky_suggestion suggestion = sky_suggest_start(call->name, SKY_NAME_DISTANCE);
    offer_builtins(c, &suggestion, receiver);
    if (sky_part_find(call->name))
        sky_diagnose_hint(c->diagnostics, "write .%.*s without parentheses", SKY_STR_ARG(call->name));
    else if (sky_builtin_find(c, call->name, false))
        sky_diagnose_hint(c->diagnostics, "it is a function: write %.*s(value)", SKY_STR_ARG(call->name));
    else
        sky_hint_suggestion(c, &suggestion);
}

void sky_check_method(sky_checker *c, sky_expr *call)
{
    sky_expr *receiver = call->left;
    const sky_declaration *use = sky_alias_of(c, receiver);
    if (use) {
        check_module_call(c, call, use);
        return;
    }
    sky_check_expr(c, receiver);
    sky_check_items(c, call);
    const sky_builtin *method = sky_builtin_find(c, call->name, true);
    if (!method || !(method->receiver & receiver->type)) {
        report_unknown_method(c, call);
        return;
    }

    call->builtin = method;
    call->type = method->result;
    call->changes_locals |= receiver->changes_locals || method->mutate;
    bool one_kind = (receiver->type & (receiver->type - 1)) == 0;
    if (one_kind)
        check_arguments(c, call, method);
    if (method->mutate && sky_writes_back(receiver))
        sky_check_mutation(c, receiver, call->place);
}
