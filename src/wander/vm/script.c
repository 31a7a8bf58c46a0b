/* Running handlers: their order, their errors, and the changes of state that they ask for. */
#include "wander/vm/execute.h"
#include "wander/vm/waits.h"

sky_script *sky_script_create(const sky_program *program, float dt)
{
    assert(program->diagnostics.errors == 0);
    size_t behaviors = SKY_MAX(program->behaviors.count, 1); /* a test or a probe may ask for `state` */
    sky_script *script =
        calloc(1, sizeof *script + behaviors * sizeof(sky_machine) + program->timer_count * sizeof(double) +
                      program->var_names.count * sizeof(uint32_t));
    if (!script)
        return NULL;
    script->program = program;
    script->dt = dt;
    script->machines = script->own_machines;
    script->timers = (double *)(script->machines + behaviors);
    script->slots = (uint32_t *)(script->timers + program->timer_count);
    for (size_t i = 0; i < behaviors; i++)
        script->machines[i].state = SKY_NO_STATE;
    return script;
}

sky_script *sky_script_copy(const sky_script *script)
{
    const sky_program *program = script->program;
    sky_script *copy = sky_script_create(program, script->dt);
    if (!copy)
        return NULL;
    const sky_script fresh = *copy;
    *copy = *script;
    copy->timers = memcpy(fresh.timers, script->timers, program->timer_count * sizeof(double));
    copy->slots = fresh.slots;
    copy->machines = fresh.machines;
    copy->cue = NULL;
    copy->entity = NULL;
    copy->vars = NULL;
    memcpy(copy->machines, script->machines, program->behaviors.count * sizeof(sky_machine));
    if (sky_waits_copy(copy, script))
        return copy;
    sky_script_destroy(copy);
    return NULL;
}

void sky_script_destroy(sky_script *script)
{
    if (script)
        sky_waits_cancel_all(script);
    free(script);
}

bool sky_script_bind(sky_script *script, struct sky_entity *entity, sky_value self)
{
    const sky_program *program = script->program;
    script->entity = entity;
    script->self = self;
    script->vars = program->host->vars_of(entity);
    for (size_t i = 0; i < program->var_names.count; i++) {
        sky_string *name = program->var_names.items[i];
        script->slots[i] = sky_table_find(script->vars, name);
        if (script->slots[i] == SKY_NO_SLOT)
            script->slots[i] = sky_table_add(program->heap, script->vars, name);
        if (script->slots[i] == SKY_NO_SLOT)
            return false;
    }
    return true;
}

bool sky_script_is_bound(const sky_script *script, const struct sky_entity *entity)
{
    bool bound = script->entity == entity;
    for (size_t i = 0; bound && i < script->program->var_names.count; i++)
        bound = script->slots[i] == sky_table_find(script->vars, script->program->var_names.items[i]);
    return bound;
}

sky_value sky_script_state(const sky_script *script, size_t behavior)
{
    int32_t state = script->machines[behavior].state;
    if (state == SKY_NO_STATE)
        return sky_none();
    return sky_retain(sky_string_value(script->program->behaviors.items[behavior].state_names[state]));
}

/* For a script that may no longer be ready to tick. */
static void expire_cue(const sky_script *script)
{
    if (script->cue)
        script->cue->epoch = UINT64_MAX;
}

/* Errors */

static void report(sky_vm *vm, sky_origin origin)
{
    vm->error.line = origin.place.line;
    vm->error.column = origin.place.column;
    vm->host->report(vm->host->context, origin.file, &vm->error);
}

static void explain_lack_of_memory(sky_error *error)
{
    if (error->code == SKY_ERR_OUT_OF_MEMORY) {
        sky_error_set(error, SKY_ERR_MEMORY_LIMIT, "there is no memory left for scripts");
        sky_error_hint(error, "all scripts together hold at most %d MiB", SKY_MAX_SCRIPT_MEMORY >> 20);
    }
}

