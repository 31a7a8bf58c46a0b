/* A host that shares its engine: events, the selection and the agent server. */
#include <poll.h>
#include <skywalker/host.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/test.h"

typedef struct fixture {
    void *folder; /* the project, and HOME */
    SkyEngine *engine;
    sky_buf events;
} fixture;

static int start(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    assert_int_equal(test_folder_setup(&f->folder), 0);
    setenv("HOME", f->folder, 1);
    f->engine = sky_engine_create(f->folder);
    return f->engine ? 0 : -1;
}

static int stop(void **state)
{
    fixture *f = *state;
    sky_engine_destroy(f->engine);
    sky_buf_free(&f->events);
    int status = test_folder_teardown(&f->folder);
    test_free(f);
    return status;
}

static void call(fixture *f, const char *tool, const char *args)
{
    sky_reply_free(sky_run_tool(f->engine, tool, args, "ann"));
}

/* With ' in place of ". */
static const char *poll_events(fixture *f)
{
    char *json = sky_poll_events(f->engine);
    sky_buf_clear(&f->events);
    for (const char *next = json; *next; next++)
        sky_buf_put(&f->events, (char)(*next == '"' ? '\'' : *next));
    sky_string_free(json);
    return f->events.data;
}

static void a_null_engine_is_harmless(void **state)
{
    (void)state;
    char *events = sky_poll_events(NULL);
    assert_string_equal(events, "[]");
    sky_string_free(events);
    sky_set_selection(NULL, NULL, 1, NULL);
    assert_int_equal(sky_get_selection(NULL, NULL, 1), 0);
    assert_int_equal(sky_agent_server_start(NULL, NULL), -1);
    sky_agent_server_stop(NULL);
    sky_wait_for_work(NULL, NULL, 0);
}

static void each_change_is_told_once(void **state)
{
    fixture *f = *state;
    assert_string_equal(poll_events(f), "[]");
    call(f, "entity_create", "{\"name\": \"A\"}");
    assert_contains(poll_events(f), "[{'type':'edit','revision':1,'actor':'ann','label':");
    assert_contains(f->events.data, "},{'type':'tool','tool':'entity_create','actor':'ann','ok':true}]");
    call(f, "entity_get", "{\"entity\": 9}");
    assert_string_equal(poll_events(f),
                        "[{'type':'tool','tool':'entity_get','actor':'ann','ok':false,'error':'not_found'}]");
    call(f, "history", "{\"action\": \"undo\"}");
    assert_contains(poll_events(f), "{'type':'undo','revision':2,");
    call(f, "history", "{\"action\": \"redo\"}");
    assert_contains(poll_events(f), "{'type':'redo','revision':3,");
    call(f, "scene_new", NULL);
    assert_contains(poll_events(f), "{'type':'scene','revision':4}");
    assert_string_equal(poll_events(f), "[]");
}

static void a_play_is_told_before_its_log_which_is_bounded(void **state)
{
    fixture *f = *state;
    call(f, "entity_create", "{\"name\": \"A\"}");
    call(f, "behavior_set", "{\"entity\": 1, \"name\": \"B\", \"source\": \"on tick log frame end\"}");
    poll_events(f);
    call(f, "sim_control", "{\"action\": \"step\", \"ticks\": 30000}");
    assert_contains(poll_events(f),
                    "[{'type':'play_state','state':'paused'},"
                    "{'type':'log','kind':'log','entity':1,'script':'B','line':1,'text':'0'}");
    assert_contains(f->events.data, "{'type':'dropped','count':");
    assert_true(f->events.size < 1100000);
    call(f, "sim_control", "{\"action\": \"stop\"}");
    assert_contains(poll_events(f), "[{'type':'play_state','state':'editing'},");
}

