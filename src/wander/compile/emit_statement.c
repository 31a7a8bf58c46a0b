/* Statements, blocks and bodies. Between two statements no temporary is in use. */
#include "wander/compile/emitter.h"

static void emit_block(sky_emitter *e, const sky_stmt *first);

/* Makes a local of the newest register. */
static unsigned keep(sky_emitter *e, unsigned reg, sky_kinds proven)
{
    e->counted[reg] = proven & SKY_COUNTED;
    e->locals = e->top;
    return reg;
}

static void declare(sky_emitter *e, sky_local *local, unsigned reg)
{
    local->home = keep(e, reg, local->proven);
    e->scope = local;
}

static void declare_all(sky_emitter *e, sky_local *first)
{
    SKY_EACH(local, first)
        declare(e, local, sky_reserve(e));
}

/* One past the last local from `from` on that may be counted: `from` itself when there is none. */
static unsigned end_of_counted(const sky_emitter *e, unsigned from)
{
    unsigned end = e->locals;
    while (end > from && !e->counted[end - 1])
        end--;
    return end;
}

static void emit_release(sky_emitter *e, sky_place place, unsigned from)
{
    sky_emit_clear(e, place, from, end_of_counted(e, from));
}

static void emit_if(sky_emitter *e, const sky_stmt *first)
{
    sky_jumps done = {0};
    for (const sky_stmt *arm = first; arm; arm = arm->otherwise) {
        sky_jumps skip = {0};
        if (arm->value && arm != first)
            sky_begin_statement(e, arm->place);
        if (arm->value)
            sky_emit_branch(e, arm->value, false, &skip);
        emit_block(e, arm->body);
        if (arm->otherwise)
            sky_emit_jump(e, arm->place, (sky_instruction){SKY_OP_JUMP}, &done);
        sky_land(e, skip, sky_here(e));
    }
    sky_land(e, done, sky_here(e));
}

/* Emits the body and lands its `continue`s. The caller lands the `break`s that it returns. */
static sky_jumps emit_loop_body(sky_emitter *e, const sky_stmt *stmt, sky_jumps continues)
{
    sky_loop loop = {e->loop, e->locals, .continues = continues};
    e->loop = &loop;
    emit_block(e, stmt->body);
    e->loop = loop.outer;
    sky_land(e, loop.continues, sky_here(e));
    return loop.breaks;
}

/* The test comes after the body, so that a round takes one jump and not two. */
static void emit_while(sky_emitter *e, const sky_stmt *loop)
{
    sky_jumps to_test = {0}, again = {0};
    sky_emit_jump(e, loop->place, (sky_instruction){SKY_OP_JUMP}, &to_test);
    size_t start = sky_here(e);
    sky_emit(e, loop->place, (sky_instruction){SKY_OP_CHARGE, .amount = loop->cost});
    sky_jumps breaks = emit_loop_body(e, loop, to_test);
    sky_move_stop_here(e);
    sky_emit_branch(e, loop->value, true, &again);
    sky_land(e, again, start);
    sky_land(e, breaks, sky_here(e));
}

/* Ends a `for` whose state starts at register `state`. `next` decides on another round. */
static void finish_for(sky_emitter *e, const sky_stmt *loop, sky_instruction next, sky_jumps to_next,
                       sky_jumps past, unsigned state)
{
    size_t start = sky_here(e);
    uint32_t waits_before = e->program->wait_count;
    sky_jumps breaks = emit_loop_body(e, loop, to_next), again = {0};
    /* The locals of a run that waits are part of the state. */
    if (loop->local && loop->local->next && !loop->local->is_used && e->program->wait_count == waits_before)
        next.flags |= SKY_IGNORES_KEY;
    sky_emit_jump(e, loop->place, next, &again);
    sky_land(e, again, start);
    sky_land(e, breaks, sky_here(e));
    sky_land(e, past, sky_here(e));
    emit_release(e, loop->place, state);
    e->locals = state;
    if (loop->local)
        e->scope = loop->local->outer;
}

