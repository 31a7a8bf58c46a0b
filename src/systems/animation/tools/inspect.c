/* animation_list, animator_check and character_inspect. */
#include "assets/catalog.h"
#include "systems/animation/attach.h"
#include "systems/animation/tools/handlers.h"
#include "tools/looking.h"

static void list_clip(sky_call *call, const sky_rig *rig, sky_reel reel, sky_json *clips)
{
    const float speed = sky_vec3_length(sky_rig_velocity(rig, reel));
    sky_json *json = sky_json_push(clips, sky_json_object(call->arena));
    sky_json_add(json, "name", sky_json_text(call->arena, reel.clip->name));
    sky_json_add(json, "duration", sky_json_float(call->arena, reel.clip->duration));
    if (speed > 0)
        sky_json_add(json, "rootSpeed", sky_json_float(call->arena, speed));
    sky_say_item(call, "clip %s: %s s%s", sky_excerpt(call, sky_str_of(reel.clip->name)),
                 sky_hundredths(reel.clip->duration).text,
                 speed > 0 ? sky_arena_printf(call->arena, ", travels %s m/s", sky_hundredths(speed).text)
                           : "");
}

static void list_rig(sky_call *call, const sky_rig *rig)
{
    sky_json *clips = sky_json_add(call->json, "clips", sky_json_array(call->arena));
    for (sky_reel reel = {0}; sky_rig_next_reel(rig, &reel);)
        list_clip(call, rig, reel, clips);
    const sky_skeleton *skeleton = rig->body.skeleton;
    sky_say(call, "%s and %s", sky_counted(call, clips ? clips->size : 0, "clip", "clips"),
            sky_counted(call, skeleton ? (uint64_t)skeleton->count : 0, "bone", "bones"));
    if (!sky_arg_bool(call, "bones"))
        return;
    sky_json *bones = sky_json_add(call->json, "bones", sky_json_array(call->arena));
    for (int i = 0; skeleton && i < skeleton->count; i++) {
        sky_json_push(bones, sky_json_text(call->arena, skeleton->bones[i].name));
        sky_say_item(call, "bone %s", sky_excerpt(call, sky_str_of(skeleton->bones[i].name)));
    }
}

static bool list_model(sky_call *call, sky_error *err)
{
    const sky_project *project = call->scene->project;
    const sky_clip_library *library = sky_clip_library_get(project, sky_arg_string(call, "model"), err);
    const sky_anatomy *anatomy = library ? sky_study_anatomy(project, &library->skeleton) : NULL;
    if (!anatomy)
        return library && sky_fail_memory(err);
    list_rig(call, &(sky_rig){call->scene, .animator = sky_animator_def.defaults,
                              .body = {&library->skeleton, anatomy}, .libraries = {library}});
    return true;
}

/* A mesh with bones has clips to list before it has an animator. */
static bool list_entity(sky_call *call, sky_entity *top, sky_error *err)
{
    sky_entity *entity = sky_animator_within(top, err);
    sky_showing showing;
    sky_error unused;
    if (!entity) {
        if (!sky_rig_open(&showing.rig, call->scene, top, NULL, &unused))
            return false;
        list_rig(call, &showing.rig);
        return true;
    }
    sky_call_show(call, entity, &showing);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    const sky_str controller = sky_string_str(showing.rig.animator->controller);
    if (controller.size > 0) {
        sky_json_add(call->json, "controller", sky_json_string(call->arena, controller));
        sky_say(call, "controller %s", sky_excerpt(call, controller));
    }
    sky_call_tell_state(call, &showing, call->json);
    list_rig(call, &showing.rig);
    sky_showing_close(&showing);
    return true;
}

static bool is_library(sky_str path)
{
    return sky_asset_type_of(path) == SKY_ASSET_ANIMATION;
}

static bool list_libraries(sky_call *call, sky_error *err)
{
    sky_asset_paths paths;
    if (!sky_project_scan(call->scene->project, is_library, call->arena, &paths, err))
        return false;
    sky_json *libraries = sky_json_add(call->json, "libraries", sky_json_array(call->arena));
    for (size_t i = 0; i < paths.count; i++) {
        sky_json_push(libraries, sky_json_text(call->arena, paths.items[i]));
        sky_say_item(call, "%s", paths.items[i]);
    }
    sky_say(call, "%s; `model` also takes a .glb or a .gltf",
            sky_counted(call, paths.count, ".anim file", ".anim files"));
    return true;
}

bool sky_tool_animation_list(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    return entity                         ? list_entity(call, entity, err)
           : sky_arg_given(call, "model") ? list_model(call, err)
                                          : list_libraries(call, err);
}

/* animator_check */

