/* Making members from nodes. */
#include "scene/prefab/instance_build.h"

#include "base/utf8.h"
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/kept.h"

enum { MAX_QUOTED = 100 };

bool sky_instance_start(sky_instance *instance, sky_arena *arena, sky_scene *scene, const sky_prefab *prefab,
                        sky_error *err)
{
    *instance = (sky_instance){scene, prefab, sky_arena_array(arena, sky_part, prefab->nodes->count)};
    return instance->parts || sky_fail_memory(err);
}

const sky_entity *sky_instance_node(const sky_instance *instance, const sky_json *pid)
{
    sky_id id;
    return sky_json_to_uint64(pid, &id) ? sky_scene_get(instance->prefab->nodes, id) : NULL;
}

void sky_instance_mark_removed(const sky_instance *instance, const sky_json *removed)
{
    SKY_JSON_EACH(pid, removed) {
        const sky_entity *node = sky_instance_node(instance, pid);
        if (node && node->parent)
            instance->parts[node->slot].removed = true;
    }
}

/* Membership */

static void enlist(const sky_instance *instance, const sky_entity *node, sky_entity *member)
{
    sky_heap *heap = instance->scene->heap;
    sky_membership *membership = &member->prefab;
    const sky_prefab *prefab = instance->prefab;
    bool is_root = !node->parent;
    if (!is_root || membership->instance != member->id || !membership->pid)
        sky_string_replace(heap, &membership->kept, NULL);
    sky_string_replace(heap, &membership->source, is_root ? sky_string_retain(prefab->source) : NULL);
    sky_string_replace(heap, &membership->guid, is_root ? sky_string_retain(prefab->guid) : NULL);
    sky_string_replace(heap, &membership->baseline, is_root ? sky_string_retain(prefab->text) : NULL);
    membership->instance = instance->parts[0].member->id;
    membership->pid = node->id;
}

bool sky_instance_link(const sky_instance *instance, sky_error *err)
{
    SKY_SCENE_EACH(node, instance->prefab->nodes) {
        sky_entity *member = instance->parts[node->slot].member;
        if (!member)
            continue;
        if (!sky_barrier_content(instance->scene, member, err))
            return false;
        enlist(instance, node, member);
    }
    return true;
}

/* Members */

/* A node's link as its member holds it. Borrows the name. */
static sky_link placed_link(const sky_instance *instance, const sky_link *link)
{
    const sky_entity *target = sky_instance_member(instance, link->id);
    return target ? (sky_link){target->id, target->name} : (sky_link){0, link->name};
}

static void place_links(const sky_instance *instance, const sky_entity *copy)
{
    SKY_LINK_EACH(at, copy) {
        sky_link placed = placed_link(instance, at.link);
        at.link->id = placed.id;
        sky_string_replace(instance->scene->heap, &at.link->name, sky_string_retain(placed.name));
    }
}

static bool copy_node(const sky_instance *instance, const sky_entity *node, sky_str name, sky_entity *parent,
                      sky_error *err)
{
    sky_scene *scene = instance->scene;
    sky_part *part = &instance->parts[node->slot];
    part->fresh = true;
    part->member = sky_entity_copy(scene, node, part->wanted_id ? part->wanted_id : scene->next_id,
                                   name.size ? name : sky_string_str(node->name), parent, err);
    return part->member;
}

static bool fill_part(const sky_instance *instance, const sky_entity *node, sky_error *err)
{
    sky_part *part = &instance->parts[node->slot];
    sky_entity *parent = instance->parts[node->parent->slot].member;
    if (part->removed || !parent) {
        part->member = NULL;
        return true;
    }
    return part->member ? sky_entity_set_parent(instance->scene, part->member, parent, err)
                        : copy_node(instance, node, sky_str_of(""), parent, err);
}

bool sky_instance_fill(const sky_instance *instance, sky_str name, sky_entity *parent, sky_error *err)
{
    const sky_scene *nodes = instance->prefab->nodes;
    if (!instance->parts[0].member && !copy_node(instance, nodes->first, name, parent, err))
        return false;
    SKY_EACH(node, nodes->first->next)
        if (!fill_part(instance, node, err))
            return false;
    for (size_t i = 0; i < nodes->count; i++)
        if (instance->parts[i].fresh)
            place_links(instance, instance->parts[i].member);
    return sky_instance_link(instance, err);
}

sky_entity *sky_prefab_instantiate(sky_scene *scene, const sky_prefab *prefab, sky_str name,
                                   sky_entity *parent, sky_error *err)
{
    /* From the value heap, so that spawning in a steady tick never reaches malloc. */
    size_t count = prefab->nodes->count, size = count * sizeof(sky_part);
    sky_part *parts = sky_heap_alloc(scene->heap, size);
    if (!parts) {
        sky_fail_memory(err);
        return NULL;
    }
    memset(parts, 0, size);
    bool ok = sky_instance_fill(&(sky_instance){scene, prefab, parts}, name, parent, err);
    for (size_t i = 0; ok && i < count; i++)
        sky_links_bind(scene, parts[i].member);

    sky_entity *root = parts[0].member;
    sky_heap_release(scene->heap, parts, size);
    if (!ok && root)
        sky_entity_retract(scene, root);
    return ok ? root : NULL;
}

