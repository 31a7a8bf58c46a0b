#include "systems/animation/troupe.h"

#include "systems/animation/animation.h"

sky_troupe *sky_troupe_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_animation_system);
}

/* Where the player with this id is, or would be. */
static size_t place_of(const sky_troupe *troupe, sky_id id)
{
    return sky_array_bisect(&troupe->players, player, (*player)->id < id);
}

static bool is_at(const sky_troupe *troupe, size_t place, sky_id id)
{
    return place < troupe->players.count && troupe->players.items[place]->id == id;
}

sky_anim_player *sky_troupe_find(const sky_troupe *troupe, sky_id id)
{
    const size_t place = troupe ? place_of(troupe, id) : 0;
    return troupe && is_at(troupe, place, id) ? troupe->players.items[place] : NULL;
}

const sky_controller *sky_controller_in_play(sky_sim *sim, const sky_animator *animator, sky_error *err)
{
    const sky_str file = sky_string_str(animator->controller);
    return file.size > 0 ? sky_sim_read_file(sim, &sky_controller_format, file, err)
                         : sky_sim_bare_clip(sim, sky_string_str(animator->clip), err);
}

static sky_anim_player *hire(sky_troupe *troupe, size_t place, sky_id id, const sky_controller *controller)
{
    sky_anim_player *player = sky_array_reserve(&troupe->players, troupe->players.count + 1)
                                  ? sky_anim_player_create(id, controller)
                                  : NULL;
    if (!player)
        return NULL;
    for (size_t i = troupe->players.count++; i > place; i--)
        troupe->players.items[i] = troupe->players.items[i - 1];
    return troupe->players.items[place] = player;
}

static sky_anim_player *retrain(sky_anim_player **held, const sky_controller *controller)
{
    sky_anim_player *player = sky_anim_player_carry_over(*held, controller);
    if (player) {
        free(*held);
        *held = player;
    }
    return player;
}

sky_anim_player *sky_troupe_cast(sky_sim *sim, const sky_entity *entity, sky_error *err)
{
    sky_troupe *troupe = sky_troupe_of(sim);
    const size_t place = place_of(troupe, entity->id);
    sky_anim_player *player = is_at(troupe, place, entity->id) ? troupe->players.items[place] : NULL;
    const sky_controller *controller =
        sky_controller_in_play(sim, sky_entity_component(entity, &sky_animator_def), err);
    if (!controller && player)
        sky_troupe_report(sim, entity, err);
    if (!controller || (player && player->controller == controller))
        return player;
    player = player ? retrain(&troupe->players.items[place], controller)
                    : hire(troupe, place, entity->id, controller);
    return player || sky_fail_memory(err) ? player : NULL;
}

void sky_troupe_dismiss(sky_troupe *troupe, sky_id id)
{
    size_t place = place_of(troupe, id);
    if (!is_at(troupe, place, id))
        return;
    free(troupe->players.items[place]);
    for (troupe->players.count--; place < troupe->players.count; place++)
        troupe->players.items[place] = troupe->players.items[place + 1];
}

void sky_troupe_sweep(sky_troupe *troupe, const sky_scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < troupe->players.count; i++) {
        sky_anim_player *player = troupe->players.items[i];
        const sky_entity *entity = sky_scene_get(scene, player->id);
        if (entity && sky_entity_component(entity, &sky_animator_def))
            troupe->players.items[kept++] = player;
        else
            free(player);
    }
    troupe->players.count = kept;
}

void sky_troupe_report(sky_sim *sim, const sky_entity *entity, const sky_error *fault)
{
    sky_troupe *troupe = sky_troupe_of(sim);
    const uint64_t key = sky_hash_text(sky_str_of(fault->message)) | 1;
    if (!sky_index_get(&troupe->told, key) && sky_index_put(&troupe->told, key, troupe))
        sky_system_report(sim, &sky_animation_system, entity, fault);
}

bool sky_troupe_copy(void *to, const void *from)
{
    sky_troupe *copy = to;
    const sky_troupe *troupe = from;
    if (!sky_array_reserve(&copy->players, troupe->players.count))
        return false;
    for (size_t i = 0; i < troupe->players.count; i++) {
        if (!(copy->players.items[i] = sky_anim_player_copy(troupe->players.items[i])))
            return false;
        copy->players.count++;
    }
    return true;
}

void sky_troupe_free(void *state)
{
    sky_troupe *troupe = state;
    for (size_t i = 0; i < troupe->players.count; i++)
        free(troupe->players.items[i]);
    sky_array_free(&troupe->players);
    sky_index_free(&troupe->told);
}

size_t sky_troupe_weigh(const void *state)
{
    const sky_troupe *troupe = state;
    size_t bytes = 0;
    for (size_t i = 0; i < troupe->players.count; i++)
        bytes += sky_anim_player_size(troupe->players.items[i]->controller);
    return bytes;
}