SKY_COLD static void count_error(sky_vm *vm, sky_script *script, sky_origin origin)
{
    vm->was_starved |= vm->error.code == SKY_ERR_OUT_OF_MEMORY &&
                       vm->heap->used + 4 * (size_t)SKY_MAX_VALUE_SIZE < vm->heap->limit;
    explain_lack_of_memory(&vm->error);
    report(vm, origin);
    if (++script->errors < SKY_MAX_SCRIPT_ERRORS)
        return;
    script->disabled = true;
    expire_cue(script);
    sky_waits_cancel_all(script);
    sky_error_set(&vm->error, SKY_ERR_SCRIPT_DISABLED,
                  "after %d errors this script is off until the next play", SKY_MAX_SCRIPT_ERRORS);
    report(vm, origin);
}

SKY_COLD static void report_overrun(sky_vm *vm, sky_place place)
{
    vm->tick_overrun_reported = true;
    sky_error_set(&vm->error, SKY_ERR_TICK_BUDGET_EXCEEDED,
                  "this tick has used up its %d steps, so its remaining runs are dropped", SKY_TICK_STEPS);
    sky_error_hint(&vm->error, "spread heavy work over several ticks");
    report(vm, (sky_origin){place});
}

/* Whether a run that would start at `place` can. */
static inline bool may_run(sky_vm *vm, const sky_script *script, sky_place place)
{
    if (SKY_UNLIKELY(vm->tick_steps <= 0 && !vm->tick_overrun_reported && !script->disabled))
        report_overrun(vm, place);
    return vm->tick_steps > 0 && !script->disabled;
}

bool sky_script_charge_tick(sky_vm *vm, const sky_script *script, size_t steps)
{
    vm->tick_steps -= (int64_t)steps;
    return steps > 0 ? may_run(vm, script, (sky_place){1, 1}) : !script->disabled;
}

/* Runs */

/* In place of a state to go to. */
enum { HELD = SKY_NO_STATE - 1 };

static inline sky_outcome account(sky_vm *vm, const sky_handler *handler, sky_outcome outcome)
{
    if (SKY_UNLIKELY(outcome == SKY_HELD))
        vm->hold.handler = handler;
    else
        vm->tick_steps -= sky_steps_of_run(vm, handler);
    return outcome;
}

SKY_INLINE void sense(sky_vm *vm, const sky_contact_facts *touch)
{
    vm->senses.has_touch = touch != NULL;
    vm->senses.has_hit = false;
    if (touch)
        vm->senses.touch = *touch;
}

SKY_INLINE sky_outcome execute(sky_vm *vm, sky_script *script, const sky_handler *handler,
                               const sky_instruction *code, sky_value other, const sky_contact_facts *touch)
{
    sense(vm, touch);
    vm->script = script;
    vm->behavior = handler->behavior;
    vm->other = other;
    vm->steps = SKY_RUN_STEPS;
    if (!handler->native || (vm->watcher && !vm->watcher->guards_frames))
        return account(vm, handler, sky_vm_execute(vm, code));
    const sky_instruction *first = script->program->code.items;
    return account(vm, handler, (sky_outcome)handler->native(vm, first, code - first));
}

/* Deals with a run that failed or began to wait. Returns the state it asked for, SKY_NO_STATE or HELD. */
static int32_t settle(sky_vm *vm, sky_script *script, const sky_handler *handler, sky_outcome outcome)
{
    if (outcome == SKY_WAITING)
        expire_cue(script);
    if (outcome == SKY_FAILED || (outcome == SKY_WAITING && !sky_waits_suspend(vm, handler)))
        count_error(vm, script, sky_vm_origin(vm));
    if (outcome == SKY_HELD)
        return HELD;
    return outcome == SKY_CHANGING_STATE ? (int32_t)vm->at->amount : SKY_NO_STATE;
}

/* Runs the present state's `on enter` or `on exit`, if it has one. Returns as `settle` does. */
static int32_t run_state_handler(sky_vm *vm, sky_script *script, uint32_t behavior, sky_trigger trigger)
{
    const sky_handlers *handlers = &script->program->handlers[trigger];
    for (size_t i = 0; i < handlers->count; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (handler->behavior == behavior && handler->state == script->machines[behavior].state &&
            may_run(vm, script, handler->place))
            return settle(vm, script, handler,
                          execute(vm, script, handler, handler->function.code, sky_none(), NULL));
    }
    return SKY_NO_STATE;
}

