/* What a play remembers of its UI. Values, texts and scrolling are in the elements themselves. */
#pragma once
#include "sim/system.h"

enum { SKY_UI_RECENT_CHANGES = 32 };

/* One of an element's states came or went in this tick. */
typedef struct sky_ui_change {
    sky_id element;
    uint64_t frame;
    unsigned state;
} sky_ui_change;

typedef struct sky_ui_state {
    sky_id hovered, pressed, focused;
    size_t caret;       /* a byte of the focused input's text; past its end after a script has cut that */
    float grip;         /* how far along a scroll bar's thumb it is held */
    unsigned spent_key; /* has activated a widget and is still down, so its repeats do nothing; or 0 */

    /* These are only for pictures, and so are not hashed. */
    uint64_t caret_frame;                         /* when it last moved */
    sky_ui_change changes[SKY_UI_RECENT_CHANGES]; /* the oldest first */
} sky_ui_state;

/* Starts the transition to the state that the element has now, from the opposite. */
void sky_ui_note_change(sky_sim *sim, sky_id element, unsigned state);

/* Gives the state SKY_UI_HOVER, SKY_UI_PRESSED or SKY_UI_FOCUS to this element alone, or with 0 to none. */
void sky_ui_give_state(sky_sim *sim, unsigned state, sky_id element);

void sky_ui_put_caret(sky_sim *sim, size_t place);

sky_ui_state *sky_ui_state_of(const sky_sim *sim);
void sky_ui_state_hash(const void *state, sky_hasher *hasher);
