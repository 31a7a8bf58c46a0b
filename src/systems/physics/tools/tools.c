/* The table of the physics tools, and physics_settings. */
#include "systems/physics/tools/tools.h"

#include "scene/record.h"
#include "systems/physics/components.h"
#include "tools/describe.h"
#include "tools/pointing.h"

sky_entity_list sky_physics_subjects(const sky_call *call)
{
    const sky_entity_list listed = sky_arg_distinct_entities(call, "entities");
    sky_entity *single = sky_arg_entity(call, "entity");
    sky_entity **all = single ? sky_arena_array(call->arena, sky_entity *, listed.count + 1) : NULL;
    if (!all)
        return listed;
    size_t count = 0;
    all[count++] = single;
    for (size_t i = 0; i < listed.count; i++) {
        if (listed.items[i] != single)
            all[count++] = listed.items[i];
    }
    return (sky_entity_list){all, count};
}

sky_json *sky_physics_subject_json(sky_arena *arena, const sky_entity *entity)
{
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "id", sky_json_uint(arena, entity->id));
    sky_json_add(json, "name", sky_json_string(arena, sky_string_str(entity->name)));
    return json;
}

bool sky_physics_patch(sky_call *call, sky_entity *entity, sky_str component, const sky_json *fields,
                       sky_error *err)
{
    sky_arena *arena = call->arena;
    sky_json *patch = sky_json_object(arena);
    sky_json_add_copy(arena, sky_json_add(patch, "components", sky_json_object(arena)), component,
                      sky_json_copy(arena, fields));
    return arena->failed ? sky_fail_memory(err)
                         : sky_entity_patch(call->scene, entity, patch, call->warnings, err);
}

/* physics_settings */

static bool change_settings(sky_call *call, sky_entity **holder, sky_error *err)
{
    if (!*holder && !(*holder = sky_entity_create(call->scene, sky_str_of("Physics"), err)))
        return false;
    sky_label(call, "Physics settings");
    return sky_physics_patch(call, *holder, sky_str_of(sky_physics_settings_def.name), call->fields, err);
}

static void warn_of_pitfalls(sky_call *call, const sky_entity *holder, const sky_physics_settings *settings)
{
    sky_layer_rules rules;
    sky_error problem;
    if (!sky_layer_rules_parse(&rules, sky_string_str(settings->ignore_pairs), &problem))
        sky_warn_of(call, "", &problem);
    const sky_entity_list all = sky_scene_with_component(call->scene, &sky_physics_settings_def);
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i] != holder)
            sky_warn(call->warnings, sky_entity_title(call, all.items[i]),
                     "its physics_world is not used: only the first active one counts");
    }
}

static bool describe_settings(sky_call *call, const sky_entity *holder, const sky_physics_settings *settings)
{
    sky_arena *arena = call->arena;
    sky_json_add(call->json, "settings", sky_fields_to_json(arena, &sky_physics_settings_def, settings));
    sky_json_add(call->json, "entity", holder ? sky_json_uint(arena, holder->id) : sky_json_null(arena));
    sky_json *layers = sky_json_add(call->json, "layers", sky_json_array(arena));
    for (const char *const *name = sky_layer_names; *name; name++)
        sky_json_push(layers, sky_json_text(arena, *name));
    if (holder)
        sky_say(call, "the physics settings are on %s", sky_entity_title(call, holder));
    else
        sky_say(call, "the scene has no physics_world, so the defaults apply");
    warn_of_pitfalls(call, holder, settings);
    return true;
}

static bool physics_settings(sky_call *call, sky_error *err)
{
    sky_entity *holder = sky_physics_settings_holder(call->scene);
    if (sky_json_first(call->fields) && !change_settings(call, &holder, err))
        return false;
    if (holder)
        return describe_settings(call, holder, sky_entity_component(holder, &sky_physics_settings_def));

    sky_physics_settings defaults;
    const bool ok = sky_fields_init(call->scene->heap, &sky_physics_settings_def, &defaults)
                        ? describe_settings(call, NULL, &defaults)
                        : sky_fail_memory(err);
    sky_fields_release(call->scene->heap, &sky_physics_settings_def, &defaults);
    return ok;
}

static const sky_tool tools[] = {
    {"physics_add", "Add physics",
     "Gives entities the components for a role, shaped like their meshes. prop: falls and can be pushed. "
     "static_level: solid and fixed, with all the meshes below it. kinematic_platform: moved by a script, "
     "carries and pushes. player_character: a capsule for walk() and jump(). npc_character: the same with a "
     "nav_agent. trigger_zone: fires trigger_enter and blocks nothing. debris: light, and passes through "
     "characters. projectile: fast, and never tunnels. remove: takes physics away. A preset replaces the one "
     "before it.",
     "physics", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, sky_physics_add_params, .run = sky_tool_physics_add},
    {"physics_query", "Query colliders",
     "Asks about colliders and characters, while editing or playing: what a ray hits first or in all, what a "
     "moving shape would hit, or what a shape overlaps. Use overlap to see whether a spot is free.",
     "physics", SKY_TOOL_UNLISTED, sky_physics_query_params, .run = sky_tool_physics_query},
    {"physics_settle", "Let things settle",
     "Lets entities fall until they rest on the scene's colliders, and keeps only where they end up, as one "
     "edit. They need a mesh or a collider, but no body. No script runs. Only while editing.",
     "physics", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, sky_physics_settle_params,
     .run = sky_tool_physics_settle},
    {"physics_settings", "Physics settings",
     "Gives the scene's gravity, substeps and the layers that pass through each other, and changes those "
     "that "
     "are given. They live in a physics_world component; the first change makes an entity for it.",
     "physics", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED | SKY_TOOL_SHOWS_JSON, .fields = &sky_physics_settings_def,
     .run = physics_settings},
};

const sky_tool_family sky_physics_tools = {tools, SKY_COUNT(tools)};
