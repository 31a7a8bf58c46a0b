/* The tools that format code and turn it into graphs. */
#include "bench.h"

#define GRAPH(node) \
    "'graph':{'behaviors':[{'implicit':true,'handlers':[{'trigger':'start','nodes':[{'id':'e','type':'" \
    "entry'}," node "],'links':[{'from':'e','out':'then','to':'a','in':'in'}]}]}]}"
#define LOG(code) "{'id':'a','type':'log','x':5,'y':6,'inputs':[{'name':'value','value':'" code "'}]}"
#define HERO "'entity':'Hero','name':'Script'"

static void wander_check_formats_what_parses_and_lists_what_compiles(void **state)
{
    bench *b = *state;
    call_tool(b, "wander_check", "{'source':'fn twice(n) return n*2 end','format':true,'disassemble':true}");
    assert_result(b, "formatted", "'fn twice(n)\\n  return n * 2\\nend\\n'");
    assert_contains(sky_json_str(result_at(b, "bytecode")).data, "twice");
    assert_says(b, "return n * 2");

    call_tool(b, "wander_check", "{'source':'var a=missing','format':true,'disassemble':true}");
    assert_result(b, "formatted", "'var a = missing\\n'");
    assert_null(result_at(b, "bytecode"));

    call_tool(b, "wander_check", "{'source':'var a=','format':true}");
    assert_null(result_at(b, "formatted"));
    assert_result(b, "diagnostics.0.code", "'unexpected_end'");
}

static void wander_check_reads_a_file_of_the_project(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "scripts/door.wander", "var a=1\nvar b=c");
    call_tool(b, "wander_check", "{'path':'scripts/door.wander','format':true}");
    assert_result(b, "diagnostics.0.line", "2");
    assert_result(b, "formatted", "'var a = 1\\nvar b = c\\n'");
    refuse(b, "not_found", "wander_check", "{'path':'scripts/dor.wander'}");
    assert_says(b, "scripts/door.wander");
    refuse(b, "invalid_path", "wander_check", "{'path':'../door.wander'}");
    refuse(b, "invalid_arguments", "wander_check", "{'path':'scripts/door.wander','source':'var a=1'}");
    refuse(b, "invalid_arguments", "wander_check", "{}");
}

static void a_graph_is_stored_with_its_positions_as_one_edit(void **state)
{
    bench *b = *state;
    load_script(b, "on tick end");
    call_tool(b, "behavior_set", "{" HERO ",'intent':'Counts.'}");
    char *before = scene_text(b);
    call_tool(b, "behavior_from_graph", "{" HERO "," GRAPH(LOG("6*7") ",{'id':'spare','type':'stop'}") "}");
    assert_result(b, "source", "'on start\\n  log 6 * 7\\nend\\n'");
    assert_result(b, "loose", "['spare']");
    assert_says(b, "leaves out 1 node");

    call_tool(b, "entity_get", "{'entity':'Hero'}");
    assert_result(b, "behaviors.0.intent", "'Counts.'");
    assert_result(b, "behaviors.0.graph", "{'b0.h0/s0':[5,6]}");
    call_tool(b, "behavior_graph", "{" HERO "}");
    assert_result(b, "behaviors.0.handlers.0.nodes.1.x", "5");

    call_tool(b, "history", "{'action':'undo'}");
    assert_scene_is(b, before);
    free(before);
}

static void nothing_is_stored_from_a_faulty_graph_or_without_an_entity(void **state)
{
    bench *b = *state;
    load_script(b, "on tick end");
    char *before = scene_text(b);
    refuse(b, "invalid_graph", "behavior_from_graph", "{" HERO ",'allow_errors':true," GRAPH(LOG("1 +")) "}");
    assert_result(b, "node", "'a'");
    refuse(b, "compile_error", "behavior_from_graph", "{" HERO "," GRAPH(LOG("missing")) "}");
    assert_result(b, "diagnostics.0.code", "'unknown_name'");
    call_tool(b, "behavior_from_graph", "{" GRAPH(LOG("missing")) "}");
    assert_result(b, "ok", "false");
    assert_scene_is(b, before);
    free(before);

    call_tool(b, "behavior_from_graph", "{'entity':'Hero','allow_errors':true," GRAPH(LOG("missing")) "}");
    call_tool(b, "entity_get", "{'entity':'Hero'}");
    assert_result(b, "behaviors.1.name", "'Behavior'");
}

static void a_source_that_does_not_parse_has_diagnostics_and_no_graph(void **state)
{
    bench *b = *state;
    refuse(b, "compile_error", "behavior_graph", "{'source':'on tick log'}");
    assert_result(b, "diagnostics.0.code", "'unexpected_end'");
}

/* With its blanks filled in and a link or two, each must be a node that the reader takes. */
static void every_node_of_the_palette_can_be_used(void **state)
{
    bench *b = *state;
    sky_arena arena = {0};
    call_tool(b, "behavior_graph", "{'source':'','palette':true}");
    sky_json *palette = sky_json_copy(&arena, result_at(b, "palette"));
    assert_true(palette->size > 100);
    SKY_JSON_EACH(node, palette) {
        SKY_JSON_EACH(prop, sky_json_get(node, "props")) {
            if (prop->kind == SKY_JSON_STRING && prop->size == 0)
                prop->size = (uint32_t)strlen(prop->string = "x");
        }
        SKY_JSON_EACH(pin, sky_json_get(node, "inputs")) {
            sky_str name = sky_json_str(sky_json_get(pin, "name"));
            if (!sky_str_is(name, "in"))
                sky_json_add(pin, "value", sky_json_text(&arena, sky_str_is(name, "call") ? "f()" : "\"k\""));
        }
        bool is_statement = sky_str_is(sky_json_str(sky_json_get(node, "category")), "Statements");
        sky_json_remove(node, sky_str_of("doc"));
        sky_json_add(node, "id", sky_json_text(&arena, is_statement ? "a" : "b"));
        sky_buf text = {0};
        sky_json_write(&text, node);
        call_tool(b, "behavior_from_graph",
                  "{'graph':{'behaviors':[],'tests':[{'name':'t','nodes':[{'id':'e','type':'entry'},%s%s],"
                  "'links':[{'from':'e','out':'then','to':'a','in':'in'}%s]}]}}",
                  text.data, is_statement ? "" : ",{'id':'a','type':'log'}",
                  is_statement ? "" : ",{'from':'b','out':'value','to':'a','in':'value'}");
        sky_buf_free(&text);
    }
    sky_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(wander_check_formats_what_parses_and_lists_what_compiles),
        BENCH_TEST(wander_check_reads_a_file_of_the_project),
        BENCH_TEST(a_graph_is_stored_with_its_positions_as_one_edit),
        BENCH_TEST(nothing_is_stored_from_a_faulty_graph_or_without_an_entity),
        BENCH_TEST(a_source_that_does_not_parse_has_diagnostics_and_no_graph),
        BENCH_TEST(every_node_of_the_palette_can_be_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
