/* Wander as a node graph in JSON, and back. docs/graphs.md describes the format. */
#pragma once
#include "wander/builtin.h"
#include "wander/syntax/ast.h"

enum { SKY_MAX_GRAPH_NODES = 100000 };

/* The graph of a file that has been parsed and not checked. `positions` is NULL or {id: [x, y]}; the nodes
 * that it does not name are laid out. NULL on failure. */
sky_json *sky_graph_of(sky_arena *arena, const sky_declaration *file, const sky_json *positions,
                       sky_error *err);

/* All in the arena. */
typedef struct sky_graph_reading {
    sky_str source;      /* canonical */
    sky_json *positions; /* those that the graph gave, under the ids that the source's own graph has */
    sky_json *loose;     /* the ids of the nodes that no entry leads to, which the source leaves out */
    sky_str faulty_node; /* after a failure, the id of the node at fault, if one is */
} sky_graph_reading;

/* Trusts nothing in `graph`, and fails with invalid_graph. The source parses, but may not compile. */
bool sky_graph_read(sky_arena *arena, const sky_json *graph, sky_graph_reading *reading, sky_error *err);

/* A blank node of each type, and then one for each builtin of a library, which ends in NULL. */
sky_json *sky_graph_palette(sky_arena *arena, const sky_builtin_group *const *library);
