#include "engine/notice.h"

#include "base/utf8.h"

/* Room for the longest module in UTF-16. */
enum { MAX_MODULE_SIZE = 4 * SKY_MAX_SOURCE_SIZE, LONGEST_MESSAGE = 1000 };

static void put_headline(sky_buf *out, const char *file, const sky_diagnostic *d, const sky_palette *palette,
                         const char *accent)
{
    sky_buf_puts(out, palette->strong);
    sky_put_visible(out, sky_str_of(file));
    sky_buf_printf(out, ":%u:", d->line);
    if (d->column)
        sky_buf_printf(out, "%u:", d->column);
    sky_buf_printf(out, "%s %s%s:%s %s", palette->plain, accent, d->is_error ? "error" : "warning",
                   palette->plain, palette->strong);
    sky_put_visible(out, sky_str_of(d->message));
    sky_buf_puts(out, palette->plain);
    if (d->code)
        sky_buf_printf(out, " [%s]", d->code);
    sky_buf_put(out, '\n');
}

void sky_put_diagnostic(sky_buf *out, const sky_project *project, sky_named_source script,
                        const sky_diagnostic *diagnostic, unsigned flags)
{
    const sky_palette *palette = sky_palette_for(flags);
    const char *accent = diagnostic->is_error ? palette->error : palette->warning;
    put_headline(out, diagnostic->file ? diagnostic->file : script.name, diagnostic, palette, accent);

    sky_buf module = {0};
    sky_error unused; /* a module that is gone only goes without its line */
    if ((flags & SKY_SHOW_SOURCE) &&
        (!diagnostic->file ||
         sky_project_read_text(project, sky_str_of(diagnostic->file), MAX_MODULE_SIZE, &module, &unused)))
        sky_put_source_line(out, diagnostic->file ? sky_buf_str(&module) : script.text, diagnostic->line,
                            diagnostic->column, palette, accent);
    sky_buf_free(&module);

    if (diagnostic->hint) {
        sky_buf_printf(out, "  %shint:%s ", palette->faint, palette->plain);
        sky_put_visible(out, sky_str_of(diagnostic->hint));
        sky_buf_put(out, '\n');
    }
}

void sky_put_script_error(sky_buf *out, const sky_project *project, sky_named_source script,
                          const sky_message *error, unsigned flags)
{
    char message[LONGEST_MESSAGE + 1] = "";
    sky_str text = sky_utf8_truncate(error->text, LONGEST_MESSAGE);
    memcpy(message, text.data, text.size);
    sky_diagnostic diagnostic = {true,    error->line, error->column, error->code,
                                 message, error->hint, error->file};
    sky_put_diagnostic(out, project, script, &diagnostic, flags);
}

void sky_put_play_error(sky_buf *out, const sky_workspace *workspace, const sky_message *error,
                        unsigned flags)
{
    sky_sim *sim = workspace->sim;
    const sky_entity *entity = sky_scene_get(sky_sim_scene(sim), error->entity);
    sky_buf name = {0};
    sky_buf_printf(&name, "%s/%s", entity ? sky_string_text(entity->name) : "", error->script);
    bool is_of_script = error->entity && error->line; /* and not of a system, or of input.json */
    sky_named_source script = {sky_buf_str(&name).data,
                               is_of_script ? sky_sim_speaking_source(sim) : sky_str_of("")};
    sky_put_script_error(out, &workspace->project, script, error, flags);
    sky_buf_free(&name);
}
