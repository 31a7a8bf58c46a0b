#include "scene/trail.h"

/* There is room for every entity from the start, so that a move cannot fail for the sake of a picture. */
void sky_trail_begin(sky_trail *trail, sky_scene *scene)
{
    trail->strides.count = 0;
    if (!sky_array_reserve(&trail->strides, scene->count) ||
        !sky_array_reserve(&trail->place_by_slot, scene->slots.count))
        return;
    while (trail->place_by_slot.count < scene->slots.count)
        trail->place_by_slot.items[trail->place_by_slot.count++] = 0;
    trail->first_new_id = scene->next_id;
    scene->trail = trail;
}

static sky_id parent_id(const sky_entity *entity)
{
    return entity->parent ? entity->parent->id : 0;
}

void sky_trail_end(sky_scene *scene)
{
    const sky_trail *trail = scene->trail;
    for (size_t i = 0; trail && i < trail->strides.count; i++) {
        sky_stride *stride = &trail->strides.items[i];
        const sky_entity *entity = sky_scene_resolve(scene, stride->entity);
        if (entity) {
            stride->parent = parent_id(entity);
            stride->end = entity->transform;
        }
    }
    scene->trail = NULL;
}

static sky_stride *find_stride(const sky_trail *trail, const sky_entity *entity)
{
    if (entity->slot >= trail->place_by_slot.count)
        return NULL;
    uint32_t place = trail->place_by_slot.items[entity->slot];
    bool is_its = place < trail->strides.count && trail->strides.items[place].entity.id == entity->id;
    return is_its ? &trail->strides.items[place] : NULL;
}

void sky_trail_note(sky_trail *trail, const sky_entity *entity)
{
    if (entity->id >= trail->first_new_id || find_stride(trail, entity))
        return;
    assert(trail->strides.count < trail->strides.capacity);
    trail->place_by_slot.items[entity->slot] = (uint32_t)trail->strides.count;
    sky_stride *stride = &trail->strides.items[trail->strides.count++];
    stride->entity = sky_entity_value(entity);
    stride->start = entity->transform;
    stride->is_jump = stride->has_new_parent = false;
}

/* The entity's world matrix in a frame that shows the start of the tick. `entity` may be NULL. */
static sky_affine world_at_start(const sky_trail *trail, const sky_entity *entity)
{
    sky_affine world = SKY_AFFINE_IDENTITY;
    for (; entity; entity = entity->parent) {
        const sky_stride *stride = find_stride(trail, entity);
        const sky_transform *at = stride && !stride->is_jump ? &stride->start : &entity->transform;
        sky_affine local = sky_affine_compose(at->position, at->rotation, at->scale);
        world = sky_affine_multiply(&local, &world);
    }
    return world;
}

/* The start stays where it was in the world. That costs the depth of both places, so a second change of
 * parent in one tick is a jump. */
void sky_trail_note_parent(sky_trail *trail, const sky_entity *entity, const sky_entity *parent)
{
    sky_trail_note(trail, entity);
    sky_stride *stride = find_stride(trail, entity);
    if (!stride)
        return;
    stride->is_jump |= stride->has_new_parent;
    stride->has_new_parent = true;
    if (stride->is_jump)
        return;

    sky_affine world = world_at_start(trail, entity), space = world_at_start(trail, parent), inverse;
    stride->is_jump = !sky_affine_invert(&space, &inverse);
    if (stride->is_jump)
        return;
    sky_affine local = sky_affine_multiply(&inverse, &world);
    sky_affine_decompose(&local, &stride->start.position, &stride->start.rotation, &stride->start.scale);
}

void sky_trail_cut(sky_trail *trail, const sky_scene *scene, const sky_entity *entity)
{
    if (scene->trail == trail)
        sky_trail_note(trail, entity);
    sky_stride *stride = find_stride(trail, entity);
    if (stride)
        stride->is_jump = true;
}

sky_entity *sky_stride_walker(const sky_stride *stride, const sky_scene *scene)
{
    sky_entity *entity = stride->is_jump ? NULL : sky_scene_resolve(scene, stride->entity);
    bool stayed = entity && parent_id(entity) == stride->parent &&
                  sky_fields_equal(&sky_transform_def, &entity->transform, &stride->end);
    return stayed ? entity : NULL;
}

void sky_trail_free(sky_trail *trail)
{
    sky_array_free(&trail->strides);
    sky_array_free(&trail->place_by_slot);
}
