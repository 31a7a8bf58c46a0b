#include "systems/ui/tree.h"

#include "render/shape.h"
#include "scene/parts.h"

static const sky_ui_element bare_panel = {.interactable = true, .visible = true};

/* Styles */

static unsigned states_of(const sky_ui_tree *tree, const sky_ui_node *node)
{
    const sky_ui_state *ui = tree->state;
    const sky_id id = node->entity->id;
    const bool is_checked = node->element->widget == SKY_UI_TOGGLE && sky_ui_is_on(node->element);
    unsigned states = (unsigned)is_checked << SKY_UI_CHECKED | (unsigned)!node->interactable
                                                                   << SKY_UI_DISABLED;
    if (ui && sky_ui_takes_input(node))
        states |= (unsigned)(ui->focused == id) << SKY_UI_FOCUS |
                  (unsigned)(ui->hovered == id) << SKY_UI_HOVER |
                  (unsigned)(ui->pressed == id) << SKY_UI_PRESSED;
    return states;
}

/* Goes back to before the changes that are still under way, and blends in each as far as it has come. */
static sky_ui_style in_transition(const sky_ui_tree *tree, const sky_ui_node *node,
                                  const sky_ui_cascade *cascade)
{
    const sky_ui_change *changes = tree->state->changes;
    const sky_ui_style *parent = &node->parent->style;
    const double ticks = node->style.transition / SKY_TICK_SECONDS;
    size_t first = SKY_UI_RECENT_CHANGES;
    unsigned states = node->states;
    for (; first > 0 && tree->now - (double)changes[first - 1].frame < ticks; first--)
        if (changes[first - 1].element == node->entity->id)
            states ^= 1U << changes[first - 1].state;

    sky_ui_style style =
        states == node->states ? node->style : sky_ui_cascade_resolve(cascade, parent, states);
    for (size_t i = first; i < SKY_UI_RECENT_CHANGES; i++) {
        if (changes[i].element != node->entity->id)
            continue;
        states ^= 1U << changes[i].state;
        const sky_ui_style next = sky_ui_cascade_resolve(cascade, parent, states);
        style = sky_ui_style_mix(&style, &next, (float)((tree->now - (double)changes[i].frame) / ticks));
    }
    return style;
}

static void dress(const sky_ui_tree *tree, sky_ui_node *node)
{
    const sky_ui_node *parent = node->parent;
    const sky_ui_cascade cascade =
        sky_ui_cascade_of(&tree->reader, node->surface->sheet, node->entity, parent ? node->element : NULL);
    node->states = states_of(tree, node);
    node->style = sky_ui_cascade_resolve(&cascade, parent ? &parent->style : NULL, node->states);
    if (parent && tree->state && tree->shows_transitions && node->style.transition > 0)
        node->style = in_transition(tree, node, &cascade);

    const sky_vec4 padding = node->element->padding;
    if (padding.x != 0 || padding.y != 0 || padding.z != 0 || padding.w != 0)
        node->style.padding = padding;
    node->opacity = fminf(node->style.opacity, 1) * (parent ? parent->opacity : 1);
}

/* Nodes */

/* NULL without memory. */
static sky_ui_node *add_node(sky_ui_tree *tree, const sky_ui_node *begun)
{
    sky_ui_node *node = sky_arena_copy(tree->reader.arena, begun, sizeof *begun), *parent = begun->parent;
    if (!node)
        return NULL;
    node->previous = tree->last;
    *(tree->last ? &tree->last->next : &tree->first) = node;
    tree->last = node;
    if (parent) {
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = node;
        parent->last_child = node;
    }
    dress(tree, node);
    return node;
}

/* NULL for an entity that is left out, and its descendants with it. */
static sky_ui_node *add_element(sky_ui_tree *tree, sky_ui_node *parent, sky_entity *entity)
{
    const sky_ui_element *element = sky_ui_element_of(entity);
    if (!element || sky_entity_component(entity, &sky_ui_canvas_def))
        return NULL;
    const bool visible = parent->visible && element->visible && entity->active;
    if (!visible && !tree->lists_hidden)
        return NULL;
    return add_node(tree, &(sky_ui_node){entity, element, parent->surface, parent, .visible = visible,
                                         .interactable = parent->interactable && element->interactable});
}

static void add_elements(sky_ui_tree *tree, sky_ui_node *root)
{
    sky_ui_node *parent = root;
    for (sky_entity *entity = root->entity->first_child; entity || parent != root;) {
        sky_ui_node *node = entity ? add_element(tree, parent, entity) : NULL;
        if (node) {
            parent = node;
            entity = entity->first_child;
        } else if (entity) {
            entity = entity->next_sibling;
        } else {
            entity = parent->entity->next_sibling;
            parent = parent->parent;
        }
    }
}

/* Canvases */

static float reference_side(const sky_ui_canvas *canvas, int axis)
{
    return fmaxf(sky_ui_along(canvas->reference_resolution, axis), 1);
}

static sky_ui_box place_on_screen(sky_ui_surface *surface, sky_screen viewport)
{
    const sky_ui_canvas *canvas = surface->canvas;
    const double wide = viewport.width / (double)reference_side(canvas, SKY_UI_X),
                 high = viewport.height / (double)reference_side(canvas, SKY_UI_Y);
    const float scale =
        canvas->scale_mode == SKY_UI_CONSTANT ? 1 : (float)(wide * sky_pow(high / wide, canvas->match));
    surface->scale = surface->across.x = surface->down.y = scale;
    return (sky_ui_box){.size = {(float)viewport.width / scale, (float)viewport.height / scale}};
}

