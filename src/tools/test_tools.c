#include "tools/families.h"

const sky_tool_family sky_test_tools = {0};
