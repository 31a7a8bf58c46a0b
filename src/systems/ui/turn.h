/* The UI's turn at one tick's input. It goes through the items in order, and takes those that are meant for
 * it. A function here that gives a bool tells whether it has. */
#pragma once
#include "sim/input/input.h"
#include "systems/ui/change.h"

typedef struct sky_ui_turn {
    sky_sim *sim;
    sky_scene *scene;
    sky_ui_state *state;
    sky_error ignored; /* without memory, work is left undone */

    /* The devices, as far as the items have come. */
    sky_device mouse, pads[SKY_PADS];
    bool shift;

    bool has_named_click; /* a host that picks for itself has said who was clicked */

    sky_arena arena;
    sky_ui_tree tree; /* read it through sky_ui_laid_out */
    bool is_laid_out;
} sky_ui_turn;

/* Makes the tree, unless that is done. */
const sky_ui_tree *sky_ui_laid_out(sky_ui_turn *turn);

/* NULL for 0, and for an element that takes no input now. */
const sky_ui_node *sky_ui_live_node(sky_ui_turn *turn, sky_id element);

/* Sends the element's events and its click. */
void sky_ui_announce(sky_ui_turn *turn, const sky_entity *entity);

/* What a click does: turns a toggle over, and announces. */
void sky_ui_activate(sky_ui_turn *turn, const sky_ui_node *node);

/* Tells whether it has moved. The nodes are then out of date, though still there until the next item. */
bool sky_ui_scroll_by(sky_ui_turn *turn, const sky_ui_node *scroll, float pixels);

/* In pointer.c */

void sky_ui_move_mouse(sky_ui_turn *turn, sky_input_item *item);
bool sky_ui_press_button(sky_ui_turn *turn, const sky_input_item *item);

/* In keys.c */

bool sky_ui_press_key(sky_ui_turn *turn, const sky_input_item *item);
bool sky_ui_type(sky_ui_turn *turn, sky_str text);
void sky_ui_use_pad(sky_ui_turn *turn, sky_input_item *item);

/* In focus.c */

/* Whether the game has made way for a menu: it is paused, or something solid covers the screen. */
bool sky_ui_is_in_menu(sky_ui_turn *turn);

/* NULL for none. One that is hidden, disabled or covered loses the focus here. */
const sky_ui_node *sky_ui_focused(sky_ui_turn *turn);

/* Also scrolls it into view. NULL takes the focus away. */
void sky_ui_focus(sky_ui_turn *turn, const sky_ui_node *node);

/* To the next or the one before, in the order of painting. False when nothing can have the focus. */
bool sky_ui_focus_next(sky_ui_turn *turn, bool backward);

/* To the nearest that way, where `sign` is 1 for right or down. Past the last row comes the first. */
void sky_ui_focus_toward(sky_ui_turn *turn, const sky_ui_node *from, int axis, float sign);
