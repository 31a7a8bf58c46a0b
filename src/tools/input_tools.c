/* Playing as a player would: sim_input. */
#include <inttypes.h>

#include "base/number.h"
#include "sim/input/input.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/params.h"
#include "tools/workspace.h"

/* One call's worth of input. */
typedef struct sender {
    sky_call *call;
    sky_buf parts;      /* "press a, hold b" */
    sky_input_map *map; /* read when an action is first named */
} sender;

static sky_buf *next_part(sender *s)
{
    if (s->parts.size > 0)
        sky_buf_puts(&s->parts, ", ");
    return &s->parts;
}

static bool send(sender *s, sky_input_request request, sky_error *err)
{
    request.after = (uint64_t)sky_arg_int(s->call, "after");
    return sky_input_enqueue(s->call->workspace->sim, &request, err);
}

/* Sets a level from a checked number, unless that was left out. */
static void take_level(sky_input_item *item, unsigned which, const sky_json *number)
{
    if (number)
        sky_levels_set(&item->levels, which, (float)number->number);
}

/* Keys and the mouse */

static const char *const verbs[] = {
    [SKY_KEY_PRESS] = "press", [SKY_KEY_HOLD] = "hold", [SKY_KEY_RELEASE] = "release"};

static bool send_keys(sender *s, sky_error *err)
{
    for (sky_key_action verb = SKY_KEY_PRESS; verb <= SKY_KEY_RELEASE; verb++) {
        SKY_JSON_EACH(key, sky_arg_json(s->call, verbs[verb])) {
            if (!send(s, (sky_input_request){{SKY_INPUT_KEY, verb}, sky_json_str(key)}, err))
                return false;
            sky_buf_printf(next_part(s), "%s %s", verbs[verb], sky_excerpt(s->call, sky_json_str(key)));
        }
    }
    return true;
}

static bool send_text(sender *s, sky_error *err)
{
    sky_str text = sky_arg_string(s->call, "text");
    if (text.size == 0)
        return true;
    sky_buf_printf(next_part(s), "type \"%s\"", sky_excerpt(s->call, text));
    return send(s, (sky_input_request){{SKY_INPUT_TEXT}, text}, err);
}

static bool send_mouse_buttons(sender *s, const sky_json *mouse, sky_error *err)
{
    for (sky_key_action verb = SKY_KEY_PRESS; verb <= SKY_KEY_RELEASE; verb++) {
        SKY_JSON_EACH(name, sky_json_get(mouse, verbs[verb])) {
            uint32_t button = 0;
            while (!sky_str_is(sky_json_str(name), sky_mouse_button_names[button]))
                button++;
            if (!send(s, (sky_input_request){{SKY_INPUT_BUTTON, verb, button}}, err))
                return false;
            sky_buf_printf(next_part(s), "%s mouse:%s", verbs[verb], name->string);
        }
    }
    return true;
}

static bool send_mouse(sender *s, sky_error *err)
{
    static const char *const levels[SKY_MOST_LEVELS] = {
        [SKY_MOUSE_X] = "x",   [SKY_MOUSE_Y] = "y",        [SKY_MOUSE_DX] = "dx",
        [SKY_MOUSE_DY] = "dy", [SKY_SCROLL_X] = "scrollX", [SKY_SCROLL_Y] = "scroll"};
    const sky_json *mouse = sky_arg_json(s->call, "mouse");
    sky_input_item item = {SKY_INPUT_MOUSE};
    for (unsigned i = 0; i < SKY_MOST_LEVELS; i++) {
        take_level(&item, i, sky_json_get(mouse, levels[i]));
        if (sky_levels_have(&item.levels, i))
            sky_buf_printf(next_part(s), "mouse %s %s", levels[i],
                           sky_format_float(item.levels.values[i]).text);
    }
    return (!item.levels.given || send(s, (sky_input_request){item}, err)) &&
           send_mouse_buttons(s, mouse, err);
}

static bool send_viewport(sender *s, sky_error *err)
{
    const sky_json *size = sky_arg_json(s->call, "viewport");
    if (!sky_json_first(size))
        return true;
    if (size->size != 2)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "viewport must be two numbers, [width, height], but has %u", size->size);
    const int width = (int)sky_json_at(size, 0)->number, height = (int)sky_json_at(size, 1)->number;
    sky_buf_printf(next_part(s), "viewport %dx%d", width, height);
    return send(s, (sky_input_request){sky_viewport_item(width, height)}, err);
}

/* Gamepads */

