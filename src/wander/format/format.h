/* Syntax trees to canonical text. The trees are the parser's: the checker must not have been at them.
 * Everything here appends to `out`. */
#pragma once
#include "wander/syntax/ast.h"

/* Formats a whole source, with its comments. A source with syntax errors fails with compile_error, and the
 * first of them in `err`. So that a program is never changed, the text is parsed again and compared. */
bool sky_format_source(sky_buf *out, sky_str source, sky_error *err);

/* The same for a file's tree, wherever it came from. */
bool sky_format_tree(sky_buf *out, const sky_declaration *file, sky_error *err);

/* On one line, without comments. */
void sky_format_expression(sky_buf *out, const sky_expr *expr);

/* With its comments and its rows of items, on as many lines as those take. */
void sky_format_expression_lines(sky_buf *out, const sky_expr *expr);

/* A declaration's first line, such as `on key "space"` or `fn area(side: number) -> number`. */
void sky_format_heading(sky_buf *out, const sky_declaration *declaration);

void sky_format_annotation(sky_buf *out, const sky_annotation *annotation);

/* The literal whose value is `text`. */
void sky_format_string(sky_buf *out, sky_str text);

/* The word that an expression's text starts with. Empty when it starts with anything else. */
sky_str sky_first_word(const sky_expr *expr);
