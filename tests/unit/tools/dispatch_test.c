/* What the dispatcher does for every tool, seen through tools made for the purpose. */
#include "bench.h"

static bool echo(sky_call *call, sky_error *err)
{
    (void)err;
    call->json = sky_json_copy(call->arena, call->args);
    sky_say(call, "count %d, flag %d, mode %zu, %zu entities", (int)sky_arg_int(call, "count"),
            sky_arg_bool(call, "flag"), sky_arg_choice(call, "mode"), sky_arg_entities(call, "crowd").count);
    return true;
}

static bool ramble(sky_call *call, sky_error *err)
{
    (void)err;
    for (int64_t i = 0; i < sky_arg_int(call, "lines"); i++)
        sky_say(call, "%s", sky_arg_string(call, "line").data);
    return true;
}

/* Does one of everything that a failure has to take back. */
static bool meddle(sky_call *call, sky_error *err)
{
    call->png = sky_str_of("PNG");
    bool ok = sky_entity_create(call->scene, sky_str_of("Trace"), err) &&
              sky_call_write_file(call, sky_str_of("old.txt"), sky_str_of("replaced"), err) &&
              sky_call_write_file(call, sky_str_of("new.txt"), sky_str_of("made"), err) &&
              sky_call_write_file(call, sky_arg_string(call, "path"), sky_str_of("last"), err);
    return ok && (!sky_arg_bool(call, "fail") || sky_fail(err, SKY_ERR_UNSUPPORTED, "as asked"));
}

static const sky_param pair_params[] = {
    {"key", SKY_ARG_STRING, "A key.", .required = true},
    {"value", SKY_ARG_NUMBER, "A value."},
    {0},
};

static const sky_param echo_params[] = {
    {"text", SKY_ARG_STRING, "Text."},
    {"mode", SKY_ARG_STRING, "A mode.", SKY_CHOICES("slow", "quick")},
    {"count", SKY_ARG_INTEGER, "A count.", .fallback = 7, .min = 1, .max = 10},
    {"size", SKY_ARG_NUMBER, "A size."},
    {"flag", SKY_ARG_BOOL, "A flag.", .fallback = true},
    {"where", SKY_ARG_VEC3, "A place."},
    {"who", SKY_ARG_ENTITY, "An entity.", SKY_CHOICES("all")},
    {"crowd", SKY_ARG_ENTITY, "Entities.", .list = true},
    {"pairs", SKY_ARG_OBJECT, "Pairs.", .list = true, .members = pair_params},
    {"anything", SKY_ARG_ANY, "Anything."},
    {0},
};

static const sky_param ramble_params[] = {
    {"line", SKY_ARG_STRING, "What to say."},
    {"lines", SKY_ARG_INTEGER, "How often."},
    {0},
};

static const sky_param meddle_params[] = {
    {"path", SKY_ARG_STRING, "The last file to write.", .required = true},
    {"fail", SKY_ARG_BOOL, "Fail at the end."},
    {0},
};

static const sky_tool tools[] = {
    {"echo", "Echo", "Echoes.", "test", SKY_TOOL_UNLISTED, echo_params, .run = echo},
    {"ramble", "Ramble", "Rambles.", "test", SKY_TOOL_LONG_TEXT, ramble_params, .run = ramble},
    {"meddle", "Meddle", "Meddles.", "test", SKY_TOOL_EDITS, meddle_params, .run = meddle},
};

static const sky_tool_family family = {tools, SKY_COUNT(tools)};

static void assert_file(const bench *b, const char *name, const char *expected)
{
    char *text = project_file(b, name);
    assert_string_equal(text ? text : "(none)", expected);
    free(text);
}

static void missing_arguments_read_as_their_defaults(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    const char *const empties[] = {"",   " ",    "null",
                                   "{}", "'{}'", "{'count': null, 'mode': '', 'who': '', 'flag': ''}"};
    for (size_t i = 0; i < SKY_COUNT(empties); i++) {
        call_tool(b, "echo", "%s", empties[i]);
        assert_string_equal(b->result.text, "count 7, flag 1, mode 0, 0 entities");
        assert_result(b, "", "{}");
    }
}

static void values_may_arrive_inside_strings(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    call_tool(b, "echo",
              "{'count': '3', 'flag': 'false', 'where': '[1, `2`, 3]', 'text': '4', 'mode': 'quick'}");
    assert_result(b, "", "{'count':3,'flag':false,'where':[1,2,3],'text':'4','mode':'quick'}");
    assert_says(b, "count 3, flag 0, mode 1");
    call_tool(b, "echo", "{'pairs': ['{`key`: `a`}'], 'anything': '[1]'}");
    assert_result(b, "", "{'pairs':[{'key':'a'}],'anything':[1]}");
    call_tool(b, "echo", "{'anything': '5'}");
    assert_result(b, "anything", "'5'");
}

