#include "mcp/attach.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <unistd.h>

#include "base/base64.h"
#include "mcp/outbox.h"
#include "mcp/request.h"
#include "mcp/socket.h"

enum { READ_SIZE = 16 * 1024, FOREVER = -1, PATIENCE_MS = 2000 };

static sky_result call(int server, sky_str tool, sky_str args, const char *name, int patience_ms);

/* Finding the server */

static int connect_by_default(const char *project_root, sky_buf *path, sky_error *err)
{
    return sky_socket_default_path(project_root, path, err) ? sky_socket_connect(path->data, err) : -1;
}

/* Nobody can be listening on a default path that is too long for a socket. */
static bool nobody_listens(const sky_error *err)
{
    return err->code == SKY_ERR_NOT_FOUND || err->code == SKY_ERR_INVALID_PATH;
}

/* On a connection of its own, so that the client's begins afresh. An engine that does not answer is taken for
 * another project's, which must not hold this one up. */
static bool editor_has_project(const char *root, sky_buf *path)
{
    sky_error ignored;
    int editor = connect_by_default(NULL, path, &ignored);
    if (editor < 0)
        return false;
    sky_result info = call(editor, sky_str_of("engine_info"), sky_str_of("{}"), NULL, PATIENCE_MS);
    bool is_same = sky_str_is(sky_json_str(sky_json_get(info.json, "project")), root);
    sky_result_free(&info);
    close(editor);
    return is_same;
}

static int find_server(const char *project_folder, bool any_editor, sky_buf *path, sky_error *err)
{
    char root[PATH_MAX];
    if (!realpath(project_folder, root)) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "cannot open the project %s: %s", project_folder,
                      strerror(errno));
        return -1;
    }
    int server = connect_by_default(root, path, err);
    if (server < 0 && nobody_listens(err) && (any_editor || editor_has_project(root, path)))
        server = connect_by_default(NULL, path, err);
    if (server < 0 && nobody_listens(err))
        sky_error_set(err, SKY_ERR_NOT_FOUND, "no server is listening for the project %s, and no editor%s",
                      root, any_editor ? "" : " has it open");
    return server;
}

static int with_hint(int server, sky_error *err)
{
    if (server < 0 && err->code == SKY_ERR_NOT_FOUND)
        sky_error_hint(err, "\"skywalker serve\" starts one, and so does \"skywalker edit\"");
    return server;
}

int sky_mcp_attach(const char *path, const char *project_folder, sky_buf *reached, sky_error *err)
{
    if (path)
        sky_buf_puts(reached, path);
    return with_hint(path ? sky_socket_connect(path, err) : find_server(project_folder, true, reached, err),
                     err);
}

int sky_mcp_attach_to_project(const char *project_folder, sky_buf *reached, sky_error *err)
{
    return with_hint(find_server(project_folder, false, reached, err), err);
}

/* One call */

void sky_mcp_write_configuration(sky_buf *out, sky_mcp_options options, const char *name)
{
    sky_buf_printf(out,
                   "{\"jsonrpc\":\"2.0\",\"method\":\"" SKY_MCP_CONFIGURE "\","
                   "\"params\":{\"structured\":%s,\"allTools\":%s",
                   options.structured ? "true" : "false", options.all_tools ? "true" : "false");
    if (name) {
        sky_buf_puts(out, ",\"name\":");
        sky_json_write_string(out, sky_str_of(name));
    }
    sky_buf_puts(out, "}}\n");
}

