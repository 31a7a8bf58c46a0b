#include "engine/ship/child.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

enum { MOST_OUTPUT = 64 << 20 };

/* Gives an errno. */
static int start(const char *const *words, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    error = error ? error : posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool sky_child_run(const char *const *words, sky_buf *output, int *status, sky_error *err)
{
    const char *program = words[0];
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return sky_file_fail("run", program, err);
    pid_t child = 0;
    const int error = start(words, ends[1], &child);
    close(ends[1]);
    errno = error;
    const bool ok =
        error ? sky_file_fail("run", program, err) : sky_read_all(ends[0], program, MOST_OUTPUT, output, err);
    close(ends[0]);
    while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    return ok;
}
