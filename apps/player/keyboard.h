/* From SDL's keys to the game's. */
#pragma once
#include <SDL.h>
#include <skywalker/sky_api.h>

typedef struct player_key_name {
    char text[12]; /* "" for a key that games do not know */
} player_key_name;

/* Zero has no key down. */
typedef struct player_keyboard {
    player_key_name held[SDL_NUM_SCANCODES]; /* as each went down, since the layout may change meanwhile */
} player_keyboard;

/* Also for a key that repeats, which games ignore and text fields need. */
void player_keyboard_press(player_keyboard *keyboard, SkyEngine *engine, SDL_Keysym key);
void player_keyboard_release(player_keyboard *keyboard, SkyEngine *engine, SDL_Scancode place);
void player_keyboard_release_all(player_keyboard *keyboard, SkyEngine *engine);