/* The arguments go as a string, so that the server finds the same faults in them as a local call would. */
static void write_call(sky_buf *out, sky_str tool, sky_str args)
{
    sky_buf_puts(out, "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":");
    sky_json_write_string(out, tool);
    sky_buf_puts(out, ",\"arguments\":");
    sky_json_write_string(out, args);
    sky_buf_puts(out, "}}\n");
}

/* A failure is left for the reading to find, since the server may have said why before it hung up. */
static void send_all(int server, sky_mcp_outbox *outbox)
{
    while (sky_mcp_outbox_flush(outbox, server) && sky_mcp_outbox_size(outbox) > 0)
        poll(&(struct pollfd){server, POLLOUT, 0}, 1, -1);
}

static bool receive_line(int server, int patience_ms, sky_buf *line, sky_error *err)
{
    while (!sky_str_ends_with(sky_buf_str(line), sky_str_of("\n"))) {
        char bytes[READ_SIZE];
        if (poll(&(struct pollfd){server, POLLIN, 0}, 1, patience_ms) == 0)
            return sky_fail(err, SKY_ERR_TIMED_OUT, "the server did not answer in time");
        ssize_t size = read(server, bytes, sizeof bytes);
        if (size > 0) {
            sky_buf_append(line, (sky_str){bytes, (size_t)size});
        } else if (size == 0 || (errno != EINTR && errno != EAGAIN)) {
            sky_error_set(err, SKY_ERR_IO, "the server went away before it answered");
            return sky_hint(err, "the call may or may not have run");
        }
        if (line->failed)
            return sky_fail_memory(err);
    }
    return true;
}

/* Only the refusal of an unknown tool has data. */
static bool fail_as_refused(const sky_json *error, sky_error *err)
{
    const sky_json *data = sky_json_get(error, "data");
    sky_error_set(err, data ? SKY_ERR_UNKNOWN_TOOL : SKY_ERR_IO, "%s",
                  sky_json_str(sky_json_get(data ? data : error, "message")).data);
    return sky_hint(err, "%s", sky_json_str(sky_json_get(data, "hint")).data);
}

static bool read_picture(sky_result *result, const sky_json *block, sky_error *err)
{
    sky_buf png = {0};
    bool ok = sky_base64_decode(&png, sky_json_str(sky_json_get(block, "data")));
    if (png.size > 0)
        result->png = (sky_str){sky_arena_copy(&result->arena, png.data, png.size), png.size};
    result->arena.failed |= png.failed;
    sky_buf_free(&png);
    return ok || sky_fail(err, SKY_ERR_IO, "the server sent a picture that is not base64");
}

/* The inverse of sky_result_envelope. */
static bool read_answer(sky_result *result, sky_str line, sky_error *err)
{
    const sky_json *answer = sky_json_parse(&result->arena, line, err);
    if (result->arena.failed)
        return sky_fail_memory(err);
    if (sky_json_get(answer, "error"))
        return fail_as_refused(sky_json_get(answer, "error"), err);
    const sky_json *envelope = sky_json_get(answer, "result");
    const sky_json *content = sky_json_first(sky_json_get(envelope, "content"));
    const sky_json *is_error = sky_json_get(envelope, "isError");
    result->json = sky_json_get(envelope, "structuredContent");
    if (!content || !sky_json_is(is_error, SKY_JSON_BOOL) || !sky_json_is(result->json, SKY_JSON_OBJECT))
        return sky_fail(err, SKY_ERR_IO, "what the server sent is not the result of a tool");
    result->is_error = is_error->boolean;
    result->text = sky_json_str(sky_json_get(content, "text")).data;
    return read_picture(result, content->next, err);
}

static sky_result call(int server, sky_str tool, sky_str args, const char *name, int patience_ms)
{
    sky_mcp_outbox request = {0};
    sky_mcp_write_configuration(&request.bytes, (sky_mcp_options){.structured = true}, name);
    write_call(&request.bytes, tool, args);
    sky_error err;
    bool ok = !request.bytes.failed || sky_fail_memory(&err);
    if (ok)
        send_all(server, &request);
    sky_buf_free(&request.bytes);

    sky_buf line = {0};
    sky_result result = {0};
    ok = ok && receive_line(server, patience_ms, &line, &err) &&
         read_answer(&result, sky_buf_str(&line), &err);
    sky_buf_free(&line);
    if (ok)
        return result;
    sky_result_free(&result);
    return sky_result_of_error(&err);
}

sky_result sky_mcp_call_attached(int server, sky_str tool, sky_str args, const char *name)
{
    return call(server, tool, args, name, FOREVER);
}
