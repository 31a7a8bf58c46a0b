/* Engines share nothing: side by side, each plays the very game that it plays alone. */
#include <pthread.h>
#include <skywalker/host.h>
#include <stdio.h>

#include "support/test.h"

static const char *const calls[][2] = {
    {"scene_new", "{}"},
    {"behavior_set", "{\"entity\": \"Cube\", \"name\": \"Roam\", \"source\": \"var trail = [] on tick "
                     "move self by (random(-1, 1), 0, sin(time)) trail.push('at ' + str(self.position)) "
                     "every 0.5 spawn('sphere', self.position) end end\"}"},
    {"entity_duplicate", "{\"entity\": \"Cube\", \"count\": 20}"},
    {"sim_control", "{\"action\": \"step\", \"ticks\": 300}"},
    {"viewport_capture", "{\"width\": 32, \"height\": 32}"},
    {"sim_control", "{\"action\": \"step\", \"ticks\": 300}"},
};

typedef struct outcome {
    char json[1024]; /* of the last call, or of the first that failed */
} outcome;

static void *play(void *context)
{
    outcome *last = context;
    SkyEngine *engine = sky_engine_create(SKY_SOURCE_DIR);
    bool failed = false;
    for (size_t i = 0; i < SKY_COUNT(calls) && !failed; i++) {
        const SkyReply *reply = sky_run_tool(engine, calls[i][0], calls[i][1], NULL);
        snprintf(last->json, sizeof last->json, "%s", reply->json);
        failed = reply->failed;
        sky_reply_free(reply);
    }
    sky_engine_destroy(engine);
    return NULL;
}

static void two_engines_at_once_give_the_hash_of_one_alone(void **state)
{
    (void)state;
    outcome together[2], alone;
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, play, &together[i]), 0);
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    play(&alone);

    assert_contains(alone.json, "\"frame\":600");
    assert_contains(alone.json, "\"hash\":");
    assert_contains(alone.json, "\"messages\":[]");
    assert_string_equal(together[0].json, alone.json);
    assert_string_equal(together[1].json, alone.json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_engines_at_once_give_the_hash_of_one_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
