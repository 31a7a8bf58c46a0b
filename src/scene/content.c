#include "scene/content.h"

#include "value/convert.h"

static void release_block(sky_heap *heap, void *items, size_t capacity, size_t item_size)
{
    if (items)
        sky_heap_release(heap, items, capacity * item_size);
}

/* As sky_array_grow, in the heap. */
static void *grow_block(sky_heap *heap, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return items;
    size_t room = SKY_MAX(wanted, 2 * *capacity);
    void *grown = sky_heap_alloc(heap, room * item_size);
    if (!grown)
        return items;
    if (items)
        memcpy(grown, items, *capacity * item_size);
    release_block(heap, items, *capacity, item_size);
    *capacity = room;
    return grown;
}

bool sky_content_reserve_tags(sky_heap *heap, sky_entity *entity, size_t count)
{
    entity->tags.items =
        grow_block(heap, entity->tags.items, &entity->tags.capacity, count, sizeof(sky_string *));
    return count <= entity->tags.capacity;
}

bool sky_content_reserve_behaviors(sky_heap *heap, sky_entity *entity, size_t count)
{
    entity->behaviors.items =
        grow_block(heap, entity->behaviors.items, &entity->behaviors.capacity, count, sizeof(sky_behavior));
    return count <= entity->behaviors.capacity;
}

static sky_component *allocate_component(sky_heap *heap, const sky_component_def *def)
{
    sky_component *component = sky_heap_alloc(heap, sizeof(sky_component) + def->size);
    if (component)
        *component = (sky_component){.def = def};
    return component;
}

sky_component *sky_component_new(sky_heap *heap, const sky_component_def *def)
{
    sky_component *component = allocate_component(heap, def);
    if (component && !sky_fields_init(heap, def, component->data)) {
        sky_component_free(heap, component);
        return NULL;
    }
    return component;
}

/* Copying */

static bool copy_components(sky_heap *heap, sky_entity *to, const sky_entity *from)
{
    sky_component **end = &to->components;
    SKY_EACH(original, from->components) {
        sky_component *copy = allocate_component(heap, original->def);
        if (!copy)
            return false;
        copy->kept = sky_string_retain(original->kept);
        sky_fields_copy(copy->def, copy->data, original->data);
        *end = copy;
        end = &copy->next;
    }
    return true;
}

static bool copy_tags(sky_heap *heap, sky_entity *to, const sky_entity *from)
{
    if (!sky_content_reserve_tags(heap, to, from->tags.count))
        return false;
    for (size_t i = 0; i < from->tags.count; i++)
        to->tags.items[to->tags.count++] = sky_string_retain(from->tags.items[i]);
    return true;
}

static bool copy_behaviors(sky_heap *heap, sky_entity *to, const sky_entity *from)
{
    if (!sky_content_reserve_behaviors(heap, to, from->behaviors.count))
        return false;
    for (size_t i = 0; i < from->behaviors.count; i++) {
        const sky_behavior *original = &from->behaviors.items[i];
        to->behaviors.items[to->behaviors.count++] = (sky_behavior){
            .name = sky_string_retain(original->name),
            .intent = sky_string_retain(original->intent),
            .source = sky_string_retain(original->source),
            .path = sky_string_retain(original->path),
            .enabled = original->enabled,
            .kept = sky_string_retain(original->kept),
        };
    }
    return true;
}

sky_membership sky_membership_copy(const sky_membership *membership)
{
    sky_string_retain(membership->source);
    sky_string_retain(membership->guid);
    sky_string_retain(membership->baseline);
    sky_string_retain(membership->kept);
    return *membership;
}

bool sky_content_copy(sky_heap *heap, sky_entity *to, const sky_entity *from)
{
    to->name = sky_string_retain(from->name);
    to->parent = from->parent;
    to->enabled = from->enabled;
    to->unique = from->unique;
    to->transform = from->transform;
    to->kept = sky_string_retain(from->kept);
    to->kept_components = sky_string_retain(from->kept_components);
    to->kept_transform = sky_string_retain(from->kept_transform);
    to->prefab = sky_membership_copy(&from->prefab);
    return sky_table_copy(heap, &to->vars, &from->vars) && copy_components(heap, to, from) &&
           copy_tags(heap, to, from) && copy_behaviors(heap, to, from);
}

void sky_content_swap(sky_entity *a, sky_entity *b)
{
    sky_entity was = *a;
#define SWAP(member) (a->member = b->member, b->member = was.member)
    SWAP(name);
    SWAP(parent);
    SWAP(enabled);
    SWAP(unique);
    SWAP(transform);
    SWAP(kept);
    SWAP(kept_components);
    SWAP(kept_transform);
    SWAP(prefab);
    SWAP(vars);
    SWAP(components);
    SWAP(tags);
    SWAP(behaviors);
#undef SWAP
}

/* Releasing */

