/* Showing how instances differ from their prefabs, and ending the difference either way. Their rows are in
 * prefab_tools.c. */
#include "scene/prefab/write.h"
#include "tools/describe.h"
#include "tools/prefab_job.h"
#include "tools/workspace.h"

enum { VALUE_WIDTH = 120 };

/* An instance's prefab as its file is now. */
static const sky_prefab *present_prefab(sky_prefab_job *job, const sky_entity *root)
{
    return sky_job_prefab(job, sky_string_str(root->prefab.guid), sky_string_str(root->prefab.source));
}

/* Sets an instance beside the prefab as it last saw it. */
static bool open_instance(sky_prefab_job *job, sky_entity *root, sky_pairing pairing, sky_instance *instance)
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

/* prefab_overrides */

static const char *summary_of(sky_call *call, const sky_entity *root, sky_differences found)
{
    return sky_arena_printf(
        call->arena, "%s, from %s: %s, %zu removed, %zu added", sky_entity_title(call, root),
        sky_excerpt(call, sky_string_str(root->prefab.source)),
        root->prefab.baseline ? sky_counted(call, sky_size_of(found.overrides), "override", "overrides")
                              : "the prefab did not load",
        sky_size_of(found.removed), sky_size_of(found.added));
}

static sky_json *identify(sky_call *call, sky_json *object, const sky_entity *root, sky_differences found)
{
    sky_add_count(call, object, "instance", root->id);
    sky_add_string(call, object, "name", root->name);
    sky_add_string(call, object, "source", root->prefab.source);
    sky_add_count(call, object, "override_count", sky_size_of(found.overrides));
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

static void say_differences(sky_call *call, const sky_instance *instance, sky_differences found)
{
    size_t unlisted = sky_count_differences(found);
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

static bool show_instance(sky_prefab_job *job)
{
    sky_call *call = job->call;
    sky_entity *root = sky_job_root_argument(job);
    sky_instance instance;
    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
        return false;
    sky_differences found = sky_differences_of(call, &instance, true);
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

static bool list_instance(sky_prefab_job *job, sky_entity *root, sky_json *list, size_t *unlisted)
{
    sky_call *call = job->call;
    sky_instance instance;
    sky_differences found = {0};
    if (root->prefab.baseline) {
        if (!open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
            return false;
        found = sky_differences_of(call, &instance, false);
    }
    sky_json *item = sky_json_push(list, identify(call, sky_json_object(call->arena), root, found));
    sky_add_count(call, item, "removed", sky_size_of(found.removed));
    sky_add_count(call, item, "added", sky_size_of(found.added));
    *unlisted += call->list_is_full || !sky_say_item(call, "%s", summary_of(call, root, found));
    return true;
}

SKY_PREFAB_TOOL(prefab_overrides)
{
    sky_call *call = job->call;
    if (sky_arg_entity(call, "entity"))
        return show_instance(job);
    const sky_prefab *only = NULL;
    if (sky_arg_string(call, "prefab").size && !(only = sky_job_prefab_argument(job)))
        return false;

    size_t total = 0, unlisted = 0, offset = (size_t)sky_arg_int(call, "offset");
    sky_json *list = sky_json_add(call->json, "instances", sky_json_array(call->arena));
    SKY_SCENE_EACH(each, call->scene)
        if (each->prefab.instance == each->id && (!only || each->prefab.source == only->source) &&
            total++ >= offset && !list_instance(job, each, list, &unlisted))
            return false;
    sky_add_count(call, call->json, "total", total);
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
    if (wanted.size && !sky_size_of(parted.chosen))
        sky_warn(call->warnings, "", "%s does not override %s; prefab_overrides lists what differs",
                 sky_entity_title(call, member ? member : instance->parts[0].member),
                 sky_excerpt(call, wanted));
    return parted;
}

SKY_PREFAB_TOOL(prefab_revert)
{
    sky_call *call = job->call;
    sky_entity *root = sky_job_root_argument(job);
    sky_instance instance;
    const sky_prefab *prefab = NULL;
    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance) ||
        !(prefab = present_prefab(job, root)))
        return false;

    bool all = sky_arg_bool(call, "all"), whole = all && !sky_arg_string(call, "property").size;
    selection parted = select_overrides(call, &instance, all ? NULL : sky_arg_entity(call, "entity"));
    const sky_json *removed = sky_instance_removed(call->arena, &instance);
    size_t reverted = sky_size_of(parted.chosen) + (whole ? sky_size_of(removed) : 0);
    if (call->arena->failed)
        return sky_fail_memory(job->err);
    if (whole && !(open_instance(job, root, SKY_PAIR_ANYWHERE, &instance) &&
                   sky_instance_forget_dormant(call->scene, root, job->err)))
        return false;
    if (!sky_instance_update(&instance, prefab, parted.others, whole ? NULL : removed, call->warnings,
                             job->err))
        return false;

    sky_add_count(call, call->json, "reverted", reverted);
    sky_add_count(call, call->json, "remaining", sky_size_of(parted.others));
    sky_add_count(call, call->json, "instance", root->id);
    sky_label(call, "Revert %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "reverted %s of %s; %s left", sky_counted(call, reverted, "difference", "differences"),
            sky_entity_title(call, root),
            sky_counted(call, sky_size_of(parted.others), "override is", "overrides are"));
    return true;
}

static bool apply_property(sky_prefab_job *job, const sky_instance *instance, const sky_entity *member,
                           sky_str path, size_t *applied)
{
    sky_call *call = job->call;
    const sky_json *chosen = select_overrides(call, instance, member).chosen;
    sky_buf text = {0};
    *applied = sky_size_of(chosen);
    return !*applied ||
           sky_job_write(job, path, &text,
                         sky_prefab_write_overrides(call->arena, instance, chosen, &text, job->err));
}

static bool apply_everything(sky_prefab_job *job, const sky_instance *instance, sky_str path, size_t *applied)
{
    sky_call *call = job->call;
    sky_entity *root = instance->parts[0].member;
    sky_instance loose;
    sky_buf text = {0};
    *applied = sky_count_differences(sky_differences_of(call, instance, false));
    return !*applied || (open_instance(job, root, SKY_PAIR_ANYWHERE, &loose) &&
                         sky_job_write(job, path, &text,
                                       sky_prefab_write_instance(call->arena, &loose, &text, job->err)) &&
                         sky_prefab_link_tree(call->arena, call->scene, job->written, root, job->err));
}

/* Brings the instances up to the file, wherever it now lies, so that another's changes to it stay. */
static bool catch_up(sky_prefab_job *job, const sky_entity *root, const sky_prefab *prefab, size_t *updated)
{
    sky_call *call = job->call;
    sky_str known_path = sky_str_of(sky_arena_text(call->arena, sky_string_str(root->prefab.source)));
    size_t moved = 0;
    if (call->arena->failed)
        return sky_fail_memory(job->err);
    return sky_instances_repoint(call->scene, known_path, sky_string_str(prefab->source),
                                 sky_string_str(prefab->guid), &moved, job->err) &&
           sky_instances_follow(call->scene, prefab, updated, call->warnings, job->err);
}

SKY_PREFAB_TOOL(prefab_apply)
{
    sky_call *call = job->call;
    if (!sky_workspace_check_editing(call->workspace, "prefab_apply", job->err))
        return false;
    sky_entity *root = sky_job_root_argument(job);
    sky_instance instance;
    const sky_prefab *prefab = NULL;
    const sky_entity *member = sky_arg_entity(call, "entity"); /* before catching up can remove it */
    size_t caught_up = 0, applied = 0, updated = 0;

    if (!root || !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance) ||
        !(prefab = present_prefab(job, root)) || !catch_up(job, root, prefab, &caught_up) ||
        !open_instance(job, root, SKY_PAIR_IN_PLACE, &instance))
        return false;
    bool everything = !sky_arg_string(call, "property").size;
    sky_str path = sky_string_str(prefab->source);
    if (!(everything ? apply_everything(job, &instance, path, &applied)
                     : apply_property(job, &instance, member, path, &applied)))
        return false;
    if (applied && !sky_instances_follow(call->scene, job->written, &updated, call->warnings, job->err))
        return false;

    updated = applied ? updated + everything : caught_up;
    sky_add_string(call, call->json, "prefab", prefab->source);
    sky_add_count(call, call->json, "applied", applied);
    sky_add_count(call, call->json, "instances_updated", updated);
    if (!call->warnings->count) /* else the dispatcher adds them */
        sky_json_add(call->json, "warnings", sky_json_array(call->arena));
    sky_label(call, "Apply %s to its prefab", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "wrote %s to %s, and updated %s", sky_counted(call, applied, "difference", "differences"),
            sky_string_text(prefab->source), sky_counted(call, updated, "instance", "instances"));
    return true;
}
