/* SDL's virtual gamepads, and keys of other layouts, as a game gets them. */
#include <stdio.h>

#include "player/player.h"
#include "support/test.h"

static void call(SkyEngine *engine, const char *tool, const char *args)
{
    const SkyReply *reply = sky_run_tool(engine, tool, args, NULL);
    if (reply->failed)
        fail_msg("%s", reply->text);
    sky_reply_free(reply);
}

static int set_up(void **state)
{
    player *p = *state = test_calloc(1, sizeof *p);
    p->engine = sky_engine_create(SKY_SOURCE_DIR "/tests/unit/player");
    call(p->engine, "sim_control", "{\"action\": \"play\"}");
    return SDL_Init(SDL_INIT_GAMECONTROLLER);
}

static int tear_down(void **state)
{
    player *p = *state;
    player_gamepads_close(&p->pads);
    SDL_Quit();
    sky_engine_destroy(p->engine);
    test_free(p);
    return 0;
}

/* After one more tick. */
static void assert_holds(player *p, const char *expression)
{
    char args[256];
    snprintf(args, sizeof args, "{\"action\": \"step\", \"ticks\": 1, \"until\": \"%s\"}", expression);
    player_handle_events(p);
    const SkyReply *reply = sky_run_tool(p->engine, "sim_control", args, NULL);
    assert_contains(reply->json, "\"reached\":true");
    sky_reply_free(reply);
}

static SDL_Joystick *plug_in(player *p)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    assert_true(device >= 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    player_handle_events(p);
    return pad;
}

static void pull_out(SDL_Joystick *pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
    SDL_JoystickClose(pad);
}

static void test_a_pad_plays_from_when_it_is_plugged_in_until_it_is_pulled_out(void **state)
{
    player *p = *state;
    SDL_Joystick *pad = plug_in(p);
    assert_holds(p, "not action('fire') and axis('move') == (0, 0, 0)");
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    assert_holds(p, "axis('move') == (0, 1, 0) and action('fire') and action('pause') and not action('aim')");
    pull_out(pad);
    assert_holds(p, "axis('move') == (0, 0, 0) and not action('fire') and not action('pause')");
}

static void test_a_tap_between_two_ticks_counts(void **state)
{
    player *p = *state;
    SDL_Joystick *pad = plug_in(p);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    SDL_JoystickUpdate();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_RELEASED);
    assert_holds(p, "pressed('jump')");
    assert_holds(p, "not action('jump')");
}

static void test_a_fifth_pad_waits_for_a_place(void **state)
{
    player *p = *state;
    SDL_Joystick *pads[PLAYER_PADS + 1];
    for (size_t i = 0; i < SKY_COUNT(pads); i++)
        pads[i] = plug_in(p);
    SDL_JoystickSetVirtualButton(pads[PLAYER_PADS], SDL_CONTROLLER_BUTTON_X, SDL_PRESSED);
    assert_holds(p, "not action('interact')");
    pull_out(pads[1]);
    player_handle_events(p);
    SDL_JoystickSetVirtualButton(pads[PLAYER_PADS], SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    assert_holds(p, "action('jump')");
}

static void test_keys_have_the_games_names_on_any_layout(void **state)
{
    player *p = *state;
    const struct {
        SDL_Keysym key;
        const char *is_down;
    } cases[] = {
        {{SDL_SCANCODE_W, 'z'}, "key('z') and not key('w')"},
        {{SDL_SCANCODE_W, 0x446}, "key('w')"}, /* Cyrillic */
        {{SDL_SCANCODE_1, '&'}, "key('1')"},
        {{SDL_SCANCODE_KP_0, SDLK_KP_0}, "key('0')"},
        {{SDL_SCANCODE_SEMICOLON, 0xf6}, "key('ö')"},
        {{SDL_SCANCODE_F12, SDLK_F12}, "key('f12')"},
        {{SDL_SCANCODE_KP_ENTER, SDLK_KP_ENTER}, "key('enter')"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        player_keyboard_press(&p->keyboard, p->engine, cases[i].key);
        assert_holds(p, cases[i].is_down);
        player_keyboard_release_all(&p->keyboard, p->engine);
    }
    assert_holds(p, "not (key('z') or key('w') or key('ö') or key('enter'))");
}

static void test_shift_is_down_until_both_are_up(void **state)
{
    player *p = *state;
    player_keyboard_press(&p->keyboard, p->engine, (SDL_Keysym){SDL_SCANCODE_LSHIFT, SDLK_LSHIFT});
    player_keyboard_press(&p->keyboard, p->engine, (SDL_Keysym){SDL_SCANCODE_RSHIFT, SDLK_RSHIFT});
    assert_holds(p, "key('shift')");
    player_keyboard_release(&p->keyboard, p->engine, SDL_SCANCODE_LSHIFT);
    assert_holds(p, "key('shift')");
    player_keyboard_release(&p->keyboard, p->engine, SDL_SCANCODE_RSHIFT);
    assert_holds(p, "not key('shift')");
}

#define PLAYER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAYER_TEST(test_a_pad_plays_from_when_it_is_plugged_in_until_it_is_pulled_out),
        PLAYER_TEST(test_a_tap_between_two_ticks_counts),
        PLAYER_TEST(test_a_fifth_pad_waits_for_a_place),
        PLAYER_TEST(test_keys_have_the_games_names_on_any_layout),
        PLAYER_TEST(test_shift_is_down_until_both_are_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
