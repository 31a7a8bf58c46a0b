/* The course of a request: run the tool, build the whole result, and only then commit. So a lack of memory
 * can never report failure for an edit that stays. */
#include "tools/dispatch.h"

#include <inttypes.h>

#include "base/utf8.h"
#include "scene/history.h"
#include "tools/families.h"
#include "tools/request.h"

enum { PAGE_BYTES = SKY_TEXT_MAX_BYTES - 128, PAGE_LINES = SKY_TEXT_MAX_LINES - 1 }; /* less the last line */

/* How much of a text that is too long to show: whole lines, or else whole JSON values or words. */
static size_t page_size(sky_str text)
{
    size_t size = sky_utf8_truncate(text, PAGE_BYTES).size, lines = 0;
    for (size_t i = 0; i < size; i++)
        if (text.data[i] == '\n' && ++lines == PAGE_LINES)
            return i + 1;
    if (size == text.size)
        return size;
    for (const char *separator = "\n, "; *separator; separator++)
        for (size_t end = size; end > size * 3 / 4; end--)
            if (text.data[end - 1] == *separator)
                return end;
    return size;
}

/* The page of `text` that starts at `offset`, with a last line that tells of the rest. */
static const char *page_of(sky_arena *arena, sky_str text, size_t offset, bool can_read_on)
{
    offset = sky_utf8_truncate(text, offset).size;
    sky_str page = sky_str_slice(text, offset, text.size);
    page.size = page_size(page);
    size_t end = offset + page.size;
    if (end == text.size)
        return sky_arena_text(arena, page);

    const char *rest = can_read_on
                           ? sky_arena_printf(arena, "repeat the call with text_offset %zu to read on", end)
                           : "the JSON result is whole";
    page.size -= page.data[page.size - 1] == '\n';
    return sky_arena_printf(arena, "%.*s\n[cut at byte %zu of %zu; %s]", SKY_STR_ARG(page), end, text.size,
                            rest);
}

/* A NUL in a name or a log line would end the text early, and the name of a tool or a file may be no UTF-8.
 */
static void make_readable(sky_buf *text)
{
    for (size_t at = 0, size; at < text->size; at += SKY_MAX(size, 1)) {
        size = sky_utf8_sequence((sky_str){text->data + at, text->size - at});
        if (size == 0 || text->data[at] == '\0')
            text->data[at] = size ? ' ' : '?';
    }
}

static void set_text(sky_result *result, sky_buf *text, size_t offset, bool can_read_on)
{
    make_readable(text);
    result->text = page_of(&result->arena, sky_buf_str(text), offset, can_read_on);
    result->arena.failed |= text->failed;
    sky_buf_free(text);
}

/* `call` is NULL when the request failed before it had one. */
static void build_failure(sky_result *result, const sky_call *call, const sky_error *err)
{
    sky_buf text = {0};
    sky_buf_printf(&text, "error [%s]: %s", sky_error_name(err->code), err->message);
    if (err->hint[0])
        sky_buf_printf(&text, "\nhint: %s", err->hint);
    if (call && call->explains_failure && call->text.size > 0)
        sky_buf_printf(&text, "\n%.*s", (int)call->text.size - 1, call->text.data);
    set_text(result, &text, 0, false);
    result->is_error = true;
    result->code = err->code;
    result->json = sky_failure_json(&result->arena, call, err);
    result->png = (sky_str){0};
}

/* Frees the half-built result first, which usually leaves enough memory to say so properly. */
static void build_memory_failure(sky_result *result)
{
    sky_error err;
    (void)sky_fail_memory(&err);
    sky_result_free(result);
    build_failure(result, NULL, &err);
    if (!result->arena.failed)
        return;
    sky_result_free(result);
    *result = (sky_result){true, err.code, "error [out_of_memory]: out of memory"};
}

sky_result sky_result_of_error(const sky_error *err)
{
    sky_result result = {0};
    build_failure(&result, NULL, err);
    if (result.arena.failed)
        build_memory_failure(&result);
    return result;
}

