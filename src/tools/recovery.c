#include "tools/recovery.h"

#include "scene/journal/file.h"
#include "scene/journal/replay.h"
#include "scene/journal/search.h"
#include "tools/describe.h"
#include "tools/request.h"

/* The journals that crashes have left, as they concern the open scene. */
typedef struct leftovers {
    const sky_left_journal *latest; /* of this scene's */
    size_t count;                   /* of this scene's */
    const sky_left_journal *other;  /* the latest of another scene */
    const sky_left_journal *unreadable;
} leftovers;

static leftovers find_leftovers(sky_call *call)
{
    leftovers left = {0};
    const char *path = sky_workspace_path(call->workspace);
    SKY_EACH(journal, sky_journals_find(call->arena, call->workspace->project.root)) {
        bool matches = journal->scene && strcmp(journal->scene, path) == 0;
        const sky_left_journal **kind = matches          ? &left.latest
                                        : journal->scene ? &left.other
                                                         : &left.unreadable;
        if (!*kind)
            *kind = journal;
        left.count += matches;
    }
    call->workspace->recovery_waits = left.count > 0;
    return left;
}

static bool file_has_changed(const sky_call *call, const sky_left_journal *journal)
{
    return journal->hash != call->workspace->file.hash;
}

/* The call that gives a scene without edits, for which that journal is offered. */
static const char *way_to_open(sky_call *call, const char *scene)
{
    return *scene ? sky_arena_printf(call->arena, "scene_load \"%s\"", scene) : "scene_new";
}

static const char *why_unreadable(const sky_left_journal *journal)
{
    return journal->too_new ? "only a newer Skywalker can read it" : "it cannot be read";
}

/* A reader may see only the first few warnings, and the list may be full. */
static void warn_first(sky_warnings *warnings, const char *message)
{
    if (warnings->count == SKY_MAX_WARNINGS)
        warnings->left_out += warnings->items[--warnings->count].count;
    memmove(warnings->items + 1, warnings->items, warnings->count++ * sizeof(sky_warning));
    warnings->items[0] = (sky_warning){"", message, 1};
}

static const char *offer(sky_call *call, const leftovers *left)
{
    return sky_arena_printf(call->arena,
                            "%s left unsaved edits to %s%s. Call scene_recover before you edit, to bring "
                            "back %s, or delete %s to drop them",
                            sky_counted(call, left->count, "crash", "crashes"),
                            *left->latest->scene ? "this scene" : "a scene that had no file yet",
                            file_has_changed(call, left->latest) ? ", whose file has changed since" : "",
                            left->count > 1 ? "those of the latest" : "all of them", left->latest->path);
}

void sky_offer_recovery(sky_call *call)
{
    leftovers left = find_leftovers(call);
    if (left.unreadable)
        warn_first(call->warnings,
                   sky_arena_printf(call->arena, "a crash left %s, but %s; it stays until you delete it",
                                    left.unreadable->path, why_unreadable(left.unreadable)));
    if (left.latest)
        warn_first(call->warnings, offer(call, &left));
}

void sky_remind_of_recovery(sky_call *call)
{
    const char *path = sky_workspace_path(call->workspace);
    leftovers left = call->workspace->recovery_waits ? find_leftovers(call) : (leftovers){0};
    if (left.latest)
        sky_warn(
            call->warnings, "",
            "the unsaved edits that a crash left are not part of this. They stay in %s; to bring them back, "
            "call %s and then scene_recover",
            left.latest->path, way_to_open(call, path));
}

/* scene_recover */

static bool fail_without_journal(sky_call *call, const leftovers *left, sky_error *err)
{
    sky_error_set(err, SKY_ERR_NOT_FOUND, "no crash has left unsaved edits to this scene");
    if (left->other)
        return sky_hint(err, "there are some for another: call %s first",
                        way_to_open(call, left->other->scene));
    if (left->unreadable)
        return sky_hint(err, "there is %s, but %s", left->unreadable->path, why_unreadable(left->unreadable));
    return false;
}

