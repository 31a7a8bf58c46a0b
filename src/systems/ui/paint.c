/* What each widget looks like. */
#include "systems/ui/internal.h"
#include "systems/ui/pen.h"

enum { BLINK_TICKS = 32 };

#define RING_WIDTH 3.0f
#define RING_GAP 2.0f
#define CARET_WIDTH 2.0f

static sky_ui_shape shape_of(const sky_ui_node *node, sky_ui_box box)
{
    return (sky_ui_shape){box, node->style.radius};
}

/* A track or a knob, which has the same size in every row of a menu. */
static sky_ui_shape part_of(const sky_ui_node *node, sky_ui_box box)
{
    return (sky_ui_shape){box, node->style.radius, .keeps_size = true};
}

static void fill_flat(const sky_ui_pen *pen, sky_ui_shape shape, sky_color color)
{
    sky_ui_fill(pen, shape, color, color);
}

static void paint_image(const sky_ui_tree *tree, const sky_ui_pen *pen, const sky_ui_node *node,
                        sky_str reference, sky_ui_shape shape, const sky_ui_style *style)
{
    sky_cutout image;
    if (sky_ui_find_image(tree, node, reference, &image))
        sky_ui_picture(pen, shape, &image, style);
}

/* The background, and the image over it. */
static void paint_plate(const sky_ui_tree *tree, const sky_ui_pen *pen, const sky_ui_node *node)
{
    const sky_ui_style *style = &node->style;
    const sky_ui_shape shape = shape_of(node, node->box);
    sky_ui_shadow(pen, shape, style->shadow_offset, style->shadow_blur, style->shadow_color);
    sky_ui_fill(pen, shape, style->background, style->background2);
    paint_image(tree, pen, node, style->background_image, shape, style);

    /* With both, the slice and the fit are the background's. An icon keeps its proportions. */
    const bool is_icon = node->element->widget == SKY_UI_BUTTON || style->background_image.size > 0;
    const sky_ui_style icon = {.image_tint = style->image_tint, .image_fit = SKY_UI_CONTAIN};
    paint_image(tree, pen, node, sky_string_str(node->element->image),
                (sky_ui_shape){sky_ui_image_box(node), is_icon ? (sky_vec4){0} : style->radius},
                is_icon ? &icon : style);
}

/* A track, with the accent up to `end`. */
static void paint_level(const sky_ui_pen *pen, const sky_ui_node *node, sky_ui_box track, float end)
{
    sky_ui_pen part = *pen;
    sky_ui_box filled = sky_ui_grow(track, 2 / node->surface->scale); /* past any snapping */
    filled.size[SKY_UI_X] = end > track.start[SKY_UI_X] ? end - filled.start[SKY_UI_X] : 0;
    part.clip = sky_ui_overlap(pen->clip, filled);
    fill_flat(pen, part_of(node, track), node->style.track);
    fill_flat(&part, part_of(node, track), node->style.accent);
}

static void paint_knob(const sky_ui_pen *pen, const sky_ui_node *node, sky_ui_box box)
{
    const sky_ui_shape knob = part_of(node, box);
    sky_ui_shadow(pen, knob, (const float[]){0, 1}, 4, (sky_color){0, 0, 0, 0.55f * node->style.knob.a});
    fill_flat(pen, knob, node->style.knob);
}

static void paint_workings(const sky_ui_pen *pen, const sky_ui_node *node)
{
    const sky_ui_style *style = &node->style;
    const int32_t widget = node->element->widget;
    if (widget == SKY_UI_PROGRESS) {
        const sky_ui_box bar = style->track_height > 0 ? sky_ui_track_of(node).track : sky_ui_inside(node);
        paint_level(pen, node, bar,
                    bar.start[SKY_UI_X] + bar.size[SKY_UI_X] * sky_ui_fraction(node->element));
    } else if (widget == SKY_UI_TOGGLE || widget == SKY_UI_SLIDER) {
        const sky_ui_track t = sky_ui_track_of(node);
        if (widget == SKY_UI_TOGGLE)
            fill_flat(pen, part_of(node, t.track),
                      sky_ui_color_mix(style->track, style->accent, style->checked));
        else
            paint_level(pen, node, t.track, sky_ui_middle(t.knob, SKY_UI_X));
        fill_flat(pen, part_of(node, t.track), style->highlight);
        paint_knob(pen, node, t.knob);
    } else {
        fill_flat(pen, shape_of(node, node->box), style->highlight);
    }
}

static void paint_caret(const sky_ui_tree *tree, const sky_ui_pen *pen, const sky_ui_node *node,
                        const sky_ui_label *label)
{
    if ((uint64_t)fmax(tree->now - (double)tree->state->caret_frame, 0) / BLINK_TICKS % 2 == 1)
        return;
    const sky_text_caret caret =
        sky_text_caret_at(label->block, sky_ui_caret_in(tree->state, sky_string_str(node->element->text)));
    const sky_ui_box bar = {{label->x + caret.x - CARET_WIDTH / 2, label->y + caret.top},
                            {CARET_WIDTH, caret.height}};
    fill_flat(pen, (sky_ui_shape){bar, .keeps_size = true}, node->style.color);
}

