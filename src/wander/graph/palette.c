/* The nodes that an editor can offer, each as a blank to give an id and a place. */
#include "wander/graph/schema.h"

typedef struct blank {
    sky_json *json, *props, *inputs, *outputs;
} blank;

static blank add_blank(sky_arena *arena, sky_json *palette, const char *type, const char *category,
                       const char *doc, const char *props)
{
    sky_error ignored; /* only memory can be lacking, which the arena notes */
    blank b = {sky_json_push(palette, sky_json_object(arena))};
    sky_json_add(b.json, "type", sky_json_text(arena, type));
    sky_json_add(b.json, "category", sky_json_text(arena, category));
    sky_json_add(b.json, "doc", sky_json_text(arena, doc));
    b.props =
        sky_json_add(b.json, "props", sky_json_parse(arena, sky_str_of(props ? props : "{}"), &ignored));
    b.inputs = sky_json_add(b.json, "inputs", sky_json_array(arena));
    b.outputs = sky_json_add(b.json, "outputs", sky_json_array(arena));
    return b;
}

static void mark_optional(sky_arena *arena, sky_json *pin, bool optional)
{
    if (optional)
        sky_json_add(pin, "optional", sky_json_bool(arena, true));
}

static void add_statement(sky_arena *arena, sky_json *palette, const sky_statement_type *type)
{
    blank b = add_blank(arena, palette, type->name, "Statements", type->doc, type->props);
    if (type->mode)
        sky_json_add(b.props, "mode", sky_json_text(arena, type->mode));
    sky_add_pin(arena, b.inputs, sky_str_of("in"), "exec");
    for (const sky_input_type *input = type->inputs; input->name; input++)
        mark_optional(arena, sky_add_pin(arena, b.inputs, sky_str_of(input->name), "data"), input->optional);
    if (type->kind == SKY_STMT_IF) {
        sky_add_pin(arena, b.inputs, sky_str_of("if"), "data");
        sky_add_pin(arena, b.outputs, sky_str_of("then"), "exec");
        sky_add_pin(arena, b.outputs, sky_str_of("else"), "exec");
    } else if (sky_opens_block(&(sky_stmt){.kind = type->kind})) {
        sky_add_pin(arena, b.outputs, sky_str_of("body"), "exec");
    }
    sky_add_pin(arena, b.outputs, sky_str_of("next"), "exec");
}

static void add_fixed_pins(sky_arena *arena, blank b, const sky_expression_type *type)
{
    if (type->left)
        sky_add_pin(arena, b.inputs, sky_str_of(type->left), "data");
    if (type->right)
        sky_add_pin(arena, b.inputs, sky_str_of(type->right), "data");
    sky_add_pin(arena, b.outputs, sky_str_of("value"), "data");
}

static sky_json *add_item_pin(sky_arena *arena, blank b, const sky_expression_type *type, size_t index)
{
    return sky_add_pin(arena, b.inputs, sky_item_pin(arena, type, index, sky_str_of("")), "data");
}

static void add_expression(sky_arena *arena, sky_json *palette, const sky_expression_type *type)
{
    blank b = add_blank(arena, palette, type->name, "Values", type->doc, type->props);
    add_fixed_pins(arena, b, type);
    size_t items = type->kind == SKY_EXPR_TUPLE ? 3 : type->kind == SKY_EXPR_TEXT;
    for (size_t i = 0; i < items; i++)
        add_item_pin(arena, b, type, i);
}

static void add_builtin(sky_arena *arena, sky_json *palette, const char *category, const sky_builtin *builtin)
{
    const sky_expression_type *type =
        sky_expression_type_named(sky_str_of(builtin->receiver ? "method" : "call"));
    blank b = add_blank(arena, palette, type->name, category, builtin->doc, NULL);
    sky_json_add(b.props, type->name_prop, sky_json_text(arena, builtin->name));
    add_fixed_pins(arena, b, type);
    for (size_t i = 0; i < SKY_MAX_PARAMETERS && builtin->parameters[i].name; i++) {
        sky_json *pin = add_item_pin(arena, b, type, i);
        sky_json_add(pin, "label", sky_json_text(arena, builtin->parameters[i].name));
        mark_optional(arena, pin, builtin->parameters[i].optional);
    }
}

sky_json *sky_graph_palette(sky_arena *arena, const sky_builtin_group *const *library)
{
    sky_json *palette = sky_json_array(arena);
    for (const sky_statement_type *type = sky_statement_types; type->name; type++)
        add_statement(arena, palette, type);
    for (const sky_expression_type *type = sky_expression_types; type->name; type++)
        add_expression(arena, palette, type);
    for (; *library; library++) {
        for (size_t i = 0; i < (*library)->count; i++)
            add_builtin(arena, palette, (*library)->title, &(*library)->builtins[i]);
    }
    return palette;
}
