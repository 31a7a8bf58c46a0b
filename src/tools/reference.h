/* Reference pages in Markdown, written from the tables that the engine itself runs on. */
#pragma once
#include "tools/workspace.h"

void sky_reference_tools(sky_buf *out, const sky_workspace *workspace);

/* The components, then the environment. */
void sky_reference_components(sky_buf *out, const sky_workspace *workspace);
void sky_reference_builtins(sky_buf *out, const sky_workspace *workspace);

/* One tool's section of the first page. */
void sky_reference_tool(sky_buf *out, const sky_tool *tool);
