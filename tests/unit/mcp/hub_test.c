/* Many clients on a real socket, in one thread: the test decides when the hub gives a round of turns. For
 * brevity, ' stands for " in the JSON of these tests. */
#include <errno.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mcp/hub.h"
#include "support/test.h"

#define PING "{'id':1,'method':'ping'}\n"
#define CALL(tool, args) "{'id':1,'method':'tools/call','params':{'name':'" tool "','arguments':" args "}}\n"
#define CONTROL(action) CALL("sim_control", "{'action':'" action "'}")
#define STEP(ticks) CALL("sim_control", "{'action':'step','ticks':" #ticks "}")
#define CANCEL "{'method':'notifications/cancelled','params':{'requestId':1}}\n"

/* No machine runs 36,000 of these ticks within the few slices that a test allows. */
#define BUSY_SCRIPT "on tick\\n  log frame\\n  repeat 20000 times random() end\\nend"

enum { PATIENCE = 5000 }; /* rounds */

typedef struct fixture {
    void *folder;
    sky_buf path, text;
    sky_mcp_hub hub;
    int clients[SKY_MCP_MAX_CLIENTS + 1];
    size_t client_count;
} fixture;

static int start(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    assert_int_equal(test_folder_setup(&f->folder), 0);
    sky_error err;
    sky_workspace_config config = {.project_folder = f->folder, .components = &sky_core_components};
    assert_ok(f->hub.server.workspace = sky_workspace_create(&config, &err), &err);
    sky_buf_printf(&f->path, "%s/new/s", (char *)f->folder);
    assert_ok(sky_socket_listen(&f->hub.socket, f->path.data, &err), &err);
    return 0;
}

static int stop(void **state)
{
    fixture *f = *state;
    sky_mcp_hub_close(&f->hub);
    sky_workspace_destroy(f->hub.server.workspace);
    for (size_t i = 0; i < f->client_count; i++)
        close(f->clients[i]);
    sky_buf_free(&f->path);
    sky_buf_free(&f->text);
    int status = test_folder_teardown(&f->folder);
    test_free(f);
    return status;
}

static void give_rounds(fixture *f, int count)
{
    while (count-- > 0)
        sky_mcp_hub_serve(&f->hub, 0);
}

static int join(fixture *f)
{
    sky_error err;
    int client = f->clients[f->client_count++] = sky_socket_connect(f->path.data, &err);
    assert_ok(client >= 0, &err);
    give_rounds(f, 1);
    return client;
}

static void leave(int client)
{
    shutdown(client, SHUT_RDWR);
}

static void swap_quotes(sky_buf *text, char from, char to)
{
    for (size_t i = 0; i < text->size; i++)
        if (text->data[i] == from)
            text->data[i] = to;
}

/* False when the socket is full. */
static bool say(fixture *f, int client, const char *text)
{
    sky_buf_clear(&f->text);
    sky_buf_puts(&f->text, text);
    swap_quotes(&f->text, '\'', '"');
    return send(client, f->text.data, f->text.size, MSG_NOSIGNAL) == (ssize_t)f->text.size;
}

static bool has_answer(int client)
{
    return poll(&(struct pollfd){client, POLLIN, 0}, 1, 0) > 0;
}

static const char *hear(fixture *f, int client)
{
    sky_buf_clear(&f->text);
    int rounds = 0;
    for (char byte = 0; byte != '\n';) {
        if (read(client, &byte, 1) == 1) {
            sky_buf_put(&f->text, byte);
        } else {
            assert_true(rounds++ < PATIENCE);
            give_rounds(f, 1);
        }
    }
    swap_quotes(&f->text, '"', '\'');
    return f->text.data;
}

static const char *ask(fixture *f, int client, const char *line)
{
    assert_true(say(f, client, line));
    return hear(f, client);
}

static uint64_t frame(const fixture *f)
{
    return sky_sim_clock(f->hub.server.workspace->sim).frame;
}

