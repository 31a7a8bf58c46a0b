/* behavior_spec: how far a behavior's tests prove its rules. */
#include <inttypes.h>

#include "scene/record.h"
#include "tools/behaviors.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/spec.h"
#include "tools/workspace.h"
#include "wander/program.h"

enum { LINE_WIDTH = 600 };

/* What follows from the code */

/* Adds the vars and the tests of a file, or of a behavior in it. */
static void list_members(sky_arena *arena, const sky_declaration *owner, sky_json *vars, sky_json *tests)
{
    for (const sky_declaration *member = owner ? owner->members : NULL; member; member = member->next) {
        if (member->kind == SKY_DECLARE_BEHAVIOR)
            list_members(arena, member, vars, tests);
        if (member->kind == SKY_DECLARE_TEST)
            sky_json_push(tests, sky_json_string(arena, member->name));
        if (member->kind == SKY_DECLARE_VAR && !member->is_param) {
            sky_json *var = sky_json_push(vars, sky_json_object(arena));
            sky_json_add(var, "name", sky_json_string(arena, member->name));
            sky_json_add(var, "type", sky_json_text(arena, sky_kinds_annotation(member->type).text));
        }
    }
}

/* One of the report's lists, from all of its behaviors together. */
static sky_json *collect(sky_arena *arena, const sky_json *report, const char *key)
{
    sky_json *all = sky_json_array(arena);
    SKY_JSON_EACH(behavior, sky_json_get(report, "behaviors"))
        SKY_JSON_EACH(item, sky_json_get(behavior, key))
            sky_json_push(all, sky_json_copy(arena, item));
    return all;
}

static sky_json *params_of(sky_call *call, const sky_entity *entity, const sky_json *report)
{
    sky_json *params = collect(call->arena, report, "params");
    SKY_JSON_EACH(param, params) {
        sky_str name = sky_json_str(sky_json_get(param, "name"));
        sky_json *value = sky_entity_var_to_json(call->arena, call->scene, entity, name);
        sky_json_add(param, "value",
                     value ? value : sky_json_copy(call->arena, sky_json_get(param, "default")));
    }
    return params;
}

/* The tests are known as long as the code parses, so a slip in a handler does not uncover every rule. */
static sky_json *derive(sky_call *call, const sky_entity *entity, const sky_program *program,
                        const sky_json *report)
{
    sky_arena *arena = call->arena;
    const sky_json *functions = sky_json_get(report, "functions");
    sky_json *derived = sky_json_object(arena);
    sky_json_add(derived, "triggers", collect(arena, report, "handlers"));
    sky_json_add(derived, "states", collect(arena, report, "states"));
    sky_json_add(derived, "params", params_of(call, entity, report));
    sky_json *vars = sky_json_add(derived, "vars", sky_json_array(arena));
    sky_json_add(derived, "functions", functions ? sky_json_copy(arena, functions) : sky_json_array(arena));
    list_members(arena, program->file, vars, sky_json_add(derived, "tests", sky_json_array(arena)));
    return derived;
}

/* The stored one, or else the first that the code states. */
static sky_str intent_of(const sky_behavior *behavior, const sky_json *report)
{
    sky_str intent = sky_string_str(behavior->intent);
    SKY_JSON_EACH(outline, sky_json_get(report, "behaviors"))
        if (intent.size == 0)
            intent = sky_json_str(sky_json_get(outline, "intent"));
    return intent;
}

static uint64_t count_in(const sky_json *coverage, const char *key)
{
    const sky_json *count = sky_json_get(coverage, key);
    return count ? (uint64_t)count->number : 0;
}

static const char *next_step(bool compiles, const sky_json *coverage)
{
    if (!compiles)
        return "mend the errors in the code";
    if (count_in(coverage, "rules") == 0)
        return "turn the intent into rules that each name a test, and give them to behavior_set as spec";
    if (sky_json_first(sky_json_get(coverage, "missing_tests")))
        return "write the test blocks that the rules name, or correct the names in the spec";
    if (sky_json_first(sky_json_get(coverage, "uncovered_rules")))
        return "write a test block for each rule that has none, and name it in the rule's tests";
    return "run wander_test: every rule has a test";
}

/* The summary */

static const char *line_of(sky_call *call, sky_str text)
{
    sky_buf line = {0};
    sky_put_excerpt(&line, text, LINE_WIDTH);
    return sky_call_keep_text(call, &line);
}

static const char *json_line(sky_call *call, const sky_json *json)
{
    sky_buf text = {0};
    sky_json_write(&text, json);
    return line_of(call, sky_str_of(sky_call_keep_text(call, &text)));
}

