#include "course.h"

/* A weightless Ball that comes down at 6 m/s. Physics finds it on the Floor in about the fifth tick. */
static bench *with_ball(void **state, const char *source)
{
    bench *b = new_course(state);
    add_entity(
        b, "Ball", V(3, 0.95, 0),
        "'mesh': {'mesh': 'sphere'}, 'body': {'gravityScale': 0, 'linearDamping': 0, 'velocity': [0, -6, 0]}",
        ", 'tags': ['round']");
    set_script(b, "Ball", source);
    return b;
}

static int ticks_to_first_contact(void **state)
{
    bench *b = with_ball(state, "var met = false\\non collide met = true end");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 30, 'until': 'find(`Ball`).met'}");
    assert_result(b, "reached", "true");
    return (int)sky_sim_clock(b->workspace->sim).frame;
}

static void both_parties_hear_and_filters_choose(void **state)
{
    bench *b = with_ball(
        state, "fn facts() return [round(contact_point.x), round(contact_normal.y), round(impact)] end\\n"
               "on collide `FLOOR` log facts() end on collide `round` log `wrong` end");
    set_script(b, "Floor",
               "on collide `round` log `{other} {round(contact_normal.y)}` end on collide `ROUND` log "
               "`wrong` end on collide log `any` end");
    assert_logs(b, 20, "Ball -1; any; [3, 1, 6]");
    set_script(b, "Ball", "on start self.position.y = 9 end on collide_end log `left {other} {impact}` end");
    assert_logs(b, 5, "left Floor 0");
}

static void contacts_come_after_events_and_before_keys(void **state)
{
    const int ticks = ticks_to_first_contact(state);
    bench *b = with_ball(
        state, "on key `k` log `key` end on collide log `collide` end on event `e` log `event` end");
    step_game(b, ticks - 1);
    call_tool(b, "sim_input", "{'press': ['k'], 'event': 'e'}");
    assert_logs(b, 1, "event; collide; key");
}

static const char waiter[] =
    "on collide\\n  raycast(self, (0, -1, 0))\\n  log round(hit_normal.y)\\n  wait frames 3\\n  wait until "
    "frame > 12\\n"
    "  log [other, round(impact), round(contact_normal.y), hit_point]\\nend\\n"
    "on tick if contact_point or hit_point then log `stale` end raycast(self, (0, -1, 0)) end";

static void a_wait_keeps_the_contact_and_forgets_the_ray(void **state)
{
    bench *b = with_ball(state, waiter);
    assert_logs(b, 10, "1");
    const uint64_t middle = hash_of_play(b);
    assert_logs(b, 10, "[Floor, 6, 1, none]");
    const uint64_t end = hash_of_play(b);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 10}");
    assert_int_equal(hash_of_play(b), middle);
    assert_logs(b, 10, "[Floor, 6, 1, none]");

    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "wander_compile_native", "{}");
    assert_logs(b, 20, "1; [Floor, 6, 1, none]");
    assert_int_equal(hash_of_play(b), end);
}

static void the_debugger_holds_a_tick_between_two_contacts(void **state)
{
    bench *b = with_ball(
        state, "var heard = []\\non trigger_enter\\n  heard.push(other.name)\\nend\\non trigger_enter "
               "heard.push(1) end\\non collide\\n  raycast(self, (0, -1, 0))\\n  heard.push(0)\\nend");
    add_entity(b, "A", V(3, 1, 0), "'collider': {'shape': 'box', 'isTrigger': true, 'size': [1, 3, 1]}", "");
    add_entity(b, "B", V(3, 1, 0), "'collider': {'shape': 'box', 'isTrigger': true, 'size': [1, 3, 1]}", "");
    step_game(b, 20);
    const uint64_t unbroken = hash_of_play(b);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "wander_break_set", "{'line': 3}");
    call_tool(b, "wander_break_set", "{'line': 8}");
    step_game(b, 20);
    assert_evaluates(b, "other.name", "'A'");
    call_tool(b, "wander_continue", "{}");
    assert_evaluates(b, "other.name", "'B'");
    call_tool(b, "wander_continue", "{}");
    assert_evaluates(b, "[round(impact), round(hit_normal.y)]", "[6,1]");
    call_tool(b, "wander_continue", "{}");
    assert_evaluates(b, "find(`Ball`).heard", "['A',1,'B',1,0]");
    assert_int_equal(hash_of_play(b), unbroken);
}

