#include "tools/program_report.h"

#include "tools/describe.h"

enum { MESSAGE_WIDTH = 400, OUTLINE_WIDTH = 600 };

static bool say_diagnostic(sky_call *call, const sky_diagnostic *d)
{
    sky_buf line = {0};
    if (d->file)
        sky_buf_printf(&line, "%s:", d->file);
    if (d->line)
        sky_buf_printf(&line, "%u:%u: ", d->line, d->column);
    sky_buf_puts(&line, d->is_error ? "error: " : "warning: ");
    sky_put_excerpt(&line, sky_str_of(d->message), MESSAGE_WIDTH);
    sky_buf_printf(&line, " [%s]", d->code);
    if (d->hint) {
        sky_buf_puts(&line, "\n  hint: ");
        sky_put_excerpt(&line, sky_str_of(d->hint), MESSAGE_WIDTH);
    }
    return sky_say_item(call, "%s", sky_call_keep_text(call, &line));
}

void sky_say_diagnostics(sky_call *call, sky_diagnostic_list diagnostics)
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

void sky_report_program(sky_call *call, const sky_program *program)
{
    call->json = sky_program_report(program, call->arena);
    sky_say_diagnostics(call, sky_program_diagnostics(program));
    say_outline(call);
}
