/* sim_trace, sim_teleport, and pictures of the moments between ticks. */
#include "bench.h"

#define WALK "on tick move self by (1, 0, 0) end"
#define OF_X "'entities': ['Hero'], 'properties': ['transform.position.x']"
#define SMALL "'width': 64, 'height': 36, 'samples': 1, 'include_image': false"

static double number_at(const bench *b, const char *path)
{
    assert_true(sky_json_is(result_at(b, path), SKY_JSON_NUMBER));
    return result_at(b, path)->number;
}

static void assert_state(bench *b, const char *name, int frame)
{
    call_tool(b, "sim_control", "{'action': 'status'}");
    assert_says(b, name);
    assert_int_equal(number_at(b, "frame"), frame);
}

static void a_trace_reads_every_kind_of_path(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Hero', 'tags': ['t'], 'components': {'mesh': {'color': '#ff0000'}},"
                  " 'vars': {'stats': {'hp': 3, 'at': [4, 5, 6]}, 'a.b': 7}}");
    call_tool(
        b, "sim_trace",
        "{'entities': ['Hero', 1], 'ticks': 1, 'properties': ['name', 'name', 'enabled', 'tags',"
        " 'mesh.color', 'mesh.color.r', 'vars.stats.hp', 'vars.stats.at.z', 'vars.stats.at.1', 'vars.a.b',"
        " 'vars.stats.at.99999999999999999999', 'vars.unset', 'light.range']}");
    assert_result(
        b, "samples.1",
        "{'tick':1,'time':0.017,'1':{'name':'Hero','enabled':true,'tags':['t'],'mesh.color':'#ff0000',"
        "'mesh.color.r':1,'vars.stats.hp':3,'vars.stats.at.z':6,'vars.stats.at.1':5,'vars.a.b':7,"
        "'vars.stats.at.99999999999999999999':null,'vars.unset':null,'light.range':null}}");
    assert_int_equal(result_size(b, "warnings"), 3);
    assert_says(b, "vars.unset never had a value");
}

static void a_bad_path_is_refused_before_the_play_starts(void **state)
{
    static const struct {
        const char *path, *code, *hint;
    } cases[] = {
        {"position.x", "unknown_component", "\"transform.position.x\""},
        {"rotation", "invalid_arguments", "\"transform.rotation\""},
        {"var.score", "unknown_component", "\"vars\""},
        {"vars.", "invalid_arguments", "\"vars.score\""},
        {"light", "invalid_arguments", "name a field"},
        {"nme", "invalid_arguments", "\"name\""},
        {"mesh.colour", "unknown_field", "\"color\""},
        {"mesh.color.x", "unknown_field", "r, g, b and a"},
        {"mesh.roughness.x", "unknown_field", "\"mesh.roughness\""},
    };
    bench *b = *state;
    load_script(b, WALK);
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i].code, "sim_trace", "{'entities': [1], 'properties': ['%s'], 'restore': false}",
               cases[i].path);
        assert_says(b, cases[i].hint);
    }
    refuse(b, "invalid_arguments", "sim_trace", "{'entities': [], 'properties': ['name']}");
    assert_state(b, "editing", 0);
}

static void a_trace_goes_on_from_a_play_and_leaves_it_running(void **state)
{
    bench *b = *state;
    load_script(b, WALK);
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 5, 'every': 2, 'restore': false}");
    assert_says(b, "0 | 0\n2 | 2\n4 | 4");
    assert_state(b, "paused", 5);
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 3, 'every': 50}");
    assert_says(b, "0 | 5\n3 | 8\n");
    assert_says(b, "every was lowered to 3");
    assert_state(b, "paused", 8);
}

static void keys_last_as_long_as_the_trace(void **state)
{
    bench *b = *state;
    load_script(b, "on key `j` log `jump` end on tick if key(`d`) move self by (1, 0, 0) end end");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 4, 'press': ['j'], 'hold': ['d'], 'restore': false}");
    assert_result(b, "messages.0.text", "'jump'");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 4}");
    assert_says(b, "0 | 4\n4 | 4");
    assert_result(b, "messages", "[]");
}

static void a_long_trace_is_thinned_in_the_text_alone(void **state)
{
    bench *b = *state;
    load_script(b, WALK " on tick if frame == 7000 destroy self end end");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 7200, 'every': 1}");
    assert_int_equal(result_size(b, "samples"), 7201);
    assert_says(b, "\n3600 | 3600\n");
    assert_says(b, "\n7200 | destroyed\n");
}

