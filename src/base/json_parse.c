/* The JSON parser. Its errors are for people who edit files by hand. */
#include "base/json.h"

#include "base/json_members.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

typedef struct parser {
    sky_arena *arena;
    sky_json_source *source;
    sky_error *err;
    const char *at, *end, *line_start;
    uint32_t line;
    int depth;
} parser;

static sky_str rest(const parser *p)
{
    return (sky_str){p->at, (size_t)(p->end - p->at)};
}

/* The next byte, or NUL at the end. */
static char peek(const parser *p)
{
    return p->at < p->end ? *p->at : '\0';
}

static bool accept(parser *p, char wanted)
{
    bool found = p->at < p->end && *p->at == wanted;
    p->at += found;
    return found;
}

static bool accept_word(parser *p, const char *word)
{
    bool found = sky_str_starts_with(rest(p), sky_str_of(word));
    p->at += found ? strlen(word) : 0;
    return found;
}

static bool locate(parser *p)
{
    p->err->line = p->line;
    p->err->column = (uint32_t)(p->at - p->line_start) + 1;
    return false;
}

static bool fail(parser *p, const char *message, const char *hint)
{
    sky_error_set(p->err, SKY_ERR_INVALID_JSON, "%s", message);
    sky_error_hint(p->err, "%s", hint);
    return locate(p);
}

/* Names the usual accidents before it falls back on what was expected. */
static bool fail_expected(parser *p, const char *expected)
{
    size_t size = sky_utf8_sequence(rest(p));
    if (p->at == p->line_start && sky_text_starts_with_conflict_marker(rest(p)))
        return fail(p, "this line is a git conflict marker",
                    "finish the merge: keep one side and delete the markers");
    if (sky_utf8_starts_with_curly_quote(rest(p)))
        return fail(p, "a curly quote cannot start a string", "use the straight quote \"");
    if (peek(p) == '\'')
        return fail(p, "a single quote cannot start a string", "use the double quote \"");
    if (sky_str_starts_with(rest(p), sky_str_of("\xc2\xa0")))
        return fail(p, "this is a no-break space (U+00A0)", "replace it with a plain space");

    if (p->at == p->end)
        sky_error_set(p->err, SKY_ERR_INVALID_JSON, "expected %s, but the text ends here", expected);
    else if (size == 0)
        sky_error_set(p->err, SKY_ERR_INVALID_JSON, "the text is not valid UTF-8");
    else if ((unsigned char)*p->at < ' ')
        sky_error_set(p->err, SKY_ERR_INVALID_JSON, "expected %s, found the control byte 0x%02x", expected,
                      *p->at);
    else
        sky_error_set(p->err, SKY_ERR_INVALID_JSON, "expected %s, found '%.*s'", expected, (int)size, p->at);
    return locate(p);
}

/* Moves over one byte, counting lines. A line may end in LF, CRLF or a lone CR. */
static void advance(parser *p)
{
    char passed = *p->at++;
    if (passed == '\n' || (passed == '\r' && peek(p) != '\n')) {
        p->line++;
        p->line_start = p->at;
    }
}

static bool skip_comment(parser *p)
{
    parser start = *p;
    if (accept_word(p, "//")) {
        while (p->at < p->end && *p->at != '\n' && *p->at != '\r')
            p->at++;
    } else if (accept_word(p, "/*")) {
        while (!accept_word(p, "*/")) {
            if (p->at == p->end)
                return fail(&start, "this comment is never closed", "end it with */");
            advance(p);
        }
    } else {
        return fail(p, "a lone '/'", "a comment starts with // or /*");
    }
    if (!p->source->comment_line)
        p->source->comment_line = start.line;
    return true;
}

static bool skip_blanks(parser *p)
{
    for (;;) {
        char c = peek(p);
        if (c == ' ' || c == '\t')
            p->at++;
        else if (c == '\n' || c == '\r')
            advance(p);
        else if (c != '/' || !p->source->lenient)
            return true;
        else if (!skip_comment(p))
            return false;
    }
}

