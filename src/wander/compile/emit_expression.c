/* Values, operators and conditions. */
#include "wander/compile/emitter.h"

/* A long literal is built this many items at a time, so that it needs few registers. */
enum { CHUNK = 8 };

static bool is_number(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_CONSTANT && expr->constant->kind == SKY_NUMBER;
}

unsigned sky_emit_next(sky_emitter *e, const sky_expr *expr)
{
    unsigned reg = sky_reserve(e);
    sky_emit_into(e, expr, reg);
    return reg;
}

sky_operand sky_emit_operand(sky_emitter *e, const sky_expr *expr, bool copy)
{
    if (expr->kind == SKY_EXPR_LOCAL && !copy)
        return (sky_operand){sky_offset(expr->local->home), false};
    return (sky_operand){sky_offset(sky_emit_next(e, expr)), expr->proven & SKY_COUNTED};
}

static void emit_number(sky_emitter *e, sky_place place, double number, unsigned target)
{
    sky_emit(e, place, (sky_instruction){SKY_OP_NUMBER, .a = sky_offset(target), .number = number});
}

static void emit_constant(sky_emitter *e, sky_place place, const sky_value *constant, unsigned target)
{
    if (constant->kind == SKY_NUMBER)
        emit_number(e, place, constant->number, target);
    else
        sky_emit(e, place, (sky_instruction){SKY_OP_CONSTANT, .a = sky_offset(target), .constant = constant});
}

static void emit_context(sky_emitter *e, const sky_expr *expr, unsigned target)
{
    sky_opcode op = expr->context == SKY_CONTEXT_SELF ? SKY_OP_SELF
                    : expr->context == SKY_CONTEXT_DT ? SKY_OP_DT
                                                      : SKY_OP_CONTEXT;
    e->program->reads_senses |= expr->context >= SKY_CONTEXT_IMPACT;
    sky_emit(e, expr->place, (sky_instruction){op, .a = sky_offset(target), .index = expr->context});
}

/* Completes an instruction that reads B alone. */
static void emit_unary(sky_emitter *e, sky_place place, sky_instruction instruction, const sky_expr *operand,
                       unsigned target)
{
    sky_operand b = sky_emit_operand(e, operand, false);
    instruction.flags |= sky_spends(b, SKY_SPENDS_B);
    instruction.a = sky_offset(target);
    instruction.b = b.offset;
    sky_emit(e, place, instruction);
}

static void emit_pair(sky_emitter *e, sky_opcode op, const sky_expr *expr, unsigned target)
{
    sky_operand b = sky_emit_operand(e, expr->left, expr->right->changes_locals);
    sky_operand c = sky_emit_operand(e, expr->right, false);
    uint8_t flags = sky_spends(b, SKY_SPENDS_B) | sky_spends(c, SKY_SPENDS_C);
    sky_emit(e, expr->place, (sky_instruction){op, flags, sky_offset(target), .b = b.offset, .c = c.offset});
}

/* Smoothing, damping and mixing all come to `a * 0.9 + b * 0.1`. `second` is the later multiplication. */
static void fuse_blend(sky_emitter *e, sky_instruction *second)
{
    if (second == e->program->code.items)
        return;
    sky_instruction *first = second - 1;
    if (first->op == SKY_OP_MULTIPLY_K && first->a == second->c && first->a != second->b &&
        first->a >= sky_offset(e->locals))
        first->op = SKY_OP_BLEND;
}

/* `a * b + c` is most of a game's arithmetic. When the ADD just emitted takes a temporary straight from a
 * multiplication, that learns to do both. The ADD stays, for the kinds that need the slow path. */
static void fuse_multiply_add(sky_emitter *e)
{
    if (e->program->arena.failed || sky_here(e) < 2)
        return;
    sky_instruction *add = &e->program->code.items[sky_here(e) - 1], *multiply = add - 1;
    if (multiply->a < sky_offset(e->locals) || (multiply->a != add->b && multiply->a != add->c))
        return;
    sky_register other = multiply->a == add->b ? add->c : add->b;
    if (multiply->op == SKY_OP_MULTIPLY_K) {
        multiply->op = SKY_OP_MULTIPLY_K_ADD;
        multiply->c = other;
        fuse_blend(e, multiply);
    } else if (multiply->op == SKY_OP_MULTIPLY) {
        multiply->op = SKY_OP_MULTIPLY_ADD;
        multiply->d = other;
    }
}