static void a_bad_argument_is_named_with_its_fault(void **state)
{
    bench *b = *state;
    static const char *const cases[][2] = {
        {"{'text': 1}", "text must be a string, not a number"},
        {"{'count': 1.5}", "count must be a whole number, not 1.5"},
        {"{'count': 1e30}", "count must be finite"},
        {"{'count': 'many'}", "count must be a whole number, not a string"},
        {"{'size': 1e39}", "size must be finite"},
        {"{'flag': 1}", "flag must be true or false"},
        {"{'where': [1, 2]}", "where must be three numbers, [x, y, z], but has 2"},
        {"{'where': 1}", "where must be three numbers"},
        {"{'where': [1, 1e39, 3]}", "where[1] must be finite"},
        {"{'who': true}", "who must be an entity's id or name"},
        {"{'crowd': 1}", "crowd must be an array"},
        {"{'pairs': [{'key': 'a'}, {}]}", "pairs[1].key is required"},
        {"{'pairs': [3]}", "pairs[0] must be an object"},
        {"{'pairs': [{'kee': 1}]}", "pairs[0].kee is not a known argument\nhint: did you mean \"key\"?"},
        {"{'mode': 'quik'}", "one of slow, quick, not \"quik\"\nhint: did you mean \"quick\"?"},
        {"{'something_else': 1}", "hint: it takes text, mode, count"},
        {"[1]", "the arguments must be an object"},
        {"{'count': ", "not JSON, at line 1"},
    };
    bench_restart(b, &family);
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, "invalid_arguments", "echo", "%s", cases[i][0]);
        assert_says(b, cases[i][1]);
    }
}

static void a_number_out_of_range_is_clamped_with_a_warning(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    call_tool(b, "echo", "{'count': 99}");
    assert_result(b, "", "{'count':10,'warnings':['count: 99 is out of range, so 10 is used']}");
    assert_says(b, "\nwarning: count: 99 is out of range");
}

static void entities_arrive_as_ids(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    load_scene(b, "{'id': 4, 'name': 'Oak'}, {'id': 9, 'name': 'Oak'}, {'id': 5, 'name': 'Pine'}");
    call_tool(b, "echo", "{'who': 'pine', 'crowd': [4, '9', '#5']}");
    assert_result(b, "", "{'who':5,'crowd':[4,9,5]}");
    call_tool(b, "echo", "{'who': 'all'}");
    assert_result(b, "who", "'all'");
    call_tool(b, "echo", "{'who': '0'}");
    assert_result(b, "who", "0");

    call_tool(b, "echo", "{'who': 'Oak'}");
    assert_result(b, "who", "4");
    assert_says(b, "#4 #9");
    refuse(b, "not_found", "echo", "{'crowd': [4, 'Pin']}");
    assert_says(b, "crowd[1]: ");
    assert_says(b, "did you mean \"Pine\"?");
    refuse(b, "not_found", "entity_get", "{'entity': 0}");
}

static void an_unknown_tool_gets_a_hint(void **state)
{
    bench *b = *state;
    refuse(b, "unknown_tool", "entity_craete", "{}");
    assert_says(b, "hint: did you mean 'entity_create'?");
    refuse(b, "unknown_tool", "make_some_coffee", "{}");
    assert_says(b, "hint: tool_help lists the tools");
    refuse(b, "unknown_tool", "caf\xe9", "{}");
    assert_says(b, "caf?");
}

static void long_text_is_cut_and_can_be_read_on(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    call_tool(b, "ramble", "{'line': 'ab', 'lines': 300}");
    assert_says(b, "ab\n[cut at byte 597 of 899; repeat the call with text_offset 597 to read on]");
    call_tool(b, "ramble", "{'line': 'ab', 'lines': 300, 'text_offset': 597}");
    assert_int_equal(strlen(b->result.text), 899 - 597);
    call_tool(b, "ramble", "{'line': 'ab', 'lines': 300, 'text_offset': 5000}");
    assert_string_equal(b->result.text, "");

    sky_buf snow = {0};
    for (int i = 0; i < 9000; i++)
        sky_buf_puts(&snow, "雪");
    for (int offset = 0; offset < 3; offset++) {
        call_tool(b, "ramble", "{'line': '%s', 'lines': 1, 'text_offset': %d}", snow.data, offset);
        assert_says(b, "of 27000");
    }
    sky_buf_free(&snow);
}

