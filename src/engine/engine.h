/* What stands behind the public headers. */
#pragma once
#include <skywalker/host.h>

#include "engine/events.h"
#include "engine/host_view.h"
#include "engine/scene/types.h"
#include "tools/dispatch.h"

struct SkyEngine {
    sky_workspace *workspace;
    SkyMessageHandler *on_message;
    void *message_context;
    SkyErrorHandler *on_error;
    void *error_context;
    unsigned error_flags;
    struct sky_agent_server *agent_server; /* NULL unless it has been started */
    struct sky_editor *editor;             /* likewise */
    sky_host_events events;
    sky_host_view view;

    sky_type_catalog types;
    SkyScene *scene;       /* its own */
    SkyScene *scenes;      /* all that use its memory, that one included */
    sky_id next_entity_id; /* sky_entity_new gives none below this */
};

/* Brings the native module up to date for a report on scripts, which gets a line if it is not allowed. */
bool sky_prepare_module(sky_workspace *workspace, sky_buf *report, sky_error *err);

/* Takes over the result. */
const SkyReply *sky_reply_of(sky_result result);
const SkyReply *sky_reply_of_error(const sky_error *err);
const SkyReply *sky_reply_of_text(const char *text); /* a success with an empty JSON object */

/* For the host to free. NULL when `json` is, or memory ran out. */
char *sky_string_of_json(const sky_json *json, const sky_arena *arena);

/* Whom to credit when a host names `actor`, or nobody. */
static inline const char *sky_actor_or_user(const char *actor)
{
    return actor && *actor ? actor : SKY_USER;
}

/* What a call on a null engine gives. */
sky_result sky_result_without_engine(void);
