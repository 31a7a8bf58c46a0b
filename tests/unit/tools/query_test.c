/* scene_overview and scene_query. */
#include "bench.h"

static void assert_matches(bench *b, const char *filters, const char *expected)
{
    call_tool(b, "scene_query", "%s", filters);
    sky_buf ids = {0};
    SKY_JSON_EACH(match, result_at(b, "matches"))
        sky_json_write(&ids, sky_json_get(match, "id"));
    assert_string_equal(sky_buf_str(&ids).data, expected);
    sky_buf_free(&ids);
}

/* Each is the child of the one before when `chained`. */
static void load_many(bench *b, int count, bool chained)
{
    sky_buf records = {0};
    for (int i = 1; i <= count; i++)
        sky_buf_printf(&records, "{'id': %d, 'name': 'Pine %d', 'parent': %d},", i, i, chained ? i - 1 : 0);
    load_scene(b, records.data);
    sky_buf_free(&records);
}

static void the_text_is_a_tree_and_the_json_is_in_scene_order(void **state)
{
    bench *b = *state;
    load_scene(b, "{'id': 1, 'name': 'Wheel', 'parent': 3}, {'id': 2, 'name': 'Two\\nlines'},"
                  "{'id': 3, 'name': 'Cart', 'components': {'camera': {}}, 'behaviors': [{'name': 'Roll'}]}");
    call_tool(b, "scene_overview", "{}");
    assert_says(b, "scene \"Test\" (main.sky.json): 3 entities, editing, revision 1\nenvironment: ");
    assert_says(b,
                "\n#2 Two\\nlines pos [0, 0, 0]\n#3 Cart (camera; behaviors:Roll) pos [0, 0, 0]\n  #1 Wheel");
    assert_result(b, "entities.0.name", "'Wheel'");
    assert_result(b, "entities.2",
                  "{'id':3,'name':'Cart','parent':0,'enabled':true,"
                  "'components':['transform','camera','behaviors'],'position':[0,0,0]}");
}

static void a_long_list_tells_its_total_and_pages(void **state)
{
    bench *b = *state;
    load_many(b, 1000, false);
    call_tool(b, "scene_overview", "{}");
    assert_int_equal(result_size(b, "entities"), 300);
    assert_says(b, "#180 Pine 180 pos [0, 0, 0]\n820 more of 1000; repeat the call with offset 180");
    call_tool(b, "scene_overview", "{'offset': 998}");
    assert_int_equal(result_size(b, "entities"), 2);
    assert_says(b, "#999 Pine");

    call_tool(b, "scene_query", "{'limit': 5000}");
    assert_int_equal(result_size(b, "matches"), 1000);
    assert_says(b, "more of 1000");
    call_tool(b, "scene_query", "{'name': 'pine 1*', 'offset': 2, 'limit': 1}");
    assert_result(b, "total", "112");
    assert_result(b, "matches.0.id", "11");
    assert_says(b, "offset 3");
}

static void a_deep_tree_stops_indenting(void **state)
{
    bench *b = *state;
    load_many(b, 1000, true);
    call_tool(b, "scene_overview", "{'offset': 999}");
    assert_says(b, "#1000 Pine 1000 pos [0, 0, 0] [under #999]");
}

static void filters_combine(void **state)
{
    bench *b = *state;
    load_scene(b, "{'name': 'Hill', 'components': {'transform': {'position': [100, 0, 0]}}},"
                  "{'name': 'Tree A', 'parent': 1, 'tags': ['oak']},"
                  "{'name': 'tree é', 'tags': ['oak'], 'components': {'light': {}}},"
                  "{'name': 'Street', 'enabled': false, 'behaviors': [{'name': 'Wind'}]}");
    assert_matches(b, "{}", "1234");
    assert_matches(b, "{'name': 'TREE*'}", "23");
    assert_matches(b, "{'name': 'tree ?'}", "23");
    assert_matches(b, "{'name': '*e*t**'}", "4");
    assert_matches(b, "{'name': 'tree'}", "");
    assert_matches(b, "{'tag': 'oak', 'component': 'light'}", "3");
    assert_matches(b, "{'component': 'transform'}", "1234");
    assert_matches(b, "{'component': 'behaviors'}", "4");
    assert_matches(b, "{'near': [98, 0, 0], 'radius': 2, 'tag': 'oak'}", "2");
    assert_matches(b, "{'component': 'ligt'}", "");
    assert_says(b, "did you mean \"light\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(the_text_is_a_tree_and_the_json_is_in_scene_order),
        BENCH_TEST(a_long_list_tells_its_total_and_pages),
        BENCH_TEST(a_deep_tree_stops_indenting),
        BENCH_TEST(filters_combine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
