#include "tools/reference.h"

#include "base/number.h"
#include "scene/record.h"
#include "tools/params.h"

/* Moves `cell` into a table's row, where a bar would end it early. */
static void put_cell(sky_buf *out, sky_buf *cell)
{
    sky_buf_put(out, ' ');
    for (size_t i = 0; i < cell->size; i++) {
        if (cell->data[i] == '|')
            sky_buf_put(out, '\\');
        sky_buf_put(out, cell->data[i]);
    }
    sky_buf_puts(out, cell->size ? " |" : "|");
    out->failed |= cell->failed;
    sky_buf_free(cell);
}

/* Tools */

static void put_param_type(sky_buf *out, const sky_param *param)
{
    static const char *const names[] = {
        [SKY_ARG_STRING] = "string", [SKY_ARG_INTEGER] = "integer", [SKY_ARG_NUMBER] = "number",
        [SKY_ARG_BOOL] = "bool",     [SKY_ARG_VEC3] = "vector",     [SKY_ARG_ENTITY] = "entity",
        [SKY_ARG_OBJECT] = "object", [SKY_ARG_ANY] = "any",
    };
    if (param->type == SKY_ARG_STRING && param->choices) {
        sky_buf_puts(out, "one of ");
        sky_put_choices(out, param->choices);
    } else {
        sky_buf_puts(out, names[param->type]);
    }
    if (param->list)
        sky_buf_puts(out, " list");
}

static void put_param(sky_buf *out, const sky_param *param)
{
    sky_buf cell = {0};
    sky_buf_printf(out, "| `%s`%s |", param->name, param->required ? " (required)" : "");
    put_param_type(&cell, param);
    put_cell(out, &cell);
    sky_param_describe(&cell, param);
    put_cell(out, &cell);
    sky_buf_put(out, '\n');
}

void sky_reference_tool(sky_buf *out, const sky_tool *tool)
{
    sky_buf_printf(out, "### %s\n\n%s\n", tool->name, tool->description);
    sky_param_list params = sky_tool_params(tool);
    if (params.count > 0)
        sky_buf_puts(out, "\n| Argument | Type | Meaning |\n|---|---|---|\n");
    for (size_t i = 0; i < params.count; i++)
        put_param(out, params.items[i]);
    if (tool->fields)
        sky_buf_printf(out, "\nEvery field of `%s` is an argument too; component_schema lists them.\n",
                       tool->fields->name);
}

static bool same_category(const sky_tool *a, const sky_tool *b)
{
    return strcmp(a->category, b->category) == 0;
}

static bool opens_category(const sky_registry *registry, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (same_category(registry->items[i], registry->items[index]))
            return false;
    return true;
}

static void put_category(sky_buf *out, const sky_registry *registry, size_t first)
{
    const char *name = registry->items[first]->category;
    sky_buf_printf(out, "\n## %c%s\n", sky_upper(name[0]), name + 1);
    for (size_t i = first; i < registry->count; i++) {
        if (same_category(registry->items[i], registry->items[first])) {
            sky_buf_put(out, '\n');
            sky_reference_tool(out, registry->items[i]);
        }
    }
}

void sky_reference_tools(sky_buf *out, const sky_workspace *workspace)
{
    const sky_registry *registry = &workspace->registry;
    sky_buf_puts(out,
                 "# Tools\n\nEvery tool, generated from the engine's registry. An entity is an id or a name, "
                 "and a vector is three numbers.\n\n| Tool | Purpose |\n|---|---|\n");
    for (size_t i = 0; i < registry->count; i++) {
        const sky_tool *tool = registry->items[i];
        sky_buf_printf(out, "| [%s](#%s) | %s |\n", tool->name, tool->name, tool->title);
    }
    for (size_t i = 0; i < registry->count; i++)
        if (opens_category(registry, i))
            put_category(out, registry, i);
}

/* Components */

static void put_field_type(sky_buf *out, const sky_field *field)
{
    static const char *const own_names[] = {[SKY_FIELD_COLOR] = "color",
                                            [SKY_FIELD_LINK] = "link",
                                            [SKY_FIELD_VEC4] = "1 to 4 numbers",
                                            [SKY_FIELD_JSON] = "JSON"};
    if (own_names[field->type]) {
        sky_buf_puts(out, own_names[field->type]);
        return;
    }
    sky_param param = sky_field_param(field);
    put_param_type(out, &param);
    if (sky_field_has_range(field))
        sky_buf_printf(out, ", %s to %s", sky_format_double(field->min).text,
                       sky_format_double(field->max).text);
}

static void put_default(sky_buf *out, const sky_component_def *def, const sky_field *field)
{
    sky_arena arena = {0};
    sky_buf_put(out, '`');
    if (field->type == SKY_FIELD_STRING)
        sky_json_write_string(out, sky_str_of(field->default_text));
    else
        sky_json_write(out, sky_field_to_json(&arena, field, def->defaults));
    sky_buf_put(out, '`');
    out->failed |= arena.failed;
    sky_arena_free(&arena);
}

static void put_field(sky_buf *out, const sky_component_def *def, const sky_field *field)
{
    sky_buf cell = {0};
    sky_buf_printf(out, "| `%s` |", field->name);
    put_field_type(&cell, field);
    put_cell(out, &cell);
    put_default(&cell, def, field);
    put_cell(out, &cell);
    sky_buf_puts(&cell, field->doc);
    put_cell(out, &cell);
    sky_buf_put(out, '\n');
}

void sky_reference_fields(sky_buf *out, const sky_component_def *def)
{
    sky_buf_puts(out, "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n");
    for (size_t i = 0; i < def->field_count; i++)
        put_field(out, def, &def->fields[i]);
}

void sky_reference_component(sky_buf *out, const sky_component_def *def)
{
    sky_buf_printf(out, "## %s\n\n%s\n", def->name, def->doc);
    sky_reference_fields(out, def);
}

void sky_reference_components(sky_buf *out, const sky_workspace *workspace)
{
    sky_buf_puts(out,
                 "# Components\n\nEvery component, and the scene's environment, generated from the engine's "
                 "field tables. A vector is `[x, y, z]`, or one number for all three. A color is sRGB: "
                 "`\"#rrggbb\"`, `\"#rrggbbaa\"`, or three or four numbers.\n\n");
    for (size_t i = 0; i < workspace->components->count; i++) {
        sky_reference_component(out, workspace->components->defs[i]);
        sky_buf_put(out, '\n');
    }
    sky_reference_component(out, &sky_environment_def);
}

/* Builtins */

static void put_builtin(sky_buf *out, const sky_builtin *builtin)
{
    sky_buf_puts(out, "- `");
    sky_builtin_signature(out, builtin);
    sky_buf_printf(out, "`: %s\n", builtin->doc);
}

void sky_reference_builtins(sky_buf *out, const sky_workspace *workspace)
{
    sky_buf_puts(out,
                 "# Builtins\n\nThe functions and methods that Wander scripts can call, generated from the "
                 "engine's tables.\n");
    const sky_builtin_group *group;
    for (size_t index = 0; (group = sky_sim_builtins(workspace->sim, index)); index++) {
        if (!group->title)
            continue;
        sky_buf_printf(out, "\n## %s\n\n", group->title);
        for (size_t i = 0; i < group->count; i++)
            put_builtin(out, &group->builtins[i]);
    }
}