static void emit_arithmetic(sky_emitter *e, const sky_expr *expr, unsigned target)
{
    const sky_expr *left = expr->left, *right = expr->right;
    sky_instruction with_number = {(uint8_t)(SKY_OP_ADD_K + expr->op)};
    if (is_number(right) && (expr->op < SKY_DIVIDE || right->constant->number != 0)) {
        with_number.number = right->constant->number;
        emit_unary(e, expr->place, with_number, left, target);
    } else if (is_number(left) && (expr->op == SKY_ADD || expr->op == SKY_MULTIPLY)) {
        with_number.number = left->constant->number;
        with_number.flags = SKY_SWAPPED;
        emit_unary(e, expr->place, with_number, right, target);
    } else {
        emit_pair(e, SKY_OP_ADD + expr->op, expr, target);
        if (expr->op == SKY_ADD)
            fuse_multiply_add(e);
    }
}

static void emit_truth(sky_emitter *e, const sky_expr *condition, unsigned target)
{
    static const sky_value yes = {.boolean = true, .kind = SKY_BOOL}, no = {.kind = SKY_BOOL};
    sky_jumps when_false = {0}, done = {0};
    sky_emit_branch(e, condition, false, &when_false);
    emit_constant(e, condition->place, &yes, target);
    sky_emit_jump(e, condition->place, (sky_instruction){SKY_OP_JUMP}, &done);
    sky_land(e, when_false, sky_here(e));
    emit_constant(e, condition->place, &no, target);
    sky_land(e, done, sky_here(e));
}

/* Most vectors in a game are like (0, speed * dt, 0). */
static bool emit_vector_with_one_variable(sky_emitter *e, const sky_expr *tuple, unsigned target)
{
    sky_instruction instruction = {SKY_OP_VECTOR_1};
    const sky_expr *variable = NULL;
    uint16_t constants = 0;
    SKY_EACH(item, tuple->items) {
        if (is_number(item) && constants < 2) {
            instruction.others[constants++] = (float)item->constant->number;
        } else if (variable) {
            return false;
        } else {
            variable = item;
            instruction.c = constants;
        }
    }
    assert(variable); /* or the checker would have folded it */
    emit_unary(e, tuple->place, instruction, variable, target);
    return true;
}

static void emit_tuple(sky_emitter *e, const sky_expr *tuple, unsigned target)
{
    sky_instruction instruction = {SKY_OP_VECTOR, .a = sky_offset(target), .b = sky_offset(e->top)};
    if (tuple->count == 4) {
        instruction.op = SKY_OP_COLOR;
        SKY_EACH(item, tuple->items)
            sky_emit_next(e, item);
    } else if (emit_vector_with_one_variable(e, tuple, target)) {
        return;
    } else {
        const sky_expr *y = tuple->items->next;
        instruction.b = sky_emit_operand(e, tuple->items, tuple->changes_locals).offset;
        instruction.c = sky_emit_operand(e, y, tuple->changes_locals).offset;
        instruction.d = y->next ? sky_emit_operand(e, y->next, false).offset : sky_offset(e->top);
        if (!y->next)
            emit_number(e, tuple->place, 0, sky_reserve(e));
    }
    sky_emit(e, tuple->place, instruction);
}

/* Evaluates up to a chunk of the items from `*item` on, and returns the instruction that gathers them. */
static sky_instruction emit_chunk(sky_emitter *e, const sky_expr *literal, const sky_expr **item)
{
    sky_instruction gather = {SKY_OP_LIST, .b = sky_offset(e->top), .amount = literal->count};
    sky_keys *keys = NULL;
    if (literal->kind == SKY_EXPR_MAP) {
        keys = sky_arena_alloc(&e->program->arena, sizeof *keys + CHUNK * sizeof *keys->names);
        gather.op = SKY_OP_MAP;
        gather.keys = keys;
    }
    for (; *item && gather.c < CHUNK; *item = (*item)->next, gather.c++) {
        if (keys) {
            keys->capacity = literal->count / 2;
            keys->names[gather.c] = (*item)->constant->string;
            *item = (*item)->next;
        }
        sky_emit_next(e, *item);
    }
    return gather;
}

