/* Physics as a system of a play. */
#include <stdio.h>

#include "sim/play.h"
#include "systems/physics/internal.h"

sky_physics *sky_physics_of(sky_sim *sim)
{
    sky_physics *physics = sky_system_state(sim, &sky_physics_system);
    if (physics)
        physics->scene = sim->scene;
    return physics;
}

float sky_physics_dt(sky_sim *sim)
{
    const sky_entity *holder = sky_physics_settings_holder(sim->scene);
    if (!holder) {
        const sky_process_rules rules = sky_process_rules_of(NULL);
        return sky_scaled_dt(sky_process_scale(&rules, sim->clock.in_force));
    }
    const sky_physics_settings *settings = sky_entity_component(holder, &sky_physics_settings_def);
    return settings->enabled ? sky_entity_dt(sim, holder) : 0;
}

/* The game goes on, so these are log lines and no errors. */
static void warn(const sky_sim *sim, const sky_entity *entity, const sky_error *flaw)
{
    char text[sizeof *flaw + 128];
    snprintf(text, sizeof text, "warning: %s%s%s", flaw->message, flaw->hint[0] ? "; " : "", flaw->hint);
    const sky_message message = {SKY_MESSAGE_LOG, entity ? entity->id : 0, sky_physics_system.name,
                                 .text = sky_str_of(text)};
    if (sim->config.on_message && !sim->record.is_silent)
        sim->config.on_message(sim->config.context, &message);
}

static void warn_of(const sky_sim *sim, sky_physics *physics, sky_id id)
{
    const sky_entity *entity = id ? sky_scene_get(sim->scene, id) : NULL;
    sky_error flaw;
    if (entity && !sky_physics_check(physics, entity, &flaw))
        warn(sim, entity, &flaw);
}

static void warn_of_flaws(const sky_sim *sim, sky_physics *physics)
{
    sky_sort(&physics->solids.flawed, sky_by_leading_id);
    for (size_t i = 0; i < physics->solids.flawed.count; i++)
        warn_of(sim, physics, physics->solids.flawed.items[i]);
    warn_of(sim, physics, physics->rules.unreported);
    physics->solids.flawed.count = physics->rules.unreported = 0;
    if (physics->was_overworked && !physics->has_said_so) {
        sky_error flaw;
        sky_error_set(&flaw, SKY_ERR_LIMIT_EXCEEDED,
                      "too many shapes overlap, so some pass through each other");
        sky_error_hint(&flaw, "spawn bodies apart, and give large ones simpler ground to lie on");
        warn(sim, NULL, &flaw);
        physics->has_said_so = true;
    }
}

static void step(sky_sim *sim, void *state)
{
    sky_physics *physics = state;
    physics->scene = sim->scene;
    sky_physics_step(physics, sky_physics_dt(sim));
    for (size_t i = 0; i < physics->broken.count; i++) {
        const sky_entity *holder = sky_scene_get(sim->scene, physics->broken.items[i]);
        sky_system_send(sim, sky_str_of("joint_broken"), sky_none(), holder, holder->id);
    }
    warn_of_flaws(sim, physics);
}

static bool copy(void *to, const void *from)
{
    return sky_physics_state_copy(&((sky_physics *)to)->state, &((const sky_physics *)from)->state);
}

static void release(void *state)
{
    sky_physics_state_free(&((sky_physics *)state)->state);
    sky_physics_free_the_rest(state);
}

static size_t weigh(const void *state)
{
    return sky_physics_state_weigh(&((const sky_physics *)state)->state);
}

static void hash(const void *state, sky_hasher *hasher)
{
    sky_physics_state_hash(&((const sky_physics *)state)->state, hasher);
}

static sky_json *save(sky_sim *sim, void *state, sky_entity *entity, sky_arena *arena)
{
    (void)sim;
    return sky_physics_state_save(&((sky_physics *)state)->state, entity->id, arena);
}

static bool load(sky_sim *sim, void *state, sky_entity *entity, const sky_json *saved)
{
    (void)sim;
    sky_physics *physics = state;
    physics->solids.is_current = false; /* so that every sleeper is checked against the scene */
    return sky_physics_state_load(&physics->state, entity->id, saved);
}

static const sky_component_def *const components[] = {&sky_body_def, &sky_collider_def,
                                                      &sky_physics_settings_def};

const sky_system sky_physics_system = {
    .name = "physics",
    .components = {components, SKY_COUNT(components)},
    .state_size = sizeof(sky_physics),
    .copy = copy,
    .free = release,
    .weigh = weigh,
    .hash = hash,
    .after_scripts = step,
    .save = save,
    .load = load,
};
