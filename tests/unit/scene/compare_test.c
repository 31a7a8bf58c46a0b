#include "fixture.h"

#include "base/random.h"
#include "scene/compare/compare.h"

static sky_scene_text scene_of(fixture *f, const char *entities)
{
    return (sky_scene_text){"side.sky.json", quoted(f, document_with(f, entities))};
}

static sky_comparison comparison_on(fixture *f)
{
    return (sky_comparison){&f->heap, &sky_core_components, &f->arena};
}

static const char *keep(fixture *f, sky_buf *text)
{
    const char *kept = sky_arena_text(&f->arena, sky_buf_str(text));
    sky_buf_free(text);
    return kept;
}

static const char *diff(fixture *f, sky_scene_text before, sky_scene_text after)
{
    sky_comparison comparison = comparison_on(f);
    assert_ok(sky_scene_diff(&comparison, before, after, &f->err), &f->err);
    return keep(f, &comparison.text);
}

/* Merges, checks the result unless `expected` is NULL, and returns what the merge said. */
static const char *merge(fixture *f, const char *base, const char *ours, const char *theirs,
                         const char *expected, size_t conflicts)
{
    sky_comparison comparison = comparison_on(f);
    sky_buf merged = {0};
    sky_scene_text result = scene_of(f, ours);
    assert_ok(sky_scene_merge(&comparison, scene_of(f, base), result, scene_of(f, theirs), &merged, &f->err),
              &f->err);
    const char *said = keep(f, &comparison.text), *text = keep(f, &merged);
    if (!expected)
        return said;
    if (comparison.findings->size != conflicts)
        fail_msg("expected %zu conflicts: %s", conflicts, said);
    result.bytes = *text ? sky_str_of(text) : result.bytes;
    assert_string_equal(diff(f, scene_of(f, expected), result), "");
    return said;
}

static void a_diff_ignores_defaults_and_spelling(void **state)
{
    fixture *f = *state;
    assert_string_equal(
        diff(f, scene_of(f, "{'name': 'A', 'components': {'mesh': {'color': '#F00'}}}"),
             scene_of(
                 f,
                 "{'components': {'transform': {'scale': 1}, 'mesh': {'color': [1, 0, 0], 'mesh': 'cube'}},"
                 " 'id': 1, 'name': 'A', 'tags': []}")),
        "");
}

static void a_diff_names_each_entity_and_field(void **state)
{
    fixture *f = *state;
    const char *before =
        "{'id': 1, 'name': 'Mill', 'tags': ['old'], 'components': {'light': {}, 'plugin': {'n': 1}},"
        " 'behaviors': [{'name': 'Turn', 'source': 'on tick\\nlog 1\\nend'}]}, {'id': 2, 'name': 'Gone'}, "
        "{'id': 3}";
    const char *after =
        "{'id': 3}, {'id': 1, 'name': 'Mill', 'components': {'light': {'range': 4}, 'plugin': {'n': 2}},"
        " 'behaviors': [{'name': 'Turn', 'source': 'on tick\\nlog 2\\nend'}]}, {'id': 4, 'name': 'New'}";
    assert_string_equal(
        diff(f, scene_of(f, before), scene_of(f, after)),
        "~ scene\n    entities: in another order\n"
        "- #2 Gone\n"
        "~ #1 Mill\n    tags.old: removed \"old\"\n    light.range: 10 -> 4\n    plugin.n: 1 -> 2\n"
        "    behaviors.Turn.source, line 2: \"log 1\" -> \"log 2\"\n"
        "+ #4 New\n");
}

static void tags_vars_behaviors_and_unknown_data_merge_by_key(void **state)
{
    merge(*state,
          "{'tags': ['a', 'b'], 'vars': {'m': {'x': 1, 'y': 1}}, 'behaviors': [{'name': 'Old'}], 'notes': "
          "{'p': 1}}",
          "{'tags': ['a', 'c'], 'vars': {'m': {'x': 2, 'y': 1}}, 'notes': {'p': 1, 'q': 2}}",
          "{'tags': ['a', 'b', 'd'], 'vars': {'m': {'x': 1, 'y': 3}}, 'behaviors': [{'name': 'Old'}, "
          "{'name': 'New'}], 'notes': {'p': 5}}",
          "{'tags': ['a', 'c', 'd'], 'vars': {'m': {'x': 2, 'y': 3}}, 'behaviors': [{'name': 'New'}], "
          "'notes': {'p': 5, 'q': 2}}",
          0);
}

