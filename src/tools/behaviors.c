#include "tools/behaviors.h"

#include "base/suggest.h"
#include "tools/describe.h"

const sky_behavior *sky_call_behavior(sky_call *call, const sky_entity *entity, sky_str name, sky_error *err)
{
    const sky_behavior *behavior = sky_entity_find_behavior(entity, name);
    if (behavior)
        return behavior;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "%s has no behavior named \"%s\"", sky_entity_title(call, entity),
                  sky_excerpt(call, name));
    sky_suggestion suggestion = sky_suggest_start(name, SKY_SUGGEST_DISTANCE);
    for (size_t i = 0; i < entity->behaviors.count; i++)
        sky_suggest_offer(&suggestion, sky_string_str(entity->behaviors.items[i].name));
    if (!sky_suggest_hint(&suggestion, err))
        sky_error_hint(err, "entity_get lists its behaviors");
    return NULL;
}

bool sky_call_source_of(sky_call *call, const sky_behavior *behavior, sky_str *source, sky_error *err)
{
    *source = sky_string_str(behavior->source);
    source->data = sky_arena_text(call->arena, *source);
    return !call->arena->failed || sky_fail_memory(err);
}

bool sky_arg_source(sky_call *call, const sky_behavior **behavior, sky_str *source, sky_error *err)
{
    const sky_entity *entity = sky_arg_entity(call, "entity");
    *behavior = NULL;
    *source = sky_arg_string(call, "source");
    if (sky_arg_given(call, "source"))
        return true;
    if (!entity || !sky_arg_given(call, "name"))
        return sky_fail(err, SKY_ERR_INVALID_ARGUMENT, "give either entity and name, or source");
    *behavior = sky_call_behavior(call, entity, sky_arg_string(call, "name"), err);
    return *behavior && sky_call_source_of(call, *behavior, source, err);
}
