#include "signals.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>

#include "common/report.h"

int cli_catch_endings(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    const int descriptor = signalfd(-1, &signals, SFD_CLOEXEC);
    if (descriptor < 0)
        cli_fail("cannot watch for signals: %s", strerror(errno));
    return descriptor;
}

bool cli_is_readable(int descriptor)
{
    return poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) > 0;
}

void cli_leave_with_journal(SkyEngine *engine)
{
    sky_agent_server_stop(engine);
    sky_reply_free(sky_run_tool(engine, "movie_render", "{\"action\": \"cancel\"}", CLI_ACTOR));
    exit(CLI_OK);
}
