/* Playing the game: sim_control and logs. */
#include <inttypes.h>

#include "assets/settings.h"
#include "base/number.h"
#include "sim/display/display.h"
#include "tools/debug_report.h"
#include "tools/describe.h"
#include "tools/display_report.h"
#include "tools/families.h"
#include "tools/messages.h"
#include "tools/process_tools.h"
#include "tools/step.h"

/* sim_control */

enum { PLAY, PAUSE, STOP, STEP, STATUS, PAUSE_GAME, RESUME_GAME, TIME_SCALE, REWIND };
static const char *const actions[] = {[PLAY] = "play",
                                      [PAUSE] = "pause",
                                      [STOP] = "stop",
                                      [STEP] = "step",
                                      [STATUS] = "status",
                                      [PAUSE_GAME] = "pause_game",
                                      [RESUME_GAME] = "resume_game",
                                      [TIME_SCALE] = "time_scale",
                                      [REWIND] = "rewind",
                                      NULL};

static bool request_pace(sky_call *call, size_t action, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    if (action == TIME_SCALE && !sky_arg_given(call, "scale")) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENT, "scale is required for the action time_scale");
        return sky_hint(err, "1 is full speed, and 0.25 is slow motion");
    }
    if (!sky_workspace_check_not_held(workspace, err) ||
        (!sky_workspace_is_playing(workspace) && !sky_workspace_play(workspace, err)))
        return false;
    if (action == TIME_SCALE)
        sky_sim_set_time_scale(workspace->sim, sky_arg_number(call, "scale"));
    else
        sky_sim_pause_game(workspace->sim, action == PAUSE_GAME);
    return true;
}

static bool take_step(sky_call *call, sky_transcript *transcript, sky_error *err)
{
    if (sky_sim_is_held(call->workspace->sim)) {
        sky_warn(call->warnings, "", "no tick ran, because the debugger holds one; wander_continue goes on");
        return true;
    }
    const sky_goal_text goal = {sky_arg_string(call, "until"), sky_arg_json(call, "watch")};
    return sky_step_run(call->workspace, (uint64_t)sky_arg_int(call, "ticks"),
                        goal.until.size > 0 || goal.watch ? &goal : NULL, transcript, err);
}

static void warn_of_idle_arguments(sky_call *call, size_t action)
{
    static const struct {
        const char *name;
        size_t action;
    } owners[] = {{"scale", TIME_SCALE}, {"until", STEP}, {"watch", STEP}, {"frame", REWIND}};
    for (size_t i = 0; i < SKY_COUNT(owners); i++) {
        if (owners[i].action != action && sky_arg_given(call, owners[i].name))
            sky_warn(call->warnings, "", "%s is ignored, because only the action %s takes it", owners[i].name,
                     actions[owners[i].action]);
    }
}

static bool rewind_play(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    /* Clamping a negative frame would throw the whole play away. */
    if (!sky_arg_given(call, "frame") || sky_arg_int(call, "frame") < 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "frame is required for the action rewind, and must be 0 or more");
        return sky_hint(err, "it counts from the start of the play, not back from the present");
    }
    bool ok = sky_sim_rewind(workspace->sim, (uint64_t)sky_arg_int(call, "frame"), err);
    while (workspace->editions_told > 0 && !sky_sim_edition(workspace->sim, workspace->editions_told - 1))
        workspace->editions_told--;
    return ok;
}

static bool act(sky_call *call, sky_transcript *transcript, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    size_t action = sky_arg_choice(call, "action");
    warn_of_idle_arguments(call, action);
    if (sky_arg_given(call, "interpolation"))
        sky_display_set_smooth(workspace->sim, sky_arg_bool(call, "interpolation"));
    switch (action) {
    case PLAY:
        return sky_workspace_play(workspace, err);
    case STEP:
        return take_step(call, transcript, err);
    case PAUSE:
        sky_sim_pause(workspace->sim);
        return true;
    case STOP:
        sky_sim_stop(workspace->sim);
        return true;
    case PAUSE_GAME:
    case RESUME_GAME:
    case TIME_SCALE:
        return request_pace(call, action, err);
    case REWIND:
        return rewind_play(call, err);
    default:
        return true;
    }
}

static void report_state(sky_call *call)
{
    sky_arena *arena = call->arena;
    const sky_workspace *workspace = call->workspace;
    const char *state = sky_workspace_state_name(workspace);
    sky_clock clock = sky_sim_clock(workspace->sim);
    sky_json_add(call->json, "state", sky_json_text(arena, state));
    sky_json_add(call->json, "time", sky_json_number(arena, clock.time));
    sky_json_add(call->json, "unscaledTime", sky_json_number(arena, clock.unscaled_time));
    sky_json_add(call->json, "frame", sky_json_uint(arena, clock.frame));
    sky_add_pace(arena, clock, sky_json_add(call->json, "game", sky_json_object(arena)));
    sky_report_interpolation(call);
    if (!sky_workspace_is_playing(workspace)) {
        sky_say(call, "%s: no play is running", state);
        return;
    }
    const char *hash = sky_arena_printf(arena, "%016" PRIx64, sky_sim_hash(workspace->sim));
    sky_json_add(call->json, "hash", sky_json_text(arena, hash));
    sky_say(call, "%s at frame %" PRIu64 " (%s s), hash %s", state, clock.frame,
            sky_format_double(sky_round_decimals(clock.time, 3)).text, hash);
    sky_say_pace(call, clock);
}

/* Only the last slice of a step is answered, so it speaks for the first. */
static bool is_at_the_start(const sky_workspace *workspace)
{
    const sky_step *step = workspace->step;
    return !sky_workspace_is_playing(workspace) ||
           (step && step->ticks_done > 0 && step->ticks_done == step->frame);
}

