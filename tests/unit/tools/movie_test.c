/* movie_render. tests/python/movie_test.py has video, the command line and servers. */
#include "tools/movie/movie.h"

#include <png.h>
#include <stdio.h>

#include "bench.h"

#define TINY "'width': 64, 'height': 36, 'samples': 1, 'quality': 'balanced'"

enum { WIDTH = 64, HEIGHT = 36 };

/* Runner is a white square of 4 pixels, which goes 100 pixels to the right in a second while no key is down.
 */
static void load_race(bench *b)
{
    load_scene(b,
               "{'id': 1, 'name': 'Runner', 'behaviors': [{'name': 'Run', 'source': 'on tick\\n if not "
               "key(`s`) then move self by (100 * dt, 0, 0) end\\nend'}], 'components': {'transform': "
               "{'position': [-24, 0, 0], 'scale': 4}, 'mesh': {'unlit': true, 'color': '#ffffff'}}},"
               "{'id': 2, 'name': 'Camera', 'components': {'transform': {'position': [0, 0, 10]}, 'camera': "
               "{'orthographic': true, 'orthoSize': 18}}}");
    call_tool(b, "environment_update",
              "{'skyMode': 'gradient', 'skyTop': '#000', 'skyHorizon': '#000', 'ground': '#000', 'tonemap': "
              "'none', 'bloomIntensity': 0, 'vignette': 0, 'fogDensity': 0, 'sunIntensity': 0}");
}

/* Where the middle row of a frame is lit. */
typedef struct streak {
    float middle; /* in pixels from the center */
    int width, brightest;
} streak;

static streak streak_in(const bench *b, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/%s", b->folder, name);
    sky_pixel pixels[HEIGHT][WIDTH] = {0};
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path) && png.width == WIDTH && png.height == HEIGHT);
    assert_true(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    streak found = {0};
    for (int x = 0; x < WIDTH; x++) {
        int level = pixels[HEIGHT / 2][x].g;
        found.brightest = SKY_MAX(found.brightest, level);
        found.width += level > 40;
        found.middle += level > 40 ? (float)x + 0.5f - WIDTH / 2.0f : 0;
    }
    found.middle /= (float)found.width;
    return found;
}

static void assert_runner_at(const bench *b, const char *name, float x)
{
    assert_float_equal(streak_in(b, name).middle, x, 0.51f);
}

static void films_between_ticks_and_leaves_the_play_alone(bench *b)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 6}");
    uint64_t hash = sky_sim_hash(b->workspace->sim), revision = b->workspace->revision;
    call_tool(b, "movie_render",
              "{" TINY ", 'simulate': true, 'fps': 25, 'start': 0.08, 'end': 0.2, 'name': 'a/b'}");
    assert_result(b, "outputs", "[{'path':'renders/a_b/frame_####.png','codec':'png'}]");
    assert_result(b, "last_frame", "4");
    assert_runner_at(b, "renders/a_b/frame_0002.png", -16);
    assert_runner_at(b, "renders/a_b/frame_0003.png", -12);
    assert_runner_at(b, "renders/a_b/frame_0004.png", -8);
    assert_null(project_file(b, "renders/a_b/frame_0005.png"));

    call_tool(b, "movie_render", "{" TINY ", 'fps': 2, 'duration': 1, 'output': 'still_#.png'}");
    assert_runner_at(b, "still_1.png", -14);
    assert_true(sky_sim_hash(b->workspace->sim) == hash && b->workspace->revision == revision);
}

static void films_a_replay(bench *b)
{
    call_tool(b, "sim_input", "{'hold': ['s'], 'after': 6}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 18}");
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'race.replay'}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "movie_render", "{" TINY ", 'replay': 'race.replay', 'fps': 10, 'output': 'again'}");
    assert_result(b, "frames", "4");
    assert_runner_at(b, "again/frame_0001.png", -14);
    assert_runner_at(b, "again/frame_0003.png", -4);

    char *text = project_file(b, "race.replay");
    strstr(text, "100 * dt")[1] = '1';
    test_write_file(b->folder, "race.replay", text);
    free(text);
    refuse(b, "replay_differs", "movie_render", "{" TINY ", 'replay': 'race.replay', 'output': 'again'}");
    call_tool(b, "movie_render", "{'action': 'status'}");
    assert_result(b, "state", "'failed'");
}

