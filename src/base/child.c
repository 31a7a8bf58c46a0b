#include "base/child.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 4 << 20 };

/* Our own standard input and output may be an agent's connection, so the child gets neither. Gives an
 * errno. */
static int start(const char *const *words, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    error =
        error ? error : posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    error = error ? error : posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void drain(int from, sky_buf *output)
{
    char bytes[4096];
    for (ssize_t size; (size = read(from, bytes, sizeof bytes)) > 0 || (size < 0 && errno == EINTR);) {
        if (size > 0 && output->size < MOST_OUTPUT)
            sky_buf_append(output, (sky_str){bytes, (size_t)size});
    }
}

int sky_child_run(const char *const *words, sky_buf *output, int *status)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    pid_t child = 0;
    const int error = start(words, ends[1], &child);
    close(ends[1]);
    if (!error)
        drain(ends[0], output);
    close(ends[0]);
    while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    return error;
}
