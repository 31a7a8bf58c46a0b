/* Retargeting, attachments, inverse kinematics, the tools, and the reading of controllers. */
#include <stdio.h>

#include "base/random.h"
#include "figures.h"
#include "sim/display/display.h"
#include "systems/animation/anatomy.h"

#define STICK "{'id': 1, 'name': 'Hero', 'components': {'animator': {'library': 'stick.anim'}}}"

static void update_animator(bench *b, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'animator': {%s}}}", fields);
}

static void move_to(bench *b, const char *name, sky_vec3 to)
{
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {'transform': {'position': [%g, %g, %g]}}}",
              name, to.x, to.y, to.z);
}

static void the_usual_names_of_bones_are_recognized(void **state)
{
    (void)state;
    static const struct {
        const char *name, *part;
    } cases[] = {
        {"mixamorig:LeftUpLeg", "leftUpperLeg"},
        {"DEF-upper_arm.R", "rightUpperArm"},
        {"Bip01 L Calf", "leftLowerLeg"},
        {"J_Bip_C_Head", "head"},
        {"RHand", "rightHand"},
        {"LEFTFOOT", "leftFoot"},
        {"CC_Base_R_Forearm", "rightLowerArm"},
        {"b_Neck_04", "neck"},
        {"RightToeBase", "rightToes"},
        {"LeftHandIndex1", NULL},
        {"HeadTop_End", NULL},
        {"lowerarm_twist_01_l", NULL},
        {"ik_hand_r", NULL},
        {"Armature", NULL},
        {"", NULL},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        const sky_bone bones[] = {{"Hips", SKY_NO_BONE}, {cases[i].name, 0}};
        const sky_bone_pose rest[2] = {0};
        const sky_anatomy anatomy = sky_anatomy_of(&(sky_skeleton){bones, rest, 2});
        const int part = sky_anatomy_part(&anatomy, 1);
        assert_string_equal(part < SKY_BODY_PARTS ? sky_body_part_names[part] : "none",
                            cases[i].part ? cases[i].part : "none");
    }
}

static void clips_fit_a_rig_that_differs_in_every_way(void **state)
{
    bench *b = *state;
    load_scene(b,
               "{'name': 'Hero', 'components': {'animator': {'library': 'giant.anim', 'preview': 'rest'}}}");
    assert_at(bone_position(b, "rig:hand_r"), -1.6, 3, 0);
    call_tool(b, "animation_retarget", "{'entity': 'Hero', 'from': 'stick.anim'}");
    assert_result(b, "method", "'pose'");
    assert_result(b, "unmatched", "['Armature']");
    update_animator(b, "'clip': 'Raise', 'loop': false, 'time': 1, 'preview': 'pose'");
    assert_at(bone_position(b, "rig:hand_r"), -0.4, 3, 1.2);
    assert_at(bone_position(b, "rig:hand_l"), 0.4, 1.8, 0);

    update_animator(b, "'retargetFrom': '', 'clip': 'stick.anim#Walk', 'rootMotion': true");
    step_game(b, 30);
    assert_at(entity_position(b, "Hero"), 0, 0, 1);
    assert_at(bone_position(b, "rig:pelvis"), 0, 2, 1);
}

static void by_name_bones_keep_their_lengths(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Hero', 'components': {'mesh': {'mesh': 'asset:hero.glb'}, "
                  "'animator': {'clip': 'stick.anim#Crouch', 'retarget': 'name'}}}");
    const double hips = 0.88 - 0.4 * 0.74 / 0.9;
    assert_at(bone_position(b, "Hips"), 0, hips, 0);
    assert_at(bone_position(b, "Head"), 0, hips + 0.5, 0);
}