static void blurs_over_the_time_that_the_shutter_is_open(bench *b)
{
    const char *const timings[] = {"close", "center", "open"};
    for (int i = 0; i < 3; i++) {
        call_tool(b, "movie_render",
                  "{" TINY ", 'simulate': true, 'fps': 5, 'start': 0.2, 'duration': 0.2, 'shutter': 0.8, "
                  "'shutter_samples': 4, 'shutter_timing': '%s', 'output': 'blur_#.png'}",
                  timings[i]);
        assert_runner_at(b, "blur_1.png", (float)(-12 + 8 * i));
        assert_int_equal(streak_in(b, "blur_1.png").width, 16);
        assert_in_range(streak_in(b, "blur_1.png").brightest, 130, 140); /* a quarter of the light */
    }
}

static void resumes_after_whole_frames_only(bench *b)
{
    call_tool(b, "movie_render", "{" TINY ", 'fps': 10, 'output': 'on', 'duration': 0.3}");
    test_write_file(b->folder, "on/frame_0001.png", "\x89PNG\r\n");
    call_tool(b, "movie_render",
              "{" TINY ", 'simulate': true, 'fps': 10, 'output': 'on', 'resume': true, 'duration': 0.4}");
    assert_result(b, "resumed", "2");
    assert_runner_at(b, "on/frame_0001.png", -14);
    assert_runner_at(b, "on/frame_0002.png", -24);
    assert_runner_at(b, "on/frame_0003.png", 6);
}

static void follows_a_target_that_moves(bench *b)
{
    call_tool(b, "movie_render",
              "{" TINY
              ", 'simulate': true, 'fps': 5, 'output': 'chase', 'camera': {'shots': [{'shot': 'crane', "
              "'target': 'Runner', 'height': 0, 'distance': 30, 'duration': 0.4}]}}");
    assert_runner_at(b, "chase/frame_0001.png", 0);
}

/* All in one, since OpenGL is slow to start. */
static void test_what_the_frames_show(void **state)
{
    bench *b = *state;
    load_race(b);
    films_between_ticks_and_leaves_the_play_alone(b);
    films_a_replay(b);
    blurs_over_the_time_that_the_shutter_is_open(b);
    resumes_after_whole_frames_only(b);
    follows_a_target_that_moves(b);
}

/* Cameras. A movie in the background that nobody works on has its route, and draws nothing. */

static void plan_camera(bench *b, const char *camera)
{
    sky_studio_free(&b->workspace->studio);
    sky_studio_work(&b->workspace->studio);
    call_tool(b, "movie_render", "{" TINY ", 'background': true, 'camera': %s}", camera);
}

static sky_pose pose_at(const bench *b, double seconds)
{
    const sky_movie *movie = b->workspace->studio.movie;
    sky_pose pose;
    sky_error err;
    assert_ok(sky_route_pose(&movie->route, seconds, sky_take_scene(&movie->take), &pose, &err), &err);
    return pose;
}

static void assert_point(sky_vec3 found, sky_vec3 expected)
{
    if (!(sky_vec3_distance(found, expected) < 0.01f))
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", found.x, found.y, found.z, expected.x, expected.y,
                 expected.z);
}

static void test_an_ease_shapes_the_way_to_the_next_key(void **state)
{
    bench *b = *state;
    const struct {
        const char *ease;
        float at_a_quarter;
    } cases[] = {{"null", 4},       {"'step'", 0},     {"'smooth'", 2.5f},
                 {"'ease_in'", 1},  {"'ease_out'", 7}, {"[0.25, 0.1, 0.25, 1]", 6.536f},
                 {"'auto'", 4.375f}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        char camera[256];
        snprintf(camera, sizeof camera,
                 "{'keys': [{'t': 1, 'eye': [0, 0, 5], 'fov': 30, 'ease': %s}, {'t': 9, 'eye': [16, 0, 5]}, "
                 "{'t': 5, 'fov': 46}]}",
                 cases[i].ease);
        plan_camera(b, camera);
        assert_result(b, "duration", "9");
        assert_point(pose_at(b, 0).eye, (sky_vec3){0, 0, 5});
        assert_point(pose_at(b, 2).eye, (sky_vec3){cases[i].at_a_quarter, 0, 5});
        assert_float_equal(pose_at(b, 5).fov, 46, 0.001);
        assert_float_equal(pose_at(b, 20).fov, 30, 0.001);
    }
}

