/* Compiling a Wander file, with its diagnostics in the form that editors and terminals can follow. */
#include "base/file.h"
#include "base/text.h"
#include "engine/engine.h"

/* Room for the longest source in UTF-16. The compiler enforces the real limit. */
enum { MAX_FILE_SIZE = 4 * SKY_MAX_SOURCE_SIZE };

static bool read_source(const char *path, sky_buf *source, sky_error *err)
{
    if (!sky_file_read(path, MAX_FILE_SIZE, source, err))
        return false;
    if (sky_text_decode(source, err))
        return true;
    sky_error_prefix(err, "%s:%u: ", path, err->line);
    return false;
}

static void write_diagnostic(sky_buf *out, const sky_diagnostic *diagnostic, const char *file)
{
    sky_buf_printf(out, "%s:%u:%u: %s: %s [%s]\n", file, diagnostic->line, diagnostic->column,
                   diagnostic->is_error ? "error" : "warning", diagnostic->message, diagnostic->code);
    if (diagnostic->hint)
        sky_buf_printf(out, "  hint: %s\n", diagnostic->hint);
}

static void write_report(sky_buf *out, const sky_program *program, const char *path)
{
    sky_diagnostic_list diagnostics = sky_program_diagnostics(program);
    for (size_t i = 0; i < diagnostics.count; i++) {
        const sky_diagnostic *diagnostic = &diagnostics.items[i];
        write_diagnostic(out, diagnostic, diagnostic->file ? diagnostic->file : path);
    }
    if (diagnostics.errors)
        sky_buf_printf(out, "failed: %zu error(s)", diagnostics.errors);
    else
        sky_buf_printf(out, "ok: %zu behavior(s), %zu instructions", sky_program_behavior_count(program),
                       sky_program_instruction_count(program));
}

static sky_result report(const sky_program *program, const char *path)
{
    sky_result result = {.is_error = sky_program_diagnostics(program).errors > 0};
    result.code = result.is_error ? SKY_ERR_COMPILE_FAILED : SKY_ERR_NONE;
    sky_buf text = {0};
    write_report(&text, program, path);
    result.text = sky_arena_text(&result.arena, sky_buf_str(&text));
    result.json = text.failed ? NULL : sky_program_report(program, &result.arena);
    sky_buf_free(&text);
    return result;
}

static sky_program *compile_file(sky_sim *sim, const char *path, sky_buf *source, sky_error *err)
{
    if (!read_source(path, source, err))
        return NULL;
    sky_program *program = sky_sim_compile(sim, sky_buf_str(source));
    if (!program)
        (void)sky_fail_memory(err);
    return program;
}

const SkyReply *sky_check_wander(SkyEngine *engine, const char *path)
{
    if (!engine)
        return sky_reply_of(sky_result_without_engine());
    sky_buf source = {0};
    sky_error err;
    sky_program *program = compile_file(engine->workspace->sim, sky_str_of(path).data, &source, &err);
    const SkyReply *reply = program ? sky_reply_of(report(program, path)) : sky_reply_of_error(&err);
    if (program)
        sky_program_free(program);
    sky_buf_free(&source);
    return reply;
}