static sky_ui_box place_in_world(sky_ui_surface *surface)
{
    const sky_ui_canvas *canvas = surface->canvas;
    const sky_affine *world = sky_entity_world(surface->entity);
    const float width = reference_side(canvas, SKY_UI_X), height = reference_side(canvas, SKY_UI_Y);
    surface->scale = 1;
    surface->across = sky_vec3_scale(world->x, canvas->world_scale);
    surface->down = sky_vec3_scale(world->y, -canvas->world_scale);
    surface->origin = world->origin;
    surface->origin = sky_ui_surface_point(surface, -width / 2, -height / 2);
    return (sky_ui_box){.size = {width, height}};
}

/* A crowd of health bars shares one. NULL without memory. */
static const sky_ui_sheet *sheet_for(const sky_ui_tree *tree, const sky_ui_surface *surface)
{
    for (const sky_ui_surface *other = tree->surfaces; other < surface; other++)
        if (other->canvas->theme == surface->canvas->theme &&
            sky_string_equal(other->canvas->style_sheet, surface->canvas->style_sheet))
            return other->sheet;
    const sky_ui_sheet sheet = sky_ui_sheet_read(&tree->reader, surface->canvas);
    return sky_arena_copy(tree->reader.arena, &sheet, sizeof sheet);
}

static bool is_shown(sky_scene *scene, const sky_entity *canvas)
{
    return canvas->active && sky_entity_is_on_screen(canvas, sky_scene_screen(scene));
}

static void fill_surface(sky_ui_tree *tree, sky_ui_surface *surface)
{
    const sky_process_rules rules = sky_process_rules_of(surface->entity);
    surface->runs = !tree->state || sky_entity_runs(tree->scene, surface->entity, &rules, tree->pace);
    surface->sheet = sheet_for(tree, surface);
    const sky_ui_node root = {surface->entity,
                              &bare_panel,
                              surface,
                              .visible = is_shown(tree->scene, surface->entity),
                              .interactable = surface->canvas->interactable,
                              .box = surface->in_world ? place_in_world(surface)
                                                       : place_on_screen(surface, tree->viewport)};
    surface->root = surface->sheet ? add_node(tree, &root) : NULL;
    if (surface->root)
        add_elements(tree, surface->root);
}

static int back_to_front(const void *left, const void *right)
{
    const sky_ui_surface *a = left, *b = right;
    if (a->in_world != b->in_world)
        return a->in_world ? -1 : 1;
    if (a->canvas->sort_order != b->canvas->sort_order)
        return SKY_COMPARE(a->canvas->sort_order, b->canvas->sort_order);
    return SKY_COMPARE(a->entity->order, b->entity->order);
}

static void list_surfaces(sky_ui_tree *tree)
{
    const sky_entity_list canvases = sky_scene_with_component(tree->scene, &sky_ui_canvas_def);
    tree->surfaces =
        canvases.count ? sky_arena_array(tree->reader.arena, sky_ui_surface, canvases.count) : NULL;
    if (!tree->surfaces)
        return;
    for (size_t i = 0; i < canvases.count; i++) {
        sky_entity *entity = canvases.items[i];
        const sky_ui_canvas *canvas = sky_entity_component(entity, &sky_ui_canvas_def);
        if (tree->lists_hidden || (entity->first_child && is_shown(tree->scene, entity)))
            tree->surfaces[tree->surface_count++] =
                (sky_ui_surface){entity, canvas, .in_world = canvas->mode == SKY_UI_IN_WORLD};
    }
    qsort(tree->surfaces, tree->surface_count, sizeof *tree->surfaces, back_to_front);
}

static void warn_of_strays(const sky_ui_tree *tree)
{
    const sky_entity_list elements = sky_scene_with_component(tree->scene, &sky_ui_def);
    for (size_t i = 0; i < elements.count; i++) {
        const sky_entity *parent = elements.items[i]->parent;
        if (parent && (sky_ui_element_of(parent) || sky_entity_component(parent, &sky_ui_canvas_def)))
            continue;
        sky_ui_warn(&tree->reader, elements.items[i],
                    &(sky_error){SKY_ERR_INVALID_HIERARCHY, .message = "this ui element is on no canvas",
                                 .hint = "give it a parent that has a ui_canvas or a ui component"});
    }
}

bool sky_ui_tree_build(sky_ui_tree *tree)
{
    tree->first = tree->last = NULL;
    tree->surface_count = 0;
    list_surfaces(tree);
    for (size_t i = 0; i < tree->surface_count; i++)
        fill_surface(tree, &tree->surfaces[i]);
    if (tree->reader.warnings)
        warn_of_strays(tree);
    if (tree->reader.arena->failed) {
        tree->first = tree->last = NULL;
        tree->surface_count = 0;
    }
    sky_ui_lay_out(tree);
    return !tree->reader.arena->failed;
}

sky_ui_node *sky_ui_node_of(const sky_ui_tree *tree, sky_id entity)
{
    SKY_EACH(node, tree->first)
        if (node->entity->id == entity)
            return node;
    return NULL;
}
