#include "render/draw_list.h"

typedef struct draw {
    const sky_piece *piece; /* its address settles ties, since pieces are in scene order */
    sky_draw_state state;
    uint64_t rank; /* with the part, it stands for the state */
    float depth;
} draw;

typedef SKY_ARRAY(draw) draw_array;

static bool belongs_in(sky_draw_pass pass, const sky_piece *piece)
{
    const uint32_t features = piece->finish->features;
    if (pass == SKY_PASS_SHADOW)
        return piece->casts_shadow;
    if (features & SKY_IS_SEE_THROUGH)
        return pass == SKY_PASS_SEE_THROUGH;
    if (pass == SKY_PASS_OUTLINE)
        return piece->finish->outline > 0;
    return pass == (features & SKY_HAS_HOLES ? SKY_PASS_CUTOUT : SKY_PASS_OPAQUE);
}

static bool holds(const sky_piece *piece, sky_vec3 point)
{
    sky_affine to_cube;
    if (sky_vec3_distance(piece->box.origin, point) > piece->radius ||
        !sky_affine_invert(&piece->box, &to_cube))
        return false;
    sky_vec3 local = sky_affine_point(&to_cube, point);
    return fabsf(local.x) <= 1 && fabsf(local.y) <= 1 && fabsf(local.z) <= 1;
}

static sky_faces faces_of(const sky_piece *piece, const sky_draw_query *query)
{
    if (query->pass == SKY_PASS_OUTLINE)
        return SKY_BACK_FACES;
    if (query->pass != SKY_PASS_SHADOW)
        return piece->double_sided ? SKY_BOTH_FACES : SKY_FRONT_FACES;

    /* A lamp shines out of the bulb that it sits in, but not through the walls of a room. */
    return !query->view->orthographic && holds(piece, query->view->eye) ? SKY_FRONT_FACES : SKY_BOTH_FACES;
}

static sky_draw_state state_of(const sky_piece *piece, const sky_draw_query *query)
{
    const sky_affine *world = &piece->instance.world;
    bool is_plain_caster = query->pass == SKY_PASS_SHADOW && piece->finish->alpha_cutoff == 0;
    return (sky_draw_state){piece->part,
                            is_plain_caster ? NULL : piece->finish,
                            (int)piece->instance.detail,
                            faces_of(piece, query),
                            sky_vec3_dot(sky_vec3_cross(world->x, world->y), world->z) < 0,
                            piece->stance};
}

/* Backdrops come last, so that they are shaded only where they show. Finishes of one shader stay together. */
static uint64_t rank_of(sky_draw_state state, bool is_backdrop)
{
    uint64_t finish = state.finish ? (uint64_t)state.finish->features << 32 | (state.finish->number + 1) : 0;
    return (uint64_t)is_backdrop << 63 | finish << 8 | (unsigned)state.detail << 3 | state.faces << 1 |
           state.mirrored;
}

static bool add_draws(draw_array *draws, const sky_piece *piece, const sky_draw_query *query)
{
    draw item = {piece, state_of(piece, query),
                 .depth = sky_view_from_world(query->view, piece->box.origin).z};
    if (query->pass != SKY_PASS_SEE_THROUGH) {
        item.rank = rank_of(item.state, piece->is_backdrop && query->pass != SKY_PASS_SHADOW);
        return sky_array_push(draws, item);
    }

    /* The middle of a lake says nothing of what is before it. */
    if (piece->is_backdrop && piece->finish->features & SKY_IS_WATER)
        item.depth += piece->radius;
    if (piece->double_sided) {
        /* The far wall of a glass must be there before the near one blends over it. */
        item.state.faces = SKY_BACK_FACES;
        if (!sky_array_push(draws, item))
            return false;
    }
    item.state.faces = SKY_FRONT_FACES;
    return sky_array_push(draws, item);
}

static int by_state_then_nearest(const void *left, const void *right)
{
    const draw *a = left, *b = right;
    if (a->rank != b->rank)
        return SKY_COMPARE(a->rank, b->rank);
    if (a->state.part != b->state.part)
        return SKY_COMPARE(a->state.part->serial, b->state.part->serial);
    if (a->depth != b->depth)
        return SKY_COMPARE(a->depth, b->depth);
    return SKY_COMPARE(a->piece, b->piece);
}

static int farthest_first(const void *left, const void *right)
{
    const draw *a = left, *b = right;
    if (a->depth != b->depth)
        return SKY_COMPARE(b->depth, a->depth);
    if (a->piece != b->piece)
        return SKY_COMPARE(a->piece, b->piece);
    return SKY_COMPARE(b->state.faces, a->state.faces);
}

static bool are_alike(const sky_draw_state *a, const sky_draw_state *b)
{
    return a->part == b->part && sky_pose_digest(a) == sky_pose_digest(b) &&
           rank_of(*a, false) == rank_of(*b, false);
}

static bool append(sky_draw_list *list, const draw *item, const sky_draw_query *query)
{
    size_t batches = list->batches.count;
    bool continues =
        !query->singly && batches > 0 && are_alike(&list->batches.items[batches - 1].state, &item->state);
    if (!continues && !sky_array_push(&list->batches, (sky_batch){item->state, list->instances.count}))
        return false;
    list->batches.items[list->batches.count - 1].count++;

    sky_instance instance = item->piece->instance;
    if (query->pass == SKY_PASS_OUTLINE)
        instance.albedo = item->piece->outline_color;
    return sky_array_push(&list->instances, instance);
}

bool sky_draw_list_build(sky_draw_list *list, const sky_piece_list *pieces, const sky_draw_query *query)
{
    draw_array draws = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < pieces->count; i++) {
        const sky_piece *piece = &pieces->items[i];
        if (belongs_in(query->pass, piece) && sky_view_may_see(query->view, &piece->box))
            ok = add_draws(&draws, piece, query);
    }
    if (ok && draws.count > 1)
        qsort(draws.items, draws.count, sizeof(draw),
              query->pass == SKY_PASS_SEE_THROUGH ? farthest_first : by_state_then_nearest);
    ok = ok && sky_array_reserve(&list->instances, draws.count);
    for (size_t i = 0; ok && i < draws.count; i++)
        ok = append(list, &draws.items[i], query);
    sky_array_free(&draws);
    return ok;
}

void sky_draw_list_free(sky_draw_list *list)
{
    sky_array_free(&list->instances);
    sky_array_free(&list->batches);
}
