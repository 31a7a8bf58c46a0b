#include "systems/flow/flow.h"

#include "staged.h"

#define SCENE(entities) "{'format': 'skywalker.scene', 'entities': [" entities "]}"
#define SCRIPT(source) "'behaviors': [{'name': 'Script', 'source': '" source "'}]"
#define WALL(color) \
    "{'name': 'Wall', 'components': {'transform': {'scale': [40, 40, 1]}, 'mesh': {'unlit': true, 'color': " \
    "'" color "'}}}"

#define HERO_SCRIPT \
    "var ticks = 0\\non tick ticks += 1 end\\n" \
    "on scene_unloading log `-{data.id}>{data.to}` end\\non scene_loaded log `+{data.id} {data.path} " \
    "{data.additive}` end"

/* Ids 1 to 4, and the Camera. */
static bench *in_meadow(void **state)
{
    bench *b = *state;
    put_file(b, "game.json", "{'scenes': {'cave': 'scenes/cave.sky.json', 'meadow': 'main.sky.json'}}");
    put_file(b, "scenes/cave.sky.json",
             "{'format': 'skywalker.scene', 'environment': {'fogDensity': 0.25}, 'entities': ["
             "{'id': 1, 'name': 'Mouth', 'components': {'transform': {'position': [7, 1, -2], 'rotation': "
             "[0, 90, 0]}}},"
             "{'id': 2, 'name': 'Hero', 'components': {'carry': {}}}, {'id': 3, 'name': 'Hat', 'parent': 2},"
             "{'id': 4, 'name': 'Bat', 'vars': {'prey': {'$entity': 2}, 'haunts': [{'at': {'$entity': 1}}], "
             "'hat': {'$entity': 3}}," SCRIPT("on start log `bat` end") "}]}");
    put_file(b, "scenes/room.sky.json",
             SCENE("{'id': 1, 'name': 'Lamp', 'parent': 2}, {'id': 2, 'name': 'Room', " SCRIPT(
                 "on scene_unloading log `bye` end") "}"));
    load_game(b, "{'id': 1, 'name': 'Cart', 'components': {'transform': {'position': [3, 0, 0]}}},"
                 "{'id': 2, 'name': 'Hero', 'parent': 1, 'components': {'carry': {'spawn': true}}, " SCRIPT(
                     HERO_SCRIPT) "},"
                                  "{'id': 3, 'name': 'Hat', 'parent': 2}, {'id': 4, 'name': 'Tree'}");
    return b;
}

/* Has the Tree do this in its next tick. */
static void run(bench *b, const char *statements)
{
    call_tool(b, "behavior_set", "{'entity': 'Tree', 'name': 'Deed', 'source': 'on start\\n%s\\nend'}",
              statements);
}

static void assert_var(bench *b, const char *entity, const char *path, const char *expected)
{
    call_tool(b, "entity_get", "{'entity': '%s'}", entity);
    assert_result(b, path, expected);
}

static void assert_flow(bench *b, const char *path, const char *expected)
{
    call_tool(b, "scene_flow_info", "{}");
    assert_result(b, path, expected);
}

static void a_change_carries_the_hero_and_renumbers_the_rest(void **state)
{
    bench *b = in_meadow(state);
    run(b, "log current_scene()\\nchange_scene(`cave`, {spawn_at: `Mouth`})");
    assert_step_says(b, 10, "meadow|-meadow>cave|+cave scenes/cave.sky.json false|bat");
    assert_names(b, "Hero Hat Mouth Bat");
    assert_place(place_of(b, "Hat"), 7, 1, -2);
    assert_near(entity_named(b, "Hero")->transform.rotation.y, 90, 0);
    assert_near(sky_sim_scene(b->workspace->sim)->environment.fog_density, 0.25, 0);
    assert_var(b, "Hero", "vars.ticks", "10");
    assert_var(b, "Bat", "vars",
               "{'prey':{'$entity':2},'haunts':[{'at':{'$entity':6}}],'hat':{'$entity':3}}");
    assert_flow(b, "persistent", "['Hero']");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    assert_names(b, "Cart Hero Hat Tree Camera");
    assert_flow(b, "current", "'meadow'");
}

