#include "support/test.h"

#include <stdio.h>

#include "base/random.h"
#include "value/collection.h"
#include "value/convert.h"

static sky_value from_text(sky_heap *heap, const char *text, bool stored)
{
    sky_arena arena = {0};
    sky_error err;
    sky_value value = {0};
    sky_json *json = sky_json_parse(&arena, sky_str_of(text), &err);
    assert_ok(json, &err);
    assert_true((stored ? sky_value_store_json : sky_value_from_json)(heap, json, &value));
    sky_arena_free(&arena);
    return value;
}

static void assert_json(sky_value value, const char *expected)
{
    sky_arena arena = {0};
    sky_buf out = {0};
    sky_json_write(&out, sky_value_to_json(&arena, value));
    assert_string_equal(out.data, expected);
    sky_buf_free(&out);
    sky_arena_free(&arena);
}

static void finish(sky_heap *heap)
{
    assert_int_equal(heap->used, 0);
    sky_heap_free(heap);
}

static void a_var_is_read_by_its_shape_and_gives_its_own_json_back(void **state)
{
    (void)state;
    static const struct {
        const char *json;
        sky_kind kind;
    } cases[] = {
        {"[0.123456789012,2,3]", SKY_VECTOR},
        {"[1,2,3,4]", SKY_COLOR},
        {"\"#0F0\"", SKY_COLOR},
        {"[1,2]", SKY_LIST},
        {"\"#0g0\"", SKY_STRING},
        {"{\"$entity\":7}", SKY_ENTITY},
        {"{\"$entity\":\"7\"}", SKY_MAP},
        {"12345678901234567891", SKY_NUMBER},
    };
    sky_heap heap = {0};
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        sky_value var = from_text(&heap, cases[i].json, true);
        assert_int_equal(sky_var_reading(var).kind, cases[i].kind);
        assert_json(var, cases[i].json);
        sky_release(&heap, var);
    }
    finish(&heap);
}

static void a_write_copies_only_what_is_shared(void **state)
{
    (void)state;
    sky_heap heap = {0};
    sky_value original = from_text(&heap, "[\"abc\",{\"k\":[]}]", false), other = sky_retain(original);
    assert_int_equal(sky_value_size(original), 16 + 3 + 16 + 16 + 1);
    assert_int_equal(sky_value_depth(original), 3);

    assert_true(sky_make_unique(&heap, &other) && sky_list_insert(&heap, other.list, 0, sky_number(1)));
    assert_json(original, "[\"abc\",{\"k\":[]}]");
    assert_json(other, "[1,\"abc\",{\"k\":[]}]");
    const sky_list *before = other.list;
    assert_true(sky_make_unique(&heap, &other) && other.list == before);
    sky_release(&heap, original);
    sky_release(&heap, other);
    finish(&heap);
}

static sky_string *key_for(sky_heap *heap, uint32_t number, bool interned)
{
    char text[16];
    snprintf(text, sizeof text, "%03u", number);
    return (interned ? sky_string_intern : sky_string_new)(heap, sky_str_of(text));
}

/* The map grows and shrinks in waves, to cross the size at which it gets an index, both ways. */
static void a_map_keeps_insertion_order_through_random_changes(void **state)
{
    (void)state;
    enum { KEYS = 100 };
    uint32_t order[KEYS], count = 0;
    sky_heap heap = {0};
    sky_value map = from_text(&heap, "{}", false);
    sky_random random = sky_random_seeded(5);
    for (uint32_t round = 0; round < 20000; round++) {
        uint32_t chosen = sky_random_next(&random) % KEYS, place = 0;
        while (place < count && order[place] != chosen)
            place++;
        sky_string *key = key_for(&heap, chosen, round % 2);
        if (sky_random_next(&random) % 40 < (round / 1000 % 2 ? 1 : 30)) {
            assert_true(sky_map_set(&heap, map.map, key, sky_number(chosen)));
            order[place] = chosen;
            count += place == count;
        } else {
            assert_int_equal(sky_map_remove(&heap, map.map, key), place < count);
            if (place < count)
                memmove(&order[place], &order[place + 1], (--count - place) * sizeof *order);
        }
        sky_string_release(&heap, key);

        uint32_t seen = 0;
        SKY_TABLE_EACH(slot, &map.map->table)
            assert_true(seen < count && map.map->table.values[slot].number == order[seen++]);
        assert_true(seen == count && sky_value_size(map) == count * (SKY_ITEM_SIZE + 3));
    }
    sky_release(&heap, map);
    finish(&heap);
}

static void an_interned_string_is_one_object_until_its_last_release(void **state)
{
    (void)state;
    sky_heap heap = {0};
    sky_string *first = key_for(&heap, 1, true), *second = key_for(&heap, 1, true);
    assert_ptr_equal(first, second);
    sky_string_release(&heap, first);
    assert_ptr_equal(sky_string_find_interned(&heap, sky_str_of("001")), second);
    sky_string_release(&heap, second);
    assert_null(sky_string_find_interned(&heap, sky_str_of("001")));
    finish(&heap);
}

static void a_heap_at_its_limit_refuses_and_loses_nothing(void **state)
{
    (void)state;
    sky_arena arena = {0};
    sky_error err;
    const sky_json *json = sky_json_parse(&arena, sky_str_of("{\"a\":[\"text\",\"#fff\",{\"b\":[]}]}"), &err);
    bool made = false;
    for (size_t limit = 16; !made; limit += 16) {
        sky_heap heap = {.limit = limit};
        sky_value value = {0};
        made = sky_value_store_json(&heap, json, &value);
        assert_true(heap.used <= limit);
        sky_release(&heap, value);
        finish(&heap);
    }
    sky_arena_free(&arena);
}

static void json_stops_growing_in_an_arena_that_is_huge(void **state)
{
    (void)state;
    sky_heap heap = {0};
    sky_arena arena = {.total = (size_t)3 << 30};
    sky_value list = from_text(&heap, "[1]", false);
    assert_true(!sky_value_to_json(&arena, list) && arena.failed);
    sky_release(&heap, list);
    finish(&heap);
}

static uint64_t hash_of(sky_value value)
{
    sky_hasher hasher = {0};
    sky_value_hash(&hasher, value);
    return sky_hash_finish(&hasher);
}

static void every_nan_hashes_alike_and_kinds_do_not(void **state)
{
    (void)state;
    assert_int_equal(hash_of(sky_number(NAN)), hash_of(sky_number(-NAN)));
    assert_int_not_equal(hash_of(sky_number(1)), hash_of(sky_bool(true)));
    assert_int_equal(hash_of(sky_entity_reference(3, 0)), hash_of(sky_entity_reference(3, 9)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_var_is_read_by_its_shape_and_gives_its_own_json_back),
        cmocka_unit_test(a_write_copies_only_what_is_shared),
        cmocka_unit_test(a_map_keeps_insertion_order_through_random_changes),
        cmocka_unit_test(an_interned_string_is_one_object_until_its_last_release),
        cmocka_unit_test(a_heap_at_its_limit_refuses_and_loses_nothing),
        cmocka_unit_test(json_stops_growing_in_an_arena_that_is_huge),
        cmocka_unit_test(every_nan_hashes_alike_and_kinds_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
