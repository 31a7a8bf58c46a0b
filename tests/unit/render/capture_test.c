/* What covers what, pictures of odd sizes and scenes, and living beside other users of OpenGL. */
#include <epoxy/egl.h>
#include <pthread.h>

#include "stage.h"

static sky_entity *add_card(stage *s, const char *position, int size, const char *color)
{
    return add(s,
               "'transform': {'position': [%s], 'scale': %d}, 'mesh': {'mesh': 'quad', 'unlit': true, "
               "'color': '%s'}",
               position, size, color);
}

static void near_covers_far_and_glass_mixes_with_it(void **state)
{
    stage *s = *state;
    add_card(s, "0, 0, 2", 1, "#0000ff80");
    add_card(s, "0, 0, 1", 3, "#f00");
    add_card(s, "0, 0, 0", 8, "#0f0");
    add_card(s, "0, 0, -1", 1, "#fff");
    shoot(s);
    assert_pixel(seen_at(s, 0, 0), srgb(0.5), 0, srgb(0.5), 1);
    assert_pixel(seen_at(s, 1, 0), 255, 0, 0, 0);
    assert_pixel(seen_at(s, 3, 0), 0, 255, 0, 0);

    s->options.annotate = true;
    shoot(s);
    assert_int_equal(s->capture.labeled, 3);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(s->capture.visible.items[i].hidden, i == 3);
}

static void backs_show_only_when_double_sided_and_a_mirror_keeps_its_front(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 0.5, 'sunAzimuth': 0, 'sunElevation': 0");
    const char *matte = "'color': '#fff', 'roughness': 1";
    add(s, "'transform': {'position': [-4, 0, 0], 'rotation': [0, 180, 0]}, 'mesh': {'mesh': 'quad', %s}",
        matte);
    add(s,
        "'transform': {'position': [-2, 0, 0], 'rotation': [0, 180, 0]}, 'mesh': {'mesh': 'quad', "
        "'doubleSided': true, %s}",
        matte);
    add(s, "'transform': {'scale': [-1, 1, 1]}, 'mesh': {'mesh': 'quad', %s}", matte);
    add(s, "'transform': {'position': [2, 0, 0], 'scale': [1, 1, 0]}, 'mesh': {'mesh': 'quad', %s}", matte);
    add(s, "'transform': {'position': [5, 0, 0], 'scale': [3, 3, 0.001]}, 'mesh': {'mesh': 'sphere', %s}",
        matte);
    shoot(s);
    assert_grey(seen_at(s, -4, 0), 0, 0);
    for (int x = -2; x <= 6; x += 2)
        assert_grey(seen_at(s, x, 0), srgb(0.5), 2);
}

static void a_billboard_turns_to_the_eye_and_a_camera_sees_its_layers(void **state)
{
    stage *s = *state;
    change(s, add_card(s, "-2, 0, 0", 2, "#f00"),
           "'transform': {'rotation': [90, 180, 0]}, 'mesh': {'billboard': true}");
    change(s, add_card(s, "2, 0, 0", 2, "#0f0"), "'mesh': {'layers': 2}");
    change(s, s->camera, "'camera': {'cullMask': 1}");
    shoot(s);
    assert_pixel(seen_at(s, -2.8f, 0.8f), 255, 0, 0, 0);
    assert_grey(seen_at(s, 2, 0), 0, 0);
    assert_int_equal(s->capture.visible.count, 1);
}

static int count_shades(const sky_image *image)
{
    bool seen[256] = {0};
    int count = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        count += !seen[image->pixels[i].r / 4];
        seen[image->pixels[i].r / 4] = true;
    }
    return count;
}

static void more_samples_give_an_edge_more_shades(void **state)
{
    stage *s = *state;
    change(s, add_card(s, "0, 0, 0", 6, "#fff"), "'transform': {'rotation': [0, 0, 7]}");
    shoot(s);
    int shades = count_shades(&s->capture.image);
    assert_int_equal(shades, 2);
    for (s->options.samples = 2; s->options.samples <= 16; s->options.samples *= 2) {
        shoot(s);
        assert_true(count_shades(&s->capture.image) > shades);
        assert_grey(seen_at(s, 0, 0), 255, 0);
        shades = count_shades(&s->capture.image);
    }
}

static void the_grid_needs_both_overlays_and_show_grid(void **state)
{
    stage *s = *state;
    change(s, s->camera, "'transform': {'position': [0, 10, 0], 'rotation': [-90, 0, 0]}");
    add(s, "'transform': {'scale': 40}, 'mesh': {'mesh': 'plane'}");
    shoot(s);
    assert_grey(seen_at(s, 2.5f, 0), 0, 0);
    s->options.overlays = true;
    shoot(s);
    assert_true(seen_at(s, 2.5f, 0).r > 60 && seen_at(s, 0, 2.5f).b > 60);
    set_environment(s, "'showGrid': false");
    shoot(s);
    assert_grey(seen_at(s, 2.5f, 0), 0, 0);
}

static void tiles_join_without_a_seam(void **state)
{
    stage *s = *state;
    add(s, "'transform': {'position': [0, 1, 0], 'scale': [4, 2, 1]}, 'mesh': {'mesh': 'quad', 'emissive': "
           "[1, 0, 0, 4]}");
    set_environment(s, "'bloomIntensity': 1, 'vignette': 1");
    s->options.width = 2051;
    s->options.height = 90;
    shoot(s);
    for (int side = -1; side <= 1; side += 2) {
        assert_int_equal(seen_at(s, 1.9f * side, 1.8f).r, 255);
        assert_in_range(seen_at(s, 4.0f * side, 1).r, 5, 200);
    }
    assert_near(seen_at(s, -0.2f, -2).r, seen_at(s, 0.2f, -2).r, 2);

    set_environment(s, "'bloomIntensity': 0, 'vignette': 0");
    s->options.width = 16;
    s->options.height = 4100;
    shoot(s);
    assert_true(seen_at(s, 0, 1.99f).r == 255 && seen_at(s, 0, 2.01f).r == 0);
    assert_true(seen_at(s, 0, 0.01f).r == 255 && seen_at(s, 0, -0.01f).r == 0);
}

