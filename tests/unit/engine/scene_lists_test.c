/* Kept and "now" lists: what they hold, how long they last, and that they make no garbage. */
#include "garden.h"

static const SkyComponentType *type(garden *g, const char *name)
{
    return sky_component_type(g->engine, name);
}

static void give(garden *g, const char *names, const char *component)
{
    for (; *names; names++)
        assert_done(g, sky_entity_set(named(g, (char[]){*names, '\0'}), type(g, component), NULL, &g->error));
}

static void toggle(garden *g, SkyEntity *entity)
{
    assert_done(g, sky_entity_enable(entity, !sky_entity_is_enabled(entity), &g->error));
}

static void check_filters_and_families(garden *g)
{
    plant(g, "A(BC)D(E)");
    give(g, "EBCA", "light");
    give(g, "DC", "mesh");
    assert_done(g, sky_scene_move(g->scene, named(g, "D"), NULL, 0, &g->error));
    const SkyComponentType *light = type(g, "light"), *mesh = type(g, "mesh");
    const SkyComponentType *both =
        sky_component_family(g->engine, (const SkyComponentType *[]){light, mesh, light}, 3, &g->error);
    const SkyList *list = sky_scene_all_now(g->scene, both);
    assert_names(list, "DEABCC");
    assert_ptr_equal(list->types[4], mesh);
    assert_ptr_equal(list->types[5], light);

    toggle(g, named(g, "B"));
    assert_ptr_equal(sky_scene_all_now(g->scene, both), list);
    assert_names(sky_scene_active_now(g->scene, light), "EAC");
    assert_ptr_equal(sky_scene_running_now(g->scene, light), sky_scene_active_now(g->scene, light));
    patch(g, named(g, "D"), "{`components`: {`pause_group`: {`paused`: true}}}");
    take_step(g);
    assert_names(sky_scene_active_now(g->scene, light), "EAC");
    assert_names(sky_scene_running_now(g->scene, light), "AC");
    assert_done(g, sky_entity_unset(named(g, "A"), light, &g->error));
    assert_names(sky_scene_running_now(g->scene, light), "C");
}

static void lists_are_in_hierarchy_order(void **state)
{
    check_filters_and_families(*state);
}

/* These come from the indexes, where those above come from a walk of the tree. */
static void so_are_those_of_rare_components(void **state)
{
    for (int i = 0; i < 10; i++)
        plant(*state, "x(xxxxx)");
    check_filters_and_families(*state);
}

static void a_kept_list_never_changes(void **state)
{
    garden *g = *state;
    plant(g, "ABCD");
    take_step(g);
    const SkyList *kept = sky_scene_entities(g->scene);
    assert_ptr_equal(sky_scene_entities_now(g->scene), kept);
    uint64_t id = sky_entity_id(kept->entities[1]);
    assert_done(g, sky_entity_delete(kept->entities[1], &g->error));
    sky_entity_release(sky_scene_remove(g->scene, kept->entities[2], &g->error));
    for (int i = 0; i < 40; i++) {
        plant(g, "x");
        assert_ptr_not_equal(sky_scene_entities_now(g->scene), kept);
        assert_done(g, sky_entity_delete(named(g, "x"), &g->error));
        take_step(g);
    }
    assert_names(kept, "A-CD");
    assert_int_equal(sky_entity_id(kept->entities[1]), id);
    assert_string_equal(sky_entity_name(kept->entities[1]), "");
    assert_null(sky_entity_get(kept->entities[1], type(g, "transform")));
    sky_list_release(kept);
}

static const SkyList *toggle_and_ask(garden *g)
{
    toggle(g, named(g, "A"));
    return sky_scene_active_now(g->scene, type(g, "transform"));
}

static void a_now_list_is_filled_again_two_steps_later(void **state)
{
    garden *g = *state;
    plant(g, "AB");
    const SkyList *early = toggle_and_ask(g), *first = toggle_and_ask(g);
    for (int step = 1; step <= 2; step++) {
        take_step(g);
        for (int i = 0; i < 4; i++)
            assert_ptr_not_equal(toggle_and_ask(g), first);
        assert_names(first, "AB");
    }
    take_step(g);
    assert_ptr_equal(toggle_and_ask(g), first);
    for (int step = 0; step < 9; step++) {
        take_step(g);
        assert_ptr_not_equal(toggle_and_ask(g), early);
    }
    assert_names(early, "B");
}

