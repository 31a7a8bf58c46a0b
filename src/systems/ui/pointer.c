/* The mouse on canvases: hovering, pressing, dragging and the wheel. */
#include "systems/ui/hit.h"
#include "systems/ui/turn.h"

#define BAR_SLACK 6.0f /* a thin bar is easier to catch than to see */

/* A pointer that the game has captured aims from the middle of the view, and is not there for the UI. */
static bool is_captured(const sky_ui_turn *turn)
{
    return sky_sim_input(turn->sim)->locks_cursor && !sky_sim_clock(turn->sim).in_force.paused;
}

static float pixel_along(const sky_ui_turn *turn, int axis)
{
    const sky_screen viewport = sky_devices_viewport(&sky_sim_input(turn->sim)->devices);
    const float side = (float)(axis == SKY_UI_X ? viewport.width : viewport.height);
    const float fraction = is_captured(turn) ? 0.5f : turn->mouse.levels[SKY_MOUSE_X + axis];
    return fminf(fraction * side, side - 0.5f);
}

static sky_ui_sight sight_of(sky_ui_turn *turn)
{
    return sky_ui_sight_for(sky_ui_laid_out(turn), turn->sim, pixel_along(turn, SKY_UI_X),
                            pixel_along(turn, SKY_UI_Y));
}

static sky_ui_spot spot_on(sky_ui_turn *turn, const sky_ui_node *node)
{
    const sky_ui_sight sight = sight_of(turn);
    return sky_ui_spot_on(node->surface, &sight);
}

/* What the pointer is over, which is then the hovered element. A scroll's bar lies over its content. */
static const sky_ui_node *hover(sky_ui_turn *turn)
{
    const sky_ui_node *node = NULL;
    if (!is_captured(turn)) {
        const sky_ui_sight sight = sight_of(turn);
        node = sky_ui_hit(&turn->tree, &sight);
    }
    for (const sky_ui_node *scroll = sky_ui_scroll_around(node); scroll;
         scroll = sky_ui_scroll_around(scroll->parent))
        if (sky_ui_contains(sky_ui_grow(sky_ui_track_of(scroll).track, BAR_SLACK),
                            spot_on(turn, scroll).point))
            node = scroll;
    sky_ui_give_state(turn->sim, SKY_UI_HOVER, node ? node->entity->id : 0);
    return node;
}

static void drag(sky_ui_turn *turn, const sky_ui_node *node)
{
    const int32_t widget = node->element->widget;
    if (widget != SKY_UI_SLIDER && widget != SKY_UI_SCROLL)
        return;
    const sky_ui_spot spot = spot_on(turn, node);
    const float before = node->element->value;
    if (!isfinite(spot.distance) ||
        !sky_ui_drag(turn->scene, node, spot.point, turn->state->grip, &turn->ignored))
        return;
    if (widget == SKY_UI_SCROLL)
        turn->is_laid_out = false;
    else if (node->element->value != before)
        sky_ui_announce(turn, node->entity);
}

/* The wheel goes to the innermost scroll that can still move that way. */
static void turn_wheel(sky_ui_turn *turn, const sky_ui_node *node, const float levels[SKY_MOST_LEVELS])
{
    for (node = sky_ui_scroll_around(node); node; node = sky_ui_scroll_around(node->parent)) {
        const float sideways = sky_ui_flow_axis(node) == SKY_UI_X ? levels[SKY_SCROLL_X] : 0;
        if (node->interactable &&
            sky_ui_scroll_by(turn, node, (sideways - levels[SKY_SCROLL_Y]) * SKY_UI_NOTCH))
            return;
    }
}

void sky_ui_move_mouse(sky_ui_turn *turn, sky_input_item *item)
{
    sky_levels_apply(turn->mouse.levels, item);
    const sky_ui_node *held = sky_ui_live_node(turn, turn->state->pressed);
    if (held)
        drag(turn, held);
    const sky_ui_node *node = hover(turn);
    float *levels = item->levels.values;
    if (!node || (levels[SKY_SCROLL_X] == 0 && levels[SKY_SCROLL_Y] == 0))
        return;
    turn_wheel(turn, node, levels);
    levels[SKY_SCROLL_X] = levels[SKY_SCROLL_Y] = 0;
    hover(turn);
}

