#include "common/project.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/report.h"

enum { FOLDERS_SEARCHED = 6 };

const cli_flag cli_project_flag = {"--project", TEXT(project, "DIR"), "The project's folder",
                                   .fallback = "."};
const cli_flag cli_found_project_flag = {"--project", TEXT(project, "DIR"),
                                         "The project's folder (default: found from the file's path)"};
const cli_flag cli_scene_flag = {"--scene", TEXT(scene, "FILE"),
                                 "A scene to open, relative to the project (default: the starter scene)"};
const cli_flag cli_mount_flag = {"--allow-mount", TEXTS(mounts, "FOLDER"),
                                 "Let game.json mount this folder from outside the project; repeatable"};
const cli_flag cli_allow_native_flag = {"--allow-native", SWITCH(allow_native),
                                        "Build and run the C and C++ in the project's native/, this once"};

/* False when the result is too long to be a path. */
static bool join(char path[PATH_MAX], const char *folder, const char *name)
{
    bool alone = name[0] == '/' || strcmp(folder, ".") == 0;
    return snprintf(path, PATH_MAX, "%s%s%s", alone ? "" : folder, alone ? "" : "/", name) < PATH_MAX;
}

bool cli_project_holds(const char *folder, const char *name, char path[PATH_MAX])
{
    errno = ENAMETOOLONG;
    return join(path, folder, name) && access(path, F_OK) == 0;
}

static bool is_folder(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

static bool lies_in_working_folder(const char *absolute)
{
    char here[PATH_MAX];
    size_t size = getcwd(here, sizeof here) ? strlen(here) : 0;
    return size > 0 && strncmp(absolute, here, size) == 0 && absolute[size] == '/';
}

/* The nearest folder at or above `path` that has a game.json, or whose `scenes` folder the path is or lies
 * in. Failing that, a folder that is somewhere else is a project of its own. */
static const char *project_around(const char *path, char folder[PATH_MAX])
{
    char held[PATH_MAX];
    if (!realpath(path, folder))
        return ".";
    if (cli_project_holds(folder, "game.json", held) || cli_project_holds(folder, "scenes", held))
        return folder;
    const char *otherwise = is_folder(folder) && !lies_in_working_folder(folder) ? path : ".";
    for (int i = 0; i < FOLDERS_SEARCHED; i++) {
        char *slash = strrchr(folder, '/');
        if (slash == folder)
            break;
        bool leaves_scenes = strcmp(slash, "/scenes") == 0;
        *slash = '\0';
        if (leaves_scenes || cli_project_holds(folder, "game.json", held))
            return folder;
    }
    return otherwise;
}

static const char *why_no_project(const char *folder)
{
    struct stat info;
    return strerror(stat(folder, &info) != 0 ? errno : S_ISDIR(info.st_mode) ? ENOMEM : ENOTDIR);
}

cli_status cli_with_engine(const cli_options *options, cli_work *work)
{
    char found[PATH_MAX];
    const char *folder = options->project
                             ? options->project
                             : project_around(options->operands[0] ? options->operands[0] : ".", found);
    SkyEngine *engine = sky_engine_create(folder);
    if (!engine)
        return cli_fail("cannot open the project %s: %s", folder, why_no_project(folder));
    cli_status status = CLI_OK;
    for (size_t i = 0; i < options->mounts.count && status == CLI_OK; i++)
        status = cli_settle(sky_allow_mount(engine, options->mounts.items[i]));
    if (status == CLI_OK && options->allow_native)
        status = cli_settle(sky_allow_native(engine, SKY_NATIVE_THIS_ENGINE));
    if (status == CLI_OK)
        status = work(engine, options);
    sky_engine_destroy(engine);
    return status;
}

const char *cli_operand_path(const cli_options *options, char path[PATH_MAX])
{
    const char *file = options->operands[0];
    return access(file, F_OK) != 0 && options->project && cli_project_holds(options->project, file, path)
               ? path
               : file;
}

cli_status cli_open_operand(SkyEngine *engine, const cli_options *options)
{
    char path[PATH_MAX];
    return cli_settle(sky_open_scene(engine, cli_operand_path(options, path)));
}

cli_status cli_find_scene(const cli_options *options, char path[PATH_MAX])
{
    if (cli_project_holds(options->project, options->scene, path))
        return CLI_OK;
    cli_fail("cannot open the scene %s: %s", path, strerror(errno));
    if (access(options->scene, F_OK) == 0)
        fputs("  hint: --scene starts at the project's folder, not at the working directory\n", stderr);
    return CLI_FAILED;
}

const SkyReply *cli_attach(const char *socket, const char *project, bool is_named, int *connection)
{
    return !socket && is_named ? sky_attach_to_project(project, connection)
                               : sky_attach(socket, project, connection);
}

void cli_warn_of_unused_flags(const cli_options *options)
{
    if (options->scene)
        cli_warn("--scene has no effect, because the server has its own scene open");
    if (options->mounts.count > 0)
        cli_warn("--allow-mount has no effect, because it is the server's to allow");
    if (options->allow_native)
        cli_warn("--allow-native has no effect, because it is the server's to allow");
}