/* A faulty game.json does not stop a play, which would otherwise drop its settings unnoticed. */
static void warn_of_faulty_settings(sky_call *call)
{
    sky_game_settings settings;
    sky_error problem;
    if (!sky_settings_read(&call->workspace->project, call->arena, &settings, &problem))
        sky_warn_of(call, "the play uses the default settings", &problem);
}

/* The files that the play has read anew since the last result. */
static void report_reloads(sky_call *call)
{
    sky_workspace *workspace = call->workspace;
    sky_json *paths = sky_json_array(call->arena);
    for (const sky_edition *edition; (edition = sky_sim_edition(workspace->sim, workspace->editions_told));
         workspace->editions_told++) {
        if (!edition->is_reload)
            continue;
        sky_json_push(paths, sky_json_string(call->arena, sky_string_str(edition->path)));
        sky_say_item(call, "%s changed before frame %" PRIu64, sky_string_text(edition->path),
                     edition->frame);
    }
    if (sky_json_first(paths))
        sky_json_add(call->json, "changedFiles", paths);
}

static bool sim_control(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    bool at_the_start = is_at_the_start(workspace);
    bool steps = sky_arg_choice(call, "action") == STEP && !sky_sim_is_held(workspace->sim);
    if (!sky_workspace_is_playing(workspace))
        workspace->editions_told = 0;
    workspace->log.transcript = &transcript;
    bool ok = act(call, &transcript, err);
    workspace->log.transcript = NULL;
    call->scene = sky_workspace_scene(workspace);
    if (workspace->step && workspace->step->unfinished)
        return true; /* nobody reads this result, and the hash costs a pass over the play */

    /* A step that was cut short says how far it got. */
    call->explains_failure = true;
    report_state(call);
    if (steps)
        sky_step_report(call);
    report_reloads(call);
    if (at_the_start && sky_workspace_is_playing(workspace))
        warn_of_faulty_settings(call);
    if (sky_sim_is_held(workspace->sim))
        sky_report_stop(call, sky_json_add(call->json, "debugger", sky_json_object(call->arena)));
    sky_report_transcript(call, &transcript);
    return ok;
}

/* logs */

static bool logs(sky_call *call, sky_error *err)
{
    (void)err;
    const sky_message_log *log = &call->workspace->log;
    size_t total = sky_log_count(log);
    sky_tail tail = sky_tail_of(call, total);
    sky_json *messages = sky_json_add(call->json, "messages", sky_json_array(call->arena));
    sky_json_add(call->json, "total", sky_json_uint(call->arena, total));
    if (log->added > total) {
        sky_json_add(call->json, "omittedMessages", sky_json_uint(call->arena, log->added - total));
        sky_say(call, "the log holds the latest %zu of %" PRIu64 " messages", total, log->added);
    } else {
        sky_say(call, "the log holds %s", sky_counted(call, total, "message", "messages"));
    }
    for (size_t i = tail.first; i < tail.end; i++)
        tail.shown +=
            sky_say_message(call, sky_json_push(messages, sky_log_json(log, total - 1 - i, call->arena)));
    sky_say_rest_of_tail(call, &tail);
    return true;
}

static const sky_param control_params[] = {
    {"action", SKY_ARG_STRING, "What to do.", .required = true, .choices = actions},
    {"ticks", SKY_ARG_INTEGER, "How many ticks to `step`, at 60 a second.", .fallback = 60, .min = 1,
     .max = 36000},
    {"until", SKY_ARG_STRING,
     "A Wander expression that only reads, such as `find(\"Hero\").hp <= 0`. `step` ends after the first "
     "tick that makes it true, or else after `ticks`, and answers `reached`."},
    {"watch", SKY_ARG_STRING,
     "Wander expressions whose values `step` gives in `watch`, in order, when it ends.", .list = true},
    {"scale", SKY_ARG_NUMBER, "For `time_scale`: the speed of the game clock, where 1 is normal.",
     .max = SKY_MAX_TIME_SCALE},
    {"interpolation", SKY_ARG_BOOL,
     "With any action: whether frames show motion between ticks. It starts on."},
    {"frame", SKY_ARG_INTEGER,
     "For `rewind`: the earlier frame to return to, exactly. Input and edits from then on are dropped."},
    {0},
};

static const sky_param logs_params[] = {
    {"limit", SKY_ARG_INTEGER, "How many of the latest messages to give.", .fallback = 30, .max = INFINITY},
    {"offset", SKY_ARG_INTEGER, "How many of the latest messages to skip.", .max = INFINITY},
    {0},
};

static const sky_tool tools[] = {
    {"sim_control", "Play, step or stop the game",
     "Runs the game. `step` advances it by `ticks`, starting a play if there is none, and gives what "
     "scripts logged and their errors; then look with entity_get or viewport_capture. `stop` ends the play "
     "and discards all that happened in it, your edits included. `rewind` returns to an earlier `frame`. On "
     "a shared server `play` runs the game in real time and `pause` holds it; elsewhere only `step` moves "
     "time. `pause_game`, `resume_game` and `time_scale` act on the game's own clock, as its scripts can. "
     "`status` changes nothing. The same scene and input always give the same `hash`.",
     "sim", SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_WHILE_HELD, control_params,
     .run = sim_control},
    {"logs", "Read the script log",
     "Gives the latest log lines and errors of scripts, oldest first, each with its entity, behavior and "
     "line. The last 500 are kept, also after `stop`, and repeats in a row fold into one.",
     "sim", .params = logs_params, .run = logs},
};

const sky_tool_family sky_sim_tools = {tools, SKY_COUNT(tools)};
