/* Source text to tokens. */
#pragma once
#include "base/color.h"
#include "wander/diagnostics.h"
#include "wander/syntax/comments.h"

enum { SKY_MAX_NESTING = 200 }; /* of expressions, and of blocks */
enum { SKY_MAX_SYNTAX_ERRORS = 31 };

typedef enum sky_token_kind {
    SKY_TOKEN_END,
    SKY_TOKEN_NAME,
    SKY_TOKEN_KEYWORD, /* a reserved word */
    SKY_TOKEN_SYMBOL,
    SKY_TOKEN_NUMBER,
    SKY_TOKEN_COLOR,
    SKY_TOKEN_STRING,

    /* "a{x}b{y}c" is TEXT_START a, the tokens of x, TEXT_MIDDLE b, the tokens of y, TEXT_END c. */
    SKY_TOKEN_TEXT_START,
    SKY_TOKEN_TEXT_MIDDLE,
    SKY_TOKEN_TEXT_END,
} sky_token_kind;

typedef struct sky_token {
    sky_token_kind kind;
    sky_place place;
    sky_str text; /* as written; for the kinds of string, with the escapes resolved */
    union {
        double number;
        sky_color color;
    };
    sky_comment *comments; /* and blank lines, between the token before and this one */
} sky_token;

typedef SKY_ARRAY(sky_token) sky_tokens;

/* Whether all of a text is one name or keyword. */
bool sky_is_word(sky_str text);

/* Whether a text begins with the mark of a comment. */
bool sky_starts_comment(sky_str text);

/* The tokens end in SKY_TOKEN_END, and point into the source and the diagnostics' arena. False when there was
 * an error or no memory. */
bool sky_tokenize(sky_str source, sky_diagnostics *diagnostics, sky_tokens *tokens);