static void a_pause_holds_contacts_and_a_disabled_script_loses_them(void **state)
{
    const int ticks = ticks_to_first_contact(state);
    bench *b = with_ball(state, "on collide log `collide {round(impact)}` end on event `e` log `event` end");
    step_game(b, ticks - 1);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    call_tool(b, "sim_input", "{'event': 'e'}");
    assert_logs(b, 5, "");
    const uint64_t holding = hash_of_play(b);
    step_game(b, 2);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", ticks + 4);
    assert_int_equal(hash_of_play(b), holding);
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    assert_logs(b, 5, "event; collide 6");

    b = with_ball(state, "on collide log `collide` end");
    step_game(b, 1);
    set_components(b, "Ball", "'process': {'mode': 'disabled'}");
    step_game(b, 10);
    set_components(b, "Ball", "'process': null");
    assert_logs(b, 5, "");
}

static void a_party_that_is_gone_is_not_heard_of(void **state)
{
    bench *b = with_ball(state, "on trigger_enter destroy other end on trigger_exit log other.name end");
    add_entity(b, "Coin", V(3, 0.5, 0), "'collider': {'shape': 'sphere', 'isTrigger': true}", "");
    set_script(b, "Coin", "on trigger_enter `round` log `taken` end");
    assert_logs(b, 10, "taken");
}

static void forces_act_on_dynamic_bodies_only(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Box", V(0, 9, 0),
               "'mesh': {}, 'body': {'mass': 6, 'gravityScale': 0, 'linearDamping': 0, 'angularDamping': 0}",
               "");
    set_script(b, "Box",
               "on start impulse(self, (12, 0, 0)) log velocity(self).x end on tick push(self, (0, 0, 6)) "
               "torque(self, (0, 1, 0)) end");
    assert_logs(b, 60, "2");
    assert_evaluates(b, "round(velocity(find(`Box`)).z, 2)", "1");
    assert_evaluates(b, "round(find(`Box`).body.angularVelocity.y)", "57");

    static const char *const faults[][2] = {
        {"push(self, (1, 0, 0))", "'missing_component'"},
        {"velocity(self)", "'missing_component'"},
        {"jump(self)", "'missing_component'"},
        {"impulse(find(`Box`), (pow(-1, 0.5), 0, 0))", "'invalid_value'"},
        {"raycast(self, (0, 0, 0))", "'invalid_value'"},
        {"while true do raycast(self, (0, 1, 0), 1) end", "'budget_exceeded'"}};
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        call_tool(b, "behavior_set", "{'entity': 'Floor', 'name': 'Faulty', 'source': 'on start %s end'}",
                  faults[i][0]);
        step_game(b, 1);
        assert_result(b, "messages.0.code", faults[i][1]);
    }
}

static void queries_pass_through_self_and_leave_no_trace(void **state)
{
    bench *b = new_course(state);
    add_entity(b, "Hero", V(0, 0.9, 0), "'character': {}", "");
    add_entity(b, "Gun", V(0, 0, 0), "", ", 'parent': 'Hero'");
    add_entity(b, "Coin", V(2, 0.9, 0), "'collider': {'shape': 'sphere', 'isTrigger': true}",
               ", 'tags': ['loot']");
    add_entity(b, "Crate", V(4, 0.6, 0), "'mesh': {}, 'body': {}", "");
    assert_evaluates(b, "[raycast((9, 0.5, 0), (-3, 0, 0)).name, hit_distance]", "['Crate',4.5]");
    set_script(
        b, "Gun",
        "on start log [raycast(self, (1, 0, 0)), raycast(self, (1, 0, 0), -1), hit_point, "
        "overlap_sphere((1.5, 3, 0), 2.9), overlap_sphere(self, 9, `loot`), overlap_sphere(self, 0.5)] end\\n"
        "on frame raycast(self, (1, 0, 0)) overlap_sphere(self, 9) end");
    assert_logs(b, 30, "[Crate, none, none, Crate, Coin, none]");
    const uint64_t unwatched = hash_of_play(b);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_trace",
              "{'entities': ['Hero'], 'properties': ['transform.position'], 'ticks': 15, 'display_hz': 144, "
              "'restore': false}");
    call_tool(b, "sim_control",
              "{'action': 'step', 'ticks': 15, 'until': 'not raycast((4, 9, 0), (0, -1, 0))', 'watch': "
              "['grounded(find(`Hero`))', 'overlap_sphere((0, 0, 0), 9)']}");
    assert_int_equal(hash_of_play(b), unwatched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(both_parties_hear_and_filters_choose),
        GAME_TEST(contacts_come_after_events_and_before_keys),
        GAME_TEST(a_wait_keeps_the_contact_and_forgets_the_ray),
        GAME_TEST(the_debugger_holds_a_tick_between_two_contacts),
        GAME_TEST(a_pause_holds_contacts_and_a_disabled_script_loses_them),
        GAME_TEST(a_party_that_is_gone_is_not_heard_of),
        GAME_TEST(forces_act_on_dynamic_bodies_only),
        GAME_TEST(queries_pass_through_self_and_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
