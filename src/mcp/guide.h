/* Skills and prompts are Markdown that starts with `key: value` lines, between two lines of dashes. */
#pragma once
#include "base/embedded.h"

/* "" when it has no such key. */
sky_str sky_guide_value(const sky_embedded *guide, const char *key);

sky_str sky_guide_body(const sky_embedded *guide);
