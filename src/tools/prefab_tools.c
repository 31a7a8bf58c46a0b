/* Making prefabs, placing them, and keeping instances and their files in step. */
#include <inttypes.h>

#include "assets/catalog.h"
#include "render/raycast.h"
#include "scene/prefab_write.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { VALUE_WIDTH = 120 };

/* A call, with the prefabs that it has read. */
typedef struct prefab_job {
    sky_call *call;
    sky_prefab_cache prefabs;
    sky_prefab *written; /* the file as the call has written it, or NULL */
    sky_error *err;
} prefab_job;

static bool run_job(bool (*work)(prefab_job *), sky_call *call, sky_error *err)
{
    prefab_job job = {call, .err = err};
    bool ok = work(&job);
    sky_prefab_free(job.written);
    sky_prefab_cache_free(&job.prefabs, call->scene->heap);
    return ok;
}

/* Starts the definition of a tool's handler that takes a job. */
#define PREFAB_TOOL(name) \
    static bool name##_job(prefab_job *job); \
    static bool name(sky_call *call, sky_error *err) \
    { \
        return run_job(name##_job, call, err); \
    } \
    static bool name##_job(prefab_job *job)

static void add_count(sky_call *call, sky_json *object, const char *key, uint64_t count)
{
    sky_json_add(object, key, sky_json_uint(call->arena, count));
}

static void add_string(sky_call *call, sky_json *object, const char *key, const sky_string *string)
{
    sky_json_add(object, key, sky_json_string(call->arena, sky_string_str(string)));
}

static size_t size_of(const sky_json *list)
{
    return list ? list->size : 0;
}

static const sky_prefab *named_prefab(prefab_job *job, sky_str guid, sky_str reference)
{
    return sky_prefab_cached(&job->prefabs, job->call->scene, guid, reference, job->call->warnings, job->err);
}

static const sky_prefab *prefab_argument(prefab_job *job)
{
    return named_prefab(job, sky_str_of(""), sky_arg_string(job->call, "prefab"));
}

/* An instance's prefab as its file is now. */
static const sky_prefab *present_prefab(prefab_job *job, const sky_entity *root)
{
    return named_prefab(job, sky_string_str(root->prefab.guid), sky_string_str(root->prefab.source));
}

static sky_entity *root_argument(prefab_job *job)
{
    const sky_entity *entity = sky_arg_entity(job->call, "entity");
    sky_entity *root = sky_instance_root(entity);
    if (!root) {
        sky_error_set(job->err, SKY_ERR_NOT_LINKED, "%s is not part of a prefab instance",
                      sky_entity_title(job->call, entity));
        sky_error_hint(job->err, "prefab_overrides without arguments lists the instances");
    }
    return root;
}

/* Sets an instance beside the prefab as it last saw it. */
static bool open_instance(prefab_job *job, sky_entity *root, sky_pairing pairing, sky_instance *instance)
{
    sky_call *call = job->call;
    if (!root->prefab.baseline) {
        sky_error_set(job->err, SKY_ERR_NOT_FOUND, "%s, the prefab of %s, did not load with the scene",
                      sky_string_text(root->prefab.source), sky_entity_title(call, root));
        return sky_hint(job->err, "mend that file, save the scene and load it again");
    }
    const sky_prefab *baseline = sky_prefab_baseline(&job->prefabs, call->scene, root, job->err);
    return baseline &&
           sky_instance_pair(instance, call->arena, call->scene, baseline, root, pairing, job->err);
}

/* Stages the text, which it frees, and reads it back as `job->written`. */
static bool write_prefab(prefab_job *job, sky_str path, sky_buf *text, bool complete)
{
    bool ok = complete && sky_call_write_file(job->call, path, sky_buf_str(text), job->err);
    sky_buf_free(text);
    return ok && (job->written = sky_prefab_load(job->call->scene, path, NULL, job->err));
}

/* prefab_create */

static bool write_meta(sky_call *call, const char *path, sky_error *err)
{
    sky_meta meta;
    if (!sky_meta_read(call->scene->project, call->arena, path, &meta, err))
        return false;
    if (sky_arg_given(call, "description"))
        meta.description = sky_arg_string(call, "description").data;
    if (sky_arg_given(call, "tags"))
        meta.tags = sky_arg_json(call, "tags");
    return sky_meta_write(call->scene->project, path, &meta, err);
}

static bool is_instance_of(const sky_entity *entity, const sky_prefab *prefab)
{
    return prefab && entity->prefab.baseline && entity->prefab.source == prefab->source;
}

/* Replacing a prefab keeps the pids of the nodes that stay, since overrides go by them. */
static bool write_tree(prefab_job *job, sky_entity *top, const char *path, const sky_prefab *former)
{
    sky_call *call = job->call;
    sky_instance paired;
    sky_pairing pairing = is_instance_of(top, former) ? SKY_PAIR_ANYWHERE : SKY_PAIR_BY_NAME;
    if (former && !sky_instance_pair(&paired, call->arena, call->scene, former, top, pairing, job->err))
        return false;
    sky_buf text = {0};
    return write_prefab(
        job, sky_str_of(path), &text,
        sky_prefab_write_tree(call->arena, call->scene, top, former ? &paired : NULL, &text, job->err));
}

PREFAB_TOOL(prefab_create)
{
    sky_call *call = job->call;
    sky_error *err = job->err;
    sky_entity *top = sky_arg_entity(call, "entity");
    const char *path = sky_asset_path(call->scene->project, call->arena, sky_arg_string(call, "path"), err);
    if (!path)
        return false;
    if (sky_asset_type_of(sky_str_of(path)) != SKY_ASSET_PREFAB) {
        sky_error_set(err, SKY_ERR_INVALID_PATH, "%s does not end in .prefab.json", path);
        return sky_hint(err, "use a path such as prefabs/lamp.prefab.json");
    }
    const sky_prefab *former = named_prefab(job, sky_str_of(""), sky_str_of(path));
    if (!former && err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;

    bool link = sky_arg_bool(call, "link");
    size_t unlinked = 0, updated = 0;
    if (!write_meta(call, path, err) || !write_tree(job, top, path, former) ||
        (link && !sky_prefab_link_tree(call->arena, call->scene, job->written, top, err)) ||
        (!link && is_instance_of(top, former) && !sky_instance_unlink(call->scene, top, &unlinked, err)) ||
        !sky_instances_follow(call->scene, job->written, &updated, call->warnings, err))
        return false;

    add_string(call, call->json, "path", job->written->source);
    sky_json_add(call->json, "linked", sky_json_bool(call->arena, link));
    sky_label(call, "Make a prefab of %s", sky_excerpt(call, sky_string_str(top->name)));
    sky_say(call, "%s %s with %s", former ? "replaced" : "wrote", path,
            sky_counted(call, job->written->nodes->count, "entity", "entities"));
    if (link)
        sky_say(call, "%s is now an instance of it", sky_entity_title(call, top));
    if (updated)
        sky_say(call, "updated %s", sky_counted(call, updated, "other instance", "other instances"));
    return true;
}

/* prefab_instantiate */

static bool place(sky_call *call, sky_entity *root, sky_error *err)
{
    sky_transform *transform = sky_entity_edit_transform(call->scene, root, err);
    if (!transform)
        return false;
    transform->position = sky_arg_vec3(call, "position");
    transform->scale = sky_vec3_scale(transform->scale, (float)sky_arg_number(call, "scale"));
    if (sky_arg_given(call, "rotation"))
        transform->rotation = sky_arg_vec3(call, "rotation");
    else if (sky_arg_given(call, "yaw"))
        transform->rotation.y = (float)sky_arg_number(call, "yaw");
    return (sky_vec3_is_finite(transform->scale) && sky_vec3_is_finite(transform->rotation)) ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, "the yaw or the scale is too large for a 32-bit float");
}

static bool rest(sky_call *call, sky_entity *root, sky_error *err)
{
    bool rested;
    if (!sky_rest_on_surface(call->scene, root, 0, &rested, err))
        return false;
    if (rested)
        return true;
    sky_error_set(err, SKY_ERR_NO_SURFACE, "there is no mesh below that position to rest on");
    return sky_hint(err, "choose a position above the ground, or leave out on_surface");
}

PREFAB_TOOL(prefab_instantiate)
{
    sky_call *call = job->call;
    const sky_prefab *prefab = prefab_argument(job);
    sky_entity *root = prefab ? sky_prefab_instantiate(call->scene, prefab, sky_arg_string(call, "name"),
                                                       sky_arg_entity(call, "parent"), job->err)
                              : NULL;
    if (!root || !place(call, root, job->err) ||
        (sky_arg_bool(call, "on_surface") && !rest(call, root, job->err)))
        return false;

    add_count(call, call->json, "entity", root->id);
    sky_label(call, "Place %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "placed %s", sky_entity_line(call, root));
    if (root->first_child)
        sky_say(call, "with %s, from #%" PRIu64 " on",
                sky_counted(call, prefab->nodes->count - 1, "descendant", "descendants"),
                root->first_child->id);
    return true;
}

/* prefab_overrides */

typedef struct differences {
    sky_json *overrides, *removed, *added;
} differences;

static differences differences_of(sky_call *call, const sky_instance *instance, bool detailed)
{
    return (differences){sky_instance_overrides(call->arena, instance, detailed),
                         sky_instance_removed(call->arena, instance),
                         sky_instance_added(call->arena, instance)};
}

static size_t count_differences(differences found)
{
    return size_of(found.overrides) + size_of(found.removed) + size_of(found.added);
}

static const char *summary_of(sky_call *call, const sky_entity *root, differences found)
{
    return sky_arena_printf(
        call->arena, "%s, from %s: %s, %zu removed, %zu added", sky_entity_title(call, root),
        sky_excerpt(call, sky_string_str(root->prefab.source)),
        root->prefab.baseline ? sky_counted(call, size_of(found.overrides), "override", "overrides")
                              : "the prefab did not load",
        size_of(found.removed), size_of(found.added));
}

static sky_json *identify(sky_call *call, sky_json *object, const sky_entity *root, differences found)
{
    add_count(call, object, "instance", root->id);
    add_string(call, object, "name", root->name);
    add_string(call, object, "source", root->prefab.source);
    add_count(call, object, "override_count", size_of(found.overrides));
    return object;
}

static const char *value_text(sky_call *call, const sky_json *value)
{
    sky_buf json = {0}, text = {0};
    sky_json_write(&json, value);
    sky_put_excerpt(&text, sky_str_of(sky_call_keep_text(call, &json)), VALUE_WIDTH);
    return sky_call_keep_text(call, &text);
}

/* The entity of a scene that an id in a result names. */
static const sky_entity *entity_at(const sky_scene *scene, const sky_json *id)
{
    sky_id number = 0;
    return sky_json_to_uint64(id, &number) ? sky_scene_get(scene, number) : NULL;
}

static void say_differences(sky_call *call, const sky_instance *instance, differences found)
{
    size_t unlisted = count_differences(found);
    SKY_JSON_EACH(override, found.overrides)
        unlisted -=
            sky_say_item(call, "%s: %s is %s, and %s in the prefab",
                         sky_entity_title(call, entity_at(call->scene, sky_json_get(override, "entity"))),
                         sky_excerpt(call, sky_json_str(sky_json_get(override, "property"))),
                         value_text(call, sky_json_get(override, "value")),
                         value_text(call, sky_json_get(override, "prefab_value")));
    SKY_JSON_EACH(pid, found.removed)
        unlisted -=
            sky_say_item(call, "removed: %s",
                         sky_excerpt(call, sky_string_str(entity_at(instance->prefab->nodes, pid)->name)));
    SKY_JSON_EACH(id, found.added)
        unlisted -= sky_say_item(call, "added: %s", sky_entity_title(call, entity_at(call->scene, id)));
    if (unlisted)
        sky_say(call, "and %zu more", unlisted);
}

static bool show_instance(prefab_job *job)
{
    sky_call *call = job->call;
    sky_entity *root = root_argument(job);
    sky_instance instance;
    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
        return false;
    differences found = differences_of(call, &instance, true);
    if (call->arena->failed)
        return sky_fail_memory(job->err);

    identify(call, call->json, root, found);
    sky_json_add(call->json, "overrides", found.overrides);
    sky_json_add(call->json, "removed", found.removed);
    sky_json_add(call->json, "added", found.added);
    sky_say(call, "%s", summary_of(call, root, found));
    say_differences(call, &instance, found);
    return true;
}

static bool list_instance(prefab_job *job, sky_entity *root, sky_json *list, size_t *unlisted)
{
    sky_call *call = job->call;
    sky_instance instance;
    differences found = {0};
    if (root->prefab.baseline) {
        if (!open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
            return false;
        found = differences_of(call, &instance, false);
    }
    sky_json *item = sky_json_push(list, identify(call, sky_json_object(call->arena), root, found));
    add_count(call, item, "removed", size_of(found.removed));
    add_count(call, item, "added", size_of(found.added));
    *unlisted += call->list_is_full || !sky_say_item(call, "%s", summary_of(call, root, found));
    return true;
}

PREFAB_TOOL(prefab_overrides)
{
    sky_call *call = job->call;
    if (sky_arg_entity(call, "entity"))
        return show_instance(job);
    const sky_prefab *only = NULL;
    if (sky_arg_string(call, "prefab").size && !(only = prefab_argument(job)))
        return false;

    size_t total = 0, unlisted = 0, offset = (size_t)sky_arg_int(call, "offset");
    sky_json *list = sky_json_add(call->json, "instances", sky_json_array(call->arena));
    SKY_SCENE_EACH(each, call->scene)
        if (each->prefab.instance == each->id && (!only || each->prefab.source == only->source) &&
            total++ >= offset && !list_instance(job, each, list, &unlisted))
            return false;
    add_count(call, call->json, "total", total);
    sky_say(call, "%s in all", sky_counted(call, total, "instance", "instances"));
    if (unlisted)
        sky_say(call, "repeat the call with offset %zu to read on", total - unlisted);
    return true;
}

/* prefab_revert and prefab_apply */

/* "light" stands for light.range too, and "" for any property. */
static bool covers(sky_str wanted, sky_str property)
{
    return !wanted.size || (sky_str_starts_with(property, wanted) &&
                            (property.size == wanted.size || property.data[wanted.size] == '.'));
}

typedef struct selection {
    sky_json *chosen, *others;
} selection;

/* Parts an instance's overrides by the argument `property`, and by their member unless that is NULL. */
static selection select_overrides(sky_call *call, const sky_instance *instance, const sky_entity *member)
{
    sky_str wanted = sky_arg_string(call, "property");
    selection parted = {sky_json_array(call->arena), sky_json_array(call->arena)};
    SKY_JSON_EACH(override, sky_instance_overrides(call->arena, instance, false)) {
        sky_id pid = 0;
        bool chosen = sky_json_to_uint64(sky_json_get(override, "pid"), &pid) &&
                      (!member || sky_instance_member(instance, pid) == member) &&
                      covers(wanted, sky_json_str(sky_json_get(override, "property")));
        sky_json_push(chosen ? parted.chosen : parted.others, sky_json_copy(call->arena, override));
    }
    if (wanted.size && !size_of(parted.chosen))
        sky_warn(call->warnings, "", "%s does not override %s; prefab_overrides lists what differs",
                 sky_entity_title(call, member ? member : instance->parts[0].member),
                 sky_excerpt(call, wanted));
    return parted;
}

PREFAB_TOOL(prefab_revert)
{
    sky_call *call = job->call;
    sky_entity *root = root_argument(job);
    sky_instance instance;
    const sky_prefab *prefab = NULL;
    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance) ||
        !(prefab = present_prefab(job, root)))
        return false;

    bool all = sky_arg_bool(call, "all"), whole = all && !sky_arg_string(call, "property").size;
    selection parted = select_overrides(call, &instance, all ? NULL : sky_arg_entity(call, "entity"));
    const sky_json *removed = sky_instance_removed(call->arena, &instance);
    size_t reverted = size_of(parted.chosen) + (whole ? size_of(removed) : 0);
    if (call->arena->failed)
        return sky_fail_memory(job->err);
    if ((whole && !open_instance(job, root, SKY_PAIR_ANYWHERE, &instance)) ||
        (whole && !sky_instance_forget_dormant(call->scene, root, job->err)) ||
        !sky_instance_update(&instance, prefab, parted.others, whole ? NULL : removed, call->warnings,
                             job->err))
        return false;

    add_count(call, call->json, "reverted", reverted);
    add_count(call, call->json, "remaining", size_of(parted.others));
    add_count(call, call->json, "instance", root->id);
    sky_label(call, "Revert %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "reverted %s of %s; %s left", sky_counted(call, reverted, "difference", "differences"),
            sky_entity_title(call, root),
            sky_counted(call, size_of(parted.others), "override is", "overrides are"));
    return true;
}

static bool apply_property(prefab_job *job, const sky_instance *instance, sky_str path, size_t *applied)
{
    sky_call *call = job->call;
    const sky_json *chosen = select_overrides(call, instance, sky_arg_entity(call, "entity")).chosen;
    sky_buf text = {0};
    *applied = size_of(chosen);
    return !*applied ||
           write_prefab(job, path, &text,
                        sky_prefab_write_overrides(call->arena, instance, chosen, &text, job->err));
}

static bool apply_everything(prefab_job *job, const sky_instance *instance, sky_str path, size_t *applied)
{
    sky_call *call = job->call;
    sky_entity *root = instance->parts[0].member;
    sky_instance loose;
    sky_buf text = {0};
    *applied = count_differences(differences_of(call, instance, false));
    return !*applied ||
           (open_instance(job, root, SKY_PAIR_ANYWHERE, &loose) &&
            write_prefab(job, path, &text, sky_prefab_write_instance(call->arena, &loose, &text, job->err)) &&
            sky_prefab_link_tree(call->arena, call->scene, job->written, root, job->err));
}

PREFAB_TOOL(prefab_apply)
{
    sky_call *call = job->call;
    if (!sky_workspace_check_editing(call->workspace, "prefab_apply", job->err))
        return false;
    sky_entity *root = root_argument(job);
    sky_instance instance;
    const sky_prefab *prefab = NULL;
    size_t caught_up = 0, applied = 0, updated = 0;

    /* The instances catch up with the file first, so that what someone else has changed in it stays. */
    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance) ||
        !(prefab = present_prefab(job, root)) ||
        !sky_instances_follow(call->scene, prefab, &caught_up, call->warnings, job->err) ||
        !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
        return false;
    bool everything = !sky_arg_string(call, "property").size;
    if (!(everything ? apply_everything : apply_property)(job, &instance, sky_string_str(prefab->source),
                                                          &applied))
        return false;
    if (applied && !sky_instances_follow(call->scene, job->written, &updated, call->warnings, job->err))
        return false;

    updated = applied ? updated + everything : caught_up;
    add_string(call, call->json, "prefab", prefab->source);
    add_count(call, call->json, "applied", applied);
    add_count(call, call->json, "instances_updated", updated);
    if (!call->warnings->count) /* else the dispatcher adds them */
        sky_json_add(call->json, "warnings", sky_json_array(call->arena));
    sky_label(call, "Apply %s to its prefab", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "wrote %s to %s, and updated %s", sky_counted(call, applied, "difference", "differences"),
            sky_string_text(prefab->source), sky_counted(call, updated, "instance", "instances"));
    return true;
}