static void attachments_sit_on_their_bones(void **state)
{
    bench *b = *state;
    load_scene(
        b,
        "{'name': 'Hat', 'components': {'attach': {'target': 'Rider', 'bone': 'HEAD', 'followScale': true}}},"
        "{'name': 'Rider', 'components': {'attach': {'character': 'Hero', 'bone': 'Hips', 'offset': [0, 0, "
        "1],"
        " 'rotation': [0, 90, 0]}, 'animator': {'library': 'giant.anim'}}},"
        "{'name': 'Hero', 'components': {'animator': {'library': 'stick.anim', 'clip': 'Walk'}}}");
    step_game(b, 15);
    assert_at(entity_position(b, "Rider"), 0, 1, 0.75);
    assert_at(entity_position(b, "Hat"), 0, 4.4, 0.75);
    assert_near(entity_yaw(b, "Hat"), -90, 0.01);
    assert_value(b, "round(find(`Hat`).scale.x * 100)", "100");

    refuse(b, "invalid_hierarchy", "bone_attach", "{'entity': 'Hero', 'character': 'Rider', 'bone': 'head'}");
    refuse(b, "not_found", "bone_attach", "{'entity': 'Hat', 'bone': 'haed'}");
    assert_says(b, "did you mean \"head\"?");
    call_tool(b, "bone_attach", "{'entity': 'Hat', 'bone': 'leftFoot'}");
    assert_near(entity_position(b, "Hat").y, 1.2, 0.001);
}

static void pictures_show_previews_and_leave_the_scene_alone(void **state)
{
    bench *b = *state;
    load_game(b, STICK
              ", {'parent': 1, 'components': {'mesh': {'mesh': 'cube', 'unlit': true, 'color': '#fff'}, "
              "'attach': {'bone': 'Hips', 'offset': [2, 0, 0]}}}");
    char *before = saved_text(b);
    call_tool(b, "animator_set", "{'entity': 'Hero', 'play': 'Crouch'}");
    sky_error err;
    assert_ok(sky_display_begin_picture(b->workspace->sim, b->workspace->scene, SKY_LATEST_TICK, &err), &err);
    sky_capture picture = take_picture(b);
    sky_display_end_frame(b->workspace->sim);
    assert_color(pixel_at(&picture, 2, 0.25f), 255, 255, 255, 2);
    assert_color(pixel_at(&picture, 2, 1.3f), 0, 0, 0, 2);
    sky_capture_free(&picture);
    call_tool(b, "animation_preview", "{'entity': 'Hero', 'clip': 'Run', 'frames': 2, 'size': 32}");
    assert_result(b, "times", "[0,0.25]");
    assert_state(b, "Crouch");
    assert_saves_as(b, before);
    free(before);
    call_tool(b, "animator_set", "{'entity': 'Hero', 'clear_preview': true}");
    assert_result(b, "state", "'Still'");
}

static void a_preview_holds_a_state_or_plays_the_machine(void **state)
{
    bench *b = *state;
    load_scene(b, STICK);
    call_tool(b, "animator_setup",
              "{'entity': 'Hero', 'controller': {'parameters': {'low': 'bool'}, 'layers': [{'states': "
              "{'A': {'clip': 'Raise'}, 'B': {'clip': 'Walk'}, 'C': {'clip': 'Crouch'}}, 'transitions': "
              "[{'from': 'A', 'to': 'B'}, {'from': 'any', 'to': 'C', 'when': 'low'}]}]}}");
    call_tool(b, "animator_set", "{'entity': 'Hero', 'time': 1.5}");
    assert_result(b, "state", "'A'");
    assert_result(b, "layers.0.time", "0.5");
    call_tool(b, "animator_set", "{'entity': 'Hero', 'preview': 'play'}");
    assert_result(b, "state", "'B'");
    call_tool(b, "animator_set", "{'entity': 'Hero', 'preview': 'pose', 'params': {'low': true}}");
    assert_result(b, "state", "'C'");
    step_game(b, 1);
    assert_state(b, "A");
}

