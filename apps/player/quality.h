/* How well frames are drawn: a ladder from the best quality down, and a governor that finds the rung on which
 * this machine keeps up. */
#pragma once
#include <skywalker/player.h>
#include <stdbool.h>

typedef struct player_quality {
    int rung, top;      /* 0 is the best */
    float render_scale; /* that was asked for, or 0 */
    bool is_fixed;      /* by the user */

    int streak;            /* of frames on this rung: above 0 all slow, below 0 all quick */
    double streak_seconds; /* that drawing them took */
    int patience;          /* how many quick frames earn a try of the rung above */
} player_quality;

/* `name` is "low", "medium", "high" or "ultra". The governor never climbs above it. */
player_quality player_quality_start(const char *name, float render_scale, bool is_fixed);

/* Goes straight down to "low", from where a quick machine still climbs back. */
void player_quality_expect_little(player_quality *quality);

/* Takes in how long a frame took to draw. True when that has changed the rung. */
bool player_quality_note(player_quality *quality, double seconds);

/* For a window of this size, which on the lowest rungs may be larger than its frames. */
SkyFrameFormat player_quality_format(const player_quality *quality, int width, int height);
const char *player_quality_name(const player_quality *quality);
