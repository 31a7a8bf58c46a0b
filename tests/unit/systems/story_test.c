/* Where animation, sequences, dialogue, saves and scene flow meet each other and the moving world. */
#include "figures.h"
#include "staged.h"

#define SCENE(entities) "{'format': 'skywalker.scene', 'entities': [" entities "]}"
#define SCRIPT(source) "'behaviors': [{'name': 'Script', 'source': '" source "'}]"
#define ENTITY(name, components) "{'name': '" name "', 'components': {" components "}}"
#define SCRIPTED(name, components, source) \
    "{'name': '" name "', 'components': {" components "}, " SCRIPT(source) "}"

#define KEPT "'persist': {}"
#define FIGURE "'mesh': {'mesh': 'asset:hero.glb'}"
#define TALKS "'dialogue': {'script': 'a.dialogue', 'autoStart': true}"
#define EAR(name, components) \
    SCRIPTED(name, components, "on dialogue `end` log `{self.name} {data.node}` end")

static bench *with_talk(void **state)
{
    test_write_file(((bench *)*state)->folder, "a.dialogue",
                    "title: Start\n---\nAnn: You roll {dice(6)}.\n<<wait 0.1>>\n-> Again\n"
                    "    <<jump Start>>\n===\n");
    return *state;
}

static void save(bench *b)
{
    call_tool(b, "save_game", "{'slot': 'a'}");
}

static void load(bench *b)
{
    call_tool(b, "load_game", "{'slot': 'a'}");
}

static void go_to(bench *b, const char *scene)
{
    call_tool(b, "scene_change", "{'scene': '%s', 'immediate': true}", scene);
}

static void a_talk_that_a_change_cuts_off_ends_only_for_the_carried(void **state)
{
    bench *b = with_talk(state);
    put_file(b, "next.sky.json", SCENE(EAR("Newcomer", "")));
    load_game(b, ENTITY("Ann", TALKS) "," EAR("Carried", "'carry': {}"));
    step_game(b, 2);
    go_to(b, "next");
    assert_step_says(b, 1, "Carried Start");
    assert_step_says(b, 2, "");
    assert_replays(b);
}

static void a_talk_that_a_load_cuts_off_ends_only_for_those_not_restored(void **state)
{
    bench *b = with_talk(state);
    put_file(b, "next.sky.json", SCENE(ENTITY("Bob", TALKS)));
    load_game(b, ENTITY("Ann", KEPT ", 'dialogue': {'script': 'a.dialogue'}") "," EAR(
                     "Saved", KEPT ", 'carry': {}") "," EAR("Hud", "'carry': {}") "," EAR("Local", ""));
    step_game(b, 1);
    save(b);
    call_tool(b, "dialogue_control", "{'action': 'start'}");
    load(b);
    assert_step_says(b, 3, "Hud Start|Local Start");

    go_to(b, "next");
    step_game(b, 2);
    load(b);
    assert_step_says(b, 3, "Hud Start");

    call_tool(b, "scene_additive_load", "{'scene': 'next'}");
    step_game(b, 2);
    load(b);
    assert_step_says(b, 3, "Hud Start|Local Start");
    assert_replays(b);
}

static void a_save_has_the_end_of_a_talk_whose_entity_has_just_gone(void **state)
{
    bench *b = with_talk(state);
    load_game(b, SCRIPTED("Ann", KEPT "," TALKS, "on dialogue `line` destroy self end") "," EAR("Ear", KEPT));
    step_game(b, 2);
    save(b);
    assert_step_says(b, 3, "Ear Start");
    load(b);
    assert_step_says(b, 3, "Ear Start");
}

#define SHOW "'sequencer': {'sequence': 's.sequence.json'}"

static void what_is_spawned_after_a_load_inherits_nothing_by_its_id(void **state)
{
    bench *b = *state;
    put_file(b, "s.sequence.json", "{'tracks': [{'type': 'event', 'keys': [{'t': 0, 'event': 'gong'}]}]}");
    put_file(b, "show.prefab.json", "{'format': 'skywalker.prefab', 'root': " ENTITY("Show", SHOW) "}");
    put_file(b, "next.sky.json", SCENE(ENTITY("Over", SHOW)));
    load_game(
        b, SCRIPTED("Host", KEPT,
                    "on loaded spawn(`prefab:show.prefab.json`) end\\non event `gong` log other.name end"));
    step_game(b, 1);
    save(b);
    go_to(b, "next");
    step_game(b, 2);
    load(b);
    assert_step_says(b, 3, "Show");
}

