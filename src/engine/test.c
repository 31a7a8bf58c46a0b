/* Running the tests of a file or a folder, for a person. */
#include <limits.h>

#include "base/file.h"
#include "engine/notice.h"
#include "tools/test_run.h"

enum { FAILURES_SHOWN = 10, LOGS_SHOWN = 20 };

typedef struct printer {
    sky_buf text;
    const sky_project *project;
    unsigned flags;
    const sky_palette *palette;
    sky_index shown; /* diagnostics */
} printer;

static const char *text_of(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return member ? member->string : NULL;
}

static void put_styled(printer *p, const char *style, const char *text)
{
    sky_buf_puts(&p->text, style);
    sky_put_visible(&p->text, sky_str_of(text));
    sky_buf_puts(&p->text, p->palette->plain);
}

static void put_note(printer *p, const char *label, const char *text)
{
    sky_buf_printf(&p->text, "  %s%s:%s ", p->palette->faint, label, p->palette->plain);
    sky_put_visible(&p->text, sky_str_of(text));
    sky_buf_put(&p->text, '\n');
}

/* The list of tests */

static void put_verdicts(printer *p, const sky_suite *suite)
{
    if (!sky_json_first(suite->tests))
        return;
    put_styled(p, p->palette->strong, suite->name);
    sky_buf_put(&p->text, '\n');
    SKY_JSON_EACH(test, suite->tests) {
        bool failed = sky_json_get(test, "failures");
        put_styled(p, failed ? p->palette->error : p->palette->success, failed ? "  FAIL  " : "  ok    ");
        put_styled(p, "", text_of(test, "name"));
        sky_buf_put(&p->text, '\n');
    }
}

/* What went wrong */

static void put_failure(printer *p, const sky_suite *suite, const sky_json *failure)
{
    const sky_diagnostic diagnostic = {true,
                                       sky_test_number(failure, "line"),
                                       sky_test_number(failure, "column"),
                                       text_of(failure, "code"),
                                       text_of(failure, "message"),
                                       text_of(failure, "hint"),
                                       text_of(failure, "file")};
    bool is_elsewhere = sky_json_get(failure, "script") && !diagnostic.file;
    sky_put_diagnostic(&p->text, p->project,
                       (sky_named_source){sky_failure_origin(suite, failure), suite->source}, &diagnostic,
                       is_elsewhere ? p->flags & ~SKY_SHOW_SOURCE : p->flags);
    if (sky_json_get(failure, "detail"))
        put_note(p, "note", text_of(failure, "detail"));
    if (sky_json_get(failure, "script") && diagnostic.file)
        put_note(p, "in", text_of(failure, "script"));
}

static void put_rest(printer *p, size_t total, size_t shown, const char *what)
{
    if (total > shown)
        sky_buf_printf(&p->text, "  and %zu more %s\n", total - shown, what);
}

static void put_failed_test(printer *p, const sky_suite *suite, const sky_json *test)
{
    const sky_json *failures = sky_json_get(test, "failures"), *logs = sky_json_get(test, "logs");
    sky_buf_puts(&p->text, "\n");
    put_styled(p, p->palette->error, "FAIL ");
    put_styled(p, p->palette->strong, text_of(test, "name"));
    sky_buf_put(&p->text, '\n');
    for (size_t i = 0; i < SKY_MIN(failures->size, FAILURES_SHOWN); i++)
        put_failure(p, suite, sky_json_at(failures, i));
    put_rest(p, failures->size + sky_test_number(test, "omittedFailures"), FAILURES_SHOWN, "failures");
    if (!logs)
        return;
    for (size_t i = 0; i < SKY_MIN(logs->size, LOGS_SHOWN); i++)
        put_note(p, "log", sky_json_at(logs, i)->string);
    put_rest(p, logs->size + sky_test_number(test, "omittedLogs"), LOGS_SHOWN, "log lines");
}

/* An error in a module is one of every source that uses it. */
static bool is_repeat(printer *p, const sky_suite *suite, const sky_diagnostic *d)
{
    sky_hasher hasher = {0};
    sky_hash_str(&hasher, sky_str_of(d->file ? d->file : suite->name));
    sky_hash_str(&hasher, sky_str_of(d->message));
    sky_hash_uint(&hasher, (uint64_t)d->line << 32 | d->column);
    uint64_t key = sky_hash_finish(&hasher) | 1;
    bool seen = sky_index_get(&p->shown, key);
    p->text.failed |= !sky_index_put(&p->shown, key, p);
    return seen;
}

