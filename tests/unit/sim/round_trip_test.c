/* Formatting a program, or taking it to a graph and back, changes neither its comments nor its play.
 *
 * `sim_round_trip_test FIRST COUNT` tries other seeds than the usual ones. */
#include "world.h"

#include "support/random_program.h"
#include "wander/format/format.h"
#include "wander/graph/graph.h"

enum { TICKS = 60 };

typedef struct seeds {
    uint64_t first, count;
} seeds;

typedef struct outcome {
    uint64_t hash, log;
} outcome;

static outcome play(const char *label, const char *source)
{
    world *w = world_create();
    sky_program *program = sky_sim_compile(w->sim, sky_str_of(source));
    sky_diagnostic_list found = sky_program_diagnostics(program);
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i].is_error)
            fail_msg("%s: %u:%u: %s", label, found.items[i].line, found.items[i].column,
                     found.items[i].message);
    }
    sky_program_free(program);

    world_add(w, "Subject", source);
    world_step(w, TICKS);
    outcome result = {sky_sim_hash(w->sim), sky_hash_text(sky_buf_str(&w->log))};
    world_destroy(w);
    return result;
}

static void assert_plays_as(const char *label, const char *source, outcome expected)
{
    outcome actual = play(label, source);
    if (actual.hash != expected.hash || actual.log != expected.log)
        fail_msg("%s: the play has changed", label);
}

static void assert_same_text(const char *label, const char *what, sky_str actual, sky_str expected)
{
    size_t at = 0;
    while (at < actual.size && at < expected.size && actual.data[at] == expected.data[at])
        at++;
    size_t from = at > 200 ? at - 200 : 0;
    if (!sky_str_equal(actual, expected))
        fail_msg("%s: %s gives\n%.300s\nin place of\n%.300s", label, what, actual.data + from,
                 expected.data + from);
}

static void format(const char *label, sky_buf *out, sky_str source)
{
    sky_error err;
    if (!sky_format_source(out, source, &err))
        fail_msg("%s: %u:%u: %s", label, err.line, err.column, err.message);
}

/* The graph goes through text, as it does for an editor. */
static sky_str through_graph(const char *label, sky_arena *arena, sky_str source)
{
    sky_error err;
    sky_buf text = {0};
    sky_graph_reading reading;
    sky_json_write(&text, sky_graph_of(arena, sky_parse_or_fail(source, arena, &err), NULL, &err));
    if (!sky_graph_read(arena, sky_json_parse(arena, sky_buf_str(&text), &err), &reading, &err))
        fail_msg("%s: %s", label, err.message);
    assert_int_equal(reading.loose->size, 0);
    sky_buf_free(&text);
    return reading.source;
}

/* Gives the formatted text, once it is known to be stable and the same as the graph's. */
static sky_buf checked_format(const char *label, sky_str source)
{
    sky_arena arena = {0};
    sky_buf tidy = {0}, again = {0};
    format(label, &tidy, source);
    format(label, &again, sky_buf_str(&tidy));
    assert_same_text(label, "a second formatting", sky_buf_str(&again), sky_buf_str(&tidy));
    assert_same_text(label, "the graph", through_graph(label, &arena, source), sky_buf_str(&tidy));
    sky_buf_free(&again);
    sky_arena_free(&arena);
    return tidy;
}

static void assert_notes_in_order(const char *label, const char *text, size_t count)
{
    size_t found = 0;
    for (; (text = strstr(text, "note")); text++) {
        if (sky_is_digit(text[4]) && strtoull(text + 4, NULL, 10) != ++found)
            fail_msg("%s: note%zu is lost or out of place", label, found);
    }
    assert_int_equal(found, count);
}

static void check_seed(uint64_t seed)
{
    outcome expected = {0};
    for (uint64_t layout = 0; layout < 2; layout++) {
        sky_buf label = {0}, source = {0};
        sky_buf_printf(&label, "print_program %llu %llu", (unsigned long long)seed,
                       (unsigned long long)layout);
        size_t notes = random_program(&source, seed, layout);
        if (layout == 0)
            expected = play(label.data, source.data);
        else
            assert_plays_as(label.data, source.data, expected);

        sky_buf tidy = checked_format(label.data, sky_buf_str(&source));
        assert_notes_in_order(label.data, tidy.data, notes);
        assert_plays_as(label.data, tidy.data, expected);
        sky_buf_free(&tidy);
        sky_buf_free(&source);
        sky_buf_free(&label);
    }
}

static void random_programs_survive(void **state)
{
    const seeds *range = *state;
    for (uint64_t i = 0; i < range->count; i++)
        check_seed(range->first + i);
}

/* Wrapped anew at the left margin of its `value` node, this list would come back in other rows. */
static void a_list_with_a_comment_keeps_its_rows(void **state)
{
    (void)state;
    sky_buf source = {0};
    sky_buf_puts(&source, "on tick if a if b if c log [ -- why\n");
    for (int i = 0; i < 40; i++)
        sky_buf_puts(&source, "item, ");
    sky_buf_puts(&source, "] end end end end");
    sky_buf tidy = checked_format("the list", sky_buf_str(&source));
    sky_buf_free(&tidy);
    sky_buf_free(&source);
}

static void check_script(void *context, const char *path, sky_str source)
{
    sky_arena arena = {0};
    sky_error err;
    if (sky_parse_or_fail(source, &arena, &err)) {
        sky_buf tidy = checked_format(path, source);
        sky_buf_free(&tidy);
        ++*(size_t *)context;
    }
    sky_arena_free(&arena);
}

/* These have modules, the corners of the grammar, and code that parses but does not compile. */
static void the_test_scripts_survive(void **state)
{
    (void)state;
    size_t parsed = 0;
    each_script(check_script, &parsed);
    assert_true(parsed > 20);
}

int main(int argc, char **argv)
{
    seeds range = {0, 40};
    if (argc == 3)
        range = (seeds){strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_programs_survive, &range),
        cmocka_unit_test(a_list_with_a_comment_keeps_its_rows),
        cmocka_unit_test(the_test_scripts_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
