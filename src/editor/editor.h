/* The editor: browser pages through which a person works on a workspace. Its server has threads, but all that
 * touches the workspace happens in sky_editor_work.
 *
 * docs/architecture.md has the messages, and editor/src/protocol.ts their types. */
#pragma once
#include "editor/web/server.h"
#include "mcp/hub.h"

typedef struct sky_editor sky_editor;

/* `port` is as for sky_web_server_start. The workspace must outlive it. NULL on failure. */
sky_editor *sky_editor_create(sky_workspace *workspace, int port, sky_error *err);
void sky_editor_destroy(sky_editor *editor);

const sky_web_server *sky_editor_server(const sky_editor *editor);

/* Answers the pages, tells them what has changed, and draws their frames. `agents` may be NULL. */
void sky_editor_work(sky_editor *editor, const sky_mcp_hub *agents);

/* How long a host may sleep before that, unless the server's bell rings or the workspace changes. */
double sky_editor_idle_seconds(const sky_editor *editor);

/* Whether someone is in the middle of a drag, so that agents have to wait. */
bool sky_editor_is_in_gesture(const sky_editor *editor);

/* Whether someone has chosen Quit. */
bool sky_editor_is_over(const sky_editor *editor);
