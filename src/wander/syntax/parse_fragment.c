/* Pieces of source that stand by themselves, as in the pins of a graph and the debugger's expressions. */
#include "wander/syntax/parser.h"

static void *parse_alone(sky_str text, sky_arena *arena, void *(*parse)(sky_parser *p), sky_error *err)
{
    sky_diagnostics diagnostics = {.arena = arena};
    sky_tokens tokens = {0};
    void *tree = NULL;
    if (text.size > SKY_MAX_SOURCE_SIZE) {
        sky_diagnose(&diagnostics, (sky_place){1, 1}, "too_large", "it is longer than 512 KiB");
    } else if (sky_tokenize(text, &diagnostics, &tokens)) {
        sky_parser p = sky_parser_start(&tokens, &diagnostics);
        tree = parse(&p);
        if (p.token != p.last)
            sky_parser_fail_expected(&p, "unexpected_token", "nothing more",
                                     sky_token_assigns(p.token) ? "to compare, write ==" : NULL);
    }
    sky_array_free(&tokens);
    return sky_diagnostics_finish(&diagnostics, err) ? tree : NULL;
}

/* A comment that the tree has not taken in would be lost. */
static void *keeping_comments(sky_parser *p, void *tree)
{
    if (p->token == p->last && sky_comments_first_written(sky_comments_take_all(&p->comments)))
        sky_parser_fail(p, p->token->place, "unexpected_token", "put it in the comment of the statement",
                        "a comment here has no place in the expression");
    return tree;
}

static void *parse_to_evaluate(sky_parser *p)
{
    return sky_parse_expression(p);
}

static void *parse_expression(sky_parser *p)
{
    return keeping_comments(p, sky_parse_expression(p));
}

static void *parse_annotation(sky_parser *p)
{
    return keeping_comments(p, sky_parse_annotation(p));
}

sky_expr *sky_parse_lone_expression(sky_str text, sky_arena *arena, sky_error *err)
{
    return parse_alone(text, arena, parse_expression, err);
}

sky_annotation *sky_parse_lone_annotation(sky_str text, sky_arena *arena, sky_error *err)
{
    return parse_alone(text, arena, parse_annotation, err);
}

sky_expr *sky_parse_to_evaluate(sky_str text, sky_arena *arena, sky_error *err)
{
    return parse_alone(text, arena, parse_to_evaluate, err);
}
