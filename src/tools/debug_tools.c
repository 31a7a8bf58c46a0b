#include "tools/families.h"

const sky_tool_family sky_debug_tools = {0};
