/* The protocol, without a transport. For brevity, ' stands for " in the JSON of these tests. */
#include "mcp/session.h"
#include "support/test.h"

#define META(key) "'io.modelcontextprotocol/" key "':"
#define STATELESS(name) \
    "'_meta':{" META("protocolVersion") "'2026-07-28'," META("clientCapabilities") "{}," META( \
        "clientInfo") "{'name':'" name "'}}"
#define CREATE "'name':'entity_create','arguments':{'name':'Mark'}"

typedef struct fixture {
    sky_mcp_server server;
    sky_mcp_session sessions[2];
    sky_buf line, answer;
} fixture;

static int start(void **state)
{
    fixture *f = test_calloc(1, sizeof *f);
    sky_error err;
    sky_workspace_config config = {.project_folder = SKY_SOURCE_DIR, .components = &sky_core_components};
    assert_ok(f->server.workspace = sky_workspace_create(&config, &err), &err);
    f->sessions[0].server = f->sessions[1].server = &f->server;
    *state = f;
    return 0;
}

static int stop(void **state)
{
    fixture *f = *state;
    sky_mcp_session_free(&f->sessions[0]);
    sky_mcp_session_free(&f->sessions[1]);
    sky_workspace_destroy(f->server.workspace);
    sky_buf_free(&f->line);
    sky_buf_free(&f->answer);
    test_free(f);
    return 0;
}

static void replace(sky_buf *text, char from, char to)
{
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] == from)
            text->data[i] = to;
}

static void prepare(fixture *f, const char *line)
{
    sky_buf_clear(&f->line);
    sky_buf_printf(&f->line, "%s\n", line);
    replace(&f->line, '\'', '"');
    sky_buf_free(&f->answer);
}

static void exchange(fixture *f, sky_mcp_session *session)
{
    sky_mcp_inbox_feed(&session->inbox, sky_buf_str(&f->line));
    while (sky_mcp_session_has_work(session))
        sky_mcp_session_answer(session, &f->answer);
}

/* All that the session answers to a line. */
static const char *ask_as(fixture *f, size_t client, const char *line)
{
    prepare(f, line);
    exchange(f, &f->sessions[client]);
    replace(&f->answer, '"', '\'');
    return sky_buf_str(&f->answer).data;
}

static const char *ask(void **state, const char *line)
{
    return ask_as(*state, 0, line);
}

static void ids_come_back_as_they_were_written(void **state)
{
    assert_string_equal(ask(state, "{'id':0,'method':'ping'}"), "{'jsonrpc':'2.0','id':0,'result':{}}\n");
    assert_contains(ask(state, "{'id':'0','method':'ping'}"), "'id':'0',");
    assert_contains(ask(state, "{'id':-9007199254740993,'method':'ping'}"), "'id':-9007199254740993,");
    assert_contains(ask(state, "{'id':123456789012345678901,'method':'ping'}"),
                    "'id':123456789012345678901,");
}

static void notifications_and_responses_are_neither_run_nor_answered(void **state)
{
    assert_string_equal(ask(state, "{'method':'tools/call','params':{" CREATE "}}"), "");
    assert_string_equal(ask(state, "{'id':1,'result':{}}"), "");
    assert_string_equal(ask(state, "{'id':null,'error':{'code':-32700}}"), "");
    assert_string_equal(ask(state, "[{'method':'a'},{'method':'b'}]"), "");
    assert_int_equal(((fixture *)*state)->server.workspace->scene->count, 0);
}

