/* A program of its own, because EGL looks for drivers only once. */
#include "stage.h"

static void a_missing_driver_is_an_error_that_says_what_to_install(void **state)
{
    stage *s = *state;
    sky_error err;
    assert_int_equal(setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", 1), 0);
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_false(sky_capture_take(&s->capture, &s->viewport, s->scene, &s->options, &err));
        assert_int_equal(err.code, SKY_ERR_RENDER_FAILED);
        assert_contains(err.hint, "apt install");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_missing_driver_is_an_error_that_says_what_to_install),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
