#include "tools/asset_move.h"

#include "assets/catalog.h"
#include "scene/prefab/prefab.h"
#include "tools/asset_uses.h"
#include "tools/describe.h"
#include "tools/workspace.h"

/* A file at one end of a move. */
typedef struct place {
    const char *path, *absolute;
    bool exists;
} place;

typedef struct move {
    place from, to, from_meta, to_meta;
} move;

static bool find_place(sky_call *call, const char *path, const char *ending, place *p, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_buf absolute = {0};
    p->path = sky_arena_printf(call->arena, "%s%s", path, ending);
    bool ok = sky_project_resolve_writable(project, sky_str_of(p->path), &absolute, err);
    p->absolute = sky_call_keep_text(call, &absolute);
    p->exists = sky_staging_status(&project->staged, p->absolute).kind != SKY_FILE_ABSENT;
    return call->arena->failed ? sky_fail_memory(err) : ok;
}

/* A move into a folder keeps the file's name. */
static const char *destination(sky_call *call, const char *from, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_str to = sky_arg_string(call, "to");
    const char *path = sky_asset_path(project, call->arena, to, err);
    sky_file_status status = {SKY_FILE_FOLDER};
    if (!path || (*path && !sky_project_status(project, sky_str_of(path), &status, err)))
        return NULL;
    if (status.kind != SKY_FILE_FOLDER && !sky_str_ends_with(to, sky_str_of("/")))
        return path;
    const char *slash = strrchr(from, '/');
    return sky_arena_printf(call->arena, "%s%s%s", path, *path ? "/" : "", slash ? slash + 1 : from);
}

static bool check_names(sky_str from, sky_str to, sky_error *err)
{
    if (sky_path_has_ending(from, SKY_META_ENDING) || sky_path_has_ending(to, SKY_META_ENDING))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a .meta file moves only along with its asset");
    sky_asset_type type = sky_asset_type_of(from);
    if (sky_asset_type_of(to) == type)
        return true;
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "%s would be another type of file than %s", to.data,
                  from.data);
    if (type != SKY_ASSET_NONE)
        sky_error_hint(err, "keep the ending %s, or end a folder's name with a slash",
                       sky_asset_ending(from, type));
    return false;
}

static bool plan(sky_call *call, move *m, sky_error *err)
{
    const sky_workspace *workspace = call->workspace;
    const char *from = sky_asset_find(&workspace->project, call->arena, sky_arg_string(call, "asset"), err);
    const char *to = from ? destination(call, from, err) : NULL;
    if (!to || !find_place(call, from, "", &m->from, err) || !find_place(call, to, "", &m->to, err) ||
        !check_names(sky_str_of(from), sky_str_of(to), err))
        return false;
    if (m->to.exists) {
        sky_error_set(err, SKY_ERR_EXISTS, "%s exists already", to);
        return sky_hint(err, "choose another name, or move that file first");
    }
    if (workspace->file.path && strcmp(workspace->file.path, m->from.absolute) == 0) {
        sky_error_set(err, SKY_ERR_INVALID_STATE, "%s is the open scene's file", from);
        return sky_hint(err, "open another scene first, or make a copy with scene_save");
    }
    return find_place(call, from, SKY_META_ENDING, &m->from_meta, err) &&
           find_place(call, to, SKY_META_ENDING, &m->to_meta, err);
}

static bool move_files(sky_call *call, const move *m, sky_error *err)
{
    sky_staging *staged = &call->workspace->project.staged;
    if (m->to_meta.exists) {
        sky_warn(call->warnings, "", "%s had no asset beside it, and was removed", m->to_meta.path);
        if (!sky_staging_remove(staged, m->to_meta.absolute, err))
            return false;
    }
    return sky_staging_move(staged, m->from.absolute, m->to.absolute, err) &&
           (!m->from_meta.exists ||
            sky_staging_move(staged, m->from_meta.absolute, m->to_meta.absolute, err));
}

/* A guid that followed from the old path has to be written down. */
static bool keep_guid(sky_call *call, const char *path, const sky_meta *meta, sky_error *err)
{
    return sky_json_get(meta->file, "guid") || sky_asset_type_of(sky_str_of(path)) == SKY_ASSET_NONE ||
           sky_meta_write(&call->workspace->project, path, meta, err);
}

static void answer(sky_call *call, const move *m, size_t references)
{
    sky_json_add(call->json, "from", sky_json_text(call->arena, m->from.path));
    sky_json_add(call->json, "to", sky_json_text(call->arena, m->to.path));
    sky_json_add(call->json, "references", sky_json_uint(call->arena, references));
    sky_label(call, "Move %s", m->from.path);
    sky_say(call, "moved %s to %s", m->from.path, m->to.path);
    if (references > 0)
        sky_say(call,
                "changed %s in the open scene, which scene_save keeps; undo would not move the file back",
                sky_counted(call, references, "reference", "references"));
}

bool sky_asset_move(sky_call *call, sky_error *err)
{
    move m;
    sky_meta meta;
    size_t references = 0;
    if (!sky_workspace_check_editing(call->workspace, "asset_move", err) || !plan(call, &m, err) ||
        !sky_meta_read(&call->workspace->project, call->arena, m.from.path, &meta, err))
        return false;

    bool ok = sky_asset_repoint(call, m.from.path, m.to.path, &references, err) &&
              move_files(call, &m, err) && keep_guid(call, m.to.path, &meta, err) &&
              sky_instances_repoint(call->scene, sky_str_of(m.from.path), sky_str_of(m.to.path),
                                    sky_str_of(meta.guid.text), &references, err) &&
              sky_warn_of_mentions(call, m.from.path, err);
    if (ok)
        answer(call, &m, references);
    return ok;
}
