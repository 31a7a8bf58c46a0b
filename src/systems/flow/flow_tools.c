/* scene_flow_info, scene_change, scene_additive_load and scene_additive_unload. */
#include "assets/catalog.h"
#include "assets/settings.h"
#include "systems/flow/state.h"
#include "tools/describe.h"
#include "tools/workspace.h"

/* The report */

static const char *phase_of(const sky_flow *flow)
{
    const sky_scene_change *change = &flow->change;
    if (!change->request)
        return flow->curtain.level > 0 ? "in" : "idle";
    return change->transition.kind == SKY_FADE && !change->shows_loading &&
                   !sky_curtain_is_closed(&flow->curtain)
               ? "out"
               : "loading";
}

static sky_json *pending_json(sky_arena *arena, const sky_scene_change *change)
{
    if (!change->request)
        return sky_json_null(arena);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "target", sky_json_string(arena, change->target.name));
    sky_json_add(json, "path", sky_json_string(arena, change->target.path));
    sky_json_add(json, "started", sky_json_bool(arena, change->has_started));
    sky_json_add(json, "assets", sky_json_uint(arena, change->assets.count));
    sky_json_add(json, "preloaded", sky_json_uint(arena, change->preloaded));
    sky_json_add(json, "loadingScene",
                 sky_json_string(arena, change->loading.scene ? change->loading.name : sky_str_of("")));
    return json;
}

static sky_json *transition_json(sky_arena *arena, const sky_flow *flow)
{
    const sky_curtain *curtain = &flow->curtain;
    const sky_transition_kind shown = curtain->level > 0 ? curtain->transition.kind : SKY_NO_TRANSITION;
    const float opacity = sky_curtain_opacity(curtain, 1);
    sky_json *json = sky_json_object(arena);
    sky_json_add(
        json, "kind",
        sky_json_text(arena,
                      sky_transition_names[flow->change.request ? flow->change.transition.kind : shown]));
    sky_json_add(json, "phase", sky_json_text(arena, phase_of(flow)));
    sky_json_add(json, "alpha", sky_json_float(arena, shown == SKY_FADE ? opacity : 0));
    sky_json_add(json, "crossfade", sky_json_float(arena, shown == SKY_CROSSFADE ? opacity : 0));
    return json;
}

static sky_json *additives_json(const sky_call *call, const sky_flow *flow)
{
    sky_arena *arena = call->arena;
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < flow->additives.count; i++) {
        const sky_additive *additive = &flow->additives.items[i];
        sky_json *json = sky_json_push(list, sky_json_object(arena));
        sky_json_add(json, "id", sky_json_text(arena, additive->handle));
        sky_json_add(json, "path", sky_json_string(arena, additive->staged.source.path));
        sky_json_add(json, "entities", sky_json_uint(arena, sky_additive_count(additive, call->scene)));
        sky_json_add(json, "unloading", sky_json_bool(arena, additive->phase > SKY_ADDITIVE_IN));
    }
    return list;
}

static sky_json *carried_json(const sky_call *call, const sky_json *scene_flow)
{
    sky_json *names = sky_json_array(call->arena);
    sky_luggage luggage = {0};
    call->arena->failed |=
        !sky_luggage_gather(&luggage, call->scene, sky_json_get(scene_flow, "carry"), NULL);
    for (size_t i = 0; i < luggage.tops.count; i++) {
        const sky_entity *top = sky_scene_get(call->scene, luggage.tops.items[i]);
        sky_json_push(names, sky_json_string(call->arena, sky_string_str(top->name)));
    }
    sky_luggage_free(&luggage);
    return names;
}

static sky_json *scenes_json(sky_call *call)
{
    sky_json *list = sky_json_array(call->arena);
    sky_asset_paths paths;
    sky_error problem;
    if (!sky_asset_scan(&call->workspace->project, call->arena, &paths, &problem)) {
        sky_warn_of(call, "", &problem);
        return list;
    }
    for (size_t i = 0; i < paths.count; i++) {
        if (sky_asset_type_of(sky_str_of(paths.items[i])) == SKY_ASSET_SCENE)
            sky_json_push(list, sky_json_text(call->arena, paths.items[i]));
    }
    return list;
}

static sky_json *settings_json(sky_arena *arena, const sky_json *scene_flow)
{
    const sky_transition transition = sky_usual_transition(scene_flow);
    sky_json *usual = sky_json_object(arena);
    sky_json_add(usual, "carry", sky_json_array(arena));
    sky_json_add(usual, "loadingScene", sky_json_text(arena, ""));
    sky_json_add(usual, "transition", sky_transition_json(arena, &transition));
    sky_json_add(usual, "preloadPerTick", sky_json_uint(arena, SKY_USUAL_PRELOADS));
    return scene_flow ? sky_json_merge(arena, usual, scene_flow) : usual;
}

