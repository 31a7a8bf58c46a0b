#include "systems/dialogue/language/script.h"

#include "base/suggest.h"

const sky_dialogue_node *sky_dialogue_find(const sky_dialogue_script *script, sky_str title)
{
    size_t low = 0, high = script->node_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (sky_str_compare(script->by_title[middle]->title, title) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low < script->node_count && sky_str_equal(script->by_title[low]->title, title)
               ? script->by_title[low]
               : NULL;
}

const sky_dialogue_node *sky_dialogue_require(const sky_dialogue_script *script, sky_str title,
                                              sky_error *err)
{
    const sky_dialogue_node *found = sky_dialogue_find(script, title);
    if (found)
        return found;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "there is no node \"%.*s\"", SKY_STR_ARG(title));
    sky_suggestion suggestion = sky_suggest_start(title, SKY_SUGGEST_DISTANCE);
    SKY_EACH(node, script->first)
        sky_suggest_offer(&suggestion, node->title);
    if (!sky_suggest_hint(&suggestion, err) && script->first)
        sky_error_hint(err, "a node is named by its title, such as \"%.*s\"",
                       SKY_STR_ARG(script->first->title));
    return NULL;
}

bool sky_dialogue_is_sound(const sky_dialogue_script *script, sky_error *err)
{
    if (script->findings.errors == 0)
        return true;
    const sky_diagnostic *first = script->findings.items;
    while (!first->is_error)
        first++;
    sky_error_set(err, SKY_ERR_DIALOGUE, "%s", first->message);
    err->line = first->line;
    return sky_hint(err, "%s", first->hint ? first->hint : "");
}

void sky_findings_add(sky_findings *findings, sky_arena *arena, bool is_error, const char *code,
                      uint32_t line, const sky_error *fault)
{
    if (is_error ? ++findings->errors > SKY_LISTED_ERRORS : ++findings->warnings > SKY_LISTED_WARNINGS)
        return;
    size_t place = findings->count++;
    for (; place > 0 && findings->items[place - 1].line > line; place--)
        findings->items[place] = findings->items[place - 1];
    findings->items[place] =
        (sky_diagnostic){is_error, line, .code = code, sky_arena_text(arena, sky_str_of(fault->message)),
                         fault->hint[0] ? sky_arena_text(arena, sky_str_of(fault->hint)) : NULL};
}