static void ask_for_now_lists(garden *g)
{
    assert_non_null(sky_scene_entities_now(g->scene));
    assert_non_null(sky_scene_all_now(g->scene, type(g, "light")));
    assert_non_null(sky_scene_active_now(g->scene, type(g, "light")));
    assert_non_null(sky_scene_running_now(g->scene, type(g, "light")));
}

static void unchanged_lists_allocate_nothing(void **state)
{
    garden *g = *state;
    plant(g, "A(BC)D");
    give(g, "BD", "light");
    patch(g, named(g, "A"), "{`components`: {`pause_group`: {`paused`: true}}}");
    take_step(g);
    ask_for_now_lists(g);
    const SkyList *first = sky_scene_running_now(g->scene, type(g, "light"));

    size_t before = test_allocation_count();
    for (int step = 0; step < 100; step++) {
        take_step(g);
        ask_for_now_lists(g);
        sky_list_release(sky_scene_entities(g->scene));
        sky_list_release(sky_scene_all(g->scene, type(g, "light")));
        sky_list_release(sky_scene_active(g->scene, type(g, "light")));
        const SkyList *kept = sky_scene_running(g->scene, type(g, "light"));
        assert_ptr_equal(kept, first);
        sky_list_release(kept);
    }
    assert_int_equal(test_allocation_count(), before);
}

enum { WARM_STEPS = 10, COUNTED_STEPS = 100, CROWD = 2 * (WARM_STEPS + COUNTED_STEPS) };

static void plant_crowd(garden *g)
{
    for (int i = 0; i < CROWD; i++) {
        plant(g, "x");
        patch(g, sky_scene_root(g->scene, (size_t)i), "{`components`: {`light`: {}}}");
    }
    plant(g, "AB(C)");
    give(g, "AC", "light");
    patch(g, named(g, "B"), "{`components`: {`pause_group`: {`paused`: true}}}");
}

static void expect_no_garbage(garden *g, void (*change)(garden *g))
{
    size_t before = 0;
    for (int step = 0; step < WARM_STEPS + COUNTED_STEPS; step++) {
        if (step == WARM_STEPS)
            before = test_allocation_count();
        take_step(g);
        ask_for_now_lists(g);
        if (change)
            change(g);
    }
    assert_int_equal(test_allocation_count(), before);
    assert_int_equal(sky_scene_all_now(g->scene, type(g, "light"))->count, CROWD / 2 + 2);
}

static void toggle_and_destroy(garden *g)
{
    toggle(g, named(g, "A"));
    ask_for_now_lists(g);
    assert_done(g, sky_entity_delete(named(g, "x"), &g->error));
    ask_for_now_lists(g);
}

static void now_lists_make_no_garbage_while_a_program_changes_entities(void **state)
{
    plant_crowd(*state);
    expect_no_garbage(*state, toggle_and_destroy);
}

static void nor_while_a_script_does(void **state)
{
    garden *g = *state;
    plant_crowd(g);
    plant(g, "S");
    patch(g, named(g, "S"),
          "{`behaviors`: [{`source`: `on tick let a = find('A')\\n a.enabled = not a.enabled\\n"
          " destroy find('x') end`}]}");
    expect_no_garbage(g, NULL);
}

static void a_list_without_memory_is_null_and_can_be_asked_for_again(void **state)
{
    garden *g = *state;
    plant(g, "A(B)");
    use_tool(g, "entity_create", "{`name`: `C`}", "");
    const SkyList *list = NULL;
    for (size_t nth = 1; !list; nth++) {
        test_fail_allocation(nth);
        list = sky_scene_entities(g->scene);
        assert_true(test_allocation_failed() != (list != NULL));
    }
    assert_names(list, "ABC");
    sky_list_release(list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_IN_BOTH(lists_are_in_hierarchy_order),
        TEST_IN_BOTH(so_are_those_of_rare_components),
        TEST_IN_BOTH(a_kept_list_never_changes),
        TEST_IN_BOTH(a_now_list_is_filled_again_two_steps_later),
        TEST_IN_BOTH(unchanged_lists_allocate_nothing),
        TEST_IN_BOTH(now_lists_make_no_garbage_while_a_program_changes_entities),
        ENGINE_TEST(nor_while_a_script_does),
        ENGINE_TEST(a_list_without_memory_is_null_and_can_be_asked_for_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
