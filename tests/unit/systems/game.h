/* A workspace with every system, and pictures of it. The tools' bench gives the ways to call it. */
#pragma once
#include "render/capture.h"
#include "unit/tools/bench.h"

#define S(text) sky_str_of(text)

enum { GAME_WIDTH = 320, GAME_HEIGHT = 180, GAME_PIXELS_PER_METER = 18 };

/* cmocka fixtures whose state is a bench. */
int game_setup(void **state);

#define GAME_TEST(name) cmocka_unit_test_setup_teardown(name, game_setup, bench_teardown)

/* Loads these comma-separated entity records into a dark scene without grading. After them comes an
 * orthographic Camera at (0, 0, 10), which has the origin in the middle of its picture. */
void load_game(bench *b, const char *entities);
void step_game(bench *b, int ticks);

/* What the scene's camera sees, at one sample a pixel. Free it with sky_capture_free. */
sky_capture take_picture(bench *b);

/* The pixel that shows (x, y, 0). */
sky_pixel pixel_at(const sky_capture *picture, float x, float y);

/* The smallest box around the pixels that are brighter than black; all zero when there are none. */
sky_rect painted_box(const sky_capture *picture);

#define assert_near(actual, expected, tolerance) \
    assert_float_equal((float)(actual), (float)(expected), (float)(tolerance))

void assert_color(sky_pixel pixel, int red, int green, int blue, int tolerance);
