#include <png.h>
#include <stdlib.h>

#include "assets/png.h"
#include "support/test.h"

static sky_image noise(int width, int height)
{
    sky_image image = {0};
    sky_error err;
    assert_ok(sky_image_create(&image, width, height, &err), &err);
    uint32_t bits = 1;
    for (int i = 0; i < width * height; i++) {
        bits = bits * 1664525 + 1013904223;
        image.pixels[i] = (sky_pixel){bits >> 24, bits >> 16 & 255, bits >> 8 & 255};
    }
    return image;
}

/* The largest difference in any channel between a file and the image that it was made from. */
static int worst_error(const sky_buf *png, const sky_image *image)
{
    png_image file = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&file, png->data, png->size));
    assert_int_equal(file.width, image->width);
    assert_int_equal(file.height, image->height);
    assert_int_equal(file.format, PNG_FORMAT_RGB);

    size_t size = sizeof(sky_pixel) * file.width * file.height;
    uint8_t *read = test_calloc(size, 1);
    assert_true(png_image_finish_read(&file, NULL, read, 0, NULL));
    int worst = 0;
    for (size_t i = 0; i < size; i++)
        worst = SKY_MAX(worst, abs(read[i] - ((const uint8_t *)image->pixels)[i]));
    test_free(read);
    return worst;
}

static void an_image_reads_back_exactly(void **state)
{
    (void)state;
    sky_image image = noise(37, 21);
    sky_buf png = {0};
    sky_error err;
    assert_ok(sky_png_encode(&image, &png, &err), &err);
    assert_int_equal(worst_error(&png, &image), 0);
    assert_ok(sky_png_encode_within(&image, 1 << 20, &png, &err), &err);
    assert_int_equal(worst_error(&png, &image), 0);
    sky_buf_free(&png);
    sky_image_free(&image);
}

static void a_budget_costs_only_low_bits(void **state)
{
    (void)state;
    sky_image image = noise(200, 100);
    sky_buf png = {0};
    sky_error err;
    assert_ok(sky_png_encode_within(&image, 52000, &png, &err), &err);
    assert_in_range(png.size, 1, 52000);
    assert_in_range(worst_error(&png, &image), 1, 9);
    assert_ok(sky_png_encode_within(&image, 1, &png, &err), &err);
    assert_in_range(worst_error(&png, &image), 1, 9);
    sky_buf_free(&png);
    sky_image_free(&image);
}

static void sizes_are_checked(void **state)
{
    (void)state;
    sky_image image = {0};
    sky_error err;
    assert_false(sky_image_create(&image, 0, 5, &err));
    assert_int_equal(err.code, SKY_ERR_INVALID_ARGUMENTS);
    assert_false(sky_image_create(&image, 5, SKY_IMAGE_MAX_SIDE + 1, &err));
    assert_int_equal(err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_contains(err.message, "16384");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_reads_back_exactly),
        cmocka_unit_test(a_budget_costs_only_low_bits),
        cmocka_unit_test(sizes_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
