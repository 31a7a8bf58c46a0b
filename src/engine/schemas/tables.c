#include "engine/schemas/tables.h"

#include "assets/settings.h"
#include "scene/material.h"
#include "scene/record.h"
#include "systems/audio/components.h"
#include "systems/sequences/sequence.h"
#include "systems/ui/style.h"

static sky_json *object_with(sky_arena *arena, const char *key, const char *text)
{
    sky_json *object = sky_json_object(arena);
    sky_json_add(object, key, sky_json_text(arena, text));
    return object;
}

static sky_json *choice_of(sky_arena *arena, const char *const *names)
{
    sky_json *schema = sky_json_object(arena), *list = sky_json_add(schema, "enum", sky_json_array(arena));
    for (; *names; names++)
        sky_json_push(list, sky_json_text(arena, *names));
    return schema;
}

/* Fields */

/* The schema for tools has the usual spelling of a value. A file may have any that its reader takes. */
static void widen(sky_arena *arena, sky_json *schema, const sky_field *field)
{
    static const char *const forms[SKY_FIELD_JSON + 1] = {[SKY_FIELD_VEC2] = "vector2",
                                                          [SKY_FIELD_VEC3] = "vector3",
                                                          [SKY_FIELD_VEC4] = "vector4",
                                                          [SKY_FIELD_COLOR] = "color",
                                                          [SKY_FIELD_LINK] = "link"};
    static const char *const usual[] = {"type", "items", "minItems", "maxItems"};
    if (!schema || (!forms[field->type] && field->type != SKY_FIELD_JSON))
        return;
    for (size_t i = 0; i < SKY_COUNT(usual); i++)
        sky_json_remove(schema, sky_str_of(usual[i]));
    if (forms[field->type])
        sky_json_add(schema, "$ref", sky_json_text(arena, forms[field->type]));
}

static sky_json *fields_of(sky_arena *arena, const sky_component_def *def)
{
    sky_json *properties = sky_json_copy(arena, sky_json_get(sky_component_schema(arena, def), "properties"));
    for (size_t i = 0; i < def->field_count; i++)
        widen(arena, sky_json_get(properties, def->fields[i].name), &def->fields[i]);
    return properties;
}

sky_json *sky_schema_of_component(sky_arena *arena, const sky_component_def *def)
{
    sky_json *schema = object_with(arena, "description", def->doc);
    sky_json *types = sky_json_add(schema, "type", sky_json_array(arena));
    sky_json_push(types, sky_json_text(arena, "object"));
    sky_json_push(types, sky_json_text(arena, "null"));
    sky_json_add(schema, "additionalProperties", sky_json_bool(arena, false));
    sky_json_add(schema, "properties", fields_of(arena, def));
    return schema;
}

static sky_json *component_names(sky_arena *arena, const sky_component_set *components)
{
    sky_json *properties = sky_json_object(arena);
    for (size_t i = 0; i < components->count; i++)
        sky_json_add(properties, components->defs[i]->name,
                     object_with(arena, "$ref", components->defs[i]->name));
    return properties;
}

static sky_json *material_fields(sky_arena *arena)
{
#define ROW(name, shading, kind) {name, "Of the shading " shading ". Kept, and not drawn."},
    static const char *const kept[][2] = {SKY_SHADING_FIELDS(ROW)};
#undef ROW
    sky_json *properties = fields_of(arena, &sky_material_def);
    for (size_t i = 0; i < SKY_COUNT(kept); i++)
        sky_json_add(properties, kept[i][0], object_with(arena, "description", kept[i][1]));
    return properties;
}

/* Parameters, by which sequences are read */

static sky_json *value_of(sky_arena *arena, const sky_param *param)
{
    static const char *const types[SKY_ARG_ANY + 1] = {[SKY_ARG_STRING] = "string",
                                                       [SKY_ARG_INTEGER] = "integer",
                                                       [SKY_ARG_NUMBER] = "number",
                                                       [SKY_ARG_BOOL] = "boolean",
                                                       [SKY_ARG_OBJECT] = "object"};
    if (param->type == SKY_ARG_VEC3)
        return object_with(arena, "$ref", "point");
    if (param->choices)
        return choice_of(arena, param->choices);
    sky_json *schema =
        types[param->type] ? object_with(arena, "type", types[param->type]) : sky_json_object(arena);
    if (param->min < param->max)
        sky_json_add(schema, "minimum", sky_json_number(arena, param->min));
    if (param->min < param->max && isfinite(param->max))
        sky_json_add(schema, "maximum", sky_json_number(arena, param->max));
    return schema;
}

static sky_json *param_of(sky_arena *arena, const sky_param *param)
{
    sky_json *schema = value_of(arena, param);
    if (param->pair) {
        sky_json *either = sky_json_array(arena);
        sky_json_push(either, schema);
        sky_json_push(either, object_with(arena, "$ref", "pair"));
        schema = sky_json_object(arena);
        sky_json_add(schema, "anyOf", either);
    } else if (param->list) {
        sky_json *item = schema;
        schema = object_with(arena, "type", "array");
        sky_json_add(schema, "items", item);
    }
    if (param->doc && *param->doc)
        sky_json_add(schema, "description", sky_json_text(arena, param->doc));
    return schema;
}

static sky_json *params_of(sky_arena *arena, const sky_param *params)
{
    sky_json *properties = sky_json_object(arena);
    for (; params->name; params++)
        sky_json_add(properties, params->name, param_of(arena, params));
    return properties;
}

static sky_json *key_of(sky_arena *arena, const sky_param *params)
{
    sky_json *schema = sky_json_object(arena),
             *required = sky_json_add(schema, "required", sky_json_array(arena));
    sky_json_add(schema, "additionalProperties", sky_json_bool(arena, false));
    sky_json_add(schema, "properties", params_of(arena, params));
    for (; params->name; params++)
        if (params->required)
            sky_json_push(required, sky_json_text(arena, params->name));
    return schema;
}

sky_json *sky_schema_table(sky_arena *arena, sky_str name, const sky_component_set *components)
{
    if (sky_str_is(name, "components"))
        return component_names(arena, components);
    if (sky_str_is(name, "environment"))
        return fields_of(arena, &sky_environment_def);
    if (sky_str_is(name, "material"))
        return material_fields(arena);
    if (sky_str_is(name, "settings"))
        return sky_settings_schema(arena);
    if (sky_str_is(name, "buses"))
        return choice_of(arena, sky_bus_names);
    if (sky_str_is(name, "themes"))
        return choice_of(arena, sky_field_find(&sky_ui_canvas_def, sky_str_of("theme"))->choices);
    if (sky_str_is(name, "styleProperties"))
        return sky_ui_style_schema(arena);
    if (sky_str_is(name, "sequence"))
        return params_of(arena, sky_sequence_params);
    if (sky_str_is(name, "track"))
        return params_of(arena, sky_track_params);
    const size_t track = sky_name_index(sky_track_type_names, sky_str_split(&name, "Key"));
    return track == SKY_NOT_FOUND ? NULL : key_of(arena, sky_key_params[track]);
}
