/* From text to rows, and from rows to nodes. */
#include <stdlib.h>

#include "base/hash.h"
#include "base/text.h"
#include "systems/dialogue/language/parser.h"

enum { TAB_WIDTH = 4, MOST_HEADERS = 32 };

/* Rows */

static sky_str take_line(sky_str *rest)
{
    size_t end = 0;
    while (end < rest->size && rest->data[end] != '\n' && rest->data[end] != '\r')
        end++;
    const sky_str line = sky_str_slice(*rest, 0, end);
    *rest = sky_str_slice(*rest, end, rest->size);
    const size_t ending = sky_str_starts_with(*rest, sky_str_of("\r\n")) ? 2 : SKY_MIN(rest->size, 1);
    *rest = sky_str_slice(*rest, ending, rest->size);
    return line;
}

/* Text that is pasted from a page is often indented with no-break spaces. */
static size_t take_indent(sky_str *line)
{
    for (size_t indent = 0;;) {
        const bool is_no_break = sky_str_starts_with(*line, sky_str_of(SKY_NO_BREAK_SPACE));
        if (!is_no_break && (line->size == 0 || !sky_is_space(line->data[0])))
            return indent;
        indent += line->data[0] == '\t' ? TAB_WIDTH : 1;
        *line = sky_str_slice(*line, 1 + is_no_break, line->size);
    }
}

static sky_row row_after(sky_row row)
{
    while (row.rest.size > 0) {
        sky_str line = take_line(&row.rest);
        row.line++;
        row.indent = take_indent(&line);
        row.text = sky_str_trim(line);
        if (row.text.size > 0 && !sky_str_starts_with(row.text, sky_str_of("//")))
            return row;
    }
    row.text = sky_str_of("");
    return row;
}

static bool split_header(sky_str text, sky_str *key, sky_str *value)
{
    const bool has_colon = memchr(text.data, ':', text.size);
    *key = sky_str_trim(sky_str_split(&text, ":"));
    *value = sky_str_trim(text);
    return has_colon;
}

/* In a body, that means that its === was forgotten. */
static bool starts_a_node(sky_row row)
{
    sky_str key, value;
    if (!sky_str_starts_with(row.text, sky_str_of("title:")))
        return false;
    for (int i = 0; i < MOST_HEADERS && split_header(row.text, &key, &value); i++)
        row = row_after(row);
    return sky_str_is(row.text, "---");
}

void sky_rows_complain(sky_dialogue_parser *p, const char *code, uint32_t line)
{
    code = p->fault.code == SKY_ERR_LIMIT_EXCEEDED ? sky_error_name(p->fault.code) : code;
    sky_findings_add(&p->script->findings, p->arena, true, code, line, &p->fault);
}

static bool check_row(sky_row row, sky_error *err)
{
    if (sky_text_starts_with_conflict_marker(row.text)) {
        sky_error_set(err, SKY_ERR_DIALOGUE, "this is a git conflict marker");
        return sky_hint(err, "finish the merge first");
    }
    if (row.text.size <= SKY_LONGEST_DIALOGUE_TEXT)
        return true;
    sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "a line holds at most %d bytes", SKY_LONGEST_DIALOGUE_TEXT);
    return sky_hint(err, "split it into several");
}

void sky_rows_advance(sky_dialogue_parser *p)
{
    for (p->row = row_after(p->row); !check_row(p->row, &p->fault); p->row = row_after(p->row))
        sky_rows_complain(p, "syntax", p->row.line);
    p->is_in_body = p->row.text.size > 0 && !sky_str_is(p->row.text, "===") && !starts_a_node(p->row) &&
                    !p->arena->failed;
}

/* Nodes */

static void complain_of_form(sky_dialogue_parser *p, const char *code, uint32_t line, const char *message)
{
    sky_error_set(&p->fault, SKY_ERR_DIALOGUE, "%s", message);
    sky_error_hint(&p->fault,
                   "a node is a line \"title: Name\", a line \"---\", its body, and a line \"===\"");
    sky_rows_complain(p, code, line);
}

/* Leaves the parser on the body's first row. */
static void read_headers(sky_dialogue_parser *p, sky_dialogue_node *node)
{
    sky_str key, value;
    for (; split_header(p->row.text, &key, &value); sky_rows_advance(p)) {
        if (!sky_str_is(key, "title"))
            continue;
        if (node->title.size > 0)
            complain_of_form(p, "syntax", p->row.line, "this node has a title already");
        node->title = value;
        node->line = p->row.line;
    }
    const bool has_body = sky_str_is(p->row.text, "---");
    if (node->title.size == 0)
        complain_of_form(p, "missing_title", node->line,
                         has_body ? "this node has no title" : "this text is outside of any node");
    else if (!has_body)
        complain_of_form(p, "syntax", node->line, "no --- ends the headers of this node");
    if (has_body)
        sky_rows_advance(p);
}