static void test_each_shot_moves_about_its_target(void **state)
{
    bench *b = *state;
    load_scene(b,
               "{'id': 1, 'name': 'Box', 'components': {'transform': {'position': [10, 0, 0]}, 'mesh': {}}}");
    const struct {
        const char *shot;
        sky_vec3 first_eye, last_eye, last_sight;
    } cases[] = {
        {"'orbit'", {10, 2, 6}, {16, 2, 0}, {-6, -2, 0}},
        {"'orbit', 'from': 180, 'to': 0, 'radius': 3, 'offset': [0, 1, 0]",
         {10, 3, -3},
         {10, 3, 3},
         {0, -2, -3}},
        {"'dolly'", {10, 1.5f, 8}, {10, 1.5f, 4}, {0, -1.5f, -4}},
        {"'dolly', 'from': [0, 0, 9], 'to': [10, 0, 1]", {0, 0, 9}, {10, 0, 1}, {0, 0, -1}},
        {"'crane', 'angle': 90", {16, 0.5f, 0}, {16, 6, 0}, {-6, -6, 0}},
        {"'track'", {16, 1.5f, 2}, {16, 1.5f, -2}, {-6, -1.5f, 0}},
        {"'static'", {10, 1.6f, 6}, {10, 1.6f, 6}, {0, -1.6f, -6}},
        {"'pan'", {10, 1.6f, 6}, {10, 1.6f, 6}, {-1, 0, -1.732f}},
        {"'pan', 'position': [0, 0, 0], 'from': [0, 0, -1], 'to': 'Box'", {0, 0, 0}, {0, 0, 0}, {1, 0, 0}},
        {"'path', 'points': [[0, 0, 0], [1, 5, 0], [10, 0, 4]]", {0, 0, 0}, {10, 0, 4}, {0, 0, -1}},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        char camera[256];
        snprintf(
            camera, sizeof camera,
            "{'shots': [{'shot': 'static', 'duration': 1}, {'target': 'Box', 'duration': 2, 'shot': %s}]}",
            cases[i].shot);
        plan_camera(b, camera);
        const sky_pose last = pose_at(b, 3);
        assert_point(pose_at(b, 0.99).eye, (sky_vec3){0, 1.6f, 6});
        assert_point(pose_at(b, 1).eye, cases[i].first_eye);
        assert_point(last.eye, cases[i].last_eye);
        assert_point(sky_vec3_normalize(sky_vec3_sub(last.target, last.eye)),
                     sky_vec3_normalize(cases[i].last_sight));
    }
    plan_camera(b,
                "{'shots': [{'shot': 'path', 'duration': 2, 'points': [[0, 0, 0], [3, 1, 0], [6, 0, 0]]}]}");
    assert_point(pose_at(b, 1).eye, (sky_vec3){3, 1, 0});
    assert_point(pose_at(b, 1).target, (sky_vec3){13, 1, 0});
}

static void test_one_movie_at_a_time(void **state)
{
    bench *b = *state;
    call_tool(b, "movie_render", "{'action': 'cancel'}");
    assert_result(b, "state", "'idle'");
    plan_camera(b, "{}");
    assert_result(b, "state", "'rendering'");
    refuse(b, "invalid_state", "movie_render", "{}");
    call_tool(b, "movie_render", "{'action': 'cancel'}");
    assert_result(b, "state", "'cancelled'");
    call_tool(b, "entity_create", "{'name': 'Eye', 'components': {'camera': {'motionBlur': 0.5}}}");
    call_tool(b, "movie_render", "{'background': true, 'simulate': true}");
    assert_result(b, "samples", "{'temporal':8,'spatial':4}");
    assert_result(b, "width", "1920");
    assert_result(b, "frames", "120");
}

