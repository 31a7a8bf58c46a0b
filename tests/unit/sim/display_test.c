/* Frames between ticks: where entities are shown, and what `on frame` may do. */
#include "world.h"

#include "scene/history.h"
#include "sim/display/blend.h"
#include "sim/display/display.h"

static void show_tick(world *w)
{
    sky_display_expect_tick(w->sim);
    world_step(w, 1);
}

static void begin_frame(world *w, double alpha)
{
    assert_ok(sky_display_begin_frame(w->sim, (sky_moment){alpha, 0.01, true}, &w->err), &w->err);
}

static void show_frame(world *w, double alpha)
{
    begin_frame(w, alpha);
    sky_display_end_frame(w->sim);
}

static sky_vec3 shown_at(world *w, const char *name, double alpha)
{
    uint64_t hash = sky_sim_hash(w->sim);
    begin_frame(w, alpha);
    sky_vec3 place = sky_entity_world_position(world_find(w, name));
    sky_display_end_frame(w->sim);
    assert_int_equal(sky_sim_hash(w->sim), hash);
    return place;
}

#define assert_near(vector, ...) assert_true(sky_vec3_distance(vector, (sky_vec3){__VA_ARGS__}) < 2e-3f)

static sky_transform *transform_of(world *w, sky_entity *entity)
{
    return sky_entity_edit_transform(world_scene(w), entity, &w->err);
}

static sky_entity *add_child(world *w, const char *name, const char *source, sky_entity *parent)
{
    sky_entity *child = world_add(w, name, source);
    assert_ok(sky_entity_set_parent(world_scene(w), child, parent, &w->err), &w->err);
    return child;
}

static sky_process *process_of(world *w, sky_entity *entity)
{
    return sky_entity_edit_component(world_scene(w), entity, &sky_process_def, &w->err);
}

static const char stride[] = "on tick move self by (4, 0, 0) end";

/* Blending */

static float random_angle(sky_random *random)
{
    return 1440 * sky_random_unit(random) - 720;
}

static sky_affine matrix_of(sky_vec3 rotation)
{
    return sky_affine_compose((sky_vec3){0}, rotation, (sky_vec3){1, 1, 1});
}

/* Of the one turn that leads from a rotation to another. */
static double degrees_between(sky_vec3 from, sky_vec3 to)
{
    sky_affine a = matrix_of(from), b = matrix_of(to);
    double trace = sky_vec3_dot(a.x, b.x) + sky_vec3_dot(a.y, b.y) + sky_vec3_dot(a.z, b.z);
    return sky_degrees(sky_acos(SKY_CLAMP((trace - 1) / 2, -1, 1)));
}

static void a_rotation_takes_the_shortest_arc_at_an_even_speed(void **state)
{
    (void)state;
    sky_random random = sky_random_seeded(5);
    for (int i = 0; i < 3000; i++) {
        sky_transform from = {
            .rotation = {random_angle(&random), random_angle(&random), random_angle(&random)}};
        sky_transform to = from;
        to.rotation.x = i & 1 ? random_angle(&random) : to.rotation.x;
        to.rotation.y = i & 2 ? random_angle(&random) : to.rotation.y;
        to.rotation.z = i & 4 ? random_angle(&random) : to.rotation.z;
        float alpha = sky_random_unit(&random);
        sky_vec3 between = sky_transform_blend(&from, &to, alpha).rotation;
        double whole = degrees_between(from.rotation, to.rotation);
        assert_float_equal(degrees_between(from.rotation, between), whole * alpha, 0.15);
        assert_float_equal(degrees_between(between, to.rotation), whole * (1 - alpha), 0.15);
    }
}

static void a_blend_keeps_the_spelling_of_angles_and_the_side_of_a_mirror(void **state)
{
    (void)state;
    const sky_transform from = {.rotation = {120, 400, 0}, .scale = {1, 1, 1}};
    sky_transform to = {.rotation = {120.2f, 400.2f, 0}, .scale = {3, 1, 0}};
    assert_near(sky_transform_blend(&from, &to, 0.5f).rotation, 120.1f, 400.1f, 0);
    assert_near(sky_transform_blend(&from, &to, 0.5f).scale, 2, 1, 0.5f);
    to.scale = (sky_vec3){-1, 1, 1};
    assert_near(sky_transform_blend(&from, &to, 0.5f).scale, -1, 1, 1);
}

/* Who is shown where */

