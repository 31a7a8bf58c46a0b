/* Finds what touches what. */
#include "systems/physics/internal.h"

#define SAME_WAY 0.999 /* the cosine between two normals that count as one */
#define FLUSH 0.002    /* what sticks out of a surface by less is no obstacle */

enum {
    CROWD = 96, /* with more dynamic neighbors than this, a part leaves it to them to find it */
    MOST_PLANES = 16,
};

typedef struct probe {
    sky_physics *physics;
    const sky_solid_part *part, *other;
    double dt;
} probe;

/* Triggers */

static bool sense_shape(void *context, const sky_convex *shape)
{
    const probe *p = context;
    const sky_solid *a = p->part->solid, *b = p->other->solid;
    sky_gap gap;
    if (!sky_spend_work(p->physics, 1))
        return false;
    if (!sky_convex_gap(&p->part->form.convex, shape, 0, &gap))
        return true;
    sky_note_touch(p->physics, a, b, true, gap.point, gap.normal);
    return false;
}

/* A trigger is never made of triangles. */
static void sense(sky_physics *physics, const sky_solid_part *a, const sky_solid_part *b)
{
    probe p = {physics, a->is_trigger ? a : b, a->is_trigger ? b : a};
    sky_form_search(&p.other->form, &(sky_beam){p.part->span}, sense_shape, &p);
}

/* A kinematic trigger pays no heed to the level that it moves through. */
static void sense_for_kinematic(sky_physics *physics, const sky_solid_part *part)
{
    physics->near.count = 0;
    sky_find_neighbors(physics, &physics->solids.fixed, part, &(sky_beam){part->span}, SIZE_MAX);
    for (size_t i = 0; i < physics->near.count; i++) {
        const sky_solid_part *other = physics->near.items[i];
        const bool is_static = other->solid->motion == SKY_MOTION_STATIC;
        if (is_static ? other->is_trigger
                      : (part->is_trigger || other->is_trigger) && part->solid->id < other->solid->id)
            sense(physics, part, other);
    }
}

/* Contacts */

/* They touch if they will by the end of the step. Once they do, they do for as long as they have a contact.
 */
static void note_if_touching(const probe *p, const sky_solid *b, const sky_patch *patch)
{
    const sky_solid *a = p->part->solid;
    const dvec at = patch->spots[0].at;
    const double closing =
        dot(sub(sky_velocity_at(&b->mover, at), sky_velocity_at(&a->mover, at)), patch->normal);
    if (patch->spots[0].gap > SKY_SLOP + SKY_MAX(closing, 0) * p->dt &&
        !sky_pairings_have(&p->physics->state.touching, a->id, b->id, false))
        return;
    dvec middle = {0};
    int count = 0;
    for (int i = 0; i < patch->count; i++) {
        if (patch->spots[i].gap <= patch->spots[0].gap + FLUSH) {
            middle = add(middle, patch->spots[i].at);
            count++;
        }
    }
    sky_note_touch(p->physics, a, b, false, count > 0 ? times(middle, 1.0 / count) : at, patch->normal);
}

static sky_meeting meeting_of(const sky_solid_part *a, const sky_solid_part *b, const sky_patch *patch)
{
    const bool is_in_order = a->solid->id < b->solid->id;
    const uint64_t parts = (uint64_t)(is_in_order ? a : b)->number << 24 | (is_in_order ? b : a)->number;
    return (sky_meeting){a->solid,
                         b->solid,
                         *patch,
                         sqrt((double)a->friction * b->friction),
                         SKY_MAX(a->restitution, b->restitution),
                         parts * MOST_PLANES};
}

static bool brush_shape(void *context, const sky_convex *shape)
{
    const probe *p = context;
    sky_patch patch;
    return sky_spend_work(p->physics, 1) &&
           (!sky_convex_patch(&p->part->form.convex, shape, SKY_CONTACT_REACH, &patch) ||
            sky_array_push(&p->physics->brushes, (sky_brush){p->other, *shape, patch}));
}

static bool lies_behind(const sky_brush *brush, const sky_brush *plane)
{
    const dvec normal = plane->patch.normal;
    const double top = dot(sky_convex_farthest(&brush->shape, normal), normal) + brush->shape.radius;
    return top <= dot(sky_convex_farthest(&plane->shape, normal), normal) + plane->shape.radius + FLUSH;
}

/* Whether any of the surface that faces like `plane` reaches out in front of the brush. */
static bool reaches_past(sky_physics *physics, const sky_brush *plane, const sky_brush *brush)
{
    if (!lies_behind(plane, brush))
        return true;
    const size_t count = sky_spend_work(physics, physics->brushes.count / 16) ? physics->brushes.count : 0;
    for (const sky_brush *other = physics->brushes.items; other < physics->brushes.items + count; other++)
        if (dot(other->patch.normal, plane->patch.normal) >= SAME_WAY && !lies_behind(other, brush) &&
            lies_behind(brush, other))
            return true;
    return false;
}

/* A body that slides over the seam of two tiles or triangles would catch on the edge of the next. But that
 * edge lies behind the surface that already holds it off. */
static bool is_at_seam(sky_physics *physics, const sky_brush *brush, const sky_brush *const *planes,
                       int count)
{
    for (int i = 0; i < count; i++)
        if (dot(brush->patch.normal, planes[i]->patch.normal) < SAME_WAY && lies_behind(brush, planes[i]) &&
            reaches_past(physics, planes[i], brush))
            return true;
    return false;
}

