#include "wander/syntax/lexer.h"

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "wander/vocabulary.h"

typedef struct lexer {
    sky_diagnostics *diagnostics;
    sky_tokens *tokens;
    const char *at, *end, *line_start;
    uint32_t line;
    int depth;       /* of strings inside one another */
    sky_buf decoded; /* the piece of a string being read */

    uint32_t last_filled_line;             /* where the latest token or comment ended */
    sky_comment *comments, **comments_end; /* since the latest token */
} lexer;

static bool starts_name(char c)
{
    return c == '_' || (sky_lower(c) >= 'a' && sky_lower(c) <= 'z');
}

static bool continues_name(char c)
{
    return starts_name(c) || sky_is_digit(c);
}

static size_t word_size(sky_str text, size_t from)
{
    while (from < text.size && continues_name(text.data[from]))
        from++;
    return from;
}

bool sky_is_word(sky_str text)
{
    return text.size > 0 && starts_name(text.data[0]) && word_size(text, 0) == text.size;
}

/* A # starts a color when that is all its word can be, and otherwise a comment. */
bool sky_starts_comment(sky_str text)
{
    sky_color color;
    if (text.size > 0 && text.data[0] == '#')
        return !sky_color_parse(sky_str_slice(text, 0, word_size(text, 1)), &color);
    return text.size > 1 && (text.data[0] == '-' || text.data[0] == '/') && text.data[1] == text.data[0];
}

static sky_str rest(const lexer *l)
{
    return (sky_str){l->at, (size_t)(l->end - l->at)};
}

/* The byte `ahead` from here, or NUL past the end. */
static char peek(const lexer *l, size_t ahead)
{
    return ahead < rest(l).size ? l->at[ahead] : '\0';
}

/* A CR by itself ends a line too, or one comment would swallow the whole of such a file. */
static bool at_line_end(const lexer *l)
{
    return l->at == l->end || *l->at == '\n' || (*l->at == '\r' && peek(l, 1) != '\n');
}

static sky_place here(const lexer *l)
{
    return (sky_place){l->line, (uint32_t)(l->at - l->line_start) + 1};
}

static void advance(lexer *l)
{
    bool ends_line = at_line_end(l);
    l->at++;
    if (ends_line) {
        l->line++;
        l->line_start = l->at;
    }
}

static void skip_line(lexer *l)
{
    while (!at_line_end(l))
        l->at++;
}

static size_t skip_digits(const lexer *l, size_t ahead)
{
    while (sky_is_digit(peek(l, ahead)))
        ahead++;
    return ahead;
}

static void add_comment(lexer *l, sky_str text)
{
    sky_comment *comment = sky_arena_new(l->diagnostics->arena, sky_comment);
    if (!comment)
        return;
    *comment = (sky_comment){.text = text, .trails = l->last_filled_line == l->line};
    *l->comments_end = comment;
    l->comments_end = &comment->next;
}

static void note_blank_lines(lexer *l, uint32_t next_filled_line)
{
    if (next_filled_line > l->last_filled_line + 1)
        add_comment(l, sky_str_of(""));
}

static void read_comment(lexer *l)
{
    const char *start = l->at;
    skip_line(l);
    note_blank_lines(l, l->line);
    add_comment(l, sky_str_trim((sky_str){start, (size_t)(l->at - start)}));
    l->last_filled_line = l->line;
}

static void add(lexer *l, sky_token token)
{
    note_blank_lines(l, token.place.line);
    l->last_filled_line = l->line;
    token.comments = l->comments;
    l->comments = NULL;
    l->comments_end = &l->comments;
    if (!sky_array_push(l->tokens, token))
        l->diagnostics->arena->failed = true;
}

/* Makes a token of the next `size` bytes. */
static sky_token take(lexer *l, sky_token_kind kind, size_t size)
{
    sky_token token = {kind, here(l), {l->at, size}};
    l->at += size;
    return token;
}

static void read_word(lexer *l)
{
    sky_token token = take(l, SKY_TOKEN_NAME, word_size(rest(l), 0));
    if (sky_is_reserved_word(token.text))
        token.kind = SKY_TOKEN_KEYWORD;
    add(l, token);
}