static bool fail_in_exit(sky_error *err)
{
    return sky_fail(err, SKY_ERR_INVALID_STATE, "'go to' is ignored in 'on exit'");
}

static bool check_transition(const sky_vm *vm, const sky_script *script, sky_error *err)
{
    if (script->transition_frame != vm->frame || script->transitions < SKY_MAX_TRANSITIONS)
        return true;
    sky_error_set(err, SKY_ERR_TRANSITION_LIMIT, "this script has changed state %d times in one tick",
                  SKY_MAX_TRANSITIONS);
    return sky_hint(err, "look for two states whose 'on enter' go to each other");
}

bool sky_script_check_go_to(const sky_vm *vm, sky_error *err)
{
    const sky_declaration *body =
        sky_origin_of(vm->script->program, sky_vm_frame(vm, vm->depth).at)->statement->body->declaration;
    if (body->kind == SKY_DECLARE_HANDLER && body->trigger == SKY_ON_EXIT)
        return fail_in_exit(err);
    return check_transition(vm, vm->script, err);
}

/* The rest of a change to `state`, once `on exit` has come to `exit_result`. Returns as `settle` does. */
static int32_t enter_state(sky_vm *vm, sky_script *script, uint32_t behavior, int32_t state,
                           int32_t exit_result)
{
    if (exit_result == HELD) {
        vm->hold.next_state = state;
        return HELD;
    }
    if (exit_result != SKY_NO_STATE) {
        fail_in_exit(&vm->error);
        count_error(vm, script, sky_vm_origin(vm));
    }
    sky_waits_cancel_state(script, behavior);
    script->machines[behavior] = (sky_machine){.state = state};
    return run_state_handler(vm, script, behavior, SKY_ON_ENTER);
}

static bool count_transition(sky_vm *vm, sky_script *script, sky_origin origin)
{
    bool allowed = check_transition(vm, script, &vm->error);
    script->transitions = script->transition_frame == vm->frame ? script->transitions + 1 : 1;
    script->transition_frame = vm->frame;
    if (!allowed)
        count_error(vm, script, origin);
    return allowed;
}

/* Leaves one state for another. Returns as `settle` does. */
static int32_t change_state(sky_vm *vm, sky_script *script, uint32_t behavior, int32_t state,
                            sky_origin origin)
{
    if (script->disabled || !count_transition(vm, script, origin))
        return SKY_NO_STATE;
    sky_waits_cancel_state(script, behavior);
    return enter_state(vm, script, behavior, state, run_state_handler(vm, script, behavior, SKY_ON_EXIT));
}

/* Goes to the state that the latest run asked for, and on to any that its `on enter` does. From here on, a
 * function gives false when a run is held. */
static bool follow(sky_vm *vm, sky_script *script, uint32_t behavior, int32_t state)
{
    while (state >= 0)
        state = change_state(vm, script, behavior, state, sky_vm_origin(vm));
    return state != HELD;
}

/* `wait` is the one that the run was resumed from, or NULL. */
static bool follow_up(sky_vm *vm, sky_script *script, const sky_handler *handler, sky_wait *wait,
                      sky_outcome outcome)
{
    if (outcome == SKY_HELD)
        vm->hold.wait = wait;
    else if (wait && sky_waits_release(vm, script, wait, outcome == SKY_WAITING))
        return true;
    return follow(vm, script, handler->behavior, settle(vm, script, handler, outcome));
}

SKY_INLINE bool run(sky_vm *vm, sky_script *script, const sky_handler *handler, sky_value other)
{
    sky_outcome outcome = execute(vm, script, handler, handler->function.code, other, NULL);
    return SKY_LIKELY(outcome == SKY_FINISHED) || follow_up(vm, script, handler, NULL, outcome);
}