/* One brush for each way that the part is held off. */
static int find_planes(const sky_physics *physics, const sky_brush **planes)
{
    int count = 0;
    for (size_t i = 0; i < physics->brushes.count; i++) {
        const sky_brush *brush = &physics->brushes.items[i];
        int known = 0;
        while (known < count && dot(planes[known]->patch.normal, brush->patch.normal) < SAME_WAY)
            known++;
        if (known == count && count < MOST_PLANES)
            planes[count++] = brush;
        else if (known < count && brush->patch.spots[0].gap < planes[known]->patch.spots[0].gap)
            planes[known] = brush;
    }
    return count;
}

static void merge(sky_patch *patch, const sky_patch *more)
{
    sky_spot spots[2 * SKY_PATCH_POINTS];
    memcpy(spots, patch->spots, sizeof patch->spots);
    memcpy(spots + patch->count, more->spots, sizeof more->spots);
    sky_patch_choose(patch, spots, patch->count + more->count);
}

/* The triangles of one collider that face one way make one meeting. Past so many ways, each joins the
 * nearest. */
static void add_brush(sky_physics *physics, size_t first, const sky_meeting *meeting)
{
    sky_meeting *nearest = NULL;
    double best = -1;
    for (size_t i = first; i < physics->meetings.count; i++) {
        const double likeness = dot(physics->meetings.items[i].patch.normal, meeting->patch.normal);
        if (likeness >= best) {
            best = likeness;
            nearest = &physics->meetings.items[i];
        }
    }
    if (nearest && (best >= SAME_WAY || physics->meetings.count - first >= MOST_PLANES))
        merge(&nearest->patch, &meeting->patch);
    else if (sky_array_push(&physics->meetings, *meeting))
        physics->meetings.items[physics->meetings.count - 1].place += physics->meetings.count - 1 - first;
}

static void meet_the_fixed(probe *p, const sky_beam *beam)
{
    sky_physics *physics = p->physics;
    physics->near.count = physics->brushes.count = 0;
    sky_find_neighbors(physics, &physics->solids.fixed, p->part, beam, SIZE_MAX);
    for (size_t i = 0; i < physics->near.count; i++) {
        p->other = physics->near.items[i];
        if (p->part->is_trigger || p->other->is_trigger)
            sense(physics, p->part, p->other);
        else
            sky_form_search(&p->other->form, beam, brush_shape, p);
    }

    const sky_brush *planes[MOST_PLANES];
    const int plane_count = find_planes(physics, planes);
    size_t first = 0;
    for (size_t i = 0; i < physics->brushes.count; i++) {
        const sky_brush *brush = &physics->brushes.items[i];
        if (i == 0 || brush->part != brush[-1].part)
            first = physics->meetings.count;
        const sky_meeting meeting = meeting_of(p->part, brush->part, &brush->patch);
        if (!is_at_seam(physics, brush, planes, plane_count))
            add_brush(physics, first, &meeting);
    }
}

static void meet_the_dynamic(sky_physics *physics, sky_solid_part *part, const sky_beam *beam)
{
    physics->near.count = 0;
    if (sky_find_neighbors(physics, &physics->solids.dynamic, part, beam, CROWD))
        part->round = physics->round;
    else /* so many of these must be each other's neighbors */
        physics->was_overworked |= ++physics->crowded > CROWD;
    for (size_t i = 0; i < physics->near.count; i++) {
        const sky_solid_part *other = physics->near.items[i];
        sky_patch patch;
        if (other->round == physics->round)
            continue;
        if (part->is_trigger || other->is_trigger)
            sense(physics, part, other);
        else if (sky_convex_patch(&part->form.convex, &other->form.convex, SKY_CONTACT_REACH, &patch) &&
                 sky_array_push(&physics->meetings, meeting_of(part, other, &patch)) &&
                 !sky_is_awake(other->solid))
            sky_wake(physics, other->solid);
    }
}

static void meet(sky_physics *physics, sky_solid *solid, double dt)
{
    SKY_EACH(part, solid->parts) {
        const sky_beam beam = {span_grown(part->span, SKY_CONTACT_REACH)};
        const size_t first = physics->meetings.count;
        probe p = {physics, part, .dt = dt};
        meet_the_fixed(&p, &beam);
        meet_the_dynamic(physics, part, &beam);
        for (size_t i = first; i < physics->meetings.count; i++)
            note_if_touching(&p, physics->meetings.items[i].b, &physics->meetings.items[i].patch);
    }
}

static void wake_the_joined(sky_physics *physics)
{
    for (size_t i = 0; i < physics->bonds.count; i++) {
        sky_solid *const *ends = physics->bonds.items[i].ends;
        for (int end = 0; end < 2; end++)
            if (sky_is_awake(ends[end]) && sky_is_dynamic(ends[!end]) && !sky_is_awake(ends[!end]))
                sky_wake(physics, ends[!end]);
    }
}

void sky_find_meetings(sky_physics *physics, double dt)
{
    physics->round++;
    physics->awake.count = physics->meetings.count = physics->crowded = 0;
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        solid->errand.leader = NULL;
        if (solid->motion == SKY_MOTION_KINEMATIC)
            SKY_EACH(part, solid->parts)
                sense_for_kinematic(physics, part);
    }
    for (size_t known = SIZE_MAX; known != physics->awake.count;) {
        known = physics->awake.count;
        SKY_EACH_SOLID(solid, &physics->solids.movers)
        {
            if (solid->errand.leader || !sky_is_awake(solid))
                continue;
            solid->errand.leader = physics->awake.items[physics->awake.count++] = solid;
            solid->errand.has_moved = true;
            meet(physics, solid, dt);
        }
        wake_the_joined(physics);
        sky_wake_islands(physics);
    }
}
