/* The commands of skywalker, each in a file of its name. */
#pragma once
#include "common/command.h"

extern const cli_command cli_allow_native, cli_call, cli_check, cli_diff, cli_edit, cli_lsp, cli_mcp,
    cli_merge, cli_movie, cli_reference, cli_render, cli_replay, cli_run, cli_serve, cli_sweep, cli_test,
    cli_tools, cli_version;
extern const cli_command cli_build, cli_new, cli_setup;
