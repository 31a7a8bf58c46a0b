/* From the nodes that feed an input to an expression. */
#include "wander/format/format.h"
#include "wander/graph/wiring.h"
#include "wander/syntax/infix.h"
#include "wander/syntax/lexer.h"

#define KEEP_IN_A_LET "keep a part of it in a let"

sky_expr *sky_reader_new_expr(sky_graph_reader *r, sky_expr_kind kind, sky_str name)
{
    sky_reader_spend(r, 1 + name.size);
    sky_expr *expr = sky_reader_new(r, sky_expr);
    if (expr)
        *expr = (sky_expr){.kind = kind, .name = name};
    return expr;
}

static sky_expr *below(sky_expr *parent, sky_expr *child)
{
    if (child)
        parent->height = SKY_MAX(parent->height, child->height + 1);
    return child;
}

sky_expr **sky_add_item(sky_expr *parent, sky_expr **link, sky_expr *item)
{
    if (!item)
        return link;
    *link = below(parent, item);
    parent->count++;
    return &item->next;
}

/* The node being read, with the expression that it becomes. */
typedef struct site {
    sky_wiring *wiring;
    const sky_node *node;
    const sky_expression_type *type;
    sky_expr *expr;
    int depth;
} site;

static sky_expr *read_node(sky_wiring *wiring, sky_node *node, int depth);

static sky_expr *read_pin(const site *s, sky_str name, bool optional)
{
    const sky_pin *pin = s->wiring->r->failed ? NULL : sky_wiring_input(s->wiring, s->node, name);
    if (!pin && optional)
        return NULL;
    if (!pin || !pin->peer)
        return sky_read_code(s->wiring->r, pin ? pin->value : NULL, name);
    sky_expr *expr = read_node(s->wiring, pin->peer, s->depth + 1);
    s->wiring->r->node = s->node->id;
    return expr;
}

static sky_expr *read_item(const site *s, size_t index, sky_str key, bool optional)
{
    return read_pin(s, sky_item_pin(s->wiring->r->arena, s->type, index, key), optional);
}

/* A key of a map, or a fixed part of a text. */
static sky_expr *read_string(sky_graph_reader *r, const sky_json *json, const char *list)
{
    if (json->kind != SKY_JSON_STRING)
        sky_reader_fail(r, "they are plain text, without quotes", "%s must be strings", list);
    return sky_reader_new_expr(r, SKY_EXPR_STRING, sky_json_str(json));
}

static void read_map(const site *s)
{
    sky_graph_reader *r = s->wiring->r;
    sky_expr **link = &s->expr->items;
    SKY_JSON_EACH(key, sky_read_optional(r, s->node->props, "keys", SKY_JSON_ARRAY)) {
        link = sky_add_item(s->expr, link, read_string(r, key, "keys"));
        if (r->failed)
            return;
        link = sky_add_item(s->expr, link, read_item(s, 0, sky_json_str(key), false));
    }
}

static void read_text(const site *s)
{
    sky_graph_reader *r = s->wiring->r;
    const sky_json *parts = sky_read_optional(r, s->node->props, "parts", SKY_JSON_ARRAY);
    if (!parts || parts->size < 2)
        sky_reader_fail(r, "parts has the text before, between and after the inputs: [\"hp: \", \"\"]",
                        "a text needs two parts or more");
    sky_expr **link = &s->expr->items;
    size_t index = 0;
    SKY_JSON_EACH(part, parts) {
        sky_expr *piece = read_string(r, part, "parts");
        if (!piece)
            return;
        piece->is_piece = true;
        link = sky_add_item(s->expr, link, piece->name.size > 0 ? piece : NULL);
        if (part->next)
            link = sky_add_item(s->expr, link, read_item(s, index++, piece->name, false));
    }
}

static void read_sequence(const site *s)
{
    size_t least = s->expr->kind == SKY_EXPR_TUPLE ? 2 : 0, most = least > 0 ? 4 : SIZE_MAX;
    sky_expr **link = &s->expr->items;
    for (size_t i = 0; i < most && i == s->expr->count; i++)
        link = sky_add_item(s->expr, link, read_item(s, i, sky_str_of(""), i >= least));
}

/* `rows` has the numbers, from 1 and rising, of the items that start a line. */
static void read_rows(const site *s)
{
    sky_graph_reader *r = s->wiring->r;
    const sky_json *row = sky_json_first(sky_read_optional(r, s->node->props, "rows", SKY_JSON_ARRAY));
    uint64_t number = 1, start;
    for (sky_expr *item = s->expr->items; item && !r->failed; item = item->next, number++) {
        item->starts_line = sky_json_to_uint64(row, &start) && start == number;
        if (item->starts_line)
            row = row->next;
        if (s->expr->kind == SKY_EXPR_MAP)
            item = item->next;
    }
}

