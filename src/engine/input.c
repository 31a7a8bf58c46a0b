/* Input from a host's window, and what the game asks of that window. What a play cannot take is dropped. */
#include "sim/input/input.h"

#include "engine/engine.h"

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

static void send(SkyEngine *engine, sky_input_request request)
{
    sky_error ignored;
    if (takes_input(engine))
        sky_input_enqueue(engine->workspace->sim, &request, &ignored);
}

static void report(SkyEngine *engine, sky_input_item item)
{
    sky_error ignored;
    if (takes_input(engine))
        sky_input_report(engine->workspace->sim, item, &ignored);
}

void sky_input_text(SkyEngine *engine, const char *utf8)
{
    if (utf8 && *utf8)
        send(engine, (sky_input_request){{SKY_INPUT_TEXT}, sky_str_of(utf8)});
}

void sky_input_mouse_button(SkyEngine *engine, int button, int down)
{
    send(engine,
         (sky_input_request){{SKY_INPUT_BUTTON, down ? SKY_KEY_HOLD : SKY_KEY_RELEASE, (uint32_t)button}});
}

void sky_input_mouse_move(SkyEngine *engine, float x, float y, float dx, float dy)
{
    sky_input_item item = {SKY_INPUT_MOUSE};
    sky_levels_set(&item.levels, SKY_MOUSE_X, x);
    sky_levels_set(&item.levels, SKY_MOUSE_Y, y);
    sky_levels_set(&item.levels, SKY_MOUSE_DX, dx);
    sky_levels_set(&item.levels, SKY_MOUSE_DY, dy);
    report(engine, item);
}

void sky_input_viewport(SkyEngine *engine, int width, int height)
{
    report(engine, sky_viewport_item(width, height));
}

void sky_input_scroll(SkyEngine *engine, float dx, float dy)
{
    sky_input_item item = {SKY_INPUT_MOUSE};
    sky_levels_set(&item.levels, SKY_SCROLL_X, dx);
    sky_levels_set(&item.levels, SKY_SCROLL_Y, dy);
    report(engine, item);
}

void sky_input_gamepad(SkyEngine *engine, int index, int connected, const char *name, const SkyGamepad *state)
{
    (void)name;
    const SkyGamepad *pad = connected && state ? state : &(const SkyGamepad){0};
    const sky_levels levels = {
        {pad->left_x, pad->left_y, pad->right_x, pad->right_y, pad->left_trigger, pad->right_trigger},
        (1U << SKY_MOST_LEVELS) - 1};
    report(engine, (sky_input_item){SKY_INPUT_PAD, .index = (uint32_t)index, .buttons = pad->buttons,
                                    .sets_buttons = true, .levels = levels});
}

int sky_cursor_is_locked(SkyEngine *engine)
{
    return engine && sky_sim_input(engine->workspace->sim)->locks_cursor;
}

int sky_quit_is_requested(SkyEngine *engine)
{
    return engine && sky_sim_input(engine->workspace->sim)->wants_to_quit;
}
