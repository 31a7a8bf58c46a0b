/* The behavior that a call names, and its code. */
#pragma once
#include "tools/tool.h"

/* The entity's behavior of this name. NULL, with not_found and a hint, when it has none. */
const sky_behavior *sky_call_behavior(sky_call *call, const sky_entity *entity, sky_str name, sky_error *err);

/* A behavior's code. It lasts as long as the call. */
bool sky_call_source_of(sky_call *call, const sky_behavior *behavior, sky_str *source, sky_error *err);

/* For a tool that takes either `entity` and `name`, or `source`. `behavior` is NULL for the second form. */
bool sky_arg_source(sky_call *call, const sky_behavior **behavior, sky_str *source, sky_error *err);
