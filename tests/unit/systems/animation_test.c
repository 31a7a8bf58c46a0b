/* Animators in a play: clips, controllers, root motion, and that all of it repeats exactly. */
#include <stdio.h>

#include "base/random.h"
#include "figures.h"
#include "sim/display/display.h"
#include "systems/animation/animation.h"

#define CONTROLLED "'controller': 'c.animctl.json'"

/* `script` may have \\n between its lines. */
static void load_hero(bench *b, const char *fields, const char *script)
{
    char record[2048];
    snprintf(
        record, sizeof record,
        "{'name': 'Hero', 'vars': {'heard': ''}, 'components': {'animator': {'library': 'stick.anim', %s}}, "
        "'behaviors': [{'source': '%s'}]}",
        fields, script);
    load_scene(b, record);
}

static void direct(bench *b, const char *members)
{
    call_tool(b, "animator_set", "{'entity': 'Hero', %s}", members);
}

static void a_clip_loops_or_holds_its_end(void **state)
{
    bench *b = *state;
    load_hero(b, "'clip': 'walk', 'speed': 2", "");
    step_game(b, 15);
    assert_at(bone_position(b, "Hips"), 0, 1, -0.5);
    step_game(b, 24);
    assert_at(bone_position(b, "Hips"), 0, 1, -0.3);

    load_hero(b, "'clip': 'Raise', 'loop': false",
              "on anim `finished`\\nself.heard += data + str(frame)\\nend");
    step_game(b, 200);
    assert_at(bone_position(b, "RightHand"), 0.2, 1.5, -0.6);
    assert_value(b, "find(`Hero`).heard", "'Raise60'");
}

static void scripts_fade_between_clips(void **state)
{
    bench *b = *state;
    load_hero(b, "'loop': true",
              "on tick\\nif frame >= 10 and frame < 38 then play_animation(self, `Crouch`, 0.5) end\\nend");
    step_game(b, 10);
    assert_value(b, "anim_state(find(`Hero`))", "'Still'");
    step_game(b, 15);
    assert_value(b, "anim_state(find(`Hero`))", "'Crouch'");
    assert_at(bone_position(b, "Hips"), 0, 0.8, 0);
    step_game(b, 15);
    call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'animator': {'clip': 'Raise'}}}");
    step_game(b, 6);
    assert_at(bone_position(b, "Hips"), 0, 0.8, 0);
}

static const char machine[] =
    "{'parameters': {'v': 'float', 'tired': 'bool', 'hop': 'trigger', 'n': {'type': 'int', 'default': 2.7}},"
    " 'layers': [{'states': {'Sit': {'clip': 'Still'},"
    "   'Go': {'clip': 'Walk', 'events': [{'time': 0.5, 'name': 'b'}, {'time': 0, 'name': 'a'}]},"
    "   'Hop': {'clip': 'Run', 'loop': false}},"
    "  'transitions': [{'from': 'Sit', 'to': 'Go', 'when': 'v > 2 and !tired', 'duration': 0.5},"
    "   {'from': 'Go', 'to': 'Sit', 'when': [{'param': 'v', 'op': '<=', 'value': 2}, 'n == 2'], 'exit': "
    "0.75},"
    "   {'from': 'any', 'to': 'Hop', 'when': 'hop', 'duration': 0, 'offset': 0.5}, {'from': 'Hop', 'to': "
    "'Sit'}]}]}";

static void transitions_follow_conditions_and_exits(void **state)
{
    bench *b = *state;
    write_controller(b, machine);
    load_hero(b, CONTROLLED, "");
    step_game(b, 1);
    direct(b, "'params': {'v': 3, 'tired': true}");
    step_game(b, 5);
    assert_state(b, "Sit");
    direct(b, "'params': {'tired': false}");
    step_game(b, 1);
    assert_state(b, "Go");

    step_game(b, 70);
    direct(b, "'params': {'v': 0}");
    step_game(b, 34);
    assert_state(b, "Go");
    step_game(b, 1);
    assert_state(b, "Sit");

    step_game(b, 20);
    direct(b, "'trigger': 'hop'");
    step_game(b, 15);
    assert_state(b, "Hop");
    step_game(b, 1);
    assert_state(b, "Sit");
}

