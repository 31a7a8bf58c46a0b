#include "scene/prefab/write.h"

#include <inttypes.h>

#include "scene/kept.h"
#include "scene/prefab/instance_build.h"

/* A node in the making. */
typedef struct draft {
    sky_id pid;
    sky_json *json;
} draft;

/* Turns the entities of a tree into nodes. */
typedef struct node_writer {
    sky_arena *arena;
    const sky_scene *scene;
    sky_index drafts; /* by entity id */
    sky_id next_pid, highest_pid;
} node_writer;

static void assign_pid(node_writer *writer, const sky_entity *entity, sky_id pid)
{
    draft *node = sky_arena_copy(writer->arena, &(draft){pid}, sizeof(draft));
    if (!node || !sky_index_put(&writer->drafts, entity->id, node))
        writer->arena->failed = true;
}

static node_writer writer_for_members(sky_arena *arena, const sky_instance *instance)
{
    node_writer writer = {arena, instance->scene, .next_pid = instance->prefab->nodes->next_id};
    SKY_SCENE_EACH(node, instance->prefab->nodes)
        if (instance->parts[node->slot].member)
            assign_pid(&writer, instance->parts[node->slot].member, node->id);
    return writer;
}

/* A link into the tree gives the pid. Any other can only give a name. */
static sky_json *link_to_json(const node_writer *writer, const sky_entity *holder, const sky_link *link)
{
    sky_arena *arena = writer->arena;
    const sky_entity *target = sky_link_sure_target(writer->scene, holder, link);
    const sky_string *name = target ? target->name : link->name;
    if (!name)
        return sky_json_null(arena);
    const draft *inside = target ? sky_index_get(&writer->drafts, target->id) : NULL;
    sky_json *json = sky_json_object(arena);
    if (inside)
        sky_json_add(json, "pid", sky_json_uint(arena, inside->pid));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(name)));
    return json;
}

/* Without its children. */
static sky_json *node_to_json(const node_writer *writer, const sky_entity *entity, sky_id pid)
{
    static const char *const left_out[] = {"id", "parent", "prefab", "lostParent", "pid", "children", NULL};
    sky_arena *arena = writer->arena;
    sky_json *record = sky_entity_to_json(arena, writer->scene, entity), *node = sky_json_object(arena);
    SKY_LINK_EACH(at, entity)
        sky_record_set_link(arena, record, &at, link_to_json(writer, entity, at.link));
    sky_json_add(node, "pid", sky_json_uint(arena, pid));
    SKY_JSON_EACH(member, record)
        if (sky_name_index(left_out, sky_json_key(member)) == SKY_NOT_FOUND)
            sky_kept_add(arena, node, member);
    return node;
}

/* Gives the root's node. Each of the others is among its parent's `children`. */
static sky_json *tree_to_json(node_writer *writer, const sky_entity *top)
{
    assert(top);
    sky_arena *arena = writer->arena;
    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each))
        if (!sky_index_get(&writer->drafts, each->id))
            assign_pid(writer, each, writer->next_pid++);
    if (arena->failed)
        return NULL;

    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each)) {
        draft *node = sky_index_get(&writer->drafts, each->id);
        node->json = node_to_json(writer, each, node->pid);
        writer->highest_pid = SKY_MAX(writer->highest_pid, node->pid);
        if (each->first_child)
            sky_json_add(node->json, "children", sky_json_array(arena));
        const draft *parent = each == top ? NULL : sky_index_get(&writer->drafts, each->parent->id);
        if (parent)
            sky_json_push(sky_json_get(parent->json, "children"), node->json);
    }
    return ((const draft *)sky_index_get(&writer->drafts, top->id))->json;
}

