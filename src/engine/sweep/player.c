#include "engine/sweep/player.h"

#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "engine/sweep/params.h"
#include "scene/scene_file.h"
#include "sim/debug/look.h"
#include "sim/native.h"
#include "sim/record/replay.h"
#include "value/convert.h"

enum { PROBLEM_BYTES = 1000 };

typedef enum run_status { PASSED, FAILED, ERRED } run_status;

struct sky_sweep_player {
    const sky_sweep_setup *setup;
    bool makes_replays;
    sky_project project;
    sky_heap heap;
    sky_scene *scene;
    sky_sim *sim;
    SKY_ARRAY(sky_query *) queries; /* one for each of the plan's questions */

    /* Of the run that is being played. */
    sky_arena arena;
    run_status status;
    const char *problem; /* the first */
    bool reached;
};

static void note_problem(sky_sweep_player *player, run_status status, const char *problem)
{
    if (player->status != PASSED)
        return;
    player->status = status;
    player->problem = problem;
}

static void receive_message(void *context, const sky_message *message)
{
    sky_sweep_player *player = context;
    if (message->kind == SKY_MESSAGE_LOG || player->status != PASSED)
        return;
    sky_arena *arena = &player->arena;
    const sky_entity *entity = sky_scene_get(sky_sim_scene(player->sim), message->entity);
    const char *file = message->file ? sky_arena_printf(arena, ": %s", message->file) : "";
    note_problem(
        player, ERRED,
        sky_arena_printf(arena, "%s/%s%s:%u:%u: %.*s [%s]", entity ? sky_string_text(entity->name) : "",
                         message->script, file, message->line, message->column,
                         SKY_STR_ARG(sky_utf8_truncate(message->text, PROBLEM_BYTES)), message->code));
}

static bool set_up(sky_sweep_player *player, sky_error *err)
{
    const sky_sweep_setup *setup = player->setup;
    if (!sky_project_open(&player->project, setup->project_folder, err) ||
        !sky_sweep_pack_stage(&setup->pack, &player->project, err))
        return false;
    player->scene = sky_scene_load(&player->heap, setup->components, &player->project, setup->pack.scene,
                                   "the scene", NULL, err);
    if (!player->scene || !sky_scene_set_path(player->scene, setup->pack.scene_path, err))
        return false;
    player->sim = sky_sim_create(&(sky_sim_config){
        .heap = &player->heap,
        .components = setup->components,
        .project = &player->project,
        .on_message = receive_message,
        .context = player,
        .module = setup->module,
        .recording = player->makes_replays ? SKY_RECORD_LOG : SKY_RECORD_NOTHING,
    });
    if (player->sim)
        sky_sim_natives(player->sim)->is_automatic = setup->is_native;
    return player->sim || sky_fail_memory(err);
}

sky_sweep_player *sky_sweep_player_create(const sky_sweep_setup *setup, bool makes_replays, sky_error *err)
{
    sky_sweep_player *player = calloc(1, sizeof *player);
    if (player)
        *player = (sky_sweep_player){setup, makes_replays};
    if (player ? set_up(player, err) : sky_fail_memory(err))
        return player;
    sky_sweep_player_destroy(player);
    return NULL;
}

void sky_sweep_player_destroy(sky_sweep_player *player)
{
    if (!player)
        return;
    for (size_t i = 0; i < player->queries.count; i++)
        sky_query_destroy(player->queries.items[i]);
    sky_array_free(&player->queries);
    sky_sim_destroy(player->sim);
    sky_scene_destroy(player->scene);
    sky_heap_free(&player->heap);
    sky_project_close(&player->project);
    sky_arena_free(&player->arena);
    free(player);
}

uint64_t sky_sweep_player_scene_seed(const sky_sweep_player *player)
{
    return player->scene->seed;
}

/* Questions */

static bool compile_questions(sky_sweep_player *player, sky_error *err)
{
    const sky_sweep_plan *plan = &player->setup->plan;
    if (!sky_array_reserve(&player->queries, plan->questions.count))
        return sky_fail_memory(err);
    while (player->queries.count < plan->questions.count) {
        const sky_sweep_question *question = &plan->questions.items[player->queries.count];
        sky_query *query = sky_sim_compile_query(player->sim, sky_str_of(question->expression), err);
        if (!query) {
            err->code = err->code == SKY_ERR_EVAL ? SKY_ERR_INVALID_ARGUMENTS : err->code;
            sky_error_prefix(err, "%s %s: ", question->setting, question->expression);
            return false;
        }
        player->queries.items[player->queries.count++] = query;
    }
    return true;
}

bool sky_sweep_player_check(sky_sweep_player *player, sky_warnings *warnings, sky_error *err)
{
    return sky_sweep_params_check(&player->setup->plan, player->scene, player->sim, warnings, err) &&
           compile_questions(player, err);
}

/* A question that cannot be answered is an error of the run. */
static void note_unanswered(sky_sweep_player *player, const sky_sweep_question *question,
                            const sky_error *err)
{
    player->arena.failed |= err->code == SKY_ERR_OUT_OF_MEMORY;
    note_problem(
        player, ERRED,
        sky_arena_printf(&player->arena, "%s %s: %s", question->setting, question->expression, err->message));
}

