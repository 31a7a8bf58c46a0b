/* Where the parts of a widget lie. Layout, painting and the pointer all ask here, so they agree. */
#pragma once
#include "systems/sprites/atlas.h"
#include "systems/text/typeset.h"
#include "systems/ui/tree.h"

/* The room that its own text, image or knob needs. For the height, its width must be settled. */
float sky_ui_own_extent(const sky_ui_tree *tree, const sky_ui_node *node, int axis);

/* False when there is none to show, and then a fault has been warned of. */
bool sky_ui_find_image(const sky_ui_tree *tree, const sky_ui_node *node, sky_str reference,
                       sky_cutout *image);

/* Where its `image` goes: all of its inside, or before a button's text. */
sky_ui_box sky_ui_image_box(const sky_ui_node *node);

typedef struct sky_ui_label {
    const sky_text_block *block; /* borrowed until more text is set */
    float x, y;                  /* of its top left */
    sky_ui_box clip;
    size_t typed; /* the bytes that show; SIZE_MAX for all */
} sky_ui_label;

/* Its text, or an empty input's placeholder. An input that has the focus is moved to show its caret. */
sky_ui_label sky_ui_label_of(const sky_ui_tree *tree, const sky_ui_node *node);
bool sky_ui_has_label(const sky_ui_node *node);

/* The caret of an input, as a byte that starts a character or ends the text. */
size_t sky_ui_caret_in(const sky_ui_state *state, sky_str text);

/* A style's letterSpacing or textOutline, in ems. */
float sky_ui_ems(const sky_ui_style *style, float length);

/* Of a toggle, a slider or a scroll. The knob is the thumb of a scroll's bar. */
typedef struct sky_ui_track {
    sky_ui_box track, knob;
    int axis;
    float first, travel; /* where the knob starts when it is at 0, and how far it can go */
} sky_ui_track;

sky_ui_track sky_ui_track_of(const sky_ui_node *node);
