/* The public face of sweeps. */
#include <inttypes.h>

#include "engine/engine.h"
#include "engine/sweep/pool.h"
#include "engine/sweep/results.h"
#include "sim/native.h"

enum { MAX_WORKERS = 1024, MAX_WAIT_SECONDS = 3600 };

struct SkySweep {
    sky_sweep_setup setup;
    sky_arena arena; /* the pack's */
    sky_sweep_results results;
    sky_sweep_pool *pool; /* NULL until started */

    /* For the calling thread. */
    sky_sweep_player *player;
    sky_sweep_outcome played;
};

static const SkyReply *reply_of(bool ok, const sky_error *err)
{
    return ok ? sky_reply_of_text("") : sky_reply_of_error(err);
}

static bool check_given(const void *pointer, const char *what, sky_error *err)
{
    return pointer || sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s is NULL", what);
}

/* Lifetime */

static SkySweep *allocate(SkyEngine *engine, SkySweep **out, sky_error *err)
{
    if (!check_given(out, "the place for the sweep", err))
        return NULL;
    *out = NULL;
    if (!check_given(engine, "the engine", err))
        return NULL;
    sky_workspace *workspace = engine->workspace;
    bool is_withheld;
    if (!sky_modules_require(workspace, &is_withheld, err))
        return NULL;
    SkySweep *sweep = calloc(1, sizeof *sweep);
    if (sweep)
        sweep->setup = (sky_sweep_setup){workspace->project.root, workspace->components,
                                         .module = sky_modules_current(&workspace->modules),
                                         .is_native = sky_sim_natives(workspace->sim)->is_automatic};
    else
        (void)sky_fail_memory(err);
    return sweep;
}

static bool read_plan(SkySweep *sweep, sky_warnings *warnings, sky_error *err)
{
    sky_sweep_setup *setup = &sweep->setup;
    if (!sky_sweep_pack_check_module(&setup->pack, setup->module, &sweep->arena, err))
        return false;
    sweep->player = sky_sweep_player_create(setup, true, err);
    return sweep->player &&
           sky_sweep_plan_read(&setup->plan, setup->pack.settings, sky_sweep_player_scene_seed(sweep->player),
                               err) &&
           sky_sweep_player_check(sweep->player, warnings, err) &&
           sky_sweep_results_open(&sweep->results, setup, NULL, NULL, 0, err);
}

static void describe_plan(const sky_sweep_plan *plan, sky_result *result)
{
    sky_arena *arena = &result->arena;
    result->text = sky_arena_printf(arena, "%" PRIu64 " run%s", plan->runs, plan->runs == 1 ? "" : "s");
    result->json = sky_json_object(arena);
    sky_json_add(result->json, "runs", sky_json_uint(arena, plan->runs));
    sky_json *columns = sky_json_add(result->json, "columns", sky_json_array(arena));
    for (size_t i = 0; i < plan->columns.count; i++)
        sky_json_push(columns, sky_json_text(arena, plan->columns.items[i]));
}

/* Ends the making of a sweep, which has its pack if `ok`. */
static const SkyReply *finish(SkySweep *sweep, bool ok, SkySweep **out, sky_error *err)
{
    sky_result result = {0};
    sky_warnings warnings = {.arena = &result.arena};
    if (ok && read_plan(sweep, &warnings, err)) {
        describe_plan(&sweep->setup.plan, &result);
        sky_json_add(result.json, "warnings", sky_warnings_to_json(&warnings));
    } else {
        sky_result_free(&result);
        result = sky_result_of_error(err);
    }
    const SkyReply *reply = sky_reply_of(result);
    if (reply->failed)
        sky_sweep_destroy(sweep);
    else
        *out = sweep;
    return reply;
}

const SkyReply *sky_sweep_create(SkyEngine *engine, const SkySweepSetting *settings, size_t count,
                                 SkySweep **sweep)
{
    sky_error err;
    SkySweep *made = allocate(engine, sweep, &err);
    if (!made)
        return sky_reply_of_error(&err);
    bool ok =
        (count == 0 || check_given(settings, "the plan", &err)) &&
        sky_sweep_pack_gather(&made->setup.pack, &made->arena, engine->workspace, settings, count, &err);
    return finish(made, ok, sweep, &err);
}

const SkyReply *sky_sweep_unpack(SkyEngine *engine, const char *pack, SkySweep **sweep)
{
    sky_error err;
    SkySweep *made = allocate(engine, sweep, &err);
    if (!made)
        return sky_reply_of_error(&err);
    return finish(made, sky_sweep_pack_parse(&made->setup.pack, &made->arena, sky_str_of(pack), &err), sweep,
                  &err);
}

char *sky_sweep_pack(const SkySweep *sweep)
{
    if (!sweep)
        return NULL;
    sky_buf text = {0};
    sky_json_write(&text, sweep->setup.pack.whole);
    return sky_buf_take(&text);
}

void sky_sweep_destroy(SkySweep *sweep)
{
    if (!sweep)
        return;
    sky_sweep_pool_stop(sweep->pool);
    sky_sweep_results_close(&sweep->results);
    sky_sweep_player_destroy(sweep->player);
    sky_sweep_outcome_free(&sweep->played);
    sky_sweep_plan_free(&sweep->setup.plan);
    sky_arena_free(&sweep->arena);
    free(sweep);
}

