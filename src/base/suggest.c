#include "base/suggest.h"

enum { LONGEST_WORD = 128 };

/* Levenshtein distance, or `limit` as soon as it cannot be less. */
static size_t edit_distance(sky_str a, sky_str b, size_t limit)
{
    size_t longer = SKY_MAX(a.size, b.size);
    if (longer > LONGEST_WORD || longer - SKY_MIN(a.size, b.size) >= limit)
        return limit;

    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= b.size; j++)
        row[j] = j;
    for (size_t i = 1; i <= a.size; i++) {
        size_t diagonal = row[0], least = row[0] = i;
        for (size_t j = 1; j <= b.size; j++) {
            size_t replace = diagonal + (sky_lower(a.data[i - 1]) != sky_lower(b.data[j - 1]));
            diagonal = row[j];
            row[j] = SKY_MIN(replace, SKY_MIN(row[j], row[j - 1]) + 1);
            least = SKY_MIN(least, row[j]);
        }
        if (least >= limit)
            return limit;
    }
    return row[b.size];
}

sky_suggestion sky_suggest_start(sky_str typed, size_t max_distance)
{
    return (sky_suggestion){.typed = typed, .distance = max_distance + 1};
}

void sky_suggest_offer(sky_suggestion *suggestion, sky_str candidate)
{
    size_t distance = edit_distance(suggestion->typed, candidate, suggestion->distance);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->best = candidate;
    }
}

bool sky_suggest_hint(const sky_suggestion *suggestion, sky_error *err)
{
    if (suggestion->best.data)
        sky_error_hint(err, "did you mean \"%.*s\"?", SKY_STR_ARG(suggestion->best));
    return suggestion->best.data != NULL;
}
