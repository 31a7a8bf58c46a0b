/* Our entry in a client's configuration: the command that starts the server. */
#pragma once
#include "engine/setup/config.h"

typedef struct sky_server_command {
    const char *program;
    const char *mode;    /* --auto or --attach; NULL for a server that runs alone */
    const char *project; /* absolute; or NULL */
    const char *scene;   /* the one that the game starts in; or NULL */
} sky_server_command;

/* Edits the bytes of a file, and gives the arguments that the entry then has: ours, and the flags that
 * someone had added to them. A failure has its line in `err`, and spoils `bytes`. */
const sky_json *sky_entry_merge(sky_config_format *format, const sky_server_command *command,
                                sky_arena *arena, sky_buf *bytes, sky_error *err);