static void a_shot_aims_at_the_nearest_of_its_name(void **state)
{
    bench *b = *state;
    put_file(b, "s.sequence.json",
             "{'tracks': [{'type': 'shot', 'camera': 'Camera', 'keys': [{'shot': 'static', 'duration': 1, "
             "'target': 'Part'}]}]}");
    load_game(b, "{'name': 'Part'}, {'id': 7, 'name': 'Rig', 'components': {" SHOW "}}, {'name': 'Part', "
                 "'parent': 7, 'components': {'transform': {'position': [20, 0, 0]}}}");
    step_game(b, 1);
    assert_place(place_of(b, "Camera"), 20, 1.6, 6);
}

static void a_crossfade_keeps_the_poses_of_the_scene_that_it_leaves(void **state)
{
    bench *b = *state;
    write_controller(b,
                     "{'parameters': {'v': {'type': 'float', 'default': 1}}, 'layers': [{'states': {'Go': "
                     "{'blend': {'parameter': 'v', 'motions': [{'clip': 'Idle', 'at': 0}, {'clip': 'Cheer', "
                     "'at': 1}]}}}}]}");
    put_file(b, "next.sky.json", SCENE(""));
    load_game(b, ENTITY("Hero",
                        "'transform': {'position': [0, -4, 0], 'scale': [4, 4, 4]}, 'mesh': {'mesh': "
                        "'asset:hero.glb', 'unlit': true}, 'animator': {'controller': 'c.animctl.json'}"));
    step_game(b, 20);
    call_tool(b, "scene_change", "{'scene': 'next', 'transition': 'crossfade', 'duration': 100}");
    step_game(b, 1);
    call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'animator': {'speed': 0}}}");
    sky_capture before = take_picture(b);
    step_game(b, 1);
    assert_names(b, "");
    sky_capture after = take_picture(b);
    assert_memory_equal(before.image.pixels, after.image.pixels,
                        GAME_WIDTH * GAME_HEIGHT * sizeof(sky_pixel));
    sky_capture_free(&before);
    sky_capture_free(&after);
}

static void a_load_resumes_a_sequence_for_a_cast_that_does_not_persist(void **state)
{
    bench *b = *state;
    put_file(b, "s.sequence.json",
             "{'duration': 9, 'tracks': [{'type': 'camera', 'keys': [{'t': 0.05, 'camera': 'Side'}]}, "
             "{'type': 'animation', 'entity': 'Hero', 'keys': [{'t': 0.05, 'play': 'Run'}]}]}");
    load_game(b, ENTITY("Show", KEPT "," SHOW) "," ENTITY("Side", "'camera': {'primary': false}") "," ENTITY(
                     "Hero", FIGURE ", 'animator': {}"));
    step_game(b, 10);
    save(b);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    step_game(b, 1);
    load(b);
    assert_value(b, "[find(`Side`).camera.primary, find(`Camera`).camera.primary]", "[true,false]");
    assert_state(b, "Run");
    step_game(b, 1);
    assert_replays(b);
}

static void a_save_keeps_a_whole_number_outside_its_range(void **state)
{
    bench *b = *state;
    load_game(b, SCRIPTED("Lamp", KEPT ", 'light': {}", "on start self.light.shadowResolution = -7 end"));
    step_game(b, 1);
    save(b);
    load(b);
    assert_value(b, "find(`Lamp`).light.shadowResolution", "-7");
}

static void a_name_to_keep_that_fits_nothing_is_a_warning(void **state)
{
    bench *b = *state;
    load_game(b, "");
    step_game(b, 1);
    call_tool(b, "scene_change", "{'scene': 'main', 'keep': ['Camera', 'Ghost']}");
    assert_int_equal(result_size(b, "warnings"), 1);
    assert_says(b, "Ghost");
}

static void no_batch_directs_an_animator_in_a_play(void **state)
{
    bench *b = *state;
    load_game(b, ENTITY("Hero", FIGURE ", 'animator': {}"));
    step_game(b, 1);
    const uint64_t hash = play_hash(b);
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'animator_set', 'args': {'entity': 'Hero', 'play': 'Run'}}, "
           "{'tool': 'entity_delete', 'args': {'entity': 'Nobody'}}]}");
    assert_int_equal(play_hash(b), hash);
}

/* A whole game */

