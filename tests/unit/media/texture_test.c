#include <stdio.h>

#include <jpeglib.h>

#include "depot.h"

static const sky_texture *get(depot *d, const char *path)
{
    return sky_texture_get(&d->project, sky_str_of(path), &d->err);
}

static const sky_texture *texture_of(depot *d, const char *path)
{
    const sky_texture *texture = get(d, path);
    assert_ok(texture, &d->err);
    return texture;
}

/* Of one color, 16 by 8. */
static void put_jpeg(depot *d, const char *path, J_COLOR_SPACE space, int channels, const uint8_t *color)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {jpeg_std_error(&errors)};
    unsigned char *bytes = NULL, row[16 * 4];
    unsigned long size;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = 16;
    jpeg.image_height = 8;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t i = 0; i < sizeof row; i++)
        row[i] = color[i % (size_t)channels];
    while (jpeg.next_scanline < jpeg.image_height)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    put_bytes(d, path, bytes, size);
    free(bytes);
}

static const uint8_t two_texels[] = {255, 0, 0, 255, 0, 0, 255, 128};

/* One packed row of 8, whose blue varies, and then one plain row. */
static const char radiance[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
                               "\2\2\0\10"
                               "\210\200"
                               "\210\100"
                               "\2\0\40\206\0"
                               "\210\203"
                               "\200\0\0\200\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

static void a_png_keeps_its_texels_and_follows_its_file(void **state)
{
    depot *d = *state;
    put_png(d, "misnamed.jpg", 1, 2, two_texels);
    const sky_texture first = *texture_of(d, "misnamed.jpg");
    assert_true(first.width == 1 && first.height == 2 && first.has_alpha);
    assert_memory_equal(first.texels, two_texels, sizeof two_texels);
    assert_int_equal(texture_of(d, "misnamed.jpg")->serial, first.serial);

    put_png(d, "misnamed.jpg", 1, 1, two_texels);
    assert_false(texture_of(d, "misnamed.jpg")->has_alpha);
    assert_int_not_equal(texture_of(d, "misnamed.jpg")->serial, first.serial);
}

static void a_jpeg_may_be_in_color_grey_or_inks(void **state)
{
    depot *d = *state;
    static const struct {
        J_COLOR_SPACE space;
        int channels;
        uint8_t given[4], expected[4];
    } cases[] = {
        {JCS_RGB, 3, {200, 100, 50}, {200, 100, 50, 255}},
        {JCS_GRAYSCALE, 1, {90}, {90, 90, 90, 255}},
        {JCS_CMYK, 4, {255, 128, 0, 200}, {200, 100, 0, 255}},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        put_jpeg(d, "a.jpg", cases[i].space, cases[i].channels, cases[i].given);
        const sky_texture *texture = texture_of(d, "a.jpg");
        assert_true(texture->width == 16 && texture->height == 8 && !texture->has_alpha);
        const uint8_t *last = (const uint8_t *)texture->texels + 4 * (16 * 8 - 1);
        for (size_t channel = 0; channel < 4; channel++)
            assert_true(abs(last[channel] - cases[i].expected[channel]) <= 3);
    }
}

static void radiance_holds_light_above_one(void **state)
{
    depot *d = *state;
    put_bytes(d, "sky.hdr", radiance, sizeof radiance);
    const sky_texture *texture = texture_of(d, "sky.hdr");
    assert_true(texture->width == 8 && texture->height == 2 && texture->format == SKY_TEXELS_FLOAT);
    const float *texels = texture->texels, start[] = {4, 2, 0, 1, 4, 2, 1, 1}, below[] = {0.5f, 0, 0, 1};
    assert_memory_equal(texels, start, sizeof start);
    assert_memory_equal(texels + 4 * 8, below, sizeof below);
}

static bool decodes(sky_str bytes, sky_error *err)
{
    sky_texture texture = {0};
    bool ok = sky_texture_decode(&texture, bytes, "the image", err);
    sky_texture_free(&texture);
    return ok;
}

static void every_cut_is_an_error_and_no_damage_does_harm(void **state)
{
    depot *d = *state;
    enum { TRAILER = 16 }; /* the last bytes of a PNG or JPEG file hold no texels */
    static const char *const paths[] = {"a.png", "a.jpg", "a.hdr"};
    put_png(d, paths[0], 2, 1, two_texels);
    put_jpeg(d, paths[1], JCS_RGB, 3, two_texels);
    put_bytes(d, paths[2], radiance, sizeof radiance);
    for (size_t i = 0; i < SKY_COUNT(paths); i++) {
        sky_buf bytes = {0};
        assert_ok(sky_project_read_bytes(&d->project, sky_str_of(paths[i]), 1000, &bytes, &d->err), &d->err);
        for (size_t at = 0; at + TRAILER < bytes.size; at++) {
            assert_false(decodes((sky_str){bytes.data, at}, &d->err));
            assert_error(&d->err, "invalid_asset", "the image cannot be read as an image: ");
            bytes.data[at] ^= 0x41;
            if (!decodes(sky_buf_str(&bytes), &d->err))
                assert_contains(d->err.message, "the image");
            bytes.data[at] ^= 0x41;
        }
        sky_buf_free(&bytes);
    }
}

static void what_is_no_image_is_named(void **state)
{
    depot *d = *state;
    put(d, "wide.hdr", "#?RGBE\n\n-Y 1 +X 16385\n");
    assert_null(get(d, "wide.hdr"));
    assert_error(&d->err, "limit_exceeded", "wide.hdr is 16385 by 1 pixels");
    put(d, "a.png", "GIF89a");
    assert_null(get(d, "a.png"));
    assert_error(&d->err, "invalid_asset", "another format");
    assert_null(get(d, "b.png"));
    assert_contains(d->err.hint, "a.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEPOT_TEST(a_png_keeps_its_texels_and_follows_its_file),
        DEPOT_TEST(a_jpeg_may_be_in_color_grey_or_inks),
        DEPOT_TEST(radiance_holds_light_above_one),
        DEPOT_TEST(every_cut_is_an_error_and_no_damage_does_harm),
        DEPOT_TEST(what_is_no_image_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
