/* From a project to the list of what its shipped game holds. */
#pragma once
#include "engine/ship/bundle.h"
#include "tools/workspace.h"

typedef struct sky_ship_plan {
    sky_usage usage;
    sky_bundle bundle;
    const char *id, *title, *version;
    const char *program; /* the name of its file */
    const char *top;     /* of the folder in the archive */
    sky_json *manifest;
} sky_ship_plan;

/* Fills a plan that is zero, in the warnings' arena. A dry one has no licenses. It is to be freed after a
 * failure too. */
bool sky_ship_plan_make(sky_ship_plan *plan, sky_workspace *workspace, const char *player, bool is_dry,
                        sky_warnings *warnings, sky_error *err);
void sky_ship_plan_free(sky_ship_plan *plan);
