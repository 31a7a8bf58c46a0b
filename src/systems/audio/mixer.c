#include "systems/audio/mixer.h"

#include "sim/play.h"

enum { FRAMES_IN_A_TICK = SKY_LOOPBACK_RATE / 60, MOST_TICKS_BEHIND = 60 };

/* What stays from one call to the next. */
typedef struct mixer {
    uint64_t frame;
    SKY_ARRAY(sky_sounding) soundings;
} mixer;

/* What all the voices are heard by. */
typedef struct hearing {
    const sky_sim *sim;
    const sky_soundscape *scape;
    sky_mix mix;
    sky_affine head;
    float volume;
} hearing;

static float own_gain(const sky_mix *mix, const sky_soundscape *scape, int32_t bus)
{
    return mix->mutes[bus]                        ? 0
           : scape && scape->set_buses >> bus & 1 ? scape->volumes[bus]
                                                  : mix->volumes[bus];
}

float sky_bus_gain(const sky_mix *mix, const sky_soundscape *scape, int32_t bus)
{
    return own_gain(mix, scape, SKY_BUS_MASTER) * (bus == SKY_BUS_MASTER ? 1 : own_gain(mix, scape, bus));
}

static hearing hearing_of(const sky_sim *sim, const sky_soundscape *scape)
{
    sky_entity *listener = sky_listening_entity(sim->scene);
    const sky_ear *ear = listener ? sky_entity_component(listener, &sky_ear_def) : NULL;
    hearing h = {sim, scape, .head = listener ? *sky_entity_world(listener) : SKY_AFFINE_IDENTITY,
                 .volume = ear && ear->enabled ? ear->volume : 1};
    sky_error unused; /* a tick has told of it */
    sky_mix_read(sim->config.project, &h.mix, &unused);
    return h;
}

static void locate(sky_sounding *sounding, const sky_voice *voice, const sky_affine *head)
{
    const sky_vec3 way = sky_vec3_sub(voice->position, head->origin), toward = sky_vec3_normalize(way);
    const sky_vec3 direction = {sky_vec3_dot(toward, sky_vec3_normalize(head->x)),
                                sky_vec3_dot(toward, sky_vec3_normalize(head->y)),
                                sky_vec3_dot(toward, sky_vec3_normalize(head->z))};
    sounding->gain *= sky_rolloff_gain(&voice->settings, sky_vec3_length(way));
    sounding->pitch /=
        SKY_CLAMP(1 - voice->settings.doppler * voice->approach / SKY_SPEED_OF_SOUND, 0.25f, 4);
    if (sky_vec3_is_finite(direction))
        sounding->direction = direction;
}

static sky_sounding sounding_of(const hearing *h, const sky_voice *voice)
{
    const sky_sound_source *settings = &voice->settings;
    sky_error unused; /* its file has gone since it started */
    sky_sounding sounding = {
        .id = voice->id,
        .clip = sky_clip_get(h->sim->config.project, sky_str_of(h->scape->clips.items[voice->clip]), &unused),
        .seconds = voice->seconds < SKY_SOUND_GRACE * settings->pitch ? 0 : voice->seconds,
        /* The root keeps the power of two pieces of music the same all through their crossfade. */
        .gain = settings->volume * sqrtf(voice->fade) * sky_bus_gain(&h->mix, h->scape, settings->bus) *
                h->volume,
        .pitch = settings->pitch,
        .loops = settings->loop,
        .is_held = !sky_sim_is_running(h->sim) || sky_voice_is_held(voice, h->sim->clock.in_force),
    };
    if (settings->spatial)
        locate(&sounding, voice, &h->head);
    if (sounding.seconds >= voice->length) /* all that is left of it is what the speakers lag by */
        sounding.seconds = voice->length - 1e-4;
    return sounding;
}

static int loudest_first(const void *left, const void *right)
{
    const sky_sounding *a = left, *b = right;
    if (a->is_held != b->is_held)
        return a->is_held ? 1 : -1;
    if (a->gain != b->gain)
        return a->gain > b->gain ? -1 : 1;
    return a->id < b->id ? 1 : -1;
}

static void gather(mixer *m, const sky_sim *sim, const sky_soundscape *scape)
{
    const hearing h = hearing_of(sim, scape);
    for (size_t i = 0; i < scape->voices.count; i++) {
        const sky_sounding sounding = sounding_of(&h, &scape->voices.items[i]);
        if (sounding.clip && !sky_array_push(&m->soundings, sounding))
            break;
    }
    if (m->soundings.count > SKY_SPEAKER_CHANNELS) {
        qsort(m->soundings.items, m->soundings.count, sizeof(sky_sounding), loudest_first);
        m->soundings.count = SKY_SPEAKER_CHANNELS;
    }
}

static void free_mixer(void *made)
{
    sky_array_free(&((mixer *)made)->soundings);
}

void sky_mixer_present(sky_sim *sim, void *state)
{
    static const sky_loader locker = {sizeof(mixer), .free = free_mixer};
    sky_soundscape *scape = state;
    mixer *m = sim->config.has_sound ? sky_shelf_locker(sim->config.project, &locker) : NULL;
    sky_speakers *speakers = m ? sky_speakers_of(sim->config.project) : NULL;
    if (!speakers)
        return;

    /* After a rewind or a long step, each sound is taken up where it now is. */
    const uint64_t ticks = sim->vm.frame - m->frame;
    const bool has_jumped = !scape || !scape->is_followed || ticks > MOST_TICKS_BEHIND;
    if (has_jumped)
        sky_speakers_sound(speakers, NULL, 0);
    m->frame = sim->vm.frame;
    if (!scape)
        return;
    scape->is_followed = true;
    m->soundings.count = 0;
    if (scape->voices.count > 0)
        gather(m, sim, scape);
    sky_speakers_sound(speakers, m->soundings.items, m->soundings.count);
    sky_speakers_mix(speakers, FRAMES_IN_A_TICK * (has_jumped ? 1 : ticks));
}
