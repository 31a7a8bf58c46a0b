#include "systems/sequences/sequences.h"

#include <stdio.h>

#include "render/camera.h"
#include "staged.h"

#define FILE_NAME "intro.sequence.json"
#define MOVE(keys) "{'entity': 'Box', 'property': 'transform.position', 'keys': [" keys "]}"
#define SLIDE MOVE("{'t': 0, 'value': [0, 0, 0]}, {'t': 1, 'v': [6, 0, 0]}")
#define GONGS \
    "{'type': 'event', 'keys': [{'t': 0.5, 'event': 'gong'}, {'t': 0, 'event': 'gong', 'target': " \
    "'Director'}]}"

static void put_tracks(const bench *b, const char *tracks)
{
    sky_buf text = {0};
    sky_buf_printf(&text, "{'format': 'skywalker.sequence', 'tracks': [\n%s]}", tracks);
    put_file(b, FILE_NAME, text.data);
    sky_buf_free(&text);
}

static bench *with_tracks(void **state, const char *tracks)
{
    bench *b = *state;
    put_tracks(b, tracks);
    load_game(b, "{'name': 'Box', 'components': {'mesh': {'unlit': true, 'color': '#ffffff'}, 'light': {}}},"
                 "{'name': 'Director', 'components': {'sequencer': {'sequence': '" FILE_NAME
                 "'}}, 'behaviors': [{'source': "
                 "'on event `gong` log frame end\\non event `sequence:end` log `end {other.name}` end'}]},"
                 "{'name': 'Side', 'components': {'camera': {'primary': false}}}");
    return b;
}

static void set_sequencer(bench *b, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': 'Director', 'components': {'sequencer': {%s}}}", fields);
}

static void assert_box_at(const bench *b, double x)
{
    assert_place(place_of(b, "Box"), x, 0, 0);
}

static void assert_value(bench *b, double time, int track, const char *expected)
{
    char path[32];
    snprintf(path, sizeof path, "values.%d.value", track);
    call_tool(b, "sequence_get", "{'sequence': 'Director', 'time': %g}", time);
    assert_result(b, path, expected);
}

static void each_kind_of_field_blends_or_steps(void **state)
{
    bench *b = with_tracks(state, "{'entity': 'Box', 'property': 'mesh.color', 'keys': [{'t': 1, 'value': "
                                  "'#000'}, {'t': 3, 'value': [2, 1, 0]}]},"
                                  "{'entity': 'Box', 'property': 'light.kind', 'keys': [{'t': 0, 'value': "
                                  "'point'}, {'t': 2, 'value': 'spot'}]},"
                                  "{'property': 'environment.exposure', 'keys': [{'t': 0, 'v': 1, 'ease': "
                                  "'ease_in'}, {'t': 4, 'v': 5}]},"
                                  "{'entity': 'Box', 'property': 'transform.scale', 'keys': [{'t': 0, 'v': "
                                  "1}, {'t': 4, 'v': {'x': 3, 'y': 1, 'z': 5}}]}," MOVE(
                                      "{'t': 0, 'v': 0}, {'t': 1, 'v': 0, 'ease': 'auto'}, {'t': 3, 'v': 0}, "
                                      "{'t': 5, 'v': 8}") ","
                                                          "{'entity': 'Box', 'property': 'mesh.visible', "
                                                          "'muted': true, 'keys': [{'t': 0, 'v': false}]}");
    assert_value(b, 0, 0, "'#000000'");
    assert_value(b, 9, 0, "[2,1,0,1]");
    assert_value(b, 1.9, 1, "'point'");
    assert_value(b, 2, 4, "[-0.5,-0.5,-0.5]");
    step_game(b, 120);
    call_tool(b, "entity_get", "{'entity': 'Box'}");
    assert_result(b, "components.light.kind", "'spot'");
    assert_result(b, "components.mesh.visible", "true");
    assert_place(entity_named(b, "Box")->transform.scale, 2, 1, 3);
    assert_near(sky_sim_scene(b->workspace->sim)->environment.exposure, 2, 1e-4);
}

