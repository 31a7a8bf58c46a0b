/* Rewinds and replays give a play back exactly, whatever was done to it. */
#include <inttypes.h>

#include "random_edits.h"
#include "sim/play.h"
#include "support/random_program.h"

enum { SEEDS = 6, ROUNDS = 40, MOST_FRAMES = 2048 };

/* Values that no scene file could hold, waits, timers, spawns, and enough work for several keyframes. */
static const char odd_script[] =
    "var bag = {three: [1, 2, 3], hex: \\\"#ff0000\\\", tint: #ff0000 * 3, nothing: none} var late = 0\\n"
    "on start while true do wait random(0.05, 0.3) emit `bump` with [self, frame] end end\\n"
    "on event `bump` bag.last = data end on key `k` late += 1 self.extra = -0 end on action `jump` late += "
    "10 end\\n"
    "on tick let huge = pow(10, 308) * 10 bag.odd = [huge - huge, (1, 0, 0) * huge] repeat 9000 times late "
    "+= 0 end\\n"
    " if frame == 9 then self.position = (huge, 0, 0) self.color = #102030 * 9 end\\n"
    " if has(self, `light`) then self.light.shadowResolution = -frame end\\n"
    " every 0.4 destroy find(`Spark`) spawn(`cube`, (random(), 0, 0), `Spark`) end end";

static const char *control(bench *b, const char *action, const char *more)
{
    call_tool(b, "sim_control", "{'action': '%s'%s}", action, more);
    return sky_json_str(result_at(b, "hash")).data;
}

static uint64_t frame_of(const bench *b)
{
    return sky_sim_clock(b->workspace->sim).frame;
}

static uint64_t hash_of(const bench *b)
{
    return sky_sim_hash(b->workspace->sim);
}

static void step(bench *b, unsigned ticks)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %u}", ticks);
}

static void rewind_to(bench *b, uint64_t frame)
{
    call_tool(b, "sim_control", "{'action': 'rewind', 'frame': %" PRIu64 "}", frame);
    assert_int_equal(frame_of(b), frame);
}

static void save(bench *b)
{
    call_tool(b, "sim_replay", "{'action': 'save', 'path': 'a.replay'}");
}

static bool load(bench *b)
{
    control(b, "stop", "");
    return attempt(b, "sim_replay", "{'action': 'load', 'path': 'a.replay'}");
}

static void assert_replays(bench *b)
{
    uint64_t hash = hash_of(b);
    save(b);
    assert_int_equal(hash_of(b), hash);
    load(b);
    assert_succeeded(b);
    assert_int_equal(hash_of(b), hash);
}

/* Properties */

static void write_random_script(bench *b, uint64_t seed)
{
    sky_buf source = {0};
    random_program(&source, seed, 0);
    sky_buf_puts(&source, seed % 5 == 0 ? " broken(" : "");
    test_write_file(b->folder, "random.wander", source.data);
    sky_buf_free(&source);
}

static void disturb(bench *b, random_editor *editor)
{
    uint32_t roll = sky_random_next(&editor->dice), size = roll >> 8;
    switch (roll % 10) {
    case 0:
        call_tool(b, "sim_input", "{'%s': ['k'], 'after': %u}",
                  size % 3 == 0   ? "press"
                  : size % 3 == 1 ? "hold"
                                  : "release",
                  size % 20);
        break;
    case 1:
        call_tool(b, "sim_input",
                  "{'event': 'bump', 'data': [0.1, 2, 3], 'actions': [{'name': 'jump', 'ticks': 9}]}");
        break;
    case 2:
        control(b, size % 3 ? "resume_game" : "pause_game", "");
        break;
    case 3:
        call_tool(b, "sim_control", "{'action': 'time_scale', 'scale': 0.%u}", size % 100);
        break;
    case 4:
        write_random_script(b, size);
        break;
    case 5:
        attempt(b, "entity_update", "{'entity': 'Odd', 'vars': {'late': %s}}",
                size % 2 ? "null" : "[1, 2, 3]");
        break;
    case 6:
        attempt(b, "entity_duplicate", "{'entity': 'Odd', 'name': 'Twin'}");
        break;
    default:
        edit_at_random(b, editor);
    }
}

