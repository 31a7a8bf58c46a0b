/* What a person and an agent point at for each other: selection_get and selection_set. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/pointing.h"
#include "tools/request.h"

static bool selection_get(sky_call *call, sky_error *err)
{
    (void)err;
    sky_entity_list selected = sky_selected_entities(call->workspace, call->arena);
    sky_json_add(call->json, "selection", sky_ids_json(call->arena, selected));
    sky_json_add(call->json, "total", sky_json_uint(call->arena, selected.count));
    sky_say(call, "%s selected",
            selected.count ? sky_counted(call, selected.count, "entity is", "entities are") : "nothing is");
    for (size_t i = (size_t)sky_arg_int(call, "offset"); i < selected.count; i++) {
        if (!sky_say_item(call, "%s", sky_entity_line(call, selected.items[i]))) {
            sky_say(call, "%zu more; repeat the call with offset %zu to read on", selected.count - i, i);
            break;
        }
    }
    return true;
}

static bool selection_set(sky_call *call, sky_error *err)
{
    sky_entity_list entities = sky_arg_distinct_entities(call, "entities");
    sky_json_add(call->json, "selection", sky_ids_json(call->arena, entities));
    sky_say(call, "selected %s", entities.count ? sky_entity_titles(call, entities) : "nothing");
    return sky_request_select(call->request, entities, err);
}

static const sky_param get_params[] = {
    {"offset", SKY_ARG_INTEGER, "How many entities to skip in the text.", .max = INFINITY},
    {0},
};

static const sky_param set_params[] = {
    {"entities", SKY_ARG_ENTITY, "Ids or names. An empty list clears the selection.", .required = true,
     .list = true},
    {0},
};

static const sky_tool tools[] = {
    {"selection_get", "Read the selection",
     "Lists the selected entities. When a person says \"this\" or \"these\", they mean the selection.",
     "view", .params = get_params, .run = selection_get},
    {"selection_set", "Select entities",
     "Replaces the selection, to point entities out to a person. Pictures with overlays outline them in "
     "orange. The selection is no part of the scene, so it is neither saved nor undone.",
     "view", SKY_TOOL_UNLISTED, set_params, .run = selection_set},
};

const sky_tool_family sky_selection_tools = {tools, SKY_COUNT(tools)};
