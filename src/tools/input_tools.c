/* Playing as a player would: sim_input. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

/* Starts the next part of "press a, hold b". */
static sky_buf *next_part(sky_buf *parts)
{
    if (parts->size > 0)
        sky_buf_puts(parts, ", ");
    return parts;
}

static bool queue_keys(sky_call *call, const char *name, sky_key_action action, sky_buf *parts,
                       sky_error *err)
{
    SKY_JSON_EACH(key, sky_arg_json(call, name)) {
        if (!sky_sim_key(call->workspace->sim, sky_json_str(key), action, err))
            return false;
        sky_buf_printf(next_part(parts), "%s %s", name, sky_excerpt(call, sky_json_str(key)));
    }
    return true;
}

static bool queue_click(sky_call *call, sky_buf *parts, sky_error *err)
{
    const sky_entity *entity = sky_arg_entity(call, "click");
    if (!entity)
        return true;
    sky_buf_printf(next_part(parts), "click %s", sky_entity_title(call, entity));
    return sky_sim_click(call->workspace->sim, entity->id, err);
}

static bool queue_event(sky_call *call, sky_buf *parts, sky_error *err)
{
    sky_str name = sky_arg_string(call, "event");
    const sky_json *data = sky_arg_json(call, "data");
    const sky_entity *target = sky_arg_entity(call, "target");
    if (name.size == 0) {
        if (target || sky_json_first(data))
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "event is required along with data or target");
        return true;
    }
    sky_buf_printf(next_part(parts), "event \"%s\" to %s", sky_excerpt(call, name),
                   target ? sky_entity_title(call, target) : "every entity");
    return sky_sim_event(call->workspace->sim, name, data, target ? target->id : 0, err);
}

static bool sim_input(sky_call *call, sky_error *err)
{
    sky_buf parts = {0};
    bool ok = queue_keys(call, "press", SKY_KEY_PRESS, &parts, err) &&
              queue_keys(call, "hold", SKY_KEY_HOLD, &parts, err) &&
              queue_keys(call, "release", SKY_KEY_RELEASE, &parts, err) && queue_click(call, &parts, err) &&
              queue_event(call, &parts, err);
    const char *queued = sky_call_keep_text(call, &parts);
    sky_json_add(call->json, "queued", sky_json_bool(call->arena, true));
    sky_say(call, "queued for the next tick: %s", *queued ? queued : "nothing");
    return ok;
}

static const sky_param input_params[] = {
    {"press", SKY_ARG_STRING,
     "Keys to tap, such as `w`, `space` or `left`. Each fires `on key`, and key_pressed() for one tick.",
     .list = true},
    {"hold", SKY_ARG_STRING, "Keys to keep down: key() is true until they are released.", .list = true},
    {"release", SKY_ARG_STRING, "Held keys to let go.", .list = true},
    {"click", SKY_ARG_ENTITY, "The id or name of an entity whose `on click` fires."},
    {"event", SKY_ARG_STRING, "The name of an event to send, for `on event`."},
    {"data", SKY_ARG_ANY, "Any JSON value, which the event's handler reads as `data`."},
    {"target", SKY_ARG_ENTITY, "The id or name of the event's receiver. Default: every entity."},
    {0},
};

static const sky_tool tools[] = {
    {"sim_input", "Send input to the game",
     "Queues keys, a click or an event, as a player would give them. They act on the next tick, so follow "
     "with sim_control `step`. Input may be sent before the play starts, and `stop` clears it.",
     "sim", SKY_TOOL_MUTATES, input_params, .run = sim_input},
};

const sky_tool_family sky_input_tools = {tools, SKY_COUNT(tools)};
