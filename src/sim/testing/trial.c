#include "sim/testing/trial.h"

#include "base/number.h"
#include "base/utf8.h"
#include "sim/debug/look.h"
#include "sim/play.h"
#include "wander/vm/waits.h"

/* A test can fail and log in every one of its ticks. */
enum { MOST_FAILURES = 50, MOST_LOGS = 200, LONGEST_TEXT = 1000, LONGEST_SIDE = 200 };

typedef struct trial {
    sky_watcher watcher;
    const sky_trial_plan *plan;
    sky_sim *sim;
    sky_script *driver; /* runs the block */
    sky_role role;      /* the subject's, which the block speaks in */

    sky_arena *arena;
    sky_json *failures, *logs;
    size_t failure_count, log_count, expectations;
} trial;

/* Results */

static sky_json *excerpt_json(sky_arena *arena, sky_str text)
{
    sky_str start = sky_utf8_truncate(text, LONGEST_TEXT);
    return start.size == text.size
               ? sky_json_string(arena, text)
               : sky_json_text(arena, sky_arena_printf(arena, "%.*s...", SKY_STR_ARG(start)));
}

/* NULL when there are too many to list. */
static sky_json *add_failure(trial *t, const char *file, sky_place place, sky_str message)
{
    if (t->failure_count++ >= MOST_FAILURES)
        return NULL;
    sky_json *failure = sky_json_push(t->failures, sky_json_object(t->arena));
    sky_json_add(failure, "line", sky_json_uint(t->arena, place.line));
    sky_json_add(failure, "column", sky_json_uint(t->arena, place.column));
    sky_json_add(failure, "message", excerpt_json(t->arena, message));
    if (file)
        sky_json_add(failure, "file", sky_json_text(t->arena, file));
    return failure;
}

/* Another script that does not compile is work in progress, and no fault of the one under test. */
static void add_log(trial *t, const sky_message *message)
{
    if (t->log_count++ >= MOST_LOGS)
        return;
    sky_str text = message->text;
    if (message->kind == SKY_MESSAGE_COMPILE_ERROR)
        text = sky_str_of(sky_arena_printf(t->arena,
                                           "the script \"%s\" does not compile, so it does not run: %.*s",
                                           message->script, SKY_STR_ARG(text)));
    sky_json_push(t->logs, excerpt_json(t->arena, text));
}

static void receive_message(void *context, const sky_message *message)
{
    trial *t = context;
    sky_arena *arena = t->arena;
    bool is_about_input_file = message->kind == SKY_MESSAGE_COMPILE_ERROR && !message->entity;
    if (message->kind != SKY_MESSAGE_RUNTIME_ERROR && !is_about_input_file) {
        add_log(t, message);
        return;
    }
    sky_json *failure =
        add_failure(t, message->file, (sky_place){message->line, message->column}, message->text);
    if (!failure)
        return;
    sky_json_add(failure, "code", sky_json_text(arena, message->code));
    if (message->hint)
        sky_json_add(failure, "hint", sky_json_text(arena, message->hint));
    const sky_entity *entity = sky_scene_get(t->sim->scene, message->entity);
    if (entity && (entity->id != t->plan->self || !sky_str_is(t->plan->script, message->script)))
        sky_json_add(failure, "script",
                     sky_json_text(arena, sky_arena_printf(arena, "%s/%s", sky_string_text(entity->name),
                                                           message->script)));
}

/* Expectations */

/* Quotes tell "3" from 3, and show an empty string. */
static void put_side(const trial *t, sky_value side, sky_value other, sky_buf *out)
{
    const char *quote =
        side.kind == SKY_STRING && (other.kind != SKY_STRING || side.string->length == 0) ? "\"" : "";
    sky_buf text = {0};
    if (side.kind == SKY_NUMBER && other.kind == SKY_NUMBER && isfinite(side.number) &&
        strcmp(sky_format_general(side.number).text, sky_format_general(other.number).text) == 0)
        sky_buf_puts(&text,
                     sky_format_double(side.number).text); /* they differ in a later digit, if at all */
    else
        sky_value_show(t->sim->scene, side, LONGEST_SIDE, &text);
    sky_str shown = sky_utf8_truncate(sky_buf_str(&text), LONGEST_SIDE);
    sky_buf_printf(out, "%s%.*s%s%s", quote, SKY_STR_ARG(shown), shown.size < text.size ? "..." : "", quote);
    out->failed |= text.failed;
    sky_buf_free(&text);
}

static sky_json *sides_json(const trial *t, sky_value left, sky_value right)
{
    sky_buf text = {0};
    sky_buf_puts(&text, "left side was ");
    put_side(t, left, right, &text);
    sky_buf_puts(&text, ", right side was ");
    put_side(t, right, left, &text);
    sky_json *json = sky_json_string(t->arena, sky_buf_str(&text));
    t->arena->failed |= text.failed;
    sky_buf_free(&text);
    return json;
}

bool sky_trial_expect(sky_vm *vm, const sky_value *args, size_t count, sky_value *result)
{
    (void)result;
    trial *t = (trial *)vm->watcher; /* nothing else runs a test's block */
    bool compares = count == 4, holds = sky_vm_truth(vm, args[1]);
    if (compares && !sky_vm_compare(vm, (sky_operator)args[2].number, args[1], args[3], &holds))
        return false;
    t->expectations++;
    sky_json *failure =
        holds ? NULL : add_failure(t, NULL, sky_vm_origin(vm).place, sky_string_str(args[0].string));
    if (failure && compares)
        sky_json_add(failure, "detail", sides_json(t, args[1], args[3]));
    return true;
}

/* Running */

