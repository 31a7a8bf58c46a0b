/* Trying a shipped game as its player will run it. */
#include <errno.h>
#include <sys/wait.h>

#include "base/child.h"
#include "base/file.h"
#include "engine/ship/bundle.h"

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
    errno = sky_child_run((const char *const[]){program, "--check", NULL}, &output, &status);
    bool ok = errno == 0 || sky_file_fail("run", program, err);
    sky_json *report = ok ? find_report(sky_buf_str(&output), arena) : NULL;
    ok = ok && judge(report, status, sky_buf_str(&output), err);
    sky_buf_free(&output);
    return ok ? report : NULL;
}
