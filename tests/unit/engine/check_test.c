/* Checking files when memory or the disk runs out. tests/python/check_test.py has the ordinary cases. */
#include <skywalker/host.h>

#include "base/file.h"
#include "support/test.h"

static const char untidy[] = "var n=1", tidy[] = "var n = 1\n";

/* Formats a fresh a.wander with the nth allocation or write failing, and tells whether it came to that. */
static bool rewrite_with_fault(const char *folder, void (*arm)(size_t), bool (*disarm)(void), size_t nth)
{
    sky_buf path = {0}, text = {0};
    sky_error err;
    sky_buf_printf(&path, "%s/a.wander", folder);
    test_write_file(folder, "a.wander", untidy);
    SkyEngine *engine = sky_engine_create(folder);

    arm(nth);
    const SkyReply *reply = sky_check_scripts(engine, path.data, SKY_CHECK_REWRITE | SKY_CHECK_DISASSEMBLE);
    bool struck = disarm();

    assert_ok(sky_file_read(path.data, 100, &text, &err), &err);
    assert_true(strcmp(text.data, tidy) == 0 || (reply->failed && strcmp(text.data, untidy) == 0));
    assert_true(struck || !reply->failed);
    sky_reply_free(reply);
    sky_engine_destroy(engine);
    sky_buf_free(&text);
    sky_buf_free(&path);
    return struck;
}

static void a_rewritten_file_is_the_old_one_or_the_new_one(void **state)
{
    for (size_t nth = 1; rewrite_with_fault(*state, test_fail_allocation, test_allocation_failed, nth);)
        nth++;
    for (size_t nth = 1; rewrite_with_fault(*state, test_fill_disk, test_disk_filled, nth);)
        nth++;
}

static void a_lack_of_memory_never_passes_a_broken_scene(void **state)
{
    sky_buf path = {0};
    sky_buf_printf(&path, "%s/A.JSON", (const char *)*state);
    test_write_file(*state, "m.wander", "const A = B");
    test_write_file(*state, "A.JSON", "{\"entities\": [{\"behaviors\": [{\"source\": \"use 'm'\"}]}]}");
    SkyEngine *engine = sky_engine_create(*state);
    for (size_t nth = 1, struck = true; struck; nth++) {
        test_fail_allocation(nth);
        const SkyReply *reply = sky_check_scripts(engine, path.data, SKY_SHOW_SOURCE);
        struck = test_allocation_failed();
        assert_true(reply->failed);
        if (!struck)
            assert_contains(reply->text, "1 | const A = B");
        sky_reply_free(reply);
    }
    sky_engine_destroy(engine);
    sky_buf_free(&path);
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, test_folder_setup, test_folder_teardown)
    const struct CMUnitTest tests[] = {
        TEST(a_rewritten_file_is_the_old_one_or_the_new_one),
        TEST(a_lack_of_memory_never_passes_a_broken_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