static void put_world(const bench *b, const char *file, const char *next)
{
    static const char *const entities[] = {
        ENTITY("Ground", "'mesh': {'mesh': 'plane'}, 'transform': {'scale': [8, 1, 8]}, 'collider': {}"),
        ENTITY("Crane", KEPT ", 'camera': {}"),
        SCRIPTED("Hero",
                 KEPT "," FIGURE
                      ", 'carry': {}, 'character': {'offset': [0, 0.9, 0]}, 'characterIk': {'feet': "
                      "true}, 'animator': {'clip': 'Walk', 'rootMotion': true}",
                 "var heard = []\\non dialogue `end` heard.push(frame) end\\n"
                 "on dialogue `line` heard.push(data.text) end\\non event `gong` jump(self) end"),
        SCRIPTED("Guard",
                 KEPT "," FIGURE ", 'nav_agent': {}, 'animator': {}, 'transform': {'position': [-2, 0, 2]}",
                 "on start navigate(self, find(`Hero`)) end"),
        ENTITY("Lift", KEPT ", 'mesh': {}, 'body': {'motion': 'kinematic'}, 'collider': {}"),
        ENTITY("Crate",
               KEPT ", 'mesh': {}, 'body': {}, 'collider': {}, 'transform': {'position': [3, 1.1, 0]}"),
        SCRIPTED("Ann", KEPT "," TALKS,
                 "on tick\\nevery 0.1\\ndialogue_choose(0)\\ndialogue_advance()\\nend\\nend"),
        ENTITY("Show", KEPT "," SHOW),
    };
    sky_buf text = {0};
    sky_buf_puts(&text, "{'format': 'skywalker.scene', 'entities': [");
    for (size_t i = 0; i < SKY_COUNT(entities); i++)
        sky_buf_printf(&text, "%s,", entities[i]);
    sky_buf_printf(&text,
                   SCRIPTED("Boss", KEPT ", 'process': {'mode': 'always'}",
                            "on start\\nwait frames 8\\ntime_scale(2)\\nwait frames 4\\npause_game()\\n"
                            "wait frames 3\\nresume_game()\\ntime_scale(1)\\nwait frames 8\\n"
                            "change_scene(`%s`)\\nend") "]}",
                   next);
    put_file(b, file, text.data);
    sky_buf_free(&text);
}

/* All that a save would hold now, to free(). */
static char *state_of(bench *b)
{
    call_tool(b, "save_game", "{'slot': 'now'}");
    char *text = project_file(b, ".skywalker/saves/now.save.json");
    char *start = strstr(text, "\"tick\""), *end = strstr(text, "\"hash\"");
    *end = '\0';
    return memmove(text, start, (size_t)(end - start) + 1);
}

static void a_game_of_all_systems_goes_on_from_any_save(void **state)
{
    enum { STRIDE = 7, SAVES = 6 };
    bench *b = with_talk(state);
    put_file(
        b, "s.sequence.json",
        "{'tracks': [{'entity': 'Lift', 'property': 'transform.position', 'keys': [{'t': 0, 'v': [3, 0, 0]}, "
        "{'t': 1, 'v': [3, 1, 0]}]}, {'type': 'event', 'keys': [{'t': 0.15, 'event': 'gong'}]}, "
        "{'type': 'animation', 'entity': 'Hero', 'keys': [{'t': 0.05, 'play': 'Run', 'fade': 0.5}]}, "
        "{'type': 'shot', 'camera': 'Crane', 'keys': [{'shot': 'orbit', 'duration': 1, 'target': "
        "'Hero'}]}]}");
    put_world(b, "main.sky.json", "next");
    put_world(b, "next.sky.json", "main");
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
    char *unbroken[SAVES];
    step_game(b, 1);
    for (int i = 0; i < SAVES; i++) {
        call_tool(b, "save_game", "{'slot': 's%d'}", i);
        step_game(b, STRIDE);
        assert_int_equal(result_size(b, "messages"), 0);
        unbroken[i] = state_of(b);
    }
    assert_value(b, "current_scene()", "'next.sky.json'");

    for (int turn = 0; turn < SAVES; turn++) {
        const int i = turn % 2 ? SAVES - 1 - turn / 2 : turn / 2; /* to and fro between the scenes */
        call_tool(b, "load_game", "{'slot': 's%d'}", i);
        step_game(b, STRIDE);
        char *resumed = state_of(b);
        assert_string_equal(resumed, unbroken[i]);
        free(resumed);
        free(unbroken[i]);
    }
    assert_replays(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_talk_that_a_change_cuts_off_ends_only_for_the_carried),
        GAME_TEST(a_talk_that_a_load_cuts_off_ends_only_for_those_not_restored),
        GAME_TEST(a_save_has_the_end_of_a_talk_whose_entity_has_just_gone),
        GAME_TEST(what_is_spawned_after_a_load_inherits_nothing_by_its_id),
        GAME_TEST(a_shot_aims_at_the_nearest_of_its_name),
        FIGURE_TEST(a_crossfade_keeps_the_poses_of_the_scene_that_it_leaves),
        FIGURE_TEST(a_load_resumes_a_sequence_for_a_cast_that_does_not_persist),
        GAME_TEST(a_save_keeps_a_whole_number_outside_its_range),
        GAME_TEST(a_name_to_keep_that_fits_nothing_is_a_warning),
        FIGURE_TEST(no_batch_directs_an_animator_in_a_play),
        FIGURE_TEST(a_game_of_all_systems_goes_on_from_any_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
