#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "commands.h"
#include "common/pace.h"
#include "common/project.h"
#include "common/report.h"
#include "signals.h"

#define DEFAULT_SCENE "scenes/main.sky.json"

/* The descriptors that can end the server. The lifeline is -1 when there is none. */
enum { SIGNALS, LIFELINE, ENDING_COUNT };

static bool has_ended(int input)
{
    char ignored[4096];
    if (!cli_is_readable(input))
        return false;
    ssize_t size = read(input, ignored, sizeof ignored);
    return size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR);
}

static void run_until_ended(SkyEngine *engine, const int endings[ENDING_COUNT])
{
    cli_pace pace = {cli_now()};
    while (!cli_is_readable(endings[SIGNALS]) && !has_ended(endings[LIFELINE])) {
        cli_keep_pace(&pace, engine);
        if (!pace.is_behind)
            sky_wait_for_work(engine, endings, ENDING_COUNT);
    }
}

static void print_message(void *context, const char *json, int is_error)
{
    (void)context;
    (void)is_error;
    /* A host may never read our standard error, and its pipe must not stall the clients when it is full. */
    struct pollfd errors = {STDERR_FILENO, POLLOUT, 0};
    if (poll(&errors, 1, 0) > 0)
        fprintf(stderr, "%.*s\n", PIPE_BUF - 1, json);
}

static cli_status start(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    bool has_scene = options->scene || cli_project_holds(options->project, DEFAULT_SCENE, path);
    if (options->scene && cli_find_scene(options, path) != CLI_OK)
        return CLI_FAILED;

    const SkyReply *ready = sky_serve_project(engine, options->socket, has_scene ? path : SKY_STARTER_SCENE);
    if (!ready->failed) {
        puts(ready->json);
        fflush(stdout);
    }
    return cli_settle(ready);
}

static cli_status serve_project(SkyEngine *engine, const cli_options *options)
{
    int endings[ENDING_COUNT] = {
        [SIGNALS] = cli_catch_endings(), [LIFELINE] = options->lifeline ? STDIN_FILENO : -1};
    if (endings[SIGNALS] < 0)
        return CLI_FAILED;
    if (!options->quiet)
        sky_set_message_handler(engine, print_message, NULL);
    cli_status status = start(engine, options);
    if (status == CLI_OK)
        run_until_ended(engine, endings);

    if (status == CLI_OK && cli_is_readable(endings[SIGNALS]))
        cli_leave_with_journal(engine);
    close(endings[SIGNALS]);
    return status;
}

static cli_status serve(const cli_options *options)
{
    /* Otherwise the next descriptor to be opened would be taken for the lifeline. */
    if (options->lifeline && fcntl(STDIN_FILENO, F_GETFD) < 0)
        return cli_fail("--lifeline needs a standard input, and there is none");
    return cli_with_engine(options, serve_project);
}

static const cli_flag scene_flag = {"--scene", TEXT(scene, "FILE"),
                                    "Relative to the project (default: " DEFAULT_SCENE ", if it exists)"};
static const cli_flag socket_flag = {"--socket", TEXT(socket, "PATH"),
                                     "Where to listen (default: the project's own, in ~/.skywalker)"};
static const cli_flag lifeline_flag = {"--lifeline", SWITCH(lifeline), "Exit when standard input ends"};
static const cli_flag quiet_flag = {"--quiet", SWITCH(quiet), "Keep what scripts log off standard error"};

const cli_command cli_serve = {
    .name = "serve",
    .summary = "Keep one engine running for several agents",
    .details = "Listens on a socket, for \"skywalker mcp --attach\" and \"skywalker call --attach\", and\n"
               "prints one line of JSON when it is ready. A play runs in real time. Ctrl-C ends it,\n"
               "without saving; the next server offers unsaved edits to scene_recover.",
    .flags = LIST(cli_flag, &cli_project_flag, &scene_flag, &socket_flag, &lifeline_flag, &quiet_flag,
                  &cli_mount_flag, &cli_allow_native_flag),
    .example = "--project examples/hello_sky",
    .run = serve,
};