static bool take_stick(sky_input_item *item, unsigned x, const sky_json *stick, sky_error *err)
{
    if (stick && stick->size != 2)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "gamepad.%s must be two numbers, [x, y], but has %u",
                        stick->key, stick->size);
    take_level(item, x, sky_json_at(stick, 0));
    take_level(item, x + 1, sky_json_at(stick, 1));
    return true;
}

static bool take_buttons(sky_input_item *item, const sky_json *buttons, sky_error *err)
{
    item->sets_buttons = buttons;
    SKY_JSON_EACH(name, buttons) {
        unsigned bit;
        if (!sky_pad_button_parse(sky_json_str(name), &bit, err)) {
            err->code = SKY_ERR_INVALID_ARGUMENTS;
            sky_error_prefix(err, "gamepad.buttons: ");
            return false;
        }
        item->buttons |= 1U << bit;
    }
    return true;
}

static bool send_gamepad(sender *s, sky_error *err)
{
    const sky_json *pad = sky_arg_json(s->call, "gamepad");
    if (!sky_json_first(pad))
        return true;
    const sky_json *index = sky_json_get(pad, "index"), *connected = sky_json_get(pad, "connected");
    if (index && (index->number < 0 || index->number >= SKY_PADS))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "gamepad.index must be from 0 to %d", SKY_PADS - 1);
    sky_input_item item = {SKY_INPUT_PAD, .index = index ? (uint32_t)index->number : 0,
                           .unplugs = connected && !connected->boolean};
    take_level(&item, SKY_LEFT_TRIGGER, sky_json_get(pad, "leftTrigger"));
    take_level(&item, SKY_RIGHT_TRIGGER, sky_json_get(pad, "rightTrigger"));
    sky_buf_printf(next_part(s), "%sgamepad %" PRIu32, item.unplugs ? "unplug " : "", item.index);
    return take_stick(&item, SKY_LEFT_X, sky_json_get(pad, "leftStick"), err) &&
           take_stick(&item, SKY_RIGHT_X, sky_json_get(pad, "rightStick"), err) &&
           take_buttons(&item, sky_json_get(pad, "buttons"), err) && send(s, (sky_input_request){item}, err);
}

/* Actions */

#define TICKS_PARAM \
    { \
        "ticks", SKY_ARG_INTEGER, "How long it lasts, from 1 to 360000.", .fallback = 1 \
    }

static const sky_param action_members[] = {
    {"name", SKY_ARG_STRING, "The action.", .required = true},
    TICKS_PARAM,
    {"value", SKY_ARG_NUMBER, "How hard it is pushed.", .fallback = 1},
    {"x", SKY_ARG_NUMBER, "The same as `value`."},
    {0},
};

static const sky_param axis_members[] = {
    {"name", SKY_ARG_STRING, "An action of type axis or axis2d.", .required = true},
    {"x", SKY_ARG_NUMBER, "To the right, or the value of a plain axis. A full push is 1."},
    {"y", SKY_ARG_NUMBER, "Up or forward."},
    TICKS_PARAM,
    {0},
};

/* In the map that the coming tick will have. NULL on failure. */
static const sky_action *find_action(sender *s, sky_str name, sky_error *err)
{
    sky_workspace *workspace = s->call->workspace;
    const sky_input_map *running = sky_sim_input(workspace->sim)->actions.map;
    if (!s->map)
        s->map = sky_input_map_read(&workspace->project, &workspace->heap, err);
    const sky_input_map *map = s->map || err->code == SKY_ERR_OUT_OF_MEMORY ? s->map : running;
    return map ? sky_input_map_require(map, name, err) : NULL;
}

static bool drive(sender *s, const sky_action *action, sky_input_item item, const sky_json *ticks,
                  sky_error *err)
{
    const char *name = sky_excerpt(s->call, sky_string_str(action->name));
    if (ticks && (ticks->number < 1 || ticks->number > SKY_MOST_ACTION_TICKS))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "the ticks of \"%s\" must be from 1 to %d, not %s",
                        name, SKY_MOST_ACTION_TICKS, sky_format_double(ticks->number).text);
    item.ticks = ticks ? (uint32_t)ticks->number : 1;
    sky_buf_printf(next_part(s), "%s for %s", name, sky_counted(s->call, item.ticks, "tick", "ticks"));
    return send(s, (sky_input_request){item, sky_string_str(action->name)}, err);
}

