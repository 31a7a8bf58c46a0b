#include "base/file.h"
#include "bench.h"

#define SMALL "'width': 64, 'height': 36, 'samples': 1"

static void load_cube_and_camera(bench *b)
{
    load_scene(
        b, "{'id': 1, 'name': 'Crate', 'components': {'transform': {'position': [4, 0, 0]}, 'mesh': {}}},"
           "{'id': 2, 'name': 'Lens', 'components': {'transform': {'position': [4, 0, 7]}, 'camera': {}}}");
}

static void a_capture_lists_what_it_shows(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "viewport_capture", "{'view': 'scene', " SMALL "}");
    assert_result(b, "visible", "[{'id':1,'name':'Crate','box':[30,16,4,4],'distance':7,'coverage':0.007}]");
    assert_result(b, "camera.eye", "[4,0,7]");
    assert_says(b, "#1 Crate box [30,16,4,4] dist 7");
    assert_memory_equal(b->result.png.data, "\x89PNG", 4);

    call_tool(b, "viewport_capture", "{'include_image': false, " SMALL "}");
    assert_int_equal(b->result.png.size, 0);
}

static void the_view_comes_from_the_arguments_or_the_play(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "camera_set", "{'eye': [0, 0, 5], 'target': [0, 0, 0]}");
    call_tool(b, "viewport_capture", "{'eye': [9, 0, 0], 'fov': 20, " SMALL "}");
    assert_result(b, "camera.eye", "[9,0,0]");
    call_tool(b, "viewport_capture", "{" SMALL "}");
    assert_result(b, "camera.eye", "[0,0,5]");
    call_tool(b, "viewport_capture", "{'camera_entity': 'Lens', " SMALL "}");
    assert_result(b, "camera.eye", "[4,0,7]");
    refuse(b, "invalid_arguments", "viewport_capture", "{'camera_entity': 'Crate'}");
    refuse(b, "invalid_arguments", "viewport_capture", "{'eye': [1, 2, 3], 'target': [1, 2, 3]}");

    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "viewport_capture", "{" SMALL "}");
    assert_result(b, "camera.eye", "[4,0,7]");
}

static void no_argument_is_ignored_in_silence(void **state)
{
    bench *b = *state;
    call_tool(
        b, "viewport_capture",
        "{'view': 'scene', 'fov': 30, 'aperture': 2, 'focus_distance': 2, 'tilt_shift': 1, 'clay': true, "
        "'debug_view': 'depth', 'quality': 'fast', 'alpha': 0.5, 'frame_handlers': true, " SMALL "}");
    assert_int_equal(result_size(b, "warnings"), 4);
}

static void a_picture_is_saved_only_as_a_png_inside_the_project(void **state)
{
    bench *b = *state;
    call_tool(b, "viewport_capture", "{'save_path': 'shots/a.png', " SMALL "}");
    sky_buf saved = {0};
    sky_error err;
    assert_ok(
        sky_file_read(sky_arena_printf(&b->result.arena, "%s/shots/a.png", b->folder), 1 << 20, &saved, &err),
        &err);
    assert_true(sky_str_equal(sky_buf_str(&saved), b->result.png));
    sky_buf_free(&saved);
    refuse(b, "invalid_path", "viewport_capture", "{'save_path': '../a.png', " SMALL "}");
    refuse(b, "invalid_path", "viewport_capture", "{'save_path': 'main.sky.json', " SMALL "}");
}

static void a_long_list_says_how_to_read_on(void **state)
{
    bench *b = *state;
    for (int i = 0; i < 300; i++)
        call_tool(b, "entity_create", "{'name': 'Crate', 'mesh': 'cube'}");
    call_tool(b, "viewport_capture", "{" SMALL "}");
    assert_result(b, "total", "300");
    assert_says(b, "of 300 in total: call again with offset");
    assert_says(b, "(hidden)");
    call_tool(b, "viewport_capture", "{'offset': 299, " SMALL "}");
    assert_says(b, "#300 Crate");
}

static void camera_arguments_apply_in_order(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "camera_set", "{'frame': 'all', 'yaw': 450, 'pitch': 0, 'distance': 3}");
    assert_result(b, "target", "[4,0,0]");
    assert_result(b, "eye", "[7,0,0]");
    call_tool(b, "camera_set", "{'frame': 'Lens', 'pitch': 120, 'distance': 0}");
    assert_result(b, "target", "[4,0,7]");
    assert_result(b, "pitch", "89");
    assert_result(b, "distance", "0.2");
    refuse(b, "not_found", "camera_set", "{'frame': 'Nobody'}");
}

