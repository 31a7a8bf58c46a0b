/* Keeping a workspace's native module in step with its sources. */
#pragma once
#include "sim/modules/module.h"
#include "tools/modules/build.h"
#include "tools/tool.h"

typedef struct sky_loaded_module {
    const char *name, *path;
    void *library;
    sky_native_module *module; /* NULL when the library was refused */
    struct sky_loaded_module *next;
} sky_loaded_module;

/* A build that needs no workspace, so that another thread can do it ahead of the call that wants it. */
typedef struct sky_module_job {
    sky_arena arena;
    char *root; /* the project's, in the arena */
    sky_module_build build;
    bool is_forced, has_run, ok;
    sky_error problem;
} sky_module_job;

/* Zero has loaded nothing. */
typedef struct sky_module_loader {
    bool is_allowed; /* by the host, for as long as this engine lives */

    /* Programs and sweeps point into a library, so each stays until the workspace goes. */
    sky_arena arena;
    sky_loaded_module *all;
    const sky_loaded_module *current; /* or NULL */

    sky_arena build_arena;
    sky_module_build last_build; /* has no sources before the first */
    sky_error problem;           /* of that build, or of loading it */

    sky_module_job *done_ahead; /* for the length of a call, which takes it if the sources are the same */
} sky_module_loader;

bool sky_modules_are_allowed(const sky_workspace *workspace);

/* Builds, and loads too if `load` and no play is running. A module that fails leaves the one before. Fails
 * with no_native_sources, native_not_allowed, load_failed, or as the build does. */
bool sky_modules_build(sky_workspace *workspace, bool force, bool load, sky_error *err);

/* Does that if the sources have changed, and otherwise fails as the last time. A project without sources has
 * no module, nor has one that is not allowed. Does nothing during a play. */
bool sky_modules_refresh(sky_workspace *workspace, sky_error *err);

/* The same, for work that can go on without permission: `*is_withheld` is then set, and `err` filled. */
bool sky_modules_require(sky_workspace *workspace, bool *is_withheld, sky_error *err);

/* For a shipped game, whose module has been built and stays the same. */
bool sky_modules_load_shipped(sky_workspace *workspace, const char *name, const char *path, sky_error *err);

/* Before a tool that compiles or plays. What goes wrong is a warning. */
void sky_modules_prepare_call(sky_call *call);

/* Fills a job that is zero. False when this tool has nothing to build. Free it either way. */
bool sky_module_job_plan(sky_module_job *job, const sky_workspace *workspace, const sky_tool *tool);
void sky_module_job_run(sky_module_job *job);
void sky_module_job_free(sky_module_job *job);

static inline const sky_native_module *sky_modules_current(const sky_module_loader *loader)
{
    return loader->current ? loader->current->module : NULL;
}

/* After the simulation has been destroyed. */
void sky_module_loader_free(sky_module_loader *loader);