static void emit_collection(sky_emitter *e, const sky_expr *literal, unsigned target)
{
    bool in_one_go = literal->count <= (literal->kind == SKY_EXPR_MAP ? 2 * CHUNK : CHUNK);
    unsigned collection = in_one_go ? target : sky_reserve(e), top = e->top;
    const sky_expr *item = literal->items;
    for (uint8_t flags = 0; item || !flags; flags = SKY_EXTENDS) {
        sky_instruction gather = emit_chunk(e, literal, &item);
        gather.flags = flags;
        gather.a = sky_offset(collection);
        sky_emit(e, literal->place, gather);
        e->top = top;
    }
    if (collection != target)
        sky_emit(e, literal->place,
                 (sky_instruction){SKY_OP_TAKE, .a = sky_offset(target), .b = sky_offset(collection)});
}

static void emit_text(sky_emitter *e, const sky_expr *text, unsigned target)
{
    unsigned first = e->top;
    SKY_EACH(piece, text->items) {
        sky_emit_next(e, piece);
        if (piece->next && e->top - first < 2 * CHUNK)
            continue;
        /* What has been joined so far becomes the first piece of the rest. */
        sky_emit(e, text->place,
                 (sky_instruction){SKY_OP_TEXT, .a = sky_offset(piece->next ? first : target),
                                   .b = sky_offset(first), .c = (uint16_t)(e->top - first)});
        e->top = first + 1;
    }
}

static void emit_member(sky_emitter *e, const sky_expr *expr, unsigned target)
{
    if (sky_is_self(expr->left) && expr->member->property) {
        sky_emit(e, expr->place,
                 (sky_instruction){SKY_OP_PROPERTY, .a = sky_offset(target), .member = expr->member});
        return;
    }
    if (!sky_names_component(expr->left)) {
        emit_unary(e, expr->place, (sky_instruction){SKY_OP_MEMBER, .member = expr->member}, expr->left,
                   target);
        return;
    }
    const sky_member both[] = {*expr->left->member, *expr->member};
    const sky_member *kept = sky_arena_copy(&e->program->arena, both, sizeof both);
    emit_unary(e, expr->place, (sky_instruction){SKY_OP_FIELD, .member = kept}, expr->left->left, target);
}

static void emit_node(sky_emitter *e, const sky_expr *expr, unsigned target)
{
    switch (expr->kind) {
    case SKY_EXPR_CONSTANT:
        emit_constant(e, expr->place, expr->constant, target);
        break;
    case SKY_EXPR_LOCAL:
        sky_emit(e, expr->place,
                 (sky_instruction){SKY_OP_COPY, .a = sky_offset(target), .b = sky_offset(expr->local->home)});
        break;
    case SKY_EXPR_VAR:
        sky_emit(
            e, expr->place,
            (sky_instruction){SKY_OP_LOAD_VAR, .a = sky_offset(target), .index = expr->declaration->index});
        break;
    case SKY_EXPR_CONTEXT:
        emit_context(e, expr, target);
        break;
    case SKY_EXPR_TEXT:
        emit_text(e, expr, target);
        break;
    case SKY_EXPR_TUPLE:
        emit_tuple(e, expr, target);
        break;
    case SKY_EXPR_LIST:
    case SKY_EXPR_MAP:
        emit_collection(e, expr, target);
        break;
    case SKY_EXPR_NEGATE:
        emit_unary(e, expr->place, (sky_instruction){SKY_OP_NEGATE}, expr->left, target);
        break;
    case SKY_EXPR_NOT:
    case SKY_EXPR_BINARY:
        if (expr->kind == SKY_EXPR_BINARY && sky_is_arithmetic(expr->op))
            emit_arithmetic(e, expr, target);
        else
            emit_truth(e, expr, target);
        break;
    case SKY_EXPR_MEMBER:
        emit_member(e, expr, target);
        break;
    case SKY_EXPR_INDEX:
        emit_pair(e, SKY_OP_INDEX, expr, target);
        break;
    case SKY_EXPR_CALL:
        sky_emit_call(e, expr, target);
        break;
    default:
        assert(expr->kind == SKY_EXPR_BUILTIN || expr->kind == SKY_EXPR_METHOD);
        if (expr->builtin->mutate)
            sky_emit_mutation(e, expr, target);
        else
            sky_emit_builtin(e, expr, target);
    }
}

