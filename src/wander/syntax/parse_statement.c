/* Statements and blocks. */
#include "wander/syntax/parser.h"

/* Each is called with the statement's first word, `keyword`, already consumed. */
typedef void statement_parser(sky_parser *p, sky_stmt *stmt, const sky_token *keyword);

static sky_stmt *parse_block(sky_parser *p, bool in_if, sky_remarks *remarks);
static bool at_statement_keyword(const sky_parser *p);

static sky_stmt *new_stmt(sky_parser *p, sky_stmt_kind kind, sky_place place)
{
    sky_stmt *stmt = sky_parser_new(p, sky_stmt);
    stmt->kind = kind;
    stmt->place = place;
    return stmt;
}

sky_stmt *sky_parse_body(sky_parser *p, const sky_token *opener, uint32_t cost_before, uint32_t *cost,
                         sky_remarks *remarks)
{
    sky_stmt *body = parse_block(p, false, remarks);
    sky_parser_close(p, opener, "expected_keyword", remarks);
    *cost = SKY_MAX(p->cost - cost_before, 1);
    return body;
}

static void parse_own_body(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    stmt->body = sky_parse_body(p, keyword, p->cost, &stmt->cost, &stmt->remarks);
}

static void parse_let(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    sky_local *local = sky_parse_local(p, "a name", true);
    local->constant = sky_token_is(keyword, "const");
    stmt->local = local;
    sky_parser_expect(p, "=");
    stmt->value = sky_parse_expression(p);
}

static void parse_set(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    (void)keyword;
    stmt->target = sky_parse_expression(p);
    sky_parser_expect(p, "to");
    stmt->value = sky_parse_expression(p);
}

/* `else if` continues the chain only when both words share a line. */
static bool accept_elif(sky_parser *p)
{
    const sky_token *next = sky_parser_lookahead(p);
    if (sky_parser_at(p, "else") && sky_token_is(next, "if") && next->place.line == p->token->place.line)
        return sky_parser_accept(p, "else") && sky_parser_accept(p, "if");
    return sky_parser_accept(p, "elif");
}

static void parse_if(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    for (sky_stmt *arm = stmt;;) {
        arm->value = sky_parse_expression(p);
        if (sky_parser_at(p, "="))
            sky_parser_fail(p, p->token->place, "unexpected_token",
                            "compare with ==", "a condition cannot assign");
        sky_parser_accept(p, "then");
        arm->body = parse_block(p, true, &arm->remarks);

        sky_place place = p->token->place;
        bool is_elif = accept_elif(p);
        if (!is_elif && !sky_parser_accept(p, "else"))
            break;
        arm = arm->otherwise = new_stmt(p, SKY_STMT_IF, place);
        if (!is_elif) {
            arm->body = parse_block(p, false, &arm->remarks);
            break;
        }
    }
    sky_parser_close(p, keyword, "expected_keyword", &stmt->remarks);
}

static void parse_while(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    uint32_t cost_before = p->cost;
    stmt->value = sky_parse_expression(p);
    sky_parser_accept(p, "do");
    stmt->body = sky_parse_body(p, keyword, cost_before, &stmt->cost, &stmt->remarks);
}

static void parse_repeat(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    stmt->limit = sky_parse_expression(p);
    sky_parser_expect(p, "times");
    parse_own_body(p, stmt, keyword);
}

/* On a line of its own, `step` may be a name that starts the loop's first statement. */
static bool accept_step(sky_parser *p)
{
    static const char *const continuations[] = {".", "[", "(", NULL};
    return (sky_parser_same_line(p) || !sky_token_among(sky_parser_lookahead(p), continuations)) &&
           sky_parser_accept_contextual(p, "step");
}

static void parse_for(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    sky_local *first = sky_parse_local(p, "a name for the loop's variable", false);
    if (sky_parser_accept(p, ","))
        first->next = sky_parse_local(p, "a name for the loop's second variable", false);
    stmt->local = first;
    sky_parser_expect(p, "in");
    stmt->value = sky_parse_expression_before_in(p);
    stmt->inclusive = sky_parser_accept(p, "..=");
    if (stmt->inclusive || sky_parser_accept(p, "..")) {
        stmt->kind = SKY_STMT_RANGE;
        stmt->limit = sky_parse_expression(p);
        if (accept_step(p))
            stmt->step = sky_parse_expression(p);
    }
    sky_parser_accept(p, "do");
    parse_own_body(p, stmt, keyword);
}

