/* The changes that working a widget makes to it, by a player in a tick or by a tool. Each fails only without
 * memory. */
#pragma once
#include "systems/ui/parts.h"

enum { SKY_UI_LONGEST_INPUT = 4096 }; /* bytes */

#define SKY_UI_NOTCH 60.0f /* pixels that one step of the wheel, or one key, scrolls */

bool sky_ui_set_value(sky_scene *scene, const sky_ui_node *node, float value, sky_error *err);

/* Turns a toggle over, and leaves any other widget alone. */
bool sky_ui_flip(sky_scene *scene, const sky_ui_node *node, sky_error *err);

/* Puts a slider's knob under this point, or holds a scroll's thumb there `grip` from its start. */
bool sky_ui_drag(sky_scene *scene, const sky_ui_node *node, const float point[SKY_UI_AXES], float grip,
                 sky_error *err);

/* Within its range. */
bool sky_ui_scroll_to(sky_scene *scene, const sky_ui_node *node, float pixels, sky_error *err);

/* Replaces the bytes from `from` up to `to` of an input's text. What is typed loses its control characters,
 * and as much of its end as does not fit. */
bool sky_ui_splice(sky_scene *scene, const sky_ui_node *node, size_t from, size_t to, sky_str typed,
                   sky_error *err);

/* The node or its nearest ancestor that is a scroll with something to scroll; else NULL. */
const sky_ui_node *sky_ui_scroll_around(const sky_ui_node *node);
