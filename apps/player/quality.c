#include "player/quality.h"

#include <string.h>

#include "common/command.h"

/* With the ticks and the window's own work, a slow frame means fewer than 30 in a second. */
#define SLOW_SECONDS 0.028
#define QUICK_SECONDS 0.011

/* A hitch, such as loading a model, must not cost a rung. */
#define SLOW_STREAK_SECONDS 0.25
enum { SLOW_STREAK = 3 };

enum { FIRST_PATIENCE = 30, MOST_PATIENCE = 60 * 60 * 10 };

enum { ULTRA, HIGH, MEDIUM, LOW };

static const struct rung {
    const char *name;
    int detail, samples;
    float render_scale;
    int most_rows; /* of a frame, which the window then stretches */
} ladder[] = {
    [ULTRA] = {"ultra", SKY_DETAIL_FULL, 8, 1, CLI_MAX_SIDE},
    [HIGH] = {"high", SKY_DETAIL_FULL, 4, 0, CLI_MAX_SIDE},
    [MEDIUM] = {"medium", SKY_DETAIL_BALANCED, 2, 0.85f, CLI_MAX_SIDE},
    [LOW] = {"low", SKY_DETAIL_FAST, 1, 0.67f, CLI_MAX_SIDE},
    {"lower", SKY_DETAIL_FAST, 1, 0.5f, 1080},
    {"very low", SKY_DETAIL_FAST, 1, 0.4f, 720},
    {"lowest", SKY_DETAIL_FAST, 1, 0.4f, 540},
};

enum { BOTTOM = sizeof ladder / sizeof ladder[0] - 1 };

player_quality player_quality_start(const char *name, float render_scale, bool is_fixed)
{
    int top = ULTRA;
    while (top < LOW && strcmp(ladder[top].name, name) != 0)
        top++;
    return (player_quality){top, top, render_scale, is_fixed, .patience = FIRST_PATIENCE};
}

void player_quality_expect_little(player_quality *quality)
{
    if (!quality->is_fixed)
        quality->rung = LOW;
}

static bool move(player_quality *quality, int rungs)
{
    int before = quality->rung, wanted = before + rungs;
    quality->rung = wanted < quality->top ? quality->top : wanted > BOTTOM ? BOTTOM : wanted;
    quality->streak = 0;
    return quality->rung != before;
}

/* Each fall makes the next try come later, so that the picture does not keep changing. */
static bool fall(player_quality *quality)
{
    bool is_far_off = quality->streak_seconds > 3 * SLOW_SECONDS * quality->streak;
    bool has_moved = move(quality, is_far_off ? 2 : 1);
    if (has_moved && quality->patience < MOST_PATIENCE)
        quality->patience *= 2;
    return has_moved;
}

bool player_quality_note(player_quality *quality, double seconds)
{
    if (quality->is_fixed)
        return false;
    int sign = (seconds > SLOW_SECONDS) - (seconds < QUICK_SECONDS);
    if (sign * quality->streak <= 0) {
        quality->streak = 0;
        quality->streak_seconds = 0;
    }
    quality->streak += sign;
    quality->streak_seconds += seconds < 0.1 ? seconds : 0.1;
    if (quality->streak >= SLOW_STREAK && quality->streak_seconds >= SLOW_STREAK_SECONDS)
        return fall(quality);
    return -quality->streak >= quality->patience && move(quality, -1);
}

static int fit_side(double pixels)
{
    return pixels < 1 ? 1 : pixels > CLI_MAX_SIDE ? CLI_MAX_SIDE : (int)(pixels + 0.5);
}

SkyFrameFormat player_quality_format(const player_quality *quality, int width, int height)
{
    const struct rung *rung = &ladder[quality->rung];
    float asked = quality->render_scale;
    bool heeds_scale =
        asked > 0 && (quality->rung == quality->top || rung->render_scale == 0 || asked < rung->render_scale);
    double shrink = height > rung->most_rows ? (double)rung->most_rows / height : 1;
    return (SkyFrameFormat){fit_side(width * shrink), fit_side(height * shrink), rung->samples, rung->detail,
                            heeds_scale ? asked : rung->render_scale};
}

const char *player_quality_name(const player_quality *quality)
{
    return ladder[quality->rung].name;
}
