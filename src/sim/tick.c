/* One tick. Games depend on the order of everything here. */
#include <stdio.h>

#include "scene/pausing.h"
#include "sim/play.h"

/* A script's turn. These give false when a run is held, having noted where. */

static bool held_in(sky_sim *sim, sky_stage stage, uint32_t item)
{
    sim->held_turn = (sky_turn){stage, item};
    return false;
}

/* Where a stage begins, in a turn that goes on at `from`. */
static inline sky_turn start_of(sky_stage stage, sky_turn from)
{
    return from.stage == stage ? from : (sky_turn){stage};
}

static void drop_backlog(sky_sim *sim, sky_role *role)
{
    sky_backlog_free(role->backlog, sim->config.heap);
    role->backlog = NULL;
}

SKY_COLD static bool deliver_backlog(sky_sim *sim, sky_role *role, sky_turn at)
{
    for (const sky_occurrence *event; (event = sky_backlog_at(role->backlog, at.item));
         at.item++, at.progress = 0) {
        if (!sky_script_fire(&sim->vm, role->script, event, at.progress))
            return held_in(sim, SKY_BACKLOG, at.item);
    }
    return true;
}

static bool touch(sky_sim *sim, sky_script *script, const sky_contact *contact, size_t progress)
{
    return sky_script_touch(&sim->vm, script, contact->trigger, contact->other, &contact->touch, progress);
}

SKY_COLD static bool deliver_held_contacts(sky_sim *sim, sky_role *role, sky_turn at)
{
    const sky_contact_list *held = &role->backlog->contacts;
    for (; at.item < held->count; at.item++, at.progress = 0) {
        if (!touch(sim, role->script, &held->items[at.item], at.progress))
            return held_in(sim, SKY_HELD_CONTACTS, at.item);
    }
    drop_backlog(sim, role);
    return true;
}

/* The item of its turn is the contact's place in the tick's list. */
static bool deliver_contacts(sky_sim *sim, sky_script *script, sky_turn at)
{
    const sky_contact *all = sim->contacts.list.items;
    const sky_contact *contact = at.progress > 0 ? &all[at.item] : sky_contacts_first(&sim->contacts, script);
    for (; contact; contact = contact->next, at.progress = 0) {
        if (!touch(sim, script, contact, at.progress))
            return held_in(sim, SKY_CONTACTS, (uint32_t)(contact - all));
    }
    return true;
}

static bool deliver_events(sky_sim *sim, const sky_actor *actor, sky_script *script, sky_turn at)
{
    const sky_listener listener = {&sim->vm, script};
    uint32_t event = sky_events_deliver(&sim->events, &listener, actor->inbox, at.item, at.progress);
    return event == SKY_NO_EVENT || held_in(sim, SKY_EVENTS, event);
}

static sky_occurrence input_at(const sky_input *input, sky_turn at)
{
    if (at.stage == SKY_KEYS_PRESSED)
        return (sky_occurrence){SKY_ON_KEY, input->devices.pressed.items[at.item], sky_none()};
    if (at.stage == SKY_ACTIONS_PRESSED)
        return (sky_occurrence){SKY_ON_ACTION, input->actions.pressed[at.item], sky_none()};
    return (sky_occurrence){SKY_ON_CLICK, .other = sky_none()};
}

static bool deliver_input(sky_sim *sim, sky_script *script, size_t count, sky_turn at)
{
    for (; at.item < count; at.item++, at.progress = 0) {
        const sky_occurrence occurrence = input_at(&sim->input, at);
        if (!sky_script_fire(&sim->vm, script, &occurrence, at.progress))
            return held_in(sim, at.stage, at.item);
    }
    return true;
}

static bool deliver_presses(sky_sim *sim, sky_script *script, sky_turn from)
{
    const sky_input *input = &sim->input;
    return (from.stage > SKY_KEYS_PRESSED ||
            deliver_input(sim, script, input->devices.pressed.count, start_of(SKY_KEYS_PRESSED, from))) &&
           deliver_input(sim, script, input->actions.pressed_count, start_of(SKY_ACTIONS_PRESSED, from));
}

