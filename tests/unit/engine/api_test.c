/* The public API, through the public headers alone. */
#include <math.h>
#include <skywalker/host.h>

#include "support/test.h"

static int start(void **state)
{
    *state = sky_engine_create(SKY_SOURCE_DIR);
    return *state ? 0 : -1;
}

static int stop(void **state)
{
    sky_engine_destroy(*state);
    return 0;
}

/* The call must succeed, with `part` in its JSON. */
static void call(SkyEngine *engine, const char *tool, const char *args, const char *part)
{
    const SkyReply *reply = sky_run_tool(engine, tool, args, NULL);
    assert_string_equal(reply->message, "");
    assert_contains(reply->json, part);
    sky_reply_free(reply);
}

static void expect_failure(const SkyReply *reply, const char *code)
{
    assert_true(reply->failed);
    assert_string_equal(reply->code, code);
    sky_reply_free(reply);
}

static void play_script(SkyEngine *engine, const char *quoted_source)
{
    sky_buf args = {0};
    sky_buf_printf(&args, "{\"entity\": 1, \"name\": \"Script\", \"source\": \"%s\"}", quoted_source);
    call(engine, "entity_create", "{\"name\": \"Actor\"}", "");
    call(engine, "behavior_set", args.data, "");
    call(engine, "sim_control", "{\"action\": \"play\"}", "");
    sky_buf_free(&args);
}

static void expect_frame(SkyEngine *engine, const char *frame)
{
    call(engine, "sim_control", "{\"action\": \"status\"}", frame);
}

static void a_null_engine_is_harmless(void **state)
{
    (void)state;
    assert_null(sky_engine_create(SKY_SOURCE_DIR "/no such folder"));
    sky_engine_destroy(NULL);
    sky_update(NULL, 1);
    sky_input_key(NULL, "w", 1);
    sky_input_click(NULL, 1);
    sky_input_text(NULL, "a");
    sky_input_mouse_move(NULL, 0, 0, 1, 1);
    sky_input_mouse_button(NULL, 0, 1);
    sky_input_scroll(NULL, 0, 1);
    sky_input_gamepad(NULL, 0, 1, NULL, NULL);
    assert_false(sky_cursor_is_locked(NULL) || sky_quit_is_requested(NULL));
    sky_camera_orbit(NULL, 1, 1);
    sky_camera_zoom(NULL, 2);
    sky_camera_angles(NULL, NULL, NULL);
    sky_set_message_handler(NULL, NULL, NULL);
    sky_reply_free(NULL);
    assert_int_equal(sky_scene_revision(NULL), 0);
    assert_string_equal(sky_play_state(NULL), "editing");
    assert_null(sky_reference(NULL, "tools"));
    sky_string_free(sky_tools_list(NULL));
    sky_string_free(sky_call_tool(NULL, NULL, NULL, NULL));
    expect_failure(sky_run_tool(NULL, "logs", NULL, NULL), "invalid_arguments");
    expect_failure(sky_open_scene(NULL, "a"), "invalid_arguments");
    expect_failure(sky_check_wander(NULL, "a"), "invalid_arguments");
    expect_failure(sky_render_png(NULL, 8, 8, 0, 0), "invalid_arguments");
    expect_failure(sky_serve_mcp(NULL, 0, 1, NULL, 0), "invalid_arguments");
}

static void bad_requests_are_refused(void **state)
{
    expect_failure(sky_run_tool(*state, NULL, NULL, NULL), "unknown_tool");
    expect_failure(sky_check_wander(*state, NULL), "not_found");
    expect_failure(sky_render_png(*state, 0, -1, 0, SKY_RENDER_FRAME_ALL), "invalid_arguments");
    expect_failure(sky_render_png(*state, 16385, 1, 0, 0), "limit_exceeded");
    expect_failure(sky_serve_mcp(*state, -1, -1, NULL, 0), "invalid_arguments");
    expect_failure(sky_serve_mcp(*state, 900, 901, NULL, 0), "io_error");
    assert_null(sky_reference(*state, "recipes"));
}

static void a_tool_answers_with_its_envelope_and_credits_the_actor(void **state)
{
    call(*state, "scene_overview", "", "\"count\":0");
    uint64_t revision = sky_scene_revision(*state);
    char *result = sky_call_tool(*state, "entity_create", "{\"name\": \"Lamp\"}", NULL);
    assert_contains(result, "\"isError\":false");
    assert_contains(result, "\"structuredContent\":{\"id\":1");
    sky_string_free(result);
    assert_true(sky_scene_revision(*state) > revision);
    call(*state, "history", "{\"action\": \"list\"}", "\"actor\":\"user\"");
}

static void a_reply_takes_a_failure_apart(void **state)
{
    call(*state, "scene_new", NULL, "");
    const SkyReply *reply = sky_run_tool(*state, "entity_get", "{\"entity\": \"Cub\"}", NULL);
    assert_contains(reply->message, "Cub");
    assert_string_equal(reply->hint, "did you mean \"Cube\"?");
    assert_null(reply->png);
    expect_failure(reply, "not_found");
}

