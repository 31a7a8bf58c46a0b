/* The parameters of a tool, as the argument checker, the schemas and the reference see them. */
#pragma once
#include "tools/tool.h"

enum { SKY_MAX_TOOL_PARAMS = 48 };

typedef struct sky_param_list {
    const sky_param *items[SKY_MAX_TOOL_PARAMS];
    size_t count;
} sky_param_list;

/* The rows of a table, which may be NULL. */
sky_param_list sky_table_params(const sky_param *table);

/* The tool's own, then those that its flags bring. Its `fields` are not among them. */
sky_param_list sky_tool_params(const sky_tool *tool);

/* NULL when there is no such name. */
const sky_param *sky_params_find(const sky_param_list *params, sky_str name);

/* A component's field, seen as a parameter. */
sky_param sky_field_param(const sky_field *field);

/* Appends its meaning, then its range and default. */
void sky_param_describe(sky_buf *out, const sky_param *param);

/* Appends "a, b, c". */
void sky_put_choices(sky_buf *out, const char *const *choices);

/* The tool's entry in MCP's tools/list. */
sky_json *sky_tool_to_json(sky_arena *arena, const sky_tool *tool);

/* Checks `args` against the call's tool, and fills the call's `args` and `fields`, which may point into it.
 */
bool sky_check_arguments(sky_call *call, const sky_json *args, sky_error *err);

/* Checks a value of any type as an object with these members. NULL on failure, and then the message lacks the
 * value's name at its start. */
const sky_json *sky_check_object(sky_call *call, const sky_param *members, const sky_json *json,
                                 sky_error *err);

/* The same outside a call, for what a script or a file gives: numbers are clamped without a word, and a
 * message starts with `name`. `scene` may be NULL unless a member is an entity. */
const sky_json *sky_check_json(sky_arena *arena, sky_scene *scene, const char *name, const sky_param *members,
                               const sky_json *json, sky_error *err);