/* Two sets of unsaved edits hand out the same ids, so one would overwrite the entities of the other. */
static bool check_no_own_edits(sky_call *call, sky_error *err)
{
    if (!call->workspace->journal.unsaved)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_STATE,
                  "the scene has unsaved edits of its own, which the recovered ones could overwrite");
    return sky_hint(err, "to keep them, scene_save under another path; then call %s and scene_recover",
                    way_to_open(call, sky_workspace_path(call->workspace)));
}

static bool replay(sky_call *call, sky_request *request, const sky_left_journal *journal, sky_str records,
                   sky_error *err)
{
    if (!sky_request_edit(request, err))
        return false;
    if (!sky_journal_replay(call->scene, records, journal->whole, call->warnings, err)) {
        if (err->code == SKY_ERR_OUT_OF_MEMORY)
            return false;
        sky_error_prefix(err, "%s cannot be recovered, and stays as it is: ", journal->path);
        err->code = SKY_ERR_INVALID_SCENE;
        return false;
    }
    if (journal->whole)
        sky_journal_forget_base(&call->workspace->journal);
    if (!file_has_changed(call, journal) || !sky_request_changed_scene(request))
        return true;

    /* As the crashed engine would have, the next save has to notice the other writer. */
    sky_warn(call->warnings, "",
             "%s has changed since these edits began, and where the two used the same id, the scene now has "
             "the recovered entity. The file is untouched, and scene_save will ask for force. To keep both, "
             "save under another path and compare the two with \"skywalker diff\"",
             journal->scene);
    return sky_request_move_file(request, call->workspace->file.path, journal->hash, err) &&
           sky_request_edit(request, err);
}

static void report(sky_call *call, const leftovers *left, const sky_history_entry *entry)
{
    size_t entities = entry ? entry->entity_count : 0;
    sky_json_add(call->json, "recovered", sky_json_bool(call->arena, entry));
    sky_json_add(call->json, "entities", sky_json_uint(call->arena, entities));
    sky_json_add(call->json, "remaining", sky_json_uint(call->arena, left->count - 1));
    if (entry)
        sky_say(call, "recovered unsaved edits to %s%s, as one undo step; scene_save keeps them",
                sky_counted(call, entities, "entity", "entities"),
                entry->environment || entry->settings ? " and the scene's settings" : "");
    else
        sky_say(call, "the scene already is as the crash left it");
    if (left->count > 1)
        sky_warn(call->warnings, "",
                 "%s left other edits. To get the next set, scene_save under another path, "
                 "then call %s and scene_recover",
                 sky_counted(call, left->count - 1, "earlier crash", "earlier crashes"),
                 way_to_open(call, left->latest->scene));
}

/* It commits a request of its own, because the old journal may go only once the new one is on the disk. */
static bool recover(sky_call *call, const leftovers *left, const sky_taken_journal *taken, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_request request = sky_request_begin(workspace, call->arena, call->request->actor);
    request.waits_for_disk = true;
    if (!replay(call, &request, left->latest, taken->records, err)) {
        sky_request_rollback(&request);
        return false;
    }
    bool changed = sky_request_changed_scene(&request);
    if (!sky_request_commit(&request, "Recover unsaved edits", err))
        return false;
    if (!workspace->journal.refused)
        sky_journal_retire(taken);
    workspace->recovery_waits = left->count > 1;

    report(call, left, changed ? sky_history_latest(call->scene) : NULL);
    if (taken->damaged)
        sky_warn(call->warnings, "",
                 "the journal is damaged, and the edits after that point are missing. Its text is kept "
                 "in " SKY_JOURNAL_FOLDER "/" SKY_DAMAGED_PREFIX "%s",
                 taken->name);
    return true;
}

bool sky_recover_scene(sky_call *call, sky_error *err)
{
    if (!sky_workspace_check_editing(call->workspace, "scene_recover", err))
        return false;
    leftovers left = find_leftovers(call);
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!left.latest)
        return fail_without_journal(call, &left, err);
    if (!check_no_own_edits(call, err))
        return false;

    sky_taken_journal taken;
    bool ok = sky_journal_take(&taken, call->workspace->project.root, left.latest, err) &&
              recover(call, &left, &taken, err);
    sky_journal_release(&taken);
    return ok;
}
