/* A result, taken apart for a host that has no JSON parser. */
#include <stdlib.h>

#include "engine/engine.h"

typedef struct owned_reply {
    SkyReply reply; /* first, so that it leads back here */
    sky_result result;
    sky_buf json, warnings;
} owned_reply;

static const SkyReply no_memory = {
    .failed = 1,
    .code = "out_of_memory",
    .message = "out of memory",
    .hint = "",
    .text = "error [out_of_memory]: out of memory",
    .json = "{\"error\":\"out_of_memory\",\"message\":\"out of memory\"}",
    .warnings = "",
};

void sky_reply_free(const SkyReply *reply)
{
    if (!reply || reply == &no_memory)
        return;
    owned_reply *owned = (owned_reply *)reply;
    sky_result_free(&owned->result);
    sky_buf_free(&owned->json);
    sky_buf_free(&owned->warnings);
    free(owned);
}

/* A source that does not compile fails with its report, which has no message of its own. */
static void describe_failure(SkyReply *reply, const sky_result *result)
{
    const sky_json *message = sky_json_get(result->json, "message");
    const sky_json *code = sky_json_get(result->json, "error"); /* all that an attached engine sends of it */
    reply->failed = 1;
    reply->code = result->code ? sky_error_name(result->code) : sky_json_str(code).data;
    reply->message = message ? sky_json_str(message).data : result->text;
    reply->hint = sky_json_str(sky_json_get(result->json, "hint")).data;
}

const SkyReply *sky_reply_of(sky_result result)
{
    owned_reply *owned = result.json && !result.arena.failed ? calloc(1, sizeof *owned) : NULL;
    if (!owned) {
        sky_result_free(&result);
        return &no_memory;
    }
    owned->result = result;
    sky_json_write(&owned->json, result.json);
    SKY_JSON_EACH(warning, sky_json_get(result.json, "warnings"))
        sky_buf_printf(&owned->warnings, "%s\n", sky_json_str(warning).data);
    if (owned->json.failed || owned->warnings.failed) {
        sky_reply_free(&owned->reply);
        return &no_memory;
    }

    owned->reply = (SkyReply){
        .code = "",
        .message = "",
        .hint = "",
        .text = result.text,
        .json = sky_buf_str(&owned->json).data,
        .warnings = sky_buf_str(&owned->warnings).data,
        .png = result.png.size ? result.png.data : NULL,
        .png_size = result.png.size,
    };
    if (result.is_error)
        describe_failure(&owned->reply, &result);
    return &owned->reply;
}

const SkyReply *sky_reply_of_text(const char *text)
{
    sky_result result = {0};
    result.text = sky_arena_text(&result.arena, sky_str_of(text));
    result.json = sky_json_object(&result.arena);
    return sky_reply_of(result);
}

const SkyReply *sky_reply_of_error(const sky_error *err)
{
    return sky_reply_of(sky_result_of_error(err));
}

sky_result sky_result_without_engine(void)
{
    sky_error err;
    sky_error_set(&err, SKY_ERR_INVALID_ARGUMENTS, "the engine is NULL");
    return sky_result_of_error(&err);
}
