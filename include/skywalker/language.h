/* Wander in text editors. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Serves the Language Server Protocol to one editor on two file descriptors, until it says `exit`, `input`
 * ends or nobody reads `output`; ignore SIGPIPE first. An `exit` before `shutdown` fails with
 * "invalid_state".
 *
 * The engine lends its component types and its allowed mounts. Its project has the modules of a document that
 * neither a game.json nor the editor's workspace gives another. No file is written. */
SKY_API const SkyReply *sky_serve_lsp(SkyEngine *engine, int input, int output);

#ifdef __cplusplus
}
#endif
