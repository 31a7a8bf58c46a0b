/* Running the tests of one source. */
#include "tools/test_run.h"

static sky_suite *add_suite(sky_test_run *run, const char *name, sky_diagnostic_list diagnostics)
{
    sky_arena *arena = run->arena;
    sky_suite *suite = sky_arena_new(arena, sky_suite);
    sky_diagnostic *kept = sky_arena_array(arena, sky_diagnostic, diagnostics.count + 1);
    if (!suite || !kept)
        return NULL;
    for (size_t i = 0; i < diagnostics.count; i++) {
        kept[i] = diagnostics.items[i];
        const char **texts[] = {&kept[i].message, &kept[i].hint, &kept[i].file};
        for (size_t j = 0; j < SKY_COUNT(texts); j++)
            *texts[j] = *texts[j] ? sky_arena_text(arena, sky_str_of(*texts[j])) : NULL;
    }
    diagnostics.items = kept;
    *suite = (sky_suite){
        .name = name, .source = sky_str_of(""), .diagnostics = diagnostics, .tests = sky_json_array(arena)};
    *(run->last ? &run->last->next : &run->suites) = suite;
    run->last = suite;
    run->broken += diagnostics.errors > 0;
    return suite;
}

bool sky_test_unreadable(sky_test_run *run, const char *name, const sky_error *problem)
{
    const sky_diagnostic diagnostic = {true, .code = sky_error_name(problem->code),
                                       .message = problem->message,
                                       .hint = problem->hint[0] ? problem->hint : NULL};
    return problem->code != SKY_ERR_OUT_OF_MEMORY &&
           add_suite(run, name, (sky_diagnostic_list){&diagnostic, 1, 1});
}

static bool passes_filter(const sky_test_run *run, sky_str name)
{
    for (size_t at = 0; at + run->filter.size <= name.size; at++) {
        if (sky_str_equal_ignoring_case(sky_str_slice(name, at, at + run->filter.size), run->filter))
            return true;
    }
    return false;
}

static bool run_test(sky_test_run *run, const sky_trial_plan *plan, const sky_handler *test, sky_error *err)
{
    const sky_json *result = sky_json_push(run->last->tests, sky_trial_run(plan, test, run->arena, err));
    if (!result)
        return false;
    bool passed = sky_json_get(result, "passed")->boolean;
    ++*(passed ? &run->passed : &run->failed);
    ++*(passed ? &run->last->passed : &run->last->failed);
    return true;
}

static bool run_tests(sky_test_run *run, const sky_subject *subject, const sky_program *program,
                      sky_error *err)
{
    sky_trial_plan plan = {.script = subject->behavior.name,
                           .program = program,
                           .max_seconds = run->max_seconds,
                           .coverage = run->measures_coverage ? &run->coverage : NULL,
                           .module = sky_modules_current(&run->workspace->modules)};
    sky_scene *sandbox = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < program->tests.count; i++) {
        const sky_handler *test = &program->tests.items[i];
        if (!passes_filter(run, test->declaration->name)) {
            run->filtered_out++;
            continue;
        }
        if (!sandbox)
            plan.sandbox = sandbox = sky_sandbox_create(subject, &plan.self, err);
        ok = sandbox && run_test(run, &plan, test, err);
    }
    sky_scene_destroy(sandbox);
    return ok;
}

bool sky_test_subject(sky_test_run *run, const sky_subject *subject, const char *name, sky_error *err)
{
    const sky_behavior_text *behavior = &subject->behavior;
    bool is_withheld;
    if (!sky_modules_require(run->workspace, &is_withheld, err))
        return false;
    sky_program *program = sky_sim_compile_behavior(run->workspace->sim, behavior);
    sky_suite *suite = program ? add_suite(run, name, sky_program_diagnostics(program)) : NULL;
    if (suite) {
        sky_str source = program->file ? program->file->text : behavior->source;
        suite->source = (sky_str){sky_arena_text(run->arena, source), source.size};
        suite->file = behavior->source.size == 0 && behavior->path.size > 0
                          ? sky_arena_text(run->arena, behavior->path)
                          : NULL;
    }
    bool ok = (suite && !run->arena->failed) || sky_fail_memory(err);
    if (ok && sky_program_is_sound(program)) {
        if (run->measures_coverage)
            sky_coverage_add(&run->coverage, program,
                             suite->file ? suite->file
                             : *name     ? name
                                         : behavior->name.data);
        ok = run_tests(run, subject, program, err);
    }
    sky_coverage_forget_programs(&run->coverage);
    sky_program_free(program);
    return ok;
}

void sky_test_run_free(sky_test_run *run)
{
    sky_coverage_free(&run->coverage);
}
