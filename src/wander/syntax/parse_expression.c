/* Expressions, by precedence climbing. */
#include "wander/syntax/parser.h"

#include "wander/bounds.h"
#include "wander/syntax/infix.h"

static const char *const reserved_values[] = {"self", "other", "dt",         "time", "frame",
                                              "pi",   "state", "state_time", NULL};

bool sky_token_starts_expression(const sky_token *token)
{
    static const char *const others[] = {"(", "[", "{", "-", "!", "not", "true", "false", "none", NULL};
    if (token->kind == SKY_TOKEN_KEYWORD || token->kind == SKY_TOKEN_SYMBOL)
        return sky_token_among(token, others) || sky_token_among(token, reserved_values);
    return token->kind != SKY_TOKEN_END && token->kind <= SKY_TOKEN_TEXT_START;
}

sky_expr *sky_parser_new_expr(sky_parser *p, sky_expr_kind kind, sky_place place)
{
    sky_expr *expr = sky_parser_new(p, sky_expr);
    expr->kind = kind;
    expr->place = place;
    if (++p->free_nodes == SKY_NODES_PER_STEP)
        sky_parser_count_step(p);
    return expr;
}

/* Notes that `child` hangs below `parent`, and returns it. */
static sky_expr *below(sky_parser *p, sky_expr *parent, sky_expr *child)
{
    parent->height = SKY_MAX(parent->height, child->height + 1);
    if (parent->height > SKY_TALLEST_TREE)
        sky_parser_fail_depth(p, "operators");
    return child;
}

static sky_expr *new_above(sky_parser *p, sky_expr_kind kind, sky_place place, sky_expr *left)
{
    sky_expr *expr = sky_parser_new_expr(p, kind, place);
    expr->left = below(p, expr, left);
    return expr;
}

sky_expr *sky_parser_new_binary(sky_parser *p, sky_operator op, sky_place place, sky_expr *left,
                                sky_expr *right)
{
    sky_expr *expr = new_above(p, SKY_EXPR_BINARY, place, left);
    expr->op = op;
    expr->right = below(p, expr, right);
    sky_parser_count_step(p);
    return expr;
}

/* Appends to the items of `parent` at `link`, and returns the next link. */
static sky_expr **add_item(sky_parser *p, sky_expr *parent, sky_expr **link, sky_expr *item)
{
    *link = below(p, parent, item);
    parent->count++;
    return &item->next;
}

static sky_expr *new_string(sky_parser *p, const sky_token *token)
{
    sky_expr *string = sky_parser_new_expr(p, SKY_EXPR_STRING, token->place);
    string->name = token->text;
    return string;
}

static sky_expr *parse_key(sky_parser *p)
{
    if (!sky_token_is_word(p->token) && p->token->kind != SKY_TOKEN_STRING)
        sky_parser_fail_expected(
            p, p->token->kind == SKY_TOKEN_TEXT_START ? "expected_string" : "expected_name", "a map's key",
            "a key is a word or a fixed string; set others with map[key] = value");
    sky_expr *key = new_string(p, p->lost ? p->token : sky_parser_advance(p));
    sky_parser_expect(p, ":");
    return key;
}

/* Reads from after the opening bracket through `closer`. Only lists and maps may end in a comma. */
static void parse_items(sky_parser *p, sky_expr *parent, const char *closer)
{
    bool may_trail = parent->kind == SKY_EXPR_LIST || parent->kind == SKY_EXPR_MAP;
    sky_expr **link = &parent->items;
    sky_comment **comments = &parent->comments;
    do {
        comments = sky_comments_take_gap(&p->comments, comments, SKY_GAP_ITEM + parent->count);
        if (sky_parser_at(p, closer) && (may_trail || (parent->count == 0 && parent->kind != SKY_EXPR_TUPLE)))
            break;
        bool starts_line = may_trail && !sky_parser_same_line(p);
        sky_expr *item = parent->kind == SKY_EXPR_MAP ? parse_key(p) : sky_parse_expression(p);
        item->starts_line = starts_line;
        link = add_item(p, parent, link, item);
        if (parent->kind == SKY_EXPR_MAP)
            link = add_item(p, parent, link, sky_parse_expression(p));
        comments = sky_comments_take_gap(&p->comments, comments, SKY_GAP_ITEM + parent->count);
    } while (sky_parser_accept(p, ","));
    sky_parser_expect(p, closer);
}

