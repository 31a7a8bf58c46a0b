/* What the engine says about itself: help tools, schemas and reference pages. */
#include "bench.h"
#include "tools/reference.h"

static void assert_plain_schema(const sky_json *schema)
{
    const char *type = sky_json_str(sky_json_get(schema, "type")).data;
    assert_contains("object array string number integer boolean", *type ? type : "(no type)");
    assert_int_equal(strcmp(type, "array") == 0, sky_json_get(schema, "items") != NULL);
    SKY_JSON_EACH(word, schema)
        assert_contains("type description properties required items enum", word->key);
    SKY_JSON_EACH(name, sky_json_get(schema, "required"))
        assert_non_null(sky_json_find(sky_json_get(schema, "properties"), sky_json_str(name)));
    SKY_JSON_EACH(property, sky_json_get(schema, "properties")) {
        assert_true(sky_json_str(sky_json_get(property, "description")).size > 0);
        assert_plain_schema(property);
    }
    if (sky_json_get(schema, "items"))
        assert_plain_schema(sky_json_get(schema, "items"));
}

static void every_tool_suits_the_strictest_client(void **state)
{
    bench *b = *state;
    const sky_registry *registry = &b->workspace->registry;
    size_t listed = 0;
    for (size_t i = 0; i < registry->count; i++) {
        const sky_tool *tool = registry->items[i];
        sky_error err;
        assert_ptr_equal(sky_registry_find(registry, sky_str_of(tool->name), &err), tool);
        assert_in_range(strlen(tool->name), 1, 30);
        assert_int_equal(strspn(tool->name, "abcdefghijklmnopqrstuvwxyz0123456789_"), strlen(tool->name));
        assert_in_range(strlen(tool->description), 1, 2048);
        listed += !(tool->flags & SKY_TOOL_UNLISTED);

        call_tool(b, "tool_help", "{'query': '%s'}", tool->name);
        assert_non_null(result_at(b, "tools.0.inputSchema.properties"));
        assert_plain_schema(result_at(b, "tools.0.inputSchema"));
        refuse(b, "invalid_arguments", tool->name, "{'no_such_argument': 1}");
    }
    assert_in_range(listed, 1, SKY_MAX_LISTED_TOOLS);
}

static void tool_help_searches_best_first(void **state)
{
    bench *b = *state;
    call_tool(b, "tool_help", "{}");
    assert_int_equal(result_size(b, "tools"), b->workspace->registry.count);
    call_tool(b, "tool_help", "{'query': 'how to UNDO'}");
    assert_result(b, "tools.0.name", "'history'");
    call_tool(b, "tool_help", "{'query': 'entity_craete'}");
    assert_says(b, "did you mean 'entity_create'?");
    call_tool(b, "tool_help", "{'query': 'builtins'}");
    assert_says(b, "`clamp(");
}

static void engine_info_names_what_there_is(void **state)
{
    bench *b = *state;
    call_tool(b, "engine_info", "{}");
    assert_result(b, "playState", "'editing'");
    assert_result(b, "components.0", "'transform'");
    assert_result(b, "tools.history", "['history']");
    assert_says(b, "\"torus\"");
}

static void component_schema_gives_one_or_all(void **state)
{
    bench *b = *state;
    call_tool(b, "component_schema", "{'component': 'light'}");
    assert_int_equal(result_size(b, ""), 1);
    assert_says(b, "| `kind` | one of directional, point, spot | `\"point\"` |");
    call_tool(b, "component_schema", "{'component': 'material'}");
    assert_non_null(result_at(b, "material.properties.tilingU"));
    call_tool(b, "component_schema", "{'component': 'environment'}");
    assert_non_null(result_at(b, "environment.properties.exposure"));
    call_tool(b, "component_schema", "{}");
    assert_int_equal(result_size(b, ""), sky_core_components.count + 1);
    refuse(b, "unknown_component", "component_schema", "{'component': 'enviroment'}");
    assert_says(b, "did you mean \"environment\"?");
}

static void the_reference_covers_the_tables(void **state)
{
    bench *b = *state;
    sky_buf page = {0};
    sky_reference_tools(&page, b->workspace);
    assert_contains(page.data, "\n## Entity\n\n### entity_get\n");
    sky_reference_components(&page, b->workspace);
    assert_contains(page.data, "| `mesh` | string | `\"cube\"` |");
    sky_reference_builtins(&page, b->workspace);
    assert_contains(page.data, "`spawn(");
    assert_null(strstr(page.data, "(null)"));
    sky_buf_free(&page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(every_tool_suits_the_strictest_client), BENCH_TEST(tool_help_searches_best_first),
        BENCH_TEST(engine_info_names_what_there_is),       BENCH_TEST(component_schema_gives_one_or_all),
        BENCH_TEST(the_reference_covers_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