static bool send_action(sender *s, const sky_json *entry, size_t place, sky_error *err)
{
    const sky_json *name = entry, *checked = NULL;
    if (entry->kind != SKY_JSON_STRING) {
        checked = sky_check_object(s->call, action_members, entry, err);
        name = sky_json_get(checked, "name");
    }
    if (!name) {
        sky_error_prefix(err, "actions[%zu]", place);
        return false;
    }
    const sky_action *action = find_action(s, sky_json_str(name), err);
    sky_input_item item = {SKY_INPUT_ACTION};
    sky_levels_set(&item.levels, 0, 1);
    take_level(&item, 0, sky_json_get(checked, "value"));
    take_level(&item, 0, sky_json_get(checked, "x"));
    return action && drive(s, action, item, sky_json_get(checked, "ticks"), err);
}

static bool send_axis(sender *s, const sky_json *entry, sky_error *err)
{
    const sky_action *action = find_action(s, sky_json_str(sky_json_get(entry, "name")), err);
    if (!action)
        return false;
    const char *name = sky_excerpt(s->call, sky_string_str(action->name));
    sky_input_item item = {SKY_INPUT_ACTION};
    take_level(&item, 0, sky_json_get(entry, "x"));
    take_level(&item, 1, sky_json_get(entry, "y"));
    if (action->type == SKY_ACTION_BUTTON) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "\"%s\" is a button, not an axis", name);
        return sky_hint(err, "send it in `actions`");
    }
    if (action->type == SKY_ACTION_AXIS && item.levels.values[1] != 0) {
        sky_warn(s->call->warnings, "axes", "\"%s\" has one axis, which x sets, so y is left out", name);
        item.levels.values[1] = 0;
    }
    return drive(s, action, item, sky_json_get(entry, "ticks"), err);
}

static bool send_actions(sender *s, sky_error *err)
{
    size_t place = 0;
    SKY_JSON_EACH(entry, sky_arg_json(s->call, "actions"))
        if (!send_action(s, entry, place++, err))
            return false;
    SKY_JSON_EACH(entry, sky_arg_json(s->call, "axes"))
        if (!send_axis(s, entry, err))
            return false;
    SKY_JSON_EACH(name, sky_arg_json(s->call, "release_actions")) {
        if (!find_action(s, sky_json_str(name), err) ||
            !send(s, (sky_input_request){{SKY_INPUT_ACTION}, sky_json_str(name)}, err))
            return false;
        sky_buf_printf(next_part(s), "end %s", sky_excerpt(s->call, sky_json_str(name)));
    }
    return true;
}

/* Clicks and events */

static bool send_click(sender *s, sky_error *err)
{
    const sky_entity *entity = sky_arg_entity(s->call, "click");
    if (!entity)
        return true;
    sky_buf_printf(next_part(s), "click %s", sky_entity_title(s->call, entity));
    return send(s, (sky_input_request){{SKY_INPUT_CLICK, .target = entity->id}}, err);
}

static bool send_event(sender *s, sky_error *err)
{
    sky_call *call = s->call;
    sky_str name = sky_arg_string(call, "event");
    const sky_json *data = sky_arg_json(call, "data");
    const sky_entity *target = sky_arg_entity(call, "target");
    if (name.size == 0) {
        if (target || sky_json_first(data))
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "event is required along with data or target");
        return true;
    }
    sky_buf_printf(next_part(s), "event \"%s\" to %s", sky_excerpt(call, name),
                   target ? sky_entity_title(call, target) : "every entity");
    return send(s, (sky_input_request){{SKY_INPUT_EVENT, .target = target ? target->id : 0}, name, data},
                err);
}

static bool sim_input(sky_call *call, sky_error *err)
{
    sender s = {call};
    bool ok = send_keys(&s, err) && send_text(&s, err) && send_viewport(&s, err) && send_mouse(&s, err) &&
              send_gamepad(&s, err) && send_actions(&s, err) && send_click(&s, err) && send_event(&s, err);
    sky_input_map_release(s.map, &call->workspace->heap);
    if (!sky_arg_given(call, "event") && (sky_arg_given(call, "data") || sky_arg_given(call, "target")))
        sky_warn(call->warnings, "", "data and target are ignored without an event");

    uint64_t after = (uint64_t)sky_arg_int(call, "after"),
             frame = sky_sim_clock(call->workspace->sim).frame + after;
    const char *queued = sky_call_keep_text(call, &s.parts);
    sky_json_add(call->json, "queued", sky_json_bool(call->arena, true));
    sky_json_add(call->json, "frame", sky_json_uint(call->arena, frame));
    sky_say(call, "queued for %s: %s",
            after ? sky_arena_printf(call->arena, "frame %" PRIu64, frame) : "the next tick",
            *queued ? queued : "nothing");
    return ok;
}

