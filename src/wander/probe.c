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
        !sky_builtin_only_reads(in->site->builtin, in->site->count))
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

static sky_verdict guard_without_self(sky_watcher *watcher, sky_vm *vm)
{
    if (!sky_needs_self(vm->at))
        return guard(watcher, vm);
    sky_error_set(&vm->error, SKY_ERR_EVAL, "this fn runs on no entity, so it has no vars and no self");
    return SKY_REFUSE;
}

/* Leaves the result in the first register. */
static bool call_guarded(sky_vm *vm, const sky_function *function, sky_watcher *watcher, int64_t steps)
{
    const sky_instruction call[] = {{SKY_OP_CALL, .function = function}, {SKY_OP_END}};
    vm->watcher = watcher;
    vm->steps = steps;
    sky_vm_begin_tick(vm);
    sky_outcome outcome = sky_vm_execute(vm, call);
    sky_vm_end_tick(vm);
    vm->watcher = NULL;
    if (vm->at == call || vm->at == call + 1)
        vm->at = NULL;
    return outcome == SKY_FINISHED;
}

bool sky_probe_call(sky_vm *vm, sky_script *script, const sky_declaration *fn, const sky_value *args,
                    int64_t steps, sky_value *result)
{
    for (size_t i = 0; i < fn->parameter_count; i++)
        vm->stack[i] = sky_retain(args[i]);
    vm->script = script;
    vm->behavior = 0;
    vm->other = script->self = sky_none();
    bool ok = call_guarded(vm, fn->function, &(sky_watcher){guard_without_self, .allows_write = refuse_write},
                           steps);
    if (ok)
        *result = sky_retain(vm->stack[0]);
    else
        vm->error.line = (vm->at ? sky_vm_origin(vm).place : fn->place).line;
    sky_let_go(vm->heap, vm->stack, fn->parameter_count + 1);
    return ok;
}

/* Whole probes */

struct sky_query {
    sky_program *program;
    sky_str text; /* in the program's arena, because the tree points into it */
    sky_stmt body;
    sky_declaration fn;
    sky_function function;
    sky_script *script; /* to run in, where the viewpoint has none */
};

/* Leaves the values of the viewpoint's locals on the stack, even when it fails. */
static bool compile(sky_vm *vm, const sky_viewpoint *from, sky_str expression, sky_query *q, sky_error *err)
{
    sky_program *probe = q->program = sky_program_create(vm->heap, vm->host);
    const char *text = probe ? sky_arena_text(&probe->arena, expression) : NULL;
    if (!probe || probe->arena.failed)
        return sky_fail_memory(err);
    q->text = (sky_str){text, expression.size};
    const sky_place start = {1, 1};
    q->body = (sky_stmt){SKY_STMT_RETURN, .place = start,
                         .value = sky_parse_to_evaluate(q->text, &probe->arena, err)};
    if (!q->body.value)
        return fail_compilation(err);
    q->fn = (sky_declaration){SKY_DECLARE_FN, start, .body = &q->body, .type = SKY_ANY};
    pass_locals(vm, probe, from, &q->fn);
    if (sky_program_is_sound(probe))
        check(probe, from, &q->fn);
    if (sky_program_is_sound(probe))
        q->function = sky_generate_alone(probe, &q->fn);
    if (!sky_diagnostics_finish(&probe->diagnostics, err))
        return fail_compilation(err);

    /* What the probe itself spells out is refused whether or not it would be reached. */
    for (size_t i = 0; i < probe->code.count; i++) {
        if (!permits(vm, &probe->code.items[i]))
            return fail_run(vm, err);
    }
    return from->script || (q->script = sky_script_create(probe, 0)) || sky_fail_memory(err);
}

static bool run(sky_vm *vm, const sky_viewpoint *from, sky_query *q, sky_value *value, sky_error *err)
{
    if (q->script) {
        q->script->entity = from->entity;
        q->script->self = from->self;
        q->script->dt = from->dt;
    }
    vm->script = q->script ? q->script : from->script;
    vm->behavior = from->behavior;
    vm->other = from->other;
    vm->senses = from->senses;
    vm->reads_only = true;
    bool ok =
        call_guarded(vm, &q->function, &(sky_watcher){guard, .allows_write = refuse_write}, SKY_PROBE_STEPS);
    vm->at = NULL;
    if (!ok)
        return fail_run(vm, err);
    *value = sky_retain(vm->stack[0]);
    return true;
}

static void free_parts(sky_query *q)
{
    sky_script_destroy(q->script);
    sky_program_free(q->program);
}

bool sky_probe(sky_vm *vm, const sky_viewpoint *from, sky_str expression, sky_value *value, sky_error *err)
{
    sky_query q = {0};
    bool ok = compile(vm, from, expression, &q, err) && run(vm, from, &q, value, err);
    sky_let_go(vm->heap, vm->stack, q.fn.parameter_count + 1);
    free_parts(&q);
    return ok;
}

sky_query *sky_query_compile(sky_vm *vm, sky_str expression, sky_error *err)
{
    sky_query *query = calloc(1, sizeof *query);
    if (query ? compile(vm, &(sky_viewpoint){0}, expression, query, err) : sky_fail_memory(err))
        return query;
    sky_query_destroy(query);
    return NULL;
}

bool sky_query_run(sky_vm *vm, sky_query *query, float dt, sky_value *value, sky_error *err)
{
    const sky_viewpoint from = {.self = sky_none(), .other = sky_none(), .dt = dt};
    bool ok = run(vm, &from, query, value, err);
    sky_let_go(vm->heap, vm->stack, 1);
    return ok;
}

sky_str sky_query_text(const sky_query *query)
{
    return query->text;
}

void sky_query_destroy(sky_query *query)
{
    if (query)
        free_parts(query);
    free(query);
}
