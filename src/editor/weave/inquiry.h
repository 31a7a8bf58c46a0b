/* One question to the model, asked again while the server is busy or out of reach. */
#pragma once
#include "editor/weave/dialect.h"
#include "editor/weave/steps.h"

enum { SKY_MOST_RETRIES = 5 };

/* Start one with the first three members, and zero for the rest. */
typedef struct sky_inquiry {
    const sky_weave_settings *settings;
    sky_conversation *conversation;
    sky_weave_steps *steps;

    sky_fetch *fetch; /* NULL between two tries */
    unsigned retries;
    double resumes_at;
} sky_inquiry;

/* `now` is in seconds, on a clock that starts at 0 or later. When it is answered, `reply` lives in the arena.
 * After either ending, the next call asks the conversation as it is then. */
sky_fetch_state sky_inquiry_work(sky_inquiry *inquiry, double now, sky_arena *arena, sky_reply *reply,
                                 sky_error *err);

double sky_inquiry_idle_seconds(const sky_inquiry *inquiry, double now);
void sky_inquiry_hang_up(sky_inquiry *inquiry);