static const char *const seconds_words[] = {"seconds", "second", "s", NULL};
static const char *const frames_words[] = {"frames", "frame", NULL};

/* A unit word can also be a name, so it counts only on the line of its amount. */
static bool accept_unit(sky_parser *p, const char *const *words)
{
    while (*words && !(sky_parser_same_line(p) && sky_parser_accept_contextual(p, *words)))
        words++;
    return *words != NULL;
}

static void parse_timer(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    stmt->value = sky_parse_expression(p);
    accept_unit(p, seconds_words);
    parse_own_body(p, stmt, keyword);
}

/* `wait frames 2`. With nothing after it on its line, the word is a name. */
static bool at_leading_frames(const sky_parser *p)
{
    const sky_token *amount = sky_parser_lookahead(p);
    return sky_token_among(p->token, frames_words) && amount->place.line == p->token->place.line &&
           sky_token_starts_expression(amount);
}

static void parse_wait(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    (void)keyword;
    if (sky_parser_accept(p, "until")) {
        stmt->kind = SKY_STMT_WAIT_UNTIL;
    } else if (at_leading_frames(p)) {
        sky_parser_advance(p);
        stmt->kind = SKY_STMT_WAIT_FRAMES;
    }
    stmt->value = sky_parse_expression(p);
    if (stmt->kind == SKY_STMT_WAIT_SECONDS && !accept_unit(p, seconds_words) && accept_unit(p, frames_words))
        stmt->kind = SKY_STMT_WAIT_FRAMES;
}

static bool at_block_end(const sky_parser *p)
{
    static const char *const closers[] = {"end", "else", "elif", NULL};
    return p->token->kind == SKY_TOKEN_END || sky_token_among(p->token, closers);
}

static void parse_return(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    (void)keyword;
    if (sky_parser_same_line(p) && !at_block_end(p) && !at_statement_keyword(p))
        stmt->value = sky_parse_expression(p);
}

static void parse_go_to(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    if (sky_token_is(keyword, "go"))
        sky_parser_expect(p, "to");
    stmt->name_place = p->token->place;
    stmt->name = sky_parse_name(p, "a state's name");
}

/* Appends an operand to a command. */
static void add_operand(sky_parser *p, sky_stmt *stmt, sky_expr *operand)
{
    if (!stmt->value)
        stmt->value = sky_parser_new_expr(p, SKY_EXPR_CALL, stmt->place);
    if (p->stopped)
        return;
    sky_expr **link = &stmt->value->items;
    while (*link)
        link = &(*link)->next;
    *link = operand;
    stmt->value->count++;
}

static void parse_operand(sky_parser *p, sky_stmt *stmt, const char *preposition)
{
    if (preposition)
        sky_parser_expect(p, preposition);
    add_operand(p, stmt, sky_parse_expression(p));
}

static void parse_move(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    (void)keyword;
    parse_operand(p, stmt, NULL);
    if (sky_parser_at(p, "by")) {
        parse_operand(p, stmt, "by");
    } else if (sky_parser_accept(p, "toward") || sky_parser_accept(p, "towards") ||
               sky_parser_accept(p, "to")) {
        stmt->command = SKY_MOVE_TOWARD;
        parse_operand(p, stmt, NULL);
        parse_operand(p, stmt, "at");
    } else {
        sky_parser_fail_expected(p, "expected_keyword", "'by' or 'toward'",
                                 "move self by (1, 0, 0), or move self toward goal at 3");
    }
}

static void parse_command(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    (void)keyword;
    parse_operand(p, stmt, NULL);
    if (stmt->command == SKY_ROTATE || stmt->command == SKY_LOOK)
        parse_operand(p, stmt, stmt->command == SKY_ROTATE ? "by" : "at");
}

static void parse_emit(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    sky_expr *name = sky_parser_new_expr(p, SKY_EXPR_STRING, p->token->place), *payload = NULL,
             *receiver = NULL;
    name->name = sky_parse_string(p, "the event's name");
    for (;;) {
        p->free_nodes = 0; /* so that the order of the two does not change the cost */
        if (!payload && sky_parser_accept(p, "with"))
            payload = sky_parse_expression(p);
        else if (!receiver && sky_parser_accept(p, "to"))
            receiver = sky_parse_expression(p);
        else
            break;
    }
    add_operand(p, stmt, name);
    add_operand(p, stmt, payload ? payload : sky_parser_new_expr(p, SKY_EXPR_NONE, keyword->place));
    if (receiver)
        add_operand(p, stmt, receiver);
}

