/* What moves by itself in 2D: clips, and the camera. */
#include "flat.h"
#include "render/camera.h"

#define WALKER \
    THING("Hero", "'sprite': {'columns': 4, 'rows': 2}, 'sprite_anim': {'clip': 'walk', 'clips': {" \
                  "'walk': {'frames': '0-2,5', 'events': {'0': 'step', '2': 'step'}}," \
                  "'hit': {'frames': [7, 6], 'fps': 20, 'loop': false}}}")
#define LISTENER \
    "var steps = 0 var ended = [] on anim `step` steps += 1 end on anim `finished` ended.push(data) end "

/* The frames that the Hero shows, one after each `ticks`. */
static void assert_frames(bench *b, int ticks, const char *expected)
{
    for (sky_str rest = S(expected); rest.size > 0;) {
        step_game(b, ticks);
        call_tool(b, "entity_get", "{'entity': 'Hero'}");
        const sky_str frame = sky_str_split(&rest, " ");
        const sky_str shown = sky_json_str(result_at(b, "components.sprite.frame"));
        if (!sky_str_equal(shown, frame))
            fail_msg("frame %s is shown where \"%s\" has %.*s", shown.data, expected, SKY_STR_ARG(frame));
    }
}

static void a_clip_loops_and_sends_its_events(void **state)
{
    bench *b = *state;
    load_game(b, WALKER);
    give_script(b, "Hero", LISTENER);
    assert_frames(b, 6, "1 2 5 0 1");
    assert_result(b, "vars.steps", "3");
    change(b, "Hero", "'sprite_anim': {'playing': false}");
    assert_frames(b, 6, "1 1");
    change(b, "Hero", "'sprite_anim': {'playing': true, 'speed': 2}");
    assert_frames(b, 3, "2 5");
    control(b, "stop");
    assert_has(b, "Hero", "components.sprite.frame", "''");
}

static void play_anim_goes_on_restarts_and_finishes_once(void **state)
{
    bench *b = *state;
    load_game(b, WALKER);
    give_script(b, "Hero",
                LISTENER
                "on key `w` play_anim(self, `walk`) end on key `r` play_anim(self, `walk`, true) end "
                "on key `h` play_anim(self, `hit`) end on key `x` play_anim(self, `wlak`) end");
    assert_frames(b, 13, "2");
    call_tool(b, "sim_input", "{'press': ['w']}");
    assert_frames(b, 1, "2");
    call_tool(b, "sim_input", "{'press': ['r']}");
    assert_frames(b, 1, "0");
    for (int round = 0; round < 2; round++) {
        call_tool(b, "sim_input", "{'press': ['h']}");
        assert_frames(b, 2, "7 6 6 6 6 6");
    }
    assert_result(b, "vars.ended", "['hit','hit']");
    call_tool(b, "sim_input", "{'press': ['x']}");
    step_game(b, 1);
    assert_says(b, "has no clip \"wlak\"");
    assert_says(b, "did you mean \"walk\"");
}

static void frames_come_in_every_form(void **state)
{
    static const char *const forms[][2] = {
        {"{'frames': '3-1, 0'}", "2 1 0 3"},
        {"{'frames': ['idle', 4, '1-2']}", "4 1 2 idle"},
        {"{'frames': 'run_*'}", "run_9 run_10 run_1"},
        {"{'frames': ['*d*e', 'r*9']}", "run_9 idle"},
        {"{}", "run_1 run_9 run_10 idle"},
        {"'5-6'", "6 5"},
    };
    bench *b = *state;
    write_json(
        b, "a.atlas.json",
        "{'image': 'a.png', 'frames': {'run_1': {'rect': [0, 0, 1, 1]}, 'run_10': {'rect': [0, 0, 1, 1]},"
        "'idle': {'rect': [0, 0, 1, 1]}, 'run_9': {'rect': [0, 0, 1, 1]}}}");
    load_game(b, THING("Hero", "'sprite': {'texture': 'a.atlas.json'}"));
    for (size_t i = 0; i < SKY_COUNT(forms); i++) {
        call_tool(b, "entity_update",
                  "{'entity': 'Hero', 'components': {'sprite_anim': {'clip': 'a', 'clips': {'a': %s}}}}",
                  forms[i][0]);
        assert_frames(b, 6, forms[i][1]);
        control(b, "stop");
    }

    change(b, "Hero", "'sprite_anim': {'clips': {'a': {'frames': 'run_*'}}}");
    step_game(b, 4);
    write_json(b, "a.atlas.json", "{'image': 'a.png', 'frames': {'run_7': {'rect': [0, 0, 1, 1]}}}");
    assert_frames(b, 6, "run_7");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 3}");
    assert_has(b, "Hero", "components.sprite.frame", "'run_1'");
}

