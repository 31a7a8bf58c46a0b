/* One tick. Games depend on the order of everything here. */
#include "scene/pausing.h"
#include "sim/play.h"

static void report_compile_errors(sky_sim *sim)
{
    sky_roster *roster = &sim->roster;
    for (size_t i = 0; roster->has_newcomers && i < roster->roles.count; i++) {
        sky_role *role = &roster->roles.items[i];
        sky_diagnostic_list list =
            role->is_new ? sky_program_diagnostics(role->program) : (sky_diagnostic_list){0};
        role->is_new = false;
        if (list.errors == 0)
            continue;
        const sky_diagnostic *first = list.items;
        while (!first->is_error)
            first++;
        sim->role = role;
        sky_sim_say(sim, (sky_message){SKY_MESSAGE_COMPILE_ERROR, .file = first->file, .line = first->line,
                                       .column = first->column, .code = first->code, .hint = first->hint,
                                       .text = sky_str_of(first->message)});
    }
    roster->has_newcomers = false;
}

static void deliver_input(sky_sim *sim, const sky_actor *actor, sky_script *script)
{
    const sky_input *input = &sim->input;
    for (size_t i = 0; i < input->pressed.count; i++)
        sky_script_fire(&sim->vm, script, &(sky_occurrence){SKY_ON_KEY, input->pressed.items[i], sky_none()});
    for (uint32_t i = 0; i < actor->clicks; i++)
        sky_script_fire(&sim->vm, script, &(sky_occurrence){SKY_ON_CLICK, .other = sky_none()});
}

static void run_script(sky_sim *sim, const sky_actor *actor, sky_script *script)
{
    if (!script->started || script->waits)
        sky_script_wake(&sim->vm, script);
    if (!script->started)
        return;
    if (sim->events.arrived.count > 0)
        sky_events_deliver(&sim->events, &sim->vm, script, actor->inbox);
    if (sim->input.pressed.count > 0 || actor->clicks > 0)
        deliver_input(sim, actor, script);
    sky_script_tick(&sim->vm, script);
}

/* With thousands of small scripts a tick mostly waits for memory, so it asks ahead for what it will need.
 * Unless it is inlined, gcc takes this for a function without effect and drops it. */
SKY_INLINE void prefetch(const sky_roster *roster, size_t turn)
{
    enum { NEAR = 6, FAR = 12 };
    if (turn + FAR >= roster->actors.count)
        return;
    const sky_actor *far = &roster->actors.items[turn + FAR];
    const sky_script *script = roster->roles.items[far->first_role].script;
    __builtin_prefetch(far->entity);
    if (script) {
        __builtin_prefetch(script);
        __builtin_prefetch(script->machines);
    }
    __builtin_prefetch(roster->actors.items[turn + NEAR].entity->vars.values);
}

/* No entity is destroyed and the roster does not change while this runs. */
static void run_scripts(sky_sim *sim)
{
    const sky_roster *roster = &sim->roster;
    bool some_are_held = sky_scene_pauses(sim->scene)->groups.count > 0;
    for (size_t i = 0; i < roster->actors.count; i++) {
        sky_actor *actor = &roster->actors.items[i];
        prefetch(roster, i);
        uint32_t count = actor->runs && actor->entity->active ? actor->role_count : 0;
        if (SKY_UNLIKELY(some_are_held) && sky_entity_is_held(sim->scene, actor->entity))
            count = 0;
        for (const sky_role *role = &roster->roles.items[actor->first_role]; count > 0; count--, role++) {
            sim->role = role;
            if (role->script && role->enabled)
                run_script(sim, actor, role->script);
        }
        actor->inbox = SKY_NO_EVENT;
        actor->clicks = 0;
    }
}

static void destroy_doomed(sky_sim *sim)
{
    sky_error unused; /* outside a transaction, destroying cannot fail */
    for (size_t i = 0; i < sim->doomed.count; i++) {
        sky_entity *entity = sky_scene_get(sim->scene, sim->doomed.items[i]);
        if (entity)
            sky_entity_destroy(sim->scene, entity, &unused);
        sky_index_remove(&sim->doomed_set, sim->doomed.items[i]);
    }
    sim->doomed.count = 0;
}

bool sky_sim_tick(sky_sim *sim, sky_error *err)
{
    assert(sim->scene && !sim->scene->txn);
    sky_heap *heap = sim->config.heap;

    /* All that can fail comes first, so that a tick happens whole or not at all. */
    if (!sky_roster_update(&sim->roster, sim->scene, &sim->host) ||
        !sky_input_reserve(&sim->input, &sim->events) || !sky_scene_find_pauses(sim->scene))
        return sky_fail_memory(err);

    report_compile_errors(sim);
    sky_input_begin_tick(&sim->input, heap, &sim->events, &sim->roster);
    sky_events_begin_tick(&sim->events, &sim->roster);
    sim->spawns = 0;

    sky_vm_begin_tick(&sim->vm);
    run_scripts(sim);
    sky_vm_end_tick(&sim->vm);

    destroy_doomed(sim);
    sky_events_end_tick(&sim->events, heap);
    sky_input_end_tick(&sim->input, heap);
    sim->vm.time += SKY_TICK_SECONDS;
    sim->vm.frame++;
    return true;
}
