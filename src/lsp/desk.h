/* What is open in the editor, and the project that each document belongs to. */
#pragma once
#include "lsp/analysis/analysis.h"
#include "lsp/analysis/lines.h"
#include "sim/sim.h"

typedef struct sky_lsp_document {
    struct sky_lsp_document *next;
    sky_arena names;
    sky_str uri;
    const char *path;      /* as the editor spells it; NULL when the document is no file */
    const char *real_path; /* with links resolved; NULL likewise */
    sky_buf text;
    double version;
    uint64_t published; /* a hash of the diagnostics that the editor has */
    bool is_stale;      /* a module that it uses may have changed since */
} sky_lsp_document;

typedef struct sky_lsp_desk {
    const sky_component_set *components;
    const sky_project *home;   /* the project of last resort, which also says what mounts are allowed */
    SKY_ARRAY(char *) folders; /* of the editor's workspace */
    sky_lsp_document *documents;
} sky_lsp_desk;

/* NULL when it is not open. */
sky_lsp_document *sky_lsp_find_document(const sky_lsp_desk *desk, sky_str uri);

/* An empty document, or the one that is open already. NULL without memory. */
sky_lsp_document *sky_lsp_open_document(sky_lsp_desk *desk, sky_str uri);
void sky_lsp_close_document(sky_lsp_desk *desk, sky_lsp_document *document);

/* False without memory. */
bool sky_lsp_add_folder(sky_lsp_desk *desk, const char *folder);
void sky_lsp_remove_folder(sky_lsp_desk *desk, const char *folder);

void sky_lsp_desk_free(sky_lsp_desk *desk);

/* A document under analysis, in its project as that would be with every open document saved. It cannot move.
 */
typedef struct sky_lsp_study {
    const sky_lsp_desk *desk;
    sky_arena *arena;
    sky_lines lines;
    sky_analysis *analysis;

    const char *folder;
    sky_project project; /* its root is NULL when the folder is gone */
    sky_heap heap;
    sky_sim *sim;
} sky_lsp_study;

/* False, and the arena has `failed`, without memory. End it either way. */
bool sky_lsp_begin_study(sky_lsp_study *study, const sky_lsp_desk *desk, const sky_lsp_document *document,
                         sky_arena *arena);
void sky_lsp_end_study(sky_lsp_study *study);

/* The URI by which the editor would know a module of the project. */
sky_str sky_lsp_module_uri(const sky_lsp_study *study, const char *module);
