#include <inttypes.h>
#include <skywalker/movie.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"
#include "interrupt.h"
#include "progress.h"

enum { MOST_SETTINGS = CLI_MAX_FLAGS + CLI_MAX_REPEATS, LOGGED_STEPS = 10, DAY = 24 * 3600 };

typedef struct settings {
    SkyMovieSetting items[MOST_SETTINGS];
    char *texts[MOST_SETTINGS]; /* to free */
    size_t count;
    bool failed;
} settings;

static PRINTF_LIKE(3) void add_setting(settings *list, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char **text = &list->texts[list->count];
    if (vasprintf(text, format, arguments) >= 0)
        list->items[list->count++] = (SkyMovieSetting){name, *text};
    else
        list->failed = true;
    va_end(arguments);
}

/* The tool would start a relative path at the project. */
static void add_path(settings *list, const char *name, const char *path)
{
    char here[PATH_MAX];
    bool is_relative = path[0] != '/' && getcwd(here, sizeof here);
    add_setting(list, name, "%s%s%s", is_relative ? here : "", is_relative ? "/" : "", path);
}

static void add_flag(settings *list, const cli_flag *flag, const cli_options *options)
{
    const void *member = (const char *)options + flag->offset;
    if (flag->kind == CLI_SWITCH)
        add_setting(list, flag->argument, "true");
    else if (flag->kind == CLI_NUMBER)
        add_setting(list, flag->argument, "%d", *(const int *)member);
    else if (flag->kind == CLI_REAL)
        add_setting(list, flag->argument, "%.17g", *(const double *)member);
    else
        add_setting(list, flag->argument, "%s", *(const char *const *)member);
}

static void gather(settings *list, const cli_options *options, const char *replay)
{
    for (size_t i = 0; cli_movie.flags[i]; i++)
        if (cli_movie.flags[i]->argument && options->given[i])
            add_flag(list, cli_movie.flags[i], options);
    for (size_t i = 0; i < options->movie.outputs.count; i++)
        add_path(list, "outputs", options->movie.outputs.items[i]);
    if (replay)
        add_path(list, "replay", replay);
    if (options->movie.sketch)
        add_setting(list, "debug_view", "sketch");
}

typedef struct watcher {
    cli_progress bar;
    bool logs;      /* a line now and then, where there can be no bar */
    uint64_t steps; /* that have been logged */
} watcher;

static int show_progress(void *context, uint64_t done, uint64_t frames)
{
    watcher *w = context;
    cli_progress_draw(&w->bar, done, frames, " frames");
    if (w->logs && done * LOGGED_STEPS / frames > w->steps) {
        w->steps = done * LOGGED_STEPS / frames;
        fprintf(stderr, "%" PRIu64 "/%" PRIu64 " frames\n", done, frames);
    }
    return !cli_is_interrupted();
}

static cli_status film(SkyEngine *engine, const cli_options *options, const settings *list)
{
    watcher w = {cli_progress_start(!options->quiet, 0)};
    w.logs = !options->quiet && !w.bar.is_shown;
    cli_catch_interrupts();
    const SkyReply *reply =
        sky_render_movie(engine, options->operands[1], list->items, list->count, show_progress, &w);
    cli_progress_erase(&w.bar);
    if (options->json)
        puts(reply->json);
    if (options->json || options->quiet || reply->failed)
        return cli_settle(reply);
    puts(reply->text); /* which has the warnings */
    sky_reply_free(reply);
    return CLI_OK;
}

static bool is_replay(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && strcmp(ending, ".replay") == 0;
}

static cli_status open_and_film(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    const char *replay = is_replay(options->operands[0]) ? cli_operand_path(options, path) : NULL;
    if (!replay && cli_open_operand(engine, options) != CLI_OK)
        return CLI_FAILED;
    settings list = {0};
    gather(&list, options, options->movie.replay ? options->movie.replay : replay);
    cli_status status = list.failed ? cli_fail("out of memory") : film(engine, options, &list);
    for (size_t i = 0; i < list.count; i++)
        free(list.texts[i]);
    return status;
}

