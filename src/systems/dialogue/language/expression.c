/* Reading expressions. */
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "scene/field.h"
#include "systems/dialogue/language/reading.h"

enum { QUOTED_BYTES = 24, MOST_ARGUMENTS = 100 };

typedef enum level { EITHER, BOTH, NEGATION, COMPARISON, SUM, PRODUCT, SIGN } level;

/* A symbol comes before those that it starts with. */
static const struct {
    const char *token;
    level level;
    sky_term_kind kind;
} operators[] = {
    {"or", EITHER, SKY_TERM_OR},
    {"||", EITHER, SKY_TERM_OR},
    {"xor", EITHER, SKY_TERM_XOR},
    {"and", BOTH, SKY_TERM_AND},
    {"&&", BOTH, SKY_TERM_AND},
    {"not", NEGATION, SKY_TERM_NOT},
    {"!", NEGATION, SKY_TERM_NOT},
    {"==", COMPARISON, SKY_TERM_EQUAL},
    {"=", COMPARISON, SKY_TERM_EQUAL},
    {"eq", COMPARISON, SKY_TERM_EQUAL},
    {"is", COMPARISON, SKY_TERM_EQUAL},
    {"!=", COMPARISON, SKY_TERM_UNEQUAL},
    {"neq", COMPARISON, SKY_TERM_UNEQUAL},
    {"<=", COMPARISON, SKY_TERM_AT_MOST},
    {"lte", COMPARISON, SKY_TERM_AT_MOST},
    {">=", COMPARISON, SKY_TERM_AT_LEAST},
    {"gte", COMPARISON, SKY_TERM_AT_LEAST},
    {"<", COMPARISON, SKY_TERM_LESS},
    {"lt", COMPARISON, SKY_TERM_LESS},
    {">", COMPARISON, SKY_TERM_GREATER},
    {"gt", COMPARISON, SKY_TERM_GREATER},
    {"+", SUM, SKY_TERM_ADD},
    {"-", SUM, SKY_TERM_SUBTRACT},
    {"*", PRODUCT, SKY_TERM_MULTIPLY},
    {"/", PRODUCT, SKY_TERM_DIVIDE},
    {"%", PRODUCT, SKY_TERM_REMAINDER},
    {"-", SIGN, SKY_TERM_NEGATE},
    {"!", SIGN, SKY_TERM_NOT},
    {"not", SIGN, SKY_TERM_NOT},
};

/* Both are in the order of sky_term_kind. */
static const char *const function_names[] = {
    "visited", "visited_count", "random", "random_range", "dice",   "round",  "floor",
    "ceil",    "abs",           "min",    "max",          "string", "number", NULL};
static const struct {
    size_t least, most;
    const char *example;
} functions[] = {
    {1, 1, "\"Start\""},
    {1, 1, "\"Start\""},
    {0, 0, ""},
    {2, 2, "1, 10"},
    {1, 1, "6"},
    {1, 1, "$x"},
    {1, 1, "$x"},
    {1, 1, "$x"},
    {1, 1, "$x"},
    {1, MOST_ARGUMENTS, "$x, 10"},
    {1, MOST_ARGUMENTS, "$x, 0"},
    {1, 1, "$x"},
    {1, 1, "$x"},
};

static_assert(SKY_COUNT(functions) == SKY_TERM_TO_NUMBER - SKY_TERM_VISITED + 1, "a row for each");

/* Terms */

sky_term *sky_term_new(sky_scanner *s, sky_term_kind kind)
{
    sky_term *term = sky_arena_copy(s->arena, &(sky_term){kind}, sizeof *term);
    return term || sky_fail_memory(s->err) ? term : NULL;
}

static sky_term *fail_depth(sky_scanner *s)
{
    sky_error_set(s->err, SKY_ERR_LIMIT_EXCEEDED, "an expression nests at most %d deep",
                  SKY_DEEPEST_DIALOGUE);
    sky_error_hint(s->err, "work out a part of it first, with <<set>>");
    return NULL;
}

sky_term *sky_term_add(sky_scanner *s, sky_term *term, sky_term *operand)
{
    if (!term || !operand)
        return NULL;
    *(term->last ? &term->last->next : &term->first) = operand;
    term->last = operand;
    term->height = SKY_MAX(term->height, operand->height + 1);
    return term->height <= SKY_DEEPEST_DIALOGUE ? term : fail_depth(s);
}

