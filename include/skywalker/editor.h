/* The editor, as `skywalker edit` runs it: a page in the browser, served on loopback, through which a person
 * calls the engine's tools as the actor "user". A host's loop is sky_update, sky_editor_update and
 * sky_wait_for_work. */
#pragma once
#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { SKY_EDITOR_ANY_PORT = -1 };

/* Zero is the default of each. */
typedef struct SkyEditorOptions {
    int port;                /* 0 is 7447, or any when that is taken */
    const char *scene_path;  /* NULL is the scene that the game starts in, or else the starter scene */
    const char *socket_path; /* for agents; NULL is the project's own, and the editor's too if that is free */
} SkyEditorOptions;

/* Starts the editor and an agent server, and opens the scene. `options` may be NULL. The text is the page's
 * address, which holds the secret that lets one in, and the JSON is that of sky_serve_project with `url` and
 * `ticket`. A ticket is an address that works once, fit for a command line that other users can read. */
SKY_API const SkyReply *sky_editor_start(SkyEngine *engine, const SkyEditorOptions *options);

/* Opens that ticket in the user's browser: $BROWSER, or else xdg-open. Fails with "unsupported" where there
 * is neither, or no display. */
SKY_API const SkyReply *sky_editor_open_browser(SkyEngine *engine);

/* Answers the pages and draws their frames. Gives 0 when there is no editor, or someone has chosen Quit. */
SKY_API int sky_editor_update(SkyEngine *engine);

/* Hangs up on the pages, as sky_engine_destroy does too. The agent server goes on. */
SKY_API void sky_editor_stop(SkyEngine *engine);

/* Whether the scene has been edited since it was opened or saved. */
SKY_API int sky_scene_is_unsaved(SkyEngine *engine);

#ifdef __cplusplus
}
#endif
