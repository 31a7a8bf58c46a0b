/* Sounds made from numbers. The same numbers give the same samples on every machine. */
#pragma once
#include "base/random.h"
#include "systems/audio/clip.h"

enum { SKY_SYNTH_RATE = 44100 };

typedef enum sky_wave {
    SKY_WAVE_SINE,
    SKY_WAVE_TRIANGLE,
    SKY_WAVE_SQUARE,
    SKY_WAVE_SAW,
    SKY_WAVE_NOISE
} sky_wave;

/* Times are in seconds, and pitches in hertz. Zero leaves an effect out. */
typedef struct sky_tone {
    sky_wave wave;
    double frequency;
    double attack, sustain, decay;
    double slide;                 /* octaves in a second */
    double jump, jump_every;      /* semitones, and how often it takes them */
    double vibrato, vibrato_rate; /* semitones */
    double tremolo, tremolo_rate; /* a share of its volume */
    double noise;                 /* the share of noise in it */
    double crackle;               /* pops in a second */
    double lowpass, highpass;
    bool loops; /* its end is blended into its start, in place of an attack and a decay */
} sky_tone;

/* Samples that tones are added to. What runs past the end comes in at the start, so music loops. */
typedef struct sky_tape {
    float *samples;
    size_t count;
} sky_tape;

/* The length of a tape for it alone. */
static inline double sky_tone_seconds(const sky_tone *tone)
{
    return tone->attack + tone->sustain + tone->decay;
}

/* False without memory. */
SKY_MUST_CHECK bool sky_tape_create(sky_tape *tape, double seconds);
void sky_tape_add(sky_tape *tape, const sky_tone *tone, double start, double volume, sky_random *random);

/* Frees the tape, and gives a clip with this peak, whose samples are to be freed. NULL samples without
 * memory. */
sky_clip sky_tape_finish(sky_tape *tape, double peak);

/* Ready-made tones, in the same order. The names end in NULL. */
extern const char *const sky_tone_names[];
extern const sky_tone sky_tones[];

/* Music: tune.c */

extern const char *const sky_scale_names[];

typedef struct sky_tune {
    size_t scale;
    double root;  /* in hertz */
    double tempo; /* beats in a minute */
    int bars;
    bool has_drums;
} sky_tune;

static inline double sky_tune_seconds(const sky_tune *tune)
{
    return tune->bars * 4 * 60 / tune->tempo;
}

/* Fills a tape of that length with a loop: chords, a bass, a melody that the generator makes up, and drums.
 */
void sky_tape_add_tune(sky_tape *tape, const sky_tune *tune, sky_random *random);