static void parse_test_statement(sky_parser *p, sky_stmt *stmt, const sky_token *keyword)
{
    stmt->name = keyword->text;
    stmt->value = sky_parse_expression(p);
    if (!sky_token_is(keyword, "expect"))
        return;
    bool comma = sky_parser_accept(p, ",");
    bool quoted = p->token->kind == SKY_TOKEN_STRING || p->token->kind == SKY_TOKEN_TEXT_START;
    if (quoted && (comma || p->token->place.line == keyword->place.line))
        stmt->text = sky_parse_string(p, "the expectation's message");
}

typedef struct statement_form {
    const char *word;
    statement_parser *parse; /* NULL when the word is all there is */
    sky_stmt_kind kind;
    sky_command command;
} statement_form;

static const statement_form forms[] = {
    {"let", parse_let, SKY_STMT_LET},
    {"const", parse_let, SKY_STMT_LET},
    {"set", parse_set, SKY_STMT_ASSIGN},
    {"if", parse_if, SKY_STMT_IF},
    {"while", parse_while, SKY_STMT_WHILE},
    {"repeat", parse_repeat, SKY_STMT_RANGE},
    {"for", parse_for, SKY_STMT_EACH},
    {"every", parse_timer, SKY_STMT_EVERY},
    {"after", parse_timer, SKY_STMT_AFTER},
    {"wait", parse_wait, SKY_STMT_WAIT_SECONDS},
    {"break", NULL, SKY_STMT_BREAK},
    {"continue", NULL, SKY_STMT_CONTINUE},
    {"stop", NULL, SKY_STMT_STOP},
    {"return", parse_return, SKY_STMT_RETURN},
    {"go", parse_go_to, SKY_STMT_GO_TO},
    {"goto", parse_go_to, SKY_STMT_GO_TO},
    {"move", parse_move, SKY_STMT_COMMAND, SKY_MOVE_BY},
    {"rotate", parse_command, SKY_STMT_COMMAND, SKY_ROTATE},
    {"look", parse_command, SKY_STMT_COMMAND, SKY_LOOK},
    {"emit", parse_emit, SKY_STMT_COMMAND, SKY_EMIT},
    {"destroy", parse_command, SKY_STMT_COMMAND, SKY_DESTROY},
    {"log", parse_command, SKY_STMT_COMMAND, SKY_LOG},
    {"print", parse_command, SKY_STMT_COMMAND, SKY_LOG},
    {"expect", parse_test_statement, SKY_STMT_TEST},
    {"click", parse_test_statement, SKY_STMT_TEST},
};

static const statement_form *form_at(const sky_parser *p)
{
    for (const statement_form *form = forms; form < forms + SKY_COUNT(forms); form++) {
        if (sky_token_is(p->token, form->word))
            return form;
    }
    static const char *const key_words[] = {"press", "hold", "release", NULL};
    static const statement_form key_form = {.kind = SKY_STMT_TEST, .parse = parse_test_statement};
    sky_token_kind next = sky_parser_lookahead(p)->kind;
    bool string_follows = next == SKY_TOKEN_STRING || next == SKY_TOKEN_TEXT_START;
    return string_follows && sky_token_among(p->token, key_words) ? &key_form : NULL;
}

static bool at_statement_keyword(const sky_parser *p)
{
    return p->token->kind == SKY_TOKEN_KEYWORD && form_at(p);
}

/* The target is parsed a second time, as the left operand: it is read once and written once. */
static void parse_compound(sky_parser *p, sky_stmt *stmt, const sky_token *start)
{
    static const char symbols[] = "+-*/";
    uint32_t cost = p->cost;
    sky_comment_queue comments = p->comments; /* the copy is never printed, so it must take none */
    p->comments = (sky_comment_queue){0};
    p->token = start;
    sky_expr *old = sky_parse_expression(p);
    p->comments = comments;
    p->cost = cost;
    if (p->lost)
        return;
    const sky_token *symbol = sky_parser_advance(p);
    sky_operator op = (sky_operator)(SKY_ADD + (strchr(symbols, symbol->text.data[0]) - symbols));
    stmt->compound = true;
    stmt->value = sky_parser_new_binary(p, op, symbol->place, old, sky_parse_expression(p));
}

