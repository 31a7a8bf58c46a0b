#include "systems/ui/tools/report.h"

#include "base/number.h"
#include "sim/input/input.h"
#include "systems/ui/parts.h"
#include "tools/describe.h"
#include "tools/workspace.h"

enum { DEEPEST_LISTING = 100 }; /* two levels of JSON for each */

bool sky_ui_tree_for_call(sky_call *call, sky_ui_tree *tree, sky_error *err)
{
    const sky_sim *sim = call->workspace->sim;
    sky_screen viewport = sky_devices_viewport(&sky_sim_input(sim)->devices);
    if (sky_arg_given(call, "width"))
        viewport.width = (int)sky_arg_int(call, "width");
    if (sky_arg_given(call, "height"))
        viewport.height = (int)sky_arg_int(call, "height");
    *tree = (sky_ui_tree){{call->arena, call->scene->project, .warnings = call->warnings},
                          call->scene,
                          viewport,
                          sky_ui_state_of(sim),
                          sky_sim_clock(sim).requested,
                          .lists_hidden = true};
    return sky_ui_tree_build(tree) || sky_fail_memory(err);
}

const sky_ui_node *sky_ui_require_node(sky_call *call, const sky_ui_tree *tree, const sky_entity *entity,
                                       sky_error *err)
{
    const sky_ui_node *node = sky_ui_node_of(tree, entity->id);
    if (node && node->parent)
        return node;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "%s is not a ui element on a canvas",
                  sky_entity_title(call, entity));
    sky_error_hint(err, "ui_inspect lists the elements");
    return NULL;
}

void sky_ui_report_viewport(sky_call *call, const sky_ui_tree *tree)
{
    const float size[] = {(float)tree->viewport.width, (float)tree->viewport.height};
    sky_json_add(call->json, "viewport", sky_json_floats(call->arena, size, 2));
}

/* Nodes */

typedef struct reporter {
    sky_call *call;
    const sky_ui_tree *tree;
    sky_ui_sight sight;
} reporter;

/* In the viewport. A canvas in the world that no camera has in front of it gives its own pixels. */
static sky_ui_box rect_of(const reporter *r, const sky_ui_node *node)
{
    const sky_view *view = &r->sight.view;
    const sky_ui_box box = node->box;
    float low[] = {INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        sky_vec3 p =
            sky_ui_surface_point(node->surface, corner & 1 ? sky_ui_end(box, SKY_UI_X) : box.start[SKY_UI_X],
                                 corner & 2 ? sky_ui_end(box, SKY_UI_Y) : box.start[SKY_UI_Y]);
        if (node->surface->in_world) {
            p = sky_view_from_world(view, p);
            if (!r->sight.has_camera || !(p.z > 0))
                return box;
            p.x = (1 + p.x / (view->half_width * sky_view_spread(view, p.z))) *
                  (float)r->tree->viewport.width / 2;
            p.y = (1 - p.y / (view->half_height * sky_view_spread(view, p.z))) *
                  (float)r->tree->viewport.height / 2;
        }
        for (int axis = 0; axis < SKY_UI_AXES; axis++) {
            low[axis] = fminf(low[axis], sky_ui_along(p, axis));
            high[axis] = fmaxf(high[axis], sky_ui_along(p, axis));
        }
    }
    return (sky_ui_box){{low[0], low[1]}, {high[0] - low[0], high[1] - low[1]}};
}

static sky_json *rect_json(sky_arena *arena, sky_ui_box box)
{
    const float numbers[] = {box.start[SKY_UI_X], box.start[SKY_UI_Y], box.size[SKY_UI_X],
                             box.size[SKY_UI_Y]};
    sky_json *json = sky_json_array(arena);
    for (size_t i = 0; i < SKY_COUNT(numbers); i++)
        sky_json_push(json, sky_json_number(arena, sky_round_decimals(numbers[i], 2)));
    return json;
}

