#include "engine/setup/toml_scan.h"

#include "base/text.h"
#include "base/utf8.h"

static sky_str rest_of(const sky_toml *toml)
{
    return sky_str_slice(toml->text, toml->at, toml->text.size);
}

/* What is hard to see in a text editor. NULL for anything else. */
static const char *name_the_unseen(sky_str rest)
{
    if (sky_text_starts_with_conflict_marker(rest))
        return "a git conflict marker is left here";
    if (sky_str_starts_with(rest, sky_str_of("\xc2\xa0")))
        return "a no-break space stands in place of a plain one";
    if (sky_str_starts_with(rest, sky_str_of("\r")) && !sky_str_starts_with(rest, sky_str_of("\r\n")))
        return "a line ends in a carriage return without a line feed";
    return NULL;
}

bool sky_toml_fail(const sky_toml *toml, const char *message)
{
    sky_error *err = toml->err;
    const char *unseen = name_the_unseen(rest_of(toml));
    sky_error_set(err, SKY_ERR_INVALID_VALUE, "%s", unseen ? unseen : message);
    err->line = 1;
    for (size_t i = 0; i < toml->at; i++)
        err->line += toml->text.data[i] == '\n';
    return false;
}

bool sky_toml_take(sky_toml *toml, const char *word)
{
    const bool is_next = sky_str_starts_with(rest_of(toml), sky_str_of(word));
    toml->at += is_next ? strlen(word) : 0;
    return is_next;
}

void sky_toml_skip_spaces(sky_toml *toml)
{
    while (sky_toml_peek(toml) == ' ' || sky_toml_peek(toml) == '\t')
        toml->at++;
}

static bool is_at_line_end(const sky_toml *toml)
{
    const char c = sky_toml_peek(toml);
    return c == '\0' || c == '\n' || c == '\r';
}

void sky_toml_skip_comment(sky_toml *toml)
{
    sky_toml_skip_spaces(toml);
    if (sky_toml_peek(toml) != '#')
        return;
    while (!is_at_line_end(toml))
        toml->at++;
}

void sky_toml_skip_lines(sky_toml *toml)
{
    do
        sky_toml_skip_comment(toml);
    while (sky_toml_take(toml, "\n") || sky_toml_take(toml, "\r\n"));
}

/* Strings */

static bool read_code_point(sky_toml *toml, int digits, sky_buf *out)
{
    uint32_t code_point = 0;
    for (; digits > 0; digits--, toml->at++) {
        const int digit = sky_hex_digit(sky_toml_peek(toml));
        if (digit < 0)
            return false;
        code_point = code_point << 4 | (uint32_t)digit;
    }
    if (code_point > 0x10ffff || (code_point >= 0xd800 && code_point <= 0xdfff))
        return false;
    char encoded[4];
    sky_buf_append(out, (sky_str){encoded, sky_utf8_encode(code_point, encoded)});
    return true;
}

/* What follows a backslash. */
static bool read_escape(sky_toml *toml, bool is_long, sky_buf *out)
{
    static const char letters[] = "btnfre\"\\", meanings[] = "\b\t\n\f\r\x1b\"\\";
    const char c = sky_toml_peek(toml), *letter = c ? strchr(letters, c) : NULL;
    if (letter) {
        sky_buf_put(out, meanings[letter - letters]);
        toml->at++;
        return true;
    }
    if (c == 'x' || c == 'u' || c == 'U') {
        toml->at++;
        return read_code_point(toml, c == 'x' ? 2 : c == 'u' ? 4 : 8, out);
    }
    sky_toml_skip_spaces(toml);
    if (!is_long || !is_at_line_end(toml))
        return false;
    while (sky_is_space(sky_toml_peek(toml)))
        toml->at++;
    return true;
}

bool sky_toml_string(sky_toml *toml, sky_buf *out)
{
    const sky_toml start = *toml;
    const char quote = sky_toml_peek(toml), three[] = {quote, quote, quote, '\0'};
    const bool is_long = sky_toml_take(toml, three);
    if (!is_long)
        toml->at++;
    else if (!sky_toml_take(toml, "\n"))
        sky_toml_take(toml, "\r\n");

    while (!sky_toml_take(toml, is_long ? three : three + 2)) {
        const char c = sky_toml_peek(toml);
        if (is_long ? c == '\0' : is_at_line_end(toml))
            return sky_toml_fail(&start, "a string is not closed");
        toml->at++;
        if (c != '\\' || quote == '\'')
            sky_buf_put(out, c);
        else if (!read_escape(toml, is_long, out))
            return sky_toml_fail(toml, "a backslash in double quotes must start an escape, such as \\\\");
    }
    /* Up to two quotes may stand just inside the closing three. */
    for (int i = 0; is_long && i < 2 && sky_toml_take(toml, three + 2); i++)
        sky_buf_put(out, quote);
    return true;
}

/* Bare words */

static sky_str read_word(sky_toml *toml, const char *signs)
{
    const size_t start = toml->at;
    for (char c; (c = sky_lower(sky_toml_peek(toml))); toml->at++)
        if (!sky_is_digit(c) && !(c >= 'a' && c <= 'z') && !strchr(signs, c))
            break;
    return sky_str_slice(toml->text, start, toml->at);
}

bool sky_toml_name(sky_toml *toml, sky_buf *out)
{
    if (sky_toml_peek(toml) == '"' || sky_toml_peek(toml) == '\'')
        return sky_toml_string(toml, out);
    const sky_str word = read_word(toml, "_-");
    sky_buf_append(out, word);
    return word.size > 0 || sky_toml_fail(toml, "expected a key");
}

bool sky_toml_skip_scalar(sky_toml *toml)
{
    static const char signs[] = "_-+.:";
    sky_str word = read_word(toml, signs);
    if (sky_str_is(word, "true") || sky_str_is(word, "false"))
        return true;
    const bool is_date = word.size == strlen("2000-01-01") && word.data[4] == '-';
    if (is_date && sky_toml_take(toml, " ") && sky_is_digit(sky_toml_peek(toml)))
        read_word(toml, signs);
    if (word.size > 0 && (word.data[0] == '+' || word.data[0] == '-'))
        word = sky_str_slice(word, 1, word.size);
    return (word.size > 0 && sky_is_digit(word.data[0])) || sky_str_is(word, "inf") ||
           sky_str_is(word, "nan") ||
           sky_toml_fail(toml, "expected a value; a text needs straight quotes around it");
}
