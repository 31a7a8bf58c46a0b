/* What the parts of the reader share. It builds a syntax tree, which the formatter then prints. No text of
 * the graph is pasted into source: a name must be one word, and code must parse by itself.
 *
 * The first fault is the one reported. After it the functions here give empty values or NULL, so a caller
 * checks only what it is about to follow. */
#pragma once
#include "base/index.h"
#include "wander/graph/schema.h"

typedef struct sky_graph_reader {
    sky_arena *arena;
    sky_error *err;
    sky_graph_reading *reading;
    bool failed;
    const char *path; /* of the declaration being read: "behaviors[0].handlers[1]" */
    sky_str node;     /* the id of the node being read, or empty */
    size_t spent;     /* on expressions, in bytes of source or about that */
    sky_index placed; /* [x, y] by the address of a part of the tree */
} sky_graph_reader;

/* Fails with invalid_graph at the path and the node. */
void sky_reader_fail(sky_graph_reader *r, const char *hint, const char *format, ...) SKY_PRINTF(3, 4);

/* A text from the graph, cut to a size for a message. */
const char *sky_reader_quote(sky_graph_reader *r, sky_str text);

/* Zeroed memory, or NULL after any failure. */
void *sky_reader_alloc(sky_graph_reader *r, size_t size);
#define sky_reader_new(r, type) ((type *)sky_reader_alloc(r, sizeof(type)))

/* A node that feeds several inputs is written out for each, so a small graph can stand for a vast source.
 * This counts the work, and fails when there is too much. */
void sky_reader_spend(sky_graph_reader *r, size_t amount);

/* Members of an object. Null counts as absent, which is fine unless a function says otherwise. */

const sky_json *sky_read_optional(sky_graph_reader *r, const sky_json *object, const char *key,
                                  sky_json_kind kind);
bool sky_read_flag(sky_graph_reader *r, const sky_json *object, const char *key);

/* `data` is NULL when it is absent. */
sky_str sky_read_text(sky_graph_reader *r, const sky_json *object, const char *key);

/* These three must be there. A word may be reserved, and a name may not. */
sky_str sky_read_required_text(sky_graph_reader *r, const sky_json *object, const char *key);
sky_str sky_read_word(sky_graph_reader *r, const sky_json *object, const char *key);
sky_str sky_read_name(sky_graph_reader *r, const sky_json *object, const char *key);

/* NULL when the name is absent or empty. */
sky_local *sky_read_optional_local(sky_graph_reader *r, const sky_json *object, const char *key);
sky_local *sky_read_local(sky_graph_reader *r, const sky_json *object, const char *key);
sky_annotation *sky_read_type(sky_graph_reader *r, const sky_json *object, const char *key);
sky_remarks sky_read_remarks(sky_graph_reader *r, const sky_json *object);

/* Fails on comments that would have no place in the source. */
void sky_check_remarks(sky_graph_reader *r, const sky_remarks *remarks, bool has_block);

/* Whether a value holds code, and not null or white space. */
bool sky_holds_code(const sky_json *value);

/* One expression, which must be there. `what` names it in a message. */
sky_expr *sky_read_code(sky_graph_reader *r, const sky_json *value, sky_str what);

/* The statements of a handler, a fn or a test. */
void sky_read_nodes(sky_graph_reader *r, const sky_json *body, sky_declaration *declaration);