static cli_status movie(const cli_options *options)
{
    cli_status status = cli_with_engine(options, open_and_film);
    cli_pass_on_interrupt();
    return status;
}

const cli_command cli_movie = {
    .name = "movie",
    .operands = {"SCENE", "[JSON]"},
    .summary = "Render a scene, its play or a replay as frames or video",
    .details = "SCENE may also be a .replay file. JSON has arguments of the tool movie_render, such as a\n"
               "camera's keys or shots, and a flag overrides it. Video needs ffmpeg.",
    .flags = LIST(
        cli_flag,
        FLAG("--output", TEXTS(movie.outputs, "PATH"),
             "A folder, name_####.png, an .mp4 or a .mov; repeatable", .short_name = "-o"),
        FLAG("--simulate", SWITCH(movie.simulate), "Film the game as it plays", .argument = "simulate"),
        FLAG("--replay", TEXT(movie.replay, "FILE"), "Film this replay"),
        FLAG("--camera-entity", TEXT(movie.camera, "NAME"), "Look through this camera",
             .argument = "camera_entity"),
        FLAG("--start", REAL(movie.start, "SECONDS", 0, DAY), "Where the movie begins", .argument = "start"),
        FLAG("--end", REAL(movie.end, "SECONDS", 0, DAY), "Where it ends", .argument = "end"),
        FLAG("--duration", REAL(movie.duration, "SECONDS", 0, DAY),
             "Or how long it lasts (default: the replay's, the camera's, or 5)", .argument = "duration"),
        FLAG("--fps", NUMBER(movie.fps, 1, 120), "Frames a second (default 24)", .argument = "fps"),
        FLAG("--resolution", TEXT(movie.resolution, "SIZE"), "720p, 1080p, 1440p or 4k (default 1080p)",
             .choices = LIST(char, "720p", "1080p", "1440p", "4k"), .argument = "resolution"),
        FLAG("--width", NUMBER(width, 2, CLI_MAX_SIDE), "In pixels", .argument = "width"),
        FLAG("--height", NUMBER(height, 2, CLI_MAX_SIDE), "In pixels", .argument = "height"),
        FLAG("--samples", NUMBER(samples, 1, 256), "Anti-aliasing samples for each pixel (default 8)",
             .argument = "samples"),
        FLAG("--shutter", REAL(movie.shutter, "PART", 0, 1), "Motion blur, over this part of a frame's time",
             .argument = "shutter"),
        FLAG("--shutter-samples", NUMBER(movie.shutter_samples, 1, 256),
             "Pictures in a blurred frame (default 8)", .argument = "shutter_samples"),
        FLAG("--quality", TEXT(movie.quality, "LEVEL"), "full, balanced or fast",
             .choices = LIST(char, "full", "balanced", "fast"), .argument = "quality"),
        FLAG("--clay", SWITCH(movie.clay), "Draw every surface plain and grey", .argument = "clay"),
        FLAG("--codec", TEXT(movie.codec, "NAME"), "h264, hevc, prores, prores4444 or png",
             .choices = LIST(char, "h264", "hevc", "prores", "prores4444", "png"), .argument = "codec"),
        FLAG("--bitrate", REAL(movie.bitrate, "MBPS", 0, 2000), "Of h264 and hevc",
             .argument = "bitrate_mbps"),
        FLAG("--resume", SWITCH(movie.resume), "Keep the PNG frames that are there already",
             .argument = "resume"),
        FLAG("--quiet", SWITCH(quiet), "Show no progress and no summary"),
        FLAG("--json", SWITCH(json), "Print the result as JSON"),
        FLAG("--sketch", SWITCH(movie.sketch), "Not drawn here: it gives the final picture"),
        FLAG("--warmup", NUMBER(movie.warmup, 0, INT_MAX), "No effect", .argument = "warmup"),
        FLAG("--sequence", TEXT(movie.sequence, "FILE"), "Film this cutscene: its path, or its entity",
             .argument = "sequence"),
        &cli_found_project_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "scenes/main.sky.json --simulate --duration 10 -o trailer.mp4",
    .run = movie,
};
