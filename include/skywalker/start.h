/* Starting out: a new game, and an agent's client set up to work on it. Paths are the host's own, as in
 * host.h. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes a small playable game into `folder`, which is made if need be and names the game. Nothing is
 * overwritten: a .gitignore, .gitattributes or AGENTS.md that is there stays, with a warning, and any other
 * file in the way fails with "exists". A failure leaves nothing behind. The JSON is {title, files}. */
SKY_API const SkyReply *sky_new_game(const char *folder);

enum {
    SKY_SETUP_GLOBAL = 1 << 0,    /* the user's own configuration, and not the project's */
    SKY_SETUP_DRY_RUN = 1 << 1,   /* say what would change, and write nothing */
    SKY_SETUP_PRINT = 1 << 2,     /* the text is the entry to paste, and no file is touched */
    SKY_SETUP_NO_SKILLS = 1 << 3, /* do not install the guides that a client loads on demand */
    SKY_SETUP_VERBOSE = 1 << 4,   /* the text also has the server's command and each skill */
    SKY_SETUP_ATTACH = 1 << 5,    /* the server only joins a running engine */
    SKY_SETUP_HEADLESS = 1 << 6,  /* or it never does */
};

/* Merges the MCP server into the configuration of "claude", "codex", "gemini" or "cursor", and leaves the
 * rest of that file byte for byte. One that cannot be understood fails, naming its line, and is not touched.
 * `project` may be NULL with SKY_SETUP_GLOBAL, for a server that works wherever the client starts it.
 * `program` is what the client runs, or NULL for "skywalker". `home` is NULL for the user's own. The JSON is
 * {path, changed}. */
SKY_API const SkyReply *sky_setup_client(const char *client, const char *project, const char *program,
                                         const char *home, unsigned flags);

#ifdef __cplusplus
}
#endif
