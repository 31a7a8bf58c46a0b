#include "systems/text/libraries.h"

/* One more step of expansion, for the function that older versions call by another name. */
#define NAME(function) SKY_LIBRARY_NAME(function)

bool sky_type_libraries_load(sky_type_libraries *lib, sky_error *err)
{
    static const char *const harfbuzz[] = {SKY_HARFBUZZ_FUNCTIONS(NAME) NULL};
    static const char *const fribidi[] = {SKY_FRIBIDI_FUNCTIONS(NAME) NULL};
    return sky_library_load("libharfbuzz.so.0", "libharfbuzz0b", harfbuzz, lib, err) &&
           sky_library_load("libfribidi.so.0", "libfribidi0", fribidi, &lib->bidi, err);
}
