/* A SkyScene's lifetime, how it follows its engine, and what it tells about itself. */
#include "engine/scene/handles.h"
#include "scene/parts.h"
#include "scene/pausing.h"
#include "scene/tree.h"

bool sky_conclude(bool ok, const sky_error *err, SkyError *error)
{
    static_assert(sizeof error->message == sizeof err->message && sizeof error->hint == sizeof err->hint,
                  "the texts are copied whole");
    if (!ok && error) {
        error->code = sky_error_name(err->code);
        memcpy(error->message, err->message, sizeof error->message);
        memcpy(error->hint, err->hint, sizeof error->hint);
    }
    return ok;
}

/* Lifetime */

SkyScene *sky_public_scene_open(SkyEngine *engine, sky_scene_kind kind)
{
    sky_workspace *workspace = engine->workspace;
    SkyScene *scene = malloc(sizeof *scene);
    if (!scene)
        return NULL;
    *scene = (SkyScene){kind, engine, engine->scenes, &engine->scenes, .visit = 1};
    scene->content = kind == SKY_SCENE_OF_ENGINE ? workspace->scene
                                                 : sky_scene_create(&workspace->heap, workspace->components);
    if (!scene->content) {
        free(scene);
        return NULL;
    }
    scene->content->project = &workspace->project;
    sky_scene_stamps(scene->content)->reader = scene->visit;
    if (scene->next)
        scene->next->link = &scene->next;
    engine->scenes = scene;
    return scene;
}

static void dissolve(SkyScene *scene)
{
    *scene->link = scene->next;
    if (scene->next)
        scene->next->link = scene->link;
    sky_lists_free(scene->lists);
    sky_handles_free(scene);
    if (scene->kind != SKY_SCENE_OF_ENGINE)
        sky_scene_destroy(scene->content);
    free(scene->actor);
}

void sky_public_scene_close(SkyScene *scene)
{
    dissolve(scene);
    if (scene->kind == SKY_SCENE_OF_PROGRAM)
        *scene = (SkyScene){SKY_SCENE_OF_PROGRAM};
    else
        free(scene);
}

SkyScene *sky_engine_scene(SkyEngine *engine)
{
    return engine ? engine->scene : NULL;
}

SkyScene *sky_scene_new(SkyEngine *engine)
{
    return engine ? sky_public_scene_open(engine, SKY_SCENE_OF_PROGRAM) : NULL;
}

void sky_scene_free(SkyScene *scene)
{
    if (!scene || scene->kind != SKY_SCENE_OF_PROGRAM)
        return;
    if (scene->engine)
        dissolve(scene);
    free(scene);
}

/* Following the engine */

/* A play has started or stopped, or another scene was loaded. */
static void visit_new_content(SkyScene *scene, const sky_workspace *workspace, sky_stamps *stamps)
{
    if (scene->serial != workspace->scene_serial)
        sky_handles_disown(scene, 0);
    else if (scene->first_play_id) /* the ids that a play gave will be given again */
        sky_handles_disown(scene, scene->first_play_id);

    scene->serial = workspace->scene_serial;
    scene->first_play_id = sky_workspace_is_playing(workspace) ? workspace->scene->next_id : 0;
    scene->version_offset = scene->version + 1 - stamps->version;
    scene->step = 0;
    stamps->reader = ++scene->visit;
}

static void follow_engine(SkyScene *scene)
{
    sky_workspace *workspace = scene->engine->workspace;
    scene->content = sky_workspace_scene(workspace);
    sky_stamps *stamps = sky_scene_stamps(scene->content);
    if (stamps->reader != scene->visit)
        visit_new_content(scene, workspace, stamps);

    uint64_t step = sky_sim_clock(workspace->sim).frame;
    scene->age += step - scene->step;
    scene->step = step;
    scene->version = scene->version_offset + stamps->version;
}

sky_scene *sky_content_of(SkyScene *scene)
{
    if (scene && scene->kind == SKY_SCENE_OF_ENGINE)
        follow_engine(scene);
    return scene ? scene->content : NULL;
}

sky_scene *sky_require_content(SkyScene *scene, sky_error *err)
{
    sky_scene *content = sky_content_of(scene);
    if (!content)
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "the scene is NULL, or its engine is gone");
    return content;
}

/* Edits */

bool sky_run_edit(SkyScene *scene, const char *label, sky_edit_fn *edit, void *context, sky_error *err)
{
    if (scene->kind == SKY_SCENE_OF_ENGINE)
        return sky_workspace_edit(scene->engine->workspace, sky_actor_or_user(scene->actor), label, edit,
                                  context, err);
    if (!sky_txn_begin(scene->content, err))
        return false;
    if (!edit(context, scene->content, err)) {
        sky_txn_rollback(scene->content);
        return false;
    }
    sky_txn_commit_unrecorded(scene->content);
    return true;
}

