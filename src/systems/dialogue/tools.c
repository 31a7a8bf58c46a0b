/* dialogue_check, and the rows of all three tools. */
#include "systems/dialogue/tools.h"

#include "systems/dialogue/component.h"
#include "tools/describe.h"
#include "tools/workspace.h"

/* Finding the script */

static const void *parse(sky_arena *arena, sky_str text, sky_error *err)
{
    const sky_dialogue_script *script = sky_dialogue_parse(arena, text);
    return script || sky_fail_memory(err) ? script : NULL;
}

static bool read_named(sky_call *call, sky_named_dialogue *named, sky_str path, sky_str source,
                       sky_error *err)
{
    static const sky_text_format format = {".dialogue", parse};
    named->name = path.size > 0 ? path : sky_str_of("source");
    named->script =
        (sky_dialogue_script *)(path.size > 0 ? sky_format_read_file(&format, &call->workspace->project, path,
                                                                     call->arena, err)
                                              : parse(call->arena, source, err));
    return named->script;
}

bool sky_dialogue_named_by(sky_call *call, sky_named_dialogue *named, sky_error *err)
{
    *named = (sky_named_dialogue){.start = sky_str_of(SKY_USUAL_START), sky_arg_entity(call, "entity")};
    sky_str path = sky_arg_string(call, "path"), source = sky_arg_string(call, "source");
    const int texts =
        (path.size > 0) + (sky_arg_given(call, "source") && (source.size > 0 || path.size == 0));
    if (texts > 1 || (texts == 0 && !named->entity))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "give one of path, source and entity");
    if (texts == 0) {
        const sky_dialogue *data = sky_dialogue_required_of(named->entity, err);
        if (!data)
            return false;
        path = sky_string_str(data->script);
        source = sky_string_str(data->source);
        named->start = sky_string_str(data->start_node);
    }
    if (sky_arg_given(call, "start"))
        named->start = sky_arg_string(call, "start");
    return read_named(call, named, path, source, err);
}

/* dialogue_check */

void sky_dialogue_add_findings(sky_arena *arena, sky_json *object, const sky_dialogue_script *script)
{
    const sky_findings *findings = &script->findings;
    sky_json_add(object, "ok", sky_json_bool(arena, findings->errors == 0));
    sky_json_add(object, "errors", sky_json_uint(arena, findings->errors));
    sky_json_add(object, "warnings", sky_json_uint(arena, findings->warnings));
    sky_json *nodes = sky_json_add(object, "nodes", sky_json_array(arena));
    SKY_EACH(node, script->first)
        sky_json_push(nodes, sky_json_string(arena, node->title));
    sky_json *diagnostics = sky_json_add(object, "diagnostics", sky_json_array(arena));
    for (const sky_diagnostic *d = findings->items; d < findings->items + findings->count; d++) {
        sky_json *json = sky_json_push(diagnostics, sky_json_object(arena));
        sky_json_add(json, "line", sky_json_uint(arena, d->line));
        sky_json_add(json, "severity", sky_json_text(arena, d->is_error ? "error" : "warning"));
        sky_json_add(json, "code", sky_json_text(arena, d->code));
        sky_json_add(json, "message", sky_json_text(arena, d->message));
        if (d->hint)
            sky_json_add(json, "hint", sky_json_text(arena, d->hint));
    }
}

void sky_dialogue_say_findings(sky_call *call, const sky_named_dialogue *named)
{
    const sky_findings *findings = &named->script->findings;
    sky_say(call, "%s: %s, %s, %s", sky_excerpt(call, named->name),
            sky_counted(call, named->script->node_count, "node", "nodes"),
            sky_counted(call, findings->errors, "error", "errors"),
            sky_counted(call, findings->warnings, "warning", "warnings"));
    size_t shown = 0;
    for (const sky_diagnostic *d = findings->items; d < findings->items + findings->count; d++)
        shown += sky_say_item(call, "line %u: %s: %s [%s]%s%s", (unsigned)d->line,
                              d->is_error ? "error" : "warning", d->message, d->code,
                              d->hint ? "\n  hint: " : "", d->hint ? d->hint : "");
    if (shown < findings->errors + findings->warnings)
        sky_say(call, "and %zu more", findings->errors + findings->warnings - shown);
}