static void any_play_can_be_rewound_and_replayed(void **state)
{
    bench *b = *state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        bench_clear(b);
        prepare_random_edits(b);
        write_random_script(b, 5 * seed + 1);
        call_tool(b, "entity_create", "{'name': 'Odd', 'mesh': 'cube', 'components': {'light': {}}}");
        call_tool(b, "behavior_set", "{'entity': 'Odd', 'name': 'Odd', 'source': '%s'}", odd_script);
        call_tool(b, "behavior_set", "{'entity': 'Odd', 'name': 'Random', 'path': 'random.wander'}");
        random_editor editor = random_editor_of(2 * seed + 1);
        uint64_t hashes[MOST_FRAMES] = {0};
        control(b, "play", "");
        hashes[0] = hash_of(b);
        for (int round = 0; round < ROUNDS; round++) {
            disturb(b, &editor);
            disturb(b, &editor);
            for (uint32_t ticks = sky_random_next(&editor.dice) % 24; ticks > 0; ticks--) {
                step(b, 1);
                hashes[frame_of(b)] = hash_of(b);
            }
            if (round % 4 == 3) {
                uint64_t back = sky_random_next(&editor.dice) % 30;
                rewind_to(b, frame_of(b) - SKY_MIN(back, frame_of(b)));
                assert_int_equal(hash_of(b), hashes[frame_of(b)]);
            }
        }
        assert_replays(b);
        while (frame_of(b) > 0) {
            rewind_to(b, frame_of(b) - SKY_MIN(frame_of(b), 37));
            assert_int_equal(hash_of(b), hashes[frame_of(b)]);
        }
    }
}

/* Rewinding */

static void a_rewind_is_silent_and_forgets_what_came_later(void **state)
{
    bench *b = *state;
    load_script(b, "on tick if frame == 2 log `two` end end on key `k` log `key {frame}` end");
    refuse(b, "invalid_state", "sim_control", "{'action': 'rewind', 'frame': 0}");
    step(b, 5);
    call_tool(b, "wander_break_set", "{'line': 1, 'condition': 'frame == 1'}");
    call_tool(b, "sim_input", "{'press': ['k']}");
    call_tool(b, "sim_input", "{'press': ['k'], 'after': 30}");
    call_tool(b, "entity_create", "{'name': 'Late'}");
    step(b, 5);
    refuse(b, "invalid_arguments", "sim_control", "{'action': 'rewind'}");
    refuse(b, "invalid_arguments", "sim_control", "{'action': 'rewind', 'frame': -1}");
    rewind_to(b, 5);
    assert_result(b, "messages", "[]");
    assert_names(b, "Hero");
    step(b, 60);
    assert_result(b, "messages", "[]");
}

static void a_long_play_thins_its_keyframes_and_still_rewinds(void **state)
{
    enum { STOPS = 20, TICKS_BETWEEN = 1801 };
    bench *b = *state;
    uint64_t hashes[STOPS];
    load_script(b, "var trail = [] on tick repeat 400 times end every 3 trail.push(random()) end end");
    for (size_t i = 0; i < STOPS; i++) {
        call_tool(b, "sim_input", "{'%s': ['w']}", i % 2 ? "hold" : "release");
        step(b, TICKS_BETWEEN);
        hashes[i] = hash_of(b);
    }
    assert_true(b->workspace->sim->record.thinnings > 0);
    for (size_t i = STOPS; i > 0; i--) {
        rewind_to(b, i * TICKS_BETWEEN);
        assert_int_equal(hash_of(b), hashes[i - 1]);
    }
}

static void a_mended_file_counts_from_the_rewound_frame(void **state)
{
    bench *b = *state;
    test_write_file(b->folder, "s.wander", "var n = 0 on tick n += 1 end");
    load_scene(b, "{'name': 'Hero', 'behaviors': [{'name': 'S', 'path': 's.wander'}]}");
    step(b, 20);
    test_write_file(b->folder, "s.wander", "var n = 0 on tick n += 100 end");
    rewind_to(b, 10);
    step(b, 1);
    assert_result(b, "changedFiles", "['s.wander']");
    call_tool(b, "entity_get", "{'entity': 1}");
    assert_result(b, "vars.n", "110");
    test_write_file(b->folder, "s.wander", "");
    assert_replays(b);
}

static void what_the_debugger_sets_survives_a_rewind_and_bars_a_replay(void **state)
{
    bench *b = *state;
    load_script(b, "var n = 0\\non tick\\n n += 1\\nend");
    call_tool(b, "wander_break_set", "{'line': 3, 'condition': 'frame == 4'}");
    step(b, 5);
    save(b);
    assert_result(b, "ticks", "4");
    call_tool(b, "wander_set_var", "{'name': 'n', 'value': 1000}");
    call_tool(b, "wander_continue", "{}");
    uint64_t hash = hash_of(b);
    step(b, 9);
    rewind_to(b, 5);
    assert_int_equal(hash_of(b), hash);
    refuse(b, "unsupported", "sim_replay", "{'action': 'save', 'path': 'a.replay'}");
    rewind_to(b, 4);
    step(b, 1);
    rewind_to(b, 4); /* out of the held tick */
    assert_replays(b);
}