static void an_edit_lands_with_its_files(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    call_tool(b, "meddle", "{'path': 'deep/last.txt'}");
    assert_result(b, "revision", "1");
    assert_names(b, "Trace");
    assert_file(b, "deep/last.txt", "last");
    call_tool(b, "history", "{'action': 'list'}");
    assert_says(b, "Meddle (by tester)");
}

static void a_failure_takes_back_the_edit_and_the_files(void **state)
{
    bench *b = *state;
    static const char *const cases[][2] = {
        {"unsupported", "{'path': 'last.txt', 'fail': true}"},
        {"invalid_path", "{'path': '../last.txt'}"},
        {"invalid_path", "{'path': 'folder'}"},
    };
    bench_restart(b, &family);
    test_write_file(b->folder, "old.txt", "original");
    test_write_file(b->folder, "folder/inner.txt", "");
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        refuse(b, cases[i][0], "meddle", "%s", cases[i][1]);
        assert_int_equal(b->result.png.size, 0);
        assert_names(b, "");
        assert_file(b, "old.txt", "original");
        assert_file(b, "new.txt", "(none)");
        assert_int_equal(b->workspace->revision, 0);
    }
}

static void if_revision_lets_a_retry_apply_once(void **state)
{
    bench *b = *state;
    call_tool(b, "entity_create", "{'name': 'Sled', 'if_revision': 0}");
    refuse(b, "stale_revision", "entity_create", "{'name': 'Sled', 'if_revision': 0}");
    call_tool(b, "entity_update", "{'entity': 'Sled', 'name': 'Sled', 'if_revision': 1}");
    assert_result(b, "revision", "1");
    refuse(b, "stale_revision", "history", "{'action': 'undo', 'if_revision': 7}");
    refuse(b, "invalid_arguments", "entity_get", "{'entity': 1, 'if_revision': 1}");
    assert_names(b, "Sled");
}

static void the_envelope_holds_text_image_and_json(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    call_tool(b, "meddle", "{'path': 'last.txt'}");
    b->result.json = sky_result_envelope(&b->result, true);
    assert_result(b, "",
                  "{'content':[{'type':'text','text':'revision 1'},{'type':'image','data':'UE5H','mimeType':"
                  "'image/png'}],'isError':false,'structuredContent':{'revision':1}}");
    refuse(b, "unsupported", "meddle", "{'path': 'last.txt', 'fail': true}");
    b->result.json = sky_result_envelope(&b->result, false);
    assert_result(b, "",
                  "{'content':[{'type':'text','text':'error [unsupported]: as asked'}],'isError':true}");
}

static void an_unlisted_tool_is_found_and_called(void **state)
{
    bench *b = *state;
    bench_restart(b, &family);
    sky_arena arena = {0};
    const sky_registry *registry = &b->workspace->registry;
    assert_int_equal(sky_registry_list(registry, true, &arena)->size, registry->count);
    SKY_JSON_EACH(entry, sky_registry_list(registry, false, &arena))
        assert_string_not_equal(sky_json_get(entry, "name")->string, "echo");
    sky_arena_free(&arena);

    call_tool(b, "tool_help", "{'query': 'echo'}");
    assert_says(b, "| `count` | integer | A count. From 1 to 10. Default 7. |");
    call_tool(b, "tool_call", "{'tool': 'echo', 'args': {'count': 2}}");
    assert_result(b, "", "{'count':2}");
    call_tool(b, "tool_call", "{'tool': 'entity_create', 'args': '{`name`: `Relayed`}'}");
    assert_result(b, "revision", "1");
    refuse(b, "unknown_tool", "tool_call", "{'tool': 'ecko'}");
    refuse(b, "invalid_arguments", "tool_call", "{'tool': 'tool_call', 'args': {'tool': 'echo'}}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(missing_arguments_read_as_their_defaults),
        BENCH_TEST(values_may_arrive_inside_strings),
        BENCH_TEST(a_bad_argument_is_named_with_its_fault),
        BENCH_TEST(a_number_out_of_range_is_clamped_with_a_warning),
        BENCH_TEST(entities_arrive_as_ids),
        BENCH_TEST(an_unknown_tool_gets_a_hint),
        BENCH_TEST(long_text_is_cut_and_can_be_read_on),
        BENCH_TEST(an_edit_lands_with_its_files),
        BENCH_TEST(a_failure_takes_back_the_edit_and_the_files),
        BENCH_TEST(if_revision_lets_a_retry_apply_once),
        BENCH_TEST(the_envelope_holds_text_image_and_json),
        BENCH_TEST(an_unlisted_tool_is_found_and_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