/* Results */

SkySweepProgress sky_sweep_progress(const SkySweep *sweep)
{
    if (!sweep)
        return (SkySweepProgress){0};
    const sky_row_group *all = &sweep->results.totals.all;
    return (SkySweepProgress){sweep->setup.plan.runs, all->runs, all->failed};
}

static bool check_idle(const SkySweep *sweep, sky_error *err)
{
    return check_given(sweep, "the sweep", err) &&
           (!sweep->pool || sky_fail(err, SKY_ERR_INVALID_STATE, "the sweep has started its own workers"));
}

const SkyReply *sky_sweep_open(SkySweep *sweep, const char *path, const char *replay_folder, unsigned flags)
{
    sky_error err;
    sky_sweep_results opened = {0};
    bool ok = check_idle(sweep, &err) &&
              ((!sweep->results.table.path && sweep->results.totals.all.runs == 0) ||
               sky_fail(&err, SKY_ERR_INVALID_STATE, "the sweep has its results already")) &&
              sky_sweep_results_open(&opened, &sweep->setup, path, replay_folder, flags, &err);
    if (ok) {
        sky_sweep_results_close(&sweep->results);
        sweep->results = opened;
    }
    return reply_of(ok, &err);
}

char *sky_sweep_take_rows(SkySweep *sweep)
{
    if (!sweep)
        return NULL;
    sky_buf *kept = &sweep->results.kept;
    char *rows = kept->failed ? NULL : sky_str_copy(sky_buf_str(kept));
    if (rows)
        sky_buf_clear(kept);
    return rows;
}

const SkyReply *sky_sweep_summary(const SkySweep *sweep)
{
    sky_error err;
    return check_given(sweep, "the sweep", &err)
               ? sky_reply_of(sky_sweep_totals_report(&sweep->results.totals, sweep->results.replay_folder))
               : sky_reply_of_error(&err);
}

/* Running */

const SkyReply *sky_sweep_start(SkySweep *sweep, int workers)
{
    sky_error err;
    bool ok =
        check_idle(sweep, &err) && ((workers >= 0 && workers <= MAX_WORKERS) ||
                                    sky_fail(&err, SKY_ERR_INVALID_ARGUMENTS,
                                             "a sweep has 1 to %d workers, not %d", MAX_WORKERS, workers));
    if (ok) {
        sweep->pool = sky_sweep_pool_start(&sweep->setup, sweep->results.totals.all.runs + 1, (size_t)workers,
                                           sweep->results.replay_folder != NULL, &err);
        ok = sweep->pool;
    }
    return reply_of(ok, &err);
}

static bool write_ready_rows(SkySweep *sweep, double seconds, sky_error *err)
{
    size_t ready;
    if (!sky_sweep_pool_wait(sweep->pool, seconds, &ready, err))
        return false;
    for (size_t i = 0; i < ready; i++) {
        const sky_sweep_outcome *outcome = sky_sweep_pool_oldest(sweep->pool);
        if (!sky_sweep_results_add(&sweep->results, sky_buf_str(&outcome->row), sky_buf_str(&outcome->replay),
                                   err))
            return false;
        sky_sweep_pool_drop_oldest(sweep->pool);
    }
    return sky_sweep_results_flush(&sweep->results, err);
}

const SkyReply *sky_sweep_wait(SkySweep *sweep, double seconds)
{
    sky_error err;
    bool ok = check_given(sweep, "the sweep", &err) &&
              (sweep->pool || sky_fail(&err, SKY_ERR_INVALID_STATE, "the sweep has not been started")) &&
              write_ready_rows(sweep, seconds > 0 ? SKY_MIN(seconds, MAX_WAIT_SECONDS) : 0, &err);
    return reply_of(ok, &err);
}

const SkyReply *sky_sweep_play(SkySweep *sweep, uint64_t number, SkySweepRun *run)
{
    sky_error err;
    bool ok = check_given(sweep, "the sweep", &err) && check_given(run, "the place for the run", &err) &&
              ((number >= 1 && number <= sweep->setup.plan.runs) ||
               sky_fail(&err, SKY_ERR_INVALID_ARGUMENTS, "the runs are 1 to %" PRIu64 ", not %" PRIu64,
                        sweep->setup.plan.runs, number)) &&
              sky_sweep_player_play(sweep->player, number, NULL, &sweep->played, &err);
    if (ok) {
        const sky_buf *replay = &sweep->played.replay;
        *run = (SkySweepRun){sweep->played.row.data, replay->size ? replay->data : NULL, replay->size};
    }
    return reply_of(ok, &err);
}

const SkyReply *sky_sweep_add(SkySweep *sweep, const SkySweepRun *run)
{
    sky_error err;
    bool ok = check_idle(sweep, &err) && check_given(run, "the run", &err) &&
              sky_sweep_results_add(&sweep->results, sky_str_of(run->row),
                                    (sky_str){run->replay, run->replay ? run->replay_size : 0}, &err) &&
              sky_sweep_results_flush(&sweep->results, &err);
    return reply_of(ok, &err);
}
