/* Expressions. Each is tried on one line first. One that does not fit breaks before its operators or inside
 * its brackets, which are places where a line's end never changes the meaning. */
#include "wander/format/printer.h"
#include "wander/syntax/lexer.h"

enum {
    CONTINUATION = 2 * SKY_INDENT, /* deeper than a block's body, to stand apart from it */
    SHORT_ITEMS = 8,
};

static sky_precedence precedence_of(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_BINARY   ? sky_infixes[expr->op].precedence
           : expr->kind == SKY_EXPR_NOT    ? SKY_BINDS_NOT
           : expr->kind == SKY_EXPR_NEGATE ? SKY_BINDS_SIGN
                                           : SKY_BINDS_TIGHTEST;
}

static bool is_parenthesized(const sky_expr *expr, sky_precedence floor)
{
    return expr->grouped || precedence_of(expr) < floor;
}

sky_str sky_first_word(const sky_expr *expr)
{
    for (sky_precedence floor = SKY_BINDS_LOOSEST; !is_parenthesized(expr, floor); expr = expr->left) {
        if (expr->kind == SKY_EXPR_NOT)
            return sky_str_of("not");
        if (expr->kind == SKY_EXPR_NAME || expr->kind == SKY_EXPR_CALL || expr->kind <= SKY_EXPR_BOOL)
            return expr->name;
        if (!expr->left || expr->kind == SKY_EXPR_NEGATE)
            break;
        floor = precedence_of(expr);
    }
    return sky_str_of("");
}

static bool has_comment_at(const sky_comment *comment, uint32_t gap)
{
    return comment && comment->gap == gap;
}

/* Prints the comments of one gap, moving the cursor past them. The line must end after this. */
static void print_gap(sky_printer *p, const sky_comment **cursor, uint32_t gap)
{
    for (bool is_first = true; *cursor && (*cursor)->gap == gap; *cursor = (*cursor)->next) {
        if (is_first && (*cursor)->trails)
            sky_print(p, " ");
        else
            sky_print_new_line(p, false);
        sky_buf_append(p->out, (*cursor)->text);
        is_first = false;
    }
}

static void break_line(sky_printer *p, const sky_comment **cursor, uint32_t gap)
{
    print_gap(p, cursor, gap);
    sky_print_new_line(p, false);
}

static void break_at_joint(sky_printer *p, const sky_comment **cursor)
{
    p->indent += CONTINUATION;
    break_line(p, cursor, SKY_GAP_JOINT);
    p->indent -= CONTINUATION;
}

/* An item of a bracket, or a key with its value. */
static void print_entry(sky_printer *p, const sky_expr *parent, const sky_expr *item)
{
    if (parent->kind != SKY_EXPR_MAP) {
        sky_print_clause(p, "", item);
        return;
    }
    if (sky_is_word(item->name))
        sky_buf_append(p->out, item->name);
    else
        sky_print_string(p, item->name);
    sky_print_clause(p, ": ", item->next);
}

static const sky_expr *next_entry(const sky_expr *parent, const sky_expr *item)
{
    return parent->kind == SKY_EXPR_MAP && item->next ? item->next->next : item->next;
}

static bool is_collection(const sky_expr *expr)
{
    return expr->kind == SKY_EXPR_LIST || expr->kind == SKY_EXPR_MAP;
}

/* A list or a map whose first item was put below the bracket keeps the author's rows. */
static bool is_in_rows(const sky_expr *expr)
{
    return is_collection(expr) && expr->items && expr->items->starts_line;
}

static bool holds_only_numbers(const sky_expr *list)
{
    SKY_EACH(item, list->items) {
        if ((item->kind == SKY_EXPR_NEGATE ? item->left : item)->kind != SKY_EXPR_NUMBER)
            return false;
    }
    return list->kind == SKY_EXPR_LIST;
}

static bool try_entry(sky_printer *p, const sky_expr *parent, const sky_expr *item)
{
    sky_printer trial = sky_trial_start(p);
    sky_print(&trial, " ");
    print_entry(&trial, parent, item);
    return sky_trial_keep(&trial);
}

static void print_rows(sky_printer *p, const sky_expr *parent, const sky_comment **cursor)
{
    bool keeps_rows = is_in_rows(parent), shares_lines = keeps_rows || holds_only_numbers(parent);
    size_t indent = p->indent, bracket_indent = p->line_indent;
    p->indent = bracket_indent + SKY_INDENT;
    uint32_t gap = SKY_GAP_ITEM;
    for (const sky_expr *item = parent->items; item; item = next_entry(parent, item)) {
        bool may_follow = shares_lines && item != parent->items && !(keeps_rows && item->starts_line) &&
                          !has_comment_at(*cursor, gap);
        if (!may_follow || !try_entry(p, parent, item)) {
            break_line(p, cursor, gap);
            print_entry(p, parent, item);
        }
        sky_print(p, item->next || is_collection(parent) ? "," : "");
        gap += parent->kind == SKY_EXPR_MAP ? 2 : 1;
    }
    print_gap(p, cursor, gap);
    p->indent = bracket_indent;
    sky_print_new_line(p, false);
    p->indent = indent;
}