/* prefab_unpack and prefab_relink */

PREFAB_TOOL(prefab_unpack)
{
    sky_call *call = job->call;
    sky_entity *root = root_argument(job);
    size_t unlinked = 0;
    if (!root || !sky_instance_unlink(call->scene, root, &unlinked, job->err))
        return false;
    add_count(call, call->json, "instance", root->id);
    add_count(call, call->json, "unlinked", unlinked);
    sky_label(call, "Unpack %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "unpacked %s into %s", sky_entity_title(call, root),
            sky_counted(call, unlinked, "ordinary entity", "ordinary entities"));
    return true;
}

/* Whether a search of the whole scene should even compare them. */
static bool resembles(const sky_entity *entity, const sky_prefab *prefab)
{
    const sky_entity *root = prefab->nodes->first;
    const sky_component_set *set = prefab->nodes->components;
    for (size_t i = 0; i < set->count; i++)
        if (!sky_entity_component(entity, set->defs[i]) != !sky_entity_component(root, set->defs[i]))
            return false;
    return entity->first_child ? root->first_child && entity->first_child->name == root->first_child->name
                               : !root->first_child;
}

static bool relink(prefab_job *job, const sky_prefab *prefab, sky_entity *entity)
{
    sky_call *call = job->call;
    sky_instance instance;
    if (!sky_instance_pair(&instance, call->arena, call->scene, prefab, entity, SKY_PAIR_BY_NAME, job->err))
        return false;
    size_t count = count_differences(differences_of(call, &instance, false));
    bool fits = count <= (size_t)sky_arg_int(call, "max_overrides"), dry = sky_arg_bool(call, "dry_run");
    sky_say_item(call, "%s %s, which has %s",
                 !fits ? "skipped"
                 : dry ? "would link"
                       : "linked",
                 sky_entity_title(call, entity), sky_counted(call, count, "difference", "differences"));
    if (fits) {
        sky_json_push(sky_json_get(call->json, "linked"), sky_json_uint(call->arena, entity->id));
        return dry || sky_instance_link(&instance, job->err);
    }
    sky_json *skipped = sky_json_push(sky_json_get(call->json, "skipped"), sky_json_object(call->arena));
    add_count(call, skipped, "entity", entity->id);
    add_string(call, skipped, "name", entity->name);
    add_count(call, skipped, "overrides", count);
    return true;
}

