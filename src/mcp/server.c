#include "mcp/server.h"

#include "base/utf8.h"
#include "tools/describe.h"

enum { WARNINGS_SHOWN = 5, WARNING_WIDTH = 500 };

bool sky_mcp_server_open(sky_mcp_server *server, const char *path, sky_error *err)
{
    sky_result *result = &server->opened.result;
    sky_result_free(result);
    *result = *path ? sky_dispatch_open(server->workspace, path)
                    : sky_dispatch(server->workspace, sky_str_of("scene_new"), NULL, "cli");
    server->opened.scene_serial = server->workspace->scene_serial;
    server->opened.revision = server->workspace->revision;
    if (!result->is_error)
        return true;
    if (!result->json)
        return sky_fail_memory(err);
    sky_error_set(err, result->code, "%s", sky_json_str(sky_json_get(result->json, "message")).data);
    return sky_hint(err, "%s", sky_json_str(sky_json_get(result->json, "hint")).data);
}

/* Once a client has heard them and the scene has been edited, they may have been dealt with. */
static const sky_json *current_warnings(const sky_mcp_server *server)
{
    const sky_workspace *workspace = server->workspace;
    if (server->opened.scene_serial != workspace->scene_serial ||
        (server->opened.told && server->opened.revision != workspace->revision))
        return NULL;
    return sky_json_get(server->opened.result.json, "warnings");
}

static void put_warnings(sky_buf *out, const sky_json *warnings)
{
    size_t shown = 0;
    SKY_JSON_EACH(warning, warnings) {
        if (shown++ == WARNINGS_SHOWN) {
            sky_buf_printf(out, "and %zu more warnings from opening the scene\n",
                           (size_t)warnings->size - WARNINGS_SHOWN);
            return;
        }
        sky_buf_puts(out, "warning from opening the scene: ");
        sky_put_excerpt(out, sky_json_str(warning), WARNING_WIDTH);
        sky_buf_put(out, '\n');
    }
}

/* The result's own text may have been as long as a text can be. */
static void cut_to_limits(sky_buf *text)
{
    static const char note[] = "\n[cut, to make room for the warnings above]";
    size_t size = sky_utf8_truncate(sky_buf_str(text), SKY_TEXT_MAX_BYTES - sizeof note).size, lines = 0;
    for (size_t i = 0; i < size; i++)
        if (text->data[i] == '\n' && ++lines == SKY_TEXT_MAX_LINES - 1)
            size = i;
    if (size == text->size)
        return;
    sky_buf_truncate(text, size);
    sky_buf_puts(text, note);
}

static void add_to_json(sky_result *result, const sky_json *warnings)
{
    sky_json *list = sky_json_get(result->json, "warnings");
    if (!list)
        list = sky_json_add(result->json, "warnings", sky_json_array(&result->arena));
    if (!sky_json_is(list, SKY_JSON_ARRAY))
        return;
    SKY_JSON_EACH(warning, warnings)
        sky_json_push(list, sky_json_copy(&result->arena, warning));
}

void sky_mcp_server_pass_warnings(sky_mcp_server *server, sky_result *result)
{
    const sky_json *warnings = current_warnings(server);
    if (!sky_json_first(warnings))
        return;
    server->opened.told = true;
    sky_buf text = {0};
    put_warnings(&text, warnings);
    sky_buf_puts(&text, result->text);
    cut_to_limits(&text);
    if (!text.failed)
        result->text = sky_arena_text(&result->arena, sky_buf_str(&text));
    sky_buf_free(&text);
    add_to_json(result, warnings);
}

void sky_mcp_server_free(sky_mcp_server *server)
{
    sky_result_free(&server->opened.result);
}
