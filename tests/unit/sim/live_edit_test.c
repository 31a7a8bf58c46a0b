/* Edits to a play's scene between two ticks. */
#include "world.h"

#include "scene/history.h"

static const char counter[] =
    "var n = 0 on start log 'start' wait 2 frames log 'woke' end on tick n += 1 log n end";

static void vars_can_be_changed_and_removed(void **state)
{
    world *w = *state;
    sky_entity *edited = world_add(w, "Box", "var a = 1 var b = 2 var c = 3 on tick log [a, b, c] end");
    world_set_var(w, edited, "b", "[1, 2, 3]");
    world_step(w, 1);
    world_set_var(w, world_find(w, "Box"), "a", "null");
    world_set_var(w, world_find(w, "Box"), "b", "null");
    world_step(w, 1);
    world_set_var(w, world_find(w, "Box"), "a", "{\"$entity\": 1}");
    world_set_var(w, world_find(w, "Box"), "b", "[\"#0F0\"]");
    world_step(w, 1);
    assert_logged(w, "[1, (1, 2, 3), 3]\n[none, none, 3]\n[Box, [#00ff00], 3]\n");
}

static void a_new_source_restarts_the_script_and_keeps_its_vars(void **state)
{
    world *w = *state;
    world_add(w, "Box", counter);
    world_step(w, 1);
    world_attach(w, world_find(w, "Box"), "Script", "var n = 50 on start log -n end", true);
    world_step(w, 3);
    assert_logged(w, "start\n1\n-1\n");
}

static void a_disabled_behavior_goes_on_where_it_was(void **state)
{
    world *w = *state;
    world_add(w, "Box", counter);
    world_step(w, 1);
    world_attach(w, world_find(w, "Box"), "Script", counter, false);
    world_step(w, 5);
    world_attach(w, world_find(w, "Box"), "Script", counter, true);
    world_step(w, 2);
    assert_logged(w, "start\n1\n2\nwoke\n3\n");
}

static void a_removed_behavior_loses_its_waits(void **state)
{
    world *w = *state;
    world_add(w, "Box", counter);
    world_step(w, 1);
    assert_ok(sky_entity_remove_behavior(world_scene(w), world_find(w, "Box"), sky_str_of("Script"), &w->err),
              &w->err);
    world_step(w, 3);
    assert_logged(w, "start\n1\n");
}

static void a_delete_that_is_rolled_back_leaves_no_trace(void **state)
{
    world *w = *state;
    world_add(w, "Box", counter);
    world_step(w, 1);
    uint64_t before = sky_sim_hash(w->sim);
    sky_scene *scene = world_scene(w);
    assert_ok(sky_txn_begin(scene, &w->err), &w->err);
    world_set_var(w, world_find(w, "Box"), "n", "null");
    assert_ok(sky_entity_destroy(scene, world_find(w, "Box"), &w->err), &w->err);
    sky_txn_rollback(scene);
    assert_int_equal(sky_sim_hash(w->sim), before);
    world_step(w, 2);
    assert_logged(w, "start\n1\n2\nwoke\n3\n");
}

static void a_newcomer_does_not_inherit_from_a_deleted_entity(void **state)
{
    world *w = *state;
    world_add(w, "Box", "on start emit 'e' to self wait 0 log 'never' end");
    world_step(w, 1);
    assert_ok(sky_entity_destroy(world_scene(w), world_find(w, "Box"), &w->err), &w->err);
    world_add(w, "Box", "on start log self.id end on event 'e' log 'never' end");
    world_step(w, 2);
    assert_logged(w, "2\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(vars_can_be_changed_and_removed),
        WORLD_TEST(a_new_source_restarts_the_script_and_keeps_its_vars),
        WORLD_TEST(a_disabled_behavior_goes_on_where_it_was),
        WORLD_TEST(a_removed_behavior_loses_its_waits),
        WORLD_TEST(a_delete_that_is_rolled_back_leaves_no_trace),
        WORLD_TEST(a_newcomer_does_not_inherit_from_a_deleted_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
