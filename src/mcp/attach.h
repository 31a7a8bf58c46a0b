/* The other side of a socket: a client of a server that runs in another process. */
#pragma once
#include "mcp/server.h"

/* Connects to `path`, or for NULL to the server of the project in `project_folder` and else to the editor.
 * `reached` gets the socket's path. Gives a descriptor, or -1, with not_found when nobody listens. */
int sky_mcp_attach(const char *path, const char *project_folder, sky_buf *reached, sky_error *err);

/* The same without a path, but an editor that has another project open does not count. */
int sky_mcp_attach_to_project(const char *project_folder, sky_buf *reached, sky_error *err);

/* Appends the notification that tells a server how to treat this client. `name` may be NULL. */
void sky_mcp_write_configuration(sky_buf *out, sky_mcp_options options, const char *name);

/* Runs one tool on the server as the client `name`, and waits for the result. */
sky_result sky_mcp_call_attached(int server, sky_str tool, sky_str args, const char *name);

/* Copies `input` to the server and its answers to `output`, until the input has ended and all of it is
 * answered, or the reader of `output` has gone. Fails when the server goes first. */
bool sky_mcp_relay(int server, sky_mcp_options options, int input, int output, sky_error *err);
