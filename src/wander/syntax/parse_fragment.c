/* Pieces of source that stand by themselves, as in the pins of a graph. */
#include "wander/syntax/parser.h"

static void *parse_alone(sky_str text, sky_arena *arena, void *(*parse)(sky_parser *p), sky_error *err)
{
    sky_diagnostics diagnostics = {.arena = arena};
    sky_tokens tokens = {0};
    void *tree = NULL;
    if (sky_tokenize(text, &diagnostics, &tokens)) {
        sky_parser p = sky_parser_start(&tokens, &diagnostics);
        tree = parse(&p);
        if (p.token != p.last)
            sky_parser_fail_expected(&p, "unexpected_token", "nothing more", NULL);
        if (sky_comments_first_written(sky_comments_take_all(&p.comments)))
            sky_parser_fail(&p, p.token->place, "unexpected_token", "put it in the comment of the statement",
                            "a comment here has no place in the expression");
    }
    sky_array_free(&tokens);
    return sky_diagnostics_finish(&diagnostics, err) ? tree : NULL;
}

static void *parse_expression(sky_parser *p)
{
    return sky_parse_expression(p);
}

static void *parse_annotation(sky_parser *p)
{
    return sky_parse_annotation(p);
}

sky_expr *sky_parse_lone_expression(sky_str text, sky_arena *arena, sky_error *err)
{
    return parse_alone(text, arena, parse_expression, err);
}

sky_annotation *sky_parse_lone_annotation(sky_str text, sky_arena *arena, sky_error *err)
{
    return parse_alone(text, arena, parse_annotation, err);
}