/* Parentheses around one item leave no node of their own. */
static sky_expr *ungroup(sky_expr *tuple)
{
    sky_expr *inner = tuple->items;
    inner->grouped = true;
    inner->comments = sky_comments_of_group(tuple->comments, inner->comments);
    return inner;
}

static sky_expr *parse_bracketed(sky_parser *p, sky_expr_kind kind, const char *closer)
{
    sky_expr *expr = sky_parser_new_expr(p, kind, sky_parser_advance(p)->place);
    parse_items(p, expr, closer);
    if (kind == SKY_EXPR_TUPLE && expr->count > 4)
        sky_parser_fail(p, expr->place, "invalid_vector", "a list goes in square brackets",
                        "parentheses hold a vector of 2 or 3 numbers or a color of 4, not %u", expr->count);
    return kind == SKY_EXPR_TUPLE && expr->count == 1 && !p->stopped ? ungroup(expr) : expr;
}

static sky_expr *parse_text(sky_parser *p)
{
    sky_expr *text = sky_parser_new_expr(p, SKY_EXPR_TEXT, p->token->place), **link = &text->items;
    while (!p->lost) {
        const sky_token *piece = sky_parser_advance(p);
        if (piece->text.size > 0) {
            sky_expr *fixed = new_string(p, piece);
            fixed->is_piece = true;
            link = add_item(p, text, link, fixed);
        }
        if (piece->kind == SKY_TOKEN_TEXT_END)
            break;
        link = add_item(p, text, link, sky_parse_expression(p));
        if (p->token->kind != SKY_TOKEN_TEXT_MIDDLE && p->token->kind != SKY_TOKEN_TEXT_END)
            sky_parser_fail_expected(
                p, "expected_symbol", "'}'",
                "braces in a string hold one expression; write \\{ for the character itself");
    }
    return text;
}

static sky_expr *parse_name_or_call(sky_parser *p)
{
    const sky_token *name = sky_parser_advance(p);
    sky_expr *expr = sky_parser_new_expr(p, SKY_EXPR_NAME, name->place);
    expr->name = name->text;
    if (name->kind == SKY_TOKEN_NAME && sky_parser_same_line(p) && sky_parser_accept(p, "(")) {
        expr->kind = SKY_EXPR_CALL;
        parse_items(p, expr, ")");
        sky_parser_count_step(p);
    }
    return expr;
}

static sky_expr *parse_literal(sky_parser *p, sky_expr_kind kind)
{
    const sky_token *token = sky_parser_advance(p);
    sky_expr *expr = sky_parser_new_expr(p, kind, token->place);
    expr->name = token->text;
    if (kind == SKY_EXPR_COLOR)
        expr->color = token->color;
    else
        expr->number = kind == SKY_EXPR_NUMBER ? token->number : sky_token_is(token, "true");
    return expr;
}

static sky_expr *parse_atom(sky_parser *p)
{
    const sky_token *token = p->token;
    if (p->lost)
        return sky_parser_new_expr(p, SKY_EXPR_NONE, token->place);
    if (token->kind == SKY_TOKEN_NUMBER || token->kind == SKY_TOKEN_COLOR)
        return parse_literal(p, token->kind == SKY_TOKEN_NUMBER ? SKY_EXPR_NUMBER : SKY_EXPR_COLOR);
    if (token->kind == SKY_TOKEN_STRING)
        return new_string(p, sky_parser_advance(p));
    if (token->kind == SKY_TOKEN_TEXT_START)
        return parse_text(p);
    if (sky_token_is(token, "true") || sky_token_is(token, "false"))
        return parse_literal(p, SKY_EXPR_BOOL);
    if (sky_token_is(token, "none") || sky_token_is(token, "nothing"))
        return parse_literal(p, SKY_EXPR_NONE);
    if (token->kind == SKY_TOKEN_NAME || sky_token_among(token, reserved_values))
        return parse_name_or_call(p);
    if (sky_token_is(token, "("))
        return parse_bracketed(p, SKY_EXPR_TUPLE, ")");
    if (sky_token_is(token, "["))
        return parse_bracketed(p, SKY_EXPR_LIST, "]");
    if (sky_token_is(token, "{"))
        return parse_bracketed(p, SKY_EXPR_MAP, "}");

    const char *code = token->kind == SKY_TOKEN_END       ? "unexpected_end"
                       : token->kind == SKY_TOKEN_KEYWORD ? "unexpected_keyword"
                                                          : "unexpected_token";
    sky_parser_fail_expected(p, code, "a value", NULL);
    return sky_parser_new_expr(p, SKY_EXPR_NONE, token->place);
}

