/* Making materials, changing them, and giving them to meshes. */
#include "assets/catalog.h"
#include "scene/material.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

#define NAME(name, ...) name,
static const char *const shading_fields[] = {SKY_SHADING_FIELDS(NAME)};

/* The preset, and the fields over it. */
static const sky_json *requested_patch(sky_call *call)
{
    const sky_json *preset = sky_arg_given(call, "preset")
                                 ? sky_material_preset(call->arena, sky_arg_choice(call, "preset"))
                                 : NULL;
    sky_json *patch = sky_json_merge(call->arena, preset, call->fields);
    for (size_t i = 0; i < SKY_COUNT(shading_fields); i++)
        if (sky_arg_given(call, shading_fields[i]))
            sky_json_add(patch, shading_fields[i],
                         sky_json_copy(call->arena, sky_arg_json(call, shading_fields[i])));
    return patch;
}

static void warn_of_missing_images(sky_call *call, const sky_json *patch)
{
    SKY_JSON_EACH(member, patch) {
        const sky_field *field = sky_field_find(&sky_material_def, sky_json_key(member));
        sky_error problem;
        if (field && field->type == SKY_FIELD_STRING && member->size > 0 &&
            !sky_asset_find(&call->workspace->project, call->arena, sky_json_str(member), &problem))
            sky_warn_of(call, field->name, &problem);
    }
}

static bool patch_and_save(sky_call *call, sky_material *material, const char *path, const char *verb,
                           sky_error *err)
{
    const sky_json *patch = requested_patch(call);
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!sky_material_patch(call->scene, call->arena, material, patch, call->warnings, err))
        return false;
    call->json = sky_material_to_json(call->arena, material);
    warn_of_missing_images(call, patch);
    sky_warn_of_comments(call, path, material->comment_line);
    sky_say(call, "%s %s", verb, path);
    sky_say_patched(call, patch, call->json);
    return sky_document_write(&call->workspace->project, path, call->json, err);
}

static bool check_new_path(const sky_project *project, const char *path, sky_error *err)
{
    if (sky_asset_type_of(sky_str_of(path)) != SKY_ASSET_MATERIAL) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "path must end in .mat.json: \"%s\"", path);
        return sky_hint(err, "the usual place is \"materials/NAME.mat.json\"");
    }
    sky_file_status status;
    if (!sky_project_status(project, sky_str_of(path), &status, err))
        return false;
    if (status.kind == SKY_FILE_ABSENT)
        return true;
    sky_error_set(err, SKY_ERR_EXISTS, "%s exists already", path);
    return sky_hint(err, "material_update changes it");
}

static bool material_create(sky_call *call, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    const char *path = sky_asset_path(project, call->arena, sky_arg_string(call, "path"), err);
    if (!path || !check_new_path(project, path, err))
        return false;
    sky_material material = sky_material_default();
    bool ok = patch_and_save(call, &material, path, "created", err);
    sky_material_release(call->scene, &material);
    return ok;
}

static bool material_update(sky_call *call, sky_error *err)
{
    sky_material material;
    const char *path;
    bool ok = sky_material_load(call->scene, call->arena, &material, sky_arg_string(call, "path"), &path,
                                call->warnings, err) &&
              patch_and_save(call, &material, path, "updated", err);
    sky_material_release(call->scene, &material);
    return ok;
}

/* The path of the material to assign, once it has shown that it loads; "" for none. */
static const char *checked_material(sky_call *call, sky_error *err)
{
    sky_str reference = sky_arg_string(call, "material");
    if (reference.size == 0)
        return "";
    sky_material material;
    const char *path;
    bool ok = sky_material_load(call->scene, call->arena, &material, reference, &path, call->warnings, err);
    sky_material_release(call->scene, &material);
    return ok ? path : NULL;
}

static bool material_assign(sky_call *call, sky_error *err)
{
    const char *path = checked_material(call, err);
    if (!path)
        return false;
    const sky_field *field = sky_field_find(&sky_mesh_def, sky_str_of("material"));
    sky_entity_list entities = sky_arg_entities(call, "entities");
    size_t count = 0;
    for (size_t i = 0; i < entities.count; i++) {
        sky_entity *entity = entities.items[i];
        if (!sky_entity_component(entity, &sky_mesh_def)) {
            sky_warn(call->warnings, sky_entity_title(call, entity), "it has no mesh, so it was left out");
            continue;
        }
        sky_mesh *mesh = sky_entity_edit_component(call->scene, entity, &sky_mesh_def, err);
        if (!mesh || !sky_field_set_text(call->scene->heap, field, mesh, sky_str_of(path), err))
            return false;
        count++;
    }

    const char *meshes = sky_counted(call, count, "mesh", "meshes");
    sky_json_add(call->json, "material", sky_json_text(call->arena, path));
    sky_json_add(call->json, "count", sky_json_uint(call->arena, count));
    sky_label(call, *path ? "Assign material" : "Clear material");
    if (*path)
        sky_say(call, "assigned %s to %s", path, meshes);
    else
        sky_say(call, "cleared the material of %s", meshes);
    return true;
}

#define SHADING_PARAM(name, shading, kind) \
    {name, SKY_ARG_##kind, "For `" shading "` shading; not drawn yet."},

static const sky_param edit_params[] = {
    {"path", SKY_ARG_STRING, "The material's file, such as `materials/brick.mat.json`.", .required = true},
    {"preset", SKY_ARG_STRING, "A ready-made look, applied before the other arguments.",
     .choices = sky_material_preset_names},
    SKY_SHADING_FIELDS(SHADING_PARAM){0},
};

static const sky_param assign_params[] = {
    {"entities", SKY_ARG_ENTITY, "Ids or names of entities with a mesh.", .required = true, .list = true},
    {"material", SKY_ARG_STRING, "A `.mat.json` file, or an empty string for none.", .required = true},
    {0},
};

static const sky_tool tools[] = {
    {"material_create", "Create a material",
     "Writes a new `.mat.json` file: a surface that many meshes can share. Start from a `preset`, "
     "set single fields, or both. material_assign gives it to meshes, and material_update changes it. "
     "Fails with exists when the file does. Colors are `#rrggbb`.",
     "asset", SKY_TOOL_MUTATES, edit_params, &sky_material_def, material_create},
    {"material_update", "Change a material",
     "Changes fields of a `.mat.json` file, and so the look of every mesh that uses it. "
     "What you leave out stays as it is. Undo does not cover files.",
     "asset", SKY_TOOL_MUTATES | SKY_TOOL_UNLISTED, edit_params, &sky_material_def, material_update},
    {"material_assign", "Give meshes a material",
     "Sets the `material` of each entity's mesh. A material replaces the mesh's own surface values, "
     "which return when it is cleared.",
     "asset", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, assign_params, .run = material_assign},
};

const sky_tool_family sky_material_tools = {tools, SKY_COUNT(tools)};