PREFAB_TOOL(prefab_relink)
{
    sky_call *call = job->call;
    const sky_prefab *prefab = prefab_argument(job);
    if (!prefab)
        return false;
    add_string(call, call->json, "prefab", prefab->source);
    const sky_json *linked = sky_json_add(call->json, "linked", sky_json_array(call->arena));
    const sky_json *skipped = sky_json_add(call->json, "skipped", sky_json_array(call->arena));
    sky_json_add(call->json, "dry_run", sky_json_bool(call->arena, sky_arg_bool(call, "dry_run")));

    sky_entity_list named = sky_arg_entities(call, "entities");
    for (size_t i = 0; i < named.count; i++) {
        if (sky_instance_root(named.items[i]))
            sky_warn(call->warnings, sky_entity_title(call, named.items[i]),
                     "it is part of an instance already; prefab_unpack frees it");
        else if (!relink(job, prefab, named.items[i]))
            return false;
    }
    SKY_EACH(each, sky_arg_given(call, "entities") ? NULL : call->scene->first)
        if (!sky_instance_root(each) && resembles(each, prefab) && !relink(job, prefab, each))
            return false;

    sky_label(call, "Link copies of %s", sky_excerpt(call, sky_string_str(prefab->source)));
    sky_say(call, "%zu %s to %s, and %zu skipped", size_of(linked),
            sky_arg_bool(call, "dry_run") ? "to link" : "linked", sky_string_text(prefab->source),
            size_of(skipped));
    return true;
}

