/* bone_attach, bone_ik, character_ik and animation_retarget. */
#include "base/number.h"
#include "scene/record.h"
#include "systems/animation/attach.h"
#include "systems/animation/poise.h"
#include "systems/animation/tools/handlers.h"

static void tell_component(sky_call *call, const sky_entity *entity, const sky_component_def *def)
{
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json *record = sky_entity_to_json_without_vars(call->arena, call->scene, entity);
    sky_json_add(call->json, def->name,
                 sky_json_copy(call->arena, sky_json_get(sky_json_get(record, "components"), def->name)));
}

bool sky_tool_bone_attach(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity"), *top = sky_arg_entity(call, "character");
    const sky_entity *character = top ? sky_call_need_animator(call, top, err) : NULL;
    sky_json *fields = sky_json_object(call->arena);
    if (character)
        sky_json_add(fields, "character", sky_json_uint(call->arena, character->id));
    sky_call_pass_on(call, "bone", fields, "bone");
    sky_call_pass_on(call, "offset", fields, "offset");
    sky_call_pass_on(call, "rotation", fields, "rotation");
    sky_call_pass_on(call, "follow_scale", fields, "followScale");
    sky_transform place, *transform;
    if ((top && !character) || !sky_call_patch(call, entity, &sky_attach_def, fields, err) ||
        !sky_attachment_place(call->workspace->sim, call->scene, entity, &place, err) ||
        !(transform = sky_entity_edit_transform(call->scene, entity, err)))
        return false;
    *transform = place;
    tell_component(call, entity, &sky_attach_def);
    sky_json_add(call->json, "position", sky_json_vec3(call->arena, sky_entity_world_position(entity)));
    sky_say(call, "%s is held on %s", sky_entity_title(call, entity),
            sky_excerpt(call, sky_arg_string(call, "bone")));
    return true;
}

/* A new goal starts where the bone is, so that nothing moves until it does. */
static sky_entity *make_goal(sky_call *call, sky_vec3 position, sky_error *err)
{
    sky_entity *goal = sky_entity_create(
        call->scene, sky_str_of(sky_arena_printf(call->arena, "%s Goal", sky_arg_string(call, "bone").data)),
        err);
    sky_transform *transform = goal ? sky_entity_edit_transform(call->scene, goal, err) : NULL;
    if (transform)
        transform->position = sky_arg_given(call, "position") ? sky_arg_vec3(call, "position") : position;
    return transform ? goal : NULL;
}

static bool locate_end(sky_call *call, sky_entity *character, sky_vec3 *position, sky_error *err)
{
    sky_showing showing;
    sky_bone_pose pose[SKY_MAX_BONES];
    sky_limb limb;
    sky_showing_open(&showing, call->workspace->sim, call->scene, character, err);
    const bool ok = sky_showing_pose(&showing, 0, pose) &&
                    sky_rig_limb(&showing.rig, sky_arg_string(call, "bone"), &limb, err);
    if (ok)
        *position = sky_bone_in_world(&showing.rig, pose, limb.end).origin;
    sky_showing_close(&showing);
    return ok;
}

