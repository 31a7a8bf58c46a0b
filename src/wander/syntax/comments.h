/* Comments and blank lines. The parser hangs each on the syntax tree, for the formatter and the graph. */
#pragma once
#include "base/str.h"

/* The places in an expression where a line can end, in their order. */
enum {
    SKY_GAP_GROUP_OPEN, /* after the parenthesis that groups it */
    SKY_GAP_JOINT,      /* before its operator or its dot */
    SKY_GAP_ITEM,       /* plus n: before item n, or before the closing bracket when there are n items */
    SKY_GAP_GROUP_CLOSE = INT32_MAX,
};

typedef struct sky_comment {
    struct sky_comment *next;
    sky_str text; /* with its mark; empty for one or more blank lines */
    bool trails;  /* it has code before it on its line */
    uint32_t gap; /* for one in an expression */
} sky_comment;

/* The comments around a statement, an arm of an `if` or a declaration. */
typedef struct sky_remarks {
    sky_comment *above;
    sky_comment *beside;    /* one, at the end of the line; of the first line for a block */
    sky_comment *closing;   /* below all that a block holds */
    sky_comment *after_end; /* one */
} sky_remarks;

/* The first in a list that is no blank line, or NULL. */
const sky_comment *sky_comments_first_written(const sky_comment *list);

/* Those that the parser has reached, and has found no place for yet. Zero is the empty queue. */
typedef struct sky_comment_queue {
    sky_comment *fresh;               /* before the current token */
    sky_comment *strays, *last_stray; /* before earlier tokens, where the tree has no place for them */
} sky_comment_queue;

/* The parser has moved on to a token with these before it. */
void sky_comments_arrive(sky_comment_queue *queue, sky_comment *fresh);

sky_comment *sky_comments_take_all(sky_comment_queue *queue);

/* The one that belongs at the end of the line just parsed, or NULL. */
sky_comment *sky_comments_take_trailing(sky_comment_queue *queue);

/* Appends those before the current token to an expression's list, and returns a link further along it. */
sky_comment **sky_comments_take_gap(sky_comment_queue *queue, sky_comment **link, uint32_t gap);

/* One list from that of a pair of grouping parentheses and that of the expression between them. */
sky_comment *sky_comments_of_group(sky_comment *parentheses, sky_comment *inner);
