#include "systems/sprites/state.h"

#include "systems/sprites/sprites.h"

#define TRAUMA_LOST_A_SECOND 1.5f

sky_2d_state *sky_2d_state_of(const sky_sim *sim)
{
    return sky_system_state(sim, &sky_sprites_system);
}

/* The index must have room. */
static void index_from(sky_2d_state *state, size_t first)
{
    for (size_t i = first; i < state->figures.count; i++)
        sky_index_put(&state->by_id, state->figures.items[i].id, &state->figures.items[i]);
}

const sky_figure *sky_figure_find(const sky_2d_state *state, const sky_entity *entity)
{
    return state ? sky_index_get(&state->by_id, entity->id) : NULL;
}

sky_figure *sky_figure_of(sky_2d_state *state, const sky_entity *entity)
{
    const size_t next = state->next_figure;
    const bool is_next = next < state->figures.count && state->figures.items[next].id == entity->id;
    sky_figure *known = is_next ? &state->figures.items[next] : sky_index_get(&state->by_id, entity->id);
    if (known) {
        state->next_figure = (size_t)(known - state->figures.items) + 1;
        return known;
    }
    const size_t place = state->figures.count;
    const bool will_move = place == state->figures.capacity;
    if (!sky_index_reserve(&state->by_id, place + 1) ||
        !sky_array_push(&state->figures, (sky_figure){entity->id}))
        return NULL;
    index_from(state, will_move ? 0 : place);
    return &state->figures.items[place];
}

sky_figure *sky_aging_figure_of(sky_2d_state *state, const sky_entity *entity)
{
    sky_figure *figure = sky_figure_of(state, entity);
    if (figure)
        figure->is_aging = true;
    return figure;
}

/* False when its entity is gone. Most figures only play a clip, and cost no look at the scene. */
static bool age(sky_figure *figure, sky_sim *sim)
{
    const bool was_animated = figure->was_animated;
    figure->was_animated = false;
    if (was_animated && !figure->is_aging)
        return true;
    const sky_entity *entity = sky_scene_get(sky_sim_scene(sim), figure->id);
    if (!entity)
        return false;
    const float dt = figure->is_aging ? sky_entity_dt(sim, entity) : 0;
    figure->age += dt;
    figure->flash.left = SKY_MAX(figure->flash.left - dt, 0);
    figure->trauma = SKY_MAX(figure->trauma - TRAUMA_LOST_A_SECOND * dt, 0);
    if (!sky_entity_component(entity, &sky_sprite_anim_def))
        figure->playhead = (sky_playhead){0};
    return true;
}

void sky_figures_age(sky_2d_state *state, sky_sim *sim)
{
    for (size_t i = 0; i < state->figures.count;) {
        sky_figure *figure = &state->figures.items[i];
        if (age(figure, sim)) {
            i++;
            continue;
        }
        sky_index_remove(&state->by_id, figure->id);
        *figure = state->figures.items[--state->figures.count];
        if (i < state->figures.count)
            sky_index_put(&state->by_id, figure->id, figure);
    }
}

bool sky_2d_state_copy(void *to, const void *from)
{
    sky_2d_state *copy = to;
    const sky_2d_state *state = from;
    const size_t count = state->figures.count;
    if (count == 0)
        return true;
    if (!sky_array_reserve(&copy->figures, count) || !sky_index_reserve(&copy->by_id, count))
        return false;
    memcpy(copy->figures.items, state->figures.items, count * sizeof(sky_figure));
    copy->figures.count = count;
    index_from(copy, 0);
    return true;
}

void sky_2d_state_free(void *state)
{
    sky_2d_state *own = state;
    sky_array_free(&own->figures);
    sky_index_free(&own->by_id);
    sky_clips_free(&own->clips);
    sky_maps_free(&own->maps);
}

/* A copy of the scene keeps the maps' texts alive after set_tile has replaced them. */
size_t sky_2d_state_weigh(const void *state)
{
    const sky_2d_state *own = state;
    return own->figures.count * (sizeof(sky_figure) + 2 * sizeof(sky_index_entry)) +
           sky_maps_weigh(&own->maps);
}

/* A flash shows only in pictures, but a shake moves what cursor_ray and screen_point see. */
void sky_2d_state_hash(const void *state, sky_hasher *hasher)
{
    const sky_2d_state *own = state;
    for (size_t i = 0; i < own->figures.count; i++) {
        const sky_figure *figure = &own->figures.items[i];
        sky_hash_uint(hasher, figure->id);
        sky_hash_number(hasher, figure->age);
        sky_hash_number(hasher, figure->trauma);
        sky_hash_uint(hasher, figure->playhead.clip);
        sky_hash_number(hasher, figure->playhead.position);
        sky_hash_uint(hasher,
                      figure->playhead.has_begun + 2u * figure->playhead.has_ended + 4u * figure->is_aging);
    }
}