static void test_what_cannot_be_filmed_is_refused(void **state)
{
    bench *b = *state;
    load_race(b);
    test_write_file(b->folder, "junk.replay", "{}");
    test_write_file(b->folder, "taken.mp4/file", "");
#define SHOT "'camera': {'shots': [{'duration': 1, 'shot': "
    const char *const cases[][3] = {
        {"'sequence': 'intro.sequence.json'", "unsupported", "plays no sequences"},
        {"'output': '../frames'", "invalid_path", "outside"},
        {"'outputs': ['fine', '.git/a.mp4']", "invalid_path", ".git"},
        {"'output': 'taken.mp4'", "invalid_path", "taken.mp4"},
        {"'output': 'a.png'", "invalid_arguments", "has no #"},
        {"'output': 'main#.sky.json'", "invalid_arguments", "does not end in .png"},
        {"'output': 'a.webm'", "unsupported_codec", "NAME.mp4"},
        {"'output': 'a.mp4', 'codec': 'prores'", "invalid_arguments", "cannot hold"},
        {"'outputs': [{'path': 'a', 'codec': 'hevc'}]", "invalid_arguments", "only be png"},
        {"'outputs': [{'pat': 'a'}]", "invalid_arguments", "outputs[0].pat"},
        {"'output': 'a.mp4', 'outputs': [{'path': 'a.mp4', 'codec': 'hevc'}]", "invalid_arguments", "twice"},
        {"'start': 2, 'end': 1", "invalid_arguments", "no frame"},
        {"'duration': 0", "invalid_arguments", "no frame"},
        {"'replay': 'junk.replay'", "invalid_replay", "junk.replay:1"},
        {"'replay': '/a.replay'", "invalid_path", "outside"},
        {"'camera_entity': 'Camra'", "not_found", "did you mean"},
        {"'camera_entity': 1", "invalid_arguments", "no camera"},
        {"'camera': {'keys': []}", "invalid_arguments", "either keys or shots"},
        {"'camera': {'keys': [{'t': 0}]}", "invalid_arguments", "keys[0].eye is required"},
        {"'camera': {'keys': [{'t': 0, 'eye': [0, 0, 0]}]}", "invalid_arguments", "same point"},
        {SHOT "'pan', 'ease': 'smoth'}]}", "invalid_arguments", "did you mean \"smooth\""},
        {SHOT "'pan', 'ease': [2, 0, 0, 1]}]}", "invalid_arguments", "shots[0].ease"},
        {SHOT "'orbit', 'from': [0, 0, 0]}]}", "invalid_arguments", "from must be a number"},
        {SHOT "'orbit', 'target': 'Nobody'}]}", "not_found", "shots[0]"},
        {SHOT "'orbit', 'radius': 0, 'height': 0}]}", "invalid_arguments", "stands on its target"},
        {SHOT "'dolly', 'to': [0, 0, 1]}]}", "invalid_arguments", "both"},
        {SHOT "'path', 'points': [[0, 0, 0]]}]}", "invalid_arguments", "two or more"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i][1], "movie_render", "{" TINY ", %s}", cases[i][0]);
        assert_says(b, cases[i][2]);
    }
}

static void test_planning_survives_a_lack_of_memory(void **state)
{
    bench *b = *state;
    load_race(b);
    call_tool(b, "sim_input", "{'hold': ['s']}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 2}");
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'race.replay'}");
    sky_str args =
        sky_str_of("{\"replay\": \"race.replay\", \"background\": true, \"width\": 8, \"outputs\": "
                   "[{\"path\": \"a\"}], \"camera\": {\"keys\": [{\"t\": 1, \"eye\": [1, 1, 1]}]}}");
    for (size_t nth = 1, has_failed = true; has_failed; nth++) {
        sky_studio_free(&b->workspace->studio);
        sky_studio_work(&b->workspace->studio);
        test_fail_allocation(nth);
        sky_result result = sky_dispatch_text(b->workspace, sky_str_of("movie_render"), args, "test");
        has_failed = test_allocation_failed();
        if (result.is_error && result.code != SKY_ERR_OUT_OF_MEMORY)
            fail_msg("%s", result.text);
        assert_true(has_failed || !result.is_error);
        sky_result_free(&result);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(test_what_the_frames_show),
        BENCH_TEST(test_an_ease_shapes_the_way_to_the_next_key),
        BENCH_TEST(test_each_shot_moves_about_its_target),
        BENCH_TEST(test_one_movie_at_a_time),
        BENCH_TEST(test_what_cannot_be_filmed_is_refused),
        BENCH_TEST(test_planning_survives_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
