/* The tools that edit entities and the environment. */
#include "bench.h"

static void create_takes_shorthands_over_components(void **state)
{
    bench *b = *state;
    call_tool(b, "entity_create", "{'name': 'Yard'}");
    call_tool(b, "entity_create",
              "{'name': 'Lamp', 'parent': 'Yard', 'color': '#FF8000', 'position': [1, 2.005, 3], 'scale': "
              "[2, 2, 2],"
              " 'tags': ['prop', 'lit'], 'vars': {'watts': 40},"
              " 'components': {'mesh': {'color': '#000', 'metallic': 1}, 'light': {'kind': 'spot'}}}");
    assert_says(b,
                "created #2 Lamp (cube #ff8000; spot light) pos [1, 2.01, 3] scale [2, 2, 2] tags: prop lit");
    assert_result(b, "parent", "1");
    assert_result(b, "vars", "{'watts':40}");
    assert_result(b, "components.mesh.metallic", "1");
    assert_result(b, "components.transform.position", "[1,2.005,3]");
}

static void create_refuses_bad_data_and_keeps_the_id(void **state)
{
    bench *b = *state;
    refuse(b, "invalid_value", "entity_create", "{'name': ''}");
    refuse(b, "invalid_arguments", "entity_create", "{'name': 'A', 'mesh': 'sphre'}");
    assert_says(b, "did you mean \"sphere\"?");
    refuse(b, "invalid_value", "entity_create", "{'name': 'A', 'color': 'red'}");
    refuse(b, "unknown_component", "entity_create", "{'name': 'A', 'components': {'ligt': {}}}");
    refuse(b, "unknown_field", "entity_create", "{'name': 'A', 'components': {'light': {'rang': 1}}}");
    call_tool(b, "entity_create", "{'name': 'A', 'color': '', 'mesh': '', 'parent': 0}");
    assert_result(b, "id", "1");
    assert_null(result_at(b, "components.mesh"));
}

static void get_gives_json_alone_and_pages_a_long_one(void **state)
{
    bench *b = *state;
    call_tool(b, "entity_create", "{'name': 'Book', 'vars': {'text': '%020000d'}}", 1);
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_int_equal(b->result.text[0], '{');
    assert_says(b, "repeat the call with text_offset");
    assert_int_equal(result_size(b, "vars.text"), 20000);
    call_tool(b, "entity_get", "{'entity': 1, 'text_offset': 19000}");
    assert_says(b, "\"transform\"");
}

static void update_merges_and_echoes_what_it_set(void **state)
{
    bench *b = *state;
    load_scene(b,
               "{'name': 'Torch', 'tags': ['a'], 'vars': {'hp': 3, 'old': 1}, 'components': {'mesh': {}}}");
    call_tool(b, "entity_update",
              "{'entity': 1, 'name': 'Beacon', 'enabled': false, 'unique': true, 'tags': ['b'],"
              " 'vars': {'old': null}, 'components': {'mesh': null, 'camera': {'fov': 5000}}}");
    assert_says(b, "updated #1 Beacon (camera) pos [0, 0, 0] tags: b [disabled] [unique]");
    assert_says(b, "now {\"vars\":{\"old\":null},\"components\":{\"mesh\":null,\"camera\":{\"fov\":1");
    assert_result(b, "vars", "{'hp':3}");
    assert_result(b, "renamed.from", "'Torch'");
    assert_int_equal(result_size(b, "warnings"), 1);
}

static void a_refused_update_changes_nothing(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Ship'}, {'name': 'Mast', 'parent': 1}");
    char *before = scene_text(b);
    refuse(b, "invalid_hierarchy", "entity_update", "{'entity': 'Ship', 'name': 'Wreck', 'parent': 'Mast'}");
    refuse(b, "invalid_value", "entity_update",
           "{'entity': 1, 'tags': ['x'], 'components': {'transform': null}}");
    assert_scene_is(b, before);
    free(before);
    call_tool(b, "entity_update", "{'entity': 'Mast', 'parent': 0}");
    assert_result(b, "parent", "0");
}

static void transform_sets_before_it_shifts(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Crane', 'components': {'transform': {'position': [10, 0, 0], 'scale': 2}}},"
                  "{'name': 'Hook', 'parent': 1}");
    call_tool(b, "transform",
              "{'entity': 2, 'translate': [1, 1, 1], 'position': [5, 0, 0], 'rotate': [0, 10, 0],"
              " 'rotation': [0, 80, 0], 'scale': [1, 2, 1]}");
    assert_result(b, "", "{'entity':2,'position':[6,1,1],'rotation':[0,90,0],'scale':[1,2,1],'revision':2}");
    call_tool(b, "transform", "{'entity': 2, 'position': [6, 2, 4], 'space': 'world'}");
    assert_result(b, "position", "[-2,1,2]");

    refuse(b, "invalid_value", "transform",
           "{'entity': 2, 'position': [3e38, 0, 0], 'translate': [3e38, 0, 0]}");
    call_tool(b, "transform", "{'entity': 1, 'scale': [0, 1, 1]}");
    refuse(b, "invalid_value", "transform", "{'entity': 2, 'position': [6, 2, 4], 'space': 'world'}");
}

