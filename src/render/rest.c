/* Setting entities down on the meshes below them. */
#include "render/raycast.h"
#include "render/subtree.h"

/* Meters. A surface this little above an entity's top still counts as below it. */
#define TOUCH 1e-3f

static const sky_vec3 up = {0, 1, 0}, down = {0, -1, 0};

typedef struct floor_plan {
    sky_scene *scene;
    sky_surfaces surfaces;
    sky_box_tree
        footprints;    /* of the shapes. They have no height, so they stay right as entities come down */
    sky_index waiting; /* entities that have yet to come down; nothing rests on them */
} floor_plan;

static bool draw_plan(floor_plan *plan, sky_entity_list entities)
{
    if (!sky_surfaces_gather(&plan->surfaces, plan->scene, (sky_entity_list){0}))
        return false;
    for (size_t i = 0; i < plan->surfaces.shapes.count; i++) {
        sky_bounds footprint = sky_bounds_of_box(&plan->surfaces.shapes.items[i].box);
        footprint.min.y = footprint.max.y = 0;
        if (!sky_box_tree_add(&plan->footprints, footprint))
            return false;
    }
    for (size_t i = 0; i < entities.count; i++) {
        if (!sky_index_put(&plan->waiting, entities.items[i]->id, entities.items[i]))
            return false;
    }
    return sky_box_tree_finish(&plan->footprints);
}

static void free_plan(floor_plan *plan)
{
    sky_surfaces_free(&plan->surfaces);
    sky_box_tree_free(&plan->footprints);
    sky_index_free(&plan->waiting);
}

static bool is_waiting(const floor_plan *plan, const sky_entity *entity)
{
    while (entity && !sky_index_get(&plan->waiting, entity->id))
        entity = entity->parent;
    return entity;
}

/* What lies on the plumb line through the middle of some bounds. */
typedef struct sounding {
    floor_plan *plan;
    sky_bounds load;
    float support; /* the highest place that it could rest on; -INFINITY for none */
    float above;   /* the top of the lowest shape over it; INFINITY for none */
} sounding;

/* Where the plumb line meets a shape, going one way from `start`. The height of a miss is NaN, which fails
 * every comparison and which fmaxf and fminf skip. */
static sky_hit crossing(sounding *s, const sky_shape *shape, float start, sky_vec3 direction)
{
    sky_ray ray = {sky_bounds_center(&s->load), direction};
    ray.origin.y = start;
    sky_hit hit;
    return sky_surfaces_cast_at(&s->plan->surfaces, shape, ray, &hit) ? hit : (sky_hit){.point.y = NAN};
}

/* A shape whose inside can be seen is a room, not a hill. */
static bool could_bury(const sky_shape *shape, const sky_bounds *around, const sky_bounds *load)
{
    return !shape->mesh->double_sided && shape->mesh->color.a >= 1 && around->min.x <= load->min.x &&
           around->max.x >= load->max.x && around->min.z <= load->min.z && around->max.z >= load->max.z;
}

static void sound_shape(void *context, uint32_t number)
{
    sounding *s = context;
    sky_shape shape = s->plan->surfaces.shapes.items[number];
    if (is_waiting(s->plan, shape.entity) || !sky_is_drawable(sky_entity_world(shape.entity)))
        return;
    sky_shape_place(&shape, sky_entity_world(shape.entity)); /* it may have come down */

    sky_bounds around = sky_bounds_of_box(&shape.box);
    float top = crossing(s, &shape, around.max.y + 1, down).point.y, head = s->load.max.y + TOUCH;
    if (top <= head) {
        s->support = fmaxf(s->support, top);
        return;
    }
    s->above = fminf(s->above, top);
    if (crossing(s, &shape, around.min.y - 1, up).point.y > sky_bounds_center(&s->load).y)
        return;
    const sky_hit below = crossing(s, &shape, head, down);
    const bool is_in_the_open = below.entity && !below.from_behind; /* as on the floor of a house */
    if (!is_in_the_open && could_bury(&shape, &around, &s->load))
        s->support = fmaxf(s->support, top);
    else if (is_in_the_open || shape.mesh->double_sided)
        s->support = fmaxf(s->support, below.point.y);
}

