/* The keyboard and gamepads on canvases. While no widget has the focus, they are all the game's. */
#include "systems/ui/turn.h"

enum { OTHER_KEY, LEFT, RIGHT, UP, DOWN, ENTER, SPACE, TAB, ESCAPE, BACKSPACE, DELETE, HOME, END, SHIFT };
enum { SLIDER_STEPS = 20 };

#define STICK_PUSH 0.6f

static unsigned key_of(sky_str name)
{
    static const char *const names[] = {"",       "left",  "right", "up",     "down",
                                        "enter",  "space", "tab",   "escape", "backspace",
                                        "delete", "home",  "end",   "shift",  NULL};
    const size_t place = sky_name_index(names, sky_key_usual_name(name));
    return place == SKY_NOT_FOUND ? OTHER_KEY : (unsigned)place;
}

static bool is_arrow(unsigned key)
{
    return key >= LEFT && key <= DOWN;
}

/* Inputs */

bool sky_ui_type(sky_ui_turn *turn, sky_str text)
{
    const sky_ui_node *input = sky_ui_focused(turn);
    if (!input || input->element->widget != SKY_UI_INPUT)
        return false;
    const sky_str old = sky_string_str(input->element->text);
    const size_t caret = sky_ui_caret_in(turn->state, old), behind = old.size - caret;
    if (sky_ui_splice(turn->scene, input, caret, caret, text, &turn->ignored))
        sky_ui_put_caret(turn->sim, sky_string_str(input->element->text).size - behind);
    return true;
}

static void edit(sky_ui_turn *turn, const sky_ui_node *input, unsigned key)
{
    const sky_str text = sky_string_str(input->element->text);
    const size_t caret = sky_ui_caret_in(turn->state, text);
    const sky_text_block *block = sky_ui_label_of(&turn->tree, input).block; /* may be the placeholder's */
    const size_t before = SKY_MIN(sky_text_offset_before(block, caret), caret);
    const size_t after = SKY_CLAMP(sky_text_offset_after(block, caret), caret, text.size);
    if (key == BACKSPACE || key == DELETE)
        sky_ui_splice(turn->scene, input, key == DELETE ? caret : before, key == DELETE ? after : caret,
                      sky_str_of(""), &turn->ignored);
    if (key == BACKSPACE || key == LEFT)
        sky_ui_put_caret(turn->sim, before);
    else if (key == RIGHT)
        sky_ui_put_caret(turn->sim, after);
    else if (key == HOME || key == END)
        sky_ui_put_caret(turn->sim, key == END ? text.size : 0);
}

/* Other widgets */

static void nudge(sky_ui_turn *turn, const sky_ui_node *slider, float sign)
{
    const float step = roundf(sky_ui_fraction(slider->element) * SLIDER_STEPS) + sign;
    const float value = sky_ui_value_at(slider->element, step / SLIDER_STEPS);
    if (value != slider->element->value && sky_ui_set_value(turn->scene, slider, value, &turn->ignored))
        sky_ui_announce(turn, slider->entity);
}

static void follow_arrow(sky_ui_turn *turn, const sky_ui_node *node, unsigned key)
{
    const int axis = key == LEFT || key == RIGHT ? SKY_UI_X : SKY_UI_Y;
    const float sign = key == RIGHT || key == DOWN ? 1 : -1;
    const bool scrolls = node->max_scroll > 0 && sky_ui_flow_axis(node) == axis;
    if (node->element->widget == SKY_UI_SLIDER && axis == SKY_UI_X)
        nudge(turn, node, sign);
    else if (!scrolls || !sky_ui_scroll_by(turn, node, sign * SKY_UI_NOTCH))
        sky_ui_focus_toward(turn, node, axis, sign);
}

