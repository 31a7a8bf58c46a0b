/* Sweeps through their C API, under kills, full disks and failing memory. */
#include <limits.h>
#include <skywalker/sweep.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/test.h"

static const SkySweepSetting plan[] = {
    {"seeds", "2"},
    {"param", "Die.sides=1,6"},
    {"ticks", "2"},
    {"expect", "find('Die').roll == 1"},
    {"collect", "said='a \"b\",\\n' + str(find('Die').roll)"},
};

static bool succeeded(const SkyReply *reply)
{
    bool ok = !reply->failed;
    sky_reply_free(reply);
    return ok;
}

static void expect_code(const SkyReply *reply, const char *code)
{
    if (strcmp(reply->code, code) != 0)
        fail_msg("wanted \"%s\" and got: %s", code, reply->text);
    sky_reply_free(reply);
}

static SkyEngine *open_game(const char *folder)
{
    test_write_file(folder, "die.wander",
                    "param sides = 6 var roll = 0 on tick roll = random_int(1, sides) end");
    SkyEngine *engine = sky_engine_create(folder);
    expect_code(sky_run_tool(engine, "entity_create", "{\"name\": \"Die\"}", NULL), "");
    expect_code(sky_run_tool(engine, "behavior_set",
                             "{\"entity\": 1, \"name\": \"Roll\", \"path\": \"die.wander\"}", NULL),
                "");
    return engine;
}

/* On this thread, so that faults strike in a fixed order. */
static bool play_the_rest(SkySweep *sweep, SkySweep *player)
{
    bool ok = true;
    for (SkySweepProgress now; now = sky_sweep_progress(sweep), ok && now.done < now.runs;) {
        SkySweepRun run;
        ok = succeeded(sky_sweep_play(player, now.done + 1, &run)) && succeeded(sky_sweep_add(sweep, &run));
    }
    return ok;
}

static bool sweep_to(SkyEngine *engine, const char *path, unsigned flags)
{
    SkySweep *sweep;
    bool ok = succeeded(sky_sweep_create(engine, plan, SKY_COUNT(plan), &sweep)) &&
              succeeded(sky_sweep_open(sweep, path, NULL, flags)) && play_the_rest(sweep, sweep) &&
              succeeded(sky_sweep_summary(sweep));
    sky_sweep_destroy(sweep);
    return ok;
}

typedef struct results {
    char path[PATH_MAX];
    sky_buf bytes;
} results;

static results first_results(SkyEngine *engine, const char *folder, const char *name)
{
    results whole = {0};
    sky_error err;
    snprintf(whole.path, sizeof whole.path, "%s/%s", folder, name);
    assert_true(sweep_to(engine, whole.path, 0));
    assert_ok(sky_file_read(whole.path, SIZE_MAX, &whole.bytes, &err), &err);
    assert_contains(whole.bytes.data, "failed");
    return whole;
}

static void assert_unchanged(const results *whole)
{
    sky_buf now = {0};
    sky_error err;
    assert_ok(sky_file_read(whole->path, SIZE_MAX, &now, &err), &err);
    assert_string_equal(now.data, whole->bytes.data);
    sky_buf_free(&now);
}

static void results_that_are_cut_at_any_byte_resume(void **state)
{
    SkyEngine *engine = open_game(*state);
    for (int is_csv = 0; is_csv < 2; is_csv++) {
        results whole = first_results(engine, *state, is_csv ? "a.csv" : "b.jsonl");
        for (size_t size = 0; size <= whole.bytes.size; size++) {
            assert_int_equal(truncate(whole.path, (off_t)size), 0);
            if (size % 7 == 1) /* as after a power cut */
                assert_int_equal(truncate(whole.path, (off_t)size + 9), 0);
            assert_true(sweep_to(engine, whole.path, SKY_SWEEP_RESUME));
            assert_unchanged(&whole);
        }
        sky_buf_free(&whole.bytes);
    }
    sky_engine_destroy(engine);
}

static void a_sweep_that_fills_the_disk_resumes(void **state)
{
    SkyEngine *engine = open_game(*state);
    results whole = first_results(engine, *state, "runs.csv");
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        test_fill_disk(nth);
        bool ok = sweep_to(engine, whole.path, SKY_SWEEP_OVERWRITE);
        struck = test_disk_filled();
        assert_true(ok || (struck && sweep_to(engine, whole.path, SKY_SWEEP_RESUME)));
        assert_unchanged(&whole);
    }
    sky_buf_free(&whole.bytes);
    sky_engine_destroy(engine);
}

