#include "lsp/uri.h"

#include <stdio.h>

static bool skip(sky_str *text, const char *prefix)
{
    size_t size = strlen(prefix);
    if (text->size < size || !sky_str_equal_ignoring_case(sky_str_slice(*text, 0, size), sky_str_of(prefix)))
        return false;
    *text = sky_str_slice(*text, size, text->size);
    return true;
}

const char *sky_path_of_uri(sky_arena *arena, sky_str uri)
{
    if (!skip(&uri, "file:"))
        return NULL;
    if (skip(&uri, "//"))
        skip(&uri, "localhost");
    char *path = uri.size > 0 && uri.data[0] == '/' ? sky_arena_alloc(arena, uri.size + 1) : NULL;
    for (size_t at = 0, size = 0; path && at < uri.size; at++) {
        char byte = uri.data[at];
        if (byte == '%' && at + 2 < uri.size && sky_hex_digit(uri.data[at + 1]) >= 0 &&
            sky_hex_digit(uri.data[at + 2]) >= 0) {
            byte = (char)(sky_hex_digit(uri.data[at + 1]) * 16 + sky_hex_digit(uri.data[at + 2]));
            at += 2;
        }
        if (byte == '\0')
            return NULL;
        path[size++] = byte;
    }
    return path;
}

const char *sky_uri_of_path(sky_arena *arena, const char *path)
{
    static const char scheme[] = "file://";
    char *uri = sky_arena_alloc(arena, sizeof scheme + 3 * strlen(path));
    if (!uri)
        return "";
    char *at = uri + sprintf(uri, "%s", scheme);
    for (; *path; path++) {
        bool is_letter = sky_lower(*path) >= 'a' && sky_lower(*path) <= 'z';
        if (is_letter || sky_is_digit(*path) || strchr("/-._~", *path))
            *at++ = *path;
        else
            at += sprintf(at, "%%%02X", (unsigned char)*path);
    }
    return uri;
}
