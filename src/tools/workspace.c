#include "tools/workspace.h"

#include <inttypes.h>
#include <time.h>

#include "assets/shelf.h"
#include "sim/display/display.h"
#include "tools/goal.h"
#include "tools/preview.h"

static void receive_message(void *context, const sky_message *message)
{
    sky_workspace *workspace = context;
    sky_log_add(&workspace->log, message);
    if (workspace->hooks.on_message)
        workspace->hooks.on_message(workspace->hooks.context, message);
}

static int64_t read_calendar(void)
{
    return time(NULL);
}

static bool set_up(sky_workspace *workspace, const sky_workspace_config *config, sky_error *err)
{
    workspace->components = config->components;
    sky_viewport_init(&workspace->viewport);
    if (!sky_project_open(&workspace->project, config->project_folder, err))
        return false;
    workspace->journal.root = workspace->project.root;
    workspace->scene = sky_scene_create(&workspace->heap, config->components);
    if (workspace->scene)
        workspace->scene->project = &workspace->project;
    workspace->sim = sky_sim_create(&(sky_sim_config){
        .heap = &workspace->heap,
        .components = config->components,
        .project = &workspace->project,
        .on_message = receive_message,
        .context = workspace,
        .recording = SKY_RECORD_KEYFRAMES,
        .has_sound = true,
        .calendar = read_calendar,
    });
    bool ok =
        workspace->scene && workspace->sim &&
        sky_registry_fill(&workspace->registry, config->components, config->families, config->family_count);
    return ok || sky_fail_memory(err);
}

sky_workspace *sky_workspace_create(const sky_workspace_config *config, sky_error *err)
{
    sky_workspace *workspace = calloc(1, sizeof *workspace);
    if (workspace ? set_up(workspace, config, err) : sky_fail_memory(err))
        return workspace;
    sky_workspace_destroy(workspace);
    return NULL;
}

void sky_workspace_destroy(sky_workspace *workspace)
{
    if (!workspace)
        return;
    sky_preview_cancel(workspace);
    sky_studio_free(&workspace->studio);
    sky_journal_close(&workspace->journal);
    sky_goal_destroy(workspace->goal);
    if (workspace->sim)
        sky_sim_destroy(workspace->sim);
    if (workspace->scene)
        sky_scene_destroy(workspace->scene);
    sky_module_loader_free(&workspace->modules);
    sky_viewport_free(&workspace->viewport);
    sky_log_free(&workspace->log);
    sky_array_free(&workspace->selection);
    sky_array_free(&workspace->registry);
    sky_heap_free(&workspace->heap);
    sky_project_close(&workspace->project);
    free(workspace->file.path);
    free(workspace);
}

bool sky_workspace_check_editing(const sky_workspace *workspace, const char *action, sky_error *err)
{
    if (!sky_workspace_is_playing(workspace))
        return true;
    sky_error_set(err, SKY_ERR_INVALID_STATE, "%s is not possible during a play", action);
    return sky_hint(err, "call sim_control with the action 'stop' first");
}

bool sky_workspace_check_not_held(const sky_workspace *workspace, sky_error *err)
{
    if (!sky_sim_is_held(workspace->sim))
        return true;
    sky_error_set(err, SKY_ERR_PAUSED_IN_DEBUGGER, "nothing can change while the debugger holds a tick");
    return sky_hint(err, "wander_continue finishes the tick, and sim_control 'stop' abandons it");
}

bool sky_workspace_check_may_drop(const sky_workspace *workspace, const char *actor, sky_error *err)
{
    if (!workspace->has_editor || !workspace->journal.unsaved ||
        workspace->users_last_edit <= workspace->last_save || strcmp(actor, SKY_USER) == 0)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_STATE, "the person at the editor has unsaved edits in this scene");
    return sky_hint(err, "scene_save keeps them; only that person can drop them");
}

sky_scene *sky_workspace_scene(sky_workspace *workspace)
{
    return sky_workspace_is_playing(workspace) ? sky_sim_scene(workspace->sim) : workspace->scene;
}

uint64_t sky_selection_hash(const sky_workspace *workspace)
{
    size_t size = workspace->selection.count * sizeof(sky_id);
    return size ? sky_hash_text((sky_str){(const char *)workspace->selection.items, size}) : 0;
}

const char *sky_workspace_state_name(const sky_workspace *workspace)
{
    static const char *const names[] = {
        [SKY_EDITING] = "editing", [SKY_PLAYING] = "playing", [SKY_PAUSED] = "paused"};
    return names[sky_sim_state(workspace->sim)];
}

const char *sky_workspace_path(const sky_workspace *workspace)
{
    return workspace->file.path ? sky_project_relative(&workspace->project, workspace->file.path) : "";
}

bool sky_workspace_tell_path(sky_workspace *workspace, sky_error *err)
{
    return sky_workspace_is_playing(workspace) ||
           sky_scene_set_path(workspace->scene, sky_str_of(sky_workspace_path(workspace)), err);
}

bool sky_workspace_play(sky_workspace *workspace, sky_error *err)
{
    bool is_withheld;
    return sky_modules_require(workspace, &is_withheld, err) && sky_workspace_tell_path(workspace, err) &&
           sky_sim_play(workspace->sim, workspace->scene, err);
}

bool sky_workspace_tick(sky_workspace *workspace, uint64_t ticks, bool shows_last, sky_error *err)
{
    for (uint64_t done = 0; done < ticks; done++) {
        if (shows_last && done + 1 == ticks)
            sky_display_expect_tick(workspace->sim);
        if (!sky_sim_tick(workspace->sim, err))
            return false;
        if (sky_sim_is_held(workspace->sim))
            break;
    }
    return true;
}

bool sky_workspace_journal(sky_workspace *workspace, const sky_history_entry *const *entries, size_t count,
                           bool wait, sky_error *err)
{
    sky_journal_base base = {sky_workspace_path(workspace), workspace->file.hash};
    return sky_journal_write(&workspace->journal, base, workspace->scene, entries, count, wait, err);
}

void sky_workspace_announce(sky_workspace *workspace, sky_change change)
{
    change.revision = ++workspace->revision;
    if (change.kind == SKY_CHANGE_SCENE)
        workspace->last_save = change.revision;
    else if (change.entry && strcmp(change.actor, SKY_USER) == 0)
        workspace->users_last_edit = change.revision;
    if (workspace->hooks.on_change)
        workspace->hooks.on_change(workspace->hooks.context, &change);
}

void sky_workspace_replace_scene(sky_workspace *workspace, sky_scene *scene, sky_scene_file file)
{
    sky_sim_stop(workspace->sim);
    sky_scene_destroy(workspace->scene);
    sky_shelf_trim(&workspace->project);
    free(workspace->file.path);
    scene->project = &workspace->project;
    workspace->scene = scene;
    workspace->scene_serial++;
    workspace->selection.count = 0;
    workspace->file = file;
    sky_journal_restart(&workspace->journal, scene);
    sky_workspace_announce(workspace, (sky_change){SKY_CHANGE_SCENE, .actor = "", .label = ""});
}
