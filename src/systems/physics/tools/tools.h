/* The physics tools: one file for each, and what they share. */
#pragma once
#include "tools/tool.h"

extern const sky_tool_family sky_physics_tools;

extern const sky_param sky_physics_add_params[], sky_physics_query_params[], sky_physics_settle_params[];
sky_tool_fn sky_tool_physics_add, sky_tool_physics_query, sky_tool_physics_settle;

enum { SKY_PHYSICS_DECIMALS = 3 };

/* Those of the arguments `entity` and `entities`, each once. */
sky_entity_list sky_physics_subjects(const sky_call *call);

/* {id, name} */
sky_json *sky_physics_subject_json(sky_arena *arena, const sky_entity *entity);

/* Sets fields of a component, which it adds if need be; a JSON null removes it. */
bool sky_physics_patch(sky_call *call, sky_entity *entity, sky_str component, const sky_json *fields,
                       sky_error *err);