static const sky_param pad_members[] = {
    {"index", SKY_ARG_INTEGER, "Which pad, from 0 to 3."},
    {"connected", SKY_ARG_BOOL, "False lets go of everything on it.", .fallback = true},
    {"leftStick", SKY_ARG_NUMBER, "[x, y], with +y up.", .list = true, .min = -1, .max = 1},
    {"rightStick", SKY_ARG_NUMBER, "The same.", .list = true, .min = -1, .max = 1},
    {"leftTrigger", SKY_ARG_NUMBER, "How far it is pulled.", .max = 1},
    {"rightTrigger", SKY_ARG_NUMBER, "The same.", .max = 1},
    {"buttons", SKY_ARG_STRING, "All that are held, such as `south`, `start` or `dpadUp`.", .list = true},
    {0},
};

static const sky_param mouse_members[] = {
    {"x", SKY_ARG_NUMBER, "Its place from the left.", .max = 1},
    {"y", SKY_ARG_NUMBER, "Its place from the top.", .max = 1},
    {"dx", SKY_ARG_NUMBER, "Pixels moved right."},
    {"dy", SKY_ARG_NUMBER, "Pixels moved down."},
    {"scroll", SKY_ARG_NUMBER, "Notches scrolled up."},
    {"scrollX", SKY_ARG_NUMBER, "Notches scrolled right."},
    {"press", SKY_ARG_STRING, "Buttons to tap.", .list = true, .choices = sky_mouse_button_names},
    {"hold", SKY_ARG_STRING, "Buttons to keep down.", .list = true, .choices = sky_mouse_button_names},
    {"release", SKY_ARG_STRING, "Buttons to let go.", .list = true, .choices = sky_mouse_button_names},
    {0},
};

static const sky_param params[] = {
    {"press", SKY_ARG_STRING,
     "Keys to tap, such as `w`, `space` or `left`. Each fires `on key`, and key_pressed() for one tick.",
     .list = true},
    {"hold", SKY_ARG_STRING, "Keys to keep down: key() is true until they are released.", .list = true},
    {"release", SKY_ARG_STRING, "Held keys to let go.", .list = true},
    {"text", SKY_ARG_STRING, "Text to type, for typed_text()."},
    {"actions", SKY_ARG_ANY,
     "Actions to hold, whatever they are bound to. Each is a name such as `jump`, for one tick, or "
     "`{\"name\": \"jump\", \"ticks\": 20, \"value\": 1}`.",
     .list = true, .mostly_text = true},
    {"axes", SKY_ARG_OBJECT, "Axes to push, as in `[{\"name\": \"move\", \"y\": 1, \"ticks\": 60}]`.",
     .list = true, .members = axis_members},
    {"release_actions", SKY_ARG_STRING, "Actions and axes to let go before their ticks are up.",
     .list = true},
    {"gamepad", SKY_ARG_OBJECT, "Changes to a pad, which last until the next change.",
     .members = pad_members},
    {"mouse", SKY_ARG_OBJECT, "Movement and buttons of the mouse.", .members = mouse_members},
    {"viewport", SKY_ARG_INTEGER, "[width, height] of the game's window in pixels. At first 1920 by 1080.",
     .list = true, .min = 1, .max = SKY_WIDEST_VIEWPORT},
    {"click", SKY_ARG_ENTITY, "The id or name of an entity whose `on click` fires."},
    {"event", SKY_ARG_STRING, "The name of an event to send, for `on event`."},
    {"data", SKY_ARG_ANY, "Any JSON value, which the event's handler reads as `data`."},
    {"target", SKY_ARG_ENTITY, "The id or name of the event's receiver. Default: every entity."},
    {"after", SKY_ARG_INTEGER, "How many ticks pass before all this acts.", .max = INFINITY},
    {0},
};

static const sky_tool tools[] = {
    {"sim_input", "Send input to the game",
     "Queues keys, actions, axes, the mouse, a gamepad, a click or an event, as a player would give them. "
     "Keys, mouse "
     "and pads drive the actions that input_map binds to them. Input acts on the next tick, so follow with "
     "sim_control "
     "`step`; with `after`, a whole timed sequence can be queued before one step. It may be sent before the "
     "play "
     "starts, and `stop` clears it.",
     "sim", SKY_TOOL_MUTATES, params, .run = sim_input},
};

const sky_tool_family sky_input_tools = {tools, SKY_COUNT(tools)};
