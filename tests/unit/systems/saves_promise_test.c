/* What holds for any game and any file: a load goes on as the unbroken run does, or changes nothing.
 *
 * build/tests/systems_saves_promise_test ROUNDS takes more programs and more damaged files. */
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "base/file.h"
#include "game.h"
#include "sim/play.h"
#include "support/random_program.h"
#include "systems/saves/file.h"

#define SLOT_FILE ".skywalker/saves/a.save.json"

static uint64_t rounds = 1;

static uint64_t hash_of(const bench *b)
{
    return sky_sim_hash(b->workspace->sim);
}

static void play_afresh(bench *b, uint32_t ticks)
{
    call_tool(b, "sim_control", "{'action': 'stop'}");
    call_tool(b, "sim_control", "{'action': 'play'}");
    if (ticks > 0)
        step_game(b, (int)ticks);
}

/* Random programs */

/* What it spawns persists too. */
static void write_program(const bench *b, uint64_t seed)
{
    sky_buf plain = {0}, source = {0};
    random_program(&plain, seed, 0);
    for (sky_str rest = sky_buf_str(&plain); rest.size > 0;) {
        sky_buf_append(&source, sky_str_split(&rest, "e.worth ="));
        sky_buf_puts(&source, rest.size > 0 ? "e.persist.spawned = true\ne.worth =" : "");
    }
    test_write_file(b->folder, "random.wander", source.data);
    sky_buf_free(&plain);
    sky_buf_free(&source);
}

static void disturb(bench *b, sky_random *random)
{
    static const char *const actions[] = {"'time_scale', 'scale': 0.5", "'pause_game'", "'resume_game'",
                                          "'status'"};
    call_tool(b, "sim_control", "{'action': %s}", actions[sky_random_next(random) % SKY_COUNT(actions)]);
    call_tool(b, "sim_input", "{'event': 'ping', 'data': [1, 'two']}");
    step_game(b, (int)(1 + sky_random_next(random) % 8));
}

static uint64_t hash_further_on(bench *b)
{
    step_game(b, 2);
    call_tool(b, "sim_control", "{'action': 'resume_game'}");
    step_game(b, 20);
    return hash_of(b);
}

#define ACTOR \
    "{'name': 'Actor', 'components': {'light': {}, 'persist': {}}, 'behaviors': [{'path': " \
    "'random.wander'}]}"

static void a_random_program_goes_on_as_if_unbroken(void **state)
{
    bench *b = *state;
    size_t waits = 0;
    for (uint64_t seed = 1; seed <= 60 * rounds; seed++) {
        sky_random random = sky_random_seeded(seed);
        write_program(b, seed);
        load_scene(b, ACTOR ", " ACTOR);
        for (int i = 0; i < 3; i++)
            disturb(b, &random);
        call_tool(b, "save_game", "{'slot': 'a'}");
        const uint64_t unbroken = hash_further_on(b);
        char *text = project_file(b, SLOT_FILE);
        waits += strstr(text, "\"waits\"") != NULL;
        free(text);

        for (int fresh = 0; fresh < 2; fresh++) {
            if (fresh)
                play_afresh(b, sky_random_next(&random) % 2 * 5);
            call_tool(b, "load_game", "{'slot': 'a'}");
            assert_int_equal(result_size(b, "warnings"), 0);
            if (hash_further_on(b) != unbroken)
                fail_msg("seed %" PRIu64 " goes differently after a load%s", seed,
                         fresh ? " in a new play" : "");
        }
    }
    assert_true(waits > 30 * rounds);
}

/* The lighthouse */

static sky_buf stored_file(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, SKY_SOURCE_DIR "/tests/saves/lighthouse/%s", name);
    sky_buf text = {0};
    sky_error err;
    assert_ok(sky_file_read(path, SIZE_MAX, &text, &err), &err);
    return text;
}

static void open_lighthouse(bench *b)
{
    static const char *const names[][2] = {{"keeper.wander", "keeper.wander"},
                                           {"main.sky.json", "main.sky.json"},
                                           {"format1.save.json", SLOT_FILE}};
    for (size_t i = 0; i < SKY_COUNT(names); i++) {
        sky_buf text = stored_file(names[i][0]);
        test_write_file(b->folder, names[i][1], text.data);
        sky_buf_free(&text);
    }
    call_tool(b, "scene_load", "{'path': 'main.sky.json'}");
}

static uint64_t scene_hash(const bench *b)
{
    sky_hasher hasher = {0};
    sky_scene_hash(sky_sim_scene(b->workspace->sim), &hasher);
    return sky_hash_finish(&hasher);
}

/* The file is from the first version of the format, and must never be written again. */
static void the_stored_save_still_loads(void **state)
{
    bench *b = *state;
    open_lighthouse(b);
    step_game(b, 145);
    const uint64_t unbroken = scene_hash(b);
    play_afresh(b, 0);
    call_tool(b, "load_game", "{'slot': 'a'}");
    assert_int_equal(result_size(b, "warnings"), 0);
    assert_result(b, "meta", "{'chapter':2}");
    assert_names(b, "Rock Keeper Boat 1 Lantern");
    call_tool(b, "sim_control",
              "{'action': 'step', 'ticks': 100, 'watch': ['frame', 'game_var(`weather`)[`$price`].length']}");
    assert_int_equal(scene_hash(b), unbroken);
    assert_says(b, "145");
}

