#include "support/test.h"

#include "base/arena.h"
#include "base/array.h"
#include "base/index.h"
#include "base/random.h"

static void an_index_agrees_with_an_array_through_puts_and_removals(void **state)
{
    (void)state;
    enum { KEYS = 300 };
    bool present[KEYS] = {0};
    sky_index index = {0};
    sky_random random = sky_random_seeded(3);
    for (int round = 0; round < 5000; round++) {
        uint32_t chosen = sky_random_next(&random) % KEYS;
        present[chosen] = sky_random_next(&random) % 2;
        if (present[chosen])
            assert_true(sky_index_put(&index, chosen + 1, &present[chosen]));
        else
            sky_index_remove(&index, chosen + 1);

        size_t count = 0;
        for (uint32_t key = 0; key < KEYS; key++) {
            assert_ptr_equal(sky_index_get(&index, key + 1), present[key] ? &present[key] : NULL);
            count += present[key];
        }
        assert_int_equal(index.count, count);
    }
    sky_index_free(&index);
}

static void a_failed_buffer_keeps_its_text_and_ignores_more(void **state)
{
    (void)state;
    sky_buf buf = {0};
    sky_buf_puts(&buf, "kept");
    test_fail_allocation(1);
    sky_buf_printf(&buf, "%500s", "long");
    sky_buf_puts(&buf, "short");
    assert_true(test_allocation_failed() && buf.failed);
    assert_string_equal(buf.data, "kept");
    assert_null(sky_buf_take(&buf));
}

static void a_failed_push_leaves_the_array_as_it_was(void **state)
{
    (void)state;
    SKY_ARRAY(int) numbers = {0};
    assert_true(sky_array_push(&numbers, 7));
    test_fail_allocation(1);
    assert_false(sky_array_push(&numbers, 8));
    assert_true(test_allocation_failed() && numbers.count == 1 && numbers.items[0] == 7);
    sky_array_free(&numbers);
}

static void a_reset_arena_gives_zeroed_memory_without_allocating(void **state)
{
    (void)state;
    sky_arena arena = {0};
    assert_string_equal(sky_arena_printf(&arena, "%d apples", 3), "3 apples");
    sky_arena_reset(&arena);
    size_t before = test_allocation_count();
    assert_string_equal(sky_arena_alloc(&arena, 100), "");
    assert_int_equal(test_allocation_count(), before);
    sky_arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_agrees_with_an_array_through_puts_and_removals),
        cmocka_unit_test(a_failed_buffer_keeps_its_text_and_ignores_more),
        cmocka_unit_test(a_failed_push_leaves_the_array_as_it_was),
        cmocka_unit_test(a_reset_arena_gives_zeroed_memory_without_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
