#include "editor/weave/review.h"

#include "tools/spec.h"
#include "tools/test_run.h"
#include "wander/program.h"

enum { MOST_SHOWN = 3 }; /* of one kind of fault, to a person; the model gets them all */

typedef struct review {
    const sky_errand *errand;
    const sky_proposal *draft;
    sky_weave_steps *steps;
    sky_buf *faults;
    sky_arena arena;
} review;

static const char *text_at(const sky_json *object, const char *key)
{
    return sky_json_str(sky_json_get(object, key)).data;
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* For both the model and the person. */
static void find_fault(review *r, size_t *count, const char *sentence)
{
    sky_buf_printf(r->faults, "%s\n", sentence);
    if ((*count)++ < MOST_SHOWN)
        sky_weave_tell(r->steps, SKY_WEAVE_FAIL, "%s", sentence);
}

static void report_errors(review *r, const sky_result *check)
{
    const sky_json *first = sky_json_first(sky_json_get(check->json, "diagnostics"));
    while (first && strcmp(text_at(first, "severity"), "error") != 0)
        first = first->next;
    unsigned errors = sky_test_number(check->json, "errors");
    sky_weave_tell(r->steps, SKY_WEAVE_FAIL, "The code has %u error%s. Line %u: %s", errors, plural(errors),
                   sky_test_number(first, "line"), text_at(first, "message"));
    sky_buf_printf(r->faults, "wander_check: %s\n", check->text);
}

/* The outline from wander_check lacks the tests that stand outside a behavior. */
static sky_json *test_names(review *r)
{
    sky_program *program = sky_sim_compile(r->errand->workspace->sim, r->draft->source);
    r->arena.failed |= !program;
    sky_json *names = sky_json_array(&r->arena);
    for (size_t i = 0; program && i < program->tests.count; i++)
        sky_json_push(names, sky_json_string(&r->arena, program->tests.items[i].declaration->name));
    sky_program_free(program);
    return names;
}

static void check_rules(review *r, const sky_json *names)
{
    sky_arena *arena = &r->arena;
    size_t count = 0;
    if (!r->draft->spec) {
        const char *problem = r->draft->spec_problem;
        find_fault(r, &count,
                   problem ? sky_arena_printf(arena, "The spec cannot be read: %s.", problem)
                           : "The reply has no spec in a json block.");
        return;
    }
    const sky_json *coverage = sky_spec_coverage(arena, r->draft->spec, names);
    SKY_JSON_EACH(rule, sky_json_get(coverage, "uncovered_rules"))
        find_fault(r, &count,
                   sky_arena_printf(arena, "The rule \"%s\" has no test.", sky_json_str(rule).data));
    SKY_JSON_EACH(missing, sky_json_get(coverage, "missing_tests"))
        find_fault(r, &count,
                   sky_arena_printf(arena, "The spec names the test \"%s\", which the code lacks.",
                                    text_at(missing, "test")));
    unsigned rules = sky_test_number(coverage, "rules");
    if (count == 0 && !arena->failed)
        sky_weave_tell(r->steps, SKY_WEAVE_PASS, "The spec has %u rule%s, and none lacks a test.", rules,
                       plural(rules));
}

static void report_tests(review *r, const sky_result *run)
{
    size_t count = 0;
    SKY_JSON_EACH(test, sky_json_get(run->json, "tests")) {
        const sky_json *failure = sky_json_first(sky_json_get(test, "failures"));
        const char *name = text_at(test, "name"), *detail = text_at(failure, "detail");
        if (failure && count++ < MOST_SHOWN)
            sky_weave_tell(r->steps, SKY_WEAVE_FAIL, "The test \"%s\" fails at line %u: %s%s%s", name,
                           sky_test_number(failure, "line"), text_at(failure, "message"), *detail ? ": " : "",
                           detail);
        if (!failure && sky_test_number(test, "expectations") == 0)
            find_fault(r, &count,
                       sky_arena_printf(&r->arena, "The test \"%s\" reaches no expect, so it proves nothing.",
                                        name));
    }
    unsigned passed = sky_test_number(run->json, "passed");
    if (sky_test_number(run->json, "failed") > 0)
        sky_buf_printf(r->faults, "wander_test: %s\n", run->text);
    else if (count == 0)
        sky_weave_tell(r->steps, SKY_WEAVE_PASS, "%u test%s passed.", passed, plural(passed));
}

/* Once the entity is gone, a plain cube stands in for it. */
static bool run_tests(review *r, sky_json *args, sky_error *err)
{
    const sky_errand *errand = r->errand;
    sky_json_add(args, "name", sky_json_string(&r->arena, errand->name));
    sky_json_add(args, "max_seconds", sky_json_uint(&r->arena, SKY_WEAVE_TEST_SECONDS));
    if (!sky_errand_loss(errand) && sky_scene_get(sky_workspace_scene(errand->workspace), errand->entity))
        sky_json_add(args, "entity", sky_json_uint(&r->arena, errand->entity));
    sky_result run;
    bool ok = sky_errand_call(errand, "wander_test", args, &r->arena, &run, err);
    if (ok)
        report_tests(r, &run);
    sky_result_free(&run);
    return ok;
}

/* Tests run even when the spec is wrong, so that one round can mend both. */
static bool review_compiled(review *r, sky_json *args, sky_error *err)
{
    sky_weave_tell(r->steps, SKY_WEAVE_PASS, "The code compiles.");
    const sky_json *names = test_names(r);
    if (r->arena.failed)
        return sky_fail_memory(err);
    check_rules(r, names);
    if (names->size <= SKY_MOST_WEAVE_TESTS)
        return names->size == 0 || run_tests(r, args, err);
    find_fault(r, &(size_t){0},
               sky_arena_printf(&r->arena, "The code has more than %d tests.", SKY_MOST_WEAVE_TESTS));
    return true;
}

bool sky_review_draft(const sky_errand *errand, const sky_proposal *draft, sky_weave_steps *steps,
                      sky_buf *faults, sky_error *err)
{
    review r = {errand, draft, steps, faults};
    sky_json *args = sky_json_object(&r.arena);
    sky_json_add(args, "source", sky_json_string(&r.arena, draft->source));
    sky_result check;
    bool ok = sky_errand_call(errand, "wander_check", args, &r.arena, &check, err);
    if (ok && sky_test_number(check.json, "errors") > 0)
        report_errors(&r, &check);
    else if (ok)
        ok = review_compiled(&r, args, err);
    if (r.arena.failed || faults->failed)
        ok = sky_fail_memory(err);
    sky_result_free(&check);
    sky_arena_free(&r.arena);
    return ok;
}
