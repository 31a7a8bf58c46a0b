/* Calls, and writes through paths. */
#include "wander/compile/emitter.h"

/* Evaluates the items into consecutive registers, and returns the first. */
static unsigned emit_items(sky_emitter *e, const sky_expr *call)
{
    unsigned first = e->top;
    SKY_EACH(item, call->items)
        sky_emit_next(e, item);
    return first;
}

void sky_emit_call(sky_emitter *e, const sky_expr *call, unsigned target)
{
    unsigned frame = call->items ? emit_items(e, call) : sky_reserve(e);
    sky_emit(e, call->place,
             (sky_instruction){SKY_OP_CALL, .a = sky_offset(frame), .function = call->declaration->function});
    if (frame != target)
        sky_emit(e, call->place,
                 (sky_instruction){SKY_OP_TAKE, .a = sky_offset(target), .b = sky_offset(frame)});
}

static const sky_call_site *new_call_site(sky_emitter *e, const sky_expr *call)
{
    const sky_builtin *builtin = call->builtin;
    sky_call_site site = {builtin, builtin->call, call->count == 1 ? builtin->of_number : NULL,
                          call->count + (builtin->receiver != 0)};

    /* Left at zero, `accepts` sends every call down the slow path, which reports the wrong count. */
    if (call->count >= sky_builtin_least(builtin) && call->count <= sky_builtin_most(builtin)) {
        size_t at = 0;
        if (builtin->receiver)
            site.accepts[at++] = builtin->receiver;
        for (size_t i = 0; i < call->count && at < SKY_COUNT(site.accepts); i++)
            site.accepts[at++] = sky_builtin_parameter(builtin, i)->kinds;
    }
    return sky_arena_copy(&e->program->arena, &site, sizeof site);
}

static sky_opcode short_call_opcode(const sky_builtin *builtin, size_t count)
{
    static const struct {
        const char *name;
        size_t count;
        sky_opcode op;
    } inlined[] = {
        {"abs", 1, SKY_OP_ABS},
        {"floor", 1, SKY_OP_FLOOR},
        {"sqrt", 1, SKY_OP_SQRT},
        {"min", 2, SKY_OP_MIN},
        {"max", 2, SKY_OP_MAX},
        {"length", 1, SKY_OP_LENGTH},
        {"normalize", 1, SKY_OP_NORMALIZE},
        {"dot", 2, SKY_OP_DOT},
        {"cross", 2, SKY_OP_CROSS},
    };
    for (size_t i = 0; i < SKY_COUNT(inlined); i++) {
        if (inlined[i].count == count && strcmp(inlined[i].name, builtin->name) == 0)
            return inlined[i].op;
    }
    return count == 1 ? SKY_OP_BUILTIN_1 : SKY_OP_BUILTIN_2;
}

void sky_emit_builtin(sky_emitter *e, const sky_expr *call, unsigned target)
{
    const sky_expr *receiver = call->kind == SKY_EXPR_METHOD ? call->left : NULL;
    uint16_t count = (uint16_t)(call->count + (receiver != NULL));
    sky_instruction instruction = {SKY_OP_BUILTIN, .a = sky_offset(target), .b = sky_offset(e->top),
                                   .c = count, .site = new_call_site(e, call)};
    if (count == 1 || count == 2) {
        const sky_expr *first = receiver ? receiver : call->items,
                       *second = receiver ? call->items : first->next;
        sky_operand b = sky_emit_operand(e, first, second && second->changes_locals);
        sky_operand c = second ? sky_emit_operand(e, second, false) : (sky_operand){0};
        instruction.op = short_call_opcode(call->builtin, count);
        instruction.flags = sky_spends(b, SKY_SPENDS_B) | sky_spends(c, SKY_SPENDS_C);
        instruction.b = b.offset;
        instruction.c = c.offset;
    } else {
        if (receiver)
            sky_emit_next(e, receiver);
        emit_items(e, call);
        instruction.op = count == 3 ? SKY_OP_BUILTIN_3 : SKY_OP_BUILTIN;
    }
    sky_emit(e, call->place, instruction);
}

/* A path that is being emitted, with the temporaries that it took. */
typedef struct path_code {
    sky_path *path;
    unsigned first_temporary, end_of_counted;
    bool copy_locals;
} path_code;

static sky_register emit_path_operand(sky_emitter *e, path_code *code, const sky_expr *expr, bool copy)
{
    sky_operand operand = sky_emit_operand(e, expr, copy);
    if (operand.spent)
        code->end_of_counted = e->top;
    return operand.offset;
}

