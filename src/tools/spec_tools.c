#include "tools/families.h"

const sky_tool_family sky_spec_tools = {0};
