/* The behaviors of entities. */
#include "assets/catalog.h"
#include "assets/script.h"
#include "tools/behaviors.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/spec.h"
#include "tools/workspace.h"

/* behavior_set */

static bool gives_path(const sky_call *call)
{
    return sky_arg_string(call, "path").size > 0;
}

static bool gives_code(const sky_call *call)
{
    return gives_path(call) || sky_arg_given(call, "source");
}

/* In the project's one spelling, so that all who name the file share its code. */
static bool requested_path(sky_call *call, sky_str *path, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_str given = sky_arg_string(call, "path");
    if (sky_arg_string(call, "source").size > 0) {
        sky_error_set(err, SKY_ERR_INVALID_ARGUMENTS, "give either source or path, not both");
        return sky_hint(err, "to put code in a file, call file_write first");
    }
    const char *found = sky_arg_bool(call, "allow_errors") ? sky_asset_path(project, call->arena, given, err)
                                                           : sky_asset_find(project, call->arena, given, err);
    *path = sky_str_of(found);
    return found && sky_script_check_path(project, *path, err);
}

/* An empty spec takes the stored one away. */
static const sky_json *requested_spec(sky_call *call)
{
    const sky_json *spec = sky_arg_json(call, "spec");
    sky_spec_check(call, spec);
    sky_json *extra = sky_json_object(call->arena);
    sky_json_add(extra, "spec",
                 sky_json_first(spec) ? sky_json_copy(call->arena, spec) : sky_json_null(call->arena));
    return extra;
}

/* Lays the arguments over what the behavior already has. */
static bool apply_arguments(sky_call *call, sky_behavior_text *behavior, sky_error *err)
{
    behavior->name = sky_arg_string(call, "name");
    if (behavior->name.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "name must not be empty");
    if (sky_arg_given(call, "intent"))
        behavior->intent = sky_arg_string(call, "intent");
    if (sky_arg_given(call, "enabled"))
        behavior->enabled = sky_arg_bool(call, "enabled");
    if (sky_arg_given(call, "spec"))
        behavior->extra = requested_spec(call);
    if (gives_code(call)) {
        behavior->source = sky_arg_string(call, "source");
        behavior->path = sky_str_of("");
    }
    return !gives_path(call) || requested_path(call, &behavior->path, err);
}

static bool attach(sky_call *call, sky_entity *entity, const sky_behavior_text *behavior, size_t errors,
                   sky_error *err)
{
    const char *file = behavior->source.size == 0 ? sky_excerpt(call, behavior->path) : "";

    /* Errors that were stored earlier do not stand in the way of, say, turning the behavior off. */
    if (errors > 0 && gives_code(call) && !sky_arg_bool(call, "allow_errors")) {
        call->explains_failure = true;
        return sky_fail(err, SKY_ERR_COMPILE_FAILED, "%s has %s, so nothing changed",
                        *file ? file : "the source", sky_counted(call, errors, "error", "errors"));
    }
    const char *name = sky_excerpt(call, behavior->name);
    const char *caveat = errors > 0          ? "; it will not run until it compiles"
                         : behavior->enabled ? ""
                                             : "; it is disabled";
    sky_label(call, "Behavior %s", name);
    sky_say(call, "set the behavior \"%s\" on %s%s%s%s", name, sky_entity_title(call, entity),
            *file ? ", from " : "", file, caveat);
    return sky_entity_set_behavior(call->scene, entity, behavior, err);
}

static bool behavior_set(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    const sky_behavior *stored = sky_entity_find_behavior(entity, sky_arg_string(call, "name"));
    sky_behavior_text behavior = sky_behavior_text_of(stored ? stored : &(sky_behavior){.enabled = true});
    sky_str former_path = behavior.path;
    if (!apply_arguments(call, &behavior, err))
        return false;
    if (former_path.size > 0 && behavior.path.size == 0)
        sky_warn(
            call->warnings, "",
            "this behavior now has a source of its own, and %s is as it was; file_write changes the file",
            sky_excerpt(call, former_path));

    sky_program *program = sky_sim_compile_behavior(call->workspace->sim, &behavior);
    if (!program)
        return sky_fail_memory(err);
    bool ok = attach(call, entity, &behavior, sky_program_diagnostics(program).errors, err);
    sky_report_program(call, program);
    sky_program_free(program);
    return ok;
}

/* behavior_remove */

static bool behavior_remove(sky_call *call, sky_error *err)
{
    sky_entity *entity = sky_arg_entity(call, "entity");
    sky_str name = sky_arg_string(call, "name");
    if (!sky_call_behavior(call, entity, name, err))
        return false;
    sky_json_add(call->json, "entity", sky_json_uint(call->arena, entity->id));
    sky_json_add(call->json, "removed", sky_json_string(call->arena, name));
    sky_label(call, "Remove behavior %s", sky_excerpt(call, name));
    sky_say(call, "removed the behavior \"%s\" from %s", sky_excerpt(call, name),
            sky_entity_title(call, entity));
    return sky_entity_remove_behavior(call->scene, entity, name, err);
}

static const sky_param set_params[] = {
    SKY_ENTITY_PARAM,
    {"name", SKY_ARG_STRING, "The behavior's name on this entity. One that exists is replaced.",
     .required = true},
    {"source", SKY_ARG_STRING, "The Wander code."},
    {"path", SKY_ARG_STRING,
     "In place of `source`: a `.wander` file of the project, which many entities can share. A play reloads "
     "it when it changes."},
    {"intent", SKY_ARG_STRING, "What it is meant to do, in a plain sentence."},
    {"spec", SKY_ARG_OBJECT,
     "Its rules in words: `{summary, rules: [{text, tests}], notes}`, where `tests` names the `test` blocks "
     "that prove a rule. behavior_spec matches the two."},
    {"enabled", SKY_ARG_BOOL, "Whether it runs. A new one does."},
    {"allow_errors", SKY_ARG_BOOL, "Store it even if the code does not compile, or its file is missing."},
    {0},
};

static const sky_param remove_params[] = {
    SKY_ENTITY_PARAM,
    {"name", SKY_ARG_STRING, "The behavior's name on this entity.", .required = true},
    {0},
};

static const sky_tool tools[] = {
    {"behavior_set", "Attach a script to an entity",
     "Adds or changes a behavior: a script in the Wander language that runs on an entity during a play. The "
     "source "
     "is compiled first; if it has errors, nothing changes and you get each with its line and a hint. "
     "Arguments "
     "you leave out keep their values. Try it with sim_control `step`; behavior_remove takes it off. An "
     "example:\n"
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
     "start`, `on key \"space\"` and `on click`. wander_reference teaches the rest.",
     "wander", SKY_TOOL_EDITS, set_params, .run = behavior_set},
    {"behavior_remove", "Take a script off an entity",
     "Removes one behavior, with its intent and spec. The entity keeps its vars, and a file that the "
     "behavior named stays. To keep it but stop it, give behavior_set `enabled: false`.",
     "wander", SKY_TOOL_EDITS | SKY_TOOL_DESTRUCTIVE | SKY_TOOL_UNLISTED, remove_params,
     .run = behavior_remove},
};

const sky_tool_family sky_behavior_tools = {tools, SKY_COUNT(tools)};
