/* A play as a real-time host sees it: the clock. */
#include "engine/agents.h"
#include "engine/engine.h"
#include "sim/display/display.h"
#include "sim/system.h"
#include "tools/step.h"

#define TICKS_BETWEEN_REFRESHES 15

/* The clock stands while an agent steps, so that its step has exactly the ticks that it asked for. */
static bool is_running(const SkyEngine *engine)
{
    return sky_sim_is_running(engine->workspace->sim) && !sky_agents_are_stepping(engine);
}

static void play_for(SkyEngine *engine, double seconds)
{
    sky_pacer *pacer = &sky_sim_display(engine->workspace->sim)->pacer;
    if (!is_running(engine)) {
        sky_pacer_rest(pacer);
        return;
    }
    uint64_t ticks = sky_pacer_advance(pacer, seconds);

    /* Ticks that find no memory are dropped, like those after a stall. */
    sky_error ignored;
    uint64_t frame = sky_sim_clock(engine->workspace->sim).frame;
    if (frame % TICKS_BETWEEN_REFRESHES + ticks >= TICKS_BETWEEN_REFRESHES)
        sky_sim_refresh_sources(engine->workspace->sim, &ignored);
    sky_step_forget(engine->workspace);
    sky_workspace_tick(engine->workspace, ticks, true, &ignored);
}

/* Ticks come first, so that a play which a client starts is not charged for the time before it. */
void sky_update(SkyEngine *engine, double seconds)
{
    if (!engine)
        return;
    if (seconds > 0)
        play_for(engine, seconds);
    sky_studio_work(&engine->workspace->studio);
    sky_agents_serve(engine);
    sky_systems_present(engine->workspace->sim);
}

void sky_wait_for_work(SkyEngine *engine, const int *descriptors, int count)
{
    if (!engine || sky_studio_is_busy(&engine->workspace->studio))
        return;
    double ticks_due = sky_sim_display(engine->workspace->sim)->pacer.ticks_due;
    int until_next_tick = (int)ceil((1 - ticks_due) * 1000 * SKY_TICK_SECONDS);
    sky_agents_wait(engine, descriptors, descriptors && count > 0 ? (size_t)count : 0,
                    is_running(engine) ? until_next_tick : -1);
}

uint64_t sky_scene_revision(SkyEngine *engine)
{
    return engine ? engine->workspace->revision : 0;
}

const char *sky_play_state(SkyEngine *engine)
{
    return engine ? sky_workspace_state_name(engine->workspace) : "editing";
}
