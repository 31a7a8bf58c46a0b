/* From the chains of a body's nodes to statements. */
#include "wander/format/format.h"
#include "wander/graph/wiring.h"
#include "wander/syntax/infix.h"
#include "wander/syntax/lexer.h"

static sky_stmt *read_chain(sky_wiring *wiring, const sky_node *from, const char *output, int depth);

static const sky_statement_type *choose_mode(sky_graph_reader *r, const sky_node *node,
                                             const sky_statement_type *first)
{
    sky_str mode = sky_read_text(r, node->props, "mode");
    for (const sky_statement_type *type = first; type->mode; type++) {
        if (mode.size == 0 || sky_str_is(mode, type->mode))
            return type;
    }
    sky_reader_fail(r, "modes: seconds, frames, until", "a wait has no mode %s", sky_reader_quote(r, mode));
    return first;
}

static const sky_statement_type *type_of(sky_graph_reader *r, const sky_node *node)
{
    const sky_statement_type *type = sky_statement_type_named(node->type);
    if (!type) {
        sky_reader_fail(r, "link an expression's `value` to an input; nothing leads to an entry",
                        "it is no statement, and cannot be run as one");
        return NULL;
    }
    if (type->kind == SKY_STMT_EACH && sky_read_flag(r, node->props, "range"))
        return type + 1;
    return type->mode ? choose_mode(r, node, type) : type;
}

static void read_props(sky_graph_reader *r, const sky_json *props, const sky_statement_type *type,
                       sky_stmt *stmt)
{
    if (stmt->kind == SKY_STMT_LET && (stmt->local = sky_read_local(r, props, "name"))) {
        stmt->local->annotation = sky_read_type(r, props, "type");
        stmt->local->constant = sky_read_flag(r, props, "const");
    } else if (strcmp(type->name, "for") == 0 && (stmt->local = sky_read_local(r, props, "var"))) {
        stmt->local->next = sky_read_optional_local(r, props, "var2");
        stmt->inclusive = sky_read_flag(r, props, "inclusive") && stmt->kind == SKY_STMT_RANGE;
    } else if (stmt->kind == SKY_STMT_GO_TO) {
        stmt->name = sky_read_name(r, props, "state");
    } else if (stmt->kind == SKY_STMT_TEST) {
        stmt->name = sky_str_of(type->name);
    }
}

static void read_operands(sky_wiring *wiring, const sky_node *node, const sky_statement_type *type,
                          sky_stmt *stmt)
{
    sky_graph_reader *r = wiring->r;
    sky_expr *call = stmt->value = sky_reader_new_expr(r, SKY_EXPR_CALL, sky_str_of(""));
    if (!call)
        return;
    sky_expr **link = &call->items;
    if (stmt->command == SKY_EMIT) {
        sky_str event = sky_read_required_text(r, node->props, "event");
        link = sky_add_item(call, link, sky_reader_new_expr(r, SKY_EXPR_STRING, event));
    }
    for (const sky_input_type *input = type->inputs; input->name; input++) {
        sky_expr *operand = sky_read_input(wiring, node, input->name, input->optional);
        if (!operand && input == type->inputs) /* an `emit` always has a payload */
            operand = sky_reader_new_expr(r, SKY_EXPR_NONE, sky_str_of(""));
        link = sky_add_item(call, link, operand);
    }
}

static void read_inputs(sky_wiring *wiring, const sky_node *node, const sky_statement_type *type,
                        sky_stmt *stmt)
{
    for (const sky_input_type *input = type->inputs; input->name; input++) {
        sky_expr *expr = sky_read_input(wiring, node, input->name, input->optional);
        if (input->slot == SKY_IN_VALUE)
            stmt->value = expr;
        else if (input->slot == SKY_IN_LIMIT)
            stmt->limit = expr;
        else if (input->slot == SKY_IN_STEP)
            stmt->step = expr;
        else if (expr && expr->kind == SKY_EXPR_STRING)
            stmt->text = expr->name;
        else if (expr)
            sky_reader_fail(wiring->r, "put it in quotes, without interpolation",
                            "the message must be a fixed string");
    }
}

/* As from the parser, `x += v` becomes `x = x + v`. */
static void read_assignment(sky_graph_reader *r, const sky_json *props, sky_stmt *stmt)
{
    const sky_json *target = sky_json_get(props, "target");
    stmt->target = sky_read_code(r, target, sky_str_of("target"));
    sky_str spelling = sky_read_text(r, props, "op");
    if (spelling.size == 0 || sky_str_is(spelling, "="))
        return;
    sky_operator op = SKY_ADD;
    while (op <= SKY_DIVIDE && *sky_infixes[op].spelling != *spelling.data)
        op++;
    if (op > SKY_DIVIDE || spelling.size != 2 || spelling.data[1] != '=')
        sky_reader_fail(r, "operators: = += -= *= /=", "there is no assignment %s",
                        sky_reader_quote(r, spelling));
    sky_expr *sum = sky_reader_new_expr(r, SKY_EXPR_BINARY, sky_str_of(""));
    if (!sum)
        return;
    sum->op = op;
    sum->left = sky_read_code(r, target, sky_str_of("target"));
    sum->right = stmt->value;
    stmt->value = sum;
    stmt->compound = true;
}

static bool starts_with_string(const sky_expr *expr)
{
    while (expr->left && !expr->grouped && expr->kind != SKY_EXPR_NEGATE && expr->kind != SKY_EXPR_NOT)
        expr = expr->left;
    return !expr->grouped && (expr->kind == SKY_EXPR_STRING || expr->kind == SKY_EXPR_TEXT);
}

