#include "systems/ui/turn.h"

#include "sim/play.h"
#include "systems/ui/internal.h"
#include "value/collection.h"

const sky_ui_tree *sky_ui_laid_out(sky_ui_turn *turn)
{
    if (turn->is_laid_out)
        return &turn->tree;
    sky_arena_reset(&turn->arena);
    turn->tree = (sky_ui_tree){{&turn->arena, turn->scene->project, turn->sim},
                               turn->scene,
                               sky_devices_viewport(&turn->sim->input.devices),
                               turn->state,
                               turn->sim->clock.in_force};
    turn->is_laid_out = true;
    sky_ui_tree_build(&turn->tree);
    return &turn->tree;
}

const sky_ui_node *sky_ui_live_node(sky_ui_turn *turn, sky_id element)
{
    const sky_ui_node *node = element ? sky_ui_node_of(sky_ui_laid_out(turn), element) : NULL;
    return node && node->parent && sky_ui_takes_input(node) ? node : NULL;
}

bool sky_ui_scroll_by(sky_ui_turn *turn, const sky_ui_node *scroll, float pixels)
{
    const float before = sky_ui_scrolled(scroll);
    const bool has_moved = sky_ui_scroll_to(turn->scene, scroll, before + pixels, &turn->ignored) &&
                           sky_ui_scrolled(scroll) != before;
    turn->is_laid_out &= !has_moved;
    return has_moved;
}

/* Events */

static bool put(sky_heap *heap, sky_map *map, const char *name, sky_value value)
{
    sky_string *key = sky_string_intern(heap, sky_str_of(name));
    const bool ok = key && sky_map_set(heap, map, key, value);
    sky_string_release(heap, key);
    return ok;
}

static void send(sky_ui_turn *turn, sky_str name, const sky_entity *entity)
{
    sky_heap *heap = turn->scene->heap;
    const sky_ui_element *element = sky_ui_element_of(entity);
    sky_string *text = sky_string_intern(heap, sky_string_str(element->text));
    sky_value data = sky_none();
    if (text && sky_map_new(heap, 2, &data) && put(heap, data.map, "value", sky_number(element->value)) &&
        put(heap, data.map, "text", sky_string_value(text)))
        sky_input_broadcast(turn->sim, name, sky_retain(data), entity);
    sky_release(heap, data);
    sky_string_release(heap, text);
}

void sky_ui_announce(sky_ui_turn *turn, const sky_entity *entity)
{
    const sky_str own = sky_str_of(sky_ui_event_name(&turn->arena, entity));
    const sky_str extra = sky_string_str(sky_ui_element_of(entity)->event);
    if (own.size > 0)
        send(turn, own, entity);
    if (extra.size > 0 && !sky_str_equal(extra, own))
        send(turn, extra, entity);
    sky_input_deliver_click(turn->sim, entity->id);
}

void sky_ui_activate(sky_ui_turn *turn, const sky_ui_node *node)
{
    if (sky_ui_flip(turn->scene, node, &turn->ignored) && node->element->widget == SKY_UI_TOGGLE)
        sky_ui_note_change(turn->sim, node->entity->id, SKY_UI_CHECKED);
    sky_ui_announce(turn, node->entity);
}

/* Items */

/* A test's `click` works a control as a player would, so one that is hidden or disabled does nothing.
 * One that is tested alone has no canvas, and is taken as it is. */
static bool click_by_name(sky_ui_turn *turn, sky_entity *entity)
{
    const sky_ui_element *element = sky_ui_element_of(entity);
    if (!element || !sky_ui_is_control(element))
        return false;
    const sky_ui_node alone = {entity, element};
    const sky_ui_node *node = sky_ui_canvas_of(entity) ? sky_ui_live_node(turn, entity->id) : &alone;
    if (node && element->widget == SKY_UI_INPUT)
        sky_ui_focus(turn, node);
    else if (node)
        sky_ui_activate(turn, node);
    return true;
}

static bool take(sky_ui_turn *turn, sky_input_item *item)
{
    sky_entity *target = item->target ? sky_scene_get(turn->scene, item->target) : NULL;
    switch (item->kind) {
    case SKY_INPUT_KEY:
        return sky_ui_press_key(turn, item);
    case SKY_INPUT_TEXT:
        return sky_ui_type(turn, sky_string_str(item->name));
    case SKY_INPUT_BUTTON:
        return sky_ui_press_button(turn, item);
    case SKY_INPUT_CLICK:
        return click_by_name(turn, target);
    case SKY_INPUT_MOUSE:
        sky_ui_move_mouse(turn, item);
        return false;
    case SKY_INPUT_PAD:
        sky_ui_use_pad(turn, item);
        return false;
    case SKY_INPUT_ACTIVATE:
        if (sky_ui_element_of(target))
            sky_ui_announce(turn, target);
        return true;
    case SKY_INPUT_FOCUS:
        sky_ui_focus(turn, sky_ui_live_node(turn, item->target));
        return true;
    default:
        return false;
    }
}

void sky_ui_take_input(sky_sim *sim, void *state)
{
    const sky_devices *devices = &sim->input.devices;
    const sky_input_queue *queue = &sim->input.queue;
    sky_ui_turn turn = {sim, sim->scene, state, .mouse = devices->mouse};
    memcpy(turn.pads, devices->pads, sizeof turn.pads);
    for (size_t i = 0; i < devices->held.count; i++)
        turn.shift |= sky_str_is(sky_key_usual_name(sky_string_str(devices->held.items[i])), "shift");
    for (size_t i = 0; i < queue->due.count; i++)
        turn.has_named_click |= queue->due.items[i].kind == SKY_INPUT_CLICK;
    for (size_t i = 0; i < queue->due.count; i++)
        if (!queue->due.items[i].is_taken)
            queue->due.items[i].is_taken = take(&turn, &queue->due.items[i]);
    sky_arena_free(&turn.arena);
}
