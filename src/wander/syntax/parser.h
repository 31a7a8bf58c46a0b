/* What the parts of the parser share.
 *
 * After an error the parser is `lost`: it reports nothing more, and consumes nothing, until the enclosing
 * block finds a place to go on from. So no parsing function fails, and its caller need not check. */
#pragma once
#include "wander/syntax/ast.h"
#include "wander/syntax/lexer.h"

typedef struct sky_parser {
    sky_diagnostics *diagnostics;
    const sky_token *token, *last;
    int errors;
    bool lost;
    bool stopped; /* for good: the token is the end from now on */
    int expression_depth, block_depth;
    uint32_t cost;       /* statements, operators and calls so far: what the step budget counts */
    uint32_t free_nodes; /* names, literals, members and indexes since the last of those */
    sky_comment_queue comments;
    const sky_token *furthest; /* its comments, and those of all before it, have joined the queue */
    union {
        sky_expr expr;
        sky_stmt stmt;
        sky_declaration declaration;
        sky_local local;
    } spare; /* handed out when memory runs out, and never read as a tree */
} sky_parser;

static inline void sky_parser_count_step(sky_parser *p)
{
    p->cost++;
    p->free_nodes = 0;
}

/* A parser at the first of these tokens. */
sky_parser sky_parser_start(const sky_tokens *tokens, sky_diagnostics *diagnostics);

/* Zeroed memory for a node. Never NULL. */
void *sky_parser_alloc(sky_parser *p, size_t size);
#define sky_parser_new(p, type) ((type *)sky_parser_alloc(p, sizeof(type)))

/* Whether a token is this word or symbol, or one of a list that ends in NULL. */
bool sky_token_is(const sky_token *token, const char *text);
bool sky_token_among(const sky_token *token, const char *const *texts);
bool sky_token_is_word(const sky_token *token);
bool sky_token_assigns(const sky_token *token);

const sky_token *sky_parser_advance(sky_parser *p);
const sky_token *sky_parser_lookahead(const sky_parser *p);
bool sky_parser_at(const sky_parser *p, const char *text);
bool sky_parser_accept(sky_parser *p, const char *text);
void sky_parser_expect(sky_parser *p, const char *text);

/* Accepts a word that can also be a name, unless it is the start of an assignment. */
bool sky_parser_accept_contextual(sky_parser *p, const char *word);

/* True when the token is on the line of the one before it. */
bool sky_parser_same_line(const sky_parser *p);

/* `what` completes "expected ...". */
sky_str sky_parse_name(sky_parser *p, const char *what);
sky_str sky_parse_string(sky_parser *p, const char *what);
sky_annotation *sky_parse_annotation(sky_parser *p);

/* NAME [":" type] */
sky_local *sky_parse_local(sky_parser *p, const char *what, bool annotated);

/* Reports an error and leaves the parser lost. `hint` may be NULL. */
void sky_parser_fail(sky_parser *p, sky_place place, const char *code, const char *hint, const char *format,
                     ...) SKY_PRINTF(5, 6);

/* Reports "expected `what`, found ..." at the token. */
void sky_parser_fail_expected(sky_parser *p, const char *code, const char *what, const char *hint);

/* Reports too_deep and stops. */
void sky_parser_fail_depth(sky_parser *p, const char *what);

/* Consumes the `end` of what `opener` began, or reports that it is missing. */
void sky_parser_close(sky_parser *p, const sky_token *opener, const char *code, sky_remarks *remarks);

/* When lost, skips to a token that `resumes` accepts, and at least past `failed_at`. */
void sky_parser_recover(sky_parser *p, const sky_token *failed_at, bool (*resumes)(const sky_parser *p));

sky_expr *sky_parser_new_expr(sky_parser *p, sky_expr_kind kind, sky_place place);
sky_expr *sky_parser_new_binary(sky_parser *p, sky_operator op, sky_place place, sky_expr *left,
                                sky_expr *right);
bool sky_token_starts_expression(const sky_token *token);
sky_expr *sky_parse_expression(sky_parser *p);

/* An expression that leaves a following `in` alone. */
sky_expr *sky_parse_expression_before_in(sky_parser *p);

/* True at a word that only a declaration can start with. */
bool sky_parser_at_declaration(const sky_parser *p);

/* Statements through their `end`. `cost` is what one pass through them is charged, counted from
 * `cost_before`. */
sky_stmt *sky_parse_body(sky_parser *p, const sky_token *opener, uint32_t cost_before, uint32_t *cost,
                         sky_remarks *remarks);
