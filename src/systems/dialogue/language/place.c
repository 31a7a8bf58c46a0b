/* Finding a talk's place again, in a text that may have changed. */
#include "systems/dialogue/language/runner.h"

sky_talk_place sky_talk_place_of(const sky_talk *talk)
{
    const sky_talk_step *at = talk->at;
    return at ? (sky_talk_place){talk->node->title, at->kind, at->index, at->digest}
              : (sky_talk_place){talk->node->title, SKY_DO_LINE, UINT32_MAX};
}

static uint32_t distance(uint32_t a, uint32_t b)
{
    return a > b ? a - b : b - a;
}

static const sky_talk_step *find_statement(const sky_dialogue_node *node, sky_talk_place place)
{
    const sky_talk_step *same_text = NULL, *same_index = NULL;
    for (const sky_talk_step *s = node->first; s; s = s->later) {
        if (s->kind != place.kind)
            continue;
        if (s->index == place.index)
            same_index = s;
        if (s->digest == place.digest &&
            (!same_text || distance(s->index, place.index) < distance(same_text->index, place.index)))
            same_text = s;
    }
    return same_text ? same_text : same_index;
}

bool sky_talk_move(sky_talk *talk, const sky_dialogue_script *script, sky_talk_place place, sky_error *err)
{
    const sky_dialogue_node *node = sky_dialogue_require(script, place.node, err);
    if (!node)
        return false;
    talk->script = script;
    talk->node = node;
    talk->at = find_statement(node, place);
    if (!talk->at || talk->at->digest != place.digest)
        talk->offered_count = 0;
    return true;
}
