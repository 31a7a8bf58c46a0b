/* The protocol: framing, the life of a session, documents and their projects. */
#include "editor.h"

#include <unistd.h>

#include "base/random.h"
#include "lsp/uri.h"

#define INITIALIZE "{'id':1,'method':'initialize','params':{'rootUri':'@/'}}"
#define DOCUMENT(path) "'textDocument':{'uri':'@/" path "'"
#define OPEN(path, text) \
    "{'method':'textDocument/didOpen','params':{" DOCUMENT(path) ",'version':1,'text':'" text "'}}}"
#define CHANGE(path, changes) \
    "{'method':'textDocument/didChange','params':{" DOCUMENT( \
        path) ",'version':2},'contentChanges':[" changes "]}}"
#define CLOSE(path) "{'method':'textDocument/didClose','params':{" DOCUMENT(path) "}}}"
#define ASK(method, path, line, character) \
    "{'id':2,'method':'textDocument/" method "','params':{" DOCUMENT(path) "},'position':{'line':" #line \
                                                                           ",'character':" #character "}}}"

/* What the server has sent, written as editor_send takes it. */
static const char *received(editor *e)
{
    sky_buf json = {0}, text = {0};
    sky_json_write(&json, editor_receive(e));
    sky_str root = sky_str_of(sky_uri_of_path(&e->arena, e->home.root));
    for (size_t at = 0; at < json.size; at++) {
        bool is_root = sky_str_starts_with(sky_str_of(json.data + at), root);
        sky_buf_put(&text, is_root ? '@' : json.data[at] == '"' ? '\'' : json.data[at]);
        at += is_root ? root.size - 1 : 0;
    }
    const char *copy = sky_arena_text(&e->arena, sky_buf_str(&text));
    sky_buf_free(&text);
    sky_buf_free(&json);
    return copy;
}

static const char *reply(editor *e, const char *message)
{
    editor_send(e, message);
    return received(e);
}

static const char *reply_to_bytes(editor *e, const char *bytes)
{
    sky_lsp_feed(&e->server, sky_str_of(bytes));
    return received(e);
}

static void a_session_has_an_order(void **state)
{
    editor *e = *state;
    assert_contains(reply(e, "{'id':1,'method':'shutdown'}"), "-32002");
    assert_string_equal(reply(e, OPEN("a.wander", "x")), "[]");
    assert_contains(reply(e, INITIALIZE), "'hoverProvider':true");
    assert_contains(reply(e, INITIALIZE), "-32600");
    assert_string_equal(reply(e, "{'method':'initialized'}"), "[]");
    assert_string_equal(reply(e, "{'method':'$/cancelRequest','params':{'id':1}}"), "[]");
    assert_contains(reply(e, "{'id':'x','method':'textDocument/rename'}"), "'id':'x','error':{'code':-32601");
    assert_string_equal(reply(e, "{'id':9007199254740993,'method':'shutdown'}"),
                        "[{'jsonrpc':'2.0','id':9007199254740993,'result':null}]");
    assert_contains(reply(e, ASK("hover", "a.wander", 0, 0)), "-32600");
    editor_send(e, "{'method':'exit'}");
    assert_true(e->server.has_exited);
    assert_string_equal(reply(e, INITIALIZE), "[]");
}

