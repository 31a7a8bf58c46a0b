/* A JSON file of the project, as people save it: with comments, trailing commas and any usual encoding. */
#pragma once
#include "assets/project.h"
#include "base/json.h"

typedef struct sky_document {
    const char *path;      /* the caller sets this, and leaves the rest zero */
    sky_json *json;        /* in the arena */
    uint32_t comment_line; /* of the first comment, or 0 */
} sky_document;

/* `text` is plain UTF-8. The message of a syntax error starts with "PATH:LINE: ". */
bool sky_document_parse(sky_document *document, sky_arena *arena, sky_str text, sky_error *err);
bool sky_document_read(sky_document *document, const sky_project *project, sky_arena *arena, size_t limit,
                       sky_error *err);

/* Makes `err`, a fault in the contents at `line`, an invalid_asset that names its place. Always false. */
bool sky_document_reject(const sky_document *document, uint32_t line, sky_error *err);

/* Stages a file with this JSON, indented. */
bool sky_document_write(sky_project *project, const char *path, const sky_json *json, sky_error *err);
