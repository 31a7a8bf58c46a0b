/* Running `test` blocks: wander_test. */
#include "assets/catalog.h"
#include "tools/behaviors.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/test_run.h"

enum { LINE_WIDTH = 600, FAILURES_SHOWN = 5, LOGS_SHOWN = 5 };

static bool test_path(sky_call *call, sky_test_run *run, sky_error *err)
{
    static const char *const others[] = {"entity", "name", "source", "mode"};
    for (size_t i = 0; i < SKY_COUNT(others); i++) {
        if (sky_arg_given(call, others[i]))
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "give either path or %s", others[i]);
    }
    sky_str path = sky_arg_string(call, "path");
    sky_buf absolute = {0};
    bool ok = sky_project_resolve(&call->workspace->project, path, &absolute, err) &&
              sky_test_path(run, absolute.data, path.data, err);
    sky_buf_free(&absolute);
    return ok || (err->code == SKY_ERR_NOT_FOUND && sky_asset_hint(&call->workspace->project, path, err));
}

static bool test_behavior(sky_call *call, sky_test_run *run, sky_error *err)
{
    const sky_behavior *stored;
    sky_subject subject = {.scene = call->scene, .entity = sky_arg_entity(call, "entity")};
    if (!sky_arg_source(call, &stored, &subject.behavior.source, err) ||
        !sky_workspace_tell_path(call->workspace, err))
        return false;
    if (stored)
        subject.behavior = sky_behavior_text_of(stored);
    else
        subject.behavior.name =
            sky_arg_string(call, "name").size ? sky_arg_string(call, "name") : sky_str_of("Script");

    subject.mode = subject.entity ? SKY_SANDBOX_ENTITY : SKY_SANDBOX_ISOLATED;
    if (sky_arg_given(call, "mode"))
        subject.mode = (sky_sandbox_mode)sky_arg_choice(call, "mode");
    if (subject.mode == SKY_SANDBOX_ENTITY && !subject.entity)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "the mode 'entity' needs an entity to copy");
    return sky_test_subject(run, &subject, "", err);
}

/* The summary */

static void say_line(sky_call *call, const char *lead, sky_str text)
{
    sky_buf line = {0};
    sky_put_excerpt(&line, text, LINE_WIDTH);
    sky_say_item(call, "%s%s", lead, sky_call_keep_text(call, &line));
}

static void say_test(sky_call *call, const sky_suite *suite, const sky_json *test)
{
    const sky_json *failures = sky_json_get(test, "failures"), *logs = sky_json_get(test, "logs");
    sky_say_item(call, "%s \"%s\"%s%s", failures ? "FAIL" : "pass",
                 sky_excerpt(call, sky_json_str(sky_json_get(test, "name"))), *suite->name ? " in " : "",
                 suite->name);
    if (!failures)
        return;
    const sky_json *failure = failures->first;
    for (size_t i = 0; failure && i < FAILURES_SHOWN; i++, failure = failure->next) {
        sky_buf line = {0};
        sky_put_failure(&line, suite, failure);
        say_line(call, "  ", sky_str_of(sky_call_keep_text(call, &line)));
    }
    if (failure)
        sky_say_item(call, "  and %u more",
                     failures->size - FAILURES_SHOWN + sky_test_number(test, "omittedFailures"));
    for (const sky_json *log = logs ? sky_json_at(logs, logs->size - SKY_MIN(logs->size, LOGS_SHOWN)) : NULL;
         log; log = log->next)
        say_line(call, "  log: ", sky_json_str(log));
}

static void say_tests(sky_call *call, const sky_test_run *run, bool failed)
{
    SKY_EACH(suite, run->suites) {
        SKY_JSON_EACH(test, suite->tests) {
            if (!call->list_is_full && (sky_json_get(test, "failures") != NULL) == failed)
                say_test(call, suite, test);
        }
    }
}

