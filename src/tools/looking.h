/* What the tools that look at the scene have in common. */
#pragma once
#include "base/number.h"
#include "render/capture.h"
#include "tools/tool.h"

enum { SKY_PICTURE_SAMPLES = 4 };

/* The values of a `view` argument, ending in NULL. */
extern const char *const sky_view_names[];

static inline sky_digits sky_hundredths(double value)
{
    return sky_format_double(sky_round_decimals(value, 2));
}

/* Applies the checked members `eye`, `target` and `fov` of an object. What is left out stays as it is. */
bool sky_aim_orbit(sky_orbit *orbit, const sky_json *arguments, sky_error *err);

/* Applies one of sky_view_names. With none, it is the scene's camera during a play and else the editor's. */
void sky_choose_view(sky_call *call, sky_str name, sky_capture_options *options);