static void names_and_the_old_component_carry_too(void **state)
{
    bench *b = in_meadow(state);
    put_file(b, "game.json", "{'sceneFlow': {'carry': ['Camera']}}");
    call_tool(b, "entity_update",
              "{'entity': 'Hero', 'components': {'carry': null, 'persistent': {'id': 'me'}}}");
    call_tool(b, "entity_update", "{'entity': 'Tree', 'tags': ['player']}");
    run(b, "change_scene(`cave`, {keep: [self], spawn_at: `Mouth`})");
    step_game(b, 3);
    assert_names(b, "Hero Hat Tree Camera Mouth Hero Hat Bat");
    assert_place(place_of(b, "Hero"), 3, 0, 0);
    assert_place(place_of(b, "Tree"), 7, 1, -2);
    call_tool(b, "scene_change", "{'scene': 'room', 'immediate': true}");
    assert_result(b, "current", "'scenes/room.sky.json'");
    assert_names(b, "Hero Hat Camera Hero Hat Lamp Room");
}

static void prefab_instances_and_links_follow_the_new_ids(void **state)
{
    bench *b = in_meadow(state);
    put_file(b, "post.prefab.json",
             "{'format': 'skywalker.prefab', 'root': {'pid': 1, 'name': 'Post', 'children': [{'pid': 2, "
             "'name': 'Bulb'}]}}");
    put_file(b, "street.sky.json",
             SCENE("{'id': 1, 'name': 'Post', 'prefab': {'source': 'post.prefab.json', 'ids': {'2': 2}}},"
                   "{'id': 3, 'name': 'Eye', 'components': {'camera2d': {'follow': 2}}}"));
    step_game(b, 1);
    for (int i = 0; i < 2; i++)
        call_tool(b, "scene_additive_load", "{'scene': 'street'}");
    assert_var(b, "#10", "prefab", "{'instance':9,'pid':2}");
    assert_var(b, "#11", "components.camera2d.follow", "{'id':10,'name':'Bulb'}");
}

static void faults_leave_the_game_as_it_was(void **state)
{
    bench *b = in_meadow(state);
    put_file(b, "bad.sky.json", SCENE("\n{'name': 'A', 'parent': 9}"));
    refuse(b, "not_playing", "scene_change", "{'scene': 'cave'}");
    step_game(b, 1);
    const uint64_t hash = play_hash(b);
    const char *const cases[][3] = {
        {"'scene': 'cav'", "not_found", "did you mean \"cave\""},
        {"'scene': 'bad'", "invalid_scene", "bad.sky.json:2"},
        {"'scene': '../cave'", "invalid_path", "outside"},
        {"'scene': 'cave', 'loading': 'bad'", "invalid_scene", "loading: "},
        {"'scene': 'cave', 'transition': 'fad'", "invalid_arguments", "did you mean \"fade\""},
        {"'scene': 'cave', 'transition': {'kin': 'fade'}", "invalid_arguments", "transition.kin"},
        {"'scene': 'cave', 'color': [1, 'x', 0]", "invalid_arguments", "not a color"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i][1], "scene_change", "{%s}", cases[i][0]);
        assert_says(b, cases[i][2]);
    }
    refuse(b, "scene_not_loaded", "scene_additive_unload", "{'handle': 'room'}");
    assert_int_equal(play_hash(b), hash);

    run(b, "change_scene(`cave`, {spawnat: `Mouth`})");
    assert_step_says(b, 3, "options.spawnat is not a known argument");
    assert_result(b, "messages.0.line", "2");
    assert_names(b, "Cart Hero Hat Tree Camera");
    call_tool(b, "scene_change", "{'scene': 'cave', 'spawn_at': 'Moth'}");
    step_game(b, 2);
    assert_says(b, "has no entity \"Moth\"");
    assert_place(place_of(b, "Hero"), 3, 0, 0);
}

static void additive_scenes_come_and_go_by_their_handles(void **state)
{
    bench *b = in_meadow(state);
    run(b,
        "log load_additive(`room`, {parent: find(`Cart`), offset: (0, 2, 0)})\\nlog load_additive(`room`)\\n"
        "wait 0.1\\nunload_scene(`room#2`)");
    assert_step_says(b, 3, "room|room#2|+room scenes/room.sky.json true|+room#2 scenes/room.sky.json true");
    assert_place(place_of(b, "Lamp"), 3, 2, 0);
    assert_step_says(b, 10, "-room#2>|bye|bye");
    assert_flow(b, "additive",
                "[{'id':'room','path':'scenes/room.sky.json','entities':2,'unloading':false}]");

    call_tool(b, "entity_update", "{'entity': 'Tree', 'parent': 'Lamp'}");
    call_tool(b, "scene_additive_unload", "{'handle': 'room'}");
    assert_result(b, "removed", "2");
    assert_result(b, "orphans", "[4]");
    assert_names(b, "Cart Hero Hat Tree Camera");
    assert_place(place_of(b, "Tree"), 3, 2, 0);
    assert_replays(b);
}

