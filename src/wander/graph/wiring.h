/* The nodes of one body, with its links resolved. */
#pragma once
#include "wander/graph/reader.h"

typedef struct sky_node {
    struct sky_node *next;
    const sky_json *json, *props;
    sky_str id, type;
    const sky_json *x, *y;
    sky_comment *comment; /* of an expression's node, until a statement has taken it */
    bool reached;
    bool is_open; /* its inputs are being read */
} sky_node;

/* An input for data, or an output for execution. Either has one link at the most. */
typedef struct sky_pin {
    struct sky_pin *next;
    const sky_node *owner;
    bool is_output;
    sky_str name;
    sky_node *peer;        /* at the other end of its link */
    const sky_json *value; /* an input's code, when it has any */
    bool used;
} sky_pin;

typedef struct sky_wiring {
    sky_graph_reader *r;
    sky_node *nodes, *entry;
    sky_pin *pins;
    sky_index by_name;
    sky_comment **comments; /* the end of those above the statement being read */
} sky_wiring;

/* Fails on a node without an id or a known type, and on a link to nowhere. */
void sky_wiring_read(sky_wiring *wiring, const sky_json *body);

/* NULL when the input has neither a link nor a value. */
const sky_pin *sky_wiring_input(sky_wiring *wiring, const sky_node *node, sky_str name);

/* The statement that an output leads to, or NULL. */
sky_node *sky_wiring_follow(sky_wiring *wiring, const sky_node *node, const char *output);

/* Notes that a node has been reached, and has become this part of the tree. */
void sky_wiring_reach(sky_wiring *wiring, sky_node *node, const void *part);

/* Fails when a node that was reached has a link or a value that nothing asked for. Notes the other nodes as
 * loose, and frees the wiring. */
void sky_wiring_finish(sky_wiring *wiring);

/* The expression that feeds a statement's input. NULL on failure, and for an optional input that is empty. */
sky_expr *sky_read_input(sky_wiring *wiring, const sky_node *node, const char *name, bool optional);

/* Appends to the items of `parent` at `link`, and returns the next link. `item` may be NULL. */
sky_expr **sky_add_item(sky_expr *parent, sky_expr **link, sky_expr *item);

sky_expr *sky_reader_new_expr(sky_graph_reader *r, sky_expr_kind kind, sky_str name);
