/* What stands behind the public headers. */
#pragma once
#include <skywalker/host.h>

#include "tools/dispatch.h"

struct SkyEngine {
    sky_workspace *workspace;
    double ticks_due; /* the real time, in ticks, that sky_update has not played yet */
    SkyMessageHandler *on_message;
    void *message_context;
    struct sky_agent_server *agent_server; /* NULL unless it has been started */
};

/* Takes over the result. */
const SkyReply *sky_reply_of(sky_result result);
const SkyReply *sky_reply_of_error(const sky_error *err);

/* What a call on a null engine gives. */
sky_result sky_result_without_engine(void);
