/* No message here repeats a variable's value, which may be a key in the wrong place. */
#include "editor/weave/settings.h"

#include "base/number.h"
#include "base/utf8.h"
#include "editor/weave/weave.h"
#include "http/url.h"

enum { DEFAULT_TOKENS = 16000, MOST_TOKENS = 1000000, LONGEST_NAME = 64, TELLING_KEY_BYTES = 12 };

static const struct provider {
    const char *name, *host, *endpoint, *key_variable;
} providers[] = {
    [SKY_PROVIDER_ANTHROPIC] = {"anthropic", "api.anthropic.com", "/messages", "ANTHROPIC_API_KEY"},
    [SKY_PROVIDER_OPENAI] = {"openai", "api.openai.com", "/chat/completions", "OPENAI_API_KEY"},
};

#define fail_because(err, ...) sky_error_set(err, SKY_ERR_NOT_CONFIGURED, __VA_ARGS__)

static sky_str variable(const char *name)
{
    return sky_str_trim(sky_str_of(getenv(name)));
}

static bool is_one_line(sky_str text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] < ' ')
            return false;
    return sky_utf8_valid_size(text) == text.size;
}

static bool read_actor(sky_weave_settings *settings, sky_arena *arena, sky_error *err)
{
    sky_str name = variable("SKYWALKER_WEAVE_NAME");
    if (name.size > LONGEST_NAME || !is_one_line(name)) {
        fail_because(err, "SKYWALKER_WEAVE_NAME is not one line of at most %d bytes", LONGEST_NAME);
        return sky_hint(err, "it is the name that the history shows, such as Weaver");
    }
    if (name.size > 0)
        settings->actor = sky_arena_printf(arena, "agent:%.*s", SKY_STR_ARG(name));
    return true;
}

static bool read_provider(sky_weave_settings *settings, sky_error *err)
{
    sky_str name = variable("SKYWALKER_WEAVE_PROVIDER");
    for (size_t i = 0; i < SKY_COUNT(providers); i++) {
        if (sky_str_equal_ignoring_case(name, sky_str_of(providers[i].name))) {
            settings->provider = (sky_provider)i;
            settings->provider_name = providers[i].name;
            return true;
        }
    }
    fail_because(err, "%s",
                 name.size ? "SKYWALKER_WEAVE_PROVIDER is neither anthropic nor openai"
                           : "no model is set up for Weave");
    return sky_hint(err,
                    "start the editor with SKYWALKER_WEAVE_PROVIDER set to anthropic or openai (also for "
                    "compatible servers), and SKYWALKER_WEAVE_MODEL to the model's name");
}

static bool read_model(sky_weave_settings *settings, sky_arena *arena, sky_error *err)
{
    sky_str model = variable("SKYWALKER_WEAVE_MODEL"), limit = variable("SKYWALKER_WEAVE_MAX_TOKENS");
    if (model.size == 0 || !is_one_line(model)) {
        fail_because(err, "SKYWALKER_WEAVE_MODEL names no model");
        return sky_hint(err, "set it to a name from the provider's list of models");
    }
    settings->model = sky_arena_text(arena, model);
    uint64_t tokens = DEFAULT_TOKENS;
    if (limit.size > 0 && (!sky_parse_uint64(limit, &tokens) || tokens == 0 || tokens > MOST_TOKENS)) {
        fail_because(err, "SKYWALKER_WEAVE_MAX_TOKENS is not a whole number from 1 to %d", MOST_TOKENS);
        return sky_hint(err, "without it a reply may take %d tokens", DEFAULT_TOKENS);
    }
    settings->max_tokens = (unsigned)tokens;
    return true;
}

/* Anthropic's base URLs are written without /v1 and OpenAI's with it. People also give the whole endpoint. */
static const char *endpoint_of(sky_provider provider, const sky_url *url, sky_arena *arena)
{
    const char *endpoint = providers[provider].endpoint;
    sky_str path = url->rest;
    while (sky_str_ends_with(path, sky_str_of("/")))
        path.size--;
    bool is_whole = sky_str_ends_with(path, sky_str_of(endpoint));
    bool lacks_version = provider == SKY_PROVIDER_OPENAI
                             ? path.size == 0
                             : !is_whole && !sky_str_ends_with(path, sky_str_of("/v1"));
    return sky_arena_printf(arena, "%s://%.*s%.*s%s%s", url->is_secure ? "https" : "http",
                            SKY_STR_ARG(url->authority), SKY_STR_ARG(path), lacks_version ? "/v1" : "",
                            is_whole ? "" : endpoint);
}

