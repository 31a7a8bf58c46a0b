#include "tools/registry.h"

#include "base/suggest.h"
#include "base/utf8.h"
#include "sim/system.h"
#include "tools/families.h"
#include "tools/params.h"

enum { NAME_DISTANCE = 4, NAME_LIMIT = 80 };

static const sky_tool_family *const core_families[] = {
    &sky_query_tools,  &sky_file_tools,       &sky_entity_tools,    &sky_environment_tools,
    &sky_batch_tools,  &sky_history_tools,    &sky_behavior_tools,  &sky_wander_tools,
    &sky_guide_tools,  &sky_test_tools,       &sky_spec_tools,      &sky_sim_tools,
    &sky_input_tools,  &sky_input_map_tools,  &sky_trace_tools,     &sky_capture_tools,
    &sky_view_tools,   &sky_perf_tools,       &sky_selection_tools, &sky_world_tools,
    &sky_prefab_tools, &sky_asset_tools,      &sky_material_tools,  &sky_project_tools,
    &sky_graph_tools,  &sky_breakpoint_tools, &sky_debug_tools,     &sky_process_tools,
    &sky_replay_tools, &sky_profile_tools,    &sky_native_tools,    &sky_module_tools,
    &sky_movie_tools,  &sky_help_tools,
};

static bool add_families(sky_registry *registry, const sky_tool_family *const *families, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < families[i]->count; k++)
            if (!sky_array_push(registry, &families[i]->tools[k]))
                return false;
    return true;
}

bool sky_registry_fill(sky_registry *registry, const sky_component_set *components,
                       const sky_tool_family *const *families, size_t count)
{
    bool ok = add_families(registry, core_families, SKY_COUNT(core_families));
    SKY_SYSTEMS_EACH(system, components)
        ok = ok && add_families(registry, &(*system)->tools, (*system)->tools != NULL);
    return ok && add_families(registry, families, count);
}

const sky_tool *sky_registry_find(const sky_registry *registry, sky_str name, sky_error *err)
{
    for (size_t i = 0; i < registry->count; i++)
        if (sky_str_is(name, registry->items[i]->name))
            return registry->items[i];

    name = sky_utf8_truncate(name, NAME_LIMIT);
    sky_suggestion suggestion = sky_suggest_start(name, NAME_DISTANCE);
    for (size_t i = 0; i < registry->count; i++)
        sky_suggest_offer(&suggestion, sky_str_of(registry->items[i]->name));
    sky_error_set(err, SKY_ERR_UNKNOWN_TOOL, "there is no tool named '%.*s'", SKY_STR_ARG(name));
    if (suggestion.best.data)
        sky_error_hint(err, "did you mean '%.*s'?", SKY_STR_ARG(suggestion.best));
    else
        sky_error_hint(err, "tool_help lists the tools");
    return NULL;
}

sky_json *sky_registry_list(const sky_registry *registry, bool all, sky_arena *arena)
{
    sky_json *list = sky_json_array(arena);
    size_t listed = 0;
    for (size_t i = 0; i < registry->count; i++) {
        const sky_tool *tool = registry->items[i];
        if (all || (!(tool->flags & SKY_TOOL_UNLISTED) && listed++ < SKY_MAX_LISTED_TOOLS))
            sky_json_push(list, sky_tool_to_json(arena, tool));
    }
    return list;
}
