/* Radiance's .hdr: lines of text, and then for each texel three bytes of color and an exponent. */
#include <math.h>
#include <stdlib.h>

#include "media/image/decode.h"

enum { RUN = 128, EXPONENT_BIAS = 128 + 8, MOST_DIGITS = 9 };

/* NULL when the file ends too soon. */
static const uint8_t *take(sky_str *rest, size_t size)
{
    if (size > rest->size)
        return NULL;
    const uint8_t *taken = (const uint8_t *)rest->data;
    *rest = sky_str_slice(*rest, size, rest->size);
    return taken;
}

/* 0 for a word that is no number. */
static size_t take_number(sky_str *line)
{
    const sky_str word = sky_str_split(line, " ");
    size_t number = 0;
    for (size_t i = 0; i < word.size; i++) {
        if (!sky_is_digit(word.data[i]) || i == MOST_DIGITS)
            return 0;
        number = 10 * number + (size_t)(word.data[i] - '0');
    }
    return number;
}

/* One of a row's four channels, as runs of one byte and stretches of different ones. */
static bool unpack_channel(sky_str *rest, uint8_t *row, size_t width)
{
    for (size_t x = 0; x < width;) {
        const uint8_t *code = take(rest, 1);
        const bool is_run = code && *code > RUN;
        const size_t count = !code ? 0 : is_run ? *code - RUN : *code;
        const uint8_t *values = take(rest, is_run ? 1 : count);
        if (count == 0 || count > width - x || !values)
            return false;
        for (size_t i = 0; i < count; i++)
            row[4 * x++] = values[is_run ? 0 : i];
    }
    return true;
}

/* The row's bytes, which are in `room` if they were packed. NULL when they are damaged. */
static const uint8_t *take_row(sky_str *rest, uint8_t *room, size_t width)
{
    const char packed[] = {2, 2, (char)(width >> 8), (char)width};
    if (width < 8 || !sky_str_starts_with(*rest, (sky_str){packed, sizeof packed}))
        return take(rest, 4 * width);
    take(rest, sizeof packed);
    for (size_t channel = 0; channel < 4; channel++)
        if (!unpack_channel(rest, room + channel, width))
            return NULL;
    return room;
}

static void expand_row(float *texels, const uint8_t *row, size_t width)
{
    for (size_t i = 0; i < 4 * width; i += 4) {
        const float scale = row[i + 3] ? ldexpf(1, row[i + 3] - EXPONENT_BIAS) : 0;
        for (size_t channel = 0; channel < 3; channel++)
            texels[i + channel] = (float)row[i + channel] * scale;
        texels[i + 3] = 1;
    }
}

static bool read_rows(sky_texture *texture, sky_str rest, bool from_top, const char *name, sky_error *err)
{
    const size_t width = (size_t)texture->width, height = (size_t)texture->height;
    uint8_t *room = calloc(width, 4);
    bool ok = room || sky_fail_memory(err);
    for (size_t y = 0; ok && y < height; y++) {
        const uint8_t *row = take_row(&rest, room, width);
        if (row)
            expand_row((float *)texture->texels + 4 * width * (from_top ? y : height - 1 - y), row, width);
        else
            ok = sky_fail_image(name, "it is damaged or cut short", err);
    }
    free(room);
    return ok;
}

bool sky_decode_radiance(sky_texture *texture, sky_str bytes, const char *name, sky_error *err)
{
    sky_str line;
    while ((line = sky_str_trim(sky_str_split(&bytes, "\n"))).size > 0)
        if (sky_str_starts_with(line, sky_str_of("FORMAT=")) && !sky_str_is(line, "FORMAT=32-bit_rle_rgbe"))
            return sky_fail_image(name, "its FORMAT is not 32-bit_rle_rgbe", err);

    line = sky_str_trim(sky_str_split(&bytes, "\n"));
    const sky_str down = sky_str_split(&line, " ");
    const size_t height = take_number(&line);
    if (!(sky_str_is(down, "-Y") || sky_str_is(down, "+Y")) || !sky_str_is(sky_str_split(&line, " "), "+X"))
        return sky_fail_image(name, "its header does not end in \"-Y HEIGHT +X WIDTH\"", err);
    return sky_texture_allot(texture, take_number(&line), height, SKY_TEXELS_FLOAT, name, err) &&
           read_rows(texture, bytes, sky_str_is(down, "-Y"), name, err);
}
