#include "player/keyboard.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const struct {
    SDL_Keycode code;
    player_key_name name;
} named_keys[] = {
    {SDLK_SPACE, {"space"}},   {SDLK_RETURN, {"enter"}},      {SDLK_KP_ENTER, {"enter"}},
    {SDLK_ESCAPE, {"escape"}}, {SDLK_TAB, {"tab"}},           {SDLK_BACKSPACE, {"backspace"}},
    {SDLK_DELETE, {"delete"}}, {SDLK_LEFT, {"left"}},         {SDLK_RIGHT, {"right"}},
    {SDLK_UP, {"up"}},         {SDLK_DOWN, {"down"}},         {SDLK_LSHIFT, {"shift"}},
    {SDLK_RSHIFT, {"shift"}},  {SDLK_LCTRL, {"ctrl"}},        {SDLK_RCTRL, {"ctrl"}},
    {SDLK_LALT, {"alt"}},      {SDLK_RALT, {"alt"}},          {SDLK_LGUI, {"cmd"}},
    {SDLK_RGUI, {"cmd"}},      {SDLK_HOME, {"home"}},         {SDLK_END, {"end"}},
    {SDLK_PAGEUP, {"pageup"}}, {SDLK_PAGEDOWN, {"pagedown"}}, {SDLK_CAPSLOCK, {"capslock"}},
    {SDLK_KP_PLUS, {"+"}},     {SDLK_KP_MINUS, {"-"}},        {SDLK_KP_MULTIPLY, {"*"}},
    {SDLK_KP_DIVIDE, {"/"}},   {SDLK_KP_PERIOD, {"."}},
};

static bool lies_in(SDL_Scancode place, SDL_Scancode first, SDL_Scancode last)
{
    return place >= first && place <= last;
}

/* A letter follows the layout. Digits go by their place, and so do letters where the layout has no Latin
 * ones, so that "1" and "w" can be pressed on every keyboard. 0 for a key that is no character. */
static unsigned character_of(SDL_Keysym key)
{
    static const char digits[] = "1234567890";
    if (lies_in(key.scancode, SDL_SCANCODE_1, SDL_SCANCODE_0))
        return (unsigned)digits[key.scancode - SDL_SCANCODE_1];
    if (lies_in(key.scancode, SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_0))
        return (unsigned)digits[key.scancode - SDL_SCANCODE_KP_1];
    bool is_ascii = key.sym > ' ' && key.sym <= '~';
    if (!is_ascii && lies_in(key.scancode, SDL_SCANCODE_A, SDL_SCANCODE_Z))
        return 'a' + key.scancode - SDL_SCANCODE_A;
    return key.sym > ' ' && key.sym < 0x800 ? (unsigned)key.sym : 0;
}

static player_key_name name_of(SDL_Keysym key)
{
    for (size_t i = 0; i < SDL_arraysize(named_keys); i++)
        if (named_keys[i].code == key.sym)
            return named_keys[i].name;
    player_key_name name = {""};
    unsigned character = character_of(key);
    if (key.sym >= SDLK_F1 && key.sym <= SDLK_F12)
        snprintf(name.text, sizeof name.text, "f%d", key.sym - SDLK_F1 + 1);
    else if (character < 0x80)
        name.text[0] = (char)character;
    else /* two bytes of UTF-8 */
        name = (player_key_name){{(char)(0xc0 | character >> 6), (char)(0x80 | (character & 0x3f))}};
    return name;
}

void player_keyboard_press(player_keyboard *keyboard, SkyEngine *engine, SDL_Keysym key)
{
    player_key_name *held = &keyboard->held[key.scancode];
    if (!held->text[0])
        *held = name_of(key);
    if (held->text[0])
        sky_input_key(engine, held->text, 1);
}

void player_keyboard_release(player_keyboard *keyboard, SkyEngine *engine, SDL_Scancode place)
{
    const player_key_name name = keyboard->held[place];
    if (!name.text[0])
        return;
    keyboard->held[place] = (player_key_name){""};
    for (size_t i = 0; i < SDL_NUM_SCANCODES; i++)
        if (strcmp(keyboard->held[i].text, name.text) == 0)
            return; /* as when the other shift key is still down */
    sky_input_key(engine, name.text, 0);
}

void player_keyboard_release_all(player_keyboard *keyboard, SkyEngine *engine)
{
    for (int place = 0; place < SDL_NUM_SCANCODES; place++)
        player_keyboard_release(keyboard, engine, (SDL_Scancode)place);
}