static void read_ending(sky_dialogue_parser *p, const sky_dialogue_node *node)
{
    if (sky_str_is(p->row.text, "===")) {
        sky_rows_advance(p);
    } else if (node->title.size > 0) {
        sky_error_set(&p->fault, SKY_ERR_DIALOGUE, "the node \"%.*s\" is never closed",
                      SKY_STR_ARG(node->title));
        sky_error_hint(&p->fault, "end it with a line \"===\"");
        sky_findings_add(&p->script->findings, p->arena, p->row.text.size > 0, "unclosed_node", node->line,
                         &p->fault);
    }
}

static void read_nodes(sky_dialogue_parser *p)
{
    sky_dialogue_node **end = &p->script->first;
    sky_rows_advance(p);
    if (p->row.text.size == 0)
        complain_of_form(p, "no_nodes", 1, "there are no nodes");
    while (p->row.text.size > 0 && (p->node = sky_arena_new(p->arena, sky_dialogue_node)) &&
           !p->arena->failed) {
        p->node->line = p->row.line;
        read_headers(p, p->node);
        sky_rows_read_body(p);
        read_ending(p, p->node);
        if (p->node->title.size > 0) {
            p->node->index = (uint32_t)p->script->node_count++;
            *end = p->node;
            end = &p->node->next;
        }
    }
}

static int by_title(const void *left, const void *right)
{
    const sky_dialogue_node *a = *(const sky_dialogue_node *const *)left,
                            *b = *(const sky_dialogue_node *const *)right;
    const int order = sky_str_compare(a->title, b->title);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

static void index_nodes(sky_dialogue_parser *p)
{
    sky_dialogue_script *script = p->script;
    SKY_EACH(node, script->first)
        script->by_title[node->index] = node;
    qsort((void *)script->by_title, script->node_count, sizeof(sky_dialogue_node *), by_title);
    SKY_EACH(node, script->first) {
        const sky_dialogue_node *first = sky_dialogue_find(script, node->title);
        if (first == node)
            continue;
        sky_error_set(&p->fault, SKY_ERR_DIALOGUE, "there is a node \"%.*s\" already",
                      SKY_STR_ARG(node->title));
        sky_error_hint(&p->fault, "rename this one, or the one in line %u", (unsigned)first->line);
        sky_rows_complain(p, "duplicate_node", node->line);
    }
}

static void check_jump(sky_dialogue_parser *p, const sky_talk_step *jump)
{
    const sky_str title = sky_term_literal(jump->value);
    if (title.size == 0 || sky_dialogue_find(p->script, title))
        return;
    if (p->script->findings.errors < SKY_LISTED_ERRORS) /* the hint takes a look at every node */
        sky_dialogue_require(p->script, title, &p->fault);
    sky_rows_complain(p, "unknown_node", jump->line);
}

sky_dialogue_script *sky_dialogue_parse(sky_arena *arena, sky_str text)
{
    const size_t mark = sky_str_starts_with(text, sky_str_of("\xef\xbb\xbf")) ? 3 : 0;
    sky_dialogue_parser p = {
        arena, sky_arena_new(arena, sky_dialogue_script), {.rest = sky_str_slice(text, mark, text.size)}};
    if (!p.script)
        return NULL;
    p.script->digest = sky_hash_text(text);
    if (text.size > SKY_LARGEST_DIALOGUE) {
        sky_error_set(&p.fault, SKY_ERR_LIMIT_EXCEEDED, "a dialogue holds at most %d MiB",
                      SKY_LARGEST_DIALOGUE >> 20);
        sky_error_hint(&p.fault, "split it into several files");
        sky_rows_complain(&p, NULL, 1);
    } else {
        read_nodes(&p);
    }
    p.script->by_title = sky_arena_array(arena, const sky_dialogue_node *, p.script->node_count + 1);
    if (arena->failed)
        return NULL;
    index_nodes(&p);
    SKY_EACH(node, p.script->first)
        for (const sky_talk_step *s = node->first; s; s = s->later)
            if (s->kind == SKY_DO_JUMP)
                check_jump(&p, s);
    return arena->failed ? NULL : p.script;
}