bool sky_script_run(sky_vm *vm, sky_script *script, const sky_handler *handler)
{
    return run(vm, script, handler, sky_none());
}

bool sky_script_resume(sky_vm *vm)
{
    sky_script *script = vm->script;
    const sky_hold held = vm->hold;
    const sky_handler *handler = held.handler;
    vm->hold.handler = NULL;
    vm->hold.wait = NULL;
    sky_outcome outcome = account(vm, handler, sky_vm_execute(vm, NULL));
    if (handler->declaration->trigger != SKY_ON_EXIT)
        return follow_up(vm, script, handler, held.wait, outcome);
    int32_t exit_result = settle(vm, script, handler, outcome);
    return follow(vm, script, handler->behavior,
                  enter_state(vm, script, handler->behavior, held.next_state, exit_result));
}

/* The stages of a script's turn */

static bool held_after(sky_vm *vm, size_t progress)
{
    vm->hold.progress = progress;
    return false;
}

/* The state is tested as each handler's turn comes, so a state that is declared later gets the same
 * occurrence that made the behavior enter it. */
static inline bool applies(const sky_script *script, const sky_handler *handler)
{
    return handler->state == SKY_NO_STATE || handler->state == script->machines[handler->behavior].state;
}

bool sky_script_fire(sky_vm *vm, sky_script *script, const sky_occurrence *occurrence, size_t progress)
{
    const sky_handlers *handlers = &script->program->handlers[occurrence->trigger];
    for (size_t i = progress; i < handlers->count; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (handler->argument != occurrence->argument || !applies(script, handler) ||
            !may_run(vm, script, handler->place))
            continue;
        if (occurrence->trigger == SKY_ON_EVENT)
            vm->stack[0] = sky_retain(occurrence->payload);
        if (!run(vm, script, handler, occurrence->other))
            return held_after(vm, i + 1);
    }
    return true;
}

static bool passes_filter(const sky_vm *vm, const sky_handler *handler, const struct sky_entity *other)
{
    const sky_str filter = sky_string_str(handler->argument);
    return filter.size == 0 || vm->host->answers_to(other, filter);
}

bool sky_script_touch(sky_vm *vm, sky_script *script, sky_trigger trigger, sky_value other,
                      const sky_contact_facts *touch, size_t progress)
{
    const sky_handlers *handlers = &script->program->handlers[trigger];
    const struct sky_entity *entity = vm->host->resolve(vm->host->context, other);
    for (size_t i = progress; entity && i < handlers->count; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (applies(script, handler) && passes_filter(vm, handler, entity) &&
            may_run(vm, script, handler->place) &&
            !follow_up(vm, script, handler, NULL,
                       execute(vm, script, handler, handler->function.code, other, touch)))
            return held_after(vm, i + 1);
    }
    return true;
}

SKY_INLINE bool tick(sky_vm *vm, sky_script *script, size_t progress)
{
    const sky_program *program = script->program;
    const sky_handlers *handlers = &program->handlers[SKY_ON_TICK];
    for (size_t i = progress; i < handlers->count; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (applies(script, handler) && !(script->waits && sky_waits_include(script, handler)) &&
            may_run(vm, script, handler->place) && !run(vm, script, handler, sky_none()))
            return held_after(vm, i + 1);
    }
    for (size_t i = 0; i < program->behaviors.count; i++)
        script->machines[i].state_time += script->dt;
    return true;
}

bool sky_script_tick(sky_vm *vm, sky_script *script, size_t progress)
{
    return tick(vm, script, progress);
}

SKY_COLD static void give_up_frames(sky_vm *vm, sky_script *script)
{
    explain_lack_of_memory(&vm->error);
    const sky_error cause = vm->error;
    script->has_failed_a_frame = true;
    sky_error_hint(&vm->error, "%s%sthis script's 'on frame' is off until the next play", cause.hint,
                   cause.hint[0] ? "; " : "");
    report(vm, sky_vm_origin(vm));
}

