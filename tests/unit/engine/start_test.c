/* New games, clients' files and schemas, without memory and on a full disk. tests/python has the rest. */
#include <skywalker/start.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/file.h"
#include "support/test.h"

static void a_new_game_is_whole_or_absent_on_a_full_disk(void **state)
{
    sky_arena arena = {0};
    const char *top = sky_arena_printf(&arena, "%s/games", (char *)*state);
    const char *folder = sky_arena_printf(&arena, "%s/moon", top);
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        test_fill_disk(nth);
        const SkyReply *reply = sky_new_game(folder);
        struck = test_disk_filled();
        assert_int_equal(reply->failed, struck);
        assert_int_equal(access(top, F_OK) != 0, struck);
        sky_reply_free(reply);
    }
    sky_arena_free(&arena);
}

static void a_new_game_survives_a_lack_of_memory(void **state)
{
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        assert_int_equal(test_empty_folder(*state), 0);
        test_fail_allocation(nth);
        const SkyReply *reply = sky_new_game(*state);
        struck = test_allocation_failed();
        assert_string_equal(reply->code, struck ? "out_of_memory" : "");
        sky_reply_free(reply);
    }
}

static char *read_file(const char *folder, const char *name)
{
    sky_buf path = {0}, text = {0};
    sky_error err;
    sky_buf_printf(&path, "%s/%s", folder, name);
    assert_ok(sky_file_read(path.data, SIZE_MAX, &text, &err), &err);
    sky_buf_free(&path);
    return sky_buf_take(&text);
}

static bool set_up(const char *client, const char *home)
{
    const SkyReply *reply =
        sky_setup_client(client, NULL, NULL, home, SKY_SETUP_GLOBAL | SKY_SETUP_NO_SKILLS);
    const bool ok = !reply->failed;
    sky_reply_free(reply);
    return ok;
}

static void expect_old_or_new(const char *home, const char *client, const char *name, const char *before)
{
    static void (*const strikes[])(size_t) = {test_fail_allocation, test_fill_disk};
    static bool (*const checks[])(void) = {test_allocation_failed, test_disk_filled};
    test_write_file(home, name, before);
    assert_true(set_up(client, home));
    char *after = read_file(home, name);
    for (size_t kind = 0; kind < SKY_COUNT(strikes); kind++) {
        bool struck = true;
        for (size_t nth = 1; struck; nth++) {
            test_write_file(home, name, before);
            strikes[kind](nth);
            const bool ok = set_up(client, home);
            struck = checks[kind]();
            char *found = read_file(home, name);
            assert_true(strcmp(found, after) == 0 || (!ok && strcmp(found, before) == 0));
            free(found);
        }
    }
    free(after);
}

static void a_configuration_is_the_old_or_the_new_whatever_fails(void **state)
{
    expect_old_or_new(
        *state, "claude", ".claude.json",
        "\xef\xbb\xbf{\"mcpServers\": {\"skywalker\": {\"args\": [\"mcp\", \"--structured\"]}}}");
    expect_old_or_new(*state, "codex", ".codex/config.toml",
                      "[mcp_servers.skywalker]\nargs = ['mcp', '--structured']\n");
}

static void an_unknown_client_is_refused(void **state)
{
    assert_false(set_up("emacs", *state));
    assert_false(set_up(NULL, *state));
}

static void a_schema_is_whole_or_null_without_memory(void **state)
{
    SkyEngine *engine = sky_engine_create(*state);
    assert_null(sky_reference(engine, "common.schema.json"));
    static const char *const pages[] = {"scene.schema.json", "sequence.schema.json", "game.schema.json"};
    for (size_t i = 0; i < SKY_COUNT(pages); i++) {
        char *whole = sky_reference(engine, pages[i]);
        bool struck = true;
        for (size_t nth = 1; struck; nth++) {
            test_fail_allocation(nth);
            char *page = sky_reference(engine, pages[i]);
            struck = test_allocation_failed();
            assert_true(page ? strcmp(page, whole) == 0 : struck);
            sky_string_free(page);
        }
        sky_string_free(whole);
    }
    sky_engine_destroy(engine);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, test_folder_setup, test_folder_teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_new_game_is_whole_or_absent_on_a_full_disk),
        IN_FOLDER(a_new_game_survives_a_lack_of_memory),
        IN_FOLDER(a_configuration_is_the_old_or_the_new_whatever_fails),
        IN_FOLDER(an_unknown_client_is_refused),
        IN_FOLDER(a_schema_is_whole_or_null_without_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
