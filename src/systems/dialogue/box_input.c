/* The presses that work the built-in box, and that the game and its canvases then do not get. */
#include "sim/play.h"
#include "systems/dialogue/box.h"
#include "systems/dialogue/conduct.h"
#include "systems/ui/hit.h"
#include "systems/ui/turn.h"

enum { SPACE, ENTER, UP, DOWN, LEFT, RIGHT, FIRST_DIGIT, NO_KEY = FIRST_DIGIT + 9 };

#define STICK_PUSH 0.6f

typedef struct box_turn {
    sky_ui_turn ui; /* the game's canvases, and the devices as far as the items have come */
    sky_talkers *talkers;
    sky_shown_talk talk; /* as the item finds it */
    bool took_key, took_click;
} box_turn;

static sky_conductor conductor_of(const box_turn *turn)
{
    return (sky_conductor){turn->ui.sim, turn->talk.entity};
}

/* With nothing highlighted a choice stays, so that hurrying through the lines does not pick an option. */
static void confirm(const box_turn *turn)
{
    sky_conductor c = conductor_of(turn);
    if (turn->talk.talker->highlight > 0)
        sky_conduct_choose(&c, turn->talk.talker->highlight - 1);
    else
        sky_conduct_advance(&c);
}

static void move_highlight(sky_talker *talker, unsigned arrow)
{
    const size_t count = talker->talk.offered_count,
                 step = arrow == UP || arrow == DOWN ? sky_box_columns(count) : 1;
    const bool goes_on = arrow == DOWN || arrow == RIGHT;
    size_t at = talker->highlight - 1;
    if (talker->highlight == 0)
        at = goes_on ? 0 : count - 1;
    else if (goes_on)
        at = at + step < count ? at + step : at % step;
    else
        at = at >= step ? at - step : at + (count - 1 - at) / step * step;
    talker->highlight = at + 1;
}

/* Keys and pads */

/* A widget that has been given the focus since the talk began keeps it. */
static bool take_key(box_turn *turn, unsigned key)
{
    if (!turn->talk.runs || key == NO_KEY || (turn->ui.state->focused && sky_ui_focused(&turn->ui)))
        return false;
    sky_conductor c = conductor_of(turn);
    if (key >= FIRST_DIGIT)
        sky_conduct_choose(&c, key - FIRST_DIGIT);
    else if (key == SPACE || key == ENTER)
        confirm(turn);
    else if (turn->talk.talker->talk.offered_count > 0)
        move_highlight(turn->talk.talker, key);
    else
        return false;
    return true;
}

static bool press_key(box_turn *turn, const sky_input_item *item)
{
    static const char *const names[] = {"space", "enter", "up", "down", "left", "right", "1", "2",
                                        "3",     "4",     "5",  "6",    "7",    "8",     "9", NULL};
    const sky_str name = sky_string_str(item->name);
    const size_t key = sky_name_index(names, sky_key_usual_name(name));
    if (key == SKY_NOT_FOUND)
        return false;
    const uint32_t bit = 1U << key;
    const bool is_tap = item->action == SKY_KEY_PRESS, is_spent = turn->talkers->spent_keys & bit;
    if (item->action == SKY_KEY_RELEASE) {
        turn->talkers->spent_keys &= ~bit;
        return false;
    }
    if (!is_tap && (is_spent || sky_key_set_has(&turn->ui.sim->input.devices.held, name)))
        return is_spent; /* a repeat stays with whoever had the press */
    const bool is_taken = take_key(turn, (unsigned)key);
    if (is_taken && !is_tap && (key < UP || key > RIGHT))
        turn->talkers->spent_keys |= bit;
    return is_taken;
}

static unsigned arrow_of_stick(const sky_device *pad)
{
    const float x = pad->levels[SKY_LEFT_X], y = pad->levels[SKY_LEFT_Y];
    if (fmaxf(fabsf(x), fabsf(y)) < STICK_PUSH)
        return NO_KEY;
    if (fabsf(x) > fabsf(y))
        return x > 0 ? RIGHT : LEFT;
    return y > 0 ? UP : DOWN;
}

static void use_pad(box_turn *turn, sky_input_item *item)
{
    static const unsigned buttons[][2] = {{SKY_DPAD_UP, UP},
                                          {SKY_DPAD_DOWN, DOWN},
                                          {SKY_DPAD_LEFT, LEFT},
                                          {SKY_DPAD_RIGHT, RIGHT},
                                          {SKY_PAD_SOUTH, ENTER}};
    sky_device *pad = &turn->ui.pads[item->index];
    const uint32_t pressed = item->sets_buttons ? item->buttons & ~pad->held : 0;
    const unsigned stick = arrow_of_stick(pad);
    sky_levels_apply(pad->levels, item);
    pad->held = item->sets_buttons ? item->buttons : pad->held;
    if (stick == NO_KEY)
        take_key(turn, arrow_of_stick(pad));
    for (size_t i = 0; i < SKY_COUNT(buttons); i++)
        if (pressed >> buttons[i][0] & 1 && take_key(turn, buttons[i][1]))
            item->taken_buttons |= 1U << buttons[i][0];
}

