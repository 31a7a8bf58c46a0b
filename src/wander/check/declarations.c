/* Files and behaviors: everything is declared first, so that a fn may be called before its declaration. */
#include "wander/check/checker.h"
#include "wander/syntax/loose.h"

static void declare(sky_checker *c, const sky_declaration *owner, sky_namespace space,
                    sky_declaration *member)
{
    const sky_declaration *earlier = sky_symbol_add(c, owner, space, member->name, member);
    if (!earlier)
        return;
    sky_diagnose(c->diagnostics, member->place, "duplicate_name", "'%.*s' is already declared on line %u",
                 SKY_STR_ARG(member->name), earlier->place.line);
    if (member->kind == SKY_DECLARE_USE)
        sky_diagnose_hint(c->diagnostics, "give one of them another name: use \"...\" as other_name");
}

/* Vars belong to the entity, so behaviors that declare one name share one index. */
static void declare_var(sky_checker *c, sky_declaration *var)
{
    sky_program *program = c->program;
    const sky_declaration *twin = sky_symbol_add(c, program, SKY_VALUES, var->name, var);
    var->index = twin ? twin->index : (uint32_t)program->var_names.count;
    var->type = sky_check_annotation(c, var->annotation, SKY_ANY);
    if (!twin && !sky_array_push(&program->var_names, sky_program_intern(program, var->name)))
        program->arena.failed = true;
}

static void declare_fn(sky_checker *c, sky_declaration *fn)
{
    fn->type = sky_check_annotation(c, fn->annotation, SKY_ANY);
    SKY_EACH(parameter, fn->parameters) {
        parameter->type = sky_check_annotation(c, parameter->annotation, SKY_ANY);
        if (sky_symbol_add(c, fn, SKY_VALUES, parameter->name, parameter))
            sky_diagnose(c->diagnostics, parameter->place, "duplicate_name",
                         "two parameters are named '%.*s'", SKY_STR_ARG(parameter->name));
    }
}

static void declare_members(sky_checker *c, const sky_declaration *owner)
{
    uint32_t states = 0;
    SKY_EACH(member, owner->members) {
        switch (member->kind) {
        case SKY_DECLARE_USE:
            sky_check_use(c, member);
            declare(c, owner, SKY_ALIASES, member);
            break;
        case SKY_DECLARE_BEHAVIOR:
            declare(c, owner, SKY_BEHAVIORS, member);
            declare_members(c, member);
            break;
        case SKY_DECLARE_STATE:
            declare(c, owner, SKY_STATES, member);
            member->index = states++;
            break;
        case SKY_DECLARE_VAR:
            declare(c, owner, SKY_VALUES, member);
            declare_var(c, member);
            break;
        case SKY_DECLARE_CONST:
            declare(c, owner, SKY_VALUES, member);
            break;
        case SKY_DECLARE_FN:
            declare(c, owner, SKY_FUNCTIONS, member);
            declare_fn(c, member);
            break;
        case SKY_DECLARE_TEST:
            if (owner->kind == SKY_DECLARE_BEHAVIOR)
                declare(c, owner, SKY_TESTS, member);
            break;
        default:
            break;
        }
    }
}

/* Checks an expression, and tells whether it is free of errors and yet no constant of these kinds. */
static bool check_is_not_constant(sky_checker *c, sky_expr *expr, sky_kinds kinds)
{
    size_t faults_before = c->diagnostics->errors + c->faulty_uses;
    sky_check_expr(c, expr);
    return c->diagnostics->errors + c->faulty_uses == faults_before &&
           !(expr->kind == SKY_EXPR_CONSTANT && expr->type & kinds);
}

static void check_const(sky_checker *c, sky_declaration *constant)
{
    if (check_is_not_constant(c, constant->value, SKY_ANY)) {
        sky_diagnose(c->diagnostics, constant->value->place, "not_constant",
                     "the value of '%.*s' is not constant", SKY_STR_ARG(constant->name));
        sky_diagnose_hint(
            c->diagnostics,
            "a const is made of literals, earlier consts and arithmetic; compute anything else in a var");
    }
    sky_require_for(c, constant->value, sky_check_annotation(c, constant->annotation, SKY_ANY),
                    constant->name);
    constant->checked = true;
}

