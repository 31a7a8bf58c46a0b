/* A host's own viewport, and its pending calls, through the public headers alone. */
#include <math.h>
#include <pthread.h>
#include <skywalker/host.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

enum { W = 400, H = 300, CX = W / 2, CY = H / 2 };

static void call(SkyEngine *engine, const char *tool, const char *args, const char *part)
{
    const SkyReply *reply = sky_run_tool(engine, tool, args, NULL);
    assert_string_equal(reply->message, "");
    assert_contains(reply->json, part);
    sky_reply_free(reply);
}

static void expect_text(char *text, const char *part)
{
    assert_non_null(text);
    assert_contains(text, part);
    sky_string_free(text);
}

/* Cube 1 is at the origin, seen from the front. The scene's camera sees only cube 2. */
static int start(void **state)
{
    SkyEngine *engine = *state = sky_engine_create(SKY_SOURCE_DIR);
    call(engine, "entity_create", "{\"name\": \"Near\", \"mesh\": \"cube\"}", "");
    call(engine, "entity_create", "{\"name\": \"Far\", \"mesh\": \"cube\", \"position\": [50, 0, 0]}", "");
    call(engine, "entity_create",
         "{\"name\": \"Eye\", \"position\": [50, 0, 5], \"components\": {\"camera\": {}}}", "");
    call(engine, "camera_set", "{\"eye\": [0, 0, 6], \"target\": [0, 0, 0]}", "");
    return 0;
}

static int stop(void **state)
{
    sky_engine_destroy(*state);
    return 0;
}

static void picking_follows_the_camera(void **state)
{
    SkyEngine *engine = *state;
    assert_int_equal(sky_pick(engine, CX, CY, W, H), 1);
    assert_int_equal(sky_pick(engine, CX + 100, CY, W, H), 0);
    sky_camera_pan(engine, 100.0f / H, 0);
    assert_int_equal(sky_pick(engine, CX + 100, CY, W, H), 1);
    sky_set_view_scene_camera(engine, 1);
    assert_int_equal(sky_pick(engine, CX, CY, W, H), 2);
    assert_int_equal(sky_pick(engine, NAN, CY, W, H) + sky_pick(engine, CX, CY, 0, H), 0);
}

static void a_drag_keeps_the_entity_under_the_pointer_and_is_one_edit(void **state)
{
    SkyEngine *engine = *state;
    sky_camera_orbit(engine, 30, 40);
    const uint64_t revision = sky_scene_revision(engine);
    sky_drag_begin(engine, 1, CX, CY, W, H);
    for (int i = 1; i <= 10; i++)
        sky_drag_update(engine, (float)(CX + 12 * i), (float)(CY + 5 * i), W, H);
    assert_int_equal(sky_pick(engine, CX + 120, CY + 50, W, H), 1);
    sky_drag_end(engine);
    assert_int_equal(sky_scene_revision(engine), revision + 1);
    call(engine, "wander_eval", "{\"expression\": \"self.position.y\", \"entity\": 1}", "\"value\":0,");
}

static void the_gizmo_is_found_pulled_and_snapped(void **state)
{
    SkyEngine *engine = *state;
    assert_int_equal(sky_gizmo_hover(engine, CX + 70, CY, W, H), -1);
    sky_set_selection(engine, (const uint64_t[]){1}, 1, NULL);
    assert_int_equal(sky_gizmo_hover(engine, CX + 70, CY + 3, W, H), 0);
    assert_int_equal(sky_gizmo_hover(engine, CX, CY - 70, W, H), 1);
    assert_int_equal(sky_gizmo_hover(engine, CX + 32, CY - 32, W, H), 5);
    assert_int_equal(sky_gizmo_hover(engine, CX, CY, W, H), 6);
    assert_false(sky_gizmo_begin(engine, CX - 70, CY + 70, W, H));

    sky_gizmo_set_mode(engine, 2, 0);
    assert_int_equal(sky_gizmo_mode(engine), 2);
    sky_gizmo_set_snap(engine, 2, 30);
    assert_true(sky_gizmo_begin(engine, CX + 58, CY - 58, W, H));
    sky_gizmo_drag(engine, CX - 55, CY - 60, W, H, 1);
    sky_gizmo_end(engine);
    sky_gizmo_set_mode(engine, 1, 0);
    assert_true(sky_gizmo_begin(engine, CX + 70, CY, W, H));
    sky_gizmo_drag(engine, 2 * (CX + 170), 2 * CY, 2 * W, 2 * H, 1);
    sky_gizmo_end(engine);
    call(engine, "entity_get", "{\"entity\": 1}", "\"position\":[2,0,0],\"rotation\":[0,0,90]");
    call(engine, "history", "{\"action\": \"list\"}", "\"total\":5");
}

