/* Navigation: the walkable surface of a scene, paths over it, and agents that follow them. */
#pragma once
#include "sim/system.h"
#include "systems/navigation/agents/crowd.h"

extern const sky_system sky_navigation_system;
extern const struct sky_tool_family sky_nav_tools;

/* Its state in a play. The navmesh is no part of that: see mesh/map.h. */
typedef struct sky_navigation {
    sky_crowd crowd;
    sky_prop_motion motion;
    bool told_of_failure;

    /* While a tick's scripts run */
    unsigned surveys;     /* that path_length has made */
    uint64_t last_survey; /* the map's count after the latest */
} sky_navigation;

/* The map of the play's scene as it is now, or while editing of the edited one. NULL on failure. */
const sky_nav_map *sky_navigation_map(sky_sim *sim, sky_scene *scene, bool is_script, sky_error *err);
