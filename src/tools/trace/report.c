/* A trace as a result. The JSON has every sample, and the text a table of as many as a reader can take. */
#include <inttypes.h>

#include "base/number.h"
#include "sim/display/display.h"
#include "tools/describe.h"
#include "tools/display_report.h"
#include "tools/trace/trace.h"
#include "tools/workspace.h"

enum { TABLE_BYTES = 4500, TABLE_ROWS = 121, TABLE_COLUMNS = 24, CELL_WIDTH = 80 };

static const char *series_name(const sky_trace *trace, size_t entity, size_t property)
{
    return sky_arena_printf(trace->call->arena, "%s %s", trace->entities[entity].title,
                            sky_excerpt(trace->call, trace->properties[property].path));
}

static void warn_of_empty_series(const sky_trace *trace)
{
    for (size_t i = 0; i < trace->property_count && trace->samples->size > 0; i++) {
        const sky_traced_property *property = &trace->properties[i];
        bool has_had_a_value = property->field && property->field->type == SKY_FIELD_LINK;
        for (size_t k = 0; k < trace->entity_count; k++)
            has_had_a_value |= trace->entities[k].series[i].has_had_a_value;
        if (!has_had_a_value)
            sky_warn(trace->call->warnings, "", "%s never had a value; entity_get shows what an entity has",
                     sky_excerpt(trace->call, property->path));
    }
}

/* The table */

static void put_value(sky_buf *out, const sky_json *value)
{
    if (value->kind == SKY_JSON_NUMBER) {
        sky_buf_puts(out, sky_format_double(sky_round_decimals(value->number, 3)).text);
    } else if (value->kind == SKY_JSON_ARRAY) {
        sky_buf_put(out, '[');
        for (const sky_json *item = value->first; item && out->size <= CELL_WIDTH; item = item->next) {
            put_value(out, item);
            sky_buf_puts(out, item->next ? "," : "");
        }
        sky_buf_put(out, ']');
    } else {
        sky_json_write(out, value);
    }
}

static void put_cell(sky_buf *row, const char *lead, const sky_json *value)
{
    sky_buf cell = {0};
    put_value(&cell, value);
    sky_buf_puts(row, lead);
    sky_put_excerpt(row, sky_buf_str(&cell), CELL_WIDTH);
    row->failed |= cell.failed;
    sky_buf_free(&cell);
}

/* `value` is NULL for an entity that is gone. */
static void put_series(sky_buf *row, const sky_trace *trace, const sky_json *value)
{
    const sky_json *shown = sky_json_get(value, "shown"), *ticked = sky_json_get(value, "tick");
    if (!value)
        sky_buf_puts(row, " | destroyed");
    else
        put_cell(row, " | ", trace->display_hz > 0 ? shown : value);
    if (value && trace->display_hz > 0 && !sky_json_equal(shown, ticked)) {
        put_cell(row, " (", ticked);
        sky_buf_put(row, ')');
    }
}

static size_t column_count(const sky_trace *trace)
{
    return SKY_MIN(trace->entity_count * trace->property_count, TABLE_COLUMNS);
}

static const char *row_of(const sky_trace *trace, const sky_json *sample)
{
    sky_buf row = {0};
    put_cell(&row, "", sample->first);
    if (trace->display_hz > 0)
        put_cell(&row, " | ", sky_json_get(sample, "alpha"));
    for (size_t i = 0; i < column_count(trace); i++) {
        const sky_json *values = sky_json_get(sample, trace->entities[i / trace->property_count].key);
        put_series(&row, trace, sky_json_find(values, trace->properties[i % trace->property_count].path));
    }
    return sky_call_keep_text(trace->call, &row);
}

static const char *heading_of(const sky_trace *trace)
{
    sky_buf heading = {0};
    sky_buf_puts(&heading, trace->display_hz > 0 ? "frame | alpha" : "tick");
    for (size_t i = 0; i < column_count(trace); i++)
        sky_buf_printf(&heading, " | %s",
                       series_name(trace, i / trace->property_count, i % trace->property_count));
    return sky_call_keep_text(trace->call, &heading);
}

