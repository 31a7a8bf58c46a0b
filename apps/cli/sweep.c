#include <inttypes.h>
#include <skywalker/sweep.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/flags.h"
#include "common/native.h"
#include "common/project.h"
#include "common/report.h"
#include "interrupt.h"
#include "progress.h"

#define WAIT_SECONDS 0.1

typedef struct plan {
    SkySweepSetting settings[3 + 4 * CLI_MAX_REPEATS];
    size_t count;
} plan;

static void add_setting(plan *p, const char *name, const char *value)
{
    if (value)
        p->settings[p->count++] = (SkySweepSetting){name, value};
}

static void add_settings(plan *p, const char *name, const cli_texts *values)
{
    for (size_t i = 0; i < values->count; i++)
        add_setting(p, name, values->items[i]);
}

/* What the library refuses as an argument was a flag here. */
static cli_status settle(const SkyReply *reply)
{
    bool is_misuse = strcmp(reply->code, "invalid_arguments") == 0;
    cli_status status = cli_settle(reply);
    return is_misuse ? CLI_MISUSED : status;
}

static cli_status create(SkyEngine *engine, const cli_sweep_options *options, SkySweep **sweep)
{
    plan p = {0};
    add_setting(&p, "seeds", options->seeds);
    add_settings(&p, "param", &options->params);
    add_setting(&p, "ticks", options->ticks);
    add_setting(&p, "until", options->until);
    add_settings(&p, "fail-if", &options->fail_if);
    add_settings(&p, "expect", &options->expect);
    add_settings(&p, "collect", &options->collect);
    return settle(sky_sweep_create(engine, p.settings, p.count, sweep));
}

static bool writes_file(const cli_options *options)
{
    return options->output && strcmp(options->output, "-") != 0;
}

static cli_status open_results(SkySweep *sweep, const cli_options *options)
{
    const cli_sweep_options *own = &options->sweep;
    unsigned flags = (own->resume ? SKY_SWEEP_RESUME : 0) | (own->overwrite ? SKY_SWEEP_OVERWRITE : 0) |
                     (options->json && !writes_file(options) ? SKY_SWEEP_JSON_LINES : 0);
    if (own->no_replays && own->replays)
        return cli_misuse(&cli_sweep, NULL, "--replays and --no-replays exclude each other");
    const SkyReply *reply = sky_sweep_open(sweep, options->output ? options->output : "-",
                                           own->no_replays ? "" : own->replays, flags);
    if (strcmp(reply->code, "exists") != 0)
        return settle(reply);
    cli_fail("%s [%s]", reply->message, reply->code);
    fprintf(stderr, "  hint: %s--overwrite starts afresh\n",
            writes_file(options) ? "--resume goes on where it stopped, and " : "");
    sky_reply_free(reply);
    return CLI_FAILED;
}

static cli_status play_all(SkySweep *sweep, const cli_options *options)
{
    cli_catch_interrupts();
    SkySweepProgress now = sky_sweep_progress(sweep);
    bool rows_show_progress = !writes_file(options) && isatty(STDOUT_FILENO);
    cli_progress bar = cli_progress_start(!options->quiet && !rows_show_progress, now.done);

    const SkyReply *reply = sky_sweep_start(sweep, options->sweep.workers);
    while (!reply->failed && now.done < now.runs && !cli_is_interrupted()) {
        char note[40];
        snprintf(note, sizeof note, ", %" PRIu64 " failed", now.failed);
        cli_progress_draw(&bar, now.done, now.runs, note);
        sky_reply_free(reply);
        reply = sky_sweep_wait(sweep, WAIT_SECONDS);
        now = sky_sweep_progress(sweep);
    }
    cli_progress_erase(&bar);
    return settle(reply);
}

static cli_status summarize(const SkySweep *sweep, const cli_options *options)
{
    const SkyReply *summary = sky_sweep_summary(sweep);
    if (!summary->failed && !options->quiet)
        fprintf(writes_file(options) ? stdout : stderr, "%s\n",
                options->json ? summary->json : summary->text);
    cli_status status = cli_settle(summary);

    SkySweepProgress end = sky_sweep_progress(sweep);
    if (end.done < end.runs)
        return cli_fail("interrupted%s",
                        writes_file(options) ? "; the same command with --resume goes on" : "");
    return end.failed > 0 ? CLI_FAILED : status;
}

