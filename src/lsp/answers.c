#include "lsp/answers.h"

#include "wander/format/format.h"

/* The protocol's CompletionItemKind and SymbolKind, which choose an icon. */
static const struct {
    int completion, symbol;
} icons[SKY_CODE_KIND_COUNT] = {
    [SKY_CODE_MODULE] = {9, 2},    [SKY_CODE_BEHAVIOR] = {7, 5}, [SKY_CODE_STATE] = {20, 22},
    [SKY_CODE_HANDLER] = {23, 24}, [SKY_CODE_TEST] = {2, 6},     [SKY_CODE_FN] = {3, 12},
    [SKY_CODE_VAR] = {6, 13},      [SKY_CODE_CONST] = {21, 14},  [SKY_CODE_LOCAL] = {6},
    [SKY_CODE_PARAMETER] = {6},    [SKY_CODE_KEYWORD] = {14},    [SKY_CODE_TRIGGER] = {23},
    [SKY_CODE_TYPE] = {25},        [SKY_CODE_VALUE] = {12},      [SKY_CODE_BUILTIN] = {3},
    [SKY_CODE_METHOD] = {2},       [SKY_CODE_PROPERTY] = {10},   [SKY_CODE_COMPONENT] = {22},
    [SKY_CODE_FIELD] = {5},
};

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING = 2 };

/* Places */

bool sky_lsp_read_position(const sky_lines *lines, const sky_json *position, size_t *offset)
{
    uint64_t line, character;
    if (!sky_json_to_uint64(sky_json_get(position, "line"), &line) ||
        !sky_json_to_uint64(sky_json_get(position, "character"), &character))
        return false;
    *offset = sky_offset_of_editor_place(lines, (sky_editor_place){line, character});
    return true;
}

static sky_json *position_json(sky_arena *arena, const sky_lines *lines, size_t offset)
{
    sky_editor_place place = sky_editor_place_at(lines, offset);
    sky_json *position = sky_json_object(arena);
    sky_json_add(position, "line", sky_json_uint(arena, place.line));
    sky_json_add(position, "character", sky_json_uint(arena, place.character));
    return position;
}

static sky_json *range_in(sky_arena *arena, const sky_lines *lines, sky_code_span span)
{
    sky_json *range = sky_json_object(arena);
    sky_json_add(range, "start", position_json(arena, lines, span.start));
    sky_json_add(range, "end", position_json(arena, lines, span.end));
    return range;
}

static sky_json *range_json(const sky_lsp_question *q, sky_code_span span)
{
    return range_in(q->study->arena, &q->study->lines, span);
}

static sky_json *location_json(const sky_lsp_question *q, sky_code_location place)
{
    sky_arena *arena = q->study->arena;
    sky_lines lines = place.module ? sky_lines_of(arena, place.text) : q->study->lines;
    sky_json *location = sky_json_object(arena);
    sky_json_add(location, "uri",
                 sky_json_string(arena, place.module ? sky_lsp_module_uri(q->study, place.module) : q->uri));
    sky_json_add(location, "range", range_in(arena, &lines, place.span));
    return location;
}

/* The answers */

static sky_json *diagnostic_json(const sky_lsp_question *q, const sky_code_problem *problem)
{
    sky_arena *arena = q->study->arena;
    const char *message = problem->hint
                              ? sky_arena_printf(arena, "%s\nhint: %s", problem->message, problem->hint)
                              : problem->message;
    sky_json *diagnostic = sky_json_object(arena);
    sky_json_add(diagnostic, "range", range_json(q, problem->span));
    sky_json_add(diagnostic, "severity",
                 sky_json_uint(arena, problem->is_error ? SEVERITY_ERROR : SEVERITY_WARNING));
    sky_json_add(diagnostic, "code", sky_json_text(arena, problem->code));
    sky_json_add(diagnostic, "source", sky_json_text(arena, "wander"));
    sky_json_add(diagnostic, "message", sky_json_text(arena, message));
    if (problem->cause.module) {
        sky_json *related = sky_json_add(diagnostic, "relatedInformation", sky_json_array(arena));
        sky_json *cause = sky_json_push(related, sky_json_object(arena));
        sky_json_add(cause, "location", location_json(q, problem->cause));
        sky_json_add(cause, "message", sky_json_text(arena, "the error is here"));
    }
    return diagnostic;
}

sky_json *sky_lsp_diagnostics(const sky_lsp_question *q)
{
    sky_json *diagnostics = sky_json_array(q->study->arena);
    SKY_EACH(problem, sky_code_check(q->study->analysis))
        sky_json_push(diagnostics, diagnostic_json(q, problem));
    return diagnostics;
}

static void add_documentation(sky_arena *arena, sky_json *object, const sky_code_description *description)
{
    if (description->doc[0])
        sky_json_add(object, "documentation", sky_json_text(arena, description->doc));
}

sky_json *sky_lsp_completion(const sky_lsp_question *q)
{
    sky_arena *arena = q->study->arena;
    sky_json *items = sky_json_array(arena);
    size_t rank = 0;
    SKY_EACH(completion, sky_code_complete(q->study->analysis, q->offset)) {
        const sky_code_description *description = &completion->description;
        sky_json *item = sky_json_push(items, sky_json_object(arena));
        sky_json_add(item, "label", sky_json_string(arena, description->name));
        sky_json_add(item, "kind", sky_json_number(arena, icons[description->kind].completion));
        sky_json_add(item, "detail", sky_json_text(arena, description->form));
        add_documentation(arena, item, description);
        sky_json_add(item, "sortText", sky_json_text(arena, sky_arena_printf(arena, "%06zu", rank++)));
    }
    return items;
}

