#include "systems/audio/components.h"

const char *const sky_bus_names[] = {"master", "music", "sfx", "ambience", "voice", "ui", NULL};

#define SOURCE(key, member, kind) SKY_FIELD(key, sky_sound_source, member, kind)

static const sky_field source_fields[] = {
    {SOURCE("clip", clip, STRING), .doc = "The path of a WAV, MP3, FLAC or Ogg file."},
    {SOURCE("volume", volume, FLOAT), SKY_RANGE(0, 4), .doc = "Multiplies its samples."},
    {SOURCE("pitch", pitch, FLOAT), SKY_RANGE(0.1, 4), .doc = "Its speed: 2 is an octave higher."},
    {SOURCE("loop", loop, BOOL), .doc = "Whether it starts again at its end."},
    {SOURCE("playOnStart", play_on_start, BOOL), .doc = "Whether it starts when its entity becomes active."},
    {SOURCE("spatial", spatial, BOOL),
     .doc = "Whether it comes from the entity's place, and fades with distance."},
    {SOURCE("minDistance", min_distance, FLOAT), SKY_RANGE(0.01, 1e4),
     .doc = "Within this it has its full volume."},
    {SOURCE("maxDistance", max_distance, FLOAT), SKY_RANGE(0.1, 1e5),
     .doc = "Beyond this it fades no further."},
    {SOURCE("rolloff", rolloff, ENUM), SKY_CHOICES("inverse", "linear", "exponential", "none"),
     .doc = "The curve of that fading."},
    {SOURCE("rolloffFactor", rolloff_factor, FLOAT), SKY_RANGE(0, 20), .doc = "How steep it is."},
    {SOURCE("doppler", doppler, FLOAT), SKY_RANGE(0, 5),
     .doc = "How much motion bends its pitch; 1 is as in air."},
    {SOURCE("bus", bus, ENUM), .choices = sky_bus_names,
     .doc = "The group that it is mixed in. Only ui sounds in a game's pause."},
};

const sky_component_def sky_sound_source_def = {
    .name = "audio",
    .doc = "A sound that belongs to the entity. Scripts start it with play and end it with stop_sound.",
    .size = sizeof(sky_sound_source),
    .defaults = &(const sky_sound_source){.volume = 1,
                                          .pitch = 1,
                                          .min_distance = 1,
                                          .max_distance = 50,
                                          .rolloff_factor = 1,
                                          .bus = SKY_BUS_SFX,
                                          .play_on_start = true,
                                          .spatial = true},
    .fields = source_fields,
    .field_count = SKY_COUNT(source_fields),
};

static const sky_field ear_fields[] = {
    {SKY_FIELD("enabled", sky_ear, enabled, BOOL), .doc = "The first active one that is enabled counts."},
    {SKY_FIELD("volume", sky_ear, volume, FLOAT), SKY_RANGE(0, 4), .doc = "Multiplies all that it hears."},
};

const sky_component_def sky_ear_def = {
    .name = "listener",
    .doc = "Where the game is heard from. Without one, that is its camera.",
    .size = sizeof(sky_ear),
    .defaults = &(const sky_ear){1, true},
    .fields = ear_fields,
    .field_count = SKY_COUNT(ear_fields),
};

float sky_rolloff_gain(const sky_sound_source *source, float distance)
{
    const float near = source->min_distance, far = fmaxf(source->max_distance, near),
                steepness = source->rolloff_factor;
    const float beyond = fminf(fmaxf(distance, near), far) - near;
    switch (source->rolloff) {
    case SKY_ROLLOFF_INVERSE:
        return near / (near + steepness * beyond);
    case SKY_ROLLOFF_LINEAR:
        return beyond > 0 ? fmaxf(1 - steepness * beyond / (far - near), 0) : 1;
    case SKY_ROLLOFF_EXPONENTIAL:
        return (float)sky_pow(1 + beyond / near, -steepness);
    default:
        return 1;
    }
}