static sky_operator read_operator(sky_graph_reader *r, const sky_json *props)
{
    sky_str spelling = sky_read_required_text(r, props, "op");
    for (const sky_infix *infix = sky_infixes; infix->spelling; infix++) {
        if (sky_str_is(spelling, infix->spelling))
            return infix->op;
    }
    sky_reader_fail(r, "operators: + - * / % < <= > >= == != in, not in, and, or", "there is no operator %s",
                    sky_reader_quote(r, spelling));
    return SKY_ADD;
}

static sky_str read_own_name(sky_graph_reader *r, const sky_node *node, const sky_expression_type *type)
{
    if (!type->name_prop)
        return sky_str_of("");
    return type->left ? sky_read_word(r, node->props, type->name_prop)
                      : sky_read_name(r, node->props, type->name_prop);
}

static sky_expr *read_operation(sky_wiring *wiring, const sky_node *node, const sky_expression_type *type,
                                int depth)
{
    sky_graph_reader *r = wiring->r;
    sky_expr *expr = sky_reader_new_expr(r, type->kind, read_own_name(r, node, type));
    if (!expr)
        return NULL;
    site s = {wiring, node, type, expr, depth};
    if (type->kind == SKY_EXPR_BINARY)
        expr->op = read_operator(r, node->props);
    if (type->left)
        expr->left = below(expr, read_pin(&s, sky_str_of(type->left), false));
    if (type->right)
        expr->right = below(expr, read_pin(&s, sky_str_of(type->right), false));

    if (type->kind == SKY_EXPR_MAP)
        read_map(&s);
    else if (type->kind == SKY_EXPR_TEXT)
        read_text(&s);
    else if (type->items)
        read_sequence(&s);
    if (type->kind == SKY_EXPR_MAP || type->kind == SKY_EXPR_LIST)
        read_rows(&s);
    return expr;
}

/* An expression has no line of its own, so the comment on its node goes above its statement. */
static void hand_over_comment(sky_wiring *wiring, sky_node *node)
{
    while (*wiring->comments)
        wiring->comments = &(*wiring->comments)->next;
    *wiring->comments = node->comment;
    node->comment = NULL;
}

static sky_expr *read_node(sky_wiring *wiring, sky_node *node, int depth)
{
    sky_graph_reader *r = wiring->r;
    const sky_expression_type *type = sky_expression_type_named(node->type);
    r->node = node->id;
    if (!type)
        sky_reader_fail(r, "only an expression's node can feed an input", "a statement has no value");
    if (node->is_open)
        sky_reader_fail(r, "remove one of the links that lead back to it",
                        "it feeds itself, through a cycle of links");
    if (depth > SKY_TALLEST_TREE)
        sky_reader_fail(r, KEEP_IN_A_LET, "expressions nest too deeply here");
    sky_reader_spend(r, node->props ? node->props->size / 8 : 0); /* they are searched anew for each copy */
    if (!type || r->failed)
        return NULL;

    hand_over_comment(wiring, node);
    node->is_open = true;
    sky_expr *expr = type->kind == SKY_EXPR_NONE
                         ? sky_read_code(r, sky_json_get(node->props, "code"), sky_str_of("code"))
                         : read_operation(wiring, node, type, depth);
    node->is_open = false;
    if (expr)
        expr->grouped |= sky_read_flag(r, node->props, "grouped");
    sky_wiring_reach(wiring, node, expr);
    return r->failed ? NULL : expr;
}

/* How deeply an expression nests depends on the parentheses it needs, so the parser is asked. */
static void check_nesting(sky_graph_reader *r, const sky_expr *expr)
{
    sky_buf text = {0};
    sky_arena arena = {0};
    sky_error problem;
    sky_format_expression(&text, expr);
    if (!sky_parse_lone_expression(sky_buf_str(&text), &arena, &problem))
        sky_reader_fail(r, KEEP_IN_A_LET, "%s", problem.message);
    r->arena->failed |= text.failed || arena.failed;
    sky_arena_free(&arena);
    sky_buf_free(&text);
}

sky_expr *sky_read_input(sky_wiring *wiring, const sky_node *node, const char *name, bool optional)
{
    sky_expr *expr = read_pin(&(site){wiring, node}, sky_str_of(name), optional);
    if (expr && expr->height >= SKY_MAX_NESTING / 2)
        check_nesting(wiring->r, expr);
    return wiring->r->failed ? NULL : expr;
}
