/* Statements, blocks and bodies. */
#include "wander/check/checker.h"

static void check_block(sky_checker *c, sky_stmt *first, sky_local *given);

static bool body_is(const sky_checker *c, sky_declaration_kind kind)
{
    return c->body->kind == kind;
}

static void check_as(sky_checker *c, sky_expr *expr, sky_kinds wanted, const char *what)
{
    if (!expr)
        return;
    sky_check_expr(c, expr);
    sky_require(c, expr, wanted, what);
}

static bool is_in_this_block(const sky_checker *c, const sky_local *local)
{
    const sky_local *each = c->locals;
    while (each != c->block_start && each != local)
        each = each->outer;
    return each != c->block_start;
}

/* A second `let` of a name in one block assigns to the first. */
static void check_repeated_let(sky_checker *c, sky_stmt *let)
{
    const sky_local *again = let->local;
    sky_diagnose_warning(c->diagnostics, again->place, "redeclared",
                         "'%.*s' is already declared in this block", SKY_STR_ARG(again->name));
    sky_diagnose_hint(c->diagnostics, "this assigns to it, so leave out the let");
    let->target = sky_arena_new(&c->program->arena, sky_expr);
    if (!let->target)
        return;
    *let->target = (sky_expr){.kind = SKY_EXPR_NAME, .place = again->place, .name = again->name};
    let->kind = SKY_STMT_ASSIGN;
    let->local = NULL;
    sky_check_assignment(c, let->target, let->value);
}

static void check_let(sky_checker *c, sky_stmt *let)
{
    sky_local *local = let->local;
    sky_check_expr(c, let->value);
    local->type =
        sky_check_annotation(c, local->annotation, let->value->type == SKY_NONE ? SKY_ANY : let->value->type);

    const sky_local *earlier = sky_local_find(c, local->name);
    if (earlier && is_in_this_block(c, earlier)) {
        check_repeated_let(c, let);
        return;
    }
    sky_require_for(c, let->value, local->type, local->name);
    const sky_declaration *hidden = sky_symbol_find(c, c->behavior, SKY_VALUES, local->name);
    if (hidden && hidden->kind == SKY_DECLARE_VAR) {
        sky_diagnose_warning(c->diagnostics, local->place, "shadows_var", "this local hides the var '%.*s'",
                             SKY_STR_ARG(local->name));
        sky_diagnose_hint(c->diagnostics, "to change the var, leave out the let");
    }
    sky_local_declare(c, local);
}

static void check_assign(sky_checker *c, sky_stmt *stmt)
{
    /* The value of `x += v` holds a twin of the target, at the same place. One report of it is enough. */
    const sky_expr *left = stmt->value->kind == SKY_EXPR_BINARY ? stmt->value->left : NULL;
    bool compound = left && left->place.line == stmt->target->place.line &&
                    left->place.column == stmt->target->place.column;
    size_t errors_before = c->diagnostics->errors;
    sky_check_expr(c, stmt->value);
    if (!compound || c->diagnostics->errors == errors_before)
        sky_check_assignment(c, stmt->target, stmt->value);
}

static void check_loop_body(sky_checker *c, sky_stmt *loop)
{
    c->loop_depth++;
    check_block(c, loop->body, loop->local);
    c->loop_depth--;
}

static void check_range(sky_checker *c, sky_stmt *loop)
{
    check_as(c, loop->value, SKY_NUMBER, "the start of a range");
    check_as(c, loop->limit, SKY_NUMBER, loop->value ? "the end of a range" : "the count of a repeat");
    check_as(c, loop->step, SKY_NUMBER, "the step of a range");
    SKY_EACH(variable, loop->local)
        variable->type = SKY_NUMBER;
    if (loop->local && loop->local->next) {
        sky_diagnose(c->diagnostics, loop->local->next->place, "invalid_for",
                     "a range gives one number at a time");
        sky_diagnose_hint(c->diagnostics, "two variables are for a list, a map or a string");
    }
    check_loop_body(c, loop);
}

static void check_each(sky_checker *c, sky_stmt *loop)
{
    check_as(c, loop->value, SKY_LIST | SKY_MAP | SKY_STRING, "what a for loop walks");
    sky_local *first = loop->local, *second = first->next;
    sky_kinds walked = loop->value->type, over_list = second ? SKY_NUMBER : SKY_ANY;
    sky_kinds over_string =
        second ? SKY_NUMBER | SKY_STRING : SKY_STRING; /* the index, which once passed for a string */
    first->type = (walked & SKY_LIST ? over_list : 0) | (walked & SKY_MAP ? SKY_STRING : 0) |
                  (walked & SKY_STRING ? over_string : 0);
    if (!first->type)
        first->type = SKY_ANY;
    if (second)
        second->type = SKY_ANY;
    check_loop_body(c, loop);
}

static void check_timer(sky_checker *c, sky_stmt *timer)
{
    if (!body_is(c, SKY_DECLARE_HANDLER)) {
        sky_diagnose(c->diagnostics, timer->place, "timer_outside_handler",
                     "'%s' works only directly in a handler",
                     timer->kind == SKY_STMT_EVERY ? "every" : "after");
        sky_diagnose_hint(c->diagnostics, "move it into 'on tick'");
    }
    sky_forbid_in_frame(c, timer->place, "run a timer");
    check_as(c, timer->value, SKY_NUMBER, "a timer's duration");
    check_block(c, timer->body, NULL);
}

