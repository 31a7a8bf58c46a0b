#include "tools/movie/take.h"

#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sim/system.h"

#define TICKS_A_SECOND 60.0
#define TICK_TOLERANCE 1e-6

enum { LONGEST_MESSAGE = 300 };

static void hear_message(void *context, const sky_message *message)
{
    const sky_take *take = context;
    if (message->kind == SKY_MESSAGE_LOG)
        return;
    const sky_entity *entity = sky_scene_get(sky_sim_scene(take->sim), message->entity);
    char place[256];
    snprintf(place, sizeof place, "%s/%s:%u", entity ? sky_string_text(entity->name) : "", message->script,
             message->line);
    sky_warn(take->warnings, message->file ? message->file : place, "%.*s [%s]",
             SKY_STR_ARG(sky_utf8_truncate(message->text, LONGEST_MESSAGE)), message->code);
}

static bool blame_replay(const sky_take *take, sky_error *err)
{
    if (err->line)
        sky_error_prefix(err, "%s:%u: ", take->path, err->line);
    return false;
}

static bool open_replay(sky_take *take, const sky_project *project, sky_str path, bool may_leave_project,
                        sky_error *err)
{
    sky_arena *arena = take->warnings->arena;
    take->path = sky_arena_text(arena, path);
    sky_buf text = {0};
    bool ok = may_leave_project && path.data[0] == '/'
                  ? sky_file_read(path.data, SKY_JSON_MAX_SIZE, &text, err) &&
                        (sky_text_decode(&text, err) || blame_replay(take, err))
                  : sky_project_read_text(project, path, SKY_JSON_MAX_SIZE, &text, err);
    ok = ok && ((take->replay = sky_replay_open(take->sim, sky_buf_str(&text), arena, err)) ||
                blame_replay(take, err));
    sky_buf_free(&text);
    return ok;
}

static bool create_sim(sky_take *take, sky_call *call, bool runs_game, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    bool is_withheld = false;
    if (runs_game && !sky_modules_require(workspace, &is_withheld, err))
        return false;
    if (is_withheld)
        sky_warn_of(call, "", err);
    take->sim = sky_sim_create(
        &(sky_sim_config){&workspace->heap, workspace->components, &workspace->project, hear_message, take,
                          .module = runs_game ? sky_modules_current(&workspace->modules) : NULL});
    return take->sim || sky_fail_memory(err);
}

static bool stage_cutscene(sky_take *take, const sky_json *title, bool alone, sky_error *err)
{
    SKY_SYSTEMS_EACH(system, take->copy->components) {
        if ((*system)->stage_cutscene)
            return (*system)->stage_cutscene(take->copy, title, alone, &take->cutscene_seconds, err);
    }
    return sky_fail(err, SKY_ERR_UNSUPPORTED, "this engine plays no sequences");
}

static bool open_copy(sky_take *take, sky_call *call, const sky_json *cutscene, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    const bool simulates = sky_arg_bool(call, "simulate"), plays = simulates || cutscene;
    if (simulates && sky_workspace_is_playing(workspace))
        sky_warn(call->warnings, "",
                 "simulate plays the scene from its start; to film the play that is running, save it with "
                 "sim_replay and pass the file as replay");
    if (!(take->copy = sky_scene_clone(simulates ? workspace->scene : call->scene)))
        return sky_fail_memory(err);
    return (!cutscene || stage_cutscene(take, cutscene, !simulates, err)) &&
           (!plays || sky_sim_play(take->sim, take->copy, err));
}

bool sky_take_open(sky_take *take, sky_call *call, const sky_json *cutscene, bool may_leave_project,
                   sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    sky_str replay = sky_arg_string(call, "replay");
    if (replay.size > 0 && cutscene) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "a replay cannot be filmed with a sequence");
        return sky_hint(err, "a replay shows the sequences that its play had");
    }
    if (!create_sim(take, call, sky_arg_bool(call, "simulate") || replay.size > 0, err) ||
        !sky_workspace_tell_path(workspace, err))
        return false;
    return replay.size > 0 ? open_replay(take, &workspace->project, replay, may_leave_project, err)
                           : open_copy(take, call, cutscene, err);
}

void sky_take_close(sky_take *take)
{
    sky_sim_destroy(take->sim);
    sky_scene_destroy(take->copy);
    *take = (sky_take){0};
}

/* Before its first tick a game has not set itself up, so nothing earlier is shown. */
static double ticks_at(const sky_take *take, double seconds)
{
    double ticks = fmax(seconds * TICKS_A_SECOND, 1);
    return take->replay ? fmin(ticks, (double)sky_replay_ticks(take->replay)) : ticks;
}

static double ticks_short_of(const sky_take *take, double seconds)
{
    return ticks_at(take, seconds) - (double)sky_sim_clock(take->sim).frame;
}

bool sky_take_has_reached(const sky_take *take, double seconds)
{
    return !sky_take_moves(take) || ticks_short_of(take, seconds) <= TICK_TOLERANCE;
}

bool sky_take_tick(sky_take *take, double seconds, sky_error *err)
{
    if (ticks_short_of(take, seconds) <= 1 + TICK_TOLERANCE)
        sky_display_expect_tick(take->sim);
    if (take->replay)
        return sky_replay_tick(take->replay, err) || blame_replay(take, err);
    return sky_sim_tick(take->sim, err);
}

double sky_take_alpha(const sky_take *take, double seconds)
{
    double alpha = 1 + ticks_short_of(take, seconds);
    return alpha > 1 - TICK_TOLERANCE ? 1 : fmax(alpha, 0);
}
