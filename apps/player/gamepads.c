#include "player/gamepads.h"

#include <math.h>
#include <stdbool.h>

/* In the order of SkyGamepad's bits. The engine makes buttons of the triggers itself. */
static const SDL_GameControllerButton buttons[] = {
    SDL_CONTROLLER_BUTTON_A,
    SDL_CONTROLLER_BUTTON_B,
    SDL_CONTROLLER_BUTTON_X,
    SDL_CONTROLLER_BUTTON_Y,
    SDL_CONTROLLER_BUTTON_LEFTSHOULDER,
    SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_INVALID,
    SDL_CONTROLLER_BUTTON_BACK,
    SDL_CONTROLLER_BUTTON_START,
    SDL_CONTROLLER_BUTTON_LEFTSTICK,
    SDL_CONTROLLER_BUTTON_RIGHTSTICK,
    SDL_CONTROLLER_BUTTON_DPAD_UP,
    SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
    SDL_CONTROLLER_BUTTON_GUIDE,
};

/* NULL finds a free place. -1 when there is no such place. */
static int place_of(const player_gamepads *pads, const SDL_GameController *controller)
{
    for (int i = 0; i < PLAYER_PADS; i++)
        if (pads->controllers[i] == controller)
            return i;
    return -1;
}

static int place_of_id(const player_gamepads *pads, SDL_JoystickID id)
{
    const SDL_GameController *controller = SDL_GameControllerFromInstanceID(id);
    return controller ? place_of(pads, controller) : -1;
}

static void send(const player_gamepads *pads, SkyEngine *engine, int place)
{
    SDL_GameController *controller = pads->controllers[place];
    sky_input_gamepad(engine, place, controller != NULL, controller ? SDL_GameControllerName(controller) : "",
                      &pads->states[place]);
}

/* This also finds a fifth pad that has been waiting for a place. */
static void seat_newcomers(player_gamepads *pads)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        int free_place = place_of(pads, NULL);
        if (free_place >= 0 && SDL_IsGameController(device) &&
            place_of_id(pads, SDL_JoystickGetDeviceInstanceID(device)) < 0)
            pads->controllers[free_place] = SDL_GameControllerOpen(device);
    }
}

static void unplug(player_gamepads *pads, int place)
{
    if (pads->controllers[place])
        SDL_GameControllerClose(pads->controllers[place]);
    pads->controllers[place] = NULL;
    pads->states[place] = (SkyGamepad){0};
}

static void move_axis(SkyGamepad *state, const SDL_ControllerAxisEvent *event)
{
    float *const levels[] = {&state->left_x,  &state->left_y,       &state->right_x,
                             &state->right_y, &state->left_trigger, &state->right_trigger};
    float level = fmaxf((float)event->value / SDL_JOYSTICK_AXIS_MAX, -1);
    bool points_down = event->axis == SDL_CONTROLLER_AXIS_LEFTY || event->axis == SDL_CONTROLLER_AXIS_RIGHTY;
    if (event->axis < SDL_arraysize(levels))
        *levels[event->axis] = points_down ? 0 - level : level;
}

static void move_button(SkyGamepad *state, const SDL_ControllerButtonEvent *event)
{
    for (unsigned bit = 0; bit < SDL_arraysize(buttons); bit++)
        if (buttons[bit] == event->button)
            state->buttons = (state->buttons & ~(1U << bit)) | (unsigned)(event->state == SDL_PRESSED) << bit;
}

/* The state follows the events, since a look at the controller once a frame would miss a short tap. */
void player_gamepads_handle(player_gamepads *pads, SkyEngine *engine, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        seat_newcomers(pads);
        return;
    }
    bool is_button = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    bool is_axis = event->type == SDL_CONTROLLERAXISMOTION,
         is_gone = event->type == SDL_CONTROLLERDEVICEREMOVED;
    int place = is_button || is_axis || is_gone ? place_of_id(pads, event->cdevice.which) : -1;
    if (place < 0)
        return;
    if (is_button)
        move_button(&pads->states[place], &event->cbutton);
    else if (is_axis)
        move_axis(&pads->states[place], &event->caxis);
    else
        unplug(pads, place);
    send(pads, engine, place);
    if (is_gone)
        seat_newcomers(pads);
}

void player_gamepads_rest(player_gamepads *pads, SkyEngine *engine)
{
    for (int place = 0; place < PLAYER_PADS; place++) {
        pads->states[place] = (SkyGamepad){0};
        send(pads, engine, place);
    }
}

void player_gamepads_close(player_gamepads *pads)
{
    for (int place = 0; place < PLAYER_PADS; place++)
        unplug(pads, place);
}