static void a_child_swings_around_with_its_parent(void **state)
{
    world *w = *state;
    sky_entity *hub = world_add(w, "Hub", "on tick rotate self by (0, 90, 0) end");
    transform_of(w, add_child(w, "Blade", NULL, hub))->position.x = 2;
    show_tick(w);
    assert_near(shown_at(w, "Blade", 0), 2, 0, 0);
    assert_near(shown_at(w, "Blade", 0.5), sqrtf(2), 0, -sqrtf(2));
    assert_near(shown_at(w, "Blade", 1), 0, 0, -2);
    assert_int_equal(sky_sim_display(w->sim)->trail.strides.count, 1);
}

static void only_an_expected_tick_leaves_a_trail(void **state)
{
    world *w = *state;
    world_add(w, "Runner", stride);
    show_tick(w);
    assert_near(shown_at(w, "Runner", 0.25), 1, 0, 0);
    world_step(w, 1);
    assert_near(shown_at(w, "Runner", 0.25), 8, 0, 0);
    show_tick(w);
    sky_display_reset(w->sim);
    assert_near(shown_at(w, "Runner", 0.25), 12, 0, 0);
}

static void a_new_entity_comes_from_nowhere_even_in_an_old_slot(void **state)
{
    world *w = *state;
    world_add(w, "Old", "on tick move self by (1, 0, 0) destroy self end");
    world_add(w, "Gun",
              "on tick if frame == 1 move spawn('cube', (5, 0, 0), 'New') by (1, 0, 0) end\n"
              "if frame == 2 move find('New') by (2, 0, 0) end end");
    show_tick(w);
    show_frame(w, 0.5);
    show_tick(w);
    assert_near(shown_at(w, "New", 0.5), 6, 0, 0);
    show_tick(w);
    assert_near(shown_at(w, "New", 0.5), 7, 0, 0);
}

static void a_change_of_parent_keeps_the_path_through_the_world(void **state)
{
    world *w = *state;
    sky_entity *cart = world_add(w, "Cart", stride);
    *transform_of(w, cart) = (sky_transform){.rotation = {0, 90, 0}, .scale = {2, 2, 2}};
    sky_entity *crate = world_add(w, "Crate",
                                  "on tick if frame == 0 set_parent(self, find('Cart')) end\n"
                                  "if frame == 1 set_parent(self, none) destroy find('Cart') end end");
    transform_of(w, crate)->position.y = 1;
    show_tick(w);
    assert_near(shown_at(w, "Crate", 0.3), 0, 1, 0);
    show_tick(w);
    assert_near(shown_at(w, "Crate", 0.25), 1, 1, 0);
}

static void snapping_to_a_parent_is_a_jump(void **state)
{
    world *w = *state;
    transform_of(w, world_add(w, "Hand", NULL))->position.x = 9;
    world_add(w, "Sword", "on start set_parent(self, find('Hand'), false) end");
    world_add(w, "Potato",
              "on start set_parent(self, find('Hand')) set_parent(self, none) self.position.y = 2 end");
    show_tick(w);
    assert_near(shown_at(w, "Sword", 0.5), 9, 0, 0);
    assert_near(shown_at(w, "Potato", 0.5), 0, 2, 0);
}

static void an_edit_between_ticks_is_shown_as_it_is(void **state)
{
    world *w = *state;
    world_add(w, "Moved", stride);
    world_add(w, "Adopted", stride);
    world_add(w, "Renamed", stride);
    transform_of(w, world_add(w, "Home", NULL))->position.y = 1;
    show_tick(w);
    transform_of(w, world_find(w, "Moved"))->position.x = 7;
    assert_true(
        sky_entity_set_parent(world_scene(w), world_find(w, "Adopted"), world_find(w, "Home"), &w->err));
    assert_true(sky_entity_set_name(world_scene(w), world_find(w, "Renamed"), sky_str_of("Other"), &w->err));
    assert_near(shown_at(w, "Moved", 0.5), 7, 0, 0);
    assert_near(shown_at(w, "Adopted", 0.5), 4, 1, 0);
    assert_near(shown_at(w, "Other", 0.5), 2, 0, 0);
}

