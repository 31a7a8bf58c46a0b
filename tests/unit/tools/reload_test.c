/* Code that changes under a running play. */
#include <stdio.h>

#include "bench.h"

/* It waits with a list and a string in its locals, for the sanitizer to miss if they leak. */
#define OLD \
    "var n = 0 on start let held = [\"of {self}\"] n += 1 log 'old' wait frames 3 log held[0] end " \
    "state S on exit log 'exit' end end"
#define NEW "var n = 50 var added = n + 1 on start log \"new {n} {added}\" end"

static void save(const bench *b, const char *name, const char *text)
{
    test_write_file(b->folder, name, text);
}

static void delete_file(const bench *b, const char *name)
{
    sky_buf path = {0};
    sky_buf_printf(&path, "%s/%s", b->folder, name);
    assert_int_equal(remove(path.data), 0);
    sky_buf_free(&path);
}

/* Steps, and checks each message: a log line's text, or an error's file and code. */
static void step(bench *b, int ticks, const char *expected)
{
    call_tool(b, "sim_control", "{'action': 'step', 'ticks': %d}", ticks);
    sky_buf heard = {0};
    SKY_JSON_EACH(message, result_at(b, "messages")) {
        const sky_json *code = sky_json_get(message, "code");
        if (code)
            sky_buf_printf(&heard, "%s %s;", sky_json_str(sky_json_get(message, "file")).data, code->string);
        else
            sky_buf_printf(&heard, "%s;", sky_json_get(message, "text")->string);
    }
    assert_string_equal(sky_buf_str(&heard).data, expected);
    sky_buf_free(&heard);
}

static void start_two(bench *b)
{
    save(b, "a.wander", OLD);
    load_scene(b, "{'name': 'A', 'behaviors': [{'name': 'B', 'path': 'a.wander'}]},"
                  "{'name': 'Z', 'behaviors': [{'name': 'B', 'path': 'a.wander'}]}");
    step(b, 1, "old;old;");
    assert_result(b, "messages.0.file", "'a.wander'");
    assert_null(result_at(b, "changedFiles"));
}

static void a_new_text_restarts_its_waiting_scripts_with_their_vars(void **state)
{
    bench *b = *state;
    start_two(b);
    save(b, "a.wander", OLD);
    step(b, 1, "");
    save(b, "a.wander", NEW);
    step(b, 9, "new 1 2;new 1 2;");
    assert_result(b, "changedFiles", "['a.wander']");
    step(b, 1, "");
    assert_null(result_at(b, "changedFiles"));

    const sky_edition *reload = sky_sim_edition(b->workspace->sim, 2); /* after input.json */
    assert_int_equal(reload->frame, 2);
    assert_string_equal(sky_string_text(reload->text), NEW);
    assert_null(sky_sim_edition(b->workspace->sim, 3));
}

static void a_bad_save_is_told_once_and_disturbs_nothing(void **state)
{
    bench *b = *state;
    start_two(b);
    save(b, "a.wander", "on start log nope end");
    step(b, 1, "a.wander unknown_name;");
    assert_says(b, "goes on running");
    delete_file(b, "a.wander");
    step(b, 1, "a.wander not_found;");
    call_tool(b, "entity_duplicate", "{'entity': 'A'}");
    step(b, 1, "of A;of Z;old;");
    save(b, "a.wander", OLD);
    step(b, 1, "");
}

static void a_script_starts_once_its_file_is_mended(void **state)
{
    bench *b = *state;
    load_scene(b, "{'behaviors': [{'path': 'a.wander'}]}");
    step(b, 2, "a.wander not_found;");
    step(b, 2, "");
    save(b, "a.wander", "use 'kit' on start log kit.N end");
    step(b, 2, "a.wander unknown_module;");
    save(b, "kit.wander", "const N = 4");
    step(b, 2, "4;");
}

static void a_module_restarts_only_those_who_use_it(void **state)
{
    bench *b = *state;
    save(b, "kit.wander", "use 'deep' const N = deep.N");
    save(b, "deep.wander", "const N = 1");
    load_scene(
        b,
        "{'behaviors': [{'source': 'use `kit` on start log kit.N end'}, {'source': 'on start log 0 end'}]}");
    step(b, 1, "1;0;");
    call_tool(b, "file_write", "{'path': 'deep.wander', 'text': 'const N = 2'}");
    step(b, 1, "2;");
    save(b, "deep.wander", "const N = (");
    call_tool(b, "wander_check", "{'source': 'use `kit`'}");
    assert_result(b, "ok", "false");
    step(b, 1, "deep.wander unexpected_end;");
}

