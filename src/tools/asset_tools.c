#include "tools/families.h"

const sky_tool_family sky_asset_tools = {0};