static void what_is_loaded_during_a_change_is_for_the_next_scene(void **state)
{
    bench *b = in_meadow(state);
    run(b, "change_scene(`room`)\\nchange_scene(`cave`)\\nload_additive(`room`, {id: `hud`})");
    step_game(b, 5);
    assert_names(b, "Hero Hat Mouth Bat Lamp Room");
    call_tool(b, "scene_change", "{'scene': 'meadow', 'immediate': true}");
    assert_result(b, "additive", "[]");
    assert_names(b, "Hero Hat Cart Tree Camera");
}

static void put_gallery(const bench *b)
{
    put_file(b, "game.json",
             "{'sceneFlow': {'preloadPerTick': 1, 'loadingScene': 'wait', 'transition': {'kind': 'fade', "
             "'duration': 0.1}}}");
    put_file(b, "wait.sky.json", SCENE("{'name': 'Bar', " SCRIPT("on tick log loading_progress() end") "}"));
    put_file(b, "gallery.sky.json",
             SCENE("{'name': 'A', 'components': {'mesh': {'texture': 'a.png', 'normalMap': 'b.png'}}},"
                   "{'name': 'B', 'components': {'mesh': {'texture': 'a.png'}}}"));
}

static void a_loading_scene_shows_the_progress_in_a_pause_too(void **state)
{
    bench *b = in_meadow(state);
    put_gallery(b);
    step_game(b, 1);
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0}");
    call_tool(b, "scene_change", "{'scene': 'gallery'}");
    assert_result(
        b, "pending",
        "{'target':'gallery.sky.json','path':'gallery.sky.json','started':false,'assets':2,'preloaded':0,"
        "'loadingScene':'wait.sky.json'}");
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 3);
    assert_flow(b, "transition", "{'kind':'fade','phase':'out','alpha':0.5,'crossfade':0}");
    step_game(b, 4);
    assert_names(b, "Hero Hat Bar");
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    assert_step_says(b, 3, "-main.sky.json>gallery.sky.json|0|0.5|1");
    assert_flow(b, "transition", "{'kind':'fade','phase':'in','alpha':1,'crossfade':0}");
    step_game(b, 6);
    assert_flow(b, "transition.phase", "'idle'");
    assert_names(b, "Hero Hat A B");
}

static void assert_middle(bench *b, double alpha, int red, int green, int blue)
{
    sky_error err;
    assert_ok(sky_display_begin_frame(b->workspace->sim, (sky_moment){alpha}, &err), &err);
    sky_capture picture = take_picture(b);
    sky_display_end_frame(b->workspace->sim);
    assert_color(pixel_at(&picture, 0, 0), red, green, blue, 3);
    sky_capture_free(&picture);
}

static void transitions_are_drawn(void **state)
{
    bench *b = *state;
    load_game(b, WALL("#0000ff"));
    call_tool(b, "scene_save", "{'path': 'blue.sky.json'}");
    load_game(b, WALL("#ff0000"));
    step_game(b, 1);
    call_tool(b, "scene_change", "{'scene': 'blue', 'transition': 'crossfade', 'duration': 0.0667}");
    step_game(b, 3);
    assert_middle(b, 1, 191, 0, 64);
    assert_middle(b, 0.5, 223, 0, 32);
    step_game(b, 3);
    assert_middle(b, 1, 0, 0, 255);

    call_tool(b, "scene_change",
              "{'scene': 'main', 'transition': {'kind': 'fade', 'duration': 0.0667, 'color': '#00ff00'}}");
    step_game(b, 1);
    assert_middle(b, 1, 0, 64, 191);
    step_game(b, 4);
    assert_middle(b, 0.5, 0, 255, 0);
    step_game(b, 2);
    assert_middle(b, 1, 128, 128, 0);
}