static void a_long_way_in_the_world_is_a_jump(void **state)
{
    world *w = *state;
    sky_entity *giant = world_add(w, "Giant", NULL), *dwarf = world_add(w, "Dwarf", NULL);
    transform_of(w, giant)->scale = (sky_vec3){10, 10, 10};
    transform_of(w, dwarf)->scale = (sky_vec3){0.1f, 0.1f, 0.1f};
    add_child(w, "Far", stride, giant);
    add_child(w, "Near", "on tick self.position.x = 40 end", dwarf);
    world_add(w, "Edge", "on tick self.position.x = 25 end");
    transform_of(w, world_add(w, "Found", "on tick self.position.x = 1 end"))->position.x = NAN;
    show_tick(w);
    assert_near(shown_at(w, "Far", 0.5), 40, 0, 0);
    assert_near(shown_at(w, "Near", 0.5), 2, 0, 0);
    assert_near(shown_at(w, "Edge", 0.5), 12.5f, 0, 0);
    assert_near(shown_at(w, "Found", 0.5), 1, 0, 0);
}

static void a_teleport_makes_a_jump_of_its_whole_tick(void **state)
{
    world *w = *state;
    world_add(w, "Before", "on tick if frame == 0 teleport(self) end move self by (4, 0, 0) end");
    world_add(w, "After", "on tick move self by (4, 0, 0) if frame == 0 teleport(self, (0, 3, 0)) end end");
    show_tick(w);
    assert_near(shown_at(w, "Before", 0.5), 4, 0, 0);
    assert_near(shown_at(w, "After", 0.5), 0, 3, 0);
    show_tick(w);
    assert_near(shown_at(w, "Before", 0.5), 6, 0, 0);
}

static void the_nearest_ancestor_and_the_global_switch_opt_out(void **state)
{
    world *w = *state;
    sky_entity *board = world_add(w, "Board", NULL);
    process_of(w, board)->interpolation = SKY_INTERPOLATION_OFF;
    add_child(w, "Pawn", stride, board);
    process_of(w, add_child(w, "Cursor", stride, board))->interpolation = SKY_INTERPOLATION_ON;
    show_tick(w);
    assert_near(shown_at(w, "Pawn", 0.5), 4, 0, 0);
    assert_near(shown_at(w, "Cursor", 0.5), 2, 0, 0);

    sky_display_set_smooth(w->sim, false);
    sky_sim_stop(w->sim);
    show_tick(w);
    assert_near(shown_at(w, "Cursor", 0.5), 4, 0, 0);
}

/* `on frame` */

static void handlers_see_the_blend_and_their_writes_are_undone(void **state)
{
    world *w = *state;
    world_add(w, "Hero",
              "var lamp: entity = self\n"
              "fn dress(e) e.mesh.texture = \"frame{time}.png\" e.color = #f00 end\n"
              "on start self.mesh.texture = 'plain.png' lamp = spawn('cone') lamp.light.range = 3 end\n"
              "on tick move self by (4, 0, 0) end\n"
              "on frame log [self.position.x, self.mesh.texture, lamp.light.range]\n"
              "  self.position.y += 1 self.transform.position.y += 1 dress(self) lamp.light.range += 1 end");
    show_tick(w);
    assert_near(shown_at(w, "Hero", 0.25), 1, 2, 0);
    assert_near(shown_at(w, "Hero", 1), 4, 2, 0);
    assert_logged(w, "[1, \"plain.png\", 3]\n[4, \"plain.png\", 3]\n");
}

static void handlers_run_in_scene_order_for_started_scripts_that_run(void **state)
{
    world *w = *state;
    static const char say[] = "on frame log self.name end";
    process_of(w, world_add(w, "Late",
                            "state A on frame log 'A' end end state B on frame log 'B' end end\n"
                            "on frame log self.name end"))
        ->priority = 9;
    process_of(w, world_add(w, "Menu", say))->mode = SKY_PROCESS_WHEN_PAUSED;
    process_of(w, world_add(w, "Music", say))->mode = SKY_PROCESS_ALWAYS;
    world_add(w, "Hidden", "on start self.enabled = false end on frame log 0 end");
    world_add(w, "Gone", "on start destroy self end on frame log 0 end");
    world_step(w, 0);
    show_frame(w, 1);
    assert_logged(w, "");
    show_tick(w);
    show_frame(w, 1);
    assert_logged(w, "Late\nA\nMusic\n");
    sky_sim_pause_game(w->sim, true);
    show_tick(w);
    show_frame(w, 1);
    assert_logged(w, "Menu\nMusic\n");
}