/* Ticks are thinned out, to span the whole trace. Frames are not: it takes neighbours to see a stutter. */
static void say_table(const sky_trace *trace)
{
    sky_call *call = trace->call;
    const sky_json *samples = trace->samples;
    if (samples->size == 0 || !sky_say_item(call, "%s", heading_of(trace)))
        return;
    size_t width = SKY_MAX(strlen(row_of(trace, samples->last)), strlen(row_of(trace, samples->first))) + 1;
    size_t rows = SKY_CLAMP(TABLE_BYTES / width, 2, TABLE_ROWS), place = 0, said = 0;
    size_t spacing = trace->display_hz > 0 ? 1 : SKY_MAX((samples->size + rows - 3) / (rows - 1), 1);
    SKY_JSON_EACH(sample, samples) {
        if ((place++ % spacing == 0 && said < rows - 1) || !sample->next)
            said += sky_say_item(call, "%s", row_of(trace, sample));
    }
    size_t series = trace->entity_count * trace->property_count;
    if (said < samples->size)
        sky_say(call, "the table has %zu of the %u samples in the JSON; a shorter trace fits whole", said,
                samples->size);
    if (series > TABLE_COLUMNS)
        sky_say(call, "the table has the first %d of the %zu series in the JSON", TABLE_COLUMNS, series);
}

/* The display */

static void report_smoothness(const sky_trace *trace, size_t entity, size_t property, sky_json *all)
{
    sky_arena *arena = trace->call->arena;
    const sky_series *series = &trace->entities[entity].series[property];
    if (series->shown.points == 0)
        return;
    double shown = sky_round_decimals(sky_jitter_measure(&series->shown), 3);
    double ticked = sky_round_decimals(sky_jitter_measure(&series->ticked), 3);
    const char *key =
        sky_arena_printf(arena, "%s.%s", trace->entities[entity].key, trace->properties[property].path.data);
    sky_json *json = sky_json_add(all, key, sky_json_object(arena));
    sky_json_add(json, "stepJitter", sky_json_number(arena, shown));
    sky_json_add(json, "stepJitterWithoutInterpolation", sky_json_number(arena, ticked));
    if (json && all->size <= TABLE_COLUMNS)
        sky_say_item(trace->call, "%s: step jitter %s as shown, %s from tick to tick",
                     series_name(trace, entity, property), sky_format_double(shown).text,
                     sky_format_double(ticked).text);
}

static void report_display(const sky_trace *trace)
{
    sky_call *call = trace->call;
    sky_arena *arena = call->arena;
    bool smooth = sky_display_is_smooth(call->workspace->sim);
    sky_json *json = sky_json_add(call->json, "display", sky_json_object(arena));
    sky_json_add(json, "hz", sky_json_number(arena, trace->display_hz));
    sky_json_add(json, "frames", sky_json_uint(arena, trace->pacer.frames));
    sky_json_add(json, "interpolation", sky_json_bool(arena, smooth));
    sky_json_add(json, "pacing", sky_pacing_json(arena, &trace->pacer, smooth));
    sky_say(call, "%s at %s Hz with interpolation %s; a tick's value is in parentheses where it differs",
            sky_counted(call, trace->pacer.frames, "frame", "frames"),
            sky_format_double(trace->display_hz).text, smooth ? "on" : "off");

    sky_json *smoothness = sky_json_add(json, "smoothness", sky_json_object(arena));
    for (size_t i = 0; i < trace->entity_count; i++) {
        for (size_t k = 0; k < trace->property_count; k++)
            report_smoothness(trace, i, k, smoothness);
    }
    if (trace->pacer.frames / trace->every > SKY_MAX_DISPLAY_SAMPLES)
        sky_warn(call->warnings, "", "the samples end after %d; raise `every` to reach the last frame",
                 SKY_MAX_DISPLAY_SAMPLES);
}

void sky_trace_report(const sky_trace *trace)
{
    sky_call *call = trace->call;
    sky_json_add(call->json, "ticks", sky_json_uint(call->arena, trace->ticks_run));
    sky_json_add(call->json, "samples", trace->samples);
    if (trace->display_hz > 0)
        report_display(trace);
    say_table(trace);
    warn_of_empty_series(trace);
}