static void a_trigger_waits_a_quarter_second_for_a_fade_to_end(void **state)
{
    bench *b = *state;
    write_controller(b, machine);
    for (int wait = 10; wait <= 20; wait += 10) {
        load_hero(b, CONTROLLED, "on start\\nset_param(self, `v`, 3)\\nend");
        step_game(b, wait);
        direct(b, "'trigger': ['hop']");
        step_game(b, 35 - wait);
        assert_state(b, wait == 10 ? "Go" : "Hop");
        assert_result(b, "params.hop", "false");
    }
}

static void events_reach_the_script_above_in_each_round(void **state)
{
    bench *b = *state;
    write_controller(b, machine);
    load_scene(b, "{'id': 1, 'name': 'Hero', 'vars': {'heard': ''}, 'behaviors': [{'source': "
                  "'on start\\nset_param(self, `v`, 3)\\nplay_animation(self, `Go`)\\nend\\n"
                  "on anim `a`\\nself.heard += `a`\\nend\\non anim `b`\\nself.heard += `b`\\nend'}]},"
                  "{'parent': 1, 'components': {'animator': {'library': 'stick.anim', " CONTROLLED "}}}");
    step_game(b, 160);
    assert_value(b, "find(`Hero`).heard", "'ababab'");
}

static void a_clip_under_a_controller_plays_once(void **state)
{
    bench *b = *state;
    write_controller(b, machine);
    load_hero(b, CONTROLLED, "on start\\nplay_animation(self, `Raise`)\\nend");
    step_game(b, 59);
    assert_state(b, "Raise");
    step_game(b, 1);
    assert_state(b, "Sit");
}

static void blends_share_one_phase(void **state)
{
    bench *b = *state;
    write_controller(b,
                     "{'parameters': {'x': {'default': 3}, 'y': 'float'}, 'layers': [{'states': {"
                     "'Line': {'blend': {'parameter': 'x', 'motions': [{'clip': 'Run', 'at': 4}, {'clip': "
                     "'Walk', 'at': 2}]}},"
                     "'Plane': {'blend2d': {'x': 'x', 'y': 'y', 'motions': [{'clip': 'Still', 'pos': [0, 0]},"
                     " {'clip': 'Crouch', 'pos': [1, 0]}, {'clip': 'Walk', 'pos': [0, 1]}]}}}}]}");
    load_hero(b, CONTROLLED, "");
    step_game(b, 15); /* a third of 0.75 s */
    assert_at(bone_position(b, "Hips"), 0, 1, -0.5);
    direct(b, "'play': 'Plane', 'fade': 0, 'time': 0.5, 'params': {'x': 0.25}");
    assert_at(bone_position(b, "Hips"), 0, 0.9, 0);
    direct(b, "'params': {'x': 0, 'y': 7}");
    assert_at(bone_position(b, "Hips"), 0, 1, -0.5);
}

static void layers_mask_weigh_and_add(void **state)
{
    bench *b = *state;
    write_controller(b,
                     "{'parameters': {'w': {'default': 1}}, 'layers': [{'states': {'A': {'clip': 'Walk'}}},"
                     "{'mask': ['rightarm'], 'states': {'None': {}, 'Up': {'clip': 'Raise', 'loop': false}}},"
                     "{'blending': 'additive', 'weight': 0.5, 'weightParameter': 'w', 'states': {'C': "
                     "{'clip': 'Crouch'}}}]}");
    load_hero(b, CONTROLLED, "on event `up`\\nplay_animation(self, `Up`)\\nend");
    step_game(b, 30);
    assert_at(bone_position(b, "RightHand"), 0.2, 0.7, -0.5);
    direct(b, "'params': {'w': 0}");
    call_tool(b, "sim_input", "{'event': 'up'}");
    step_game(b, 75);
    assert_at(bone_position(b, "RightHand"), 0.2, 1.5, -0.75 - 0.6);
    assert_state(b, "A");
}