static void a_limb_reaches_what_it_can_and_keeps_its_lengths(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Hero', 'components': {'transform': {'rotation': [0, 30, 0]}, 'animator': "
                  "{'library': 'giant.anim'}}}");
    call_tool(b, "bone_ik", "{'entity': 'Hero', 'bone': 'hand_l', 'pole': [0, -1, 0]}");
    const sky_vec3 shoulder = bone_position(b, "rig:upperarm_l");
    sky_random random = sky_random_seeded(7);
    for (int round = 0; round < 100; round++) {
        sky_vec3 way;
        way.x = 2 * sky_random_unit(&random) - 1;
        way.y = 2 * sky_random_unit(&random) - 1;
        way.z = 2 * sky_random_unit(&random) - 1;
        const sky_vec3 goal = sky_vec3_add(shoulder, way);
        move_to(b, "hand_l Goal", goal);
        const sky_vec3 elbow = bone_position(b, "rig:lowerarm_l"), hand = bone_position(b, "rig:hand_l");
        assert_near(sky_vec3_distance(hand, goal), SKY_MAX(sky_vec3_length(way) - 1.2f, 0), 0.002);
        assert_near(sky_vec3_distance(shoulder, elbow), 0.6, 0.001);
        assert_near(sky_vec3_distance(elbow, hand), 0.6, 0.001);
        assert_true(elbow.y <= (shoulder.y + hand.y) / 2 + 0.001f);
    }
    refuse(b, "invalid_value", "bone_ik", "{'entity': 'Hero', 'bone': 'pelvis'}");
}

static void a_hand_eases_to_its_target_and_back(void **state)
{
    bench *b = *state;
    load_scene(b, STICK ", {'name': 'Knob', 'components': {'transform': {'position': [0, 1.4, -0.4]}}, "
                        "'behaviors': [{'source': "
                        "'on start\\nwait 0.5\\nhand_ik(find(`Hero`), `left`, self)\\nwait "
                        "0.5\\nhand_ik(find(`Hero`), `left`, none)\\nend'}]}");
    step_game(b, 36);
    const float gap = sky_vec3_distance(bone_position(b, "LeftHand"), entity_position(b, "Knob"));
    assert_true(gap > 0.1f && gap < 0.55f);
    step_game(b, 20);
    assert_at(bone_position(b, "LeftHand"), 0, 1.4, -0.4);
    step_game(b, 30);
    assert_at(bone_position(b, "LeftHand"), -0.2, 0.9, 0);
}

static void assert_head_yaw(bench *b, double yaw)
{
    call_tool(b, "character_inspect", "{'entity': 'Hero'}");
    assert_near(result_at(b, "bones.Head.rotation.1")->number, yaw, 0.5);
    assert_near(result_at(b, "bones.Head.rotation.2")->number, 0, 0.5);
}

static void the_head_turns_within_its_limit(void **state)
{
    bench *b = *state;
    load_scene(b, STICK ", {'name': 'Bird', 'components': {'transform': {'position': [-5, 1.7, -5]}}}");
    call_tool(b, "animator_set", "{'entity': 'Hero', 'look_at': 'Bird'}");
    assert_head_yaw(b, 45);
    move_to(b, "Bird", (sky_vec3){5, 1.7f, 1});
    assert_head_yaw(b, -70);
    update_animator(b, "'lookAtWeight': 0.5, 'lookAtLimit': 40");
    assert_head_yaw(b, -20);
    move_to(b, "Bird", (sky_vec3){0, 1.7f, 5});
    assert_head_yaw(b, 0);
}

