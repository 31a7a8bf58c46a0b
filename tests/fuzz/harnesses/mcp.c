/* What a client sends to an MCP server, arriving in pieces. Each line of the answer is JSON. */
#include "fuzz/harness.h"
#include "mcp/session.h"

enum { MOST_TURNS = 64 }; /* a request may wait for the debugger */

static void check_answers(sky_str answers)
{
    sky_arena arena = {0};
    sky_error err;
    require(answers.size == 0 || answers.data[answers.size - 1] == '\n');
    while (answers.size > 0) {
        const sky_json *line = sky_json_parse(&arena, sky_str_split(&answers, "\n"), &err);
        require_ok(line, &err);
        const sky_json *first = line->kind == SKY_JSON_ARRAY ? line->first : line;
        require(!sky_json_get(first, "result") != !sky_json_get(first, "error"));
    }
    sky_arena_free(&arena);
}

static void run(sky_str input)
{
    SkyEngine *engine = sandbox_engine();
    sky_mcp_server server = {engine->workspace, .unopened_scene = ""};
    sky_mcp_session session = {&server, .client.options.structured = input.size % 2};
    sky_buf answers = {0};
    const size_t piece = 1 + input.size / (1 + input.size % 7);
    for (size_t at = 0; at < input.size; at += piece) {
        sky_mcp_inbox_feed(&session.inbox, sky_str_slice(input, at, SKY_MIN(at + piece, input.size)));
        if (sky_mcp_session_has_work(&session))
            sky_mcp_session_answer(&session, &answers);
    }
    sky_mcp_inbox_finish(&session.inbox);
    for (int turn = 0; turn < MOST_TURNS && sky_mcp_session_has_work(&session); turn++)
        sky_mcp_session_answer(&session, &answers);
    if (!sky_mcp_session_has_work(&session))
        check_answers(sky_buf_str(&answers));
    sky_buf_free(&answers);
    sky_mcp_session_free(&session);
    sky_mcp_server_free(&server);
    sky_engine_destroy(engine);
    sandbox_restore();
}

static void write_seeds(seeds *out)
{
    for (sky_str rest = read_source(&out->arena, "tests/fuzz/conversations.txt"); rest.size > 0;)
        add_seed(out, sky_str_split(&rest, "\n\n"));
}

const harness mcp_harness = {"mcp", MUTATE_JSON, write_seeds, run};
