/* What a tick allocates, and what happens when it cannot. */
#include "world.h"

static const char busy[] =
    "use 'modules/lib/shop'\n"
    "const TINTS = {warm: [#f80, 'a' + 'b']}\n"
    "var bag = {items: []}\n"
    "fn label(n: number?) return \"item {n % 3} of {self}\" end\n"
    "on event 'e' with load wait 0 bag.last = load + [shop.plank(1)] end\n"
    "on key 'k' let e = spawn('cube', self, 'Made', {a: [{k: 2}, {k: 1}].sort_by('k'), b: within('t', 9)}) "
    "add_tag(e, 't') set_parent(e, self)\n"
    "  e.light.range = 2 e.note = find_all('t') + children(self) + e.tags destroy e end\n"
    "state A on tick\n"
    "  let copy = bag\n"
    "  bag.items = label(frame).upper().split().sorted()\n"
    "  for k, v in copy bag[k] = v end\n"
    "  bag.items.insert(0, TINTS.warm[0] * 2) bag.items.pop()\n"
    "  for c in 'ab'.replace('a', 'c') emit 'e' with [c, copy.keys().join()] end\n"
    "  self.color = #fff self.color.r = 0.5 move self by (dt, 0) go to B\n"
    "end end\n"
    "state B on enter wait until state_time > 0 go to A end end";

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip(); /* the heap keeps no spare blocks */
#endif
    world *w = *state;
    world_add(w, "Busy", busy);
    world_add(w, "Collector", "on tick let fresh = [] for i in 0..20000 fresh.push(i) end end");
    world_step(w, 20);
    size_t before = test_allocation_count();
    world_step(w, 100);
    assert_int_equal(test_allocation_count(), before);
    assert_logged(w, "");
}

static void a_sole_owner_changes_its_list_in_place(void **state)
{
    world *w = *state;
    /* The lists are large and grow in each tick, so a copy would fit no spare block and reach malloc. */
    world_add(w, "Owner",
              "var l: list? = [] var m = {rows: [[]]} fn size(x) return x.length end\n"
              "on start repeat 9000 times l.push(0) m.rows[0].push(0) end end\n"
              "on tick let own = l l = none own[size(own) - 1] += 1 own.push(own[1]) l = own end\n"
              "on tick l.push(self.name) l[0] = l.pop() for x in l break end self.l[1] = l.length end\n"
              "on tick m.rows[0][frame] += 1 m['rows'][0].push(size(m.rows[0])) end");
    world_step(w, 2);
    size_t before = test_allocation_count();
    world_step(w, 10);
    assert_int_equal(test_allocation_count(), before);
    assert_logged(w, "");
}

static void compiling_survives_any_failed_allocation(void **state)
{
    world *w = *state;
    const char *const sources[] = {busy, "on tick log nope + flor(1) self.x = [1].w end",
                                   "on tick if (1, \"{2}\" end"};
    for (size_t i = 0; i < SKY_COUNT(sources); i++) {
        size_t used = w->heap.used, nth = 0;
        for (bool struck = true; struck;) {
            test_fail_allocation(++nth);
            sky_program *program = sky_sim_compile(w->sim, sky_str_of(sources[i]));
            struck = test_allocation_failed();
            assert_true(program ? (sky_program_diagnostics(program).errors == 0) == (i == 0) : struck);
            sky_program_free(program);
            assert_int_equal(w->heap.used, used);
        }
    }
}

static bool play_three_ticks(world *w)
{
    return sky_sim_key(w->sim, sky_str_of("k"), SKY_KEY_DOWN, &w->err) &&
           sky_sim_play(w->sim, w->scene, &w->err) && sky_sim_tick(w->sim, &w->err) &&
           sky_sim_tick(w->sim, &w->err) && sky_sim_tick(w->sim, &w->err);
}

static void playing_survives_any_failed_allocation(void **state)
{
    (void)state;
    size_t nth = 0;
    for (bool struck = true; struck;) {
        world *w = world_create();
        world_add(w, "Busy", busy);
        test_fail_allocation(++nth);
        bool played = play_three_ticks(w);
        struck = test_allocation_failed();
        assert_true(played || (struck && w->err.code == SKY_ERR_OUT_OF_MEMORY));
        if (w->errors.size > 0) {
            assert_true(struck);
            assert_contains(w->errors.data, " memory_limit\n");
        }
        world_step(w, 2);
        world_destroy(w);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_steady_tick_allocates_nothing),
        WORLD_TEST(a_sole_owner_changes_its_list_in_place),
        WORLD_TEST(compiling_survives_any_failed_allocation),
        cmocka_unit_test(playing_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
