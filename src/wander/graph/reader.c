/* Faults, and the values that declarations and nodes are made of. */
#include "wander/graph/reader.h"

#include <stdio.h>

#include "base/number.h"
#include "base/utf8.h"
#include "wander/syntax/lexer.h"
#include "wander/vocabulary.h"

enum { LONGEST_QUOTE = 120, MOST_SPENT = 2 * SKY_MAX_SOURCE_SIZE };

const char *sky_reader_quote(sky_graph_reader *r, sky_str text)
{
    sky_str shown = sky_utf8_truncate(text, LONGEST_QUOTE);
    sky_buf quoted = {0};
    sky_json_write_string(&quoted, shown);
    sky_buf_puts(&quoted, shown.size < text.size ? "..." : "");
    const char *kept = sky_arena_text(r->arena, sky_buf_str(&quoted));
    sky_buf_free(&quoted);
    return kept;
}

void sky_reader_fail(sky_graph_reader *r, const char *hint, const char *format, ...)
{
    if (r->failed)
        return;
    char message[sizeof r->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    r->failed = true;
    r->reading->faulty_node = r->node;
    sky_error_set(r->err, SKY_ERR_INVALID_GRAPH, "%s", message);
    sky_error_hint(r->err, "%s", hint);
    if (r->node.size > 0)
        sky_error_prefix(r->err, "node %s of %s: ", sky_reader_quote(r, r->node), r->path);
    else if (*r->path)
        sky_error_prefix(r->err, "%s: ", r->path);
}

void *sky_reader_alloc(sky_graph_reader *r, size_t size)
{
    void *memory = r->failed ? NULL : sky_arena_alloc(r->arena, size);
    r->failed |= r->arena->failed;
    return r->failed ? NULL : memory;
}

void sky_reader_spend(sky_graph_reader *r, size_t amount)
{
    r->spent += amount;
    if (r->spent > MOST_SPENT)
        sky_reader_fail(r, "a node is written out once for each input that it feeds: keep its value in a let",
                        "the source would pass the limit of 512 KiB");
}

const sky_json *sky_read_optional(sky_graph_reader *r, const sky_json *object, const char *key,
                                  sky_json_kind kind)
{
    const sky_json *value = sky_json_get(object, key);
    if (!value || value->kind == SKY_JSON_NULL)
        return NULL;
    if (value->kind != kind)
        sky_reader_fail(r, "behavior_graph shows the shape of a graph", "%s must be %s, not %s", key,
                        sky_json_kind_name(&(sky_json){.kind = kind}), sky_json_kind_name(value));
    return r->failed ? NULL : value;
}

bool sky_read_flag(sky_graph_reader *r, const sky_json *object, const char *key)
{
    const sky_json *flag = sky_read_optional(r, object, key, SKY_JSON_BOOL);
    return flag && flag->boolean;
}

sky_str sky_read_text(sky_graph_reader *r, const sky_json *object, const char *key)
{
    const sky_json *text = sky_read_optional(r, object, key, SKY_JSON_STRING);
    return text ? sky_json_str(text) : (sky_str){0};
}

sky_str sky_read_required_text(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_str text = sky_read_text(r, object, key);
    if (!text.data)
        sky_reader_fail(r, "behavior_graph shows the shape of a graph", "%s is missing", key);
    return text.data ? text : sky_str_of("");
}

sky_str sky_read_word(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_str word = sky_read_required_text(r, object, key);
    if (!sky_is_word(word))
        sky_reader_fail(r, "a name has ASCII letters, digits and _, and does not start with a digit",
                        "%s must be one name, not %s", key, sky_reader_quote(r, word));
    return word;
}

sky_str sky_read_name(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_str name = sky_read_word(r, object, key);
    if (sky_is_reserved_word(name))
        sky_reader_fail(r, "choose another name", "%s cannot be the reserved word %s", key,
                        sky_reader_quote(r, name));
    return name;
}

sky_local *sky_read_local(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_str name = sky_read_name(r, object, key);
    sky_local *local = sky_reader_new(r, sky_local);
    if (local)
        local->name = name;
    return local;
}

sky_local *sky_read_optional_local(sky_graph_reader *r, const sky_json *object, const char *key)
{
    return sky_read_text(r, object, key).size > 0 ? sky_read_local(r, object, key) : NULL;
}

static void reject_syntax(sky_graph_reader *r, sky_str what, sky_str text, const sky_error *problem)
{
    const char *hint =
        problem->hint[0] ? problem->hint : "this is Wander source, so a string needs its quotes";
    sky_reader_fail(r, hint, "%s holds %s: %s", sky_reader_quote(r, what), sky_reader_quote(r, text),
                    problem->message);
}

sky_annotation *sky_read_type(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_str text = sky_read_text(r, object, key);
    if (text.size == 0)
        return NULL;
    sky_error problem;
    sky_annotation *annotation = sky_parse_lone_annotation(text, r->arena, &problem);
    if (!annotation)
        reject_syntax(r, sky_str_of(key), text, &problem);
    return annotation;
}

bool sky_holds_code(const sky_json *value)
{
    return value && value->kind != SKY_JSON_NULL &&
           (value->kind != SKY_JSON_STRING || sky_str_trim(sky_json_str(value)).size > 0);
}

/* A JSON number or bool is spelled as Wander spells it, so it may stand for its text. */
static sky_str code_text(sky_graph_reader *r, const sky_json *value)
{
    if (value->kind == SKY_JSON_BOOL)
        return sky_str_of(value->boolean ? "true" : "false");
    if (value->kind == SKY_JSON_NUMBER)
        return sky_str_of(sky_arena_text(r->arena, sky_str_of(sky_format_double(value->number).text)));
    return sky_json_str(value);
}

sky_expr *sky_read_code(sky_graph_reader *r, const sky_json *value, sky_str what)
{
    if (!sky_holds_code(value) || value->kind >= SKY_JSON_ARRAY) {
        sky_reader_fail(
            r, "give it Wander source in a string, such as \"(0, 1, 0)\"; an input may have a link instead",
            "%s has no value", sky_reader_quote(r, what));
        return NULL;
    }
    sky_str text = code_text(r, value);
    sky_reader_spend(r, text.size);
    if (r->failed)
        return NULL;
    sky_error problem;
    sky_expr *expr = sky_parse_lone_expression(text, r->arena, &problem);
    if (!expr)
        reject_syntax(r, what, text, &problem);
    return expr;
}

/* A line without a mark gets the usual one, and an empty one is a blank line. */
static sky_comment *read_comment_line(sky_graph_reader *r, const sky_json *line)
{
    sky_str text = sky_json_str(line);
    if (line->kind != SKY_JSON_STRING || memchr(text.data, '\n', text.size) ||
        memchr(text.data, '\r', text.size))
        sky_reader_fail(r, "give comment and closing a string for each line",
                        "a comment must be a string of one line");
    sky_comment *comment = sky_reader_new(r, sky_comment);
    if (!comment)
        return NULL;
    sky_buf marked = {0};
    sky_buf_puts(&marked, sky_str_trim(text).size == 0 || sky_starts_comment(text) ? "" : "-- ");
    sky_buf_append(&marked, text);
    sky_str trimmed = sky_str_trim(sky_buf_str(&marked));
    const char *kept = sky_arena_text(r->arena, trimmed);
    r->arena->failed |= marked.failed;
    comment->text = (sky_str){kept, r->arena->failed ? 0 : trimmed.size};
    sky_buf_free(&marked);
    return comment;
}

static sky_comment *read_comment_lines(sky_graph_reader *r, const sky_json *object, const char *key)
{
    sky_comment *first = NULL, **link = &first;
    SKY_JSON_EACH(line, sky_read_optional(r, object, key, SKY_JSON_ARRAY)) {
        *link = read_comment_line(r, line);
        if (!*link)
            break;
        link = &(*link)->next;
    }
    return first;
}

static sky_comment *read_trailing(sky_graph_reader *r, const sky_json *object, const char *key)
{
    const sky_json *line = sky_read_optional(r, object, key, SKY_JSON_STRING);
    return sky_holds_code(line) ? read_comment_line(r, line) : NULL;
}

sky_remarks sky_read_remarks(sky_graph_reader *r, const sky_json *object)
{
    sky_remarks remarks = {read_comment_lines(r, object, "comment")};
    remarks.beside = read_trailing(r, object, "beside");
    remarks.closing = read_comment_lines(r, object, "closing");
    remarks.after_end = read_trailing(r, object, "after_end");
    sky_comment *blank = sky_read_flag(r, object, "spaced") ? sky_reader_new(r, sky_comment) : NULL;
    if (blank) {
        *blank = (sky_comment){remarks.above, sky_str_of("")};
        remarks.above = blank;
    }
    return remarks;
}

void sky_check_remarks(sky_graph_reader *r, const sky_remarks *remarks, bool has_block)
{
    if (!has_block && (remarks->closing || remarks->after_end))
        sky_reader_fail(r, "use comment or beside", "it has no block, and so no closing or after_end");
}
