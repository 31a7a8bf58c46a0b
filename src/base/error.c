#include "base/error.h"

#include <stdio.h>

#include "base/utf8.h"

const char *sky_error_name(sky_error_code code)
{
#define SKY_ERROR_NAME(code, name) name,
    static const char *const names[] = {SKY_ERRORS(SKY_ERROR_NAME)};
#undef SKY_ERROR_NAME
    assert(code < SKY_COUNT(names));
    return names[code];
}

/* Formats and appends `tail`. It works on a copy, because an argument may be the text it replaces. */
SKY_PRINTF(4, 0)
static void write_text(char *out, size_t capacity, const char *tail, const char *format, va_list arguments)
{
    char text[2 * sizeof(sky_error)];
    vsnprintf(text, sizeof(sky_error), format, arguments);
    size_t size = strlen(text);
    snprintf(text + size, sizeof text - size, "%s", tail);

    sky_str whole = sky_str_of(text);
    if (whole.size < capacity)
        memcpy(out, text, whole.size + 1);
    else
        snprintf(out, capacity, "%.*s...", SKY_STR_ARG(sky_utf8_truncate(whole, capacity - sizeof "...")));
}

void sky_error_set(sky_error *err, sky_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(err->message, sizeof err->message, "", format, arguments);
    va_end(arguments);
    err->code = code;
    err->line = err->column = 0;
    err->hint[0] = '\0';
}

void sky_error_hint(sky_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(err->hint, sizeof err->hint, "", format, arguments);
    va_end(arguments);
}

void sky_error_prefix(sky_error *err, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(err->message, sizeof err->message, err->message, format, arguments);
    va_end(arguments);
}
