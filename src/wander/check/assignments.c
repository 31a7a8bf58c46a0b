/* What may be written to, and with what. */
#include "wander/check/checker.h"

static bool is_surely_entity(const sky_expr *expr)
{
    return expr->type & SKY_ENTITY && !(expr->type & ~(sky_kinds)(SKY_ENTITY | SKY_NONE));
}

/* The last step of a path that may be taken from an entity, or NULL. What comes before it is only read. */
static const sky_expr *entity_step(const sky_expr *path)
{
    for (; sky_is_step(path); path = path->left) {
        if (path->kind == SKY_EXPR_MEMBER && path->left->type & SKY_ENTITY &&
            !sky_names_component(path->left))
            return path;
    }
    return NULL;
}

static void report_readonly(sky_checker *c, const sky_expr *step)
{
    sky_error err;
    sky_fail_readonly(&err, step->member);
    sky_diagnose_error(c->diagnostics, step->place, &err);
}

/* The rules that an assignment and a changing method share. False when it reported a read-only step. */
static bool check_path(sky_checker *c, const sky_expr *path, sky_place place)
{
    const sky_expr *root = sky_path_root(path), *step = entity_step(path);
    bool sure = step && step->member && is_surely_entity(step->left);
    const sky_property *property = sure ? step->member->property : NULL;
    if (property && !property->writes) {
        report_readonly(c, step);
        return false;
    }
    bool cosmetic = sure && (property ? property->cosmetic : step->member->component.cosmetic);
    if (root->kind == SKY_EXPR_VAR && (root == path || root->type != SKY_ENTITY))
        sky_forbid_in_frame(c, place, "change a var");
    else if (sure && !cosmetic)
        sky_forbid_in_frame(c, place,
                            property || step->member->component.exists ? "change this" : "change a var");
    return true;
}

void sky_check_mutation(sky_checker *c, const sky_expr *receiver, sky_place place)
{
    check_path(c, receiver, place);
}

static void check_last_step(sky_checker *c, const sky_expr *step, const sky_expr *value)
{
    sky_kinds object = step->left->type;
    if (step->kind == SKY_EXPR_INDEX) {
        if (!(object & (SKY_LIST | SKY_MAP))) {
            sky_error err;
            sky_fail_string_write(&err);
            sky_diagnose_error(c->diagnostics, step->place, &err);
        }
        return;
    }
    const sky_member *member = step->member;
    if (object & SKY_MAP)
        return;
    if (sky_names_component(step->left)) {
        if (member->field.field)
            sky_require_for(c, value, member->field.kind, step->name);
        return;
    }
    sky_kinds wanted =
        member->part && member->part->index >= 0 && member->part->owners & object ? SKY_NUMERIC : 0;
    if (object & SKY_ENTITY)
        wanted |= member->property ? member->property->writes : SKY_ANY;
    if (wanted)
        sky_require_for(c, value, wanted, step->name);
    else
        report_readonly(c, step);
}

static void assign_variable(sky_checker *c, const sky_expr *target, const sky_expr *value)
{
    if (target->kind == SKY_EXPR_LOCAL && !target->local->annotation) {
        target->local->type |= value->type;
        return;
    }
    size_t errors_before = c->diagnostics->errors;
    sky_require_for(c, value, target->type, target->name);
    if (c->diagnostics->errors > errors_before && target->kind == SKY_EXPR_VAR &&
        !target->declaration->annotation)
        sky_diagnose_hint(
            c->diagnostics,
            "a var keeps the type of its first value; to allow others, declare it as var %.*s: any",
            SKY_STR_ARG(target->name));
}

/* Reports a target that starts from something which cannot change. A path that passes through an entity
 * changes the entity, so it may start from anything. */
static bool check_root(sky_checker *c, const sky_expr *target, bool names_const)
{
    const sky_expr *root = sky_path_root(target);
    sky_diagnostics *d = c->diagnostics;
    bool is_variable = root->kind == SKY_EXPR_VAR || (root->kind == SKY_EXPR_LOCAL && !root->local->constant);
    if (is_variable || (entity_step(target) && !names_const))
        return true;
    if (names_const || root->kind == SKY_EXPR_LOCAL) {
        sky_diagnose(d, root->place, "const_assign", "'%.*s' is a const", SKY_STR_ARG(root->name));
        sky_diagnose_hint(d, "declare it with let or var to change it");
    } else if (root->kind == SKY_EXPR_CONTEXT || sky_str_is(root->name, "pi")) {
        sky_diagnose(d, root->place, "readonly", "'%.*s' is read-only", SKY_STR_ARG(root->name));
        if (sky_str_is(root->name, "state"))
            sky_diagnose_hint(d, "change state with go to");
    } else {
        sky_diagnose(d, target->place, "not_assignable",
                     "only a local, a var, or a part of one or of an entity can be assigned");
    }
    return false;
}

void sky_check_assignment(sky_checker *c, sky_expr *target, const sky_expr *value)
{
    /* Checking replaces a const by its value, so what the target starts from is noted first. */
    const sky_expr *root = sky_path_root(target);
    if (sky_alias_of(c, root)) {
        sky_diagnose(c->diagnostics, root->place, "not_assignable",
                     "nothing in the module '%.*s' can be assigned", SKY_STR_ARG(root->name));
        return;
    }
    bool is_global = root->kind == SKY_EXPR_NAME && !sky_local_find(c, root->name);
    const sky_declaration *named = is_global ? sky_symbol_visible(c, SKY_VALUES, root->name) : NULL;

    size_t errors_before = c->diagnostics->errors;
    c->target = target;
    sky_check_expr(c, target);
    c->target = NULL;
    if (c->diagnostics->errors > errors_before || sky_diagnostics_full(c->diagnostics))
        return;
    if (!check_root(c, target, named && named->kind == SKY_DECLARE_CONST) ||
        !check_path(c, target, target->place))
        return;
    if (sky_is_step(target))
        check_last_step(c, target, value);
    else
        assign_variable(c, target, value);
}
