/* The behavior that a call names, and its code. */
#pragma once
#include "tools/tool.h"

/* The entity's behavior of this name. NULL, with not_found and a hint, when it has none. */
const sky_behavior *sky_call_behavior(sky_call *call, const sky_entity *entity, sky_str name, sky_error *err);

/* What a Wander file of the project holds now. It lasts as long as the call. */
bool sky_call_read_script(sky_call *call, sky_str path, sky_str *source, sky_error *err);

/* A behavior's code: its own source, or what its file holds now. It lasts as long as the call. */
bool sky_call_source_of(sky_call *call, const sky_behavior *behavior, sky_str *source, sky_error *err);

/* Gives the entity's behavior of this name new code, which it does not check, and keeps the rest of it. One
 * that goes by path has its file rewritten, and one that does not exist is added. `extra` is as in
 * sky_behavior_text. The tool must be one that SKY_TOOL_EDITS. */
bool sky_call_store_source(sky_call *call, sky_entity *entity, sky_str name, sky_str source,
                           const sky_json *extra, sky_error *err);

/* For a tool that takes either `entity` and `name`, or `source`. `behavior` is NULL for the second form. */
bool sky_arg_source(sky_call *call, const sky_behavior **behavior, sky_str *source, sky_error *err);
