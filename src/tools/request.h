/* One request from a client: a call, or a batch of them, that takes effect as a whole or not at all. Only the
 * dispatcher and the few tools that call other tools or move the scene's file need this. */
#pragma once
#include "tools/workspace.h"

typedef struct sky_request {
    sky_workspace *workspace;
    sky_arena *arena;
    const char *actor;
    bool in_batch;
    bool waits_for_disk;    /* its journal record is synced before the commit returns */
    bool edited_after_save; /* so the file that it wrote may lack something */
    sky_id next_id;         /* the scene's, when the transaction began */

    /* What a failure has to take back. */
    sky_scene *edited; /* the scene whose transaction is open, or NULL */
    size_t input_mark;
    bool file_moved;
    sky_scene_file former_file;
    bool selected;
    sky_selection former_selection;
} sky_request;

sky_request sky_request_begin(sky_workspace *workspace, sky_arena *arena, const char *actor);

/* Opens the request's transaction, unless it is open. */
bool sky_request_edit(sky_request *request, sky_error *err);

/* Whether that transaction has changed anything. */
bool sky_request_changed_scene(const sky_request *request);

/* Records that the scene's file is now `path`, an absolute one, with bytes of this hash. */
bool sky_request_move_file(sky_request *request, const char *path, uint64_t hash, sky_error *err);

/* Makes these entities the selection, in this order. */
bool sky_request_select(sky_request *request, sky_entity_list entities, sky_error *err);

/* Each of these ends the request. A commit that fails has rolled back. */
bool sky_request_commit(sky_request *request, const char *label, sky_error *err);
void sky_request_rollback(sky_request *request);

/* An edit that is not a tool call */

/* Changes `scene`, whose transaction is open. False on failure, with `err` filled. It may not call a tool. */
typedef bool sky_edit_fn(void *context, sky_scene *scene, sky_error *err);

/* Runs `edit` as one request: one history entry, revision and journal record, or none if nothing changed.
 * During a play it changes the play's scene, for as long as that lasts. On failure all of it is taken back,
 * also when `edit` succeeded and the journal or memory failed after it. */
bool sky_workspace_edit(sky_workspace *workspace, const char *actor, const char *label, sky_edit_fn *edit,
                        void *context, sky_error *err);

/* The calls of a request */

/* `warnings` is where the call keeps its own. Free its `text` when done. */
sky_call sky_call_begin(sky_request *request, sky_warnings *warnings);

/* Checks the arguments and runs the handler. A handler may pass its own call on to another tool this way. */
bool sky_call_run(sky_call *call, const sky_tool *tool, const sky_json *args, sky_error *err);

/* For a call that is about to be journaled: makes the journal, and warns of what puts work at risk. */
bool sky_call_open_journal(sky_call *call, sky_error *err);

/* Appends the whole text of a call that succeeded, with `notes`, which are lines, after its summary. */
void sky_call_put_text(sky_buf *out, const sky_call *call, const char *notes);

/* Adds `warnings` to its JSON, when there are any. */
void sky_call_add_warnings(sky_call *call);

/* {error, message, hint?} and whatever the call has to explain about its failure. `call` may be NULL. */
sky_json *sky_failure_json(sky_arena *arena, const sky_call *call, const sky_error *err);