#define PREFAB_PARAM \
    { \
        "prefab", SKY_ARG_STRING, "The prefab's path, or `guid:` and its guid.", .required = true \
    }
#define MEMBER_PARAM \
    { \
        "entity", SKY_ARG_ENTITY, "The id or name of an instance's root or of a member.", .required = true \
    }

static const sky_param create_params[] = {
    {"entity", SKY_ARG_ENTITY, "The id or name of the entity at the top of the tree.", .required = true},
    {"path", SKY_ARG_STRING, "The file to write, such as `prefabs/lamp.prefab.json`.", .required = true},
    {"description", SKY_ARG_STRING, "What it is, for asset_list."},
    {"tags", SKY_ARG_STRING, "Labels to find the file by.", .list = true},
    {"link", SKY_ARG_BOOL, "Makes the tree itself an instance of the new prefab.", .fallback = true},
    {0},
};

static const sky_param instantiate_params[] = {
    PREFAB_PARAM,
    {"position", SKY_ARG_VEC3, "[x, y, z] in meters, relative to the parent; +Y is up."},
    {"yaw", SKY_ARG_NUMBER, "Degrees about +Y, in place of the prefab's own yaw."},
    {"rotation", SKY_ARG_VEC3, "[pitch, yaw, roll] in degrees. Wins over `yaw`."},
    {"scale", SKY_ARG_NUMBER, "Multiplies the prefab's own scale.", .fallback = 1},
    {"parent", SKY_ARG_ENTITY, "The id or name of the entity to put it under."},
    {"name", SKY_ARG_STRING, "The root's name. Default: its name in the prefab."},
    {"on_surface", SKY_ARG_BOOL, "Moves it up or down until it rests on the mesh below."},
    {0},
};

