/* TOML. A table may be spelled with a header, with dotted keys or in braces, and can only be added to in the
 * way that it was begun. One pass checks the syntax of the file and finds that way. */
#include "engine/setup/config.h"
#include "engine/setup/toml_scan.h"

enum { ENTRY = SKY_CONFIG_DEPTH - 1, DEEPEST_VALUE = 64 };

/* Where a key leads, compared with the path of the setting. */
typedef struct trail {
    size_t size, matched; /* parts, and those at its start that agree */
} trail;

static const trail elsewhere = {SKY_CONFIG_DEPTH + 1, 0};

typedef enum spot_kind { NEW_TABLE, NEW_LINE, IN_BRACES, OVER_VALUE } spot_kind;

typedef struct spot {
    spot_kind kind;
    size_t from, to;
    size_t depth; /* of the table that a key written there belongs to */
} spot;

typedef struct search {
    sky_toml toml;
    sky_arena *arena;
    const char *path[SKY_CONFIG_DEPTH];
    sky_buf scratch;
    spot spot;
    const sky_json *present;
    bool is_defined[SKY_CONFIG_DEPTH + 1]; /* the table or value at each depth of the path */
} search;

static bool is_on_path(trail t)
{
    return t.matched == t.size;
}

static bool read_key(search *s, trail *t)
{
    do {
        sky_toml_skip_spaces(&s->toml);
        sky_buf_truncate(&s->scratch, 0);
        if (!sky_toml_name(&s->toml, &s->scratch))
            return false;
        t->matched += is_on_path(*t) && t->size < SKY_CONFIG_DEPTH &&
                      sky_str_is(sky_buf_str(&s->scratch), s->path[t->size]);
        t->size++;
        sky_toml_skip_spaces(&s->toml);
    } while (sky_toml_take(&s->toml, "."));
    return true;
}

static bool refuse(const search *s, size_t depth, const char *problem)
{
    sky_toml_fail(&s->toml, problem);
    sky_error_prefix(s->toml.err, "%s ", s->path[depth - 1]);
    return false;
}

static bool define(search *s, trail t, bool is_table)
{
    if (t.matched == SKY_CONFIG_DEPTH && (is_table || !is_on_path(t)))
        return refuse(s, t.matched, "cannot be a table");
    if (!is_on_path(t))
        return true;
    if (t.size <= ENTRY && !is_table)
        return refuse(s, t.size, "must be a table");
    if (s->is_defined[t.size])
        return refuse(s, t.size, "is defined twice");
    s->is_defined[t.size] = true;
    return true;
}

/* Values. Each gives its JSON in `value`, as far as we have a use for it: strings and arrays. */

static bool read_pair(search *s, trail table, trail *key, int depth);
static bool read_value(search *s, trail t, int depth, sky_json **value);

/* TOML 1.1 allows line ends and a last comma in braces, as in an array. */
static bool read_items(search *s, trail t, int depth, const char *closer, sky_json *array)
{
    sky_toml *toml = &s->toml;
    for (sky_toml_skip_lines(toml); !sky_toml_take(toml, closer); sky_toml_skip_lines(toml)) {
        sky_json *item = NULL;
        trail key;
        if (!(closer[0] == ']' ? read_value(s, elsewhere, depth, &item) : read_pair(s, t, &key, depth)))
            return false;
        sky_json_push(array, item);
        sky_toml_skip_lines(toml);
        if (!sky_toml_take(toml, ",") && sky_toml_peek(toml) != closer[0])
            return sky_toml_fail(toml, closer[0] == ']' ? "expected a comma or ]" : "expected a comma or }");
    }
    return true;
}

static bool read_value(search *s, trail t, int depth, sky_json **value)
{
    sky_toml *toml = &s->toml;
    if (depth > DEEPEST_VALUE)
        return sky_toml_fail(toml, "values nest too deep");
    if (sky_toml_peek(toml) == '"' || sky_toml_peek(toml) == '\'') {
        sky_buf_truncate(&s->scratch, 0);
        const bool ok = sky_toml_string(toml, &s->scratch);
        *value = sky_json_string(s->arena, sky_buf_str(&s->scratch));
        return ok;
    }
    if (sky_toml_take(toml, "[")) {
        *value = sky_json_array(s->arena);
        return read_items(s, t, depth + 1, "]", *value);
    }
    *value = sky_json_null(s->arena);
    if (!sky_toml_take(toml, "{"))
        return sky_toml_skip_scalar(toml);
    if (is_on_path(t) && s->spot.kind != OVER_VALUE)
        s->spot = (spot){IN_BRACES, toml->at, toml->at, t.size};
    return read_items(s, t, depth + 1, "}", NULL);
}