static void it_plays_once_or_loops_by_the_clock_of_its_entity(void **state)
{
    bench *b = with_tracks(state, SLIDE "," GONGS);
    assert_step_says(b, 20, "1");
    assert_box_at(b, 2);
    call_tool(b, "sim_control", "{'action': 'pause_game'}");
    step_game(b, 20);
    assert_box_at(b, 2);
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.5}");
    set_sequencer(b, "'speed': 4");
    assert_step_says(b, 30, "45|end Director");
    assert_box_at(b, 6);
    call_tool(b, "entity_update", "{'entity': 'Box', 'components': {'transform': {'position': 0}}}");
    step_game(b, 1);
    assert_box_at(b, 0);

    set_sequencer(b, "'loop': true");
    call_tool(b, "sequence_play", "{'sequence': '" FILE_NAME "', 'from': 0.75}");
    assert_step_says(b, 30, "79|94");
    assert_box_at(b, 4.5);
    const uint64_t hash = play_hash(b);
    call_tool(b, "sequence_play", "{'sequence': 'Director', 'action': 'stop'}");
    step_game(b, 5);
    assert_box_at(b, 4.5);
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 101}");
    assert_int_equal(play_hash(b), hash);
    assert_replays(b);
}

static void a_script_starts_it_and_a_changed_file_reaches_the_play(void **state)
{
    bench *b = with_tracks(state, SLIDE);
    set_sequencer(b, "'playOnStart': false");
    step_game(b, 10);
    assert_box_at(b, 0);
    call_tool(b, "behavior_set",
              "{'entity': 'Box', 'name': 'Go', 'source': 'on start\\nplay_sequence(find(`Director`), "
              "0.5)\\nplay_sequence(self)\\nend'}");
    assert_step_says(b, 10, "\"Box\" has no sequencer component");
    assert_box_at(b, 4);
    put_tracks(b, MOVE("{'t': 9, 'v': [-1, 0, 0]}"));
    step_game(b, 1);
    assert_box_at(b, -1);
    assert_replays(b);
}

static sky_vec3 shown_halfway(bench *b, const char *name)
{
    sky_error err;
    assert_ok(sky_display_begin_frame(b->workspace->sim, (sky_moment){0.5}, &err), &err);
    const sky_vec3 place = place_of(b, name);
    sky_display_end_frame(b->workspace->sim);
    return place;
}

static void cuts_and_steps_are_not_smeared(void **state)
{
    bench *b = with_tracks(
        state, "{'type': 'shot', 'camera': 'Side', 'keys': [{'shot': 'orbit', 'duration': 1, 'target': "
               "'Box', 'ease': 'linear'},"
               "{'shot': 'static', 'duration': 1, 'target': [0, 1, 0], 'position': [0, 1, -4], 'fov': 30, "
               "'roll': 5}]},"
               "{'type': 'camera', 'keys': [{'t': 0.5, 'camera': 'Side'}]}," MOVE(
                   "{'t': 0, 'v': 0, 'ease': 'step'}, {'t': 1, 'v': [2, 0, 0]}, {'t': 2, 'v': [8, 0, 0]}"));
    step_game(b, 1);
    assert_near(shown_halfway(b, "Side").y, 2, 1e-4);
    assert_ptr_equal(sky_primary_camera(sky_sim_scene(b->workspace->sim)), entity_named(b, "Camera"));
    step_game(b, 29);
    assert_ptr_equal(sky_primary_camera(sky_sim_scene(b->workspace->sim)), entity_named(b, "Side"));
    assert_place(place_of(b, "Side"), 4.2426, 2, 4.2426);
    assert_place(entity_named(b, "Side")->transform.rotation, -18.435, 45, 0);
    assert_true(shown_halfway(b, "Side").x < 4.2);
    step_game(b, 30);
    assert_place(shown_halfway(b, "Side"), 0, 1, -4);
    assert_place(shown_halfway(b, "Box"), 2, 0, 0);
    call_tool(b, "entity_get", "{'entity': 'Side'}");
    assert_result(b, "components.camera.fov", "30");
    assert_result(b, "components.transform.rotation.2", "5");
    step_game(b, 1);
    assert_place(shown_halfway(b, "Box"), 2.05, 0, 0);
}

static void a_faulty_file_is_refused_with_its_place(void **state)
{
    bench *b = with_tracks(state, "");
    const char *const cases[][2] = {
        {"{'typ': 'event'}", ":2: tracks[0].typ does not belong here\nhint: did you mean \"type\""},
        {"{'type': 'evnt'}", "did you mean \"event\""},
        {"{'property': 'position'}", "COMPONENT.FIELD"},
        {"{'property': 'light.range'}", "tracks[0].entity is required"},
        {"{'type': 'shot'}", "camera is required"},
        {"3", "tracks[0] must be an object"},
        {MOVE("\n\n{'v': 1}"), ":4: tracks[0].keys[0].t is required"},
        {MOVE("{'t': 0}"), "value is required"},
        {MOVE("{'t': 0, 'v': 1, 'ease': 'smoth'}"), "did you mean \"smooth\""},
        {"{'type': 'shot', 'camera': 'Side', 'keys': [{'shot': 'pan', 'duration': 0}]}",
         "keys[0].duration must be above 0"},
        {"{'type': 'animation', 'entity': 'Box', 'keys': [{'t': 0, 'params': {'a': 'b'}}]}",
         "params.a must be"},
        {"{", FILE_NAME ":2: "},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        put_tracks(b, cases[i][0]);
        refuse(b, "invalid_sequence", "sequence_get", "{'sequence': 'Director'}");
        assert_says(b, cases[i][1]);
    }
    step_game(b, 5);
    assert_int_equal(result_size(b, "messages"), 1);
    assert_result(b, "messages.0.code", "'invalid_sequence'");
    assert_result(b, "messages.0.count", "1");
}

