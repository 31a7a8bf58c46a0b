/* Reference pages in Markdown, written from the tables that the engine itself runs on. */
#pragma once
#include "tools/workspace.h"

void sky_reference_tools(sky_buf *out, const sky_workspace *workspace);

/* The components, then the environment. */
void sky_reference_components(sky_buf *out, const sky_workspace *workspace);
void sky_reference_builtins(sky_buf *out, const sky_workspace *workspace);

/* Single sections of those pages. */
void sky_reference_tool(sky_buf *out, const sky_tool *tool);
void sky_reference_component(sky_buf *out, const sky_component_def *def);
void sky_reference_fields(sky_buf *out, const sky_component_def *def); /* its table alone */

/* The module of the Python package that has a typed method for each tool. */
void sky_reference_python(sky_buf *out, const sky_workspace *workspace);
