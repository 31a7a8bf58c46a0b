/* What the reading of nodes and of their bodies share. */
#pragma once
#include "systems/dialogue/language/reading.h"

/* A line that is neither blank nor a comment. Past the last one, its text is empty. */
typedef struct sky_row {
    sky_str text; /* trimmed */
    uint32_t line;
    size_t indent;
    sky_str rest; /* of the file */
} sky_row;

typedef struct sky_dialogue_parser {
    sky_arena *arena;
    sky_dialogue_script *script;
    sky_row row;
    bool is_in_body; /* the row is, or else it ends the body */
    sky_dialogue_node *node;
    sky_talk_step *latest, *latest_declaration;
    sky_error fault;
} sky_dialogue_parser;

void sky_rows_advance(sky_dialogue_parser *p);

/* Notes `fault` as an error. */
void sky_rows_complain(sky_dialogue_parser *p, const char *code, uint32_t line);

/* The statements of `node`. */
void sky_rows_read_body(sky_dialogue_parser *p);