static sky_expr *parse_member_or_method(sky_parser *p, sky_expr *object)
{
    sky_expr *expr = new_above(p, SKY_EXPR_MEMBER, p->token->place, object);
    sky_comments_take_gap(&p->comments, &expr->comments, SKY_GAP_JOINT);
    sky_parser_advance(p);
    if (!sky_token_is_word(p->token)) {
        sky_parser_fail_expected(p, "expected_name", "a name after '.'", NULL);
        return expr;
    }
    expr->name = sky_parser_advance(p)->text;
    if (p->token->place.line == expr->place.line && sky_parser_accept(p, "(")) {
        expr->kind = SKY_EXPR_METHOD;
        parse_items(p, expr, ")");
        sky_parser_count_step(p);
    }
    return expr;
}

static sky_expr *parse_postfix(sky_parser *p)
{
    sky_expr *expr = parse_atom(p);
    for (;;) {
        if (sky_parser_at(p, ".")) {
            expr = parse_member_or_method(p, expr);
        } else if (sky_parser_at(p, "[") && sky_parser_same_line(p)) {
            expr = new_above(p, SKY_EXPR_INDEX, sky_parser_advance(p)->place, expr);
            expr->right = below(p, expr, sky_parse_expression(p));
            sky_parser_expect(p, "]");
        } else {
            return expr;
        }
    }
}

static const sky_infix *infix_at(const sky_parser *p)
{
    const sky_token *next = sky_parser_lookahead(p);
    for (const sky_infix *each = sky_infixes; each->first; each++) {
        if (sky_parser_at(p, each->first) && (!each->second || sky_token_is(next, each->second)))
            return p->token->kind == SKY_TOKEN_NAME && sky_token_assigns(next) ? NULL : each;
    }
    return NULL;
}

static sky_expr *parse_nested(sky_parser *p, sky_precedence floor, bool allow_in);

static sky_expr *parse_prefix(sky_parser *p, sky_precedence floor, bool allow_in)
{
    bool negates = sky_parser_at(p, "-");
    if (!negates && (floor > SKY_BINDS_NOT || !(sky_parser_at(p, "not") || sky_parser_at(p, "!"))))
        return parse_postfix(p);
    sky_place place = sky_parser_advance(p)->place;
    sky_parser_count_step(p);
    return new_above(p, negates ? SKY_EXPR_NEGATE : SKY_EXPR_NOT, place,
                     parse_nested(p, negates ? SKY_BINDS_SIGN : SKY_BINDS_NOT, allow_in));
}

/* An expression whose operators bind at least as tightly as `floor`. */
static sky_expr *parse_operators(sky_parser *p, sky_precedence floor, bool allow_in)
{
    sky_expr *expr = parse_prefix(p, floor, allow_in);
    for (const sky_infix *found; (found = infix_at(p)) && found->precedence >= floor;) {
        if (!allow_in && (found->op == SKY_IN || found->op == SKY_NOT_IN))
            break;
        sky_comment *comments = NULL;
        sky_comments_take_gap(&p->comments, &comments, SKY_GAP_JOINT);
        sky_place place = sky_parser_advance(p)->place;
        if (found->second)
            sky_parser_advance(p);
        sky_comments_take_gap(&p->comments, &comments, SKY_GAP_JOINT);
        expr = sky_parser_new_binary(p, found->op, place, expr,
                                     parse_operators(p, found->precedence + 1, allow_in));
        expr->comments = comments;
    }
    return expr;
}

static sky_expr *parse_nested(sky_parser *p, sky_precedence floor, bool allow_in)
{
    if (p->expression_depth++ > SKY_MAX_NESTING)
        sky_parser_fail_depth(p, "expressions");
    sky_expr *expr = parse_operators(p, floor, allow_in);
    p->expression_depth--;
    return expr;
}

sky_expr *sky_parse_expression(sky_parser *p)
{
    return parse_nested(p, SKY_BINDS_LOOSEST, true);
}

sky_expr *sky_parse_expression_before_in(sky_parser *p)
{
    return parse_nested(p, SKY_BINDS_LOOSEST, false);
}
