/* Playing in real time. */
#pragma once
#include "common/command.h"
#include "common/now.h"

#define CLI_TICK_SECONDS (1.0 / 60)

/* Start one as {cli_now()}. */
typedef struct cli_pace {
    double last;
    bool is_behind; /* the latest ticks were slow */
} cli_pace;

/* Tells the engine how much time has passed since the last call. A game that cannot keep up slows down. */
void cli_keep_pace(cli_pace *pace, SkyEngine *engine);