static void a_track_that_cannot_act_is_reported_once_and_the_rest_go_on(void **state)
{
    bench *b = with_tracks(
        state, "{'entity': 'Nobody', 'property': 'light.range', 'keys': [{'t': 0, 'v': 1}]},"
               "{'entity': 'Box', 'property': 'light.range', 'keys': [{'t': 0, 'v': 'far'}]}," SLIDE);
    assert_step_says(b, 10,
                     FILE_NAME ": tracks[0]: there is no entity \"Nobody\"|" FILE_NAME
                               ": tracks[1]: light.range must be a number, not \"far\"");
    assert_step_says(b, 10, "");
    assert_box_at(b, 2);
    call_tool(b, "sequence_key", "{'sequence': 'Director', 'events': [{'t': 1, 'event': 'x'}]}");
    assert_int_equal(result_size(b, "warnings"), 2);
}

static void tools_build_and_change_a_sequence(void **state)
{
    bench *b = with_tracks(state, "");
    refuse(b, "exists", "sequence_create", "{'path': '" FILE_NAME "'}");
    refuse(b, "invalid_sequence", "file_write",
           "{'path': 'a.sequence.json', 'text': '{\\n\\'traks\\': []}'}");
    assert_says(b, "a.sequence.json:2");
    call_tool(b, "file_write", "{'path': 'b.sequence.json', 'text': '{\\'tracks\\': []}'}");
    refuse(b, "invalid_path", "sequence_create", "{'path': 'a.json'}");
    refuse(b, "invalid_sequence", "sequence_create", "{'path': 'a.sequence.json', 'tracks': [{'kes': []}]}");
    call_tool(b, "sequence_create", "{'path': 'film/walk.sequence.json', 'loop': true}");
    assert_names(b, "Box Director Side Camera walk");
    call_tool(b, "sequence_key",
              "{'sequence': 'walk', 'keys': [{'entity': 'Box', 'property': 'transform.position', 't': 2, "
              "'value': [1, 0, 0]},"
              "{'entity': 1, 'property': 'transform.position', 't': 0}, {'entity': 'Box', 'property': "
              "'transform.position', 't': 2, 'value': [4, 0, 0]}],"
              "'events': [{'t': 1, 'event': 'a'}, {'t': 1, 'event': 'b', 'target': 'Box'}]}");
    assert_result(b, "tracks",
                  "[{'type':'property','keys':2,'entity':'Box','property':'transform.position','span':[0,2]},"
                  "{'type':'event','keys':2,'span':[1,1]}]");
    call_tool(b, "sequence_camera_shot",
              "{'sequence': 'walk', 'camera': 'Side', 'shots': [{'shot': 'crane', 'duration': 2, 'target': "
              "1}, {'shot': 'dolly', 'duration': 1}]}");
    assert_result(b, "length", "3");
    call_tool(b, "sequence_get", "{'sequence': 'film/walk.sequence.json', 'time': 1}");
    assert_result(b, "values", "[{'entity':'Box','property':'transform.position','value':[2,0,0]}]");
    assert_result(b, "camera", "'Side'");
    assert_result(b, "player", "5");

    refuse(b, "unknown_field", "sequence_key",
           "{'sequence': 'walk', 'keys': [{'entity': 'Box', 'property': 'light.rnge', 't': 0, 'value': 1}]}");
    refuse(b, "invalid_value", "sequence_key",
           "{'sequence': 'walk', 'keys': [{'entity': 'Box', 'property': 'transform.position', 't': 0, "
           "'value': true}]}");
    refuse(b, "invalid_arguments", "sequence_key", "{'sequence': 'walk', 'remove': [{}]}");
    call_tool(b, "sequence_key",
              "{'sequence': 'walk', 'remove': [{'type': 'shot'}, {'entity': 'Box', 't': 2}], 'replace': "
              "true, 'duration': 7,"
              "'events': [{'t': 4, 'event': 'c'}]}");
    assert_result(b, "removed", "2");
    assert_result(b, "length", "7");
    assert_result(b, "tracks.1", "{'type':'event','keys':1,'span':[4,4]}");
    call_tool(b, "sequence_play", "{'sequence': 'walk', 'from': 2}");
    assert_result(b, "simulation", "'playing'");
    assert_result(b, "time", "2");
}