static bool read_pair(search *s, trail table, trail *key, int depth)
{
    sky_toml *toml = &s->toml;
    *key = table;
    if (!read_key(s, key))
        return false;
    if (!sky_toml_take(toml, "="))
        return sky_toml_fail(toml, "expected = after the key");
    sky_toml_skip_spaces(toml);
    const size_t start = toml->at;
    sky_json *value;
    if (!define(s, *key, sky_toml_peek(toml) == '{') || !read_value(s, *key, depth, &value))
        return false;
    if (key->matched == SKY_CONFIG_DEPTH) {
        s->spot = (spot){OVER_VALUE, start, toml->at};
        s->present = value;
    }
    return true;
}

/* Lines */

static bool read_header(search *s, trail *table)
{
    sky_toml *toml = &s->toml;
    const bool is_array = sky_toml_take(toml, "[");
    *table = (trail){0};
    if (!read_key(s, table))
        return false;
    if (!sky_toml_take(toml, is_array ? "]]" : "]"))
        return sky_toml_fail(toml, "expected ] after the name of the table");
    return define(s, *table, !is_array || table->matched == SKY_CONFIG_DEPTH);
}

static bool read_lines(search *s)
{
    sky_toml *toml = &s->toml;
    trail table = {0};
    for (sky_toml_skip_lines(toml); toml->at < toml->text.size; sky_toml_skip_lines(toml)) {
        const size_t start = toml->at;
        const bool is_header = sky_toml_take(toml, "[");
        trail key = {0};
        if (!(is_header ? read_header(s, &table) : read_pair(s, table, &key, 0)))
            return false;
        sky_toml_skip_comment(toml);
        const size_t end = toml->at;
        if (end < toml->text.size && !sky_toml_take(toml, "\n") && !sky_toml_take(toml, "\r\n"))
            return sky_toml_fail(toml, "expected the end of the line");
        const bool is_in_entry = is_on_path(table) && (is_header ? table.size : key.matched) == ENTRY;
        if (is_in_entry && s->spot.kind <= NEW_LINE)
            s->spot = (spot){NEW_LINE, start, end, table.size};
    }
    return true;
}

/* Writing */

static void put_pair(sky_buf *out, const search *s, size_t depth, const sky_json *value)
{
    for (size_t i = depth; i < SKY_CONFIG_DEPTH; i++)
        sky_buf_printf(out, "%s%s", s->path[i], i < ENTRY ? "." : " = ");
    sky_config_put_value(out, value);
}

static void plan(sky_config_edit *edit, const search *s, const sky_json *value)
{
    const sky_str text = s->toml.text;
    const char *line_end = sky_config_line_end(text);
    sky_buf *out = &edit->text;
    edit->from = edit->to = s->spot.to;
    switch (s->spot.kind) {
    case OVER_VALUE:
        edit->from = s->spot.from;
        sky_config_put_value(out, value);
        break;
    case IN_BRACES: {
        sky_toml inside = {text, s->spot.to};
        sky_toml_skip_lines(&inside);
        sky_buf_put(out, ' ');
        put_pair(out, s, s->spot.depth, value);
        sky_buf_put(out, sky_toml_peek(&inside) == '}' ? ' ' : ',');
        break;
    }
    case NEW_LINE:
        sky_buf_puts(out, line_end);
        sky_buf_append(out, sky_config_indent(text, s->spot.from));
        put_pair(out, s, s->spot.depth, value);
        break;
    case NEW_TABLE:
        edit->from = edit->to = text.size;
        if (text.size > 0)
            sky_buf_printf(out, "%s%s", text.data[text.size - 1] == '\n' ? "" : line_end, line_end);
        sky_buf_printf(out, "[%s.%s]%s", s->path[0], s->path[1], line_end);
        put_pair(out, s, ENTRY, value);
        sky_buf_puts(out, line_end);
        break;
    }
}

bool sky_config_toml(sky_arena *arena, sky_str text, const char *key, const sky_json *wanted,
                     const sky_json **present, sky_config_edit *edit, sky_error *err)
{
    search s = {{text, 0, err}, arena, {"mcp_servers", SKY_SERVER_NAME, key}};
    const bool ok = read_lines(&s);
    if (ok)
        plan(edit, &s, wanted);
    *present = s.present;
    arena->failed |= s.scratch.failed;
    sky_buf_free(&s.scratch);
    return ok;
}
