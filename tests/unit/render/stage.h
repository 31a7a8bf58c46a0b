/* A scene to fill and take pictures of. In the JSON given to these functions, ' stands for ".
 *
 * It starts with no light and no grading, so a picture shows only what the test puts there, and with a camera
 * at (0, 0, 10) that sees 18 pixels to the meter in the plane z = 0. */
#pragma once
#include "render/capture.h"
#include "render/frame.h"
#include "support/test.h"

enum { STAGE_WIDTH = 320, STAGE_HEIGHT = 180, STAGE_PIXELS_PER_METER = 18 };

typedef struct stage {
    sky_heap heap;
    sky_arena arena;
    void *folder; /* the path of the project, which starts empty */
    sky_project project;
    sky_scene *scene;
    sky_entity *camera;
    sky_viewport viewport;
    sky_capture_options options;
    sky_warnings warnings;
    sky_capture capture;    /* the latest */
    sky_render_frame frame; /* the latest that was planned */
} stage;

/* cmocka fixtures whose state is a stage. */
int stage_setup(void **state);
int stage_teardown(void **state);

#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_setup, stage_teardown)

/* These take the members of a JSON object: of components, or of the environment. */
sky_entity *add(stage *s, const char *components_format, ...) SKY_PRINTF(2, 3);
void change(stage *s, sky_entity *entity, const char *components);
void set_environment(stage *s, const char *fields);

/* A texel of a Radiance file. Its light is each channel times 2^(exponent - 136). */
typedef struct rgbe {
    uint8_t r, g, b, exponent;
} rgbe;

/* Into the project, which notices. */
void write_file(stage *s, const char *name, sky_str bytes);
void write_panorama(stage *s, const char *name, int width, int height, const rgbe *texels);

/* For writing what no JSON can hold. */
sky_transform *transform_of(stage *s, sky_entity *entity);

/* Builds the frame that the camera sees, without drawing it. */
const sky_render_frame *plan(stage *s);
void shoot(stage *s);

/* The pixel of the latest picture that shows (x, y, 0) to the camera as it starts. */
sky_pixel seen_at(const stage *s, float x, float y);

/* The value that shows this amount of light. */
int srgb(double light);

void assert_warned(const stage *s, const char *part);

#define assert_near(actual, expected, tolerance) \
    assert_float_equal((float)(actual), (float)(expected), (float)(tolerance))

#define assert_pixel(pixel, red, green, blue, tolerance) \
    do { \
        sky_pixel found = (pixel); \
        assert_near(found.r, red, tolerance); \
        assert_near(found.g, green, tolerance); \
        assert_near(found.b, blue, tolerance); \
    } while (0)

#define assert_grey(pixel, value, tolerance) assert_pixel(pixel, value, value, value, tolerance)
