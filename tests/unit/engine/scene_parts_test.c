/* Pause groups, minigames, and finding by name among them. */
#include "garden.h"

static void assert_paused_groups(garden *g, const char *expected)
{
    char names[16] = "";
    for (size_t i = 0; i < sky_scene_paused_group_count(g->scene); i++)
        names[i] = sky_entity_name(sky_scene_paused_group(g->scene, i))[0];
    assert_string_equal(names, expected);
}

static void pausing_waits_for_the_step_and_moving_does_not(void **state)
{
    garden *g = *state;
    plant(g, "A(B)CD");
    patch(g, named(g, "A"), "{`components`: {`pause_group`: {`paused`: true}}}");
    patch(g, named(g, "D"), "{`enabled`: false, `components`: {`pause_group`: {`paused`: true}}}");
    assert_false(sky_entity_is_paused(named(g, "B")));
    take_step(g);
    assert_paused_groups(g, "A");
    assert_true(sky_entity_is_paused(named(g, "B")) && sky_entity_is_active(named(g, "B")));

    assert_done(g, sky_scene_move(g->scene, named(g, "C"), named(g, "B"), 0, &g->error));
    assert_true(sky_entity_is_paused(named(g, "C")));
    SkyEntity *a = sky_scene_remove(g->scene, named(g, "A"), &g->error);
    assert_false(sky_entity_is_paused(a));
    assert_paused_groups(g, "");
    sky_entity_release(a);
}

static void the_lowest_minigame_that_asks_pauses_what_is_below_it(void **state)
{
    garden *g = *state;
    plant(g, "W(V)LMNE");
    patch(g, named(g, "W"), "{`components`: {`pause_group`: {`paused`: true}}}");
    patch(g, named(g, "V"), "{`components`: {`minigame_root`: {`order`: 0}}}");
    patch(g, named(g, "L"), "{`components`: {`minigame_root`: {`order`: 1, `pausesRest`: false}}}");
    patch(g, named(g, "M"), "{`components`: {`minigame_root`: {`order`: 2}}}");
    patch(g, named(g, "N"), "{`components`: {`minigame_root`: {`order`: 3}}}");
    patch(g, named(g, "E"), "{`components`: {`minigame_root`: {`order`: 4, `ended`: true}}}");
    take_step(g);
    assert_paused_groups(g, "WLE");
    assert_done(g, sky_entity_enable(named(g, "M"), false, &g->error));
    take_step(g);
    assert_paused_groups(g, "WLME");
    assert_done(g, sky_entity_delete(named(g, "N"), &g->error));
    take_step(g);
    assert_paused_groups(g, "W");
}

static void scripts_open_and_end_a_minigame(void **state)
{
    garden *g = *state;
    plant(g, "W(H)M");
    patch(g, named(g, "H"),
          "{`behaviors`: [{`source`: `var ticks = 0\\n var keys = 0\\n on key 'a' keys += 1 end\\n"
          " on tick ticks += 1\\n if ticks == 2 then find('M').enabled = true end end`}]}");
    patch(g, named(g, "M"),
          "{`enabled`: false, `components`: {`minigame_root`: {}},"
          " `behaviors`: [{`source`: `on key 'a' self.minigame_root.ended = true end`}]}");
    for (int i = 0; i < 9; i++)
        take_step(g);
    sky_input_key(g->engine, "a", 1);
    take_step(g);
    use_tool(g, "entity_get", "{`entity`: `H`}", "`ticks`:2,`keys`:0");
    take_step(g);
    use_tool(g, "entity_get", "{`entity`: `H`}", "`ticks`:3,`keys`:0");
}

static void expect_picture(garden *g, const char *part)
{
    const SkyReply *reply = sky_render_png(g->engine, 64, 64, 1, SKY_RENDER_FRAME_ALL);
    assert_contains(reply->json, part);
    sky_reply_free(reply);
}

