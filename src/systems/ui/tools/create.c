/* ui_create */
#include "scene/record.h"
#include "systems/ui/tools/node.h"
#include "systems/ui/tools/report.h"
#include "tools/describe.h"
#include "ui_stock.h"

static const char *const template_names[] = {"main_menu", "hud",      "pause_menu", "settings",
                                             "inventory", "document", "dialogue",   NULL};
static const char *const templates[] = {sky_json_template_main_menu,  sky_json_template_hud,
                                        sky_json_template_pause_menu, sky_json_template_settings,
                                        sky_json_template_inventory,  sky_json_template_document,
                                        sky_json_template_dialogue};

/* The canvas */

static sky_entity *find_canvas(sky_scene *scene, sky_str name)
{
    const sky_entity_list canvases = sky_scene_with_component(scene, &sky_ui_canvas_def);
    for (size_t i = 0; i < canvases.count; i++)
        if (sky_str_equal(sky_string_str(canvases.items[i]->name), name))
            return canvases.items[i];
    return NULL;
}

static sky_entity *canvas_above(sky_call *call, sky_entity *parent, sky_error *err)
{
    sky_entity *above = sky_ui_canvas_of(parent);
    if (!above) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "the parent, %s, is neither a canvas nor an element on one",
                      sky_entity_title(call, parent));
        sky_error_hint(err,
                       "leave it out to get a canvas, which entity_update can then put under that entity");
    }
    return above;
}

/* Found or made, with the given fields. NULL on failure. */
static sky_entity *prepare_canvas(sky_call *call, sky_error *err)
{
    sky_json *fields = sky_arg_given(call, "canvas")
                           ? sky_json_copy(call->arena, sky_arg_json(call, "canvas"))
                           : sky_json_object(call->arena);
    const sky_json *given_name = sky_json_remove(fields, sky_str_of("name"));
    const sky_str name = given_name ? sky_json_str(given_name) : sky_str_of("UI");
    if (name.size == 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "canvas.name must be a string that is not empty");
        return NULL;
    }
    sky_entity *parent = sky_arg_entity(call, "parent");
    sky_entity *canvas = parent ? canvas_above(call, parent, err) : find_canvas(call->scene, name);
    if (!canvas && (parent || !(canvas = sky_entity_create(call->scene, name, err))))
        return NULL;
    sky_json *patch = sky_json_object(call->arena);
    sky_json_add(sky_json_add(patch, "components", sky_json_object(call->arena)), "ui_canvas", fields);
    return (!call->arena->failed || sky_fail_memory(err)) &&
                   sky_entity_patch(call->scene, canvas, patch, call->warnings, err)
               ? canvas
               : NULL;
}

/* Elements */

static sky_entity *create_element(sky_call *call, sky_entity *parent, const sky_json *node, sky_error *err)
{
    const sky_json *patch = sky_ui_node_patch(call->arena, node, err);
    sky_entity *entity = patch ? sky_entity_create(call->scene, sky_str_of("Element"), err) : NULL;
    if (!entity || !sky_entity_set_parent(call->scene, entity, parent, err) ||
        !sky_entity_patch(call->scene, entity, patch, call->warnings, err))
        return NULL;
    const sky_ui_element *element = sky_ui_element_of(entity);
    if (!element || sky_entity_component(entity, &sky_ui_canvas_def)) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS,
                      "components must leave a node an element, and not make it a canvas");
        return NULL;
    }
    sky_json *brief = sky_json_push(sky_json_get(call->json, "created"), sky_json_object(call->arena));
    sky_json_add(brief, "id", sky_json_uint(call->arena, entity->id));
    sky_json_add(brief, "name", sky_json_string(call->arena, sky_string_str(entity->name)));
    sky_json_add(brief, "widget", sky_json_text(call->arena, sky_ui_widget_names[element->widget]));
    return entity;
}

static bool create_all(sky_call *call, sky_entity *parent, const sky_json *nodes, const char *path,
                       sky_error *err);