void sky_component_free(sky_heap *heap, sky_component *component)
{
    sky_fields_release(heap, component->def, component->data);
    sky_string_release(heap, component->kept);
    sky_heap_release(heap, component, sizeof(sky_component) + component->def->size);
}

void sky_behavior_release(sky_heap *heap, const sky_behavior *behavior)
{
    sky_string_release(heap, behavior->name);
    sky_string_release(heap, behavior->intent);
    sky_string_release(heap, behavior->source);
    sky_string_release(heap, behavior->path);
    sky_string_release(heap, behavior->kept);
}

void sky_membership_release(sky_heap *heap, sky_membership *membership)
{
    sky_string_release(heap, membership->source);
    sky_string_release(heap, membership->guid);
    sky_string_release(heap, membership->baseline);
    sky_string_release(heap, membership->kept);
    *membership = (sky_membership){0};
}

void sky_content_release(sky_heap *heap, sky_entity *entity)
{
    sky_string_release(heap, entity->name);
    sky_string_release(heap, entity->kept);
    sky_string_release(heap, entity->kept_components);
    sky_string_release(heap, entity->kept_transform);
    sky_membership_release(heap, &entity->prefab);
    sky_table_free(heap, &entity->vars);

    while (entity->components) {
        sky_component *component = entity->components;
        entity->components = component->next;
        sky_component_free(heap, component);
    }
    for (size_t i = 0; i < entity->tags.count; i++)
        sky_string_release(heap, entity->tags.items[i]);
    release_block(heap, entity->tags.items, entity->tags.capacity, sizeof(sky_string *));

    for (size_t i = 0; i < entity->behaviors.count; i++)
        sky_behavior_release(heap, &entity->behaviors.items[i]);
    release_block(heap, entity->behaviors.items, entity->behaviors.capacity, sizeof(sky_behavior));
}

/* Comparing. All strings but those in vars are interned, so their addresses tell. */

/* Stricter than the language's `==`, for which true is 1 and a map has no order. */
static bool same_value(sky_value a, sky_value b)
{
    if (a.kind == SKY_STORED && b.kind == SKY_STORED)
        return sky_string_equal(a.stored->json, b.stored->json);
    if (a.kind == SKY_STRING && b.kind == SKY_STRING)
        return sky_string_equal(a.string, b.string);
    return a.bits == b.bits && a.tail == b.tail;
}

static uint32_t skip_absent(const sky_table *vars, uint32_t slot)
{
    while (slot < vars->slots && (!vars->keys[slot] || vars->values[slot].kind == SKY_UNSET))
        slot++;
    return slot;
}

static bool same_vars(const sky_table *a, const sky_table *b)
{
    uint32_t i = skip_absent(a, 0), j = skip_absent(b, 0);
    for (; i < a->slots && j < b->slots; i = skip_absent(a, i + 1), j = skip_absent(b, j + 1))
        if (a->keys[i] != b->keys[j] || !same_value(a->values[i], b->values[j]))
            return false;
    return i == a->slots && j == b->slots;
}

static bool has_components_of(const sky_entity *entity, const sky_entity *other)
{
    SKY_EACH(wanted, other->components) {
        const sky_component *found = sky_content_component(entity, wanted->def);
        if (!found || found->kept != wanted->kept ||
            !sky_fields_equal(wanted->def, found->data, wanted->data))
            return false;
    }
    return true;
}

static bool same_tags(const sky_entity *a, const sky_entity *b)
{
    if (a->tags.count != b->tags.count)
        return false;
    for (size_t i = 0; i < a->tags.count; i++)
        if (a->tags.items[i] != b->tags.items[i])
            return false;
    return true;
}

static bool same_behaviors(const sky_entity *a, const sky_entity *b)
{
    if (a->behaviors.count != b->behaviors.count)
        return false;
    for (size_t i = 0; i < a->behaviors.count; i++) {
        const sky_behavior *x = &a->behaviors.items[i], *y = &b->behaviors.items[i];
        if (x->name != y->name || x->intent != y->intent || x->source != y->source || x->path != y->path ||
            x->enabled != y->enabled || x->kept != y->kept)
            return false;
    }
    return true;
}

static bool same_membership(const sky_membership *a, const sky_membership *b)
{
    return a->instance == b->instance && a->pid == b->pid && a->lost_parent == b->lost_parent &&
           a->source == b->source && a->guid == b->guid && a->baseline == b->baseline && a->kept == b->kept;
}

bool sky_content_equal(const sky_entity *a, const sky_entity *b)
{
    return a->name == b->name && a->parent == b->parent && a->enabled == b->enabled &&
           a->unique == b->unique && sky_fields_equal(&sky_transform_def, &a->transform, &b->transform) &&
           a->kept == b->kept && a->kept_components == b->kept_components &&
           a->kept_transform == b->kept_transform && same_membership(&a->prefab, &b->prefab) &&
           same_vars(&a->vars, &b->vars) && has_components_of(a, b) && has_components_of(b, a) &&
           same_tags(a, b) && same_behaviors(a, b);
}
