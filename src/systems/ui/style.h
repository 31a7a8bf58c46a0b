/* How an element looks: the style properties, and their values once every rule has had its say. */
#pragma once
#include "base/json.h"

enum { SKY_UI_STRETCH, SKY_UI_CONTAIN, SKY_UI_COVER };

/* Lengths are in the canvas's pixels. Insets are top, right, bottom, left. */
typedef struct sky_ui_style {
    sky_color background, background2, highlight;
    sky_str background_image;
    sky_vec4 slice;
    sky_color image_tint;
    int32_t image_fit;

    sky_vec4 radius; /* clockwise from the top left */
    float border_width;
    sky_color border_color, shadow_color;
    float shadow_offset[2], shadow_blur;
    float opacity;
    sky_vec4 padding;

    sky_str font;
    float font_size, line_spacing, letter_spacing, text_outline, text_shadow_offset[2];
    sky_color color, text_outline_color, text_shadow_color;
    int32_t text_align, text_transform; /* as typeset.h has them */
    int32_t vertical_align;             /* halves of the spare room that lie above */
    bool bold, italic;

    sky_color accent, track, knob, placeholder_color;
    float track_height, knob_size;
    float transition;

    float checked; /* no property: 1 for a toggle that is on, and less while it is on its way */
} sky_ui_style;

/* Properties that a rule sets. */
typedef struct sky_ui_block {
    uint64_t given; /* a bit for each */
    sky_ui_style values;
} sky_ui_block;

bool sky_ui_is_property(sky_str name);

/* Offers the name of each property. */
struct sky_suggestion;
void sky_ui_suggest_properties(struct sky_suggestion *suggestion);

/* The `properties` of a rule's JSON Schema, which refer to engine/schemas/outlines/common.json. */
sky_json *sky_ui_style_schema(sky_arena *arena);

/* Adds a property, and borrows its text. Fails with unknown_field or invalid_value, and a hint. */
bool sky_ui_block_read(sky_ui_block *block, sky_str name, const sky_json *value, sky_error *err);

/* What an element has before any rule: the defaults, and what it inherits. `parent` may be NULL. */
sky_ui_style sky_ui_style_begin(const sky_ui_style *parent);

/* A new background ends an earlier rule's gradient. That of a state also ends the highlight, which is only
 * how a theme marks a state on any background. */
void sky_ui_style_apply(sky_ui_style *style, const sky_ui_block *block, bool is_for_state);

/* Moves colors and lengths this far from `from`, 0 to 1. What would change the layout is `to`'s at once. */
sky_ui_style sky_ui_style_mix(const sky_ui_style *from, const sky_ui_style *to, float amount);
sky_color sky_ui_color_mix(sky_color from, sky_color to, float amount);

/* Every property. */
sky_json *sky_ui_style_json(sky_arena *arena, const sky_ui_style *style);
