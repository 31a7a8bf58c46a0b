/* A loop of music, made up from a scale and a seed. */
#include "systems/audio/synth.h"

enum { DEGREES = 7, EIGHTHS = 8, PHRASE_BARS = 2, REST = -99 };

const char *const sky_scale_names[] = {"major", "minor", "dorian", "lydian", NULL};

static const int scales[][DEGREES] = {
    {0, 2, 4, 5, 7, 9, 11}, {0, 2, 3, 5, 7, 8, 10}, {0, 2, 3, 5, 7, 9, 10}, {0, 2, 4, 6, 7, 9, 11}};

/* For each scale, the degrees that four bars stand on. None of their chords is diminished. */
static const int progressions[][4] = {{0, 4, 5, 3}, {0, 5, 2, 6}, {0, 3, 0, 6}, {0, 1, 0, 4}};

typedef struct band {
    sky_tape *tape;
    const sky_tune *tune;
    sky_random *random;
    double eighth; /* in seconds */
} band;

/* Degree 0 is the root, and 7 an octave above. The lowest is -21. */
static double pitch_of(const sky_tune *tune, int degree)
{
    const int raised = degree + 3 * DEGREES, octave = raised / DEGREES - 3;
    return tune->root * sky_pow(2, octave + scales[tune->scale][raised % DEGREES] / 12.0);
}

static void sound(const band *b, int eighth, double volume, sky_tone tone)
{
    sky_tape_add(b->tape, &tone, eighth * b->eighth, volume, b->random);
}

static void accompany(const band *b, int first, int chord)
{
    for (int note = 0; note < 3; note++)
        sound(b, first, 0.13,
              (sky_tone){SKY_WAVE_SAW, pitch_of(b->tune, (chord + 2 * note) % DEGREES), b->eighth,
                         6 * b->eighth, 3 * b->eighth, .lowpass = 900});
    for (int at = 0; at < EIGHTHS; at += 3)
        sound(b, first + at, 0.5,
              (sky_tone){SKY_WAVE_TRIANGLE, pitch_of(b->tune, chord - 2 * DEGREES), 0.005, b->eighth,
                         1.5 * b->eighth});
}

static void drum(const band *b, int eighth)
{
    if (eighth % 4 == 0)
        sound(b, eighth, 0.7, (sky_tone){SKY_WAVE_SINE, 130, 0.002, 0.02, 0.16, .slide = -10});
    else if (eighth % 4 == 2)
        sound(b, eighth, 0.25, (sky_tone){SKY_WAVE_NOISE, 9000, 0.001, 0.01, 0.13, .highpass = 900});
    else
        sound(b, eighth, 0.1, (sky_tone){SKY_WAVE_NOISE, 30000, 0.001, 0, 0.05, .highpass = 6000});
}

/* Degrees above the chord: one of its notes on each strong beat, and steps or rests between. */
static void make_up(int *phrase, int count, sky_random *random)
{
    int degree = 0;
    for (int i = 0; i < count; i++) {
        const int dice = (int)(sky_random_next(random) % 6);
        degree = i % 4 == 0 ? dice / 2 * 2 : degree + (dice % 2 ? 1 : -1);
        phrase[i] = i % 4 != 0 && dice >= 4 ? REST : degree;
    }
}

void sky_tape_add_tune(sky_tape *tape, const sky_tune *tune, sky_random *random)
{
    const band b = {tape, tune, random, 30 / tune->tempo};
    int phrase[PHRASE_BARS * EIGHTHS];
    make_up(phrase, EIGHTHS, random);
    for (int eighth = 0; eighth < tune->bars * EIGHTHS; eighth++) {
        const int chord = progressions[tune->scale][eighth / EIGHTHS % 4],
                  place = eighth % (PHRASE_BARS * EIGHTHS);
        if (place == 0) /* the same call each time, and a new answer */
            make_up(phrase + EIGHTHS, EIGHTHS, random);
        if (eighth % EIGHTHS == 0)
            accompany(&b, eighth, chord);
        if (phrase[place] != REST)
            sound(&b, eighth, 0.17,
                  (sky_tone){SKY_WAVE_SQUARE,
                             pitch_of(tune, (chord + 2) % DEGREES - 2 + phrase[place] + DEGREES), 0.006,
                             b.eighth / 3, 1.2 * b.eighth, .lowpass = 2400});
        if (tune->has_drums)
            drum(&b, eighth);
    }
}
