/* From SDL's controllers to the game's four pads. One that is plugged in takes the first free place. */
#pragma once
#include <SDL.h>
#include <skywalker/sky_api.h>

enum { PLAYER_PADS = 4 };

/* Zero has none. */
typedef struct player_gamepads {
    SDL_GameController *controllers[PLAYER_PADS];
    SkyGamepad states[PLAYER_PADS];
} player_gamepads;

/* Ignores an event that is not about a controller. */
void player_gamepads_handle(player_gamepads *pads, SkyEngine *engine, const SDL_Event *event);

/* Lets go of every button and stick. */
void player_gamepads_rest(player_gamepads *pads, SkyEngine *engine);
void player_gamepads_close(player_gamepads *pads);
