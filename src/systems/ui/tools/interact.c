/* ui_interact. The change is an edit and the events are input, so a play records both. */
#include "base/number.h"
#include "sim/input/input.h"
#include "systems/ui/change.h"
#include "systems/ui/tools/report.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { CLICK, SET_VALUE, TYPE, SCROLL, FOCUS };
static const char *const actions[] = {[CLICK] = "click",   [SET_VALUE] = "set_value", [TYPE] = "type",
                                      [SCROLL] = "scroll", [FOCUS] = "focus",         NULL};

typedef struct interaction {
    sky_call *call;
    size_t action;
    const sky_ui_node *node;
    bool has_spot;
    sky_ui_spot spot;
} interaction;

static bool find_node(interaction *it, const sky_ui_tree *tree, sky_error *err)
{
    sky_call *call = it->call;
    const sky_entity *element = sky_arg_entity(call, "element");
    const sky_json *at = sky_arg_json(call, "at");
    if (element)
        return (it->node = sky_ui_require_node(call, tree, element, err));
    if (!at || at->size != 2)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "pass an element, or a pixel as at: [x, y]");
    const sky_ui_sight sight = sky_ui_sight_for(tree, call->workspace->sim, (float)sky_json_at(at, 0)->number,
                                                (float)sky_json_at(at, 1)->number);
    const sky_ui_node *hit = sky_ui_hit(tree, &sight);
    if (hit && hit->parent)
        *it = (interaction){call, it->action, hit, true, sky_ui_spot_on(hit->surface, &sight)};
    return true;
}

static bool check_live(const interaction *it, sky_error *err)
{
    const sky_ui_node *node = it->node;
    if (sky_ui_takes_input(node))
        return true;
    sky_error_set(err, SKY_ERR_NOT_INTERACTABLE, "%s %s", sky_entity_title(it->call, node->entity),
                  !node->visible        ? "is hidden"
                  : !node->interactable ? "is not interactable"
                                        : "is on a canvas that does not run now");
    return sky_hint(err, "%s",
                    !node->visible        ? "it and its ancestors must be enabled and have ui.visible"
                    : !node->interactable ? "see `interactable` on it, its ancestors and its canvas"
                                          : "process_info tells why");
}

static bool expect(const interaction *it, bool is_fit, const char *kinds, const char *argument,
                   sky_error *err)
{
    if (!is_fit)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s is for %s, and the widget of %s is %s",
                        actions[it->action], kinds, sky_entity_title(it->call, it->node->entity),
                        sky_ui_widget_names[it->node->element->widget]);
    return sky_arg_given(it->call, argument) ||
           sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "%s is required for %s", argument, actions[it->action]);
}

static bool set_value(const interaction *it, sky_error *err)
{
    const sky_ui_element *element = it->node->element;
    const int32_t widget = element->widget;
    if (!expect(it, widget == SKY_UI_SLIDER || widget == SKY_UI_TOGGLE || widget == SKY_UI_PROGRESS,
                "a slider, a toggle or a progress bar", "value", err))
        return false;
    const double wanted = sky_arg_number(it->call, "value");
    const double ends[] = {sky_ui_value_at(element, 0), sky_ui_value_at(element, 1)};
    const double within = SKY_CLAMP(wanted, fmin(ends[0], ends[1]), fmax(ends[0], ends[1]));
    if (widget != SKY_UI_TOGGLE && (float)within != (float)wanted)
        sky_warn(it->call->warnings, "", "value was clamped to the widget's range, %s to %s",
                 sky_format_float((float)ends[0]).text, sky_format_float((float)ends[1]).text);
    return sky_ui_set_value(it->call->scene, it->node,
                            (float)(widget == SKY_UI_TOGGLE ? wanted > 0.5 : within), err);
}

static bool type(const interaction *it, sky_error *err)
{
    const size_t end = sky_string_str(it->node->element->text).size;
    return expect(it, it->node->element->widget == SKY_UI_INPUT, "an input", "text", err) &&
           sky_ui_splice(it->call->scene, it->node, sky_arg_bool(it->call, "append") ? end : 0, end,
                         sky_arg_string(it->call, "text"), err);
}

static bool scroll(interaction *it, sky_error *err)
{
    const sky_ui_node *around = it->node;
    while (around && around->element->widget != SKY_UI_SCROLL)
        around = around->parent;
    if (!expect(it, around, "a scroll or what lies in one", "value", err) || !around)
        return false;
    it->node = around;
    return sky_ui_scroll_to(it->call->scene, around,
                            sky_ui_scrolled(around) + (float)sky_arg_number(it->call, "value"), err);
}

