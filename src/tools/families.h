/* The core's tools: one family for each file whose name ends in _tools.c. */
#pragma once
#include "tools/tool.h"

extern const sky_tool_family sky_help_tools;
extern const sky_tool_family sky_query_tools;
extern const sky_tool_family sky_file_tools;
extern const sky_tool_family sky_entity_tools;
extern const sky_tool_family sky_environment_tools;
extern const sky_tool_family sky_batch_tools;
extern const sky_tool_family sky_history_tools;
extern const sky_tool_family sky_wander_tools;
extern const sky_tool_family sky_behavior_tools;
extern const sky_tool_family sky_spec_tools;
extern const sky_tool_family sky_guide_tools;
extern const sky_tool_family sky_graph_tools;
extern const sky_tool_family sky_test_tools;
extern const sky_tool_family sky_breakpoint_tools;
extern const sky_tool_family sky_debug_tools;
extern const sky_tool_family sky_profile_tools;
extern const sky_tool_family sky_native_tools;
extern const sky_tool_family sky_sim_tools;
extern const sky_tool_family sky_input_tools;
extern const sky_tool_family sky_input_map_tools;
extern const sky_tool_family sky_process_tools;
extern const sky_tool_family sky_trace_tools;
extern const sky_tool_family sky_replay_tools;
extern const sky_tool_family sky_module_tools;
extern const sky_tool_family sky_capture_tools;
extern const sky_tool_family sky_view_tools;
extern const sky_tool_family sky_perf_tools;
extern const sky_tool_family sky_movie_tools;
extern const sky_tool_family sky_prefab_tools;
extern const sky_tool_family sky_asset_tools;
extern const sky_tool_family sky_material_tools;
extern const sky_tool_family sky_project_tools;
extern const sky_tool_family sky_world_tools;
extern const sky_tool_family sky_selection_tools;

/* scene_load and sim_replay's `load` without the project's boundary. They are in no family, so that no client
 * can name them. */
extern const sky_tool sky_open_operand_tool, sky_replay_operand_tool;