static void emit_bound(sky_emitter *e, const sky_stmt *loop, const sky_expr *bound, double otherwise)
{
    unsigned reg = bound ? sky_emit_next(e, bound) : sky_reserve(e);
    if (!bound)
        sky_emit(e, loop->place, (sky_instruction){SKY_OP_NUMBER, .a = sky_offset(reg), .number = otherwise});
    keep(e, reg, SKY_NUMBER); /* or the loop fails to start */
}

static void emit_range(sky_emitter *e, const sky_stmt *loop)
{
    unsigned state = e->top;
    emit_bound(e, loop, loop->value, 0);
    emit_bound(e, loop, loop->limit, 0);
    emit_bound(e, loop, loop->step, 1);
    if (loop->local)
        declare_all(e, loop->local);
    else
        keep(e, sky_reserve(e), SKY_NUMBER);

    sky_jumps past = {0};
    sky_instruction instruction = {SKY_OP_RANGE_START, loop->inclusive ? SKY_INCLUSIVE : 0, sky_offset(state),
                                   .amount = loop->cost};
    sky_emit_jump(e, loop->place, instruction, &past);
    bool rises = !loop->step || (loop->step->kind == SKY_EXPR_CONSTANT && loop->step->constant->number > 0);
    instruction.op = rises ? SKY_OP_RANGE_UP : SKY_OP_RANGE_NEXT;
    finish_for(e, loop, instruction, (sky_jumps){0}, past, state);
}

static void emit_each(sky_emitter *e, const sky_stmt *loop)
{
    unsigned state = keep(e, sky_emit_next(e, loop->value), SKY_ANY);
    keep(e, sky_reserve(e), SKY_NUMBER);
    keep(e, sky_reserve(e), SKY_NUMBER);
    declare_all(e, loop->local);

    sky_jumps to_next = {0};
    sky_instruction instruction = {SKY_OP_EACH_START, loop->local->next ? SKY_PAIRS : 0, sky_offset(state),
                                   .amount = loop->cost};
    sky_emit_jump(e, loop->place, instruction, &to_next);
    instruction.op = SKY_OP_EACH_NEXT;
    finish_for(e, loop, instruction, to_next, (sky_jumps){0}, state);
}

static void emit_timer(sky_emitter *e, const sky_stmt *timer)
{
    sky_jumps skip = {0};
    sky_instruction instruction = {timer->kind == SKY_STMT_EVERY ? SKY_OP_EVERY : SKY_OP_AFTER,
                                   .a = sky_emit_operand(e, timer->value, false).offset,
                                   .amount = e->program->timer_count++};
    sky_emit_jump(e, timer->place, instruction, &skip);
    e->top = e->locals;
    emit_block(e, timer->body);
    sky_land(e, skip, sky_here(e));
}

static void emit_wait(sky_emitter *e, const sky_stmt *wait)
{
    sky_instruction instruction = {SKY_OP_WAIT, .b = SKY_WAIT_RETEST, .c = (uint16_t)e->locals,
                                   .amount = e->program->wait_count++};
    if (wait->kind != SKY_STMT_WAIT_UNTIL) {
        instruction.a = sky_emit_operand(e, wait->value, false).offset;
        instruction.b = wait->kind == SKY_STMT_WAIT_FRAMES ? SKY_WAIT_FRAMES : SKY_WAIT_SECONDS;
        sky_emit(e, wait->place, instruction);
        return;
    }
    sky_jumps to_test = {0}, again = {0};
    sky_emit_jump(e, wait->place, (sky_instruction){SKY_OP_JUMP}, &to_test);
    size_t start = sky_here(e);
    sky_emit(e, wait->place, instruction);
    sky_land(e, to_test, sky_here(e));
    sky_emit_branch(e, wait->value, false, &again);
    sky_land(e, again, start);
}

static void emit_end(sky_emitter *e, sky_place place, sky_instruction instruction)
{
    instruction.c = (uint16_t)end_of_counted(e, 0);
    sky_emit(e, place, instruction);
}

