#include "systems/audio/soundscape.h"

#include <limits.h>

#include "render/camera.h"
#include "sim/play.h"
#include "systems/audio/audio.h"

enum { MOST_CLIPS = 4096 };

/* Starting and stopping */

static size_t find_clip(const sky_soundscape *scape, sky_str reference)
{
    size_t place = 0;
    while (place < scape->clips.count && !sky_str_is(reference, scape->clips.items[place]))
        place++;
    return place;
}

static bool add_clip(sky_soundscape *scape, sky_str reference)
{
    char *copy = scape->clips.count < MOST_CLIPS ? sky_str_copy(reference) : NULL;
    if (copy && sky_array_push(&scape->clips, copy))
        return true;
    free(copy);
    return false;
}

static void remove_voice(sky_soundscape *scape, size_t place)
{
    memmove(&scape->voices.items[place], &scape->voices.items[place + 1],
            (--scape->voices.count - place) * sizeof(sky_voice));
}

/* The oldest sound that would end by itself gives way. */
static bool make_room(sky_soundscape *scape)
{
    for (size_t i = 0; scape->voices.count >= SKY_MOST_VOICES && i < scape->voices.count; i++) {
        if (!scape->voices.items[i].settings.loop)
            remove_voice(scape, i);
    }
    return scape->voices.count < SKY_MOST_VOICES;
}

sky_voice_outcome sky_soundscape_start(sky_soundscape *scape, sky_sim *sim, sky_str clip, sky_voice voice,
                                       sky_error *err)
{
    if (!sim->config.has_sound || clip.size > PATH_MAX)
        return SKY_VOICE_SILENT;
    voice.clip = find_clip(scape, clip);
    const bool is_new = voice.clip == scape->clips.count;
    if (is_new && !add_clip(scape, clip))
        return SKY_VOICE_SILENT;
    const sky_clip *sound = sky_clip_get(sim->config.project, clip, err);
    if (!sound)
        return is_new ? SKY_VOICE_NEW_FAULT : SKY_VOICE_SILENT;
    voice.id = ++scape->last_id;
    voice.length = sky_clip_seconds(sound);
    voice.settings.clip = NULL;
    voice.distance = NAN;
    return make_room(scape) && sky_array_push(&scape->voices, voice) ? SKY_VOICE_STARTED : SKY_VOICE_SILENT;
}

void sky_soundscape_stop(sky_soundscape *scape, sky_id entity)
{
    sky_index_put(&scape->started, entity, scape); /* without memory it starts once more */
    for (size_t i = 0; i < scape->voices.count; i++) {
        if (scape->voices.items[i].entity == entity)
            remove_voice(scape, i);
    }
}

sky_voice_outcome sky_soundscape_play(sky_soundscape *scape, sky_sim *sim, sky_entity *entity, sky_error *err)
{
    const sky_sound_source *source = sky_entity_component(entity, &sky_sound_source_def);
    sky_soundscape_stop(scape, entity->id);
    if (sky_string_str(source->clip).size == 0)
        return SKY_VOICE_SILENT;
    return sky_soundscape_start(scape, sim, sky_string_str(source->clip),
                                (sky_voice){.entity = entity->id,
                                            .settings = *source,
                                            .position = sky_entity_world_position(entity),
                                            .fade = 1},
                                err);
}

sky_voice_outcome sky_soundscape_music(sky_soundscape *scape, sky_sim *sim, sky_str clip, float fade,
                                       sky_error *err)
{
    const float rate = 1 / fmaxf(fade, SKY_TICK_SECONDS);
    const size_t wanted = find_clip(scape, clip);
    bool goes_on = false;
    for (size_t i = 0; i < scape->voices.count; i++) {
        sky_voice *voice = &scape->voices.items[i];
        if (voice->is_music) {
            voice->fade_rate = voice->clip == wanted ? rate : -rate;
            goes_on |= voice->clip == wanted;
        }
    }
    if (goes_on || clip.size == 0)
        return SKY_VOICE_SILENT;
    const sky_sound_source settings = {.volume = 1, .pitch = 1, .bus = SKY_BUS_MUSIC, .loop = true};
    return sky_soundscape_start(scape, sim, clip,
                                (sky_voice){.settings = settings, .fade_rate = rate, .is_music = true}, err);
}

/* A tick */

sky_entity *sky_listening_entity(sky_scene *scene)
{
    const sky_entity_list holders = sky_scene_with_component(scene, &sky_ear_def);
    for (size_t i = 0; i < holders.count; i++) {
        const sky_ear *ear = sky_entity_component(holders.items[i], &sky_ear_def);
        if (ear->enabled && holders.items[i]->active)
            return holders.items[i];
    }
    return sky_primary_camera(scene);
}

static const sky_sound_source *active_source(const sky_entity *entity)
{
    return entity && entity->active ? sky_entity_component(entity, &sky_sound_source_def) : NULL;
}

