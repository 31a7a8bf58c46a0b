/* `on frame`: whose handlers run, and what they may write to. They have a VM of their own, and use the roster
 * as the latest tick left it. */
#include "sim/play.h"
#include "sim/process.h"
#include "wander/vm/cosmetic.h"

/* What a write to a cosmetic member changes. */
static const sky_component_def *component_behind(const sky_entity *entity, const sky_member *member)
{
    if (!member->property)
        return member->component.def;
    return sky_str_is(sky_string_str(member->name), "color") ? sky_colored_component(entity)
                                                             : &sky_transform_def;
}

static bool prepare_write(sky_vm *vm, sky_entity *entity, const sky_member *member)
{
    sky_sim *sim = sky_sim_of(vm);
    const sky_component_def *def = component_behind(entity, member);
    if (!def)
        return true; /* the write fails by itself, as unsupported */
    if (sky_entity_component(entity, def))
        return sky_makeup_apply(&sim->display.makeup, sim->scene, entity, def, &vm->error) != NULL;
    return sky_fail_not_cosmetic(&vm->error, "add the component", def->name);
}

static bool still_has_behavior(const sky_entity *entity, const sky_role *role)
{
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        if (entity->behaviors.items[i].enabled && sky_role_plays(role, &entity->behaviors.items[i]))
            return true;
    }
    return false;
}

/* NULL unless the role has handlers to run. An edit since the tick may have left its script behind. */
static const sky_entity *performer(const sky_scene *scene, const sky_role *role)
{
    if (!role->script || !sky_script_shows_frames(role->script))
        return NULL;
    const sky_entity *entity = sky_scene_get(scene, role->entity);
    bool performs = entity && still_has_behavior(entity, role) && sky_script_is_bound(role->script, entity);
    return performs ? entity : NULL;
}

static void run_role(sky_sim *sim, const sky_role *role, double seconds)
{
    const sky_entity *entity = performer(sim->scene, role);
    if (!entity)
        return;
    sky_process_rules rules = sky_process_rules_of(entity);
    if (!sky_entity_runs(sim->scene, entity, &rules, sim->clock.in_force))
        return;
    float dt = (float)(seconds * sky_process_scale(&rules, sim->clock.in_force));
    sim->role = role;
    sim->display.handler_runs += sky_script_show_frame(&sim->display.vm, role->script, dt);
}

/* False without memory. */
bool sky_display_run_handlers(sky_sim *sim, sky_moment moment)
{
    sky_vm *vm = &sim->display.vm;
    if (!vm->stack && !sky_vm_init(vm, sim->config.heap, &sim->host))
        return false;
    const sky_pace pace = sim->clock.in_force;
    double lag = pace.paused ? 0 : (1 - moment.alpha) * SKY_TICK_SECONDS * pace.scale;
    vm->frame = sim->vm.frame;
    vm->frame_shift = sim->vm.frame_shift;
    vm->time = SKY_MAX(sim->vm.time - lag, 0);

    sky_cosmetic_guard guard = sky_cosmetic_guard_of(prepare_write);
    vm->watcher = &guard.watcher;
    sky_vm_begin_tick(vm);
    sky_vm_limit_memory(vm, true);
    for (size_t i = 0; i < sim->roster.roles.count; i++)
        run_role(sim, &sim->roster.roles.items[i], moment.seconds);
    sky_vm_limit_memory(vm, false);
    sky_vm_end_tick(vm);
    vm->watcher = NULL;
    return true;
}
