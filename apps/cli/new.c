#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <skywalker/start.h>

#include "commands.h"
#include "common/project.h"
#include "common/report.h"
#include "self.h"

#define DRIVER_KEY "merge.skywalker.driver"

/* Runs git in a folder, in silence. `second` and `third` may be NULL. */
static bool git(const char *folder, const char *first, const char *second, const char *third)
{
    const char *words[] = {"git", "-C", folder, first, second, third, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return false;
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    const bool has_started = posix_spawnp(&child, "git", &actions, NULL, (char *const *)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    int status = -1;
    while (has_started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

/* A repository that merely surrounds the folder is not ours to configure. */
static bool register_driver(const char *folder, const char *program)
{
    char path[PATH_MAX], driver[CLI_QUOTED_SIZE + sizeof " merge %O %A %B"];
    if (!cli_project_holds(folder, ".git", path)) {
        if (git(folder, "rev-parse", "--git-dir", NULL) || !git(folder, "init", NULL, NULL))
            return false;
        puts("made it a git repository");
    }
    snprintf(driver, sizeof driver, "%s merge %%O %%A %%B", program);
    return git(folder, "config", "--get", DRIVER_KEY) || git(folder, "config", DRIVER_KEY, driver);
}

static void print_next_steps(const char *folder, const char *program)
{
    static const struct {
        const char *rest, *purpose;
    } steps[] = {
        {"-player", "play it"},
        {" edit", "change it, in a browser"},
        {" test", "run the tests of its behaviors"},
        {" setup claude", "connect an agent; or codex, gemini, cursor"},
    };
    char quoted[CLI_QUOTED_SIZE];
    puts("\nNext:");
    if (strcmp(folder, ".") != 0)
        printf("  cd %s%s\n", folder[0] == '-' ? "./" : "", cli_shell_word(folder, quoted));
    for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++)
        printf("  %s%-15s # %s\n", program, steps[i].rest, steps[i].purpose);
}

static cli_status new_game(const cli_options *options)
{
    const char *folder = options->operands[0];
    const SkyReply *reply = sky_new_game(folder);
    if (!reply->failed)
        puts(reply->text);
    if (cli_settle(reply) != CLI_OK)
        return CLI_FAILED;

    char path[PATH_MAX], quoted[CLI_QUOTED_SIZE];
    const char *program = cli_shell_word(cli_own_command(path), quoted);
    puts(!options->start.no_git && register_driver(folder, program)
             ? "git merges its scenes field by field; in each clone of it, run once:"
             : "for git to merge its scenes field by field, run once in the repository and in each clone:");
    puts("  git config " DRIVER_KEY " \"skywalker merge %O %A %B\"");
    print_next_steps(folder, program);
    return CLI_OK;
}

const cli_command cli_new = {
    .name = "new",
    .operands = {"DIR"},
    .summary = "Make a small playable game to start from",
    .details = "The game has a scene, behaviors with tests, prefabs and a guide for agents, and is named\n"
               "after DIR. Nothing is overwritten. Unless DIR lies in a git repository it becomes one,\n"
               "with the merge driver for scenes.",
    .flags = LIST(cli_flag, FLAG("--no-git", SWITCH(start.no_git), "Do not run git")),
    .example = "moon-base",
    .run = new_game,
};