/* Inlined, so that a turn from the beginning tests nothing of `from`. */
SKY_INLINE bool take_turn(sky_sim *sim, const sky_actor *actor, sky_role *role, sky_turn from)
{
    sky_script *script = role->script;
    if (from.stage == SKY_WAKING && (from.progress > 0 || !script->started || script->waits) &&
        !sky_script_wake(&sim->vm, script, from.progress))
        return held_in(sim, SKY_WAKING, 0);
    if (!script->started)
        return true;
    if (from.stage <= SKY_HELD_CONTACTS && role->backlog &&
        !((from.stage > SKY_BACKLOG || deliver_backlog(sim, role, start_of(SKY_BACKLOG, from))) &&
          deliver_held_contacts(sim, role, start_of(SKY_HELD_CONTACTS, from))))
        return false;
    if (from.stage <= SKY_EVENTS && sim->events.arrived.count > 0 &&
        !deliver_events(sim, actor, script, start_of(SKY_EVENTS, from)))
        return false;
    if (from.stage <= SKY_CONTACTS && sim->contacts.list.count > 0 &&
        !deliver_contacts(sim, script, start_of(SKY_CONTACTS, from)))
        return false;
    if (from.stage <= SKY_ACTIONS_PRESSED && sim->input.has_presses && !deliver_presses(sim, script, from))
        return false;
    if (from.stage <= SKY_CLICKS && actor->clicks > 0 &&
        !deliver_input(sim, script, actor->clicks, start_of(SKY_CLICKS, from)))
        return false;
    return sky_script_tick(&sim->vm, script, start_of(SKY_TICKING, from).progress) ||
           held_in(sim, SKY_TICKING, 0);
}

static bool has_overflowed(const sky_role *role)
{
    return role->backlog && role->backlog->has_overflowed;
}

static void warn_of_overflow(const sky_sim *sim)
{
    char text[160];
    snprintf(text, sizeof text,
             "warning: a script holds at most %d events through a pause, so this one loses the oldest; with "
             "the process mode \"always\" it would get them at once",
             SKY_MAX_BACKLOG);
    uint32_t line = sim->role->program->handlers[SKY_ON_EVENT].items[0].place.line;
    sky_sim_say(sim, (sky_message){SKY_MESSAGE_LOG, .line = line, .text = sky_str_of(text)});
}

/* In place of the turn of a script that is stopped. */
static bool sit_out(sky_sim *sim, const sky_actor *actor, sky_role *role, sky_turn at)
{
    if (!role->script->started || role->script->disabled)
        return true;
    if (at.progress == 0 && sim->clock.in_force.paused)
        sky_contacts_hold(&sim->contacts, role);
    if (sim->events.arrived.count == 0)
        return true;
    bool had_overflowed = has_overflowed(role);
    const sky_listener listener = {&sim->vm, role->script, true,
                                   sim->clock.in_force.paused ? &role->backlog : NULL};
    uint32_t event = sky_events_deliver(&sim->events, &listener, actor->inbox, at.item, at.progress);
    if (!had_overflowed && has_overflowed(role))
        warn_of_overflow(sim);
    return event == SKY_NO_EVENT || held_in(sim, SKY_STOPPED, event);
}

/* The turns of the actor's roles, from its `first` on. */
SKY_INLINE bool take_turns(sky_sim *sim, sky_actor *actor, uint32_t first, bool runs)
{
    sky_role *roles = &sim->roster.roles.items[actor->first_role];
    for (uint32_t i = first; i < actor->role_count; i++) {
        sim->role = &roles[i];
        if (roles[i].script && roles[i].enabled &&
            !(runs ? take_turn(sim, actor, &roles[i], (sky_turn){0})
                   : sit_out(sim, actor, &roles[i], (sky_turn){0})))
            return false;
    }
    actor->inbox = SKY_NO_EVENT;
    actor->clicks = 0;
    return true;
}

/* An entity that is not active loses its events, also those that it held. */
static bool pass_over(sky_sim *sim, sky_actor *actor)
{
    if (actor->entity->active)
        return take_turns(sim, actor, 0, false);
    for (uint32_t i = 0; i < actor->role_count; i++)
        drop_backlog(sim, &sim->roster.roles.items[actor->first_role + i]);
    return take_turns(sim, actor, actor->role_count, false);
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
        __builtin_prefetch(&script->machines);
    }
    __builtin_prefetch(roster->actors.items[turn + NEAR].entity->vars.values);
}

/* After a turn that the actor took the long way. */
static inline void give_cue(const sky_roster *roster, const sky_actor *actor, sky_cue *cue)
{
    const sky_role *role = &roster->roles.items[actor->first_role];
    if (actor->role_count == 1 && role->enabled && role->script)
        sky_script_give_cue(role->script, cue, &actor->entity->active);
}

