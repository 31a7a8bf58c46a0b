#include "systems/animation/preview.h"

#include "assets/shelf.h"
#include "systems/animation/poise.h"
#include "systems/animation/troupe.h"

enum { LARGEST_CONTROLLER = 16 << 20 };

/* Controllers outside a play */

typedef struct shelved {
    sky_arena arena;
    const sky_controller *controller;
} shelved;

static bool load_controller(void *made, sky_loading *loading, sky_error *err)
{
    shelved *file = made;
    file->controller = sky_format_read_file(&sky_controller_format, loading->project,
                                            sky_str_of(loading->path), &file->arena, err);
    return file->controller;
}

static void free_controller(void *made)
{
    sky_arena_free(&((shelved *)made)->arena);
}

static const sky_controller *controller_of(sky_showing *showing, const sky_scene *scene,
                                           const sky_animator *animator, sky_error *err)
{
    static const sky_loader loader = {sizeof(shelved), LARGEST_CONTROLLER, load_controller, free_controller};
    const sky_str reference = sky_string_str(animator->controller);
    if (reference.size == 0)
        return sky_bare_clip_init(&showing->bare, sky_string_text(animator->clip));
    const shelved *file = sky_shelf_get(scene->project, &loader, reference, err);
    return file ? file->controller : NULL;
}

/* Previews */

typedef struct kept {
    sky_arena arena;
    sky_clip_preview preview;
} kept;

static void free_kept(kept *entry)
{
    if (entry)
        sky_arena_free(&entry->arena);
    free(entry);
}

static void free_previews(void *made)
{
    sky_index *previews = made;
    for (size_t i = 0; i < previews->capacity; i++)
        free_kept(previews->entries[i].key ? previews->entries[i].value : NULL);
    sky_index_free(previews);
}

static sky_index *previews_of(const sky_scene *scene)
{
    static const sky_loader locker = {sizeof(sky_index), .free = free_previews};
    return scene->project ? sky_shelf_locker(scene->project, &locker) : NULL;
}

/* A preview does not pass to an entity that has the same id in another scene, nor to another controller. */
static uint64_t key_of(const sky_scene *scene, const sky_entity *entity)
{
    const sky_animator *animator = sky_entity_component(entity, &sky_animator_def);
    const sky_string *texts[] = {scene->name, entity->name, animator->controller, animator->clip};
    uint64_t key = entity->id;
    for (size_t i = 0; i < SKY_COUNT(texts); i++)
        key = key * 31 + sky_hash_text(sky_string_str(texts[i]));
    return key ? key : 1;
}

sky_clip_preview sky_preview_of(const sky_scene *scene, const sky_entity *entity)
{
    const sky_index *previews = previews_of(scene);
    const kept *entry = previews ? sky_index_get(previews, key_of(scene, entity)) : NULL;
    return entry ? entry->preview : SKY_NO_PREVIEW;
}

bool sky_preview_keep(const sky_scene *scene, const sky_entity *entity, const sky_clip_preview *preview)
{
    sky_index *previews = previews_of(scene);
    kept *entry = previews ? calloc(1, sizeof *entry) : NULL;
    if (!entry)
        return false;
    entry->preview = *preview;
    entry->preview.params = preview->params ? sky_json_copy(&entry->arena, preview->params) : NULL;
    entry->preview.play = preview->play ? sky_arena_text(&entry->arena, sky_str_of(preview->play)) : NULL;
    const uint64_t key = key_of(scene, entity);
    kept *former = sky_index_get(previews, key);
    const bool ok = !entry->arena.failed && sky_index_put(previews, key, entry);
    free_kept(ok ? former : entry);
    return ok;
}

/* Showing */

static bool direct(sky_showing *showing, const sky_clip_preview *preview, sky_error *err)
{
    if (!sky_anim_player_set_all(showing->own, preview->params, err))
        return false;
    if (!preview->play)
        return true;
    const sky_play_request request = {sky_str_of(preview->play), .looping = preview->looping,
                                      .layer = preview->layer};
    const sky_anim_state *state;
    if (!sky_machine_choose(&showing->rig, showing->own, &request, &state, err))
        return false;
    sky_machine_play(&showing->rig, showing->own,
                     state ? state : sky_bare_clip_init(&showing->played, preview->play)->layers->first,
                     &request);
    return true;
}

static void run_for(const sky_rig *rig, sky_anim_player *player, float seconds)
{
    sky_machine_run run = {rig, player};
    const int ticks = (int)roundf(seconds / SKY_TICK_SECONDS);
    for (int tick = 0; tick < ticks; tick++)
        sky_machine_advance(&run, SKY_TICK_SECONDS);
}

static void hold_at(const sky_rig *rig, sky_anim_player *player, float seconds)
{
    for (size_t layer = 0; layer < player->controller->layer_count; layer++)
        sky_take_skip(rig, player, &player->decks[layer].takes[player->decks[layer].count - 1], seconds);
}

bool sky_showing_open_preview(sky_showing *showing, const sky_scene *scene, sky_entity *entity,
                              const sky_clip_preview *preview, sky_error *err)
{
    *showing = (sky_showing){0};
    const sky_animator *animator = sky_entity_component(entity, &sky_animator_def);
    sky_error later;
    const sky_controller *controller = controller_of(showing, scene, animator, err);
    bool ok = sky_rig_open(&showing->rig, scene, entity, controller, controller ? err : &later);
    if (!controller)
        return false;
    if (!(showing->player = showing->own = sky_anim_player_create(entity->id, controller)))
        return sky_fail_memory(err);
    ok = ok && direct(showing, preview, err);

    const float seconds = preview->time >= 0 ? preview->time : animator->time;
    showing->is_at_rest = animator->preview == SKY_PREVIEW_REST && !preview->play;
    if (animator->preview == SKY_PREVIEW_PLAY) {
        run_for(&showing->rig, showing->own, seconds);
    } else {
        if (preview->params && !preview->play)
            sky_machine_settle(showing->own);
        hold_at(&showing->rig, showing->own, seconds);
    }
    sky_poise_aim(&showing->rig, &showing->own->poise, INFINITY);
    return ok;
}

/* An animator that no tick has seen yet stands at its start, whatever its preview. */
bool sky_showing_open(sky_showing *showing, const sky_sim *sim, const sky_scene *scene, sky_entity *entity,
                      sky_error *err)
{
    const sky_troupe *troupe = sky_troupe_of(sim);
    const sky_anim_player *player = sky_troupe_find(troupe, entity->id);
    if (player) {
        *showing = (sky_showing){.player = player};
        return sky_rig_open(&showing->rig, scene, entity, player->controller, err);
    }
    const sky_clip_preview preview = troupe ? (sky_clip_preview){.time = 0} : sky_preview_of(scene, entity);
    const bool ok = sky_showing_open_preview(showing, scene, entity, &preview, err);
    showing->is_at_rest &= !troupe;
    return ok;
}

void sky_showing_close(sky_showing *showing)
{
    free(showing->own);
}

bool sky_showing_pose(const sky_showing *showing, float lag, sky_bone_pose *pose)
{
    if (!showing->rig.body.skeleton)
        return false;
    if (showing->player && !showing->is_at_rest)
        sky_pose_of(&showing->rig, showing->player, lag, pose);
    else
        sky_pose_rest(showing->rig.body.skeleton, pose);
    return true;
}
