#include "editor/weave/errand.h"

#include "scene/record.h"

/* Work on the entity's other behaviors is in nobody's way. */
static const sky_json *entity_record(const sky_errand *errand, const sky_entity *entity, sky_arena *arena)
{
    sky_json *record = sky_entity_to_json(arena, errand->workspace->scene, entity);
    sky_json_remove(record, sky_str_of("behaviors"));
    return record;
}

sky_errand sky_errand_begin(sky_workspace *workspace, const char *actor, const sky_weave_order *order,
                            sky_arena *arena)
{
    sky_errand errand = {workspace,
                         actor,
                         order->entity,
                         sky_json_str(sky_json_string(arena, order->name)),
                         sky_json_str(sky_json_string(arena, order->intent)),
                         workspace->scene_serial};
    const sky_entity *entity = sky_scene_get(workspace->scene, order->entity);
    if (!entity)
        return errand;
    const sky_behavior *behavior = sky_entity_find_behavior(entity, order->name);
    errand.entity_record = sky_json_copy(arena, entity_record(&errand, entity, arena));
    errand.behavior_record = behavior ? sky_json_copy(arena, sky_behavior_to_json(arena, behavior)) : NULL;
    return errand;
}

const char *sky_errand_loss(const sky_errand *errand)
{
    sky_workspace *workspace = errand->workspace;
    if (workspace->scene_serial != errand->scene_serial)
        return "another scene was opened";
    if (errand->entity_record)
        return sky_scene_get(workspace->scene, errand->entity) ? NULL : "the entity was deleted";
    bool lives =
        sky_workspace_is_playing(workspace) && sky_scene_get(sky_workspace_scene(workspace), errand->entity);
    return lives ? NULL : "the entity existed only in the play";
}

const char *sky_errand_obstacle(const sky_errand *errand, sky_arena *arena)
{
    const char *loss = sky_errand_loss(errand);
    if (loss)
        return loss;
    if (sky_workspace_is_playing(errand->workspace))
        return "the game is playing, and stopping it would discard the code";
    const sky_entity *entity = sky_scene_get(errand->workspace->scene, errand->entity);
    const sky_behavior *behavior = sky_entity_find_behavior(entity, errand->name);
    if (!behavior && errand->behavior_record)
        return "the behavior was removed meanwhile";
    if (behavior && (!errand->behavior_record ||
                     !sky_json_equal(sky_behavior_to_json(arena, behavior), errand->behavior_record)))
        return "the behavior was changed meanwhile";
    if (behavior && sky_behavior_file(behavior))
        return sky_arena_printf(arena, "the code lives in the file %s, and undo does not cover files",
                                sky_string_text(behavior->path));
    return sky_json_equal(entity_record(errand, entity, arena), errand->entity_record)
               ? NULL
               : "the entity was changed meanwhile";
}

bool sky_errand_call(const sky_errand *errand, const char *tool, const sky_json *args, const sky_arena *arena,
                     sky_result *result, sky_error *err)
{
    *result = (sky_result){.text = ""};
    if (arena->failed)
        return sky_fail_memory(err);
    *result = sky_dispatch(errand->workspace, sky_str_of(tool), args, errand->actor);
    if (!result->is_error)
        return true;
    if (result->code == SKY_ERR_OUT_OF_MEMORY)
        return sky_fail_memory(err);
    sky_error_set(err, result->code, "%s", sky_json_str(sky_json_get(result->json, "message")).data);
    return sky_hint(err, "%s", sky_json_str(sky_json_get(result->json, "hint")).data);
}

bool sky_errand_store(const sky_errand *errand, sky_str source, const sky_json *spec, sky_arena *arena,
                      sky_error *err)
{
    sky_json *args = sky_json_object(arena);
    sky_json_add(args, "entity", sky_json_uint(arena, errand->entity));
    sky_json_add(args, "name", sky_json_string(arena, errand->name));
    sky_json_add(args, "intent", sky_json_string(arena, errand->intent));
    sky_json_add(args, "spec", sky_json_copy(arena, spec));
    sky_json_add(args, "source", sky_json_string(arena, source));
    sky_result result;
    bool ok = sky_errand_call(errand, "behavior_set", args, arena, &result, err);
    sky_result_free(&result);
    return ok;
}
