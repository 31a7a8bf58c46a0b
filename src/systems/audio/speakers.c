#include "systems/audio/speakers.h"

#define AL_ALEXT_PROTOTYPES
#include <al.h>
#include <alc.h>
#include <alext.h>

#include "base/library.h"

// clang-format off
#define OPENAL_FUNCTIONS(X) \
    X(alcOpenDevice) X(alcCloseDevice) X(alcCreateContext) X(alcDestroyContext) X(alcSetThreadContext) \
    X(alcGetThreadContext) X(alcLoopbackOpenDeviceSOFT) X(alcRenderSamplesSOFT) X(alDistanceModel) \
    X(alGenBuffers) X(alDeleteBuffers) X(alBufferData) X(alGenSources) X(alDeleteSources) X(alSourcei) \
    X(alSourcef) X(alSource3f) X(alSourcePlay) X(alSourcePause) X(alSourceStop) X(alGetSourcei)
// clang-format on

enum { PREVIEW = SKY_SPEAKER_CHANNELS, CHANNELS, LINEAR_RESAMPLER = 1, IDLE_BUFFERS = 256 };

#define LOUDEST_GAIN 16.0f

typedef struct channel {
    uint64_t id; /* of its sounding; 0 while it is free */
    ALuint buffer;
} channel;

typedef struct buffer {
    uint64_t serial; /* of its clip */
    ALuint name;
} buffer;

struct sky_speakers {
    struct {
        OPENAL_FUNCTIONS(SKY_LIBRARY_MEMBER)
    } al;
    const char *state; /* NULL until it has been tried */
    bool is_loopback;
    ALCdevice *device;
    ALCcontext *context;
    ALuint sources[CHANNELS];
    channel channels[CHANNELS];
    SKY_ARRAY(buffer) buffers; /* the oldest first */
    SKY_ARRAY(float) output;
};

/* A context is made current for this thread alone, and only for a moment, so that engines and their host do
 * not get in each other's way. Gives the one to put back. */
static ALCcontext *enter(const sky_speakers *s)
{
    ALCcontext *outer = s->al.alcGetThreadContext();
    s->al.alcSetThreadContext(s->context);
    return outer;
}

/* The device */

static void close_device(void *made)
{
    sky_speakers *s = made;
    if (s->context) {
        ALCcontext *outer = enter(s);
        s->al.alDeleteSources(CHANNELS, s->sources);
        for (size_t i = 0; i < s->buffers.count; i++)
            s->al.alDeleteBuffers(1, &s->buffers.items[i].name);
        s->al.alcSetThreadContext(outer);
        s->al.alcDestroyContext(s->context);
    }
    if (s->device)
        s->al.alcCloseDevice(s->device);
    sky_array_free(&s->buffers);
    sky_array_free(&s->output);
}

/* False when there is none. */
static bool drop_an_idle_buffer(sky_speakers *s)
{
    for (size_t i = 0; i < s->buffers.count; i++) {
        int user = 0;
        while (user < CHANNELS && s->channels[user].buffer != s->buffers.items[i].name)
            user++;
        if (user == CHANNELS) {
            s->al.alDeleteBuffers(1, &s->buffers.items[i].name);
            memmove(&s->buffers.items[i], &s->buffers.items[i + 1],
                    (--s->buffers.count - i) * sizeof(buffer));
            return true;
        }
    }
    return false;
}

static void drop_idle_buffers(void *made)
{
    sky_speakers *s = made;
    if (!s->context)
        return;
    ALCcontext *outer = enter(s);
    while (drop_an_idle_buffer(s))
        ;
    s->al.alcSetThreadContext(outer);
}

sky_speakers *sky_speakers_of(const sky_project *project)
{
    static const sky_loader locker = {sizeof(sky_speakers), .free = close_device, .trim = drop_idle_buffers};
    return sky_shelf_locker(project, &locker);
}

static void make_sources(sky_speakers *s)
{
    ALCcontext *outer = enter(s);
    s->al.alDistanceModel(AL_NONE); /* a sounding's gain has the distance in it */
    s->al.alGenSources(CHANNELS, s->sources);
    for (int i = 0; i < CHANNELS; i++) {
        s->al.alSourcei(s->sources[i], AL_SOURCE_RELATIVE, AL_TRUE);
        s->al.alSourcef(s->sources[i], AL_MAX_GAIN, LOUDEST_GAIN);
        if (s->is_loopback) /* the same samples, whatever the user's settings */
            s->al.alSourcei(s->sources[i], AL_SOURCE_RESAMPLER_SOFT, LINEAR_RESAMPLER);
    }
    s->al.alcSetThreadContext(outer);
}

static bool open_device(sky_speakers *s)
{
    // clang-format off
    static const ALCint loopback[] = {
        ALC_FREQUENCY, SKY_LOOPBACK_RATE, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
        ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT, ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE, 0,
    };
    // clang-format on
    sky_error unused; /* a game goes on without sound */
    if (!sky_library_load("libopenal.so.1", "libopenal1",
                          (const char *const[]){OPENAL_FUNCTIONS(SKY_LIBRARY_NAME) NULL}, &s->al, &unused))
        return false;
    s->device = s->is_loopback ? s->al.alcLoopbackOpenDeviceSOFT(NULL) : s->al.alcOpenDevice(NULL);
    s->context = s->device ? s->al.alcCreateContext(s->device, s->is_loopback ? loopback : NULL) : NULL;
    if (s->context)
        make_sources(s);
    return s->context;
}

