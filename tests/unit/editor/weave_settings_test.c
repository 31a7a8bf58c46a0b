/* What the environment means. Addresses here are only read: nothing starts a request. */
#include "editor/weave/dialect.h"
#include "model_rig.h"

static int setup(void **state)
{
    model_clear_environment();
    setenv("SKYWALKER_WEAVE_PROVIDER", "anthropic", 1);
    setenv("SKYWALKER_WEAVE_MODEL", "some-model", 1);
    *state = calloc(1, sizeof(sky_arena));
    return *state ? 0 : -1;
}

static int teardown(void **state)
{
    sky_arena_free(*state);
    free(*state);
    return 0;
}

static sky_weave_settings settings_for(sky_arena *arena, const char *provider, const char *url)
{
    setenv("SKYWALKER_WEAVE_PROVIDER", provider, 1);
    setenv("SKYWALKER_WEAVE_URL", url, 1);
    sky_weave_settings settings;
    sky_error err;
    assert_ok(sky_weave_settings_read(&settings, arena, &err), &err);
    return settings;
}

static void assert_shown(sky_arena *arena, const char *part)
{
    sky_buf text = {0};
    sky_json_write(&text, sky_weave_settings_json(arena));
    assert_contains(text.data, part);
    assert_null(strstr(text.data, "secret"));
    sky_buf_free(&text);
}

static void the_settings_are_shown_without_the_key(void **state)
{
    setenv("ANTHROPIC_API_KEY", "secret", 1);
    setenv("SKYWALKER_WEAVE_NAME", "Ada", 1);
    assert_shown(*state, "{\"configured\":true,\"actor\":\"agent:Ada\",\"provider\":\"anthropic\","
                         "\"model\":\"some-model\",\"host\":\"api.anthropic.com\"}");
    model_clear_environment();
    assert_shown(*state, "{\"configured\":false,\"actor\":\"agent:Weaver\",\"problem\":\"no model is set up");
}

static void base_urls_lead_to_the_endpoint(void **state)
{
    const char *cases[][3] = {
        {"anthropic", "", "https://api.anthropic.com/v1/messages"},
        {"anthropic", "https://a.example/proxy/", "https://a.example/proxy/v1/messages"},
        {"anthropic", "https://a.example/v1", "https://a.example/v1/messages"},
        {"anthropic", "https://a.example/v1/messages", "https://a.example/v1/messages"},
        {" OpenAI\r\n", "", "https://api.openai.com/v1/chat/completions"},
        {"openai", "http://localhost:11434", "http://localhost:11434/v1/chat/completions"},
        {"openai", "https://a.example/v2/openai/ ", "https://a.example/v2/openai/chat/completions"},
        {"openai", "https://a.example/chat/completions", "https://a.example/chat/completions"},
    };
    setenv("SKYWALKER_WEAVE_KEY", "secret", 1);
    for (size_t i = 0; i < SKY_COUNT(cases); i++)
        assert_string_equal(settings_for(*state, cases[i][0], cases[i][1]).url, cases[i][2]);

    sky_weave_settings openai = settings_for(*state, "openai", "");
    assert_string_equal(sky_conversation_begin(&openai, *state, sky_str_of("")).limit_field,
                        "max_completion_tokens");
}

static void a_providers_key_goes_to_no_other_host(void **state)
{
    setenv("ANTHROPIC_API_KEY", "first", 1);
    setenv("OPENAI_API_KEY", "second\n", 1);
    assert_string_equal(settings_for(*state, "anthropic", "").key, "first");
    assert_string_equal(settings_for(*state, "openai", "https://api.openai.com/v1").key, "second");
    assert_string_equal(settings_for(*state, "openai", "http://localhost:8000").key, "second");
    assert_string_equal(settings_for(*state, "openai", "https://api.openai.com.example").key, "");
    assert_string_equal(settings_for(*state, "openai", "https://api.anthropic.com").key, "");
    assert_string_equal(settings_for(*state, "openai", "http://a.example").key, "");
    setenv("SKYWALKER_WEAVE_KEY", "own", 1);
    assert_string_equal(settings_for(*state, "openai", "").key, "own");
    assert_string_equal(settings_for(*state, "openai", "https://a.example").key, "own");
}

static void each_mistake_is_named(void **state)
{
    const char *cases[][3] = {
        {"SKYWALKER_WEAVE_PROVIDER", "", "no model is set up"},
        {"SKYWALKER_WEAVE_PROVIDER", "secret", "neither anthropic nor openai"},
        {"SKYWALKER_WEAVE_MODEL", " ", "names no model"},
        {"SKYWALKER_WEAVE_NAME", "two\nlines", "one line"},
        {"SKYWALKER_WEAVE_MAX_TOKENS", "8k", "whole number"},
        {"SKYWALKER_WEAVE_URL", "localhost:11434", "must start with http"},
        {"SKYWALKER_WEAVE_URL", "https://me:secret@a.example", "password"},
        {"SKYWALKER_WEAVE_URL", "https://a.example?key=secret", "query"},
        {"SKYWALKER_WEAVE_URL", "http://api.anthropic.com", "unencrypted"},
        {"SKYWALKER_WEAVE_KEY", "secret\r\nX-More: 1", "no key has"},
        {"ANTHROPIC_API_KEY", "", "needs a key"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        model_clear_environment();
        setenv("SKYWALKER_WEAVE_PROVIDER", "anthropic", 1);
        setenv("SKYWALKER_WEAVE_MODEL", "some-model", 1);
        setenv("ANTHROPIC_API_KEY", "secret", 1);
        setenv(cases[i][0], cases[i][1], 1);
        assert_shown(*state, "\"configured\":false");
        assert_shown(*state, cases[i][2]);
    }
    setenv("SKYWALKER_WEAVE_KEY", "secret", 1);
    setenv("SKYWALKER_WEAVE_URL", "http://a.example", 1);
    assert_shown(*state, "the key would travel to a.example unencrypted");
}

static void the_key_is_hidden_also_when_cut(void **state)
{
    sky_weave_settings settings = {.key = MODEL_KEY};
    sky_str text = sky_str_of(MODEL_KEY MODEL_KEY ", sk-test-012345... sk- " MODEL_KEY);
    assert_string_equal(sky_hide_key(&settings, *state, text).data, "[key][key], [key]... sk- [key]");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_settings_are_shown_without_the_key), TEST(base_urls_lead_to_the_endpoint),
        TEST(a_providers_key_goes_to_no_other_host),  TEST(each_mistake_is_named),
        TEST(the_key_is_hidden_also_when_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