/* Buttons */

/* Beside the thumb, a press brings its middle there. */
static void grab_bar(sky_ui_turn *turn, const sky_ui_node *scroll)
{
    const sky_ui_track t = sky_ui_track_of(scroll);
    const sky_ui_spot spot = spot_on(turn, scroll);
    if (scroll->max_scroll == 0 || !sky_ui_contains(sky_ui_grow(t.track, BAR_SLACK), spot.point))
        return;
    const float along = spot.point[t.axis] - t.knob.start[t.axis], length = t.knob.size[t.axis];
    sky_ui_give_state(turn->sim, SKY_UI_PRESSED, scroll->entity->id);
    turn->state->grip = along >= 0 && along <= length ? along : length / 2;
    drag(turn, scroll);
}

static void put_caret_under_pointer(sky_ui_turn *turn, const sky_ui_node *input)
{
    const float x = spot_on(turn, input).point[SKY_UI_X];
    const sky_ui_label label = sky_ui_label_of(&turn->tree, input);
    const size_t place = sky_text_offset_at(label.block, x - label.x, 0);
    sky_ui_give_state(turn->sim, SKY_UI_FOCUS, input->entity->id);
    sky_ui_put_caret(turn->sim, SKY_MIN(place, sky_string_str(input->element->text).size));
}

/* Only an input takes the focus from a click. A button that did would take Space from the game. */
static void press(sky_ui_turn *turn, const sky_ui_node *node)
{
    const bool is_live = node && sky_ui_takes_input(node);
    if (is_live && node->element->widget == SKY_UI_INPUT) {
        put_caret_under_pointer(turn, node);
        return;
    }
    sky_ui_give_state(turn->sim, SKY_UI_FOCUS, 0);
    if (!node && !turn->has_named_click) {
        sky_ui_click_world(turn->sim, pixel_along(turn, SKY_UI_X), pixel_along(turn, SKY_UI_Y));
    } else if (is_live && node->element->widget == SKY_UI_SCROLL) {
        grab_bar(turn, node);
    } else if (is_live) {
        sky_ui_give_state(turn->sim, SKY_UI_PRESSED, node->entity->id);
        drag(turn, node);
    }
}

static void release(sky_ui_turn *turn, const sky_ui_node *node)
{
    const bool is_click = node && node->entity->id == turn->state->pressed && sky_ui_takes_input(node) &&
                          node->element->widget != SKY_UI_SLIDER && node->element->widget != SKY_UI_SCROLL;
    sky_ui_give_state(turn->sim, SKY_UI_PRESSED, 0);
    if (is_click && sky_ui_is_control(node->element))
        sky_ui_activate(turn, node);
    else if (is_click)
        sky_ui_click_upward(turn->sim, node->entity);
}

/* A release always goes on to the game, which may have had the press. */
bool sky_ui_press_button(sky_ui_turn *turn, const sky_input_item *item)
{
    const uint32_t bit = 1U << item->index;
    const bool is_left = item->index == SKY_MOUSE_LEFT, is_tap = item->action == SKY_KEY_PRESS;
    if (item->action == SKY_KEY_RELEASE) {
        turn->mouse.held &= ~bit;
        if (is_left && turn->state->pressed)
            release(turn, hover(turn));
        return false;
    }
    if (!is_tap && (turn->mouse.held & bit || (is_left && turn->state->pressed)))
        return !(turn->mouse.held & bit); /* it is down already */

    const sky_ui_node *node = hover(turn);
    const bool is_taken = node;
    if (is_left)
        press(turn, node);
    if (is_left && is_tap)
        release(turn, hover(turn));
    if (!is_taken && !is_tap)
        turn->mouse.held |= bit;
    return is_taken;
}
