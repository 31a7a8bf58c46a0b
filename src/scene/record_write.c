/* The scene as JSON. */
#include "scene/content.h"
#include "scene/kept.h"
#include "scene/record.h"
#include "value/convert.h"

static sky_json *string_to_json(sky_arena *arena, const sky_string *string)
{
    return sky_json_string(arena, sky_string_str(string));
}

static sky_json *color_to_json(sky_arena *arena, sky_color color)
{
    if (sky_color_is_hex(color))
        return sky_json_text(arena, sky_color_hex(color).text);
    return sky_json_rgba(arena, color);
}

sky_json *sky_field_to_json(sky_arena *arena, const sky_field *field, const void *data)
{
    switch (field->type) {
    case SKY_FIELD_FLOAT:
        return sky_json_float(arena, SKY_FIELD_READ(float, field, data));
    case SKY_FIELD_INT:
        return sky_json_number(arena, SKY_FIELD_READ(int32_t, field, data));
    case SKY_FIELD_BOOL:
        return sky_json_bool(arena, SKY_FIELD_READ(bool, field, data));
    case SKY_FIELD_VEC2: {
        sky_vec3 v = SKY_FIELD_READ(sky_vec3, field, data);
        return sky_json_floats(arena, (const float[]){v.x, v.y}, 2);
    }
    case SKY_FIELD_VEC3:
        return sky_json_vec3(arena, SKY_FIELD_READ(sky_vec3, field, data));
    case SKY_FIELD_VEC4:
        return sky_json_floats(arena, &SKY_FIELD_READ(float, field, data), 4);
    case SKY_FIELD_JSON:
        return sky_field_parse_json(arena, SKY_FIELD_READ(sky_string *, field, data)
                                               ? sky_field_text(field, data)
                                               : sky_str_of(field->default_text));
    case SKY_FIELD_COLOR:
        return color_to_json(arena, SKY_FIELD_READ(sky_color, field, data));
    case SKY_FIELD_LINK:
        return sky_link_stored_json(arena, &SKY_FIELD_READ(sky_link, field, data));
    case SKY_FIELD_ENUM:
    case SKY_FIELD_STRING:
        break;
    }
    return sky_json_string(arena, sky_field_text(field, data));
}

sky_json *sky_fields_to_json(sky_arena *arena, const sky_component_def *def, const void *data)
{
    sky_json *object = sky_json_object(arena);
    for (size_t i = 0; i < def->field_count; i++)
        sky_json_add(object, def->fields[i].name, sky_field_to_json(arena, &def->fields[i], data));
    return object;
}

sky_json *sky_environment_to_json(sky_arena *arena, const sky_scene *scene)
{
    sky_json *object = sky_fields_to_json(arena, &sky_environment_def, &scene->environment);
    return sky_kept_append(arena, object, scene->kept_environment);
}

sky_json *sky_behavior_to_json(sky_arena *arena, const sky_behavior *behavior)
{
    sky_json *record = sky_json_object(arena);
    sky_json_add(record, "name", string_to_json(arena, behavior->name));
    sky_json_add(record, "intent", string_to_json(arena, behavior->intent));
    if (!sky_behavior_file(behavior))
        sky_json_add(record, "source", string_to_json(arena, behavior->source));
    if (behavior->path)
        sky_json_add(record, "path", string_to_json(arena, behavior->path));
    sky_json_add(record, "enabled", sky_json_bool(arena, behavior->enabled));
    return sky_kept_append(arena, record, behavior->kept);
}

static sky_json *behaviors_to_json(sky_arena *arena, const sky_entity *entity)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < entity->behaviors.count; i++)
        sky_json_push(list, sky_behavior_to_json(arena, &entity->behaviors.items[i]));
    return list;
}

static sky_json *tags_to_json(sky_arena *arena, const sky_entity *entity)
{
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < entity->tags.count; i++)
        sky_json_push(list, string_to_json(arena, entity->tags.items[i]));
    return list;
}

static sky_json *vars_to_json(sky_arena *arena, const sky_table *vars)
{
    sky_json *object = sky_json_object(arena);
    SKY_TABLE_EACH(slot, vars) {
        if (vars->values[slot].kind != SKY_UNSET)
            sky_json_add_copy(arena, object, sky_string_str(vars->keys[slot]),
                              sky_value_to_json(arena, vars->values[slot]));
    }
    return object;
}

static sky_json *components_to_json(sky_arena *arena, const sky_component_set *set, const sky_entity *entity)
{
    sky_json *object = sky_json_object(arena);
    for (size_t i = 0; i < set->count; i++) {
        const sky_component_def *def = set->defs[i];
        const void *data = sky_entity_component(entity, def);
        if (!data)
            continue;
        const sky_component *component = sky_content_component(entity, def);
        sky_json *fields = sky_json_add(object, def->name, sky_fields_to_json(arena, def, data));
        sky_kept_append(arena, fields, component ? component->kept : entity->kept_transform);
    }
    return sky_kept_append(arena, object, entity->kept_components);
}

void sky_record_set_link(sky_arena *arena, sky_json *record, const sky_link_cursor *at, sky_json *value)
{
    sky_json *fields = sky_json_get(sky_json_get(record, "components"), at->component->def->name);
    sky_kept_set(arena, fields, sky_str_of(at->field->name), value);
}

static sky_json *membership_to_json(sky_arena *arena, const sky_membership *membership)
{
    sky_json *block = sky_json_object(arena);
    if (membership->pid) { /* else all of the block is kept */
        sky_json_add(block, "instance", sky_json_uint(arena, membership->instance));
        sky_json_add(block, "pid", sky_json_uint(arena, membership->pid));
        if (membership->source)
            sky_json_add(block, "source", string_to_json(arena, membership->source));
        if (membership->guid)
            sky_json_add(block, "guid", string_to_json(arena, membership->guid));
    }
    return sky_kept_append(arena, block, membership->kept);
}

static sky_json *entity_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity,
                                const sky_table *vars)
{
    sky_json *record = sky_json_object(arena);
    sky_json_add(record, "id", sky_json_uint(arena, entity->id));
    sky_json_add(record, "name", string_to_json(arena, entity->name));
    sky_json_add(record, "parent", sky_json_uint(arena, entity->parent ? entity->parent->id : 0));
    sky_json_add(record, "enabled", sky_json_bool(arena, entity->enabled));
    sky_json_add(record, "tags", tags_to_json(arena, entity));
    sky_json_add(record, "vars", vars_to_json(arena, vars));
    sky_json_add(record, "components", components_to_json(arena, scene->components, entity));
    SKY_LINK_EACH(at, entity)
        sky_record_set_link(arena, record, &at, sky_link_to_json(arena, scene, entity, at.link));
    if (entity->unique)
        sky_json_add(record, "unique", sky_json_bool(arena, true));
    if (sky_instance_root(entity))
        sky_json_add(record, "prefab", membership_to_json(arena, &entity->prefab));
    if (entity->prefab.lost_parent)
        sky_json_add(record, "lostParent", sky_json_uint(arena, entity->prefab.lost_parent));
    if (entity->behaviors.count)
        sky_json_add(record, "behaviors", behaviors_to_json(arena, entity));
    return sky_kept_append(arena, record, entity->kept);
}

sky_json *sky_entity_to_json(sky_arena *arena, const sky_scene *scene, const sky_entity *entity)
{
    return entity_to_json(arena, scene, entity, &entity->vars);
}

sky_json *sky_entity_to_json_without_vars(sky_arena *arena, const sky_scene *scene, const sky_entity *entity)
{
    return entity_to_json(arena, scene, entity, &(sky_table){0});
}
