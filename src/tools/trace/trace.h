/* A trace: some properties of some entities, sampled while the game runs. */
#pragma once
#include "sim/display/pacer.h"
#include "tools/trace/jitter.h"
#include "tools/trace/property.h"

enum { SKY_MAX_TRACE_SERIES = 10000, SKY_MAX_DISPLAY_SAMPLES = 2000, SKY_MAX_TRACE_BYTES = 256 << 20 };

/* One property of one entity. */
typedef struct sky_series {
    bool has_had_a_value;
    sky_jitter shown, ticked; /* with a display */
} sky_series;

typedef struct sky_traced_entity {
    sky_id id;
    const char *key, *title; /* "12" and "#12 Hero" */
    sky_series *series;      /* one for each property */
} sky_traced_entity;

/* All of it lives in the call's arena. */
typedef struct sky_trace {
    sky_call *call;
    sky_traced_entity *entities;
    sky_traced_property *properties;
    size_t entity_count, property_count;
    uint64_t ticks, every;
    double display_hz; /* 0 to sample ticks */

    /* What came of it */
    sky_json *samples;
    uint64_t ticks_run;
    sky_pacer pacer;
} sky_trace;

/* Runs the play, which must have started. It ends early when the debugger holds a tick. Fails with
 * limit_exceeded when the samples grow too large, and the ticks before that stay. */
bool sky_trace_run(sky_trace *trace, sky_error *err);

/* Adds the samples, and for a display its smoothness, to the call's JSON and text. */
void sky_trace_report(const sky_trace *trace);
