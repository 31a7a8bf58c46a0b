/* An entity's behaviors, as text. Compiling and running them is the simulation's job. */
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/kept.h"
#include "scene/store.h"

/* The count when there is none. */
static size_t place_of(const sky_entity *entity, sky_str name)
{
    size_t i = 0;
    while (i < entity->behaviors.count &&
           !sky_str_equal(sky_string_str(entity->behaviors.items[i].name), name))
        i++;
    return i;
}

const sky_behavior *sky_entity_find_behavior(const sky_entity *entity, sky_str name)
{
    size_t index = place_of(entity, name);
    return index < entity->behaviors.count ? &entity->behaviors.items[index] : NULL;
}

sky_behavior_text sky_behavior_text_of(const sky_behavior *behavior)
{
    return (sky_behavior_text){
        .name = sky_string_str(behavior->name),
        .intent = sky_string_str(behavior->intent),
        .source = sky_string_str(behavior->source),
        .path = sky_string_str(behavior->path),
        .enabled = behavior->enabled,
    };
}

bool sky_entity_put_behavior(sky_scene *scene, sky_entity *entity, size_t index,
                             const sky_behavior_text *text, sky_string *kept, sky_error *err)
{
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_heap *heap = scene->heap;
    sky_behavior behavior = {
        .name = sky_string_intern(heap, text->name),
        .intent = sky_string_intern(heap, text->intent),
        .source = sky_string_intern(heap, text->source),
        .path = text->path.size ? sky_string_intern(heap, text->path) : NULL,
        .enabled = text->enabled,
        .kept = sky_string_retain(kept),
    };
    if (!behavior.name || !behavior.intent || !behavior.source || (text->path.size && !behavior.path) ||
        !sky_content_reserve_behaviors(heap, entity, index + 1)) {
        sky_behavior_release(heap, &behavior);
        return sky_fail_memory(err);
    }

    if (index < entity->behaviors.count)
        sky_behavior_release(heap, &entity->behaviors.items[index]);
    else
        entity->behaviors.count++;
    entity->behaviors.items[index] = behavior;
    scene->script_version++;
    return true;
}

/* False without memory. */
static bool apply_extra(sky_heap *heap, const sky_json *extra, sky_string **kept)
{
    sky_arena scratch = {0};
    sky_json *keys = sky_kept_open(&scratch, *kept);
    SKY_JSON_EACH(member, extra) {
        if (sky_json_equal(sky_json_find(keys, sky_json_key(member)), member))
            continue;
        sky_json_remove(keys, sky_json_key(member));
        if (member->kind != SKY_JSON_NULL)
            sky_kept_add(&scratch, keys, member);
    }
    bool ok = sky_kept_store(heap, &scratch, keys, kept);
    sky_arena_free(&scratch);
    return ok;
}

bool sky_entity_set_behavior(sky_scene *scene, sky_entity *entity, const sky_behavior_text *text,
                             sky_error *err)
{
    if (!sky_check_savable(text->extra, "a behavior", err))
        return false;

    size_t index = place_of(entity, text->name);
    sky_string *kept =
        index < entity->behaviors.count ? sky_string_retain(entity->behaviors.items[index].kept) : NULL;
    bool ok = (!text->extra || apply_extra(scene->heap, text->extra, &kept) || sky_fail_memory(err)) &&
              sky_entity_put_behavior(scene, entity, index, text, kept, err);
    sky_string_release(scene->heap, kept);
    return ok;
}

bool sky_entity_set_behavior_path(sky_scene *scene, sky_entity *entity, size_t index, sky_str path,
                                  sky_error *err)
{
    const sky_behavior *behavior = &entity->behaviors.items[index];
    sky_behavior_text text = sky_behavior_text_of(behavior);
    text.path = path;
    return sky_entity_put_behavior(scene, entity, index, &text, behavior->kept, err);
}

bool sky_entity_remove_behavior(sky_scene *scene, sky_entity *entity, sky_str name, sky_error *err)
{
    size_t index = place_of(entity, name);
    if (index == entity->behaviors.count)
        return sky_fail(err, SKY_ERR_NOT_FOUND, "%s has no behavior named \"%.*s\"",
                        sky_string_text(entity->name), SKY_STR_ARG(name));
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_behavior *place = &entity->behaviors.items[index];
    sky_behavior_release(scene->heap, place);
    memmove(place, place + 1, (--entity->behaviors.count - index) * sizeof(sky_behavior));
    scene->script_version++;
    return true;
}