/* The first question in this role whose answer is `truth`, or NULL. */
static const sky_sweep_question *find_answer(sky_sweep_player *player, sky_question_role role, bool truth)
{
    for (size_t i = 0; i < player->queries.count && player->status == PASSED; i++) {
        const sky_sweep_question *question = &player->setup->plan.questions.items[i];
        bool holds;
        sky_error err;
        if (question->role != role)
            continue;
        if (!sky_sim_query_holds(player->sim, player->queries.items[i], &holds, &err))
            note_unanswered(player, question, &err);
        else if (holds == truth)
            return question;
    }
    return NULL;
}

static void fail_on(sky_sweep_player *player, sky_question_role role, bool truth)
{
    const sky_sweep_question *question = find_answer(player, role, truth);
    if (question)
        note_problem(player, FAILED,
                     sky_arena_printf(&player->arena, "%s %s", question->setting, question->expression));
}

static sky_json *collect(sky_sweep_player *player, const sky_sweep_question *question, sky_query *query)
{
    sky_value value;
    sky_error err;
    if (!sky_sim_run_query(player->sim, query, &value, &err)) {
        note_unanswered(player, question, &err);
        return sky_json_null(&player->arena);
    }
    /* JSON would make null of a NaN, and that is often the very thing that a sweep is looking for. */
    sky_json *json = value.kind == SKY_NUMBER && !isfinite(value.number)
                         ? sky_json_text(&player->arena, sky_format_general(value.number).text)
                         : sky_value_to_json(&player->arena, value);
    sky_release(&player->heap, value);
    return json;
}

/* A run */

static bool play_to_the_end(sky_sweep_player *player, const atomic_bool *stop, sky_error *err)
{
    uint64_t cap = player->setup->plan.ticks;
    for (uint64_t tick = 0; tick < cap && player->status == PASSED && !player->reached; tick++) {
        if (stop && atomic_load_explicit(stop, memory_order_relaxed))
            return sky_fail(err, SKY_ERR_CANCELLED, "the sweep was stopped");
        if (!sky_sim_tick(player->sim, err))
            return false;
        fail_on(player, SKY_ASK_FAIL_IF, true);
        player->reached = find_answer(player, SKY_ASK_UNTIL, true);
    }
    fail_on(player, SKY_ASK_EXPECT, false);
    return true;
}

static void finish_row(sky_sweep_player *player, sky_json *row)
{
    static const char *const words[] = {
        [PASSED] = SKY_STATUS_PASSED, [FAILED] = SKY_STATUS_FAILED, [ERRED] = SKY_STATUS_ERROR};
    const sky_sweep_plan *plan = &player->setup->plan;
    sky_arena *arena = &player->arena;

    /* Collecting comes first, since it can go wrong too. */
    sky_json *collected = sky_json_object(arena);
    for (size_t i = 0; i < plan->questions.count; i++) {
        const sky_sweep_question *question = &plan->questions.items[i];
        if (question->column)
            sky_json_add(collected, question->column, collect(player, question, player->queries.items[i]));
    }

    sky_json_add(row, SKY_COLUMN_STATUS, sky_json_text(arena, words[player->status]));
    if (sky_sweep_plan_asks(plan, SKY_ASK_UNTIL))
        sky_json_add(row, SKY_COLUMN_REACHED, sky_json_bool(arena, player->reached));
    sky_json_add(row, SKY_COLUMN_TICKS, sky_json_uint(arena, sky_sim_clock(player->sim).frame));
    for (sky_json *cell; (cell = sky_json_first(collected));)
        sky_json_add(row, cell->key, sky_json_remove(collected, sky_json_key(cell)));
    sky_json_add(row, SKY_COLUMN_HASH,
                 sky_json_text(arena, sky_arena_printf(arena, "%016" PRIx64, sky_sim_hash(player->sim))));
    sky_json_add(row, SKY_COLUMN_PROBLEM,
                 player->problem ? sky_json_text(arena, player->problem) : sky_json_null(arena));
}

static bool report(sky_sweep_player *player, uint64_t run, sky_json *row, sky_sweep_outcome *outcome,
                   sky_error *err)
{
    finish_row(player, row);
    sky_buf_clear(&outcome->row);
    sky_buf_clear(&outcome->replay);
    sky_json_write(&outcome->row, row);
    if (player->arena.failed || outcome->row.failed)
        return sky_fail_memory(err);
    if (player->status == PASSED || !player->makes_replays ||
        sky_replay_write(player->sim, &outcome->replay, err))
        return true;
    sky_error_prefix(err, "cannot make the replay of run %" PRIu64 ": ", run);
    return false;
}

bool sky_sweep_player_play(sky_sweep_player *player, uint64_t run, const atomic_bool *stop,
                           sky_sweep_outcome *outcome, sky_error *err)
{
    sky_arena_reset(&player->arena);
    player->status = PASSED;
    player->problem = NULL;
    player->reached = false;

    /* On a copy, so that nothing of an earlier run's params can show in this one. */
    sky_json *row = sky_sweep_plan_row(&player->setup->plan, run, &player->arena);
    sky_scene *start = sky_scene_clone(player->scene);
    bool ok = ((start && !player->arena.failed) || sky_fail_memory(err)) && compile_questions(player, err) &&
              sky_sweep_params_apply(&player->setup->plan, row, start, err) &&
              sky_sim_play(player->sim, start, err) && play_to_the_end(player, stop, err) &&
              report(player, run, row, outcome, err);
    sky_sim_stop(player->sim);
    sky_scene_destroy(start);
    return ok;
}

void sky_sweep_outcome_free(sky_sweep_outcome *outcome)
{
    sky_buf_free(&outcome->row);
    sky_buf_free(&outcome->replay);
}