/* Ends the writer. `former` is the prefab that this one replaces, or NULL. */
static bool finish(node_writer *writer, sky_json *root, const sky_prefab *former, sky_buf *text,
                   sky_error *err)
{
    sky_arena *arena = writer->arena;
    sky_json *document = sky_json_object(arena);
    const sky_json *name = former ? sky_given(sky_kept_open(arena, former->text), "name") : NULL;
    sky_json_add(document, "format", sky_json_text(arena, SKY_PREFAB_FORMAT));
    sky_json_add(document, "version", sky_json_uint(arena, SKY_PREFAB_VERSION));
    sky_json_add(document, "name", sky_json_copy(arena, name ? name : sky_json_get(root, "name")));
    /* Other scenes may still override a node that is gone, so its pid stays retired. */
    if (writer->next_pid > writer->highest_pid + 1)
        sky_json_add(document, "nextPid", sky_json_uint(arena, writer->next_pid));
    sky_kept_append(arena, document, former ? former->nodes->kept : NULL);
    sky_json_add(document, "root", root);
    sky_index_free(&writer->drafts);

    sky_json_write_pretty(text, document, 0);
    sky_buf_put(text, '\n');
    return !(arena->failed || text->failed) || sky_fail_memory(err);
}

static bool check_tree(const sky_entity *top, sky_error *err)
{
    for (const sky_entity *each = top; each; each = sky_subtree_next(top, each)) {
        if (each->prefab.instance == each->id && !each->prefab.pid) {
            sky_error_set(err, SKY_ERR_INVALID_PREFAB,
                          "#%" PRIu64 " is an instance of %s, which did not load", each->id,
                          sky_string_text(each->prefab.source));
            return sky_hint(err,
                            "mend that file and load the scene again, or use prefab_unpack on the instance");
        }
    }
    return true;
}

bool sky_prefab_write_tree(sky_arena *arena, const sky_scene *scene, const sky_entity *top,
                           const sky_instance *former, sky_buf *text, sky_error *err)
{
    if (!check_tree(top, err))
        return false;
    node_writer writer =
        former ? writer_for_members(arena, former) : (node_writer){arena, scene, .next_pid = 1};
    sky_json *root = tree_to_json(&writer, top);
    sky_record_set_property(arena, root, sky_str_of("transform.position"),
                            sky_json_floats(arena, (float[3]){0}, 3));
    return finish(&writer, root, former ? former->prefab : NULL, text, err);
}

static void copy_property(sky_arena *arena, sky_json *to, const sky_json *from, sky_str property)
{
    sky_record_set_property(arena, to, property, sky_record_property(from, property));
}

bool sky_prefab_write_instance(sky_arena *arena, const sky_instance *instance, sky_buf *text, sky_error *err)
{
    if (!check_tree(instance->parts[0].member, err))
        return false;
    const sky_scene *nodes = instance->prefab->nodes;
    node_writer writer = writer_for_members(arena, instance);
    sky_json *root = tree_to_json(&writer, instance->parts[0].member);
    const sky_json *former_root = sky_entity_to_json(arena, nodes, nodes->first);
    copy_property(arena, root, former_root, sky_str_of("name"));
    copy_property(arena, root, former_root, sky_str_of("transform"));
    return finish(&writer, root, instance->prefab, text, err);
}

bool sky_prefab_write_overrides(sky_arena *arena, const sky_instance *instance, const sky_json *overrides,
                                sky_buf *text, sky_error *err)
{
    const sky_scene *nodes = instance->prefab->nodes;
    node_writer writer = {arena, nodes, .next_pid = nodes->next_id},
                members = writer_for_members(arena, instance);
    SKY_SCENE_EACH(node, nodes)
        assign_pid(&writer, node, node->id);
    sky_json *root = tree_to_json(&writer, nodes->first);

    SKY_JSON_EACH(override, arena->failed ? NULL : overrides) {
        const sky_entity *node = sky_instance_node(instance, sky_json_get(override, "pid"));
        const draft *changed = sky_index_get(&writer.drafts, node->id);
        copy_property(arena, changed->json,
                      node_to_json(&members, instance->parts[node->slot].member, node->id),
                      sky_json_str(sky_json_get(override, "property")));
    }
    sky_index_free(&members.drafts);
    return finish(&writer, root, instance->prefab, text, err);
}

bool sky_prefab_link_tree(sky_arena *arena, sky_scene *scene, const sky_prefab *prefab, sky_entity *top,
                          sky_error *err)
{
    sky_instance instance;
    if (!sky_instance_start(&instance, arena, scene, prefab, err))
        return false;
    sky_part *part = instance.parts; /* both trees run depth first */
    for (sky_entity *each = top; each; each = sky_subtree_next(top, each))
        part++->member = each;
    return sky_instance_link(&instance, err);
}
