/* Finding the project and the scene that a command works on. */
#pragma once
#include <limits.h>

#include "common/command.h"

/* A command that takes a file has the second: without it, the project is the one that the file lies in. */
extern const cli_flag cli_project_flag, cli_found_project_flag;
extern const cli_flag cli_scene_flag, cli_mount_flag, cli_allow_native_flag;

typedef cli_status cli_work(SkyEngine *engine, const cli_options *options);

/* Runs `work` on a new engine for the project. */
cli_status cli_with_engine(const cli_options *options, cli_work *work);

/* The file that the first operand names: from the working directory, or else from a --project that has it. */
const char *cli_operand_path(const cli_options *options, char path[PATH_MAX]);
cli_status cli_open_operand(SkyEngine *engine, const cli_options *options);

/* Whether the project has this file, whose path goes to `path`. */
bool cli_project_holds(const char *folder, const char *name, char path[PATH_MAX]);

/* Where --scene points. Fails when there is no such file. */
cli_status cli_find_scene(const cli_options *options, char path[PATH_MAX]);

/* As sky_attach. A project that the user has named rules out an editor that has another one open. */
const SkyReply *cli_attach(const char *socket, const char *project, bool is_named, int *connection);

/* For a command that has attached to a server, which has its own scene and mounts. */
void cli_warn_of_unused_flags(const cli_options *options);