static void say_coverage(sky_call *call)
{
    sky_buf text = {0};
    sky_put_coverage(&text, sky_json_get(call->json, "coverage"));
    sky_say_item(call, "coverage:");
    for (const char *line = sky_call_keep_text(call, &text), *end; (end = strchr(line, '\n')); line = end + 1)
        sky_say_item(call, "%.*s", (int)(end - line), line);
}

/* What needs mending comes first, in case the rest does not fit. */
static void say_run(sky_call *call, const sky_test_run *run)
{
    sky_buf totals = {0};
    sky_put_test_totals(&totals, run);
    sky_say(call, "%s", sky_call_keep_text(call, &totals));
    if (run->passed + run->failed + run->filtered_out + run->broken == 0)
        sky_say(call, "write one as: test \"name\" ... expect condition ... end");
    SKY_EACH(suite, run->suites) {
        if (suite->diagnostics.errors > 0 && !call->list_is_full &&
            (!*suite->name || sky_say_item(call, "in %s:", suite->name)))
            sky_say_diagnostics(call, suite->diagnostics);
    }
    say_tests(call, run, true);
    if (run->measures_coverage)
        say_coverage(call);
    say_tests(call, run, false);
}

static bool wander_test(sky_call *call, sky_error *err)
{
    sky_test_run run = {call->workspace, sky_arg_string(call, "filter"), sky_arg_number(call, "max_seconds"),
                        sky_arg_bool(call, "coverage"), call->arena};
    bool ok = sky_arg_given(call, "path") ? test_path(call, &run, err) : test_behavior(call, &run, err);
    if (ok) {
        call->json = sky_test_run_json(&run);
        call->explains_failure = true;
        say_run(call, &run);
    }
    sky_test_run_free(&run);
    return ok &&
           (run.broken == 0 || sky_fail(err, SKY_ERR_COMPILE_FAILED, "code with errors cannot be tested"));
}

static const char *const modes[] = {[SKY_SANDBOX_ENTITY] = "entity",
                                    [SKY_SANDBOX_SCENE] = "scene",
                                    [SKY_SANDBOX_ISOLATED] = "isolated",
                                    NULL};

static const sky_param test_params[] = {
    {"entity", SKY_ARG_ENTITY, "The id or name of the entity that has the behavior."},
    {"name", SKY_ARG_STRING, "The behavior's name."},
    {"source", SKY_ARG_STRING, "Wander code to test in place of a stored behavior."},
    {"path", SKY_ARG_STRING,
     "Instead, a script, scene, prefab or folder as it is saved; `.` is the whole project."},
    {"filter", SKY_ARG_STRING, "Runs only the tests whose name contains this, ignoring case."},
    {"mode", SKY_ARG_STRING,
     "What the sandbox holds: a copy of the `entity` alone (the default with one), of the whole `scene`, or "
     "an "
     "`isolated` cube named Subject.",
     .choices = modes},
    {"max_seconds", SKY_ARG_NUMBER, "The seconds of play, paused or not, after which a test fails.",
     .fallback = SKY_DEFAULT_TEST_SECONDS, .min = 1, .max = SKY_MAX_TEST_SECONDS},
    {"coverage", SKY_ARG_BOOL, "Also gives the lines that no test ran."},
    {0},
};

static const sky_tool tools[] = {
    {"wander_test", "Run a behavior's tests",
     "Runs `test \"name\" ... end` blocks, each in a fresh sandbox, so the scene and the play are untouched. "
     "A block "
     "starts after one tick with `self` as the entity, and can `wait`, `emit`, `press`, `hold`, `release` "
     "and "
     "`click`. It fails on a false `expect`, on any runtime error, or at the time limit. Failing tests are "
     "part of "
     "the result; only code that does not compile fails the call.",
     "wander", .params = test_params, .run = wander_test},
};

const sky_tool_family sky_test_tools = {tools, SKY_COUNT(tools)};
