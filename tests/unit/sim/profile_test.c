/* The profiler, on a clock that goes one second forward each time that it is read. */
#include "sim/profile/profile.h"
#include "support/random_program.h"
#include "world.h"

static double counting_clock(void)
{
    static double readings;
    return readings++;
}

static sky_profile profile_of(world *w, int ticks)
{
    sky_profile profile = {counting_clock, true};
    world_step(w, 0);
    assert_true(sky_profile_begin(&profile, w->sim));
    world_step(w, ticks);
    sky_profile_end(w->sim);
    assert_false(profile.arena.failed);
    return profile;
}

static sky_profile_row sum_of(const sky_profile_rows *rows)
{
    sky_profile_row sum = {0};
    for (size_t i = 0; i < rows->count; i++) {
        sum.steps += rows->items[i]->steps;
        sum.seconds += rows->items[i]->seconds;
    }
    return sum;
}

static const sky_profile_row *row_at(const sky_profile_rows *rows, uint32_t line)
{
    for (size_t i = 0; i < rows->count; i++)
        if (rows->items[i]->line == line)
            return rows->items[i];
    fail_msg("no row for line %u", line);
    __builtin_unreachable();
}

static void every_step_is_booked_once_however_a_run_ends(void **state)
{
    world *w = *state;
    const char *source = "fn twice(n) return n * 2 end\n"
                         "on tick\n"
                         "  repeat 100 times\n"
                         "    twice(1)\n"
                         "  end\n"
                         "end\n"
                         "on start wait frames 1 repeat 30 times end end\n"
                         "on start while true do end end\n"
                         "state A on tick go to B end end\n"
                         "state B on enter end end\n";
    world_add(w, "One", source);
    world_add(w, "Two", source);
    sky_profile profile = profile_of(w, 3);
    assert_int_equal(sum_of(&profile.handlers).steps, profile.steps);
    assert_int_equal(sum_of(&profile.lines).steps, profile.steps);
    assert_true(sum_of(&profile.lines).seconds == sum_of(&profile.handlers).seconds);
    assert_true(sum_of(&profile.systems).seconds == profile.seconds);
    assert_int_equal(profile.ticks, 3);

    assert_int_equal(profile.handlers.count, 5);
    assert_int_equal(row_at(&profile.handlers, 2)->runs, 2 * 3);
    assert_int_equal(row_at(&profile.handlers, 7)->runs, 2 * 2);
    assert_true(row_at(&profile.lines, 8)->steps > 2000000);
    assert_string_equal(row_at(&profile.handlers, 10)->title, "on enter in B");
    assert_int_equal(row_at(&profile.lines, 4)->steps, 2 * 3 * 100 * 2);
    assert_true(row_at(&profile.lines, 1)->seconds == 2 * 3 * 100);
    sky_profile_free(&profile);
}

static void a_play_goes_the_same_way_when_it_is_measured(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        sky_buf source = {0};
        random_program(&source, seed, 0);
        world *plain = world_create(), *measured = world_create();
        world_add(plain, "Subject", source.data);
        world_add(measured, "Subject", source.data);
        world_step(plain, 5);
        sky_profile profile = profile_of(measured, 5);
        assert_int_equal(sky_sim_hash(measured->sim), sky_sim_hash(plain->sim));
        assert_int_equal(sum_of(&profile.lines).steps, sum_of(&profile.handlers).steps);
        assert_true(sum_of(&profile.lines).steps <= profile.steps); /* events cost the tick a few more */
        sky_profile_free(&profile);
        world_destroy(plain);
        world_destroy(measured);
        sky_buf_free(&source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(every_step_is_booked_once_however_a_run_ends),
        cmocka_unit_test(a_play_goes_the_same_way_when_it_is_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
