/* Graphs as an editor would make them, well or badly. sim/round_trip_test.c shows that they lose nothing.
 *
 * In the JSON here ' stands for ". */
#include "support/test.h"

#include "base/random.h"
#include "support/random_program.h"
#include "wander/format/format.h"
#include "wander/graph/graph.h"

typedef struct desk {
    sky_arena arena;
    sky_graph_reading reading;
    sky_error err;
} desk;

static int desk_setup(void **state)
{
    return (*state = calloc(1, sizeof(desk))) == NULL;
}

static int desk_teardown(void **state)
{
    desk *d = *state;
    sky_arena_free(&d->arena);
    free(d);
    return 0;
}

#define DESK_TEST(name) cmocka_unit_test_setup_teardown(name, desk_setup, desk_teardown)

static sky_json *json_of(desk *d, const char *shorthand)
{
    sky_buf text = {0};
    for (; *shorthand; shorthand++)
        sky_buf_put(&text, *shorthand == '\'' ? '"' : *shorthand);
    sky_json *json = sky_json_parse(&d->arena, sky_buf_str(&text), &d->err);
    assert_ok(json, &d->err);
    sky_buf_free(&text);
    return json;
}

static sky_json *graph_of(desk *d, const char *source, const sky_json *positions)
{
    const sky_declaration *file = sky_parse_or_fail(sky_str_of(source), &d->arena, &d->err);
    sky_json *graph = file ? sky_graph_of(&d->arena, file, positions, &d->err) : NULL;
    assert_ok(graph, &d->err);
    return graph;
}

static sky_json *first_in(const sky_json *object, const char *key)
{
    return sky_json_first(sky_json_get(object, key));
}

static void replace(desk *d, sky_json *object, const char *key, const char *json)
{
    sky_json_remove(object, sky_str_of(key));
    sky_json_add(object, key, json_of(d, json));
}

static void assert_reads_as(desk *d, const sky_json *graph, const char *source)
{
    assert_ok(sky_graph_read(&d->arena, graph, &d->reading, &d->err), &d->err);
    assert_string_equal(d->reading.source.data, source);
}

static void assert_refused(desk *d, const sky_json *graph, const char *node, const char *message)
{
    if (sky_graph_read(&d->arena, graph, &d->reading, &d->err))
        fail_msg("expected \"%s\", and got:\n%s", message, d->reading.source.data);
    assert_int_equal(d->err.code, SKY_ERR_INVALID_GRAPH);
    assert_contains(d->err.message, message);
    assert_true(d->err.hint[0] != '\0');
    if (node)
        assert_true(sky_str_is(d->reading.faulty_node, node));
}

/* A handler whose entry leads to the node `a`. Both lists start with a comma, unless they are empty. */
static sky_json *handler_of(desk *d, const char *nodes, const char *links)
{
    return json_of(d, sky_arena_printf(
                          &d->arena,
                          "{'behaviors':[{'implicit':true,'handlers':[{'trigger':'tick','nodes':[{'id':'e',"
                          "'type':'entry'}%s],'links':[{'from':'e','out':'then','to':'a','in':'in'}%s]}]}]}",
                          nodes, links));
}

#define NODE(id, type, rest) ",{'id':'" id "','type':'" type "'" rest "}"
#define PROPS(members) ",'props':{" members "}"
#define INPUT(name, value) ",'inputs':[{'name':'" name "','value':'" value "'}]"
#define LINK(from, out, to, in) ",{'from':'" from "','out':'" out "','to':'" to "','in':'" in "'}"
#define FEED(from, to, in) LINK(from, "value", to, in)

static void links_get_the_parentheses_that_they_need(void **state)
{
    desk *d = *state;
    const char *nodes = NODE("a", "log", "") NODE("m", "op", PROPS("'op':'*'"))
        NODE("s", "op",
             PROPS("'op':'-'") ",'comment':['twice'],'inputs':[{'name':'a','value':'x or "
                               "y'},{'name':'b','value':-1}]");
    assert_reads_as(d, handler_of(d, nodes, FEED("m", "a", "value") FEED("s", "m", "a") FEED("s", "m", "b")),
                    "on tick\n  -- twice\n  log ((x or y) - -1) * ((x or y) - -1)\nend\n");
    assert_reads_as(d, handler_of(d, NODE("a", "for", PROPS("'var':'i'") INPUT("items", "x in y")), ""),
                    "on tick\n  for i in (x in y) do\n  end\nend\n");
    assert_reads_as(d, handler_of(d, NODE("a", "wait", INPUT("amount", "frame - 1")), ""),
                    "on tick\n  wait (frame - 1)\nend\n");
}

