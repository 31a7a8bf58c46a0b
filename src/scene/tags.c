/* An entity's tags: a short list without repeats, in the order they were added. */
#include "scene/content.h"
#include "scene/edit.h"
#include "scene/store.h"

static size_t place_of(const sky_entity *entity, sky_str tag)
{
    for (size_t i = 0; i < entity->tags.count; i++)
        if (sky_str_equal(sky_string_str(entity->tags.items[i]), tag))
            return i;
    return SKY_NOT_FOUND;
}

bool sky_entity_has_tag(const sky_entity *entity, sky_str tag)
{
    return place_of(entity, tag) != SKY_NOT_FOUND;
}

bool sky_entity_add_tag(sky_scene *scene, sky_entity *entity, sky_str tag, sky_error *err)
{
    if (sky_entity_has_tag(entity, tag))
        return true;
    if (entity->tags.count == SKY_MAX_TAGS)
        return sky_fail(err, SKY_ERR_LIMIT_EXCEEDED, "an entity has at most %d tags", SKY_MAX_TAGS);
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_string *interned = sky_string_intern(scene->heap, tag);
    sky_group_key key = sky_group_key_of(SKY_BY_TAG, interned);
    if (!interned || !sky_content_reserve_tags(scene->heap, entity, entity->tags.count + 1) ||
        !sky_store_reserve_listed(scene, key)) {
        sky_string_release(scene->heap, interned);
        return sky_fail_memory(err);
    }
    entity->tags.items[entity->tags.count++] = interned;
    sky_store_join(scene, key, entity);
    return true;
}

bool sky_entity_remove_tag(sky_scene *scene, sky_entity *entity, sky_str tag, sky_error *err)
{
    size_t index = place_of(entity, tag);
    if (index == SKY_NOT_FOUND)
        return true;
    if (!sky_barrier_content(scene, entity, err))
        return false;

    sky_string **place = &entity->tags.items[index];
    sky_store_leave(scene, sky_group_key_of(SKY_BY_TAG, *place), entity);
    sky_string_release(scene->heap, *place);
    memmove(place, place + 1, (--entity->tags.count - index) * sizeof(sky_string *));
    return true;
}
