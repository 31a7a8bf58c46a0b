/* The scripts of tests/wander, cut short and scrambled. The compiler must answer each with a program or with
 * diagnostics that point into the source. */
#include "world.h"

#include "base/random.h"

enum { TRIES = 60, LONGEST_SPLICE = 12 };

static void check_answer(world *w, sky_str source)
{
    uint32_t lines = 1;
    for (size_t i = 0; i < source.size; i++)
        lines += source.data[i] == '\n' || source.data[i] == '\r';
    sky_program *program = sky_sim_compile(w->sim, source);
    assert_non_null(program);
    sky_diagnostic_list list = sky_program_diagnostics(program);
    for (const sky_diagnostic *each = list.items; each && each < list.items + list.count; each++) {
        assert_true(each->code[0] && each->message[0]);
        assert_true(each->line > 0 && each->column > 0 && (each->file || each->line <= lines));
    }
    sky_arena arena = {0};
    assert_int_equal(sky_json_get(sky_program_report(program, &arena), "behaviors") != NULL,
                     list.errors == 0);
    sky_arena_free(&arena);
    sky_program_free(program);
}

static sky_str random_piece(sky_random *random, sky_str source)
{
    size_t from = sky_random_next(random) % source.size, size = sky_random_next(random) % LONGEST_SPLICE;
    return sky_str_slice(source, from, SKY_MIN(from + size, source.size));
}

static void damage(void *context, const char *path, sky_str source)
{
    (void)path;
    sky_random random = sky_random_seeded(source.size);
    sky_buf damaged = {0};
    for (int i = 0; i < TRIES; i++) {
        sky_str hole = random_piece(&random, source);
        size_t start = (size_t)(hole.data - source.data);
        sky_buf_clear(&damaged);
        sky_buf_append(&damaged, sky_str_slice(source, 0, start));
        if (i % 4 == 1)
            sky_buf_put(&damaged, (char)sky_random_next(&random));
        if (i % 4 == 2)
            sky_buf_append(&damaged, random_piece(&random, source));
        if (i % 4 > 0)
            sky_buf_append(&damaged, sky_str_slice(source, start + hole.size, source.size));
        check_answer(context, sky_buf_str(&damaged));
    }
    sky_buf_free(&damaged);
}

static void every_source_gets_an_answer(void **state)
{
    assert_true(each_script(damage, *state) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {WORLD_TEST(every_source_gets_an_answer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
