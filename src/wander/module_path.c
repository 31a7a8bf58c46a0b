#include "wander/module_path.h"

static const char extension[] = ".wander";

bool sky_module_path_is_valid(sky_str path)
{
    if (path.size == 0 || path.data[0] == '/')
        return false;
    for (size_t start = 0, at = 0; at <= path.size; at++) {
        if (at < path.size && strchr("\\:", path.data[at])) /* a NUL matches too */
            return false;
        if (at < path.size && path.data[at] != '/')
            continue;
        if (sky_str_is(sky_str_slice(path, start, at), ".."))
            return false;
        start = at + 1;
    }
    return true;
}

sky_str sky_module_bare_path(sky_str path)
{
    while (sky_str_starts_with(path, sky_str_of("./")))
        path = sky_str_slice(path, 2, path.size);
    return sky_str_ends_with(path, sky_str_of(extension))
               ? sky_str_slice(path, 0, path.size - strlen(extension))
               : path;
}

const char *sky_module_file(sky_arena *arena, sky_str path)
{
    path = sky_module_bare_path(path);
    return sky_arena_printf(arena, "%.*s%s", SKY_STR_ARG(path), extension);
}

sky_str sky_module_alias(sky_str path)
{
    path = sky_module_bare_path(path);
    size_t start = path.size;
    while (start > 0 && path.data[start - 1] != '/')
        start--;
    return sky_str_slice(path, start, path.size);
}