static void a_behavior_by_path_goes_by_its_name_too(void **state)
{
    fixture *f = *state;
    const char *own = "{'behaviors': [{'name': 'B', 'source': 'var a = 1'}]}",
               *shared = "{'behaviors': [{'name': 'B', 'path': 'a.wander'}]}";
    assert_contains(
        diff(f, scene_of(f, shared), scene_of(f, "{'behaviors': [{'name': 'B', 'path': 'b.wander'}]}")),
        "behaviors.B.path: \"a.wander\" -> \"b.wander\"");
    merge(f, own, "{'behaviors': [{'name': 'B', 'intent': 'Hum.', 'source': 'var a = 1'}]}", shared,
          "{'behaviors': [{'name': 'B', 'intent': 'Hum.', 'path': 'a.wander'}]}", 0);
    merge(f, own, shared, "{'behaviors': [{'name': 'B', 'source': 'var a = 2'}]}",
          "{'behaviors': [{'name': 'B', 'source': 'var a = 2', 'path': 'a.wander'}]}", 1);
    merge(f, "{}", shared, own, shared, 1);
}

static void a_conflict_keeps_ours_and_merges_the_rest(void **state)
{
    const char *text = merge(
        *state, "{'name': 'Pump', 'vars': {'a': 1, 'b': 1}}", "{'name': 'Pump', 'vars': {'a': 2, 'b': 1}}",
        "{'name': 'Pump', 'vars': {'a': 3, 'b': 4}}", "{'name': 'Pump', 'vars': {'a': 2, 'b': 4}}", 1);
    assert_string_equal(text, "conflict: #1 Pump, vars.a: ours has 2 and theirs has 3; ours was kept\n");
}

static void a_change_outlives_a_deletion(void **state)
{
    const char *changed = "{'id': 1, 'vars': {'a': 1}}";
    assert_contains(merge(*state, "{'id': 1}", "", changed, changed, 1), "ours deleted it");
    assert_contains(merge(*state, "{'id': 1}", changed, "", changed, 1), "theirs deleted it");
}

static void deleted_ancestors_of_a_new_entity_come_back(void **state)
{
    const char *base = "{'id': 1}, {'id': 2, 'parent': 1}, {'id': 3}",
               *theirs = "{'id': 1}, {'id': 2, 'parent': 1}, {'id': 3}, {'id': 4, 'parent': 2}";
    merge(*state, base, "", theirs, "{'id': 4, 'parent': 2}, {'id': 2, 'parent': 1}, {'id': 1}", 2);
}

static void a_merged_cycle_is_named_and_broken(void **state)
{
    const char *ours = "{'name': 'Hen', 'parent': 2}, {'name': 'Egg'}";
    assert_contains(merge(*state, "{'name': 'Hen'}, {'name': 'Egg'}", ours,
                          "{'name': 'Hen'}, {'name': 'Egg', 'parent': 1}", ours, 1),
                    "#2 Egg, parent: theirs put it under Hen, which makes a cycle");
}

static void colliding_additions_are_renumbered_with_all_that_names_them(void **state)
{
    const char *ours =
        "{'id': 1, 'name': 'A'}, {'id': 2, 'name': 'Ours'}, {'id': 3, 'name': 'Part', 'parent': 2}";
    const char *theirs =
        "{'id': 1, 'name': 'A', 'vars': {'l': [{'$entity': 2}], 'm': {'id': 2, 'name': 'x'}}},"
        "{'id': 3, 'name': 'Part', 'parent': 2}, {'id': 2, 'name': 'Theirs', 'components': {'rope': {'to': "
        "{'id': 3, 'name': 'Part'}}}}";
    const char *expected =
        "{'id': 1, 'name': 'A', 'vars': {'l': [{'$entity': 4}], 'm': {'id': 2, 'name': 'x'}}},"
        "{'id': 2, 'name': 'Ours'}, {'id': 3, 'name': 'Part', 'parent': 2}, {'id': 5, 'name': 'Part', "
        "'parent': 4},"
        "{'id': 4, 'name': 'Theirs', 'components': {'rope': {'to': {'id': 5, 'name': 'Part'}}}}";
    assert_contains(merge(*state, "{'id': 1, 'name': 'A'}", ours, theirs, expected, 0),
                    "their #2 Theirs is now #4");
}

static void the_same_addition_on_both_sides_is_one_entity(void **state)
{
    merge(*state, "", "{'name': 'Picked'}, {'name': 'Ours'}",
          "{'name': 'Picked'}, {'name': 'Theirs', 'parent': 1}",
          "{'name': 'Picked'}, {'name': 'Ours'}, {'name': 'Theirs', 'parent': 1}", 0);
}