static void ticks_alone_do_not_look_at_the_disk(void **state)
{
    bench *b = *state;
    start_two(b);
    save(b, "a.wander", NEW);
    call_tool(b, "entity_duplicate", "{'entity': 'A'}");
    sky_error err;
    assert_ok(sky_workspace_tick(b->workspace, 1, false, &err), &err);
    call_tool(b, "logs", "{'limit': 1}");
    assert_result(b, "messages.0.entity", "3");
    assert_result(b, "messages.0.text", "'old'");
}

static void a_spawned_prefab_runs_its_file(void **state)
{
    bench *b = *state;
    save(b, "bee.wander", "on start log 'buzz' end");
    load_scene(b, "{'name': 'Bee', 'behaviors': [{'path': 'bee.wander'}]},"
                  "{'behaviors': [{'source': 'on start spawn(`prefab:bee.prefab.json`) end'}]}");
    call_tool(b, "prefab_create", "{'entity': 'Bee', 'path': 'bee.prefab.json'}");
    call_tool(b, "entity_delete", "{'entity': 'Bee'}");
    step(b, 2, "buzz;");
    save(b, "bee.wander", "on start log 'hum' end");
    step(b, 1, "hum;");
}

static void a_waiting_script_can_be_disabled_replaced_or_removed(void **state)
{
    bench *b = *state;
    start_two(b);
    call_tool(b, "behavior_set", "{'entity': 'A', 'name': 'B', 'enabled': false}");
    call_tool(b, "behavior_remove", "{'entity': 'Z', 'name': 'B'}");
    step(b, 5, "");
    save(b, "a.wander", NEW);
    step(b, 1, "");
    call_tool(b, "behavior_set", "{'entity': 'A', 'name': 'B', 'enabled': true}");
    step(b, 5, "new 1 2;");
}

static void edits_that_leave_the_code_leave_the_wait(void **state)
{
    bench *b = *state;
    start_two(b);
    call_tool(b, "behavior_set", "{'entity': 'A', 'name': 'B', 'path': 'a.wander', 'spec': {'notes': 1}}");
    refuse(b, "batch_failed", "batch",
           "{'operations': [{'tool': 'behavior_remove', 'args': {'entity': 'Z', 'name': 'B'}},"
           " {'tool': 'file_write', 'args': {'path': 'a.wander', 'text': ''}}, {'tool': 'entity_get'}]}");
    step(b, 5, "of A;of Z;");
}

static uint64_t hash_with_module(bench *b, const char *text)
{
    save(b, "kit.wander", text);
    load_scene(b, "{'behaviors': [{'path': 'a.wander'}]}");
    step(b, 1, "");
    return sky_sim_hash(b->workspace->sim);
}

static void the_hash_covers_code_that_has_yet_to_run(void **state)
{
    bench *b = *state;
    save(b, "a.wander", "use 'kit' on click log kit.N end");
    uint64_t first = hash_with_module(b, "const N = 1");
    assert_int_not_equal(hash_with_module(b, "const N = 2"), first);
    assert_int_equal(hash_with_module(b, "const N = 1"), first);
    save(b, "a.wander", "use 'kit' on click log -kit.N end");
    assert_int_not_equal(hash_with_module(b, "const N = 1"), first);
}

static void a_reload_survives_any_failed_allocation(void **state)
{
    bench *b = *state;
    size_t nth = 0;
    for (bool struck = true; struck;) {
        bench_restart(b, NULL);
        save(b, "a.wander", OLD);
        save(b, "kit.wander", "const N = 7");
        load_scene(b, "{'behaviors': [{'path': 'a.wander'}, {'path': 'gone.wander'}]}");
        step(b, 1, "gone.wander not_found;old;");
        save(b, "a.wander", "use 'kit' var n = 0 on tick n = kit.N end");

        sky_error err;
        test_fail_allocation(++nth);
        bool ok = sky_sim_refresh_sources(b->workspace->sim, &err) &&
                  sky_workspace_tick(b->workspace, 1, false, &err);
        struck = test_allocation_failed();
        assert_true(ok || (struck && err.code == SKY_ERR_OUT_OF_MEMORY));
        step(b, 5, "");
        call_tool(b, "entity_get", "{'entity': 1}");
        assert_result(b, "vars", "{'n':7}");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(a_new_text_restarts_its_waiting_scripts_with_their_vars),
        BENCH_TEST(a_bad_save_is_told_once_and_disturbs_nothing),
        BENCH_TEST(a_script_starts_once_its_file_is_mended),
        BENCH_TEST(a_module_restarts_only_those_who_use_it),
        BENCH_TEST(ticks_alone_do_not_look_at_the_disk),
        BENCH_TEST(a_spawned_prefab_runs_its_file),
        BENCH_TEST(a_waiting_script_can_be_disabled_replaced_or_removed),
        BENCH_TEST(edits_that_leave_the_code_leave_the_wait),
        BENCH_TEST(the_hash_covers_code_that_has_yet_to_run),
        BENCH_TEST(a_reload_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
