/* The `ui` component: one element of a canvas. */
#pragma once
#include "scene/scene.h"

enum {
    SKY_UI_PANEL,
    SKY_UI_IMAGE,
    SKY_UI_TEXT,
    SKY_UI_BUTTON,
    SKY_UI_TOGGLE,
    SKY_UI_SLIDER,
    SKY_UI_PROGRESS,
    SKY_UI_SCROLL,
    SKY_UI_INPUT,
    SKY_UI_SPACER,
};

enum { SKY_UI_CUSTOM_ANCHOR = 16 };
enum { SKY_UI_FREE, SKY_UI_ROW, SKY_UI_COLUMN, SKY_UI_GRID };

/* For `align` and `justify`. The last is stretch for the one, and space_between for the other. */
enum { SKY_UI_START, SKY_UI_CENTER, SKY_UI_END, SKY_UI_SPREAD };

/* The choices of a canvas's `mode`, `scaleMode` and `theme`. */
enum { SKY_UI_ON_SCREEN, SKY_UI_IN_WORLD };
enum { SKY_UI_SCALED, SKY_UI_CONSTANT };
enum { SKY_UI_DARK, SKY_UI_LIGHT, SKY_UI_PARCHMENT, SKY_UI_GLASS, SKY_UI_PIXEL };

typedef struct sky_ui_element {
    sky_string *text, *placeholder, *image, *style, *event, *style_overrides;
    sky_vec3 anchor_min, anchor_max, pivot, position, size;
    sky_vec4 margin, padding;
    float gap, flex, value, min_value, max_value, scroll;
    int32_t widget, anchor, layout, align, justify, columns;
    int32_t fit; /* a bit for each axis */
    bool ignore_layout, interactable, visible;
} sky_ui_element;

extern const sky_component_def sky_ui_def;
extern const char *const sky_ui_widget_names[]; /* ends in NULL */

/* NULL for NULL, and for an entity that is no element. */
static inline const sky_ui_element *sky_ui_element_of(const sky_entity *entity)
{
    return entity ? sky_entity_component(entity, &sky_ui_def) : NULL;
}

/* The entity itself if it is a canvas, or else the one that it is an element of. NULL for none. */
sky_entity *sky_ui_canvas_of(sky_entity *entity);

/* Whether it is there to be worked: a button, a toggle, a slider, an input, or anything with an `event`. */
bool sky_ui_is_control(const sky_ui_element *element);

/* "ui:NAME", which `on ui "NAME"` hears. */
static inline const char *sky_ui_event_name(sky_arena *arena, const sky_entity *entity)
{
    return sky_arena_printf(arena, "ui:%s", sky_string_text(entity->name));
}

static inline bool sky_ui_is_on(const sky_ui_element *toggle)
{
    return toggle->value > 0.5f;
}

/* How far its value has come from its least to its most: 0 to 1. */
float sky_ui_fraction(const sky_ui_element *element);
float sky_ui_value_at(const sky_ui_element *element, float fraction);
