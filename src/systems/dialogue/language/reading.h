/* The parts of one line of a dialogue. A function here that gives false or NULL has filled `err`. */
#pragma once
#include "systems/dialogue/language/script.h"

#define SKY_NO_BREAK_SPACE "\xc2\xa0"

/* Text that is being consumed from its start. */
typedef struct sky_scanner {
    sky_arena *arena;
    sky_str rest;
    sky_error *err;
    unsigned depth;
} sky_scanner;

static inline void sky_scan_skip(sky_scanner *s, size_t bytes)
{
    s->rest = sky_str_slice(s->rest, bytes, s->rest.size);
}

/* In expression.c */

sky_term *sky_term_new(sky_scanner *s, sky_term_kind kind);

/* Gives `term`, with one more operand. Either may be NULL after a failure. */
sky_term *sky_term_add(sky_scanner *s, sky_term *term, sky_term *operand);

/* After any spaces, takes a symbol, or a whole word, if that comes next. */
bool sky_scan_take(sky_scanner *s, const char *token);

/* The letters, digits and underscores that come next. */
sky_str sky_scan_word(sky_scanner *s);

/* Fails, saying that something else should come next. */
bool sky_scan_fail(sky_scanner *s, const char *expected);

/* Fails unless only spaces are left. */
bool sky_scan_end(sky_scanner *s);

sky_term *sky_scan_var(sky_scanner *s);
sky_term *sky_scan_expression(sky_scanner *s);

/* In phrase.c. Each takes all the rest. */

/* Words with {values} among them. */
sky_term *sky_scan_phrase(sky_scanner *s);

/* A line's or an option's speaker, text, condition and tags. */
bool sky_scan_speech(sky_scanner *s, sky_talk_step *statement);
sky_term *sky_scan_arguments(sky_scanner *s);

/* In command.c */

/* Takes "<<", a command and ">>", and gives what lies between. */
bool sky_scan_brackets(sky_scanner *s, sky_str *inside);

/* What follows the name of any command but those of an if. */
bool sky_scan_command(sky_scanner *s, sky_str name, sky_talk_step *statement);
