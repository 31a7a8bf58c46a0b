#include "sim/process.h"

#include "scene/pausing.h"

/* What the entity itself says, with a canvas's defaults in place of `inherit`. */
static sky_process own_settings(const sky_entity *entity, bool *is_canvas_default)
{
    const sky_process *process = sky_entity_component(entity, &sky_process_def);
    sky_process own = process ? *process : (sky_process){0};
    bool is_canvas = sky_entity_component(entity, &sky_ui_canvas_def);
    *is_canvas_default = is_canvas && own.mode == SKY_PROCESS_INHERIT;
    if (*is_canvas_default)
        own.mode = SKY_PROCESS_ALWAYS;
    if (is_canvas && own.clock == SKY_CLOCK_INHERIT)
        own.clock = SKY_CLOCK_REAL;
    return own;
}

sky_process_rules sky_process_rules_of(const sky_entity *entity)
{
    sky_process_rules rules = {SKY_PROCESS_PAUSABLE};
    int32_t clock = SKY_CLOCK_INHERIT, interpolation = SKY_INTERPOLATION_INHERIT;
    for (const sky_entity *at = entity; at; at = at->parent) {
        bool is_canvas_default;
        sky_process own = own_settings(at, &is_canvas_default);
        if (!rules.decided_by && own.mode != SKY_PROCESS_INHERIT) {
            rules.mode = own.mode;
            rules.decided_by = at;
            rules.is_canvas_default = is_canvas_default;
        }
        if (clock == SKY_CLOCK_INHERIT)
            clock = own.clock;
        if (interpolation == SKY_INTERPOLATION_INHERIT)
            interpolation = own.interpolation;
        if (at == entity)
            rules.priority = own.priority;
    }
    rules.on_real_clock = clock == SKY_CLOCK_REAL;
    rules.is_interpolated = interpolation != SKY_INTERPOLATION_OFF;
    return rules;
}

bool sky_process_runs(const sky_process_rules *rules, sky_pace pace)
{
    return rules->mode == SKY_PROCESS_ALWAYS ||
           rules->mode == (pace.paused ? SKY_PROCESS_WHEN_PAUSED : SKY_PROCESS_PAUSABLE);
}

double sky_process_scale(const sky_process_rules *rules, sky_pace pace)
{
    if (!sky_process_runs(rules, pace))
        return 0;
    return rules->on_real_clock ? 1 : pace.scale;
}

bool sky_entity_runs(sky_scene *scene, const sky_entity *entity, const sky_process_rules *rules,
                     sky_pace pace)
{
    return entity->active && sky_process_runs(rules, pace) &&
           !(sky_scene_pauses(scene)->groups.count > 0 && sky_entity_is_held(scene, entity));
}