static bool dialogue_check(sky_call *call, sky_error *err)
{
    sky_named_dialogue named;
    if (!sky_dialogue_named_by(call, &named, err))
        return false;
    sky_dialogue_review(call->arena, named.script, named.start);
    sky_dialogue_add_findings(call->arena, call->json, named.script);
    sky_dialogue_say_findings(call, &named);
    return true;
}

#define SCRIPT_PARAMS \
    {"path", SKY_ARG_STRING, "A `.dialogue` file of the project."}, \
        {"source", SKY_ARG_STRING, "The text itself."}, \
        {"entity", SKY_ARG_ENTITY, "An entity with a dialogue component."}, \
    { \
        "start", SKY_ARG_STRING, \
            "The node that talks begin at. By default the entity's startNode, or `Start`." \
    }

static const sky_tool tools[] = {
    {
        .name = "dialogue_check",
        .title = "Check a dialogue",
        .description =
            "Reads a branching conversation and lists its errors and warnings, each with its line. A node is "
            "`title: Name`, `---`, a body and `===`, each on its own line. A body has lines such as "
            "`Cook: You have {$fish} fish. #portrait:cook`, options such as `-> Sell one <<if $fish > 0>>` "
            "with their "
            "own bodies indented under them, and commands: <<declare $fish = 0>>, <<set $fish -= 1>>, <<if "
            "e>>, <<elseif e>>, "
            "<<else>>, <<endif>>, <<jump Name>>, <<wait 1>>, <<stop>>. Any other command, such as <<pay 2>>, "
            "fires "
            "`on dialogue \"pay\"` in scripts. A `$var` is a var of the entity that has the dialogue "
            "component.",
        .category = "dialogue",
        .flags = SKY_TOOL_UNLISTED,
        .params = (const sky_param[]){SCRIPT_PARAMS, {0}},
        .run = dialogue_check,
    },
    {
        .name = "dialogue_preview",
        .title = "Read through a dialogue",
        .description = "Runs a conversation without a play, picks the given options, and gives the "
                       "transcript and the vars at "
                       "its end. Changes nothing. `stopped` says why it went no further: end, choices (which "
                       "are then in `pendingChoices`), "
                       "max_steps or error. With an entity it begins with a copy of that entity's vars.",
        .category = "dialogue",
        .flags = SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                SCRIPT_PARAMS,
                {"choices", SKY_ARG_ANY,
                 "The options to pick, in order: each an index from 0 among those shown, or a part of its "
                 "text.",
                 .list = true, .mostly_text = true},
                {"vars", SKY_ARG_OBJECT, "Vars to begin with, such as `{\"gold\": 5}`."},
                {"max_steps", SKY_ARG_INTEGER, "The most lines, choices and waits.", .fallback = 500,
                 .min = 1, .max = 100000},
                {"seed", SKY_ARG_INTEGER, "What random numbers start from; by default the scene's seed.",
                 .max = INFINITY},
                {0},
            },
        .run = sky_dialogue_preview,
    },
    {
        .name = "dialogue_control",
        .title = "Start or answer a talk",
        .description = "Works a conversation in a play, at once, and gives what it shows then. `advance` "
                       "completes the line that "
                       "is being typed, or else goes on to the next. Scripts hear of it with the next tick, "
                       "and a rewind and a replay repeat it.",
        .category = "dialogue",
        .flags = SKY_TOOL_MUTATES | SKY_TOOL_IRREVERSIBLE | SKY_TOOL_UNLISTED,
        .params =
            (const sky_param[]){
                {"action", SKY_ARG_STRING, "What to do; `state` only looks.", .required = true,
                 .choices = sky_dialogue_actions},
                {"entity", SKY_ARG_ENTITY,
                 "Whose dialogue. By default the talk that is going on; for `start`, the scene's first."},
                {"node", SKY_ARG_STRING, "For `start`: where to begin, instead of the startNode."},
                {"choice", SKY_ARG_INTEGER, "For `choose`: one of the options on offer, from 0."},
                {0},
            },
        .run = sky_dialogue_control,
    },
};

const sky_tool_family sky_dialogue_tools = {tools, SKY_COUNT(tools)};