static void samples_cannot_exhaust_memory(void **state)
{
    bench *b = *state;
    load_script(b, "var big = `x` on start repeat 23 times big += big end end");
    refuse(b, "limit_exceeded", "sim_trace", "{'entities': [1], 'properties': ['vars.big'], 'every': 1}");
    assert_state(b, "editing", 0);
}

static void a_trace_without_memory_still_stops_its_play(void **state)
{
    static const char args[] = "{\"entities\": [1], \"properties\": [\"transform.position\", \"vars.m.k\"],"
                               " \"hold\": [\"d\"], \"ticks\": 40, \"display_hz\": 90}";
    bench *b = *state;
    load_script(b, "var m = {k: 1} " WALK " on frame self.scale.x = 2 end");
    for (size_t nth = 1, struck = true; struck; nth++) {
        sky_result_free(&b->result);
        test_fail_allocation(nth);
        b->result = sky_dispatch_text(b->workspace, sky_str_of("sim_trace"), sky_str_of(args), b->actor);
        struck = test_allocation_failed();
        assert_true(!b->result.is_error || (struck && b->result.code == SKY_ERR_OUT_OF_MEMORY));
        assert_state(b, "editing", 0);
    }
}

static void a_display_trace_shows_frames_and_changes_no_hash(void **state)
{
    bench *b = *state;
    load_script(b, WALK " on frame self.position.y = dt * 120 end");
    call_tool(
        b, "sim_trace",
        "{'entities': [1], 'properties': ['transform.position', 'name'], 'ticks': 30, 'display_hz': 120,"
        " 'every': 3, 'restore': false}");
    assert_result(b, "samples.0",
                  "{'frame':3,'time':0.025,'alpha':0.5,'ticks':0,'1':{'transform.position':"
                  "{'shown':[0.5,1,0],'tick':[1,0,0]},'name':{'shown':'Hero','tick':'Hero'}}}");
    assert_result(b, "display.smoothness",
                  "{'1.transform.position':{'stepJitter':0,'stepJitterWithoutInterpolation':2}}");
    assert_result(b, "display.pacing",
                  "{'frames':60,'alpha':0,'displayDtMs':8.333,'ticksLastFrame':1,'jitterMs':0,"
                  "'jitterMsWithoutInterpolation':8.333,'maxErrorMs':0,'windowFrames':60}");
    uint64_t traced = sky_sim_hash(b->workspace->sim);
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 30}");
    assert_int_equal(sky_sim_hash(b->workspace->sim), traced);
}

static void a_display_trace_ends_its_samples_but_not_its_measuring(void **state)
{
    bench *b = *state;
    load_script(b, WALK " on tick if frame == 590 teleport(self) end end");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 600, 'display_hz': 240}");
    assert_int_equal(result_size(b, "samples"), 2000);
    assert_says(b, "the samples end after 2000");
    assert_true(sky_json_first(result_at(b, "display.smoothness"))->first->number > 0.1);
}

static void the_interpolation_of_a_trace_is_its_own(void **state)
{
    bench *b = *state;
    load_script(b, WALK);
    call_tool(b, "sim_control", "{'action': 'status', 'interpolation': false}");
    call_tool(b, "sim_trace", "{" OF_X ", 'display_hz': 120}");
    assert_result(b, "display.pacing.jitterMs", "8.333");
    call_tool(b, "sim_trace", "{" OF_X ", 'display_hz': 120, 'interpolation': true}");
    assert_says(b, "step jitter 0 as shown");
    call_tool(b, "process_info", "{}");
    assert_result(b, "interpolation.enabled", "false");
}

static void a_breakpoint_ends_a_trace_and_keeps_its_play(void **state)
{
    bench *b = *state;
    static const char *const displays[] = {"'every': 2", "'display_hz': 30"};
    load_script(b, "on tick\\nif key(`d`) move self by (1, 0, 0) end\\nend");
    call_tool(b, "wander_break_set", "{'script': 'Script', 'line': 2, 'condition': 'frame == 5'}");
    for (size_t i = 0; i < SKY_COUNT(displays); i++) {
        call_tool(b, "sim_trace", "{" OF_X ", 'hold': ['d'], %s}", displays[i]);
        assert_result(b, "ticks", "5");
        assert_result(b, "debugger.paused", "true");
        assert_int_equal(result_size(b, "samples"), 3 - i);
        refuse(b, "paused_in_debugger", "sim_trace", "{" OF_X "}");
        call_tool(b, "viewport_capture", "{'alpha': 0.5, " SMALL "}");
        assert_says(b, "because the debugger holds a tick");
        while (sky_sim_is_held(b->workspace->sim))
            call_tool(b, "wander_continue", "{}");
        call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 2}");
        assert_says(b, "0 | 6\n2 | 6");
        call_tool(b, "sim_control", "{'action': 'stop'}");
    }
}

