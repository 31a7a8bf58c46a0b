/* The behavior that Weave works on, and the tool calls about it. */
#pragma once
#include "editor/weave/weave.h"

typedef struct sky_errand {
    sky_workspace *workspace;
    const char *actor;
    sky_id entity;
    sky_str name, intent;

    /* How things stood in the edited scene at the start. */
    uint64_t scene_serial;
    const sky_json *entity_record;   /* without behaviors; NULL for an entity that only a play has */
    const sky_json *behavior_record; /* NULL for a new behavior */
} sky_errand;

/* It lives in the arena, whose `failed` tells of a lack of memory. */
sky_errand sky_errand_begin(sky_workspace *workspace, const char *actor, const sky_weave_order *order,
                            sky_arena *arena);

/* Why the entity is no longer there to write for, or NULL while it is. */
const char *sky_errand_loss(const sky_errand *errand);

/* Why nothing may be stored now, or NULL. */
const char *sky_errand_obstacle(const sky_errand *errand, sky_arena *arena);

/* Calls a tool with `args`, which were built in `arena`. `result` is to be freed either way. */
bool sky_errand_call(const sky_errand *errand, const char *tool, const sky_json *args, const sky_arena *arena,
                     sky_result *result, sky_error *err);

bool sky_errand_store(const sky_errand *errand, sky_str source, const sky_json *spec, sky_arena *arena,
                      sky_error *err);