static void check_wait(sky_checker *c, sky_stmt *wait)
{
    if (body_is(c, SKY_DECLARE_FN)) {
        sky_diagnose(c->diagnostics, wait->place, "wait_outside_handler", "a fn cannot wait");
        sky_diagnose_hint(c->diagnostics, "wait in the handler that calls it");
    }
    sky_forbid_in_frame(c, wait->place, "wait");
    check_as(c, wait->value, wait->kind == SKY_STMT_WAIT_UNTIL ? SKY_ANY : SKY_NUMBER,
             "the length of a wait");
}

static void check_return(sky_checker *c, sky_stmt *stmt)
{
    bool in_fn = body_is(c, SKY_DECLARE_FN);
    check_as(c, stmt->value, in_fn ? c->body->type : SKY_ANY, "this fn's result");
    if (stmt->value && !in_fn) {
        sky_diagnose(c->diagnostics, stmt->place, "return_value_in_handler", "only a fn can return a value");
        sky_diagnose_hint(c->diagnostics, "keep the value in a var, and write a bare return");
    } else if (!stmt->value && in_fn) {
        sky_require(c, &(sky_expr){.place = stmt->place, .type = SKY_NONE}, c->body->type,
                    "this fn's result");
    }
}

static void check_go_to(sky_checker *c, sky_stmt *stmt)
{
    sky_diagnostics *d = c->diagnostics;
    sky_forbid_in_frame(c, stmt->place, "change state");
    stmt->state = sky_symbol_find(c, c->behavior, SKY_STATES, stmt->name);
    if (!c->behavior) {
        sky_diagnose(d, stmt->place, "goto_outside_behavior",
                     "code outside a behavior has no states to go to");
        sky_diagnose_hint(d, "move it into the behavior, or return a value that the handler acts on");
    } else if (body_is(c, SKY_DECLARE_TEST)) {
        sky_diagnose(d, stmt->place, "goto_in_test", "a test cannot change the state");
        sky_diagnose_hint(d, "send the event or the input that makes the behavior change it");
    } else if (!stmt->state) {
        sky_diagnose(d, stmt->name_place, "unknown_state", "this behavior has no state '%.*s'",
                     SKY_STR_ARG(stmt->name));
        sky_suggestion suggestion = sky_suggest_start(stmt->name, SKY_NAME_DISTANCE);
        sky_offer_members(&suggestion, c->behavior, SKY_DECLARE_STATE);
        if (!sky_hint_suggestion(c, &suggestion))
            sky_diagnose_hint(d, "declare it: state %.*s ... end", SKY_STR_ARG(stmt->name));
    }
}

static void check_statement(sky_checker *c, sky_stmt *stmt)
{
    switch (stmt->kind) {
    case SKY_STMT_LET:
        check_let(c, stmt);
        break;
    case SKY_STMT_ASSIGN:
        check_assign(c, stmt);
        break;
    case SKY_STMT_CALL:
        sky_check_expr(c, stmt->value);
        break;
    case SKY_STMT_COMMAND:
        sky_check_items(c, stmt->value);
        sky_check_builtin_call(c, stmt->value, &c->host->commands[stmt->command]);
        break;
    case SKY_STMT_IF:
        for (sky_stmt *arm = stmt; arm; arm = arm->otherwise) {
            check_as(c, arm->value, SKY_ANY, "a condition");
            check_block(c, arm->body, NULL);
        }
        break;
    case SKY_STMT_WHILE:
        sky_check_expr(c, stmt->value);
        check_loop_body(c, stmt);
        break;
    case SKY_STMT_RANGE:
        check_range(c, stmt);
        break;
    case SKY_STMT_EACH:
        check_each(c, stmt);
        break;
    case SKY_STMT_EVERY:
    case SKY_STMT_AFTER:
        check_timer(c, stmt);
        break;
    case SKY_STMT_WAIT_SECONDS:
    case SKY_STMT_WAIT_FRAMES:
    case SKY_STMT_WAIT_UNTIL:
        check_wait(c, stmt);
        break;
    case SKY_STMT_BREAK:
    case SKY_STMT_CONTINUE:
        if (c->loop_depth == 0)
            sky_diagnose(c->diagnostics, stmt->place, "outside_loop", "there is no loop around this '%s'",
                         stmt->kind == SKY_STMT_BREAK ? "break" : "continue");
        break;
    case SKY_STMT_STOP:
        break;
    case SKY_STMT_RETURN:
        check_return(c, stmt);
        break;
    case SKY_STMT_GO_TO:
        check_go_to(c, stmt);
        break;
    case SKY_STMT_TEST:
        sky_check_test_statement(c, stmt);
        break;
    }
}

/* `given` are the parameters or loop variables. A `let` in the block may hide them. */
static void check_block(sky_checker *c, sky_stmt *first, sky_local *given)
{
    sky_checker outer = *c;
    SKY_EACH(local, given)
        sky_local_declare(c, local);
    c->block_start = c->locals;

    for (sky_stmt *stmt = first;
         stmt && c->local_count <= SKY_MAX_LOCALS && !sky_diagnostics_full(c->diagnostics);
         stmt = stmt->next) {
        check_statement(c, stmt);
        if (sky_leaves_block(stmt) && stmt->next)
            sky_diagnose_warning(c->diagnostics, stmt->next->place, "unreachable_code",
                                 "this statement can never run");
    }
    c->locals = outer.locals;
    c->block_start = outer.block_start;
    c->local_count = outer.local_count;
}

void sky_check_body(sky_checker *c, sky_declaration *declaration)
{
    c->body = declaration;
    check_block(c, declaration->body, declaration->parameters);
    c->body = NULL;
}
