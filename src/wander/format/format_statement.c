/* Statements and blocks. */
#include "wander/format/printer.h"

/* `is` can be a name, but after an expression it is the operator, even on the next line. */
static bool would_continue_expression(const sky_stmt *stmt)
{
    return stmt && stmt->kind == SKY_STMT_CALL && sky_str_is(sky_first_word(stmt->value), "is");
}

/* Without `set`, some targets would be read as another statement, or as a part of the one before. */
static bool needs_set(const sky_stmt *assignment)
{
    const sky_expr *target = assignment->target;
    sky_str word = sky_first_word(target);
    return !assignment->compound && (word.size == 0 || sky_str_is(word, "click") ||
                                     (sky_str_is(word, "is") && target->kind != SKY_EXPR_NAME));
}

static void print_assignment(sky_printer *p, const sky_stmt *stmt)
{
    sky_print_clause(p, needs_set(stmt) ? "set " : "", stmt->target);
    if (stmt->compound) {
        sky_buf_printf(p->out, " %s", sky_infixes[stmt->value->op].spelling);
        sky_print_clause(p, "= ", stmt->value->right);
    } else {
        sky_print_clause(p, needs_set(stmt) ? " to " : " = ", stmt->value);
    }
}

static void print_command(sky_printer *p, const sky_stmt *stmt)
{
    static const char *const words[SKY_COMMAND_COUNT][3] = {
        [SKY_MOVE_BY] = {"move ", " by "},
        [SKY_MOVE_TOWARD] = {"move ", " toward ", " at "},
        [SKY_ROTATE] = {"rotate ", " by "},
        [SKY_LOOK] = {"look ", " at "},
        [SKY_EMIT] = {"emit ", " with ", " to "},
        [SKY_DESTROY] = {"destroy "},
        [SKY_LOG] = {"log "},
    };
    size_t index = 0;
    SKY_EACH(operand, stmt->value->items) {
        if (!sky_is_absent_payload(stmt, operand))
            sky_print_clause(p, words[stmt->command][index], operand);
        index++;
    }
}

static void print_loop(sky_printer *p, const sky_stmt *stmt)
{
    if (!stmt->local) {
        sky_print_clause(p, "repeat ", stmt->limit);
        sky_print(p, " times");
        return;
    }
    sky_print(p, "for ");
    sky_print_locals(p, stmt->local);
    sky_print_clause_before_in(p, " in ", stmt->value);
    if (stmt->limit)
        sky_print_clause(p, stmt->inclusive ? "..=" : "..", stmt->limit);
    if (stmt->step)
        sky_print_clause(p, " step ", stmt->step);
    sky_print(p, " do");
}

/* A `wait` in seconds, an `every` or an `after`. `following` is the statement on the next line. */
static void print_duration(sky_printer *p, const char *keyword, const sky_stmt *stmt,
                           const sky_stmt *following)
{
    sky_expr amount = *stmt->value;
    sky_str word = sky_first_word(&amount);
    bool looks_like_unit = sky_str_is(word, "frames") || sky_str_is(word, "frame");
    amount.grouped |= stmt->kind == SKY_STMT_WAIT_SECONDS && looks_like_unit && amount.kind != SKY_EXPR_NAME;
    bool needs_unit = would_continue_expression(following);
    amount.grouped |= needs_unit && looks_like_unit;
    sky_print_clause(p, keyword, &amount);
    sky_print(p, needs_unit ? " seconds" : "");
}

static void print_test_statement(sky_printer *p, const sky_stmt *stmt)
{
    sky_buf_append(p->out, stmt->name);
    sky_print_clause(p, " ", stmt->value);
    if (stmt->text.data) {
        sky_print(p, ", ");
        sky_print_string(p, stmt->text);
    }
}