/* Tokens */

static bool is_in_word(char c)
{
    return (sky_lower(c) >= 'a' && sky_lower(c) <= 'z') || sky_is_digit(c) || c == '_' ||
           (unsigned char)c >= 0x80;
}

sky_str sky_scan_word(sky_scanner *s)
{
    sky_str word = {s->rest.data, 0};
    while (word.size < s->rest.size && is_in_word(word.data[word.size]))
        word.size++;
    sky_scan_skip(s, word.size);
    return word;
}

static void skip_spaces(sky_scanner *s)
{
    while (s->rest.size > 0 && sky_is_space(s->rest.data[0]))
        sky_scan_skip(s, 1);
}

bool sky_scan_take(sky_scanner *s, const char *token)
{
    const size_t size = strlen(token);
    skip_spaces(s);
    if (!sky_str_starts_with(s->rest, sky_str_of(token)) ||
        (is_in_word(token[0]) && s->rest.size > size && is_in_word(s->rest.data[size])))
        return false;
    sky_scan_skip(s, size);
    return true;
}

bool sky_scan_fail(sky_scanner *s, const char *expected)
{
    skip_spaces(s);
    if (s->rest.size == 0)
        return sky_fail(s->err, SKY_ERR_DIALOGUE, "%s is missing at the end", expected);
    const sky_str found = sky_utf8_truncate(s->rest, QUOTED_BYTES);
    return sky_fail(s->err, SKY_ERR_DIALOGUE, "expected %s, not \"%.*s\"", expected, SKY_STR_ARG(found));
}

bool sky_scan_end(sky_scanner *s)
{
    skip_spaces(s);
    if (s->rest.size == 0)
        return true;
    sky_scan_fail(s, "an operator or the end");
    return sky_hint(s->err, "the operators are and, or, xor, not, == != < > <= >= and + - * / %%");
}

/* Values */

sky_term *sky_scan_var(sky_scanner *s)
{
    const sky_str name = sky_scan_take(s, "$") ? sky_scan_word(s) : sky_str_of("");
    if (name.size == 0) {
        sky_scan_fail(s, "a var");
        sky_error_hint(s->err, "a var starts with a dollar sign, as in $gold");
        return NULL;
    }
    sky_term *term = sky_term_new(s, SKY_TERM_VAR);
    if (term)
        term->text = name;
    return term;
}

static size_t end_of_string(sky_str text)
{
    size_t end = 1;
    while (end < text.size && text.data[end] != text.data[0])
        end += text.data[end] == '\\' ? 2 : 1;
    return end;
}

static sky_term *read_string(sky_scanner *s)
{
    const size_t end = end_of_string(s->rest);
    if (end >= s->rest.size) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "a string is never closed");
        sky_error_hint(s->err, "end it with %c", s->rest.data[0]);
        return NULL;
    }
    char *text = sky_arena_alloc(s->arena, end);
    sky_term *term = text || sky_fail_memory(s->err) ? sky_term_new(s, SKY_TERM_STRING) : NULL;
    if (!term)
        return NULL;
    term->text.data = text;
    for (size_t i = 1; i < end; i++) {
        const bool is_escaped = s->rest.data[i] == '\\';
        const char c = s->rest.data[i += is_escaped];
        text[term->text.size++] = (char)(is_escaped && c == 'n' ? '\n' : c);
    }
    sky_scan_skip(s, end + 1);
    return term;
}

static sky_term *constant(sky_scanner *s, sky_term_kind kind, double number)
{
    sky_term *term = sky_term_new(s, kind);
    if (term)
        term->number = number;
    return term;
}

static sky_term *read_number(sky_scanner *s)
{
    sky_str digits = {s->rest.data, 0};
    while (digits.size < s->rest.size &&
           (is_in_word(digits.data[digits.size]) || digits.data[digits.size] == '.'))
        digits.size++;
    double number;
    if (!sky_parse_double(digits, &number) || !isfinite(number)) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "\"%.*s\" is not a number", SKY_STR_ARG(digits));
        sky_error_hint(s->err, "write it as 2 or 0.5, without a unit");
        return NULL;
    }
    sky_scan_skip(s, digits.size);
    return constant(s, SKY_TERM_NUMBER, number);
}

