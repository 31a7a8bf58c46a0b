/* The types of node, and the lists of declarations. The writer, the reader and the palette share them. */
#pragma once
#include "wander/graph/graph.h"

#define SKY_GRAPH_FORMAT "wander-graph"
enum { SKY_GRAPH_VERSION = 1, SKY_MOST_INPUTS = 3 };

/* Where a statement keeps an input. */
typedef enum sky_slot { SKY_IN_VALUE, SKY_IN_LIMIT, SKY_IN_STEP, SKY_IN_OPERANDS, SKY_IN_TEXT } sky_slot;

typedef struct sky_input_type {
    const char *name;
    sky_slot slot;
    bool optional;
} sky_input_type;

/* `for` and `wait` have a row for each of their forms. The arms of an `if` are not among its inputs here. */
typedef struct sky_statement_type {
    const char *name;
    sky_stmt_kind kind;
    sky_input_type inputs[SKY_MOST_INPUTS + 1];
    const char *doc;
    const char *props; /* of a blank one, as JSON */
    sky_command command;
    const char *mode; /* of a wait */
} sky_statement_type;

typedef struct sky_expression_type {
    const char *name;
    sky_expr_kind kind;       /* NONE for `value`, which is any expression as text */
    const char *left, *right; /* the inputs for those children */
    const char *items;        /* what the inputs for its items are named after */
    const char *name_prop;    /* the prop for the expression's name */
    const char *doc;
    const char *props;
} sky_expression_type;

/* One of the lists that a file, a behavior or a state sorts its members into. */
typedef struct sky_section {
    const char *key;
    sky_declaration_kind kind;
    unsigned owners;       /* a bit for each kind that has this list */
    const char *body_kind; /* for members that have nodes */
} sky_section;

enum { SKY_SECTION_COUNT = 9 };

/* The first two end in a row without a name. */
extern const sky_statement_type sky_statement_types[];
extern const sky_expression_type sky_expression_types[];
extern const sky_section sky_sections[SKY_SECTION_COUNT];

/* The first row of this name, or NULL. */
const sky_statement_type *sky_statement_type_named(sky_str name);
const sky_expression_type *sky_expression_type_named(sky_str name);

static inline bool sky_section_is_of(const sky_section *section, sky_declaration_kind owner)
{
    return section->owners & 1u << owner;
}

/* The input for an item, counted from 0: `arg1`, `x`, `key:name`. `key` is for a map alone. */
sky_str sky_item_pin(sky_arena *arena, const sky_expression_type *type, size_t index, sky_str key);

/* The name of the condition, and of the output, of an arm after an `if`'s first. */
const char *sky_elif_pin(sky_arena *arena, size_t arm);

/* Adds {name, kind} to a node's `inputs` or `outputs`, and returns it. */
sky_json *sky_add_pin(sky_arena *arena, sky_json *pins, sky_str name, const char *kind);
