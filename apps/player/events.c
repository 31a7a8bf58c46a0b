/* What happens to the window and the devices, on its way to the game. */
#include <string.h>

#include "common/report.h"
#include "player/player.h"

enum { MOUSE_BUTTONS = 3 };

static bool toggles_fullscreen(SDL_Keysym key)
{
    return key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && key.mod & KMOD_ALT);
}

static void press_key(player *p, const SDL_KeyboardEvent *event)
{
    if (toggles_fullscreen(event->keysym) && !event->repeat)
        player_window_toggle_fullscreen(&p->window);
    if (event->keysym.sym == SDLK_ESCAPE && p->game.quit_on_escape)
        p->is_over = true;
    else if (!toggles_fullscreen(event->keysym) || event->keysym.sym == SDLK_F11) /* games may use F11 too */
        player_keyboard_press(&p->keyboard, p->engine, event->keysym);
}

/* A locked cursor stays in the middle, where the crosshair is. */
static void move_mouse(const player *p, int x, int y, int dx, int dy)
{
    int width, height;
    SDL_GetWindowSize(p->window.window, &width, &height);
    bool is_locked = SDL_GetRelativeMouseMode();
    sky_input_mouse_move(p->engine, is_locked ? 0.5f : ((float)x + 0.5f) / (float)width,
                         is_locked ? 0.5f : ((float)y + 0.5f) / (float)height, (float)dx, (float)dy);
}

static void move_button(const player *p, const SDL_MouseButtonEvent *event)
{
    static const Uint8 buttons[MOUSE_BUTTONS] = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    move_mouse(p, event->x, event->y, 0, 0);
    for (int i = 0; i < MOUSE_BUTTONS; i++)
        if (buttons[i] == event->button)
            sky_input_mouse_button(p->engine, i, event->state == SDL_PRESSED);
}

/* What comes up while another window has the focus is never heard of. */
static void let_go(player *p)
{
    player_keyboard_release_all(&p->keyboard, p->engine);
    player_gamepads_rest(&p->pads, p->engine);
    for (int i = 0; i < MOUSE_BUTTONS; i++)
        sky_input_mouse_button(p->engine, i, 0);
}

/* An agent may have paused, stopped or resumed the play meanwhile, and that stands. */
static void set_away(player *p, bool is_away)
{
    bool acts = strcmp(sky_play_state(p->engine), is_away ? "playing" : "paused") == 0 &&
                (is_away ? p->game.pause_on_focus_loss : p->is_away);
    if (acts)
        cli_settle(sky_run_tool(p->engine, "sim_control",
                                is_away ? "{\"action\": \"pause\"}" : "{\"action\": \"play\"}", CLI_ACTOR));
    p->is_away = is_away && (acts || p->is_away);
}

static void change_window(player *p, const SDL_WindowEvent *event)
{
    p->is_damaged = true;
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST)
        let_go(p);
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST || event->event == SDL_WINDOWEVENT_FOCUS_GAINED)
        set_away(p, event->event == SDL_WINDOWEVENT_FOCUS_LOST);
}

/* The pointer may cross a window that is away, and the game must not get all of that in one tick. */
static void handle_pointer(const player *p, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION && !p->is_away)
        move_mouse(p, event->motion.x, event->motion.y, event->motion.xrel, event->motion.yrel);
    else if (event->type == SDL_MOUSEWHEEL && !p->is_away)
        sky_input_scroll(p->engine, event->wheel.preciseX, event->wheel.preciseY);
    else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        move_button(p, &event->button);
}

static void handle(player *p, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT: /* also for SIGINT and SIGTERM */
        p->is_over = true;
        break;
    case SDL_WINDOWEVENT:
        change_window(p, &event->window);
        break;
    case SDL_KEYDOWN:
        press_key(p, &event->key);
        break;
    case SDL_KEYUP:
        player_keyboard_release(&p->keyboard, p->engine, event->key.keysym.scancode);
        break;
    case SDL_TEXTINPUT:
        sky_input_text(p->engine, event->text.text);
        break;
    default:
        handle_pointer(p, event);
        player_gamepads_handle(&p->pads, p->engine, event);
    }
}

void player_handle_events(player *p)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        handle(p, &event);

    /* SDL itself frees the cursor for as long as the window lacks the focus. */
    SDL_bool locks = sky_cursor_is_locked(p->engine) ? SDL_TRUE : SDL_FALSE;
    if (locks != SDL_GetRelativeMouseMode() && SDL_SetRelativeMouseMode(locks) == 0 && locks)
        move_mouse(p, 0, 0, 0, 0);
}