static void each_fault_has_its_code(void **state)
{
    static const char *const cases[][2] = {
        {"hello", "'id':null,'error':{'code':-32700"},
        {"[]", "'id':null,'error':{'code':-32600"},
        {"7", "'id':null,'error':{'code':-32600"},
        {"{}", "'id':null,'error':{'code':-32600"},
        {"{'id':null,'method':'ping'}", "'id':null,'error':{'code':-32600"},
        {"{'id':[1],'method':'ping'}", "'id':null,'error':{'code':-32600"},
        {"{'id':1,'method':5}", "'id':1,'error':{'code':-32600"},
        {"{'id':1,'method':'ping','jsonrpc':'1.0'}", "'id':1,'error':{'code':-32600"},
        {"{'id':1,'method':'pong'}", "'id':1,'error':{'code':-32601"},
        {"{'id':1,'method':'ping','params':[]}", "-32602"},
        {"{'id':1,'method':'tools/call'}", "-32602"},
        {"{'id':1,'method':'tools/call','params':{'name':'entity_gte'}}", "-32602"},
        {"{'id':1,'method':'resources/read'}", "-32602"},
        {"{'id':1,'method':'resources/read','params':{'uri':'x'}}", "-32002"},
        {"{'id':1,'method':'resources/read','params':{'uri':'x'," STATELESS("a") "}}", "-32602"},
        {"{'id':1,'method':'tools/list','params':{'_meta':{" META("protocolVersion") "'2026-07-28'}}}",
         "-32602"},
        {"{'id':1,'method':'tools/list','params':{'_meta':{" META("protocolVersion") "'2099'}}}", "-32022"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_contains(ask(state, cases[i][0]), cases[i][1]);
}

static void a_batch_is_answered_by_one_array(void **state)
{
    assert_string_equal(ask(state, "[{'method':'a'},{'id':1,'method':'ping'},{'method':'b'},"
                                   "{'id':2,'method':'ping'},{'method':'c'}]\n{'id':3,'method':'ping'}"),
                        "[{'jsonrpc':'2.0','id':1,'result':{}},{'jsonrpc':'2.0','id':2,'result':{}}]\n"
                        "{'jsonrpc':'2.0','id':3,'result':{}}\n");
    assert_contains(ask(state, "[[]]"), "[{'jsonrpc':'2.0','id':null,'error':{'code':-32600");
}

static void the_handshake_agrees_only_to_versions_that_have_one(void **state)
{
    assert_contains(ask(state, "{'id':1,'method':'initialize','params':{'protocolVersion':'2024-11-05'}}"),
                    "'protocolVersion':'2024-11-05'");
    assert_contains(ask(state, "{'id':1,'method':'initialize','params':{'protocolVersion':'2026-07-28'}}"),
                    "'protocolVersion':'2025-11-25'");
    assert_contains(ask(state, "{'id':1,'method':'initialize'}"), "'protocolVersion':'2025-11-25'");
}

static void only_stateless_results_carry_the_new_keys(void **state)
{
    assert_null(strstr(ask(state, "{'id':1,'method':'resources/list'}"), "resultType"));
    assert_contains(ask(state, "{'id':1,'method':'server/discover'}"), "'resultType':'complete'");
    assert_contains(ask(state, "{'id':1,'method':'resources/list','params':{" STATELESS("a") "}}"),
                    "'ttlMs':36");
    assert_contains(ask(state, "{'id':1,'method':'resources/read',"
                               "'params':{'uri':'skywalker://scene/overview'," STATELESS("a") "}}"),
                    "'ttlMs':0,");
    const char *called =
        ask(state, "{'id':1,'method':'tools/call','params':{" CREATE "," STATELESS("a") "}}");
    assert_contains(called, META("serverInfo") "{'name':'skywalker'");
    assert_null(strstr(called, "ttlMs"));
}

static void arguments_may_be_json_inside_a_string(void **state)
{
    assert_contains(ask(state, "{'id':1,'method':'tools/call',"
                               "'params':{'name':'entity_create','arguments':'{\\'name\\':\\'Wrapped\\'}'}}"),
                    "'isError':false");
}

static void expect_actor(fixture *f, size_t client, const char *create, const char *actor)
{
    ask_as(f, client, create);
    f->sessions[client].client.options.structured = true;
    assert_contains(ask_as(f, client,
                           "{'id':1,'method':'tools/call',"
                           "'params':{'name':'history','arguments':{'action':'list','limit':1}}}"),
                    actor);
}

static void each_client_of_a_server_is_credited_by_its_own_name(void **state)
{
    const char *create = "{'id':1,'method':'tools/call','params':{" CREATE "}}";
    ask(state, "{'id':1,'method':'initialize','params':{'clientInfo':{'name':'An\\u0000old one'}}}");
    expect_actor(*state, 1, create, "'actor':'mcp:mcp-client'");
    expect_actor(*state, 0, "{'id':1,'method':'tools/call','params':{" CREATE "," STATELESS("guest") "}}",
                 "'actor':'mcp:guest'");
    expect_actor(*state, 0, create, "'actor':'mcp:An-old-one'");

    ask(state, "{'id':1,'method':'initialize','params':{'clientInfo':"
               "{'name':'12345678901234567890123456789012345678901234567\\u00e9'}}}");
    expect_actor(*state, 0, create, "'actor':'mcp:12345678901234567890123456789012345678901234567'");
}

static void a_failed_allocation_still_gives_one_whole_answer(void **state)
{
    static const char *const lines[] = {
        "{'id':1,'method':'tools/list'}",
        "{'id':1,'method':'tools/call','params':{" CREATE "," STATELESS("a") "}}",
        "{'id':1,'method':'resources/read','params':{'uri':'skywalker://tools'}}",
        "{'id':1,'method':'resources/list'}",
        "{'id':1,'method':'prompts/get','params':{'name':'new_game'}}",
        "[{'id':1,'method':'initialize'},{'id':2,'method':'pong'},{'id':3,'method':'server/discover'}]",
        "garbage",
    };
    fixture *f = *state;
    for (size_t i = 0; i < SKY_COUNT(lines); i++) {
        for (size_t nth = 1, struck = true; struck; nth++) {
            prepare(f, lines[i]);
            test_fail_allocation(nth);
            exchange(f, &f->sessions[0]);
            struck = test_allocation_failed();

            sky_arena arena = {0};
            sky_error err;
            assert_ok(sky_json_parse(&arena, sky_buf_str(&f->answer), &err), &err);
            assert_true(sky_str_ends_with(sky_buf_str(&f->answer), sky_str_of("\n")));
            sky_arena_free(&arena);
        }
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
    const struct CMUnitTest tests[] = {
        TEST(ids_come_back_as_they_were_written),
        TEST(notifications_and_responses_are_neither_run_nor_answered),
        TEST(each_fault_has_its_code),
        TEST(a_batch_is_answered_by_one_array),
        TEST(the_handshake_agrees_only_to_versions_that_have_one),
        TEST(only_stateless_results_carry_the_new_keys),
        TEST(arguments_may_be_json_inside_a_string),
        TEST(each_client_of_a_server_is_credited_by_its_own_name),
        TEST(a_failed_allocation_still_gives_one_whole_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