static void sizes_run_from_one_pixel_to_the_limit(void **state)
{
    stage *s = *state;
    sky_error err;
    s->options = (sky_capture_options){SKY_IMAGE_MAX_SIDE + 1, 1, .annotate = true};
    assert_false(sky_capture_take(&s->capture, &s->viewport, s->scene, &s->options, &err));
    assert_int_equal(err.code, SKY_ERR_LIMIT_EXCEEDED);
    assert_string_equal(sky_viewport_renderer_name(&s->viewport), "OpenGL");

    set_environment(s, "'bloomIntensity': 1");
    s->options.width = SKY_IMAGE_MAX_SIDE;
    shoot(s);
    s->options.width = 1;
    shoot(s);
    assert_contains(sky_viewport_renderer_name(&s->viewport), "OpenGL on ");
}

static void wild_numbers_spoil_nothing_else(void **state)
{
    stage *s = *state;
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, 9e8f, 1e-30f, 0};
    set_environment(s, "'sunIntensity': 1, 'bloomIntensity': 1, 'bloomThreshold': 10");
    add_card(s, "0, 0, 9", 1, "#0f0");
    sky_entity *thing = add(s, "'mesh': {'mesh': 'torus'}, 'light': {'kind': 'spot'}");
    s->options.annotate = true;
    for (size_t i = 0; i < SKY_COUNT(wild); i++) {
        sky_vec3 odd = {wild[i], 1, wild[i]}, one = {1, 1, 1};
        const sky_transform transforms[] = {{odd, one, one}, {one, odd, one}, {one, one, odd}};
        for (size_t t = 0; t < SKY_COUNT(transforms); t++) {
            *transform_of(s, thing) = transforms[t];
            shoot(s);
            assert_pixel(seen_at(s, 0, 0), 0, 255, 0, 0);
            sky_orbit_frame(&s->viewport.camera, s->scene, thing, 1);
            assert_true(sky_vec3_is_finite(sky_orbit_eye(&s->viewport.camera)));
        }
    }
    transform_of(s, s->camera)->position.x = NAN;
    shoot(s);
    assert_warned(s, "editor's view");
}

static void a_lack_of_memory_is_an_error_and_no_more(void **state)
{
    stage *s = *state;
    set_environment(s, "'sunIntensity': 1");
    add(s, "'mesh': {}");
    add(s, "'mesh': {'color': '#fff8'}");
    s->options = (sky_capture_options){32, 32, .annotate = true};
    for (size_t nth = 1;; nth++) {
        sky_error err;
        test_fail_allocation(nth);
        bool taken = sky_capture_take(&s->capture, &s->viewport, s->scene, &s->options, &err);
        assert_int_equal(test_allocation_failed(), !taken);
        if (taken)
            break;
        assert_int_equal(err.code, SKY_ERR_OUT_OF_MEMORY);
    }
    shoot(s);
}

static void the_context_of_the_host_stays_current(void **state)
{
    stage *s = *state;
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE});
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));

    shoot(s);
    sky_viewport_free(&s->viewport);
    assert_ptr_equal(eglGetCurrentContext(), context);
    assert_int_equal(eglQueryAPI(), EGL_OPENGL_ES_API);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT));
    assert_true(eglDestroyContext(display, context));
}

/* Starts and stops a renderer again and again. Returns the stage, or NULL on failure. */
static void *keep_shooting(void *argument)
{
    stage *s = argument;
    for (int i = 0; i < 3; i++) {
        sky_error err;
        sky_capture_free(&s->capture);
        sky_viewport_free(&s->viewport);
        if (!sky_capture_take(&s->capture, &s->viewport, s->scene, &s->options, &err))
            return NULL;
    }
    return s;
}

static void viewports_on_two_threads_leave_each_other_alone(void **state)
{
    void *second = NULL, *outcome = NULL;
    stage_setup(&second);
    add_card(*state, "0, 0, 0", 2, "#f00");
    add_card(second, "0, 0, 0", 2, "#00f");

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_shooting, second), 0);
    assert_non_null(keep_shooting(*state));
    assert_int_equal(pthread_join(thread, &outcome), 0);
    assert_non_null(outcome);
    assert_pixel(seen_at(*state, 0, 0), 255, 0, 0, 0);
    assert_pixel(seen_at(second, 0, 0), 0, 0, 255, 0);
    stage_teardown(&second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(near_covers_far_and_glass_mixes_with_it),
        STAGE_TEST(backs_show_only_when_double_sided_and_a_mirror_keeps_its_front),
        STAGE_TEST(a_billboard_turns_to_the_eye_and_a_camera_sees_its_layers),
        STAGE_TEST(more_samples_give_an_edge_more_shades),
        STAGE_TEST(the_grid_needs_both_overlays_and_show_grid),
        STAGE_TEST(tiles_join_without_a_seam),
        STAGE_TEST(sizes_run_from_one_pixel_to_the_limit),
        STAGE_TEST(wild_numbers_spoil_nothing_else),
        STAGE_TEST(a_lack_of_memory_is_an_error_and_no_more),
        STAGE_TEST(the_context_of_the_host_stays_current),
        STAGE_TEST(viewports_on_two_threads_leave_each_other_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
