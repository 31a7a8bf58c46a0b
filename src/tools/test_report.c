/* What a run of tests came to, in the forms that the tool and the command line share. */
#include "base/terminal.h"
#include "tools/test_run.h"

enum { MOST_RANGES = 30 };

static void add_suite_name(sky_arena *arena, sky_json *json, const sky_suite *suite)
{
    if (*suite->name)
        sky_json_add(json, "suite", sky_json_text(arena, suite->name));
}

sky_json *sky_test_run_json(const sky_test_run *run)
{
    sky_arena *arena = run->arena;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "compiled", sky_json_bool(arena, run->broken == 0));
    sky_json_add(json, "passed", sky_json_uint(arena, run->passed));
    sky_json_add(json, "failed", sky_json_uint(arena, run->failed));
    sky_json_add(json, "total", sky_json_uint(arena, run->passed + run->failed));
    sky_json *tests = sky_json_add(json, "tests", sky_json_array(arena));
    sky_json *diagnostics = sky_json_add(json, "diagnostics", sky_json_array(arena));
    SKY_EACH(suite, run->suites) {
        SKY_JSON_EACH(test, suite->tests)
            add_suite_name(arena, sky_json_push(tests, sky_json_copy(arena, test)), suite);
        for (size_t i = 0; i < suite->diagnostics.count; i++)
            add_suite_name(
                arena, sky_json_push(diagnostics, sky_diagnostic_json(&suite->diagnostics.items[i], arena)),
                suite);
    }
    if (run->measures_coverage)
        sky_json_add(json, "coverage", sky_coverage_json(&run->coverage, arena));
    return json;
}

void sky_put_test_totals(sky_buf *out, const sky_test_run *run)
{
    if (run->passed + run->failed == 0)
        sky_buf_puts(out, "no test ran");
    else
        sky_buf_printf(out, "%zu passed, %zu failed", run->passed, run->failed);
    if (run->filtered_out > 0)
        sky_buf_printf(out, ", %zu left out by the filter", run->filtered_out);
    if (run->broken > 0)
        sky_buf_printf(out, ", %zu %s errors", run->broken, run->broken == 1 ? "source has" : "sources have");
}

/* 4, 9-12 */
static void put_ranges(sky_buf *out, const sky_json *lines)
{
    size_t ranges = 0;
    for (const sky_json *first = sky_json_first(lines), *last; first; first = last->next) {
        if (ranges++ == MOST_RANGES) {
            sky_buf_puts(out, ", ...");
            return;
        }
        for (last = first; last->next && last->next->number == last->number + 1;)
            last = last->next;
        sky_buf_printf(out, "%s%u", ranges > 1 ? ", " : "; never ran: ", (unsigned)first->number);
        if (last != first)
            sky_buf_printf(out, "-%u", (unsigned)last->number);
    }
}

/* The share is rounded down, so that 100% means every line. */
static void put_share(sky_buf *out, const sky_json *json, sky_str name)
{
    unsigned lines = sky_test_number(json, "lines"), covered = sky_test_number(json, "covered");
    sky_buf_printf(out, "%4u%%  ", lines ? (unsigned)(100ULL * covered / lines) : 100);
    sky_put_visible(out, name);
    sky_buf_printf(out, ": %u of %u line%s", covered, lines, lines == 1 ? "" : "s");
    put_ranges(out, sky_json_get(json, "missed"));
    sky_buf_put(out, '\n');
}

void sky_put_coverage(sky_buf *out, const sky_json *coverage)
{
    const sky_json *sources = sky_json_get(coverage, "sources");
    SKY_JSON_EACH(source, sources)
        put_share(out, source, sky_json_str(sky_json_get(source, "name")));
    if (!sky_json_first(sources) || sources->size > 1)
        put_share(out, coverage, sky_str_of("in all"));
}

const char *sky_failure_origin(const sky_suite *suite, const sky_json *failure)
{
    const sky_json *file = sky_json_get(failure, "file"), *script = sky_json_get(failure, "script");
    return file ? file->string : script ? script->string : suite->file ? suite->file : suite->name;
}

void sky_put_failure(sky_buf *out, const sky_suite *suite, const sky_json *failure)
{
    const char *origin = sky_failure_origin(suite, failure);
    sky_put_visible(out, sky_str_of(origin));
    sky_buf_printf(out, "%s%u: ", *origin ? ":" : "line ", sky_test_number(failure, "line"));
    sky_put_visible(out, sky_json_str(sky_json_get(failure, "message")));
    if (sky_json_get(failure, "code"))
        sky_buf_printf(out, " [%s]", sky_json_get(failure, "code")->string);
    if (sky_json_get(failure, "detail")) {
        sky_buf_puts(out, ": ");
        sky_put_visible(out, sky_json_str(sky_json_get(failure, "detail")));
    }
}
