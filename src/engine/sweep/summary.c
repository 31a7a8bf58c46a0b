#include "engine/sweep/summary.h"

#include <math.h>

#include "engine/sweep/replays.h"

enum { MAX_GROUPS = 64, MAX_FAILURES = 5 };

bool sky_sweep_totals_init(sky_sweep_totals *totals, const sky_sweep_plan *plan)
{
    sky_arena *arena = &totals->arena;
    totals->plan = plan;
    totals->failures = sky_json_array(arena);
    totals->all.tallies = sky_arena_array(arena, sky_tally, plan->measure_count);
    totals->group_count = plan->grid_size > 1 && plan->grid_size <= MAX_GROUPS ? plan->grid_size : 0;
    totals->groups = sky_arena_array(arena, sky_row_group, totals->group_count);
    for (size_t i = 0; i < totals->group_count && !arena->failed; i++)
        totals->groups[i].tallies = sky_arena_array(arena, sky_tally, plan->measure_count);
    return !arena->failed;
}

void sky_sweep_totals_free(sky_sweep_totals *totals)
{
    sky_arena_free(&totals->arena);
    *totals = (sky_sweep_totals){0};
}

/* Welford's method, which loses no digits to a large mean. */
static void count_cell(sky_tally *tally, const sky_json *cell)
{
    if (cell->kind != SKY_JSON_NUMBER && cell->kind != SKY_JSON_BOOL)
        return;
    double value = cell->kind == SKY_JSON_BOOL ? cell->boolean : cell->number, distance = value - tally->mean;
    tally->min = tally->count == 0 ? value : SKY_MIN(tally->min, value);
    tally->max = tally->count == 0 ? value : SKY_MAX(tally->max, value);
    tally->count++;
    tally->bools += cell->kind == SKY_JSON_BOOL;
    tally->mean += distance / (double)tally->count;
    tally->spread += distance * (value - tally->mean);
}

static void count_row(sky_row_group *group, const sky_sweep_plan *plan, const sky_json *row)
{
    group->runs++;
    group->failed += sky_sweep_row_failed(row);
    const sky_json *cell = sky_json_at(row, plan->first_measure);
    for (size_t i = 0; i < plan->measure_count; i++, cell = cell->next)
        count_cell(&group->tallies[i], cell);
}

void sky_sweep_totals_add(sky_sweep_totals *totals, const sky_json *row)
{
    if (totals->group_count > 0)
        count_row(&totals->groups[totals->all.runs % totals->group_count], totals->plan, row);
    count_row(&totals->all, totals->plan, row);
    if (totals->all.failed <= MAX_FAILURES && sky_sweep_row_failed(row))
        sky_json_push(totals->failures, sky_json_copy(&totals->arena, row));
}

/* Reporting */

static sky_json *tally_to_json(sky_arena *arena, const sky_tally *tally)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "count", sky_json_uint(arena, tally->count));
    double count = (double)tally->count;
    if (tally->bools == tally->count) {
        sky_json_add(json, "true", sky_json_number(arena, round(tally->mean * count)));
        return json;
    }
    sky_json_add(json, "min", sky_json_number(arena, tally->min));
    sky_json_add(json, "mean", sky_json_number(arena, tally->mean));
    sky_json_add(json, "max", sky_json_number(arena, tally->max));
    sky_json_add(json, "deviation",
                 sky_json_number(arena, count > 1 ? sqrt(tally->spread / (count - 1)) : 0));
    return json;
}

static void describe_group(sky_arena *arena, const sky_sweep_plan *plan, const sky_row_group *group,
                           sky_json *json)
{
    sky_json_add(json, "done", sky_json_uint(arena, group->runs));
    sky_json_add(json, "failed", sky_json_uint(arena, group->failed));
    sky_json *columns = sky_json_add(json, "columns", sky_json_object(arena));
    for (size_t i = 0; i < plan->measure_count; i++)
        if (group->tallies[i].count > 0)
            sky_json_add_copy(arena, columns, sky_str_of(plan->columns.items[plan->first_measure + i]),
                              tally_to_json(arena, &group->tallies[i]));
}

static void add_params(sky_arena *arena, const sky_sweep_plan *plan, const sky_json *row, sky_json *json)
{
    sky_json *params = sky_json_add(json, "params", sky_json_object(arena));
    for (size_t i = 0; i < plan->params.count; i++) {
        const char *column = plan->params.items[i].column;
        sky_json_add_copy(arena, params, sky_str_of(column), sky_json_copy(arena, sky_json_get(row, column)));
    }
}

static sky_json *failure_to_json(sky_arena *arena, const sky_sweep_plan *plan, const sky_json *row,
                                 const char *replay_folder)
{
    static const char *const kept[] = {SKY_COLUMN_RUN, SKY_COLUMN_SEED, SKY_COLUMN_TICKS, SKY_COLUMN_PROBLEM};
    sky_json *json = sky_json_object(arena);
    for (size_t i = 0; i < SKY_COUNT(kept); i++)
        sky_json_add(json, kept[i], sky_json_copy(arena, sky_json_get(row, kept[i])));
    add_params(arena, plan, row, json);
    uint64_t run;
    if (replay_folder && sky_json_to_uint64(sky_json_get(row, SKY_COLUMN_RUN), &run))
        sky_json_add(
            json, "replay",
            sky_json_text(arena, sky_arena_printf(arena, "%s/" SKY_REPLAY_NAME, replay_folder, run)));
    return json;
}

sky_result sky_sweep_totals_report(const sky_sweep_totals *totals, const char *replay_folder)
{
    const sky_sweep_plan *plan = totals->plan;
    sky_result result = {0};
    sky_arena *arena = &result.arena;
    result.json = sky_json_object(arena);
    sky_json_add(result.json, "runs", sky_json_uint(arena, plan->runs));
    describe_group(arena, plan, &totals->all, result.json);

    sky_json *groups = sky_json_add(result.json, "groups", sky_json_array(arena));
    for (size_t i = 0; i < totals->group_count && totals->groups[i].runs > 0; i++) {
        sky_json *group = sky_json_push(groups, sky_json_object(arena));
        add_params(arena, plan, sky_sweep_plan_row(plan, i + 1, arena), group);
        describe_group(arena, plan, &totals->groups[i], group);
    }
    sky_json *failures = sky_json_add(result.json, "failures", sky_json_array(arena));
    SKY_JSON_EACH(row, totals->arena.failed ? NULL : totals->failures)
        sky_json_push(failures, failure_to_json(arena, plan, row, replay_folder));

    sky_buf text = {0};
    if (!arena->failed)
        sky_sweep_summary_write(&text, result.json);
    result.text = sky_arena_text(arena, sky_str_trim(sky_buf_str(&text)));
    arena->failed |= text.failed || totals->arena.failed;
    sky_buf_free(&text);
    return result;
}