/* What keys and pads have in common. */
static bool steer(sky_ui_turn *turn, unsigned key)
{
    const sky_ui_node *node = sky_ui_focused(turn);
    if (key == ESCAPE)
        sky_ui_focus(turn, NULL);
    if (!node)
        return is_arrow(key) && sky_ui_is_in_menu(turn) && sky_ui_focus_next(turn, key == UP);
    if (is_arrow(key)) {
        follow_arrow(turn, node, key);
        return true;
    }
    if ((key != ENTER && key != SPACE) || !sky_ui_is_control(node->element))
        return false;
    sky_ui_note_change(turn->sim, node->entity->id, SKY_UI_PRESSED);
    sky_ui_activate(turn, node);
    return true;
}

/* Tab and Escape go on to the game, which may open or close a menu with them, unless they end the typing. */
static bool take_key(sky_ui_turn *turn, unsigned key)
{
    const sky_ui_node *node = sky_ui_focused(turn);
    const bool is_typing = node && node->element->widget == SKY_UI_INPUT;
    if (key == TAB)
        sky_ui_focus_next(turn, turn->shift);
    else if (is_typing && key != UP && key != DOWN && key != ENTER && key != ESCAPE)
        edit(turn, node, key);
    else if (steer(turn, key))
        return true;
    return is_typing;
}

bool sky_ui_press_key(sky_ui_turn *turn, const sky_input_item *item)
{
    sky_ui_state *ui = turn->state;
    const sky_str name = sky_string_str(item->name);
    const unsigned key = key_of(name);
    const bool is_tap = item->action == SKY_KEY_PRESS, is_spent = key != OTHER_KEY && key == ui->spent_key;
    if (key == SHIFT) {
        turn->shift = item->action != SKY_KEY_RELEASE;
        return false;
    }
    if (item->action == SKY_KEY_RELEASE) {
        ui->spent_key = is_spent ? OTHER_KEY : ui->spent_key;
        return false;
    }
    if (!is_tap && (is_spent || sky_key_set_has(&sky_sim_input(turn->sim)->devices.held, name)))
        return is_spent; /* a repeat stays with whoever had the press */

    const bool is_taken = take_key(turn, key);
    if (is_taken && !is_tap && (key == ENTER || key == SPACE || key == ESCAPE))
        ui->spent_key = key;
    return is_taken;
}

/* Pads */

static unsigned key_of_button(unsigned button)
{
    switch (button) {
    case SKY_PAD_SOUTH:
        return ENTER;
    case SKY_PAD_EAST:
    case SKY_PAD_START:
        return ESCAPE;
    case SKY_DPAD_UP:
        return UP;
    case SKY_DPAD_DOWN:
        return DOWN;
    case SKY_DPAD_LEFT:
        return LEFT;
    case SKY_DPAD_RIGHT:
        return RIGHT;
    default:
        return OTHER_KEY;
    }
}

static unsigned key_of_stick(const sky_device *pad)
{
    const float x = pad->levels[SKY_LEFT_X], y = pad->levels[SKY_LEFT_Y];
    if (fmaxf(fabsf(x), fabsf(y)) < STICK_PUSH)
        return OTHER_KEY;
    if (fabsf(x) > fabsf(y))
        return x > 0 ? RIGHT : LEFT;
    return y > 0 ? UP : DOWN;
}

void sky_ui_use_pad(sky_ui_turn *turn, sky_input_item *item)
{
    sky_device *pad = &turn->pads[item->index];
    const uint32_t pressed = item->sets_buttons ? item->buttons & ~pad->held & ~item->taken_buttons : 0;
    const unsigned stick = key_of_stick(pad);
    sky_levels_apply(pad->levels, item);
    pad->held = item->sets_buttons ? item->buttons : pad->held;

    for (unsigned button = 0; button < SKY_PAD_BUTTONS; button++)
        if (pressed >> button & 1 && key_of_button(button) != OTHER_KEY && steer(turn, key_of_button(button)))
            item->taken_buttons |= 1U << button;
    if (stick == OTHER_KEY && key_of_stick(pad) != OTHER_KEY && sky_ui_is_in_menu(turn))
        steer(turn, key_of_stick(pad));
}