/* The mouse */

typedef struct aim {
    size_t option; /* from 1 */
    bool is_on_box;
} aim;

static sky_ui_sight sight_of(const box_turn *turn, const sky_ui_tree *tree)
{
    const float *levels = turn->ui.mouse.levels;
    const float width = (float)tree->viewport.width, height = (float)tree->viewport.height;
    return sky_ui_sight_for(tree, turn->ui.sim, fminf(levels[SKY_MOUSE_X] * width, width - 0.5f),
                            fminf(levels[SKY_MOUSE_Y] * height, height - 0.5f));
}

static aim aim_of(const box_turn *turn)
{
    sky_sim *sim = turn->ui.sim;
    sky_arena arena = {0};
    sky_box box = {
        {{&arena, sim->scene->project, sim}, .viewport = sky_devices_viewport(&sim->input.devices)}};
    aim found = {0};
    if (sky_box_build(&box, sim->scene, turn->talk, sky_str_of(""))) {
        box.tree.reader.ticking = NULL; /* no script listens to these entities */
        const sky_ui_sight sight = sight_of(turn, &box.tree);
        const sky_ui_node *node = sky_ui_hit(&box.tree, &sight);
        found.is_on_box = node;
        if (node && box.options && node->entity->parent == box.options)
            for (const sky_ui_node *before = node->parent->first_child; before != node->next_sibling;
                 before = before->next_sibling)
                found.option++;
    }
    sky_box_free(&box);
    sky_arena_free(&arena);
    return found;
}

/* What lies over the box keeps its clicks, and so does a widget beside it. */
static bool is_for_a_canvas(box_turn *turn, aim at)
{
    const sky_ui_tree *tree = sky_ui_laid_out(&turn->ui);
    const sky_ui_sight sight = sight_of(turn, tree);
    const sky_ui_node *node = sky_ui_hit(tree, &sight);
    return node && !node->surface->in_world &&
           (node->surface->canvas->sort_order > SKY_BOX_SORT_ORDER ||
            (!at.is_on_box && (sky_ui_is_control(node->element) || sky_ui_scroll_around(node))));
}

static bool has_pointer(const box_turn *turn)
{
    return !turn->ui.sim->input.locks_cursor || turn->ui.sim->clock.in_force.paused;
}

static void move_mouse(box_turn *turn, const sky_input_item *item)
{
    sky_levels_apply(turn->ui.mouse.levels, item);
    const bool has_moved =
        sky_levels_have(&item->levels, SKY_MOUSE_X) || sky_levels_have(&item->levels, SKY_MOUSE_Y);
    if (!has_moved || !turn->talk.runs || turn->talk.talker->talk.offered_count == 0 || !has_pointer(turn))
        return;
    const size_t option = aim_of(turn).option;
    if (option > 0)
        turn->talk.talker->highlight = option;
}

static bool press_button(box_turn *turn, const sky_input_item *item)
{
    if (!turn->talk.runs || item->index != SKY_MOUSE_LEFT || item->action == SKY_KEY_RELEASE)
        return false;
    if (!has_pointer(turn)) {
        confirm(turn);
        return true;
    }
    const aim at = aim_of(turn);
    if (is_for_a_canvas(turn, at))
        return false;
    sky_conductor c = conductor_of(turn);
    if (at.option > 0)
        sky_conduct_choose(&c, at.option - 1);
    else
        sky_conduct_advance(&c);
    return true;
}

/* Items */

static bool take(box_turn *turn, sky_input_item *item)
{
    switch (item->kind) {
    case SKY_INPUT_KEY:
        return turn->took_key = press_key(turn, item);
    case SKY_INPUT_TEXT: /* what that key types */
        return turn->took_key && sky_string_str(item->name).size == 1;
    case SKY_INPUT_BUTTON:
        if (!press_button(turn, item))
            return false;
        return turn->took_click = true;
    case SKY_INPUT_MOUSE:
        move_mouse(turn, item);
        return false;
    case SKY_INPUT_PAD:
        use_pad(turn, item);
        return false;
    default:
        return false;
    }
}

void sky_box_take_input(sky_sim *sim, void *state)
{
    box_turn turn = {{sim, sim->scene, sky_ui_state_of(sim), .mouse = sim->input.devices.mouse}, state};
    if (turn.talkers->all.count == 0 && turn.talkers->spent_keys == 0)
        return;
    memcpy(turn.ui.pads, sim->input.devices.pads, sizeof turn.ui.pads);
    sky_input_item *items = sim->input.queue.due.items;
    for (size_t i = 0; i < sim->input.queue.due.count; i++) {
        turn.talk = sky_box_talk(sim->scene, turn.talkers, sim->clock.in_force);
        items[i].is_taken = items[i].is_taken || take(&turn, &items[i]);
    }

    /* A host that picks for itself names the entity that was under the click. */
    for (size_t i = 0; turn.took_click && i < sim->input.queue.due.count; i++)
        items[i].is_taken |= items[i].kind == SKY_INPUT_CLICK;
    sky_arena_free(&turn.ui.arena);
}
