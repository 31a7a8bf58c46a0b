/* Parameter tables, and the schemas that are made from them. */
#include "tools/params.h"

#include "base/number.h"

static const sky_param if_revision = {
    "if_revision", SKY_ARG_INTEGER,
    "Fail with stale_revision unless the scene is still at this `revision`. Makes a retry safe."};

static const sky_param text_offset = {"text_offset", SKY_ARG_INTEGER,
                                      "Where to read on, when the text of an earlier result was cut.",
                                      .max = INFINITY};

static void add_param(sky_param_list *params, const sky_param *param)
{
    assert(params->count < SKY_MAX_TOOL_PARAMS);
    params->items[params->count++] = param;
}

sky_param_list sky_table_params(const sky_param *table)
{
    sky_param_list params = {0};
    for (const sky_param *param = table; param && param->name; param++)
        add_param(&params, param);
    return params;
}

sky_param_list sky_tool_params(const sky_tool *tool)
{
    sky_param_list params = sky_table_params(tool->params);
    if (tool->flags & SKY_TOOL_EDITS)
        add_param(&params, &if_revision);
    if (tool->flags & SKY_TOOL_LONG_TEXT)
        add_param(&params, &text_offset);
    return params;
}

const sky_param *sky_params_find(const sky_param_list *params, sky_str name)
{
    for (size_t i = 0; i < params->count; i++)
        if (sky_str_is(name, params->items[i]->name))
            return params->items[i];
    return NULL;
}

sky_param sky_field_param(const sky_field *field)
{
    static const sky_arg_type types[] = {
        [SKY_FIELD_FLOAT] = SKY_ARG_NUMBER,  [SKY_FIELD_INT] = SKY_ARG_INTEGER,
        [SKY_FIELD_BOOL] = SKY_ARG_BOOL,     [SKY_FIELD_ENUM] = SKY_ARG_STRING,
        [SKY_FIELD_STRING] = SKY_ARG_STRING, [SKY_FIELD_VEC3] = SKY_ARG_VEC3,
        [SKY_FIELD_COLOR] = SKY_ARG_STRING,  [SKY_FIELD_LINK] = SKY_ARG_ENTITY,
        [SKY_FIELD_VEC2] = SKY_ARG_ANY,      [SKY_FIELD_VEC4] = SKY_ARG_ANY,
        [SKY_FIELD_JSON] = SKY_ARG_ANY,
    };
    assert(field->type < SKY_COUNT(types));
    return (sky_param){field->name,       types[field->type], field->doc,
                       .min = field->min, .max = field->max,  .choices = field->choices};
}

void sky_param_describe(sky_buf *out, const sky_param *param)
{
    sky_buf_puts(out, param->doc);
    if (param->min < param->max && isfinite(param->max))
        sky_buf_printf(out, " From %s to %s.", sky_format_general(param->min).text,
                       sky_format_general(param->max).text);
    else if (param->min < param->max && param->min != 0)
        sky_buf_printf(out, " At least %s.", sky_format_general(param->min).text);
    if (param->fallback != 0)
        sky_buf_printf(out, " Default %s.",
                       param->type == SKY_ARG_BOOL ? "true" : sky_format_general(param->fallback).text);
}

void sky_put_choices(sky_buf *out, const char *const *choices)
{
    for (const char *const *choice = choices; *choice; choice++)
        sky_buf_printf(out, "%s%s", choice == choices ? "" : ", ", *choice);
}

/* One bad schema can cost a client the whole tool list, so these use only type, description, properties,
 * required, items and enum, and one type a node. The argument checker enforces the rest. */

static void add_properties(sky_arena *arena, sky_json *schema, const sky_param_list *params);

static sky_json *typed_schema(sky_arena *arena, const char *type)
{
    sky_json *schema = sky_json_object(arena);
    sky_json_add(schema, "type", sky_json_text(arena, type));
    return schema;
}