bool sky_run_simple_edit(SkyScene *scene, const char *label, sky_edit_fn *edit, void *context,
                         sky_direct_change change, sky_error *err)
{
    sky_workspace *workspace = scene->engine->workspace;
    if (scene->kind != SKY_SCENE_OF_ENGINE)
        return edit(context, scene->content, err);
    if (!sky_workspace_is_playing(workspace))
        return sky_run_edit(scene, label, edit, context, err);
    if (!sky_workspace_check_not_held(workspace, err) || !edit(context, scene->content, err))
        return false;
    sky_sim_record_change(workspace->sim, &change);
    return true;
}

static bool set_actor(SkyScene *scene, sky_str actor, sky_error *err)
{
    if (!sky_require_content(scene, err))
        return false;
    char *copy = actor.size ? sky_str_copy(actor) : NULL;
    if (actor.size && !copy)
        return sky_fail_memory(err);
    free(scene->actor);
    scene->actor = copy;
    return true;
}

bool sky_scene_set_actor(SkyScene *scene, const char *actor, SkyError *error)
{
    sky_error err;
    return sky_conclude(set_actor(scene, sky_str_of(actor), &err), &err, error);
}

/* Steps */

static bool begin_step(SkyScene *scene, sky_error *err)
{
    if (!sky_require_content(scene, err))
        return false;
    if (scene->kind == SKY_SCENE_OF_ENGINE) {
        sky_error_set(err, SKY_ERR_INVALID_STATE, "the engine takes the steps of its own scene");
        return sky_hint(err, "call sky_update during a play, or the tool sim_control");
    }
    if (!sky_scene_find_pauses(scene->content))
        return sky_fail_memory(err);
    scene->age = ++scene->step;
    return true;
}

bool sky_scene_begin_step(SkyScene *scene, SkyError *error)
{
    sky_error err;
    return sky_conclude(begin_step(scene, &err), &err, error);
}

uint64_t sky_scene_step(SkyScene *scene)
{
    return sky_content_of(scene) ? scene->step : 0;
}

/* Questions */

size_t sky_scene_count(SkyScene *scene)
{
    const sky_scene *content = sky_content_of(scene);
    return content ? content->count : 0;
}

uint64_t sky_scene_version(SkyScene *scene)
{
    sky_scene *content = sky_content_of(scene);
    return content ? scene->version_offset + sky_scene_stamps(content)->version : 0;
}

size_t sky_scene_root_count(SkyScene *scene)
{
    const sky_scene *content = sky_content_of(scene);
    return content ? sky_child_count(content, NULL) : 0;
}

SkyEntity *sky_scene_root(SkyScene *scene, size_t index)
{
    const sky_scene *content = sky_content_of(scene);
    return content ? sky_handle_of(scene, sky_child_at(content, NULL, index)) : NULL;
}

size_t sky_scene_paused_group_count(SkyScene *scene)
{
    sky_scene *content = sky_content_of(scene);
    return content ? sky_scene_pauses(content)->groups.count : 0;
}

SkyEntity *sky_scene_paused_group(SkyScene *scene, size_t index)
{
    if (index >= sky_scene_paused_group_count(scene))
        return NULL;
    return sky_scene_find_id(scene, sky_scene_pauses(scene->content)->groups.items[index]);
}

/* Finding */

SkyEntity *sky_scene_find_id(SkyScene *scene, uint64_t id)
{
    const sky_scene *content = sky_content_of(scene);
    return content ? sky_handle_of(scene, sky_scene_get(content, id)) : NULL;
}

void sky_scene_set_local_player(SkyScene *scene, int32_t player)
{
    if (scene)
        scene->local_player = player;
}

SkyEntity *sky_scene_find_named(SkyScene *scene, const char *name, unsigned flags, SkyEntity *near)
{
    sky_scene *content = sky_content_of(scene);
    if (!content)
        return NULL;
    sky_name_query query = {sky_str_trim(sky_str_of(name)), sky_handle_target(near),
                            flags & SKY_FIND_ACTIVE_ONLY, scene->local_player};
    const sky_entity *inside = sky_find_inside(&query);
    return inside ? sky_handle_of(near->home, inside)
                  : sky_handle_of(scene, sky_find_by_part(content, &query));
}

bool sky_scene_same_part(SkyEntity *entity, SkyEntity *near)
{
    const sky_entity *a = sky_handle_target(entity), *b = sky_handle_target(near);
    return !near || (a ? sky_entity_minigame(a) : NULL) == (b ? sky_entity_minigame(b) : NULL);
}
