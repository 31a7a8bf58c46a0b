/* The behaviors of entities. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/workspace.h"

static sky_str given_or(const sky_call *call, const char *name, const sky_string *stored)
{
    return sky_arg_given(call, name) ? sky_arg_string(call, name) : sky_string_str(stored);
}

/* The arguments, laid over the behavior that the entity already has by that name. */
static sky_behavior_text requested_behavior(sky_call *call, const sky_entity *entity)
{
    sky_str name = sky_arg_string(call, "name");
    const sky_behavior *found = sky_entity_find_behavior(entity, name);
    sky_behavior stored = found ? *found : (sky_behavior){.enabled = true};
    sky_json *extra = NULL;
    if (sky_arg_given(call, "spec")) {
        extra = sky_json_object(call->arena);
        sky_json_add(extra, "spec", sky_json_copy(call->arena, sky_arg_json(call, "spec")));
    }
    return (sky_behavior_text){
        .name = name,
        .intent = given_or(call, "intent", stored.intent),
        .source = given_or(call, "source", stored.source),
        .enabled = sky_arg_given(call, "enabled") ? sky_arg_bool(call, "enabled") : stored.enabled,
        .extra = extra,
        .path = sky_string_str(sky_arg_given(call, "source") ? NULL : stored.path),
    };
}

static bool attach(sky_call *call, sky_entity *entity, const sky_behavior_text *behavior, size_t errors,
                   sky_error *err)
{
    /* Errors that were stored earlier do not stand in the way of, say, turning the behavior off. */
    if (errors > 0 && sky_arg_given(call, "source") && !sky_arg_bool(call, "allow_errors")) {
        call->explains_failure = true;
        return sky_fail(err, SKY_ERR_COMPILE_FAILED, "the source has %s, so nothing changed",
                        sky_counted(call, errors, "error", "errors"));
    }
    const char *name = sky_excerpt(call, behavior->name);
    const char *caveat = errors > 0          ? "; it will not run until it compiles"
                         : behavior->enabled ? ""
                                             : "; it is disabled";
    sky_label(call, "Behavior %s", name);
    sky_say(call, "set the behavior \"%s\" on %s%s", name, sky_entity_title(call, entity), caveat);
    return sky_entity_set_behavior(call->scene, entity, behavior, err);
}

static bool behavior_set(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_behavior_text behavior = requested_behavior(call, entity);
    if (behavior.name.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "name must not be empty");
    sky_program *program = sky_sim_compile(call->workspace->sim, behavior.source);
    if (!program)
        return sky_fail_memory(err);
    bool ok = attach(call, entity, &behavior, sky_program_diagnostics(program).errors, err);
    sky_report_program(call, program);
    sky_program_free(program);
    return ok;
}

static const sky_param set_params[] = {
    SKY_ENTITY_PARAM,
    {"name", SKY_ARG_STRING, "The behavior's name on this entity. One that exists is replaced.",
     .required = true},
    {"source", SKY_ARG_STRING, "The Wander code."},
    {"intent", SKY_ARG_STRING, "What it is meant to do, in a plain sentence."},
    {"spec", SKY_ARG_OBJECT,
     "Its rules in words, stored with it: `{summary, rules: [{text, tests}], notes}`."},
    {"enabled", SKY_ARG_BOOL, "Whether it runs. A new one does."},
    {"allow_errors", SKY_ARG_BOOL, "Store the source even if it does not compile."},
    {0},
};

static const sky_tool tools[] = {
    {"behavior_set", "Attach a script to an entity",
     "Adds or changes a behavior: a script in the Wander language that runs on an entity during a play. The "
     "source "
     "is compiled first; if it has errors, nothing changes and you get each with its line and a hint. "
     "Arguments "
     "you leave out keep their values. Try it with sim_control `step`. An example:\n"
     "\n"
     "```\n"
     "var speed = 3\n"
     "var laps = 0\n"
     "on tick\n"
     "  if key(\"d\") then move self by (speed * dt, 0, 0) end\n"
     "  if self.position.x > 10 then\n"
     "    self.position.x = 0\n"
     "    laps += 1\n"
     "    emit \"lap\" to find(\"Judge\")\n"
     "  end\n"
     "end\n"
     "on event \"cheer\"\n"
     "  self.color = #ffd040\n"
     "  wait 0.5\n"
     "  log \"{self.name} has run {laps} laps\"\n"
     "end\n"
     "```\n"
     "\n"
     "A `var` is stored on the entity, where entity_get shows it; `let` makes a local. Other handlers are "
     "`on "
     "start`, `on key \"space\"` and `on click`. tool_help with the query `builtins` lists the functions.",
     "wander", SKY_TOOL_EDITS, set_params, .run = behavior_set},
};

const sky_tool_family sky_behavior_tools = {tools, SKY_COUNT(tools)};
