/* JSON trees as text. */
#include "base/json.h"

#include "base/number.h"
#include "base/utf8.h"

enum { COMPACT = -1, LONGEST_VECTOR = 4 };

static void write_escape(sky_buf *out, unsigned char byte)
{
    static const char bytes[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *known = byte ? strchr(bytes, byte) : NULL;
    if (known)
        sky_buf_append(out, (sky_str){(char[]){'\\', letters[known - bytes]}, 2});
    else if (byte < ' ')
        sky_buf_printf(out, "\\u%04x", byte);
    else
        sky_buf_puts(out, "\xef\xbf\xbd");
}

void sky_json_write_string(sky_buf *out, sky_str text)
{
    sky_buf_put(out, '"');
    size_t written = 0;
    for (size_t at = 0; at < text.size;) {
        unsigned char byte = (unsigned char)text.data[at];
        size_t plain = byte >= 0x80 ? sky_utf8_sequence(sky_str_slice(text, at, text.size))
                                    : byte >= ' ' && byte != '"' && byte != '\\';
        if (plain) {
            at += plain;
            continue;
        }
        sky_buf_append(out, sky_str_slice(text, written, at));
        write_escape(out, byte);
        written = ++at;
    }
    if (written < text.size)
        sky_buf_append(out, sky_str_slice(text, written, text.size));
    sky_buf_put(out, '"');
}

static bool is_vector(const sky_json *json)
{
    if (json->kind != SKY_JSON_ARRAY || json->size > LONGEST_VECTOR)
        return false;
    SKY_JSON_EACH(item, json) {
        if (item->kind != SKY_JSON_NUMBER)
            return false;
    }
    return true;
}

static void start_line(sky_buf *out, int depth)
{
    char *line = sky_buf_extend(out, 1 + 2 * (size_t)depth);
    if (line) {
        line[0] = '\n';
        memset(line + 1, ' ', 2 * (size_t)depth);
    }
}

static void write_value(sky_buf *out, const sky_json *json, int depth);

static void write_container(sky_buf *out, const sky_json *json, int depth)
{
    bool is_object = json->kind == SKY_JSON_OBJECT, spaced = depth != COMPACT;
    bool broken = spaced && json->size > 0 && !is_vector(json);
    sky_buf_put(out, is_object ? '{' : '[');
    SKY_JSON_EACH(item, json) {
        if (broken)
            start_line(out, depth + 1);
        if (is_object) {
            sky_json_write_string(out, sky_json_key(item));
            sky_buf_puts(out, spaced ? ": " : ":");
        }
        write_value(out, item, spaced ? depth + 1 : COMPACT);
        if (item->next)
            sky_buf_puts(out, spaced && !broken ? ", " : ",");
    }
    if (broken)
        start_line(out, depth);
    sky_buf_put(out, is_object ? '}' : ']');
}

static void write_value(sky_buf *out, const sky_json *json, int depth)
{
    if (!json || json->kind == SKY_JSON_NULL)
        sky_buf_puts(out, "null");
    else if (json->kind == SKY_JSON_BOOL)
        sky_buf_puts(out, json->boolean ? "true" : "false");
    else if (json->kind == SKY_JSON_NUMBER)
        sky_buf_puts(out, json->digits ? json->digits : sky_format_double(json->number).text);
    else if (json->kind == SKY_JSON_STRING)
        sky_json_write_string(out, sky_json_str(json));
    else
        write_container(out, json, depth);
}

void sky_json_write(sky_buf *out, const sky_json *json)
{
    write_value(out, json, COMPACT);
}

void sky_json_write_pretty(sky_buf *out, const sky_json *json, int depth)
{
    assert(depth >= 0);
    write_value(out, json, depth);
}
