/* animator_set: an order in a play, and a preview while editing. */
#include "systems/animation/animation.h"
#include "systems/animation/tools/handlers.h"
#include "tools/request.h"

/* `params`, with the triggers among them. */
static bool gather_values(sky_call *call, sky_json **values, sky_error *err)
{
    const sky_json *triggers = sky_arg_json(call, "trigger");
    *values = sky_arg_given(call, "params") ? sky_json_copy(call->arena, sky_arg_json(call, "params"))
                                            : sky_json_object(call->arena);
    const bool is_list = sky_json_is(triggers, SKY_JSON_ARRAY);
    for (const sky_json *name = is_list ? triggers->first : triggers; name;
         name = is_list ? name->next : NULL) {
        if (name->kind != SKY_JSON_STRING)
            return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "`trigger` must be a name or a list of names");
        sky_json_remove(*values, sky_json_str(name));
        sky_json_add_copy(call->arena, *values, sky_json_str(name), sky_json_bool(call->arena, true));
    }
    return !call->arena->failed || sky_fail_memory(err);
}

static bool edit_fields(sky_call *call, sky_entity *entity, bool with_time, sky_error *err)
{
    sky_json *fields = sky_json_object(call->arena);
    sky_call_pass_on(call, "preview", fields, "preview");
    sky_call_pass_on(call, "look_at", fields, "lookAt");
    if (with_time)
        sky_call_pass_on(call, "time", fields, "time");
    const sky_str target = sky_arg_string(call, "look_at");
    if (target.size > 0 && !sky_scene_find(call->scene, target))
        sky_warn(call->warnings, "look_at", "no entity is named \"%s\" yet", sky_excerpt(call, target));
    return !sky_json_first(fields) || sky_call_patch(call, entity, &sky_animator_def, fields, err);
}

/* No rollback takes an order back, so a batch that failed later would have changed the play. */
static bool set_in_play(sky_call *call, sky_entity *entity, sky_json *values, sky_error *err)
{
    const bool plays = sky_arg_given(call, "play"), orders = plays || sky_json_first(values);
    if (orders && call->request->in_batch) {
        sky_error_set(
            err, SKY_ERR_INVALID_STATE,
            "in a play, directing an animator cannot be rolled back, so it cannot be part of a batch");
        return sky_hint(err, "call animator_set on its own");
    }
    if (!plays && sky_arg_given(call, "time"))
        sky_warn(call->warnings, "time", "in a play, it is where `play` starts, and does nothing alone");
    if (!edit_fields(call, entity, false, err))
        return false;
    sky_json *order = sky_json_object(call->arena);
    sky_json_add(order, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(order, "params", values);
    sky_json_add(order, "fade", sky_json_number(call->arena, sky_arg_number(call, "fade")));
    sky_call_pass_on(call, "play", order, "play");
    sky_call_pass_on(call, "loop", order, "loop");
    sky_call_pass_on(call, "layer", order, "layer");
    sky_call_pass_on(call, "time", order, "start");
    return !orders || sky_system_order(call->workspace->sim, &sky_animation_system,
                                       call->arena->failed ? NULL : order, err);
}

/* Parameters add to those of the preview so far, except for its triggers, which have been seen. */
static sky_json *add_to_former(sky_call *call, sky_entity *entity, const sky_json *former,
                               const sky_json *values)
{
    sky_json *kept = sky_json_object(call->arena);
    sky_showing showing;
    sky_error unused;
    sky_showing_open_preview(&showing, call->scene, entity, &(sky_clip_preview){0}, &unused);
    const sky_controller *controller = showing.player ? showing.player->controller : NULL;
    for (size_t i = 0; controller && i < controller->parameter_count; i++) {
        const sky_json *value = sky_json_get(former, controller->parameters[i].name);
        if (value && controller->parameters[i].type != SKY_ANIM_TRIGGER)
            sky_json_add_copy(call->arena, kept, sky_json_key(value), sky_json_copy(call->arena, value));
    }
    sky_showing_close(&showing);
    return sky_json_merge(call->arena, kept, values);
}

static bool set_preview(sky_call *call, sky_entity *entity, const sky_json *values, sky_error *err)
{
    if (!edit_fields(call, entity, true, err))
        return false;
    sky_clip_preview preview =
        sky_arg_bool(call, "clear_preview") ? SKY_NO_PREVIEW : sky_preview_of(call->scene, entity);
    if (sky_json_first(values))
        preview =
            (sky_clip_preview){add_to_former(call, entity, preview.params, values), .time = preview.time};
    if (sky_arg_given(call, "play")) {
        preview.play = sky_arg_string(call, "play").data;
        preview.layer = (int32_t)sky_arg_int(call, "layer");
        preview.looping = !sky_arg_given(call, "loop") ? SKY_LOOP_AS_USUAL
                          : sky_arg_bool(call, "loop") ? SKY_LOOP_ALWAYS
                                                       : SKY_LOOP_NEVER;
    }
    if (sky_arg_given(call, "preview_time") || sky_arg_given(call, "time"))
        preview.time = sky_arg_given(call, "preview_time") ? (float)sky_arg_number(call, "preview_time") : -1;

    sky_showing showing;
    const bool is_sound = sky_showing_open_preview(&showing, call->scene, entity, &preview, err);
    sky_showing_close(&showing);
    if (!is_sound && (sky_json_first(values) || sky_arg_given(call, "play")))
        return false;
    if (preview.play || preview.params)
        sky_say(call, "this is a preview, which is not saved and which no play starts from");
    return (!call->arena->failed && sky_preview_keep(call->scene, entity, &preview)) || sky_fail_memory(err);
}

bool sky_tool_animator_set(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_animator_within(sky_arg_entity(call, "entity"), err);
    sky_json *values;
    const bool is_playing = sky_workspace_is_playing(call->workspace);
    if (!entity || !gather_values(call, &values, err) ||
        !(is_playing ? set_in_play(call, entity, values, err) : set_preview(call, entity, values, err)))
        return false;
    sky_showing showing;
    sky_call_show(call, entity, &showing);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "playing", sky_json_bool(call->arena, is_playing));
    sky_call_tell_state(call, &showing, call->json);
    sky_showing_close(&showing);
    return true;
}