static int join_busy_game(fixture *f)
{
    int client = join(f);
    ask(f, client, CALL("entity_create", "{'name':'Busy'}"));
    assert_contains(
        ask(f, client, CALL("behavior_set", "{'entity':1,'name':'B','source':'" BUSY_SCRIPT "'}")),
        "'isError':false");
    return client;
}

static int start_long_step(fixture *f)
{
    int client = join_busy_game(f);
    say(f, client, STEP(36000));
    give_rounds(f, 2);
    assert_in_range(frame(f), 2, 35999);
    return client;
}

/* The socket */

static void expect_mode(const char *path, mode_t mode)
{
    struct stat info;
    assert_int_equal(stat(path, &info), 0);
    assert_int_equal(info.st_mode & 0777, mode);
}

static void expect_refusal(const char *path, sky_error_code code, const char *words)
{
    sky_socket other;
    sky_error err;
    assert_false(sky_socket_listen(&other, path, &err));
    assert_int_equal(err.code, code);
    assert_contains(err.message, words);
}

static const char *path_of(fixture *f, const char *name)
{
    sky_buf_clear(&f->text);
    sky_buf_printf(&f->text, "%s/%s", (char *)f->folder, name);
    return f->text.data;
}

static void the_socket_and_its_new_folder_are_private(void **state)
{
    expect_mode(path_of(*state, "new/s"), 0600);
    expect_mode(path_of(*state, "new"), 0700);
}

static void only_a_stale_socket_is_replaced(void **state)
{
    fixture *f = *state;
    expect_refusal(f->path.data, SKY_ERR_EXISTS, "already listening");
    test_write_file(f->folder, "notes", "mine");
    expect_refusal(path_of(f, "notes"), SKY_ERR_EXISTS, "not a socket");
    expect_refusal(path_of(f, "new"), SKY_ERR_EXISTS, "not a socket");
    expect_refusal(path_of(f, "notes/s"), SKY_ERR_IO, "cannot listen");
    sky_buf_printf(&f->text, "%0108d", 0);
    expect_refusal(f->text.data, SKY_ERR_INVALID_PATH, "at most 107 bytes");

    close(f->hub.socket.descriptor); /* as a crash would */
    free(f->hub.socket.path);
    sky_error err;
    assert_int_equal(sky_socket_connect(f->path.data, &err), -1);
    assert_int_equal(err.code, SKY_ERR_NOT_FOUND);
    assert_ok(sky_socket_listen(&f->hub.socket, f->path.data, &err), &err);
    assert_contains(ask(f, join(f), PING), "'result':{}");
}

static void closing_leaves_a_successors_socket_alone(void **state)
{
    fixture *f = *state;
    sky_socket former = f->hub.socket;
    assert_int_equal(unlink(f->path.data), 0);
    sky_error err;
    assert_ok(sky_socket_listen(&f->hub.socket, f->path.data, &err), &err);
    sky_socket_close(&former);
    assert_contains(ask(f, join(f), PING), "'result':{}");
}

/* Clients */

static void options_and_names_belong_to_one_client(void **state)
{
    fixture *f = *state;
    int plain = join(f), choosy = join(f);
    say(f, choosy, "{'method':'skywalker/configure','params':{'structured':true,'name':'Ann B'}}\n");
    assert_contains(ask(f, choosy, CALL("entity_create", "{'name':'A'}")), "structuredContent");
    assert_null(strstr(ask(f, plain, CALL("history", "{'action':'list'}")), "structuredContent"));
    assert_contains(f->text.data, "mcp:Ann-B");
}

static void half_a_line_stalls_nobody_and_dies_with_its_client(void **state)
{
    fixture *f = *state;
    int slow = join(f), gone = join(f), other = join(f);
    say(f, slow, "{'id':7,");
    say(f, gone, "{'id':1,'method':'tools/call'");
    assert_contains(ask(f, other, PING), "'result'");
    leave(gone);
    assert_contains(ask(f, slow, "'method':'ping'}\n"), "'id':7,'result'");
    assert_int_equal(f->hub.count, 2);
}