static void a_minigame_has_the_screen_to_itself(void **state)
{
    garden *g = *state;
    plant(g, "WM(A)");
    patch(g, named(g, "W"), "{`components`: {`mesh`: {}}}");
    patch(g, named(g, "A"), "{`components`: {`mesh`: {}, `transform`: {`position`: [0, 2, 0]}}}");
    patch(g, named(g, "M"), "{`components`: {`minigame_root`: {}}}");
    expect_picture(g, "\"visible\":1");
    patch(g, named(g, "M"), "{`components`: {`minigame_root`: {`ended`: true}}}");
    expect_picture(g, "\"visible\":2");
}

/* The name of the parent of the "x" that is found. */
static const char *finds_in(garden *g, unsigned flags, const char *near)
{
    return sky_entity_name(
        sky_entity_parent(sky_scene_find_named(g->scene, " x\t", flags, near ? named(g, near) : NULL)));
}

static void names_are_exact(void **state)
{
    garden *g = *state;
    plant(g, "A(x)B(C(x)x)");
    assert_null(sky_scene_find_named(g->scene, "X", 0, NULL));
    assert_null(sky_scene_find_named(g->scene, "1", 0, NULL));
    assert_null(sky_scene_find_named(g->scene, " ", 0, named(g, "A")));
    assert_null(sky_scene_find_named(g->scene, NULL, 0, NULL));
    assert_ptr_equal(sky_scene_find_named(g->scene, "B", 0, named(g, "B")), named(g, "B"));
    assert_string_equal(finds_in(g, 0, "B"), "C");

    assert_done(g, sky_scene_move(g->scene, named(g, "B"), NULL, 0, &g->error));
    assert_done(g, sky_entity_enable(named(g, "C"), false, &g->error));
    assert_string_equal(finds_in(g, 0, NULL), "C");
    assert_string_equal(finds_in(g, SKY_FIND_ACTIVE_ONLY, NULL), "B");
    assert_string_equal(finds_in(g, SKY_FIND_ACTIVE_ONLY, "C"), "B");
}

static void the_part_counts_first_and_the_player_second(void **state)
{
    garden *g = *state;
    plant(g, "A(x)B(x)OM(C(x)D(x)P)N");
    patch(g, named(g, "B"), "{`components`: {`player_owner`: {`player`: 2}}}");
    patch(g, named(g, "D"), "{`components`: {`player_owner`: {`player`: 2}}}");
    patch(g, named(g, "M"), "{`components`: {`minigame_root`: {`order`: 1}}}");
    assert_string_equal(finds_in(g, 0, NULL), "C");
    assert_string_equal(finds_in(g, 0, "O"), "A");
    sky_scene_set_local_player(g->scene, 2);
    assert_string_equal(finds_in(g, 0, "P"), "D");
    assert_string_equal(finds_in(g, 0, "O"), "B");
    assert_string_equal(finds_in(g, 0, "C"), "C");

    patch(g, named(g, "N"), "{`components`: {`minigame_root`: {`order`: 1}}}");
    assert_string_equal(finds_in(g, 0, NULL), "D");
    patch(g, named(g, "N"), "{`components`: {`minigame_root`: {`order`: 2}}}");
    assert_string_equal(finds_in(g, 0, NULL), "B");

    patch(g, named(g, "M"), "{`enabled`: false}");
    patch(g, named(g, "N"), "{`enabled`: false}");
    assert_string_equal(finds_in(g, 0, "P"), "B");
    assert_true(sky_scene_same_part(named(g, "C"), named(g, "P")));
    assert_true(sky_scene_same_part(named(g, "C"), NULL));
    assert_false(sky_scene_same_part(named(g, "C"), named(g, "A")));
    assert_false(sky_scene_same_part(named(g, "C"), named(g, "N")));
    patch(g, named(g, "M"), "{`components`: {`minigame_root`: {`ended`: true}}}");
    assert_true(sky_scene_same_part(named(g, "C"), named(g, "A")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_BOTH(pausing_waits_for_the_step_and_moving_does_not),
        TEST_IN_BOTH(the_lowest_minigame_that_asks_pauses_what_is_below_it),
        ENGINE_TEST(scripts_open_and_end_a_minigame),
        ENGINE_TEST(a_minigame_has_the_screen_to_itself),
        TEST_IN_BOTH(names_are_exact),
        TEST_IN_BOTH(the_part_counts_first_and_the_player_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
