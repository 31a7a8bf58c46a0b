#include "engine/sweep/results.h"

#include "engine/sweep/replays.h"

static void count_row(void *context, const sky_json *row)
{
    sky_sweep_results *results = context;
    sky_sweep_totals_add(&results->totals, row);
    if (results->keeps_rows) {
        sky_json_write(&results->kept, row);
        sky_buf_put(&results->kept, '\n');
    }
}

static bool choose_replay_folder(sky_sweep_results *results, const char *folder, sky_error *err)
{
    const char *path = results->table.is_stream ? NULL : results->table.path;
    if (folder ? !*folder : !path)
        return true;
    sky_buf name = {0};
    if (folder)
        sky_buf_puts(&name, folder);
    else
        sky_buf_printf(&name, "%.*s.replays", (int)(strrchr(path, '.') - path), path);
    results->replay_folder = sky_buf_take(&name);
    return results->replay_folder || sky_fail_memory(err);
}

static bool begin(sky_sweep_results *results, unsigned flags, sky_error *err)
{
    sky_sweep_table *table = &results->table;
    bool has_rows = !sky_sweep_table_is_empty(table), may_replace = flags & SKY_SWEEP_OVERWRITE;
    if (has_rows && (flags & SKY_SWEEP_RESUME))
        return sky_sweep_table_resume(table, results->setup, count_row, results, err);
    if (has_rows && !may_replace) {
        sky_error_set(err, SKY_ERR_EXISTS, "%s holds results already", table->path);
        return sky_hint(err, "resume them, overwrite them, or choose another file");
    }
    if (!results->replay_folder)
        return sky_sweep_table_begin(table, results->setup, err);

    /* Old replays go after their rows, so that no row is ever without its own. And a sweep that was killed
     * before its first row may have left one. */
    may_replace |= (flags & SKY_SWEEP_RESUME) != 0;
    return (may_replace || sky_sweep_replays_clear(results->replay_folder, false, err)) &&
           sky_sweep_table_begin(table, results->setup, err) &&
           sky_sweep_replays_clear(results->replay_folder, true, err);
}

bool sky_sweep_results_open(sky_sweep_results *results, const sky_sweep_setup *setup, const char *path,
                            const char *replay_folder, unsigned flags, sky_error *err)
{
    if ((flags & SKY_SWEEP_RESUME) && (flags & SKY_SWEEP_OVERWRITE))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "results are either resumed or overwritten");
    if ((flags & SKY_SWEEP_RESUME) && (!path || strcmp(path, "-") == 0))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "only a sweep that writes to a file can be resumed");
    *results = (sky_sweep_results){setup, .keeps_rows = flags & SKY_SWEEP_KEEP_ROWS};
    bool ok = (sky_sweep_totals_init(&results->totals, &setup->plan) || sky_fail_memory(err)) &&
              (!path || sky_sweep_table_open(&results->table, path, flags, err)) &&
              choose_replay_folder(results, replay_folder, err) && begin(results, flags, err);
    if (!ok)
        sky_sweep_results_close(results);
    return ok;
}

void sky_sweep_results_close(sky_sweep_results *results)
{
    sky_sweep_table_close(&results->table);
    sky_sweep_totals_free(&results->totals);
    sky_buf_free(&results->kept);
    sky_arena_free(&results->scratch);
    free(results->replay_folder);
    *results = (sky_sweep_results){0};
}

static bool is_sound(const sky_sweep_results *results, sky_error *err)
{
    if (results->failure.code)
        *err = results->failure;
    return !results->failure.code;
}

bool sky_sweep_results_add(sky_sweep_results *results, sky_str row, sky_str replay, sky_error *err)
{
    if (!is_sound(results, err))
        return false;
    uint64_t run = results->totals.all.runs + 1;
    sky_arena_reset(&results->scratch);
    const sky_json *cells = sky_json_parse(&results->scratch, row, err);
    bool is_next = sky_sweep_plan_owns(&results->setup->plan, run, cells, &results->scratch);
    if (results->scratch.failed || (!cells && err->code == SKY_ERR_OUT_OF_MEMORY))
        return sky_fail_memory(err);
    if (!is_next)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "that is not the row of run %" PRIu64 " of this sweep", run);
    if (results->replay_folder && replay.size > 0 &&
        !sky_sweep_replays_write(results->replay_folder, run, replay, err))
        return false;
    sky_sweep_table_add(&results->table, cells);
    count_row(results, cells);
    return true;
}

bool sky_sweep_results_flush(sky_sweep_results *results, sky_error *err)
{
    if (is_sound(results, err) && !sky_sweep_table_flush(&results->table, err))
        results->failure = *err;
    return is_sound(results, err);
}