static void bad_messages_are_refused_and_the_session_goes_on(void **state)
{
    editor *e = *state;
    editor_send(e, INITIALIZE);
    reply(e, OPEN("a.wander", ""));
    static const char *const cases[][2] = {
        {"", "-32700"},
        {"{'id':1,", "'id':null,'error':{'code':-32700"},
        {"{'id':1,'method':'\xff'}", "-32700"},
        {"[1]", "-32600"},
        {"{'id':4}", "'id':4,'error':{'code':-32600"},
        {"{'id':{},'method':'shutdown'}", "'id':null,'error':{'code':-32600"},
        {"{'id':1,'method':'textDocument/hover','params':7}", "-32602"},
        {ASK("hover", "other.wander", 0, 0), "no open document"},
        {ASK("hover", "a.wander", -1, 0), "position needs"},
        {ASK("hover", "a.wander", 18446744073709551615, 18446744073709551615), "'result':null"},
        {"{'method':'textDocument/didOpen','params':{'textDocument':{'uri':'a'}}}", "window/logMessage"},
        {CHANGE("a.wander", "{'text':1}"), "window/logMessage"},
        {CHANGE("a.wander", "{'text':'','range':{}}"), "window/logMessage"},
        {CLOSE("other.wander"), "window/logMessage"},
        {"{'id':'watch','result':null}", "[]"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_contains(reply(e, cases[i][0]), cases[i][1]);
}

#define PING "{\"id\":7,\"method\":\"ping\"}"
#define FRAMED_PING "Content-Length: 24\r\n\r\n" PING

static void frames_may_arrive_in_any_pieces(void **state)
{
    editor *e = *state;
    const char *stream =
        FRAMED_PING "\r\nContent-Type: application/json\ncontent-length:24 \n\n" PING FRAMED_PING;
    for (size_t piece = 1; piece <= strlen(stream); piece++) {
        for (size_t at = 0; at < strlen(stream); at += piece)
            sky_lsp_feed(&e->server, (sky_str){stream + at, SKY_MIN(piece, strlen(stream) - at)});
        const sky_json *answers = editor_receive(e);
        assert_int_equal(answers->size, 3);
        SKY_JSON_EACH(answer, answers)
            assert_int_equal(sky_json_get(answer, "id")->number, 7);
    }
}

static void a_bad_frame_costs_only_itself(void **state)
{
    editor *e = *state;
    static const char *const frames[] = {
        "Content-Type: text\r\n\r\n" PING,
        "Content-Length: -24\r\n\r\n" PING,
        "Content-Length: 99999999999999999999999\r\n\r\n" PING,
        "Content-Length: 10\r\n\r\n" PING,
    };
    for (size_t i = 0; i < SKY_COUNT(frames); i++) {
        assert_contains(reply_to_bytes(e, frames[i]), "-32700");
        assert_contains(reply_to_bytes(e, FRAMED_PING), "'id':7");
    }

    char noise[1 << 16] = {0};
    sky_random random = sky_random_seeded(1);
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (char)sky_random_next(&random);
    sky_lsp_feed(&e->server, (sky_str){noise, sizeof noise});
    assert_contains(reply_to_bytes(e, FRAMED_PING), "'id':7");

    size_t length = SKY_LSP_MAX_MESSAGE_SIZE + sizeof noise;
    reply_to_bytes(e, sky_arena_printf(&e->arena, "Content-Length: %zu\r\n\r\n", length));
    for (size_t sent = 0; sent < length; sent += sizeof noise)
        sky_lsp_feed(&e->server, (sky_str){noise, sizeof noise});
    assert_contains(received(e), "too long");
    assert_contains(reply_to_bytes(e, FRAMED_PING), "'id':7");
}

static void changes_are_checked_in_utf16(void **state)
{
    editor *e = *state;
    reply(e, INITIALIZE);
    assert_contains(reply(e, OPEN("a.wander", "on tick log \\'😀\\' + flor(1) end")),
                    "'version':1,'diagnostics':[{'range':{'start':{'line':0,'character':19},"
                    "'end':{'line':0,'character':23}},'severity':1,'code':'unknown_function'");
    assert_contains(reply(e, CHANGE("a.wander", "{'text':'o','range':{'start':{'line':0,'character':21},"
                                                "'end':{'line':0,'character':21}}}")),
                    "'version':2,'diagnostics':[]");
    assert_contains(reply(e, CHANGE("a.wander", "{'text':'on tick log self.hp end'}")), "'severity':2");
    assert_contains(reply(e, CLOSE("a.wander")), "'diagnostics':[]");
}

static void an_open_module_counts_as_it_is_in_the_editor(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "my lib/kit.wander", "const OLD = 1");
    reply(e, INITIALIZE);
    assert_contains(reply(e, OPEN("a.wander", "use \\'my lib/kit\\'\\nvar v = kit.NEW + kit.OLD")), "'NEW'");
    assert_contains(reply(e, ASK("definition", "a.wander", 1, 23)), "'uri':'@/my%20lib/kit.wander'");

    const char *cleared = "'uri':'@/a.wander','version':1,'diagnostics':[]";
    assert_contains(reply(e, OPEN("my%20lib/%6Bit.wander", "const OLD = 1\\nconst NEW = 2")), cleared);
    assert_contains(reply(e, ASK("definition", "a.wander", 1, 12)),
                    "'uri':'@/my%20lib/%6Bit.wander','range':{'start':{'line':1,'character':6}");
    assert_null(
        strstr(reply(e, CHANGE("my%20lib/%6Bit.wander", "{'text':'const NEW=3 const OLD=4'}")), "a.wander"));
    assert_contains(reply(e, CHANGE("my%20lib/%6Bit.wander", "{'text':'const'}")), "'relatedInformation'");
    assert_contains(reply(e, CLOSE("my%20lib/%6Bit.wander")), "unknown_name");

    test_write_file(e->folder, "my lib/kit.wander", "const OLD = 1 const NEW = 1");
    assert_contains(reply(e, "{'method':'workspace/didChangeWatchedFiles'}"), cleared);

    assert_contains(reply(e, OPEN("b.wander", "use \\'new/unsaved\\'")), "unknown_module");
    assert_contains(reply(e, OPEN("new/unsaved.wander", "")),
                    "'uri':'@/b.wander','version':1,'diagnostics':[]");
    assert_int_not_equal(access(sky_arena_printf(&e->arena, "%s/new", e->folder), F_OK), 0);
}

static void the_project_is_the_nearest_game_or_else_the_workspace(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "game/game.json", "{}");
    test_write_file(e->folder, "game/kit.wander", "");
    test_write_file(e->folder, "second/kit.wander", "");
    assert_int_equal(symlink("game", sky_arena_printf(&e->arena, "%s/link", e->folder)), 0);
    reply(e, INITIALIZE);
    assert_contains(reply(e, OPEN("link/scripts/a.wander", "use \\'kit\\'")), "'diagnostics':[]");
    assert_contains(reply(e, ASK("definition", "link/scripts/a.wander", 0, 6)), "'uri':'@/link/kit.wander'");
    assert_contains(reply(e, OPEN("second/a.wander", "use \\'kit\\'")), "unknown_module");
    assert_contains(reply(e, "{'method':'workspace/didChangeWorkspaceFolders','params':{'event':"
                             "{'added':[{'uri':'@/second'}]}}}"),
                    "'diagnostics':[]");
    assert_contains(reply(e, "{'method':'workspace/didChangeWorkspaceFolders','params':{'event':"
                             "{'removed':[{'uri':'@/second/'},{'uri':'@'}],'added':[{'uri':'@/gone'}]}}}"),
                    "modules_unavailable");
}