/* A report spells out every default, however much of it is shared. */
static void check_default_size(sky_checker *c, const sky_expr *value)
{
    if (value->kind != SKY_EXPR_CONSTANT || c->param_bytes > SKY_MAX_VALUE_SIZE)
        return;
    c->param_bytes += sky_value_size(*value->constant);
    if (c->param_bytes > SKY_MAX_VALUE_SIZE) {
        sky_diagnose(c->diagnostics, value->place, "too_complex",
                     "the defaults of all params together pass %d MiB", SKY_MAX_VALUE_SIZE >> 20);
        sky_diagnose_hint(c->diagnostics, "keep large tables in consts");
    }
}

static void check_param(sky_checker *c, sky_declaration *param)
{
    if (check_is_not_constant(c, param->value, SKY_ANY & ~SKY_NONE)) {
        sky_diagnose(c->diagnostics, param->value->place, "not_constant",
                     "a param's default is a constant other than none");
        sky_diagnose_hint(c->diagnostics, "declare it with var instead");
    }
    check_default_size(c, param->value);
    if (param->low && (check_is_not_constant(c, param->low, SKY_NUMBER) ||
                       check_is_not_constant(c, param->high, SKY_NUMBER))) {
        sky_diagnose(c->diagnostics, param->low->place, "invalid_range",
                     "a param's range is two constant numbers");
        sky_diagnose_hint(c->diagnostics, "for example: param speed = 3 in 0..10");
    }
}

static void check_var(sky_checker *c, sky_declaration *var)
{
    if (var->is_param)
        check_param(c, var);
    else
        sky_check_expr(c, var->value);
    if (var->annotation)
        sky_require_for(c, var->value, var->type, var->name);
    else if (!(var->value->type & SKY_NONE))
        var->type = var->value->type;
}

static void check_members(sky_checker *c, const sky_declaration *owner)
{
    SKY_EACH(member, owner->members) {
        if (member->kind == SKY_DECLARE_CONST)
            check_const(c, member);
    }
    SKY_EACH(member, owner->members) {
        if (member->kind == SKY_DECLARE_VAR)
            check_var(c, member);
    }
    SKY_EACH(member, owner->members) {
        if (member->kind == SKY_DECLARE_FN || member->kind == SKY_DECLARE_TEST) {
            sky_check_body(c, member);
        } else if (member->kind == SKY_DECLARE_HANDLER) {
            sky_check_handler(c, member, owner);
        } else if (member->kind == SKY_DECLARE_STATE) {
            check_members(c, member);
        } else if (member->kind == SKY_DECLARE_BEHAVIOR) {
            c->behavior = member;
            check_members(c, member);
            c->behavior = NULL;
        }
    }
}

static void gather_main(sky_checker *c, sky_declaration *file)
{
    sky_loose_members loose = sky_find_loose_members(file);
    sky_declaration *gathered = loose.first ? sky_arena_new(&c->program->arena, sky_declaration) : NULL;
    if (!gathered)
        return;
    *gathered = (sky_declaration){
        .kind = SKY_DECLARE_BEHAVIOR, .place = loose.first->place, .name = sky_str_of(SKY_MAIN_BEHAVIOR)};

    sky_declaration **inside = &gathered->members, **outside = &gathered->next;
    for (sky_declaration *member = file->members, *next; member; member = next) {
        bool joins = sky_joins_main(loose, member);
        next = member->next;
        member->next = NULL;
        *(joins ? inside : outside) = member;
        *(joins ? &inside : &outside) = &member->next;
    }
    file->members = gathered;
}

void sky_check_file(sky_checker *c, sky_declaration *file)
{
    c->file = file;
    SKY_EACH(fn, file->members) {
        if (fn->kind == SKY_DECLARE_FN && sky_builtin_find(c, fn->name, false))
            sky_diagnose_warning(c->diagnostics, fn->place, "shadows_builtin",
                                 "this fn hides the builtin '%.*s'", SKY_STR_ARG(fn->name));
    }
    gather_main(c, file);
    if (c->program->arena.failed)
        return;
    declare_members(c, file);
    if (!c->program->arena.failed)
        check_members(c, file);
}

void sky_check(sky_program *program)
{
    sky_checker c = {.program = program, .host = program->host, .diagnostics = &program->diagnostics};
    sky_check_file(&c, program->file);
}
