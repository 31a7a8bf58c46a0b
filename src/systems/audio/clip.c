#include "systems/audio/clip.h"

#include <sndfile.h>

#include "base/library.h"
#include "base/number.h"

enum {
    LARGEST_FILE = 1 << 30,
    MOST_SAMPLES = 1 << 28,
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 384000,
    BLOCK = 4096
};

#define SNDFILE_FUNCTIONS(X) X(sf_open_virtual) X(sf_readf_float) X(sf_close)

typedef struct sndfile_api {
    SNDFILE_FUNCTIONS(SKY_LIBRARY_MEMBER)
} sndfile_api;

/* A file in memory, as libsndfile reads one */

typedef struct cursor {
    sky_str bytes;
    sf_count_t at;
} cursor;

static sf_count_t get_length(void *data)
{
    return (sf_count_t)((cursor *)data)->bytes.size;
}

static sf_count_t seek(sf_count_t offset, int whence, void *data)
{
    cursor *c = data;
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? c->at : get_length(c);
    return c->at = from + SKY_CLAMP(offset, -from, get_length(c) - from);
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *data)
{
    cursor *c = data;
    count = SKY_CLAMP(count, 0, get_length(c) - c->at);
    memcpy(to, c->bytes.data + c->at, (size_t)count);
    c->at += count;
    return count;
}

static sf_count_t tell(void *data)
{
    return ((cursor *)data)->at;
}

/* Decoding */

static bool fail_damaged(const char *path, const char *reason, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ASSET, "%s cannot be played: %s", path, reason);
    return sky_hint(err, "export it again as WAV, MP3, FLAC or Ogg");
}

static int16_t to_sample(float level)
{
    return (int16_t)(isnan(level) ? 0 : SKY_CLAMP(roundf(level * 32768), INT16_MIN, INT16_MAX));
}

/* More than two channels are mixed into one. */
static void convert(int16_t *to, const float *from, size_t frames, int channels)
{
    const size_t merged = channels > 2 ? (size_t)channels : 1;
    for (size_t i = 0; i < frames * (size_t)channels / merged; i++) {
        float sum = 0;
        for (size_t k = 0; k < merged; k++)
            sum += from[i * merged + k];
        to[i] = to_sample(sum / (float)merged);
    }
}

/* The length in a header is not to be trusted, so this reads to the end. */
static bool decode(sky_clip *clip, const sndfile_api *api, SNDFILE *file, int channels, const char *path,
                   sky_error *err)
{
    SKY_ARRAY(int16_t) samples = {0};
    float block[BLOCK];
    bool ok = true;
    for (sf_count_t frames; ok && (frames = api->sf_readf_float(file, block, BLOCK / channels)) > 0;) {
        const size_t count = samples.count + (size_t)frames * (size_t)clip->channels;
        ok = (count <= MOST_SAMPLES ||
              sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "%s has more than %d samples", path, MOST_SAMPLES)) &&
             (sky_array_reserve(&samples, count) || sky_fail_memory(err));
        if (ok) {
            convert(samples.items + samples.count, block, (size_t)frames, channels);
            samples.count = count;
        }
    }
    clip->samples = samples.items;
    clip->frames = samples.count / (size_t)clip->channels;
    return ok && (clip->frames > 0 || fail_damaged(path, "it has no samples", err));
}

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    sndfile_api api;
    if (!sky_library_load("libsndfile.so.1", "libsndfile1",
                          (const char *const[]){SNDFILE_FUNCTIONS(SKY_LIBRARY_NAME) NULL}, &api, err))
        return false;
    SF_INFO info = {0};
    cursor source = {loading->bytes};
    SNDFILE *file = api.sf_open_virtual(&(SF_VIRTUAL_IO){get_length, seek, read_bytes, NULL, tell}, SFM_READ,
                                        &info, &source);
    if (!file)
        return fail_damaged(loading->path,
                            loading->bytes.size > 0 ? "it is damaged, or in another format" : "it is empty",
                            err);
    sky_clip *clip = made;
    *clip = (sky_clip){
        .channels = info.channels == 2 ? 2 : 1, .rate = info.samplerate, .serial = loading->serial};
    bool is_plausible = info.channels >= 1 && info.channels <= BLOCK && info.samplerate >= LOWEST_RATE &&
                        info.samplerate <= HIGHEST_RATE;
    bool ok = is_plausible ? decode(clip, &api, file, info.channels, loading->path, err)
                           : fail_damaged(loading->path, "its sample rate is not from 1,000 to 384,000", err);
    api.sf_close(file);
    return ok;
}

static void unload(void *made)
{
    free(((sky_clip *)made)->samples);
}

const sky_clip *sky_clip_get(const sky_project *project, sky_str reference, sky_error *err)
{
    static const sky_loader loader = {sizeof(sky_clip), LARGEST_FILE, load, unload};
    return sky_shelf_get(project, &loader, reference, err);
}

/* Writing */

static void put_number(sky_buf *out, size_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        sky_buf_put(out, (char)(number >> 8 * i));
}

void sky_clip_write_wav(sky_buf *out, const sky_clip *clip)
{
    enum { HEADER_AFTER_SIZE = 36, FORMAT_SIZE = 16, PCM = 1, BITS = 16 };
    const size_t frame_size = (size_t)clip->channels * sizeof(int16_t), size = clip->frames * frame_size;
    sky_buf_puts(out, "RIFF");
    put_number(out, HEADER_AFTER_SIZE + size, 4);
    sky_buf_puts(out, "WAVEfmt ");
    put_number(out, FORMAT_SIZE, 4);
    put_number(out, PCM, 2);
    put_number(out, (size_t)clip->channels, 2);
    put_number(out, (size_t)clip->rate, 4);
    put_number(out, (size_t)clip->rate * frame_size, 4);
    put_number(out, frame_size, 2);
    put_number(out, BITS, 2);
    sky_buf_puts(out, "data");
    put_number(out, size, 4);
    for (size_t i = 0; i < size / sizeof(int16_t); i++)
        put_number(out, (uint16_t)clip->samples[i], 2);
}

sky_json *sky_clip_stats(sky_arena *arena, const sky_clip *clip)
{
    const size_t count = clip->frames * (size_t)clip->channels;
    double peak = 0, energy = 0;
    for (size_t i = 0; i < count; i++) {
        const double level = clip->samples[i] / 32768.0;
        peak = fmax(peak, fabs(level));
        energy += level * level;
    }
    sky_json *stats = sky_json_object(arena);
    sky_json_add(stats, "seconds", sky_json_number(arena, sky_round_decimals(sky_clip_seconds(clip), 3)));
    sky_json_add(stats, "sampleRate", sky_json_number(arena, clip->rate));
    sky_json_add(stats, "channels", sky_json_number(arena, clip->channels));
    sky_json_add(stats, "peak", sky_json_number(arena, sky_round_decimals(peak, 3)));
    sky_json_add(stats, "rms", sky_json_number(arena, sky_round_decimals(sqrt(energy / (double)count), 3)));
    return stats;
}
