/* Reading what is said: speakers, text with values in it, conditions and tags; and a command's arguments. */
#include <math.h>

#include "base/number.h"
#include "base/utf8.h"
#include "systems/dialogue/language/reading.h"

enum { LONGEST_SPEAKER = 48 };

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static bool is_escape(sky_str text, size_t at)
{
    return text.data[at] == '\\' && at + 1 < text.size && is_one_of(text.data[at + 1], "{}#:");
}

/* Phrases */

/* Up to the next value. */
static sky_term *read_words(sky_scanner *s)
{
    size_t end = 0;
    while (end < s->rest.size && s->rest.data[end] != '{')
        end += is_escape(s->rest, end) ? 2 : 1;
    char *text = sky_arena_alloc(s->arena, end + 1);
    sky_term *term = text || sky_fail_memory(s->err) ? sky_term_new(s, SKY_TERM_STRING) : NULL;
    if (!term)
        return NULL;
    term->text.data = text;
    for (size_t i = 0; i < end; i++) {
        i += is_escape(s->rest, i);
        text[term->text.size++] = s->rest.data[i];
    }
    sky_scan_skip(s, end);
    return term;
}

static sky_term *read_insert(sky_scanner *s)
{
    sky_scan_skip(s, 1);
    sky_term *term = sky_scan_expression(s);
    if (!term || sky_scan_take(s, "}"))
        return term;
    sky_scan_fail(s, "}");
    sky_error_hint(s->err, "write {$name} for a value, and \\{ for a brace");
    return NULL;
}

sky_term *sky_scan_phrase(sky_scanner *s)
{
    sky_term *words = read_words(s);
    if (!words || s->rest.size == 0)
        return words;
    sky_term *phrase = sky_term_new(s, SKY_TERM_PHRASE);
    if (words->text.size > 0)
        phrase = sky_term_add(s, phrase, words);
    while (phrase && s->rest.size > 0)
        phrase = sky_term_add(s, phrase, s->rest.data[0] == '{' ? read_insert(s) : read_words(s));
    return phrase;
}

/* The size of the piece at this place: an escape, a {value} with any strings in it, or one byte. */
static size_t piece_at(sky_str text, size_t at)
{
    if (text.data[at] != '{')
        return is_escape(text, at) ? 2 : 1;
    size_t end = at + 1;
    for (bool is_quoted = false; end < text.size && (is_quoted || text.data[end] != '}'); end++) {
        is_quoted ^= text.data[end] == '"';
        end += is_quoted && text.data[end] == '\\';
    }
    return SKY_MIN(end + 1, text.size) - at;
}

/* Speech */

static sky_str without_ending(sky_str text, const char *ending)
{
    return sky_str_ends_with(text, sky_str_of(ending)) ? sky_str_slice(text, 0, text.size - strlen(ending))
                                                       : text;
}

/* Word processors put no-break spaces on either side of a colon. */
static sky_str take_speaker(sky_scanner *s)
{
    const sky_str text = s->rest;
    size_t colon = 0;
    while (colon < text.size && !is_one_of(text.data[colon], ":{}<>#\""))
        colon++;
    const sky_str name = sky_str_trim(without_ending(sky_str_slice(text, 0, colon), SKY_NO_BREAK_SPACE));
    const sky_str tail = sky_str_slice(text, colon, text.size);
    const sky_str mark =
        sky_str_of(sky_str_starts_with(tail, sky_str_of(": ")) ? ": " : ":" SKY_NO_BREAK_SPACE);
    if (!sky_str_starts_with(tail, mark) || name.size == 0 || name.data[name.size - 1] == '\\' ||
        sky_utf8_count(name) > LONGEST_SPEAKER)
        return sky_str_of("");
    sky_scan_skip(s, colon + mark.size);
    return name;
}