bool sky_speakers_open(sky_speakers *s)
{
    if (!s->state) {
        const sky_str wish = sky_str_of(getenv("SKYWALKER_AUDIO"));
        s->is_loopback = sky_str_is(wish, "null");
        s->state = sky_str_is(wish, "off") ? "off"
                   : !open_device(s)       ? "none"
                   : s->is_loopback        ? "null"
                                           : "device";
    }
    return s->context;
}

const char *sky_speakers_state(const sky_speakers *s)
{
    return s->state ? s->state : "unopened";
}

/* Clips */

/* 0, which plays nothing, without memory. */
static ALuint buffer_of(sky_speakers *s, const sky_clip *clip)
{
    for (size_t i = 0; i < s->buffers.count; i++) {
        if (s->buffers.items[i].serial == clip->serial)
            return s->buffers.items[i].name;
    }
    if (s->buffers.count >= IDLE_BUFFERS)
        drop_an_idle_buffer(s);
    if (!sky_array_push(&s->buffers, (buffer){clip->serial}))
        return 0;
    ALuint *name = &s->buffers.items[s->buffers.count - 1].name;
    s->al.alGenBuffers(1, name);
    s->al.alBufferData(*name, clip->channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, clip->samples,
                       (ALsizei)(clip->frames * (size_t)clip->channels * sizeof(int16_t)), clip->rate);
    return *name;
}

/* Channels */

static void release(sky_speakers *s, int place)
{
    s->al.alSourceStop(s->sources[place]);
    s->al.alSourcei(s->sources[place], AL_BUFFER, 0);
    s->channels[place] = (channel){0};
}

static void tune(sky_speakers *s, int place, const sky_sounding *sounding)
{
    const ALuint source = s->sources[place];
    const bool is_new = s->channels[place].id == 0, has_place = sky_vec3_length(sounding->direction) > 0;
    if (is_new) {
        s->channels[place] = (channel){sounding->id, buffer_of(s, sounding->clip)};
        s->al.alSourcei(source, AL_BUFFER, (ALint)s->channels[place].buffer);
        s->al.alSourcef(source, AL_SEC_OFFSET, (float)sounding->seconds);
    }
    s->al.alSourcef(source, AL_GAIN, fminf(sounding->gain, LOUDEST_GAIN));
    s->al.alSourcef(source, AL_PITCH, sounding->pitch);
    s->al.alSourcei(source, AL_LOOPING, sounding->loops);
    s->al.alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, has_place);
    s->al.alSourcei(source, AL_DIRECT_CHANNELS_SOFT, !has_place);
    s->al.alSource3f(source, AL_POSITION, sounding->direction.x, sounding->direction.y,
                     sounding->direction.z);

    ALint state = 0;
    s->al.alGetSourcei(source, AL_SOURCE_STATE, &state);
    if (sounding->is_held)
        s->al.alSourcePause(source);
    else if (is_new || state == AL_PAUSED)
        s->al.alSourcePlay(source);
}

static int channel_of(const sky_speakers *s, uint64_t id)
{
    int place = 0;
    while (place < PREVIEW && s->channels[place].id != id)
        place++;
    return place;
}

void sky_speakers_sound(sky_speakers *s, const sky_sounding *soundings, size_t count)
{
    assert(count <= SKY_SPEAKER_CHANNELS);
    if (count > 0 ? !sky_speakers_open(s) : !s->context)
        return;
    ALCcontext *outer = enter(s);
    bool goes_on[CHANNELS] = {false};
    for (size_t i = 0; i < count; i++)
        goes_on[channel_of(s, soundings[i].id)] = true;
    for (int place = 0; place < PREVIEW; place++) {
        if (s->channels[place].id && !goes_on[place])
            release(s, place);
    }
    for (size_t i = 0; i < count; i++) {
        const int place = channel_of(s, soundings[i].id);
        if (place < PREVIEW || !soundings[i].is_held)
            tune(s, place < PREVIEW ? place : channel_of(s, 0), &soundings[i]);
    }
    s->al.alcSetThreadContext(outer);
}

void sky_speakers_preview(sky_speakers *s, const sky_sounding *sounding)
{
    if (sounding ? !sky_speakers_open(s) : !s->context)
        return;
    ALCcontext *outer = enter(s);
    release(s, PREVIEW);
    if (sounding)
        tune(s, PREVIEW, sounding);
    s->al.alcSetThreadContext(outer);
}

void sky_speakers_mix(sky_speakers *s, size_t frames)
{
    if (!s->context || !s->is_loopback || frames == 0 || !sky_array_reserve(&s->output, 2 * frames))
        return;
    s->al.alcRenderSamplesSOFT(s->device, s->output.items, (ALCsizei)frames);
    s->output.count = 2 * frames;
}

const float *sky_speakers_output(const sky_speakers *s, size_t *frames)
{
    *frames = s->output.count / 2;
    return s->output.items;
}