static void a_client_that_ends_its_input_is_still_answered(void **state)
{
    fixture *f = *state;
    int client = join(f);
    say(f, client, PING "{'id':2,'method':'ping'}");
    shutdown(client, SHUT_WR);
    hear(f, client);
    assert_contains(hear(f, client), "'id':2");
    assert_int_equal(f->hub.count, 0);
}

static void a_flood_that_is_never_read_is_held_back(void **state)
{
    fixture *f = *state;
    int flooder = join(f), other = join(f);
    int sent = 0;
    while (say(f, flooder, "{'id':1,'method':'resources/list'}\n")) {
        assert_true(sent++ < 100000);
        give_rounds(f, 1);
    }
    assert_int_equal(errno, EAGAIN);
    const sky_mcp_connection *held = f->hub.clients[0];
    assert_true(held->outbox.bytes.size < 3 << 20 && held->session.inbox.count < 2000);
    assert_contains(ask(f, other, PING), "'result'");
    assert_contains(hear(f, flooder), "'resources'");
}

static void a_long_queue_delays_another_client_by_one_turn(void **state)
{
    fixture *f = *state;
    int eager = join(f), other = join(f);
    for (int i = 0; i < 50; i++)
        say(f, eager, CALL("entity_create", "{'name':'A'}"));
    say(f, other, PING);
    give_rounds(f, 1);
    assert_true(has_answer(other));
    assert_int_equal(f->hub.server.workspace->scene->count, 1);
}

static void one_client_too_many_is_told_so(void **state)
{
    fixture *f = *state;
    for (int i = 0; i < SKY_MCP_MAX_CLIENTS; i++)
        join(f);
    assert_contains(hear(f, join(f)), "no room");
    assert_contains(ask(f, f->clients[SKY_MCP_MAX_CLIENTS - 1], PING), "'result'");
}

/* Steps */

static void others_are_answered_during_a_step_which_can_be_cancelled(void **state)
{
    fixture *f = *state;
    int stepper = start_long_step(f), other = join(f);
    assert_null(strstr(ask(f, other, CONTROL("status")), "#1 B"));
    assert_contains(ask(f, other, CALL("entity_create", "{'name':'A'}")), "temporary");
    uint64_t reached = frame(f);
    assert_contains(ask(f, stepper, CANCEL "{'id':2,'method':'ping'}\n"), "'id':2");
    assert_int_equal(frame(f), reached);
    assert_null(f->hub.server.stepping);
}

static void a_step_ends_with_its_client(void **state)
{
    fixture *f = *state;
    leave(start_long_step(f));
    uint64_t reached = frame(f);
    assert_contains(ask(f, join(f), STEP(3)), "'isError':false");
    assert_int_equal(frame(f), reached + 3);
}

static void a_step_fails_when_its_play_is_taken_away(void **state)
{
    fixture *f = *state;
    int stepper = start_long_step(f), other = join(f);
    ask(f, other, CONTROL("stop"));
    assert_contains(hear(f, stepper), "error [cancelled]: someone else stopped");
    assert_contains(f->text.data, "#1 B:2: 0");

    say(f, stepper, STEP(36000));
    ask(f, other, CALL("scene_new", "{}"));
    assert_contains(hear(f, stepper), "error [cancelled]");
    assert_false(sky_workspace_is_playing(f->hub.server.workspace));
}

static void steps_queue_and_each_keeps_its_own_ticks_and_messages(void **state)
{
    fixture *f = *state;
    int first = join_busy_game(f), second = join(f);
    say(f, first, STEP(60));
    say(f, second, CALL("tool_call", "{'tool':'sim_control','args':{'action':'step','ticks':40}}"));
    assert_contains(hear(f, first), "at frame 60 ");
    assert_contains(f->text.data, "B:2: 0\\n");
    assert_contains(f->text.data, "B:2: 59'");
    assert_contains(hear(f, second), "at frame 100 ");
    assert_contains(f->text.data, "B:2: 60\\n");
    assert_null(strstr(f->text.data, "B:2: 59"));
}