static bool change(interaction *it, sky_error *err)
{
    switch (it->action) {
    case CLICK:
        return it->has_spot && it->node->element->widget == SKY_UI_SLIDER
                   ? sky_ui_drag(it->call->scene, it->node, it->spot.point, 0, err)
                   : sky_ui_flip(it->call->scene, it->node, err);
    case SET_VALUE:
        return set_value(it, err);
    case TYPE:
        return type(it, err);
    case SCROLL:
        return scroll(it, err);
    default:
        return true;
    }
}

static bool takes_focus(const interaction *it)
{
    return it->action == FOCUS || (it->action == CLICK && it->node->element->widget == SKY_UI_INPUT);
}

static bool activates(const interaction *it)
{
    return it->action != SCROLL && !takes_focus(it);
}

static bool queue(const interaction *it, sky_error *err)
{
    const sky_input_item item = {takes_focus(it) ? SKY_INPUT_FOCUS : SKY_INPUT_ACTIVATE,
                                 .target = it->node->entity->id};
    return it->action == SCROLL || !sky_workspace_is_playing(it->call->workspace) ||
           sky_input_enqueue(it->call->workspace->sim, &(sky_input_request){item}, err);
}

static void report_events(const interaction *it)
{
    sky_call *call = it->call;
    const sky_str extra = sky_string_str(sky_ui_element_of(it->node->entity)->event);
    const char *own = sky_ui_event_name(call->arena, it->node->entity);
    sky_json *events = sky_json_add(call->json, "events", sky_json_array(call->arena));
    if (!activates(it))
        return;
    sky_json_push(events, sky_json_text(call->arena, own));
    if (extra.size > 0 && !sky_str_is(extra, own))
        sky_json_push(events, sky_json_string(call->arena, extra));
    sky_buf list = {0};
    sky_json_write(&list, events);
    sky_say(call, "%s: %s",
            sky_workspace_is_playing(call->workspace) ? "events for the next tick"
                                                      : "in a play it would send",
            sky_excerpt(call, sky_str_of(sky_call_keep_text(call, &list))));
}

static void report(const interaction *it)
{
    sky_call *call = it->call;
    sky_arena *arena = call->arena;
    const sky_entity *entity = it->node->entity;
    const sky_ui_element *element = sky_ui_element_of(entity);
    const float value = element->widget == SKY_UI_SCROLL ? element->scroll : element->value;
    const bool is_playing = sky_workspace_is_playing(call->workspace);
    sky_json_add(call->json, "element", sky_json_uint(arena, entity->id));
    sky_json_add(call->json, "name", sky_json_string(arena, sky_string_str(entity->name)));
    sky_json_add(call->json, "action", sky_json_text(arena, actions[it->action]));
    sky_json_add(call->json, "value", sky_json_float(arena, value));
    sky_json_add(call->json, "text", sky_json_string(arena, sky_string_str(element->text)));
    sky_json_add(call->json, "playing", sky_json_bool(arena, is_playing));
    sky_label(call, "Work %s", sky_excerpt(call, sky_string_str(entity->name)));
    sky_say(call, "%s on %s: value %s, text \"%s\"", actions[it->action], sky_entity_title(call, entity),
            sky_format_float(value).text, sky_excerpt(call, sky_string_str(element->text)));
    report_events(it);
    if (takes_focus(it))
        sky_say(call, "%s", is_playing ? "it has the focus from the next tick" : "only a play has a focus");
}

bool sky_ui_interact(sky_call *call, sky_error *err)
{
    interaction it = {call, sky_arg_given(call, "action") ? sky_arg_choice(call, "action") : CLICK};
    sky_ui_tree tree;
    if (!sky_ui_tree_for_call(call, &tree, err) || !find_node(&it, &tree, err))
        return false;
    if (!it.node) {
        sky_json_add(call->json, "hit", sky_json_null(call->arena));
        sky_say(call, "no element takes the pointer there");
        return true;
    }
    if (!check_live(&it, err) || !change(&it, err) || !queue(&it, err))
        return false;
    report(&it);
    return true;
}

const sky_param sky_ui_interact_params[] = {
    {"element", SKY_ARG_ENTITY, "The element's id or name."},
    {"at", SKY_ARG_NUMBER, "In its place, a pixel of the viewport: [x, y].", .list = true, .min = -1e6,
     .max = 1e6},
    {"action", SKY_ARG_STRING, "What to do. Default `click`.", .choices = actions},
    {"value", SKY_ARG_NUMBER, "For `set_value`, the value. For `scroll`, the pixels to go down or right."},
    {"text", SKY_ARG_STRING, "For `type`: what the input is to hold. It is then submitted, as by Enter."},
    {"append", SKY_ARG_BOOL, "Add the text to what is there."},
    SKY_UI_VIEWPORT_PARAMS,
    {0},
};
