/* The statements that only a test can have. Each becomes a call of one of the host's commands. */
#include "wander/check/checker.h"
#include "wander/format/format.h"

static sky_expr *new_expr(sky_checker *c, sky_expr expr)
{
    return sky_arena_copy(&c->program->arena, &expr, sizeof expr);
}

static void become_command(sky_checker *c, sky_stmt *stmt, sky_command command, sky_expr *const *items,
                           size_t count)
{
    sky_expr *call =
        new_expr(c, (sky_expr){.place = stmt->place, .items = items[0], .count = (uint32_t)count});
    for (size_t i = 0; i < count; i++) {
        if (!call || !items[i])
            return;
        items[i]->next = i + 1 < count ? items[i + 1] : NULL;
    }
    sky_check_builtin_call(c, call, &c->host->commands[command]);
    stmt->value = call;
}

static sky_expr *new_literal(sky_checker *c, sky_expr literal)
{
    sky_expr *expr = new_expr(c, literal);
    if (expr)
        sky_check_expr(c, expr);
    return expr;
}

/* It quotes the condition, so it is made before the checker has changed that. */
static sky_expr *new_message(sky_checker *c, const sky_stmt *expect)
{
    sky_buf text = {0};
    sky_buf_puts(&text, "expected ");
    if (expect->text.size > 0)
        sky_buf_printf(&text, "%.*s (", SKY_STR_ARG(expect->text));
    sky_format_expression(&text, expect->value);
    sky_buf_puts(&text, expect->text.size > 0 ? ")" : "");
    sky_str message = {sky_arena_text(&c->program->arena, sky_buf_str(&text)), text.size};
    c->program->arena.failed |= text.failed;
    sky_buf_free(&text);
    return c->program->arena.failed
               ? NULL
               : new_literal(c, (sky_expr){SKY_EXPR_STRING, .place = expect->place, .name = message});
}

/* A comparison is handed over in pieces, so that a failure can show both sides. */
static void check_expect(sky_checker *c, sky_stmt *expect)
{
    sky_expr *condition = expect->value, *message = new_message(c, expect);
    if (condition->kind != SKY_EXPR_BINARY || condition->op < SKY_LESS || condition->op > SKY_NOT_IN) {
        sky_check_expr(c, condition);
        become_command(c, expect, SKY_EXPECT, (sky_expr *[]){message, condition}, 2);
        return;
    }
    sky_check_pair(c, condition);
    sky_expr *op =
        new_literal(c, (sky_expr){SKY_EXPR_NUMBER, .place = expect->place, .number = condition->op});
    become_command(c, expect, SKY_EXPECT, (sky_expr *[]){message, condition->left, op, condition->right}, 4);
}

void sky_check_test_statement(sky_checker *c, sky_stmt *stmt)
{
    if (c->body->kind != SKY_DECLARE_TEST) {
        sky_diagnose(c->diagnostics, stmt->place, "test_only", "'%.*s' works only in a test",
                     SKY_STR_ARG(stmt->name));
        sky_diagnose_hint(c->diagnostics, "put it in a block: test \"name\" ... end");
        sky_check_expr(c, stmt->value);
        return;
    }
    sky_command command = SKY_EXPECT;
    while (!sky_str_is(stmt->name, c->host->commands[command].name))
        command++;
    if (command == SKY_EXPECT) {
        check_expect(c, stmt);
    } else {
        sky_check_expr(c, stmt->value);
        become_command(c, stmt, command, (sky_expr *[]){stmt->value}, 1);
    }
}