static void a_rewind_and_a_replay_see_the_files_as_they_were(void **state)
{
    enum { TICKS = 14 };
    bench *b = in_meadow(state);
    run(b,
        "load_additive(`room`)\\nwait 0.02\\nchange_scene(`cave`, {transition: `crossfade`, duration: 0.1})");
    uint64_t hashes[TICKS + 1];
    for (int i = 1; i <= TICKS; i++) {
        step_game(b, 1);
        hashes[i] = play_hash(b);
    }
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'run.replay'}");
    put_file(b, "scenes/cave.sky.json", SCENE(""));
    for (int i = TICKS; i >= 1; i--) {
        call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %d}", i);
        assert_int_equal(play_hash(b), hashes[i]);
    }
    call_tool(b, "sim_control", "{'action': 'stop'}");
    attempt(b, "sim_replay", "{'action': 'load', 'path': 'run.replay'}");
    assert_says(b, "scenes/cave.sky.json");
}

static void a_large_scene_is_read_again_when_it_has_changed(void **state)
{
    bench *b = in_meadow(state);
    const char *const names[] = {"Old", "Newer"};
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        sky_buf text = {0};
        sky_buf_printf(&text, SCENE("{'name': '%s'}") "%*s", names[i], 5 << 20, "");
        put_file(b, "large.sky.json", text.data);
        sky_buf_free(&text);
        step_game(b, 1);
        call_tool(b, "scene_change", "{'scene': 'large', 'immediate': true}");
        step_game(b, 1);
        step_game(b, 1);
        assert_string_equal(sky_string_text(sky_sim_scene(b->workspace->sim)->last->name), names[i]);
    }
}

static void a_replay_knows_its_first_scene(void **state)
{
    bench *b = in_meadow(state);
    run(b, "find(`Hero`).home = current_scene()\\nchange_scene(current_scene())");
    step_game(b, 9);
    assert_var(b, "Hero", "vars.home", "'meadow'");
    assert_replays(b);
}

static void a_copy_of_the_state_goes_on_alike(void **state)
{
    bench *b = in_meadow(state);
    put_gallery(b);
    step_game(b, 1);
    call_tool(b, "scene_change", "{'scene': 'gallery', 'transition': 'crossfade', 'duration': 9}");
    step_game(b, 3);
    call_tool(b, "scene_additive_load", "{'scene': 'room'}");
    const void *original = sky_system_state(b->workspace->sim, &sky_flow_system);
    void *copy = test_calloc(1, sky_flow_system.state_size);
    assert_true(sky_flow_system.copy(copy, original));
    sky_hasher first = {0}, second = {0};
    sky_flow_system.hash(original, &first);
    call_tool(b, "scene_change",
              "{'scene': 'cave', 'immediate': true}"); /* frees all that the original had */
    sky_flow_system.hash(copy, &second);
    sky_flow_system.free(copy);
    test_free(copy);
    assert_int_equal(sky_hash_finish(&first), sky_hash_finish(&second));
}

static void a_test_block_changes_scenes(void **state)
{
    bench *b = in_meadow(state);
    call_tool(
        b, "wander_test",
        "{'entity': 'Hero', 'mode': 'scene', 'source': 'test `goes`\\nexpect current_scene() == `meadow`\\n"
        "change_scene(`cave`)\\nwait 0.1\\nexpect exists(find(`Bat`))\\nend'}");
    assert_result(b, "passed", "1");
}

static bool restore(bench *b, const sky_json *saved, bool *changed)
{
    sky_error err;
    return sky_flow_restore(b->workspace->sim, saved, changed, &err);
}

static void saved_scenes_come_back_with_their_ids(void **state)
{
    bench *b = in_meadow(state);
    step_game(b, 1);
    sky_arena arena = {0};
    sky_json *first = sky_json_object(&arena), *second = sky_json_object(&arena);
    sky_flow_save(b->workspace->sim, first, &arena);
    call_tool(b, "scene_change", "{'scene': 'cave', 'immediate': true}");
    call_tool(b, "scene_additive_load", "{'scene': 'room', 'offset': [1, 0, 0]}");
    call_tool(b, "scene_change", "{'scene': 'meadow'}");
    sky_flow_save(b->workspace->sim, second, &arena);

    bool changed = false;
    assert_true(restore(b, first, &changed) && changed);
    assert_names(b, "Hero Hat Cart Tree Camera");
    assert_int_equal(entity_named(b, "Tree")->id, 4);
    assert_true(restore(b, second, &changed) && changed);
    assert_true(restore(b, second, &changed) && !changed);
    step_game(b, 5);
    assert_names(b, "Hero Hat Mouth Bat Lamp Room");
    assert_int_equal(entity_named(b, "Room")->id, 9);
    assert_place(place_of(b, "Lamp"), 1, 0, 0);

    const uint64_t hash = play_hash(b);
    const char *const damaged[] = {"{}", "{\"scene\": \"gone\"}",
                                   "{\"scene\": \"meadow\", \"sceneIds\": [[1, 0]]}",
                                   "{\"scene\": \"meadow\", \"flow\": {\"additive\": [3]}}",
                                   "{\"scene\": \"meadow\", \"flow\": {\"change\": 1}}"};
    for (size_t i = 0; i < SKY_COUNT(damaged); i++)
        assert_false(restore(b, sky_field_parse_json(&arena, S(damaged[i])), &changed));
    assert_int_equal(play_hash(b), hash);
    sky_arena_free(&arena);
}

