#include "tools/display_report.h"

#include "base/number.h"
#include "sim/display/display.h"
#include "tools/describe.h"
#include "tools/workspace.h"

static sky_json *milliseconds_json(sky_arena *arena, double seconds)
{
    return sky_json_number(arena, sky_round_decimals(seconds * 1000, 3));
}

sky_json *sky_pacing_json(sky_arena *arena, const sky_pacer *pacer, bool smooth)
{
    sky_pacing pacing = sky_pacer_measure(pacer, smooth);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "frames", sky_json_uint(arena, pacer->frames));
    sky_json_add(json, "alpha", sky_json_number(arena, sky_round_decimals(sky_pacer_alpha(pacer), 4)));
    sky_json_add(json, "displayDtMs", milliseconds_json(arena, pacing.mean_seconds));
    sky_json_add(json, "ticksLastFrame", sky_json_uint(arena, pacing.latest_ticks));
    sky_json_add(json, "jitterMs", milliseconds_json(arena, pacing.jitter));
    sky_json_add(json, "jitterMsWithoutInterpolation",
                 milliseconds_json(arena, sky_pacer_measure(pacer, false).jitter));
    sky_json_add(json, "maxErrorMs", milliseconds_json(arena, pacing.largest_error));
    sky_json_add(json, "windowFrames", sky_json_uint(arena, pacing.frames));
    return json;
}

sky_json *sky_report_interpolation(sky_call *call)
{
    sky_sim *sim = call->workspace->sim;
    double alpha = sky_pacer_alpha(&sky_sim_display(sim)->pacer);
    sky_json *json = sky_json_add(call->json, "interpolation", sky_json_object(call->arena));
    sky_json_add(json, "enabled", sky_json_bool(call->arena, sky_display_is_smooth(sim)));
    sky_json_add(json, "alpha", sky_json_number(call->arena, sky_round_decimals(alpha, 4)));
    return json;
}

void sky_report_frames(sky_call *call)
{
    sky_arena *arena = call->arena;
    const sky_display *display = sky_sim_display(call->workspace->sim);
    bool smooth = sky_display_is_smooth(call->workspace->sim);
    sky_json *json = sky_report_interpolation(call);
    sky_json_add(json, "historyEntities", sky_json_uint(arena, display->trail.strides.count));
    sky_json_add(json, "interpolatedLastFrame", sky_json_uint(arena, display->blended));
    sky_json_add(json, "frameHandlerRunsLastFrame", sky_json_uint(arena, display->handler_runs));
    sky_json_add(json, "pacing", sky_pacing_json(arena, &display->pacer, smooth));
    sky_say(call, "interpolation is %s; the latest frame blended %s and ran %s", smooth ? "on" : "off",
            sky_counted(call, display->blended, "entity", "entities"),
            sky_counted(call, display->handler_runs, "frame handler", "frame handlers"));
}