static const sky_param overrides_params[] = {
    {"entity", SKY_ARG_ENTITY,
     "The id or name of an instance's root or of a member, to list its differences."},
    {"prefab", SKY_ARG_STRING, "Lists only the instances of this prefab."},
    {"offset", SKY_ARG_INTEGER, "How many instances to skip.", .max = INFINITY},
    {0},
};

static const sky_param revert_params[] = {
    MEMBER_PARAM,
    {"property", SKY_ARG_STRING, "Only this one, such as `light.range`, `light`, `vars.hp` or `tags`."},
    {"all", SKY_ARG_BOOL, "Takes in the whole instance. Without `property`, removed members come back too."},
    {0},
};

static const sky_param apply_params[] = {
    MEMBER_PARAM,
    {"property", SKY_ARG_STRING,
     "Only this one of the entity's, such as `light.range`, `light` or `vars.hp`."},
    {0},
};

static const sky_param unpack_params[] = {MEMBER_PARAM, {0}};

static const sky_param relink_params[] = {
    PREFAB_PARAM,
    {"entities", SKY_ARG_ENTITY, "The tops of the trees to link. Default: all that look like the prefab.",
     .list = true},
    {"max_overrides", SKY_ARG_INTEGER, "How many differences a tree may have.", .max = INFINITY},
    {"dry_run", SKY_ARG_BOOL, "Only tells what it would link."},
    {0},
};