static void an_edit_keeps_what_only_a_script_can_write(void **state)
{
    bench *b = *state;
    load_script(b,
                "on start self.name = `` self.ui_canvas.referenceResolution = (1, 0, 0) * pow(10, 99) end");
    step(b, 1);
    call_tool(b, "entity_update", "{'entity': 1, 'vars': {'touched': true}}");
    step(b, 1);
    assert_replays(b);
}

static void a_play_outlives_a_log_that_has_grown_too_long(void **state)
{
    bench *b = *state;
    load_script(b, "on key `k` log `heard` end");
    step(b, 1);
    assert_non_null(sky_buf_extend(&b->workspace->sim->record.log.text, SKY_MAX_LOG_SIZE + 1));
    call_tool(b, "sim_input", "{'press': ['k']}");
    step(b, 1);
    assert_says(b, "heard");
    assert_int_equal(b->workspace->sim->record.log.text.capacity, 0);
    refuse(b, "limit_exceeded", "sim_control", "{'action': 'rewind', 'frame': 0}");
    refuse(b, "limit_exceeded", "sim_replay", "{'action': 'save', 'path': 'a.replay'}");
}

/* Replays */

static void play_scorers(bench *b, const char *entities)
{
    bench_clear(b);
    test_write_file(b->folder, "rules.wander", "var score = 0 on key 'k' score += 1 end");
    load_scene(b, entities);
    call_tool(b, "sim_input", "{'press': ['k'], 'after': 17}");
    step(b, 30);
}

static void record_scorers(bench *b, const char *entities)
{
    play_scorers(b, entities);
    save(b);
}

#define SCORER(name) "{'name': '" name "', 'behaviors': [{'name': 'S', 'path': 'rules.wander'}]}"

static void a_difference_is_named_with_its_tick_and_entity(void **state)
{
    static const char *const changes[][2] = {
        {"score += 2", "{'tick':17,'firstPossibleTick':17,'what':'entity','entity':2,'name':'Ann'}"},
        {"score += 1 destroy find('Rock')", "{'tick':17,'firstPossibleTick':17,'what':'entity','entity':1}"},
        {"score += 1 random()", "{'tick':17,'firstPossibleTick':17,'what':'world','suspects':[2]}"},
        {"score += 2 find('Rock').position.x = 1",
         "{'tick':17,'firstPossibleTick':17,'what':'entities','suspects':[2]}"},
    };
    bench *b = *state;
    record_scorers(b, "{'name': 'Rock'}, " SCORER("Ann"));
    for (size_t i = 0; i < SKY_COUNT(changes); i++) {
        sky_buf source = {0};
        sky_buf_printf(&source, "var score = 0 on key 'k' %s end", changes[i][0]);
        test_write_file(b->folder, "rules.wander", source.data);
        sky_buf_free(&source);
        load(b);
        assert_failed(b, "replay_differs");
        assert_result(b, "difference", changes[i][1]);
        assert_result(b, "frame", "18");
    }
}

static void code_that_does_the_same_passes_and_is_named(void **state)
{
    bench *b = *state;
    record_scorers(b, SCORER("Ann"));
    test_write_file(b->folder, "rules.wander",
                    "var score = 0 fn one() return 1 end on key 'k' score = score + one() end");
    assert_true(load(b));
    assert_result(b, "changedFiles", "[{'path':'rules.wander','change':'changed'}]");
    refuse(b, "invalid_state", "sim_replay", "{'action': 'load', 'path': 'a.replay'}");
    test_write_file(b->folder, "notes.txt", "mine");
    refuse(b, "invalid_path", "sim_replay", "{'action': 'save', 'path': 'notes.txt'}");
    refuse(b, "invalid_path", "sim_replay", "{'action': 'save', 'path': 'new.sky.json'}");
}

static void a_spawned_prefab_that_changed_is_named(void **state)
{
    bench *b = *state;
    load_script(b, "on tick if frame == 3 spawn(`prefab:p.prefab.json`) end end");
    test_write_file(
        b->folder, "p.prefab.json",
        "{\"format\": \"skywalker.prefab\", \"version\": 2, \"root\": {\"pid\": 1, \"name\": \"A\"}}");
    step(b, 5);
    test_write_file(
        b->folder, "p.prefab.json",
        "{\"format\": \"skywalker.prefab\", \"version\": 2, \"root\": {\"pid\": 1, \"name\": \"B\"}}");
    save(b);
    assert_false(load(b));
    assert_says(b, "differs in tick 3, in #2 B");
    assert_says(b, "p.prefab.json has changed");
}