static bool check_controller(sky_call *call, sky_error *fault)
{
    const sky_controller *controller =
        sky_arg_given(call, "source")
            ? sky_controller_format.parse(call->arena, sky_arg_string(call, "source"), fault)
            : sky_format_read_file(&sky_controller_format, call->scene->project, sky_arg_string(call, "path"),
                                   call->arena, fault);
    sky_entity *top = sky_arg_entity(call, "entity");
    if (!controller || !top)
        return controller;
    sky_entity *entity = sky_animator_within(top, fault);
    sky_rig rig;
    return sky_rig_open(&rig, call->scene, entity ? entity : top, controller, fault) &&
           sky_rig_check(&rig, controller, fault);
}

bool sky_tool_animator_check(sky_call *call, sky_error *err)
{
    if (sky_arg_given(call, "source") == sky_arg_given(call, "path"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "give either `path` or `source`");
    const bool ok = check_controller(call, err);
    if (!ok && err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    sky_json_add(call->json, "ok", sky_json_bool(call->arena, ok));
    sky_json *diagnostics = sky_json_add(call->json, "diagnostics", sky_json_array(call->arena));
    if (ok) {
        sky_say(call, "ok");
        return true;
    }
    sky_json *fault = sky_json_push(diagnostics, sky_json_object(call->arena));
    sky_json_add(fault, "line", sky_json_uint(call->arena, err->line));
    sky_json_add(fault, "code", sky_json_text(call->arena, sky_error_name(err->code)));
    sky_json_add(fault, "message", sky_json_text(call->arena, err->message));
    if (err->line > 0 && sky_arg_given(call, "source"))
        sky_error_prefix(err, "line %u: ", (unsigned)err->line);
    sky_say(call, "%s", err->message);
    if (err->hint[0]) {
        sky_json_add(fault, "hint", sky_json_text(call->arena, err->hint));
        sky_say(call, "hint: %s", err->hint);
    }
    return true;
}

/* character_inspect */

static void tell_bone(sky_call *call, const sky_rig *rig, const sky_bone_pose *pose, int bone,
                      sky_json *bones)
{
    const sky_bone *all = rig->body.skeleton->bones;
    const sky_affine place = sky_bone_in_world(rig, pose, bone);
    sky_json *json =
        sky_json_add_copy(call->arena, bones, sky_str_of(all[bone].name), sky_json_object(call->arena));
    sky_json_add(json, "position", sky_json_vec3(call->arena, place.origin));
    sky_json_add(json, "rotation", sky_json_vec3(call->arena, sky_quat_degrees(sky_affine_rotation(&place))));
    if (all[bone].parent != SKY_NO_BONE)
        sky_json_add(json, "parent", sky_json_text(call->arena, all[all[bone].parent].name));
    const int part = sky_anatomy_part(rig->body.anatomy, bone);
    sky_say_item(call, "%s%s at [%s, %s, %s]", sky_excerpt(call, sky_str_of(all[bone].name)),
                 part < SKY_BODY_PARTS ? sky_arena_printf(call->arena, " (%s)", sky_body_part_names[part])
                                       : "",
                 sky_hundredths(place.origin.x).text, sky_hundredths(place.origin.y).text,
                 sky_hundredths(place.origin.z).text);
}

static void tell_body(sky_call *call, const sky_rig *rig, const sky_bone_pose *pose)
{
    const sky_anatomy *anatomy = rig->body.anatomy;
    sky_json_add(call->json, "humanoid", sky_json_bool(call->arena, anatomy->is_humanoid));
    sky_json_add(call->json, "facing", sky_json_float(call->arena, anatomy->facing));
    sky_json *parts = sky_json_add(call->json, "parts", sky_json_object(call->arena));
    sky_json *bones = sky_json_add(call->json, "bones", sky_json_object(call->arena));
    for (int part = 0; part < SKY_BODY_PARTS; part++) {
        if (anatomy->bones[part] != SKY_NO_BONE)
            sky_json_add(parts, sky_body_part_names[part],
                         sky_json_text(call->arena, rig->body.skeleton->bones[anatomy->bones[part]].name));
    }
    sky_say(call,
            anatomy->is_humanoid ? "a humanoid" : "not a humanoid: no two arms and two legs were recognized");
    for (int bone = 0; bone < rig->body.skeleton->count; bone++)
        tell_bone(call, rig, pose, bone, bones);
}

bool sky_tool_character_inspect(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_animator_within(sky_arg_entity(call, "entity"), err);
    if (!entity)
        return false;
    sky_showing showing;
    sky_bone_pose pose[SKY_MAX_BONES];
    sky_call_show(call, entity, &showing);
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_call_tell_state(call, &showing, call->json);
    if (sky_showing_pose(&showing, 0, pose))
        tell_body(call, &showing.rig, pose);
    sky_showing_close(&showing);
    return true;
}
