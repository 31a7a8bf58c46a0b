/* Compiles every fn, handler and initializer of a program, and builds the tables that the VM runs them from.
 */
#include "wander/compile/emitter.h"

static sky_function compile(sky_emitter *e, sky_declaration *declaration)
{
    sky_function function = {.entry = sky_here(e), .cost = declaration->cost};
    sky_prove(declaration);
    sky_emit_body(e, declaration);
    return function;
}

typedef void fn_visitor(sky_emitter *e, sky_declaration *fn);

static void visit_members(sky_emitter *e, const sky_declaration *owner, fn_visitor *visit)
{
    SKY_EACH(member, owner->members) {
        e->around.behavior = owner->kind == SKY_DECLARE_BEHAVIOR ? owner : NULL;
        if (member->kind == SKY_DECLARE_FN && !e->program->arena.failed)
            visit(e, member);
        else if (member->kind == SKY_DECLARE_BEHAVIOR)
            visit_members(e, member, visit);
    }
}

static void visit_fns(sky_emitter *e, fn_visitor *visit)
{
    sky_program *program = e->program;
    for (size_t i = 0; i <= program->modules.count; i++) {
        const sky_declaration *file = i < program->modules.count ? program->modules.items[i] : program->file;
        e->file = program->diagnostics.file = file->name.data;
        e->around.file = file;
        visit_members(e, file, visit);
    }
}

/* Calls hold the address of their function, so every fn has one before any is compiled. */
static void allocate_fn(sky_emitter *e, sky_declaration *fn)
{
    fn->function = sky_arena_new(&e->program->arena, sky_function);
}

static void compile_fn(sky_emitter *e, sky_declaration *fn)
{
    *fn->function = compile(e, fn);
}

static void link_function(const sky_program *program, sky_function *function)
{
    function->code = program->code.items + function->entry;
}

static void link_fn(sky_emitter *e, sky_declaration *fn)
{
    link_function(e->program, fn->function);
}

static sky_handler compile_handler(sky_emitter *e, sky_declaration *member, uint32_t behavior)
{
    int32_t state = e->around.state ? (int32_t)e->around.state->index : SKY_NO_STATE;
    return (sky_handler){compile(e, member), NULL, member->argument, behavior, state, member->place, member};
}

static void compile_handlers(sky_emitter *e, const sky_declaration *owner, uint32_t behavior)
{
    e->around.state = owner->kind == SKY_DECLARE_STATE ? owner : NULL;
    SKY_EACH(member, owner->members) {
        if (member->kind != SKY_DECLARE_HANDLER || (member->trigger == SKY_ON_START && e->around.state))
            continue;
        sky_handler handler = compile_handler(e, member, behavior);
        e->program->arena.failed |= !sky_array_push(&e->program->handlers[member->trigger], handler);
    }
    e->around.state = NULL;
}

static void compile_tests(sky_emitter *e, const sky_declaration *owner, uint32_t behavior)
{
    e->around.behavior = owner->kind == SKY_DECLARE_BEHAVIOR ? owner : NULL;
    SKY_EACH(member, owner->members) {
        if (member->kind != SKY_DECLARE_TEST)
            continue;
        sky_handler test = compile_handler(e, member, behavior);
        e->program->arena.failed |= !sky_array_push(&e->program->tests, test);
    }
}

static void compile_behavior(sky_emitter *e, const sky_declaration *behavior)
{
    sky_program *program = e->program;
    uint32_t index = (uint32_t)program->behaviors.count;
    sky_behavior_code code = {behavior};
    e->around.behavior = behavior;
    SKY_EACH(member, behavior->members) {
        code.state_count += member->kind == SKY_DECLARE_STATE;
        if (member->kind != SKY_DECLARE_VAR)
            continue;
        sky_initializer initializer = {compile_handler(e, member, index), member->index};
        program->arena.failed |= !sky_array_push(&program->initializers, initializer);
    }
    compile_handlers(e, behavior, index);

    code.state_names = sky_arena_array(&program->arena, sky_string *, code.state_count);
    SKY_EACH(member, behavior->members) {
        if (member->kind == SKY_DECLARE_STATE && code.state_names) {
            code.state_names[member->index] = sky_program_intern(program, member->name);
            compile_handlers(e, member, index);
        }
    }
    program->arena.failed |= !sky_array_push(&program->behaviors, code);
}

static void link_handlers(const sky_program *program, const sky_handlers *handlers)
{
    for (size_t i = 0; i < handlers->count; i++)
        link_function(program, &handlers->items[i].function);
}

/* Whatever calls the engine looks at the entity afterwards. */
static sky_reach reach_of(sky_opcode op)
{
    if ((op >= SKY_OP_COLOR && op <= SKY_OP_BUILTIN_3) || (op >= SKY_OP_EVERY && op <= SKY_OP_CALL) ||
        op == SKY_OP_GO_TO)
        return SKY_REACHES_ENTITY;
    return op >= SKY_OP_SELF && op <= SKY_OP_CONTEXT ? SKY_REACHES_SCRIPT : SKY_REACHES_VARS;
}

static sky_reach find_tick_reach(const sky_program *program)
{
    sky_reach reach = program->behaviors.count > 1 ? SKY_REACHES_SCRIPT : SKY_REACHES_VARS;
    for (size_t at = 0; at < program->code.count; at++) {
        const sky_declaration *body = program->origins.items[at].statement->body->declaration;
        if (body->kind == SKY_DECLARE_HANDLER && body->trigger == SKY_ON_TICK)
            reach = SKY_MAX(reach, reach_of(program->code.items[at].op));
    }
    return reach;
}

/* The code has stopped moving, so places in it become addresses. */
static void link_program(sky_emitter *e)
{
    sky_program *program = e->program;
    visit_fns(e, link_fn);
    for (size_t i = 0; i < program->initializers.count; i++)
        link_function(program, &program->initializers.items[i].handler.function);
    for (size_t trigger = 0; trigger < SKY_TRIGGER_COUNT; trigger++)
        link_handlers(program, &program->handlers[trigger]);
    link_handlers(program, &program->tests);
    sky_find_stops(program);
    sky_find_feeds(program);
    program->tick_reach = find_tick_reach(program);
}

void sky_generate(sky_program *program)
{
    sky_emitter e = {.program = program};
    visit_fns(&e, allocate_fn);
    visit_fns(&e, compile_fn);
    SKY_EACH(member, program->file->members) {
        if (member->kind == SKY_DECLARE_BEHAVIOR && !program->arena.failed)
            compile_behavior(&e, member);
    }
    for (uint32_t i = 0; i < program->behaviors.count; i++)
        compile_tests(&e, program->behaviors.items[i].declaration, i);
    compile_tests(&e, program->file, 0);
    if (!program->arena.failed)
        link_program(&e);
}

sky_function sky_generate_alone(sky_program *program, sky_declaration *fn)
{
    sky_function function = compile(&(sky_emitter){.program = program}, fn);
    link_function(program, &function);
    return function;
}