static void prefab_members_are_renumbered_and_overrides_merge(void **state)
{
#define INSTANCE(id, member, overrides) \
    "{'id': " #id ", 'name': 'I', 'prefab': {'source': 'p.prefab.json', 'ids': {'2': " #member \
    "}, 'overrides': [" overrides "]}}"
#define RANGE "{'pid': 2, 'property': 'light.range', 'value': 3}"
#define SIZE "{'pid': 2, 'property': 'light.size', 'value': 1}"
    merge(*state, INSTANCE(1, 2, ""), INSTANCE(1, 2, RANGE) ", {'id': 3}, {'id': 4}",
          INSTANCE(1, 2, SIZE) "," INSTANCE(3, 4, "") ", {'id': 5, 'parent': 4}",
          INSTANCE(1, 2, RANGE "," SIZE) ", {'id': 3}, {'id': 4}," INSTANCE(6, 7,
                                                                            "") ", {'id': 5, 'parent': 7}",
          0);
}

#define MAST(block) "{'id': 1, 'name': 'Mast', 'prefab': {'source': 'mast.prefab.json', " block "}}"
#define BOTH_MEMBERS "'ids': {'2': 2, '3': 3}"
#define WITHOUT_LAMP "'ids': {'2': 2}, 'removed': [3]"
#define LAMP_OVERRIDE(property, value) \
    ", 'overrides': [{'pid': 3, 'node': 'Lamp', 'property': '" property "', 'value': " value "}]"
#define UNPACKED_MAST "{'id': 1, 'name': 'Mast'}, {'id': 2, 'parent': 1}, {'id': 3, 'parent': 1}"

static void merge_both_ways(fixture *f, const char *base, const char *loser, const char *winner)
{
    merge(f, base, loser, winner, winner, 1);
    merge(f, base, winner, loser, winner, 1);
}

static void a_change_outlives_the_deletion_of_a_member_or_its_component(void **state)
{
    const char *base = MAST(BOTH_MEMBERS), *changed = MAST(BOTH_MEMBERS LAMP_OVERRIDE("light.range", "2"));
    merge_both_ways(*state, base, MAST(WITHOUT_LAMP), changed);
    merge_both_ways(*state, base, MAST(BOTH_MEMBERS LAMP_OVERRIDE("light", "null")), changed);
    merge_both_ways(*state, base, MAST(WITHOUT_LAMP), MAST(BOTH_MEMBERS) ", {'id': 4, 'parent': 3}");
    merge(*state, changed, MAST(WITHOUT_LAMP), changed, MAST(WITHOUT_LAMP), 0);
}

static void ours_stays_when_a_member_on_one_side_is_a_record_on_the_other(void **state)
{
    const char *mast = MAST(BOTH_MEMBERS), *changed = MAST(BOTH_MEMBERS LAMP_OVERRIDE("light.range", "2")),
               *moved_out = MAST(WITHOUT_LAMP) ", {'id': 3}";
    const char *cases[][3] = {
        {mast, UNPACKED_MAST, changed},
        {mast, moved_out, changed},
        {mast,
         MAST("'ids': {}, 'removed': [2]") ", {'id': 2, 'prefab': {'source': 'arm.prefab.json', 'ids': {'2': "
                                           "3}}}",
         changed},
        {mast, moved_out, MAST(WITHOUT_LAMP)},
        {UNPACKED_MAST, mast, "{'id': 1, 'name': 'Mast'}, {'id': 2, 'parent': 1}"},
        {UNPACKED_MAST, mast, "{'id': 1, 'name': 'Mast'}, {'id': 2, 'parent': 1}, {'id': 3}"},
    };
    for (size_t i = 0; i < SKY_COUNT(cases); i++) {
        merge(*state, cases[i][0], cases[i][1], cases[i][2], cases[i][1], 1);
        merge(*state, cases[i][0], cases[i][2], cases[i][1], cases[i][2], 1);
        merge(*state, cases[i][0], cases[i][0], cases[i][1], cases[i][1], 0);
    }
}

static void a_member_that_both_sides_gained_is_one_entity(void **state)
{
    merge(*state, MAST("'ids': {'2': 2}"), MAST(BOTH_MEMBERS),
          MAST("'ids': {'2': 2, '3': 4}") ", {'id': 3, 'name': 'Flag', 'parent': 4}",
          MAST(BOTH_MEMBERS) ", {'id': 5, 'name': 'Flag', 'parent': 3}", 0);
}