static void a_game_saved_during_a_transition_goes_on_as_if_unbroken(void **state)
{
    bench *b = in_meadow(state);
    put_gallery(b);
    call_tool(b, "entity_update", "{'entity': 'Hero', 'components': {'persist': {'id': 'hero'}}}");
    for (int ticks = 8; ticks <= 14; ticks += 6) { /* in the loading scene, and while the fade lifts */
        step_game(b, 1);
        call_tool(b, "scene_change", "{'scene': 'gallery'}");
        step_game(b, ticks);
        call_tool(b, "save_game", "{'slot': 'a'}");
        step_game(b, 3);
        const uint64_t hash = play_hash(b);
        call_tool(b, "sim_control", "{'action': 'stop'}");
        step_game(b, 1);
        call_tool(b, "load_game", "{'slot': 'a'}");
        assert_result(b, "sceneChanged", "true");
        step_game(b, 3);
        assert_int_equal(play_hash(b), hash);
        assert_replays(b);
        call_tool(b, "sim_control", "{'action': 'stop'}");
    }
}

static void a_lack_of_memory_is_an_error(void **state)
{
    bench *b = in_meadow(state);
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        step_game(b, 1);
        test_fail_allocation(nth);
        sky_result results[] = {
            sky_dispatch_text(b->workspace, S("scene_additive_load"), S("{\"scene\": \"room\"}"), "user"),
            sky_dispatch_text(b->workspace, S("scene_change"),
                              S("{\"scene\": \"cave\", \"immediate\": true}"), "user"),
        };
        struck = test_allocation_failed();
        for (size_t i = 0; i < SKY_COUNT(results); i++) {
            assert_true(!results[i].is_error || results[i].code == SKY_ERR_OUT_OF_MEMORY);
            sky_result_free(&results[i]);
        }
        assert_int_equal(entity_named(b, "Hero")->id, 2);
        call_tool(b, "sim_control", "{'action': 'stop'}");
    }
}

static void layer_mask_knows_the_names_in_game_json(void **state)
{
    bench *b = in_meadow(state);
    put_file(b, "game.json", "{'render': {'layers': {'3': 'ghosts'}}}");
    call_tool(b, "behavior_set",
              "{'entity': 'Tree', 'name': 'Mask', 'source': 'on start log [layer_mask(`ghosts`, 1, [`20`, "
              "[`none`]]), "
              "layer_mask(`all`)] log layer_mask(`ghost`) end on tick layer_mask(21) end'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    assert_says(b, "[524293, 1048575]");
    assert_says(b, "did you mean \"ghosts\"");
    assert_says(b, "a number from 1 to 20");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(layer_mask_knows_the_names_in_game_json),
        GAME_TEST(a_change_carries_the_hero_and_renumbers_the_rest),
        GAME_TEST(names_and_the_old_component_carry_too),
        GAME_TEST(prefab_instances_and_links_follow_the_new_ids),
        GAME_TEST(faults_leave_the_game_as_it_was),
        GAME_TEST(additive_scenes_come_and_go_by_their_handles),
        GAME_TEST(what_is_loaded_during_a_change_is_for_the_next_scene),
        GAME_TEST(a_loading_scene_shows_the_progress_in_a_pause_too),
        GAME_TEST(transitions_are_drawn),
        GAME_TEST(a_rewind_and_a_replay_see_the_files_as_they_were),
        GAME_TEST(a_large_scene_is_read_again_when_it_has_changed),
        GAME_TEST(a_replay_knows_its_first_scene),
        GAME_TEST(a_copy_of_the_state_goes_on_alike),
        GAME_TEST(a_test_block_changes_scenes),
        GAME_TEST(saved_scenes_come_back_with_their_ids),
        GAME_TEST(a_game_saved_during_a_transition_goes_on_as_if_unbroken),
        GAME_TEST(a_lack_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
