/* skywalker-player: its flags, and the way from them to a game that has started. */
#include <skywalker/ship.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/color.h"
#include "common/flags.h"
#include "common/generate.h"
#include "common/help.h"
#include "common/native.h"
#include "common/program.h"
#include "common/project.h"
#include "common/report.h"
#include "player/player.h"

static const cli_command command;

static void apply_flags(player *p)
{
    const cli_player_options *flags = &p->options->player;
    SkyGame *game = &p->game;
    game->width = p->options->width ? p->options->width : game->width;
    game->height = p->options->height ? p->options->height : game->height;
    game->fullscreen = flags->fullscreen || (game->fullscreen && !flags->windowed);
    game->vsync = flags->vsync || (game->vsync && !flags->no_vsync);
    game->quit_on_escape |= flags->quit_on_escape;
    p->quality =
        player_quality_start(flags->quality ? flags->quality : game->quality,
                             flags->render_scale > 0 ? (float)flags->render_scale : game->render_scale,
                             flags->quality || flags->render_scale > 0);
}

static void print_log_line(void *context, const char *json, int is_error)
{
    (void)context;
    if (!is_error)
        fprintf(stderr, "%s\n", json);
}

/* Standard output holds the report and nothing else. */
static cli_status check(const player *p, const char *scene)
{
    const SkyFrameFormat format = player_quality_format(&p->quality, p->game.width, p->game.height);
    cli_choose_native(p->engine, p->options);
    const SkyReply *report = sky_check_game(p->engine, scene, p->options->player.check, &format);
    cli_warn(report->warnings);
    puts(report->json);
    cli_status status = report->failed ? cli_fail("%s", report->message) : CLI_OK;
    sky_reply_free(report);
    return status;
}

static cli_status start(const player *p, const char *scene)
{
    const cli_options *options = p->options;
    if (cli_settle(sky_open_game(p->engine, scene)) != CLI_OK ||
        (options->player.user_saves && cli_settle(sky_set_save_folder(p->engine, NULL)) != CLI_OK) ||
        (options->socket && cli_settle(sky_serve_project(p->engine, options->socket, NULL)) != CLI_OK))
        return CLI_FAILED;
    cli_choose_native(p->engine, options);
    sky_set_error_handler(p->engine, cli_show_error, NULL, cli_show_flags(options, stderr));
    return cli_settle(sky_run_tool(p->engine, "sim_control", "{\"action\": \"play\"}", CLI_ACTOR));
}

static cli_status play_project(SkyEngine *engine, const cli_options *options)
{
    if (options->player.bundle && cli_settle(sky_use_bundle(engine, options->player.bundle)) != CLI_OK)
        return CLI_FAILED;
    char path[PATH_MAX];
    if (options->scene && cli_find_scene(options, path) != CLI_OK)
        return CLI_FAILED;
    const char *scene = options->scene ? path : NULL;
    if (options->player.verbose)
        sky_set_message_handler(engine, print_log_line, NULL);

    player p = {engine, options};
    const SkyReply *settings = sky_read_game(engine, &p.game);
    apply_flags(&p);
    if (options->player.check) {
        sky_reply_free(settings); /* the report has any fault in them */
        return check(&p, scene);
    }
    if (cli_settle(settings) != CLI_OK || start(&p, scene) != CLI_OK)
        return CLI_FAILED;
    return options->player.capture ? player_capture(&p) : player_play(&p);
}

static const char *contradiction(const cli_player_options *flags)
{
    return flags->windowed && flags->fullscreen ? "--windowed and --fullscreen"
           : flags->vsync && flags->no_vsync    ? "--vsync and --no-vsync"
           : flags->check && flags->capture     ? "--check and --capture-frame"
                                                : NULL;
}

static cli_status check_folder(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return CLI_OK;
    cli_fail("%s is a file, and a game is a folder", path);
    fputs("  hint: name the project's folder, and choose a scene in it with --scene\n", stderr);
    return CLI_FAILED;
}

/* A copy of this program that has a manifest beside it is a shipped game. */
static void find_bundle(cli_options *options, char folder[PATH_MAX], char project[PATH_MAX])
{
    if (!cli_find_beside_program(SKY_BUNDLE_MANIFEST, folder))
        return;
    strrchr(folder, '/')[1] = '\0';
    cli_project_holds(folder, SKY_BUNDLE_PROJECT, project);
    options->project = project;
    options->player.bundle = folder;
    options->player.user_saves = true;
}

