/* The ways in which a call points at things: a pixel, a list of entities, the selection. Lists and texts live
 * in the call's arena. */
#pragma once
#include "assets/image.h"
#include "render/raycast.h"
#include "tools/tool.h"

enum { SKY_PICTURE_WIDTH = 768, SKY_PICTURE_HEIGHT = 432 }; /* unless a call says otherwise */

/* The rows for the size of the picture that the arguments `x` and `y` lie in. */
// clang-format off
#define SKY_PICTURE_SIZE_PARAMS \
    {"width", SKY_ARG_INTEGER, "Of the picture that x and y are from.", \
     .fallback = SKY_PICTURE_WIDTH, .min = 1, .max = SKY_IMAGE_MAX_SIDE}, \
    {"height", SKY_ARG_INTEGER, "Of that picture.", \
     .fallback = SKY_PICTURE_HEIGHT, .min = 1, .max = SKY_IMAGE_MAX_SIDE}
// clang-format on

/* The editor camera's view for those four arguments, and its ray through the pixel. */
sky_ray sky_arg_pixel_ray(sky_call *call, sky_view *view);

/* As sky_pick_shown, for the workspace's scene as a picture of its latest tick has it. */
bool sky_pick_in_picture(sky_workspace *workspace, const sky_view *view, int width, int height, sky_ray ray,
                         sky_hit *hit, sky_error *err);

/* As sky_arg_entities, without repeats. */
sky_entity_list sky_arg_distinct_entities(const sky_call *call, const char *name);

/* The selected entities that still exist. */
sky_entity_list sky_selected_entities(sky_workspace *workspace, sky_arena *arena);

/* The list without those that have an ancestor in it. */
sky_entity_list sky_topmost_entities(sky_entity_list entities, sky_arena *arena);

/* The topmost of the selected entities: what a gizmo moves, since children follow their parents. */
sky_entity_list sky_topmost_selected(sky_workspace *workspace, sky_arena *arena);

sky_json *sky_ids_json(sky_arena *arena, sky_entity_list entities);

/* "#3 Tower, #5 Crystal and 12 more" */
const char *sky_entity_titles(sky_call *call, sky_entity_list entities);

/* "[1, 2.5, 0]", with at most so many decimals. */
const char *sky_point_text(sky_arena *arena, sky_vec3 point, int decimals);
sky_json *sky_point_json(sky_arena *arena, sky_vec3 point, int decimals);

/* Of length 1 however long or short it was, or else zero. */
sky_vec3 sky_unit_direction(sky_vec3 v);
