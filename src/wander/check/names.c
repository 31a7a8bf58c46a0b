/* Names as values, and members. */
#include "wander/check/checker.h"
#include "wander/vocabulary.h"

/* A const that has no value yet, or whose own value was an error, stays a bare name. */
static void refer_to(sky_checker *c, sky_expr *expr, sky_declaration *declaration)
{
    expr->left = NULL;
    expr->kind = SKY_EXPR_NAME;
    if (declaration->kind == SKY_DECLARE_VAR) {
        expr->kind = SKY_EXPR_VAR;
        expr->declaration = declaration;
        expr->type = declaration->type;
    } else if (declaration->checked && declaration->value->kind == SKY_EXPR_CONSTANT) {
        sky_become_constant(expr, declaration->value->constant);
    } else {
        c->faulty_uses += declaration->checked;
    }
}

static void report_unknown_name(sky_checker *c, const sky_expr *expr)
{
    sky_suggestion suggestion = sky_suggest_start(expr->name, SKY_NAME_DISTANCE);
    for (const sky_local *local = c->locals; local; local = local->outer)
        sky_suggest_offer(&suggestion, local->name);
    sky_offer_members(&suggestion, c->behavior, SKY_DECLARE_VAR);
    sky_offer_members(&suggestion, c->behavior, SKY_DECLARE_CONST);
    sky_offer_members(&suggestion, c->file, SKY_DECLARE_CONST);
    for (const sky_named_value *value = sky_named_values; value->name; value++)
        sky_suggest_offer(&suggestion, sky_str_of(value->name));

    sky_diagnostics *d = c->diagnostics;
    sky_diagnose(d, expr->place, "unknown_name", "unknown name '%.*s'", SKY_STR_ARG(expr->name));
    sky_string *name = sky_program_intern(c->program, expr->name);
    sky_member member = name ? sky_member_resolve(c->host, name, NULL) : (sky_member){0};
    if (member.property || member.component.def)
        sky_diagnose_hint(d, "for the entity's own, write %s.%.*s", c->lacks_self ? "find(\"Name\")" : "self",
                          SKY_STR_ARG(expr->name));
    else if (sky_symbol_visible(c, SKY_FUNCTIONS, expr->name) || sky_builtin_find(c, expr->name, false))
        sky_diagnose_hint(d, "it is a function: call it as %.*s(...)", SKY_STR_ARG(expr->name));
    else if (sky_str_is(expr->name, "null") || sky_str_is(expr->name, "nil"))
        sky_diagnose_hint(d, "write none");
    else if (sky_hint_suggestion(c, &suggestion))
        return;
    else if (c->lacks_self)
        sky_diagnose_hint(d, "for an entity's var, write find(\"Name\").%.*s", SKY_STR_ARG(expr->name));
    else
        sky_diagnose_hint(d, "declare it with let, or with var to keep it from tick to tick");
}

static void report_non_value(sky_checker *c, const sky_expr *expr)
{
    sky_diagnostics *d = c->diagnostics;
    if (sky_alias_of(c, expr)) {
        sky_diagnose(d, expr->place, "module_as_value", "'%.*s' is a module, not a value",
                     SKY_STR_ARG(expr->name));
        sky_diagnose_hint(d, "name one of its fns or consts: %.*s.NAME", SKY_STR_ARG(expr->name));
    } else if (sky_symbol_find(c, c->behavior, SKY_STATES, expr->name)) {
        sky_diagnose(d, expr->place, "state_as_value", "'%.*s' is a state, not a value",
                     SKY_STR_ARG(expr->name));
        sky_diagnose_hint(d, "enter it with go to, or test for it with state == \"%.*s\"",
                          SKY_STR_ARG(expr->name));
    } else {
        report_unknown_name(c, expr);
    }
}

/* Turns `hp` into `self.hp`, in a probe whose entity has that var. */
static bool read_own_var(sky_checker *c, sky_expr *expr)
{
    sky_string *name = c->own_vars ? sky_program_intern(c->program, expr->name) : NULL;
    if (!name || sky_table_find(c->own_vars, name) == SKY_NO_SLOT)
        return false;
    const sky_expr self = {.kind = SKY_EXPR_NAME, .place = expr->place, .name = sky_str_of("self")};
    expr->left = sky_arena_copy(&c->program->arena, &self, sizeof self);
    if (expr->left) {
        expr->kind = SKY_EXPR_MEMBER;
        sky_check_member(c, expr);
    }
    return true;
}

void sky_check_name(sky_checker *c, sky_expr *expr)
{
    sky_local *local = sky_local_find(c, expr->name);
    if (local) {
        expr->kind = SKY_EXPR_LOCAL;
        expr->local = local;
        expr->type = local->type;
        return;
    }
    sky_declaration *declaration = sky_symbol_visible(c, SKY_VALUES, expr->name);
    if (declaration) {
        refer_to(c, expr, declaration);
        return;
    }
    if (sky_str_is(expr->name, "pi")) {
        expr->kind = SKY_EXPR_NUMBER;
        expr->number = SKY_PI;
        return;
    }
    const sky_named_value *named = sky_named_value_find(expr->name);
    if (named && named->value == SKY_CONTEXT_SELF && c->lacks_self) {
        sky_diagnose(c->diagnostics, expr->place, "unknown_name", "there is no self here");
        sky_diagnose_hint(c->diagnostics, "say which entity is meant, or write find(\"Name\")");
        return;
    }
    if (named) {
        expr->kind = SKY_EXPR_CONTEXT;
        expr->context = named->value;
        expr->type = named->type;
        return;
    }
    if (!read_own_var(c, expr))
        report_non_value(c, expr);
}

