/* An entity's content: all that a file says about it, except its id and its place in the order. The rest of
 * the struct is derived from that. Private to this layer. */
#pragma once
#include "scene/scene.h"

/* Fills an entity without content. Without memory it is left partly filled, and still has to be released. */
SKY_MUST_CHECK bool sky_content_copy(sky_heap *heap, sky_entity *to, const sky_entity *from);
void sky_content_release(sky_heap *heap, sky_entity *entity);
void sky_content_swap(sky_entity *a, sky_entity *b);

/* True only when a file would show no difference. */
bool sky_content_equal(const sky_entity *a, const sky_entity *b);

/* The pieces come from the value heap, so that spawning and destroying in a steady tick never reach malloc.
 */

SKY_MUST_CHECK bool sky_content_reserve_tags(sky_heap *heap, sky_entity *entity, size_t count);
SKY_MUST_CHECK bool sky_content_reserve_behaviors(sky_heap *heap, sky_entity *entity, size_t count);
void sky_behavior_release(sky_heap *heap, const sky_behavior *behavior);

sky_membership sky_membership_copy(const sky_membership *membership);

/* Leaves it zero. */
void sky_membership_release(sky_heap *heap, sky_membership *membership);

/* With its defaults. NULL without memory. */
sky_component *sky_component_new(sky_heap *heap, const sky_component_def *def);
void sky_component_free(sky_heap *heap, sky_component *component);

/* NULL when the entity lacks it, and for the transform. */
static inline sky_component *sky_content_component(const sky_entity *entity, const sky_component_def *def)
{
    sky_component *component = entity->components;
    while (component && component->def != def)
        component = component->next;
    return component;
}

/* Adds an entity with the content of `original`, which may be another scene's, and no membership of a prefab.
 * The id must be free, and an empty name becomes "Entity ID". NULL on failure. */
sky_entity *sky_entity_copy(sky_scene *scene, const sky_entity *original, sky_id id, sky_str name,
                            sky_entity *parent, sky_error *err);

/* Takes back the subtree that was just made, and the ids from its top's on. Cannot fail. */
void sky_entity_retract(sky_scene *scene, sky_entity *top);

/* Puts a reference, which it takes, in a place that owns what it held. */
static inline void sky_string_replace(sky_heap *heap, sky_string **place, sky_string *string)
{
    sky_string_release(heap, *place);
    *place = string;
}

/* The same with the interned text, or NULL for an empty one. False, changing nothing, without memory. */
SKY_MUST_CHECK static inline bool sky_string_assign(sky_heap *heap, sky_string **place, sky_str text)
{
    sky_string *interned = text.size ? sky_string_intern(heap, text) : NULL;
    if (text.size && !interned)
        return false;
    sky_string_replace(heap, place, interned);
    return true;
}
