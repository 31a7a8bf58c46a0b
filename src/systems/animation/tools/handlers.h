/* The handlers of the animation tools, and what they share. */
#pragma once
#include "systems/animation/preview.h"
#include "tools/describe.h"
#include "tools/workspace.h"

sky_tool_fn sky_tool_animation_list, sky_tool_animator_check, sky_tool_character_inspect;
sky_tool_fn sky_tool_animator_setup, sky_tool_animator_set, sky_tool_animation_preview;
sky_tool_fn sky_tool_animation_retarget, sky_tool_bone_attach, sky_tool_bone_ik, sky_tool_character_ik;

/* As sky_showing_open for the call's scene, but a fault is a warning. */
void sky_call_show(sky_call *call, sky_entity *entity, sky_showing *showing);

/* Adds {state, layers, params} to an object, and says the same. */
void sky_call_tell_state(sky_call *call, const sky_showing *showing, sky_json *json);

/* Merges fields into one component of an entity, as entity_update would. */
bool sky_call_patch(sky_call *call, sky_entity *entity, const sky_component_def *def, sky_json *fields,
                    sky_error *err);

/* Adds an argument to `fields` under the name of a field, if it is given. */
void sky_call_pass_on(sky_call *call, const char *argument, sky_json *fields, const char *field);

/* The entity's animator or a descendant's; else the entity gets one. NULL on failure. */
sky_entity *sky_call_need_animator(sky_call *call, sky_entity *top, sky_error *err);
