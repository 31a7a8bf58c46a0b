/* What to show of a name: a line of code, and words about it. */
#include "base/number.h"
#include "base/utf8.h"
#include "lsp/analysis/names.h"

enum { MAX_EXCERPT = 160 };

/* Forms */

static void put_excerpt(sky_buf *out, sky_str code)
{
    sky_str line = sky_utf8_truncate(code, MAX_EXCERPT);
    for (size_t at = 0; at < line.size; at++) {
        if (line.data[at] == '\n' || line.data[at] == '\r')
            line.size = at;
    }
    sky_buf_append(out, line);
    sky_buf_puts(out, line.size < code.size ? " ..." : "");
}

static void put_annotated(sky_buf *out, sky_str name, const char *separator, sky_str annotation)
{
    sky_buf_append(out, name);
    sky_buf_puts(out, annotation.size > 0 ? separator : "");
    put_excerpt(out, annotation);
}

static void put_fn(sky_buf *out, const sky_code_declaration *fn)
{
    sky_buf_printf(out, "fn %.*s(", SKY_STR_ARG(fn->name));
    for (const sky_code_declaration *each = fn->body->first; each && each->kind == SKY_CODE_PARAMETER;
         each = each->next) {
        sky_buf_puts(out, each->previous ? ", " : "");
        put_annotated(out, each->name, ": ", each->annotation);
    }
    put_annotated(out, sky_str_of(")"), " -> ", fn->annotation);
}

static void put_declaration(sky_buf *out, const sky_code_name *name, sky_kinds type)
{
    const sky_code_declaration *declaration = name->declaration;
    sky_code_span header = declaration->header;
    if (name->kind == SKY_CODE_FN) {
        put_fn(out, declaration);
    } else if (name->kind == SKY_CODE_PARAMETER) {
        put_annotated(out, declaration->name, ": ", declaration->annotation);
    } else if (declaration->value && !declaration->type && type && type != SKY_ANY) {
        size_t split = declaration->name_span.end;
        put_excerpt(out, sky_code_text(name->file, (sky_code_span){header.start, split}));
        sky_buf_printf(out, ": %s", sky_kinds_annotation(type).text);
        put_excerpt(out, sky_code_text(name->file, (sky_code_span){split, header.end}));
    } else {
        put_excerpt(out, sky_code_text(name->file, header));
    }
}

static void put_form(sky_buf *out, const sky_code_name *name, sky_kinds type)
{
    if (name->file) {
        put_declaration(out, name, type);
    } else if (name->kind == SKY_CODE_KEYWORD) {
        sky_buf_puts(out, name->keyword->form);
    } else if (name->kind == SKY_CODE_TRIGGER) {
        sky_trigger_signature(out, name->trigger);
    } else if (sky_code_is_callable(name->kind)) {
        sky_builtin_signature(out, name->builtin);
    } else {
        if (name->kind == SKY_CODE_FIELD)
            sky_buf_printf(out, "%s.", name->component->name);
        sky_buf_append(out, name->text);
        if (name->type)
            sky_buf_printf(out, ": %s", sky_kinds_annotation(name->type).text);
    }
}

/* Docs */

/* The words of a comment, without its mark. */
static bool read_comment(sky_str gap, sky_str *words)
{
    gap = sky_str_trim(gap);
    if (!sky_starts_comment(gap))
        return false;
    size_t marker = 1;
    while (marker < gap.size && gap.data[marker] == gap.data[0])
        marker++;
    *words = sky_str_trim(sky_str_slice(gap, marker, gap.size));
    return true;
}

static void put_line(sky_buf *out, sky_str line)
{
    sky_buf_puts(out, out->size > 0 ? "\n" : "");
    sky_buf_append(out, line);
}

static void put_comment_above(sky_buf *out, const sky_code_file *file, size_t start)
{
    size_t index = sky_code_token_from(file, start), line = sky_line_at(&file->lines, start), top = line;
    size_t first_free = index > 0 ? sky_line_at(&file->lines, file->marks[index - 1].span.end) + 1 : 0;
    sky_str words;
    while (top > first_free && read_comment(sky_line_text(&file->lines, top - 1), &words))
        top--;
    for (; top < line && read_comment(sky_line_text(&file->lines, top), &words); top++)
        put_line(out, words);
}

static void put_comment_after(sky_buf *out, const sky_code_file *file, size_t end)
{
    size_t line = sky_line_at(&file->lines, end);
    size_t line_end = file->lines.starts[line] + sky_line_text(&file->lines, line).size;
    sky_str words;
    if (end < line_end && read_comment(sky_code_text(file, (sky_code_span){end, line_end}), &words))
        put_line(out, words);
}

static void put_field_limits(sky_buf *out, const sky_field *field)
{
    if (sky_field_has_range(field))
        sky_buf_printf(out, "\n\nFrom %s to %s.", sky_format_double(field->min).text,
                       sky_format_double(field->max).text);
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        sky_buf_printf(out, "%s\"%s\"%s", choice == field->choices ? "\n\nOne of " : "", *choice,
                       choice[1] ? ", " : ".");
}

static void put_doc(sky_buf *out, const sky_code_name *name)
{
    if (!name->file) {
        sky_buf_append(out, sky_str_of(name->doc));
        if (name->kind == SKY_CODE_FIELD)
            put_field_limits(out, sky_field_find(name->component, name->text));
        return;
    }
    const sky_code_declaration *declaration = name->declaration;
    if (name->kind != SKY_CODE_MODULE && declaration->text.size > 0)
        put_line(out, declaration->text);
    if (name->kind == SKY_CODE_PARAMETER && declaration->text.size > 0)
        return;
    put_comment_above(out, name->file, declaration->header.start);
    put_comment_after(out, name->file, declaration->body ? declaration->header.end : declaration->whole.end);
}

sky_code_description sky_code_describe(sky_arena *arena, const sky_code_name *name, sky_kinds type)
{
    sky_buf form = {0}, doc = {0};
    put_form(&form, name, type);
    put_doc(&doc, name);
    arena->failed |= form.failed || doc.failed;
    sky_code_description description = {name->kind, name->text, sky_arena_text(arena, sky_buf_str(&form)),
                                        sky_arena_text(arena, sky_buf_str(&doc))};
    sky_buf_free(&form);
    sky_buf_free(&doc);
    return description;
}