static void a_faulty_clip_is_reported_once_and_a_wild_one_is_bounded(void **state)
{
    static const char *const faults[][2] = {
        {"{'frames': '0-4000000000'}", "at most 10000 frames"},
        {"{'frames': []}", "has no frames"},
        {"{'frames': [-1]}", "a frame must be"},
        {"{'frames': 'run_*'}", "needs an atlas"},
        {"{'fps': -1}", "\"fps\" must be"},
        {"{'events': {'x': 'y'}}", "events must be"},
    };
    bench *b = *state;
    load_game(b, WALKER);
    for (size_t i = 0; i < SKY_COUNT(faults); i++) {
        call_tool(b, "entity_update",
                  "{'entity': 'Hero', 'components': {'sprite_anim': {'clips': {'walk': %s}}}}", faults[i][0]);
        step_game(b, 3);
        assert_says(b, faults[i][1]);
        step_game(b, 3);
        assert_int_equal(result_size(b, "messages"), 0);
    }
    change(b, "Hero",
           "'sprite_anim': {'speed': 100, 'clips': {'walk': {'fps': 3e38, 'events': {'1': 'step'}}}}");
    give_script(b, "Hero", LISTENER);
    step_game(b, 5);
    assert_has(b, "Hero", "vars.steps", "4");
}

/* The camera */

static sky_view view_of(bench *b, int width, int height)
{
    sky_scene *scene = sky_workspace_scene(b->workspace);
    sky_view view;
    assert_true(sky_view_through(&view, scene, b->workspace->sim, sky_primary_camera(scene), width, height));
    return view;
}

static void assert_camera_at(bench *b, double x, double y)
{
    const sky_vec3 place = sky_primary_camera(sky_workspace_scene(b->workspace))->transform.position;
    assert_near(place.x, x, 1e-3);
    assert_near(place.y, y, 1e-3);
    assert_near(place.z, 10, 0);
}

static void the_view_is_enlarged_by_whole_numbers_and_stays_in_bounds(void **state)
{
    bench *b = *state;
    load_game(b, "");
    change(b, "Camera", "'camera': {'orthographic': false}, 'camera2d': {'zoom': 2}");
    assert_true(view_of(b, 320, 180).orthographic);
    assert_near(view_of(b, 320, 180).half_height, 2.5, 0);
    change(b, "Camera",
           "'transform': {'position': [0.04, 0, 10]}, 'camera2d': {'zoom': 1, 'referenceHeight': 160}");
    assert_near(view_of(b, 640, 320).half_height, 5, 0);
    assert_near(view_of(b, 640, 400).half_height, 6.25, 0);
    assert_near(view_of(b, 160, 80).half_height, 5, 0);
    assert_near(view_of(b, 640, 320).eye.x, 1.0 / 32, 1e-6);
    assert_near(view_of(b, 641, 320).eye.x, 1.5 / 32, 1e-6);
    change(b, "Camera", "'camera2d': {'bounds': [0, 1, 100, 3], 'pixelSnap': false}");
    assert_near(view_of(b, 640, 320).eye.x, 10, 0);
    assert_near(view_of(b, 640, 320).eye.y, 2, 0);
}

static void the_camera_follows_with_lag_slack_and_bounds(void **state)
{
    bench *b = *state;
    load_game(b, THING("Hero", AT(10, 1) "'sprite': {}"));
    change(b, "Camera", "'camera2d': {'follow': 'Hero', 'smoothing': 0.5}");
    step_game(b, 30);
    assert_camera_at(b, 6.3212, 0.6321);
    control(b, "stop");
    change(b, "Camera", "'camera2d': {'smoothing': 0, 'deadZone': [2, 5], 'offset': [1, 0]}");
    step_game(b, 1);
    assert_camera_at(b, 9, 0);
    change(b, "Camera", "'camera2d': {'bounds': [-50, 0, 10, 50]}");
    step_game(b, 1);
    assert_camera_at(b, 10 - 5 * 16 / 9.0, 5);
    give_script(b, "Hero", "on tick self.position = (pow(-1, 0.5), 0, 0) end");
    step_game(b, 2);
    assert_camera_at(b, 10 - 5 * 16 / 9.0, 5);
}