/* A call whose last argument is a list or a map stays on its line, and that argument opens up. */
static bool try_hanging_last(sky_printer *p, const sky_expr *call)
{
    sky_printer trial = sky_trial_start(p);
    const sky_expr *last = call->items;
    for (; last->next; last = last->next) {
        sky_print_clause(&trial, "", last);
        sky_print(&trial, ", ");
    }
    trial.trial_fails |= is_collection(call) || !is_collection(last) || !last->items;
    if (!sky_trial_keep(&trial))
        return false;
    sky_print_clause(p, "", last);
    return true;
}

static void print_flat_items(sky_printer *p, const sky_expr *parent)
{
    p->trial_fails |= p->on_trial && is_in_rows(parent);
    for (const sky_expr *item = parent->items; item && !p->trial_fails; item = next_entry(parent, item)) {
        sky_print(p, item == parent->items ? "" : ", ");
        print_entry(p, parent, item);
    }
}

/* Items that are very short stay in line even past the width, since opening them up would gain nothing. */
static bool try_items(sky_printer *p, const sky_expr *parent)
{
    sky_printer trial = sky_trial_start(p);
    trial.line_start = trial.start;
    print_flat_items(&trial, parent);
    if (p->out->size - trial.start > SHORT_ITEMS)
        trial.line_start = p->line_start;
    return sky_trial_keep(&trial);
}

static void print_bracketed(sky_printer *p, const sky_expr *parent, const sky_comment **cursor)
{
    const char *brackets = parent->kind == SKY_EXPR_LIST ? "[]" : parent->kind == SKY_EXPR_MAP ? "{}" : "()";
    sky_buf_put(p->out, brackets[0]);
    bool has_comments = *cursor && (*cursor)->gap != SKY_GAP_GROUP_CLOSE;
    if (p->flat)
        print_flat_items(p, parent);
    else if (has_comments || (parent->items && !try_items(p, parent) && !try_hanging_last(p, parent)))
        print_rows(p, parent, cursor);
    sky_buf_put(p->out, brackets[1]);
}

static void print_text(sky_printer *p, const sky_expr *text)
{
    sky_printer inside = *p;
    inside.flat = inside.in_string = true;
    inside.on_trial = inside.trial_fails = false;
    sky_print(p, "\"");
    SKY_EACH(item, text->items) {
        if (item->is_piece) {
            sky_print_escaped(p, item->name, '"');
        } else {
            sky_print_clause(&inside, "{", item);
            sky_print(p, "}");
        }
    }
    sky_print(p, "\"");
}

static void print_operator_and_right(sky_printer *p, const char *before, const sky_expr *binary)
{
    sky_buf_printf(p->out, "%s%s ", before, sky_infixes[binary->op].spelling);
    sky_print_operand(p, binary->right, precedence_of(binary) + 1);
}

static bool try_right(sky_printer *p, const char *before, const sky_expr *binary)
{
    sky_printer trial = sky_trial_start(p);
    print_operator_and_right(&trial, before, binary);
    return sky_trial_keep(&trial);
}

static void print_binary(sky_printer *p, const sky_expr *binary, const sky_comment **cursor)
{
    sky_print_operand(p, binary->left, precedence_of(binary));
    if (p->flat) {
        print_operator_and_right(p, " ", binary);
        return;
    }
    bool must_break = has_comment_at(*cursor, SKY_GAP_JOINT);
    if (!must_break && try_right(p, " ", binary))
        return;

    sky_printer unbroken = *p;
    size_t size = p->out->size;
    break_at_joint(p, cursor);
    if (try_right(p, "", binary))
        return;
    if (!must_break && is_collection(binary->right)) { /* it will open up in any case */
        *p = unbroken;
        sky_buf_truncate(p->out, size);
        print_operator_and_right(p, " ", binary);
        return;
    }
    p->indent += CONTINUATION;
    print_operator_and_right(p, "", binary);
    p->indent -= CONTINUATION;
}

static void print_member(sky_printer *p, const sky_expr *member, const sky_comment **cursor)
{
    const sky_expr *object = member->left;
    sky_print_operand(p, object, SKY_BINDS_TIGHTEST);
    if (!p->flat && has_comment_at(*cursor, SKY_GAP_JOINT))
        break_at_joint(p, cursor);
    else if (object->kind == SKY_EXPR_NUMBER && !object->grouped)
        sky_print(p, " "); /* or the dot would be the number's */
    sky_print(p, ".");
    sky_buf_append(p->out, member->name);
}

