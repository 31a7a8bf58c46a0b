/* JSON Schemas for the files of a project. Each starts as a file in outlines/, where two keys have a meaning
 * of their own: "$table" takes in the members of a table, with the object's other members as a patch on them,
 * and
 * "$ref" names a component or a member of common.json, which becomes one of the schema's definitions. */
#pragma once
#include "tools/workspace.h"

/* The name of each, such as scene.schema.json, on a line. */
void sky_schema_names(sky_buf *out, const sky_workspace *workspace);

/* False when there is none of that name. */
bool sky_schema_write(sky_buf *out, sky_str name, const sky_component_set *components);
