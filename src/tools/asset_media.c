#include "tools/asset_media.h"

#include "media/model_file.h"
#include "scene/material.h"
#include "scene/prefab/prefab.h"
#include "scene/record.h"
#include "tools/asset_clips.h"
#include "tools/describe.h"
#include "tools/prefab_job.h"

static size_t triangles_in(const sky_model *model)
{
    size_t count = 0;
    for (size_t i = 0; i < model->part_count; i++)
        count += model->parts[i].levels[0].indices.count / 3;
    return count;
}

static sky_json *measure(sky_call *call, sky_json *json, const sky_model *model)
{
    sky_add_count(call, json, "triangles", triangles_in(model));
    sky_json_add(json, "center", sky_json_vec3(call->arena, model->center));
    sky_json_add(json, "size", sky_json_vec3(call->arena, sky_vec3_scale(model->extent, 2)));
    return json;
}

static const sky_model_file *read_model(sky_call *call, const char *path, sky_error *err)
{
    const sky_model_file *file = sky_model_file_get(&call->workspace->project, sky_str_of(path), err);
    for (size_t i = 0; file && i < SKY_MODEL_MAX_FLAWS && file->flaws[i]; i++)
        sky_warn(call->warnings, "", "%s", file->flaws[i]);
    return file;
}

/* asset_info */

void sky_describe_model(sky_call *call, const char *path)
{
    sky_arena *arena = call->arena;
    sky_error problem;
    const sky_model_file *file = read_model(call, path, &problem);
    if (!file) {
        sky_warn_of(call, "", &problem);
        return;
    }
    sky_json *json = measure(call, sky_json_add(call->json, "model", sky_json_object(arena)), &file->whole);
    sky_json_add(json, "rigged", sky_json_bool(arena, file->rigged));
    sky_add_count(call, json, "clips", file->library.clip_count);
    sky_add_count(call, json, "images", file->texture_count);
    sky_json *parts = sky_json_add(json, "parts", sky_json_array(arena));
    for (size_t i = 0; i < file->part_count; i++) {
        sky_json *part = sky_json_push(parts, sky_json_object(arena));
        sky_json_add(part, "name", sky_json_text(arena, file->parts[i].name));
        sky_add_count(call, measure(call, part, &file->alone[i]), "levels",
                      (size_t)file->parts[i].level_count);
    }
    if (file->whole.library)
        sky_describe_library(call, file->whole.library);
}

void sky_describe_image(sky_call *call, const char *path)
{
    sky_error problem;
    const sky_texture *image = sky_texture_get(&call->workspace->project, sky_str_of(path), &problem);
    if (!image) {
        sky_warn_of(call, "", &problem);
        return;
    }
    sky_json *json = sky_json_add(call->json, "image", sky_json_object(call->arena));
    sky_add_count(call, json, "width", (size_t)image->width);
    sky_add_count(call, json, "height", (size_t)image->height);
    sky_json_add(json, "alpha", sky_json_bool(call->arena, image->has_alpha));
    sky_json_add(json, "hdr", sky_json_bool(call->arena, image->format == SKY_TEXELS_FLOAT));
}

/* asset_import */

/* What a part needs in a project. All is worked out first, since staging a file ends the loan of the model.
 */
typedef struct part_plan {
    const char *name, *mesh;
    const char *material_path; /* "" for a part without a surface */
    sky_json *material;
} part_plan;

typedef struct model_plan {
    const char *path;
    part_plan *parts;
    size_t part_count;
    bool is_animated;
} model_plan;

static sky_json *material_json(sky_arena *arena, const sky_model_surface *surface, const char *part)
{
    sky_material material = sky_material_default();
    material.color = surface->color;
    material.emissive = surface->emissive;
    material.metallic = surface->metallic;
    material.roughness = surface->roughness;
    material.alpha_cutoff = surface->alpha_cutoff;
    material.double_sided = surface->double_sided;
    material.unlit = surface->unlit;

    sky_json *images = sky_json_object(arena);
    for (int map = 0; map < SKY_MODEL_MAP_COUNT; map++) {
        const char *field = sky_model_map_names[map];
        if (sky_model_surface_map(surface, map))
            sky_json_add(images, field, sky_json_text(arena, sky_arena_printf(arena, "%s.%s", part, field)));
    }
    return sky_json_merge(arena, sky_material_to_json(arena, &material), images);
}

