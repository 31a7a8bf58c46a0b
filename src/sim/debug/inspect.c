/* What an entity's scripts are doing between their runs: their states and their waits. */
#include "sim/debug/look.h"
#include "sim/play.h"
#include "wander/vm/waits.h"

static sky_json *wait_json(const sky_program *program, const sky_wait *wait, sky_arena *arena)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "handler", sky_json_text(arena, sky_title_of(arena, wait->handler->declaration)));
    sky_json_add(json, "line", sky_json_uint(arena, sky_origin_of(program, wait->at)->place.line));
    sky_json_add(json, "remaining",
                 sky_json_number(arena, wait->at->b == SKY_WAIT_RETEST ? 1 : SKY_MAX(wait->remaining, 0)));
    sky_json_add(json, "unit", sky_json_text(arena, wait->at->b == SKY_WAIT_SECONDS ? "seconds" : "frames"));
    if (wait->at->b == SKY_WAIT_RETEST)
        sky_json_add(json, "until", sky_json_bool(arena, true));
    return json;
}

static sky_json *behavior_json(const sky_sim *sim, const sky_script *script, size_t index, sky_arena *arena)
{
    const sky_behavior_code *code = &script->program->behaviors.items[index];
    const sky_machine *machine = &script->machines[index];
    sky_json *json = sky_json_object(arena), *waiting = sky_json_array(arena);
    sky_json_add(json, "name", sky_json_string(arena, code->declaration->name));
    if (machine->state != SKY_NO_STATE) {
        sky_json_add(json, "state",
                     sky_json_string(arena, sky_string_str(code->state_names[machine->state])));
        sky_json_add(json, "state_time", sky_json_number(arena, machine->state_time));
    }
    SKY_EACH(wait, script->waits) {
        if (wait->handler->behavior == index && wait != sim->vm.hold.wait)
            sky_json_push(waiting, wait_json(script->program, wait, arena));
    }
    if (sky_json_first(waiting))
        sky_json_add(json, "waiting", waiting);
    return json;
}

static const sky_script *script_of(const sky_sim *sim, const sky_entity *entity, const sky_behavior *behavior)
{
    const sky_actor *actor = sky_roster_find(&sim->roster, entity->id);
    for (uint32_t i = 0; actor && i < actor->role_count; i++) {
        const sky_role *role = &sim->roster.roles.items[actor->first_role + i];
        if (role->name == behavior->name)
            return role->script;
    }
    return NULL;
}

sky_json *sky_sim_inspect(const sky_sim *sim, const sky_entity *entity, sky_arena *arena)
{
    sky_json *scripts = sky_json_array(arena);
    for (size_t i = 0; i < entity->behaviors.count; i++) {
        const sky_behavior *behavior = &entity->behaviors.items[i];
        const sky_script *script = script_of(sim, entity, behavior);
        sky_json *json = sky_json_push(scripts, sky_json_object(arena));
        sky_json_add(json, "script", sky_json_string(arena, sky_string_str(behavior->name)));
        sky_json_add(json, "started", sky_json_bool(arena, script && script->started));
        if (!behavior->enabled || (script && script->disabled))
            sky_json_add(json, "disabled", sky_json_bool(arena, true));
        sky_json *behaviors = sky_json_add(json, "behaviors", sky_json_array(arena));
        for (size_t j = 0; script && j < script->program->behaviors.count; j++)
            sky_json_push(behaviors, behavior_json(sim, script, j, arena));
    }
    return scripts;
}
