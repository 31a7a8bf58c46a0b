/* What every unit test includes: cmocka, and the helpers that tests of all layers share. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buf.h"
#include "base/error.h"

/* Stops the test with the error's own words when `call` returns false or NULL. */
#define assert_ok(call, err) \
    do { \
        if (!(call)) { \
            fail_msg("%s: [%s] %s", #call, sky_error_name((err)->code), (err)->message); \
            __builtin_unreachable(); \
        } \
    } while (0)

void assert_contains(const char *text, const char *part);

/* The number of calls of malloc, calloc and realloc that the engine has made so far. */
size_t test_allocation_count(void);

/* Makes the nth allocation from now fail, once. Counts from 1. */
void test_fail_allocation(size_t nth);

/* Withdraws the failure, and tells whether it had already struck. */
bool test_allocation_failed(void);

/* Fills the disk at the nth write, sync, rename, link or new folder from now. That call fails, or for a write
 * is cut short, and the later ones fail too. Counts from 1. */
void test_fill_disk(size_t nth);

/* Makes room again, and tells whether the disk had filled. */
bool test_disk_filled(void);

/* The syncs that any thread has finished so far, and a failure for the next. */
size_t test_sync_count(void);
void test_fail_next_sync(void);

/* cmocka fixtures that make an empty temporary folder, give its path as the state, and remove it. */
int test_folder_setup(void **state);
int test_folder_teardown(void **state);

/* Removes all that is in a folder. 0 on success. */
int test_empty_folder(const char *folder);

/* Writes FOLDER/NAME, making folders as needed. */
void test_write_file(const char *folder, const char *name, const char *text);
