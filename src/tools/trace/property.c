#include "tools/trace/property.h"

#include "base/suggest.h"
#include "base/utf8.h"
#include "scene/link.h"
#include "scene/record.h"
#include "tools/describe.h"

enum { NAME_WIDTH = 80 };

static const char *const own_names[] = {
    [SKY_TRACED_NAME] = "name", [SKY_TRACED_ENABLED] = "enabled", [SKY_TRACED_TAGS] = "tags", NULL};
static const char *const axes[] = {"x", "y", "z", NULL};
static const char *const plane_axes[] = {"x", "y", NULL};
static const char *const channels[] = {"r", "g", "b", "a", NULL};

/* Parsing */

/* Someone who writes Wander leaves out the component, or the `vars.`. */
static bool fail_lone_word(const sky_component_set *components, sky_str word, sky_error *err)
{
    sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                  "a path is COMPONENT.FIELD, vars.NAME, name, enabled or tags");
    const sky_component_def *def = sky_component_find(components, word);
    if (def && def->field_count > 0)
        return sky_hint(err, "name a field, as in \"%s.%s\"", def->name, def->fields[0].name);
    sky_suggestion suggestion = sky_suggest_start(word, 1);
    for (const char *const *name = own_names; *name; name++)
        sky_suggest_offer(&suggestion, sky_str_of(*name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "try \"transform.position\" or \"vars.score\"");
    return false;
}

static bool fail_first_word(const sky_component_set *components, sky_str word, sky_str path, sky_error *err)
{
    if (word.size == path.size)
        fail_lone_word(components, word, err);
    else
        sky_unknown_component(components, word, "vars", err);
    for (size_t i = 0; i < components->count; i++) {
        if (sky_field_find(components->defs[i], word))
            return sky_hint(err, "did you mean \"%s.%.*s\"?", components->defs[i]->name,
                            SKY_STR_ARG(sky_utf8_truncate(path, NAME_WIDTH)));
    }
    return false;
}

static bool fail_field(const sky_component_def *def, sky_str name, sky_error *err)
{
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "%s has no field \"%.*s\"", def->name,
                  SKY_STR_ARG(sky_utf8_truncate(name, NAME_WIDTH)));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < def->field_count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(def->fields[i].name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "component_schema lists the fields");
    return false;
}

static bool parse_part(sky_traced_property *property, sky_str name, sky_error *err)
{
    const sky_field *field = property->field;
    const char *const *parts = field->type == SKY_FIELD_VEC3    ? axes
                               : field->type == SKY_FIELD_VEC2  ? plane_axes
                               : field->type == SKY_FIELD_COLOR ? channels
                                                                : NULL;
    property->part = parts ? sky_name_index(parts, name) : SKY_NOT_FOUND;
    if (property->part != SKY_NOT_FOUND)
        return true;
    sky_error_set(err, SKY_ERR_UNKNOWN_FIELD, "%s has no part \"%.*s\"", field->name,
                  SKY_STR_ARG(sky_utf8_truncate(name, NAME_WIDTH)));
    if (!parts)
        return sky_hint(err, "did you mean \"%s.%s\"?", property->def->name, field->name);
    return sky_hint(err, "its parts are %s",
                    parts == axes       ? "x, y and z"
                    : parts == channels ? "r, g, b and a"
                                        : "x and y");
}

bool sky_traced_parse(sky_traced_property *property, const sky_component_set *components, sky_str path,
                      sky_error *err)
{
    *property = (sky_traced_property){path, .part = SKY_NOT_FOUND};
    size_t own = sky_name_index(own_names, path);
    if (own != SKY_NOT_FOUND) {
        property->kind = (sky_traced_kind)own;
        return true;
    }
    sky_str rest = path, first = sky_str_split(&rest, ".");
    if (sky_str_is(first, "vars")) {
        property->kind = SKY_TRACED_VAR;
        property->var = rest;
        return rest.size > 0 || fail_lone_word(components, first, err);
    }
    property->kind = SKY_TRACED_FIELD;
    property->def = sky_component_find(components, first);
    if (!property->def || first.size == path.size)
        return fail_first_word(components, first, path, err);

    sky_str part = rest, name = sky_str_split(&part, ".");
    property->field = sky_field_find(property->def, name);
    if (!property->field)
        return fail_field(property->def, name, err);
    return name.size == rest.size || parse_part(property, part, err);
}

/* Reading */

static const sky_json *item_of(const sky_json *list, sky_str key)
{
    size_t place = sky_name_index(axes, key);
    if (place != SKY_NOT_FOUND)
        return sky_json_at(list, place);
    place = 0;
    for (size_t i = 0; i < key.size; i++) {
        if (!sky_is_digit(key.data[i]) || place >= list->size)
            return NULL;
        place = place * 10 + (size_t)(key.data[i] - '0');
    }
    return key.size > 0 ? sky_json_at(list, place) : NULL;
}

/* A var from a file may have a dot in its name. */
static sky_json *read_var(sky_arena *arena, sky_str path, const sky_scene *scene, const sky_entity *entity)
{
    sky_json *whole = sky_entity_var_to_json(arena, scene, entity, path);
    if (whole)
        return whole;
    sky_arena scratch = {0};
    const sky_json *json = sky_entity_var_to_json(&scratch, scene, entity, sky_str_split(&path, "."));
    while (json && path.size > 0) {
        sky_str key = sky_str_split(&path, ".");
        json = json->kind == SKY_JSON_ARRAY ? item_of(json, key) : sky_json_find(json, key);
    }
    sky_json *part = json ? sky_json_copy(arena, json) : sky_json_null(arena);
    arena->failed |= scratch.failed;
    sky_arena_free(&scratch);
    return part;
}

static sky_json *read_field(sky_arena *arena, const sky_traced_property *property, const sky_scene *scene,
                            const sky_entity *entity)
{
    const sky_field *field = property->field;
    const void *data = sky_entity_component(entity, property->def);
    if (!data)
        return sky_json_null(arena);
    if (field->type == SKY_FIELD_LINK)
        return sky_link_to_json(arena, scene, entity, &SKY_FIELD_READ(sky_link, field, data));
    if (property->part == SKY_NOT_FOUND)
        return sky_field_to_json(arena, field, data);
    float part;
    memcpy(&part, (const char *)data + field->offset + property->part * sizeof part, sizeof part);
    return sky_json_float(arena, part);
}

static sky_json *read_tags(sky_arena *arena, const sky_entity *entity)
{
    sky_json *tags = sky_json_array(arena);
    for (size_t i = 0; i < entity->tags.count; i++)
        sky_json_push(tags, sky_json_string(arena, sky_string_str(entity->tags.items[i])));
    return tags;
}

sky_json *sky_traced_read(sky_arena *arena, const sky_traced_property *property, const sky_scene *scene,
                          const sky_entity *entity)
{
    switch (property->kind) {
    case SKY_TRACED_NAME:
        return sky_json_string(arena, sky_string_str(entity->name));
    case SKY_TRACED_ENABLED:
        return sky_json_bool(arena, entity->enabled);
    case SKY_TRACED_TAGS:
        return read_tags(arena, entity);
    case SKY_TRACED_VAR:
        return read_var(arena, property->var, scene, entity);
    case SKY_TRACED_FIELD:
        break;
    }
    return read_field(arena, property, scene, entity);
}