static void load_moving_camera(bench *b)
{
    load_script(b, WALK " on frame self.position.y = 3 log `shake` end");
    call_tool(b, "entity_update", "{'entity': 1, 'components': {'camera': {}}}");
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 9}");
}

static void a_capture_shows_the_moment_that_it_is_asked_for(void **state)
{
    bench *b = *state;
    load_moving_camera(b);
    call_tool(b, "viewport_capture", "{'alpha': 0.25, 'frame_handlers': true, " SMALL "}");
    assert_result(b, "camera.eye", "[8.25,3,0]");
    assert_result(b, "messages.0.text", "'shake'");
    call_tool(b, "process_info", "{}");
    assert_says(b, "the latest frame blended 1 entity and ran 1 frame handler");
    call_tool(b, "viewport_capture", "{" SMALL "}");
    assert_result(b, "camera.eye", "[9,0,0]");

    call_tool(b, "sim_control", "{'action': 'status', 'interpolation': false}");
    call_tool(b, "viewport_capture", "{'alpha': 0.25, " SMALL "}");
    assert_result(b, "camera.eye", "[9,0,0]");
    assert_says(b, "turned interpolation off");
}

static void a_step_that_ends_early_can_be_seen_between_its_ticks(void **state)
{
    bench *b = *state;
    load_moving_camera(b);
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 600, 'until': 'frame == 12'}");
    call_tool(b, "viewport_capture", "{'alpha': 0.5, " SMALL "}");
    assert_result(b, "camera.eye", "[11.5,0,0]");
}

static void a_rewind_through_traces_and_frames_finds_the_same_moment(void **state)
{
    bench *b = *state;
    load_script(b, "on tick if key(`d`) move self by (1, 0, 0) end end on frame self.position.y += 3 end");
    call_tool(b, "entity_update", "{'entity': 1, 'components': {'camera': {}}}");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 5, 'hold': ['d'], 'display_hz': 144, 'restore': false}");
    call_tool(b, "batch",
              "{'operations': [{'tool': 'sim_teleport', 'args': {'entity': 1, 'position': [20, 0, 0]}},"
              " {'tool': 'viewport_capture', 'args': {'frame_handlers': true, " SMALL "}}]}");
    call_tool(b, "sim_trace", "{" OF_X ", 'ticks': 5, 'hold': ['d']}");
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': 8}");
    call_tool(b, "viewport_capture", "{'alpha': 0.5, 'frame_handlers': true, " SMALL "}");
    assert_result(b, "camera.eye", "[22.5,3,0]");
}

static void a_teleport_is_an_edit_that_ends_the_smoothing(void **state)
{
    bench *b = *state;
    load_moving_camera(b);
    call_tool(b, "sim_teleport", "{'entity': 'Hero'}");
    assert_result(b, "position", "[9,0,0]");
    call_tool(b, "viewport_capture", "{'alpha': 0, " SMALL "}");
    assert_result(b, "camera.eye", "[9,0,0]");

    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_teleport", "{'entity': 'Hero', 'position': [1, 2, 3], 'rotation': [0, 90, 0]}");
    assert_says(b, "pos [1, 2, 3] rot [0, 90, 0]");
    call_tool(b, "history", "{'action': 'undo'}");
    assert_says(b, "Teleport Hero");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_trace_reads_every_kind_of_path),
        BENCH_TEST(a_bad_path_is_refused_before_the_play_starts),
        BENCH_TEST(a_trace_goes_on_from_a_play_and_leaves_it_running),
        BENCH_TEST(keys_last_as_long_as_the_trace),
        BENCH_TEST(a_long_trace_is_thinned_in_the_text_alone),
        BENCH_TEST(samples_cannot_exhaust_memory),
        BENCH_TEST(a_trace_without_memory_still_stops_its_play),
        BENCH_TEST(a_display_trace_shows_frames_and_changes_no_hash),
        BENCH_TEST(a_display_trace_ends_its_samples_but_not_its_measuring),
        BENCH_TEST(the_interpolation_of_a_trace_is_its_own),
        BENCH_TEST(a_breakpoint_ends_a_trace_and_keeps_its_play),
        BENCH_TEST(a_capture_shows_the_moment_that_it_is_asked_for),
        BENCH_TEST(a_step_that_ends_early_can_be_seen_between_its_ticks),
        BENCH_TEST(a_rewind_through_traces_and_frames_finds_the_same_moment),
        BENCH_TEST(a_teleport_is_an_edit_that_ends_the_smoothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
