/* The forms of a result: its text, the JSON of a failure, and MCP's envelope. */
#include "base/base64.h"
#include "tools/describe.h"
#include "tools/dispatch.h"
#include "tools/request.h"

/* Warnings stop short of the limits, so that the notes after them are not cut. */
enum { WARNINGS_END = SKY_TEXT_MAX_BYTES - 512, WARNING_LINES = 12, WARNING_WIDTH = 600 };

static void put_warnings(sky_buf *out, const sky_json *warnings)
{
    size_t shown = 0;
    SKY_JSON_EACH(warning, warnings) {
        if (shown == WARNING_LINES || (shown > 0 && out->size + WARNING_WIDTH > WARNINGS_END)) {
            sky_buf_printf(out, "and %zu more, in the JSON result's `warnings`\n", warnings->size - shown);
            return;
        }
        sky_buf_puts(out, "warning: ");
        sky_put_excerpt(out, sky_json_str(warning), WARNING_WIDTH);
        sky_buf_put(out, '\n');
        shown++;
    }
}

void sky_call_put_text(sky_buf *out, const sky_call *call, const char *notes)
{
    sky_buf_append(out, sky_buf_str(&call->text));
    out->failed |= call->text.failed;
    if (call->warnings->count > 0)
        put_warnings(out, sky_warnings_to_json(call->warnings));
    sky_buf_puts(out, notes);
    if (call->tool->flags & SKY_TOOL_SHOWS_JSON)
        sky_json_write(out, call->json);
    else if (out->size > 0)
        sky_buf_truncate(out, out->size - 1);
}

void sky_call_add_warnings(sky_call *call)
{
    if (call->warnings->count == 0)
        return;
    sky_json_remove(call->json, sky_str_of("warnings"));
    sky_json_add(call->json, "warnings", sky_warnings_to_json(call->warnings));
}

sky_json *sky_failure_json(sky_arena *arena, const sky_call *call, const sky_error *err)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "error", sky_json_text(arena, sky_error_name(err->code)));
    sky_json_add(json, "message", sky_json_text(arena, err->message));
    if (err->hint[0])
        sky_json_add(json, "hint", sky_json_text(arena, err->hint));
    if (call && call->explains_failure)
        SKY_JSON_EACH(member, call->json)
            sky_json_add(json, member->key, sky_json_copy(arena, member));
    return json;
}

static sky_json *add_block(sky_arena *arena, sky_json *content, const char *type)
{
    sky_json *block = sky_json_push(content, sky_json_object(arena));
    sky_json_add(block, "type", sky_json_text(arena, type));
    return block;
}

static void add_image(sky_arena *arena, sky_json *content, sky_str png)
{
    sky_buf data = {0};
    sky_base64_encode(&data, png);
    sky_json *block = add_block(arena, content, "image");
    sky_json_add(block, "data", sky_json_string(arena, sky_buf_str(&data)));
    sky_json_add(block, "mimeType", sky_json_text(arena, "image/png"));
    arena->failed |= data.failed;
    sky_buf_free(&data);
}

sky_json *sky_result_envelope(sky_result *result, bool structured)
{
    sky_arena *arena = &result->arena;
    sky_json *envelope = sky_json_object(arena);
    sky_json *content = sky_json_add(envelope, "content", sky_json_array(arena));
    sky_json_add(add_block(arena, content, "text"), "text", sky_json_text(arena, result->text));
    if (result->png.size > 0)
        add_image(arena, content, result->png);
    sky_json_add(envelope, "isError", sky_json_bool(arena, result->is_error));
    if (structured && result->json)
        sky_json_add(envelope, "structuredContent", result->json);
    return arena->failed ? NULL : envelope;
}

void sky_result_free(sky_result *result)
{
    sky_arena_free(&result->arena);
    *result = (sky_result){.text = ""};
}
