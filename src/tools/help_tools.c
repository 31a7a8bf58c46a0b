/* What the engine says about itself: engine_info, component_schema and tool_help. */
#include "scene/material.h"
#include "scene/record.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/params.h"
#include "tools/reference.h"

static const char conventions[] =
    "Meters, seconds and degrees. +Y is up, +X is right and forward is -Z. A rotation is [pitch, yaw, roll]. "
    "Colors are sRGB, as #rrggbb. Name an entity by its id or its name. A tick is 1/60 s. Paths are relative "
    "to "
    "the project.";

static sky_json *tools_by_category(sky_arena *arena, const sky_registry *registry)
{
    sky_json *categories = sky_json_object(arena);
    for (size_t i = 0; i < registry->count; i++) {
        const sky_tool *tool = registry->items[i];
        sky_json *names = sky_json_get(categories, tool->category);
        if (!names)
            names = sky_json_add(categories, tool->category, sky_json_array(arena));
        sky_json_push(names, sky_json_text(arena, tool->name));
    }
    return categories;
}

static bool engine_info(sky_call *call, sky_error *err)
{
    (void)err;
    sky_arena *arena = call->arena;
    const sky_workspace *workspace = call->workspace;
    sky_json_add(call->json, "engine", sky_json_text(arena, "Skywalker"));
    sky_json_add(call->json, "version", sky_json_text(arena, SKY_VERSION));
    sky_json_add(call->json, "renderer",
                 sky_json_text(arena, sky_viewport_renderer_name(&workspace->viewport)));
    sky_json_add(call->json, "project", sky_json_text(arena, workspace->project.root));
    sky_json_add(call->json, "playState", sky_json_text(arena, sky_workspace_state_name(workspace)));

    sky_json *components = sky_json_add(call->json, "components", sky_json_array(arena));
    for (size_t i = 0; i < workspace->components->count; i++)
        sky_json_push(components, sky_json_text(arena, workspace->components->defs[i]->name));
    sky_json *primitives = sky_json_add(call->json, "primitives", sky_json_array(arena));
    for (const char *const *name = sky_primitive_names; *name; name++)
        sky_json_push(primitives, sky_json_text(arena, *name));

    sky_json_add(call->json, "tools", tools_by_category(arena, &workspace->registry));
    sky_json_add(call->json, "conventions", sky_json_text(arena, conventions));
    sky_json_add(call->json, "shaders", sky_json_text(call->arena, "GLSL 3.30, built into the library"));
    return true;
}

/* component_schema */

static void add_schema(sky_call *call, const sky_component_def *def)
{
    sky_json_add(call->json, def->name, sky_component_schema(call->arena, def));
    if (call->text.size > 0)
        sky_buf_put(&call->text, '\n');
    sky_reference_component(&call->text, def);
}

static bool component_schema(sky_call *call, sky_error *err)
{
    const sky_component_set *set = call->workspace->components;
    sky_str name = sky_arg_string(call, "component");
    if (name.size == 0) {
        for (size_t i = 0; i < set->count; i++)
            add_schema(call, set->defs[i]);
        add_schema(call, &sky_environment_def);
        return true;
    }
    const sky_component_def *def = sky_str_is(name, sky_environment_def.name) ? &sky_environment_def
                                   : sky_str_is(name, sky_material_def.name)  ? &sky_material_def
                                                                              : sky_component_find(set, name);
    if (def)
        add_schema(call, def);
    else
        sky_unknown_component(set, name, sky_environment_def.name, err);
    return def != NULL;
}

/* tool_help */

/* Only the start of a word counts, so that "move" does not find "remove". */
static bool mentions(const char *text, sky_str word)
{
    sky_str all = sky_str_of(text);
    for (size_t at = 0; at + word.size <= all.size; at++) {
        bool follows_letter = at > 0 && sky_lower(text[at - 1]) != sky_upper(text[at - 1]);
        if (!follows_letter && sky_str_equal_ignoring_case(sky_str_slice(all, at, at + word.size), word))
            return true;
    }
    return false;
}

