#include "common/pace.h"

/* Catching up after slow ticks would mean ever more of them between two frames, or two answers. */
#define SLOW_UPDATE_SECONDS 0.05

void cli_keep_pace(cli_pace *pace, SkyEngine *engine)
{
    double start = cli_now();
    sky_update(engine, pace->is_behind ? CLI_TICK_SECONDS : start - pace->last);
    *pace = (cli_pace){start, cli_now() - start > SLOW_UPDATE_SECONDS};
}