static bool scene_flow_info(sky_call *call, sky_error *err)
{
    sky_arena *arena = call->arena;
    sky_sim *sim = call->workspace->sim;
    sky_game_settings settings;
    if (!sky_settings_read(&call->workspace->project, arena, &settings, err))
        sky_warn_of(call, "", err);
    const sky_json *aliases = sky_json_get(settings.json, "scenes"),
                   *scene_flow = sky_json_get(settings.json, "sceneFlow");
    const bool is_playing = sky_workspace_is_playing(call->workspace);
    const sky_flow *flow = is_playing ? sky_flow_of(sim) : &(const sky_flow){0};
    const sky_str path =
        is_playing ? sky_string_str(call->scene->path) : sky_str_of(sky_workspace_path(call->workspace));
    const sky_str name = flow->main.ids ? flow->main.source.name : sky_scene_alias(settings.json, path);

    sky_json_add(call->json, "playing", sky_json_bool(arena, is_playing));
    sky_json_add(call->json, "current", sky_json_string(arena, name));
    sky_json_add(call->json, "path", sky_json_string(arena, path));
    sky_json_add(call->json, "pending", pending_json(arena, &flow->change));
    sky_json_add(call->json, "progress", sky_json_number(arena, sky_change_progress(&flow->change)));
    sky_json_add(call->json, "transition", transition_json(arena, flow));
    sky_json_add(call->json, "additive", additives_json(call, flow));
    sky_json_add(call->json, "persistent", carried_json(call, scene_flow));
    sky_json_add(call->json, "aliases", aliases ? sky_json_copy(arena, aliases) : sky_json_object(arena));
    sky_json_add(call->json, "scenes", scenes_json(call));
    sky_json_add(call->json, "settings", settings_json(arena, scene_flow));
    sky_say(call, "%s %s", is_playing ? "playing" : "editing",
            name.size ? sky_excerpt(call, name) : "a scene that has no file");
    if (flow->change.request)
        sky_say(call, "the next ticks lead to %s", sky_excerpt(call, flow->change.target.name));
    return true;
}

/* The tools */

static bool check_playing(const sky_call *call, sky_error *err)
{
    if (sky_workspace_is_playing(call->workspace))
        return true;
    sky_error_set(err, SKY_ERR_NOT_PLAYING, "%s acts on a running game", call->tool->name);
    return sky_hint(err, "start one with sim_control 'play' or 'step'; scene_load opens a scene for editing");
}

static bool give_order(sky_call *call, const char *verb, sky_json *what, sky_error *err)
{
    sky_json *order = sky_json_object(call->arena);
    sky_json_add(order, verb, what);
    return sky_system_order(call->workspace->sim, &sky_flow_system, call->arena->failed ? NULL : order, err);
}

/* It opens the scene first for what its file has to warn of. */
static bool order_scene(sky_call *call, const char *verb, sky_error *err)
{
    sky_scene_source source;
    return check_playing(call, err) &&
           sky_source_open(&source, call->workspace->sim, sky_arg_string(call, "scene"), call->warnings,
                           err) &&
           give_order(call, verb, sky_json_copy(call->arena, call->args), err);
}

static bool scene_change(sky_call *call, sky_error *err)
{
    SKY_JSON_EACH(name, sky_arg_json(call, "keep")) {
        if (!sky_scene_find(call->scene, sky_json_str(name)))
            sky_warn(call->warnings, "keep", "the scene has no entity \"%s\" now",
                     sky_excerpt(call, sky_json_str(name)));
    }
    return order_scene(call, "change", err) && scene_flow_info(call, err);
}

static bool scene_additive_load(sky_call *call, sky_error *err)
{
    if (!order_scene(call, "load", err))
        return false;
    const sky_flow *flow = sky_flow_of(call->workspace->sim);
    const sky_additive *additive = &flow->additives.items[flow->additives.count - 1];
    const size_t count = sky_additive_count(additive, call->scene);
    sky_json_add(call->json, "handle", sky_json_text(call->arena, additive->handle));
    sky_json_add(call->json, "entities", sky_json_uint(call->arena, count));
    sky_say(call, "loaded %s as \"%s\"", sky_counted(call, count, "entity", "entities"), additive->handle);
    return true;
}

static bool scene_additive_unload(sky_call *call, sky_error *err)
{
    const sky_str handle = sky_arg_string(call, "handle");
    const sky_additive *additive =
        check_playing(call, err) ? sky_additive_find(sky_flow_of(call->workspace->sim), handle, err) : NULL;
    if (!additive)
        return false;
    const size_t count = sky_additive_count(additive, call->scene);
    sky_json_add(call->json, "handle", sky_json_string(call->arena, handle));
    sky_json_add(call->json, "removed", sky_json_uint(call->arena, count));
    sky_json_add(call->json, "orphans", sky_additive_orphans(additive, call->scene, call->arena));
    sky_say(call, "removed %s of \"%s\"", sky_counted(call, count, "entity", "entities"), additive->handle);
    return give_order(call, "unload", sky_json_string(call->arena, handle), err);
}

enum { ORDERS = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED };

static const sky_tool tools[] = {
    {"scene_flow_info", "Show the scene flow",
     "Tells which scene the game is in, how far a change of scene and its transition have come, which "
     "additive "
     "scenes are loaded, which entities a change would carry (persistent), and the project's scenes, aliases "
     "and "
     "sceneFlow settings. It works while editing too.",
     "scene", SKY_TOOL_SHOWS_JSON | SKY_TOOL_UNLISTED, .run = scene_flow_info},
    {"scene_change", "Change the game's scene",
     "Takes a running game to another scene, as change_scene does in a script. Entities with `carry` come "
     "along "
     "and their scripts go on; the others are replaced. Unless it is immediate, step the game to let it "
     "happen. "
     "Stop brings back the first scene. It answers as scene_flow_info does.",
     "scene", ORDERS, sky_change_params, .run = scene_change},
    {"scene_additive_load", "Load a scene into the game",
     "Adds the entities of a scene file to the running game at once, under new ids, and answers a handle for "
     "scene_additive_unload. The environment stays as it is.",
     "scene", ORDERS, sky_additive_params, .run = scene_additive_load},
    {"scene_additive_unload", "Unload an additive scene",
     "Removes at once the entities that an additive load made. Other entities that were put under them stay "
     "where they are, as roots, and are listed as orphans.",
     "scene", ORDERS,
     (const sky_param[]){{"handle", SKY_ARG_STRING, "As the load gave it.", .required = true}, {0}},
     .run = scene_additive_unload},
};

const sky_tool_family sky_flow_tools = {tools, SKY_COUNT(tools)};
