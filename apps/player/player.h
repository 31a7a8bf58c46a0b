/* A game that is being played. */
#pragma once
#include "player/gamepads.h"
#include "player/keyboard.h"
#include "player/quality.h"
#include "player/window.h"

typedef struct player {
    SkyEngine *engine;
    const cli_options *options;
    SkyGame game; /* as the flags have changed it */
    player_quality quality;

    player_window window;
    player_keyboard keyboard;
    player_gamepads pads;
    bool is_over;
    bool is_away;    /* we have paused the play, because the window lost the focus */
    bool is_damaged; /* the window has to be drawn again, even then */
} player;

/* Both take a play that has just started. The first ends when the game or its player quits: loop.c */
cli_status player_play(player *p);

/* And this one writes a frame to a file, with no window: capture.c */
cli_status player_capture(player *p);

/* Acts on all that has happened to the window and the devices: events.c */
void player_handle_events(player *p);
