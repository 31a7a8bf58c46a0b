/* Did-you-mean: the first candidate at the least edit distance from a mistyped word, ignoring case. */
#pragma once
#include "base/error.h"

enum { SKY_SUGGEST_DISTANCE = 3 }; /* the usual limit */

typedef struct sky_suggestion {
    sky_str typed;
    sky_str best;    /* `data` is NULL until a candidate is near enough */
    size_t distance; /* what the next candidate has to beat */
} sky_suggestion;

sky_suggestion sky_suggest_start(sky_str typed, size_t max_distance);

/* The candidate's text must outlive the suggestion. */
void sky_suggest_offer(sky_suggestion *suggestion, sky_str candidate);

/* Gives `err` the hint `did you mean "X"?` when there is an X, and tells whether there was. */
bool sky_suggest_hint(const sky_suggestion *suggestion, sky_error *err);