static void a_shake_moves_only_the_view_and_wears_off(void **state)
{
    bench *b = *state;
    load_game(b, THING("Hero", ""));
    give_script(b, "Hero", "on start camera_shake(5) camera_shake(pow(-1, 0.5)) end");
    step_game(b, 1);
    assert_int_equal(result_size(b, "messages"), 0);
    control(b, "stop");
    change(b, "Camera", "'camera2d': {'pixelSnap': false}");
    step_game(b, 3);
    const sky_vec3 eye = view_of(b, 320, 180).eye;
    assert_true(eye.x != 0 && eye.y != 0 && fabsf(eye.x) < 1 && fabsf(eye.y) < 1);
    assert_camera_at(b, 0, 0);
    control(b, "pause_game");
    step_game(b, 60);
    assert_true(sky_vec3_equal(view_of(b, 320, 180).eye, eye));
    control(b, "resume_game");
    step_game(b, 40);
    assert_near(view_of(b, 320, 180).eye.x, 0, 0);
    give_script(b, "Hero", "on start flash(self) end");
    step_game(b, 1);
    assert_says(b, "\"Hero\" has no sprite component");
}

/* Time */

static void each_entity_keeps_its_own_time(void **state)
{
    bench *b = *state;
    load_game(b, WALKER ", " THING("Goal", AT(10, 0) "'sprite': {}"));
    change(b, "Camera", "'camera2d': {'follow': 'Goal', 'smoothing': 0.1}");
    control(b, "play");
    control(b, "pause_game");
    assert_frames(b, 6, "0 0");
    assert_camera_at(b, 0, 0);
    control(b, "resume_game");
    call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.5}");
    assert_frames(b, 6, "0 1");
    assert_camera_at(b, 6.3212, 0);
    change(b, "Hero", "'process': {'mode': 'always', 'clock': 'real'}");
    control(b, "pause_game");
    assert_frames(b, 6, "2 5");
    assert_camera_at(b, 6.3212, 0);
}

static void the_state_is_hashed_and_survives_rewind_and_replay(void **state)
{
    bench *b = *state;
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) { /* two plays that differ only in the way through a frame */
        load_game(b, WALKER);
        step_game(b, 1);
        change(b, "Hero", i ? "'sprite_anim': {'speed': 2}" : "");
        step_game(b, 1);
        change(b, "Hero", "'sprite_anim': {'speed': 1}");
        hashes[i] = sky_sim_hash(b->workspace->sim);
        control(b, "stop");
    }
    assert_int_not_equal(hashes[0], hashes[1]);

    change(b, "Camera", "'camera2d': {'follow': 'Hero'}");
    give_script(b, "Hero",
                LISTENER
                "var last = none on tick " BUSY "self.position += (0.1, 0, 0) if frame % 37 == 0 then "
                "play_anim(self, pick([`hit`, `walk`])) flash(self, 1) camera_shake(0.9) "
                "if last then destroy last end last = spawn(`cube`) last.light2d.flicker = 1 end end");
    step_game(b, 150);
    assert_int_equal(result_size(b, "messages"), 0);
    assert_repeatable(b, 70);
}

static void a_steady_tick_allocates_nothing(void **state)
{
#ifdef SKY_SANITIZE
    skip(); /* the heap keeps no spare blocks */
#endif
    bench *b = *state;
    load_game(b, WALKER ", " THING("Map", "'tilemap': {}"));
    change(b, "Camera", "'camera2d': {'follow': 'Hero'}");
    give_script(b, "Hero",
                "on tick play_anim(self, `walk`) flash(self) let map = find(`Map`) "
                "set_tile(map, (1, -1), 1 - tile_at(map, (1, -1))) end");
    step_game(b, 30);
    sky_error err;
    const size_t before = test_allocation_count();
    for (int i = 0; i < 25; i++)
        assert_ok(sky_sim_tick(b->workspace->sim, &err), &err);
    assert_int_equal(test_allocation_count(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_clip_loops_and_sends_its_events),
        GAME_TEST(play_anim_goes_on_restarts_and_finishes_once),
        GAME_TEST(frames_come_in_every_form),
        GAME_TEST(a_faulty_clip_is_reported_once_and_a_wild_one_is_bounded),
        GAME_TEST(the_view_is_enlarged_by_whole_numbers_and_stays_in_bounds),
        GAME_TEST(the_camera_follows_with_lag_slack_and_bounds),
        GAME_TEST(a_shake_moves_only_the_view_and_wears_off),
        GAME_TEST(each_entity_keeps_its_own_time),
        GAME_TEST(the_state_is_hashed_and_survives_rewind_and_replay),
        GAME_TEST(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
