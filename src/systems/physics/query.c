#include "systems/physics/internal.h"

#define SLACK 1e-4 /* of a search, so that rounding in a box loses no hit */

typedef struct search {
    sky_physics *physics;
    const sky_query_filter *filter;
    sky_convex shape;
    sky_beam beam;
    double limit; /* the margin of an overlap, or how far a cast may still go */
    bool is_overlap, wants_all;

    const sky_solid_part *part; /* the one being looked at */
    sky_physics_hit best;       /* of all so far, or with `wants_all` of that part */
} search;

static bool passes(const sky_query_filter *filter, const sky_solid_part *part)
{
    if ((part->is_trigger && !filter->includes_triggers) || filter->skipped_layers >> part->solid->layer & 1)
        return false;
    for (size_t i = 0; i < filter->excluded_count; i++)
        if (filter->excluded[i] == part->id || filter->excluded[i] == part->solid->id)
            return false;
    return true;
}

static sky_physics_hit hit_of(const sky_solid_part *part, const sky_convex *shape, const sky_gap *gap,
                              double distance)
{
    sky_face face;
    sky_convex_face(shape, gap->normal, &face);
    const bool is_flat = face.count > 2 && !is_zero(face.normal);
    const dvec normal = is_flat && dot(face.normal, gap->normal) > 1 - 1e-9 ? face.normal : gap->normal;
    return (sky_physics_hit){part->solid->entity,
                             part->entity,
                             part->solid->motion,
                             part->is_trigger,
                             narrow(gap->point),
                             narrow(normal),
                             narrow(is_flat ? face.normal : normal),
                             (float)distance + 0.0f};
}

static int by_distance(const void *left, const void *right)
{
    const sky_physics_hit *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    if (a->collider != b->collider || a->is_trigger != b->is_trigger)
        return a->collider == b->collider          ? a->is_trigger - b->is_trigger
               : a->collider->id < b->collider->id ? -1
                                                   : 1;
    const float of_a[] = {a->point.x,       a->point.y,  a->point.z,  a->face_normal.x, a->face_normal.y,
                          a->face_normal.z, a->normal.x, a->normal.y, a->normal.z};
    const float of_b[] = {b->point.x,       b->point.y,  b->point.z,  b->face_normal.x, b->face_normal.y,
                          b->face_normal.z, b->normal.x, b->normal.y, b->normal.z};
    for (size_t i = 0; i < SKY_COUNT(of_a); i++)
        if (of_a[i] != of_b[i])
            return of_a[i] < of_b[i] ? -1 : 1;
    return 0;
}

static bool overlap_shape(void *context, const sky_convex *shape)
{
    search *s = context;
    sky_gap gap;
    return !sky_convex_gap(&s->shape, shape, s->limit, &gap) ||
           sky_array_push(&s->physics->hits, hit_of(s->part, shape, &gap, gap.width));
}

static bool cast_at_shape(void *context, const sky_convex *shape)
{
    search *s = context;
    const bool is_ray = s->shape.radius == 0 && is_zero(s->shape.size);
    sky_impact impact;
    if (!sky_convex_cast(&s->shape, s->beam.motion, shape, SKY_MIN(s->beam.reach, s->limit), is_ray, &impact))
        return true;
    if (is_ray) /* a ray's own point has less rounding in it, and from inside it is the only one */
        impact.gap.point = along(s->shape.frame.origin, s->beam.motion, impact.time);
    const sky_physics_hit hit = hit_of(s->part, shape, &impact.gap, impact.time);
    if (!s->best.entity || by_distance(&hit, &s->best) < 0)
        s->best = hit;
    if (!s->wants_all)
        s->beam.reach = SKY_MIN(s->beam.reach, impact.time * (1 + SLACK) + SLACK);
    return true;
}

static bool visit_part(void *context, void *item)
{
    search *s = context;
    s->part = item;
    if (!passes(s->filter, s->part) || !beam_meets(&s->beam, &s->part->span))
        return true;
    if (s->is_overlap)
        return sky_form_search(&s->part->form, &s->beam, overlap_shape, s);
    if (s->wants_all)
        s->best.entity = NULL;
    sky_form_search(&s->part->form, &s->beam, cast_at_shape, s);
    return !s->wants_all || !s->best.entity || sky_array_push(&s->physics->hits, s->best);
}

static bool shape_of(const sky_feeler *feeler, sky_convex *shape)
{
    const sky_affine matrix =
        sky_affine_of_quat(feeler->center, sky_quat_normalize(feeler->rotation), (sky_vec3){1, 1, 1});
    *shape = (sky_convex){SKY_BOX, sky_frame_of(&matrix, NULL), magnitudes(widen(feeler->half)),
                          fabsf(feeler->radius)};
    const bool is_finite =
        sky_is_in_the_world(&matrix) && sky_vec3_is_finite(feeler->half) && isfinite(feeler->radius);
    for (int i = 0; i < 3; i++)
        shape->size.at[i] = fmin(shape->size.at[i], 4 * SKY_EDGE_OF_THE_WORLD);
    return is_finite;
}

static sky_physics_hits run(search *s, const sky_feeler *feeler, sky_vec3 direction)
{
    static const sky_query_filter everything_solid = {0};
    sky_physics *physics = s->physics;
    physics->hits.count = 0;
    s->filter = s->filter ? s->filter : &everything_solid;
    if (!shape_of(feeler, &s->shape) || !sky_vec3_is_finite(direction) || isnan(s->limit))
        return (sky_physics_hits){0};
    s->limit = SKY_MIN(s->limit, 4 * SKY_EDGE_OF_THE_WORLD);
    s->beam =
        (sky_beam){span_grown(sky_convex_span(&s->shape), SLACK + (s->is_overlap ? fmax(s->limit, 0) : 0)),
                   unit(widen(direction)), s->is_overlap ? 0 : s->limit};
    sky_solids_update(&physics->solids, physics->scene);
    if (sky_span_tree_search(&physics->solids.fixed, &s->beam, visit_part, s))
        sky_span_tree_search(&physics->solids.dynamic, &s->beam, visit_part, s);
    sky_sort(&physics->hits, by_distance);
    return (sky_physics_hits){physics->hits.items, physics->hits.count};
}

sky_physics_hits sky_physics_overlap(sky_physics *physics, const sky_feeler *feeler, float margin,
                                     const sky_query_filter *filter)
{
    return run(&(search){physics, filter, .limit = margin, .is_overlap = true}, feeler, (sky_vec3){0, 0, 0});
}

bool sky_physics_cast(sky_physics *physics, const sky_feeler *feeler, sky_vec3 direction, float distance,
                      const sky_query_filter *filter, sky_physics_hit *hit)
{
    search s = {physics, filter, .limit = distance};
    run(&s, feeler, direction);
    if (s.best.entity)
        *hit = s.best;
    return s.best.entity;
}

sky_physics_hits sky_physics_cast_all(sky_physics *physics, const sky_feeler *feeler, sky_vec3 direction,
                                      float distance, const sky_query_filter *filter)
{
    return run(&(search){physics, filter, .limit = distance, .wants_all = true}, feeler, direction);
}
