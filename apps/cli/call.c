#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/flags.h"
#include "common/project.h"
#include "common/report.h"
#include "picture.h"

static cli_status open_scene(SkyEngine *engine, const cli_options *options)
{
    if (!options->scene)
        return cli_settle(sky_run_tool(engine, "scene_new", NULL, CLI_ACTOR));
    char path[PATH_MAX];
    return cli_find_scene(options, path) == CLI_OK ? cli_settle(sky_open_scene(engine, path)) : CLI_FAILED;
}

/* Under --json, standard output holds the JSON and nothing else. */
static cli_status show(const SkyReply *reply, const cli_options *options)
{
    puts(options->json ? reply->json : reply->text);
    if (reply->failed)
        return CLI_FAILED;
    if (!reply->png) {
        if (options->output)
            cli_warn("the result has no picture, so -o wrote nothing");
        return CLI_OK;
    }
    if (options->output && cli_write_png(reply, options->output) != CLI_OK)
        return CLI_FAILED;
    if (options->json)
        return CLI_OK;
    if (options->output)
        printf("wrote %s\n", options->output);
    else
        printf("[a PNG of %zu bytes: -o FILE keeps it]\n", reply->png_size);
    return CLI_OK;
}

/* The engine to call: one of our own, or else the one at the other end of a connection. */
typedef struct callee {
    SkyEngine *engine;
    int connection;
} callee;

static const SkyReply *run_tool(callee target, const char *tool, const char *args, const cli_options *options)
{
    return target.engine ? sky_run_tool(target.engine, tool, args, options->name)
                         : sky_run_attached_tool(target.connection, tool, args, options->name);
}

static cli_status save(callee target, const cli_options *options)
{
    const SkyReply *reply = run_tool(target, "scene_save", NULL, options);
    if (!reply->failed && !options->json)
        puts(reply->text);
    return cli_settle(reply);
}

static cli_status call_and_show(callee target, const cli_options *options)
{
    const SkyReply *reply = run_tool(target, options->operands[0], options->operands[1], options);
    cli_status status = show(reply, options);
    sky_reply_free(reply);
    return status == CLI_OK && options->save ? save(target, options) : status;
}

static cli_status call_own_engine(SkyEngine *engine, const cli_options *options)
{
    return open_scene(engine, options) == CLI_OK ? call_and_show((callee){engine}, options) : CLI_FAILED;
}

static bool attaches(const cli_options *options)
{
    return options->attach || options->socket;
}

enum { PROJECT_FLAG };

static cli_status call_tool(const cli_options *options)
{
    if (!attaches(options))
        return cli_with_engine(options, call_own_engine);
    int connection;
    if (cli_settle(cli_attach(options->socket, options->project, options->given[PROJECT_FLAG],
                              &connection)) != CLI_OK)
        return CLI_FAILED;
    cli_warn_of_unused_flags(options);
    cli_status status = call_and_show((callee){.connection = connection}, options);
    close(connection);
    return status;
}

/* The system limits the length of an operand, which a large batch soon passes. */
static cli_status call_with_input(cli_options options)
{
    char *input = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&input, &capacity, '\0', stdin);
    cli_status status;
    if (feof(stdin)) {
        options.operands[1] = size > 0 ? input : NULL;
        status = call_tool(&options);
    } else {
        status =
            cli_fail("cannot read the arguments: %s", size > 0 ? "they are not UTF-8 text" : strerror(errno));
    }
    free(input);
    return status;
}

static cli_status call(const cli_options *options)
{
    if (options->save && options->scene && attaches(options))
        return cli_misuse(&cli_call, NULL,
                          "when attached, --save saves the server's scene: leave out --scene");
    if (options->save && !options->scene && !attaches(options))
        return cli_misuse(&cli_call, NULL, "--save needs --scene, to have a file to save to");
    bool from_input = options->operands[1] && strcmp(options->operands[1], "-") == 0;
    return from_input ? call_with_input(*options) : call_tool(options);
}

static const cli_flag save_flag = {"--save", SWITCH(save), "Save the scene if the call succeeds"};
static const cli_flag json_flag = {"--json", SWITCH(json),
                                   "Print only the result's JSON, which is never cut"};
static const cli_flag attach_flag = {"--attach", SWITCH(attach),
                                     "Call the project's running server, or else the editor"};
static const cli_flag socket_flag = {"--socket", TEXT(socket, "PATH"), "Call the server on this socket"};
static const cli_flag as_flag = {"--as", TEXT(name, "NAME"), "Whom the history credits with an edit",
                                 .fallback = CLI_ACTOR};

const cli_command cli_call = {
    .name = "call",
    .operands = {"TOOL", "[JSON]"},
    .summary = "Run one tool and print its result",
    .details = "JSON is an object of arguments, or - to read one from standard input. An edit is lost\n"
               "unless you add --save or --attach. \"skywalker tools\" lists the tools.",
    .flags =
        LIST(cli_flag, [PROJECT_FLAG] = &cli_project_flag, &cli_scene_flag, &save_flag, &json_flag,
             &cli_output_flag, &attach_flag, &socket_flag, &as_flag, &cli_mount_flag, &cli_allow_native_flag),
    .example = "entity_create '{\"name\": \"Ball\"}' --scene scenes/main.sky.json --save",
    .run = call,
};
