#include "shortcuts.h"
#include "sim/play.h"

sky_natives *sky_sim_natives(sky_sim *sim)
{
    return &sim->natives;
}

void sky_natives_adopt(sky_natives *natives, sky_program *program)
{
    sky_native_report report;
    sky_error ignored;
    if (sky_program_is_sound(program) && (natives->is_automatic || natives->libraries.by_key.count > 0))
        sky_native_attach(&natives->libraries, program,
                          natives->is_automatic ? SKY_BUILD_MISSING : SKY_USE_LOADED, &report, &ignored);
}

void sky_natives_catch_up(sky_sim *sim)
{
    for (const sky_build *build = sim->sources.last_build; build; build = build->earlier)
        sky_natives_adopt(&sim->natives, build->program);
}

void sky_put_shortcuts(sky_buf *out)
{
    static const sky_native_fact facts[] = {
        {"vm_host", offsetof(sky_vm, host)},
        {"host_context", offsetof(sky_wander_host, context)},
        {"sim_scene", offsetof(sky_sim, scene)},
        {"scene_trail", offsetof(sky_scene, trail)},
        {"entity_parent", offsetof(sky_entity, parent)},
        {"entity_world_stale", offsetof(sky_entity, world_stale)},
        {"entity_position", offsetof(sky_entity, transform.position)},
        {"entity_rotation", offsetof(sky_entity, transform.rotation)},
    };
    sky_put_native_facts(out, facts, SKY_COUNT(facts));
    sky_buf_puts(out, sky_inc_shortcuts);
}
