/* Lines, comments and literals. */
#include "wander/format/printer.h"

#include "base/utf8.h"

enum { LEAST_ROOM = 40 }; /* on a line, however far it is indented */

sky_printer sky_printer_start(sky_buf *out)
{
    return (sky_printer){out, .start = out->size, .line_start = out->size};
}

void sky_print_new_line(sky_printer *p, bool leave_blank)
{
    if (p->out->size > p->start)
        sky_print(p, leave_blank ? "\n\n" : "\n");
    p->line_start = p->out->size;
    p->line_indent = p->indent;

    /* A text this long will be refused, and indenting could make it a thousand times longer yet. */
    if (p->out->size - p->start <= SKY_MAX_SOURCE_SIZE)
        sky_buf_printf(p->out, "%*s", (int)p->indent, "");
}

bool sky_line_overflows(const sky_printer *p)
{
    size_t width = SKY_MAX(SKY_LINE_WIDTH, p->line_indent + LEAST_ROOM);
    sky_str line = sky_str_slice(sky_buf_str(p->out), p->line_start, p->out->size);
    return !p->endless && line.size > width && (line.size / 4 > width || sky_utf8_count(line) > width);
}

sky_printer sky_trial_start(const sky_printer *p)
{
    sky_printer trial = *p;
    trial.start = p->out->size;
    trial.flat = trial.on_trial = true;
    return trial;
}

bool sky_trial_keep(const sky_printer *trial)
{
    bool fits = !trial->trial_fails && !sky_line_overflows(trial);
    if (!fits)
        sky_buf_truncate(trial->out, trial->start);
    return fits;
}

void sky_print_trailing(sky_printer *p, const sky_comment *comment)
{
    if (!comment)
        return;
    sky_print(p, " ");
    sky_buf_append(p->out, comment->text);
}

/* Tells whether a blank line is due after them. No block starts with one. */
static bool print_comment_lines(sky_printer *p, const sky_comment *comments, bool is_first, bool spaced)
{
    SKY_EACH(comment, comments) {
        if (comment->text.size > 0) {
            sky_print_new_line(p, spaced && !is_first);
            sky_buf_append(p->out, comment->text);
            is_first = false;
        }
        spaced = comment->text.size == 0;
    }
    return spaced && !is_first;
}

void sky_print_above(sky_printer *p, const sky_comment *comments, bool is_first, bool spaced)
{
    sky_print_new_line(p, print_comment_lines(p, comments, is_first, spaced));
}

void sky_print_closing(sky_printer *p, const sky_comment *comments, bool is_first)
{
    print_comment_lines(p, comments, is_first, false);
}

void sky_print_end(sky_printer *p, const sky_remarks *remarks)
{
    sky_print_new_line(p, false);
    sky_print(p, "end");
    sky_print_trailing(p, remarks->after_end);
}

/* The digits stay the author's, so that none is lost. Only `.5` and `5.` are mended. */
void sky_print_number(sky_printer *p, sky_str spelling)
{
    if (spelling.data[0] == '.')
        sky_print(p, "0");
    for (size_t i = 0; i < spelling.size; i++) {
        if (spelling.data[i] != '.' || (i + 1 < spelling.size && sky_is_digit(spelling.data[i + 1])))
            sky_buf_put(p->out, sky_lower(spelling.data[i]));
    }
}

static bool needs_backslash(char c, char quote)
{
    return c == quote || c == '\\' || c == '\n' || c == '\t' || c == '\r' || (c == '{' && quote == '"');
}

void sky_print_escaped(sky_printer *p, sky_str text, char quote)
{
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (needs_backslash(c, quote))
            sky_buf_put(p->out, '\\');
        sky_buf_put(p->out, c == '\n' ? 'n' : c == '\t' ? 't' : c);
    }
}

/* In the quotes that need fewer escapes. A tie goes to the double ones, except inside another string. */
void sky_print_string(sky_printer *p, sky_str text)
{
    ptrdiff_t saved_by_single = 0;
    for (size_t i = 0; i < text.size; i++)
        saved_by_single += needs_backslash(text.data[i], '"') - needs_backslash(text.data[i], '\'');
    char quote = saved_by_single + p->in_string > 0 ? '\'' : '"';
    sky_buf_put(p->out, quote);
    sky_print_escaped(p, text, quote);
    sky_buf_put(p->out, quote);
}

void sky_format_string(sky_buf *out, sky_str text)
{
    sky_printer p = sky_printer_start(out);
    sky_print_string(&p, text);
}

void sky_format_annotation(sky_buf *out, const sky_annotation *annotation)
{
    SKY_EACH(name, annotation) {
        if (name != annotation && !name->next && sky_str_is(name->name, "none"))
            sky_buf_put(out, '?');
        else
            sky_buf_printf(out, "%s%.*s", name == annotation ? "" : "|", SKY_STR_ARG(name->name));
    }
}

void sky_print_locals(sky_printer *p, const sky_local *locals)
{
    SKY_EACH(local, locals) {
        sky_buf_append(p->out, local->name);
        sky_print(p, local->annotation ? ": " : "");
        sky_format_annotation(p->out, local->annotation);
        sky_print(p, local->next ? ", " : "");
    }
}
