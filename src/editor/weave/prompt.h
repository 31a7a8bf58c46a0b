/* What the model is told before its first reply. */
#pragma once
#include "editor/weave/errand.h"

/* The job, the form of a reply, and the language. */
bool sky_put_weave_instructions(sky_buf *out, const sky_errand *errand, sky_error *err);

/* The scene, the entity, the code so far and the intent. */
bool sky_put_weave_task(sky_buf *out, const sky_errand *errand, sky_str source, sky_error *err);