static void a_broken_body_is_refused_at_its_node(void **state)
{
    static const struct {
        const char *nodes, *links, *node, *message;
    } faults[] = {
        {NODE("a", "lgo", ""), "", "a", "no type of node named \"lgo\""},
        {NODE("a", "stop", "") NODE("a", "stop", ""), "", "a", "two nodes have this id"},
        {",{'id':'a','type':'stop','after_end':'x'}", "", "a", "it has no block"},
        {NODE("a", "log", ""), "", "a", "\"value\" has no value"},
        {NODE("a", "stop", ""), LINK("a", "next", "gone", "in"), "a", "\"gone\", which is no node"},
        {NODE("a", "log", ""), FEED("gone", "a", "value"), "a", "\"gone\", which is no node"},
        {NODE("a", "stop", ""), LINK("a", "next", "a", "in"), "a", "two links lead to this statement"},
        {NODE("a", "stop", ""), LINK("a", "next", "e", "in"), "e", "no statement"},
        {NODE("a", "stop", "") NODE("b", "stop", ""), LINK("e", "then", "b", "in"), "e", "two links"},
        {NODE("a", "stop", "") NODE("b", "stop", ""), LINK("a", "body", "b", "in"), "a",
         "no use for the output"},
        {NODE("a", "log", "") NODE("b", "stop", ""), LINK("b", "next", "a", "value"), "b", "cannot lead to"},
        {NODE("a", "log", "") NODE("b", "stop", ""), FEED("b", "a", "value"), "b",
         "a statement has no value"},
        {NODE("a", "log", "") NODE("b", "not", ""), FEED("b", "a", "value") FEED("b", "b", "value"), "b",
         "cycle"},
        {NODE("a", "log", "") NODE("b", "list", INPUT("item2", "1")), FEED("b", "a", "value"), "b",
         "\"item2\""},
        {NODE("a", "call", INPUT("call", "1 + f()")), "", "a", "no call"},
        {NODE("a", "call", INPUT("call", "[1].pop()")), "", "a", "must start with a name"},
        {NODE("a", "press", INPUT("key", "k")), "", "a", "string in quotes"},
        {NODE("a", "if", PROPS("'branches':1e15") INPUT("if", "x")), "", "a", "\"elif 1\" has no value"},
        {NODE("a", "wait", PROPS("'mode':'days'")), "", "a", "no mode"},
        {NODE("a", "stop", ",'x':'left'"), "", "a", "x must be a number"},

        /* Code where a name, a value or a comment belongs */
        {NODE("a", "log", INPUT("value", "1 destroy self")), "", "a", "expected nothing more"},
        {NODE("a", "log", INPUT("value", "1 --")), "", "a", "comment"},
        {NODE("a", "go_to", PROPS("'state':'A destroy self'")), "", "a", "must be one name"},
        {NODE("a", "let", PROPS("'name':'end'")), "", "a", "reserved word"},
        {NODE("a", "let", PROPS("'name':'x','type':'any = 1 let y'")), "", "a", "expected nothing more"},
        {NODE("a", "set", PROPS("'target':'x','op':'= 1 y ='") INPUT("value", "1")), "", "a",
         "no assignment"},
        {NODE("a", "stop", ",'comment':['x\\rdestroy self']"), "", "a", "one line"},
    };
    desk *d = *state;
    for (size_t i = 0; i < SKY_COUNT(faults); i++)
        assert_refused(d, handler_of(d, faults[i].nodes, faults[i].links), faults[i].node, faults[i].message);
}

static void text_that_looks_like_code_stays_text(void **state)
{
    desk *d = *state;
    const char *nodes = NODE("a", "emit", PROPS("'event':'\\' destroy self\\n'") ",'beside':'#fff stop'");
    assert_reads_as(d, handler_of(d, nodes, ""), "on tick\n  emit '\" destroy self\\n' -- #fff stop\nend\n");
}

static void a_broken_declaration_is_refused_at_its_path(void **state)
{
    static const char *const faults[][2] = {
        {"{}", "format must be"},
        {"{'format':'wander-graph','version':2}", "version must be 1"},
        {"{'behaviors':[],'consts':[{'name':'c','value':'1','closing':['x']}]}",
         "consts[0]: it has no block"},
        {"{'behaviors':[3]}", "behaviors[0]: it must be an object"},
        {"{'behaviors':[],'handlers':[{}]}", "handlers do not belong here"},
        {"{'behaviors':[{'name':'A','vars':[{'name':'v','value':'1 on tick end'}]}]}",
         "behaviors[0].vars[0]: \"value\""},
        {"{'behaviors':[{'name':'A','handlers':[{'trigger':'event'}]}]}", "handlers[0]: argument is missing"},
        {"{'behaviors':[],'tests':[{'name':'t','nodes':[{'id':'a','type':'stop'}]}]}",
         "tests[0]: it has no entry"},
    };
    for (size_t i = 0; i < SKY_COUNT(faults); i++)
        assert_refused(*state, json_of(*state, faults[i][0]), "", faults[i][1]);
}

