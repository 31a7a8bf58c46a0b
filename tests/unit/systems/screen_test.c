#include "game.h"

static void watch(bench *b, const char *expression)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1, 'watch': ['%s']}", expression);
}

static void assert_watched(bench *b, const char *expression, float x, float y, float z)
{
    watch(b, expression);
    const sky_json *vector = sky_json_first(result_at(b, "watch"));
    const float expected[] = {x, y, z};
    for (size_t i = 0; i < 3; i++)
        assert_near(sky_json_at(vector, i)->number, expected[i], 1e-4);
}

static void an_orthographic_camera_sends_parallel_rays(void **state)
{
    bench *b = *state;
    load_game(b, "");
    call_tool(b, "sim_input", "{'mouse': {'x': 0.75, 'y': 0.1}, 'viewport': [400, 200]}");
    assert_watched(b, "cursor_ray().origin", 5, 4, 10);
    assert_watched(b, "cursor_ray().direction", 0, 0, -1);
    assert_watched(b, "screen_point((5, 4, 3))", 0.75f, 0.1f, 7);
}

static void a_point_on_the_ray_is_under_the_pointer(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Eye', 'components': {'transform': {'position': [3, 4, 5], 'rotation': [-20, 70, "
                  "10]}, 'camera': {}}}");
    call_tool(b, "sim_input", "{'mouse': {'x': 0.2, 'y': 0.9}}");
    assert_watched(b,
                   "screen_point(cursor_ray().origin + cursor_ray().direction * 9 / "
                   "dot(cursor_ray().direction, forward(find(`Eye`))))",
                   0.2f, 0.9f, 9);
    assert_watched(b, "screen_point((3, 4, 5) - forward(find(`Eye`)) * 2)", 0.5f, 0.5f, -2);
}

static void without_a_camera_there_is_no_answer(void **state)
{
    bench *b = *state;
    load_script(b, "var ray = none var spot = none on tick ray = type_of(cursor_ray()) spot = "
                   "type_of(screen_point(self)) end");
    step_game(b, 1);
    call_tool(b, "entity_get", "{'entity': 'Hero'}");
    assert_result(b, "vars", "{'ray':'none','spot':'none'}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GAME_TEST(an_orthographic_camera_sends_parallel_rays),
        GAME_TEST(a_point_on_the_ray_is_under_the_pointer),
        GAME_TEST(without_a_camera_there_is_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
