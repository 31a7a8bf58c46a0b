#include "systems/sprites/animation.h"

#include "systems/sprites/sprites.h"

static uint64_t key_of(const sky_string *clip)
{
    return sky_hash_text(sky_string_str(clip)) | 1;
}

bool sky_figure_plays(const sky_figure *figure, const sky_string *clip)
{
    return figure && figure->playhead.clip == key_of(clip);
}

sky_string *sky_clip_frame_at(const sky_clip *clip, double position)
{
    return clip->frames.items[SKY_MIN((size_t)position, clip->frames.count - 1)].name;
}

/* The event's data is the clip's name. */
static void announce(sky_sim *sim, const sky_entity *entity, const sky_clip *clip, sky_str event)
{
    if (event.size > 0 && entity->behaviors.count > 0)
        sky_system_send(sim, event, sky_retain(sky_string_value(clip->key.name)), entity, entity->id);
}

/* However fast a clip runs, a tick announces each of its frames at most once. */
static void advance(sky_sim *sim, const sky_entity *entity, const sky_clip *clip, sky_playhead *head,
                    double frames)
{
    const size_t count = clip->frames.count;
    const double length = (double)count, from = SKY_MIN(head->position, length), to = from + frames;
    const size_t first = head->has_begun ? (size_t)from + 1 : 0;
    const double last = SKY_MIN(to, clip->loops ? (double)first + length - 1 : length - 1);
    for (size_t place = first; (double)place <= last; place++)
        announce(sim, entity, clip, sky_string_str(clip->frames.items[place % count].event));

    head->has_begun = true;
    head->has_ended = !clip->loops && to >= length;
    head->position = to < length ? to : clip->loops ? fmod(to, length) : length;
    if (head->has_ended)
        announce(sim, entity, clip, sky_str_of("anim:finished"));
}

/* The frames of a clip with its own sheet would mean nothing to the sprite. */
static void show(sky_scene *scene, sky_entity *entity, const sky_clip *clip, double position)
{
    const sky_sprite *sprite = sky_entity_component(entity, &sky_sprite_def);
    sky_string *frame = sky_clip_frame_at(clip, position);
    if (!sprite || clip->sheet.texture || sprite->frame == frame)
        return;
    sky_error unused; /* it has the component, and no transaction is open */
    sky_sprite *edited = sky_entity_edit_component(scene, entity, &sky_sprite_def, &unused);
    sky_string_release(scene->heap, edited->frame);
    edited->frame = sky_string_retain(frame);
}

static void animate(sky_sim *sim, sky_2d_state *state, sky_entity *entity)
{
    sky_scene *scene = sky_sim_scene(sim);
    const sky_sprite_anim *anim = sky_entity_component(entity, &sky_sprite_anim_def);
    sky_figure *figure = entity->active ? sky_figure_of(state, entity) : NULL;
    if (!figure)
        return;
    figure->was_animated = true;
    const bool is_new = !sky_figure_plays(figure, anim->clip);
    if (is_new)
        figure->playhead = (sky_playhead){key_of(anim->clip)};
    sky_clip *clip = anim->clip ? sky_clips_get(&state->clips, scene, sim, entity, anim->clip) : NULL;
    if (clip && clip->fault && !clip->is_told) {
        sky_system_report(sim, &sky_sprites_system, entity, clip->fault);
        clip->is_told = true;
    }
    if (!clip || clip->fault)
        return;

    const float dt = anim->playing && !figure->playhead.has_ended ? sky_entity_dt(sim, entity) : 0;
    if (dt > 0)
        advance(sim, entity, clip, &figure->playhead, (double)dt * anim->speed * clip->fps);
    if (dt > 0 || is_new)
        show(scene, entity, clip, figure->playhead.position);
}

void sky_animate_sprites(sky_sim *sim, sky_2d_state *state)
{
    const sky_entity_list holders = sky_scene_with_component(sky_sim_scene(sim), &sky_sprite_anim_def);
    for (size_t i = 0; i < holders.count; i++)
        animate(sim, state, holders.items[i]);
}
