/* An engine's lifetime. This is the one place that decides which components and tools it has. */
#include "engine/engine.h"

#include <stdlib.h>

SkyEngine *sky_engine_create(const char *project_dir)
{
    SkyEngine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    sky_workspace_config config = {
        .project_folder = project_dir && *project_dir ? project_dir : ".",
        .components = &sky_core_components,
    };
    sky_error err;
    engine->workspace = sky_workspace_create(&config, &err);
    if (engine->workspace)
        return engine;
    free(engine);
    return NULL;
}

void sky_engine_destroy(SkyEngine *engine)
{
    if (engine)
        sky_workspace_destroy(engine->workspace);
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