/* A block outlives its subject, so that it can expect just that. */
static sky_verdict watch(sky_watcher *watcher, sky_vm *vm)
{
    trial *t = (trial *)watcher;
    if (t->plan->coverage)
        sky_coverage_visit(t->plan->coverage, vm);
    if (vm->script != t->driver)
        return SKY_PROCEED;
    if (!t->driver->entity && sky_needs_self(vm->at))
        sky_vm_fail_destroyed(vm, t->driver->self);
    else if (vm->at->op == SKY_OP_GO_TO)
        sky_error_set(&vm->error, SKY_ERR_INVALID_STATE, "a fn that a test calls cannot change the state");
    else
        return SKY_PROCEED;
    return SKY_REFUSE;
}

static const sky_role *subject_role(const trial *t)
{
    const sky_actor *actor = sky_roster_find(&t->sim->roster, t->plan->self);
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        const sky_role *role = &t->sim->roster.roles.items[actor->first_role + i];
        if (sky_str_equal(sky_string_str(role->name), t->plan->script))
            return role;
    }
    return NULL;
}

/* Shows the block the subject as the last tick has left it. False without memory. */
static bool catch_up(trial *t)
{
    const sky_role *role = subject_role(t);
    size_t behaviors = t->plan->program->behaviors.count;
    if (role)
        t->role = *role;
    if (role && role->script && role->program->behaviors.count == behaviors)
        memcpy(t->driver->machines, role->script->machines, behaviors * sizeof(sky_machine));
    sky_entity *entity = sky_scene_get(t->sim->scene, t->plan->self);
    t->driver->entity = NULL;
    return !entity || sky_script_bind(t->driver, entity, sky_entity_value(entity));
}

/* A tick, and then the block up to its next wait. `test` is NULL once it has begun. */
static bool take_turn(trial *t, const sky_handler *test, sky_error *err)
{
    sky_vm *vm = &t->sim->vm;
    if (!sky_sim_tick(t->sim, err))
        return false;
    if (!catch_up(t))
        return sky_fail_memory(err);
    t->sim->role = &t->role;
    t->sim->spawns = 0;
    vm->watcher = &t->watcher;
    sky_vm_begin_tick(vm);
    sky_vm_limit_memory(vm, true);
    if (test)
        sky_script_run(vm, t->driver, test);
    else
        sky_script_wake(vm, t->driver, 0);
    sky_vm_limit_memory(vm, false);
    return true;
}

static bool play(trial *t, const sky_handler *test, sky_error *err)
{
    const sky_trial_plan *plan = t->plan;
    t->sim->watcher = plan->coverage ? &t->watcher : NULL;
    t->driver->self = sky_entity_value(sky_scene_get(plan->sandbox, plan->self));
    t->driver->started = true;
    if (!sky_sim_play(t->sim, plan->sandbox, err) || !take_turn(t, test, err))
        return false;
    for (long left = lround(plan->max_seconds / SKY_TICK_SECONDS); left > 0 && t->driver->waits; left--) {
        if (!take_turn(t, NULL, err))
            return false;
    }
    if (t->driver->waits) {
        const char *message = sky_arena_printf(t->arena, "timed out: still waiting here after %s s of play",
                                               sky_format_double(plan->max_seconds).text);
        add_failure(t, NULL, sky_origin_of(plan->program, t->driver->waits->at)->place, sky_str_of(message));
    }
    return true;
}

static sky_json *result_of(const trial *t, const sky_handler *test)
{
    sky_arena *arena = t->arena;
    uint64_t ticks = sky_sim_clock(t->sim).frame;
    const sky_declaration *behavior =
        sky_origin_of(t->plan->program, test->function.code)->statement->body->behavior;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "name", sky_json_string(arena, test->declaration->name));
    sky_json_add(json, "line", sky_json_uint(arena, test->place.line));
    sky_json_add(json, "passed", sky_json_bool(arena, t->failure_count == 0));
    sky_json_add(json, "ticks", sky_json_uint(arena, ticks));
    sky_json_add(json, "seconds",
                 sky_json_number(arena, sky_round_decimals((double)ticks * SKY_TICK_SECONDS, 3)));
    sky_json_add(json, "expectations", sky_json_uint(arena, t->expectations));
    if (behavior)
        sky_json_add(json, "behavior", sky_json_string(arena, behavior->name));
    if (t->failure_count > 0)
        sky_json_add(json, "failures", t->failures);
    if (t->failure_count > MOST_FAILURES)
        sky_json_add(json, "omittedFailures", sky_json_uint(arena, t->failure_count - MOST_FAILURES));
    if (t->log_count > 0)
        sky_json_add(json, "logs", t->logs);
    if (t->log_count > MOST_LOGS)
        sky_json_add(json, "omittedLogs", sky_json_uint(arena, t->log_count - MOST_LOGS));
    return json;
}

sky_json *sky_trial_run(const sky_trial_plan *plan, const sky_handler *test, sky_arena *arena, sky_error *err)
{
    const sky_scene *sandbox = plan->sandbox;
    trial t = {
        {watch}, plan, .arena = arena, .failures = sky_json_array(arena), .logs = sky_json_array(arena)};
    t.sim = sky_sim_create(&(sky_sim_config){sandbox->heap, sandbox->components, sandbox->project,
                                             receive_message, &t, .module = plan->module});
    t.driver = sky_script_create(plan->program, SKY_TICK_SECONDS);
    bool played = t.sim && t.driver ? play(&t, test, err) : sky_fail_memory(err);
    sky_json *result = played ? result_of(&t, test) : NULL;
    sky_script_destroy(t.driver);
    sky_sim_destroy(t.sim);
    if (plan->coverage)
        sky_coverage_forget_programs(plan->coverage);
    return !played || !arena->failed || sky_fail_memory(err) ? result : NULL;
}