static void update_plays_what_is_due_and_no_more_than_a_quarter_second(void **state)
{
    sky_update(*state, 1);
    play_script(*state, "on tick end");
    assert_string_equal(sky_play_state(*state), "playing");
    for (int i = 0; i < 144; i++)
        sky_update(*state, 1.0 / 144);
    expect_frame(*state, "\"frame\":60,");
    sky_update(*state, 1.0f / 60);
    expect_frame(*state, "\"frame\":61,");
    sky_update(*state, INFINITY);
    sky_update(*state, NAN);
    sky_update(*state, -1);
    expect_frame(*state, "\"frame\":76,");
    call(*state, "sim_control", "{\"action\": \"pause\"}", "");
    sky_update(*state, 1);
    expect_frame(*state, "\"frame\":76,");
}

static void keep_message(void *context, const char *json, int is_error)
{
    assert_false(is_error);
    sky_buf_puts(context, json);
}

static void a_live_picture_is_the_frame_that_update_has_come_to(void **state)
{
    sky_buf heard = {0};
    sky_set_message_handler(*state, keep_message, &heard);
    play_script(*state,
                "on tick self.position.x += 4 end on frame log [self.position.x, round(dt * 240)] end");
    sky_update(*state, 8.0 / 240);
    sky_update(*state, 1.0 / 240);
    expect_frame(*state, "\"interpolation\":{\"enabled\":true,\"alpha\":0.25}");
    sky_reply_free(sky_render_png(*state, 16, 16, 1, 0));
    assert_int_equal(heard.size, 0);
    sky_reply_free(sky_render_png(*state, 16, 16, 1, SKY_RENDER_LIVE));
    assert_contains(heard.data, "[5, 9]");
    call(*state, "process_info", NULL, "\"pacing\":{\"frames\":2,");

    call(*state, "sim_control", "{\"action\": \"pause\"}", "\"alpha\":1}");
    sky_reply_free(sky_render_png(*state, 16, 16, 1, SKY_RENDER_LIVE));
    assert_contains(heard.data, "[8, 0]");
    sky_buf_free(&heard);
}

static void a_real_time_play_reloads_within_a_quarter_second(void **state)
{
    test_write_file(*state, "a.wander", "var n = 1");
    SkyEngine *engine = sky_engine_create(*state);
    call(engine, "entity_create", "{\"name\": \"Actor\"}", "");
    call(engine, "behavior_set", "{\"entity\": 1, \"name\": \"B\", \"path\": \"a.wander\"}", "");
    call(engine, "sim_control", "{\"action\": \"play\"}", "");
    sky_update(engine, 0.05);
    test_write_file(*state, "a.wander", "var n = 5 on start n += 1 end");
    for (int i = 0; i < 15; i++)
        sky_update(engine, 1.0 / 60);
    call(engine, "entity_get", "{\"entity\": 1}", "\"vars\":{\"n\":2}");
    expect_frame(engine, "\"changedFiles\":[\"a.wander\"]");
    sky_engine_destroy(engine);
}

static void keys_fire_once_and_are_held_until_they_come_up(void **state)
{
    sky_input_key(*state, "w", 1);
    play_script(*state, "var presses = 0 var held = 0 var clicks = 0 on key 'w' presses += 1 end "
                        "on click clicks += 1 end on tick if key('w') then held += 1 end end");
    sky_update(*state, 0.05);
    for (int i = 0; i < 3; i++) {
        sky_input_key(*state, "W", 1);
        sky_update(*state, 1.0 / 60);
    }
    sky_input_key(*state, "w", 0);
    sky_input_click(*state, 1);
    sky_update(*state, 0.05);
    call(*state, "entity_get", "{\"entity\": 1}", "\"presses\":1");
    call(*state, "entity_get", "{\"entity\": 1}", "\"held\":3");
    call(*state, "entity_get", "{\"entity\": 1}", "\"clicks\":1");
}

static void expect_after_a_tick(SkyEngine *engine, const char *vars)
{
    sky_update(engine, 1.0 / 60);
    call(engine, "entity_get", "{\"entity\": 1}", vars);
}

static void the_mouse_and_pads_of_a_window_drive_actions(void **state)
{
    play_script(*state, "var seen = '' on tick seen = str([axis('look'), axis('cursor').x, axis('move').y, "
                        "action('aim'), action('pause')]) + typed_text() end");
    sky_input_mouse_move(*state, 0.5f, 0, 4, 10);
    sky_input_mouse_move(*state, 7, 0, 6, 10);
    sky_input_mouse_button(*state, 1, 1);
    sky_input_gamepad(*state, 2, 1, "Pad", &(SkyGamepad){.left_y = 1, .buttons = 1 << 9});
    sky_input_text(*state, "hé");
    expect_after_a_tick(*state, "[(1, -2, 0), 1, 1, true, true]hé\"");

    sky_input_mouse_button(*state, 1, 0);
    sky_input_gamepad(*state, 2, 0, NULL, NULL);
    sky_input_gamepad(*state, 4, 1, "", &(SkyGamepad){.left_y = 1});
    sky_input_gamepad(*state, -1, 1, "", &(SkyGamepad){.left_y = 1});
    sky_input_mouse_button(*state, 3, 1);
    sky_input_mouse_move(*state, 0, 0, NAN, 0);
    sky_input_text(*state, "\xff");
    expect_after_a_tick(*state, "[(0, 0, 0), 1, 0, false, false]\"");
}