static void a_frame_has_its_own_dt_and_time(void **state)
{
    world *w = *state;
    static const char say[] = "on frame log [round(dt * 1000), round(time * 6000), frame] end";
    world_add(w, "Game", say);
    process_of(w, world_add(w, "Real", say))->clock = SKY_CLOCK_REAL;
    world_add(w, "Ticker", "on tick if frame == 2 log round(dt * 120) end end");
    world_step(w, 1);
    sky_sim_set_time_scale(w->sim, 0.5);
    show_tick(w);
    show_frame(w, 0.2);
    world_step(w, 1);
    assert_logged(w, "[5, 110, 2]\n[10, 110, 2]\n1\n");
}

static void scripts_that_an_edit_has_left_behind_do_not_run(void **state)
{
    world *w = *state;
    static const char say[] = "var a = 1 var b = 2 on frame log self.name + b end";
    static const char *const names[] = {"Kept", "Deleted", "Off", "Replaced", "Robbed"};
    for (size_t i = 0; i < SKY_COUNT(names); i++)
        world_add(w, names[i], say);
    show_tick(w);
    assert_true(sky_entity_destroy(world_scene(w), world_find(w, "Deleted"), &w->err));
    world_add(w, "Newcomer", say);
    world_attach(w, world_find(w, "Off"), "Script", say, false);
    world_attach(w, world_find(w, "Replaced"), "Script", "on frame log 0 end", true);
    world_set_var(w, world_find(w, "Robbed"), "b", "null");
    shown_at(w, "Kept", 1);
    assert_logged(w, "Kept2\n");
}

static void what_the_compiler_cannot_see_is_refused_when_it_runs(void **state)
{
    (void)state;
    static const char *const deeds[] = {
        "n += 1",
        "n = n * 2",
        "items.push(1)",
        "items[0] = 2",
        "items.pop()",
        "bag.k = 2",
        "e.n = 5",
        "e.fresh = 1",
        "e.items.push(1)",
        "e.name = 'x'",
        "e.enabled = false",
        "e.process.priority = 1",
        "e.light.range = 1",
        "e.color = #f00",
        "me.n = 2",
        "emit 'x'",
        "spawn('cube')",
        "destroy e",
        "log random()",
        "move e by (1, 0, 0)",
        "teleport(e)",
        "add_tag(e, 'x')",
        "pause_game()",
        "go to B",
    };
    for (size_t i = 0; i < SKY_COUNT(deeds); i++) {
        world *w = world_create();
        sky_buf source = {0};
        sky_buf_printf(&source,
                       "var n = 1 var items = [1] var bag = {k: 1} var me = self state A end state B end\n"
                       "fn deed(e) %s end\non frame self.position.x = 3 deed(self) end",
                       deeds[i]);
        world_add(w, "Subject", source.data);
        show_tick(w);
        assert_logged(w, "");
        shown_at(w, "Subject", 1);
        if (!sky_str_is(sky_buf_str(&w->errors), "2 frame_not_cosmetic\n"))
            fail_msg("%s: %s", deeds[i], sky_buf_str(&w->errors).data);
        sky_buf_free(&source);
        world_destroy(w);
    }
}

static void an_error_turns_off_only_the_frame_handlers_of_its_script(void **state)
{
    world *w = *state;
    sky_entity *both = world_add(w, "Both",
                                 "on tick log 'tick' end on frame log 1 / (frame - 1) end\n"
                                 "on frame log 'second' end");
    world_attach(w, both, "Other", "on frame log 'other' end", true);
    world_add(w, "Endless", "fn spin() while true end end\n\non frame spin() end");
    for (int play = 0; play < 2; play++) {
        show_tick(w);
        for (int i = 0; i < 6; i++)
            shown_at(w, "Both", 1);
        assert_string_equal(w->errors.data, "1 division_by_zero\n1 budget_exceeded\n");
        sky_buf_clear(&w->errors);
        sky_buf_clear(&w->log);
        show_tick(w);
        show_frame(w, 1);
        assert_logged(w, "tick\nother\n");
        sky_sim_stop(w->sim);
    }
}

static const char glow[] = "on start self.light.range = 1 end on tick rotate self by (1, 2, 0) end\n"
                           "on frame self.light.range = 2 + sin(time) self.scale.x = \"{frame}\".length end";

static void a_frame_inside_a_transaction_is_no_edit(void **state)
{
    world *w = *state;
    world_add(w, "Lamp", glow);
    show_tick(w);
    assert_ok(sky_txn_begin(world_scene(w), &w->err), &w->err);
    show_frame(w, 0.5);
    assert_int_equal(sky_sim_display(w->sim)->blended, 1);
    assert_false(sky_txn_changed(world_scene(w)));
    sky_txn_rollback(world_scene(w));
}