static void emit_return(sky_emitter *e, sky_place place, const sky_expr *value)
{
    static const sky_value none = {.kind = SKY_NONE};
    if (!e->is_fn) {
        emit_end(e, place, (sky_instruction){SKY_OP_END});
        return;
    }
    const sky_expr nothing = {SKY_EXPR_CONSTANT, .place = place, .constant = &none};
    emit_end(
        e, place,
        (sky_instruction){SKY_OP_RETURN, .a = sky_emit_operand(e, value ? value : &nothing, false).offset});
}

static void emit_loop_exit(sky_emitter *e, const sky_stmt *stmt)
{
    assert(e->loop);
    emit_release(e, stmt->place, e->loop->body_start);
    sky_emit_jump(e, stmt->place, (sky_instruction){SKY_OP_JUMP},
                  stmt->kind == SKY_STMT_BREAK ? &e->loop->breaks : &e->loop->continues);
}

static void emit_statement(sky_emitter *e, const sky_stmt *stmt)
{
    switch (stmt->kind) {
    case SKY_STMT_LET:
        declare(e, stmt->local, sky_emit_next(e, stmt->value));
        break;
    case SKY_STMT_ASSIGN:
        sky_emit_assignment(e, stmt->target, stmt->value);
        break;
    case SKY_STMT_CALL:
    case SKY_STMT_COMMAND:
    case SKY_STMT_TEST:
        sky_emit_effect(e, stmt->value);
        break;
    case SKY_STMT_IF:
        emit_if(e, stmt);
        break;
    case SKY_STMT_WHILE:
        emit_while(e, stmt);
        break;
    case SKY_STMT_RANGE:
        emit_range(e, stmt);
        break;
    case SKY_STMT_EACH:
        emit_each(e, stmt);
        break;
    case SKY_STMT_EVERY:
    case SKY_STMT_AFTER:
        emit_timer(e, stmt);
        break;
    case SKY_STMT_WAIT_SECONDS:
    case SKY_STMT_WAIT_FRAMES:
    case SKY_STMT_WAIT_UNTIL:
        emit_wait(e, stmt);
        break;
    case SKY_STMT_BREAK:
    case SKY_STMT_CONTINUE:
        emit_loop_exit(e, stmt);
        break;
    case SKY_STMT_STOP:
        emit_end(e, stmt->place, (sky_instruction){SKY_OP_END});
        break;
    case SKY_STMT_RETURN:
        emit_return(e, stmt->place, stmt->value);
        break;
    case SKY_STMT_GO_TO:
        emit_end(e, stmt->place, (sky_instruction){SKY_OP_GO_TO, .amount = stmt->state->index});
    }
}

/* Tells whether control can come out at the end. */
static bool emit_statements(sky_emitter *e, const sky_stmt *first)
{
    sky_statement *outer = e->statement;
    bool goes_on = true;
    for (const sky_stmt *stmt = first; stmt && goes_on; stmt = stmt->next) {
        e->place = stmt->place;
        sky_begin_statement(e, stmt->place);
        emit_statement(e, stmt);
        e->top = e->locals;
        goes_on = !sky_leaves_block(stmt);
    }
    e->statement = outer;
    return goes_on;
}

static void emit_block(sky_emitter *e, const sky_stmt *first)
{
    unsigned start = e->locals;
    const sky_local *scope = e->scope;
    if (emit_statements(e, first))
        emit_release(e, e->place, start);
    e->top = e->locals = start;
    e->scope = scope;
}

void sky_emit_body(sky_emitter *e, sky_declaration *declaration)
{
    e->place = declaration->place;
    e->is_fn = declaration->kind == SKY_DECLARE_FN;
    e->top = e->locals = 0;
    e->overflowed = false;
    e->scope = NULL;
    e->body = NULL;
    declare_all(e, declaration->parameters);
    sky_begin_body(e, declaration);
    if (declaration->kind == SKY_DECLARE_VAR) {
        sky_begin_statement(e, declaration->place);
        sky_emit_assignment(e, &(sky_expr){SKY_EXPR_VAR, .place = e->place, .declaration = declaration},
                            declaration->value);
    }
    if (emit_statements(e, declaration->body))
        emit_return(e, declaration->place, NULL);
}
