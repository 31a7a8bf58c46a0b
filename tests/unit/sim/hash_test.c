/* The state hash, and the random numbers behind it. */
#include "world.h"

/* The hash after a first tick in which the key "k" is pressed or not. A press is no state in itself. */
static uint64_t hash_after(const char *source, bool pressed)
{
    world *w = world_create();
    world_add(w, "Subject", source);
    assert_true(!pressed || sky_sim_key(w->sim, sky_str_of("k"), SKY_KEY_PRESS, &w->err));
    world_step(w, 1);
    uint64_t hash = sky_sim_hash(w->sim);
    world_destroy(w);
    return hash;
}

static void each_kind_of_state_changes_the_hash(void **state)
{
    (void)state;
    static const char *const sources[] = {
        "var v = 0 on key 'k' v = 1 end",
        "var v = {a: 1, b: 2} on key 'k' v = {b: 2, a: 1} end",
        "var v = [] on start repeat 99 times v.push(0) end end on key 'k' v[50] = 1 end",
        "on key 'k' self.position.x = 1 end",
        "on key 'k' self.light.range = 1 end",
        "on key 'k' add_tag(self, 't') end",
        "on key 'k' destroy spawn('cube') end",
        "on key 'k' random() end",
        "on key 'k' log 1 / 0 end",
        "on key 'k' every 1 end end",
        "on key 'k' wait 1 end",
        "on tick let local = key_pressed('k') wait 1 end",
        "on tick wait 1 + key_pressed('k') end",
        "on tick emit 'e' with key_pressed('k') end",
        "on tick if key_pressed('k') emit 'e' to self else emit 'e' end end",
        "state A on key 'k' go to B end end state B end",
    };
    for (size_t i = 0; i < SKY_COUNT(sources); i++) {
        assert_int_equal(hash_after(sources[i], true), hash_after(sources[i], true));
        if (hash_after(sources[i], true) == hash_after(sources[i], false))
            fail_msg("the hash misses the difference in: %s", sources[i]);
    }
}

static void what_cannot_matter_later_leaves_the_hash_alone(void **state)
{
    (void)state;
    static const char *const sources[] = {
        "on key 'k' let l = ['gone'] log l end",
        "var a = [] var b = [] on start repeat 99 times a.push(0) end b = a end on key 'k' b[0] = 0 end",
    };
    for (size_t i = 0; i < SKY_COUNT(sources); i++)
        assert_int_equal(hash_after(sources[i], true), hash_after(sources[i], false));
}

static uint64_t hash_with_code(const char *source, bool enabled, int ticks)
{
    world *w = world_create();
    world_attach(w, world_add(w, "Subject", NULL), "Script", source, enabled);
    world_step(w, ticks);
    uint64_t hash = sky_sim_hash(w->sim);
    world_destroy(w);
    return hash;
}

static void code_counts_by_what_it_says_whether_or_not_it_has_run(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        bool enabled = i % 2;
        int ticks = i / 2;
        uint64_t hash = hash_with_code("on update wait 1 seconds print (.5+2)*3 end", enabled, ticks);
        assert_int_equal(
            hash_with_code("-- Why\non tick\n  wait 1\n\n  log (0.50 + (2)) * 3\nend\n", enabled, ticks),
            hash);
        assert_int_not_equal(hash_with_code("on tick wait 1 log .5+2*3 end", enabled, ticks), hash);
        assert_int_not_equal(hash_with_code("on tick (", enabled, ticks),
                             hash_with_code("on tick [", enabled, ticks));
    }
}

static void a_held_key_is_state_and_a_queued_one_is_not(void **state)
{
    world *w = *state;
    world_step(w, 1);
    uint64_t without = sky_sim_hash(w->sim);
    assert_true(sky_sim_key(w->sim, sky_str_of("k"), SKY_KEY_HOLD, &w->err));
    assert_int_equal(sky_sim_hash(w->sim), without);
    sky_sim_stop(w->sim);
    assert_true(sky_sim_key(w->sim, sky_str_of("k"), SKY_KEY_HOLD, &w->err));
    world_step(w, 1);
    assert_int_not_equal(sky_sim_hash(w->sim), without);
}

/* Walked copy by copy, these payloads would be 50,000,000,000 items. */
static void a_shared_value_is_hashed_once(void **state)
{
    (void)state;
    const char *source = "on start let l = [key_pressed('k')] repeat 18 times l = [l, l] end\n"
                         "repeat 100000 times emit 'e' with l end end";
    assert_int_not_equal(hash_after(source, true), hash_after(source, false));
}

static void the_seed_gives_the_pcg32_sequence(void **state)
{
    world *w = *state;
    w->scene->seed = 1;
    world_add(w, "Dice", "on start log random() * 16777216 log random_int(0, 16777215) end");
    world_step(w, 1);
    assert_logged(w, "13206159\n1413858\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_state_changes_the_hash),
        cmocka_unit_test(what_cannot_matter_later_leaves_the_hash_alone),
        cmocka_unit_test(code_counts_by_what_it_says_whether_or_not_it_has_run),
        WORLD_TEST(a_held_key_is_state_and_a_queued_one_is_not),
        cmocka_unit_test(a_shared_value_is_hashed_once),
        WORLD_TEST(the_seed_gives_the_pcg32_sequence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
