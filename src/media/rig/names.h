/* Exporters put prefixes on the names of bones and clips, which people leave out. */
#pragma once
#include "base/str.h"

/* What follows the last colon or bar. */
static inline sky_str sky_rig_bare_name(sky_str name)
{
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != ':' && name.data[start - 1] != '|')
        start--;
    return sky_str_slice(name, start, name.size);
}

static inline bool sky_rig_names_match(sky_str a, sky_str b)
{
    return sky_str_equal_ignoring_case(sky_rig_bare_name(a), sky_rig_bare_name(b));
}
