/* The window, which shows the frames that the engine has drawn into memory. */
#pragma once
#include <SDL.h>
#include <skywalker/player.h>

#include "common/command.h"

/* Zero is closed. */
typedef struct player_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture; /* of the frames' size, as `pixels` is */
    void *pixels;
    int frame_width, frame_height;
    SDL_Point size_to_come; /* when it first leaves the full screen that it started on; else zero */
} player_window;

/* Starts SDL's video. Without a GPU, frames reach the screen sooner when they stay clear of OpenGL. Close the
 * window after a failure too. */
cli_status player_window_open(player_window *window, const SkyGame *game, bool has_gpu);
void player_window_close(player_window *window);

/* That of game.json, if it has one. */
void player_window_set_icon(const player_window *window, SkyEngine *engine);

/* Makes `pixels` hold a frame of this size. */
cli_status player_window_fit(player_window *window, int width, int height);

/* Shows `pixels`, stretched over the window. */
void player_window_present(player_window *window);

void player_window_toggle_fullscreen(player_window *window);

/* Of the display that it is on. */
int player_window_refresh_rate(const player_window *window);