static void the_view_shows_the_gizmo_and_is_measured(void **state)
{
    static unsigned char pixels[H][W][3];
    SkyEngine *engine = *state;
    sky_set_selection(engine, (const uint64_t[]){1}, 1, NULL);
    sky_gizmo_hover(engine, CX, CY - 70, W, H);
    assert_int_equal(sky_render_view(engine, pixels, W, H), 0);
    assert_memory_equal(pixels[CY][CX + 70], "\xf2\x60\x6c", 3);
    assert_memory_equal(pixels[CY - 70][CX], "\xff\xe1\x4d", 3);
    expect_text(sky_frame_stats(engine),
                "\"draws\":2,\"triangles\":24,\"lights\":0,\"entities\":3,\"renderer\":\"OpenGL");
    assert_int_equal(sky_render_view(engine, pixels, 0, H), -1);
}

static void none_of_it_minds_a_null_engine(void **state)
{
    (void)state;
    sky_camera_pan(NULL, 1, 1);
    sky_set_view_scene_camera(NULL, 1);
    sky_drag_begin(NULL, 1, 0, 0, W, H);
    sky_drag_update(NULL, 0, 0, W, H);
    sky_drag_end(NULL);
    sky_gizmo_set_mode(NULL, 1, 0);
    sky_gizmo_set_snap(NULL, 1, 1);
    sky_gizmo_drag(NULL, 0, 0, W, H, 0);
    sky_gizmo_end(NULL);
    sky_pending_run(NULL);
    assert_null(sky_pending_finish(NULL, NULL));
    assert_int_equal(sky_pick(NULL, 0, 0, W, H) + sky_gizmo_mode(NULL) + sky_gizmo_begin(NULL, 0, 0, W, H),
                     0);
    assert_int_equal(sky_gizmo_hover(NULL, 0, 0, W, H) + sky_render_view(NULL, NULL, W, H), -2);
    expect_text(sky_frame_stats(NULL), "{}");
    SkyPendingCall *pending;
    expect_text(sky_call_tool_begin(NULL, "engine_info", NULL, NULL, &pending), "\"isError\":true");
}

static void *run_pending(void *pending)
{
    sky_pending_run(pending);
    return NULL;
}

/* The engine goes on meanwhile. Afterwards there is no compiler, so finishing cannot build again. */
static char *call_on_a_thread(SkyEngine *engine, const char *tool, const char *args)
{
    SkyPendingCall *pending;
    assert_null(sky_call_tool_begin(engine, tool, args, "ann", &pending));
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_pending, pending), 0);
    call(engine, "entity_create", "{\"name\": \"Meanwhile\"}", "");
    pthread_join(thread, NULL);

    char compiler[256];
    const char *given = getenv("CC");
    snprintf(compiler, sizeof compiler, "%s", given ? given : "cc");
    setenv("CC", "no-such-compiler", 1);
    char *result = sky_pending_finish(engine, pending);
    setenv("CC", compiler, 1);
    return result;
}

static void a_module_compiles_apart_from_its_engine(void **state)
{
    SkyEngine *engine = sky_engine_create(*state);
    SkyPendingCall *pending;
    expect_text(sky_call_tool_begin(engine, "native_template", NULL, NULL, &pending), "\"isError\":false");
    expect_text(sky_call_tool_begin(engine, "native_build", NULL, NULL, &pending), "native_not_allowed");
    assert_null(pending);

    sky_reply_free(sky_allow_native(engine, SKY_NATIVE_THIS_ENGINE));
    expect_text(call_on_a_thread(engine, "native_build", "{\"force\": true}"), "\"isError\":false");
    expect_text(sky_call_tool_begin(engine, "wander_check", "{\"source\": \"\"}", NULL, &pending),
                "\"ok\":true");
    test_write_file(*state, "native/more.c", "int broken(void) { return }");
    expect_text(call_on_a_thread(engine, "wander_check", "{\"source\": \"\"}"), "more.c:1");
    sky_engine_destroy(engine);
}

#define VIEW_TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        VIEW_TEST(picking_follows_the_camera),
        VIEW_TEST(a_drag_keeps_the_entity_under_the_pointer_and_is_one_edit),
        VIEW_TEST(the_gizmo_is_found_pulled_and_snapped),
        VIEW_TEST(the_view_shows_the_gizmo_and_is_measured),
        cmocka_unit_test(none_of_it_minds_a_null_engine),
        cmocka_unit_test_setup_teardown(a_module_compiles_apart_from_its_engine, test_folder_setup,
                                        test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
