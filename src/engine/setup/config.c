#include "engine/setup/config.h"

const char *sky_config_line_end(sky_str text)
{
    const size_t end = sky_str_find(text, sky_str_of("\n"), 0);
    return end != SKY_NOT_FOUND && end > 0 && text.data[end - 1] == '\r' ? "\r\n" : "\n";
}

sky_str sky_config_indent(sky_str text, size_t at)
{
    size_t start = at;
    while (start > 0 && text.data[start - 1] != '\n')
        start--;
    size_t end = start;
    while (end < at && (text.data[end] == ' ' || text.data[end] == '\t'))
        end++;
    return sky_str_slice(text, start, end);
}

void sky_config_put_value(sky_buf *out, const sky_json *value)
{
    if (!sky_json_is(value, SKY_JSON_ARRAY)) {
        sky_json_write(out, value);
        return;
    }
    sky_buf_put(out, '[');
    SKY_JSON_EACH(item, value) {
        sky_json_write(out, item);
        sky_buf_puts(out, item->next ? ", " : "");
    }
    sky_buf_put(out, ']');
}

bool sky_config_get(sky_config_format *format, sky_arena *arena, sky_str text, const char *key,
                    const sky_json **value, sky_error *err)
{
    sky_config_edit unused = {0};
    const bool ok = format(arena, text, key, NULL, value, &unused, err);
    sky_buf_free(&unused.text);
    return arena->failed ? sky_fail_memory(err) : ok;
}

/* Someone's settings are at stake, so the outcome is read again before it counts. */
static bool apply(sky_config_format *format, sky_arena *arena, sky_buf *text, const sky_config_edit *edit,
                  const char *key, const sky_json *value, sky_error *err)
{
    const sky_str before = sky_buf_str(text);
    sky_buf after = {0};
    sky_buf_append(&after, sky_str_slice(before, 0, edit->from));
    sky_buf_append(&after, sky_buf_str(&edit->text));
    sky_buf_append(&after, sky_str_slice(before, edit->to, before.size));
    sky_buf_free(text);
    *text = after;
    if (edit->text.failed || text->failed)
        return sky_fail_memory(err);
    const sky_json *read;
    if (sky_config_get(format, arena, sky_buf_str(text), key, &read, err) && read &&
        sky_json_equal(read, value))
        return true;
    return arena->failed ? sky_fail_memory(err)
                         : sky_fail(err, SKY_ERR_UNSUPPORTED, "there is no safe place to write \"%s\"", key);
}

bool sky_config_set(sky_config_format *format, sky_arena *arena, sky_buf *text, const char *key,
                    const sky_json *value, sky_error *err)
{
    sky_config_edit edit = {0};
    const sky_json *present;
    const bool ok =
        format(arena, sky_buf_str(text), key, value, &present, &edit, err) &&
        ((present && sky_json_equal(present, value)) || apply(format, arena, text, &edit, key, value, err));
    sky_buf_free(&edit.text);
    return arena->failed ? sky_fail_memory(err) : ok;
}