static void read_number(lexer *l)
{
    size_t size = skip_digits(l, 0);
    if (peek(l, size) == '.' && peek(l, size + 1) != '.')
        size = skip_digits(l, size + 1);
    size_t exponent = size + 1 + (peek(l, size + 1) == '+' || peek(l, size + 1) == '-');
    if (sky_lower(peek(l, size)) == 'e' && sky_is_digit(peek(l, exponent)))
        size = skip_digits(l, exponent);

    sky_token token = take(l, SKY_TOKEN_NUMBER, word_size(rest(l), size));
    if (token.text.size > size || !sky_parse_double(token.text, &token.number)) {
        sky_diagnose(l->diagnostics, token.place, "invalid_number", "'%.*s' is not a number",
                     SKY_STR_ARG(token.text));
        sky_diagnose_hint(l->diagnostics,
                          "numbers are decimal, and a space or an operator comes before a word: 3 s, 2 * x");
    }
    add(l, token);
}

static void read_color(lexer *l)
{
    sky_token token = take(l, SKY_TOKEN_COLOR, word_size(rest(l), 1));
    sky_color_parse(token.text, &token.color);
    add(l, token);
}

static void reject_character(lexer *l)
{
    sky_diagnostics *d = l->diagnostics;
    size_t size = sky_utf8_sequence(rest(l));
    unsigned char byte = (unsigned char)*l->at;
    if (sky_utf8_starts_with_curly_quote(rest(l))) {
        sky_diagnose(d, here(l), "unexpected_character", "a curly quote cannot start a string");
        sky_diagnose_hint(d, "use the straight quote \" or '");
    } else if (sky_str_starts_with(rest(l), sky_str_of("\xc2\xa0"))) {
        sky_diagnose(d, here(l), "unexpected_character", "this is a no-break space (U+00A0)");
        sky_diagnose_hint(d, "replace it with a plain space");
    } else if (size == 0 || byte < ' ' || byte == 0x7f) {
        sky_diagnose(d, here(l), "unexpected_character", "unexpected byte 0x%02x", byte);
    } else {
        sky_diagnose(d, here(l), "unexpected_character", "unexpected character '%.*s'", (int)size, l->at);
        if (byte == '&' || byte == '^' || byte > 0x7f)
            sky_diagnose_hint(d, "%s",
                              byte == '&'   ? "write 'and'"
                              : byte == '^' ? "write pow(base, exponent)"
                                            : "names use ASCII letters, digits and _");
    }
    skip_line(l); /* the rest of the line would only repeat the complaint */
}

static void read_symbol(lexer *l)
{
    static const char *const long_symbols[] = {
        "..=", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "..", "->"};
    for (size_t i = 0; i < SKY_COUNT(long_symbols); i++) {
        if (sky_str_starts_with(rest(l), sky_str_of(long_symbols[i]))) {
            add(l, take(l, SKY_TOKEN_SYMBOL, strlen(long_symbols[i])));
            return;
        }
    }
    if (*l->at && strchr("()[]{},.:=+-*/%<>!|?", *l->at))
        add(l, take(l, SKY_TOKEN_SYMBOL, 1));
    else
        reject_character(l);
}

/* Decodes a string up to its closing quote, an interpolation or the end of the line. */
static sky_str read_piece(lexer *l, char quote)
{
    sky_buf_clear(&l->decoded);
    while (!at_line_end(l) && *l->at != quote && (*l->at != '{' || quote == '\'')) {
        char c = *l->at;
        if (c == '\\' && rest(l).size > 1) {
            l->at += peek(l, 1) == '\r' && peek(l, 2) == '\n' ? 2 : 1;
            c = *l->at == 'n' ? '\n' : *l->at == 't' ? '\t' : *l->at;
        }
        sky_buf_put(&l->decoded, c);
        advance(l);
    }
    sky_arena *arena = l->diagnostics->arena;
    const char *text = sky_arena_text(arena, sky_buf_str(&l->decoded));
    arena->failed |= l->decoded.failed;
    return (sky_str){text, arena->failed ? 0 : l->decoded.size};
}