size_t sky_script_show_frame(sky_vm *vm, sky_script *script, float dt)
{
    const sky_handlers *handlers = &script->program->handlers[SKY_ON_FRAME];
    float tick_dt = script->dt;
    size_t runs = 0;
    script->dt = dt;
    for (size_t i = 0; i < handlers->count && !script->has_failed_a_frame; i++) {
        const sky_handler *handler = &handlers->items[i];
        if (!applies(script, handler) || !may_run(vm, script, handler->place))
            continue;
        runs++;
        if (execute(vm, script, handler, handler->function.code, sky_none(), NULL) != SKY_FINISHED)
            give_up_frames(vm, script);
    }
    script->dt = tick_dt;
    return runs;
}

static bool initialize_var(sky_vm *vm, sky_script *script, const sky_initializer *initializer)
{
    sky_value *var = sky_script_var(script, initializer->var);
    if (script->disabled || var->kind != SKY_UNSET)
        return true;
    *var = sky_none(); /* what is left if the run fails */
    return !may_run(vm, script, initializer->handler.place) ||
           run(vm, script, &initializer->handler, sky_none());
}

static bool enter_first_state(sky_vm *vm, sky_script *script, uint32_t behavior)
{
    const sky_behavior_code *code = &script->program->behaviors.items[behavior];
    if (code->state_count == 0 || script->machines[behavior].state != SKY_NO_STATE)
        return true;
    return follow(vm, script, behavior,
                  change_state(vm, script, behavior, 0, (sky_origin){code->declaration->place}));
}

/* Its progress counts the initializers, then the `on start` handlers, then the behaviors. */
static bool start(sky_vm *vm, sky_script *script, size_t progress)
{
    const sky_program *program = script->program;
    size_t vars_end = program->initializers.count,
           handlers_end = vars_end + program->handlers[SKY_ON_START].count;
    script->started = true;
    while (progress < vars_end) {
        if (!initialize_var(vm, script, &program->initializers.items[progress++]))
            return held_after(vm, progress);
    }
    if (!sky_script_fire(vm, script, &(sky_occurrence){SKY_ON_START, .other = sky_none()},
                         progress - vars_end))
        return held_after(vm, vars_end + vm->hold.progress);
    for (size_t i = SKY_MAX(progress, handlers_end) - handlers_end; i < program->behaviors.count; i++) {
        if (!enter_first_state(vm, script, (uint32_t)i))
            return held_after(vm, handlers_end + i + 1);
    }
    return true;
}

void sky_script_catch_up(sky_vm *vm, sky_script *script, uint32_t first_new_slot)
{
    assert(!vm->watcher);
    const sky_program *program = script->program;
    for (size_t i = 0; i < program->initializers.count; i++) {
        if (script->slots[program->initializers.items[i].var] >= first_new_slot)
            initialize_var(vm, script, &program->initializers.items[i]);
    }
    for (uint32_t i = 0; i < program->behaviors.count; i++)
        enter_first_state(vm, script, i);
}

/* The waits know themselves which of them are still due, so this is all the progress there is to keep. */
static const size_t among_waits = SIZE_MAX;

static bool resume_due_waits(sky_vm *vm, sky_script *script)
{
    for (sky_wait *wait; (wait = sky_waits_first_due(script)) && may_run(vm, script, wait->handler->place);) {
        const sky_handler *handler = wait->handler;
        sky_waits_restore(vm, script, wait);
        sky_outcome outcome = execute(vm, script, handler, wait->at + 1, wait->other, sky_wait_touch(wait));
        if (!follow_up(vm, script, handler, wait, outcome))
            return held_after(vm, among_waits);
    }
    return true;
}

bool sky_script_wake(sky_vm *vm, sky_script *script, size_t progress)
{
    if (progress > 0)
        return progress == among_waits ? resume_due_waits(vm, script) : start(vm, script, progress);

    /* A script that the tick has no steps left for starts in the next one, with all of its vars. */
    if (!script->started)
        return !may_run(vm, script, (sky_place){1, 1}) || start(vm, script, 0);
    return !sky_waits_advance(script) || resume_due_waits(vm, script);
}

/* Cues and lines */

