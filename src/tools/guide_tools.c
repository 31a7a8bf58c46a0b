#include "tools/families.h"

const sky_tool_family sky_guide_tools = {0};
