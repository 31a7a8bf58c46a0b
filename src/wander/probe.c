/* A probe is compiled as the fn of a program of its own, with the locals that it sees as parameters. It calls
 * the fns of the program that it looks at, and a watcher stops whatever would leave a trace. */
#include "wander/probe.h"

#include "wander/check/checker.h"
#include "wander/vm/execute.h"

/* Turns a compiler's error into a probe's. */
static bool fail_compilation(sky_error *err)
{
    if (err->code == SKY_ERR_COMPILE_FAILED) {
        err->code = SKY_ERR_EVAL;
        sky_error_prefix(err, "column %u: ", err->column);
    }
    return false;
}

bool sky_probe_parses(sky_str expression, sky_error *err)
{
    sky_arena arena = {0};
    bool ok = sky_parse_to_evaluate(expression, &arena, err) || fail_compilation(err);
    sky_arena_free(&arena);
    return ok;
}

/* Compiling */

static const sky_statement *statement_of(const sky_viewpoint *from)
{
    return from->frame.at ? sky_origin_of(from->script->program, from->frame.at)->statement : NULL;
}

/* Declares the locals as parameters, and copies their values to where a call finds its arguments. */
static void pass_locals(sky_vm *vm, sky_program *probe, const sky_viewpoint *from, sky_declaration *fn)
{
    const sky_statement *statement = statement_of(from);
    sky_local **link = &fn->parameters;
    for (const sky_local *local = statement ? statement->locals : NULL; local; local = local->outer) {
        if (sky_statement_local(statement, local->name) != local)
            continue;
        *link =
            sky_arena_copy(&probe->arena, &(sky_local){.name = local->name, .type = SKY_ANY}, sizeof **link);
        if (!*link)
            return;
        link = &(*link)->next;
        vm->stack[fn->parameter_count++] = sky_retain(from->frame.registers[local->home]);
    }
}

static void check(sky_program *probe, const sky_viewpoint *from, sky_declaration *fn)
{
    const sky_program *probed = from->script ? from->script->program : NULL;
    const sky_statement *statement = statement_of(from);
    sky_checker c = {.program = probe,
                     .host = probe->host,
                     .diagnostics = &probe->diagnostics,
                     .probed = probed,
                     .own_vars = from->entity ? probe->host->vars_of(from->entity) : NULL,
                     .lacks_self = !from->entity};
    if (statement) {
        c.file = statement->body->file;
        c.behavior = statement->body->behavior;
    } else if (probed) {
        c.file = probed->file;
        c.behavior = from->behavior < probed->behaviors.count
                         ? probed->behaviors.items[from->behavior].declaration
                         : NULL;
    }
    sky_check_body(&c, fn);
}

/* Running */

static bool permits(sky_vm *vm, const sky_instruction *in)
{
    if (in->op >= SKY_OP_BUILTIN && in->op <= SKY_OP_BUILTIN_3 &&
        !sky_builtin_only_reads(in->site->builtin, in->op != SKY_OP_BUILTIN || in->c > 0))
        return sky_vm_fail_change(vm, "use", in->site->builtin->name);
    if (in->op == SKY_OP_GO_TO)
        return sky_vm_fail_change(vm, "use", "go to");
    if (sky_needs_self(in) && in->op != SKY_OP_LOAD_VAR && in->op != SKY_OP_PROPERTY)
        return sky_vm_fail_change(vm, "change", "a var");
    return true;
}

static sky_verdict guard(sky_watcher *watcher, sky_vm *vm)
{
    (void)watcher;
    if (vm->at->op == SKY_OP_END && vm->depth > 0) {
        sky_error_set(&vm->error, SKY_ERR_EVAL, "a fn reached 'stop', so there is no value");
        return SKY_REFUSE;
    }
    return permits(vm, vm->at) ? SKY_PROCEED : SKY_REFUSE;
}

static bool refuse_write(sky_watcher *watcher, sky_vm *vm, struct sky_entity *entity,
                         const sky_member *member)
{
    (void)watcher, (void)entity, (void)member;
    return sky_vm_fail_change(vm, "change", "an entity");
}

static bool fail_run(const sky_vm *vm, sky_error *err)
{
    if (vm->error.code == SKY_ERR_BUDGET_EXCEEDED)
        return sky_fail(err, SKY_ERR_EVAL, "the expression used up its %d steps", SKY_PROBE_STEPS);
    *err = vm->error;
    if (err->code != SKY_ERR_OUT_OF_MEMORY)
        err->code = SKY_ERR_EVAL;
    return false;
}

static bool run(sky_vm *vm, const sky_program *probe, const sky_function *function, sky_value *value,
                sky_error *err)
{
    /* What the probe itself spells out is refused whether or not it would be reached. */
    for (size_t i = 0; i < probe->code.count; i++) {
        if (!permits(vm, &probe->code.items[i]))
            return fail_run(vm, err);
    }
    const sky_instruction call[] = {{SKY_OP_CALL, .function = function}, {SKY_OP_END}};
    sky_watcher watcher = {guard, .allows_write = refuse_write};
    vm->watcher = &watcher;
    vm->reads_only = true;
    vm->steps = SKY_PROBE_STEPS;
    sky_vm_begin_tick(vm);
    sky_outcome outcome = sky_vm_execute(vm, call);
    sky_vm_end_tick(vm);
    vm->at = NULL;
    vm->watcher = NULL;
    if (outcome != SKY_FINISHED)
        return fail_run(vm, err);
    *value = sky_retain(vm->stack[0]);
    return true;
}

static bool run_from(sky_vm *vm, const sky_viewpoint *from, const sky_program *probe,
                     const sky_function *function, sky_value *value, sky_error *err)
{
    sky_script *own = from->script ? NULL : sky_script_create(probe, from->dt);
    if (own) {
        own->entity = from->entity;
        own->self = from->self;
    }
    vm->script = own ? own : from->script;
    vm->behavior = from->behavior;
    vm->other = from->other;
    bool ok = vm->script ? run(vm, probe, function, value, err) : sky_fail_memory(err);
    sky_script_destroy(own);
    return ok;
}

static bool compile_and_run(sky_vm *vm, const sky_viewpoint *from, sky_program *probe, sky_expr *expr,
                            sky_value *value, sky_error *err)
{
    const sky_place start = {1, 1};
    sky_stmt body = {SKY_STMT_RETURN, .place = start, .value = expr};
    sky_declaration fn = {SKY_DECLARE_FN, start, .body = &body, .type = SKY_ANY};
    sky_function function = {0};
    pass_locals(vm, probe, from, &fn);
    if (sky_program_is_sound(probe))
        check(probe, from, &fn);
    if (sky_program_is_sound(probe))
        function = sky_generate_alone(probe, &fn);
    bool ok = sky_diagnostics_finish(&probe->diagnostics, err)
                  ? run_from(vm, from, probe, &function, value, err)
                  : fail_compilation(err);
    sky_let_go(vm->heap, vm->stack, fn.parameter_count + 1);
    return ok;
}

bool sky_probe(sky_vm *vm, const sky_viewpoint *from, sky_str expression, sky_value *value, sky_error *err)
{
    sky_program *probe = sky_program_create(vm->heap, vm->host);
    if (!probe)
        return sky_fail_memory(err);
    sky_expr *expr = sky_parse_to_evaluate(expression, &probe->arena, err);
    bool ok = expr ? compile_and_run(vm, from, probe, expr, value, err) : fail_compilation(err);
    sky_program_free(probe);
    return ok;
}
