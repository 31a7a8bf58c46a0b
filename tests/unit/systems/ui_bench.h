/* Short ways to build a UI and to look at it. */
#pragma once
#include "game.h"
#include "systems/ui/element.h"

/* A dark scene with these comma-separated nodes on the canvas UI, whose pixels are the viewport's. */
static inline bench *with_ui(void **state, const char *nodes)
{
    bench *b = *state;
    call_tool(b, "sim_control", "{'action': 'stop'}");
    load_game(b, "");
    call_tool(b, "ui_create", "{'canvas': {'scaleMode': 'constant'}, 'elements': [%s]}", nodes);
    return b;
}

static inline void set_fields(bench *b, const char *name, const char *component, const char *fields)
{
    call_tool(b, "entity_update", "{'entity': '%s', 'components': {'%s': {%s}}}", name, component, fields);
}

static inline const sky_ui_element *element(bench *b, const char *name)
{
    return sky_ui_element_of(sky_scene_find(sky_workspace_scene(b->workspace), S(name)));
}

static inline void inspect(bench *b, const char *name)
{
    call_tool(b, "ui_inspect", "{'element': '%s'}", name);
}

static inline void assert_rect(bench *b, const char *name, const char *expected)
{
    inspect(b, name);
    assert_result(b, "canvases.0.elements.0.rect", expected);
}

/* One of the rect's four numbers. */
static inline double rect_part(bench *b, const char *name, size_t place)
{
    inspect(b, name);
    return sky_json_at(result_at(b, "canvases.0.elements.0.rect"), place)->number;
}
