#include "assets/png.h"

#include <png.h>
#include <stdlib.h>

enum { FAST_LEVEL = 1, SMALL_LEVEL = 6, FEWEST_BITS = 4 };

typedef struct encoding {
    int zlib_level;
    int bits; /* kept of each channel */
} encoding;

static void on_write(png_structp writer, png_bytep bytes,
                     size_t size) // NOLINT(readability-non-const-parameter)
{
    sky_buf_append(png_get_io_ptr(writer), (sky_str){(const char *)bytes, size});
}

static void on_flush(png_structp writer)
{
    (void)writer;
}

/* libpng's own handler would print. */
static void on_error(png_structp writer, png_const_charp message)
{
    (void)message;
    png_longjmp(writer, 1);
}

/* Rounds to the nearest of 2^bits evenly spaced levels, so that black and white stay as they are. */
static void fill_levels(uint8_t levels[256], int bits)
{
    int steps = (1 << bits) - 1;
    for (int value = 0; value < 256; value++)
        levels[value] = (uint8_t)((value * steps + 127) / 255 * 255 / steps);
}

static void write_image(png_structp writer, png_infop info, const sky_image *image, encoding how,
                        sky_pixel *row)
{
    png_set_IHDR(writer, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(writer, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(writer, how.zlib_level);
    png_set_filter(writer, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(writer, info);

    uint8_t levels[256];
    fill_levels(levels, how.bits);
    for (int y = 0; y < image->height; y++) {
        const sky_pixel *source = sky_image_at(image, 0, y);
        for (int x = 0; x < image->width; x++)
            row[x] = (sky_pixel){levels[source[x].r], levels[source[x].g], levels[source[x].b]};
        png_write_row(writer, (png_const_bytep)row);
    }
    png_write_end(writer, info);
}

/* libpng reports failure by a long jump, which lands here. */
static bool try_write_image(png_structp writer, png_infop info, const sky_image *image, encoding how,
                            sky_pixel *row)
{
    if (setjmp(png_jmpbuf(writer)))
        return false;
    write_image(writer, info, image, how, row);
    return true;
}

static bool encode(const sky_image *image, encoding how, sky_buf *png, sky_error *err)
{
    sky_buf_clear(png);
    sky_pixel *row = malloc(sizeof(*row) * image->width);
    png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, png, on_write, on_flush);

    bool ok = row && info && try_write_image(writer, info, image, how, row) && !png->failed;
    png_destroy_write_struct(&writer, &info);
    free(row);
    return ok || sky_fail_memory(err);
}

bool sky_png_encode(const sky_image *image, sky_buf *png, sky_error *err)
{
    return encode(image, (encoding){FAST_LEVEL, 8}, png, err);
}

bool sky_png_encode_within(const sky_image *image, size_t budget, sky_buf *png, sky_error *err)
{
    for (int bits = 8;; bits--) {
        if (!encode(image, (encoding){SMALL_LEVEL, bits}, png, err))
            return false;
        if (png->size <= budget || bits == FEWEST_BITS)
            return true;
    }
}