static void delete_takes_the_subtree(void **state)
{
    bench *b = *state;
    load_scene(
        b,
        "{'name': 'Cart'}, {'name': 'Wheel', 'parent': 1}, {'name': 'Bolt', 'parent': 2}, {'name': 'Road'}");
    call_tool(b, "entity_delete", "{'entity': 'Cart'}");
    assert_result(b, "deleted", "3");
    assert_says(b, "deleted #1 Cart and its 2 descendants");
    assert_names(b, "Road");
    refuse(b, "not_found", "entity_delete", "{'entity': 2}");
}

static void duplicates_are_numbered_and_offset(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Post'}, {'name': 'Cap', 'parent': 1}");
    call_tool(b, "entity_duplicate", "{'entity': 'Post', 'count': 2, 'offset': [0, 0, 1.5]}");
    assert_result(b, "created", "[3,5]");
    assert_says(b, "#5 Post copy 2 pos [0, 0, 3]");
    call_tool(b, "entity_duplicate", "{'entity': 2, 'name': 'Hat'}");
    assert_names(b, "Post Cap Post copy 1 Cap Post copy 2 Cap Hat");
}

static void each_source_is_copied_once(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'A'}, {'name': 'B', 'parent': 1}, {'name': 'C'}");
    refuse(b, "invalid_arguments", "entity_duplicate", "{'entities': []}");
    refuse(b, "invalid_arguments", "entity_duplicate", "{'entities': [1, 3], 'name': 'D'}");
    call_tool(b, "entity_duplicate", "{'entity': 3, 'entities': [2, 1, 3]}");
    assert_names(b, "A B C C copy A copy B");
    call_tool(b, "entity_duplicate", "{'entities': [1, 3, 4], 'count': 100}");
    assert_int_equal(result_size(b, "created"), 300);
    assert_says(b, "more of 300");
}

static void duplicate_knows_the_limit_before_it_starts(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Wood'}, {'name': 'Grove', 'parent': 1}, {'name': 'Tree', 'parent': 2}");
    call_tool(b, "entity_duplicate", "{'entity': 'Tree', 'count': 100}");
    call_tool(b, "entity_duplicate", "{'entity': 'Grove', 'count': 100}");
    refuse(b, "limit_exceeded", "entity_duplicate", "{'entity': 'Wood', 'count': 100}");
}

static void the_environment_takes_a_preset_then_fields(void **state)
{
    bench *b = *state;
    call_tool(b, "environment_update",
              "{'exposure': '2', 'preset': 'night', 'tonemap': 'agx', 'ambient': null}");
    assert_result(b, "exposure", "2");
    assert_says(b, "\"tonemap\":\"agx\"");
    call_tool(b, "environment_get", "{}");
    assert_says(b, "\"exposure\":2,");
    refuse(b, "invalid_arguments", "environment_update", "{'exposur': 1}");
    assert_says(b, "did you mean \"exposure\"?");
    refuse(b, "invalid_value", "environment_update", "{'skyTop': 'blue'}");
}

static void presets_are_in_range_and_leave_no_trace(void **state)
{
    bench *b = *state;
    call_tool(b, "environment_update", "{'preset': 'noon'}");
    char *noon = scene_text(b);
    const char *const presets[] = {"sunset", "night", "overcast", "studio", "noon"};
    for (size_t i = 0; i < SKY_COUNT(presets); i++) {
        call_tool(b, "environment_update", "{'preset': '%s'}", presets[i]);
        assert_null(result_at(b, "warnings"));
    }
    assert_scene_is(b, noon);
    free(noon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(create_takes_shorthands_over_components),
        BENCH_TEST(create_refuses_bad_data_and_keeps_the_id),
        BENCH_TEST(get_gives_json_alone_and_pages_a_long_one),
        BENCH_TEST(update_merges_and_echoes_what_it_set),
        BENCH_TEST(a_refused_update_changes_nothing),
        BENCH_TEST(transform_sets_before_it_shifts),
        BENCH_TEST(delete_takes_the_subtree),
        BENCH_TEST(duplicates_are_numbered_and_offset),
        BENCH_TEST(each_source_is_copied_once),
        BENCH_TEST(duplicate_knows_the_limit_before_it_starts),
        BENCH_TEST(the_environment_takes_a_preset_then_fields),
        BENCH_TEST(presets_are_in_range_and_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