/* The first word may be a habit from another language. */
static const char *hint_for_unused_value(const sky_token *start, const sky_expr *expr)
{
    if (expr->kind == SKY_EXPR_BINARY && expr->op == SKY_EQUAL)
        return "assign with a single =";
    if (sky_str_is(start->text, "elseif") || sky_str_is(start->text, "elsif"))
        return "write 'elif'";
    return sky_str_is(start->text, "local") ? "write 'let'" : "assign it, call it, or show it with log";
}

static void parse_assignment_or_call(sky_parser *p, sky_stmt *stmt)
{
    const sky_token *start = p->token;
    sky_expr *expr = sky_parse_expression(p);
    if (!p->lost && sky_token_assigns(p->token)) {
        stmt->kind = SKY_STMT_ASSIGN;
        stmt->target = expr;
        if (sky_parser_accept(p, "="))
            stmt->value = sky_parse_expression(p);
        else
            parse_compound(p, stmt, start);
    } else if (expr->kind == SKY_EXPR_CALL || expr->kind == SKY_EXPR_METHOD) {
        stmt->value = expr;
    } else {
        sky_parser_fail(p, start->place, "not_a_statement", hint_for_unused_value(start, expr),
                        "'%.*s' starts a value that nothing is done with", SKY_STR_ARG(start->text));
    }
}

static sky_stmt *parse_statement(sky_parser *p)
{
    const statement_form *form = form_at(p);
    sky_stmt *stmt = new_stmt(p, form ? form->kind : SKY_STMT_CALL, p->token->place);
    stmt->remarks.above = sky_comments_take_all(&p->comments);
    sky_parser_count_step(p);
    if (form) {
        const sky_token *keyword = sky_parser_advance(p);
        stmt->command = form->command;
        if (form->parse && !p->stopped)
            form->parse(p, stmt, keyword);
    } else if (sky_token_is_word(p->token) && sky_token_starts_expression(p->token)) {
        parse_assignment_or_call(p, stmt);
    } else {
        const char *hint = sky_parser_at(p, "var")
                               ? "a var belongs to the behavior: declare it outside the handler, or use let"
                           : sky_parser_at(p, "{") ? "blocks have no braces: they close with 'end'"
                                                   : NULL;
        sky_parser_fail_expected(p, "unexpected_token", "a statement", hint);
    }
    if (!sky_opens_block(stmt))
        stmt->remarks.beside = sky_comments_take_trailing(&p->comments);
    return stmt;
}

/* A `var` in a body is more often a misplaced `let` than a sign of a missing `end`. */
static bool at_next_declaration(const sky_parser *p)
{
    return sky_parser_at_declaration(p) && !sky_token_is(p->token, "var");
}

static bool can_resume(const sky_parser *p)
{
    if (sky_token_is(&p->token[-1], ".") || sky_token_is(sky_parser_lookahead(p), ":"))
        return false; /* a reserved word as a member or a key */
    bool starts_line =
        !sky_parser_same_line(p) && (p->token->kind == SKY_TOKEN_NAME || sky_token_is(p->token, "self"));
    return starts_line || at_block_end(p) || at_statement_keyword(p) || at_next_declaration(p);
}

static sky_stmt *parse_block(sky_parser *p, bool in_if, sky_remarks *remarks)
{
    if (++p->block_depth > SKY_MAX_NESTING)
        sky_parser_fail_depth(p, "blocks");
    sky_parser_recover(p, NULL, can_resume);
    remarks->beside = sky_comments_take_trailing(&p->comments);

    sky_stmt *first = NULL, **link = &first;
    while (p->token->kind != SKY_TOKEN_END && !sky_parser_at(p, "end") && !at_next_declaration(p) &&
           !(in_if && at_block_end(p))) {
        const sky_token *start = p->token;
        sky_stmt *stmt = parse_statement(p);
        *link = stmt;
        link = &stmt->next;
        sky_parser_recover(p, start, can_resume);
    }
    remarks->closing = sky_comments_take_all(&p->comments);
    p->block_depth--;
    return first;
}
