#include "tools/families.h"

const sky_tool_family sky_prefab_tools = {0};