/* `root` is where the path starts: what lies below it is evaluated as a value. */
static void emit_steps(sky_emitter *e, path_code *code, const sky_expr *expr, const sky_expr *root)
{
    sky_path *path = code->path;
    if (expr == root) {
        path->from_var = root->kind == SKY_EXPR_VAR;
        path->root = path->from_var ? root->declaration->index : emit_path_operand(e, code, root, false);
        return;
    }
    emit_steps(e, code, expr->left, root);
    path->steps[path->step_count++] =
        expr->kind == SKY_EXPR_MEMBER
            ? (sky_path_step){.member = expr->member}
            : (sky_path_step){.index = emit_path_operand(e, code, expr->right, code->copy_locals)};
}

static path_code emit_path(sky_emitter *e, const sky_expr *expr, const sky_expr *root, bool copy_locals)
{
    size_t steps = 0;
    for (const sky_expr *step = expr; step != root; step = step->left)
        steps++;
    sky_path *path = sky_arena_alloc(&e->program->arena, sizeof *path + steps * sizeof *path->steps);
    path_code code = {path, e->top, .copy_locals = copy_locals};
    if (path)
        emit_steps(e, &code, expr, root);
    return code;
}

static path_code emit_receiver(sky_emitter *e, const sky_expr *call)
{
    const sky_expr *receiver = call->left;
    path_code code =
        emit_path(e, receiver, sky_writes_back(receiver) ? sky_path_root(receiver) : receiver, true);
    if (code.path)
        code.path->method = call->builtin;
    return code;
}

void sky_emit_mutation(sky_emitter *e, const sky_expr *call, unsigned target)
{
    if (e->top == target)
        sky_reserve(e); /* the path's temporaries outlive the result's arrival */
    path_code code = emit_receiver(e, call);
    unsigned first = emit_items(e, call);
    sky_emit(e, call->place,
             (sky_instruction){SKY_OP_MUTATE, .a = sky_offset(target), .b = sky_offset(first),
                               .c = (uint16_t)call->count, .path = code.path});
    sky_emit_clear(e, call->place, code.first_temporary, code.end_of_counted);
}

/* `items.push(x)` is how lists are built, so it has an instruction of its own. */
static bool emit_push(sky_emitter *e, const sky_expr *call)
{
    if (call->kind != SKY_EXPR_METHOD || !sky_str_is(call->name, "push") || call->count != 1 ||
        (call->left->kind != SKY_EXPR_LOCAL && call->left->kind != SKY_EXPR_VAR))
        return false;
    const sky_path *path = emit_receiver(e, call).path;
    sky_operand item = sky_emit_operand(e, call->items, false);
    sky_emit(e, call->place,
             (sky_instruction){SKY_OP_PUSH, sky_spends(item, SKY_SPENDS_A), item.offset, .path = path});
    return true;
}

void sky_emit_effect(sky_emitter *e, const sky_expr *call)
{
    if (emit_push(e, call))
        return;
    unsigned result = sky_emit_next(e, call);
    if (call->proven & SKY_COUNTED)
        sky_emit_clear(e, call->place, result, result + 1);
}

/* Counters and timers: when the code from `start` is all of `var += K` or `var -= K`, its load does the rest.
 */
static void fuse_bump(sky_emitter *e, size_t start)
{
    if (e->program->arena.failed || sky_here(e) != start + 3)
        return;
    sky_instruction *load = &e->program->code.items[start], *step = load + 1, *store = load + 2;
    if (load->op != SKY_OP_LOAD_VAR || load->index != store->index ||
        (step->op != SKY_OP_ADD_K && step->op != SKY_OP_SUBTRACT_K))
        return;
    load->op = SKY_OP_BUMP_VAR;
    load->number = step->op == SKY_OP_ADD_K ? step->number : -step->number;
}

void sky_emit_assignment(sky_emitter *e, const sky_expr *target, const sky_expr *value)
{
    if (target->kind == SKY_EXPR_LOCAL) {
        sky_emit_into(e, value, target->local->home);
        return;
    }
    size_t start = sky_here(e);
    sky_operand source = sky_emit_operand(e, value, target->changes_locals);
    sky_instruction store = {SKY_OP_STORE_VAR, sky_spends(source, SKY_SPENDS_A), source.offset};
    if (target->kind == SKY_EXPR_VAR) {
        store.index = target->declaration->index;
        sky_emit(e, target->place, store);
        fuse_bump(e, start);
        return;
    }
    path_code code = emit_path(e, target, sky_path_root(target), target->changes_locals);
    store.op = SKY_OP_STORE_PATH;
    store.path = code.path;
    sky_emit(e, target->place, store);
    sky_emit_clear(e, target->place, code.first_temporary, code.end_of_counted);
}
