/* Comparing an instance with its prefab. */
#include "base/json_members.h"
#include "scene/content.h"
#include "scene/kept.h"
#include "scene/prefab/instance_build.h"

/* Pairing */

sky_entity *sky_instance_member(const sky_instance *instance, sky_id pid)
{
    const sky_entity *node = sky_scene_get(instance->prefab->nodes, pid);
    return node ? instance->parts[node->slot].member : NULL;
}

/* The node that the entity says it stands for, unless another entity does. */
static const sky_entity *claimed_node(const sky_instance *instance, const sky_entity *entity)
{
    if (entity->prefab.instance != instance->parts[0].member->id)
        return NULL;
    const sky_entity *node = sky_scene_get(instance->prefab->nodes, entity->prefab.pid);
    return node && !instance->parts[node->slot].member ? node : NULL;
}

static void pair_in_place(const sky_instance *instance, const sky_entity *member, const sky_entity *node)
{
    for (sky_entity *child = member->first_child; child; child = child->next_sibling) {
        const sky_entity *claimed = claimed_node(instance, child);
        /* No override can say that an unknown key differs. */
        if (claimed && claimed->parent == node && claimed->kept == child->kept) {
            instance->parts[claimed->slot].member = child;
            pair_in_place(instance, child, claimed);
        }
    }
}

static void pair_anywhere(const sky_instance *instance, sky_entity *root)
{
    for (sky_entity *each = root->first_child; each; each = sky_subtree_next(root, each)) {
        const sky_entity *claimed = claimed_node(instance, each);
        if (claimed)
            instance->parts[claimed->slot].member = each;
    }
}

static void pair_by_name(const sky_instance *instance, const sky_entity *member, const sky_entity *node)
{
    sky_part *parts = instance->parts;
    const sky_entity *first_free = node->first_child;
    for (sky_entity *child = member->first_child; child; child = child->next_sibling) {
        while (first_free && parts[first_free->slot].member)
            first_free = first_free->next_sibling;
        const sky_entity *match = first_free;
        while (match && (match->name != child->name || parts[match->slot].member))
            match = match->next_sibling;
        if (match && child->prefab.instance != child->id) {
            parts[match->slot].member = child;
            pair_by_name(instance, child, match);
        }
    }
}

bool sky_instance_pair(sky_instance *instance, sky_arena *arena, sky_scene *scene, const sky_prefab *prefab,
                       sky_entity *root, sky_pairing pairing, sky_error *err)
{
    if (!sky_instance_start(instance, arena, scene, prefab, err))
        return false;
    instance->parts[0].member = root;
    if (pairing == SKY_PAIR_IN_PLACE)
        pair_in_place(instance, root, prefab->nodes->first);
    else if (pairing == SKY_PAIR_BY_NAME)
        pair_by_name(instance, root, prefab->nodes->first);
    else
        pair_anywhere(instance, root);
    return true;
}

sky_json *sky_instance_removed(sky_arena *arena, const sky_instance *instance)
{
    sky_json *pids = sky_json_array(arena);
    SKY_SCENE_EACH(node, instance->prefab->nodes)
        if (!instance->parts[node->slot].member && instance->parts[node->parent->slot].member)
            sky_json_push(pids, sky_json_uint(arena, node->id));
    return pids;
}

sky_json *sky_instance_added(sky_arena *arena, const sky_instance *instance)
{
    size_t count = instance->prefab->nodes->count;
    sky_index members = {0};
    for (size_t i = 0; i < count; i++)
        if (instance->parts[i].member &&
            !sky_index_put(&members, instance->parts[i].member->id, &instance->parts[i]))
            arena->failed = true;

    sky_json *ids = sky_json_array(arena);
    for (size_t i = 0; i < count; i++) {
        const sky_entity *member = instance->parts[i].member;
        for (const sky_entity *child = member ? member->first_child : NULL; child;
             child = child->next_sibling)
            if (!sky_index_get(&members, child->id))
                sky_json_push(ids, sky_json_uint(arena, child->id));
    }
    sky_index_free(&members);
    return ids;
}