static void feet_find_the_ground(void **state)
{
    bench *b = *state;
    load_scene(b, STICK
               ", {'components': {'transform': {'position': [-0.5, -0.3, 0]}, 'collider': {'shape': 'box'}}},"
               "{'components': {'transform': {'position': [0.5, -0.6, 0]}, 'collider': {'shape': 'box'}}}");
    call_tool(b, "character_ik", "{'entity': 'Hero', 'feet': true}");
    step_game(b, 2);
    assert_at(bone_position(b, "LeftFoot"), -0.1, 0.3, 0);
    assert_at(bone_position(b, "RightFoot"), 0.1, 0, 0);
    assert_at(bone_position(b, "Hips"), 0, 0.9, 0);
    assert_true(bone_position(b, "LeftLeg").z < -0.2f);
    call_tool(b, "character_ik", "{'entity': 'Hero', 'feet': false}");
    step_game(b, 60);
    assert_at(bone_position(b, "LeftFoot"), -0.1, 0.1, 0);
}

static void a_turn_in_place_takes_its_time(void **state)
{
    bench *b = *state;
    load_scene(
        b,
        "{'name': 'Hero', 'components': {'animator': {'library': 'stick.anim'}}, 'behaviors': [{'source': "
        "'on start\\nturn_in_place(self, (5, 0, 0))\\nend\\non anim `turned`\\nself.done = frame\\nend'}]}");
    step_game(b, 10);
    assert_near(entity_yaw(b, "Hero"), -40, 0.01);
    step_game(b, 20);
    assert_near(entity_yaw(b, "Hero"), -90, 0.01);
    assert_value(b, "find(`Hero`).done", "23");
}

static void presets_use_the_clips_that_there_are(void **state)
{
    bench *b = *state;
    load_scene(b, STICK ", {'name': 'Box'}");
    call_tool(b, "animation_list", "{}");
    assert_result(b, "libraries", "['giant.anim','stick.anim']");
    call_tool(b, "animation_list", "{'model': 'stick.anim'}");
    assert_result(b, "clips.2", "{'name':'Run','duration':0.5,'rootSpeed':4}");
    refuse(b, "no_animator", "animation_list", "{'entity': 'Box'}");

    call_tool(b, "animator_setup",
              "{'entity': 'Hero', 'preset': 'directional', 'clips': {'idle': 'Still', 'left': 'Raise'}}");
    assert_result(b, "document.layers.0.states.Locomotion.blend2d.motions",
                  "[{'clip':'Still','pos':[0,0]},{'clip':'Walk','pos':[0,1]},{'clip':'Run','pos':[0,4]},"
                  "{'clip':'Raise','pos':[-1.5,0]}]");
    call_tool(b, "animator_setup",
              "{'entity': 'Hero', 'preset': 'clips', 'clips': ['Raise', 'Walk'], 'root_motion': true}");
    assert_result(b, "controller", "'animations/hero.animctl.json'");
    assert_result(b, "drive", "'trigger(self, `raise`)\\ntrigger(self, `walk`)\\n'");
    call_tool(b, "entity_update", "{'entity': 'Box', 'name': 'HERO'}");
    call_tool(b, "animator_setup", "{'entity': 'HERO', 'library': 'stick.anim'}");
    assert_result(b, "controller", "'animations/hero_2.animctl.json'");

    refuse(b, "not_found", "animator_setup", "{'entity': 'Hero', 'clips': ['Raise']}");
    refuse(b, "invalid_arguments", "animator_setup", "{'entity': 'Hero', 'clips': {'wlak': 'Walk'}}");
    refuse(b, "invalid_path", "animator_setup", "{'entity': 'Hero', 'path': 'a.json'}");
    refuse(b, "not_found", "animator_setup",
           "{'entity': 'Hero', 'controller': {'layers': [{'states': {'A': {'clip': 'B'}}}]}}");
}

#define LAYER(members) "{'parameters': {'speed': 'float'},\n'layers': [{\n" members "}]}"
#define WHEN(condition) \
    LAYER("'states': {'A': {}}, 'transitions': [{'from': 'A', 'to': 'A',\n'when': " condition "}]")