static void read_token(lexer *l);

/* Reads from a `{` through its `}`. False when the line ends first. */
static bool read_interpolation(lexer *l)
{
    sky_place place = here(l);
    size_t tokens_before = l->tokens->count, errors_before = l->diagnostics->errors;
    if (++l->depth > SKY_MAX_NESTING) {
        sky_diagnose(l->diagnostics, place, "too_deep", "strings nest more than %d deep", SKY_MAX_NESTING);
        skip_line(l);
    } else {
        l->at++;
    }
    for (int open = 0; !at_line_end(l) && (*l->at != '}' || open > 0); read_token(l))
        open += (*l->at == '{') - (*l->at == '}');
    l->depth--;

    if (at_line_end(l)) {
        if (l->diagnostics->errors == errors_before && l->depth == 0) {
            sky_diagnose(l->diagnostics, place, "unterminated_string",
                         "this '{' in a string is never closed");
            sky_diagnose_hint(l->diagnostics, "close it with }, or write \\{ for the character itself");
        }
        return false;
    }
    if (l->tokens->count == tokens_before) {
        sky_diagnose(l->diagnostics, place, "empty_interpolation",
                     "there is no expression between these braces");
        sky_diagnose_hint(l->diagnostics, "write \\{} for the characters themselves");
    }
    l->at++;
    return true;
}

static void read_string(lexer *l)
{
    sky_place start = here(l), place = start;
    char quote = *l->at++;
    for (bool first = true;; first = false) {
        sky_str piece = read_piece(l, quote);
        if (at_line_end(l))
            break;
        if (*l->at == quote) {
            l->at++;
            add(l, (sky_token){first ? SKY_TOKEN_STRING : SKY_TOKEN_TEXT_END, place, piece});
            return;
        }
        add(l, (sky_token){first ? SKY_TOKEN_TEXT_START : SKY_TOKEN_TEXT_MIDDLE, place, piece});
        if (!read_interpolation(l))
            return;
        place = here(l);
        place.column--;
    }
    /* Inside an interpolation this quote most likely closed the outer string, whose brace is the fault. */
    if (l->depth == 0) {
        sky_diagnose(l->diagnostics, start, "unterminated_string",
                     "this string is still open at the end of its line");
        sky_diagnose_hint(l->diagnostics, "close it with %c, and write a line break as \\n", quote);
    }
}

/* Reads one token, one comment or one byte of white space. */
static void read_token(lexer *l)
{
    char c = *l->at;
    if (sky_is_space(c) || c == ';') {
        advance(l);
    } else if (l->at == l->line_start && sky_text_starts_with_conflict_marker(rest(l))) {
        sky_diagnose(l->diagnostics, here(l), "unexpected_token", "this line is a git conflict marker");
        sky_diagnose_hint(l->diagnostics, "finish the merge: keep one side and delete the markers");
        skip_line(l);
    } else if (sky_starts_comment(rest(l))) {
        read_comment(l);
    } else if (c == '#') {
        read_color(l);
    } else if (c == '"' || c == '\'') {
        read_string(l);
    } else if (sky_is_digit(c) || (c == '.' && sky_is_digit(peek(l, 1)))) {
        read_number(l);
    } else if (starts_name(c)) {
        read_word(l);
    } else {
        read_symbol(l);
    }
}

bool sky_tokenize(sky_str source, sky_diagnostics *diagnostics, sky_tokens *tokens)
{
    if (sky_str_starts_with(source, sky_str_of("\xef\xbb\xbf")))
        source = sky_str_slice(source, 3, source.size);
    lexer l = {diagnostics, tokens, source.data, source.data + source.size, source.data, .line = 1};
    l.comments_end = &l.comments;
    size_t errors_before = diagnostics->errors;
    while (l.at < l.end && diagnostics->errors - errors_before < SKY_MAX_SYNTAX_ERRORS &&
           !diagnostics->arena->failed)
        read_token(&l);
    add(&l, take(&l, SKY_TOKEN_END, 0));
    sky_buf_free(&l.decoded);
    return diagnostics->errors == errors_before && !diagnostics->arena->failed;
}