static void so_is_one_that_was_missing(void **state)
{
    bench *b = *state;
    load_script(b, "on start spawn(`prefab:p.prefab.json`) end");
    step(b, 1);
    assert_replays(b);
    assert_result(b, "changedFiles", "[]");
    test_write_file(b->folder, "p.prefab.json",
                    "{\"format\": \"skywalker.prefab\", \"version\": 2, \"root\": {\"pid\": 1}}");
    assert_false(load(b));
    assert_says(b, "p.prefab.json is new");
}

/* It is cut at one byte after another, or has that replaced. */
static void a_damaged_replay_is_refused_or_played_and_never_half_loaded(void **state)
{
    static const char replacements[] = "0\"]9x";
    bench *b = *state;
    record_scorers(b, SCORER("Ann"));
    control(b, "pause_game", "");
    call_tool(b, "entity_update", "{'entity': 1, 'vars': {'v': [1, 2, 3]}}");
    step(b, 1);
    save(b);
    char *text = project_file(b, "a.replay");
    for (size_t at = 0, size = strlen(text); at + 2 < size; at += 4 + at % 7) {
        char kept = text[at];
        text[at] = replacements[at % sizeof replacements];
        test_write_file(b->folder, "a.replay", text);
        if (!load(b) && b->result.code != SKY_ERR_REPLAY_DIFFERS) {
            assert_failed(b, "invalid_replay");
            assert_false(sky_workspace_is_playing(b->workspace));
        }
        assert_true(text[at] || b->result.is_error);
        text[at] = kept;
    }
    free(text);
    test_write_file(b->folder, "a.replay", "{\"format\":\"skywalker.replay\",\"version\":2}\n");
    load(b);
    assert_says(b, "a.replay:1: the replay has version 2");
}

static void a_lack_of_memory_never_gives_a_wrong_play(void **state)
{
    static const char *const calls[][2] = {
        {"sim_control", "{\"action\": \"rewind\", \"frame\": 20}"},
        {"sim_replay", "{\"action\": \"save\", \"path\": \"b.replay\"}"},
        {"sim_replay", "{\"action\": \"load\", \"path\": \"a.replay\"}"},
    };
    bench *b = *state;
    for (size_t i = 0; i < SKY_COUNT(calls); i++) {
        uint64_t right_hash = 0;
        bool struck = true;
        for (size_t nth = 0; struck || nth == 1; nth++) {
            if (i == 0)
                play_scorers(b, SCORER("Ann"));
            else if (nth == 0)
                record_scorers(b, SCORER("Ann"));
            if (i == 2)
                control(b, "stop", "");
            test_fail_allocation(nth ? nth : SIZE_MAX / 2);
            sky_result result =
                sky_dispatch_text(b->workspace, sky_str_of(calls[i][0]), sky_str_of(calls[i][1]), "test");
            struck = test_allocation_failed();
            if (result.is_error && result.code != SKY_ERR_OUT_OF_MEMORY && result.code != SKY_ERR_UNSUPPORTED)
                fail_msg("%s, allocation %zu: %s", calls[i][1], nth, result.text);
            right_hash = nth ? right_hash : hash_of(b);
            assert_true(result.is_error || hash_of(b) == right_hash);
            sky_result_free(&result);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(any_play_can_be_rewound_and_replayed),
        BENCH_TEST(a_rewind_is_silent_and_forgets_what_came_later),
        BENCH_TEST(a_long_play_thins_its_keyframes_and_still_rewinds),
        BENCH_TEST(a_mended_file_counts_from_the_rewound_frame),
        BENCH_TEST(what_the_debugger_sets_survives_a_rewind_and_bars_a_replay),
        BENCH_TEST(an_edit_keeps_what_only_a_script_can_write),
        BENCH_TEST(a_play_outlives_a_log_that_has_grown_too_long),
        BENCH_TEST(a_difference_is_named_with_its_tick_and_entity),
        BENCH_TEST(code_that_does_the_same_passes_and_is_named),
        BENCH_TEST(a_spawned_prefab_that_changed_is_named),
        BENCH_TEST(so_is_one_that_was_missing),
        BENCH_TEST(a_damaged_replay_is_refused_or_played_and_never_half_loaded),
        BENCH_TEST(a_lack_of_memory_never_gives_a_wrong_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