static part_plan plan_part(sky_arena *arena, const char *path, const sky_model_part *part, bool is_all)
{
    const char *address = sky_arena_printf(arena, "%s#%s", path, part->name);
    part_plan plan = {sky_arena_text(arena, sky_str_of(part->name)),
                      sky_arena_printf(arena, "asset:%s", is_all ? path : address), ""};
    if (part->surface) {
        plan.material_path =
            sky_arena_printf(arena, "%s%s%s.mat.json", path, is_all ? "" : ".", is_all ? "" : plan.name);
        plan.material = material_json(arena, part->surface, address);
    }
    return plan;
}

/* {mesh: {mesh, material}} */
static sky_json *components_of(sky_arena *arena, const part_plan *plan)
{
    sky_json *components = sky_json_object(arena),
             *mesh = sky_json_add(components, "mesh", sky_json_object(arena));
    sky_json_add(mesh, "mesh", sky_json_text(arena, plan->mesh));
    if (plan->material)
        sky_json_add(mesh, "material", sky_json_text(arena, plan->material_path));
    return components;
}

static sky_json *node_json(sky_arena *arena, size_t pid, sky_str name)
{
    sky_json *node = sky_json_object(arena);
    sky_json_add(node, "pid", sky_json_uint(arena, pid));
    sky_json_add(node, "name", sky_json_string(arena, name));
    return node;
}

/* The components of the whole, which may be those of its one part. */
static sky_json *with_animator(sky_arena *arena, sky_json *components, const model_plan *model)
{
    if (model->is_animated)
        sky_json_add(components, "animator", sky_json_object(arena));
    return components;
}

static sky_json *prefab_json(sky_arena *arena, const model_plan *model)
{
    const char *path = model->path, *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const sky_str name = {start, (size_t)(strrchr(path, '.') - start)};
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "format", sky_json_text(arena, SKY_PREFAB_FORMAT));
    sky_json_add(json, "version", sky_json_uint(arena, SKY_PREFAB_VERSION));
    sky_json_add(json, "name", sky_json_string(arena, name));
    sky_json *root = sky_json_add(json, "root", node_json(arena, 1, name));
    if (model->is_animated)
        sky_json_add(root, "components", with_animator(arena, sky_json_object(arena), model));
    sky_json *children = sky_json_add(root, "children", sky_json_array(arena));
    const part_plan *plans = model->parts;
    for (size_t i = 0; i < model->part_count; i++) {
        sky_json *child = sky_json_push(children, node_json(arena, 2 + i, sky_str_of(plans[i].name)));
        sky_json_add(child, "components", components_of(arena, &plans[i]));
    }
    return json;
}

/* A file that is there may have been edited since, so it stays. */
static bool write_new(sky_call *call, const char *path, const sky_json *json, sky_error *err)
{
    sky_project *project = &call->workspace->project;
    sky_file_status status;
    if (call->arena->failed)
        return sky_fail_memory(err);
    if (!sky_project_status(project, sky_str_of(path), &status, err))
        return false;
    if (status.kind != SKY_FILE_ABSENT) {
        sky_say_item(call, "kept %s; delete it and import again to have it made anew", path);
        return true;
    }
    sky_say_item(call, "wrote %s", path);
    return sky_document_write(project, path, json, err);
}

static bool place(sky_call *call, sky_entity *entity, sky_error *err)
{
    sky_transform *transform = entity ? sky_entity_edit_transform(call->scene, entity, err) : NULL;
    if (!transform)
        return false;
    transform->position = sky_arg_vec3(call, "position");
    sky_add_count(call, call->json, "entity", entity->id);
    sky_say(call, "created %s", sky_entity_title(call, entity));
    return true;
}

