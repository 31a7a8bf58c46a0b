#include "systems/particles/particles.h"

#include "sim/play.h"
#include "systems/particles/paint.h"
#include "systems/particles/swarms.h"
#include "wander/library/library.h"

SKY_BUILTIN(burst)
{
    const sky_value amount = args[count - 1];
    if (amount.kind != SKY_NUMBER || (count == 2 && args[0].kind != SKY_ENTITY))
        return sky_vm_fail(vm, SKY_ERR_TYPE_MISMATCH, "burst takes a count, or an entity and a count");
    const sky_entity *entity = sky_vm_entity(vm, count == 2 ? args[0] : vm->script->self);
    if (!entity)
        return false;
    if (!sky_entity_component(entity, &sky_emitter_def)) {
        sky_error_set(&vm->error, SKY_ERR_NO_EMITTER, "\"%s\" has no particles component",
                      sky_string_text(entity->name));
        return sky_hint(&vm->error, "fx_create makes an emitter");
    }
    sky_swarms *swarms = sky_system_state(sky_sim_of(vm), &sky_particles_system);
    return sky_vm_allocated(vm, sky_swarms_burst(swarms, sky_scene_of(vm), entity, amount.number));
}

static const sky_builtin builtins[] = {
    {"burst",
     burst,
     {{"e", SKY_ENTITY | SKY_NUMBER}, {"count", SKY_NUMBER, true}},
     SKY_NONE,
     0,
     "Lets up to 20,000 particles out of an entity's emitter at once. With only a count, the entity is "
     "self."},
};

static const sky_component_def *const components[] = {&sky_emitter_def};

const sky_system sky_particles_system = {
    .name = "particles",
    .components = {components, SKY_COUNT(components)},
    .builtins = &(const sky_builtin_group){"Particles", builtins, SKY_COUNT(builtins)},
    .tools = &sky_fx_tools,
    .state_size = sizeof(sky_swarms),
    .copy = sky_swarms_copy,
    .free = sky_swarms_free,
    .weigh = sky_swarms_weigh,
    .hash = sky_swarms_hash,
    .before_scripts = sky_swarms_hear_bursts,
    .after_scripts = sky_swarms_step,
    .paint = sky_swarms_paint,
};