static void put_errors(printer *p, const sky_suite *suite)
{
    for (size_t i = 0; i < suite->diagnostics.count; i++) {
        sky_diagnostic diagnostic = suite->diagnostics.items[i];
        if (!diagnostic.file)
            diagnostic.file = suite->file;
        if (!diagnostic.is_error || is_repeat(p, suite, &diagnostic))
            continue;
        sky_buf_puts(&p->text, p->text.size > 0 ? "\n" : "");
        if (diagnostic.line > 0) {
            sky_put_diagnostic(&p->text, p->project, (sky_named_source){suite->name, suite->source},
                               &diagnostic, p->flags);
        } else { /* of a file that could not be read, which the message names */
            put_styled(p, p->palette->error, "error: ");
            put_styled(p, p->palette->strong, diagnostic.message);
            sky_buf_put(&p->text, '\n');
            if (diagnostic.hint)
                put_note(p, "hint", diagnostic.hint);
        }
    }
}

static void put_run(printer *p, const sky_test_run *run, const sky_result *result)
{
    SKY_EACH(suite, run->suites)
        put_verdicts(p, suite);
    SKY_EACH(suite, run->suites)
        put_errors(p, suite);
    SKY_EACH(suite, run->suites) {
        SKY_JSON_EACH(test, suite->tests) {
            if (sky_json_get(test, "failures"))
                put_failed_test(p, suite, test);
        }
    }
    if (run->measures_coverage) {
        sky_buf_printf(&p->text, "%s%scoverage%s\n", p->text.size > 0 ? "\n" : "", p->palette->strong,
                       p->palette->plain);
        sky_put_coverage(&p->text, sky_json_get(result->json, "coverage"));
    }
    sky_buf_printf(&p->text, "%s%s", p->text.size > 0 ? "\n" : "",
                   result->is_error ? p->palette->error : p->palette->success);
    sky_put_test_totals(&p->text, run);
    sky_buf_puts(&p->text, p->palette->plain);
}

static bool write_junit(const sky_test_run *run, const char *path, sky_error *err)
{
    sky_buf xml = {0};
    sky_put_junit(&xml, run);
    bool ok = xml.failed ? sky_fail_memory(err) : sky_file_write(path, sky_buf_str(&xml), err);
    sky_buf_free(&xml);
    return ok;
}

/* A filter that leaves nothing is more likely mistyped than meant. */
static void conclude(sky_result *result, const sky_test_run *run, sky_str notice, unsigned flags)
{
    result->json = sky_test_run_json(run);
    result->is_error = run->failed + run->broken > 0 || (run->passed == 0 && run->filtered_out > 0);
    result->code = result->is_error ? SKY_ERR_TEST_FAILED : SKY_ERR_NONE;
    printer p = {.project = &run->workspace->project, .flags = flags, .palette = sky_palette_for(flags)};
    sky_buf_append(&p.text, notice);
    if (!result->arena.failed)
        put_run(&p, run, result);
    result->text = sky_arena_text(&result->arena, sky_buf_str(&p.text));
    result->arena.failed |= p.text.failed;
    sky_buf_free(&p.text);
    sky_index_free(&p.shown);
}

const SkyReply *sky_test_scripts(SkyEngine *engine, const char *path, const char *filter, double max_seconds,
                                 const char *junit_path, unsigned flags)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_result result = {0};
    sky_error err;
    sky_test_run run = {engine->workspace, sky_str_of(filter),
                        max_seconds > 0 ? SKY_MIN(max_seconds, SKY_MAX_TEST_SECONDS)
                                        : SKY_DEFAULT_TEST_SECONDS,
                        flags & SKY_TEST_COVERAGE, &result.arena};
    char absolute[PATH_MAX];
    path = path && *path ? path : engine->workspace->project.root;
    sky_buf notice = {0};
    bool ok = sky_prepare_module(engine->workspace, &notice, &err) &&
              sky_test_path(&run, realpath(path, absolute) ? absolute : path, path, &err) &&
              (!junit_path || write_junit(&run, junit_path, &err));
    if (ok)
        conclude(&result, &run, sky_buf_str(&notice), flags);
    else
        sky_result_free(&result);
    sky_test_run_free(&run);
    sky_buf_free(&notice);
    return ok ? sky_reply_of(result) : sky_reply_of_error(&err);
}