static void answers_take_the_shapes_that_the_editor_knows(void **state)
{
    editor *e = *state;
#define SOURCE "state S\\non tick log abs(1) end end"
    editor_send(e, INITIALIZE);
    reply(e, OPEN("a.wander", SOURCE));
    assert_contains(reply(e, ASK("documentSymbol", "a.wander", 0, 0)), "'containerName':'S'");
    assert_contains(reply(e, ASK("signatureHelp", "a.wander", 1, 16)),
                    "'parameters':[{'label':'x: number'}]");

    e->server.phase = SKY_LSP_STARTING;
    reply(e, "{'id':1,'method':'initialize','params':{'capabilities':{"
             "'workspace':{'didChangeWatchedFiles':{'dynamicRegistration':true}},"
             "'textDocument':{'documentSymbol':{'hierarchicalDocumentSymbolSupport':true},'signatureHelp':"
             "{'signatureInformation':{'parameterInformation':{'labelOffsetSupport':true}}}}}}}");
    assert_contains(reply(e, "{'method':'initialized'}"), "client/registerCapability");
    assert_contains(reply(e, ASK("documentSymbol", "a.wander", 0, 0)), "'children':[{'name':'on tick'");
    assert_contains(reply(e, ASK("signatureHelp", "a.wander", 1, 16)), "'parameters':[{'label':[4,13]}]");
}

