/* What has happened in an engine since its host last asked. */
#pragma once
#include <skywalker/sky_api.h>

#include "tools/dispatch.h"

/* Zero is an empty queue, for an engine that is editing with nothing selected. */
typedef struct sky_host_events {
    sky_buf json;     /* the events, each after a comma */
    uint64_t dropped; /* for lack of room */

    /* As the host was last told. */
    sky_sim_mode play_state;
    uint64_t selection_hash;
} sky_host_events;

/* Takes over the workspace's hooks. */
void sky_host_events_start(SkyEngine *engine);

/* Tells of a tool call that has ended, and of what it did to the play and the selection. */
void sky_host_events_add_call(void *engine, sky_str tool, const char *actor, const sky_result *result);

void sky_host_events_free(sky_host_events *events);
