/* Random arithmetic and logic, against a small evaluator here. Each expression is compiled three ways, since
 * constants are folded, and locals and the results of calls take different instructions. */
#include "world.h"

#include <math.h>

#include "base/random.h"

enum { EXPRESSIONS = 1500, DEPTH = 4 };

typedef enum spelling { LITERALS, LOCALS, MIXED, SPELLING_COUNT } spelling;

typedef struct answer {
    double number; /* 1 or 0 for a bool */
    bool is_bool, failed;
} answer;

typedef struct writer {
    sky_random shape, leaves;
    spelling spelling;
    sky_buf *out;
} writer;

// clang-format off
typedef enum operation { ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, LESS, AT_MOST, MORE, AT_LEAST, SAME, DIFFERENT, AND, OR } operation;
static const char *const symbols[] = {"+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "and", "or"};
// clang-format on

static answer apply(operation op, answer left, answer right)
{
    double a = left.number, b = right.number;
    if (!left.failed && op >= AND && (a != 0) == (op == OR))
        return (answer){op == OR, true};
    if (left.failed || right.failed || ((op == DIVIDE || op == MODULO) && b == 0))
        return (answer){.failed = true};
    const double results[] = {
        a + b,  a - b,  a * b, b != 0 ? a / b : 0, fmod(a, b), (a < b), a <= b, (a > b), a >= b, a == b,
        a != b, b != 0, b != 0};
    return (answer){results[op], op >= LESS};
}

static answer write_leaf(writer *w)
{
    static const char *const literals[] = {"0", "1", "3", "0.1", "7.5", "true"};
    static const double values[] = {0, 1, 3, 0.1, 7.5, 1};
    size_t leaf = sky_random_next(&w->shape) % SKY_COUNT(values);
    spelling how = w->spelling == MIXED ? sky_random_next(&w->leaves) % SPELLING_COUNT : w->spelling;
    if (how == LOCALS)
        sky_buf_printf(w->out, "v%zu", leaf);
    else
        sky_buf_printf(w->out, "%s(%s)", how == MIXED ? "same" : "", literals[leaf]);
    return (answer){values[leaf], leaf == SKY_COUNT(values) - 1};
}

static answer write_expression(writer *w, int depth)
{
    uint32_t choice = sky_random_next(&w->shape) % 24;
    if (depth == 0 || choice < 3)
        return write_leaf(w);
    sky_buf_puts(w->out, choice == 3 ? "(not " : choice == 4 ? "(- " : "(");
    answer result = write_expression(w, depth - 1);
    if (choice <= 4) {
        result = (answer){choice == 3 ? result.number == 0 : -result.number, choice == 3, result.failed};
    } else {
        operation op = (choice - 5) % SKY_COUNT(symbols);
        sky_buf_printf(w->out, " %s ", symbols[op]);
        result = apply(op, result, write_expression(w, depth - 1));
    }
    sky_buf_put(w->out, ')');
    return result;
}

static bool agrees(world *w, answer expected)
{
    sky_value got = world_find(w, "Subject")->vars.values[0];
    if (expected.failed)
        return strcmp(sky_buf_str(&w->errors).data, "2 division_by_zero\n") == 0;
    return got.kind == (expected.is_bool ? SKY_BOOL : SKY_NUMBER) && sky_as_number(got) == expected.number;
}

static void expressions_agree_with_the_evaluator(void **state)
{
    world *w = *state;
    sky_buf source = {0};
    world_step(w, 0);
    sky_entity *subject = world_add(w, "Subject", NULL);
    for (uint64_t i = 0; i < (uint64_t)EXPRESSIONS * SPELLING_COUNT; i++) {
        writer text = {sky_random_seeded(i / SPELLING_COUNT), sky_random_seeded(i), i % SPELLING_COUNT,
                       &source};
        sky_buf_clear(&source);
        sky_buf_printf(&source,
                       "var result = none fn same(v) return v end on start result = 'run %d' "
                       "let v0 = 0 let v1 = 1 let v2 = 3 let v3 = 0.1 let v4 = 7.5 let v5 = true\nresult = ",
                       (int)i);
        answer expected = write_expression(&text, DEPTH);
        sky_buf_puts(&source, " end");
        world_attach(w, subject, "Script", source.data, true);
        sky_buf_clear(&w->errors);
        world_step(w, 1);
        if (!agrees(w, expected))
            fail_msg("expected %g from: %s", expected.number, source.data);
    }
    sky_buf_free(&source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORLD_TEST(expressions_agree_with_the_evaluator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
