#include "tools/request.h"

#include <inttypes.h>

#include "scene/history.h"
#include "tools/params.h"

sky_request sky_request_begin(sky_workspace *workspace, sky_arena *arena, const char *actor)
{
    return (sky_request){workspace, arena, actor, .input_mark = sky_sim_input_mark(workspace->sim)};
}

bool sky_request_edit(sky_request *request, sky_error *err)
{
    if (request->edited)
        return true;
    sky_scene *scene = sky_workspace_scene(request->workspace);
    if (!sky_txn_begin(scene, err))
        return false;
    request->edited = scene;
    return true;
}

bool sky_request_changed_scene(const sky_request *request)
{
    return request->edited && sky_txn_changed(request->edited);
}

bool sky_request_move_file(sky_request *request, const char *path, uint64_t hash, sky_error *err)
{
    char *copy = sky_str_copy(sky_str_of(path));
    if (!copy)
        return sky_fail_memory(err);
    sky_scene_file *file = &request->workspace->file;
    if (request->file_moved)
        free(file->path);
    else
        request->former_file = *file;
    request->file_moved = true;
    *file = (sky_scene_file){copy, hash};
    return true;
}

static bool commit_scene(sky_request *request, const char *label, sky_error *err)
{
    bool changed = sky_request_changed_scene(request);
    sky_scene *scene = request->edited;
    request->edited = NULL;
    if (sky_workspace_is_playing(request->workspace))
        sky_txn_commit_unrecorded(scene);
    else if (!sky_txn_commit(scene, sky_str_of(request->actor), sky_str_of(label), err))
        return false;
    if (changed)
        sky_workspace_announce(request->workspace, (sky_change){SKY_CHANGE_EDIT, 0, request->actor, label,
                                                                sky_history_latest(scene)});
    return true;
}

bool sky_request_commit(sky_request *request, const char *label, sky_error *err)
{
    /* Files go first. They can be put back, while a commit drops the redo entries for good. */
    if (!sky_staging_land(&request->workspace->project.staged, err) ||
        (request->edited && !commit_scene(request, label, err))) {
        sky_request_rollback(request);
        return false;
    }
    free(request->former_file.path);
    sky_staging_free(&request->workspace->project.staged);
    return true;
}

void sky_request_rollback(sky_request *request)
{
    sky_workspace *workspace = request->workspace;
    if (request->edited)
        sky_txn_rollback(request->edited);
    if (request->file_moved) {
        free(workspace->file.path);
        workspace->file = request->former_file;
    }
    if (sky_sim_input_mark(workspace->sim) > request->input_mark)
        sky_sim_input_rewind(workspace->sim, request->input_mark);
    sky_staging_revert(&request->workspace->project.staged);
    sky_staging_free(&request->workspace->project.staged);
}

bool sky_workspace_edit(sky_workspace *workspace, const char *actor, const char *label, sky_edit_fn *edit,
                        void *context, sky_error *err)
{
    sky_request request = sky_request_begin(workspace, NULL, actor);
    if (sky_request_edit(&request, err) && edit(context, request.edited, err))
        return sky_request_commit(&request, label, err);
    sky_request_rollback(&request);
    return false;
}

sky_call sky_call_begin(sky_request *request, sky_warnings *warnings)
{
    *warnings = (sky_warnings){.arena = request->arena};
    return (sky_call){
        .workspace = request->workspace,
        .scene = sky_workspace_scene(request->workspace),
        .arena = request->arena,
        .json = sky_json_object(request->arena),
        .warnings = warnings,
        .request = request,
    };
}

static bool check_revision(const sky_call *call, sky_error *err)
{
    uint64_t current = call->workspace->revision;
    int64_t expected = sky_arg_int(call, "if_revision");
    if (!sky_arg_given(call, "if_revision") || (uint64_t)expected == current)
        return true;
    sky_error_set(err, SKY_ERR_STALE_REVISION, "the scene is at revision %" PRIu64 ", not %" PRId64, current,
                  expected);
    return sky_hint(err, "history lists the edits since then; an earlier try of this one may be among them");
}

bool sky_call_run(sky_call *call, const sky_tool *tool, const sky_json *args, sky_error *err)
{
    bool edits = tool->flags & SKY_TOOL_EDITS, irreversible = tool->flags & SKY_TOOL_IRREVERSIBLE;
    call->tool = tool;
    if (irreversible && call->request->in_batch) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "%s cannot be rolled back, so it cannot be part of a batch", tool->name);
        return sky_hint(err, "call it on its own");
    }
    if (!sky_check_arguments(call, args, err))
        return false;
    if (edits && !check_revision(call, err))
        return false;
    if (edits && !irreversible && !sky_request_edit(call->request, err))
        return false;
    return tool->run(call, err);
}
