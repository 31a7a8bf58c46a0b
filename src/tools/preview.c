#include "tools/preview.h"

#include "tools/request.h"

/* A request that has run and has not ended. */
typedef struct sky_preview {
    sky_request request;
    sky_arena arena;
    const char *label;
} sky_preview;

static void destroy(sky_preview *preview)
{
    sky_arena_free(&preview->arena);
    free(preview);
}

static bool can_be_taken_back(const sky_tool *tool)
{
    return (tool->flags & (SKY_TOOL_EDITS | SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE)) == SKY_TOOL_EDITS;
}

static bool run(sky_preview *preview, const sky_tool *tool, const sky_json *args, sky_error *err)
{
    sky_warnings unused;
    sky_call call = sky_call_begin(&preview->request, &unused);
    bool ok = sky_call_run(&call, tool, args, err);
    preview->label = call.label ? call.label : tool->title;
    sky_buf_free(&call.text);
    if (ok && preview->arena.failed)
        return sky_fail_memory(err);
    return ok && (call.workspace->project.staged.steps.count == 0 ||
                  sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a call that writes a file has no preview"));
}

static bool show(sky_workspace *workspace, sky_str name, const sky_json *args, const char *actor,
                 sky_error *err)
{
    const sky_tool *tool = sky_registry_find(&workspace->registry, name, err);
    if (!tool)
        return false;
    if (!can_be_taken_back(tool))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s has no preview", tool->name);
    sky_preview *preview = calloc(1, sizeof *preview);
    if (!preview)
        return sky_fail_memory(err);
    preview->request =
        sky_request_begin(workspace, &preview->arena, sky_arena_text(&preview->arena, sky_str_of(actor)));
    if (run(preview, tool, args, err)) {
        workspace->preview = preview;
        return true;
    }
    sky_request_rollback(&preview->request);
    destroy(preview);
    return false;
}

sky_result sky_preview_show(sky_workspace *workspace, sky_str tool, const sky_json *args, const char *actor)
{
    if (sky_workspace_is_playing(workspace))
        return sky_dispatch(workspace, tool, args, actor);
    sky_preview_cancel(workspace);
    sky_error err;
    return show(workspace, tool, args, actor, &err) ? (sky_result){.text = ""} : sky_result_of_error(&err);
}

static sky_preview *take(sky_workspace *workspace)
{
    sky_preview *preview = workspace->preview;
    workspace->preview = NULL;
    workspace->stirrings += preview != NULL;
    return preview;
}

bool sky_preview_commit(sky_workspace *workspace, sky_error *err)
{
    sky_preview *preview = take(workspace);
    if (!preview)
        return true;
    bool ok = sky_request_commit(&preview->request, preview->label, err);
    destroy(preview);
    return ok;
}

void sky_preview_cancel(sky_workspace *workspace)
{
    sky_preview *preview = take(workspace);
    if (!preview)
        return;
    sky_request_rollback(&preview->request);
    destroy(preview);
}