static void paint_label(const sky_ui_tree *tree, const sky_ui_pen *pen, const sky_ui_node *node)
{
    const bool is_input = node->element->widget == SKY_UI_INPUT;
    const bool is_placeholder = is_input && sky_string_str(node->element->text).size == 0;
    const sky_ui_label label = sky_ui_label_of(tree, node);
    if (label.block->fault)
        sky_sketch_warn(pen->sketch, node->entity, label.block->fault);
    sky_ui_write(pen, &label, &node->style,
                 is_placeholder ? node->style.placeholder_color : node->style.color);
    if (is_input && sky_ui_has_state(node, SKY_UI_FOCUS))
        paint_caret(tree, pen, node, &label);
}

static void paint_bar(const sky_ui_pen *pen, const sky_ui_node *node)
{
    const sky_ui_track t = sky_ui_track_of(node);
    const float round = pen->surface->sheet->theme == SKY_UI_PIXEL ? 0 : node->style.track_height;
    const sky_vec4 radius = {round, round, round, round};
    sky_color groove = node->style.track;
    groove.a *= 0.5f;
    fill_flat(pen, (sky_ui_shape){t.track, radius}, groove);
    fill_flat(pen, (sky_ui_shape){t.knob, radius},
              sky_ui_has_state(node, SKY_UI_PRESSED) ? node->style.accent : node->style.placeholder_color);
}

static void paint_ring(const sky_ui_pen *pen, const sky_ui_node *node)
{
    const int32_t widget = node->element->widget;
    const sky_ui_box ringed = widget == SKY_UI_SLIDER   ? sky_ui_track_of(node).knob
                              : widget == SKY_UI_TOGGLE ? sky_ui_track_of(node).track
                                                        : node->box;
    const sky_vec4 r = node->style.radius;
    const float reach = RING_GAP + RING_WIDTH, more = r.x + r.y + r.z + r.w > 0 ? reach : 0;
    sky_ui_pen wider = *pen; /* a scroll ends where its first and last widgets do */
    wider.clip = sky_ui_grow(pen->clip, reach);
    sky_ui_outline(
        &wider, (sky_ui_shape){sky_ui_grow(ringed, reach), {r.x + more, r.y + more, r.z + more, r.w + more}},
        RING_WIDTH, node->style.accent);
}

/* The order of painting */

static bool take_up(sky_ui_pen *pen, const sky_ui_node *node)
{
    pen->clip = node->clip;
    pen->opacity = node->opacity;
    const bool is_scrolled_away = sky_ui_is_empty(sky_ui_overlap(sky_ui_grow(node->box, 1), node->clip));
    return node->opacity > 0 && !is_scrolled_away && node->element->widget != SKY_UI_SPACER;
}

static void paint_under_children(const sky_ui_tree *tree, sky_ui_pen *pen, const sky_ui_node *node)
{
    if (!take_up(pen, node))
        return;
    paint_plate(tree, pen, node);
    paint_workings(pen, node);
    sky_ui_outline(pen, shape_of(node, node->box), node->style.border_width, node->style.border_color);
    if (sky_ui_has_label(node))
        paint_label(tree, pen, node);
}

static void paint_over_children(sky_ui_pen *pen, const sky_ui_node *node)
{
    if (!take_up(pen, node))
        return;
    if (node->max_scroll > 0)
        paint_bar(pen, node);
    if (sky_ui_has_state(node, SKY_UI_FOCUS))
        paint_ring(pen, node);
}

static void paint_surface(const sky_ui_tree *tree, sky_sketch *sketch, const sky_ui_surface *surface)
{
    const sky_ui_box whole = surface->root->box;
    const sky_affine bounds = {sky_vec3_scale(surface->across, whole.size[SKY_UI_X] / 2),
                               sky_vec3_scale(surface->down, whole.size[SKY_UI_Y] / 2),
                               .origin = sky_ui_surface_point(surface, sky_ui_middle(whole, SKY_UI_X),
                                                              sky_ui_middle(whole, SKY_UI_Y))};
    sky_ui_pen pen = {
        sketch, surface, {.on_screen = !surface->in_world, .order = surface->canvas->sort_order}};
    pen.stroke.rank = surface->entity->order;
    if (surface->in_world) {
        pen.stroke.depth = sky_view_from_world(sketch->view, bounds.origin).z;
        sky_sketch_mark(sketch, surface->entity, bounds);
    }
    for (const sky_ui_node *node = surface->root; node && node->surface == surface; node = node->next) {
        paint_under_children(tree, &pen, node);
        for (const sky_ui_node *done = node; done && !node->first_child;
             done = done->next_sibling ? NULL : done->parent)
            paint_over_children(&pen, done);
    }
}

void sky_ui_tree_paint(const sky_ui_tree *tree, sky_sketch *sketch)
{
    for (size_t i = 0; i < tree->surface_count; i++)
        paint_surface(tree, sketch, &tree->surfaces[i]);
}

void sky_ui_paint(sky_sketch *sketch, const void *state)
{
    if (sketch->style.hides_ui)
        return;
    const sky_clock clock = sketch->sim ? sky_sim_clock(sketch->sim) : (sky_clock){0};
    sky_ui_tree tree = {{&sketch->arena, sketch->scene->project, .warnings = sketch->warnings},
                        sketch->scene,
                        {sketch->width, sketch->height},
                        state,
                        clock.in_force,
                        .shows_transitions = true,
                        .now = (double)clock.frame - 1 + sketch->alpha};
    sky_ui_tree_build(&tree);
    sky_ui_tree_paint(&tree, sketch);
}