/* A value that may have several types declares the commonest. */
static sky_json *value_schema(sky_arena *arena, const sky_param *param)
{
    static const char *const types[] = {
        [SKY_ARG_STRING] = "string", [SKY_ARG_INTEGER] = "integer", [SKY_ARG_NUMBER] = "number",
        [SKY_ARG_BOOL] = "boolean",  [SKY_ARG_VEC3] = "array",      [SKY_ARG_ENTITY] = "string",
        [SKY_ARG_OBJECT] = "object", [SKY_ARG_ANY] = "object",
    };
    sky_json *schema = typed_schema(arena, types[param->mostly_text ? SKY_ARG_STRING : param->type]);
    if (param->type == SKY_ARG_VEC3)
        sky_json_add(schema, "items", typed_schema(arena, "number"));
    if (param->type == SKY_ARG_STRING && param->choices) {
        sky_json *choices = sky_json_add(schema, "enum", sky_json_array(arena));
        for (const char *const *choice = param->choices; *choice; choice++)
            sky_json_push(choices, sky_json_text(arena, *choice));
    }
    if (param->members) {
        sky_param_list members = sky_table_params(param->members);
        add_properties(arena, schema, &members);
    }
    return schema;
}

static sky_json *param_schema(sky_arena *arena, const sky_param *param)
{
    sky_json *schema = value_schema(arena, param);
    if (param->list) {
        sky_json *items = schema;
        schema = typed_schema(arena, "array");
        sky_json_add(schema, "items", items);
    }
    sky_buf description = {0};
    sky_param_describe(&description, param);
    sky_json_add(schema, "description", sky_json_string(arena, sky_buf_str(&description)));
    arena->failed |= description.failed;
    sky_buf_free(&description);
    return schema;
}

static void add_properties(sky_arena *arena, sky_json *schema, const sky_param_list *params)
{
    sky_json *properties = sky_json_add(schema, "properties", sky_json_object(arena));
    sky_json *required = sky_json_array(arena);
    for (size_t i = 0; i < params->count; i++) {
        const sky_param *param = params->items[i];
        sky_json_add(properties, param->name, param_schema(arena, param));
        if (param->required)
            sky_json_push(required, sky_json_text(arena, param->name));
    }
    if (sky_json_first(required))
        sky_json_add(schema, "required", required);
}

static sky_json *input_schema(sky_arena *arena, const sky_tool *tool)
{
    sky_json *schema = typed_schema(arena, "object");
    sky_param_list params = sky_tool_params(tool);
    add_properties(arena, schema, &params);

    sky_json *properties = sky_json_get(schema, "properties");
    for (size_t i = 0; tool->fields && i < tool->fields->field_count; i++) {
        sky_param param = sky_field_param(&tool->fields->fields[i]);
        sky_json_add(properties, param.name, param_schema(arena, &param));
    }
    return schema;
}

sky_json *sky_tool_to_json(sky_arena *arena, const sky_tool *tool)
{
    sky_json *entry = sky_json_object(arena);
    sky_json_add(entry, "name", sky_json_text(arena, tool->name));
    sky_json_add(entry, "title", sky_json_text(arena, tool->title));
    sky_json_add(entry, "description", sky_json_text(arena, tool->description));
    sky_json_add(entry, "inputSchema", input_schema(arena, tool));

    sky_json *hints = sky_json_add(entry, "annotations", sky_json_object(arena));
    sky_json_add(hints, "title", sky_json_text(arena, tool->title));
    sky_json_add(hints, "readOnlyHint",
                 sky_json_bool(arena, !(tool->flags & (SKY_TOOL_MUTATES | SKY_TOOL_EDITS))));
    sky_json_add(hints, "destructiveHint", sky_json_bool(arena, tool->flags & SKY_TOOL_DESTRUCTIVE));
    sky_json_add(hints, "openWorldHint", sky_json_bool(arena, false));

    sky_json *meta = sky_json_add(entry, "_meta", sky_json_object(arena));
    sky_json_add(meta, "skywalker/category", sky_json_text(arena, tool->category));
    return entry;
}
