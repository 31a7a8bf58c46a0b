#include "scene/warnings.h"

#include <stdio.h>

#include "base/utf8.h"

static void add(sky_warnings *warnings, const char *place, sky_str message)
{
    for (size_t i = 0; i < warnings->count; i++) {
        if (sky_str_is(message, warnings->items[i].message)) {
            warnings->items[i].count++;
            return;
        }
    }
    if (warnings->count == SKY_MAX_WARNINGS) {
        warnings->left_out++;
        return;
    }
    warnings->items[warnings->count++] = (sky_warning){
        .place = sky_arena_text(warnings->arena, sky_str_of(place)),
        .message = sky_arena_text(warnings->arena, message),
        .count = 1,
    };
}

void sky_warn(sky_warnings *warnings, const char *place, const char *format, ...)
{
    if (!warnings)
        return;

    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);

    /* A message that did not fit may end inside a code point. */
    sky_str message = sky_str_of(text);
    add(warnings, place, sky_str_slice(message, 0, sky_utf8_valid_size(message)));
}

static const char *text_of(sky_arena *arena, const sky_warning *warning)
{
    const char *repeats =
        warning->count > 1 ? sky_arena_printf(arena, " (and %zu more like it)", warning->count - 1) : "";
    return sky_arena_printf(arena, "%s%s%s%s", warning->place, *warning->place ? ": " : "", warning->message,
                            repeats);
}

sky_json *sky_warnings_to_json(const sky_warnings *warnings)
{
    sky_arena *arena = warnings->arena;
    sky_json *list = sky_json_array(arena);
    for (size_t i = 0; i < warnings->count; i++)
        sky_json_push(list, sky_json_text(arena, text_of(arena, &warnings->items[i])));
    if (warnings->left_out)
        sky_json_push(list, sky_json_text(arena, sky_arena_printf(arena, "%zu more warnings are not shown",
                                                                  warnings->left_out)));
    return list;
}
