/* Sounds in memory, and their files. */
#pragma once
#include "assets/shelf.h"
#include "base/json.h"

typedef struct sky_clip {
    int16_t *samples; /* the channels of a frame lie side by side */
    size_t frames;    /* at least 1 */
    int channels;     /* 1 or 2 */
    int rate;         /* frames in a second */
    uint64_t serial;  /* from the shelf */
} sky_clip;

/* As sky_shelf_get. A file that is no sound is invalid_asset. */
const sky_clip *sky_clip_get(const sky_project *project, sky_str reference, sky_error *err);

static inline double sky_clip_seconds(const sky_clip *clip)
{
    return (double)clip->frames / clip->rate;
}

/* Appends a WAV file. */
void sky_clip_write_wav(sky_buf *out, const sky_clip *clip);

/* {seconds, sampleRate, channels, peak, rms} */
sky_json *sky_clip_stats(sky_arena *arena, const sky_clip *clip);
