#include "systems/audio/synth.h"

#define LOOP_BLEND 0.25 /* seconds */

const char *const sky_tone_names[] = {"coin",  "jump", "hit",  "explosion", "laser", "powerup",
                                      "click", "blip", "step", "whoosh",    "win",   "lose",
                                      "wind",  "rain", "fire", "hum",       NULL};

const sky_tone sky_tones[] = {
    {SKY_WAVE_SQUARE, 988, 0.002, 0.08, 0.25, .jump = 5, .jump_every = 0.07, .lowpass = 7000},
    {SKY_WAVE_SQUARE, 240, 0.004, 0.07, 0.14, .slide = 7, .lowpass = 3500},
    {SKY_WAVE_SAW, 320, 0.001, 0.02, 0.16, .slide = -14, .noise = 0.5, .lowpass = 3000},
    {SKY_WAVE_NOISE, 2400, 0.004, 0.12, 1.2, .slide = -3, .lowpass = 1100},
    {SKY_WAVE_SAW, 1700, 0.002, 0.05, 0.17, .slide = -11, .lowpass = 8000},
    {SKY_WAVE_TRIANGLE, 330, 0.01, 0.3, 0.25, .slide = 3.2, .vibrato = 1.5, .vibrato_rate = 18},
    {SKY_WAVE_TRIANGLE, 1500, 0.001, 0.004, 0.03, .slide = -20, .noise = 0.1},
    {SKY_WAVE_SQUARE, 660, 0.003, 0.04, 0.05, .lowpass = 4000},
    {SKY_WAVE_NOISE, 1800, 0.003, 0.01, 0.1, .lowpass = 700},
    {SKY_WAVE_NOISE, 3000, 0.16, 0.03, 0.28, .slide = 3, .lowpass = 2200, .highpass = 350},
    {SKY_WAVE_SQUARE, 392, 0.005, 0.5, 0.5, .jump = 5, .jump_every = 0.14, .vibrato = 0.15, .vibrato_rate = 6,
     .lowpass = 4500},
    {SKY_WAVE_TRIANGLE, 392, 0.005, 0.6, 0.5, .jump = -3, .jump_every = 0.2, .vibrato = 0.3,
     .vibrato_rate = 6},
    {SKY_WAVE_NOISE, 20000, .sustain = 6, .tremolo = 0.7, .tremolo_rate = 1.0 / 3, .lowpass = 420,
     .highpass = 60, .loops = true},
    {SKY_WAVE_NOISE, 30000, .sustain = 3, .crackle = 70, .lowpass = 5500, .highpass = 700, .loops = true},
    {SKY_WAVE_NOISE, 260, .sustain = 4, .tremolo = 0.3, .tremolo_rate = 1.5, .crackle = 11, .lowpass = 3500,
     .loops = true},
    {SKY_WAVE_SAW, 60, .sustain = 2, .tremolo = 0.15, .tremolo_rate = 3, .lowpass = 500, .loops = true},
};

_Static_assert(SKY_COUNT(sky_tone_names) == SKY_COUNT(sky_tones) + 1, "each has a name");

bool sky_tape_create(sky_tape *tape, double seconds)
{
    tape->count = (size_t)fmax(round(seconds * SKY_SYNTH_RATE), 1);
    return (tape->samples = calloc(tape->count, sizeof(float)));
}

static double hiss(sky_random *random)
{
    return 2.0 * sky_random_unit(random) - 1;
}

/* `held` is the level of noise, which changes once in a period. */
static double wave_at(sky_wave wave, double phase, double held)
{
    switch (wave) {
    case SKY_WAVE_SINE:
        return sky_sin(2 * SKY_PI * phase);
    case SKY_WAVE_TRIANGLE:
        return 1 - 4 * fabs(phase - 0.5);
    case SKY_WAVE_SQUARE:
        return phase < 0.5 ? 1 : -1;
    case SKY_WAVE_SAW:
        return 2 * phase - 1;
    case SKY_WAVE_NOISE:
        break;
    }
    return held;
}

