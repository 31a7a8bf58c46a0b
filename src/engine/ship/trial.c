/* Trying a shipped game as its player will run it. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "engine/ship/bundle.h"

enum { MOST_OUTPUT = 64 << 20 };

/* Gives an errno. */
static int start(const char *program, int output, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    char *const words[] = {(char *)program, "--check", NULL};
    error = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    error = error ? error : posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    error = error ? error : posix_spawn(child, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static bool run(const char *program, sky_buf *output, int *status, sky_error *err)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return sky_file_fail("run", program, err);
    pid_t child = 0;
    const int error = start(program, ends[1], &child);
    close(ends[1]);
    errno = error;
    const bool ok =
        error ? sky_file_fail("run", program, err) : sky_read_all(ends[0], program, MOST_OUTPUT, output, err);
    close(ends[0]);
    while (!error && waitpid(child, status, 0) < 0 && errno == EINTR)
        continue;
    return ok;
}

static sky_json *find_report(sky_str output, sky_arena *arena)
{
    sky_error unused;
    sky_json *report = NULL;
    while (output.size > 0 && !sky_json_get(report, "bundled"))
        report = sky_json_parse(arena, sky_str_split(&output, "\n"), &unused);
    return report;
}

static bool judge(const sky_json *report, int status, sky_str output, sky_error *err)
{
    const sky_json *bundled = sky_json_get(report, "bundled");
    const sky_json *problem = sky_json_first(sky_json_get(report, "problems"));
    if (status == 0 && sky_json_is(bundled, SKY_JSON_BOOL) && bundled->boolean)
        return true;
    const sky_str reason = problem               ? sky_json_str(problem)
                           : WIFSIGNALED(status) ? sky_str_of(strsignal(WTERMSIG(status)))
                                                 : sky_str_trim(output);
    sky_error_set(err, SKY_ERR_TEST_FAILED, "the shipped game fails its check: %.*s", SKY_STR_ARG(reason));
    return sky_hint(err,
                    "if `skywalker-player --check` passes in the project, add the file that is missing to "
                    "`include` in game.json");
}

sky_json *sky_bundle_try(const char *program, sky_arena *arena, sky_error *err)
{
    sky_buf output = {0};
    int status = 0;
    bool ok = run(program, &output, &status, err);
    sky_json *report = ok ? find_report(sky_buf_str(&output), arena) : NULL;
    ok = ok && judge(report, status, sky_buf_str(&output), err);
    sky_buf_free(&output);
    return ok ? report : NULL;
}
