/* Behaviors as node graphs. */
#include "scene/record.h"
#include "tools/behaviors.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/workspace.h"
#include "wander/graph/graph.h"
#include "wander/program.h"

/* Compiles a source for its report, and counts the errors. */
static bool report(sky_call *call, sky_str source, size_t *errors, sky_error *err)
{
    sky_program *program = sky_sim_compile(call->workspace->sim, source);
    if (!program)
        return sky_fail_memory(err);
    *errors = sky_program_diagnostics(program).errors;
    sky_report_program(call, program);
    sky_program_free(program);
    return true;
}

static bool reject_syntax(sky_call *call, sky_str source, sky_error *err)
{
    size_t errors;
    if (err->code != SKY_ERR_COMPILE_FAILED || !report(call, source, &errors, err))
        return false;
    call->explains_failure = true;
    return sky_fail(err, SKY_ERR_COMPILE_FAILED, "the source has %s, so it has no graph",
                    sky_counted(call, errors, "syntax error", "syntax errors"));
}

static bool behavior_graph(sky_call *call, sky_error *err)
{
    const sky_behavior *behavior;
    sky_str source;
    if (!sky_arg_source(call, &behavior, &source, err))
        return false;
    const sky_declaration *file = sky_parse_or_fail(source, call->arena, err);
    if (!file)
        return reject_syntax(call, source, err);

    const sky_json *record = behavior ? sky_behavior_to_json(call->arena, behavior) : NULL;
    sky_json *graph = sky_graph_of(call->arena, file, sky_json_get(record, "graph"), err);
    if (!graph)
        return false;
    if (sky_arg_bool(call, "palette"))
        sky_json_add(graph, "palette",
                     sky_graph_palette(call->arena, sky_sim_language(call->workspace->sim)->library));
    call->json = graph;
    sky_say(call, "the graph of %s; behavior_from_graph turns it back into source",
            sky_counted(call, sky_json_get(graph, "behaviors")->size, "behavior", "behaviors"));
    return true;
}

static void warn_of_loose_nodes(sky_call *call, sky_json *loose)
{
    if (!sky_json_first(loose))
        return;
    sky_warn(call->warnings, "", "the source leaves out %s that no entry leads to, starting with \"%s\"",
             sky_counted(call, loose->size, "node", "nodes"), sky_excerpt(call, sky_json_str(loose->first)));
    sky_json_add(call->json, "loose", loose);
}

static bool store(sky_call *call, sky_entity *entity, const sky_graph_reading *reading, size_t errors,
                  sky_error *err)
{
    sky_str name = sky_arg_given(call, "name") ? sky_arg_string(call, "name") : sky_str_of("Behavior");
    if (name.size == 0)
        return sky_fail(err, SKY_ERR_INVALID_VALUE, "name must not be empty");
    if (errors > 0 && !sky_arg_bool(call, "allow_errors")) {
        call->explains_failure = true;
        return sky_fail(err, SKY_ERR_COMPILE_FAILED, "the graph's source has %s, so nothing changed",
                        sky_counted(call, errors, "error", "errors"));
    }
    sky_json *extra = sky_json_object(call->arena);
    sky_json_add(extra, "graph",
                 reading->positions->size > 0 ? reading->positions : sky_json_null(call->arena));
    sky_label(call, "Behavior %s", sky_excerpt(call, name));
    sky_say(call, "set the behavior \"%s\" on %s%s", sky_excerpt(call, name), sky_entity_title(call, entity),
            errors > 0 ? "; it will not run until it compiles" : "");
    return sky_call_store_source(call, entity, name, reading->source, extra, err);
}

static bool behavior_from_graph(sky_call *call, sky_error *err)
{
    sky_graph_reading reading;
    if (!sky_graph_read(call->arena, sky_arg_json(call, "graph"), &reading, err)) {
        call->explains_failure = reading.faulty_node.size > 0;
        if (call->explains_failure)
            sky_json_add(call->json, "node", sky_json_string(call->arena, reading.faulty_node));
        return false;
    }
    size_t errors;
    if (!report(call, reading.source, &errors, err))
        return false;
    sky_json_add(call->json, "source", sky_json_string(call->arena, reading.source));
    warn_of_loose_nodes(call, reading.loose);

    sky_entity *entity = sky_arg_entity(call, "entity");
    bool ok = !entity || store(call, entity, &reading, errors, err);
    sky_say(call, "\nsource:");
    sky_buf_append(&call->text, reading.source);
    return ok;
}

static const sky_param graph_params[] = {
    {"entity", SKY_ARG_ENTITY, "The entity that has the behavior: its id or its name."},
    {"name", SKY_ARG_STRING, "The behavior's name on that entity."},
    {"source", SKY_ARG_STRING, "Wander code, in place of entity and name."},
    {"palette", SKY_ARG_BOOL, "Also give `palette`: a blank node of each type, and one for each builtin."},
    {0},
};

static const sky_param from_graph_params[] = {
    {"graph", SKY_ARG_OBJECT, "A graph, in the shape that behavior_graph gives.", .required = true},
    {"entity", SKY_ARG_ENTITY, "The entity to store it on. Without one, nothing is stored."},
    {"name", SKY_ARG_STRING, "The behavior's name on that entity: `Behavior` unless given."},
    {"allow_errors", SKY_ARG_BOOL, "Store the source even if it does not compile."},
    {0},
};

static const sky_tool tools[] = {
    {"behavior_graph", "Show a behavior as a node graph",
     "Gives Wander code as a graph for a visual editor: each handler, fn and test is a set of nodes with "
     "positions, and links between their pins. The graph holds all of the source, comments included. The "
     "code "
     "must parse, but need not compile. To read or change logic, the text is far shorter.",
     "wander", SKY_TOOL_SHOWS_JSON | SKY_TOOL_LONG_TEXT | SKY_TOOL_UNLISTED, graph_params,
     .run = behavior_graph},
    {"behavior_from_graph", "Turn a node graph into a behavior",
     "Turns a graph from behavior_graph, edited or not, into formatted Wander `source`, and compiles it. "
     "With "
     "an entity it stores the source and the positions of the nodes. A broken graph fails with invalid_graph "
     "and the `node` at fault. Nodes that no entry leads to are left out, and listed in `loose`.",
     "wander", SKY_TOOL_EDITS | SKY_TOOL_UNLISTED, from_graph_params, .run = behavior_from_graph},
};

const sky_tool_family sky_graph_tools = {tools, SKY_COUNT(tools)};
