#include "tools/messages.h"

#include <inttypes.h>

#include "tools/describe.h"

enum {
    MESSAGE_WIDTH = 1000,

    /* More than this may not fit the text, so then the errors go first. */
    MESSAGES_IN_ORDER = 80,
    BYTES_IN_ORDER = 4000,
};

static sky_str text_member(const sky_json *object, const char *key)
{
    return sky_json_str(sky_json_get(object, key));
}

static uint64_t count_member(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    uint64_t value = 0;
    return member && sky_json_to_uint64(member, &value) ? value : 0;
}

static bool is_error(const sky_json *message)
{
    return !sky_str_is(text_member(message, "kind"), "log");
}

bool sky_say_message(sky_call *call, const sky_json *message)
{
    if (call->list_is_full)
        return false;
    sky_buf line = {0};
    sky_str file = text_member(message, "file"), hint = text_member(message, "hint");
    if (count_member(message, "entity"))
        sky_buf_printf(&line, "#%" PRIu64 " %s:%" PRIu64, count_member(message, "entity"),
                       sky_excerpt(call, file.size ? file : text_member(message, "script")),
                       count_member(message, "line"));
    else if (file.size)
        sky_buf_printf(&line, "%s:%" PRIu64, sky_excerpt(call, file), count_member(message, "line"));
    if (line.size && count_member(message, "column"))
        sky_buf_printf(&line, ":%" PRIu64, count_member(message, "column"));
    if (line.size)
        sky_buf_puts(&line, ": ");
    if (is_error(message))
        sky_buf_printf(&line, "%s [%s]: ", text_member(message, "kind").data,
                       text_member(message, "code").data);
    sky_put_excerpt(&line, text_member(message, "text"), MESSAGE_WIDTH);
    if (count_member(message, "count") > 1)
        sky_buf_printf(&line, " (%" PRIu64 " times)", count_member(message, "count"));
    if (hint.size) {
        sky_buf_puts(&line, "\n  hint: ");
        sky_put_excerpt(&line, hint, MESSAGE_WIDTH);
    }
    return sky_say_item(call, "%s", sky_call_keep_text(call, &line));
}

static void say_transcript(sky_call *call, const sky_transcript *transcript)
{
    size_t total = 0, errors = 0, shown = 0;
    SKY_JSON_EACH(message, transcript->messages) {
        total++;
        errors += is_error(message);
    }
    bool errors_first = total > MESSAGES_IN_ORDER || transcript->bytes > BYTES_IN_ORDER;
    SKY_JSON_EACH(message, transcript->messages)
        if (errors_first && is_error(message))
            shown += sky_say_message(call, message);
    SKY_JSON_EACH(message, transcript->messages)
        if (!errors_first || !is_error(message))
            shown += sky_say_message(call, message);
    if (shown < total || transcript->omitted > 0)
        sky_say(call, "%zu of %" PRIu64 " messages shown, with %s in all; logs gives the latest %d", shown,
                total + transcript->omitted, sky_counted(call, errors, "error", "errors"), SKY_LOG_CAPACITY);
}

void sky_report_transcript(sky_call *call, const sky_transcript *transcript)
{
    sky_json_add(call->json, "messages", transcript->messages);
    if (transcript->omitted > 0)
        sky_json_add(call->json, "omittedMessages", sky_json_uint(call->arena, transcript->omitted));
    say_transcript(call, transcript);
}
