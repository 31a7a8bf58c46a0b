/* wander_reference. tests/python/guide_test.py runs its examples. */
#include "bench.h"

#include "wander/host.h"
#include "wander/vocabulary.h"

/* Asks about a topic, and returns the entry whose `key` has this value. */
static const sky_json *entry_for(bench *b, const char *topic, const char *key, const char *value)
{
    call_tool(b, "wander_reference", "{'topic': '%s'}", topic);
    SKY_JSON_EACH(entry, result_at(b, "entries"))
        if (sky_str_is(sky_json_str(sky_json_get(entry, key)), value))
            return entry;
    fail_msg("the topic %s has no entry whose %s is %s", topic, key, value);
    return NULL;
}

static void the_guide_is_whole_in_one_result_and_names_every_builtin(void **state)
{
    bench *b = *state;
    call_tool(b, "wander_reference", "{}");
    assert_true(sky_str_equal(sky_str_trim(sky_json_str(result_at(b, "text"))), sky_str_of(b->result.text)));
    const sky_builtin_group *group;
    for (size_t index = 0; (group = sky_sim_builtins(b->workspace->sim, index)); index++) {
        for (size_t i = 0; i < group->count; i++) {
            sky_buf call = {0};
            sky_buf_printf(&call, "%s%s(", group->builtins[i].receiver ? "." : " ", group->builtins[i].name);
            assert_says(b, call.data);
            sky_buf_free(&call);
        }
    }
}

static void every_word_of_the_language_is_a_topic(void **state)
{
    bench *b = *state;
    const sky_wander_host *host = sky_sim_language(b->workspace->sim);
    for (const sky_builtin_group *const *group = host->library; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            const char *name = (*group)->builtins[i].name;
            entry_for(b, name, "name", name);
            entry_for(b, (*group)->title, "name", name);
        }
    }
    for (const sky_keyword *keyword = sky_keywords; keyword->name; keyword++)
        entry_for(b, keyword->name, "keyword", keyword->name);
    for (const sky_trigger_word *trigger = sky_trigger_words; trigger->name; trigger++)
        entry_for(b, trigger->name, "trigger", trigger->name);
    for (const sky_named_value *value = sky_named_values; value->name; value++)
        entry_for(b, value->name, "value", value->name);
    for (const sky_type_name *type = sky_type_names; type->name; type++)
        entry_for(b, type->name, "type", type->name);
    for (const sky_property *property = host->properties; property->name; property++)
        entry_for(b, property->name, "property", property->name);
    for (size_t i = 0; i < b->workspace->components->count; i++)
        entry_for(b, b->workspace->components->defs[i]->name, "component",
                  b->workspace->components->defs[i]->name);
}

static void a_builtin_comes_with_its_signature_in_parts(void **state)
{
    bench *b = *state;
    call_tool(b, "wander_reference", "{'topic': ' SORT_BY '}");
    assert_says(b, "list.sort_by(key: string, descending?: bool) -> list");
    assert_result(b, "entries.0.params",
                  "[{'name':'key','type':'string'},{'name':'descending','type':'bool','optional':true}]");
    assert_result(b, "entries.0.receiver", "'list'");
    assert_result(b, "entries.0.mutates", "true");
}

static void a_topic_may_be_written_as_in_code(void **state)
{
    bench *b = *state;
    entry_for(b, "on key `w`", "trigger", "key");
    entry_for(b, "go to", "topic", "states");
    entry_for(b, "clamp(x.y, 0, 1)", "name", "clamp");
    entry_for(b, "list.push", "name", "push");
    entry_for(b, "self.light.range", "component", "light");
    assert_says(b, "| `range` |");
    entry_for(b, "vector", "name", "cross");
    entry_for(b, "string", "name", "slice");
}

static void a_miss_says_what_to_ask(void **state)
{
    bench *b = *state;
    refuse(b, "not_found", "wander_reference", "{'topic': 'smothstep()'}");
    assert_says(b, "did you mean \"smoothstep\"?");
    refuse(b, "not_found", "wander_reference", "{'topic': 'vehicle.mass'}");
    assert_says(b, "does not have that component");
    static const char *const nonsense[] = {"qqqqqqqq", ".", "(", "on .", "..(("};
    for (size_t i = 0; i < SKY_COUNT(nonsense); i++)
        refuse(b, "not_found", "wander_reference", "{'topic': '%s'}", nonsense[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BENCH_TEST(the_guide_is_whole_in_one_result_and_names_every_builtin),
        BENCH_TEST(every_word_of_the_language_is_a_topic),
        BENCH_TEST(a_builtin_comes_with_its_signature_in_parts),
        BENCH_TEST(a_topic_may_be_written_as_in_code),
        BENCH_TEST(a_miss_says_what_to_ask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