static void root_motion_moves_and_turns_the_entity(void **state)
{
    bench *b = *state;
    load_hero(b, "'clip': 'Run', 'rootMotion': true", "on start\\nself.rotation = (0, 90, 0)\\nend");
    step_game(b, 75);
    assert_at(entity_position(b, "Hero"), -5, 0, 0);
    assert_at(bone_position(b, "Hips"), -5, 1, 0);

    load_hero(b, "'clip': 'Run', 'rootMotion': true, 'inPlace': true", "");
    step_game(b, 20);
    assert_at(bone_position(b, "Hips"), 0, 1, 0);

    load_hero(b, "'clip': 'Veer', 'rootMotion': true, 'rootYaw': true", "");
    step_game(b, 90);
    assert_near(entity_yaw(b, "Hero"), 135, 0.1);
    assert_at(entity_position(b, "Hero"), -1.5, 0, -0.5);
    assert_at(bone_position(b, "RightArm"), -1.5 - 0.1414, 1.5, -0.5 - 0.1414);
}

static void a_wall_stops_the_root_motion_of_a_character(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hero', 'components': {'character': {'offset': [0, 0.9, 0]}}},"
                  "{'parent': 1, 'components': {'animator': {'library': 'stick.anim', 'clip': 'Run', "
                  "'rootMotion': true}}},"
                  "{'components': {'transform': {'position': [0, -0.5, 0], 'scale': [20, 1, 20]}, "
                  "'collider': {'shape': 'box'}}},"
                  "{'components': {'transform': {'position': [0, 1, -3.5], 'scale': [4, 2, 1]}, 'collider': "
                  "{'shape': 'box'}}}");
    step_game(b, 31);
    assert_near(entity_position(b, "Hero").z, -2, 0.02);
    step_game(b, 60);
    assert_near(bone_position(b, "Hips").z, -2.65, 0.05);
}

static void the_locomotion_preset_needs_no_parameters(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Hero', 'components': {'mesh': {'mesh': 'asset:hero.glb'}, 'character': "
                  "{'offset': [0, 0.9, 0]}},"
                  " 'behaviors': [{'source': 'on tick\\nwalk(self, (1, 0, 0))\\nif frame == 60 then "
                  "jump(self) end\\nend'}]},"
                  "{'components': {'transform': {'position': [0, -0.5, 0], 'scale': [50, 1, 50]}, "
                  "'collider': {'shape': 'box'}}}");
    call_tool(b, "animator_setup", "{'entity': 'Hero'}");
    assert_result(b, "controller", "'animations/hero.animctl.json'");
    assert_result(b, "document.layers.0.states.Locomotion.blend.motions",
                  "[{'clip':'Idle','at':0},{'clip':'Walk','at':1.2},{'clip':'Run','at':4}]");
    step_game(b, 59);
    assert_state(b, "Locomotion");
    assert_near(result_at(b, "params.speed")->number, 4, 0.01);
    step_game(b, 15);
    assert_state(b, "Air");
    step_game(b, 40);
    assert_state(b, "Locomotion");
    direct(b, "'params': {'speed': 1}, 'trigger': 'wave'");
    step_game(b, 5);
    assert_state(b, "Wave");
    assert_result(b, "params.speed", "1");
}

static void pause_and_time_scale_hold(void **state)
{
    bench *b = *state;
    load_hero(b, "'clip': 'Walk'", "");
    step_game(b, 6);
    sky_sim_set_time_scale(b->workspace->sim, 0.5);
    step_game(b, 12);
    sky_sim_pause_game(b->workspace->sim, true);
    step_game(b, 30);
    assert_at(bone_position(b, "Hips"), 0, 1, -0.2);
}