static void a_save_at_any_tick_goes_on_as_if_unbroken(void **state)
{
    bench *b = *state;
    open_lighthouse(b);
    step_game(b, 110);
    const uint64_t unbroken = scene_hash(b);
    for (int tick = 0; tick<100; tick += rounds> 1 ? 1 : 7) {
        play_afresh(b, (uint32_t)tick);
        call_tool(b, "save_game", "{'slot': 'a'}");
        play_afresh(b, (uint32_t)(100 - tick));
        call_tool(b, "load_game", "{'slot': 'a'}");
        step_game(b, 110 - tick);
        assert_int_equal(scene_hash(b), unbroken);
    }
}

/* Damage behind a good checksum */

typedef SKY_ARRAY(sky_json *) nodes;

static void gather(sky_json *json, nodes *all)
{
    SKY_JSON_EACH(item, json) {
        assert_true(sky_array_push(all, item));
        gather(item, all);
    }
}

static void damage(sky_arena *arena, sky_json *save, sky_random *random)
{
    static const char *const others[] = {"null",
                                         "true",
                                         "0",
                                         "-1",
                                         "1",
                                         "2",
                                         "3",
                                         "4",
                                         "5",
                                         "0.5",
                                         "4294967296",
                                         "18446744073709551614",
                                         "18446744073709551615",
                                         "1e300",
                                         "-1e300",
                                         "\"\"",
                                         "\"Climbing\"",
                                         "[]",
                                         "[1, 2]",
                                         "[{}]",
                                         "{}",
                                         "{\"$entity\": 0}",
                                         "{\"$entity\": 5}",
                                         "{\"$number\": \"nan\"}",
                                         "{\"$vec\": [\"inf\", \"nan\", 0]}",
                                         "{\"$json\": null}",
                                         "{\"$color\": [9, -1, 0, 1]}"};
    nodes all = {0};
    sky_error err;
    gather(save, &all);
    if (all.count == 0)
        return;
    sky_json *victim = all.items[sky_random_next(random) % all.count];
    const sky_json *other =
        sky_random_next(random) % 4 == 0
            ? sky_json_copy(arena, all.items[sky_random_next(random) % all.count])
            : sky_json_parse(arena, S(others[sky_random_next(random) % SKY_COUNT(others)]), &err);
    const sky_json place = *victim;
    *victim = *other;
    victim->key = place.key;
    victim->key_size = place.key_size;
    victim->next = place.next;
    sky_array_free(&all);
}

/* Components have a reader of their own, and most of the nodes. */
static void thin_out(sky_json *json)
{
    sky_json *mesh = sky_json_get(json, "mesh"), *light = sky_json_get(json, "light");
    for (sky_json *fields = mesh ? mesh : light; sky_json_is(fields, SKY_JSON_OBJECT) && fields->size > 2;)
        sky_json_remove(fields, sky_json_key(fields->first));
    SKY_JSON_EACH(item, json)
        thin_out(item);
}

static void no_save_crashes_a_game_and_a_refusal_changes_nothing(void **state)
{
    bench *b = *state;
    open_lighthouse(b);
    sky_buf stored = stored_file("format1.save.json");
    size_t refused = 0, count = 1000 * rounds;
    for (uint64_t seed = 0; seed < count; seed++) {
        sky_random random = sky_random_seeded(seed);
        sky_arena arena = {0};
        sky_buf bytes = {0};
        sky_error err;
        sky_json *save = sky_save_unseal(&arena, sky_buf_str(&stored), &err);
        thin_out(save);
        for (uint64_t i = 0; i <= seed % 3; i++)
            damage(&arena, save, &random);
        (void)sky_save_seal(&arena, save, false, &bytes, &err);
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/" SLOT_FILE, b->folder);
        FILE *file = fopen(path, "w");
        assert_true(file && fputs(bytes.data, file) >= 0 && fclose(file) == 0);
        sky_buf_free(&bytes);
        sky_arena_free(&arena);

        if (seed % 8 == 0)
            play_afresh(b, sky_random_next(&random) % 30);
        const uint64_t before = hash_of(b);
        attempt(b, "save_inspect", "{'slot': 'a'}");
        if (!attempt(b, "load_game", "{'slot': 'a'}") && ++refused && hash_of(b) != before)
            fail_msg("seed %" PRIu64 " changed the game, and then: %s", seed, b->result.text);
        step_game(b, 8);
    }
    assert_in_range(refused, count / 10, count * 9 / 10);
    sky_buf_free(&stored);
}

static bool call_short_of_memory(bench *b, const char *tool, size_t nth)
{
    sky_result_free(&b->result);
    test_fail_allocation(nth);
    b->result = sky_dispatch_text(b->workspace, S(tool), S("{\"slot\": \"a\"}"), b->actor);
    return test_allocation_failed();
}

static void a_lack_of_memory_changes_nothing(void **state)
{
    static const char *const tools[] = {"save_inspect", "load_game", "save_game"};
    bench *b = *state;
    open_lighthouse(b);
    for (size_t i = 0; i < SKY_COUNT(tools); i++) {
        bool failed = true;
        play_afresh(b, 25);
        for (size_t nth = 1; failed; nth++) {
            const uint64_t before = hash_of(b);
            failed = call_short_of_memory(b, tools[i], nth);
            if (!b->result.is_error) {
                play_afresh(b, 25);
                continue;
            }
            assert_failed(b, "out_of_memory");
            assert_int_equal(hash_of(b), before);
        }
    }
    call_tool(b, "load_game", "{'slot': 'a'}");
    assert_result(b, "tick", "25");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        rounds = strtoull(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        GAME_TEST(a_random_program_goes_on_as_if_unbroken),
        GAME_TEST(the_stored_save_still_loads),
        GAME_TEST(a_save_at_any_tick_goes_on_as_if_unbroken),
        GAME_TEST(no_save_crashes_a_game_and_a_refusal_changes_nothing),
        GAME_TEST(a_lack_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
