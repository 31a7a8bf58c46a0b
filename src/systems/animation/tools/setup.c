/* animator_setup. */
#include "assets/catalog.h"
#include "systems/animation/tools/handlers.h"
#include "systems/animation/tools/presets.h"

enum { MOST_NAMESAKES = 1000 };

static const char *file_stem(sky_call *call, const sky_entity *entity)
{
    char stem[48] = "";
    const char *name = sky_string_text(entity->name);
    for (size_t i = 0; name[i] && i + 1 < sizeof stem; i++)
        stem[i] =
            (char)(sky_lower(name[i]) != sky_upper(name[i]) || sky_is_digit(name[i]) ? sky_lower(name[i])
                                                                                     : '_');
    return sky_arena_text(call->arena, sky_str_of(stem));
}

/* Unless it is told to, it writes over no file but the one that it made for this animator. */
static const char *choose_path(sky_call *call, const sky_animator *animator, sky_error *err)
{
    const sky_project *project = call->scene->project;
    const sky_str given = sky_arg_string(call, "path");
    if (given.size > 0 && !sky_path_has_ending(given, SKY_CONTROLLER_ENDING)) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "`path` must end in " SKY_CONTROLLER_ENDING);
        return NULL;
    }
    if (given.size > 0)
        return sky_asset_path(project, call->arena, given, err);
    const char *stem = file_stem(call, sky_arg_entity(call, "entity"));
    for (int number = 1; number <= MOST_NAMESAKES; number++) {
        const char *path = sky_arena_printf(call->arena, "animations/%s%s" SKY_CONTROLLER_ENDING, stem,
                                            number > 1 ? sky_arena_printf(call->arena, "_%d", number) : "");
        sky_file_status status;
        if (!sky_project_status(project, sky_str_of(path), &status, err))
            return NULL;
        if (status.kind == SKY_FILE_ABSENT || sky_str_is(sky_string_str(animator->controller), path))
            return path;
    }
    sky_error_set(err, SKY_ERR_EXISTS, "too many controllers are named %s: give a `path`", stem);
    return NULL;
}

static sky_json *compose(sky_call *call, sky_entity *entity, sky_error *err)
{
    sky_rig rig;
    const sky_json *body = sky_arg_json(call, "controller");
    if (!body && sky_rig_open(&rig, call->scene, entity, NULL, err))
        body = sky_preset_controller(call->arena, &rig, (sky_controller_preset)sky_arg_choice(call, "preset"),
                                     sky_arg_json(call, "clips"), err);
    if (!body)
        return NULL;
    sky_json *head = sky_json_object(call->arena);
    sky_json_add(head, "format", sky_json_text(call->arena, "skywalker.animctl"));
    sky_json_add(head, "version", sky_json_uint(call->arena, 1));
    sky_json *document = sky_json_merge(call->arena, head, body);
    return !call->arena->failed || sky_fail_memory(err) ? document : NULL;
}

/* What is left for a script to do, as Wander. */
static const char *describe_drive(sky_call *call, const sky_controller *controller, bool has_root_motion)
{
    const struct sky_anim_drive *drive = &controller->drive;
    sky_buf text = {0};
    for (int i = 0; i < (int)controller->parameter_count; i++) {
        const sky_anim_parameter *parameter = &controller->parameters[i];
        const bool is_travel = i == drive->speed || i == drive->x || i == drive->y;
        if ((is_travel && !has_root_motion) || i == drive->rise || i == drive->turn || i == drive->grounded)
            sky_buf_printf(&text, "-- \"%s\" follows the entity's movement by itself\n", parameter->name);
        else if (parameter->type == SKY_ANIM_TRIGGER)
            sky_buf_printf(&text, "trigger(self, \"%s\")\n", parameter->name);
        else
            sky_buf_printf(&text, "set_param(self, \"%s\", %s)\n", parameter->name,
                           parameter->type == SKY_ANIM_BOOL ? "true" : "1");
    }
    return sky_call_keep_text(call, &text);
}

/* A preset that left the travel in its clips would have the mesh run ahead of its entity. */
static bool set_fields(sky_call *call, sky_entity *entity, sky_error *err)
{
    sky_json *fields = sky_json_object(call->arena);
    sky_call_pass_on(call, "library", fields, "library");
    const sky_animator *animator = sky_entity_component(entity, &sky_animator_def);
    const bool moves =
        sky_arg_given(call, "root_motion") ? sky_arg_bool(call, "root_motion") : animator->root_motion;
    sky_json_add(fields, "rootMotion", sky_json_bool(call->arena, moves));
    sky_json_add(fields, "inPlace", sky_json_bool(call->arena, !moves));
    return sky_call_patch(call, entity, &sky_animator_def, fields, err);
}

static bool install(sky_call *call, sky_entity *entity, const char *path, const sky_json *document,
                    sky_error *err)
{
    sky_json *fields = sky_json_object(call->arena);
    sky_json_add(fields, "controller", sky_json_text(call->arena, path));
    return sky_document_write(&call->workspace->project, path, document, err) &&
           sky_call_patch(call, entity, &sky_animator_def, fields, err);
}

bool sky_tool_animator_setup(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_call_need_animator(call, sky_arg_entity(call, "entity"), err);
    sky_json *document = entity && set_fields(call, entity, err) ? compose(call, entity, err) : NULL;
    const sky_controller *controller = document ? sky_controller_of_json(call->arena, document, err) : NULL;
    sky_rig rig;
    if (!controller || !sky_rig_open(&rig, call->scene, entity, controller, err) ||
        !sky_rig_check(&rig, controller, err))
        return false;
    const char *drive = describe_drive(call, controller, rig.animator->root_motion);
    const char *path = choose_path(call, rig.animator, err);
    if (!path || !install(call, entity, path, document, err))
        return false;

    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "controller", sky_json_text(call->arena, path));
    sky_json_add(call->json, "document", document);
    sky_json_add(call->json, "drive", sky_json_text(call->arena, drive));
    sky_label(call, "Set up the animator of %s", sky_excerpt(call, sky_string_str(entity->name)));
    sky_say(call, "wrote %s for %s", path, sky_entity_title(call, entity));
    for (size_t i = 0; i < controller->layers->state_count; i++)
        sky_say_item(call, "state %s", sky_excerpt(call, sky_str_of(controller->layers->states[i].name)));
    for (sky_str rest = sky_str_of(drive); rest.size > 0;) {
        const sky_str line = sky_str_split(&rest, "\n");
        sky_say_item(call, "%.*s", SKY_STR_ARG(line));
    }
    return true;
}