static void a_faulty_controller_names_its_line(void **state)
{
    bench *b = *state;
    static const char *const cases[][3] = {
        {"[]", ":1: ", "must be an object"},
        {"{\n'layer': []}", ":2: ", "did you mean \"layers\"?"},
        {"{'version': 2}", ":1: ", "\"version\" must be 1"},
        {"{'parameters': {\n'a': 'flaot'}}", ":2: ", "did you mean \"float\"?"},
        {"{'drive': {'speed': 'v'}}", ":1: ", "no parameter \"v\""},
        {LAYER("'states': {}"), ":2: ", "at least one of \"states\""},
        {LAYER("'states': {'Idle': {}}, 'default': 'Idel'"), ":3: ", "did you mean \"Idle\"?"},
        {LAYER("'states': {'A': {'clip': 3}}"), ":3: ", "must be a string"},
        {LAYER("'states': {'A': {'blend': {'parameter': 'speed'}}}"), ":3: ", "at least one of \"motions\""},
        {LAYER("'states': {'A': {'blend2d': {'x': 'speed', 'y': 'speed', 'motions': [{'clip': 'a', 'pos': "
               "1}]}}}"),
         ":3: ", "two numbers"},
        {LAYER("'states': {'A': {'events': [{'name': 'a', 'time': 2}]}}"), ":3: ", "from 0 to 1"},
        {WHEN("'sped > 1'"), ":4: ", "did you mean \"speed\"?"},
        {WHEN("'speed > 1 or speed < 0'"), ":4: ", "two transitions"},
        {WHEN("'speed >'"), ":4: ", "is no condition"},
        {WHEN("{'param': 'speed', 'op': '=>', 'value': 1}"), ":4: ", "\"op\" must be"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        write_controller(b, cases[i][0]);
        call_tool(b, "animator_check", "{'path': 'c.animctl.json'}");
        assert_says(b, cases[i][1]);
        assert_says(b, cases[i][2]);
    }
    refuse(b, "compile_error", "file_write", "{'path': 'c.animctl.json', 'text': '{`layers`: []}'}");
    assert_says(b, "line 1: a controller needs");
}

static void no_failed_allocation_does_harm(void **state)
{
    bench *b = *state;
    static const char *const calls[][2] = {
        {"animator_setup", "{'entity': 'Hero'}"},
        {"animator_set", "{'entity': 'Hero', 'params': {'speed': 2}, 'play': 'Veer'}"},
        {"animation_retarget", "{'entity': 'Hero', 'from': 'giant.anim'}"},
        {"character_inspect", "{'entity': 'Hero'}"},
    };
    load_scene(b, STICK);
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        bool has_struck = true;
        for (size_t nth = 1; has_struck; nth++) {
            test_fail_allocation(nth);
            const bool ok = attempt(b, calls[i][0], "%s", calls[i][1]);
            has_struck = test_allocation_failed();
            assert_true(ok || has_struck);
        }
    }
    assert_result(b, "state", "'Veer'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(the_usual_names_of_bones_are_recognized),
        FIGURE_TEST(clips_fit_a_rig_that_differs_in_every_way),
        FIGURE_TEST(by_name_bones_keep_their_lengths),
        FIGURE_TEST(attachments_sit_on_their_bones),
        FIGURE_TEST(pictures_show_previews_and_leave_the_scene_alone),
        FIGURE_TEST(a_preview_holds_a_state_or_plays_the_machine),
        FIGURE_TEST(a_limb_reaches_what_it_can_and_keeps_its_lengths),
        FIGURE_TEST(a_hand_eases_to_its_target_and_back),
        FIGURE_TEST(the_head_turns_within_its_limit),
        FIGURE_TEST(feet_find_the_ground),
        FIGURE_TEST(a_turn_in_place_takes_its_time),
        FIGURE_TEST(presets_use_the_clips_that_there_are),
        FIGURE_TEST(a_faulty_controller_names_its_line),
        FIGURE_TEST(no_failed_allocation_does_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
