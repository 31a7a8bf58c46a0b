/* What lies under a point of the viewport: on a canvas, or in the world behind them. */
#pragma once
#include "render/raycast.h"
#include "systems/ui/tree.h"

typedef struct sky_ui_sight {
    float pixel[SKY_UI_AXES];
    bool has_camera;
    sky_view view; /* the game camera's, and its ray through the pixel */
    sky_ray ray;
} sky_ui_sight;

/* `sim` may be NULL. */
sky_ui_sight sky_ui_sight_through(sky_scene *scene, const sky_sim *sim, sky_screen viewport, float x,
                                  float y);

/* The same, but it looks for the camera only when a canvas stands in the world. */
sky_ui_sight sky_ui_sight_for(const sky_ui_tree *tree, const sky_sim *sim, float x, float y);

typedef struct sky_ui_spot {
    float point[SKY_UI_AXES]; /* in the canvas's pixels */
    float distance;           /* in meters; 0 on the screen, and infinite where the line of sight misses */
} sky_ui_spot;

sky_ui_spot sky_ui_spot_on(const sky_ui_surface *surface, const sky_ui_sight *sight);

/* Whether it stops the pointer: a control does, and so does what is interactable and has a face. */
bool sky_ui_is_solid(const sky_ui_tree *tree, const sky_ui_node *node);

/* The foremost solid node, or the control that it is a part of. NULL for none. */
sky_ui_node *sky_ui_hit(const sky_ui_tree *tree, const sky_ui_sight *sight);

/* In world_click.c */

bool sky_ui_hears_clicks(const sky_sim *sim, const sky_entity *entity);

/* Each fires `on click` in this tick, for an entity or else its nearest ancestor that has the handler. */
void sky_ui_click_upward(sky_sim *sim, const sky_entity *entity);
void sky_ui_click_world(sky_sim *sim, float x, float y);
