/* Arithmetic, vectors and tests as C. Each expression rounds as the interpreter's does. */
#include "wander/native/translator.h"

/* A register, or the instruction's number. */
typedef struct operand {
    sky_kinds kinds;
    sky_code_text is_number, number, is_vector, lanes;
} operand;

static operand in_register(sky_translator *t, sky_register offset)
{
    unsigned reg = sky_register_number(offset);
    return (operand){t->kinds.of[reg], sky_c_is(t, reg, SKY_NUMBER), sky_c_number(t, reg),
                     sky_c_is(t, reg, SKY_VECTOR), sky_c_lanes(t, reg)};
}

static operand in_instruction(sky_translator *t)
{
    return (operand){SKY_NUMBER, "1", sky_c_literal(t, t->in->number), "0", ""};
}

static sky_kinds kinds_in(const sky_translator *t, sky_register offset)
{
    return t->kinds.of[sky_register_number(offset)];
}

static void expect(sky_translator *t, sky_register offset, sky_kind kind)
{
    sky_c_expect(t, sky_register_number(offset), kind);
}

/* Arithmetic */

/* A fused instruction counts as the first of its run, since the C compiler does better with the rest. */
static sky_opcode plain_opcode(const sky_instruction *in)
{
    return in->op == SKY_OP_MULTIPLY_ADD  ? SKY_OP_MULTIPLY
           : in->op > SKY_OP_MULTIPLY_ADD ? SKY_OP_MULTIPLY_K
                                          : in->op;
}

/* What an operand all but surely is, given the other. A number can scale a vector, so that says nothing. */
static sky_kind likely_kind(sky_operator op, bool is_right, sky_kinds other)
{
    if (op == SKY_MODULO || (op == SKY_DIVIDE && is_right))
        return SKY_NUMBER;
    if (op == SKY_MULTIPLY)
        return other == SKY_VECTOR ? SKY_NUMBER : SKY_UNSET;
    return op != SKY_DIVIDE && sky_is_unboxed(other) ? (sky_kind)other : SKY_UNSET;
}

static void write_arms(sky_translator *t, sky_operator op, operand b, operand c)
{
    const char symbol = "+-*/"[SKY_MIN(op, SKY_DIVIDE)];
    sky_code_text number_follows = c.is_number;
    if (op >= SKY_DIVIDE && plain_opcode(t->in) < SKY_OP_ADD_K) /* K is never 0 */
        number_follows = sky_c_both(t, number_follows, sky_c_text(t, "%s != 0", c.number));

    if (sky_c_arm(t, sky_c_both(t, b.is_number, number_follows)))
        sky_c_give_number(t, op == SKY_MODULO ? sky_c_text(t, "modulo(%s, %s)", b.number, c.number)
                                              : sky_c_text(t, "%s %c %s", b.number, symbol, c.number));
    if (op <= SKY_MULTIPLY && sky_c_arm(t, sky_c_both(t, b.is_vector, c.is_vector)))
        sky_c_give_lanes(t, sky_c_text(t, "%s %c %s", b.lanes, symbol, c.lanes));
    if ((op == SKY_MULTIPLY || op == SKY_DIVIDE) && sky_c_arm(t, sky_c_both(t, b.is_vector, number_follows)))
        sky_c_give_lanes(t, sky_c_text(t, "%s %c (float)%s", b.lanes, symbol, c.number));
    if (op == SKY_MULTIPLY && sky_c_arm(t, sky_c_both(t, b.is_number, c.is_vector)))
        sky_c_give_lanes(t, sky_c_text(t, "%s * (float)%s", c.lanes, b.number));
}

void sky_translate_arithmetic(sky_translator *t)
{
    const sky_instruction *in = t->in;
    bool with_number = plain_opcode(in) >= SKY_OP_ADD_K;
    sky_operator op = (sky_operator)(plain_opcode(in) - (with_number ? SKY_OP_ADD_K : SKY_OP_ADD));
    expect(t, in->b, likely_kind(op, false, with_number ? SKY_NUMBER : kinds_in(t, in->c)));
    if (!with_number)
        expect(t, in->c, likely_kind(op, true, kinds_in(t, in->b)));

    operand b = in_register(t, in->b), c = with_number ? in_instruction(t) : in_register(t, in->c);
    sky_kinds result = in->flags & SKY_SWAPPED ? sky_operator_result(op, c.kinds, b.kinds)
                                               : sky_operator_result(op, b.kinds, c.kinds);
    t->result = result ? result : SKY_ANY;
    if (with_number && op <= SKY_SUBTRACT && sky_is_whole(t, sky_register_number(in->b)) &&
        sky_can_count_by(in->number) && sky_c_arm(t, "1"))
        sky_c_give_whole(t,
                         sky_c_text(t, "i%u %c %d", sky_register_number(in->b), "+-"[op], (int)in -> number));
    write_arms(t, op, b, c);
    sky_c_finish(t);
}

void sky_translate_negation(sky_translator *t)
{
    operand b = in_register(t, t->in->b);
    t->result = sky_negation_result(b.kinds) ? sky_negation_result(b.kinds) : SKY_ANY;
    if (sky_c_arm(t, b.is_number))
        sky_c_give_number(t, sky_c_text(t, "-%s", b.number));
    if (sky_c_arm(t, b.is_vector))
        sky_c_give_lanes(t, sky_c_text(t, "-%s", b.lanes));
    sky_c_finish(t);
}

