#include "scene/link.h"

#include "scene/content.h"
#include "scene/edit.h"

/* Following */

static sky_namesakes find_near(const sky_scene *scene, const sky_entity *holder, sky_str name)
{
    const sky_entity *scopes[] = {sky_instance_root(holder), holder, holder->parent};
    sky_namesakes near = {0};
    for (size_t i = 0; !near.count && i < SKY_COUNT(scopes); i++)
        if (scopes[i])
            near = sky_subtree_find(scene, scopes[i], name, false);
    return near;
}

/* How readily the first of several namesakes is taken. */
typedef enum tie_break { NEVER, WHEN_NEAR, ALWAYS } tie_break;

static sky_entity *follow(const sky_scene *scene, const sky_entity *holder, const sky_link *link,
                          tie_break ties)
{
    sky_entity *first = sky_scene_get(scene, link->id);
    if (first || !link->name || link->awaited ||
        sky_scene_find_all(scene, sky_string_str(link->name), &first, 1) <= 1)
        return first;
    sky_namesakes near = find_near(scene, holder, sky_string_str(first->name));
    if (!near.count)
        return ties == ALWAYS ? first : NULL;
    return near.count == 1 || ties != NEVER ? near.first : NULL;
}

sky_entity *sky_link_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link)
{
    return follow(scene, holder, link, ALWAYS);
}

sky_entity *sky_link_sure_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link)
{
    return follow(scene, holder, link, WHEN_NEAR);
}

sky_entity *sky_link_only_target(const sky_scene *scene, const sky_entity *holder, const sky_link *link)
{
    return follow(scene, holder, link, NEVER);
}

sky_json *sky_link_stored_json(sky_arena *arena, const sky_link *link)
{
    if (!link->id && !link->name)
        return sky_json_null(arena);
    sky_json *json = sky_json_object(arena);
    if (link->id)
        sky_json_add(json, "id", sky_json_uint(arena, link->id));
    if (link->name)
        sky_json_add(json, "name", sky_json_string(arena, sky_string_str(link->name)));
    return json;
}

sky_json *sky_link_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *holder,
                           const sky_link *link)
{
    const sky_entity *target = sky_link_sure_target(scene, holder, link);
    sky_link shown = target ? (sky_link){target->id, target->name}
                            : (sky_link){link->name && !link->awaited ? 0 : link->id, link->name};
    return sky_link_stored_json(arena, &shown);
}

bool sky_link_advance(sky_link_cursor *at)
{
    for (; at->component; at->component = at->component->next, at->field = NULL) {
        const sky_component_def *def = at->component->def;
        for (size_t i = at->field ? (size_t)(at->field - def->fields) + 1 : 0; i < def->field_count; i++) {
            if (def->fields[i].type == SKY_FIELD_LINK) {
                at->field = &def->fields[i];
                at->link = &SKY_FIELD_PLACE(sky_link, at->field, at->component->data);
                return true;
            }
        }
    }
    return false;
}

/* Changing */

void sky_link_point(sky_heap *heap, sky_link *link, const sky_entity *target)
{
    link->id = target ? target->id : 0;
    link->awaited = false;
    sky_string_replace(heap, &link->name, target ? sky_string_retain(target->name) : NULL);
}

bool sky_link_set(sky_heap *heap, sky_link *link, sky_id id, sky_str name)
{
    if (!sky_string_assign(heap, &link->name, name))
        return false;
    link->id = id;
    link->awaited = false;
    return true;
}

void sky_link_bind(const sky_scene *scene, const sky_entity *holder, sky_link *link)
{
    const sky_entity *target = sky_link_sure_target(scene, holder, link);
    if (target)
        sky_link_point(scene->heap, link, target);
}

void sky_links_bind(const sky_scene *scene, const sky_entity *holder)
{
    SKY_LINK_EACH(at, holder)
        sky_link_bind(scene, holder, at.link);
}

bool sky_link_set_value(const sky_scene *scene, const sky_entity *holder, const sky_field *field, void *data,
                        sky_value value, sky_error *err)
{
    sky_link *link = &SKY_FIELD_PLACE(sky_link, field, data);
    if (!(value.kind & sky_field_kind(field)))
        return sky_fail(err, SKY_ERR_TYPE_MISMATCH,
                        "%s takes an entity, a name or none, not a value of type %s", field->name,
                        sky_kind_name(value.kind));
    if (value.kind == SKY_STRING) {
        if (!sky_link_set(scene->heap, link, 0, sky_string_str(value.string)))
            return sky_fail_memory(err);
        sky_link_bind(scene, holder, link);
        return true;
    }
    const sky_entity *target = value.kind == SKY_ENTITY ? sky_scene_resolve(scene, value) : NULL;
    if (!target && value.kind == SKY_ENTITY)
        return sky_fail(err, SKY_ERR_DESTROYED_ENTITY, "%s cannot be an entity that was destroyed",
                        field->name);
    sky_link_point(scene->heap, link, target);
    return true;
}

/* Renaming */

static bool has_links(const sky_component_def *def)
{
    for (size_t i = 0; i < def->field_count; i++)
        if (def->fields[i].type == SKY_FIELD_LINK)
            return true;
    return false;
}

static bool follow_rename(sky_scene *scene, sky_entity *holder, const sky_component_def *def,
                          const sky_entity *entity, sky_str former, sky_rename_effect *effect, sky_error *err)
{
    SKY_LINK_EACH(at, holder) {
        if (at.component->def != def)
            continue;
        if (at.link->id == entity->id) {
            if (!sky_barrier_content(scene, holder, err))
                return false;
            sky_link_point(scene->heap, at.link, entity);
            effect->following++;
        } else if (at.link->name && !sky_scene_get(scene, at.link->id)) {
            effect->broken += sky_str_equal_ignoring_case(sky_string_str(at.link->name), former) &&
                              sky_link_target(scene, holder, at.link) != entity;
        }
    }
    return true;
}

bool sky_links_follow_rename(sky_scene *scene, const sky_entity *entity, sky_str former,
                             sky_rename_effect *effect, sky_error *err)
{
    *effect = (sky_rename_effect){0};
    for (size_t i = 0; i < scene->components->count; i++) {
        const sky_component_def *def = scene->components->defs[i];
        sky_entity_list holders =
            has_links(def) ? sky_scene_with_component(scene, def) : (sky_entity_list){0};
        for (size_t j = 0; j < holders.count; j++)
            if (!follow_rename(scene, holders.items[j], def, entity, former, effect, err))
                return false;
    }
    return true;
}