static bool build_success(sky_result *result, sky_call *call, sky_error *err)
{
    unsigned flags = call->tool->flags;
    bool changed = sky_request_changed_scene(call->request);
    bool temporary = changed && sky_workspace_is_playing(call->workspace);
    uint64_t revision = call->workspace->revision + changed;

    const char *notes = "";
    if (flags & SKY_TOOL_EDITS)
        notes = sky_arena_printf(call->arena, "revision %" PRIu64 "%s\n", revision,
                                 temporary ? "; this edit is temporary: stopping the play discards it" : "");
    sky_buf text = {0};
    sky_call_put_text(&text, call, notes);
    bool can_read_on = flags & SKY_TOOL_LONG_TEXT;
    set_text(result, &text, can_read_on ? (size_t)sky_arg_int(call, "text_offset") : 0, can_read_on);

    sky_call_add_warnings(call);
    if (flags & SKY_TOOL_EDITS)
        sky_json_add(call->json, "revision", sky_json_uint(call->arena, revision));
    if (temporary)
        sky_json_add(call->json, "temporary", sky_json_bool(call->arena, true));
    result->json = call->json;
    result->png = call->png;
    return !result->arena.failed || sky_fail_memory(err);
}

/* Ends the request of a handler that succeeded. */
static bool conclude(sky_result *result, sky_call *call, sky_error *err)
{
    bool journaled = sky_request_changed_scene(call->request) && !sky_workspace_is_playing(call->workspace);
    if ((!journaled || sky_call_open_journal(call, err)) && build_success(result, call, err))
        return sky_request_commit(call->request, call->label ? call->label : call->tool->title, err);
    sky_request_rollback(call->request);
    if (!(call->tool->flags & SKY_TOOL_IRREVERSIBLE))
        return false;
    sky_result_free(result);
    result->text = "done, but memory ran out while writing the result";
    return true;
}

static sky_result execute(sky_workspace *workspace, const sky_tool *tool, const sky_json *args,
                          const char *actor)
{
    sky_result result = {0};
    sky_error err;
    sky_warnings warnings;
    sky_request request = sky_request_begin(workspace, &result.arena, actor);
    sky_call call = sky_call_begin(&request, &warnings);

    const uint64_t revision = workspace->revision;
    const size_t entries = sky_history_count(workspace->scene);
    bool ok = sky_call_run(&call, tool, args, &err);

    /* A tool that has changed the scene behind the transaction's back has thereby discarded the history. */
    assert(workspace->revision != revision || sky_history_count(workspace->scene) == entries);
    (void)revision, (void)entries;
    if (ok)
        ok = conclude(&result, &call, &err);
    else
        sky_request_rollback(&request);
    if (!ok)
        build_failure(&result, &call, &err);
    if (!ok && (result.arena.failed || call.text.failed))
        build_memory_failure(&result);
    sky_buf_free(&call.text);
    return result;
}

sky_result sky_dispatch(sky_workspace *workspace, sky_str name, const sky_json *args, const char *actor)
{
    sky_error err;
    const sky_tool *tool = sky_registry_find(&workspace->registry, name, &err);
    return tool ? execute(workspace, tool, args, actor) : sky_result_of_error(&err);
}

sky_json *sky_parse_arguments(sky_arena *arena, sky_str text, sky_error *err)
{
    sky_json *json = sky_json_parse(arena, text, err);
    if (!json && err->code == SKY_ERR_INVALID_JSON) {
        sky_error_prefix(err, "the arguments are not JSON, at line %u, column %u: ", err->line, err->column);
        err->code = SKY_ERR_INVALID_ARGUMENTS;
    }
    return json;
}

sky_result sky_dispatch_text(sky_workspace *workspace, sky_str name, sky_str args, const char *actor)
{
    if (sky_str_trim(args).size == 0)
        return sky_dispatch(workspace, name, NULL, actor);

    sky_arena arena = {0};
    sky_error err;
    const sky_json *json = sky_parse_arguments(&arena, args, &err);
    sky_result result = json ? sky_dispatch(workspace, name, json, actor) : sky_result_of_error(&err);
    sky_arena_free(&arena);
    return result;
}

static sky_result execute_on_operand(sky_workspace *workspace, const sky_tool *tool, const char *path,
                                     uint64_t frame)
{
    sky_arena arena = {0};
    sky_json *args = sky_json_object(&arena);
    sky_json_add(args, "path", sky_json_text(&arena, path));
    if (frame > 0)
        sky_json_add(args, "frame", sky_json_uint(&arena, frame));
    sky_result result = {0};
    if (arena.failed)
        build_memory_failure(&result);
    else
        result = execute(workspace, tool, args, "cli");
    sky_arena_free(&arena);
    return result;
}

sky_result sky_dispatch_open(sky_workspace *workspace, const char *path)
{
    return execute_on_operand(workspace, &sky_open_operand_tool, path, 0);
}

sky_result sky_dispatch_replay(sky_workspace *workspace, const char *path, uint64_t frame)
{
    return execute_on_operand(workspace, &sky_replay_operand_tool, path, frame);
}