static const sky_tool tools[] = {
    {"prefab_create", "Make a prefab",
     "Saves an entity and its descendants as a prefab: a file that prefab_instantiate, scatter and a "
     "script's spawn(\"prefab:PATH\") make copies of. It replaces a prefab at that path, whose instances "
     "follow. prefab_apply writes later changes of an instance back to the file.",
     "prefab", SKY_TOOL_EDITS, create_params, .run = prefab_create},
    {"prefab_instantiate", "Place a prefab",
     "Adds an instance of a prefab and tells its root's id. Edit its entities like any others: the scene "
     "saves only what differs, and the rest follows the prefab's file. prefab_overrides, prefab_revert, "
     "prefab_apply and prefab_unpack manage the differences.",
     "prefab", SKY_TOOL_EDITS, instantiate_params, .run = prefab_instantiate},
    {"prefab_overrides", "Compare instances with their prefabs",
     "Lists the scene's prefab instances, and counts how each differs from its prefab. With `entity` it "
     "gives that instance's overridden values, removed members and added entities.",
     "prefab", SKY_TOOL_UNLISTED, overrides_params, .run = prefab_overrides},
    {"prefab_revert", "Take back overrides",
     "Gives an entity of an instance the prefab's values again, as the file has them now. The root keeps "
     "its name and its transform, and entities that were added to the instance stay.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, revert_params, .run = prefab_revert},
    {"prefab_apply", "Write overrides to the prefab",
     "Writes all of an instance's differences to its prefab's file, added and removed entities too, or else "
     "one property of one entity. The other instances follow, and keep their own overrides. An undo "
     "restores the scene, but not the file.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, apply_params, .run = prefab_apply},
    {"prefab_unpack", "Part an instance from its prefab",
     "Turns an instance into ordinary entities, which the scene saves in full and which no longer follow "
     "the prefab.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, unpack_params, .run = prefab_unpack},
    {"prefab_relink", "Link copies to a prefab",
     "Turns ordinary trees of entities into instances of a prefab that they resemble, matching descendants "
     "by name. No value changes: what differs becomes an override.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, relink_params, .run = prefab_relink},
};

const sky_tool_family sky_prefab_tools = {tools, SKY_COUNT(tools)};