/* It stops jumping when it begins to fade. */
static double frequency_at(const sky_tone *tone, double time)
{
    const double jumps =
        tone->jump_every > 0 ? floor(fmin(time, tone->attack + tone->sustain) / tone->jump_every) : 0;
    const double bend =
        tone->vibrato > 0 ? tone->vibrato * sky_sin(2 * SKY_PI * tone->vibrato_rate * time) : 0;
    const double octaves = tone->slide * time + (tone->jump * jumps + bend) / 12;
    return fmin(tone->frequency * (octaves == 0 ? 1 : sky_pow(2, octaves)), SKY_SYNTH_RATE);
}

/* A loop runs on for a while past its end, where the tape wraps. Noise adds up by power, and tones by level.
 */
static double envelope_at(const sky_tone *tone, double time)
{
    const double seconds = sky_tone_seconds(tone), blend = fmin(LOOP_BLEND, seconds);
    if (tone->loops) {
        const double share = SKY_CLAMP(fmin(time, seconds + blend - time) / blend, 0, 1);
        return tone->wave == SKY_WAVE_NOISE ? sqrt(share) : share;
    }
    const double left = tone->decay > 0 ? fmin((seconds - time) / tone->decay, 1) : 1;
    return time < tone->attack ? time / tone->attack : left * left;
}

/* The share of the way to its input that a one-pole filter goes with each sample. */
static double filter_share(double cutoff)
{
    return 1 - sky_exp(-2 * SKY_PI * cutoff / SKY_SYNTH_RATE);
}

void sky_tape_add(sky_tape *tape, const sky_tone *tone, double start, double volume, sky_random *random)
{
    const double seconds = sky_tone_seconds(tone),
                 low_share = tone->lowpass > 0 ? filter_share(tone->lowpass) : 1;
    const double rumble_share = filter_share(tone->highpass);
    const size_t first = (size_t)(start * SKY_SYNTH_RATE);
    const size_t count = (size_t)((seconds + (tone->loops ? fmin(LOOP_BLEND, seconds) : 0)) * SKY_SYNTH_RATE);
    double phase = 0, held = hiss(random), pop = 0, low[2] = {0}, rumble = 0;
    for (size_t i = 0; i < count; i++) {
        const double time = (double)i / SKY_SYNTH_RATE;
        phase += frequency_at(tone, time) / SKY_SYNTH_RATE;
        if (phase >= 1) {
            phase -= 1;
            held = hiss(random);
        }
        pop = sky_random_unit(random) < tone->crackle / SKY_SYNTH_RATE ? 6 * fabs(hiss(random)) : pop * 0.985;
        const double level =
            wave_at(tone->wave, phase, held) * (1 - tone->noise) + hiss(random) * (tone->noise + pop);
        low[0] += (level - low[0]) * low_share;
        low[1] += (low[0] - low[1]) * low_share;
        rumble += (low[1] - rumble) * rumble_share;
        const double swell =
            tone->tremolo > 0
                ? 1 - tone->tremolo * (0.5 + 0.5 * sky_sin(2 * SKY_PI * tone->tremolo_rate * time))
                : 1;
        tape->samples[(first + i) % tape->count] +=
            (float)((low[1] - rumble) * envelope_at(tone, time) * swell * volume);
    }
}

sky_clip sky_tape_finish(sky_tape *tape, double peak)
{
    sky_clip clip = {malloc(tape->count * sizeof(int16_t)), tape->count, 1, SKY_SYNTH_RATE};
    double loudest = 1e-9;
    for (size_t i = 0; i < tape->count; i++)
        loudest = fmax(loudest, fabsf(tape->samples[i]));
    for (size_t i = 0; clip.samples && i < tape->count; i++)
        clip.samples[i] = (int16_t)round(SKY_CLAMP(tape->samples[i] / loudest * peak, -1, 1) * INT16_MAX);
    free(tape->samples);
    *tape = (sky_tape){0};
    return clip;
}