static bool read_hex_unit(parser *p, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++, p->at++) {
        int digit = sky_hex_digit(peek(p));
        if (digit < 0)
            return fail(p, "\\u needs four hex digits", "write a backslash itself as \\\\");
        *unit = *unit * 16 + (uint32_t)digit;
    }
    return true;
}

/* Reads what follows a backslash. Half of a surrogate pair becomes U+FFFD. */
static bool read_escape(parser *p, uint32_t *code_point)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = peek(p) ? strchr(letters, peek(p)) : NULL;
    if (letter) {
        p->at++;
        *code_point = (uint32_t)meanings[letter - letters];
        return true;
    }
    if (!accept(p, 'u'))
        return fail(p, "unknown escape in a string", "write a backslash itself as \\\\, and paths with /");
    if (!read_hex_unit(p, code_point))
        return false;
    if (*code_point < 0xd800 || *code_point > 0xdfff)
        return true;

    parser ahead = *p;
    uint32_t low = 0;
    if (*code_point < 0xdc00 && accept_word(&ahead, "\\u") && read_hex_unit(&ahead, &low) &&
        low >> 10 == 0xdc00 >> 10) {
        *code_point = 0x10000 + ((*code_point & 0x3ff) << 10 | (low & 0x3ff));
        *p = ahead;
    } else {
        *code_point = 0xfffd;
    }
    return true;
}

/* How many bytes the string that starts here takes in the text; decoding only makes it shorter. */
static size_t measure_string(const parser *p)
{
    size_t size = 0, available = rest(p).size;
    while (size < available && p->at[size] != '"' && p->at[size] != '\n')
        size += p->at[size] == '\\' ? 2 : 1;
    return size;
}

/* Reads from after the opening quote. */
static bool read_string(parser *p, sky_str *text)
{
    char *out = sky_arena_alloc(p->arena, measure_string(p) + 1);
    if (!out)
        return sky_fail_memory(p->err);
    size_t size = 0;
    while (!accept(p, '"')) {
        unsigned char c = (unsigned char)peek(p);
        if (p->at == p->end || c == '\n' || c == '\r')
            return fail(p, "a string is still open at the end of its line",
                        "close it with a straight \", and write a line break as \\n");
        if (c < ' ')
            return fail(p, "a string holds a raw control character", "write a tab as \\t");

        uint32_t code_point = 0;
        if (accept(p, '\\')) {
            if (!read_escape(p, &code_point))
                return false;
            size += sky_utf8_encode(code_point, out + size);
            continue;
        }
        size_t length = c < 0x80 ? 1 : sky_utf8_sequence(rest(p));
        if (length == 0)
            return fail(p, "the text is not valid UTF-8", "save it as UTF-8");
        while (length--)
            out[size++] = *p->at++;
    }
    *text = (sky_str){out, size};
    return true;
}

static bool skip_digits(parser *p)
{
    const char *start = p->at;
    while (sky_is_digit(peek(p)))
        p->at++;
    return p->at > start || fail_expected(p, "a digit");
}

static bool read_number(parser *p, sky_json *json)
{
    const char *start = p->at;
    accept(p, '-');
    if (accept(p, '0')) {
        if (sky_is_digit(peek(p)))
            return fail(p, "a number cannot have a leading zero", "write decimals with a point: 0.5");
    } else if (!skip_digits(p)) {
        return false;
    }
    const char *whole_end = p->at;
    if (accept(p, '.') && !skip_digits(p))
        return false;
    if (accept(p, 'e') || accept(p, 'E')) {
        if (!accept(p, '+'))
            accept(p, '-');
        if (!skip_digits(p))
            return false;
    }

    sky_str text = {start, (size_t)(p->at - start)};
    json->kind = SKY_JSON_NUMBER;
    if (!sky_parse_double(text, &json->number))
        return fail(p, "this number has too many digits", "17 digits are enough for any number");
    bool prints_the_same = p->at == whole_end && text.size <= 15;
    json->digits = prints_the_same ? NULL : sky_arena_text(p->arena, text);
    return true;
}

static sky_json *read_value(parser *p);

