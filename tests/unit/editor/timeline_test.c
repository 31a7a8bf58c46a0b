#include "editor/timeline.h"

#include "base/random.h"
#include "unit/tools/bench.h"

enum { FRAMES = 90 };

static void seek(bench *b, sky_timeline *timeline, uint64_t frame)
{
    sky_result result = sky_timeline_seek(timeline, b->workspace, frame);
    assert_false(result.is_error);
    sky_result_free(&result);
}

/* With input, live edits and a file that changes, all of which a rewind forgets. */
static void play(bench *b, uint64_t hashes[FRAMES + 1])
{
    test_write_file(b->folder, "walk.wander", "var x = 0 on tick x += random() end on key \"a\" x *= 2 end");
    load_scene(b, "{'id': 1, 'behaviors': [{'name': 'Walk', 'path': 'walk.wander'}]}");
    call_tool(b, "sim_control", "{'action': 'play'}");
    for (int frame = 0; frame < FRAMES; frame++) {
        hashes[frame] = sky_sim_hash(b->workspace->sim);
        if (frame % 7 == 3)
            call_tool(b, "sim_input", "{'press': ['a']}");
        if (frame % 20 == 10)
            call_tool(b, "entity_create", "{'name': 'Guest'}");
        if (frame == 45)
            test_write_file(b->folder, "walk.wander", "var x = 0 on tick x -= 1 end");
        call_tool(b, "sim_control", "{'action': 'step', 'ticks': 1}");
    }
    call_tool(b, "entity_create", "{'name': 'Latecomer'}");
    hashes[FRAMES] = sky_sim_hash(b->workspace->sim);
}

static void any_order_of_seeks_meets_the_same_states(void **state)
{
    bench *b = *state;
    uint64_t hashes[FRAMES + 1];
    play(b, hashes);
    sky_timeline timeline = {0};
    sky_random random = sky_random_seeded(3);
    for (int i = 0; i < 200; i++) {
        const uint64_t frame = 1 + sky_random_next(&random) % (FRAMES + 10);
        seek(b, &timeline, frame);
        assert_int_equal(sky_sim_hash(b->workspace->sim), hashes[SKY_MIN(frame, FRAMES)]);
        assert_int_equal(sky_timeline_end(&timeline, b->workspace), FRAMES);
    }
    sky_timeline_forget(&timeline);
}

static void what_lies_ahead_goes_when_the_play_goes_another_way(void **state)
{
    static const char *const turns[][2] = {
        {"entity_create", "{'name': 'Stranger'}"},
        {"sim_control", "{'action': 'play'}"},
        {"sim_control", "{'action': 'rewind', 'frame': 5}"},
        {"sim_control", "{'action': 'stop'}"},
    };
    bench *b = *state;
    uint64_t hashes[FRAMES + 1];
    for (size_t i = 0; i < SKY_COUNT(turns); i++) {
        play(b, hashes);
        sky_timeline timeline = {0};
        seek(b, &timeline, 30);
        call_tool(b, turns[i][0], "%s", turns[i][1]);
        sky_timeline_watch(&timeline, b->workspace);
        assert_int_equal(sky_timeline_end(&timeline, b->workspace), sky_sim_clock(b->workspace->sim).frame);
        assert_false(timeline.has_tape);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(any_order_of_seeks_meets_the_same_states),
        BENCH_TEST(what_lies_ahead_goes_when_the_play_goes_another_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