/* Properties: a key of the record, vars.NAME, COMPONENT or COMPONENT.FIELD */

static const char *const whole_keys[] = {"name", "enabled", "tags", "unique", "behaviors", NULL};

/* An override holds all of one of these when a name in it would be misread as a property. */
static const char *const group_keys[] = {"vars", "components", NULL};

static bool is_record_key(sky_str name)
{
    return sky_name_index(whole_keys, name) != SKY_NOT_FOUND ||
           sky_name_index(group_keys, name) != SKY_NOT_FOUND;
}

/* The keys that lead from a record to a property. */
typedef struct property_path {
    sky_str keys[3];
    size_t count;
} property_path;

static property_path path_of(sky_str property)
{
    sky_str components = sky_str_of("components");
    size_t dot = sky_str_find(property, sky_str_of("."), 0);
    if (dot == SKY_NOT_FOUND)
        return is_record_key(property) ? (property_path){{property}, 1}
                                       : (property_path){{components, property}, 2};
    sky_str head = sky_str_slice(property, 0, dot), rest = sky_str_slice(property, dot + 1, property.size);
    return sky_str_is(head, "vars") ? (property_path){{head, rest}, 2}
                                    : (property_path){{components, head, rest}, 3};
}

const sky_json *sky_record_property(const sky_json *record, sky_str property)
{
    property_path path = path_of(property);
    for (size_t i = 0; i < path.count; i++)
        record = sky_json_find(record, path.keys[i]);
    return record;
}

void sky_record_set_property(sky_arena *arena, sky_json *record, sky_str property, const sky_json *value)
{
    bool removes = !value || value->kind == SKY_JSON_NULL;
    property_path path = path_of(property);
    for (size_t i = 0; i + 1 < path.count; i++) {
        sky_json *inner = sky_json_find(record, path.keys[i]);
        if (sky_json_is(inner, SKY_JSON_OBJECT))
            record = inner;
        else
            record = removes ? NULL : sky_kept_set(arena, record, path.keys[i], sky_json_object(arena));
    }
    if (removes)
        sky_json_remove(record, path.keys[path.count - 1]);
    else
        sky_kept_set(arena, record, path.keys[path.count - 1], sky_json_copy(arena, value));
}

/* Overrides */

typedef struct comparison {
    sky_arena *arena;
    const sky_entity *node, *member;
    bool detailed;
    sky_json *overrides;
} comparison;

static sky_json *copy_or_null(sky_arena *arena, const sky_json *json)
{
    return json ? sky_json_copy(arena, json) : sky_json_null(arena);
}

static void note(const comparison *c, const char *prefix, const sky_json *base, const sky_json *own)
{
    sky_arena *arena = c->arena;
    sky_json *override = sky_json_push(c->overrides, sky_json_object(arena));
    if (c->detailed)
        sky_json_add(override, "entity", sky_json_uint(arena, c->member->id));
    sky_json_add(override, "pid", sky_json_uint(arena, c->node->id));
    sky_json_add(override, "node", sky_json_string(arena, sky_string_str(c->node->name)));
    sky_json_add(override, "property",
                 sky_json_text(arena, sky_arena_printf(arena, "%s%s", prefix, (base ? base : own)->key)));
    sky_json_add(override, "value", copy_or_null(arena, own));
    if (c->detailed)
        sky_json_add(override, "prefab_value", copy_or_null(arena, base));
}

/* The prefab's members come first, so that the order does not depend on how the instance got its own. With
 * `by_field`, two objects are compared member by member in turn. */