static void the_side_that_changed_the_order_decides_it(void **state)
{
    const char *base = "{'id': 1}, {'id': 2}, {'id': 3}", *turned = "{'id': 3}, {'id': 2}, {'id': 1}";
    merge(*state, base, "{'id': 1}, {'id': 2}, {'id': 9}, {'id': 3}", turned,
          "{'id': 3}, {'id': 2}, {'id': 9}, {'id': 1}", 0);
    merge(*state, base, turned, "{'id': 2}, {'id': 1}, {'id': 3}", turned, 1);
}

/* Entities of a small forest, each changed, moved or deleted at random. */
static const char *random_side(sky_arena *arena, sky_random *random, unsigned restlessness)
{
    enum { COUNT = 8 };
    const char *text = "";
    unsigned order[COUNT], placed = 0;
    for (unsigned i = 0; i < COUNT; i++)
        order[i] = i + 1;
    for (unsigned i = 0; restlessness && i < COUNT; i += 3) {
        unsigned other = sky_random_next(random) % COUNT, moved = order[i];
        order[i] = order[other];
        order[other] = moved;
    }
    for (unsigned i = 0; i < COUNT; i++) {
        bool changes = sky_random_next(random) % 10 < restlessness;
        if ((changes && sky_random_next(random) % 3 == 0) || (!restlessness && i >= COUNT - 2))
            continue;
        unsigned parent = changes && placed ? order[sky_random_next(random) % placed] : 0;
        text = sky_arena_printf(arena, "%s{'id': %u, 'parent': %u, 'vars': {'n': %u}},", text, order[i],
                                parent, changes ? sky_random_next(random) % 3 : 0);
        order[placed++] = order[i];
    }
    return text;
}

static void any_merge_loads_and_a_one_sided_one_is_that_side(void **state)
{
    fixture *f = *state;
    sky_random random = sky_random_seeded(11);
    for (int round = 0; round < 60; round++) {
        const char *base = random_side(&f->arena, &random, 0);
        const char *ours = random_side(&f->arena, &random, 6), *theirs = random_side(&f->arena, &random, 6);
        merge(f, base, base, theirs, theirs, 0);
        merge(f, base, ours, base, ours, 0);
        merge(f, base, ours, ours, ours, 0);

        assert_null(strstr(merge(f, base, ours, theirs, NULL, 0), "would not load"));
    }
}

static void a_failed_allocation_is_only_ever_an_error(void **state)
{
    fixture *f = *state;
    sky_scene_text base = scene_of(f, "{'id': 1}, {'id': 2}"),
                   ours = scene_of(f, "{'id': 2}, {'id': 3, 'tags': ['a']}");
    sky_scene_text theirs = scene_of(f, "{'id': 1}, {'id': 2}, {'id': 3, 'parent': 1}");
    bool struck = true;
    for (size_t nth = 1; struck; nth++) {
        sky_arena arena = {0};
        sky_buf merged = {0};
        sky_comparison comparison = {&f->heap, &sky_core_components, &arena};
        test_fail_allocation(nth);
        bool ok = sky_scene_merge(&comparison, base, ours, theirs, &merged, &f->err);
        struck = test_allocation_failed();
        assert_true(ok ? comparison.findings->size == 1 && merged.size > 0
                       : f->err.code == SKY_ERR_OUT_OF_MEMORY);
        sky_buf_free(&merged);
        sky_buf_free(&comparison.text);
        sky_arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_diff_ignores_defaults_and_spelling),
        SCENE_TEST(a_diff_names_each_entity_and_field),
        SCENE_TEST(tags_vars_behaviors_and_unknown_data_merge_by_key),
        SCENE_TEST(a_behavior_by_path_goes_by_its_name_too),
        SCENE_TEST(a_conflict_keeps_ours_and_merges_the_rest),
        SCENE_TEST(a_change_outlives_a_deletion),
        SCENE_TEST(deleted_ancestors_of_a_new_entity_come_back),
        SCENE_TEST(a_merged_cycle_is_named_and_broken),
        SCENE_TEST(colliding_additions_are_renumbered_with_all_that_names_them),
        SCENE_TEST(the_same_addition_on_both_sides_is_one_entity),
        SCENE_TEST(prefab_members_are_renumbered_and_overrides_merge),
        SCENE_TEST(a_change_outlives_the_deletion_of_a_member_or_its_component),
        SCENE_TEST(ours_stays_when_a_member_on_one_side_is_a_record_on_the_other),
        SCENE_TEST(a_member_that_both_sides_gained_is_one_entity),
        SCENE_TEST(the_side_that_changed_the_order_decides_it),
        SCENE_TEST(any_merge_loads_and_a_one_sided_one_is_that_side),
        SCENE_TEST(a_failed_allocation_is_only_ever_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