static void faults_are_told_once(void **state)
{
    bench *b = *state;
    load_hero(b, "'clip': 'Wlak'", "");
    step_game(b, 5);
    assert_int_equal(result_size(b, "messages"), 1);
    assert_says(b, "did you mean \"Walk\"?");

    write_controller(b, machine);
    load_hero(b, CONTROLLED, "on start\\nset_param(self, `tried`, true)\\nend");
    step_game(b, 5);
    assert_says(b, "did you mean \"tired\"?");
    const uint64_t hash = sky_sim_hash(b->workspace->sim);
    refuse(b, "not_found", "animator_set", "{'entity': 'Hero', 'params': {'v': 5}, 'play': 'Hopp'}");
    assert_says(b, "did you mean \"Hop\"?");
    refuse(b, "not_found", "animator_set", "{'entity': 'Hero', 'play': 'Hop', 'layer': 1}");
    refuse(b, "invalid_value", "animator_set", "{'entity': 'Hero', 'params': {'v': 5, 'n': 'x'}}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), hash);
}

static void a_changed_controller_takes_over_where_the_old_one_was(void **state)
{
    bench *b = *state;
    write_controller(b, machine);
    load_hero(b, CONTROLLED, "on start\\nset_param(self, `v`, 3)\\nplay_animation(self, `Go`)\\nend");
    step_game(b, 10);
    write_controller(b, "{'layers': ");
    step_game(b, 5);
    assert_says(b, "c.animctl.json:1");
    write_controller(
        b, "{'parameters': {'v': 'float'}, 'layers': [{'states': {'X': {}, 'Go': {'clip': 'Run'}}}]}");
    step_game(b, 3);
    assert_at(bone_position(b, "Hips"), 0, 1, -0.7);
    assert_result(b, "params", "{'v':3}");
}

/* Everything at once, by chance. */
static void load_crowd(bench *b)
{
    write_controller(b, machine);
    load_scene(
        b, "{'id': 1, 'name': 'Hero', 'components': {'persist': {}, 'animator': {'library': "
           "'stick.anim', " CONTROLLED
           ", 'rootMotion': true, 'rootYaw': true}}, 'behaviors': [{'source': 'on tick\\n"
           "if chance(0.05) then set_param(self, `v`, random() * 4) end\\n"
           "if chance(0.02) then trigger(self, `hop`) end\\n"
           "if chance(0.02) then play_animation(self, `Veer`, random()) end\\n"
           "if chance(0.02) then turn_in_place(self, random() * 360) end\\n"
           "if chance(0.05) then look_at(self, find(`Post`), random()) end\\n"
           "if chance(0.05) then hand_ik(self, `right`, find(`Post`), random()) end\\nend'}]},"
           "{'name': 'Post', 'components': {'transform': {'position': [1, 1, -2]}}},"
           "{'name': 'Sword', 'parent': 1, 'components': {'persist': {}, 'attach': {'bone': 'RightHand'}}}");
}

static void a_rewind_and_a_replay_repeat_it_all(void **state)
{
    bench *b = *state;
    load_crowd(b);
    step_game(b, 100);
    direct(b, "'play': 'Raise', 'params': {'tired': true}, 'look_at': 'Sword'");
    step_game(b, 250);
    const uint64_t middle = sky_sim_hash(b->workspace->sim);
    step_game(b, 300);
    const uint64_t end = sky_sim_hash(b->workspace->sim);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 350}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), middle);
    step_game(b, 300);
    assert_int_equal(sky_sim_hash(b->workspace->sim), end);
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'a.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_replay", "{'action': 'load', 'path': 'a.replay'}");
    assert_result(b, "matches", "true");
    assert_int_equal(sky_sim_hash(b->workspace->sim), end);
}

