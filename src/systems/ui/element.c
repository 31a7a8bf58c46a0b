#include "systems/ui/element.h"

const char *const sky_ui_widget_names[] = {"panel",    "image",  "text",  "button", "toggle", "slider",
                                           "progress", "scroll", "input", "spacer", NULL};

#define UI(key, member, kind) SKY_FIELD(key, sky_ui_element, member, kind)

static const sky_field fields[] = {
    {UI("widget", widget, ENUM), .choices = sky_ui_widget_names, .doc = "What it is."},
    {UI("anchor", anchor, ENUM),
     SKY_CHOICES("top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom",
                 "bottom_right", "fill", "top_stretch", "middle_stretch", "bottom_stretch", "left_stretch",
                 "center_stretch", "right_stretch", "custom"),
     .doc = "The spot of its parent that it is pinned to, or the sides that it spans."},
    {UI("anchorMin", anchor_min, VEC2), .doc = "A custom anchor's top left, in fractions of the parent."},
    {UI("anchorMax", anchor_max, VEC2), .doc = "Its bottom right. Where the two differ, it spans them."},
    {UI("pivot", pivot, VEC2), .doc = "The point that lies on a custom anchor, in fractions of its size."},
    {UI("position", position, VEC2), .doc = "Its offset from the anchor in pixels, with y down."},
    {UI("size", size, VEC2), .doc = "Its width and height in pixels."},
    {UI("margin", margin, VEC4), .doc = "Room around it: top, right, bottom, left."},
    {UI("padding", padding, VEC4), .doc = "Room around its content. All zero leaves it to the style."},
    {UI("layout", layout, ENUM), SKY_CHOICES("none", "row", "column", "grid"),
     .doc = "How it arranges its children. With none they keep their anchors, except in a scroll."},
    {UI("gap", gap, FLOAT), SKY_RANGE(0, 1e5), .doc = "Pixels between the children that it arranges."},
    {UI("flex", flex, FLOAT), SKY_RANGE(0, 1000), .doc = "Its share of the spare room in a row or a column."},
    {UI("align", align, ENUM), SKY_CHOICES("start", "center", "end", "stretch"),
     .doc = "Where its children lie across the flow."},
    {UI("justify", justify, ENUM), SKY_CHOICES("start", "center", "end", "space_between"),
     .doc = "Where they lie along it."},
    {UI("columns", columns, INT), .doc = "How many cells wide a grid is."},
    {UI("fit", fit, ENUM), SKY_CHOICES("none", "width", "height", "both"),
     .doc = "The sides that follow its content instead of its size."},
    {UI("ignoreLayout", ignore_layout, BOOL), .doc = "It keeps its anchor in a parent that has a layout."},
    {UI("text", text, STRING), .doc = "Its label, with rich tags; in an input, what was typed."},
    {UI("placeholder", placeholder, STRING), .doc = "What an empty input shows."},
    {UI("image", image, STRING), .doc = "The path of an image, or ATLAS#frame."},
    {UI("value", value, FLOAT), .doc = "Of a slider or a progress bar. A toggle is on above 0.5."},
    {UI("minValue", min_value, FLOAT), .doc = "The value at the left end."},
    {UI("maxValue", max_value, FLOAT), .doc = "The value at the right end."},
    {UI("scroll", scroll, FLOAT), .doc = "How many pixels a scroll has moved its content."},
    {UI("style", style, STRING), .doc = "Its style classes, with spaces between them."},
    {UI("event", event, STRING), .doc = "An event that it sends besides ui:NAME when it is activated."},
    {UI("styleOverrides", style_overrides, JSON), .default_text = "{}",
     .doc = "Style properties for this element alone."},
    {UI("interactable", interactable, BOOL), .doc = "Whether it and its descendants take input."},
    {UI("visible", visible, BOOL), .doc = "Whether it and its descendants are shown, and take room."},
};

const sky_component_def sky_ui_def = {
    .name = "ui",
    .doc = "An element of a menu or a HUD. Its parent is a ui_canvas or another element.",
    .size = sizeof(sky_ui_element),
    .defaults =
        &(const sky_ui_element){
            .size = {160, 40, 0}, .max_value = 1, .columns = 2, .interactable = true, .visible = true},
    .fields = fields,
    .field_count = SKY_COUNT(fields),
    .cosmetic = true,
};

sky_entity *sky_ui_canvas_of(sky_entity *entity)
{
    while (entity && !sky_entity_component(entity, &sky_ui_canvas_def))
        entity = sky_ui_element_of(entity) ? entity->parent : NULL;
    return entity;
}

bool sky_ui_is_control(const sky_ui_element *element)
{
    return element->widget == SKY_UI_BUTTON || element->widget == SKY_UI_TOGGLE ||
           element->widget == SKY_UI_SLIDER || element->widget == SKY_UI_INPUT ||
           sky_string_str(element->event).size > 0;
}

float sky_ui_fraction(const sky_ui_element *element)
{
    const double range = (double)element->max_value - element->min_value;
    const double fraction = range == 0 ? 0 : ((double)element->value - element->min_value) / range;
    return fraction > 0 ? (float)SKY_MIN(fraction, 1) : 0;
}

float sky_ui_value_at(const sky_ui_element *element, float fraction)
{
    const double part = SKY_CLAMP(fraction, 0, 1);
    const float value = (float)(element->min_value * (1 - part) + element->max_value * part);
    return isfinite(value) ? value : 0;
}
