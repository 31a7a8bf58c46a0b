#include "systems/ui/parts.h"

#include "base/utf8.h"

#define SWITCH_ASPECT 1.8f
#define ICON_EMS 1.25f
#define SPACE_EMS 0.6f /* between a switch or an icon and the text */
#define CARET_ROOM 2.0f

/* Images */

bool sky_ui_find_image(const sky_ui_tree *tree, const sky_ui_node *node, sky_str reference, sky_cutout *image)
{
    sky_error fault;
    if (reference.size == 0 || !tree->reader.project)
        return false;
    if (sky_cutout_find(tree->reader.project, reference, image, &fault))
        return image->whole_width > 0 && image->whole_height > 0;
    sky_ui_warn(&tree->reader, node->entity, &fault);
    return false;
}

static bool has_icon(const sky_ui_node *node)
{
    return node->element->widget == SKY_UI_BUTTON && sky_string_str(node->element->image).size > 0 &&
           sky_ui_has_label(node);
}

sky_ui_box sky_ui_image_box(const sky_ui_node *node)
{
    const sky_ui_box inside = sky_ui_inside(node);
    const float side = node->style.font_size * ICON_EMS;
    return has_icon(node) ? sky_ui_centered(inside.start[SKY_UI_X] + side / 2,
                                            sky_ui_middle(inside, SKY_UI_Y), side, side)
                          : inside;
}

/* Text */

static sky_str text_of(const sky_ui_node *node)
{
    const sky_ui_element *element = node->element;
    const sky_str text = sky_string_str(element->text);
    return text.size == 0 && element->widget == SKY_UI_INPUT ? sky_string_str(element->placeholder) : text;
}

bool sky_ui_has_label(const sky_ui_node *node)
{
    const int32_t widget = node->element->widget;
    return widget == SKY_UI_INPUT ||
           (text_of(node).size > 0 && widget != SKY_UI_SPACER && widget != SKY_UI_SLIDER);
}

/* No one means a third of a pixel, nor half an em. */
float sky_ui_ems(const sky_ui_style *style, float length)
{
    return fabsf(length) < 0.5f || style->font_size == 0 ? length : length / style->font_size;
}

static const sky_text_block *set_text(const sky_ui_tree *tree, const sky_ui_node *node, float wrap_width)
{
    const sky_ui_style *style = &node->style;
    const bool is_input = node->element->widget == SKY_UI_INPUT;
    return sky_typeset(tree->reader.project, text_of(node),
                       &(sky_text_style){style->font, style->font_size, style->bold, style->italic,
                                         .rich = !is_input || sky_string_str(node->element->text).size == 0,
                                         .letter_spacing = sky_ui_ems(style, style->letter_spacing),
                                         .line_spacing = style->line_spacing,
                                         .wrap_width = is_input ? 0 : wrap_width,
                                         .align = (sky_text_align)style->text_align,
                                         .letter_case = (sky_text_case)style->text_transform});
}

/* What stands before the text. */
static float lead_width(const sky_ui_node *node)
{
    const float space = sky_ui_has_label(node) ? node->style.font_size * SPACE_EMS : 0;
    if (node->element->widget == SKY_UI_TOGGLE)
        return node->style.track_height * SWITCH_ASPECT + space;
    return has_icon(node) ? node->style.font_size * ICON_EMS + space : 0;
}

static sky_ui_box text_room(const sky_ui_node *node)
{
    return sky_ui_inset(sky_ui_inside(node), (sky_vec4){.w = lead_width(node)});
}

/* With a hair to spare, so that rounding does not break a line that was measured to fit. */
static float wrap_width(const sky_ui_node *node)
{
    return text_room(node).size[SKY_UI_X] + 0.05f;
}

size_t sky_ui_caret_in(const sky_ui_state *state, sky_str text)
{
    return sky_utf8_truncate(text, state->caret).size;
}