/* All of a plain statement, or the first line of a block. */
static void print_line(sky_printer *p, const sky_stmt *stmt)
{
    switch (stmt->kind) {
    case SKY_STMT_LET:
        sky_print(p, stmt->local->constant ? "const " : "let ");
        sky_print_locals(p, stmt->local);
        sky_print_clause(p, " = ", stmt->value);
        break;
    case SKY_STMT_ASSIGN:
        print_assignment(p, stmt);
        break;
    case SKY_STMT_CALL:
        sky_print_clause(p, "", stmt->value);
        break;
    case SKY_STMT_COMMAND:
        print_command(p, stmt);
        break;
    case SKY_STMT_IF:
        sky_print_clause(p, "if ", stmt->value);
        sky_print(p, " then");
        break;
    case SKY_STMT_WHILE:
        sky_print_clause(p, "while ", stmt->value);
        sky_print(p, " do");
        break;
    case SKY_STMT_RANGE:
    case SKY_STMT_EACH:
        print_loop(p, stmt);
        break;
    case SKY_STMT_EVERY:
    case SKY_STMT_AFTER:
        print_duration(p, stmt->kind == SKY_STMT_EVERY ? "every " : "after ", stmt, stmt->body);
        break;
    case SKY_STMT_WAIT_SECONDS:
        print_duration(p, "wait ", stmt, stmt->next);
        break;
    case SKY_STMT_WAIT_FRAMES:
    case SKY_STMT_WAIT_UNTIL:
        sky_print_clause(p, stmt->kind == SKY_STMT_WAIT_UNTIL ? "wait until " : "wait frames ", stmt->value);
        break;
    case SKY_STMT_BREAK:
    case SKY_STMT_CONTINUE:
    case SKY_STMT_STOP:
        sky_print(p, stmt->kind == SKY_STMT_BREAK  ? "break"
                     : stmt->kind == SKY_STMT_STOP ? "stop"
                                                   : "continue");
        break;
    case SKY_STMT_RETURN:
        sky_print(p, "return");
        if (stmt->value)
            sky_print_clause(p, " ", stmt->value);
        break;
    case SKY_STMT_GO_TO:
        sky_buf_printf(p->out, "go to %.*s", SKY_STR_ARG(stmt->name));
        break;
    case SKY_STMT_TEST:
        print_test_statement(p, stmt);
        break;
    }
}

/* An `if` that does nothing but leave, such as `if hp > 0 then return end`, takes one line. */
static bool try_guard(sky_printer *p, const sky_stmt *stmt)
{
    const sky_stmt *exit = stmt->body;
    if (stmt->kind != SKY_STMT_IF || stmt->otherwise || !exit || exit->next || !sky_leaves_block(exit))
        return false;
    if (sky_comments_first_written(exit->remarks.above) || exit->remarks.beside ||
        sky_comments_first_written(stmt->remarks.closing) || stmt->remarks.after_end)
        return false;
    sky_printer trial = sky_trial_start(p);
    print_line(&trial, stmt);
    sky_print(&trial, " ");
    print_line(&trial, exit);
    sky_print(&trial, " end");
    return sky_trial_keep(&trial);
}

static void print_block(sky_printer *p, const sky_stmt *stmt)
{
    print_line(p, stmt);
    sky_print_body(p, stmt->body, &stmt->remarks);
    for (const sky_stmt *arm = stmt->otherwise; arm; arm = arm->otherwise) {
        sky_print_new_line(p, false);
        if (arm->value)
            sky_print_clause(p, "elif ", arm->value);
        sky_print(p, arm->value ? " then" : "else");
        sky_print_body(p, arm->body, &arm->remarks);
    }
    sky_print_end(p, &stmt->remarks);
}

void sky_print_body(sky_printer *p, const sky_stmt *body, const sky_remarks *remarks)
{
    sky_print_trailing(p, remarks->beside);
    p->indent += SKY_INDENT;
    SKY_EACH(stmt, body) {
        sky_print_above(p, stmt->remarks.above, stmt == body, false);
        if (!sky_opens_block(stmt)) {
            print_line(p, stmt);
        } else if (!try_guard(p, stmt)) {
            print_block(p, stmt);
            continue;
        }
        sky_print_trailing(p, stmt->remarks.beside);
    }
    sky_print_closing(p, remarks->closing, !body);
    p->indent -= SKY_INDENT;
}