static void a_loaded_game_goes_on_as_the_saved_one_did(void **state)
{
    bench *b = *state;
    load_crowd(b);
    for (int round = 0; round < 8; round++) {
        step_game(b, 37);
        call_tool(b, "save_game", "{'slot': 'a'}");
        step_game(b, 45);
        const sky_vec3 sword = entity_position(b, "Sword"), head = bone_position(b, "Head");
        call_tool(b, "load_game", "{'slot': 'a'}");
        step_game(b, 45);
        assert_true(sky_vec3_equal(entity_position(b, "Sword"), sword));
        assert_true(sky_vec3_equal(bone_position(b, "Head"), head));
    }
}

static void assert_all_finite(bench *b)
{
    step_game(b, 3);
    assert_true(sky_vec3_is_finite(entity_position(b, "Sword")));
    call_tool(b, "character_inspect", "{'entity': 'Hero'}");
    const double phase = result_at(b, "layers.0.normalizedTime")->number;
    assert_true(phase >= 0 && phase <= 1);
}

static void extreme_values_do_no_harm(void **state)
{
    bench *b = *state;
    static const char *const numbers[] = {"0", "-1", "1e-30", "1e9", "-1e30", "0.5"};
    sky_random random = sky_random_seeded(3);
    load_crowd(b);
    write_controller(b, "{'parameters': {'v': 'float', 'hop': 'trigger', 'k': 'float'}, 'layers': "
                        "[{'weightParameter': 'v', 'states': "
                        "{'A': {'speed': -100, 'speedParameter': 'k', 'events': [{'name': 'a', 'time': 1}], "
                        "'blend2d': {'x': 'k', 'y': 'v', 'motions': "
                        "[{'clip': 'Veer', 'pos': [0, 0]}, {'clip': 'Crouch', 'pos': [0, 0]}, {'clip': "
                        "'Run', 'pos': [1e9, 1e-30]}]}}},"
                        "'transitions': [{'to': 'A', 'when': 'hop', 'duration': 1e-30}]}]}");
    call_tool(b, "character_ik", "{'entity': 'Hero', 'feet': true}");
    step_game(b, 1);
    for (int round = 0; round < 60; round++) {
        const char *picks[4];
        for (size_t i = 0; i < SKY_COUNT(picks); i++)
            picks[i] = numbers[sky_random_next(&random) % SKY_COUNT(numbers)];
        call_tool(b, "animator_set", "{'entity': 'Hero', 'params': {'k': %s}, 'play': 'A', 'time': %s}",
                  picks[0], picks[1]);
        call_tool(
            b, "entity_update",
            "{'entity': '%s', 'components': {'transform': {'position': [%s, 0, 0], 'scale': [1, %s, 1]}}}",
            round % 2 ? "Hero" : "Post", picks[2], picks[3]);
        assert_all_finite(b);
    }
}

static void a_save_from_a_stranger_does_no_harm(void **state)
{
    bench *b = *state;
    static const char *const saves[] = {
        "[1]",
        "{\"layers\": [{\"takes\": []}], \"parameters\": 3, \"turner\": -1, \"gait\": {}}",
        "{\"layers\": [{\"takes\": [{\"state\": \"Go\", \"phase\": 1e300, \"speed\": 1e300}, {\"clip\": 7}, "
        "{\"state\": \"No\"}, "
        "{\"clip\": \"a\"}, {\"clip\": \"Run\"}, {\"clip\": \"Run\"}]}], \"turner\": 1, \"turnGoal\": "
        "[1e300], "
        "\"poise\": [1e300, -1e300, 0, 1e300, 0, 0, 0, -5, 0, 0, 0, 0, 1e300, 0, 0, 1e300], \"ticked\": "
        "true}",
    };
    load_crowd(b);
    step_game(b, 1);
    for (size_t i = 0; i < SKY_COUNT(saves); i++) {
        sky_sim *sim = b->workspace->sim;
        sky_arena arena = {0};
        sky_error err;
        assert_true(sky_animation_system.load(sim, sky_system_state(sim, &sky_animation_system),
                                              sky_scene_get(sky_sim_scene(sim), 1),
                                              sky_json_parse(&arena, S(saves[i]), &err)));
        sky_arena_free(&arena);
        assert_all_finite(b);
    }
}

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip();
#endif
    bench *b = *state;
    load_crowd(b);
    step_game(b, 400);
    sky_sim *sim = b->workspace->sim;
    sky_error err;
    assert_ok(sky_sim_tick(sim, &err), &err); /* looks at the files once more, after the call */
    const size_t before = test_allocation_count();
    for (int tick = 0; tick < 50; tick++)
        assert_ok(sky_sim_tick(sim, &err), &err);
    assert_int_equal(test_allocation_count(), before);
}

