#include "tools/behaviors.h"

#include "assets/catalog.h"
#include "assets/script.h"
#include "base/suggest.h"
#include "tools/describe.h"
#include "tools/workspace.h"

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

bool sky_call_read_script(sky_call *call, sky_str path, sky_str *source, sky_error *err)
{
    const sky_project *project = &call->workspace->project;
    sky_buf text = {0};
    bool ok = sky_script_read(project, path, &text, err) ||
              (err->code == SKY_ERR_NOT_FOUND && sky_asset_hint(project, path, err));
    *source = (sky_str){sky_arena_text(call->arena, sky_buf_str(&text)), text.size};
    sky_buf_free(&text);
    return call->arena->failed ? sky_fail_memory(err) : ok;
}

bool sky_call_source_of(sky_call *call, const sky_behavior *behavior, sky_str *source, sky_error *err)
{
    const sky_string *file = sky_behavior_file(behavior);
    if (file)
        return sky_call_read_script(call, sky_string_str(file), source, err);
    *source = sky_string_str(behavior->source);
    source->data = sky_arena_text(call->arena, *source);
    return !call->arena->failed || sky_fail_memory(err);
}

static bool rewrite_file(sky_call *call, sky_str path, sky_str source, sky_error *err)
{
    sky_say(call, "wrote %s, for every behavior that names it; undo and stop do not take that back",
            sky_excerpt(call, path));
    return sky_script_check_path(&call->workspace->project, path, err) &&
           sky_call_write_file(call, path, source, err);
}

bool sky_call_store_source(sky_call *call, sky_entity *entity, sky_str name, sky_str source,
                           const sky_json *extra, sky_error *err)
{
    const sky_behavior *stored = sky_entity_find_behavior(entity, name);
    sky_behavior_text text = sky_behavior_text_of(stored ? stored : &(sky_behavior){.enabled = true});
    text.name = name;
    text.extra = extra;
    if (!stored || !sky_behavior_file(stored))
        text.source = source;
    else if (!rewrite_file(call, text.path, source, err))
        return false;
    return sky_entity_set_behavior(call->scene, entity, &text, err);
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
