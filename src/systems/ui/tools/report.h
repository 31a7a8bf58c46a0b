/* What the UI's tools share: a tree for the call, and its nodes as results show them. */
#pragma once
#include "systems/ui/hit.h"
#include "tools/tool.h"

/* The rows for the size of the viewport. */
// clang-format off
#define SKY_UI_VIEWPORT_PARAMS \
    {"width", SKY_ARG_INTEGER, "Of the viewport. Default: the game's, which is 1920 at first.", \
     .min = 1, .max = SKY_WIDEST_VIEWPORT}, \
    {"height", SKY_ARG_INTEGER, "Of the viewport. Default: the game's, which is 1080 at first.", \
     .min = 1, .max = SKY_WIDEST_VIEWPORT}
// clang-format on

/* For that viewport, with the hidden elements too. Faults in styles become the call's warnings. */
bool sky_ui_tree_for_call(sky_call *call, sky_ui_tree *tree, sky_error *err);

/* NULL, with not_found, for an entity that is not an element on a canvas. */
const sky_ui_node *sky_ui_require_node(sky_call *call, const sky_ui_tree *tree, const sky_entity *entity,
                                       sky_error *err);

/* Adds `viewport` to the result. */
void sky_ui_report_viewport(sky_call *call, const sky_ui_tree *tree);

/* The node with its descendants, each of which gets a line of the text too. */
sky_json *sky_ui_report_node(sky_call *call, const sky_ui_tree *tree, const sky_ui_node *node);

/* Each tool is in the file of its name. */
sky_tool_fn sky_ui_create, sky_ui_inspect, sky_ui_interact;
extern const sky_param sky_ui_create_params[], sky_ui_inspect_params[], sky_ui_interact_params[];
