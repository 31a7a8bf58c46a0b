#include "tools/families.h"

const sky_tool_family sky_project_tools = {0};
