/* JSON, perhaps with comments and trailing commas. The parser says what is where; the few lines here only
 * step over text that it has accepted. */
#include "engine/setup/config.h"

static bool starts(sky_str text, size_t at, const char *prefix)
{
    return sky_str_starts_with(sky_str_slice(text, at, text.size), sky_str_of(prefix));
}

static size_t skip_blanks(sky_str text, size_t at)
{
    while (at < text.size) {
        const char *closer = starts(text, at, "//") ? "\n" : starts(text, at, "/*") ? "*/" : NULL;
        const size_t end = closer ? sky_str_find(text, sky_str_of(closer), at + 2) : SKY_NOT_FOUND;
        if (end != SKY_NOT_FOUND)
            at = end + strlen(closer);
        else if (closer && closer[0] == '\n')
            at = text.size;
        else if (sky_is_space(text.data[at]))
            at++;
        else
            break;
    }
    return at;
}

static size_t skip_token(sky_str text, size_t at)
{
    if (starts(text, at, "\"")) {
        for (at++; at < text.size && text.data[at] != '"'; at++)
            at += text.data[at] == '\\';
    } else if (at < text.size && !strchr("{}[],:", text.data[at])) {
        while (at + 1 < text.size && !strchr("}],/ \t\r\n", text.data[at + 1]))
            at++;
    }
    return SKY_MIN(at + 1, text.size);
}

static size_t skip_value(sky_str text, size_t at)
{
    for (int depth = 0; at < text.size; at = skip_blanks(text, at)) {
        const char c = text.data[at];
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        at = skip_token(text, at);
        if (depth == 0)
            break;
    }
    return at;
}

typedef struct member_place {
    size_t key, value, end; /* `end` is that of the value */
    size_t next;            /* the next key, or the closing brace */
    bool has_comma;
} member_place;

/* The place of `wanted` in the object that opens at `open`; for NULL, that of its last member. */
static member_place locate(sky_str text, size_t open, const sky_json *object, const sky_json *wanted)
{
    member_place place = {.next = skip_blanks(text, open + 1)};
    SKY_JSON_EACH(member, object) {
        place.key = place.next;
        const size_t colon = skip_blanks(text, skip_token(text, place.key));
        place.value = skip_blanks(text, skip_token(text, colon));
        place.end = skip_value(text, place.value);
        place.next = skip_blanks(text, place.end);
        place.has_comma = starts(text, place.next, ",");
        if (place.has_comma)
            place.next = skip_blanks(text, place.next + 1);
        if (member == wanted)
            break;
    }
    return place;
}

/* Writing, in the layout that the file has */

typedef struct layout {
    const char *line_end; /* NULL to stay on one line */
    sky_str margin, step;
} layout;

static void put_break(sky_buf *out, const layout *style, size_t depth)
{
    if (!style->line_end)
        return;
    sky_buf_puts(out, style->line_end);
    sky_buf_append(out, style->margin);
    for (size_t i = 0; i < depth; i++)
        sky_buf_append(out, style->step);
}

/* A member for the first key, with objects inside it for the others. `keys` ends in NULL. */
static void put_member(sky_buf *out, const layout *style, size_t depth, const char *const *keys,
                       const sky_json *value)
{
    put_break(out, style, depth);
    sky_buf_printf(out, "\"%s\": ", keys[0]);
    if (!keys[1]) {
        sky_config_put_value(out, value);
        return;
    }
    sky_buf_put(out, '{');
    put_member(out, style, depth + 1, keys + 1, value);
    put_break(out, style, depth);
    sky_buf_put(out, '}');
}

static bool has_line_end(sky_str text, size_t from, size_t to)
{
    return memchr(text.data + from, '\n', to - from);
}

/* The new member comes last, after any comments, which belong to what was there. */
static void append_member(sky_config_edit *edit, sky_str text, size_t open, const sky_json *object,
                          layout style, const char *const *keys, const sky_json *value)
{
    const member_place last = locate(text, open, object, NULL);
    const size_t close = last.next;
    edit->to = close;
    while (sky_is_space(text.data[edit->to - 1]))
        edit->to--;
    edit->from = object->size ? last.end : edit->to;
    sky_buf *out = &edit->text;
    sky_buf_puts(out, object->size && !last.has_comma ? "," : "");
    sky_buf_append(out, sky_str_slice(text, edit->from, edit->to));

    const bool closes_below = has_line_end(text, edit->to, close);
    const bool is_one_line = object->size && !closes_below && !has_line_end(text, open, last.key);
    style.line_end = closes_below && !style.line_end ? sky_config_line_end(text) : style.line_end;
    style.line_end = is_one_line ? NULL : style.line_end;
    style.margin = sky_config_indent(text, object->size ? last.key : open);
    sky_buf_puts(out, object->size && !style.line_end ? " " : "");
    put_member(out, &style, object->size ? 0 : 1, keys, value);
    sky_buf_puts(out, last.has_comma ? "," : "");
    if (!object->size && !closes_below) {
        put_break(out, &style, 0);
        edit->to = close;
    }
}

static layout layout_of(sky_str text, size_t open, const sky_json *root)
{
    if (!sky_json_first(root))
        return (layout){sky_config_line_end(text), sky_str_of(""), sky_str_of("  ")};
    const size_t first = skip_blanks(text, open + 1);
    return (layout){has_line_end(text, open, first) ? sky_config_line_end(text) : NULL, sky_str_of(""),
                    sky_config_indent(text, first)};
}

static void start_file(sky_config_edit *edit, sky_str text, const char *const *keys, const sky_json *value)
{
    const layout style = layout_of(text, 0, NULL);
    edit->from = edit->to = text.size;
    if (text.size > 0 && text.data[text.size - 1] != '\n')
        sky_buf_puts(&edit->text, style.line_end);
    sky_buf_put(&edit->text, '{');
    put_member(&edit->text, &style, 1, keys, value);
    sky_buf_printf(&edit->text, "%s}%s", style.line_end, style.line_end);
}

bool sky_config_json(sky_arena *arena, sky_str text, const char *key, const sky_json *wanted,
                     const sky_json **present, sky_config_edit *edit, sky_error *err)
{
    const char *const keys[SKY_CONFIG_DEPTH + 1] = {"mcpServers", SKY_SERVER_NAME, key};
    size_t at = skip_blanks(text, 0);
    *present = NULL;
    if (at == text.size) {
        start_file(edit, text, keys, wanted);
        return true;
    }
    const sky_json *json = sky_json_parse_source(arena, &(sky_json_source){text, .lenient = true}, err);
    if (!json)
        return false;

    const layout style = layout_of(text, at, json);
    for (size_t depth = 0; depth < SKY_CONFIG_DEPTH; depth++) {
        if (json->kind != SKY_JSON_OBJECT) {
            sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s must be an object, not %s",
                          json->key ? json->key : "the configuration", sky_json_kind_name(json));
            err->line = json->line;
            return false;
        }
        const sky_json *member = sky_json_get(json, keys[depth]);
        if (!member) {
            append_member(edit, text, at, json, style, keys + depth, wanted);
            return true;
        }
        at = locate(text, at, json, member).value;
        json = member;
    }
    *present = json;
    edit->from = at;
    edit->to = skip_value(text, at);
    sky_config_put_value(&edit->text, wanted);
    return true;
}
