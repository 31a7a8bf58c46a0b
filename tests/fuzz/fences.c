/* Stands between the engine and the machine, by the linker's --wrap: no other program starts, no socket
 * opens, nothing waits for the disk, and a call that asks for much work gets a little. */
#include <errno.h>
#include <time.h>

#include "require.h"
#include "tools/tool.h"

static const struct {
    const char *argument;
    double most;
} amounts[] = {
    {"ticks", 12}, {"seconds", 0.2},  {"max_seconds", 0.2}, {"wait_ms", 0},  {"count", 16}, {"max_steps", 50},
    {"frames", 2}, {"variations", 2}, {"width", 256},       {"height", 256}, {"size", 64},
};

static double most_of(const char *argument, double asked)
{
    for (size_t i = 0; i < SKY_COUNT(amounts); i++)
        if (strcmp(amounts[i].argument, argument) == 0)
            return SKY_MIN(asked, amounts[i].most);
    return asked;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker chooses these names
int64_t __real_sky_arg_int(const sky_call *call, const char *name);
double __real_sky_arg_number(const sky_call *call, const char *name);
int64_t __wrap_sky_arg_int(const sky_call *call, const char *name);
double __wrap_sky_arg_number(const sky_call *call, const char *name);
int __wrap_posix_spawn(void);
int __wrap_posix_spawnp(void);
int __wrap_socket(void);
int __wrap_fsync(void);
time_t __wrap_time(time_t *now);

int64_t __wrap_sky_arg_int(const sky_call *call, const char *name)
{
    const int64_t asked = __real_sky_arg_int(call, name);
    const double allowed = most_of(name, (double)asked);
    return allowed < (double)asked ? (int64_t)allowed : asked;
}

double __wrap_sky_arg_number(const sky_call *call, const char *name)
{
    return most_of(name, __real_sky_arg_number(call, name));
}

/* As on a machine that has no compiler and no ffmpeg. */
int __wrap_posix_spawnp(void)
{
    return ENOENT;
}

int __wrap_posix_spawn(void)
{
    report_fault("an input has made the engine start a shell");
}

int __wrap_socket(void)
{
    report_fault("an input has made the engine open a socket");
}

int __wrap_fsync(void)
{
    return 0;
}

/* So that saved games, which are seeds, have the same bytes on every day. */
time_t __wrap_time(time_t *now)
{
    return now ? *now = 1 : 1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
