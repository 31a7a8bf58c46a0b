/* The game in its window: events, ticks and a frame, over and over. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/pace.h"
#include "common/report.h"
#include "player/player.h"

/* Between two looks at a window that shows nothing new. */
#define IDLE_SECONDS 0.016

enum { TRIAL_SIDE = 16, MOST_TOLD = 16 * 1024 };

typedef struct show {
    player *player;
    double start, frame_due;
    long frames;
    char told[MOST_TOLD]; /* the warnings so far, which every frame would repeat */
} show;

static void warn_once(show *s, const char *lines)
{
    for (size_t size; *lines; lines += size) {
        size = strcspn(lines, "\n") + 1;
        size_t used = strlen(s->told);
        if (!memmem(s->told, used, lines, size) && used + size < MOST_TOLD)
            cli_warn(memcpy(s->told + used, lines, size));
    }
}

/* A tiny frame starts OpenGL, so that the window does not open only to stay black, or to close again. */
static cli_status try_renderer(show *s, bool *has_gpu)
{
    const player *p = s->player;
    const SkyFrameFormat format = {TRIAL_SIDE, TRIAL_SIDE, 1, SKY_DETAIL_FAST};
    const SkyReply *reply = sky_draw_frame(p->engine, &format, NULL);
    if (reply->failed)
        return cli_settle(reply);
    *has_gpu = !strstr(reply->text, "llvmpipe") && !strstr(reply->text, "softpipe");
    if (p->options->player.verbose)
        fprintf(stderr, "drawing with %s\n", reply->text);
    sky_reply_free(reply);
    return CLI_OK;
}

static SkyFrameFormat format_of(const player *p)
{
    int width = 1, height = 1;
    SDL_GetRendererOutputSize(p->window.renderer, &width, &height);
    return player_quality_format(&p->quality, width, height);
}

static cli_status draw(show *s, const SkyFrameFormat *format)
{
    player *p = s->player;
    if (player_window_fit(&p->window, format->width, format->height) != CLI_OK)
        return CLI_FAILED;
    double start = cli_now();
    const SkyReply *reply = sky_draw_frame(p->engine, format, p->window.pixels);
    if (reply->failed)
        return cli_settle(reply);
    double seconds = cli_now() - start;
    warn_once(s, reply->warnings);
    sky_reply_free(reply);

    player_window_present(&p->window);
    p->is_damaged = false;
    s->frames++;
    if (player_quality_note(&p->quality, seconds) && p->options->player.verbose)
        fprintf(stderr, "a frame took %.0f ms, so the quality is now %s\n", seconds * 1000,
                player_quality_name(&p->quality));
    return CLI_OK;
}

/* An agent can change what a paused game shows. */
static bool needs_frame(const player *p)
{
    return !(SDL_GetWindowFlags(p->window.window) & SDL_WINDOW_MINIMIZED) &&
           (!p->is_away || p->is_damaged || p->options->socket);
}

/* Where the display makes frames wait this has nothing left to do, since it aims a little faster. */
static double frame_seconds(const player *p)
{
    if (p->options->player.display_hz)
        return 1.0 / p->options->player.display_hz;
    return p->game.vsync ? 0.98 / player_window_refresh_rate(&p->window) : 0;
}

static void rest(show *s, double frame_length)
{
    double now = cli_now();
    s->frame_due = SDL_max(s->frame_due + frame_length, now);
    if (s->frame_due > now)
        nanosleep(&(struct timespec){.tv_nsec = (long)((s->frame_due - now) * 1e9)}, NULL);
}

static bool is_over(const show *s)
{
    const player *p = s->player;
    double limit = p->options->player.quit_after;
    return p->is_over || sky_quit_is_requested(p->engine) || (limit > 0 && cli_now() - s->start >= limit);
}

static cli_status run(show *s)
{
    player *p = s->player;
    s->start = s->frame_due = cli_now();
    cli_pace pace = {s->start - CLI_TICK_SECONDS}; /* so that the first frame comes after `on start` */
    for (player_handle_events(p); !is_over(s); player_handle_events(p)) {
        const SkyFrameFormat format = format_of(p);
        sky_input_viewport(p->engine, format.width, format.height);
        cli_keep_pace(&pace, p->engine);
        bool draws = needs_frame(p);
        if (draws && draw(s, &format) != CLI_OK)
            return CLI_FAILED;
        rest(s, draws ? frame_seconds(p) : IDLE_SECONDS);
    }
    if (p->options->player.verbose)
        fprintf(stderr, "%ld frames in %.1f s, the last at %s quality\n", s->frames, cli_now() - s->start,
                player_quality_name(&p->quality));
    return CLI_OK;
}

cli_status player_play(player *p)
{
    show s = {p};
    bool has_gpu = false;
    signal(SIGPIPE, SIG_IGN);
    cli_status status = try_renderer(&s, &has_gpu);
    if (status == CLI_OK)
        status = player_window_open(&p->window, &p->game, has_gpu);
    if (status == CLI_OK) {
        player_window_set_icon(&p->window, p->engine);
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
            fprintf(stderr, "warning: gamepads will not work: %s\n", SDL_GetError());
        if (!has_gpu)
            player_quality_expect_little(&p->quality);
        status = run(&s);
    }
    player_gamepads_close(&p->pads);
    player_window_close(&p->window);
    SDL_Quit();
    return status;
}
