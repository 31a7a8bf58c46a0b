/* The limits on a whole tick. */
#include "world.h"

#include "wander/bounds.h"

/* Adds entities that leave the tick `left` of its steps. They are quick: a loop pays for a branch that it
 * does not take. */
static void add_spenders(world *w, int left)
{
    enum { ROUND = 1000, ROUNDS = 999 };
    sky_buf source = {0};
    sky_buf_printf(&source, "on tick if frame == 1 repeat %d times if false\n", ROUNDS);
    for (int i = 1; i < ROUND; i++)
        sky_buf_puts(&source, "log 0\n");
    sky_buf_puts(&source, "end end end end");
    for (int spent = 0; spent < SKY_TICK_STEPS - left; spent += SKY_RUN_STEPS)
        world_add(w, "Spender", source.data);
    sky_buf_free(&source);
}

static void runs_past_the_ticks_budget_are_dropped(void **state)
{
    world *w = *state;
    add_spenders(w, 0);
    world_add(w, "Late", "\non tick log frame end");
    world_add(w, "Later", "on tick log -frame end");
    world_step(w, 3);
    assert_string_equal(w->errors.data, "2 tick_budget_exceeded\n");
    assert_string_equal(w->log.data, "0\n0\n2\n-2\n");
}

static void events_that_no_handler_takes_cost_the_tick(void **state)
{
    world *w = *state;
    add_spenders(w, SKY_RUN_STEPS);
    world_add(w, "Crier", "on start repeat 100000 times emit 'news' end end");
    for (int i = 0; i < 10; i++)
        world_add(w, "Sleeper", "state Asleep end state Awake on event 'news' end end");
    world_step(w, 3);
    assert_string_equal(sky_buf_str(&w->errors).data, "1 tick_budget_exceeded\n");
}

static void script_memory_has_a_limit(void **state)
{
    world *w = *state;
    world_add(w, "Hoarder",
              "var s = 'x' on start repeat 20 times s += s end end on tick log (s + s).length end");
    world_step(w, 1);
    /* Filling the heap for real would only be slower. */
    size_t ballast = SKY_MAX_SCRIPT_MEMORY - (2 << 20);
    w->heap.used += ballast;
    world_step(w, 1);
    w->heap.used -= ballast;
    world_step(w, 1);
    assert_string_equal(w->errors.data, "1 memory_limit\n");
    assert_string_equal(w->log.data, "2097152\n2097152\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(runs_past_the_ticks_budget_are_dropped),
        WORLD_TEST(events_that_no_handler_takes_cost_the_tick),
        WORLD_TEST(script_memory_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
