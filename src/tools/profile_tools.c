/* wander_profile. */
#include <inttypes.h>

#include "base/number.h"
#include "base/real_time.h"
#include "base/terminal.h"
#include "sim/profile/profile.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/messages.h"
#include "tools/step.h"

enum { BY_TIME, BY_STEPS, LONGEST_CODE = 60 };
static const char *const orders[] = {[BY_TIME] = "time", [BY_STEPS] = "steps", NULL};

/* Ranking */

static int by_place(const sky_profile_row *a, const sky_profile_row *b)
{
    int by_name = strcmp(a->name, b->name);
    if (by_name || a->entity != b->entity)
        return by_name ? by_name : a->entity < b->entity ? -1 : 1;
    return (a->line > b->line) - (a->line < b->line);
}

static int by_time(const void *first, const void *second)
{
    const sky_profile_row *a = *(sky_profile_row *const *)first, *b = *(sky_profile_row *const *)second;
    return a->seconds == b->seconds ? by_place(a, b) : a->seconds > b->seconds ? -1 : 1;
}

static int by_steps(const void *first, const void *second)
{
    const sky_profile_row *a = *(sky_profile_row *const *)first, *b = *(sky_profile_row *const *)second;
    return a->steps == b->steps ? by_place(a, b) : a->steps > b->steps ? -1 : 1;
}

/* Reporting */

static sky_json *milliseconds(sky_call *call, double seconds)
{
    return sky_json_number(call->arena, sky_round_decimals(seconds * 1000, 4));
}

/* With three decimals and a point, whatever the locale. */
static const char *in_milliseconds(sky_call *call, double seconds)
{
    uint64_t microseconds = (uint64_t)(seconds * 1e6 + 0.5);
    return sky_arena_printf(call->arena, "%" PRIu64 ".%03" PRIu64, microseconds / 1000, microseconds % 1000);
}

static const char *time_columns(sky_call *call, double seconds, double whole)
{
    return sky_arena_printf(call->arena, "%10s %4d%%", in_milliseconds(call, seconds),
                            whole > 0 ? (int)(100 * seconds / whole + 0.5) : 0);
}

static void report_ticks(sky_call *call, const sky_profile *profile)
{
    uint64_t first_frame = sky_sim_clock(call->workspace->sim).frame - profile->ticks;
    sky_json_add(call->json, "ticks", sky_json_uint(call->arena, profile->ticks));
    sky_json_add(call->json, "firstFrame", sky_json_uint(call->arena, first_frame));
    sky_json_add(call->json, "steps", sky_json_uint(call->arena, profile->steps));
    sky_json_add(call->json, "ms", milliseconds(call, profile->seconds));
    sky_json *slowest = sky_json_add(call->json, "slowest", sky_json_object(call->arena));
    sky_json_add(slowest, "frame", sky_json_uint(call->arena, profile->slowest_frame));
    sky_json_add(slowest, "ms", milliseconds(call, profile->slowest_seconds));
    sky_say(call, "profiled %s from frame %" PRIu64 ": %s in %s ms",
            sky_counted(call, profile->ticks, "tick", "ticks"), first_frame,
            sky_counted(call, profile->steps, "step", "steps"), in_milliseconds(call, profile->seconds));
    sky_say(call, "a tick took %s ms on average, and at most %s ms, in frame %" PRIu64,
            in_milliseconds(call, profile->seconds / (double)profile->ticks),
            in_milliseconds(call, profile->slowest_seconds), profile->slowest_frame);
}

static void report_systems(sky_call *call, const sky_profile *profile)
{
    sky_json *list = sky_json_add(call->json, "systems", sky_json_array(call->arena));
    sky_say(call, "\n%10s %5s  system", "ms", "share");
    for (size_t i = 0; i < profile->systems.count; i++) {
        const sky_profile_row *row = profile->systems.items[i];
        sky_json *json = sky_json_push(list, sky_json_object(call->arena));
        sky_json_add(json, "name", sky_json_text(call->arena, row->name));
        sky_json_add(json, "ms", milliseconds(call, row->seconds));
        sky_say_item(call, "%s  %s", time_columns(call, row->seconds, profile->seconds), row->name);
    }
}

static const char *code_of(sky_call *call, const sky_profile_row *row)
{
    sky_str line = {"", 0};
    sky_buf code = {0};
    sky_find_line(row->source, row->line, &line);
    sky_put_excerpt(&code, sky_str_trim(line), LONGEST_CODE);
    return sky_call_keep_text(call, &code);
}

