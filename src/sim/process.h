/* Process rules: whether an entity runs, on which clock, and whether its motion is smoothed. Each setting
 * comes from the nearest of the entity and its ancestors that makes it. */
#pragma once
#include "sim/sim.h"

typedef struct sky_process_rules {
    int32_t mode;                 /* never SKY_PROCESS_INHERIT */
    const sky_entity *decided_by; /* who set the mode; NULL for the default */
    bool is_canvas_default;       /* it did so by having a ui_canvas */
    bool on_real_clock, is_interpolated;
    int32_t priority; /* the entity's own */
} sky_process_rules;

/* Costs the entity's depth. NULL gives the defaults. */
sky_process_rules sky_process_rules_of(const sky_entity *entity);

/* These two take the pace that is in force. An entity that is not active, or that a pause group holds, does
 * not run whatever they say. */

bool sky_process_runs(const sky_process_rules *rules, sky_pace pace);

/* What the tick's length is multiplied by: 0 when it does not run, 1 on the real clock. */
double sky_process_scale(const sky_process_rules *rules, sky_pace pace);

/* The whole answer, for an entity with these rules. */
bool sky_entity_runs(sky_scene *scene, const sky_entity *entity, const sky_process_rules *rules,
                     sky_pace pace);

/* The `dt` of a script at that scale. */
static inline float sky_scaled_dt(double scale)
{
    return SKY_TICK_SECONDS * (float)scale;
}
