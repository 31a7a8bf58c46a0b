#include "mcp/request.h"

#include "base/utf8.h"

sky_json *sky_mcp_refuse(sky_mcp_request *request, sky_rpc_code code, const char *format, ...)
{
    sky_buf message = {0};
    va_list arguments;
    va_start(arguments, format);
    sky_buf_vprintf(&message, format, arguments);
    va_end(arguments);

    sky_arena *arena = &request->arena;
    request->error = message.failed ? NULL : sky_json_object(arena);
    sky_json_add(request->error, "code", sky_json_number(arena, code));
    sky_json_add(request->error, "message", sky_json_string(arena, sky_buf_str(&message)));
    sky_buf_free(&message);
    return NULL;
}

sky_str sky_mcp_excerpt(sky_str text)
{
    return sky_utf8_truncate(text, 100);
}

void sky_mcp_request_free(sky_mcp_request *request)
{
    sky_result_free(&request->tool);
    sky_arena_free(&request->arena);
}