static void the_selection_holds_entities_that_exist(void **state)
{
    fixture *f = *state;
    call(f, "scene_new", NULL);
    poll_events(f);
    sky_set_selection(f->engine, (const uint64_t[]){3, 99, 1, 3, 0}, 5, NULL);
    assert_string_equal(poll_events(f), "[{'type':'selection','actor':'user','selection':[3,1]}]");
    uint64_t ids[2] = {0};
    assert_int_equal(sky_get_selection(f->engine, ids, 1), 2);
    assert_true(ids[0] == 3 && ids[1] == 0);

    call(f, "entity_delete", "{\"entity\": 3}");
    assert_int_equal(sky_get_selection(f->engine, NULL, 0), 1);
    call(f, "selection_set", "{\"entities\": [2]}");
    assert_contains(poll_events(f), "{'type':'selection','actor':'ann','selection':[2]}");
    sky_set_selection(f->engine, NULL, 0, NULL);
    assert_int_equal(sky_get_selection(f->engine, ids, 2), 0);
}

static int attach(const fixture *f)
{
    int connection;
    sky_reply_free(sky_attach(NULL, f->folder, &connection));
    return connection;
}

static void send_step(int client, int ticks)
{
    sky_buf line = {0};
    sky_buf_printf(&line,
                   "{\"id\": 1, \"method\": \"tools/call\", \"params\": {\"name\": \"sim_control\", "
                   "\"arguments\": {\"action\": \"step\", \"ticks\": %d}}}\n",
                   ticks);
    assert_int_equal(write(client, line.data, line.size), line.size);
    sky_buf_free(&line);
}

static void updates_serve_agents_and_leave_a_step_its_own_ticks(void **state)
{
    fixture *f = *state;
    call(f, "entity_create", "{\"name\": \"A\"}");
    call(f, "behavior_set",
         "{\"entity\": 1, \"name\": \"B\", \"source\": \"on tick repeat 20000 times random() end end\"}");
    call(f, "sim_control", "{\"action\": \"play\"}");
    assert_int_equal(sky_agent_server_start(f->engine, NULL), 0);
    int client = attach(f);
    send_step(client, 200);
    sky_update(f->engine, 0);
    while (poll(&(struct pollfd){client, POLLIN, 0}, 1, 0) == 0)
        sky_update(f->engine, 0.1);

    char answer[1024] = "";
    assert_true(read(client, answer, sizeof answer - 1) > 0);
    assert_contains(answer, "playing at frame 200 ");
    assert_contains(poll_events(f),
                    "{'type':'tool','tool':'sim_control','actor':'mcp:mcp-client','ok':true}]");
    close(client);
}

static void one_engine_at_a_time_has_the_editors_socket(void **state)
{
    fixture *f = *state;
    SkyEngine *other = sky_engine_create(f->folder);
    assert_int_equal(sky_agent_server_start(other, NULL), 0);
    assert_int_equal(sky_agent_server_start(other, NULL), -1);
    assert_int_equal(sky_agent_server_start(f->engine, NULL), -1);
    int client = attach(f);
    sky_update(other, 0);
    sky_engine_destroy(other);

    const SkyReply *reply = sky_run_attached_tool(client, "logs", NULL, NULL);
    assert_string_equal(reply->code, "io_error");
    sky_reply_free(reply);
    close(client);
    assert_int_equal(attach(f), -1);
    assert_int_equal(sky_agent_server_start(f->engine, NULL), 0);
    sky_agent_server_stop(f->engine);
    assert_int_equal(attach(f), -1);
}

static void a_server_that_lacks_memory_leaves_no_socket(void **state)
{
    fixture *f = *state;
    for (size_t nth = 1, struck = true; struck; nth++) {
        test_fail_allocation(nth);
        const SkyReply *reply = sky_serve_project(f->engine, NULL, NULL);
        struck = test_allocation_failed();
        int client = attach(f);
        assert_int_equal(client < 0, reply->failed);
        if (client >= 0)
            close(client);
        sky_reply_free(reply);
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
    const struct CMUnitTest tests[] = {
        TEST(a_null_engine_is_harmless),
        TEST(each_change_is_told_once),
        TEST(a_play_is_told_before_its_log_which_is_bounded),
        TEST(the_selection_holds_entities_that_exist),
        TEST(updates_serve_agents_and_leave_a_step_its_own_ticks),
        TEST(one_engine_at_a_time_has_the_editors_socket),
        TEST(a_server_that_lacks_memory_leaves_no_socket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
