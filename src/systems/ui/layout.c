/* Widths are settled first, so that text knows where to wrap, and then heights. For each, what the nodes want
 * is summed up from the leaves, and the room is then handed out from the roots. */
#include "systems/ui/parts.h"

static int layout_of(const sky_ui_node *node)
{
    const sky_ui_element *element = node->element;
    return element->layout == SKY_UI_FREE && element->widget == SKY_UI_SCROLL ? SKY_UI_COLUMN
                                                                              : element->layout;
}

static bool fits(const sky_ui_node *node, int axis)
{
    return node->element->fit >> axis & 1;
}

static bool is_in_flow(const sky_ui_node *node)
{
    return layout_of(node->parent) != SKY_UI_FREE && !node->element->ignore_layout &&
           node->element->visible && node->entity->enabled;
}

/* This sibling or the next that is in the flow. */
static sky_ui_node *flowing(sky_ui_node *node)
{
    while (node && !is_in_flow(node))
        node = node->next_sibling;
    return node;
}

static sky_ui_node *following(const sky_ui_node *node)
{
    return flowing(node->next_sibling);
}

static float outer_size(const sky_ui_node *node, int axis)
{
    return node->wanted[axis] + sky_ui_around(node->element->margin, axis);
}

/* Anchors */

/* On one axis: the fractions of the parent that it lies between, and its own that lies on them. */
typedef struct anchor {
    float from, to, pivot;
} anchor;

static anchor anchor_of(const sky_ui_element *element, int axis)
{
    enum { L, C, R, SPAN };
    static const anchor spots[] = {
        [L] = {0, 0, 0}, [C] = {0.5f, 0.5f, 0.5f}, [R] = {1, 1, 1}, [SPAN] = {0, 1, 0}};
    static const uint8_t presets[SKY_UI_CUSTOM_ANCHOR][SKY_UI_AXES] = {
        {L, L}, {C, L},       {R, L},    {L, C},    {C, C},    {R, C},    {L, R},    {C, R},
        {R, R}, {SPAN, SPAN}, {SPAN, L}, {SPAN, C}, {SPAN, R}, {L, SPAN}, {C, SPAN}, {R, SPAN}};
    if (element->anchor != SKY_UI_CUSTOM_ANCHOR)
        return spots[presets[element->anchor][axis]];
    return (anchor){sky_ui_along(element->anchor_min, axis), sky_ui_along(element->anchor_max, axis),
                    sky_ui_along(element->pivot, axis)};
}

static void put(sky_ui_node *node, int axis, float start, float size)
{
    node->box.start[axis] = sky_ui_tame(start);
    node->box.size[axis] = fmaxf(sky_ui_tame(size), 0);
}

static void pin(sky_ui_node *node, int axis, sky_ui_box room)
{
    const sky_vec4 margin = node->element->margin;
    const anchor a = anchor_of(node->element, axis);
    const float spot =
        room.start[axis] + a.from * room.size[axis] + sky_ui_along(node->element->position, axis);
    if (a.from != a.to) {
        put(node, axis, spot + sky_ui_before(margin, axis),
            (a.to - a.from) * room.size[axis] - sky_ui_around(margin, axis));
        return;
    }
    const float inward = a.from == 0   ? sky_ui_before(margin, axis)
                         : a.from == 1 ? -sky_ui_after(margin, axis)
                                       : 0;
    put(node, axis, spot - a.pivot * node->wanted[axis] + inward, node->wanted[axis]);
}

/* What nodes want */

/* A run of children in the flow. */
typedef struct run {
    float total, largest, flex; /* the total has the gaps between them */
    size_t count;
    sky_ui_node *next; /* the one after it */
} run;

static run run_from(sky_ui_node *first, size_t most, int axis)
{
    run r = {.next = first};
    for (; r.next && r.count < most; r.next = following(r.next)) {
        r.total += outer_size(r.next, axis) + (r.count++ > 0 ? r.next->parent->element->gap : 0);
        r.largest = fmaxf(r.largest, outer_size(r.next, axis));
        r.flex += r.next->element->flex;
    }
    return r;
}

static size_t columns_of(const sky_ui_node *grid)
{
    return (size_t)SKY_MAX(grid->element->columns, 1);
}

static float grid_height(const sky_ui_node *grid)
{
    float height = 0;
    for (run row = {.next = flowing(grid->first_child)}; row.next;) {
        row = run_from(row.next, columns_of(grid), SKY_UI_Y);
        height += row.largest + (row.next ? grid->element->gap : 0);
    }
    return height;
}

static float pinned_extent(const sky_ui_node *node, int axis)
{
    float extent = 0;
    for (const sky_ui_node *child = node->first_child; child; child = child->next_sibling) {
        const anchor a = anchor_of(child->element, axis);
        const float offset = sky_ui_along(child->element->position, axis);
        const float reach = a.from == 0 ? offset : a.from == 1 ? -offset : 2 * fabsf(offset);
        if (child->element->visible && child->entity->enabled && (a.from == a.to || fits(child, axis)))
            extent = fmaxf(extent, outer_size(child, axis) + reach);
    }
    return extent;
}

