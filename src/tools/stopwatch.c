#include "tools/stopwatch.h"

#include "base/real_time.h"

sky_stopwatch sky_stopwatch_start(void)
{
    return (sky_stopwatch){sky_real_time()};
}

double sky_stopwatch_seconds(sky_stopwatch watch)
{
    return sky_real_time() - watch.started;
}
