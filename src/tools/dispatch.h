/* Calling tools. The command line, MCP and the C API all come through here. */
#pragma once
#include "tools/workspace.h"

/* Clients cut or refuse more. */
enum { SKY_TEXT_MAX_BYTES = 8192, SKY_TEXT_MAX_LINES = 200 };

/* Owns all that it points to, and points to nothing of the call's. */
typedef struct sky_result {
    bool is_error;
    sky_error_code code;
    const char *text; /* never NULL, within the limits above, with no final newline */
    sky_json *json;   /* an object that is never cut; NULL only when memory ran out */
    sky_str png;      /* empty when there is no image */
    sky_arena arena;
} sky_result;

/* Runs a tool on behalf of `actor`. `args` may be NULL. A call that fails leaves the scene, the history, the
 * input and the files as they were; only a step that is cut short keeps the ticks it has run. */
sky_result sky_dispatch(sky_workspace *workspace, sky_str name, const sky_json *args, const char *actor);

/* The same with the arguments as JSON text, which may be empty. */
sky_result sky_dispatch_text(sky_workspace *workspace, sky_str name, sky_str args, const char *actor);

/* How that reads its text. NULL on failure. */
sky_json *sky_parse_arguments(sky_arena *arena, sky_str text, sky_error *err);

/* As scene_load, for a file named on the command line: a relative path starts at the working directory, and
 * the file may lie outside the project. */
sky_result sky_dispatch_open(sky_workspace *workspace, const char *path);

/* The same for loading a replay. A `frame` of 0 is its end. */
sky_result sky_dispatch_replay(sky_workspace *workspace, const char *path, uint64_t frame);

/* A failure that happened outside any tool, in the same form. */
sky_result sky_result_of_error(const sky_error *err);

/* {content, isError} and, if asked for, {structuredContent}: MCP's form of a result. It lives in the
 * result's arena and takes in its `json`, so ask once. NULL without memory. */
sky_json *sky_result_envelope(sky_result *result, bool structured);
void sky_result_free(sky_result *result);
