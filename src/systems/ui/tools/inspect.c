/* ui_inspect */
#include "base/number.h"
#include "systems/ui/tools/report.h"
#include "tools/describe.h"

static sky_json *choice_json(sky_arena *arena, const char *field, int32_t choice)
{
    return sky_json_text(arena, sky_field_find(&sky_ui_canvas_def, sky_str_of(field))->choices[choice]);
}

/* With only one of its elements, unless that is NULL. */
static sky_json *report_canvas(sky_call *call, const sky_ui_tree *tree, const sky_ui_surface *surface,
                               const sky_ui_node *only)
{
    sky_arena *arena = call->arena;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "id", sky_json_uint(arena, surface->entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(surface->entity->name)));
    const sky_json *mode = sky_json_add(json, "mode", choice_json(arena, "mode", surface->canvas->mode));
    const sky_json *theme = sky_json_add(json, "theme", choice_json(arena, "theme", surface->sheet->theme));
    sky_json_add(json, "scale", sky_json_float(arena, surface->scale));
    sky_say_item(call, "%s: %s canvas, theme %s, scale %s", sky_entity_title(call, surface->entity),
                 sky_json_str(mode).data, sky_json_str(theme).data, sky_format_general(surface->scale).text);

    sky_json *elements = sky_json_add(json, "elements", sky_json_array(arena));
    for (const sky_ui_node *node = only ? only : surface->root->first_child; node;
         node = only ? NULL : node->next_sibling)
        sky_json_push(elements, sky_ui_report_node(call, tree, node));
    return json;
}

static void report_style(sky_call *call, const sky_ui_node *node)
{
    sky_buf text = {0};
    sky_json_write(&text, sky_json_add(call->json, "style", sky_ui_style_json(call->arena, &node->style)));
    sky_say(call, "its style: %s", sky_call_keep_text(call, &text));
}

bool sky_ui_inspect(sky_call *call, sky_error *err)
{
    const sky_entity *canvas = sky_arg_entity(call, "canvas"), *element = sky_arg_entity(call, "element");
    if (canvas && !sky_entity_component(canvas, &sky_ui_canvas_def)) {
        sky_error_set(err, SKY_ERR_NOT_FOUND, "%s has no ui_canvas", sky_entity_title(call, canvas));
        return sky_hint(err, "pass an element as `element`, or leave both out to list every canvas");
    }
    sky_ui_tree tree;
    const sky_ui_node *only = NULL;
    if (!sky_ui_tree_for_call(call, &tree, err) ||
        (element && !(only = sky_ui_require_node(call, &tree, element, err))))
        return false;

    sky_ui_report_viewport(call, &tree);
    sky_say(call, "%s in a viewport of %dx%d", sky_counted(call, tree.surface_count, "canvas", "canvases"),
            tree.viewport.width, tree.viewport.height);
    if (only)
        report_style(call, only);
    sky_json *canvases = sky_json_add(call->json, "canvases", sky_json_array(call->arena));
    for (size_t i = 0; i < tree.surface_count; i++) {
        const sky_ui_surface *surface = &tree.surfaces[i];
        if (only ? surface == only->surface : !canvas || surface->entity == canvas)
            sky_json_push(canvases, report_canvas(call, &tree, surface, only));
    }
    return true;
}

const sky_param sky_ui_inspect_params[] = {
    {"canvas", SKY_ARG_ENTITY, "The id or name of the only canvas to list."},
    {"element", SKY_ARG_ENTITY,
     "The id or name of the only element to list, with its descendants and its style."},
    SKY_UI_VIEWPORT_PARAMS,
    {0},
};
