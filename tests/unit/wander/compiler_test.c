/* The compiler by itself, in a world without entities: its limits, and the words of its diagnostics. */
#include "support/test.h"

#include "value/heap.h"
#include "wander/library/library.h"
#include "wander/wander.h"

static sky_component_info no_component(void *context, sky_str name)
{
    (void)context, (void)name;
    return (sky_component_info){0};
}

/* Every module uses another with a longer name. */
static bool read_endless_module(void *context, sky_str path, sky_buf *source, sky_error *err)
{
    (void)context, (void)err;
    sky_buf_printf(source, "use 'm%.*s'", SKY_STR_ARG(path));
    return true;
}

static const sky_builtin_group *const library[] = {&sky_math_builtins, &sky_collection_methods, NULL};
static const sky_property no_properties[] = {{0}};
static const sky_wander_host bare_host = {
    .library = library, .properties = no_properties, .find_component = no_component};

/* The first diagnostic, as "LINE:COLUMN CODE: MESSAGE (HINT)", must hold `expected`. NULL expects none. */
static size_t assert_first(const sky_wander_host *host, const char *source, const char *expected)
{
    sky_heap heap = {0};
    sky_program *program = sky_program_compile(&heap, host, sky_str_of(source));
    assert_non_null(program);
    sky_diagnostic_list list = sky_program_diagnostics(program);
    sky_buf text = {0};
    if (list.count > 0)
        sky_buf_printf(&text, "%u:%u %s: %s (%s)", list.items->line, list.items->column, list.items->code,
                       list.items->message, list.items->hint ? list.items->hint : "");
    if (expected)
        assert_contains(text.data, expected);
    else
        assert_string_equal(sky_buf_str(&text).data, "");
    sky_buf_free(&text);
    sky_program_free(program);
    sky_heap_free(&heap);
    return list.count;
}

/* A source of `head`, `open` many times, `middle`, `close` as often, and `tail`. A @ counts the rounds. */
typedef struct pattern {
    const char *head, *open, *middle, *close, *tail;
} pattern;

static size_t assert_repeated(pattern p, int rounds, const char *expected)
{
    sky_buf source = {0};
    sky_buf_puts(&source, p.head);
    for (int i = 0; i < rounds; i++) {
        for (const char *c = p.open; *c; c++) {
            if (*c == '@')
                sky_buf_printf(&source, "%d", i);
            else
                sky_buf_put(&source, *c);
        }
    }
    sky_buf_puts(&source, p.middle);
    for (int i = 0; i < rounds; i++)
        sky_buf_puts(&source, p.close);
    sky_buf_puts(&source, p.tail);
    size_t count = assert_first(&bare_host, source.data, expected);
    sky_buf_free(&source);
    return count;
}

static void each_limit_is_exact(void **state)
{
    (void)state;
    static const struct {
        pattern pattern;
        int most;
        const char *code;
    } limits[] = {
        {{"", " "}, SKY_MAX_SOURCE_SIZE, "too_large"},
        {{"var v = ", "(", "1", ")"}, 200, "too_deep"},
        {{"var v = ", "[", "dt", "]"}, 200, "too_deep"},
        {{"var v = ", "\"{", "dt", "}\""}, 200, "too_deep"},
        {{"var v = ", "not ", "dt"}, 200, "too_deep"},
        {{"var v = dt", " + dt"}, 2000, "too_deep"},
        {{"on tick ", "if dt ", "", "end ", "end"}, 199, "too_deep"},
        {{"on tick ", "let v@ = 1 ", "end"}, 240, "too_complex"},
        {{"var v = max(", "dt, ", "dt)"}, 511, "too_complex"},
    };
    for (size_t i = 0; i < SKY_COUNT(limits); i++) {
        assert_repeated(limits[i].pattern, limits[i].most, NULL);
        assert_int_equal(assert_repeated(limits[i].pattern, limits[i].most + 1, limits[i].code), 1);
    }
}

static void long_flat_code_has_no_limit(void **state)
{
    (void)state;
    assert_repeated((pattern){"var v = [", "dt, ", "]"}, 40000, NULL);
    assert_repeated((pattern){"var v = {", "k@: dt, ", "}"}, 10000, NULL);
    assert_repeated((pattern){"on tick if dt ", "elif dt > @ ", "end end"}, 10000, NULL);
}

static void errors_are_not_listed_without_end(void **state)
{
    (void)state;
    assert_int_equal(assert_repeated((pattern){"", "var = 1\n"}, 100, "expected_name"), 31);
    assert_int_equal(assert_repeated((pattern){"", "var v@ = nope\n"}, 1000, "unknown_name"), 200);
}

static void param_defaults_have_a_total_size(void **state)
{
    (void)state;
    pattern params = {"const A = [0, 0, 0, 0, 0, 0, 0, 0] const B = [A, A, A, A, A, A, A, A]\n"
                      "const C = [B, B, B, B, B, B, B, B] const D = [C, C, C, C, C, C, C, C]\n",
                      "param p@ = D\n"};
    assert_repeated(params, 200, NULL);
    assert_int_equal(assert_repeated(params, 300, "too_complex"), 1);
}

static void modules_need_a_project_and_have_a_limit(void **state)
{
    (void)state;
    assert_first(&bare_host, "use 'm'", "modules_unavailable");
    sky_wander_host host = bare_host;
    host.read_module = read_endless_module;
    assert_int_equal(assert_first(&host, "use 'm'", "too_many_modules"), 1);
}

static void diagnostics_point_at_the_fault_and_offer_a_way_out(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"var speed = 1\nvar v = Sped", "2:9 unknown_name: unknown name 'Sped' (did you mean \"speed\"?)"},
        {"var v = len([])",
         "1:9 unknown_function: unknown function 'len' (a list or a string has a .length)"},
        {"var v = 'é' - 1", "1:14 type_mismatch: '-' does not work on a string and a number"},
        {"var v = #fff.x", "1:13 unknown_property: a color has no member 'x' (it has .r, .g, .b, .a)"},
        {"var v = pow(2)",
         "1:9 wrong_arity: pow takes 2 arguments, not 1 (pow(base: number, exponent: number)"},
        {"\xef\xbb\xbfvar v = 1\r\n  on tik end",
         "2:3 unknown_trigger: unknown trigger 'tik' (did you mean \"tick\"?)"},
        {"-- old line ends\rvar v = 1\r on tik end", "3:2 unknown_trigger"},
        {"on tick\n  if dt\nend", "expected 'end' to close the 'on' of line 1"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_int_equal(assert_first(&bare_host, cases[i][0], cases[i][1]), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_limit_is_exact),
        cmocka_unit_test(long_flat_code_has_no_limit),
        cmocka_unit_test(errors_are_not_listed_without_end),
        cmocka_unit_test(param_defaults_have_a_total_size),
        cmocka_unit_test(modules_need_a_project_and_have_a_limit),
        cmocka_unit_test(diagnostics_point_at_the_fault_and_offer_a_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
