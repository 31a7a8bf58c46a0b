#include "render/draw_list.h"

#include "render/radiance.h"

/* Fainter surfaces cast no shadow, since a shadow map knows no half measures. */
#define SHADOW_OPACITY 0.5f

typedef struct draw {
    const sky_shape *shape;
    int32_t index; /* of the shape; it settles ties, since shapes are in scene order */
    sky_draw_state state;
    float depth;
} draw;

typedef SKY_ARRAY(draw) draw_array;

static bool belongs_in(sky_draw_pass pass, const sky_mesh *mesh)
{
    if (pass == SKY_PASS_SHADOW)
        return mesh->cast_shadows && mesh->color.a >= SHADOW_OPACITY;
    return (mesh->color.a < 1) == (pass == SKY_PASS_SEE_THROUGH);
}

static int choose_detail(const sky_shape *shape, const sky_draw_query *query)
{
    /* Below these radii in pixels, the next level's outline is off by less than a third of a pixel. */
    static const float coarser_below[SKY_DETAIL_LEVELS - 1] = {36, 9};
    if (!sky_primitive_is_round(shape->primitive))
        return 0;

    const sky_affine *box = &shape->box;
    const sky_view *camera = query->camera;
    float radius = fmaxf(sky_vec3_length(box->x), fmaxf(sky_vec3_length(box->y), sky_vec3_length(box->z)));
    float gap = fmaxf(sky_vec3_distance(box->origin, camera->eye) - radius, camera->near);
    float pixels =
        radius * (float)query->picture_height / (2 * camera->half_height * sky_view_spread(camera, gap));

    int detail = 0;
    while (detail < SKY_DETAIL_LEVELS - 1 && pixels < coarser_below[detail])
        detail++;
    return detail;
}

static bool add_draws(draw_array *draws, const sky_shape *shape, size_t index, const sky_draw_query *query)
{
    const sky_affine *world = &shape->world;
    draw item = {
        .shape = shape,
        .index = (int32_t)index,
        .state = {shape->primitive, choose_detail(shape, query), SKY_BOTH_FACES},
        .depth = sky_view_from_world(query->view, world->origin).z,
    };
    if (query->pass == SKY_PASS_SHADOW)
        return sky_array_push(draws, item);

    item.state.mirrored = sky_vec3_dot(sky_vec3_cross(world->x, world->y), world->z) < 0;
    if (shape->mesh->double_sided) {
        if (query->pass == SKY_PASS_OPAQUE)
            return sky_array_push(draws, item);
        /* The far wall of a glass must be there before the near one blends over it. */
        item.state.faces = SKY_BACK_FACES;
        if (!sky_array_push(draws, item))
            return false;
    }
    item.state.faces = SKY_FRONT_FACES;
    return sky_array_push(draws, item);
}

static unsigned state_key(sky_draw_state state)
{
    return state.primitive << 8 | (unsigned)state.detail << 4 | state.faces << 1 | state.mirrored;
}

static int by_state_then_nearest(const void *left, const void *right)
{
    const draw *a = left, *b = right;
    if (state_key(a->state) != state_key(b->state))
        return SKY_COMPARE(state_key(a->state), state_key(b->state));
    if (a->depth != b->depth)
        return SKY_COMPARE(a->depth, b->depth);
    return SKY_COMPARE(a->index, b->index);
}

static int farthest_first(const void *left, const void *right)
{
    const draw *a = left, *b = right;
    if (a->depth != b->depth)
        return SKY_COMPARE(b->depth, a->depth);
    if (a->index != b->index)
        return SKY_COMPARE(a->index, b->index);
    return SKY_COMPARE(b->state.faces, a->state.faces);
}

static sky_instance instance_of(const draw *item, sky_draw_pass pass)
{
    const sky_shape *shape = item->shape;
    const sky_mesh *mesh = shape->mesh;
    if (pass == SKY_PASS_SHADOW)
        return (sky_instance){.world = shape->world};
    return (sky_instance){
        .world = shape->world,
        .albedo = sky_radiance(mesh->color, 1),
        .opacity = fminf(mesh->color.a, 1),
        .emission = sky_radiance(mesh->emissive, mesh->emissive.a),
        .unlit = sky_shape_is_unlit(shape),
        .metallic = mesh->metallic,
        .roughness = mesh->roughness,
        .layers = mesh->layers,
        .shape = item->index,
    };
}

static bool append(sky_draw_list *list, const draw *item, sky_draw_pass pass)
{
    size_t batches = list->batches.count;
    bool continues =
        batches > 0 && state_key(list->batches.items[batches - 1].state) == state_key(item->state);
    if (!continues && !sky_array_push(&list->batches, (sky_batch){item->state, list->instances.count}))
        return false;
    list->batches.items[list->batches.count - 1].count++;
    return sky_array_push(&list->instances, instance_of(item, pass));
}

bool sky_draw_list_build(sky_draw_list *list, const sky_shape_list *shapes, const sky_draw_query *query)
{
    draw_array draws = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < shapes->count; i++) {
        const sky_shape *shape = &shapes->items[i];
        if (belongs_in(query->pass, shape->mesh) && sky_view_may_see(query->view, &shape->box))
            ok = add_draws(&draws, shape, i, query);
    }
    if (ok && draws.count > 1)
        qsort(draws.items, draws.count, sizeof(draw),
              query->pass == SKY_PASS_SEE_THROUGH ? farthest_first : by_state_then_nearest);
    for (size_t i = 0; ok && i < draws.count; i++)
        ok = append(list, &draws.items[i], query->pass);
    sky_array_free(&draws);
    return ok;
}

void sky_draw_list_free(sky_draw_list *list)
{
    sky_array_free(&list->instances);
    sky_array_free(&list->batches);
}
