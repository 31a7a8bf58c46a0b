/* dialogue_control, and the orders that it gives. */
#include "systems/dialogue/conduct.h"
#include "systems/dialogue/dialogue.h"
#include "systems/dialogue/tools.h"
#include "tools/describe.h"
#include "tools/messages.h"
#include "tools/workspace.h"

enum { START, ADVANCE, CHOOSE, STOP, STATE };

const char *const sky_dialogue_actions[] = {"start", "advance", "choose", "stop", "state", NULL};

/* Orders */

static bool choose(sky_conductor *c, const sky_json *choice, sky_error *err)
{
    uint64_t index;
    if (sky_json_to_uint64(choice, &index) && index < SKY_MOST_OPTIONS &&
        sky_conduct_choose(c, (size_t)index))
        return true;
    const sky_talker *talker = sky_talker_find(sky_talkers_of(c->sim), c->entity->id);
    if (talker && talker->talk.offered_count > 0)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "choice must be from 0 to %zu",
                        talker->talk.offered_count - 1);
    sky_error_set(err, SKY_ERR_INVALID_STATE, "\"%s\" offers no choice now",
                  sky_string_text(c->entity->name));
    return sky_hint(err, "%s", sky_is_talking(talker) ? "advance until it does" : "start a talk first");
}

bool sky_dialogue_obey(sky_sim *sim, void *state, const sky_json *order, sky_error *err)
{
    (void)state;
    uint64_t id;
    sky_conductor c = {sim, sky_json_to_uint64(sky_json_get(order, "entity"), &id)
                                ? sky_scene_get(sky_sim_scene(sim), id)
                                : NULL};
    if (!c.entity)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "this order names no entity");
    if (!sky_dialogue_required_of(c.entity, err))
        return false;
    switch (sky_name_index(sky_dialogue_actions, sky_json_str(sky_json_get(order, "action")))) {
    case START:
        return sky_conduct_start(&c, sky_json_str(sky_json_get(order, "node")), err);
    case ADVANCE:
        sky_conduct_advance(&c);
        return true;
    case CHOOSE:
        return choose(&c, sky_json_get(order, "choice"), err);
    case STOP:
        sky_conduct_stop(&c);
        return true;
    default:
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "a dialogue takes no such order");
    }
}

static bool give_order(sky_call *call, const sky_entity *entity, size_t action, sky_error *err)
{
    sky_json *order = sky_json_object(call->arena);
    sky_json_add(order, "action", sky_json_text(call->arena, sky_dialogue_actions[action]));
    sky_json_add(order, "entity", sky_json_uint(call->arena, entity->id));
    if (action == START)
        sky_json_add(order, "node", sky_json_string(call->arena, sky_arg_string(call, "node")));
    if (action == CHOOSE)
        sky_json_add(order, "choice", sky_json_number(call->arena, (double)sky_arg_int(call, "choice")));
    return sky_system_order(call->workspace->sim, &sky_dialogue_system, call->arena->failed ? NULL : order,
                            err);
}

/* The tool */

static const sky_talker *talker_of(const sky_call *call, const sky_entity *entity)
{
    const sky_talkers *talkers = sky_talkers_of(call->workspace->sim);
    const sky_talker *talker = talkers ? sky_talker_find(talkers, entity->id) : NULL;
    return sky_is_talking(talker) && sky_dialogue_of(entity)->running ? talker : NULL;
}

static bool act(sky_call *call, const sky_entity *entity, size_t action, sky_error *err)
{
    if (!sky_workspace_is_playing(call->workspace)) {
        sky_error_set(err, SKY_ERR_INVALID_STATE, "a talk needs a play");
        return sky_hint(err, "begin one with a step of sim_control; dialogue_preview needs none");
    }
    if (action == CHOOSE && !sky_arg_given(call, "choice"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "choose needs a choice, counted from 0");
    const sky_talker *talker = talker_of(call, entity);
    return sky_sim_refresh_sources(call->workspace->sim, err) &&
           (action != CHOOSE || !talker || !talker->is_typing || give_order(call, entity, ADVANCE, err)) &&
           give_order(call, entity, action, err);
}

static void report(sky_call *call, const sky_entity *entity)
{
    enum { SHOWN_BYTES = 1000 };
    const sky_talker *talker = talker_of(call, entity);
    const sky_dialogue *data = sky_dialogue_of(entity);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "running", sky_json_bool(call->arena, talker));
    sky_dialogue_add_shown(call->arena, call->json, data);
    sky_json_add(call->json, "typing", sky_json_bool(call->arena, talker && talker->is_typing));
    sky_json_add(call->json, "waiting", sky_json_bool(call->arena, talker && sky_talker_waits(talker)));
    if (!talker) {
        sky_say(call, "%s is not talking", sky_entity_title(call, entity));
        return;
    }
    sky_say(call, "%s is talking, in the node %s%s", sky_entity_title(call, entity),
            sky_excerpt(call, talker->talk.node->title),
            talker->is_typing          ? "; the line is still being typed"
            : sky_talker_waits(talker) ? "; it waits for ticks to pass"
                                       : "");
    sky_buf line = {0};
    if (sky_string_str(data->speaker).size > 0)
        sky_buf_printf(&line, "%s: ", sky_excerpt(call, sky_string_str(data->speaker)));
    sky_put_excerpt(&line, sky_string_str(data->line), SHOWN_BYTES);
    sky_say(call, "%s", sky_call_keep_text(call, &line));
    size_t index = 0;
    SKY_JSON_EACH(choice, sky_json_get(call->json, "choices"))
        sky_say_item(call, "  [%zu] %s", index++, sky_json_str(choice).data);
}

bool sky_dialogue_control(sky_call *call, sky_error *err)
{
    sky_workspace *workspace = call->workspace;
    const size_t action = sky_arg_choice(call, "action");
    const sky_entity *entity = sky_arg_entity(call, "entity");
    if (!entity)
        entity = action == START || !sky_workspace_is_playing(workspace)
                     ? sky_first_dialogue(call->scene)
                     : sky_current_dialogue(workspace->sim, NULL);
    if (!sky_dialogue_required_of(entity, err))
        return false;

    sky_transcript transcript = {call->arena, sky_json_array(call->arena)};
    workspace->log.transcript = &transcript;
    const bool ok = action == STATE || act(call, entity, action, err);
    workspace->log.transcript = NULL;
    if (ok) {
        report(call, entity);
        sky_report_transcript(call, &transcript);
    }
    return ok;
}