static void a_pick_sees_what_the_editors_camera_shows(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'components': {'transform': {'scale': 100}, 'mesh': {'mesh': 'sphere'}}},"
                  "{'id': 2, 'components': {'transform': {'position': [0, 0, -3]}, 'mesh': {}}},"
                  "{'id': 3, 'components': {'transform': {'scale': [-1, 1, 1]}, 'mesh': {'mesh': 'quad'}}},"
                  "{'id': 4, 'components': {'transform': {'position': [4, 0, 0], 'rotation': [0, 180, 0]},"
                  " 'mesh': {'mesh': 'quad', 'billboard': true}}}");
    call_tool(b, "camera_set", "{'eye': [0, 0, 10], 'target': [0, 0, 0]}");
    call_tool(b, "viewport_pick", "{'x': 384, 'y': 216}");
    assert_result(b, "entity", "3");
    call_tool(b, "viewport_pick", "{'x': 93, 'y': 50, 'width': 100, 'height': 100}");
    assert_result(b, "entity", "4");
    call_tool(b, "viewport_pick", "{'x': 1e30, 'y': 0}");
    assert_result(b, "entity", "null");
    assert_says(b, "outside the picture");

    call_tool(b, "transform", "{'entity': 3, 'rotation': [0, 180, 0]}");
    call_tool(b, "viewport_pick", "{'x': 384, 'y': 216}");
    assert_result(b, "entity", "2");
    assert_null(b->workspace->viewport.renderer);
}

static void four_views_measure_their_subject(void **state)
{
    bench *b = *state;
    call_tool(b, "viewport_multi", "{'size': 96}");
    assert_result(b, "extent", "[0,0,0]");

    load_cube_and_camera(b);
    call_tool(b, "viewport_multi", "{'size': 96, 'focus': 'Crate', 'annotate': true}");
    assert_result(b, "center", "[4,0,0]");
    assert_result(b, "extent", "[1,1,1]");
    assert_result(b, "span", "1.25");
    assert_memory_equal(b->result.png.data + 16, "\0\0\0\xc2\0\0\0\xc2", 8); /* 194 by 194 */
    call_tool(b, "viewport_multi", "{'size': 96, 'focus': 'Lens'}");
    assert_result(b, "center", "[4,0,7]");
    refuse(b, "invalid_path", "viewport_multi", "{'save_path': 'main.sky.json'}");
}

static void the_selection_holds_only_what_exists(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "selection_set", "{'entities': ['Lens', 1, '#2']}");
    assert_result(b, "selection", "[2,1]");
    call_tool(b, "scene_overview", "{}");
    assert_result(b, "selection", "[2,1]");
    assert_says(b, "selected: #2 Lens, #1 Crate");

    call_tool(b, "entity_delete", "{'entity': 'Lens'}");
    call_tool(b, "selection_get", "{}");
    assert_result(b, "selection", "[1]");
    call_tool(b, "selection_set", "{'entities': []}");
    call_tool(b, "selection_get", "{}");
    assert_says(b, "nothing is selected");

    call_tool(b, "selection_set", "{'entities': [1]}");
    load_cube_and_camera(b);
    call_tool(b, "selection_get", "{}");
    assert_result(b, "selection", "[]");
}

static void a_failure_leaves_the_selection_alone(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "selection_set", "{'entities': [1]}");
    refuse(b, "not_found", "selection_set", "{'entities': [2, 'Nobody']}");
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'selection_set', 'args': {'entities': [2]}},"
           " {'tool': 'selection_set', 'args': {'entities': []}}, {'tool': 'entity_get'}]}");
    call_tool(b, "selection_get", "{}");
    assert_result(b, "selection", "[1]");
}

static void an_id_from_a_play_does_not_select_a_later_entity(void **state)
{
    bench *b = *state;
    call_tool(b, "sim_control", "{'action': 'play'}");
    call_tool(b, "entity_create", "{'name': 'Passing'}");
    call_tool(b, "selection_set", "{'entities': ['Passing']}");
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "entity_create", "{'name': 'Lasting'}");
    call_tool(b, "selection_get", "{}");
    assert_result(b, "selection", "[]");
}