#define STEP_UNTIL(frame) \
    CALL("sim_control", "{'action':'step','ticks':36000,'until':'frame == " #frame "','watch':['frame']}")

static void each_step_keeps_its_own_goal_through_slices_and_stops(void **state)
{
    fixture *f = *state;
    int first = join_busy_game(f), second = join(f);
    say(f, first, STEP_UNTIL(150));
    say(f, second, STEP_UNTIL(170));
    assert_contains(hear(f, first), "\\nreached: frame == 150\\nframe = 150");
    assert_contains(hear(f, second), "\\nreached: frame == 170\\nframe = 170");

    ask(f, first, CALL("wander_break_set", "{'line':2,'condition':'frame == 172'}"));
    assert_contains(ask(f, first, STEP_UNTIL(200)), "not reached: frame == 200\\nframe = 172");
    assert_contains(ask(f, second, CALL("wander_continue", "{}")), "\\nreached: frame == 200");
    assert_int_equal(frame(f), 200);
}

static void a_trace_waits_for_a_step_that_is_under_way(void **state)
{
    fixture *f = *state;
    int first = join_busy_game(f), second = join(f);
    say(f, first, STEP(60));
    say(f, second, CALL("sim_trace", "{'entities':[1],'properties':['name'],'ticks':5}"));
    assert_contains(hear(f, first), "at frame 60 ");
    assert_contains(hear(f, second), "at frame 65");
}

static void a_failed_allocation_ends_a_step_and_frees_the_next(void **state)
{
    fixture *f = *state;
    int client = join_busy_game(f);
    for (size_t nth = 1, struck = true; struck; nth++) {
        ask(f, client, CONTROL("stop"));
        say(f, client, STEP(3));
        test_fail_allocation(nth);
        while (!has_answer(client))
            give_rounds(f, 1);
        struck = test_allocation_failed();
        hear(f, client);
        assert_null(f->hub.server.stepping);
    }
}

/* The scene's warnings */

static void each_client_hears_the_warnings_once_while_they_are_news(void **state)
{
    fixture *f = *state;
    test_write_file(f->folder, "a.sky.json",
                    "{\"format\": \"skywalker.scene\", \"version\": 1, \"entities\": [], \"odd\": 1}");
    sky_error err;
    assert_ok(sky_mcp_server_open(&f->hub.server, path_of(f, "a.sky.json"), &err), &err);
    int first = join(f), second = join(f), late = join(f);
    ask(f, first, PING);
    assert_contains(ask(f, first, CALL("entity_get", "{}")), "warning from opening the scene");
    assert_contains(ask(f, second, CONTROL("status")), "odd");
    assert_null(strstr(ask(f, first, CALL("entity_create", "{'name':'A'}")), "warning"));
    assert_null(strstr(ask(f, late, CONTROL("status")), "warning"));
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
    const struct CMUnitTest tests[] = {
        TEST(the_socket_and_its_new_folder_are_private),
        TEST(only_a_stale_socket_is_replaced),
        TEST(closing_leaves_a_successors_socket_alone),
        TEST(options_and_names_belong_to_one_client),
        TEST(half_a_line_stalls_nobody_and_dies_with_its_client),
        TEST(a_client_that_ends_its_input_is_still_answered),
        TEST(a_flood_that_is_never_read_is_held_back),
        TEST(a_long_queue_delays_another_client_by_one_turn),
        TEST(one_client_too_many_is_told_so),
        TEST(others_are_answered_during_a_step_which_can_be_cancelled),
        TEST(a_step_ends_with_its_client),
        TEST(a_step_fails_when_its_play_is_taken_away),
        TEST(steps_queue_and_each_keeps_its_own_ticks_and_messages),
        TEST(each_step_keeps_its_own_goal_through_slices_and_stops),
        TEST(a_trace_waits_for_a_step_that_is_under_way),
        TEST(a_failed_allocation_ends_a_step_and_frees_the_next),
        TEST(each_client_hears_the_warnings_once_while_they_are_news),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
