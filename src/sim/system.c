#include "sim/play.h"

static size_t place_of(const sky_component_set *set, const sky_system *const *system)
{
    assert(system - set->systems < SKY_MAX_SYSTEMS);
    return (size_t)(system - set->systems);
}

static void *state_at(const sky_sim *sim, const sky_system *const *system)
{
    return sim->systems.of[place_of(sim->config.components, system)];
}

void *sky_system_state(const sky_sim *sim, const sky_system *system)
{
    if (!sim)
        return NULL;
    SKY_SYSTEMS_EACH(listed, sim->config.components) {
        if (*listed == system)
            return state_at(sim, listed);
    }
    return NULL;
}

float sky_entity_dt(sky_sim *sim, const sky_entity *entity)
{
    const sky_process_rules rules = sky_process_rules_of(entity);
    const sky_pace pace = sim->clock.in_force;
    return sky_entity_runs(sim->scene, entity, &rules, pace) ? sky_scaled_dt(sky_process_scale(&rules, pace))
                                                             : 0;
}

bool sky_system_send(sky_sim *sim, sky_str name, sky_value payload, const sky_entity *sender, sky_id receiver)
{
    bool has_room = sim->events.sent.count < SKY_MAX_EVENTS && sky_events_reserve(&sim->events, 1, !receiver);
    sky_string *interned = has_room ? sky_string_intern(sim->config.heap, name) : NULL;
    if (interned)
        sky_events_send(&sim->events, (sky_event){interned, payload,
                                                  sender ? sky_entity_value(sender) : sky_none(), receiver});
    else
        sky_release(sim->config.heap, payload);
    return interned;
}

void sky_system_report(const sky_sim *sim, const sky_system *system, const sky_entity *entity,
                       const sky_error *fault)
{
    const sky_message message = {SKY_MESSAGE_RUNTIME_ERROR,
                                 entity ? entity->id : 0,
                                 system->name,
                                 .code = sky_error_name(fault->code),
                                 .hint = fault->hint[0] ? fault->hint : NULL,
                                 .text = sky_str_of(fault->message)};
    if (sim->config.on_message && !sim->record.is_silent)
        sim->config.on_message(sim->config.context, &message);
}

/* Orders */

bool sky_system_order(sky_sim *sim, const sky_system *system, const sky_json *order, sky_error *err)
{
    assert(sim->scene && !sky_sim_is_held(sim));
    if (!(order ? system->obey(sim, sky_system_state(sim, system), order, err) : sky_fail_memory(err)))
        return false;
    sky_system_note(sim, system, order);
    return true;
}

void sky_system_note(sky_sim *sim, const sky_system *system, const sky_json *order)
{
    sky_record_order(sim, system->name, order);
}

bool sky_systems_obey(sky_sim *sim, sky_str name, const sky_json *order, sky_error *err)
{
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->obey && sky_str_is(name, (*system)->name))
            return (*system)->obey(sim, state_at(sim, system), order, err);
    }
    return sky_fail(err, SKY_ERR_INVALID_VALUE, "no system of this name takes orders");
}

/* States */

bool sky_system_states_copy(sky_system_states *to, const sky_system_states *from,
                            const sky_component_set *set)
{
    SKY_SYSTEMS_EACH(system, set) {
        const size_t place = place_of(set, system), size = (*system)->state_size;
        if (size > 0 && !(to->of[place] = calloc(1, size)))
            return false;
        if (size == 0 || !from->of[place])
            continue;
        if (!(*system)->copy)
            memcpy(to->of[place], from->of[place], size);
        else if (!(*system)->copy(to->of[place], from->of[place]))
            return false;
    }
    return true;
}

void sky_system_states_free(sky_system_states *states, const sky_component_set *set)
{
    SKY_SYSTEMS_EACH(system, set) {
        void *state = states->of[place_of(set, system)];
        if (state && (*system)->free)
            (*system)->free(state);
        free(state);
    }
    *states = (sky_system_states){0};
}

size_t sky_systems_weigh(const sky_sim *sim)
{
    size_t bytes = 0;
    SKY_SYSTEMS_EACH(system, sim->config.components)
        bytes += (*system)->weigh ? (*system)->weigh(state_at(sim, system)) : 0;
    return bytes;
}

void sky_systems_hash(const sky_sim *sim, sky_hasher *hasher)
{
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->hash)
            (*system)->hash(state_at(sim, system), hasher);
    }
}

/* A tick */

static void run(sky_sim *sim, const sky_system *const *system, void (*part)(sky_sim *sim, void *state))
{
    if (!part)
        return;
    part(sim, state_at(sim, system));
    sky_sim_lap(sim, (*system)->name);
}

void sky_systems_before_scripts(sky_sim *sim)
{
    SKY_SYSTEMS_EACH(system, sim->config.components)
        run(sim, system, (*system)->before_scripts);
}

void sky_systems_after_scripts(sky_sim *sim)
{
    SKY_SYSTEMS_EACH(system, sim->config.components)
        run(sim, system, (*system)->steer);
    SKY_SYSTEMS_EACH(system, sim->config.components)
        run(sim, system, (*system)->after_scripts);
}

void sky_systems_after_tick(sky_sim *sim)
{
    sim->record.ends_a_tick = true;
    SKY_SYSTEMS_EACH(system, sim->config.components)
        run(sim, system, (*system)->after_tick);
    sim->record.ends_a_tick = false;
}

void sky_systems_present(sky_sim *sim)
{
    SKY_SYSTEMS_EACH(system, sim->config.components) {
        if ((*system)->present)
            (*system)->present(sim, state_at(sim, system));
    }
}
