#include "player/window.h"

#include <skywalker/ship.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/report.h"

enum { PIXEL_BYTES = 3, USUAL_REFRESH_RATE = 60 };

/* Where there is no display SDL falls back on a driver that shows nothing, and the game would run unseen. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static cli_status refuse(const char *reason)
{
    cli_fail("cannot open a window: %s", reason);
    fputs("  hint: --check and --capture-frame need no display\n", stderr);
    return CLI_FAILED;
}

/* A window that is to fill the screen starts at that size, since there may be no window manager to do it. */
static void create_window(player_window *window, const SkyGame *game)
{
    SDL_Rect bounds = {SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, game->width, game->height};
    Uint32 flags = SDL_WINDOW_ALLOW_HIGHDPI | (game->resizable ? SDL_WINDOW_RESIZABLE : 0);
    if (game->fullscreen) {
        window->size_to_come = (SDL_Point){game->width, game->height};
        SDL_GetDisplayBounds(0, &bounds);
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    }
    window->window = SDL_CreateWindow(game->name, bounds.x, bounds.y, bounds.w, bounds.h, flags);
}

cli_status player_window_open(player_window *window, const SkyGame *game, bool has_gpu)
{
    SDL_SetHint(SDL_HINT_APP_NAME, game->name);
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    if (!has_gpu)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return refuse(SDL_GetError());
    if (!has_display())
        return refuse("there is no display");

    create_window(window, game);
    if (!window->window)
        return refuse(SDL_GetError());
    if (has_gpu)
        window->renderer =
            SDL_CreateRenderer(window->window, -1, game->vsync ? SDL_RENDERER_PRESENTVSYNC : 0);
    if (!window->renderer)
        window->renderer = SDL_CreateRenderer(window->window, -1, SDL_RENDERER_SOFTWARE);
    return window->renderer ? CLI_OK : refuse(SDL_GetError());
}

void player_window_set_icon(const player_window *window, SkyEngine *engine)
{
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormat(0, SKY_ICON_SIDE, SKY_ICON_SIDE, 32, SDL_PIXELFORMAT_RGBA32);
    if (icon && sky_read_icon(engine, icon->pixels))
        SDL_SetWindowIcon(window->window, icon);
    SDL_FreeSurface(icon);
}

static void drop_frame(player_window *window)
{
    if (window->texture)
        SDL_DestroyTexture(window->texture);
    free(window->pixels);
}

void player_window_close(player_window *window)
{
    drop_frame(window);
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->window)
        SDL_DestroyWindow(window->window);
    *window = (player_window){0};
}

cli_status player_window_fit(player_window *window, int width, int height)
{
    if (width == window->frame_width && height == window->frame_height)
        return CLI_OK;
    drop_frame(window);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                        width, height);
    window->pixels = malloc((size_t)width * height * PIXEL_BYTES);
    window->frame_width = width;
    window->frame_height = height;
    if (window->texture && window->pixels)
        return CLI_OK;
    return cli_fail("cannot show %dx%d pixels: %s", width, height,
                    window->texture ? "out of memory" : SDL_GetError());
}

/* Displays take four bytes a pixel. */
static void upload(const player_window *window)
{
    void *rows;
    int pitch;
    if (SDL_LockTexture(window->texture, NULL, &rows, &pitch) != 0)
        return;
    const Uint8 *from = window->pixels;
    for (int y = 0; y < window->frame_height; y++) {
        Uint32 *row = (Uint32 *)((char *)rows + (size_t)y * pitch);
        for (int x = 0; x < window->frame_width; x++, from += PIXEL_BYTES)
            row[x] = 0xff000000U | (Uint32)from[0] << 16 | (Uint32)from[1] << 8 | from[2];
    }
    SDL_UnlockTexture(window->texture);
}

void player_window_present(player_window *window)
{
    upload(window);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

void player_window_toggle_fullscreen(player_window *window)
{
    bool is_fullscreen = SDL_GetWindowFlags(window->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->window, is_fullscreen ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    if (window->size_to_come.x > 0) {
        SDL_SetWindowSize(window->window, window->size_to_come.x, window->size_to_come.y);
        SDL_SetWindowPosition(window->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
        window->size_to_come = (SDL_Point){0};
    }
}

int player_window_refresh_rate(const player_window *window)
{
    SDL_DisplayMode mode;
    bool is_known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->window), &mode) == 0 &&
                    mode.refresh_rate > 0;
    return is_known ? mode.refresh_rate : USUAL_REFRESH_RATE;
}