static cli_status sweep_scene(SkyEngine *engine, const cli_options *options)
{
    SkySweep *sweep = NULL;
    cli_status status = cli_open_operand(engine, options);
    if (status == CLI_OK) {
        cli_choose_native(engine, options);
        status = create(engine, &options->sweep, &sweep);
    }
    if (status == CLI_OK)
        status = open_results(sweep, options);
    if (status == CLI_OK)
        status = play_all(sweep, options);
    if (status == CLI_OK)
        status = summarize(sweep, options);
    sky_sweep_destroy(sweep);
    return status;
}

static cli_status run(const cli_options *options)
{
    cli_status status = cli_with_engine(options, sweep_scene);
    cli_pass_on_interrupt();
    return status;
}

static const cli_flag seeds_flag = {"--seeds", TEXT(sweep.seeds, "SEEDS"),
                                    "A count, a range or a list: 100, 5..20, 3,7,11 (default: the scene's)"};
static const cli_flag param_flag = {"--param", TEXTS(sweep.params, "E.NAME=V"),
                                    "Values for a param of an entity: 1,2,4 or 1..4:0.5; repeat for a grid"};
static const cli_flag ticks_flag = {"--ticks", TEXT(sweep.ticks, "N"), "The most that a run may take",
                                    .fallback = "600"};
static const cli_flag until_flag = {"--until", TEXT(sweep.until, "EXPR"), "End a run once this is true"};
static const cli_flag fail_flag = {"--fail-if", TEXTS(sweep.fail_if, "EXPR"),
                                   "Fail a run as soon as this is true; repeatable"};
static const cli_flag expect_flag = {"--expect", TEXTS(sweep.expect, "EXPR"),
                                     "Fail a run unless this is true at its end; repeatable"};
static const cli_flag collect_flag = {"--collect", TEXTS(sweep.collect, "NAME=EXPR"),
                                      "A column with this value at the run's end; repeatable"};
static const cli_flag output_flag = {"--output", TEXT(output, "FILE"),
                                     "Write the rows to a .csv or .jsonl file", .short_name = "-o"};
static const cli_flag resume_flag = {"--resume", SWITCH(sweep.resume), "Go on after the rows that FILE has"};
static const cli_flag overwrite_flag = {"--overwrite", SWITCH(sweep.overwrite), "Replace earlier results"};
static const cli_flag replays_flag = {"--replays", TEXT(sweep.replays, "DIR"),
                                      "Where failed runs leave replays (default: NAME.replays beside FILE)"};
static const cli_flag no_replays_flag = {"--no-replays", SWITCH(sweep.no_replays), "Write no replays"};
static const cli_flag workers_flag = {"--workers", NUMBER(sweep.workers, 1, 1024),
                                      "How many runs play at once (default: one for each core)",
                                      .short_name = "-j"};
static const cli_flag json_flag = {"--json", SWITCH(json),
                                   "Print JSON: the summary, and the rows without -o"};
static const cli_flag quiet_flag = {"--quiet", SWITCH(quiet), "Show no progress and no summary"};

const cli_command cli_sweep = {
    .name = "sweep",
    .operands = {"SCENE"},
    .summary = "Play a scene for many seeds and param values, on all cores",
    .details =
        "Gives a row of CSV for each run, in a fixed order, and then a summary. EXPR is a Wander\n"
        "expression that only reads. A script error always fails its run. Exits with 1 if a run failed.",
    .flags = LIST(cli_flag, &seeds_flag, &param_flag, &ticks_flag, &until_flag, &fail_flag, &expect_flag,
                  &collect_flag, &output_flag, &resume_flag, &overwrite_flag, &replays_flag, &no_replays_flag,
                  &workers_flag, &cli_native_flag, &json_flag, &quiet_flag, &cli_found_project_flag,
                  &cli_mount_flag, &cli_allow_native_flag),
    .example = "scenes/main.sky.json --seeds 1000 --param Hero.speed=2..6 \\\n"
               "             --until 'count(\"coin\") == 0' --collect 'hp=find(\"Hero\").hp' -o runs.csv",
    .run = run,
};