void sky_translate_vector(sky_translator *t)
{
    const sky_instruction *in = t->in;
    sky_code_text parts[3], are_numbers = "1";
    for (unsigned axis = 0, other = 0; axis < 3; axis++) {
        if (in->op == SKY_OP_VECTOR_1 && axis != in->c) {
            parts[axis] = sky_c_literal(t, in->others[other++]);
            continue;
        }
        operand part = in_register(t, in->op == SKY_OP_VECTOR_1 || axis == 0 ? in->b
                                      : axis == 1                            ? in->c
                                                                             : in->d);
        parts[axis] = part.number;
        are_numbers = sky_c_both(t, are_numbers, part.is_number);
    }
    t->result = SKY_VECTOR;
    if (sky_c_arm(t, are_numbers))
        sky_c_give_lanes(
            t, sky_c_text(t, "(lanes){(float)%s, (float)%s, (float)%s}", parts[0], parts[1], parts[2]));
    sky_c_finish(t);
}

/* Builtins that need no call */

void sky_translate_math(sky_translator *t)
{
    /* In the order of the opcodes. `b` and `c` are the operands. */
    static const struct {
        sky_kind takes, gives;
        const char *formula, *condition;
    } forms[] = {
        {SKY_NUMBER, SKY_NUMBER, "__builtin_fabs(b)"},
        {SKY_NUMBER, SKY_NUMBER, "__builtin_floor(b)"},
        {SKY_NUMBER, SKY_NUMBER, "__builtin_sqrt(b)", "b >= 0"},
        {SKY_NUMBER, SKY_NUMBER, "c < b ? c : b"},
        {SKY_NUMBER, SKY_NUMBER, "c > b ? c : b"},
        {SKY_VECTOR, SKY_NUMBER, "length(b)"},
        {SKY_VECTOR, SKY_VECTOR, "b / length(b)", "length(b) > 1e-8f"},
        {SKY_VECTOR, SKY_NUMBER, "dot(b, c)"},
        {SKY_VECTOR, SKY_VECTOR, "cross(b, c)"},
    };
    const sky_instruction *in = t->in;
    sky_kind takes = forms[in->op - SKY_OP_ABS].takes, gives = forms[in->op - SKY_OP_ABS].gives;
    const char *formula = forms[in->op - SKY_OP_ABS].formula,
               *condition = forms[in->op - SKY_OP_ABS].condition;
    operand b = in_register(t, in->b), c = in->site->count > 1 ? in_register(t, in->c) : b;
    sky_code_text applies = takes == SKY_NUMBER ? sky_c_both(t, b.is_number, c.is_number)
                                                : sky_c_both(t, b.is_vector, c.is_vector);
    applies = sky_c_both(t, applies, condition ? condition : "1");
    t->result = strcmp(applies, "1") == 0 ? gives : in->site->builtin->result;

    if (takes == SKY_NUMBER)
        sky_c(t, "{ double b = %s, c = %s;", b.number, c.number);
    else
        sky_c(t, "{ lanes b = %s, c = %s;", b.lanes, c.lanes);
    if (sky_c_arm(t, applies))
        (gives == SKY_NUMBER ? sky_c_give_number : sky_c_give_lanes)(t, formula);
    sky_c_finish(t);
    sky_c(t, "}");
}

/* Tests */

static void give_truth(sky_translator *t, sky_code_text test)
{
    sky_c(t, "taken = %s(%s);", t->in->flags & SKY_WHEN_TRUE ? "" : "!", test);
}

static void write_comparison(sky_translator *t)
{
    static const char *const symbols[] = {[SKY_OP_LESS] = "<",
                                          [SKY_OP_LESS_EQUAL] = "<=",
                                          [SKY_OP_EQUAL] = "==",
                                          [SKY_OP_LESS_K] = "<",
                                          [SKY_OP_LESS_EQUAL_K] = "<=",
                                          [SKY_OP_GREATER_K] = ">",
                                          [SKY_OP_GREATER_EQUAL_K] = ">=",
                                          [SKY_OP_EQUAL_K] = "=="};
    const sky_instruction *in = t->in;
    bool with_number = in->op >= SKY_OP_LESS_K, orders = symbols[in->op][0] != '=';
    if (orders && (with_number || kinds_in(t, in->d) == SKY_NUMBER))
        expect(t, in->a, SKY_NUMBER);
    else if (orders && kinds_in(t, in->a) == SKY_NUMBER)
        expect(t, in->d, SKY_NUMBER);
    operand a = in_register(t, in->a), d = with_number ? in_instruction(t) : in_register(t, in->d);
    unsigned left = sky_register_number(in->a), right = sky_register_number(in->d);
    if (sky_is_whole(t, left) && (with_number ? sky_can_count_by(in->number) : sky_is_whole(t, right))) {
        a.number = sky_c_text(t, "i%u", left);
        d.number = with_number ? sky_c_text(t, "%d", (int)in->number) : sky_c_text(t, "i%u", right);
    }
    if (sky_c_arm(t, sky_c_both(t, a.is_number, d.is_number)))
        give_truth(t, sky_c_text(t, "%s %s %s", a.number, symbols[in->op], d.number));
}

void sky_translate_test(sky_translator *t)
{
    unsigned a = sky_register_number(t->in->a);
    if (t->in->op == SKY_OP_TEST) {
        if (sky_c_arm(t, sky_c_is(t, a, SKY_BOOL)))
            give_truth(t, sky_c_text(t, "(unsigned char)r%u.bits", a));
        if (sky_c_arm(t, sky_c_is(t, a, SKY_NONE)))
            give_truth(t, "0");
    } else if (t->in->op == SKY_OP_IN) {
        unsigned d = sky_register_number(t->in->d);
        if (sky_c_arm(t, sky_c_can_look_up(t, sky_c_is(t, d, SKY_MAP), a)))
            give_truth(t, sky_c_text(t, "find_key(vm, r%u, r%u, &place)", d, a));
    } else {
        write_comparison(t);
    }
    sky_c_finish_branch(t);
}
