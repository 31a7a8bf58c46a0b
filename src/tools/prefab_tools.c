/* Making prefabs, placing them, and linking entities to them. */
#include <inttypes.h>

#include "assets/catalog.h"
#include "render/raycast.h"
#include "scene/prefab/write.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/prefab_job.h"

/* prefab_create */

static bool write_meta(sky_call *call, const char *path, sky_error *err)
{
    sky_meta meta;
    if (!sky_meta_read(call->scene->project, call->arena, path, &meta, err))
        return false;
    /* A prefab that has moved away from this path took the path's guid with it. */
    if (!meta.file && !sky_asset_settle_guid(call->scene->project, path, &meta.guid, err))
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
static bool write_tree(sky_prefab_job *job, sky_entity *top, const char *path, const sky_prefab *former)
{
    sky_call *call = job->call;
    sky_instance paired;
    sky_pairing pairing = is_instance_of(top, former) ? SKY_PAIR_ANYWHERE : SKY_PAIR_BY_NAME;
    if (former && !sky_instance_pair(&paired, call->arena, call->scene, former, top, pairing, job->err))
        return false;
    if (is_instance_of(top, former) && top->prefab.baseline != former->text)
        sky_warn(call->warnings, "",
                 "%s had changed since this instance took it, and those changes are replaced; "
                 "prefab_apply would have kept them",
                 path);
    sky_buf text = {0};
    return sky_job_write(
        job, sky_str_of(path), &text,
        sky_prefab_write_tree(call->arena, call->scene, top, former ? &paired : NULL, &text, job->err));
}

SKY_PREFAB_TOOL(prefab_create)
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
    const sky_prefab *former = sky_job_prefab(job, sky_str_of(""), sky_str_of(path));
    if (!former && err->code == SKY_ERR_OUT_OF_MEMORY)
        return false;
    if (!former && err->code == SKY_ERR_INVALID_PREFAB)
        sky_warn(call->warnings, "", "this replaces a file that did not load: %s", err->message);

    bool link = sky_arg_bool(call, "link");
    size_t unlinked = 0, updated = 0;
    if (!write_meta(call, path, err) || !write_tree(job, top, path, former) ||
        (link && !sky_prefab_link_tree(call->arena, call->scene, job->written, top, err)) ||
        (!link && is_instance_of(top, former) && !sky_instance_unlink(call->scene, top, &unlinked, err)) ||
        !sky_instances_follow(call->scene, job->written, &updated, call->warnings, err))
        return false;

    sky_add_string(call, call->json, "path", job->written->source);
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

SKY_PREFAB_TOOL(prefab_instantiate)
{
    sky_call *call = job->call;
    const sky_prefab *prefab = sky_job_prefab_argument(job);
    sky_entity *root = prefab ? sky_prefab_instantiate(call->scene, prefab, sky_arg_string(call, "name"),
                                                       sky_arg_entity(call, "parent"), job->err)
                              : NULL;
    if (!root || !place(call, root, job->err) ||
        (sky_arg_bool(call, "on_surface") && !rest(call, root, job->err)))
        return false;

    sky_add_count(call, call->json, "entity", root->id);
    sky_label(call, "Place %s", sky_excerpt(call, sky_string_str(root->name)));
    sky_say(call, "placed %s", sky_entity_line(call, root));
    if (root->first_child)
        sky_say(call, "with %s, from #%" PRIu64 " on",
                sky_counted(call, prefab->nodes->count - 1, "descendant", "descendants"),
                root->first_child->id);
    return true;
}

/* prefab_unpack and prefab_relink */

SKY_PREFAB_TOOL(prefab_unpack)
{
    sky_call *call = job->call;
    sky_entity *root = sky_job_root_argument(job);
    size_t unlinked = 0;
    if (root && !root->prefab.baseline)
        sky_warn(call->warnings, sky_entity_title(call, root),
                 "its prefab did not load, so it is left without its members and their overrides; an undo "
                 "brings them back");
    if (!root || !sky_instance_unlink(call->scene, root, &unlinked, job->err))
        return false;
    sky_add_count(call, call->json, "instance", root->id);
    sky_add_count(call, call->json, "unlinked", unlinked);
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

static bool relink(sky_prefab_job *job, const sky_prefab *prefab, sky_entity *entity)
{
    sky_call *call = job->call;
    sky_instance instance;
    if (!sky_instance_pair(&instance, call->arena, call->scene, prefab, entity, SKY_PAIR_BY_NAME, job->err))
        return false;
    size_t count = sky_count_differences(sky_differences_of(call, &instance, false));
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
    sky_add_count(call, skipped, "entity", entity->id);
    sky_add_string(call, skipped, "name", entity->name);
    sky_add_count(call, skipped, "overrides", count);
    return true;
}

SKY_PREFAB_TOOL(prefab_relink)
{
    sky_call *call = job->call;
    const sky_prefab *prefab = sky_job_prefab_argument(job);
    if (!prefab)
        return false;
    sky_add_string(call, call->json, "prefab", prefab->source);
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
    sky_say(call, "%zu %s to %s, and %zu skipped", sky_size_of(linked),
            sky_arg_bool(call, "dry_run") ? "to link" : "linked", sky_string_text(prefab->source),
            sky_size_of(skipped));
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
     "prefab", SKY_TOOL_EDITS, create_params, .run = sky_prefab_create_tool},
    {"prefab_instantiate", "Place a prefab",
     "Adds an instance of a prefab and tells its root's id. Edit its entities like any others: the scene "
     "saves only what differs, and the rest follows the prefab's file. prefab_overrides, prefab_revert, "
     "prefab_apply and prefab_unpack manage the differences.",
     "prefab", SKY_TOOL_EDITS, instantiate_params, .run = sky_prefab_instantiate_tool},
    {"prefab_overrides", "Compare instances with their prefabs",
     "Lists the scene's prefab instances, and counts how each differs from its prefab. With `entity` it "
     "gives that instance's overridden values, removed members and added entities.",
     "prefab", SKY_TOOL_UNLISTED, overrides_params, .run = sky_prefab_overrides_tool},
    {"prefab_revert", "Take back overrides",
     "Gives an entity of an instance the prefab's values again, as the file has them now. The root keeps "
     "its name and its transform, and entities that were added to the instance stay.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, revert_params, .run = sky_prefab_revert_tool},
    {"prefab_apply", "Write overrides to the prefab",
     "Writes all of an instance's differences to its prefab's file, added and removed entities too, or else "
     "one property of one entity. The other instances follow, and keep their own overrides. An undo "
     "restores the scene, but not the file.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, apply_params, .run = sky_prefab_apply_tool},
    {"prefab_unpack", "Part an instance from its prefab",
     "Turns an instance into ordinary entities, which the scene saves in full and which no longer follow "
     "the prefab.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, unpack_params, .run = sky_prefab_unpack_tool},
    {"prefab_relink", "Link copies to a prefab",
     "Turns ordinary trees of entities into instances of a prefab that they resemble, matching descendants "
     "by name. No value changes: what differs becomes an override.",
     "prefab", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, relink_params, .run = sky_prefab_relink_tool},
};

const sky_tool_family sky_prefab_tools = {tools, SKY_COUNT(tools)};