static float children_extent(const sky_ui_node *node, int axis)
{
    const run all = run_from(flowing(node->first_child), SIZE_MAX, axis);
    switch (layout_of(node)) {
    case SKY_UI_FREE:
        return pinned_extent(node, axis);
    case SKY_UI_GRID:
        return axis == SKY_UI_Y
                   ? grid_height(node)
                   : (all.largest + node->element->gap) * (float)columns_of(node) - node->element->gap;
    default:
        return axis == sky_ui_flow_axis(node) ? all.total : all.largest;
    }
}

static float wanted_size(const sky_ui_tree *tree, const sky_ui_node *node, int axis)
{
    if (!fits(node, axis))
        return fmaxf(sky_ui_along(node->element->size, axis), 0);
    const float content = fmaxf(children_extent(node, axis), sky_ui_own_extent(tree, node, axis));
    return fmaxf(sky_ui_tame(content + sky_ui_around(node->style.padding, axis)), 0);
}

/* What they get */

/* Within the room from `start` on, as the parent aligns it. */
static void align(sky_ui_node *node, int axis, float start, float room, int alignment)
{
    const sky_vec4 margin = node->element->margin;
    room -= sky_ui_around(margin, axis);
    const bool wraps = axis == SKY_UI_X && fits(node, axis) && node->wanted[axis] > room;
    const float size = alignment == SKY_UI_SPREAD || wraps ? room : node->wanted[axis];
    put(node, axis, start + sky_ui_before(margin, axis) + (room - size) * (float)alignment / 2, size);
}

static void place_along(sky_ui_node *parent, int axis, sky_ui_box room)
{
    const sky_ui_element *element = parent->element;
    const run all = run_from(flowing(parent->first_child), SIZE_MAX, axis);
    const float spare = room.size[axis] - all.total;
    const bool flexes = all.flex > 0 && (spare > 0 || element->widget != SKY_UI_SCROLL);
    const float left_over = flexes ? 0 : fmaxf(spare, 0);
    const bool spreads = element->justify == SKY_UI_SPREAD;
    const float gap = element->gap + (spreads && all.count > 1 ? left_over / (float)(all.count - 1) : 0);

    float next = room.start[axis] + (spreads ? 0 : left_over * (float)element->justify / 2);
    for (sky_ui_node *child = flowing(parent->first_child); child; child = following(child)) {
        put(child, axis, next + sky_ui_before(child->element->margin, axis),
            child->wanted[axis] + (flexes ? spare * child->element->flex / all.flex : 0));
        next = sky_ui_end(child->box, axis) + sky_ui_after(child->element->margin, axis) + gap;
    }
}

static void place_in_columns(sky_ui_node *grid, sky_ui_box room)
{
    const size_t columns = columns_of(grid);
    const float gap = grid->element->gap, pitch = (room.size[SKY_UI_X] + gap) / (float)columns;
    size_t place = 0;
    for (sky_ui_node *child = flowing(grid->first_child); child; child = following(child))
        align(child, SKY_UI_X, room.start[SKY_UI_X] + pitch * (float)(place++ % columns), pitch - gap,
              SKY_UI_SPREAD);
}

static void place_in_rows(sky_ui_node *grid, sky_ui_box room)
{
    float top = room.start[SKY_UI_Y];
    for (sky_ui_node *child = flowing(grid->first_child); child;) {
        const run row = run_from(child, columns_of(grid), SKY_UI_Y);
        for (; child != row.next; child = following(child))
            align(child, SKY_UI_Y, top, row.largest, grid->element->align);
        top += row.largest + grid->element->gap;
    }
}

static void place_children(sky_ui_node *parent, int axis)
{
    sky_ui_box room = sky_ui_inside(parent);
    for (sky_ui_node *child = parent->first_child; child; child = child->next_sibling)
        if (!is_in_flow(child))
            pin(child, axis, room);

    const bool is_flow_axis = axis == sky_ui_flow_axis(parent);
    if (parent->element->widget == SKY_UI_SCROLL && is_flow_axis) {
        parent->max_scroll = fmaxf(sky_ui_tame(children_extent(parent, axis) - room.size[axis]), 0);
        room.start[axis] -= sky_ui_scrolled(parent);
    }
    if (layout_of(parent) == SKY_UI_GRID)
        (axis == SKY_UI_X ? place_in_columns : place_in_rows)(parent, room);
    else if (is_flow_axis)
        place_along(parent, axis, room);
    else
        for (sky_ui_node *child = flowing(parent->first_child); child; child = following(child))
            align(child, axis, room.start[axis], room.size[axis], parent->element->align);
}

static sky_ui_box clip_within(const sky_ui_node *parent)
{
    if (!parent)
        return sky_ui_centered(0, 0, 4 * SKY_UI_FARTHEST, 4 * SKY_UI_FARTHEST);
    return parent->element->widget == SKY_UI_SCROLL
               ? sky_ui_overlap(parent->clip, sky_ui_grow(parent->box, -parent->style.border_width))
               : parent->clip;
}

void sky_ui_lay_out(sky_ui_tree *tree)
{
    for (int axis = 0; axis < SKY_UI_AXES; axis++) {
        for (sky_ui_node *node = tree->last; node; node = node->previous)
            node->wanted[axis] = wanted_size(tree, node, axis);
        SKY_EACH(node, tree->first)
            place_children(node, axis);
    }
    SKY_EACH(node, tree->first)
        node->clip = clip_within(node->parent);
}