static void formatting_edits_only_what_parses_and_is_untidy(void **state)
{
    editor *e = *state;
    editor_send(e, INITIALIZE);
    reply(e, OPEN("a.wander", "var   a=1 -- é"));
    assert_contains(reply(e, ASK("formatting", "a.wander", 0, 0)),
                    "'end':{'line':0,'character':14}},'newText':'var a = 1");
    reply(e, CHANGE("a.wander", "{'text':'var a = 1\\n'}"));
    assert_contains(reply(e, ASK("formatting", "a.wander", 0, 0)), "'result':[]");
    reply(e, CHANGE("a.wander", "{'text':'var   a ='}"));
    assert_contains(reply(e, ASK("formatting", "a.wander", 0, 0)), "'result':[]");
}

static void file_uris_become_paths(void **state)
{
    sky_arena *arena = &((editor *)*state)->arena;
    assert_string_equal(sky_path_of_uri(arena, sky_str_of("FILE://localhost/a%20b/%C3%A9%")), "/a b/é%");
    assert_string_equal(sky_path_of_uri(arena, sky_str_of("file:/a%41")), "/aA");
    assert_string_equal(sky_uri_of_path(arena, "/a b/é#.wander"), "file:///a%20b/%C3%A9%23.wander");
    static const char *const others[] = {"untitled:1", "file://host/a", "file:///a%00", "file://", ""};
    for (size_t i = 0; i < SKY_COUNT(others); i++)
        assert_null(sky_path_of_uri(arena, sky_str_of(others[i])));
}

/* Each request gets its usual answer or an error, and never a part of the answer. */
static void a_lack_of_memory_is_answered(void **state)
{
    editor *e = *state;
    test_write_file(e->folder, "kit.wander", "-- Twice.\nfn double(n) return 2 * n end");
    editor_send(e, INITIALIZE);
    static const char *const messages[] = {
        OPEN("a.wander", "use \\'kit\\'\\nvar v = kit.double(nobody)"),
        ASK("completion", "a.wander", 1, 12),
        ASK("hover", "a.wander", 1, 12),
        ASK("definition", "a.wander", 1, 12),
        ASK("signatureHelp", "a.wander", 1, 19),
        ASK("documentSymbol", "a.wander", 0, 0),
        ASK("formatting", "a.wander", 0, 0),
    };
    for (size_t i = 0; i < SKY_COUNT(messages); i++) {
        received(e);
        const char *usual = reply(e, messages[i]);
        sky_buf frame = editor_frame(e, messages[i]);
        for (size_t nth = 1, struck = true; struck; nth++) {
            test_fail_allocation(nth);
            sky_lsp_feed(&e->server, sky_buf_str(&frame));
            struck = test_allocation_failed();
            const char *answer = received(e);
            if (strcmp(answer, usual) != 0)
                assert_contains(answer, struck ? "memory" : usual);
        }
        sky_buf_free(&frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(a_session_has_an_order),
        EDITOR_TEST(bad_messages_are_refused_and_the_session_goes_on),
        EDITOR_TEST(frames_may_arrive_in_any_pieces),
        EDITOR_TEST(a_bad_frame_costs_only_itself),
        EDITOR_TEST(changes_are_checked_in_utf16),
        EDITOR_TEST(an_open_module_counts_as_it_is_in_the_editor),
        EDITOR_TEST(the_project_is_the_nearest_game_or_else_the_workspace),
        EDITOR_TEST(answers_take_the_shapes_that_the_editor_knows),
        EDITOR_TEST(formatting_edits_only_what_parses_and_is_untidy),
        EDITOR_TEST(file_uris_become_paths),
        EDITOR_TEST(a_lack_of_memory_is_answered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
