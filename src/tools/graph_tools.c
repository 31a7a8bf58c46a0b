#include "tools/families.h"

const sky_tool_family sky_graph_tools = {0};
