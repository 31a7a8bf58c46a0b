#include "player/quality.h"

#include "support/test.h"

/* Gives how often the rung changed. */
static int draw(player_quality *quality, int frames, double seconds)
{
    int changes = 0;
    while (frames-- > 0)
        changes += player_quality_note(quality, seconds);
    return changes;
}

static void test_each_name_has_its_scale(void **state)
{
    (void)state;
    const struct {
        const char *name;
        float asked, scale;
    } cases[] = {{"low", 0, 0.67f}, {"medium", 0, 0.85f}, {"high", 0, 0}, {"ultra", 0, 1}, {"low", 1, 1}};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        const player_quality quality = player_quality_start(cases[i].name, cases[i].asked, true);
        const SkyFrameFormat format = player_quality_format(&quality, 3840, 2160);
        assert_string_equal(player_quality_name(&quality), cases[i].name);
        assert_true(format.render_scale == cases[i].scale && format.width == 3840 && format.height == 2160);
    }
}

static void test_the_users_choice_stands(void **state)
{
    (void)state;
    player_quality quality = player_quality_start("high", 0, true);
    player_quality_expect_little(&quality);
    assert_int_equal(draw(&quality, 100, 1), 0);
    assert_string_equal(player_quality_name(&quality), "high");
}

static void test_hitches_cost_nothing(void **state)
{
    (void)state;
    player_quality quality = player_quality_start("high", 0, false);
    for (int i = 0; i < 50; i++)
        assert_int_equal(draw(&quality, 2, 3) + draw(&quality, 1, 0.016), 0);
}

static void test_it_falls_to_smaller_frames_and_climbs_back_to_the_games_own(void **state)
{
    (void)state;
    player_quality quality = player_quality_start("medium", 0.6f, false);
    draw(&quality, 12, 0.5);
    SkyFrameFormat format = player_quality_format(&quality, 3840, 2160);
    assert_true(format.detail == SKY_DETAIL_FAST && format.render_scale < 0.6f);
    assert_true(format.height <= 540 && format.width * 9 == format.height * 16);

    draw(&quality, 20000, 0.002);
    format = player_quality_format(&quality, 3840, 2160);
    assert_true(format.detail == SKY_DETAIL_BALANCED && format.render_scale == 0.6f && format.height == 2160);
}

static void test_it_does_not_keep_trying_a_rung_that_is_too_slow(void **state)
{
    (void)state;
    player_quality quality = player_quality_start("high", 0, false);
    const int top = quality.rung;
    int changes = 0;
    for (int frame = 0; frame < 10 * 60 * 60; frame++)
        changes += player_quality_note(&quality, quality.rung == top ? 0.04 : 0.005);
    assert_in_range(changes, 3, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_name_has_its_scale),
        cmocka_unit_test(test_the_users_choice_stands),
        cmocka_unit_test(test_hitches_cost_nothing),
        cmocka_unit_test(test_it_falls_to_smaller_frames_and_climbs_back_to_the_games_own),
        cmocka_unit_test(test_it_does_not_keep_trying_a_rung_that_is_too_slow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
