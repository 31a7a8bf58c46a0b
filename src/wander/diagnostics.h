/* Collects what the parser, the checker and the code generator have to say. */
#pragma once
#include "base/array.h"
#include "wander/wander.h"

/* A place in a source. Both count from 1, columns in bytes. */
typedef struct sky_place {
    uint32_t line, column;
} sky_place;

typedef struct sky_diagnostics {
    sky_arena *arena; /* its `failed` stands for every lack of memory in a compilation */
    const char *file; /* the module being worked on, or NULL */
    SKY_ARRAY(sky_diagnostic) list;
    size_t errors;
    bool dropped_last;
} sky_diagnostics;

void sky_diagnose(sky_diagnostics *d, sky_place place, const char *code, const char *format, ...)
    SKY_PRINTF(4, 5);
void sky_diagnose_warning(sky_diagnostics *d, sky_place place, const char *code, const char *format, ...)
    SKY_PRINTF(4, 5);

/* Adds a hint to the latest diagnostic. */
void sky_diagnose_hint(sky_diagnostics *d, const char *format, ...) SKY_PRINTF(2, 3);

/* Reports an error, under its own code, with its hint. */
void sky_diagnose_error(sky_diagnostics *d, sky_place place, const sky_error *err);

/* True when there are so many errors that looking for more would help nobody. */
bool sky_diagnostics_full(const sky_diagnostics *d);

void sky_diagnostics_sort(sky_diagnostics *d);

/* Frees the list. False when it held an error, and then `err` is the first as a compile_error. */
bool sky_diagnostics_finish(sky_diagnostics *d, sky_error *err);