static bool offer_as_one(sky_call *call, const model_plan *model, sky_str name, sky_error *err)
{
    const part_plan *plan = model->parts;
    if (plan->material)
        sky_json_add(call->json, "material", sky_json_text(call->arena, plan->material_path));
    if (name.size == 0)
        return true;
    sky_json *record = sky_json_object(call->arena);
    sky_json_add(record, "components", with_animator(call->arena, components_of(call->arena, plan), model));
    if (call->arena->failed)
        return sky_fail_memory(err);
    sky_entity *entity = sky_entity_create(call->scene, name, err);
    return place(call, entity, err) && sky_entity_patch(call->scene, entity, record, NULL, err);
}

static void warn_of_absent_parts(sky_call *call, const sky_prefab *prefab, const part_plan *plans,
                                 size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *ending = sky_arena_printf(call->arena, "#%s\"", plans[i].name);
        if (!strstr(sky_string_text(prefab->text), ending))
            sky_warn(call->warnings, "", "%s has no entity for %s", sky_string_text(prefab->source),
                     plans[i].mesh);
    }
}

static bool offer_as_prefab(sky_call *call, const model_plan *model, sky_str name, sky_error *err)
{
    const char *path = sky_arena_printf(call->arena, "%s.prefab.json", model->path);
    sky_json_add(call->json, "prefab", sky_json_text(call->arena, path));
    if (!write_new(call, path, prefab_json(call->arena, model), err))
        return false;
    sky_prefab *prefab = sky_prefab_load(call->scene, sky_str_of(path), call->warnings, err);
    if (!prefab)
        return false;
    warn_of_absent_parts(call, prefab, model->parts, model->part_count);
    bool ok =
        name.size == 0 || place(call, sky_prefab_instantiate(call->scene, prefab, name, NULL, err), err);
    sky_prefab_free(prefab);
    return ok;
}

static bool knows_animators(const sky_call *call)
{
    const sky_component_set *set = call->scene->components;
    for (size_t i = 0; i < set->count; i++)
        if (strcmp(set->defs[i]->name, "animator") == 0)
            return true;
    return false;
}

static bool offer_mesh(sky_call *call, const model_plan *model, sky_error *err)
{
    const sky_str name = sky_arg_string(call, "create_entity");
    if (model->part_count == 0 && name.size > 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "create_entity needs a mesh, and %s has only clips",
                      model->path);
        return sky_hint(err, "import it without, and name it as an animator's library");
    }
    if (model->part_count == 0)
        return true;
    sky_json_add(call->json, "mesh",
                 sky_json_text(call->arena, sky_arena_printf(call->arena, "asset:%s", model->path)));
    sky_add_count(call, call->json, "parts", model->part_count);
    for (const part_plan *part = model->parts; part < model->parts + model->part_count; part++)
        if (part->material && !write_new(call, part->material_path, part->material, err))
            return false;
    return model->part_count == 1 ? offer_as_one(call, model, name, err)
                                  : offer_as_prefab(call, model, name, err);
}

bool sky_import_model_asset(sky_call *call, const char *path, sky_error *err)
{
    assert(path);
    const sky_model_file *file = read_model(call, path, err);
    if (!file)
        return false;
    const size_t count = file->part_count;
    const model_plan model = {path, sky_arena_array(call->arena, part_plan, count + 1), count,
                              file->library.clip_count > 0 && knows_animators(call)};
    if (!model.parts)
        return sky_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        model.parts[i] = plan_part(call->arena, path, &file->parts[i], count == 1);
    if (count > 0)
        sky_say(call, "the mesh asset:%s has %s in %s", path,
                sky_counted(call, triangles_in(&file->whole), "triangle", "triangles"),
                sky_counted(call, count, "part", "parts"));
    return (!file->whole.library || sky_import_library(call, path, file->whole.library, err)) &&
           offer_mesh(call, &model, err);
}