static void a_preview_is_only_in_the_picture(void **state)
{
    bench *b = with_tracks(state, SLIDE);
    call_tool(b, "sequence_scrub", "{'sequence': 'Director', 'time': 0.5}");
    char *before = saved_text(b);
    sky_capture picture = take_picture(b);
    assert_color(pixel_at(&picture, 3, 0), 255, 255, 255, 3);
    assert_color(pixel_at(&picture, 0, 0), 0, 0, 0, 3);
    assert_ptr_equal(picture.visible.items[0].entity, entity_named(b, "Box"));
    sky_capture_free(&picture);
    assert_saves_as(b, before);
    free(before);
    step_game(b, 10);
    assert_box_at(b, 1);
}

static uint64_t hash_of_file(const bench *b, const char *name)
{
    sky_buf bytes = {0};
    sky_error err;
    assert_ok(sky_project_read_bytes(&b->workspace->project, S(name), 1 << 20, &bytes, &err), &err);
    const uint64_t hash = sky_hash_text(sky_buf_str(&bytes));
    sky_buf_free(&bytes);
    return hash;
}

static void a_movie_lasts_as_long_as_its_sequence_and_runs_no_script(void **state)
{
    bench *b = with_tracks(state, SLIDE);
    set_sequencer(b, "'playOnStart': false, 'speed': 2");
    call_tool(b, "behavior_set",
              "{'entity': 'Box', 'name': 'Bad', 'source': 'on start\\nplay_sequence(self)\\nend'}");
#define MOVIE "{'sequence': 'Director', 'width': 32, 'samples': 1, 'fps': 4, 'output': 'out', 'simulate': %s}"
    call_tool(b, "movie_render", MOVIE, "false");
    assert_result(b, "frames", "2");
    assert_null(result_at(b, "warnings"));
    assert_result(b, "camera", "'sequence'");
    assert_int_not_equal(hash_of_file(b, "out/frame_0000.png"), hash_of_file(b, "out/frame_0001.png"));
    call_tool(b, "movie_render", MOVIE, "true");
    assert_says(b, "has no sequencer");
    refuse(b, "not_found", "movie_render", "{'sequence': 'intr.sequence.json'}");
    assert_box_at(b, 0);
}

static void a_saved_game_goes_on_as_if_unbroken(void **state)
{
    bench *b = with_tracks(state, SLIDE "," GONGS);
    call_tool(b, "entity_update", "{'entity': 'Director', 'components': {'persist': {}}}");
    step_game(b, 17);
    call_tool(b, "save_game", "{'slot': 'a'}");
    assert_step_says(b, 20, "30");
    const uint64_t hash = play_hash(b);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    step_game(b, 70);
    call_tool(b, "load_game", "{'slot': 'a'}");
    assert_step_says(b, 20, "30");
    assert_int_equal(play_hash(b), hash);
}

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip();
#endif
    bench *b = with_tracks(
        state, SLIDE
        ", {'type': 'shot', 'camera': 'Side', 'keys': [{'shot': 'orbit', 'duration': 9, 'target': 'Box'}]}");
    step_game(b, 2);
    sky_sim *sim = b->workspace->sim;
    const size_t before = test_allocation_count();
    for (int i = 0; i < 28; i++)
        sky_sequences_system.steer(sim, sky_system_state(sim, &sky_sequences_system));
    assert_int_equal(test_allocation_count(), before);
    assert_box_at(b, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_kind_of_field_blends_or_steps),
        GAME_TEST(it_plays_once_or_loops_by_the_clock_of_its_entity),
        GAME_TEST(a_script_starts_it_and_a_changed_file_reaches_the_play),
        GAME_TEST(cuts_and_steps_are_not_smeared),
        GAME_TEST(a_faulty_file_is_refused_with_its_place),
        GAME_TEST(a_track_that_cannot_act_is_reported_once_and_the_rest_go_on),
        GAME_TEST(tools_build_and_change_a_sequence),
        GAME_TEST(a_preview_is_only_in_the_picture),
        GAME_TEST(a_movie_lasts_as_long_as_its_sequence_and_runs_no_script),
        GAME_TEST(a_saved_game_goes_on_as_if_unbroken),
        GAME_TEST(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