static void check_module_constant(sky_checker *c, sky_expr *expr, const sky_declaration *use)
{
    sky_declaration *constant = sky_symbol_find(c, use->module, SKY_VALUES, expr->name);
    if (constant) {
        refer_to(c, expr, constant);
        return;
    }
    expr->kind = SKY_EXPR_NAME;
    if (!use->module) {
        c->faulty_uses++;
        return;
    }
    sky_diagnose(c->diagnostics, expr->place, "unknown_name", "the module '%.*s' has no const '%.*s'",
                 SKY_STR_ARG(use->name), SKY_STR_ARG(expr->name));
    sky_suggestion suggestion = sky_suggest_start(expr->name, SKY_NAME_DISTANCE);
    sky_offer_members(&suggestion, use->module, SKY_DECLARE_CONST);
    sky_hint_suggestion(c, &suggestion);
}

static void warn_of_undeclared_var(sky_checker *c, const sky_expr *expr)
{
    sky_diagnose_warning(c->diagnostics, expr->place, "undeclared_var",
                         "'%.*s' is neither a property nor a declared var", SKY_STR_ARG(expr->name));
    sky_suggestion suggestion = sky_suggest_start(expr->name, SKY_NAME_DISTANCE);
    if (c->diagnostics->dropped_last)
        return;
    sky_offer_members(&suggestion, c->behavior, SKY_DECLARE_VAR);
    for (const sky_property *property = c->host->properties; property->name; property++)
        sky_suggest_offer(&suggestion, sky_str_of(property->name));
    if (!sky_hint_suggestion(c, &suggestion))
        sky_diagnose_hint(c->diagnostics, "declare it in the behavior: var %.*s = ...",
                          SKY_STR_ARG(expr->name));
}

/* `x.light.range` reads a field when x is an entity, and two keys when it is a map. */
static void check_field(sky_checker *c, sky_expr *expr)
{
    const sky_expr *component = expr->left;
    if (component->left->type & SKY_MAP)
        return;
    if (expr->member->field.field) {
        expr->type = expr->member->field.kind | SKY_NONE;
        return;
    }
    /* No version will let a frame write to it, and the assignment says so. */
    const sky_component_info *info = &component->member->component;
    if (expr == c->target && sky_in_frame_handler(c) && !info->def && !info->cosmetic)
        return;
    sky_error err;
    sky_fail_field(&err, c->host, component->member, expr->member);
    sky_diagnose_error(c->diagnostics, expr->place, &err);
}

static void check_plain_member(sky_checker *c, sky_expr *expr, bool before_dot)
{
    const sky_member *member = expr->member;
    sky_kinds object = expr->left->type;
    sky_error err;
    if (object & SKY_MAP)
        return;
    if (sky_names_component(expr)) {
        expr->type = before_dot ? SKY_NONE : SKY_ANY; /* it is never a value of its own */
        if (!before_dot && !sky_fail_component_as_value(&err, c->host, member))
            sky_diagnose_error(c->diagnostics, expr->place, &err);
        return;
    }

    expr->type = sky_member_result(member, object);
    if (!expr->type) {
        sky_fail_member(&err, object, expr->name);
        err.code = SKY_ERR_UNKNOWN_PROPERTY;
        sky_diagnose_error(c->diagnostics, expr->place, &err);
    } else if (sky_is_self(expr->left) && !member->property && c->behavior) {
        warn_of_undeclared_var(c, expr);
    }
}

/* `before_dot` says that another member follows, which makes the name of a component legal. */
static void check_member(sky_checker *c, sky_expr *expr, bool before_dot)
{
    sky_expr *object = expr->left;
    const sky_declaration *use = sky_alias_of(c, object);
    if (use) {
        check_module_constant(c, expr, use);
        return;
    }
    if (object->kind == SKY_EXPR_MEMBER)
        check_member(c, object, true);
    else
        sky_check_expr(c, object);
    if (!object->type)
        object->type = SKY_ANY;
    expr->changes_locals = object->changes_locals;

    sky_declaration *var =
        sky_is_self(object) ? sky_symbol_find(c, c->behavior, SKY_VALUES, expr->name) : NULL;
    if (var && var->kind == SKY_DECLARE_VAR) {
        refer_to(c, expr, var);
        return;
    }
    sky_string *name = sky_program_intern(c->program, expr->name);
    sky_member *member = name ? sky_arena_new(&c->program->arena, sky_member) : NULL;
    if (!member)
        return;
    bool is_field = sky_names_component(object);
    *member = sky_member_resolve(c->host, name, is_field ? object->member : NULL);
    if (!(object->type & SKY_ENTITY))
        member->component = (sky_component_info){0};
    expr->member = member;
    if (is_field)
        check_field(c, expr);
    else
        check_plain_member(c, expr, before_dot);
}

void sky_check_member(sky_checker *c, sky_expr *expr)
{
    check_member(c, expr, false);
}
