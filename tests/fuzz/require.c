#include "require.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void report_fault(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("fault: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void require_same(const char *what, sky_str actual, sky_str expected)
{
    if (sky_str_equal(actual, expected))
        return;
    size_t same = 0;
    while (same < actual.size && same < expected.size && actual.data[same] == expected.data[same])
        same++;
    const size_t from = same - SKY_MIN(same, 200);
    actual = sky_str_slice(actual, from, SKY_MIN(same + 200, actual.size));
    expected = sky_str_slice(expected, from, SKY_MIN(same + 200, expected.size));
    report_fault("%s gives\n%.*s\nin place of\n%.*s", what, SKY_STR_ARG(actual), SKY_STR_ARG(expected));
}
