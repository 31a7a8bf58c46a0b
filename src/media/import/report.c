#include "media/import/importer.h"

static char *format_text(sky_importer *im, const char *format, va_list arguments) SKY_PRINTF(2, 0);
static char *format_text(sky_importer *im, const char *format, va_list arguments)
{
    sky_buf text = {0};
    sky_buf_vprintf(&text, format, arguments);
    char *taken = sky_buf_take(&text);
    if (!taken)
        sky_hatch_fail_memory(im->hatch);
    return taken;
}

char *sky_import_printf(sky_importer *im, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text(im, format, arguments);
    va_end(arguments);
    return text;
}

void sky_import_fail(sky_importer *im, sky_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sky_error err;
    sky_error_set(&err, code, "%s", format_text(im, format, arguments));
    va_end(arguments);
    sky_hatch_fail(im->hatch, &err);
}

void sky_import_flaw(sky_importer *im, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *flaw = sky_import_printf(im, "%s: %s", im->loading->path, format_text(im, format, arguments));
    va_end(arguments);

    const char **flaws = im->file->flaws;
    size_t place = 0;
    while (place < SKY_MODEL_MAX_FLAWS && flaws[place] && strcmp(flaws[place], flaw) != 0)
        place++;
    if (place < SKY_MODEL_MAX_FLAWS)
        flaws[place] = flaw;
}
