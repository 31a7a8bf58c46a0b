/* What the parts of the formatter share. */
#pragma once
#include "wander/format/format.h"
#include "wander/syntax/infix.h"

enum { SKY_LINE_WIDTH = 100, SKY_INDENT = 2 };

typedef struct sky_printer {
    sky_buf *out;
    size_t start, line_start; /* in `out`: of all that this printer wrote, and of its last line */
    size_t indent;            /* of the lines to come */
    size_t line_indent;       /* of this one */

    bool endless;     /* no line is too long */
    bool flat;        /* no line is broken, and comments are left out */
    bool in_string;   /* between the braces of an interpolation */
    bool on_trial;    /* flat, to see whether that fits */
    bool trial_fails; /* it met a comment, or items in rows */
} sky_printer;

sky_printer sky_printer_start(sky_buf *out);

static inline void sky_print(sky_printer *p, const char *text)
{
    sky_buf_puts(p->out, text);
}

/* Ends the line, if anything has been printed, and indents the next. */
void sky_print_new_line(sky_printer *p, bool leave_blank);

/* Whether the line has passed the width. */
bool sky_line_overflows(const sky_printer *p);

/* A printer that goes on from here without breaking a line. When it has finished, sky_trial_keep tells
 * whether that fits, and takes the text back when it does not. */
sky_printer sky_trial_start(const sky_printer *p);
bool sky_trial_keep(const sky_printer *trial);

/* A comment at the end of the line. It may be NULL. */
void sky_print_trailing(sky_printer *p, const sky_comment *comment);

/* Starts the line of a statement or a declaration, below its comments. `spaced` asks for a blank line. */
void sky_print_above(sky_printer *p, const sky_comment *comments, bool is_first, bool spaced);

/* The comments below all that a block holds. */
void sky_print_closing(sky_printer *p, const sky_comment *comments, bool is_first);

/* The line with a block's `end`. */
void sky_print_end(sky_printer *p, const sky_remarks *remarks);

/* In parentheses if it was written so, or binds more loosely than `floor`. */
void sky_print_operand(sky_printer *p, const sky_expr *expr, sky_precedence floor);

/* `before`, and then an expression. */
void sky_print_clause(sky_printer *p, const char *before, const sky_expr *expr);

/* The same where the parser would take an `in` for the end of the expression. */
void sky_print_clause_before_in(sky_printer *p, const char *before, const sky_expr *expr);

/* Names and their types, with commas between them. */
void sky_print_locals(sky_printer *p, const sky_local *locals);

/* All between the first line of a block and its `end`, `elif` or `else`. */
void sky_print_body(sky_printer *p, const sky_stmt *body, const sky_remarks *remarks);

/* Literals */

void sky_print_number(sky_printer *p, sky_str spelling);
void sky_print_string(sky_printer *p, sky_str text);

/* Text for between these quotes. */
void sky_print_escaped(sky_printer *p, sky_str text, char quote);
