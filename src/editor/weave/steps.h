/* What Weave has done so far, in sentences for a person. Adding one cannot fail, so an ending is always told.
 */
#pragma once
#include "base/json.h"

enum { SKY_MOST_WEAVE_STEPS = 128, SKY_WEAVE_STEP_BYTES = 640 };

typedef enum sky_weave_step_kind { SKY_WEAVE_NOTE, SKY_WEAVE_PASS, SKY_WEAVE_FAIL } sky_weave_step_kind;

typedef struct sky_weave_steps {
    size_t count; /* of all that were added; beyond the limit, each takes the place of the last */
    struct {
        sky_weave_step_kind kind;
        char text[SKY_WEAVE_STEP_BYTES];
    } items[SKY_MOST_WEAVE_STEPS];
} sky_weave_steps;

/* Keeps the text as one line of UTF-8, cut to fit. */
void sky_weave_tell(sky_weave_steps *steps, sky_weave_step_kind kind, const char *format, ...)
    SKY_PRINTF(3, 4);

/* A failure, with its hint. */
void sky_weave_tell_error(sky_weave_steps *steps, const sky_error *err);

sky_json *sky_weave_steps_json(const sky_weave_steps *steps, sky_arena *arena);
