/* Field tables as JSON Schema. */
#include "scene/record.h"

static const char *const type_names[] = {
    [SKY_FIELD_FLOAT] = "number", [SKY_FIELD_INT] = "integer",   [SKY_FIELD_BOOL] = "boolean",
    [SKY_FIELD_ENUM] = "string",  [SKY_FIELD_STRING] = "string", [SKY_FIELD_VEC2] = "array",
    [SKY_FIELD_VEC3] = "array",
};

static sky_json *names_to_json(sky_arena *arena, const char *const *names)
{
    sky_json *list = sky_json_array(arena);
    for (; *names; names++)
        sky_json_push(list, sky_json_text(arena, *names));
    return list;
}

static sky_json *type_of(sky_arena *arena, const sky_field *field)
{
    if (field->type == SKY_FIELD_COLOR)
        return names_to_json(arena, (const char *const[]){"string", "array", NULL});
    if (field->type == SKY_FIELD_VEC4)
        return names_to_json(arena, (const char *const[]){"array", "number", NULL});
    if (field->type == SKY_FIELD_JSON)
        return names_to_json(arena, (const char *const[]){"object", "array", "string", "boolean", NULL});
    if (field->type == SKY_FIELD_LINK)
        return names_to_json(arena, (const char *const[]){"string", "integer", "object", "null", NULL});
    return sky_json_text(arena, type_names[field->type]);
}

static void add_number_items(sky_arena *arena, sky_json *schema, int least, int most)
{
    sky_json *items = sky_json_add(schema, "items", sky_json_object(arena));
    sky_json_add(items, "type", sky_json_text(arena, "number"));
    sky_json_add(schema, "minItems", sky_json_number(arena, least));
    sky_json_add(schema, "maxItems", sky_json_number(arena, most));
}

static sky_json *field_schema(sky_arena *arena, const sky_field *field, const void *defaults)
{
    sky_json *schema = sky_json_object(arena);
    sky_json_add(schema, "type", type_of(arena, field));
    sky_json_add(schema, "description", sky_json_text(arena, field->doc));
    if (field->choices)
        sky_json_add(schema, "enum", names_to_json(arena, field->choices));
    if (field->type == SKY_FIELD_VEC2)
        add_number_items(arena, schema, 2, 2);
    if (field->type == SKY_FIELD_VEC3 || field->type == SKY_FIELD_COLOR)
        add_number_items(arena, schema, 3, field->type == SKY_FIELD_COLOR ? 4 : 3);
    if (field->type == SKY_FIELD_VEC4)
        add_number_items(arena, schema, 1, 4);
    if (sky_field_has_range(field)) {
        sky_json_add(schema, "minimum", sky_json_number(arena, field->min));
        sky_json_add(schema, "maximum", sky_json_number(arena, field->max));
    }
    sky_json_add(schema, "default",
                 field->type == SKY_FIELD_STRING ? sky_json_string(arena, sky_str_of(field->default_text))
                                                 : sky_field_to_json(arena, field, defaults));
    return schema;
}

sky_json *sky_component_schema(sky_arena *arena, const sky_component_def *def)
{
    sky_json *schema = sky_json_object(arena);
    sky_json_add(schema, "type", sky_json_text(arena, "object"));
    sky_json_add(schema, "description", sky_json_text(arena, def->doc));
    sky_json *properties = sky_json_add(schema, "properties", sky_json_object(arena));
    for (size_t i = 0; i < def->field_count; i++)
        sky_json_add(properties, def->fields[i].name, field_schema(arena, &def->fields[i], def->defaults));
    sky_json_add(schema, "additionalProperties", sky_json_bool(arena, false));
    return schema;
}