static void a_frame_shows_attachments_between_two_ticks(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hero', 'components': {'animator': {'library': 'stick.anim', 'clip': "
                  "'Run', 'speed': 3}}},"
                  "{'name': 'Belt', 'parent': 1, 'components': {'attach': {'bone': 'Hips'}}}");
    step_game(b, 3);
    sky_sim *sim = b->workspace->sim;
    const uint64_t hash = sky_sim_hash(sim);
    sky_error err;
    assert_ok(sky_display_begin_frame(sim, (sky_moment){0.25}, &err), &err);
    assert_at(entity_position(b, "Belt"), 0, 1, -0.45);
    sky_display_end_frame(sim);
    assert_at(entity_position(b, "Belt"), 0, 1, -0.6);
    assert_int_equal(sky_sim_hash(sim), hash);
}

static void a_picture_of_an_attachment_keeps_the_history(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hero', 'components': {'animator': {'library': 'stick.anim'}}}");
    call_tool(b, "entity_create",
              "{'name': 'Belt', 'parent': 1, 'components': {'attach': {'bone': 'Hips'}}}");
    call_tool(b, "viewport_pick", "{'x': 1, 'y': 1}");
    call_tool(b, "viewport_capture", "{'width': 16, 'height': 16}");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_names(b, "Hero");
}

static void animators_run_in_tests(void **state)
{
    bench *b = *state;
    load_hero(b, "'clip': 'Walk', 'rootMotion': true",
              "on tick\\nend\\ntest `walks`\\nwait 1\\nexpect self.position.z < -0.9\\nexpect "
              "anim_state(self) == `Walk`\\nend");
    call_tool(b, "wander_test", "{'entity': 'Hero', 'name': 'Behavior'}");
    assert_result(b, "passed", "1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_clip_loops_or_holds_its_end),
        FIGURE_TEST(scripts_fade_between_clips),
        FIGURE_TEST(transitions_follow_conditions_and_exits),
        FIGURE_TEST(a_trigger_waits_a_quarter_second_for_a_fade_to_end),
        FIGURE_TEST(events_reach_the_script_above_in_each_round),
        FIGURE_TEST(a_clip_under_a_controller_plays_once),
        FIGURE_TEST(blends_share_one_phase),
        FIGURE_TEST(layers_mask_weigh_and_add),
        FIGURE_TEST(root_motion_moves_and_turns_the_entity),
        FIGURE_TEST(a_wall_stops_the_root_motion_of_a_character),
        FIGURE_TEST(the_locomotion_preset_needs_no_parameters),
        FIGURE_TEST(pause_and_time_scale_hold),
        FIGURE_TEST(faults_are_told_once),
        FIGURE_TEST(a_changed_controller_takes_over_where_the_old_one_was),
        FIGURE_TEST(a_rewind_and_a_replay_repeat_it_all),
        FIGURE_TEST(a_loaded_game_goes_on_as_the_saved_one_did),
        FIGURE_TEST(extreme_values_do_no_harm),
        FIGURE_TEST(a_save_from_a_stranger_does_no_harm),
        FIGURE_TEST(a_steady_tick_allocates_nothing),
        FIGURE_TEST(a_frame_shows_attachments_between_two_ticks),
        FIGURE_TEST(a_picture_of_an_attachment_keeps_the_history),
        FIGURE_TEST(animators_run_in_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