static sky_term *read_call(sky_scanner *s, sky_str name)
{
    const size_t place = sky_name_index(function_names, name);
    if (place == SKY_NOT_FOUND) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "there is no function \"%.*s\"", SKY_STR_ARG(name));
        sky_hint_names(function_names, name, s->err);
        return NULL;
    }
    sky_term *call = sky_term_new(s, (sky_term_kind)(SKY_TERM_VISITED + place));
    size_t count = 0;
    for (; call && !sky_scan_take(s, ")"); count++)
        call = count == 0 || sky_scan_take(s, ",") || sky_scan_fail(s, "a comma or )")
                   ? sky_term_add(s, call, sky_scan_expression(s))
                   : NULL;
    if (!call || (count >= functions[place].least && count <= functions[place].most))
        return call;
    sky_error_set(s->err, SKY_ERR_DIALOGUE, "%s cannot take %zu argument%s", function_names[place], count,
                  count == 1 ? "" : "s");
    sky_error_hint(s->err, "call it as %s(%s)", function_names[place], functions[place].example);
    return NULL;
}

static sky_term *read_word(sky_scanner *s)
{
    const sky_str word = sky_scan_word(s);
    if (sky_str_is(word, "true") || sky_str_is(word, "false"))
        return constant(s, SKY_TERM_BOOL, sky_str_is(word, "true"));
    if (sky_str_is(word, "null") || sky_str_is(word, "none"))
        return sky_term_new(s, SKY_TERM_NULL);
    if (word.size == 0) {
        sky_scan_fail(s, "a value");
        sky_error_hint(s->err, "a value is a number, a \"string\", true, false, null or a $var");
        return NULL;
    }
    if (sky_scan_take(s, "("))
        return read_call(s, word);
    sky_error_set(s->err, SKY_ERR_DIALOGUE, "\"%.*s\" is not a value", SKY_STR_ARG(word));
    sky_error_hint(s->err, "write $%.*s for a var, or \"%.*s\" for a string", SKY_STR_ARG(word),
                   SKY_STR_ARG(word));
    return NULL;
}

static sky_term *read_group(sky_scanner *s, const char *closer)
{
    sky_term *term = sky_scan_expression(s);
    return term && (sky_scan_take(s, closer) || sky_scan_fail(s, closer)) ? term : NULL;
}

static sky_term *read_value(sky_scanner *s)
{
    if (sky_scan_take(s, "("))
        return read_group(s, ")");
    if (sky_scan_take(s, "{"))
        return read_group(s, "}");
    if (sky_utf8_starts_with_curly_quote(s->rest)) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "a curly quote cannot start a string");
        sky_error_hint(s->err, "type a straight one: \"");
        return NULL;
    }
    const int first = s->rest.size > 0 ? s->rest.data[0] : 0;
    if (first == '$')
        return sky_scan_var(s);
    if (first == '"' || first == '\'')
        return read_string(s);
    return sky_is_digit((char)first) || first == '.' ? read_number(s) : read_word(s);
}

/* Operators */

static bool take_operator(sky_scanner *s, level wanted, sky_term_kind *kind)
{
    for (size_t i = 0; i < SKY_COUNT(operators); i++) {
        if (operators[i].level == wanted && sky_scan_take(s, operators[i].token)) {
            *kind = operators[i].kind;
            return true;
        }
    }
    return false;
}

static sky_term *read_level(sky_scanner *s, level at);

static sky_term *read_nested(sky_scanner *s, level at)
{
    sky_term *term = ++s->depth <= SKY_DEEPEST_DIALOGUE ? read_level(s, at) : fail_depth(s);
    s->depth--;
    return term;
}

static sky_term *read_level(sky_scanner *s, level at)
{
    sky_term_kind kind;
    const bool is_prefix = at == NEGATION || at == SIGN;
    if (is_prefix && take_operator(s, at, &kind)) {
        sky_term *operand = read_nested(s, at);
        return sky_term_add(s, operand ? sky_term_new(s, kind) : NULL, operand);
    }
    sky_term *term = at == SIGN ? read_value(s) : read_level(s, at + 1);
    while (term && !is_prefix && take_operator(s, at, &kind)) {
        term = sky_term_add(s, sky_term_new(s, kind), term);
        term = term ? sky_term_add(s, term, read_level(s, at + 1)) : NULL;
    }
    return term;
}

sky_term *sky_scan_expression(sky_scanner *s)
{
    return read_nested(s, EITHER);
}
