#include "tools/families.h"

const sky_tool_family sky_selection_tools = {0};
