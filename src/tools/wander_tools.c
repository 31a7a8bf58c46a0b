/* Checking Wander, and attaching it to entities. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/workspace.h"

enum { MESSAGE_WIDTH = 400, OUTLINE_WIDTH = 600 };

static bool say_diagnostic(sky_call *call, const sky_diagnostic *d)
{
    sky_buf line = {0};
    if (d->file)
        sky_buf_printf(&line, "%s:", d->file);
    sky_buf_printf(&line, "%u:%u: %s: ", d->line, d->column, d->is_error ? "error" : "warning");
    sky_put_excerpt(&line, sky_str_of(d->message), MESSAGE_WIDTH);
    sky_buf_printf(&line, " [%s]", d->code);
    if (d->hint) {
        sky_buf_puts(&line, "\n  hint: ");
        sky_put_excerpt(&line, sky_str_of(d->hint), MESSAGE_WIDTH);
    }
    return sky_say_item(call, "%s", sky_call_keep_text(call, &line));
}

static void say_diagnostics(sky_call *call, sky_diagnostic_list diagnostics)
{
    size_t shown = 0;
    while (shown < diagnostics.count && say_diagnostic(call, &diagnostics.items[shown]))
        shown++;
    if (shown < diagnostics.count)
        sky_say(call, "and %zu more of %zu; mend these and check again", diagnostics.count - shown,
                diagnostics.count);
}

/* One line for each behavior in the report, so that the author sees what the compiler understood. */
static void say_outline(sky_call *call)
{
    static const char *const parts[] = {"vars", "states", "handlers"};
    SKY_JSON_EACH(behavior, sky_json_get(call->json, "behaviors")) {
        sky_buf line = {0};
        sky_buf_append(&line, sky_json_str(sky_json_get(behavior, "name")));
        for (size_t i = 0; i < SKY_COUNT(parts); i++) {
            const sky_json *names = sky_json_get(behavior, parts[i]);
            if (sky_json_first(names))
                sky_buf_printf(&line, "; %s", parts[i]);
            SKY_JSON_EACH(name, names)
                sky_buf_printf(&line, "%s %s", name == names->first ? ":" : ",", sky_json_str(name).data);
        }
        sky_buf shown = {0};
        sky_put_excerpt(&shown, sky_str_of(sky_call_keep_text(call, &line)), OUTLINE_WIDTH);
        if (!sky_say_item(call, "behavior %s", sky_call_keep_text(call, &shown)))
            return;
    }
}

/* Makes the compiler's report the call's result, after the summary, and frees the program. */
static void report(sky_call *call, sky_program *program)
{
    call->json = sky_program_report(program, call->arena);
    say_diagnostics(call, sky_program_diagnostics(program));
    say_outline(call);
    sky_program_free(program);
}

static bool wander_check(sky_call *call, sky_error *err)
{
    sky_program *program = sky_sim_compile(call->workspace->sim, sky_arg_string(call, "source"));
    if (!program)
        return sky_fail_memory(err);
    size_t errors = sky_program_diagnostics(program).errors;
    if (errors > 0)
        sky_say(call, "it does not compile: %s", sky_counted(call, errors, "error", "errors"));
    else
        sky_say(call, "ok: it compiles");
    report(call, program);
    return true;
}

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
    report(call, program);
    return ok;
}

static const sky_param check_params[] = {
    {"source", SKY_ARG_STRING, "The Wander code.", .required = true},
    {0},
};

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
    {"wander_check", "Check Wander code",
     "Compiles Wander code without attaching or running it. Gives each error and warning with its line, "
     "column "
     "and a hint, and lists the vars, states and handlers it found. behavior_set shows what the language "
     "looks "
     "like.",
     "wander", .params = check_params, .run = wander_check},
};

const sky_tool_family sky_wander_tools = {tools, SKY_COUNT(tools)};
