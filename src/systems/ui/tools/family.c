/* The rows of the UI's tools. */
#include "systems/ui/internal.h"
#include "systems/ui/tools/report.h"

static const sky_tool tools[] = {
    {"ui_create", "Build a menu or a HUD",
     "Makes UI elements from a tree of nodes, or from a template, and gives where each one lies. They go on "
     "the canvas with that name, which is made if there is none, or under `parent`. Lengths are pixels of "
     "a 1920 by 1080 screen. A node is like {\"type\": \"panel\", \"style\": \"card\", \"anchor\": "
     "\"center\", \"layout\": \"column\", \"gap\": 12, \"children\": [{\"type\": \"button\", \"text\": "
     "\"Play\"}]}. It takes name, css, tags, vars, components, any field of the `ui` component, and any "
     "style property such as background, color, fontSize or radius. Without a size, a node that has text or "
     "a layout fits its content. A panel is bare unless it has a background or a class. Classes: card, "
     "hud, well, backdrop, primary, ghost, danger, title, heading, subtitle, muted, small, large, accent. A "
     "script hears a widget with `on ui \"NAME\"`.",
     "ui", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, sky_ui_create_params, .run = sky_ui_create},
    {"ui_inspect", "See how the UI is laid out",
     "Lists the canvases and their elements, each with its rectangle [x, y, width, height] in pixels of the "
     "viewport, and warns of faults in styles, images and fonts. With an element it gives that part alone, "
     "and the style that it ends up with.",
     "ui", SKY_TOOL_UNLISTED, sky_ui_inspect_params, .run = sky_ui_inspect},
    {"ui_interact", "Work a widget",
     "Clicks, sets, types into, scrolls or focuses an element, as a player would. Name it, or give a pixel "
     "in `at`. Its value changes at once, and its events arrive in the next tick, so follow with "
     "sim_control `step`. While editing they are only listed. One that is hidden or disabled is "
     "not_interactable.",
     "ui", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, sky_ui_interact_params, .run = sky_ui_interact},
};

const sky_tool_family sky_ui_tools = {tools, SKY_COUNT(tools)};