static bool read_url(sky_weave_settings *settings, sky_url *url, sky_arena *arena, sky_error *err)
{
    sky_str official = sky_str_of(providers[settings->provider].host),
            given = variable("SKYWALKER_WEAVE_URL");
    *url = (sky_url){.is_secure = true, .authority = official, .host = official, .rest = sky_str_of("")};
    bool ok = given.size == 0 || sky_url_parse(given, url, err);
    if (ok && strpbrk(url->rest.data, "?#"))
        ok = sky_fail(err, SKY_ERR_INVALID_VALUE, "the address must not have a query or a fragment");
    if (!ok) {
        err->code = SKY_ERR_NOT_CONFIGURED;
        sky_error_prefix(err, "SKYWALKER_WEAVE_URL: ");
        return sky_hint(err, "give the server's base URL, such as http://localhost:11434/v1");
    }
    settings->is_official = sky_str_equal_ignoring_case(url->host, official);
    settings->host = sky_arena_text(arena, url->authority);
    settings->url = endpoint_of(settings->provider, url, arena);
    return true;
}

static bool fits_a_header(sky_str key)
{
    for (size_t i = 0; i < key.size; i++)
        if (key.data[i] <= ' ' || key.data[i] >= 0x7f)
            return false;
    return true;
}

/* The provider's own variable was set for the provider, so no other company's server gets it. */
static bool read_key(sky_weave_settings *settings, const sky_url *url, sky_arena *arena, sky_error *err)
{
    const char *name = "SKYWALKER_WEAVE_KEY", *usual = providers[settings->provider].key_variable;
    if (variable(name).size == 0 && (settings->is_official || url->is_loopback))
        name = usual;
    sky_str key = variable(name);
    if (key.size == 0 && settings->is_official) {
        fail_because(err, "%s needs a key", settings->host);
        return sky_hint(err, "set SKYWALKER_WEAVE_KEY or %s", usual);
    }
    if (!fits_a_header(key)) {
        fail_because(err, "%s holds a space or a character that no key has", name);
        return sky_hint(err, "copy the key again");
    }
    if (key.size > 0 && !url->is_secure && !url->is_loopback) {
        fail_because(err, "the key would travel to %s unencrypted", settings->host);
        return sky_hint(err, "use https in SKYWALKER_WEAVE_URL, or a tunnel to localhost, or unset %s", name);
    }
    settings->key = sky_arena_text(arena, key);
    return true;
}

bool sky_weave_settings_read(sky_weave_settings *settings, sky_arena *arena, sky_error *err)
{
    *settings = (sky_weave_settings){.actor = "agent:Weaver"};
    sky_url url;
    bool ok = read_actor(settings, arena, err) && read_provider(settings, err) &&
              read_model(settings, arena, err) && read_url(settings, &url, arena, err) &&
              read_key(settings, &url, arena, err);
    return arena->failed ? sky_fail_memory(err) : ok;
}

static void add_text(sky_arena *arena, sky_json *json, const char *key, const char *text)
{
    if (text)
        sky_json_add(json, key, sky_json_text(arena, text));
}

sky_json *sky_weave_settings_json(sky_arena *arena)
{
    sky_arena own = {0}; /* keeps the key out of the caller's */
    sky_weave_settings settings;
    sky_error problem;
    bool configured = sky_weave_settings_read(&settings, &own, &problem);
    sky_json *json = sky_json_object(arena);
    sky_json_add(json, "configured", sky_json_bool(arena, configured));
    add_text(arena, json, "actor", settings.actor);
    add_text(arena, json, "provider", settings.provider_name);
    add_text(arena, json, "model", settings.model);
    add_text(arena, json, "host", settings.host);
    add_text(arena, json, "problem", configured ? NULL : problem.message);
    add_text(arena, json, "hint", configured ? NULL : problem.hint);
    arena->failed |= own.failed;
    sky_arena_free(&own);
    return json;
}

/* It goes by the key's start, because a server may cut what it repeats. */
sky_str sky_hide_key(const sky_weave_settings *settings, sky_arena *arena, sky_str text)
{
    sky_str key = sky_str_of(settings->key),
            start = sky_str_slice(key, 0, SKY_MIN(key.size, TELLING_KEY_BYTES));
    sky_buf hidden = {0};
    size_t from = 0;
    for (size_t at; key.size > 0 && (at = sky_str_find(text, start, from)) != SKY_NOT_FOUND;) {
        sky_buf_append(&hidden, sky_str_slice(text, from, at));
        sky_buf_puts(&hidden, "[key]");
        for (from = at; from < text.size && from - at < key.size && text.data[from] == key.data[from - at];)
            from++;
    }
    sky_buf_append(&hidden, sky_str_slice(text, from, text.size));
    sky_str copy = {sky_arena_text(arena, sky_buf_str(&hidden)), hidden.size};
    arena->failed |= hidden.failed;
    sky_buf_free(&hidden);
    return arena->failed ? sky_str_of("") : copy;
}
