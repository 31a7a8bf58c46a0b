#include "tools/families.h"

const sky_tool_family sky_material_tools = {0};
