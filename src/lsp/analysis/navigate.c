/* Questions about what is written: the word under the cursor, the call around it, the file's symbols. */
#include "lsp/analysis/names.h"

/* The cursor may also stand just after the word. */
static bool resolve_at(sky_analysis *analysis, size_t offset, sky_code_name *name, sky_code_span *word)
{
    const sky_code_file *file = analysis->file;
    size_t index = sky_code_token_from(file, offset);
    bool on_word = file->marks[index].span.start <= offset && sky_token_is_word(&file->tokens[index]);
    if (!on_word && index > 0 && file->marks[index - 1].span.end == offset)
        index--;
    *word = file->marks[index].span;
    return word->start <= offset && sky_code_resolve(analysis, index, name);
}

bool sky_code_hover(sky_analysis *analysis, size_t offset, sky_code_description *description,
                    sky_code_span *word)
{
    sky_code_name name;
    if (!resolve_at(analysis, offset, &name, word))
        return false;
    *description = sky_code_describe(analysis->arena, &name, sky_code_type_of(analysis, &name));
    return true;
}

bool sky_code_find_definition(sky_analysis *analysis, size_t offset, sky_code_location *definition)
{
    sky_code_name name;
    sky_code_span word;
    if (!resolve_at(analysis, offset, &name, &word) || !name.file)
        return false;
    const sky_code_file *module =
        name.kind == SKY_CODE_MODULE ? sky_code_open_module(analysis, name.declaration->text) : NULL;
    *definition =
        module ? (sky_code_location){module->module, module->lines.text}
               : (sky_code_location){name.file->module, name.file->lines.text, name.declaration->name_span};
    return true;
}

/* Calls */

static bool ends_expression(const sky_code_file *file, size_t index)
{
    const sky_token *token = &file->tokens[index];
    const sky_keyword *keyword = token->kind == SKY_TOKEN_KEYWORD ? sky_keyword_find(token->text) : NULL;
    return keyword && !(keyword->roles & SKY_IN_EXPRESSION) && !sky_named_value_find(token->text) &&
           !sky_code_is_label(file, index);
}

static bool opens_call(sky_analysis *analysis, size_t index, sky_code_name *callee)
{
    const sky_code_file *file = analysis->file;
    return sky_token_is(&file->tokens[index], "(") && !sky_code_starts_line(file, index) &&
           !file->marks[index - 1].declares && sky_code_resolve(analysis, index - 1, callee) &&
           sky_code_is_callable(callee->kind);
}

/* A form has its parameters between its only parentheses, and no comma inside one. */
static void find_parameters(sky_arena *arena, sky_code_call *call)
{
    const char *form = call->callee.form, *at = strchr(form, '(');
    size_t most = 1;
    for (const char *comma = form; (comma = strchr(comma, ',')); comma++)
        most++;
    sky_code_span *spans = sky_arena_array(arena, sky_code_span, most);
    call->parameters = spans;
    while (spans && at && *at && *at != ')') {
        const char *start = at + 1 + (at[1] == ' ');
        at = start + strcspn(start, ",)");
        if (at > start && *start != '.')
            spans[call->parameter_count++] = (sky_code_span){(size_t)(start - form), (size_t)(at - form)};
    }
}

static sky_code_call describe_call(sky_arena *arena, const sky_code_name *callee, size_t argument)
{
    sky_code_call call = {sky_code_describe(arena, callee, 0), .argument = argument};
    find_parameters(arena, &call);
    if (!callee->file && callee->builtin->flags & SKY_VARIADIC && call.parameter_count > 0)
        call.argument = SKY_MIN(argument, call.parameter_count - 1);
    return call;
}

bool sky_code_find_call(sky_analysis *analysis, size_t offset, sky_code_call *call)
{
    const sky_code_file *file = analysis->file;
    size_t index = sky_code_token_from(file, offset), commas = 0, closed = 0, open = 0;
    while (index-- > 0 && open < SKY_MAX_NESTING) {
        const sky_token *token = &file->tokens[index];
        bool is_being_typed = file->marks[index].span.end == offset; /* `to` may become `total` */
        int nesting = sky_code_nesting(token);
        sky_code_name callee;
        if (ends_expression(file, index) && !is_being_typed)
            return false;
        if (closed > 0 || nesting <= 0) {
            commas += closed == 0 && sky_token_is(token, ",");
            closed -= (size_t)nesting;
        } else if (opens_call(analysis, index, &callee)) {
            *call = describe_call(analysis->arena, &callee, commas);
            return true;
        } else {
            commas = 0; /* they were those of a vector, a list or a map */
            open++;
        }
    }
    return false;
}

/* Symbols */

static sky_code_symbol *symbols_of(sky_analysis *analysis, const sky_code_block *block)
{
    sky_code_symbol *first = NULL, **link = &first;
    SKY_EACH(declaration, block->first) {
        sky_code_symbol *symbol = sky_arena_new(analysis->arena, sky_code_symbol);
        if (!symbol)
            break;
        sky_code_name name = sky_code_name_declared(analysis->file, declaration);
        *symbol = (sky_code_symbol){.description = sky_code_describe(analysis->arena, &name, 0),
                                    .whole = declaration->whole,
                                    .name = declaration->name_span};
        if (sky_str_trim(name.text).size == 0)
            symbol->description.name = sky_str_of(symbol->description.form);
        if (declaration->body && !sky_code_in_body(declaration->body))
            symbol->members = symbols_of(analysis, declaration->body);
        *link = symbol;
        link = &symbol->next;
    }
    return first;
}

const sky_code_symbol *sky_code_list_symbols(sky_analysis *analysis)
{
    return symbols_of(analysis, &analysis->file->top);
}