bool sky_tool_bone_ik(sky_call *call, sky_error *err)
{
    sky_entity *character = sky_call_need_animator(call, sky_arg_entity(call, "entity"), err);
    sky_entity *goal = sky_arg_entity(call, "target");
    sky_vec3 end;
    if (goal && sky_arg_given(call, "position"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "give `target` or `position`, not both");
    if (!character || !locate_end(call, character, &end, err) ||
        !(goal || (goal = make_goal(call, end, err))))
        return false;
    sky_json *fields = sky_json_object(call->arena);
    sky_json_add(fields, "character", sky_json_uint(call->arena, character->id));
    sky_call_pass_on(call, "bone", fields, "bone");
    sky_call_pass_on(call, "weight", fields, "weight");
    sky_call_pass_on(call, "pole", fields, "pole");
    sky_call_pass_on(call, "match_rotation", fields, "matchRotation");
    if (!sky_call_patch(call, goal, &sky_ik_def, fields, err) || !locate_end(call, character, &end, err))
        return false;
    const float gap = sky_vec3_distance(end, sky_entity_world_position(goal));
    tell_component(call, goal, &sky_ik_def);
    sky_json_add(call->json, "gap", sky_json_float(call->arena, gap));
    sky_say(call, "%s reaches for %s, and is %s m from it", sky_excerpt(call, sky_arg_string(call, "bone")),
            sky_entity_title(call, goal), sky_format_double(sky_round_decimals(gap, 3)).text);
    return true;
}

bool sky_tool_character_ik(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_call_need_animator(call, sky_arg_entity(call, "entity"), err);
    sky_rig rig;
    if (!entity ||
        !sky_call_patch(call, entity, &sky_character_ik_def, sky_json_copy(call->arena, call->fields), err) ||
        !sky_rig_open(&rig, call->scene, entity, NULL, err) || !sky_poise_check(&rig, err))
        return false;
    tell_component(call, entity, &sky_character_ik_def);
    sky_say(call, "set the characterIk of %s", sky_entity_title(call, entity));
    return true;
}

static void tell_fitting(sky_call *call, const sky_rig *rig, const sky_clip_library *source,
                         const sky_fitting *fitting)
{
    const sky_skeleton *skeleton = rig->body.skeleton;
    const char *method = sky_retarget_names[fitting->is_by_pose ? SKY_RETARGET_POSE : SKY_RETARGET_NAME];
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, rig->entity->id));
    sky_json_add(call->json, "method", sky_json_text(call->arena, method));
    sky_json_add(call->json, "scale", sky_json_float(call->arena, fitting->scale));
    sky_json *clips = sky_json_add(call->json, "clips", sky_json_array(call->arena));
    sky_json *bones = sky_json_add(call->json, "bones", sky_json_object(call->arena));
    sky_json *unmatched = sky_json_add(call->json, "unmatched", sky_json_array(call->arena));
    sky_say(call, "%d of %d bones follow %s, by %s", fitting->matches, skeleton->count,
            sky_counted(call, source->clip_count, "clip", "clips"), method);
    for (const sky_bone_clip *clip = source->clips; clip < source->clips + source->clip_count; clip++) {
        const bool is_hidden = sky_rig_find(rig, sky_str_of(clip->name)).clip != clip;
        const char *name =
            is_hidden ? sky_arena_printf(call->arena, "%s#%s", sky_arg_string(call, "from").data, clip->name)
                      : clip->name;
        sky_json_push(clips, sky_json_text(call->arena, name));
        sky_say_item(call, "clip %s", name);
    }
    for (int i = 0; i < skeleton->count; i++) {
        const int from = fitting->bones[i].source;
        if (from == SKY_NO_BONE)
            sky_json_push(unmatched, sky_json_text(call->arena, skeleton->bones[i].name));
        else
            sky_json_add_copy(call->arena, bones, sky_str_of(skeleton->bones[i].name),
                              sky_json_text(call->arena, source->skeleton.bones[from].name));
    }
}

bool sky_tool_animation_retarget(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_call_need_animator(call, sky_arg_entity(call, "entity"), err);
    sky_json *fields = sky_json_object(call->arena);
    sky_call_pass_on(call, "from", fields, "retargetFrom");
    sky_call_pass_on(call, "method", fields, "retarget");
    sky_rig rig;
    if (!entity || !sky_call_patch(call, entity, &sky_animator_def, fields, err) ||
        !sky_rig_open(&rig, call->scene, entity, NULL, err))
        return false;
    const sky_clip_library *source = rig.libraries[SKY_SECOND_LIBRARY];
    if (!source)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "`from` must name a .anim file or a model");
    const sky_fitting *fitting = sky_rig_fitting(&rig, &source->skeleton);
    if (!fitting)
        return sky_fail_memory(err);
    if (fitting->matches == 0) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "the two skeletons have no bone in common");
        return sky_hint(err, "character_inspect shows which parts of a body were recognized");
    }
    tell_fitting(call, &rig, source, fitting);
    return true;
}