static void the_live_view_keeps_its_quality_and_debug_view(void **state)
{
    bench *b = *state;
    call_tool(b, "viewport_quality", "{}");
    assert_result(b, "quality", "'fast'");
    call_tool(b, "viewport_quality", "{'quality': 'balanced'}");
    refuse(b, "invalid_arguments", "viewport_quality", "{'quality': 'best'}");
    call_tool(b, "viewport_quality", "{}");
    assert_result(b, "quality", "'balanced'");

    call_tool(b, "viewport_debug_view", "{'view': 'unshaded'}");
    refuse(b, "invalid_arguments", "viewport_debug_view", "{'view': 'normal'}");
    assert_says(b, "normals");
    call_tool(b, "viewport_debug_view", "{'list': true}");
    assert_result(b, "view", "'albedo'");
    for (size_t view = 0; view <= SKY_VIEW_LIGHT_COMPLEXITY; view++)
        assert_int_equal(sky_debug_view_names[view].view, view);
    assert_result(b, "views.2.view", "'normals'");
    assert_result(b, "views.2.kind", "'surface'");
    call_tool(b, "viewport_debug_view", "{'view': 'impostors'}");
    assert_result(b, "view", "'final'");
    assert_int_equal(result_size(b, "warnings"), 1);
}

static void perf_stats_counts_what_is_in_view_and_draws_only_when_asked(void **state)
{
    bench *b = *state;
    load_cube_and_camera(b);
    call_tool(b, "environment_update", "{'sunIntensity': 0}");
    call_tool(b, "entity_create", "{'name': 'Twin', 'mesh': 'cube', 'position': [5, 0, 0]}");
    call_tool(b, "perf_stats", "{'view': 'scene'}");
    assert_result(b, "drawCalls", "1");
    assert_result(b, "gpu.triangles", "24");
    assert_result(b, "entities", "3");
    assert_result(b, "meshEntities", "2");
    assert_null(result_at(b, "benchmark"));
    assert_null(b->workspace->viewport.renderer);

    call_tool(b, "perf_stats",
              "{'view': {'eye': [0, 0, 9], 'target': [0, 0, 20]}, 'frames': 2, 'width': 64, 'height': 64}");
    assert_result(b, "drawCalls", "0");
    assert_result(b, "benchmark.frames", "2");
    assert_true(result_at(b, "benchmark.gpuMsMin")->number <= result_at(b, "benchmark.wallMsAvg")->number);
    refuse(b, "invalid_arguments", "perf_stats", "{'view': 'top'}");
    refuse(b, "invalid_arguments", "perf_stats", "{'view': {'eyes': [0, 0, 1]}}");
}

static void the_sun_is_aligned_to_a_turned_panorama(void **state)
{
    bench *b = *state;
    refuse(b, "invalid_arguments", "environment_update", "{'align_sun_to_hdri': true}");
    /* The brightest of its texels is 45 degrees to the right of -Z. */
    test_write_file(b->folder, "a.hdr", "#?RADIANCE\n\n-Y 1 +X 4\naaaxaaaxaaazaaax");
    call_tool(b, "environment_update", "{'hdri': 'a.hdr', 'hdriRotation': 30, 'align_sun_to_hdri': true}");
    assert_float_equal((float)result_at(b, "sunAzimuth")->number, 165, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_capture_lists_what_it_shows),
        BENCH_TEST(the_view_comes_from_the_arguments_or_the_play),
        BENCH_TEST(no_argument_is_ignored_in_silence),
        BENCH_TEST(a_picture_is_saved_only_as_a_png_inside_the_project),
        BENCH_TEST(a_long_list_says_how_to_read_on),
        BENCH_TEST(camera_arguments_apply_in_order),
        BENCH_TEST(a_pick_sees_what_the_editors_camera_shows),
        BENCH_TEST(the_live_view_keeps_its_quality_and_debug_view),
        BENCH_TEST(perf_stats_counts_what_is_in_view_and_draws_only_when_asked),
        BENCH_TEST(the_sun_is_aligned_to_a_turned_panorama),
        BENCH_TEST(four_views_measure_their_subject),
        BENCH_TEST(the_selection_holds_only_what_exists),
        BENCH_TEST(a_failure_leaves_the_selection_alone),
        BENCH_TEST(an_id_from_a_play_does_not_select_a_later_entity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