/* `count` like nodes, each linked to the one before it through `inputs`, which end in NULL. */
static sky_json *tower(desk *d, const char *node, const char *const *inputs, int count)
{
    sky_buf nodes = {0}, links = {0};
    bool is_exec = strcmp(*inputs, "in") == 0;
    sky_buf_puts(&nodes, is_exec ? NODE("a", "repeat", INPUT("times", "1")) : NODE("a", "log", ""));
    sky_buf_puts(&links, is_exec ? LINK("a", "body", "0", "in") : FEED("0", "a", "value"));
    for (int i = 0; i < count; i++) {
        sky_buf_printf(&nodes, ",{'id':'%d',%s}", i, node);
        for (const char *const *in = inputs; *in && i > 0; in++)
            sky_buf_printf(&links, LINK("%d", "%s", "%d", "%s"), i - is_exec, is_exec ? "body" : "value",
                           i - !is_exec, *in);
    }
    sky_json *graph = handler_of(d, nodes.data, links.data);
    sky_buf_free(&nodes);
    sky_buf_free(&links);
    return graph;
}

static void depth_and_size_are_bounded(void **state)
{
    desk *d = *state;
    const char *loop = "'type':'repeat'" INPUT("times", "1"), *negation = "'type':'not'" INPUT("value", "1");
    const char *sum =
        "'type':'op','props':{'op':'+'},'inputs':[{'name':'a','value':1},{'name':'b','value':1}]";
    assert_ok(
        sky_graph_read(&d->arena, tower(d, loop, (const char *[]){"in", NULL}, 198), &d->reading, &d->err),
        &d->err);
    assert_ok(
        sky_graph_read(&d->arena, tower(d, sum, (const char *[]){"a", NULL}, 2000), &d->reading, &d->err),
        &d->err);
    assert_refused(d, tower(d, loop, (const char *[]){"in", NULL}, 5000), "198", "nest too deeply");
    assert_refused(d, tower(d, negation, (const char *[]){"value", NULL}, 300), "a", "nest too deeply");
    assert_refused(d, tower(d, negation, (const char *[]){"value", NULL}, 5000), "2000", "nest too deeply");
    assert_refused(d, tower(d, sum, (const char *[]){"a", "b", NULL}, 60), NULL, "512 KiB");
}

static void new_members_and_a_new_name_find_their_place(void **state)
{
    desk *d = *state;
    sky_json *graph = graph_of(d, "on tick end var a = 1 fn f() end", NULL),
             *behavior = first_in(graph, "behaviors");
    sky_json_push(sky_json_get(behavior, "vars"), json_of(d, "{'name':'b','value':2}"));
    sky_json_push(sky_json_get(behavior, "tests"), json_of(d, "{'name':'t'}"));
    replace(d, behavior, "intent", "'Why.'");
    assert_reads_as(
        d, graph,
        "intent \"Why.\"\n\non tick\nend\n\nvar a = 1\nvar b = 2\n\nfn f()\nend\n\ntest \"t\"\nend\n");

    graph = graph_of(d, "var a = 1", NULL);
    replace(d, first_in(graph, "behaviors"), "name", "'Door'");
    assert_reads_as(d, graph, "behavior Door\n  var a = 1\nend\n");

    /* Left loose, the fn would no longer see the var. */
    graph = graph_of(d, "var a = 1 fn f() end", NULL);
    sky_json_push(sky_json_get(graph, "behaviors"), json_of(d, "{'name':'B'}"));
    assert_reads_as(d, graph, "behavior Main\n  var a = 1\n\n  fn f()\n  end\nend\n\nbehavior B\nend\n");
}

static void positions_follow_their_nodes_to_new_ids_and_loose_nodes_are_listed(void **state)
{
    desk *d = *state;
    const char *nodes = NODE("a", "log", ",'x':7.5,'y':-8")
        NODE("b", "neg", ",'x':1,'y':2" INPUT("value", "x")) NODE("spare", "stop", ",'x':3,'y':4");
    assert_reads_as(d, handler_of(d, nodes, FEED("b", "a", "value")), "on tick\n  log -x\nend\n");
    assert_true(
        sky_json_equal(d->reading.positions, json_of(d, "{'b0.h0/s0':[7.5,-8],'b0.h0/s0/e0':[1,2]}")));
    assert_true(sky_json_equal(d->reading.loose, json_of(d, "['spare']")));

    const sky_json *graph = graph_of(d, d->reading.source.data, d->reading.positions);
    const sky_json *log = first_in(first_in(first_in(graph, "behaviors"), "handlers"), "nodes")->next;
    assert_true(sky_json_get(log, "x")->number == 7.5 && sky_json_get(log, "y")->number == -8);
}