/* Overrides */

sky_json *sky_instance_base(sky_arena *arena, const sky_instance *instance, const sky_entity *node,
                            bool as_written)
{
    const sky_entity *member = instance->parts[node->slot].member;
    sky_entity base = *node;
    if (!node->parent) {
        base.name = member->name;
        base.transform = member->transform;
        base.kept_transform = member->kept_transform;
        base.kept = member->kept;
    }
    sky_json *record = sky_entity_to_json(arena, instance->prefab->nodes, &base);
    SKY_LINK_EACH(at, node) {
        sky_link link = placed_link(instance, at.link);
        const sky_entity *target = as_written ? sky_link_only_target(instance->scene, member, &link) : NULL;
        if (target)
            link = (sky_link){target->id, target->name};
        sky_record_set_link(arena, record, &at, sky_link_stored_json(arena, &link));
    }
    return record;
}

static sky_json *record_of(sky_reader *reader, const sky_instance *instance, const sky_entity *node)
{
    sky_part *part = &instance->parts[node->slot];
    if (!part->record)
        part->record = sky_instance_base(&reader->scratch, instance, node, false);
    return part->record;
}

/* A save finds the overrides anew, so there is nowhere to keep anything else that one says. */
static void warn_of_other_keys(sky_reader *reader, const sky_json *override)
{
    static const char *const known[] = {"pid", "node", "property", "value", NULL};
    SKY_JSON_EACH(member, override) {
        if (sky_name_index(known, sky_json_key(member)) != SKY_NOT_FOUND)
            continue;
        reader->line = override->line;
        sky_reader_warn(reader, "an override has the unknown key \"%.*s\", which a save drops",
                        SKY_STR_ARG(sky_utf8_truncate(sky_json_key(member), MAX_QUOTED)));
    }
}

/* A dormant override wakes only for a node of the same name, since its pid may have gone to another. */
static void take_overrides(sky_reader *reader, const sky_instance *instance, const sky_json *overrides,
                           bool were_dormant, sky_json *dormant)
{
    SKY_JSON_EACH(override, overrides) {
        const sky_entity *node = sky_instance_node(instance, sky_json_get(override, "pid"));
        sky_str property = sky_json_str(sky_json_get(override, "property"));
        sky_str label = sky_json_str(sky_json_get(override, "node"));
        if (node && instance->parts[node->slot].member &&
            (!were_dormant || !label.size || sky_str_equal(label, sky_string_str(node->name)))) {
            sky_record_set_property(&reader->scratch, record_of(reader, instance, node), property,
                                    sky_json_get(override, "value"));
            warn_of_other_keys(reader, override);
            continue;
        }
        sky_json_push(dormant, sky_json_copy(&reader->scratch, override));
        reader->line = override->line;
        if (!were_dormant)
            sky_reader_warn(
                reader, "%s no longer has the node \"%.*s\", so the override of %.*s is set aside",
                sky_string_text(instance->prefab->source), SKY_STR_ARG(sky_utf8_truncate(label, MAX_QUOTED)),
                SKY_STR_ARG(sky_utf8_truncate(property, MAX_QUOTED)));
    }
}

static bool take_all_overrides(sky_reader *reader, const sky_instance *instance, const sky_json *overrides)
{
    sky_arena *scratch = &reader->scratch;
    sky_membership *membership = &instance->parts[0].member->prefab;
    sky_json *kept = sky_kept_open(scratch, membership->kept), *dormant = sky_json_array(scratch);
    take_overrides(reader, instance, sky_json_remove(kept, sky_str_of(SKY_DORMANT_KEY)), true, dormant);
    take_overrides(reader, instance, overrides, false, dormant);
    if (sky_json_first(dormant))
        sky_json_add(kept, SKY_DORMANT_KEY, dormant);
    return sky_reader_store(reader, kept, &membership->kept);
}

/* Leaves a member that already is so alone, with the live values of its vars. */
static bool dress_member(sky_reader *reader, const sky_instance *instance, const sky_entity *node)
{
    const sky_part *part = &instance->parts[node->slot];
    if (!part->member || (part->fresh && !part->record))
        return true;
    sky_arena *scratch = &reader->scratch;
    sky_json *record = record_of(reader, instance, node);
    sky_json *present = part->fresh ? NULL : sky_entity_to_json(scratch, instance->scene, part->member);
    static const char *const places[] = {"id", "parent", "prefab", "lostParent"};
    for (size_t i = 0; i < SKY_COUNT(places); i++) {
        sky_json_remove(record, sky_str_of(places[i]));
        sky_json_remove(present, sky_str_of(places[i]));
    }
    if (scratch->failed)
        return sky_fail_memory(reader->err);
    reader->entity = part->member;
    return sky_json_equal(record, present) || sky_read_entity_afresh(reader, record);
}

bool sky_instance_dress(sky_reader *reader, const sky_instance *instance, const sky_json *overrides)
{
    if (!take_all_overrides(reader, instance, overrides))
        return false;
    SKY_SCENE_EACH(node, instance->prefab->nodes)
        if (!dress_member(reader, instance, node))
            return false;
    reader->entity = instance->parts[0].member;
    return true;
}
