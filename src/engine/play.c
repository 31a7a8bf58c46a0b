/* A play as a real-time host sees it: the clock, input, and what scripts say. */
#include "engine/engine.h"

#define TICKS_A_SECOND 60.0
#define LONGEST_UPDATE 0.25

/* A host that passes 1.0f / 60 means one tick, whichever way that was rounded. */
#define TICK_TOLERANCE 1e-4

static bool is_running(const SkyEngine *engine)
{
    return sky_sim_state(engine->workspace->sim) == SKY_PLAYING;
}

void sky_update(SkyEngine *engine, double seconds)
{
    if (!engine || !(seconds > 0))
        return;
    if (!is_running(engine)) {
        engine->ticks_due = 0;
        return;
    }
    engine->ticks_due += SKY_MIN(seconds, LONGEST_UPDATE) * TICKS_A_SECOND;
    uint64_t ticks = (uint64_t)(engine->ticks_due + TICK_TOLERANCE);
    engine->ticks_due -= (double)ticks;

    /* Ticks that find no memory are dropped, like those after a stall. */
    sky_error ignored;
    sky_workspace_tick(engine->workspace, ticks, &ignored);
}

uint64_t sky_scene_revision(SkyEngine *engine)
{
    return engine ? engine->workspace->revision : 0;
}

const char *sky_play_state(SkyEngine *engine)
{
    return engine ? sky_workspace_state_name(engine->workspace) : "editing";
}

/* A window sends input all the time. What came while editing must not pile up and fire in the first tick. */
static bool takes_input(const SkyEngine *engine)
{
    return engine && sky_workspace_is_playing(engine->workspace);
}

void sky_input_key(SkyEngine *engine, const char *key, int down)
{
    sky_error ignored;
    if (takes_input(engine) && key)
        sky_sim_key(engine->workspace->sim, sky_str_of(key), down ? SKY_KEY_DOWN : SKY_KEY_RELEASE, &ignored);
}

void sky_input_click(SkyEngine *engine, uint64_t entity)
{
    sky_error ignored;
    if (takes_input(engine) && entity != 0)
        sky_sim_click(engine->workspace->sim, entity, &ignored);
}

/* Without memory for its JSON, the handler still learns that there was a message, and of which sort. */
static void forward_message(void *context, const sky_message *message)
{
    const SkyEngine *engine = context;
    sky_arena arena = {0};
    sky_buf json = {0};
    sky_json_write(&json, sky_message_json(message, &arena));
    engine->on_message(engine->message_context, arena.failed || json.failed ? "{}" : json.data,
                       message->kind != SKY_MESSAGE_LOG);
    sky_buf_free(&json);
    sky_arena_free(&arena);
}

void sky_set_message_handler(SkyEngine *engine, SkyMessageHandler *handler, void *context)
{
    if (!engine)
        return;
    engine->on_message = handler;
    engine->message_context = context;
    engine->workspace->hooks =
        (sky_workspace_hooks){.on_message = handler ? forward_message : NULL, .context = engine};
}