static bool read_member(parser *p, sky_json *object)
{
    sky_str key;
    if (!accept(p, '"'))
        return fail_expected(p, "a key in double quotes");
    if (!read_string(p, &key) || !skip_blanks(p))
        return false;
    if (!accept(p, ':'))
        return fail_expected(p, "':' after the key");
    sky_json *value = sky_json_add(object, "", read_value(p));
    if (value) {
        value->key = key.data;
        value->key_size = (uint32_t)key.size;
    }
    return value != NULL;
}

static bool check_keys(parser *p, const sky_json *object)
{
    sky_json_members members = sky_json_members_of(object);
    const sky_json *member = object->first;
    while (member && sky_json_members_find(&members, sky_json_key(member)) == member)
        member = member->next;
    sky_json_members_free(&members);
    if (!member)
        return true;
    sky_error_set(p->err, SKY_ERR_INVALID_JSON, "the key \"%s\" appears twice in one object", member->key);
    p->err->line = member->line;
    return sky_hint(p->err, "keep one of the two");
}

/* Reads from after the opening bracket. */
static bool read_container(parser *p, sky_json *json, sky_json_kind kind)
{
    if (++p->depth > SKY_JSON_MAX_DEPTH) {
        sky_error_set(p->err, SKY_ERR_LIMIT_EXCEEDED, "JSON nests more than %d levels deep",
                      SKY_JSON_MAX_DEPTH);
        return locate(p);
    }
    json->kind = kind;
    bool is_array = kind == SKY_JSON_ARRAY;
    char closer = is_array ? ']' : '}';
    for (;;) {
        if (!skip_blanks(p))
            return false;
        if ((json->size == 0 || p->source->lenient) && accept(p, closer))
            break;
        bool ok = is_array ? sky_json_push(json, read_value(p)) != NULL : read_member(p, json);
        if (!ok || !skip_blanks(p))
            return false;
        if (accept(p, closer))
            break;
        if (!accept(p, ','))
            return fail_expected(p, is_array ? "',' or ']'" : "',' or '}'");
    }
    p->depth--;
    return is_array || check_keys(p, json);
}

static bool fill_value(parser *p, sky_json *json)
{
    if (accept(p, '"')) {
        sky_str text;
        if (!read_string(p, &text))
            return false;
        *json =
            (sky_json){.kind = SKY_JSON_STRING, .line = json->line, .string = text.data, .size = text.size};
        return true;
    }
    if (peek(p) == '-' || sky_is_digit(peek(p)))
        return read_number(p, json);
    if (accept(p, '['))
        return read_container(p, json, SKY_JSON_ARRAY);
    if (accept(p, '{'))
        return read_container(p, json, SKY_JSON_OBJECT);
    json->boolean = accept_word(p, "true");
    if (json->boolean || accept_word(p, "false")) {
        json->kind = SKY_JSON_BOOL;
        return true;
    }
    return accept_word(p, "null") || fail_expected(p, "a value");
}

static sky_json *read_value(parser *p)
{
    if (!skip_blanks(p))
        return NULL;
    sky_json *json = sky_arena_new(p->arena, sky_json);
    if (!json) {
        (void)sky_fail_memory(p->err);
        return NULL;
    }
    json->line = p->line;
    return fill_value(p, json) ? json : NULL;
}

static bool finish(parser *p)
{
    if (!skip_blanks(p))
        return false;
    if (p->at < p->end)
        return fail_expected(p, "the end of the text");
    return !p->arena->failed || sky_fail_memory(p->err);
}

sky_json *sky_json_parse_source(sky_arena *arena, sky_json_source *source, sky_error *err)
{
    if (source->text.size > SKY_JSON_MAX_SIZE) {
        sky_error_set(err, SKY_ERR_LIMIT_EXCEEDED, "JSON text is limited to 1 GiB");
        return NULL;
    }
    const char *start = source->text.size ? source->text.data : "";
    parser p = {arena,    source, err, .at = start, .end = start + source->text.size, .line_start = start,
                .line = 1};
    source->comment_line = 0;
    sky_json *json = read_value(&p);
    return json && finish(&p) ? json : NULL;
}

sky_json *sky_json_parse(sky_arena *arena, sky_str text, sky_error *err)
{
    return sky_json_parse_source(arena, &(sky_json_source){.text = text}, err);
}
