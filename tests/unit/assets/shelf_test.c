/* The shelf lets go of what a scene no longer needs. */
#include "assets/shelf.h"
#include "support/test.h"

static int held, trims;

static bool load(void *made, sky_loading *loading, sky_error *err)
{
    (void)err;
    *(uint64_t *)made = loading->serial;
    held++;
    return true;
}

static void unload(void *made)
{
    (void)made;
    held--;
}

static void count_trim(void *made)
{
    (void)made;
    trims++;
}

static uint64_t serial_of(const sky_project *project, const char *name)
{
    static const sky_loader loader = {sizeof(uint64_t), 100, load, unload};
    sky_error err;
    const uint64_t *serial = sky_shelf_get(project, &loader, sky_str_of(name), &err);
    assert_ok(serial, &err);
    return *serial;
}

static void a_trim_drops_only_what_was_not_asked_for(void **state)
{
    static const sky_loader locker = {1, .trim = count_trim};
    sky_project project;
    sky_error err;
    test_write_file(*state, "used", "1");
    test_write_file(*state, "idle", "2");
    assert_ok(sky_project_open(&project, *state, &err), &err);
    const void *block = sky_shelf_locker(&project, &locker);
    const uint64_t used = serial_of(&project, "used"), idle = serial_of(&project, "idle");

    sky_shelf_trim(&project);
    assert_int_equal(held, 2);
    assert_int_equal(serial_of(&project, "used"), used);
    sky_shelf_trim(&project);
    assert_int_equal(held, 1);
    assert_int_equal(serial_of(&project, "used"), used);
    assert_int_not_equal(serial_of(&project, "idle"), idle);
    assert_ptr_equal(sky_shelf_locker(&project, &locker), block);
    assert_int_equal(trims, 2);
    sky_project_close(&project);
    assert_int_equal(held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_trim_drops_only_what_was_not_asked_for, test_folder_setup,
                                        test_folder_teardown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