static void compare_objects(const comparison *c, const char *prefix, const sky_json *base,
                            const sky_json *own, bool by_field)
{
    sky_json_members in_base = sky_json_members_of(base), in_own = sky_json_members_of(own);
    SKY_JSON_EACH(was, base) {
        const sky_json *is = sky_json_members_find(&in_own, sky_json_key(was));
        if (by_field && was->kind == SKY_JSON_OBJECT && sky_json_is(is, SKY_JSON_OBJECT))
            compare_objects(c, sky_arena_printf(c->arena, "%s.", was->key), was, is, false);
        else if (!sky_json_equal(was, is))
            note(c, prefix, was, is);
    }
    SKY_JSON_EACH(is, own)
        if (!sky_json_members_find(&in_base, sky_json_key(is)))
            note(c, prefix, NULL, is);
    sky_json_members_free(&in_base);
    sky_json_members_free(&in_own);
}

/* A file may have unknown components, fields and vars of any name. */
static bool fits_a_property(sky_str name, bool is_component)
{
    const bool is_plain = name.size > 0 && !memchr(name.data, '.', name.size) && !is_record_key(name);
    return !memchr(name.data, '\0', name.size) && (is_plain || !is_component);
}

static bool differs_under_an_odd_name(const sky_json *one, const sky_json *other, bool are_components)
{
    if (!sky_json_is(one, SKY_JSON_OBJECT))
        return false;
    SKY_JSON_EACH(member, one) {
        const sky_str name = sky_json_key(member);
        if (fits_a_property(name, are_components)
                ? are_components && differs_under_an_odd_name(member, sky_json_find(other, name), false)
                : !sky_json_equal(member, sky_json_find(other, name)))
            return true;
    }
    return false;
}

static void compare_group(const comparison *c, const sky_json *base, const sky_json *own, bool are_components)
{
    if (differs_under_an_odd_name(base, own, are_components) ||
        differs_under_an_odd_name(own, base, are_components))
        note(c, "", base, own);
    else
        compare_objects(c, are_components ? "" : "vars.", base, own, are_components);
}

/* A record leaves these out when they are empty, but an override spells them. */
static sky_json *spell_out(sky_arena *arena, sky_json *record)
{
    if (!sky_json_get(record, "unique"))
        sky_json_add(record, "unique", sky_json_bool(arena, false));
    if (!sky_json_get(record, "behaviors"))
        sky_json_add(record, "behaviors", sky_json_array(arena));
    return record;
}

static void compare_records(const comparison *c, const sky_json *base, const sky_json *own)
{
    for (const char *const *key = whole_keys; *key; key++)
        if (!sky_json_equal(sky_json_get(base, *key), sky_json_get(own, *key)))
            note(c, "", sky_json_get(base, *key), sky_json_get(own, *key));
    compare_group(c, sky_json_get(base, "vars"), sky_json_get(own, "vars"), false);
    compare_group(c, sky_json_get(base, "components"), sky_json_get(own, "components"), true);
}

/* Most members are untouched, which this tells without making any JSON. */
static bool is_plain_copy(const sky_entity *member, const sky_entity *node)
{
    sky_entity probe = *member;
    probe.parent = node->parent;
    probe.prefab = node->prefab;
    if (!node->parent) {
        probe.name = node->name;
        probe.transform = node->transform;
    }
    return !sky_link_advance(&(sky_link_cursor){node->components}) && sky_content_equal(&probe, node);
}

sky_json *sky_instance_overrides(sky_arena *arena, const sky_instance *instance, bool detailed)
{
    comparison c = {arena, .detailed = detailed, .overrides = sky_json_array(arena)};
    SKY_SCENE_EACH(node, instance->prefab->nodes) {
        c.node = node;
        c.member = instance->parts[node->slot].member;
        if (!c.member || is_plain_copy(c.member, node))
            continue;
        const sky_json *base = spell_out(arena, sky_instance_base(arena, instance, node, true));
        const sky_json *own = spell_out(arena, sky_entity_to_json(arena, instance->scene, c.member));
        if (!arena->failed)
            compare_records(&c, base, own);
    }
    return c.overrides;
}
