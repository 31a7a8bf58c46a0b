#include "editor/browser.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The shell ends at once and leaves the browser to init. $BROWSER may be a list, and have arguments. */
static const char launcher[] = "set -- \"${BROWSER:-xdg-open}\" \"$1\"\n"
                               "browser=${1%%:*}\n"
                               "command -v \"${browser%% *}\" >/dev/null || exit 127\n"
                               "$browser \"$2\" </dev/null >/dev/null 2>&1 &";

static bool is_set(const char *variable)
{
    const char *value = getenv(variable);
    return value && *value;
}

bool sky_open_in_browser(const char *address, sky_error *err)
{
    if (!is_set("BROWSER") && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY"))
        return sky_fail(err, SKY_ERR_UNSUPPORTED, "there is no display to open a browser on");

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t manner;
    posix_spawnattr_init(&manner);
    posix_spawnattr_setsigmask(&manner, &none);
    posix_spawnattr_setsigdefault(&manner, &all);
    posix_spawnattr_setflags(&manner, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    char *const arguments[] = {"sh", "-c", (char *)launcher, "sh", (char *)address, NULL};
    pid_t shell;
    int status = posix_spawn(&shell, "/bin/sh", NULL, &manner, arguments, environ);
    posix_spawnattr_destroy(&manner);
    if (status == 0)
        while (waitpid(shell, &status, 0) < 0 && errno == EINTR)
            continue;
    return status == 0 || sky_fail(err, SKY_ERR_UNSUPPORTED, "found no browser to open: $BROWSER names one");
}