static void forget_the_gone(sky_soundscape *scape, const sky_scene *scene)
{
    for (size_t i = 0; i < scape->started.capacity; i++) {
        const sky_id id = scape->started.entries[i].key;
        if (id && !active_source(sky_scene_get(scene, id)))
            sky_index_remove(&scape->started, id); /* one that this moves past goes with the next tick */
    }
}

static void start_sources(sky_soundscape *scape, sky_sim *sim)
{
    const sky_entity_list holders = sky_scene_with_component(sim->scene, &sky_sound_source_def);
    for (size_t i = 0; i < holders.count; i++) {
        sky_entity *entity = holders.items[i];
        const sky_sound_source *source = active_source(entity);
        sky_error fault;
        if (source && source->play_on_start && source->clip && !sky_index_get(&scape->started, entity->id) &&
            sky_soundscape_play(scape, sim, entity, &fault) == SKY_VOICE_NEW_FAULT)
            sky_system_report(sim, &sky_audio_system, entity, &fault);
    }
}

/* False when the voice is to end. A sound that does not loop outlives a destroyed entity. */
static bool follow_entity(sky_voice *voice, const sky_scene *scene)
{
    sky_entity *entity = sky_scene_get(scene, voice->entity);
    const sky_sound_source *source = active_source(entity);
    if (!source)
        return !entity && !voice->settings.loop;
    voice->settings = *source;
    voice->settings.clip = NULL;
    voice->position = sky_entity_world_position(entity);
    return true;
}

static void measure(sky_voice *voice, sky_vec3 ear)
{
    const float distance = sky_vec3_distance(voice->position, ear),
                approach = (voice->distance - distance) / SKY_TICK_SECONDS;
    voice->approach = fabsf(approach) < SKY_SPEED_OF_SOUND ? approach : 0; /* else it is new, or has jumped */
    voice->distance = distance;
}

/* Sounds keep real time, whatever the game's clock does. */
static bool advance(sky_voice *voice)
{
    voice->seconds += (double)SKY_TICK_SECONDS * voice->settings.pitch;
    if (voice->settings.loop)
        voice->seconds = fmod(voice->seconds, voice->length);
    voice->fade = fminf(voice->fade + voice->fade_rate * SKY_TICK_SECONDS, 1);
    return voice->fade > 0 &&
           (voice->settings.loop || voice->seconds < voice->length + SKY_SOUND_GRACE * voice->settings.pitch);
}

static void check_mix(sky_soundscape *scape, const sky_sim *sim)
{
    sky_mix mix;
    sky_error fault;
    if (!sky_mix_read(sim->config.project, &mix, &fault))
        sky_system_report(sim, &sky_audio_system, NULL, &fault);
    scape->has_told_of_mix = true;
}

void sky_soundscape_step(sky_sim *sim, void *state)
{
    sky_soundscape *scape = state;
    forget_the_gone(scape, sim->scene);
    if (!sim->config.has_sound)
        return;
    start_sources(scape, sim);
    if (scape->voices.count == 0)
        return;
    if (!scape->has_told_of_mix)
        check_mix(scape, sim);

    sky_entity *listener = sky_listening_entity(sim->scene);
    const sky_vec3 ear = listener ? sky_entity_world_position(listener) : (sky_vec3){0};
    size_t kept = 0;
    for (size_t i = 0; i < scape->voices.count; i++) {
        sky_voice *voice = &scape->voices.items[i];
        if (voice->entity && !follow_entity(voice, sim->scene))
            continue;
        measure(voice, ear);
        if (sky_voice_is_held(voice, sim->clock.in_force) || advance(voice))
            scape->voices.items[kept++] = *voice;
    }
    scape->voices.count = kept;
}

/* As state */

bool sky_soundscape_copy(void *to, const void *from)
{
    const sky_soundscape *scape = from;
    sky_soundscape *copy = to;
    *copy = (sky_soundscape){
        .last_id = scape->last_id, .set_buses = scape->set_buses, .has_told_of_mix = scape->has_told_of_mix};
    memcpy(copy->volumes, scape->volumes, sizeof copy->volumes);
    bool ok = true;
    for (size_t i = 0; ok && i < scape->voices.count; i++)
        ok = sky_array_push(&copy->voices, scape->voices.items[i]);
    for (size_t i = 0; ok && i < scape->clips.count; i++)
        ok = add_clip(copy, sky_str_of(scape->clips.items[i]));
    for (size_t i = 0; ok && i < scape->started.capacity; i++)
        ok = !scape->started.entries[i].key ||
             sky_index_put(&copy->started, scape->started.entries[i].key, copy);
    return ok;
}

void sky_soundscape_free(void *state)
{
    sky_soundscape *scape = state;
    for (size_t i = 0; i < scape->clips.count; i++)
        free(scape->clips.items[i]);
    sky_array_free(&scape->clips);
    sky_array_free(&scape->voices);
    sky_index_free(&scape->started);
}
