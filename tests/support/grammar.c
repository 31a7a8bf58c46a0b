#include "support/grammar.h"

void grammar_grow(sky_buf *out, sky_random *random, const grammar_rule *rules, const char *form, int depth)
{
    for (; *form; form++) {
        if (*form != '$') {
            sky_buf_put(out, *form);
            continue;
        }
        const grammar_rule *chosen = rules;
        for (form++; chosen->letter != *form;)
            chosen++;
        size_t choices = chosen->leaves;
        while (depth > 0 && chosen->forms[choices])
            choices++;
        grammar_grow(out, random, rules, chosen->forms[sky_random_next(random) % choices], depth - 1);
    }
}
