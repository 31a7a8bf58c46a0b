/* The analysis, in the shapes of the Language Server Protocol. */
#pragma once
#include "base/json.h"
#include "lsp/desk.h"

/* What the editor has said that it understands. */
typedef struct sky_lsp_client {
    bool symbol_trees, parameter_offsets, watches_files;
} sky_lsp_client;

typedef struct sky_lsp_question {
    const sky_lsp_study *study;
    sky_str uri;
    size_t offset; /* of the cursor, if the method has one */
    sky_lsp_client client;
} sky_lsp_question;

/* Gives a result in the study's arena. NULL stands for null, unless the arena has failed. */
typedef sky_json *sky_lsp_answer(const sky_lsp_question *question);

sky_lsp_answer sky_lsp_diagnostics, sky_lsp_completion, sky_lsp_hover, sky_lsp_signature_help,
    sky_lsp_definition, sky_lsp_symbols, sky_lsp_formatting;

/* Reads a Position. False when it is none. */
bool sky_lsp_read_position(const sky_lines *lines, const sky_json *position, size_t *offset);