static sounding sound(floor_plan *plan, sky_bounds load)
{
    sounding s = {plan, load, -INFINITY, INFINITY};
    sky_ray plumb = {sky_bounds_center(&load), down};
    plumb.origin.y = 1;
    sky_box_tree_search(&plan->footprints,
                        &(sky_box_search){plumb, &SKY_AFFINE_IDENTITY, &(double){INFINITY}, sound_shape, &s});
    return s;
}

/* The local position that is `rise` higher in the world. False when there is none. */
static bool raised_position(sky_entity *entity, float rise, sky_vec3 *position)
{
    sky_affine to_parent = SKY_AFFINE_IDENTITY;
    if (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &to_parent))
        return false;
    *position =
        sky_vec3_add(entity->transform.position, sky_affine_direction(&to_parent, (sky_vec3){0, rise, 0}));
    return sky_vec3_is_finite(*position);
}

typedef struct landing {
    sky_entity *entity;
    float bottom;
    size_t place;   /* in the caller's list */
    bool may_climb; /* to a mesh above it */
} landing;

static bool land(floor_plan *plan, const landing *order, float offset, bool *rested, sky_error *err)
{
    sky_entity *entity = order->entity;
    *rested = false;
    if (!sky_is_drawable(sky_entity_world(entity)))
        return true;

    sounding s = sound(plan, sky_subtree_bounds(plan->scene, entity));
    float height = isinf(s.support) && order->may_climb ? s.above : s.support;
    sky_vec3 position;
    if (isinf(height) || !raised_position(entity, height + offset - s.load.min.y, &position))
        return true;
    sky_transform *transform = sky_entity_edit_transform(plan->scene, entity, err);
    if (!transform)
        return false;
    transform->position = position;
    *rested = true;
    return true;
}

static int lowest_first(const void *left, const void *right)
{
    const landing *a = left, *b = right;
    if (a->bottom != b->bottom)
        return SKY_COMPARE(a->bottom, b->bottom);
    if (a->entity->depth != b->entity->depth)
        return SKY_COMPARE(a->entity->depth, b->entity->depth);
    return SKY_COMPARE(a->entity->order, b->entity->order);
}

static bool land_all(sky_scene *scene, sky_entity_list entities, const landing *orders, float offset,
                     bool *rested, sky_error *err)
{
    floor_plan plan = {scene};
    bool ok = draw_plan(&plan, entities) || sky_fail_memory(err);
    for (size_t i = 0; ok && i < entities.count; i++) {
        ok = land(&plan, &orders[i], offset, &rested[orders[i].place], err);
        sky_index_remove(&plan.waiting, orders[i].entity->id);
    }
    free_plan(&plan);
    return ok;
}

bool sky_rest_on_surfaces(sky_scene *scene, sky_entity_list entities, float offset, bool *rested,
                          sky_error *err)
{
    if (entities.count == 0)
        return true;
    landing *orders = calloc(entities.count, sizeof(*orders));
    if (!orders)
        return sky_fail_memory(err);
    for (size_t i = 0; i < entities.count; i++) {
        float bottom = sky_subtree_bounds(scene, entities.items[i]).min.y;
        orders[i] = (landing){entities.items[i], isnan(bottom) ? INFINITY : bottom, i};
    }
    qsort(orders, entities.count, sizeof(*orders), lowest_first);
    bool ok = land_all(scene, entities, orders, offset, rested, err);
    free(orders);
    return ok;
}

bool sky_rest_on_surface(sky_scene *scene, sky_entity *top, float offset, bool *rested, sky_error *err)
{
    landing order = {top, .may_climb = true};
    return land_all(scene, (sky_entity_list){&top, 1}, &order, offset, rested, err);
}