sky_ui_label sky_ui_label_of(const sky_ui_tree *tree, const sky_ui_node *node)
{
    const sky_ui_style *style = &node->style;
    const sky_ui_box room = text_room(node);
    const bool has_room_to_wrap =
        node->element->fit >> SKY_UI_Y & 1 || room.size[SKY_UI_Y] >= 2 * style->font_size;
    const sky_text_block *block = set_text(tree, node, has_room_to_wrap ? wrap_width(node) : 0);
    const float spare = room.size[SKY_UI_X] - block->width;
    const int32_t halves = style->text_align == SKY_TEXT_JUSTIFY ? 0 : style->text_align;
    sky_ui_label label = {block, room.start[SKY_UI_X] + spare * (float)halves / 2,
                          room.start[SKY_UI_Y] +
                              (room.size[SKY_UI_Y] - block->height) * (float)style->vertical_align / 2,
                          node->clip, node->untyped ? text_of(node).size - node->untyped : SIZE_MAX};
    if (node->element->widget != SKY_UI_INPUT)
        return label;

    const sky_ui_box field = {{room.start[SKY_UI_X] - CARET_ROOM, node->box.start[SKY_UI_Y]},
                              {room.size[SKY_UI_X] + 2 * CARET_ROOM, node->box.size[SKY_UI_Y]}};
    label.clip = sky_ui_overlap(label.clip, field);
    if (spare < 0) {
        const size_t caret = sky_ui_has_state(node, SKY_UI_FOCUS)
                                 ? sky_ui_caret_in(tree->state, sky_string_str(node->element->text))
                                 : 0;
        label.x = room.start[SKY_UI_X] - fmaxf(sky_text_caret_at(block, caret).x - room.size[SKY_UI_X], 0);
    }
    return label;
}

/* Sizes */

static float image_extent(const sky_ui_tree *tree, const sky_ui_node *node, int axis)
{
    sky_cutout image;
    if (has_icon(node))
        return node->style.font_size * ICON_EMS;
    if (!sky_ui_find_image(tree, node, sky_string_str(node->element->image), &image))
        return 0;
    const float aspect = image.whole_width / image.whole_height;
    if (axis == SKY_UI_Y)
        return sky_ui_inside(node).size[SKY_UI_X] / aspect;
    const float height =
        sky_ui_along(node->element->size, SKY_UI_Y) - sky_ui_around(node->style.padding, SKY_UI_Y);
    return node->element->fit >> SKY_UI_Y & 1 ? image.whole_width : height * aspect;
}

float sky_ui_own_extent(const sky_ui_tree *tree, const sky_ui_node *node, int axis)
{
    const int32_t widget = node->element->widget;
    const float image = image_extent(tree, node, axis);
    if (axis == SKY_UI_X)
        return fmaxf(image,
                     lead_width(node) + (sky_ui_has_label(node) ? ceilf(set_text(tree, node, 0)->width) : 0));
    const float track = widget == SKY_UI_TOGGLE || widget == SKY_UI_SLIDER || widget == SKY_UI_PROGRESS
                            ? fmaxf(node->style.track_height, node->style.knob_size)
                            : 0;
    const float text = sky_ui_has_label(node) ? ceilf(set_text(tree, node, wrap_width(node))->height) : 0;
    return fmaxf(fmaxf(image, track), text);
}

/* Tracks */

static sky_ui_track with_knob(sky_ui_track t, float fraction)
{
    t.travel = fmaxf(t.travel, 0);
    t.knob.start[t.axis] = t.first + t.travel * fraction;
    return t;
}

static sky_ui_track bar_of(const sky_ui_node *node)
{
    const int axis = sky_ui_flow_axis(node), across = !axis;
    const float thickness = node->style.track_height;
    sky_ui_box bar = sky_ui_grow(node->box, -node->style.border_width - thickness / 2);
    bar.start[across] = sky_ui_end(bar, across) - thickness;
    bar.size[across] = thickness;

    const float length = bar.size[axis], seen = node->box.size[axis];
    sky_ui_box thumb = bar;
    thumb.size[axis] = fminf(fmaxf(length * seen / (seen + node->max_scroll), 4 * thickness), length);
    return with_knob((sky_ui_track){bar, thumb, axis, bar.start[axis], length - thumb.size[axis]},
                     node->max_scroll > 0 ? sky_ui_scrolled(node) / node->max_scroll : 0);
}

sky_ui_track sky_ui_track_of(const sky_ui_node *node)
{
    if (node->element->widget == SKY_UI_SCROLL)
        return bar_of(node);
    const bool is_switch = node->element->widget == SKY_UI_TOGGLE;
    const sky_ui_box inside = sky_ui_inside(node);
    const float left = inside.start[SKY_UI_X], middle = sky_ui_middle(inside, SKY_UI_Y);
    const float height = node->style.track_height, knob = node->style.knob_size;
    const float width = is_switch ? height * SWITCH_ASPECT : inside.size[SKY_UI_X];
    const float rim = is_switch ? (height - knob) / 2 : 0;
    return with_knob((sky_ui_track){sky_ui_centered(left + width / 2, middle, width, height),
                                    sky_ui_centered(0, middle, knob, knob), SKY_UI_X, left + rim,
                                    width - knob - 2 * rim},
                     is_switch ? node->style.checked : sky_ui_fraction(node->element));
}