static void steady_frames_allocate_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip(); /* the heap keeps no spare blocks */
#endif
    world *w = *state;
    for (int i = 0; i < 300; i++)
        world_add(w, "Lamp", glow);
    size_t before = 0;
    for (int i = 0; i < 30; i++) {
        before = i == 10 ? test_allocation_count() : before;
        show_tick(w);
        show_frame(w, 0.5);
    }
    assert_int_equal(test_allocation_count(), before);
}

static void a_frame_without_memory_leaves_no_trace(void **state)
{
    world *w = *state;
    for (int i = 0; i < 20; i++)
        world_add(w, "Lamp", glow);
    for (size_t nth = 1, struck = true; struck; nth++) {
        sky_sim_stop(w->sim);
        show_tick(w);
        uint64_t hash = sky_sim_hash(w->sim);
        test_fail_allocation(nth);
        if (sky_display_begin_frame(w->sim, (sky_moment){0.5, 0.01, true}, &w->err))
            sky_display_end_frame(w->sim);
        struck = test_allocation_failed();
        assert_int_equal(sky_sim_hash(w->sim), hash);
    }
}

/* Pacing */

static void the_picture_never_goes_back_when_a_game_resumes(void **state)
{
    world *w = *state;
    world_add(w, "Runner", stride);
    sky_pacer pacer = {0};
    float shown = 0;
    for (int frame = 0; frame < 60; frame++) {
        if (frame % 11 == 0)
            sky_pacer_rest(&pacer);
        world_step(w, 0);
        for (uint32_t ticks = frame % 11 > 0 ? sky_pacer_advance(&pacer, 1.0 / 144) : 0; ticks > 0; ticks--)
            show_tick(w);
        float now = shown_at(w, "Runner", sky_display_take_moment(&pacer).alpha).x;
        assert_true(now >= shown);
        shown = now;
    }
    assert_true(shown > 80);
}

static void pacing_measures_the_latest_frames(void **state)
{
    (void)state;
    sky_pacer pacer = {0};
    assert_int_equal(sky_pacer_advance(&pacer, 1), 15);
    assert_float_equal(sky_pacer_measure(&pacer, true).largest_error, 0.75, 1e-9);
    for (int i = 0; i < SKY_PACING_WINDOW; i++)
        assert_int_equal(sky_pacer_advance(&pacer, 1.0 / 120), i % 2);
    assert_float_equal(sky_pacer_measure(&pacer, true).jitter, 0, 1e-9);
    assert_float_equal(sky_pacer_measure(&pacer, false).jitter, 1.0 / 120, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotation_takes_the_shortest_arc_at_an_even_speed),
        cmocka_unit_test(a_blend_keeps_the_spelling_of_angles_and_the_side_of_a_mirror),
        WORLD_TEST(a_child_swings_around_with_its_parent),
        WORLD_TEST(only_an_expected_tick_leaves_a_trail),
        WORLD_TEST(a_new_entity_comes_from_nowhere_even_in_an_old_slot),
        WORLD_TEST(a_change_of_parent_keeps_the_path_through_the_world),
        WORLD_TEST(snapping_to_a_parent_is_a_jump),
        WORLD_TEST(an_edit_between_ticks_is_shown_as_it_is),
        WORLD_TEST(a_long_way_in_the_world_is_a_jump),
        WORLD_TEST(a_teleport_makes_a_jump_of_its_whole_tick),
        WORLD_TEST(the_nearest_ancestor_and_the_global_switch_opt_out),
        WORLD_TEST(handlers_see_the_blend_and_their_writes_are_undone),
        WORLD_TEST(handlers_run_in_scene_order_for_started_scripts_that_run),
        WORLD_TEST(a_frame_has_its_own_dt_and_time),
        WORLD_TEST(scripts_that_an_edit_has_left_behind_do_not_run),
        cmocka_unit_test(what_the_compiler_cannot_see_is_refused_when_it_runs),
        WORLD_TEST(an_error_turns_off_only_the_frame_handlers_of_its_script),
        WORLD_TEST(a_frame_inside_a_transaction_is_no_edit),
        WORLD_TEST(steady_frames_allocate_nothing),
        WORLD_TEST(a_frame_without_memory_leaves_no_trace),
        WORLD_TEST(the_picture_never_goes_back_when_a_game_resumes),
        cmocka_unit_test(pacing_measures_the_latest_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
