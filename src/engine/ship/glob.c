#include "engine/ship/glob.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>

#include "base/str.h"

static bool name_fits(sky_str pattern, sky_str name)
{
    char pattern_text[PATH_MAX], name_text[PATH_MAX];
    snprintf(pattern_text, sizeof pattern_text, "%.*s", SKY_STR_ARG(pattern));
    snprintf(name_text, sizeof name_text, "%.*s", SKY_STR_ARG(name));
    return fnmatch(pattern_text, name_text, 0) == 0;
}

/* Only the latest `**` ever has to take one name more, so no pattern takes long. */
bool sky_glob_fits(const char *pattern, const char *path)
{
    sky_str wanted = sky_str_of(pattern), names = sky_str_of(path);
    const char *slash = strchr(pattern, '/');
    bool can_skip = !slash || !slash[1];
    sky_str retry_wanted = wanted, retry_names = names;
    while (wanted.size > 0) {
        const sky_str piece = sky_str_split(&wanted, "/");
        if (sky_str_is(piece, "**")) {
            can_skip = true;
            retry_wanted = wanted;
            retry_names = names;
        } else if (piece.size > 0 && !sky_str_is(piece, ".") &&
                   (names.size == 0 || !name_fits(piece, sky_str_split(&names, "/")))) {
            if (!can_skip || retry_names.size == 0)
                return false;
            sky_str_split(&retry_names, "/");
            wanted = retry_wanted;
            names = retry_names;
        }
    }
    return *pattern;
}
