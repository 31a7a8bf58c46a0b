/* Runs tests/wander/TOPIC/NAME.wander, each of which says in comments what it should do:
 *
 *   -- expect: TEXT              the next line that is logged
 *   -- expect error: CODE        a run-time error on this line; several codes may follow
 *   -- expect diagnostic: CODE   the same for an error or a warning of the compiler
 *   -- ticks: N                  how long to play; 1 unless given
 *   -- entity: NAME              what follows is another script, on the entity of that name
 *
 * A fault in a module is written FILE:LINE:CODE. The first script is on an entity named Subject. */
#include "world.h"

#include <stdio.h>

/* Lines of text. Faults are compared in any order. */
typedef struct outcome {
    sky_buf log, errors, diagnostics;
} outcome;

typedef struct trial {
    world *world;
    outcome expected;
    sky_buf diagnostics; /* those that came */
    sky_buf source;      /* of the script being read, below blank lines that keep its line numbers */
    char entity[64];
    int ticks, scripts;
} trial;

static bool find_directive(sky_str line, const char *directive, sky_str *argument)
{
    size_t at = sky_str_find(line, sky_str_of(directive), 0);
    if (at != SKY_NOT_FOUND)
        *argument = sky_str_trim(sky_str_slice(line, at + strlen(directive), line.size));
    return at != SKY_NOT_FOUND;
}

static void expect_faults(sky_buf *faults, uint32_t line, sky_str codes)
{
    while (codes.size > 0) {
        sky_str code = sky_str_split(&codes, " ");
        if (memchr(code.data, ':', code.size)) {
            sky_str file = sky_str_split(&code, ":"), its_line = sky_str_split(&code, ":");
            sky_buf_printf(faults, "%.*s:%.*s", SKY_STR_ARG(file), SKY_STR_ARG(its_line));
        } else {
            sky_buf_printf(faults, "%u", line);
        }
        sky_buf_printf(faults, " %.*s\n", SKY_STR_ARG(code));
    }
}

/* Compiles the script that has been read, and attaches it if it can run. */
static void finish_script(trial *t)
{
    world *w = t->world;
    sky_program *program = sky_sim_compile(w->sim, sky_buf_str(&t->source));
    assert_non_null(program);
    sky_diagnostic_list list = sky_program_diagnostics(program);
    for (size_t i = 0; i < list.count; i++)
        write_fault(&t->diagnostics, list.items[i].file, list.items[i].line, list.items[i].code);
    if (list.errors == 0) {
        char name[32];
        snprintf(name, sizeof name, "Script%d", ++t->scripts);
        sky_entity *entity = world_find(w, t->entity);
        world_attach(w, entity ? entity : world_add(w, t->entity, NULL), name, sky_buf_str(&t->source).data,
                     true);
    }
    sky_program_free(program);
    sky_buf_clear(&t->source);
}

static void read_line(trial *t, sky_str line, uint32_t number)
{
    sky_str argument;
    if (find_directive(line, "-- expect:", &argument)) {
        sky_buf_printf(&t->expected.log, "%.*s\n", SKY_STR_ARG(argument));
    } else if (find_directive(line, "-- expect error:", &argument)) {
        expect_faults(&t->expected.errors, number, argument);
    } else if (find_directive(line, "-- expect diagnostic:", &argument)) {
        expect_faults(&t->expected.diagnostics, number, argument);
    } else if (find_directive(line, "-- ticks:", &argument)) {
        t->ticks = (int)strtol(argument.data, NULL, 10);
    } else if (find_directive(line, "-- entity:", &argument)) {
        finish_script(t);
        snprintf(t->entity, sizeof t->entity, "%.*s", SKY_STR_ARG(argument));
        for (uint32_t i = 1; i < number; i++)
            sky_buf_put(&t->source, '\n');
    }
    sky_buf_printf(&t->source, "%.*s\n", SKY_STR_ARG(line));
}

static bool same_log(const char *path, sky_str expected, sky_str actual)
{
    while (expected.size > 0 || actual.size > 0) {
        bool one_ended = expected.size == 0 || actual.size == 0;
        sky_str wanted = sky_str_split(&expected, "\n"), got = sky_str_split(&actual, "\n");
        if (one_ended || !sky_str_equal(wanted, got)) {
            print_error("%s: expected '%.*s', logged '%.*s'\n", path, SKY_STR_ARG(wanted), SKY_STR_ARG(got));
            return false;
        }
    }
    return true;
}

static size_t count_line(sky_str lines, sky_str line)
{
    size_t count = 0;
    while (lines.size > 0)
        count += sky_str_equal(sky_str_split(&lines, "\n"), line);
    return count;
}

/* Whether `all` has each line of `some` as often. */
static bool covers(const char *path, const char *complaint, const sky_buf *all, const sky_buf *some)
{
    bool covered = true;
    for (sky_str rest = sky_buf_str(some); rest.size > 0;) {
        sky_str line = sky_str_split(&rest, "\n");
        if (count_line(sky_buf_str(all), line) < count_line(sky_buf_str(some), line)) {
            print_error("%s: %s: %.*s\n", path, complaint, SKY_STR_ARG(line));
            covered = false;
        }
    }
    return covered;
}

static int count_mismatches(const char *path, const trial *t)
{
    const outcome *expected = &t->expected;
    return !same_log(path, sky_buf_str(&expected->log), sky_buf_str(&t->world->log)) +
           !covers(path, "missing error", &t->world->errors, &expected->errors) +
           !covers(path, "unexpected error", &expected->errors, &t->world->errors) +
           !covers(path, "missing diagnostic", &t->diagnostics, &expected->diagnostics) +
           !covers(path, "unexpected diagnostic", &expected->diagnostics, &t->diagnostics);
}

static void try_script(void *mismatches, const char *path, sky_str text)
{
    trial t = {world_create(), .entity = "Subject", .ticks = 1};
    for (uint32_t number = 1; text.size > 0; number++)
        read_line(&t, sky_str_split(&text, "\n"), number);
    finish_script(&t);
    assert_true(t.expected.log.size + t.expected.errors.size + t.expected.diagnostics.size > 0);
    world_step(t.world, t.ticks);
    *(int *)mismatches += count_mismatches(path + strlen(SCRIPTS_FOLDER "/"), &t);

    world_destroy(t.world);
    sky_buf_free(&t.expected.log);
    sky_buf_free(&t.expected.errors);
    sky_buf_free(&t.expected.diagnostics);
    sky_buf_free(&t.diagnostics);
    sky_buf_free(&t.source);
}

static void scripts_do_what_they_say(void **state)
{
    (void)state;
    int mismatches = 0;
    assert_true(each_script(try_script, &mismatches) > 0);
    assert_int_equal(mismatches, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(scripts_do_what_they_say)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