static void say_gaps(sky_call *call, const sky_json *coverage)
{
    SKY_JSON_EACH(rule, sky_json_get(coverage, "uncovered_rules"))
        sky_say_item(call, "rule without a test: %s", json_line(call, rule));
    SKY_JSON_EACH(missing, sky_json_get(coverage, "missing_tests"))
        sky_say_item(call, "no test is named %s, for the rule %s",
                     json_line(call, sky_json_get(missing, "test")),
                     json_line(call, sky_json_get(missing, "rule")));
    SKY_JSON_EACH(test, sky_json_get(coverage, "tests_without_rule"))
        sky_say_item(call, "test without a rule: %s", json_line(call, test));
}

/* behavior_spec */

static void answer(sky_call *call, const sky_entity *entity, const sky_behavior *behavior,
                   const sky_program *program)
{
    sky_arena *arena = call->arena;
    sky_json *report = sky_program_report(program, arena), *derived = derive(call, entity, program, report);
    const sky_json *spec = sky_json_get(sky_behavior_to_json(arena, behavior), "spec");
    spec = sky_json_is(spec, SKY_JSON_OBJECT) ? spec : sky_json_object(arena);
    sky_json *coverage = sky_spec_coverage(arena, spec, sky_json_get(derived, "tests"));
    bool compiles = sky_program_diagnostics(program).errors == 0;

    sky_json *json = call->json;
    sky_json_add(json, "entity", sky_json_uint(arena, entity->id));
    sky_json_add(json, "behavior", sky_json_string(arena, sky_string_str(behavior->name)));
    if (sky_behavior_file(behavior))
        sky_json_add(json, "path", sky_json_string(arena, sky_string_str(behavior->path)));
    sky_json_add(json, "intent", sky_json_string(arena, intent_of(behavior, report)));
    sky_json_add(json, "spec", sky_json_copy(arena, spec));
    sky_json_add(json, "compiles", sky_json_bool(arena, compiles));
    if (compiles)
        sky_json_add(json, "derived", derived);
    else
        sky_json_add(json, "diagnostics", sky_json_remove(report, sky_str_of("diagnostics")));
    sky_json_add(json, "coverage", coverage);
    sky_json_add(json, "next_step", sky_json_text(arena, next_step(compiles, coverage)));
}

static void summarize(sky_call *call, const sky_entity *entity, const sky_program *program)
{
    const sky_json *json = call->json, *coverage = sky_json_get(json, "coverage");
    sky_str intent = sky_json_str(sky_json_get(json, "intent"));
    sky_say(call, "\"%s\" on %s: %" PRIu64 " of %s covered by a test",
            sky_excerpt(call, sky_json_str(sky_json_get(json, "behavior"))), sky_entity_title(call, entity),
            count_in(coverage, "covered"), sky_counted(call, count_in(coverage, "rules"), "rule", "rules"));
    if (intent.size > 0)
        sky_say(call, "intent: %s", line_of(call, intent));
    if (sky_program_diagnostics(program).errors > 0)
        sky_say_diagnostics(call, sky_program_diagnostics(program));
    say_gaps(call, coverage);
    SKY_JSON_EACH(param, sky_json_get(sky_json_get(json, "derived"), "params"))
        sky_say_item(call, "param %s", json_line(call, param));
    sky_say(call, "next: %s", sky_json_str(sky_json_get(json, "next_step")).data);
    sky_spec_check(call, sky_json_get(json, "spec"));
}

static bool behavior_spec(sky_call *call, sky_error *err)
{
    const sky_entity *entity = sky_arg_entity(call, "entity");
    const sky_behavior *behavior = sky_call_behavior(call, entity, sky_arg_string(call, "name"), err);
    if (!behavior)
        return false;
    sky_behavior_text code = sky_behavior_text_of(behavior);
    sky_program *program = sky_sim_compile_behavior(call->workspace->sim, &code);
    if (!program)
        return sky_fail_memory(err);
    answer(call, entity, behavior, program);
    summarize(call, entity, program);
    sky_program_free(program);
    return true;
}

static const sky_param spec_params[] = {
    SKY_ENTITY_PARAM,
    {"name", SKY_ARG_STRING, "The behavior's name on this entity.", .required = true},
    {0},
};

static const sky_tool tools[] = {
    {"behavior_spec", "Match a behavior's rules with its tests",
     "Compares the rules in a behavior's spec with the `test` blocks in its code. Lists the rules that have "
     "no "
     "test, the tests that a rule names and the code lacks, the tests that no rule names, and the params "
     "with "
     "their values on this entity. It runs nothing: wander_test does. behavior_set stores the spec.",
     "wander", SKY_TOOL_UNLISTED, spec_params, .run = behavior_spec},
};

const sky_tool_family sky_spec_tools = {tools, SKY_COUNT(tools)};