/* Links can put together what the grammar has no way to say. */
static void check_spelling(sky_graph_reader *r, const sky_statement_type *type, const sky_stmt *stmt)
{
    const sky_expr *start = stmt->kind == SKY_STMT_CALL ? stmt->value : stmt->compound ? stmt->target : NULL;
    if (start && !stmt->compound && start->kind != SKY_EXPR_CALL && start->kind != SKY_EXPR_METHOD)
        sky_reader_fail(r, "link a call or a method to it", "its input is no call");
    if (start && sky_first_word(start).size == 0)
        sky_reader_fail(r, "keep the object in a let", "a statement must start with a name");
    if (stmt->kind == SKY_STMT_TEST && strcmp(type->inputs->name, "key") == 0 &&
        !starts_with_string(stmt->value))
        sky_reader_fail(r, "for a key in a local, write \"{name}\"", "the key must be a string in quotes");
}

static void read_block(sky_wiring *wiring, const sky_node *node, const char *output, sky_stmt *owner,
                       int depth)
{
    owner->body = read_chain(wiring, node, output, depth + 1);
    wiring->r->node = node->id;
}

static uint64_t count_branches(sky_graph_reader *r, const sky_json *props)
{
    uint64_t branches = 1;
    const sky_json *given = sky_read_optional(r, props, "branches", SKY_JSON_NUMBER);
    if (given && (!sky_json_to_uint64(given, &branches) || branches == 0))
        sky_reader_fail(r, "it counts the if and each elif", "branches must be a whole number from 1");
    return branches;
}

static void read_arms(sky_wiring *wiring, const sky_node *node, sky_stmt *stmt, int depth)
{
    sky_graph_reader *r = wiring->r;
    uint64_t branches = count_branches(r, node->props);
    bool has_else = sky_read_flag(r, node->props, "else") || sky_wiring_follow(wiring, node, "else");
    const sky_json *remarks = sky_json_first(sky_read_optional(r, node->json, "arms", SKY_JSON_ARRAY));
    stmt->value = sky_read_input(wiring, node, "if", false);
    read_block(wiring, node, "then", stmt, depth);

    sky_stmt *arm = stmt;
    for (uint64_t i = 1; i < branches || (i == branches && has_else); i++) {
        arm = arm->otherwise = sky_reader_new(r, sky_stmt);
        if (!arm)
            return;
        const char *pin = i < branches ? sky_elif_pin(r->arena, i) : "else";
        *arm = (sky_stmt){.kind = SKY_STMT_IF, .remarks = sky_read_remarks(r, remarks)};
        remarks = remarks ? remarks->next : NULL;
        wiring->comments = &stmt->remarks.above;
        arm->value = i < branches ? sky_read_input(wiring, node, pin, false) : NULL;
        read_block(wiring, node, pin, arm, depth);
    }
}

static sky_stmt *read_statement(sky_wiring *wiring, sky_node *node, int depth)
{
    sky_graph_reader *r = wiring->r;
    r->node = node->id;
    const sky_statement_type *type = type_of(r, node);
    if (node->reached)
        sky_reader_fail(r, "links cannot loop or join: use a loop's `body`, or the `next` of the `if`",
                        "two links lead to this statement");
    if (depth + (type && sky_opens_block(&(sky_stmt){.kind = type->kind})) > SKY_MAX_NESTING)
        sky_reader_fail(r, "move a part into a fn", "blocks nest too deeply here");
    sky_stmt *stmt = sky_reader_new(r, sky_stmt);
    if (!type || !stmt)
        return NULL;
    *stmt =
        (sky_stmt){.kind = type->kind, .command = type->command, .remarks = sky_read_remarks(r, node->json)};
    sky_check_remarks(r, &stmt->remarks, sky_opens_block(stmt));
    sky_wiring_reach(wiring, node, stmt);
    wiring->comments = &stmt->remarks.above;

    read_props(r, node->props, type, stmt);
    if (stmt->kind == SKY_STMT_COMMAND)
        read_operands(wiring, node, type, stmt);
    else
        read_inputs(wiring, node, type, stmt);
    if (stmt->kind == SKY_STMT_ASSIGN)
        read_assignment(r, node->props, stmt);
    if (!r->failed)
        check_spelling(r, type, stmt);

    if (stmt->kind == SKY_STMT_IF)
        read_arms(wiring, node, stmt, depth);
    else if (sky_opens_block(stmt))
        read_block(wiring, node, "body", stmt, depth);
    return r->failed ? NULL : stmt;
}

static sky_stmt *read_chain(sky_wiring *wiring, const sky_node *from, const char *output, int depth)
{
    sky_stmt *first = NULL, **link = &first;
    for (sky_node *node = sky_wiring_follow(wiring, from, output); node;
         node = sky_wiring_follow(wiring, node, "next")) {
        *link = read_statement(wiring, node, depth);
        if (!*link)
            break;
        link = &(*link)->next;
    }
    return first;
}

void sky_read_nodes(sky_graph_reader *r, const sky_json *body, sky_declaration *declaration)
{
    sky_wiring wiring = {r};
    sky_wiring_read(&wiring, body);
    if (wiring.entry && !r->failed) {
        sky_wiring_reach(&wiring, wiring.entry, declaration);
        declaration->body = read_chain(&wiring, wiring.entry, "then", 1);
    }
    sky_wiring_finish(&wiring);
}
