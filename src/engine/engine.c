/* An engine's lifetime. This is the one place that decides which components and tools it has. */
#include "engine/engine.h"

#include <stdlib.h>

#include <skywalker/editor.h>

#include "engine/scene/handles.h"
#include "scene/parts.h"
#include "systems/systems.h"

static const sky_component_def *const part_defs[] = {
    &sky_pause_group_def,
    &sky_minigame_root_def,
    &sky_player_owner_def,
};

static bool add_types(SkyEngine *engine, sky_component_set set)
{
    for (size_t i = 0; i < set.count; i++)
        if (!sky_type_catalog_add(engine, set.defs[i]))
            return false;
    return true;
}

static bool set_up(SkyEngine *engine, const char *folder)
{
    if (!add_types(engine, sky_core_components) ||
        !add_types(engine, (sky_component_set){part_defs, SKY_COUNT(part_defs)}))
        return false;
    engine->types.set.systems = sky_systems;
    SKY_SYSTEMS_EACH(system, &engine->types.set) {
        if (!add_types(engine, (*system)->components))
            return false;
    }
    sky_error err;
    engine->workspace = sky_workspace_create(
        &(sky_workspace_config){.project_folder = folder, .components = &engine->types.set}, &err);
    if (!engine->workspace)
        return false;
    sky_host_events_start(engine);
    engine->view = SKY_HOST_VIEW_DEFAULTS;
    engine->scene = sky_public_scene_open(engine, SKY_SCENE_OF_ENGINE);
    return engine->scene;
}

SkyEngine *sky_engine_create(const char *project_dir)
{
    SkyEngine *engine = calloc(1, sizeof *engine);
    if (engine && set_up(engine, project_dir && *project_dir ? project_dir : "."))
        return engine;
    sky_engine_destroy(engine);
    return NULL;
}

void sky_engine_destroy(SkyEngine *engine)
{
    if (!engine)
        return;
    sky_editor_stop(engine);
    sky_agent_server_stop(engine);
    while (engine->scenes)
        sky_public_scene_close(engine->scenes);
    sky_workspace_destroy(engine->workspace);
    sky_hand_free(&engine->view.hand);
    sky_host_events_free(&engine->events);
    sky_type_catalog_free(&engine->types);
    free(engine);
}

const char *sky_version(void)
{
    return SKY_VERSION;
}

void sky_string_free(char *string)
{
    free(string);
}
