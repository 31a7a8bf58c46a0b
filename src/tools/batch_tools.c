/* Tools that call other tools: batch and tool_call. */
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/request.h"

enum { MAX_OPERATIONS = 100000 };

/* Turns the error of an operation into that of its batch. */
static void fail_batch(sky_call *batch, const sky_call *failed, size_t index, sky_str name, sky_error *err)
{
    sky_arena *arena = batch->arena;
    batch->explains_failure = true;
    batch->json = sky_json_object(arena);
    sky_json_add(batch->json, "index", sky_json_uint(arena, index));
    sky_json_add(batch->json, "tool", sky_json_string(arena, name));
    sky_json_add(batch->json, "cause", sky_failure_json(arena, failed, err));
    sky_buf_clear(&batch->text);
    if (failed->explains_failure)
        sky_buf_append(&batch->text, sky_buf_str(&failed->text));

    sky_error_prefix(err, "operation %zu failed (%s), so the batch changed nothing: error [%s]: ", index,
                     sky_excerpt(batch, name), sky_error_name(err->code));
    err->code = SKY_ERR_BATCH_FAILED;
}

/* Passes on an operation's warnings, its result and, as long as there is room, its text. */
static void report(sky_call *batch, sky_call *done, size_t index, size_t *shown)
{
    const sky_warnings *warnings = done->warnings;
    for (size_t i = 0; i < warnings->count; i++) {
        const sky_warning *warning = &warnings->items[i];
        sky_warn(batch->warnings, sky_arena_printf(batch->arena, "operation %zu", index), "%s%s%s",
                 warning->place, *warning->place ? ": " : "", warning->message);
    }
    if (!batch->list_is_full) {
        sky_buf text = {0};
        sky_call_put_text(&text, done, "");
        *shown += sky_say_item(batch, "%zu. %s", index, sky_call_keep_text(batch, &text));
    }
    if (done->png.size > 0)
        batch->png = done->png;
    sky_call_add_warnings(done);
    sky_json_push(sky_json_get(batch->json, "results"), done->json);
}

static bool run_operation(sky_call *batch, const sky_json *operation, size_t index, size_t *shown,
                          sky_error *err)
{
    sky_warnings warnings;
    sky_call call = sky_call_begin(batch->request, &warnings);
    sky_str name = sky_json_str(sky_json_get(operation, "tool"));
    const sky_tool *tool = sky_registry_find(&batch->workspace->registry, name, err);
    bool ok = tool && sky_call_run(&call, tool, sky_json_get(operation, "args"), err);
    if (ok)
        report(batch, &call, index, shown);
    else if (err->code != SKY_ERR_OUT_OF_MEMORY)
        fail_batch(batch, &call, index, name, err);
    sky_buf_free(&call.text);
    return ok;
}

static bool run_batch(sky_call *call, sky_error *err)
{
    const sky_json *operations = sky_arg_json(call, "operations");
    size_t count = operations->size;
    if (call->request->in_batch)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "a batch cannot be part of another");
    if (count > MAX_OPERATIONS)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED,
                        "a batch holds at most %d operations, and this one has %zu", MAX_OPERATIONS, count);
    call->request->in_batch = true;

    sky_str label = sky_arg_string(call, "label");
    if (label.size > 0)
        sky_label(call, "%s", label.data);
    else
        sky_label(call, "Batch (%zu ops)", count);
    sky_json_add(call->json, "ok", sky_json_bool(call->arena, true));
    sky_json_add(call->json, "results", sky_json_array(call->arena));
    sky_say(call, "ok: %s", sky_counted(call, count, "operation", "operations"));

    size_t index = 0, shown = 0;
    SKY_JSON_EACH(operation, operations)
        if (!run_operation(call, operation, index++, &shown, err))
            return false;
    if (shown < count)
        sky_say(call, "and %zu more, all done; the JSON result has each of them", count - shown);
    return true;
}

static bool tool_call(sky_call *call, sky_error *err)
{
    const sky_tool *tool = sky_registry_find(&call->workspace->registry, sky_arg_string(call, "tool"), err);
    if (!tool)
        return false;
    if (tool == call->tool)
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS,
                        "tool must name the tool to run, not tool_call itself");
    return sky_call_run(call, tool, sky_arg_json(call, "args"), err);
}

static const sky_param call_params[] = {
    {"tool", SKY_ARG_STRING, "The tool's name.", .required = true},
    {"args", SKY_ARG_OBJECT, "Its arguments."},
    {0},
};

static const sky_param batch_params[] = {
    {"operations", SKY_ARG_OBJECT, "The calls to make in order, each `{\"tool\": NAME, \"args\": {...}}`.",
     .required = true, .list = true, .members = call_params},
    {"label", SKY_ARG_STRING, "What the history calls this change, such as `Build the bridge`."},
    {0},
};

static const sky_tool tools[] = {
    {"batch", "Make many calls as one",
     "Runs up to 100,000 tool calls in order as one edit: one round trip, one undo step, and all or "
     "nothing. When one fails, everything is taken back, files included, and the error gives its index, "
     "from 0. Later operations can name entities that earlier ones created. A batch cannot hold scene_new, "
     "scene_load, scene_recover, history, sim_control or another batch.",
     "scene", SKY_TOOL_EDITS, batch_params, .run = run_batch},
    {"tool_call", "Call a tool by name",
     "Runs any tool and gives its result, for tools that your tool list does not show. tool_help finds "
     "them and gives their arguments.",
     "tools", SKY_TOOL_MUTATES | SKY_TOOL_DESTRUCTIVE | SKY_TOOL_WHILE_HELD, call_params, .run = tool_call},
};

const sky_tool_family sky_batch_tools = {tools, SKY_COUNT(tools)};
