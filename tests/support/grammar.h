/* Random text, grown from a grammar. */
#pragma once
#include "base/buf.h"
#include "base/random.h"

/* In a form, `$` and a letter stand for any form of that rule. The first `leaves` forms end the growth. */
typedef struct grammar_rule {
    char letter;
    size_t leaves;
    const char *const *forms; /* ends in NULL */
} grammar_rule;

/* Appends `form` with its rules filled in. Past `depth` levels only leaves are chosen. */
void grammar_grow(sky_buf *out, sky_random *random, const grammar_rule *rules, const char *form, int depth);