/* Takes the words that start with # off the end. */
static bool take_tags(sky_scanner *s, sky_talk_step *statement)
{
    for (;;) {
        s->rest = sky_str_trim(s->rest);
        size_t start = s->rest.size;
        while (start > 0 && !sky_is_space(s->rest.data[start - 1]) &&
               !is_one_of(s->rest.data[start - 1], "}>"))
            start--;
        const bool stands_alone = start == 0 || sky_is_space(s->rest.data[start - 1]) ||
                                  sky_str_ends_with(sky_str_slice(s->rest, 0, start), sky_str_of(">>"));
        if (!stands_alone || s->rest.size - start < 2 || s->rest.data[start] != '#')
            return true;
        sky_line_tag *tag = sky_arena_new(s->arena, sky_line_tag);
        if (!tag)
            return sky_fail_memory(s->err);
        tag->value = sky_str_slice(s->rest, start + 1, s->rest.size);
        tag->is_flag = !memchr(tag->value.data, ':', tag->value.size);
        tag->key = sky_str_split(&tag->value, ":");
        tag->next = statement->tags;
        statement->tags = tag;
        s->rest.size = start;
    }
}

/* Where "<<if" stands outside of values, or else the end. */
static size_t start_of_condition(sky_str text)
{
    size_t at = 0;
    for (; at < text.size; at += piece_at(text, at)) {
        sky_scanner ahead = {.rest = sky_str_slice(text, at, text.size)};
        if (text.data[at] == '<' && sky_scan_take(&ahead, "<<") && sky_scan_take(&ahead, "if"))
            break;
    }
    return at;
}

static bool take_condition(sky_scanner *s, sky_talk_step *statement)
{
    const size_t start = start_of_condition(s->rest);
    if (start == s->rest.size)
        return true;
    sky_scanner tail = {s->arena, sky_str_slice(s->rest, start, s->rest.size), s->err}, inside = tail;
    s->rest.size = start;
    if (!sky_scan_brackets(&tail, &inside.rest) || !sky_scan_take(&inside, "if"))
        return false;
    statement->condition = sky_scan_expression(&inside);
    if (!statement->condition || !sky_scan_end(&inside))
        return false;
    if (sky_str_trim(tail.rest).size == 0)
        return true;
    sky_scan_fail(&tail, "only #tags after the condition");
    return sky_hint(s->err, "<<if>> decides about a whole line, so put it after the text");
}

bool sky_scan_speech(sky_scanner *s, sky_talk_step *statement)
{
    if (statement->kind == SKY_DO_LINE)
        statement->name = take_speaker(s);
    if (!take_tags(s, statement) || !take_condition(s, statement) || !take_tags(s, statement))
        return false;
    statement->value = sky_scan_phrase(s);
    return statement->value;
}

/* Arguments */

/* An apostrophe is a quote only at the start of a word, and when another follows. */
static bool take_argument(sky_scanner *s, sky_str *word, bool *is_quoted)
{
    const sky_str text = s->rest;
    const char quote = text.data[0];
    *is_quoted = quote == '"' || (quote == '\'' && memchr(text.data + 1, quote, text.size - 1));
    size_t end = *is_quoted;
    while (end < text.size && (*is_quoted ? text.data[end] != quote : !sky_is_space(text.data[end])))
        end += piece_at(text, end);
    if (*is_quoted && end == text.size) {
        sky_error_set(s->err, SKY_ERR_DIALOGUE, "a quoted argument is never closed");
        return sky_hint(s->err, "end it with %c", quote);
    }
    *word = sky_str_slice(text, *is_quoted, end);
    sky_scan_skip(s, end + *is_quoted);
    return true;
}

/* A lone {value} keeps its kind. A number is one, unless it is a code such as 007. */
static sky_term *unquoted(sky_term *term)
{
    double number;
    if (term->kind == SKY_TERM_PHRASE && term->first == term->last)
        return term->first;
    const sky_str text = sky_term_literal(term);
    if (text.size == 0 || !sky_parse_double(text, &number) || !isfinite(number))
        return term;
    if (sky_str_is(text, sky_format_double(number).text) || memchr(text.data, '.', text.size))
        *term = (sky_term){SKY_TERM_NUMBER, .number = number};
    return term;
}

sky_term *sky_scan_arguments(sky_scanner *s)
{
    sky_term *list = sky_term_new(s, SKY_TERM_LIST);
    while (list && (s->rest = sky_str_trim(s->rest)).size > 0) {
        sky_scanner word = *s;
        bool is_quoted;
        sky_term *term = take_argument(s, &word.rest, &is_quoted) ? sky_scan_phrase(&word) : NULL;
        list = sky_term_add(s, list, term && !is_quoted ? unquoted(term) : term);
    }
    return list;
}
