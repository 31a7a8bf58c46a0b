/* Tokens, errors and the small pieces of syntax that declarations and statements share. */
#include "wander/syntax/parser.h"

#include <stdio.h>

#include "base/utf8.h"

sky_parser sky_parser_start(const sky_tokens *tokens, sky_diagnostics *diagnostics)
{
    const sky_token *first = tokens->items;
    return (sky_parser){diagnostics, first, &first[tokens->count - 1], .comments = {.fresh = first->comments},
                        .furthest = first};
}

static void stop(sky_parser *p)
{
    p->stopped = p->lost = true;
    p->token = p->last;
}

void *sky_parser_alloc(sky_parser *p, size_t size)
{
    assert(size <= sizeof p->spare);
    void *node = sky_arena_alloc(p->diagnostics->arena, size);
    if (node)
        return node;
    stop(p);
    return memset(&p->spare, 0, sizeof p->spare);
}

bool sky_token_is_word(const sky_token *token)
{
    return token->kind == SKY_TOKEN_NAME || token->kind == SKY_TOKEN_KEYWORD;
}

bool sky_token_is(const sky_token *token, const char *text)
{
    return (sky_token_is_word(token) || token->kind == SKY_TOKEN_SYMBOL) && token->text.data[0] == text[0] &&
           sky_str_is(token->text, text);
}

bool sky_token_among(const sky_token *token, const char *const *texts)
{
    while (*texts && !sky_token_is(token, *texts))
        texts++;
    return *texts != NULL;
}

bool sky_token_assigns(const sky_token *token)
{
    static const char *const assignments[] = {"=", "+=", "-=", "*=", "/=", NULL};
    return sky_token_among(token, assignments);
}

const sky_token *sky_parser_lookahead(const sky_parser *p)
{
    return p->token < p->last ? p->token + 1 : p->last;
}

const sky_token *sky_parser_advance(sky_parser *p)
{
    const sky_token *token = p->token;
    p->token = sky_parser_lookahead(p);
    if (p->token > p->furthest) {
        p->furthest = p->token;
        sky_comments_arrive(&p->comments, p->token->comments);
    }
    return token;
}

bool sky_parser_at(const sky_parser *p, const char *text)
{
    return !p->lost && sky_token_is(p->token, text);
}

bool sky_parser_accept(sky_parser *p, const char *text)
{
    return sky_parser_at(p, text) && sky_parser_advance(p);
}

bool sky_parser_accept_contextual(sky_parser *p, const char *word)
{
    return sky_parser_at(p, word) && !sky_token_assigns(sky_parser_lookahead(p)) && sky_parser_advance(p);
}

bool sky_parser_same_line(const sky_parser *p)
{
    return p->token->place.line == p->token[-1].place.line;
}

void sky_parser_fail(sky_parser *p, sky_place place, const char *code, const char *hint, const char *format,
                     ...)
{
    if (p->lost)
        return;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    sky_diagnose(p->diagnostics, place, code, "%s", message);
    if (hint)
        sky_diagnose_hint(p->diagnostics, "%s", hint);
    p->lost = true;
    if (++p->errors == SKY_MAX_SYNTAX_ERRORS)
        stop(p);
}

void sky_parser_fail_expected(sky_parser *p, const char *code, const char *what, const char *hint)
{
    const sky_token *token = p->token;
    const char *found = token->kind == SKY_TOKEN_END          ? "the end of the source"
                        : token->kind == SKY_TOKEN_STRING     ? "a string"
                        : token->kind == SKY_TOKEN_TEXT_START ? "a string with interpolation"
                        : token->kind > SKY_TOKEN_TEXT_START  ? "'}'"
                                                              : NULL;
    if (found)
        sky_parser_fail(p, token->place, code, hint, "expected %s, found %s", what, found);
    else
        sky_parser_fail(p, token->place, code, hint, "expected %s, found '%.*s'", what,
                        SKY_STR_ARG(sky_utf8_truncate(token->text, 64)));
}

void sky_parser_fail_depth(sky_parser *p, const char *what)
{
    p->lost = p->stopped;
    sky_parser_fail(p, p->token->place, "too_deep", "move a part into a local or a fn",
                    "%s nest too deeply here", what);
    stop(p);
}

