#include <stdio.h>
#include <string.h>

#include <skywalker/editor.h>

#include "commands.h"
#include "common/pace.h"
#include "common/project.h"
#include "common/report.h"
#include "signals.h"

enum { PORT_FLAG };

static void tell_address(const char *address, bool has_browser)
{
    printf("The editor is at %s\n", address);
    fflush(stdout);
    const char *port = strrchr(address, ':') + 1;
    const int digits = (int)strcspn(port, "/");
    if (!has_browser)
        fprintf(stderr, "From another machine, first run: ssh -L %.*s:127.0.0.1:%.*s THIS_MACHINE\n", digits,
                port, digits, port);
    fputs("Agents join with \"skywalker mcp --auto\". Ctrl-C ends it.\n", stderr);
}

static cli_status start(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    if (options->scene && cli_find_scene(options, path) != CLI_OK)
        return CLI_FAILED;
    const SkyReply *ready = sky_editor_start(
        engine, &(SkyEditorOptions){options->editor.port, options->scene ? path : NULL, options->socket});
    if (ready->failed)
        return cli_settle(ready);
    const SkyReply *browser = options->editor.no_browser ? NULL : sky_editor_open_browser(engine);
    if (options->json)
        puts(ready->json);
    else
        tell_address(ready->text, browser && !browser->failed);
    fflush(stdout);
    sky_reply_free(browser);
    return cli_settle(ready);
}

static cli_status edit_project(SkyEngine *engine, const cli_options *options)
{
    const int signals = cli_catch_endings();
    if (signals < 0 || start(engine, options) != CLI_OK)
        return CLI_FAILED;
    for (cli_pace pace = {cli_now()}; !cli_is_readable(signals);) {
        cli_keep_pace(&pace, engine);
        if (!sky_editor_update(engine))
            return CLI_OK;
        if (!pace.is_behind)
            sky_wait_for_work(engine, &signals, 1);
    }
    if (sky_scene_is_unsaved(engine))
        fputs("\nThe scene has unsaved edits. The editor will offer to recover them.\n", stderr);
    cli_leave_with_journal(engine);
}

static cli_status edit(const cli_options *options)
{
    cli_options located = *options;
    located.project = options->operands[0] ? options->operands[0] : ".";
    if (options->editor.port == 0 && options->given[PORT_FLAG])
        located.editor.port = SKY_EDITOR_ANY_PORT;
    return cli_with_engine(&located, edit_project);
}

const cli_command cli_edit = {
    .name = "edit",
    .operands = {"[PROJECT]"},
    .summary = "Open the editor in a browser",
    .details = "Serves the editor on this machine alone, and prints its address, which is a secret. Agents\n"
               "work on the same scene. Ctrl-C ends it; the next editor offers to recover unsaved edits.",
    .flags =
        LIST(cli_flag,
             [PORT_FLAG] = FLAG("--port", NUMBER(editor.port, 0, 65535),
                                "Where to listen; 0 is any free port (default: 7447 if it is free)"),
             FLAG("--scene", TEXT(scene, "FILE"), "Relative to the project (default: where the game starts)"),
             FLAG("--no-browser", SWITCH(editor.no_browser), "Only print the address"),
             FLAG("--json", SWITCH(json), "Print the address and the agents' socket as one line of JSON"),
             FLAG("--socket", TEXT(socket, "PATH"), "Where agents attach (default: in ~/.skywalker)"),
             &cli_mount_flag, &cli_allow_native_flag),
    .example = "examples/sky_isles",
    .run = edit,
};
