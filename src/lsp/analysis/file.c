/* Reading the text and its modules into tokens. */
#include "lsp/analysis/file.h"

#include "wander/module_path.h"
#include "wander/vocabulary.h"

/* A token holds a string decoded, so its end has to be found again. A piece starts at a quote or a `}`. */
static size_t end_of_string(sky_str text, size_t start)
{
    const char *closers = text.data[start] == '\'' ? "'" : "\"{";
    size_t at = start + 1;
    while (at < text.size && !(text.data[at] && strchr(closers, text.data[at])))
        at += text.data[at] == '\\' ? 2 : 1;
    return SKY_MIN(at + 1, text.size);
}

static sky_code_span span_of(const sky_lines *lines, const sky_token *token)
{
    if (token->kind == SKY_TOKEN_END)
        return (sky_code_span){lines->text.size, lines->text.size};
    size_t start = sky_offset_of_place(lines, token->place);
    bool is_string = token->kind >= SKY_TOKEN_STRING;
    return (sky_code_span){start, is_string ? end_of_string(lines->text, start) : start + token->text.size};
}

/* The lexer skips what it cannot read. A text that is too long to compile has no tokens. */
static void read_tokens(sky_arena *arena, sky_code_file *file)
{
    sky_str text = file->lines.text;
    sky_diagnostics ignored = {.arena = arena};
    sky_tokens tokens = {0};
    sky_tokenize(text.size <= SKY_MAX_SOURCE_SIZE ? text : sky_str_of(""), &ignored, &tokens);
    for (size_t i = 0; i < tokens.count; i++)
        tokens.items[i].comments = NULL; /* the parser would link them again each time it passes */
    if (!arena->failed) {
        file->tokens = sky_arena_copy(arena, tokens.items, tokens.count * sizeof *tokens.items);
        file->marks = sky_arena_array(arena, sky_code_mark, tokens.count);
        file->end = tokens.count - 1;
    }
    for (size_t i = 0; i < tokens.count && !arena->failed; i++)
        file->marks[i].span = span_of(&file->lines, &tokens.items[i]);
    sky_array_free(&tokens);
    sky_array_free(&ignored.list);
}

static sky_code_file *read_file(sky_arena *arena, const char *module, sky_str text)
{
    sky_code_file *file = sky_arena_new(arena, sky_code_file);
    if (!file)
        return NULL;
    *file = (sky_code_file){.module = module, .lines = sky_lines_of(arena, text)};
    read_tokens(arena, file);
    if (!arena->failed)
        sky_code_outline(arena, file);
    return arena->failed ? NULL : file;
}

sky_analysis *sky_analyze(sky_arena *arena, sky_code_world world, sky_str text)
{
    sky_analysis analysis = {arena, world, read_file(arena, NULL, text)};
    return analysis.file ? sky_arena_copy(arena, &analysis, sizeof analysis) : NULL;
}

static sky_code_file *read_module(sky_analysis *analysis, const char *name)
{
    const sky_wander_host *host = analysis->world.host;
    sky_arena *arena = analysis->arena;
    sky_buf source = {0};
    sky_error err;
    sky_code_file *module = NULL;
    if (host->read_module(host->context, sky_str_of(name), &source, &err)) {
        const char *text = sky_arena_text(arena, sky_buf_str(&source));
        module = arena->failed ? NULL : read_file(arena, name, (sky_str){text, source.size});
    } else {
        arena->failed |= err.code == SKY_ERR_OUT_OF_MEMORY;
    }
    sky_buf_free(&source);
    return module;
}

sky_code_file *sky_code_open_module(sky_analysis *analysis, sky_str path)
{
    if (!analysis->world.host->read_module || !sky_module_path_is_valid(path))
        return NULL;
    const char *name = sky_module_file(analysis->arena, path);
    SKY_EACH(module, analysis->modules) {
        if (strcmp(module->module, name) == 0)
            return module;
    }
    sky_code_file *module = read_module(analysis, name);
    if (module) {
        module->next = analysis->modules;
        analysis->modules = module;
    }
    return module;
}

const sky_expr *sky_code_parse(sky_arena *arena, const sky_code_file *file, size_t *index, size_t limit)
{
    sky_token *first = &file->tokens[*index];
    size_t count = limit - *index;
    if (limit < file->end) { /* the parser stops only at the end, so it gets a copy that has one */
        sky_token *copy = sky_arena_copy(arena, first, (count + 1) * sizeof *first);
        if (!copy)
            return NULL;
        copy[count] = file->tokens[file->end];
        first = copy;
    }
    sky_diagnostics ignored = {.arena = arena};
    sky_parser parser = sky_parser_start(&(sky_tokens){first, count + 1}, &ignored);
    const sky_expr *expr = sky_parse_expression_before_in(&parser);
    sky_array_free(&ignored.list);
    *index += parser.stopped ? 0 : (size_t)(parser.token - first);
    return parser.errors || parser.stopped ? NULL : expr;
}

size_t sky_code_token_from(const sky_code_file *file, size_t offset)
{
    size_t low = 0, high = file->end;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (file->marks[middle].span.end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

bool sky_code_line_breaks(const sky_code_file *file, size_t index, size_t offset)
{
    return sky_line_at(&file->lines, file->marks[index].span.end) != sky_line_at(&file->lines, offset);
}

bool sky_code_starts_line(const sky_code_file *file, size_t index)
{
    return index == 0 || sky_code_line_breaks(file, index - 1, file->marks[index].span.start);
}

/* A keyword on the line after a dot is far more often the next statement than the member. */
bool sky_code_is_label(const sky_code_file *file, size_t index)
{
    sky_code_slot slot = file->marks[index].slot;
    return sky_token_is_word(&file->tokens[index]) &&
           (slot == SKY_SLOT_KEY || (slot == SKY_SLOT_MEMBER && (file->tokens[index].kind == SKY_TOKEN_NAME ||
                                                                 !sky_code_starts_line(file, index))));
}

bool sky_code_wants_value(const sky_code_file *file, size_t index)
{
    static const char *const complete[] = {")",     "]",     "}",    "?",     "then", "do",
                                           "times", "else",  "end",  "break", "stop", "continue",
                                           "true",  "false", "none", "pi",    NULL};
    const sky_token *token = &file->tokens[index];
    if (sky_code_is_label(file, index) || sky_token_among(token, complete))
        return false;
    if (token->kind == SKY_TOKEN_KEYWORD)
        return !sky_named_value_find(token->text);
    return token->kind == SKY_TOKEN_SYMBOL || token->kind == SKY_TOKEN_TEXT_START ||
           token->kind == SKY_TOKEN_TEXT_MIDDLE;
}

int sky_code_nesting(const sky_token *token)
{
    static const char *const openers[] = {"(", "[", "{", NULL}, *const closers[] = {")", "]", "}", NULL};
    return (token->kind == SKY_TOKEN_TEXT_START || sky_token_among(token, openers)) -
           (token->kind == SKY_TOKEN_TEXT_END || sky_token_among(token, closers));
}

bool sky_code_is_in_prose(const sky_code_file *file, size_t offset)
{
    size_t index = sky_code_token_from(file, offset);
    sky_place line_start = {(uint32_t)sky_line_at(&file->lines, offset) + 1, 1};
    size_t at =
        SKY_MAX(sky_offset_of_place(&file->lines, line_start), index ? file->marks[index - 1].span.end : 0);
    offset = SKY_MIN(offset, file->marks[index].span.start);
    while (at < offset && (sky_is_space(file->lines.text.data[at]) || file->lines.text.data[at] == ';'))
        at++;
    return at < offset;
}
