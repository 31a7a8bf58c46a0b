/* Checking Wander. */
#include "tools/behaviors.h"
#include "tools/describe.h"
#include "tools/families.h"
#include "tools/program_report.h"
#include "tools/workspace.h"
#include "wander/format/format.h"

/* Adds a listing to the JSON and to the text, and frees it. */
static void add_listing(sky_call *call, const char *key, sky_buf *listing)
{
    sky_json_add(call->json, key, sky_json_string(call->arena, sky_buf_str(listing)));
    sky_say(call, "\n%s:", key);
    sky_buf_append(&call->text, sky_buf_str(listing));
    call->text.failed |= listing->failed;
    sky_buf_free(listing);
}

/* Formatting needs only the syntax to be right, and a fault in that is among the diagnostics already. */
static void add_formatted(sky_call *call, sky_str source)
{
    sky_buf text = {0};
    sky_error problem;
    if (sky_format_source(&text, source, &problem))
        add_listing(call, "formatted", &text);
    else if (problem.code == SKY_ERR_COMPILE_FAILED)
        sky_say(call, "a source with syntax errors cannot be formatted");
    else
        sky_warn_of(call, "format", &problem);
    sky_buf_free(&text);
}

static bool read_source(sky_call *call, sky_str *source, sky_error *err)
{
    *source = sky_arg_string(call, "source");
    bool has_path = sky_arg_string(call, "path").size > 0;
    if (has_path ? source->size > 0 : !sky_arg_given(call, "source"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENTS, "give either source or path");
    return !has_path || sky_call_read_script(call, sky_arg_string(call, "path"), source, err);
}

static bool wander_check(sky_call *call, sky_error *err)
{
    sky_str source;
    if (!read_source(call, &source, err))
        return false;
    sky_program *program = sky_sim_compile(call->workspace->sim, source);
    if (!program)
        return sky_fail_memory(err);
    size_t errors = sky_program_diagnostics(program).errors;
    if (errors > 0)
        sky_say(call, "it does not compile: %s", sky_counted(call, errors, "error", "errors"));
    else
        sky_say(call, "ok: it compiles");
    sky_report_program(call, program);
    if (sky_arg_bool(call, "format"))
        add_formatted(call, source);
    if (sky_arg_bool(call, "disassemble") && errors == 0) {
        sky_buf bytecode = {0};
        sky_program_disassemble(program, &bytecode);
        add_listing(call, "bytecode", &bytecode);
    }
    sky_program_free(program);
    return true;
}

static const sky_param check_params[] = {
    {"source", SKY_ARG_STRING, "The Wander code."},
    {"path", SKY_ARG_STRING, "Instead, the project's `.wander` file that holds it."},
    {"format", SKY_ARG_BOOL, "Also give `formatted`: the source in the canonical layout, with its comments."},
    {"disassemble", SKY_ARG_BOOL, "Also give `bytecode`: a listing of the instructions, if it compiles."},
    {0},
};

static const sky_tool tools[] = {
    {"wander_check", "Check Wander code",
     "Compiles Wander code without attaching or running it. Gives each error and warning with its line, "
     "column "
     "and a hint, and lists the vars, states and handlers it found. wander_reference teaches the language.",
     "wander", SKY_TOOL_LONG_TEXT, check_params, .run = wander_check},
};

const sky_tool_family sky_wander_tools = {tools, SKY_COUNT(tools)};
