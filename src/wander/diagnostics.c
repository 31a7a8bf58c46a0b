#include "wander/diagnostics.h"

#include <stdio.h>

#include "base/utf8.h"

enum { MOST_OF_A_SEVERITY = 200, LONGEST_TEXT = 500 };

SKY_PRINTF(2, 0) static const char *format_text(sky_arena *arena, const char *format, va_list arguments)
{
    char text[LONGEST_TEXT + 2];
    vsnprintf(text, sizeof text, format, arguments);
    return sky_arena_text(arena, sky_utf8_truncate(sky_str_of(text), LONGEST_TEXT));
}

SKY_PRINTF(5, 0)
static void add(sky_diagnostics *d, bool is_error, sky_place place, const char *code, const char *format,
                va_list arguments)
{
    d->dropped_last = (is_error ? d->errors : d->list.count - d->errors) >= MOST_OF_A_SEVERITY;
    if (d->dropped_last)
        return;
    const char *message = format_text(d->arena, format, arguments);
    d->dropped_last = !sky_array_push(
        &d->list, (sky_diagnostic){is_error, place.line, place.column, code, message, .file = d->file});
    d->arena->failed |= d->dropped_last;
    d->errors += is_error && !d->dropped_last;
}

void sky_diagnose(sky_diagnostics *d, sky_place place, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(d, true, place, code, format, arguments);
    va_end(arguments);
}

void sky_diagnose_warning(sky_diagnostics *d, sky_place place, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(d, false, place, code, format, arguments);
    va_end(arguments);
}

void sky_diagnose_hint(sky_diagnostics *d, const char *format, ...)
{
    if (d->dropped_last)
        return;
    va_list arguments;
    va_start(arguments, format);
    d->list.items[d->list.count - 1].hint = format_text(d->arena, format, arguments);
    va_end(arguments);
}

void sky_diagnose_error(sky_diagnostics *d, sky_place place, const sky_error *err)
{
    sky_diagnose(d, place, sky_error_name(err->code), "%s", err->message);
    if (err->hint[0])
        sky_diagnose_hint(d, "%s", err->hint);
}

bool sky_diagnostics_full(const sky_diagnostics *d)
{
    return d->errors >= MOST_OF_A_SEVERITY || d->arena->failed;
}

static bool comes_before(const sky_diagnostic *a, const sky_diagnostic *b)
{
    int files = sky_str_compare(sky_str_of(a->file), sky_str_of(b->file));
    if (files != 0)
        return files < 0;
    return a->line != b->line ? a->line < b->line : a->column < b->column;
}

/* An insertion sort: the list is short, and two diagnostics at one place keep their order. */
static void sort(sky_diagnostics *d)
{
    sky_diagnostic *items = d->list.items;
    for (size_t i = 1; i < d->list.count; i++) {
        sky_diagnostic moving = items[i];
        size_t at = i;
        for (; at > 0 && comes_before(&moving, &items[at - 1]); at--)
            items[at] = items[at - 1];
        items[at] = moving;
    }
}

void sky_diagnostics_sort(sky_diagnostics *d)
{
    sort(d);

    /* The target of `x += v` is checked both as read and as written, and may draw one warning twice. */
    sky_diagnostic *items = d->list.items;
    size_t kept = 0;
    for (size_t i = 0; i < d->list.count; i++) {
        bool repeats = kept > 0 && !items[i].is_error && !comes_before(&items[kept - 1], &items[i]) &&
                       strcmp(items[kept - 1].message, items[i].message) == 0;
        if (!repeats)
            items[kept++] = items[i];
    }
    d->list.count = kept;
}

bool sky_diagnostics_finish(sky_diagnostics *d, sky_error *err)
{
    if (d->arena->failed) {
        sky_error_set(err, SKY_ERR_OUT_OF_MEMORY, "out of memory");
    } else if (d->errors > 0) {
        const sky_diagnostic *first = d->list.items;
        while (!first->is_error)
            first++;
        sky_error_set(err, SKY_ERR_COMPILE_FAILED, "%s", first->message);
        sky_error_hint(err, "%s", first->hint ? first->hint : "");
        err->line = first->line;
        err->column = first->column;
    }
    sky_array_free(&d->list);
    return d->errors == 0 && !d->arena->failed;
}
