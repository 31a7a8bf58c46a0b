#include "tools/spec.h"

#include "base/suggest.h"

static const sky_json *array_member(const sky_json *object, const char *key)
{
    const sky_json *member = sky_json_get(object, key);
    return sky_json_is(member, SKY_JSON_ARRAY) ? member : NULL;
}

static sky_str text_of(const sky_json *rule)
{
    return sky_json_str(rule->kind == SKY_JSON_OBJECT ? sky_json_get(rule, "text") : rule);
}

/* Checking */

enum { SLIP_DISTANCE = 1 };

static bool is_one_of(sky_str word, const char *const *words)
{
    while (*words && !sky_str_is(word, *words))
        words++;
    return *words;
}

/* `known` ends in NULL. Other keys are the author's own, unless they look like a slip. */
static void warn_of_near_misses(sky_call *call, const char *place, const sky_json *object,
                                const char *const *known)
{
    for (const char *const *key = known; *key; key++) {
        sky_suggestion slip = sky_suggest_start(sky_str_of(*key), SLIP_DISTANCE);
        SKY_JSON_EACH(member, object)
            sky_suggest_offer(&slip, sky_json_key(member));
        if (slip.best.data && !is_one_of(slip.best, known))
            sky_warn(call->warnings, place, "\"%s\" is kept but not read; did you mean \"%s\"?",
                     slip.best.data, *key);
    }
}

static bool is_list_of_strings(const sky_json *json)
{
    SKY_JSON_EACH(item, json)
        if (item->kind != SKY_JSON_STRING)
            return false;
    return json->kind == SKY_JSON_ARRAY;
}

static void check_rule(sky_call *call, const sky_json *rule, size_t index)
{
    const char *place = sky_arena_printf(call->arena, "spec.rules[%zu]", index);
    const sky_json *tests = sky_json_get(rule, "tests");
    if (rule->kind == SKY_JSON_OBJECT)
        warn_of_near_misses(call, place, rule, (const char *const[]){"text", "tests", NULL});
    if (text_of(rule).size == 0)
        sky_warn(call->warnings, place, "the rule has no text; write {\"text\": \"...\", \"tests\": [...]}");
    if (tests && !is_list_of_strings(tests))
        sky_warn(call->warnings, place, "tests should be an array of the names of test blocks");
}

void sky_spec_check(sky_call *call, const sky_json *spec)
{
    warn_of_near_misses(call, "spec", spec, (const char *const[]){"summary", "rules", "notes", NULL});
    const sky_json *rules = array_member(spec, "rules");
    if (!rules && sky_json_get(spec, "rules"))
        sky_warn(call->warnings, "spec", "rules should be an array, so none of them is counted");
    size_t index = 0;
    SKY_JSON_EACH(rule, rules)
        check_rule(call, rule, index++);
}

/* Coverage */

typedef struct test {
    sky_str name;
    bool has_rule;
} test;

typedef struct test_set {
    test *items; /* sorted, each name once */
    size_t count;
} test_set;

static int compare_tests(const void *a, const void *b)
{
    return sky_str_compare(((const test *)a)->name, ((const test *)b)->name);
}

static test_set gather_tests(sky_arena *arena, const sky_json *names)
{
    test *items = sky_json_first(names) ? sky_arena_array(arena, test, names->size) : NULL;
    if (!items)
        return (test_set){0};
    size_t total = 0, count = 1;
    SKY_JSON_EACH(name, names)
        items[total++] = (test){sky_json_str(name)};
    qsort(items, total, sizeof *items, compare_tests);
    for (size_t i = 1; i < total; i++)
        if (compare_tests(&items[i], &items[count - 1]) != 0)
            items[count++] = items[i];
    return (test_set){items, count};
}

/* Marks the tests that the rule names, lists those that do not exist, and tells whether any does. */
static bool match_rule(sky_arena *arena, const sky_json *rule, test_set tests, sky_json *missing)
{
    bool is_covered = false;
    SKY_JSON_EACH(name, array_member(rule, "tests")) {
        test key = {sky_json_str(name)};
        test *found = tests.count ? bsearch(&key, tests.items, tests.count, sizeof key, compare_tests) : NULL;
        if (found) {
            found->has_rule = is_covered = true;
        } else if (name->kind == SKY_JSON_STRING) {
            sky_json *entry = sky_json_push(missing, sky_json_object(arena));
            sky_json_add(entry, "rule", sky_json_string(arena, text_of(rule)));
            sky_json_add(entry, "test", sky_json_string(arena, key.name));
        }
    }
    return is_covered;
}

sky_json *sky_spec_coverage(sky_arena *arena, const sky_json *spec, const sky_json *tests)
{
    test_set set = gather_tests(arena, tests);
    sky_json *uncovered = sky_json_array(arena), *missing = sky_json_array(arena);
    size_t rules = 0, covered = 0;
    SKY_JSON_EACH(rule, array_member(spec, "rules")) {
        rules++;
        if (match_rule(arena, rule, set, missing))
            covered++;
        else
            sky_json_push(uncovered, sky_json_string(arena, text_of(rule)));
    }

    sky_json *coverage = sky_json_object(arena);
    sky_json_add(coverage, "rules", sky_json_uint(arena, rules));
    sky_json_add(coverage, "covered", sky_json_uint(arena, covered));
    sky_json_add(coverage, "uncovered_rules", uncovered);
    sky_json_add(coverage, "missing_tests", missing);
    sky_json *unclaimed = sky_json_add(coverage, "tests_without_rule", sky_json_array(arena));
    for (size_t i = 0; i < set.count; i++)
        if (!set.items[i].has_rule)
            sky_json_push(unclaimed, sky_json_string(arena, set.items[i].name));
    return coverage;
}
