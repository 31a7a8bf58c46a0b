/* A sweep's summary, for a person. */
#include <inttypes.h>

#include "base/number.h"
#include "base/terminal.h"
#include "base/utf8.h"
#include "engine/sweep/summary.h"

enum { CELL_BYTES = 40, GAP = 2 };

/* A table is an array of lines, each an array of texts. */
typedef struct page {
    sky_buf *out;
    sky_arena arena;
    sky_json *table, *line;
} page;

static uint64_t count_of(const sky_json *object, const char *key)
{
    uint64_t count = 0;
    const sky_json *member = sky_json_get(object, key);
    return member && sky_json_to_uint64(member, &count) ? count : 0;
}

static void put_value(sky_buf *out, const sky_json *value)
{
    if (value->kind == SKY_JSON_STRING)
        sky_put_visible(out, sky_json_str(value));
    else
        sky_json_write(out, value);
}

static void start_line(page *p)
{
    p->table = p->table ? p->table : sky_json_array(&p->arena);
    p->line = sky_json_push(p->table, sky_json_array(&p->arena));
}

static void add_value(page *p, const sky_json *value)
{
    sky_buf text = {0};
    if (value)
        put_value(&text, value);
    sky_json_push(p->line, sky_json_string(&p->arena, sky_utf8_truncate(sky_buf_str(&text), CELL_BYTES)));
    p->arena.failed |= text.failed;
    sky_buf_free(&text);
}

static void add_text(page *p, const char *text)
{
    add_value(p, sky_json_text(&p->arena, text));
}

/* A column of bools has, in place of a mean, the share that is true. */
static void add_statistic(page *p, const sky_json *tally, const char *key)
{
    const sky_json *value = sky_json_get(tally, key), *trues = sky_json_get(tally, "true");
    if (trues && strcmp(key, "mean") == 0) {
        double percent = sky_round_decimals(100 * trues->number / (double)count_of(tally, "count"), 1);
        add_text(p, sky_arena_printf(&p->arena, "%s%%", sky_format_general(percent).text));
    } else {
        add_text(p, sky_json_is(value, SKY_JSON_NUMBER) ? sky_format_general(value->number).text : "");
    }
}

static size_t width_of(const sky_json *table, size_t column)
{
    size_t width = 0;
    SKY_JSON_EACH(line, table)
        width = SKY_MAX(width, sky_utf8_count(sky_json_str(sky_json_at(line, column))));
    return width;
}

/* The first `labels` columns are set flush left. */
static void put_table(page *p, size_t labels)
{
    sky_buf_put(p->out, '\n');
    SKY_JSON_EACH(line, p->table) {
        size_t column = 0, spaces = 0;
        SKY_JSON_EACH(cell, line) {
            size_t slack = width_of(p->table, column) - sky_utf8_count(sky_json_str(cell));
            bool is_label = column++ < labels;
            spaces += is_label ? 0 : slack;
            if (cell->size > 0)
                sky_buf_printf(p->out, "%*s%s", (int)spaces, "", cell->string);
            spaces = (cell->size > 0 ? 0 : spaces) + (is_label ? slack : 0) + GAP;
        }
        sky_buf_put(p->out, '\n');
    }
    p->table = NULL;
}

static void put_columns(page *p, const sky_json *columns)
{
    static const char *const keys[] = {"min", "mean", "max", "deviation"};
    start_line(p);
    add_text(p, "");
    for (size_t i = 0; i < SKY_COUNT(keys); i++)
        add_text(p, keys[i]);
    SKY_JSON_EACH(tally, columns) {
        start_line(p);
        add_text(p, tally->key);
        for (size_t i = 0; i < SKY_COUNT(keys); i++)
            add_statistic(p, tally, keys[i]);
    }
    put_table(p, 1);
}

static void put_groups(page *p, const sky_json *groups, const sky_json *columns)
{
    const sky_json *params = sky_json_get(groups->first, "params");
    start_line(p);
    SKY_JSON_EACH(param, params)
        add_text(p, param->key);
    add_text(p, "runs");
    add_text(p, "failed");
    SKY_JSON_EACH(column, columns)
        add_text(p, column->key);

    SKY_JSON_EACH(group, groups) {
        start_line(p);
        SKY_JSON_EACH(param, sky_json_get(group, "params"))
            add_value(p, param);
        add_value(p, sky_json_get(group, "done"));
        add_value(p, sky_json_get(group, "failed"));
        SKY_JSON_EACH(column, columns)
            add_statistic(p, sky_json_get(sky_json_get(group, "columns"), column->key), "mean");
    }
    put_table(p, params->size);
}

static void put_failure(sky_buf *out, const sky_json *failure)
{
    sky_buf_printf(out, "run %" PRIu64 " (seed %" PRIu64, count_of(failure, SKY_COLUMN_RUN),
                   count_of(failure, SKY_COLUMN_SEED));
    SKY_JSON_EACH(param, sky_json_get(failure, "params")) {
        sky_buf_printf(out, ", %s ", param->key);
        put_value(out, param);
    }
    sky_buf_printf(out, ") at tick %" PRIu64 ": ", count_of(failure, SKY_COLUMN_TICKS));
    put_value(out, sky_json_get(failure, SKY_COLUMN_PROBLEM));
    sky_str replay = sky_json_str(sky_json_get(failure, "replay"));
    sky_buf_printf(out, "%s%s\n", replay.size ? "\n  " : "", replay.data);
}

void sky_sweep_summary_write(sky_buf *out, const sky_json *summary)
{
    uint64_t runs = count_of(summary, "runs"), done = count_of(summary, "done");
    uint64_t failed = count_of(summary, "failed");
    const sky_json *columns = sky_json_get(summary, "columns"), *groups = sky_json_get(summary, "groups");
    const sky_json *failures = sky_json_get(summary, "failures");

    if (done < runs)
        sky_buf_printf(out, "%" PRIu64 " of ", done);
    sky_buf_printf(out, "%" PRIu64 " run%s: %" PRIu64 " passed, %" PRIu64 " failed\n", runs,
                   runs == 1 ? "" : "s", done - failed, failed);
    page p = {out};
    if (columns->size > 0)
        put_columns(&p, columns);
    if (groups->size > 0)
        put_groups(&p, groups, columns);
    out->failed |= p.arena.failed;
    sky_arena_free(&p.arena);

    sky_buf_put(out, '\n');
    SKY_JSON_EACH(failure, failures)
        put_failure(out, failure);
    if (failed > failures->size)
        sky_buf_printf(out, "and %" PRIu64 " more\n", failed - failures->size);
}
