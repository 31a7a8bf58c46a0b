#include "course.h"

bench *new_course(void **state)
{
    bench *b = *state;
    call_tool(b, "scene_new", "{'empty': true}");
    add_block(b, "Floor", (sky_vec3){0, -0.5f, 0}, (sky_vec3){200, 1, 200}, 0);
    return b;
}

void add_entity(bench *b, const char *name, sky_vec3 at, const char *components, const char *more)
{
    call_tool(b, "entity_create", "{'name': '%s', 'position': [%.9g, %.9g, %.9g], 'components': {%s}%s}",
              name, at.x, at.y, at.z, components, more);
}

void add_block(bench *b, const char *name, sky_vec3 at, sky_vec3 size, float roll)
{
    add_entity(b, name, at, "", "");
    call_tool(b, "entity_update",
              "{'entity': '%s', 'components': {'transform': {'rotation': [0, 0, %g]}, 'collider': {'shape': "
              "'box', 'size': [%g, %g, %g]}}}",
              name, roll, size.x, size.y, size.z);
}

void set_components(bench *b, const char *name, const char *components)
{
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {%s}}", name, components);
}

void set_script(bench *b, const char *name, const char *source)
{
    call_tool(b, "behavior_set", "{'entity': '%s', 'name': 'Script', 'source': '%s'}", name, source);
}

sky_entity *entity_named(bench *b, const char *name)
{
    sky_entity *entity = sky_scene_find(sky_workspace_scene(b->workspace), S(name));
    assert_non_null(entity);
    return entity;
}

sky_vec3 place_of(bench *b, const char *name)
{
    return sky_entity_world_position(entity_named(b, name));
}

void assert_place(bench *b, const char *name, sky_vec3 expected, float tolerance)
{
    const sky_vec3 at = place_of(b, name);
    if (!(sky_vec3_distance(at, expected) <= tolerance))
        fail_msg("%s is at (%g, %g, %g), not (%g, %g, %g)", name, at.x, at.y, at.z, expected.x, expected.y,
                 expected.z);
}

void run_ticks(bench *b, int ticks)
{
    sky_error err;
    for (int i = 0; i < ticks; i++)
        assert_ok(sky_sim_tick(b->workspace->sim, &err), &err);
}

void assert_evaluates(bench *b, const char *expression, const char *expected)
{
    call_tool(b, "wander_eval", "{'expression': '%s'}", expression);
    assert_result(b, "value", expected);
}

void assert_logs(bench *b, int ticks, const char *expected)
{
    step_game(b, ticks);
    sky_buf all = {0};
    SKY_JSON_EACH(message, result_at(b, "messages")) {
        const sky_json *count = sky_json_get(message, "count");
        for (int i = 0; i < (count ? (int)count->number : 1); i++)
            sky_buf_printf(&all, "%s%s", all.size ? "; " : "", sky_json_get(message, "text")->string);
    }
    assert_string_equal(all.size ? all.data : "", expected);
    sky_buf_free(&all);
}

uint64_t hash_of_play(const bench *b)
{
    return sky_sim_hash(b->workspace->sim);
}