static void print_bare(sky_printer *p, const sky_expr *expr, const sky_comment **cursor)
{
    switch (expr->kind) {
    case SKY_EXPR_NONE:
        sky_print(p, "none");
        break;
    case SKY_EXPR_BOOL:
    case SKY_EXPR_NAME:
        sky_buf_append(p->out, expr->name);
        break;
    case SKY_EXPR_NUMBER:
    case SKY_EXPR_COLOR:
        sky_print_number(p, expr->name);
        break;
    case SKY_EXPR_STRING:
        sky_print_string(p, expr->name);
        break;
    case SKY_EXPR_TEXT:
        print_text(p, expr);
        break;
    case SKY_EXPR_NEGATE: /* two signs together would start a comment */
        sky_print(p, expr->left->kind == SKY_EXPR_NEGATE && !expr->left->grouped ? "- " : "-");
        sky_print_operand(p, expr->left, SKY_BINDS_SIGN);
        break;
    case SKY_EXPR_NOT:
        sky_print(p, "not ");
        sky_print_operand(p, expr->left, SKY_BINDS_NOT);
        break;
    case SKY_EXPR_BINARY:
        print_binary(p, expr, cursor);
        break;
    case SKY_EXPR_INDEX:
        sky_print_operand(p, expr->left, SKY_BINDS_TIGHTEST);
        sky_print_clause(p, "[", expr->right);
        sky_print(p, "]");
        break;
    case SKY_EXPR_MEMBER:
        print_member(p, expr, cursor);
        break;
    case SKY_EXPR_METHOD:
        print_member(p, expr, cursor);
        print_bracketed(p, expr, cursor);
        break;
    case SKY_EXPR_CALL:
        sky_buf_append(p->out, expr->name);
        print_bracketed(p, expr, cursor);
        break;
    default:
        assert(expr->kind == SKY_EXPR_TUPLE || is_collection(expr));
        print_bracketed(p, expr, cursor);
    }
}

static void print_parenthesized(sky_printer *p, const sky_expr *expr, const sky_comment **cursor)
{
    size_t indent = p->indent, bracket_indent = p->line_indent;
    bool opens_up = !p->flat && has_comment_at(*cursor, SKY_GAP_GROUP_OPEN);
    sky_print(p, "(");
    if (opens_up) {
        p->indent = bracket_indent + SKY_INDENT;
        break_line(p, cursor, SKY_GAP_GROUP_OPEN);
    }
    print_bare(p, expr, cursor);
    if (opens_up || (!p->flat && *cursor)) {
        p->indent = bracket_indent + SKY_INDENT;
        print_gap(p, cursor, SKY_GAP_GROUP_CLOSE);
        p->indent = bracket_indent;
        sky_print_new_line(p, false);
    }
    p->indent = indent;
    sky_print(p, ")");
}

void sky_print_operand(sky_printer *p, const sky_expr *expr, sky_precedence floor)
{
    if (p->on_trial) {
        /* Giving up early keeps the work linear. Each level of a tree takes a column at least. */
        p->trial_fails |=
            expr->comments || (expr->height > SKY_LINE_WIDTH && !p->endless) || sky_line_overflows(p);
        if (p->trial_fails)
            return;
    } else if (!p->flat) {
        sky_printer trial = sky_trial_start(p);
        sky_print_operand(&trial, expr, floor);
        if (sky_trial_keep(&trial))
            return;
    }
    const sky_comment *cursor = expr->comments;
    if (is_parenthesized(expr, floor))
        print_parenthesized(p, expr, &cursor);
    else
        print_bare(p, expr, &cursor);
}

void sky_print_clause(sky_printer *p, const char *before, const sky_expr *expr)
{
    sky_print(p, before);
    sky_print_operand(p, expr, SKY_BINDS_LOOSEST);
}

static bool has_bare_in(const sky_expr *expr)
{
    if (!expr || expr->grouped || precedence_of(expr) > SKY_BINDS_RELATION)
        return false;
    return expr->op == SKY_IN || expr->op == SKY_NOT_IN || has_bare_in(expr->left) ||
           has_bare_in(expr->right);
}

void sky_print_clause_before_in(sky_printer *p, const char *before, const sky_expr *expr)
{
    sky_print(p, before);
    sky_print_operand(p, expr, has_bare_in(expr) ? SKY_BINDS_TIGHTEST : SKY_BINDS_LOOSEST);
}

void sky_format_expression(sky_buf *out, const sky_expr *expr)
{
    sky_printer p = sky_printer_start(out);
    p.flat = true;
    sky_print_clause(&p, "", expr);
}

void sky_format_expression_lines(sky_buf *out, const sky_expr *expr)
{
    sky_printer p = sky_printer_start(out);
    p.endless = true; /* rows made for the width here would be taken for the author's when it is read back */
    sky_print_clause(&p, "", expr);
}