/* Takes the first word off `rest`. It is empty when there are no more. */
static sky_str take_word(sky_str *rest)
{
    sky_str text = sky_str_trim(*rest);
    size_t size = 0;
    while (size < text.size && !sky_is_space(text.data[size]))
        size++;
    *rest = sky_str_slice(text, size, text.size);
    return sky_str_slice(text, 0, size);
}

enum { SHORTEST_WORD = 3, MOST_WORDS = 16, HEADING_SCORE = 4 };

/* How well a tool answers a query; 0 is not at all. A word counts for more in the heading than in the text.
 */
static size_t score(const sky_tool *tool, sky_str query)
{
    size_t points = query.size == 0;
    for (int i = 0; i < MOST_WORDS; i++) {
        sky_str word = take_word(&query);
        if (word.size < SHORTEST_WORD)
            continue;
        if (mentions(tool->name, word) || mentions(tool->title, word) || mentions(tool->category, word))
            points += HEADING_SCORE;
        else if (mentions(tool->description, word))
            points++;
    }
    return points;
}

/* Lists the tools that match, best first, and tells whether there were any. */
static bool list_matches(sky_call *call, sky_json *found, sky_str query)
{
    const sky_registry *registry = &call->workspace->registry;
    size_t *scores = sky_arena_array(call->arena, size_t, registry->count);
    size_t best = 0;
    for (size_t i = 0; scores && i < registry->count; i++) {
        scores[i] = score(registry->items[i], query);
        best = SKY_MAX(best, scores[i]);
    }
    for (size_t points = best; points > 0; points--) {
        for (size_t i = 0; i < registry->count; i++) {
            if (scores[i] == points) {
                sky_json_push(found, sky_tool_to_json(call->arena, registry->items[i]));
                sky_say(call, "%-20s %s", registry->items[i]->name, registry->items[i]->title);
            }
        }
    }
    return best > 0;
}

static bool tool_help(sky_call *call, sky_error *err)
{
    sky_str query = sky_str_trim(sky_arg_string(call, "query"));
    if (sky_str_is(query, "builtins")) {
        sky_reference_builtins(&call->text, call->workspace);
        sky_json_add(call->json, "text", sky_json_string(call->arena, sky_buf_str(&call->text)));
        return true;
    }
    sky_json *found = sky_json_add(call->json, "tools", sky_json_array(call->arena));
    const sky_tool *tool = sky_registry_find(&call->workspace->registry, query, err);
    if (tool) {
        sky_json_push(found, sky_tool_to_json(call->arena, tool));
        sky_reference_tool(&call->text, tool);
    } else if (list_matches(call, found, query)) {
        sky_say(call, "ask again with a tool's name for its arguments");
    } else {
        sky_say(call, "no tool matches \"%s\"; %s", sky_excerpt(call, query), err->hint);
    }
    return true;
}

static const sky_param schema_params[] = {
    {"component", SKY_ARG_STRING,
     "One component, such as `mesh` or `light`, or `environment` or `material`. Default: all."},
    {0},
};

static const sky_param help_params[] = {
    {"query", SKY_ARG_STRING,
     "A tool's name, words to search for, or `builtins`. Leave it out to list every tool."},
    {0},
};

static const sky_tool tools[] = {
    {"engine_info", "Describe the engine",
     "Gives the engine's version, project folder and play state, the names of its components, built-in "
     "meshes and "
     "tools, and its conventions for units, axes and colors.",
     "tools", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT, .run = engine_info},
    {"component_schema", "List the fields of components",
     "Gives each field of a component, or of the environment, with its type, default, range and meaning. "
     "These are "
     "what entity_create, entity_update and environment_update take.",
     "entity", SKY_TOOL_LONG_TEXT, schema_params, .run = component_schema},
    {"tool_help", "Find a tool and its arguments",
     "Searches all of the engine's tools, including those that your tool list does not show; tool_call runs "
     "those. "
     "Given a tool's name, it gives that tool's description and arguments. Given `builtins`, it lists the "
     "functions "
     "that Wander scripts can call.",
     "tools", SKY_TOOL_LONG_TEXT, help_params, .run = tool_help},
};

const sky_tool_family sky_help_tools = {tools, SKY_COUNT(tools)};
