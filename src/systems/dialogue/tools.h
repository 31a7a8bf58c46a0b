/* The dialogue tools, whose rows are in tools.c. */
#pragma once
#include "sim/system.h"
#include "systems/dialogue/language/script.h"
#include "tools/tool.h"

extern const sky_tool_family sky_dialogue_tools;

/* The script that a call names, as it is now and with any errors. */
typedef struct sky_named_dialogue {
    sky_dialogue_script *script;
    sky_str name, start;
    const sky_entity *entity; /* or NULL */
} sky_named_dialogue;

bool sky_dialogue_named_by(sky_call *call, sky_named_dialogue *named, sky_error *err);

/* Adds `ok`, `errors`, `warnings`, `nodes` and `diagnostics` to an object. */
void sky_dialogue_add_findings(sky_arena *arena, sky_json *object, const sky_dialogue_script *script);
void sky_dialogue_say_findings(sky_call *call, const sky_named_dialogue *named);

/* In preview.c */

bool sky_dialogue_preview(sky_call *call, sky_error *err);

/* In control.c */

extern const char *const sky_dialogue_actions[]; /* ends in NULL */

bool sky_dialogue_control(sky_call *call, sky_error *err);
bool sky_dialogue_obey(sky_sim *sim, void *state, const sky_json *order, sky_error *err);