/* Layout does not need them, but this is where their faults are looked for. */
static void check_files(const sky_ui_tree *tree, const sky_ui_node *node)
{
    sky_cutout unused;
    const sky_error *fault = sky_ui_has_label(node) ? sky_ui_label_of(tree, node).block->fault : NULL;
    if (fault)
        sky_ui_warn(&tree->reader, node->entity, fault);
    sky_ui_find_image(tree, node, sky_string_str(node->element->image), &unused);
    sky_ui_find_image(tree, node, node->style.background_image, &unused);
}

static void add_details(sky_arena *arena, sky_json *json, const sky_ui_node *node)
{
    const sky_ui_element *element = node->element;
    const int32_t widget = element->widget;
    if (sky_ui_is_control(element) || !node->interactable)
        sky_json_add(json, "interactable", sky_json_bool(arena, node->interactable));
    if (sky_string_str(element->text).size > 0 || widget == SKY_UI_INPUT)
        sky_json_add(json, "text", sky_json_string(arena, sky_string_str(element->text)));
    if (widget == SKY_UI_TOGGLE || widget == SKY_UI_SLIDER || widget == SKY_UI_PROGRESS)
        sky_json_add(json, "value", sky_json_float(arena, element->value));
    if (sky_string_str(element->style).size > 0)
        sky_json_add(json, "style", sky_json_string(arena, sky_string_str(element->style)));
    if (widget == SKY_UI_SCROLL) {
        sky_json_add(json, "scroll", sky_json_float(arena, sky_ui_scrolled(node)));
        sky_json_add(json, "maxScroll", sky_json_float(arena, node->max_scroll));
    }
    if (sky_ui_has_state(node, SKY_UI_FOCUS))
        sky_json_add(json, "focused", sky_json_bool(arena, true));
}

/* #5 Resume button [840,520,240,50] "Resume" */
static void say_node(sky_call *call, const sky_ui_node *node, const sky_json *json, int depth)
{
    const sky_json *value = sky_json_get(json, "value"), *text = sky_json_get(json, "text");
    sky_buf line = {0};
    sky_buf_printf(&line, "%*s%s %s ", 2 * depth, "", sky_entity_title(call, node->entity),
                   sky_ui_widget_names[node->element->widget]);
    sky_json_write(&line, sky_json_get(json, "rect"));
    if (text)
        sky_buf_printf(&line, " \"%s\"", sky_excerpt(call, sky_json_str(text)));
    if (value)
        sky_buf_printf(&line, " value %s", sky_format_float(node->element->value).text);
    sky_buf_printf(&line, "%s%s%s", node->visible ? "" : " [hidden]",
                   node->interactable ? "" : " [not interactable]",
                   sky_ui_has_state(node, SKY_UI_FOCUS) ? " [focus]" : "");
    if (!sky_say_item(call, "%s", sky_call_keep_text(call, &line)))
        sky_say(call, "there are more; ui_inspect with an element lists that part");
}

static sky_json *report(const reporter *r, const sky_ui_node *node, int depth)
{
    sky_arena *arena = r->call->arena;
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "id", sky_json_uint(arena, node->entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(node->entity->name)));
    sky_json_add(json, "widget", sky_json_text(arena, sky_ui_widget_names[node->element->widget]));
    sky_json_add(json, "rect", rect_json(arena, rect_of(r, node)));
    sky_json_add(json, "visible", sky_json_bool(arena, node->visible));
    add_details(arena, json, node);
    check_files(r->tree, node);
    if (!r->call->list_is_full)
        say_node(r->call, node, json, depth);

    if (node->first_child && depth == DEEPEST_LISTING) {
        sky_warn(r->call->warnings, sky_entity_title(r->call, node->entity),
                 "its children lie too deep to be listed; pass it to ui_inspect as the element");
    } else if (node->first_child) {
        sky_json *children = sky_json_add(json, "children", sky_json_array(arena));
        for (const sky_ui_node *child = node->first_child; child; child = child->next_sibling)
            sky_json_push(children, report(r, child, depth + 1));
    }
    return json;
}

sky_json *sky_ui_report_node(sky_call *call, const sky_ui_tree *tree, const sky_ui_node *node)
{
    return report(&(reporter){call, tree, sky_ui_sight_for(tree, call->workspace->sim, 0, 0)}, node, 1);
}