static void a_game_can_ask_its_window_for_the_cursor_and_to_close(void **state)
{
    play_script(*state,
                "on start cursor_lock(true) end on action 'pause' cursor_lock(false) quit_game() end");
    sky_update(*state, 0.05);
    assert_true(sky_cursor_is_locked(*state) && !sky_quit_is_requested(*state));
    sky_input_key(*state, "Escape", 1);
    sky_update(*state, 0.05);
    assert_true(!sky_cursor_is_locked(*state) && sky_quit_is_requested(*state));
    call(*state, "input_map", "{}", "\"quitRequested\":true");
    call(*state, "sim_control", "{\"action\": \"stop\"}", "");
    assert_false(sky_quit_is_requested(*state));
}

static void note_message(void *notes, const char *json, int is_error)
{
    sky_buf_printf(notes, "%d %s\n", is_error, json);
}

static void the_handler_hears_logs_and_errors(void **state)
{
    sky_buf notes = {0};
    sky_set_message_handler(*state, note_message, &notes);
    play_script(*state, "var zero = 0 on tick log 'hello' log 1 / zero end");
    sky_update(*state, 1.0 / 60);
    assert_contains(sky_buf_str(&notes).data, "0 {\"kind\":\"log\"");
    assert_contains(sky_buf_str(&notes).data, "1 {\"kind\":\"runtime_error\"");

    sky_buf_free(&notes);
    sky_set_message_handler(*state, NULL, NULL);
    sky_update(*state, 1.0 / 60);
    assert_int_equal(notes.size, 0);
}

static void the_camera_turns_within_its_limits(void **state)
{
    float start_yaw, yaw, pitch;
    sky_camera_angles(*state, &start_yaw, NULL);
    sky_camera_orbit(*state, 10, 1000);
    sky_camera_orbit(*state, NAN, 0);
    sky_camera_angles(*state, &yaw, &pitch);
    assert_float_equal(yaw, start_yaw + 10, 1e-4);
    assert_true(pitch > 80 && pitch < 90);
}

static void expect_visible(SkyEngine *engine, unsigned flags, const char *visible)
{
    const SkyReply *reply = sky_render_png(engine, 32, 32, 1, flags);
    assert_contains(reply->json, visible);
    assert_memory_equal(reply->png, "\x89PNG", 4);
    sky_reply_free(reply);
}

static void framing_lasts_one_picture_and_zooming_stays(void **state)
{
    call(*state, "entity_create", "{\"name\": \"Far\", \"mesh\": \"cube\", \"position\": [40, 0, 60]}", "");
    expect_visible(*state, SKY_RENDER_FRAME_ALL, "\"visible\":1");
    expect_visible(*state, 0, "\"visible\":0");
    sky_camera_zoom(*state, 20);
    sky_camera_zoom(*state, NAN);
    expect_visible(*state, 0, "\"visible\":1");
}

static void a_failed_allocation_is_a_reply_or_a_null(void **state)
{
    (void)state;
    for (size_t nth = 1, struck = true; struck; nth++) {
        test_fail_allocation(nth);
        SkyEngine *engine = sky_engine_create(SKY_SOURCE_DIR);
        const SkyReply *reply = sky_run_tool(engine, "entity_create", "{\"name\": \"Lamp\"}", NULL);
        sky_string_free(sky_call_tool(engine, "scene_overview", NULL, NULL));
        sky_string_free(sky_tools_list(engine));
        struck = test_allocation_failed();
        if (engine && reply->failed)
            assert_string_equal(reply->code, "out_of_memory");
        sky_reply_free(reply);
        sky_engine_destroy(engine);
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
    const struct CMUnitTest tests[] = {
        TEST(a_null_engine_is_harmless),
        TEST(bad_requests_are_refused),
        TEST(a_tool_answers_with_its_envelope_and_credits_the_actor),
        TEST(a_reply_takes_a_failure_apart),
        TEST(update_plays_what_is_due_and_no_more_than_a_quarter_second),
        TEST(a_live_picture_is_the_frame_that_update_has_come_to),
        TEST(keys_fire_once_and_are_held_until_they_come_up),
        TEST(the_mouse_and_pads_of_a_window_drive_actions),
        TEST(a_game_can_ask_its_window_for_the_cursor_and_to_close),
        TEST(the_handler_hears_logs_and_errors),
        TEST(the_camera_turns_within_its_limits),
        TEST(framing_lasts_one_picture_and_zooming_stays),
        TEST(a_failed_allocation_is_a_reply_or_a_null),
        cmocka_unit_test_setup_teardown(a_real_time_play_reloads_within_a_quarter_second, test_folder_setup,
                                        test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
