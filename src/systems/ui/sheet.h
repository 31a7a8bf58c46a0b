/* Style sheets: a theme, a game's .uistyle.json over it, and an element's own overrides over both.
 *
 * A fault in any of them is a warning, and all the rest still counts. */
#pragma once
#include "scene/warnings.h"
#include "sim/sim.h"
#include "systems/ui/element.h"
#include "systems/ui/style.h"

/* An element's states are bits. Where their blocks disagree, the later wins. */
enum { SKY_UI_CHECKED, SKY_UI_FOCUS, SKY_UI_HOVER, SKY_UI_PRESSED, SKY_UI_DISABLED, SKY_UI_STATES };

extern const char *const sky_ui_state_names[]; /* ends in NULL */

/* The blocks of one rule. Any may be NULL. */
typedef struct sky_ui_blocks {
    sky_ui_block *always, *in_state[SKY_UI_STATES];
} sky_ui_blocks;

/* As "button.primary.large" or "#Resume". A part that is empty matches any element. */
typedef struct sky_ui_rule {
    sky_str widget, classes, name; /* `classes` has a dot between two */
    sky_ui_blocks blocks;
    unsigned layer;
    struct sky_ui_rule *next;
} sky_ui_rule;

typedef struct sky_ui_sheet {
    int32_t theme;                     /* the canvas's, or the one that the file extends */
    const sky_json *vars, *theme_vars; /* the first may be NULL */
    sky_ui_rule *first, *last;
    size_t count;
} sky_ui_sheet;

/* Where sheets come from, and where they and their faults go. */
typedef struct sky_ui_reader {
    sky_arena *arena;
    const sky_project *project; /* may be NULL */
    sky_sim *ticking;           /* in a tick, which has to see the text that its replay will; else NULL */
    sky_warnings *warnings;     /* may be NULL */
} sky_ui_reader;

/* Without memory it lacks rules, and the arena has `failed`. */
sky_ui_sheet sky_ui_sheet_read(const sky_ui_reader *reader, const sky_ui_canvas *canvas);

/* The entity's styleOverrides, which may use the sheet's vars. */
sky_ui_blocks sky_ui_overrides_read(const sky_ui_reader *reader, const sky_ui_sheet *sheet,
                                    const sky_entity *entity);

/* In cascade.c */

/* All that styles one entity, weakest first. */
typedef struct sky_ui_cascade {
    struct sky_ui_match *matches;
    size_t count;
    sky_ui_blocks overrides;
} sky_ui_cascade;

/* For an element, or else for a canvas. Warns of a class that no rule knows. */
sky_ui_cascade sky_ui_cascade_of(const sky_ui_reader *reader, const sky_ui_sheet *sheet,
                                 const sky_entity *entity, const sky_ui_element *element);

sky_ui_style sky_ui_cascade_resolve(const sky_ui_cascade *cascade, const sky_ui_style *parent,
                                    unsigned states);

/* Warns of an entity's fault, with its hint. A lack of memory fails the arena. */
void sky_ui_warn(const sky_ui_reader *reader, const sky_entity *entity, const sky_error *fault);