/* No entity is destroyed and the roster does not change while this runs, or while it is held. */
static bool run_scripts(sky_sim *sim, size_t first_actor)
{
    const sky_roster *roster = &sim->roster;
    bool some_are_paused = sky_scene_pauses(sim->scene)->groups.count > 0;
    bool is_quiet = !some_are_paused && !sim->vm.watcher && !sim->input.has_presses &&
                    sim->events.first_broadcast.count == 0;
    for (size_t i = first_actor; i < roster->actors.count; i++) {
        if (is_quiet && roster->cues[i].script) {
            sim->role = NULL;
            i = (size_t)(sky_script_take_cues(&sim->vm, &roster->cues[i]) - roster->cues);
            if (i == roster->actors.count)
                break;
        }
        sky_actor *actor = &roster->actors.items[i];
        prefetch(roster, i);
        bool acts = actor->runs && actor->entity->active &&
                    !(SKY_UNLIKELY(some_are_paused) && sky_entity_is_held(sim->scene, actor->entity));
        bool had_mail = actor->inbox != SKY_NO_EVENT; /* and so is likely to have more in the next tick */
        if (!acts)
            roster->cues[i].script = NULL;
        if (!(acts ? take_turns(sim, actor, 0, true) : pass_over(sim, actor))) {
            sim->held_actor = i;
            return false;
        }
        if (acts && is_quiet && !had_mail)
            give_cue(roster, actor, &roster->cues[i]);
    }
    return true;
}

static bool resume_scripts(sky_sim *sim)
{
    sky_actor *actor = &sim->roster.actors.items[sim->held_actor];
    uint32_t place = (uint32_t)(sim->role - sim->roster.roles.items);
    sky_role *role = &sim->roster.roles.items[place];
    sky_turn turn = sim->held_turn;
    turn.progress = sim->vm.hold.progress;
    bool runs = turn.stage != SKY_STOPPED;
    return sky_script_resume(&sim->vm) &&
           (runs ? take_turn(sim, actor, role, turn) : sit_out(sim, actor, role, turn)) &&
           take_turns(sim, actor, place - actor->first_role + 1, runs) &&
           run_scripts(sim, sim->held_actor + 1);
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

/* Gives the name of the event that tells of a change of pause, or none, and makes room to send it along with
 * the input's. */
static bool prepare_notice(sky_sim *sim, sky_string **name)
{
    const char *notice = sky_clock_notice(&sim->clock);
    *name = notice && sky_events_reserve(&sim->events, sim->input.queue.due.count + 1, true)
                ? sky_string_intern(sim->config.heap, sky_str_of(notice))
                : NULL;
    return *name || !notice;
}

/* All that can fail comes first, so that a tick happens whole or not at all. */
static bool begin_tick(sky_sim *sim)
{
    sky_string *notice;
    if (sim->profile)
        sky_profile_begin_tick(sim->profile);
    if (!sky_roster_update(sim) || !sky_input_prepare(sim) || !sky_scene_find_pauses(sim->scene) ||
        !prepare_notice(sim, &notice))
        return false;

    sky_clock_begin_tick(&sim->clock);
    sky_roster_set_pace(&sim->roster, sim->clock.in_force);
    sky_roster_report_errors(sim);
    sky_sim_lap(sim, "setup");
    if (sim->input.queue.due.count > 0)
        sky_record_input(sim);
    sky_input_begin_tick(sim);
    sky_sim_lap(sim, "input");
    if (notice)
        sky_events_send(&sim->events, (sky_event){notice, sky_none(), sky_none()});
    sky_systems_before_scripts(sim);
    sky_events_begin_tick(&sim->events, &sim->roster);
    sky_contacts_begin_tick(&sim->contacts);
    sky_sim_lap(sim, "events");
    sim->spawns = 0;
    sim->vm.watcher = sim->watcher || sim->profile || sim->record.plays_back
                          ? sim->watcher
                          : sky_debugger_watcher(&sim->debugger);
    sky_vm_begin_tick(&sim->vm);
    sky_display_begin_tick(sim);
    return true;
}

static void end_tick(sky_sim *sim)
{
    if (sim->config.module)
        sky_module_tick(sim);
    sky_vm_end_tick(&sim->vm);
    sky_contacts_end_tick(&sim->contacts);
    sky_sim_lap(sim, "scripts");
    sky_systems_after_scripts(sim);
    destroy_doomed(sim);
    sky_trail_end(sim->scene);
    sky_sim_lap(sim, "destroying");
    sky_events_end_tick(&sim->events, sim->config.heap);
    sky_sim_lap(sim, "events");
    sky_input_end_tick(&sim->input, sim->config.heap);
    sim->vm.time += sky_clock_end_tick(&sim->clock);
    sim->vm.frame++;
    sky_systems_after_tick(sim);
    sky_record_end_tick(sim);
    sky_sim_lap(sim, "recording");
    if (sim->profile)
        sky_profile_end_tick(sim->profile, &sim->vm);
}

bool sky_sim_tick(sky_sim *sim, sky_error *err)
{
    assert(sim->scene && !sim->scene->txn);
    bool resumes = sky_sim_is_held(sim);
    if (!resumes && !begin_tick(sim))
        return sky_fail_memory(err);
    sky_vm_limit_memory(&sim->vm, true);
    bool finished = resumes ? resume_scripts(sim) : run_scripts(sim, 0);
    sky_vm_limit_memory(&sim->vm, false);
    if (finished)
        end_tick(sim);
    return true;
}