sky_json *sky_lsp_hover(const sky_lsp_question *q)
{
    sky_arena *arena = q->study->arena;
    sky_code_description description;
    sky_code_span word;
    if (!sky_code_hover(q->study->analysis, q->offset, &description, &word))
        return NULL;
    const char *markdown = sky_arena_printf(arena, "```wander\n%s\n```%s%s", description.form,
                                            description.doc[0] ? "\n\n" : "", description.doc);
    sky_json *hover = sky_json_object(arena),
             *contents = sky_json_add(hover, "contents", sky_json_object(arena));
    sky_json_add(contents, "kind", sky_json_text(arena, "markdown"));
    sky_json_add(contents, "value", sky_json_text(arena, markdown));
    sky_json_add(hover, "range", range_json(q, word));
    return hover;
}

/* Up to its last parameter a form is ASCII, so bytes are code units. */
static sky_json *parameter_label(const sky_lsp_question *q, const char *form, sky_code_span span)
{
    sky_arena *arena = q->study->arena;
    if (!q->client.parameter_offsets)
        return sky_json_string(arena, (sky_str){form + span.start, span.end - span.start});
    sky_json *offsets = sky_json_array(arena);
    sky_json_push(offsets, sky_json_uint(arena, span.start));
    sky_json_push(offsets, sky_json_uint(arena, span.end));
    return offsets;
}

sky_json *sky_lsp_signature_help(const sky_lsp_question *q)
{
    sky_arena *arena = q->study->arena;
    sky_code_call call;
    if (!sky_code_find_call(q->study->analysis, q->offset, &call))
        return NULL;
    sky_json *help = sky_json_object(arena),
             *signatures = sky_json_add(help, "signatures", sky_json_array(arena));
    sky_json *signature = sky_json_push(signatures, sky_json_object(arena));
    sky_json_add(signature, "label", sky_json_text(arena, call.callee.form));
    add_documentation(arena, signature, &call.callee);
    sky_json *parameters = sky_json_add(signature, "parameters", sky_json_array(arena));
    for (size_t i = 0; i < call.parameter_count; i++)
        sky_json_add(sky_json_push(parameters, sky_json_object(arena)), "label",
                     parameter_label(q, call.callee.form, call.parameters[i]));
    sky_json_add(help, "activeSignature", sky_json_uint(arena, 0));
    sky_json_add(help, "activeParameter", sky_json_uint(arena, call.argument));
    return help;
}

sky_json *sky_lsp_definition(const sky_lsp_question *q)
{
    sky_code_location definition;
    bool found = sky_code_find_definition(q->study->analysis, q->offset, &definition);
    return found ? location_json(q, definition) : NULL;
}

/* As a tree of DocumentSymbol, or for an editor that knows none as a flat list of SymbolInformation. */
static void add_symbols(const sky_lsp_question *q, sky_json *list, const sky_code_symbol *first,
                        const sky_code_symbol *owner)
{
    sky_arena *arena = q->study->arena;
    SKY_EACH(symbol, first) {
        sky_json *item = sky_json_push(list, sky_json_object(arena)), *members = list;
        sky_json_add(item, "name", sky_json_string(arena, symbol->description.name));
        sky_json_add(item, "kind", sky_json_number(arena, icons[symbol->description.kind].symbol));
        if (q->client.symbol_trees) {
            if (!sky_str_is(symbol->description.name, symbol->description.form))
                sky_json_add(item, "detail", sky_json_text(arena, symbol->description.form));
            sky_json_add(item, "range", range_json(q, symbol->whole));
            sky_json_add(item, "selectionRange", range_json(q, symbol->name));
            members = symbol->members ? sky_json_add(item, "children", sky_json_array(arena)) : NULL;
        } else {
            sky_json_add(item, "location", location_json(q, (sky_code_location){.span = symbol->whole}));
            if (owner)
                sky_json_add(item, "containerName", sky_json_string(arena, owner->description.name));
        }
        add_symbols(q, members, symbol->members, symbol);
    }
}

sky_json *sky_lsp_symbols(const sky_lsp_question *q)
{
    sky_json *list = sky_json_array(q->study->arena);
    add_symbols(q, list, sky_code_list_symbols(q->study->analysis), NULL);
    return list;
}

/* A syntax error is no failure here: the editor shows it already, and may ask at every save. */
sky_json *sky_lsp_formatting(const sky_lsp_question *q)
{
    sky_arena *arena = q->study->arena;
    sky_str text = q->study->lines.text;
    sky_json *edits = sky_json_array(arena);
    sky_buf formatted = {0};
    sky_error err;
    if (!sky_format_source(&formatted, text, &err)) {
        arena->failed |= err.code == SKY_ERR_OUT_OF_MEMORY;
    } else if (!sky_str_equal(sky_buf_str(&formatted), text)) {
        sky_json *edit = sky_json_push(edits, sky_json_object(arena));
        sky_json_add(edit, "range", range_json(q, (sky_code_span){0, text.size}));
        sky_json_add(edit, "newText", sky_json_string(arena, sky_buf_str(&formatted)));
    }
    arena->failed |= formatted.failed;
    sky_buf_free(&formatted);
    return edits;
}
