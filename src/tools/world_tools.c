#include "tools/families.h"

const sky_tool_family sky_world_tools = {0};
