#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "flags.h"
#include "picture.h"
#include "project.h"
#include "report.h"

static cli_status open_scene(SkyEngine *engine, const cli_options *options)
{
    if (!options->scene)
        return cli_open_starter_scene(engine);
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

static cli_status save(SkyEngine *engine, const cli_options *options)
{
    const SkyReply *reply = sky_run_tool(engine, "scene_save", NULL, CLI_ACTOR);
    if (!reply->failed && !options->json)
        puts(reply->text);
    return cli_settle(reply);
}

static cli_status call_tool(SkyEngine *engine, const cli_options *options)
{
    if (open_scene(engine, options) != CLI_OK)
        return CLI_FAILED;
    const SkyReply *reply = sky_run_tool(engine, options->operands[0], options->operands[1], CLI_ACTOR);
    cli_status status = show(reply, options);
    sky_reply_free(reply);
    return status == CLI_OK && options->save ? save(engine, options) : status;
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
        status = cli_with_engine(&options, call_tool);
    } else {
        status =
            cli_fail("cannot read the arguments: %s", size > 0 ? "they are not UTF-8 text" : strerror(errno));
    }
    free(input);
    return status;
}

static cli_status call(const cli_options *options)
{
    if (options->save && !options->scene)
        return cli_misuse(&cli_call, NULL, "--save needs --scene, to have a file to save to");
    bool from_input = options->operands[1] && strcmp(options->operands[1], "-") == 0;
    return from_input ? call_with_input(*options) : cli_with_engine(options, call_tool);
}

static const cli_flag save_flag = {"--save", SWITCH(save), "Save the scene if the call succeeds"};
static const cli_flag json_flag = {"--json", SWITCH(json),
                                   "Print only the result's JSON, which is never cut"};

const cli_command cli_call = {
    .name = "call",
    .operands = {"TOOL", "[JSON]"},
    .summary = "Run one tool and print its result",
    .details = "JSON is an object of arguments, or - to read one from standard input. An edit is lost\n"
               "unless you add --save. \"skywalker tools\" lists the tools.",
    .flags = LIST(cli_flag, &cli_scene_flag, &save_flag, &json_flag, &cli_output_flag, &cli_project_flag),
    .example = "entity_create '{\"name\": \"Ball\"}' --scene scenes/main.sky.json --save",
    .run = call,
};