void sky_emit_into(sky_emitter *e, const sky_expr *expr, unsigned target)
{
    /* A fresh temporary can hold the first operand until the result replaces it. */
    unsigned top = e->top;
    if (target >= e->locals && target + 1 == top)
        e->top = target;
    emit_node(e, expr, target);
    e->top = top;
}

static void branch_on_number(sky_emitter *e, const sky_expr *test, sky_operator op, uint8_t flags,
                             sky_jumps *jumps)
{
    bool swapped = !is_number(test->right);
    sky_operand a = sky_emit_operand(e, swapped ? test->right : test->left, false);
    sky_instruction instruction = {(uint8_t)(SKY_OP_LESS_K + (swapped ? sky_mirrored(op) : op) - SKY_LESS),
                                   flags | sky_spends(a, SKY_SPENDS_A) | (swapped ? SKY_SWAPPED : 0),
                                   a.offset,
                                   .number = (swapped ? test->left : test->right)->constant->number};
    sky_emit_jump(e, test->place, instruction, jumps);
}

static void branch_on_comparison(sky_emitter *e, const sky_expr *test, bool when, sky_jumps *jumps)
{
    bool negated = test->op == SKY_NOT_EQUAL || test->op == SKY_NOT_IN;
    sky_operator op = negated ? test->op - 1 : test->op;
    uint8_t flags = when != negated ? SKY_WHEN_TRUE : 0;
    if (op != SKY_IN && (is_number(test->left) || is_number(test->right))) {
        branch_on_number(e, test, op, flags, jumps);
        return;
    }

    sky_operand left = sky_emit_operand(e, test->left, test->right->changes_locals);
    sky_operand right = sky_emit_operand(e, test->right, false);
    bool swapped = op == SKY_GREATER || op == SKY_GREATER_EQUAL;
    sky_operand a = swapped ? right : left, d = swapped ? left : right;
    static const uint8_t opcodes[] = {[SKY_LESS] = SKY_OP_LESS,
                                      [SKY_LESS_EQUAL] = SKY_OP_LESS_EQUAL,
                                      [SKY_EQUAL] = SKY_OP_EQUAL,
                                      [SKY_IN] = SKY_OP_IN};
    flags |= sky_spends(a, SKY_SPENDS_A) | sky_spends(d, SKY_SPENDS_D) | (swapped ? SKY_SWAPPED : 0);
    sky_emit_jump(e, test->place,
                  (sky_instruction){opcodes[swapped ? sky_mirrored(op) : op], flags, a.offset, .d = d.offset},
                  jumps);
}

static void branch_on_logic(sky_emitter *e, const sky_expr *test, bool when, sky_jumps *jumps)
{
    bool decisive = test->op == SKY_OR; /* the truth of the left side that settles the whole */
    sky_jumps past = {0};
    sky_emit_branch(e, test->left, decisive, when == decisive ? jumps : &past);
    sky_emit_branch(e, test->right, when, jumps);
    sky_land(e, past, sky_here(e));
}

void sky_emit_branch(sky_emitter *e, const sky_expr *condition, bool when, sky_jumps *jumps)
{
    unsigned top = e->top;
    if (condition->kind == SKY_EXPR_CONSTANT) {
        if (sky_is_truthy(*condition->constant) == when)
            sky_emit_jump(e, condition->place, (sky_instruction){SKY_OP_JUMP}, jumps);
    } else if (condition->kind == SKY_EXPR_NOT) {
        sky_emit_branch(e, condition->left, !when, jumps);
    } else if (condition->kind == SKY_EXPR_BINARY && condition->op >= SKY_AND) {
        branch_on_logic(e, condition, when, jumps);
    } else if (condition->kind == SKY_EXPR_BINARY && !sky_is_arithmetic(condition->op)) {
        branch_on_comparison(e, condition, when, jumps);
    } else {
        sky_operand a = sky_emit_operand(e, condition, false);
        uint8_t flags = sky_spends(a, SKY_SPENDS_A) | (when ? SKY_WHEN_TRUE : 0);
        sky_emit_jump(e, condition->place, (sky_instruction){SKY_OP_TEST, flags, a.offset}, jumps);
    }
    e->top = top;
}
