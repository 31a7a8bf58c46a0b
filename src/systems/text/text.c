#include "systems/text/text.h"

#include "systems/text/typeset.h"

enum { TOP, MIDDLE, BOTTOM };
enum { FIXED, TURNS_ABOUT_Y, TURNS_FULLY };

typedef struct label {
    sky_string *text, *font;
    float size;
    sky_color color;
    int32_t align, valign;
    float max_width, line_spacing;
    float outline;
    sky_color outline_color, shadow_color;
    sky_vec3 shadow_offset;
    float emissive;
    int32_t billboard, sorting_layer, order;
    bool visible;
} label;

#define FIELD(key, member, kind) SKY_FIELD(key, label, member, kind)

static const sky_field label_fields[] = {
    {FIELD("text", text, STRING), .default_text = "Text",
     .doc =
         "What it says. Tags: b, i, u, s, br, noparse, <color=#0af>, <alpha=0.3>, <size=120%>, <font=mono>."},
    {FIELD("font", font, STRING), .doc = "sans (also when empty), serif, mono, or a .ttf or .otf file."},
    {FIELD("size", size, FLOAT), SKY_RANGE(0.001, 1e4), .doc = "The height of an em, in meters."},
    {FIELD("color", color, COLOR), .doc = "Of the letters. Its alpha also fades the outline and the shadow."},
    {FIELD("align", align, ENUM), SKY_CHOICES("left", "center", "right", "justify"),
     .doc = "How the lines line up, and which side of the text lies at the entity. Justified text starts "
            "there."},
    {FIELD("valign", valign, ENUM), SKY_CHOICES("top", "middle", "bottom"),
     .doc = "Which height of the text lies at the entity."},
    {FIELD("maxWidth", max_width, FLOAT), SKY_RANGE(0, 1e6),
     .doc = "Lines wrap at this width in meters; 0 is never."},
    {FIELD("lineSpacing", line_spacing, FLOAT), SKY_RANGE(0.1, 10),
     .doc = "Multiplies the font's line height."},
    {FIELD("outline", outline, FLOAT), SKY_RANGE(0, 0.15),
     .doc = "The width of a line around the letters, in ems."},
    {FIELD("outlineColor", outline_color, COLOR), .doc = "Of that line."},
    {FIELD("shadowColor", shadow_color, COLOR),
     .doc = "Of a copy behind the letters; none while its alpha is 0."},
    {FIELD("shadowOffset", shadow_offset, VEC2), .doc = "Of that copy, in ems, with y up."},
    {FIELD("emissive", emissive, FLOAT), SKY_RANGE(0, 100),
     .doc = "Adds this many times its color, to glow with bloom."},
    {FIELD("billboard", billboard, ENUM), SKY_CHOICES("none", "y", "full"),
     .doc = "Turns it to the camera: about the vertical, or fully."},
    {FIELD("sortingLayer", sorting_layer, ENUM), .choices = sky_sorting_layer_names,
     .doc = "Later layers are drawn over earlier ones."},
    {FIELD("order", order, INT), .doc = "Within its layer, higher is in front."},
    {FIELD("visible", visible, BOOL), .doc = "Whether it is drawn."},
};

static const label label_defaults = {
    .size = 0.5f,
    .color = {1, 1, 1, 1},
    .align = SKY_TEXT_CENTER,
    .valign = MIDDLE,
    .line_spacing = 1,
    .outline_color = {0, 0, 0, 1},
    .shadow_offset = {0.04f, -0.04f, 0},
    .sorting_layer = SKY_DEFAULT_SORTING_LAYER,
    .visible = true,
};

static const sky_component_def label_def = {
    "text",           "Text in the world, in the entity's XY plane.",
    sizeof(label),    &label_defaults,
    label_fields,     SKY_COUNT(label_fields),
    .cosmetic = true,
};

static sky_affine plane_of(sky_entity *entity, const label *l, const sky_view *view)
{
    sky_affine world = *sky_entity_world(entity);
    if (l->billboard != FIXED) {
        world.x = sky_vec3_scale(view->right, sky_vec3_length(world.x));
        world.y = sky_vec3_scale(l->billboard == TURNS_FULLY ? view->up : (sky_vec3){0, 1, 0},
                                 sky_vec3_length(world.y));
    }
    return world;
}

static void paint_label(sky_sketch *sketch, sky_entity *entity, const label *l)
{
    const sky_text_style style = {sky_string_str(l->font),
                                  l->size,
                                  .rich = true,
                                  .line_spacing = l->line_spacing,
                                  .wrap_width = l->max_width,
                                  .align = (sky_text_align)l->align};
    const sky_text_block *block = sky_typeset(sketch->scene->project, sky_string_str(l->text), &style);
    if (block->fault)
        sky_sketch_warn(sketch, entity, block->fault);
    if (block->glyph_count == 0)
        return;

    const sky_affine plane = plane_of(entity, l, sketch->view);
    const float left = -block->width * (l->align == SKY_TEXT_CENTER  ? 0.5f
                                        : l->align == SKY_TEXT_RIGHT ? 1.0f
                                                                     : 0);
    const float top = block->height * (l->valign == MIDDLE ? 0.5f : l->valign == BOTTOM ? 1.0f : 0);
    const sky_text_ink ink = {
        .origin = sky_affine_point(&plane, (sky_vec3){left, top, 0}),
        .across = plane.x,
        .down = sky_vec3_negate(plane.y),
        .stroke = {.layer = l->sorting_layer - SKY_DEFAULT_SORTING_LAYER,
                   .order = l->order,
                   .depth = sky_view_from_world(sketch->view, plane.origin).z,
                   .rank = entity->order,
                   .entity = entity},
        .color = l->color,
        .opacity = 1,
        .glow = l->emissive,
        .outline = l->outline,
        .outline_color = l->outline_color,
        .shadow_x = l->shadow_offset.x * l->size,
        .shadow_y = -l->shadow_offset.y * l->size,
        .shadow_color = l->shadow_color,
    };
    sky_text_paint(sketch, block, &ink);

    const sky_vec3 middle = {left + block->width / 2, top - block->height / 2, 0};
    sky_sketch_mark(sketch, entity,
                    (sky_affine){sky_vec3_scale(plane.x, block->width / 2),
                                 sky_vec3_scale(plane.y, block->height / 2),
                                 .origin = sky_affine_point(&plane, middle)});
}

static void paint(sky_sketch *sketch, const void *state)
{
    (void)state;
    const sky_entity_list labelled = sky_scene_with_component(sketch->scene, &label_def);
    for (size_t i = 0; i < labelled.count; i++) {
        const label *l = sky_entity_component(labelled.items[i], &label_def);
        if (l->visible && l->color.a > 0 && sky_sketch_shows(sketch, labelled.items[i]))
            paint_label(sketch, labelled.items[i], l);
    }
}

static const sky_component_def *const components[] = {&label_def};

const sky_system sky_text_system = {"text", {components, SKY_COUNT(components)}, .paint = paint};