/* `path` is its place in the arguments. */
static bool create(sky_call *call, sky_entity *parent, const sky_json *node, const char *path, sky_error *err)
{
    sky_entity *entity = create_element(call, parent, node, err);
    if (!entity) {
        sky_error_prefix(err, "%s: ", sky_excerpt(call, sky_str_of(path)));
        return false;
    }
    const sky_json *children = sky_json_get(node, "children");
    return !children ||
           create_all(call, entity, children, sky_arena_printf(call->arena, "%s.children", path), err);
}

static bool create_all(sky_call *call, sky_entity *parent, const sky_json *nodes, const char *path,
                       sky_error *err)
{
    size_t place = 0;
    SKY_JSON_EACH(node, nodes)
        if (!create(call, parent, node, sky_arena_printf(call->arena, "%s[%zu]", path, place++), err))
            return false;
    return true;
}

static bool create_template(sky_call *call, sky_entity *parent, sky_error *err)
{
    if (!sky_arg_given(call, "template"))
        return true;
    const sky_json *root =
        sky_json_parse(call->arena, sky_str_of(templates[sky_arg_choice(call, "template")]), err);
    return root && create(call, parent, root, "template", err);
}

static bool report(sky_call *call, const sky_entity *canvas, const sky_entity *parent, sky_id first_id,
                   sky_error *err)
{
    sky_ui_tree tree;
    if (!sky_ui_tree_for_call(call, &tree, err))
        return false;
    const sky_json *created = sky_json_get(call->json, "created");
    sky_label(call, "Create UI on %s", sky_excerpt(call, sky_string_str(canvas->name)));
    sky_say(call, "created %s on %s; in a viewport of %dx%d:",
            sky_counted(call, created->size, "element", "elements"), sky_entity_title(call, canvas),
            tree.viewport.width, tree.viewport.height);
    sky_json *layout = sky_json_add(call->json, "layout", sky_json_array(call->arena));
    for (const sky_ui_node *node = sky_ui_node_of(&tree, parent->id)->first_child; node;
         node = node->next_sibling)
        if (node->entity->id >= first_id)
            sky_json_push(layout, sky_ui_report_node(call, &tree, node));
    sky_ui_report_viewport(call, &tree);
    return true;
}

bool sky_ui_create(sky_call *call, sky_error *err)
{
    const sky_json *root = sky_arg_json(call, "root"), *elements = sky_arg_json(call, "elements");
    if (!root && !sky_json_first(elements) && !sky_arg_given(call, "template") &&
        !sky_arg_given(call, "canvas")) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "there is nothing to create");
        return sky_hint(err, "pass a node as root, a list of them as elements, or a template");
    }
    sky_entity *canvas = prepare_canvas(call, err), *parent = sky_arg_entity(call, "parent");
    if (!canvas)
        return false;
    parent = parent ? parent : canvas;
    const sky_id first_id = call->scene->next_id;
    sky_json_add(call->json, "canvas", sky_json_uint(call->arena, canvas->id));
    sky_json_add(call->json, "created", sky_json_array(call->arena));
    return create_template(call, parent, err) && (!root || create(call, parent, root, "root", err)) &&
           create_all(call, parent, elements, "elements", err) && report(call, canvas, parent, first_id, err);
}

const sky_param sky_ui_create_params[] = {
    {"root", SKY_ARG_OBJECT,
     "A node. Its `type` is panel, image, text, button, toggle, slider, progress, scroll, input or spacer. "
     "A button is named after its text unless it has a name."},
    {"elements", SKY_ARG_OBJECT, "Several nodes, side by side.", .list = true},
    {"template", SKY_ARG_STRING, "A finished screen to start from. It has no script.",
     .choices = template_names},
    {"parent", SKY_ARG_ENTITY, "The id or name of the canvas or element to add to."},
    {"canvas", SKY_ARG_OBJECT,
     "The canvas's `name`, which is UI by default, and any fields of ui_canvas, such as `theme`: dark, "
     "light, parchment, glass or pixel."},
    SKY_UI_VIEWPORT_PARAMS,
    {0},
};
