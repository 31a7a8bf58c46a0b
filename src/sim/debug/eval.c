/* Evaluating expressions for someone outside the game. */
#include "sim/debug/look.h"
#include "sim/play.h"
#include "sim/process.h"
#include "value/print.h"

static const sky_string *name_in(void *scene, sky_value reference)
{
    const sky_entity *entity = sky_scene_resolve(scene, reference);
    return entity ? entity->name : NULL;
}

void sky_value_show(const sky_scene *scene, sky_value value, size_t limit, sky_buf *out)
{
    sky_value_print(&(sky_printer){out, limit, name_in, (void *)scene}, value);
}

static bool prepare_vm(sky_sim *sim, sky_error *err)
{
    sky_vm *vm = &sim->probing_vm;
    if (!vm->stack && !sky_vm_init(vm, sim->config.heap, &sim->host))
        return sky_fail_memory(err);
    vm->frame = sim->vm.frame;
    vm->frame_shift = sim->vm.frame_shift;
    vm->time = sim->vm.time;
    return true;
}

/* As in the latest tick. `self` may be NULL. */
static float dt_of(const sky_sim *sim, const sky_entity *self)
{
    const sky_process_rules rules = sky_process_rules_of(self);
    return sky_scaled_dt(sky_process_scale(&rules, sim->clock.in_force));
}

static bool probe(sky_sim *sim, const sky_viewpoint *from, sky_str expression, sky_value *value,
                  sky_error *err)
{
    return prepare_vm(sim, err) && sky_probe(&sim->probing_vm, from, expression, value, err);
}

bool sky_sim_eval_in_frame(sky_sim *sim, size_t frame, sky_str expression, sky_value *value, sky_error *err)
{
    const sky_vm *vm = &sim->vm;
    const sky_viewpoint from = {vm->script->entity, vm->script->self,        vm->other,           vm->script,
                                vm->behavior,       sky_vm_frame(vm, frame), .senses = vm->senses};
    return probe(sim, &from, expression, value, err);
}

/* An edit since the last tick may have left a script behind. */
static sky_script *first_script(const sky_sim *sim, const sky_entity *entity)
{
    const sky_actor *actor = sky_roster_find(&sim->roster, entity->id);
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        sky_script *script = sim->roster.roles.items[actor->first_role + i].script;
        if (script && script->started && sky_script_is_bound(script, entity))
            return script;
    }
    return NULL;
}

bool sky_sim_eval(sky_sim *sim, sky_scene *scene, sky_entity *self, sky_str expression, sky_value *value,
                  sky_error *err)
{
    assert(!sim->scene || sim->scene == scene);
    const sky_viewpoint from = {self, self ? sky_entity_value(self) : sky_none(), sky_none(),
                                self ? first_script(sim, self) : NULL, .dt = dt_of(sim, self)};

    /* A probe only reads, so it may see the scene that is being edited. */
    sky_scene *playing = sim->scene;
    sim->scene = scene;
    bool ok = probe(sim, &from, expression, value, err);
    sim->scene = playing;
    return ok;
}

sky_query *sky_sim_compile_query(sky_sim *sim, sky_str expression, sky_error *err)
{
    return prepare_vm(sim, err) ? sky_query_compile(&sim->probing_vm, expression, err) : NULL;
}

bool sky_sim_run_query(sky_sim *sim, sky_query *query, sky_value *value, sky_error *err)
{
    assert(sim->scene);
    return prepare_vm(sim, err) && sky_query_run(&sim->probing_vm, query, dt_of(sim, NULL), value, err);
}

bool sky_sim_query_holds(sky_sim *sim, sky_query *query, bool *holds, sky_error *err)
{
    sky_value value;
    if (!sky_sim_run_query(sim, query, &value, err))
        return false;
    *holds = value.kind == SKY_ENTITY ? sky_scene_resolve(sim->scene, value) != NULL : sky_is_truthy(value);
    sky_release(sim->config.heap, value);
    return true;
}
