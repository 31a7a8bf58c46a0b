#include "tools/request.h"

#include <inttypes.h>

#include "tools/params.h"
#include "tools/preview.h"
#include "tools/recovery.h"

sky_request sky_request_begin(sky_workspace *workspace, sky_arena *arena, const char *actor)
{
    return (sky_request){workspace, arena, actor, .input_mark = sky_sim_input_mark(workspace->sim)};
}

/* Ids that a play handed out are handed out again after it. */
static void deselect_unborn(sky_selection *selection, sky_id next_id)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++)
        if (selection->items[i] < next_id)
            selection->items[kept++] = selection->items[i];
    selection->count = kept;
}

bool sky_request_edit(sky_request *request, sky_error *err)
{
    if (!sky_workspace_check_not_held(request->workspace, err))
        return false;
    request->edited_after_save = request->file_moved;
    if (request->edited)
        return true;
    sky_scene *scene = sky_workspace_scene(request->workspace);
    if (!sky_txn_begin(scene, err))
        return false;
    request->edited = scene;
    request->next_id = scene->next_id;
    deselect_unborn(&request->workspace->selection, scene->next_id);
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
    request->edited_after_save = false;
    *file = (sky_scene_file){copy, hash};
    return true;
}

bool sky_request_select(sky_request *request, sky_entity_list entities, sky_error *err)
{
    sky_selection chosen = {0}, *selection = &request->workspace->selection;
    if (!sky_array_reserve(&chosen, entities.count))
        return sky_fail_memory(err);
    for (; chosen.count < entities.count; chosen.count++)
        chosen.items[chosen.count] = entities.items[chosen.count]->id;
    if (request->selected)
        sky_array_free(selection);
    else
        request->former_selection = *selection;
    request->selected = true;
    *selection = chosen;
    return true;
}

/* Ending */

static bool leaves_all_saved(const sky_request *request)
{
    return request->file_moved && !request->edited_after_save;
}

/* `entry` is NULL when the request did not edit the scene, or only that of a play. */
static bool update_journal(sky_request *request, const sky_history_entry *entry, sky_error *err)
{
    sky_workspace *workspace = request->workspace;
    sky_journal *journal = &workspace->journal;
    bool wrote_prefab = sky_staging_has_suffix(&workspace->project.staged, ".prefab.json");
    if (wrote_prefab)
        sky_journal_note_prefab(journal);
    if (leaves_all_saved(request)) {
        sky_journal_saved(journal, workspace->scene);
        workspace->last_save = workspace->revision + sky_request_changed_scene(request);
        return true;
    }
    if (request->file_moved)
        sky_journal_forget_base(journal);

    /* An entity that came and went leaves nothing but a retired id, and a save would show that. */
    bool changed =
        entry && (sky_request_changed_scene(request) || workspace->scene->next_id != request->next_id);
    if (!changed && !request->file_moved && !(wrote_prefab && journal->unsaved))
        return true;
    return sky_workspace_journal(workspace, &entry, entry != NULL, request->waits_for_disk, err);
}

/* All that can fail, in an order that can be taken back: the journal is last, since it cannot. */
static bool make_durable(sky_request *request, const char *label, sky_error *err)
{
    const sky_history_entry *entry = NULL;
    if (request->edited == request->workspace->scene) {
        entry = sky_txn_prepare(request->edited, sky_str_of(request->actor), sky_str_of(label));
        if (!entry)
            return sky_fail_memory(err);
    }
    return sky_staging_land(&request->workspace->project.staged, err) && update_journal(request, entry, err);
}

bool sky_request_commit(sky_request *request, const char *label, sky_error *err)
{
    sky_workspace *workspace = request->workspace;
    if (!make_durable(request, label, err)) {
        sky_request_rollback(request);
        return false;
    }
    bool changed = sky_request_changed_scene(request);
    if (request->edited == workspace->scene) {
        sky_txn_finish(request->edited);
    } else if (request->edited) {
        sky_sim_record_edit(workspace->sim);
        sky_txn_commit_unrecorded(request->edited);
    }
    free(request->former_file.path);
    sky_array_free(&request->former_selection);
    sky_staging_free(&workspace->project.staged);
    if (changed)
        sky_workspace_announce(workspace, (sky_change){SKY_CHANGE_EDIT, 0, request->actor, label,
                                                       sky_history_latest(request->edited)});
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
    if (request->selected) {
        sky_array_free(&workspace->selection);
        workspace->selection = request->former_selection;
    }
    sky_journal_abandon(&workspace->journal);
    if (sky_sim_input_mark(workspace->sim) > request->input_mark)
        sky_sim_input_rewind(workspace->sim, request->input_mark);
    sky_staging_revert(&request->workspace->project.staged);
    sky_staging_free(&request->workspace->project.staged);
}

bool sky_workspace_edit(sky_workspace *workspace, const char *actor, const char *label, sky_edit_fn *edit,
                        void *context, sky_error *err)
{
    if (!sky_preview_commit(workspace, err))
        return false;
    sky_request request = sky_request_begin(workspace, NULL, actor);
    if (sky_request_edit(&request, err) && edit(context, request.edited, err))
        return sky_request_commit(&request, label, err);
    sky_request_rollback(&request);
    return false;
}

/* Calls */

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

bool sky_call_open_journal(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (leaves_all_saved(call->request))
        return true;
    if (!sky_journal_open(&workspace->journal, err))
        return false;
    if (!workspace->journal.unsaved)
        sky_remind_of_recovery(call);
    if (workspace->journal.refused && !workspace->told_of_refusal) {
        sky_warn(
            call->warnings, "",
            "the project's .skywalker folder cannot be written, so edits have no journal, and a crash would "
            "lose those that are not saved");
        workspace->told_of_refusal = true;
    }
    return true;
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
    bool changes = tool->flags & (SKY_TOOL_MUTATES | SKY_TOOL_EDITS);
    if (changes && !(tool->flags & SKY_TOOL_WHILE_HELD) &&
        !sky_workspace_check_not_held(call->workspace, err))
        return false;
    if (changes && !sky_preview_commit(call->workspace, err))
        return false;
    call->workspace->stirrings += changes;
    if (!sky_check_arguments(call, args, err))
        return false;
    if (edits && !check_revision(call, err))
        return false;
    if (edits && !irreversible && !sky_request_edit(call->request, err))
        return false;
    sky_modules_prepare_call(call);
    return tool->run(call, err);
}
