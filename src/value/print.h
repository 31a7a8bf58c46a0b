/* The printed form of a value: what `log`, `str` and interpolation show. */
#pragma once
#include "base/buf.h"
#include "value/string.h"

typedef struct sky_printer {
    sky_buf *out;
    size_t limit; /* printing stops soon after `out` has grown past this */

    /* The entity's name, or NULL when it no longer exists. */
    const sky_string *(*name_of)(void *context, sky_value entity);
    void *context;
} sky_printer;

void sky_value_print(const sky_printer *printer, sky_value value);