void sky_script_give_cue(sky_script *script, sky_cue *cue, const bool *is_active)
{
    assert(!script->cue || script->cue == cue);
    if (!script->cue && script->program->behaviors.count == 1) {
        cue->machine = *script->machines;
        script->machines = &cue->machine;
    }
    script->cue = cue;
    cue->script = script->started && *is_active ? script : NULL;
    cue->is_active = is_active;
    cue->vars = script->vars->values;
    expire_cue(script);
}

void sky_script_leave_cue(sky_script *script)
{
    script->own_machines[0] = script->machines[0];
    script->machines = script->own_machines;
    script->cue = NULL;
}

static inline bool is_ready(const sky_script *script)
{
    return !script->waits && !script->disabled;
}

bool sky_cue_renew(sky_cue *cue)
{
    const sky_script *script = cue->script, *before = cue[-1].script;
    const sky_program *program = script->program;
    if (!before || program != before->program || !is_ready(script) || script->dt != before->dt ||
        !*cue->is_active)
        return false;
    for (size_t i = 0; i < program->var_names.count; i++) {
        if (script->slots[i] != before->slots[i])
            return false;
    }
    cue->epoch = program->heap->epoch;
    cue->vars = script->vars->values;
    return true;
}

/* Gives the last cue that it ran. */
static sky_cue *run_line(sky_vm *vm, sky_cue *first)
{
    const sky_program *program = first->script->program;
    const sky_handler *ticks = program->handlers[SKY_ON_TICK].items;
    sky_line line = {first, 1, ticks, first->script->dt, program->tick_reach};
    sky_outcome outcome;
    vm->other = sky_none();
    if (program->native_line) {
        outcome = (sky_outcome)program->native_line(vm, program->code.items, &line);
    } else {
        vm->script = first->script;
        vm->behavior = 0;
        vm->steps = SKY_RUN_STEPS;
        vm->line = &line;
        outcome = sky_vm_execute(vm, ticks->function.code);
        vm->line = NULL;
    }
    if (line.progress > 0) {
        const sky_handler *handler = &ticks[line.progress - 1];
        if (account(vm, handler, outcome) != SKY_FINISHED)
            follow_up(vm, line.cue->script, handler, NULL, outcome);
        tick(vm, line.cue->script, line.progress);
    }
    return line.cue;
}

static inline bool forms_lines(const sky_program *program)
{
    const sky_handlers *ticks = &program->handlers[SKY_ON_TICK];
    if (program->reads_senses)
        return false; /* a line does not clear them between its runs */
    return program->native_line || (ticks->count == 1 && program->behaviors.count == 1 &&
                                    ticks->items->state == SKY_NO_STATE && !ticks->items->native);
}

sky_cue *sky_script_take_cues(sky_vm *vm, sky_cue *cue)
{
    assert(!vm->watcher);
    for (; cue->script && *cue->is_active; cue++) {
        sky_script *script = cue->script;
        sky_prefetch_cues(cue, SKY_REACHES_ENTITY);
        if (script->waits && cue[SKY_CUES_AHEAD / 2].script)
            sky_waits_prefetch(cue[SKY_CUES_AHEAD / 2].script);
        if (is_ready(script) && vm->tick_steps > 0 && forms_lines(script->program)) {
            cue = run_line(vm, cue);
            continue;
        }
        if (script->waits && sky_waits_advance(script))
            resume_due_waits(vm, script);
        tick(vm, script, 0);
    }
    return cue;
}

void sky_script_hash(const sky_script *script, sky_hasher *hasher)
{
    sky_hash_uint(hasher, script->started);
    sky_hash_uint(hasher, script->errors);
    for (size_t i = 0; i < script->program->behaviors.count; i++) {
        sky_hash_uint(hasher, (uint64_t)script->machines[i].state);
        sky_hash_number(hasher, script->machines[i].state_time);
    }
    for (size_t i = 0; i < script->program->timer_count; i++)
        sky_hash_number(hasher, script->timers[i]);
    sky_waits_hash(script, hasher);
}
