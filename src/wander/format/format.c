/* Declarations and whole files. */
#include "wander/format/printer.h"
#include "wander/syntax/fingerprint.h"
#include "wander/syntax/lexer.h"
#include "wander/vocabulary.h"

static void print_quoted(sky_printer *p, const char *before, sky_str text)
{
    sky_print(p, before);
    sky_print_string(p, text);
}

static void print_named(sky_printer *p, const char *before, sky_str name)
{
    sky_print(p, before);
    sky_buf_append(p->out, name);
}

static void print_variable(sky_printer *p, const sky_declaration *variable)
{
    sky_print(p, variable->is_param ? "param " : variable->kind == SKY_DECLARE_VAR ? "var " : "const ");
    sky_print_locals(p, &(sky_local){.name = variable->name, .annotation = variable->annotation});
    if (variable->is_param)
        sky_print_clause_before_in(p, " = ", variable->value);
    else
        sky_print_clause(p, " = ", variable->value);
    if (variable->low) {
        sky_print_clause(p, " in ", variable->low);
        sky_print_clause(p, "..", variable->high);
    }
    if (variable->text.size > 0)
        print_quoted(p, " ", variable->text);
}

static void print_heading(sky_printer *p, const sky_declaration *declaration)
{
    sky_str name = declaration->name;
    switch (declaration->kind) {
    case SKY_DECLARE_FILE:
        break;
    case SKY_DECLARE_USE:
        print_quoted(p, "use ", declaration->text);
        print_named(p, name.size > 0 ? " as " : "", name);
        break;
    case SKY_DECLARE_BEHAVIOR:
        if (sky_is_word(name) && !sky_is_reserved_word(name))
            print_named(p, "behavior ", name);
        else
            print_quoted(p, "behavior ", name);
        break;
    case SKY_DECLARE_STATE:
        print_named(p, "state ", name);
        break;
    case SKY_DECLARE_INTENT:
        print_quoted(p, "intent ", declaration->text);
        break;
    case SKY_DECLARE_VAR:
    case SKY_DECLARE_CONST:
        print_variable(p, declaration);
        break;
    case SKY_DECLARE_FN:
        print_named(p, "fn ", name);
        sky_print(p, "(");
        sky_print_locals(p, declaration->parameters);
        sky_print(p, declaration->annotation ? ") -> " : ")");
        sky_format_annotation(p->out, declaration->annotation);
        break;
    case SKY_DECLARE_HANDLER:
        print_named(p, "on ", sky_usual_trigger_word(name));
        if (declaration->text.data)
            print_quoted(p, " ", declaration->text);
        if (declaration->parameters)
            print_named(p, " with ", declaration->parameters->name);
        break;
    case SKY_DECLARE_TEST:
        print_quoted(p, "test ", name);
        break;
    }
}

void sky_format_heading(sky_buf *out, const sky_declaration *declaration)
{
    sky_printer p = sky_printer_start(out);
    p.flat = true;
    print_heading(&p, declaration);
}

static void print_members(sky_printer *p, const sky_declaration *owner);

static void print_declaration(sky_printer *p, const sky_declaration *declaration)
{
    print_heading(p, declaration);
    if (declaration->kind >= SKY_DECLARE_FN) {
        sky_print_body(p, declaration->body, &declaration->remarks);
    } else {
        sky_print_trailing(p, declaration->remarks.beside);
        p->indent += SKY_INDENT;
        print_members(p, declaration);
        p->indent -= SKY_INDENT;
    }
    if (sky_declares_block(declaration->kind))
        sky_print_end(p, &declaration->remarks);
}

/* A blank line stands before and after each member that has an `end`. */
static void print_members(sky_printer *p, const sky_declaration *owner)
{
    bool follows_block = false;
    SKY_EACH(member, owner->members) {
        bool is_block = sky_declares_block(member->kind);
        sky_print_above(p, member->remarks.above, member == owner->members, is_block || follows_block);
        print_declaration(p, member);
        follows_block = is_block;
    }
    sky_print_closing(p, owner->remarks.closing, !owner->members);
}

static bool reads_back_as(sky_str text, const sky_declaration *file, sky_error *err)
{
    if (text.size > SKY_MAX_SOURCE_SIZE) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED,
                      "once formatted, the source would pass the limit of 512 KiB");
        return sky_hint(err, "move fns and consts into modules");
    }
    sky_arena arena = {0};
    const sky_declaration *again = sky_parse_or_fail(text, &arena, err);
    bool same = again && again->fingerprint == sky_tree_fingerprint(file);
    if (!same && !arena.failed) {
        sky_error_set(err, SKY_ERR_UNSUPPORTED, "once formatted, the source would mean something else");
        sky_error_hint(err,
                       "a statement may start with a name that is also a word of the language, such as `is`");
    }
    sky_arena_free(&arena);
    return same;
}

bool sky_format_tree(sky_buf *out, const sky_declaration *file, sky_error *err)
{
    sky_printer p = sky_printer_start(out);
    print_members(&p, file);
    sky_print_new_line(&p, false);
    bool ok = out->failed ? sky_fail_memory(err)
                          : reads_back_as(sky_str_slice(sky_buf_str(out), p.start, out->size), file, err);
    if (!ok)
        sky_buf_truncate(out, p.start);
    return ok;
}

bool sky_format_source(sky_buf *out, sky_str source, sky_error *err)
{
    sky_arena arena = {0};
    const sky_declaration *file = sky_parse_or_fail(source, &arena, err);
    bool ok = file && sky_format_tree(out, file, err);
    sky_arena_free(&arena);
    return ok;
}