static sky_json *report_row(sky_call *call, const sky_profile_row *row, double whole)
{
    sky_arena *arena = call->arena;
    const char *what = row->title ? row->title : code_of(call, row);
    sky_json *json = sky_json_object(arena);
    if (row->entity)
        sky_json_add(json, "entity", sky_json_uint(arena, row->entity));
    sky_json_add(json, "script", sky_json_text(arena, row->name));
    sky_json_add(json, "line", sky_json_uint(arena, row->line));
    sky_json_add(json, row->title ? "handler" : "code", sky_json_text(arena, what));
    if (row->title)
        sky_json_add(json, "runs", sky_json_uint(arena, row->runs));
    sky_json_add(json, "steps", sky_json_uint(arena, row->steps));
    sky_json_add(json, "ms", milliseconds(call, row->seconds));
    sky_say_item(call, "%s %12" PRIu64 "%s  %s%s:%" PRIu32 "  %s", time_columns(call, row->seconds, whole),
                 row->steps, row->title ? sky_arena_printf(arena, " %9" PRIu64, row->runs) : "",
                 row->entity ? sky_arena_printf(arena, "#%" PRIu64 " ", row->entity) : "",
                 sky_excerpt(call, sky_str_of(row->name)), row->line, what);
    return json;
}

static void report_top(sky_call *call, const char *key, const char *columns, const sky_profile_rows *rows)
{
    sky_json *table = sky_json_add(call->json, key, sky_json_object(call->arena));
    sky_json_add(table, "total", sky_json_uint(call->arena, rows->count));
    sky_json *list = sky_json_add(table, "top", sky_json_array(call->arena));
    if (rows->count == 0)
        return;
    bool ranks_steps = sky_arg_given(call, "by") && sky_arg_choice(call, "by") == BY_STEPS;
    qsort(rows->items, rows->count, sizeof(sky_profile_row *), ranks_steps ? by_steps : by_time);
    double whole = 0;
    for (size_t i = 0; i < rows->count; i++)
        whole += rows->items[i]->seconds;

    size_t shown = SKY_MIN(rows->count, (size_t)sky_arg_int(call, "top"));
    sky_say_item(call, "\n%10s %5s %12s%s", "ms", "share", "steps", columns);
    for (size_t i = 0; i < shown; i++)
        sky_json_push(list, report_row(call, rows->items[i], whole));
    if (shown < rows->count)
        sky_say_item(call, "and %zu more", rows->count - shown);
}

static void report(sky_call *call, sky_profile *profile)
{
    report_ticks(call, profile);
    if (profile->watches_scripts)
        sky_say(call, "watching each line makes scripts several times slower than they are");
    report_systems(call, profile);
    if (!profile->watches_scripts)
        return;
    report_top(call, "handlers", "      runs  handler", &profile->handlers);
    report_top(call, "lines", "  line", &profile->lines);
}

/* Playing */

static bool measure(sky_call *call, sky_profile *profile, sky_transcript *transcript, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (!sky_sim_refresh_sources(workspace->sim, err) || !sky_step_start_play(workspace, err))
        return false;
    if (!sky_profile_begin(profile, workspace->sim))
        return sky_fail_memory(err);
    sky_step_forget(workspace);
    workspace->log.transcript = transcript;
    bool ok = sky_workspace_tick(workspace, (uint64_t)sky_arg_int(call, "ticks"), true, err);
    workspace->log.transcript = NULL;
    sky_profile_end(workspace->sim);
    return ok && (!profile->arena.failed || sky_fail_memory(err));
}

static bool wander_profile(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (sky_step_awaits_turn(workspace))
        return true; /* nobody reads this result */
    bool restores = sky_arg_bool(call, "restore") && !sky_workspace_is_playing(workspace);
    bool tells_messages = sky_arg_bool(call, "messages");
    sky_profile profile = {sky_real_time, sky_arg_bool(call, "scripts")};
    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    bool ok = measure(call, &profile, tells_messages ? &transcript : NULL, err);
    if (ok)
        report(call, &profile);
    if (ok && tells_messages)
        sky_report_transcript(call, &transcript);
    sky_profile_free(&profile);
    if (restores)
        sky_sim_stop(workspace->sim);
    call->scene = sky_workspace_scene(workspace);
    return ok;
}

static const sky_param profile_params[] = {
    {"ticks", SKY_ARG_INTEGER, "How many ticks to run, at 60 a second.", .fallback = 120, .min = 1,
     .max = 36000},
    {"top", SKY_ARG_INTEGER, "How many handlers, and how many lines, to list.", .fallback = 10, .min = 1,
     .max = 1000},
    {"by", SKY_ARG_STRING, "What ranks them. Default: time. Steps are the same in every run.",
     .choices = orders},
    {"scripts", SKY_ARG_BOOL, "Measure handlers and lines. With false only systems are timed, at full speed.",
     .fallback = true},
    {"messages", SKY_ARG_BOOL, "Add what scripts logged, and their errors.", .fallback = true},
    {"restore", SKY_ARG_BOOL, "Stop the play afterwards, if this call started it.", .fallback = true},
    {0},
};

static const sky_tool tools[] = {
    {"wander_profile", "Profile the game",
     "Runs the game for `ticks` and tells what makes it slow: the time of each system of a tick, and the "
     "steps "
     "and time of the costliest handlers and lines. It goes on from a play that is running; else it starts "
     "one "
     "and stops it afterwards. The game goes as it would in a `step`, but breakpoints do not stop it.",
     "wander", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED, profile_params,
     .run = wander_profile},
};

const sky_tool_family sky_profile_tools = {tools, SKY_COUNT(tools)};
