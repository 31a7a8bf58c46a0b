/* What the two halves of the writer share: declarations in write_graph.c, and nodes in write_nodes.c. */
#pragma once
#include "base/index.h"
#include "wander/graph/schema.h"

typedef struct sky_graph_writer {
    sky_arena *arena;
    sky_buf text;    /* for the formatter to write into */
    sky_index saved; /* [x, y] by the hash of a node's id */
    size_t node_count;

    /* For sky_graph_positions */
    const sky_index *placed;
    sky_json *positions;
} sky_graph_writer;

/* Moves what is in `text` to a JSON string. */
sky_json *sky_writer_take_text(sky_graph_writer *w);

sky_json *sky_write_code(sky_graph_writer *w, const sky_expr *expr);

/* These add nothing for what is absent. */
void sky_write_type(sky_graph_writer *w, sky_json *object, const char *key, const sky_annotation *annotation);
void sky_write_remarks(sky_graph_writer *w, sky_json *object, const sky_remarks *remarks);

/* Adds `entry`, `nodes` and `links` for a handler, a fn or a test. */
void sky_write_nodes(sky_graph_writer *w, sky_json *body, const char *id, const sky_declaration *declaration);

/* {id: [x, y]} for each node whose statement, expression or declaration has its address in `placed`, with an
 * [x, y] there. NULL on failure. */
sky_json *sky_graph_positions(sky_arena *arena, const sky_declaration *file, const sky_index *placed,
                              sky_error *err);
