/* What sounds in a play, and how far each sound has come. It is plain data that ticks move on, so a rewind
 * takes it back too; the speakers only follow it. No script can read it, and it is in no hash. */
#pragma once
#include "sim/system.h"
#include "systems/audio/clip.h"
#include "systems/audio/mix.h"

enum { SKY_MOST_VOICES = 1024 };

/* A sound that has ended is listed for this long yet, and one that is younger is played from its start. So
 * the speakers may lag by that much and lose nothing. */
#define SKY_SOUND_GRACE 0.25

#define SKY_SPEED_OF_SOUND 343.0f

typedef struct sky_voice {
    uint64_t id;               /* rises along the list */
    sky_id entity;             /* whose `audio` it plays; else 0 */
    size_t clip;               /* its place among the soundscape's */
    double seconds;            /* of the clip that have been played */
    double length;             /* of the clip */
    sky_sound_source settings; /* without their `clip` */
    sky_vec3 position;
    float distance, approach; /* to the listener, in meters, and the speed at which that shrinks */
    float fade, fade_rate;    /* a factor of its volume, and what a second adds to that */
    bool is_music;
} sky_voice;

typedef struct sky_soundscape {
    SKY_ARRAY(sky_voice) voices;
    SKY_ARRAY(char *) clips; /* each reference that was asked for, whether it could be played or not */
    sky_index started;       /* the ids of the active entities whose `audio` has had its start */
    uint64_t last_id;
    float volumes[SKY_BUSES]; /* that scripts have set */
    unsigned set_buses;       /* a bit for each of those */
    bool is_followed;         /* by the speakers; false in a new one and in a copy */
    bool has_told_of_mix;
} sky_soundscape;

typedef enum sky_voice_outcome { SKY_VOICE_STARTED, SKY_VOICE_NEW_FAULT, SKY_VOICE_SILENT } sky_voice_outcome;

/* Starts a sound with the entity, settings, position and fade of `voice`. Only the first failure of a clip is
 * a new fault, which `err` tells of. A play without sound starts none. */
sky_voice_outcome sky_soundscape_start(sky_soundscape *scape, sky_sim *sim, sky_str clip, sky_voice voice,
                                       sky_error *err);

/* The same for an entity's `audio`, which starts over if it is sounding. */
sky_voice_outcome sky_soundscape_play(sky_soundscape *scape, sky_sim *sim, sky_entity *entity,
                                      sky_error *err);

/* Fades from the music that plays to this clip, or with an empty one to silence. */
sky_voice_outcome sky_soundscape_music(sky_soundscape *scape, sky_sim *sim, sky_str clip, float fade,
                                       sky_error *err);

/* Ends the sound of an entity's `audio`, and keeps it from starting by itself. */
void sky_soundscape_stop(sky_soundscape *scape, sky_id entity);

static inline bool sky_voice_has_ended(const sky_voice *voice)
{
    return !voice->settings.loop && voice->seconds >= voice->length;
}

static inline bool sky_voice_is_held(const sky_voice *voice, sky_pace pace)
{
    return pace.paused && voice->settings.bus != SKY_BUS_UI;
}

/* The entity that hears, or NULL. */
sky_entity *sky_listening_entity(sky_scene *scene);

/* The hooks of sky_system. */
void sky_soundscape_step(sky_sim *sim, void *state);
bool sky_soundscape_copy(void *to, const void *from);
void sky_soundscape_free(void *state);