void sky_parser_expect(sky_parser *p, const char *text)
{
    if (sky_parser_accept(p, text))
        return;
    char quoted[32];
    snprintf(quoted, sizeof quoted, "'%s'", text);
    sky_parser_fail_expected(p, text[0] >= 'a' && text[0] <= 'z' ? "expected_keyword" : "expected_symbol",
                             quoted, NULL);
}

void sky_parser_close(sky_parser *p, const sky_token *opener, const char *code, sky_remarks *remarks)
{
    /* A comment after a block of one line is about all of it, and goes with its first words. */
    bool is_one_line = p->token->place.line == opener->place.line;
    if (sky_parser_accept(p, "end")) {
        *(is_one_line ? &remarks->beside : &remarks->after_end) = sky_comments_take_trailing(&p->comments);
        return;
    }
    /* An earlier error has usually swallowed an `end`, and every block around it would report the same. */
    if (p->errors > 0)
        return;
    char what[96];
    snprintf(what, sizeof what, "'end' to close the '%.*s' of line %u", SKY_STR_ARG(opener->text),
             opener->place.line);
    sky_parser_fail_expected(p, code, what,
                             "every if, loop, timer, handler, fn, state and behavior needs its own 'end'");
}

void sky_parser_recover(sky_parser *p, const sky_token *failed_at, bool (*resumes)(const sky_parser *p))
{
    if (!p->lost || p->stopped)
        return;
    p->lost = false;
    if (p->token == failed_at)
        sky_parser_advance(p);
    while (p->token->kind != SKY_TOKEN_END && !resumes(p))
        sky_parser_advance(p);
}

sky_str sky_parse_name(sky_parser *p, const char *what)
{
    if (p->lost || !sky_token_is_word(p->token)) {
        sky_parser_fail_expected(p, "expected_name", what, NULL);
        return sky_str_of("");
    }
    const sky_token *name = sky_parser_advance(p);
    if (name->kind == SKY_TOKEN_KEYWORD) {
        char hint[64];
        snprintf(hint, sizeof hint, "choose another name, such as my_%.*s", SKY_STR_ARG(name->text));
        sky_parser_fail(p, name->place, "reserved_word", hint, "'%.*s' is a reserved word",
                        SKY_STR_ARG(name->text));
        p->lost = p->stopped; /* it was meant as a name, so what follows still makes sense */
    }
    return name->text;
}

sky_str sky_parse_string(sky_parser *p, const char *what)
{
    if (!p->lost && p->token->kind == SKY_TOKEN_STRING)
        return sky_parser_advance(p)->text;
    const char *hint = p->token->kind == SKY_TOKEN_TEXT_START
                           ? "this text is fixed: use single quotes, or write \\{"
                           : "put it in quotes";
    sky_parser_fail_expected(p, "expected_string", what, hint);
    return sky_str_of("");
}

sky_annotation *sky_parse_annotation(sky_parser *p)
{
    sky_annotation *first = NULL, **link = &first;
    do {
        if (p->lost || !sky_token_is_word(p->token)) {
            sky_parser_fail_expected(p, "expected_type", "a type",
                                     "types: number, bool, string, vec, color, entity, list, map, any");
            return NULL;
        }
        const sky_token *word = sky_parser_advance(p);
        sky_annotation *name = sky_parser_new(p, sky_annotation);
        *name = (sky_annotation){.place = word->place, .name = word->text};
        *link = name;
        link = &name->next;
    } while (sky_parser_accept(p, "|"));

    if (sky_parser_accept(p, "?")) {
        sky_annotation *none = sky_parser_new(p, sky_annotation);
        none->name = sky_str_of("none");
        *link = none;
    }
    return first;
}

sky_local *sky_parse_local(sky_parser *p, const char *what, bool annotated)
{
    sky_local *local = sky_parser_new(p, sky_local);
    local->place = p->token->place;
    local->name = sky_parse_name(p, what);
    if (annotated && sky_parser_accept(p, ":"))
        local->annotation = sky_parse_annotation(p);
    return local;
}