/* A script that runs out of memory is an error of its run, so the new row may be another. */
static void a_sweep_that_runs_out_of_memory_keeps_its_rows(void **state)
{
    SkyEngine *engine = open_game(*state);
    results whole = first_results(engine, *state, "runs.csv");
    off_t kept = strstr(whole.bytes.data, "\n4,2,6") + 1 - whole.bytes.data;
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        test_fail_allocation(nth);
        assert_int_equal(truncate(whole.path, kept + 3), 0);
        bool ok = sweep_to(engine, whole.path, SKY_SWEEP_RESUME);
        struck = test_allocation_failed();
        assert_true(ok || (struck && sweep_to(engine, whole.path, SKY_SWEEP_RESUME)));
    }
    assert_unchanged(&whole);
    sky_buf_free(&whole.bytes);
    sky_engine_destroy(engine);
}

static void a_pack_plays_elsewhere_what_the_workers_play_here(void **state)
{
    SkyEngine *engine = open_game(*state);
    SkySweep *here, *gathered, *elsewhere;
    test_write_file(*state, "art/cave.tileset.json", "{}");
    expect_code(sky_sweep_create(engine, plan, SKY_COUNT(plan), &here), "");
    expect_code(sky_sweep_create(engine, plan, SKY_COUNT(plan), &gathered), "");
    test_write_file(*state, "die.wander", "saved half-way (");
    expect_code(sky_sweep_open(here, NULL, NULL, SKY_SWEEP_KEEP_ROWS), "");
    expect_code(sky_sweep_start(here, 3), "");
    while (sky_sweep_progress(here).done < 4)
        expect_code(sky_sweep_wait(here, 60), "");

    test_write_file(*state, "empty/.keep", "");
    char folder[PATH_MAX], *pack = sky_sweep_pack(gathered);
    assert_contains(pack, "art/cave.tileset.json");
    snprintf(folder, sizeof folder, "%s/empty", (const char *)*state);
    SkyEngine *other = sky_engine_create(folder);
    expect_code(sky_sweep_unpack(other, pack, &elsewhere), "");
    expect_code(sky_sweep_open(gathered, NULL, NULL, SKY_SWEEP_KEEP_ROWS), "");
    assert_true(play_the_rest(gathered, elsewhere));

    char *local_rows = sky_sweep_take_rows(here), *remote_rows = sky_sweep_take_rows(gathered);
    assert_contains(local_rows, "{\"run\":3,\"seed\":2,\"Die.sides\":1,\"status\":\"passed\"");
    assert_string_equal(local_rows, remote_rows);
    sky_string_free(local_rows);
    sky_string_free(remote_rows);
    sky_sweep_destroy(elsewhere);

    *strstr(pack, sky_version()) = '9';
    expect_code(sky_sweep_unpack(other, pack, &elsewhere), "unsupported");
    sky_string_free(pack);
    sky_sweep_destroy(here);
    sky_sweep_destroy(gathered);
    sky_engine_destroy(other);
    sky_engine_destroy(engine);
}

static void misuse_is_refused(void **state)
{
    SkyEngine *engine = open_game(*state);
    SkySweep *sweep;
    SkySweepRun run;
    expect_code(sky_sweep_create(NULL, plan, 1, &sweep), "invalid_arguments");
    expect_code(sky_sweep_create(engine, &(SkySweepSetting){"seed", NULL}, 1, &sweep), "invalid_arguments");
    expect_code(sky_sweep_unpack(engine, "[]", &sweep), "invalid_arguments");
    expect_code(sky_sweep_start(sweep, 0), "invalid_arguments");

    expect_code(sky_sweep_create(engine, plan, SKY_COUNT(plan), &sweep), "");
    expect_code(sky_sweep_wait(sweep, 0), "invalid_state");
    expect_code(sky_sweep_play(sweep, 5, &run), "invalid_arguments");
    expect_code(sky_sweep_play(sweep, 2, &run), "");
    expect_code(sky_sweep_add(sweep, &run), "invalid_arguments");
    expect_code(sky_sweep_add(sweep, &(SkySweepRun){0}), "invalid_arguments");
    expect_code(sky_sweep_start(sweep, -1), "invalid_arguments");
    expect_code(sky_sweep_start(sweep, 2), "");
    expect_code(sky_sweep_open(sweep, NULL, NULL, 0), "invalid_state");
    sky_sweep_destroy(sweep);
    sky_engine_destroy(engine);
}

#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(results_that_are_cut_at_any_byte_resume),
        IN_A_FOLDER(a_sweep_that_fills_the_disk_resumes),
        IN_A_FOLDER(a_sweep_that_runs_out_of_memory_keeps_its_rows),
        IN_A_FOLDER(a_pack_plays_elsewhere_what_the_workers_play_here),
        IN_A_FOLDER(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
