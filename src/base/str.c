#include "base/str.h"

#include <stdlib.h>

int sky_hex_digit(char c)
{
    if (sky_is_digit(c))
        return c - '0';
    char letter = sky_lower(c);
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

bool sky_str_equal_ignoring_case(sky_str a, sky_str b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++) {
        if (sky_lower(a.data[i]) != sky_lower(b.data[i]))
            return false;
    }
    return true;
}

bool sky_str_starts_with(sky_str text, sky_str prefix)
{
    return text.size >= prefix.size && sky_str_equal(sky_str_slice(text, 0, prefix.size), prefix);
}

bool sky_str_ends_with(sky_str text, sky_str suffix)
{
    return text.size >= suffix.size &&
           sky_str_equal(sky_str_slice(text, text.size - suffix.size, text.size), suffix);
}

sky_str sky_str_trim(sky_str text)
{
    size_t from = 0, to = text.size;
    while (from < to && sky_is_space(text.data[from]))
        from++;
    while (to > from && sky_is_space(text.data[to - 1]))
        to--;
    return sky_str_slice(text, from, to);
}

int sky_str_compare(sky_str a, sky_str b)
{
    size_t common = SKY_MIN(a.size, b.size);
    int order = common ? memcmp(a.data, b.data, common) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

size_t sky_str_find(sky_str text, sky_str part, size_t from)
{
    if (from > text.size || part.size > text.size - from)
        return SKY_NOT_FOUND;
    if (part.size == 0)
        return from;
    const char *found = part.size == 1 ? memchr(text.data + from, part.data[0], text.size - from)
                                       : memmem(text.data + from, text.size - from, part.data, part.size);
    return found ? (size_t)(found - text.data) : SKY_NOT_FOUND;
}

sky_str sky_str_split(sky_str *rest, const char *separator)
{
    size_t end = sky_str_find(*rest, sky_str_of(separator), 0);
    sky_str taken = end == SKY_NOT_FOUND ? *rest : sky_str_slice(*rest, 0, end);
    *rest = sky_str_slice(*rest, end == SKY_NOT_FOUND ? rest->size : end + strlen(separator), rest->size);
    return taken;
}

char *sky_str_copy(sky_str text)
{
    char *copy = malloc(text.size + 1);
    if (!copy)
        return NULL;
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}