typedef SKY_ARRAY(sky_json *) json_parts;

static void collect(json_parts *parts, sky_json *json)
{
    assert_true(sky_array_push(parts, json));
    SKY_JSON_EACH(child, json)
        collect(parts, child);
}

static sky_json *random_graph(desk *d, uint64_t seed, json_parts *parts)
{
    sky_buf source = {0};
    random_program(&source, seed, 1);
    sky_json *graph = graph_of(d, source.data, NULL);
    parts->count = 0;
    collect(parts, graph);
    sky_buf_free(&source);
    return graph;
}

static bool covers_corner_of(const sky_json *node, const sky_json *other)
{
    uint32_t pins = SKY_MAX(sky_json_get(node, "inputs")->size, sky_json_get(node, "outputs")->size);
    double below = sky_json_get(other, "y")->number - sky_json_get(node, "y")->number;
    return sky_json_get(node, "x")->number == sky_json_get(other, "x")->number && below >= 0 &&
           below < 40 + 20 * pins;
}

static void no_node_is_laid_over_another(void **state)
{
    json_parts parts = {0};
    for (uint64_t seed = 0; seed < 10; seed++) {
        random_graph(*state, seed, &parts);
        for (size_t i = 0; i < parts.count; i++) {
            const sky_json *nodes = sky_json_get(parts.items[i], "nodes");
            SKY_JSON_EACH(node, nodes) {
                SKY_JSON_EACH(other, nodes)
                    assert_true(node == other || !covers_corner_of(node, other));
            }
        }
    }
    sky_array_free(&parts);
}

/* Gives one part the value of another, in its own place and under its own key. */
static void overwrite(sky_json *part, sky_json with)
{
    with.key = part->key;
    with.key_size = part->key_size;
    with.next = part->next;
    *part = with;
}

static void a_damaged_graph_is_refused_or_gives_formatted_source(void **state)
{
    desk *d = *state;
    json_parts parts = {0};
    size_t refused = 0, read = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        sky_random random = sky_random_seeded(seed);
        const sky_json *graph = random_graph(d, seed, &parts);
        for (int round = 0; round < 60; round++) {
            sky_arena arena = {0};
            sky_buf again = {0};
            sky_json *part = parts.items[1 + sky_random_next(&random) % (parts.count - 1)], before = *part;
            overwrite(part, *sky_json_copy(&arena, parts.items[sky_random_next(&random) % parts.count]));
            if (sky_graph_read(&arena, graph, &d->reading, &d->err)) {
                assert_ok(sky_format_source(&again, d->reading.source, &d->err), &d->err);
                assert_string_equal(sky_buf_str(&again).data, d->reading.source.data);
                read++;
            } else {
                assert_int_equal(d->err.code, SKY_ERR_INVALID_GRAPH);
                refused++;
            }
            *part = before;
            sky_buf_free(&again);
            sky_arena_free(&arena);
        }
    }
    assert_true(refused > 50 && read > 50);
    sky_array_free(&parts);
}

static void a_lack_of_memory_is_reported_as_that(void **state)
{
    desk *d = *state;
    sky_buf source = {0}, tidy = {0};
    random_program(&source, 1, 1);
    assert_ok(sky_format_source(&tidy, sky_buf_str(&source), &d->err), &d->err);
    for (size_t nth = 1, struck = true; struck; nth++) {
        sky_arena arena = {0};
        test_fail_allocation(nth);
        const sky_declaration *file = sky_parse_or_fail(sky_buf_str(&source), &arena, &d->err);
        const sky_json *graph = file ? sky_graph_of(&arena, file, NULL, &d->err) : NULL;
        bool ok = graph && sky_graph_read(&arena, graph, &d->reading, &d->err);
        struck = test_allocation_failed();
        if (ok)
            assert_string_equal(d->reading.source.data, tidy.data);
        else
            assert_int_equal(d->err.code, SKY_ERR_OUT_OF_MEMORY);
        sky_arena_free(&arena);
        nth += nth / 16;
    }
    sky_buf_free(&source);
    sky_buf_free(&tidy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DESK_TEST(links_get_the_parentheses_that_they_need),
        DESK_TEST(a_broken_body_is_refused_at_its_node),
        DESK_TEST(text_that_looks_like_code_stays_text),
        DESK_TEST(a_broken_declaration_is_refused_at_its_path),
        DESK_TEST(depth_and_size_are_bounded),
        DESK_TEST(new_members_and_a_new_name_find_their_place),
        DESK_TEST(positions_follow_their_nodes_to_new_ids_and_loose_nodes_are_listed),
        DESK_TEST(no_node_is_laid_over_another),
        DESK_TEST(a_damaged_graph_is_refused_or_gives_formatted_source),
        DESK_TEST(a_lack_of_memory_is_reported_as_that),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
