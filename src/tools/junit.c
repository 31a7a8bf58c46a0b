/* A run of tests as JUnit XML. Times are seconds of the game, so the same tests always give the same file. */
#include "base/number.h"
#include "base/terminal.h"
#include "tools/test_run.h"

/* XML cannot hold most control characters even as references, so they are spelled out as on a terminal. */
static void put_escaped(sky_buf *out, sky_str text)
{
    sky_buf visible = {0};
    sky_put_visible(&visible, text);
    sky_str rest = sky_buf_str(&visible);
    for (size_t i = 0; i < rest.size; i++) {
        char c = rest.data[i];
        bool is_noncharacter =
            c == '\xef' && rest.data[i + 1] == '\xbf' && (unsigned char)rest.data[i + 2] >= 0xbe;
        const char *entity = c == '<'   ? "&lt;"
                             : c == '>' ? "&gt;"
                             : c == '&' ? "&amp;"
                             : c == '"' ? "&quot;"
                                        : NULL;
        sky_buf_append(out, is_noncharacter ? sky_str_of("&#xFFFD;")
                            : entity        ? sky_str_of(entity)
                                            : sky_str_slice(rest, i, i + 1));
        i += is_noncharacter ? 2 : 0;
    }
    out->failed |= visible.failed;
    sky_buf_free(&visible);
}

static void put_attribute(sky_buf *out, const char *name, sky_str value)
{
    sky_buf_printf(out, " %s=\"", name);
    put_escaped(out, value);
    sky_buf_put(out, '"');
}

static void open_case(sky_buf *out, const sky_suite *suite, sky_str name)
{
    sky_buf_puts(out, "    <testcase");
    put_attribute(out, "classname", sky_str_of(suite->name));
    put_attribute(out, "name", name);
}

static void put_failures(sky_buf *out, const sky_suite *suite, const sky_json *failures)
{
    sky_buf line = {0};
    sky_buf_puts(out, "      <failure");
    put_attribute(out, "message", sky_json_str(sky_json_get(sky_json_first(failures), "message")));
    sky_buf_put(out, '>');
    SKY_JSON_EACH(failure, failures) {
        sky_buf_truncate(&line, 0);
        sky_put_failure(&line, suite, failure);
        put_escaped(out, sky_buf_str(&line));
        sky_buf_puts(out, failure->next ? "\n" : "</failure>\n");
    }
    out->failed |= line.failed;
    sky_buf_free(&line);
}

static void put_test(sky_buf *out, const sky_suite *suite, const sky_json *test)
{
    const sky_json *failures = sky_json_get(test, "failures"), *logs = sky_json_get(test, "logs");
    open_case(out, suite, sky_json_str(sky_json_get(test, "name")));
    sky_buf_printf(out, " assertions=\"%u\" time=\"%s\"%s>\n", sky_test_number(test, "expectations"),
                   sky_format_double(sky_json_get(test, "seconds")->number).text,
                   failures || logs ? "" : "/");
    if (failures)
        put_failures(out, suite, failures);
    SKY_JSON_EACH(log, logs) {
        sky_buf_puts(out, log == logs->first ? "      <system-out>" : "");
        put_escaped(out, sky_json_str(log));
        sky_buf_puts(out, log->next ? "\n" : "</system-out>\n");
    }
    sky_buf_puts(out, failures || logs ? "    </testcase>\n" : "");
}

/* A source with errors counts as one test, so that a server which reads only this file sees it. */
static void put_errors(sky_buf *out, const sky_suite *suite)
{
    open_case(out, suite, sky_str_of("compiles"));
    sky_buf_puts(out, ">\n      <error message=\"the source has errors\">");
    for (size_t i = 0; i < suite->diagnostics.count; i++) {
        const sky_diagnostic *d = &suite->diagnostics.items[i];
        if (!d->is_error)
            continue;
        if (d->line) {
            put_escaped(out, sky_str_of(d->file ? d->file : suite->file ? suite->file : suite->name));
            sky_buf_printf(out, ":%u:%u: ", d->line, d->column);
        }
        put_escaped(out, sky_str_of(d->message));
        sky_buf_put(out, '\n');
    }
    sky_buf_puts(out, "</error>\n    </testcase>\n");
}

static void put_counts(sky_buf *out, size_t passed, size_t failed, size_t broken)
{
    sky_buf_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", passed + failed + broken, failed,
                   broken);
}

void sky_put_junit(sky_buf *out, const sky_test_run *run)
{
    sky_buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    put_counts(out, run->passed, run->failed, run->broken);
    SKY_EACH(suite, run->suites) {
        bool is_broken = suite->diagnostics.errors > 0;
        if (!is_broken && !sky_json_first(suite->tests))
            continue;
        sky_buf_puts(out, "  <testsuite");
        put_attribute(out, "name", sky_str_of(suite->name));
        put_counts(out, suite->passed, suite->failed, is_broken);
        if (is_broken)
            put_errors(out, suite);
        SKY_JSON_EACH(test, suite->tests)
            put_test(out, suite, test);
        sky_buf_puts(out, "  </testsuite>\n");
    }
    sky_buf_puts(out, "</testsuites>\n");
}