static cli_status run(const cli_options *given)
{
    const cli_player_options *flags = &given->player;
    if (flags->version) {
        printf("%s %s\n", command.name, sky_version());
        return CLI_OK;
    }
    if (contradiction(flags))
        return cli_misuse(&command, NULL, "%s cannot be given together", contradiction(flags));
    if (flags->no_audio)
        setenv("SKYWALKER_AUDIO", "off", true);
    else if (flags->check || flags->capture) /* these run faster than anyone could listen */
        setenv("SKYWALKER_AUDIO", "null", false);

    cli_options options = *given;
    options.project = given->operands[0] ? given->operands[0] : ".";
    char bundle[PATH_MAX], project[PATH_MAX];
    if (!given->operands[0])
        find_bundle(&options, bundle, project);
    return check_folder(options.project) == CLI_OK ? cli_with_engine(&options, play_project) : CLI_FAILED;
}

static const cli_command command = {
    .name = "skywalker-player",
    .operands = {"[PROJECT_DIR]"},
    .summary = "Play a game in a window",
    .details =
        "Whatever the flags leave open comes from the project's game.json. F11 or Alt+Enter fills the\n"
        "screen. Without --quality and --render-scale, the quality drops until frames keep up.",
    .flags = LIST(
        cli_flag, FLAG("--scene", TEXT(scene, "FILE"), "Start in this scene, relative to the project"),
        FLAG("--windowed", SWITCH(player.windowed), "Start in a window"),
        FLAG("--fullscreen", SWITCH(player.fullscreen), "Start on the whole screen"),
        FLAG("--width", NUMBER(width, 1, CLI_MAX_SIDE), "Of the window"),
        FLAG("--height", NUMBER(height, 1, CLI_MAX_SIDE), "Of the window"),
        FLAG("--vsync", SWITCH(player.vsync), "Draw one frame for each refresh of the display"),
        FLAG("--no-vsync", SWITCH(player.no_vsync), "Draw as many frames as the machine can"),
        FLAG("--quality", TEXT(player.quality, "LEVEL"), "low, medium, high or ultra",
             .choices = LIST(char, "low", "medium", "high", "ultra")),
        FLAG("--render-scale", REAL(player.render_scale, "X", 0.33, 1),
             "Draw the world at 0.33 to 1 times the window's size"),
        FLAG("--display-hz", NUMBER(player.display_hz, 30, 240),
             "Frames a second (default: the display's, or 60 for a capture)"),
        FLAG("--quit-on-escape", SWITCH(player.quit_on_escape), "End the game when Escape is pressed"),
        FLAG("--quit-after", REAL(player.quit_after, "SECONDS", 0.001, 1e9), "End the game after this long"),
        FLAG("--no-audio", SWITCH(player.no_audio), "Make no sound"),
        FLAG("--user-saves", SWITCH(player.user_saves), "Keep saves in $XDG_DATA_HOME/GAMEID/saves"),
        FLAG("--agent-socket", TEXT(socket, "PATH"), "Let agents call tools on the running game"),
        FLAG("--capture-frame", TEXT(player.capture, "PNG"), "Write one frame and quit; needs no display"),
        FLAG("--frames", NUMBER(player.frames, 1, INT_MAX), "Which frame that is", .fallback = "90"),
        FLAG("--check", NUMBER(player.check, 1, INT_MAX), "Play N ticks with no window, and report as JSON",
             .implied = "120"),
        &cli_native_flag, &cli_mount_flag, &cli_allow_native_flag, &cli_color_flag,
        FLAG("--verbose", SWITCH(player.verbose), "Show log lines, the renderer and changes of quality"),
        FLAG("--version", SWITCH(player.version), "Print the version")),
    .example = "examples/hello_sky --quit-on-escape",
    .run = run,
    .is_program = true,
};

int main(int argc, char **argv)
{
    char **words = argv + (argc > 0);
    if (words[0] && strcmp(words[0], CLI_GENERATE) == 0)
        return cli_exit_status(cli_generate(words + 1, LIST(cli_command, &command)));
    if (cli_asks_for_help(words)) {
        cli_print_help(&command);
        return cli_exit_status(CLI_OK);
    }
    cli_options options;
    cli_status status = cli_parse(&command, words, &options);
    return cli_exit_status(status == CLI_OK ? command.run(&options) : status);
}
