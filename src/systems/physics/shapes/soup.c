#include "systems/physics/shapes/soup.h"

#include <string.h>

enum { IN_A_LEAF = 4, BITS_AN_AXIS = 10 };

static sky_bounds bounds_of(const sky_soup *soup, const sky_soup_triangle *triangle)
{
    sky_bounds bounds = SKY_BOUNDS_EMPTY;
    for (int i = 0; i < 3; i++)
        sky_bounds_add(&bounds, soup->points.items[triangle->corners[i]]);
    return bounds;
}

static sky_span span_of(const sky_bounds *bounds)
{
    return (sky_span){widen(bounds->min), widen(bounds->max)};
}

/* The bits of the three coordinates in turn, which is Morton's order. */
static uint32_t place_of(dvec share)
{
    uint32_t place = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t cell = (uint32_t)(SKY_CLAMP(share.at[axis], 0, 1) * ((1 << BITS_AN_AXIS) - 1));
        for (int bit = 0; bit < BITS_AN_AXIS; bit++)
            place |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return place;
}

static int by_place(const void *left, const void *right)
{
    const sky_soup_triangle *a = left, *b = right;
    return a->place != b->place ? (a->place < b->place ? -1 : 1)
                                : memcmp(a->corners, b->corners, sizeof a->corners);
}

static void sort(sky_soup *soup)
{
    sky_bounds all = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < soup->points.count; i++)
        sky_bounds_add(&all, soup->points.items[i]);
    const dvec size = sub(widen(all.max), widen(all.min));
    const double side = SKY_MAX(SKY_MAX(size.x, size.y), SKY_MAX(size.z, 1e-9));
    for (size_t i = 0; i < soup->triangles.count; i++) {
        const sky_bounds bounds = bounds_of(soup, &soup->triangles.items[i]);
        soup->triangles.items[i].place =
            place_of(times(sub(span_center(span_of(&bounds)), widen(all.min)), 1 / side));
    }
    qsort(soup->triangles.items, soup->triangles.count, sizeof *soup->triangles.items, by_place);
}

bool sky_soup_finish(sky_soup *soup)
{
    assert(soup->triangles.count > 0);
    for (soup->leaf_count = 1; soup->leaf_count * IN_A_LEAF < soup->triangles.count;)
        soup->leaf_count *= 2;
    soup->boxes = malloc(2 * soup->leaf_count * sizeof *soup->boxes);
    if (!soup->boxes)
        return false;
    sort(soup);
    for (size_t node = 0; node < 2 * soup->leaf_count; node++)
        soup->boxes[node] = SKY_BOUNDS_EMPTY;
    for (size_t i = 0; i < soup->triangles.count; i++)
        sky_bounds_take_in(&soup->boxes[soup->leaf_count + i / IN_A_LEAF],
                           bounds_of(soup, &soup->triangles.items[i]));
    for (size_t node = 2 * soup->leaf_count - 1; node > 1; node--)
        sky_bounds_take_in(&soup->boxes[node / 2], soup->boxes[node]);
    return true;
}

void sky_soup_free(sky_soup *soup)
{
    sky_array_free(&soup->points);
    sky_array_free(&soup->triangles);
    free(soup->boxes);
    *soup = (sky_soup){0};
}

sky_span sky_soup_span(const sky_soup *soup)
{
    return span_of(&soup->boxes[1]);
}

typedef struct search {
    const sky_soup *soup;
    const sky_rigid_frame *frame;
    dvec scale;
    const sky_beam *beam;
    sky_beam local;
    sky_convex_visitor *visit;
    void *context;
} search;

static bool meets(search *s, sky_bounds bounds)
{
    const sky_span span = span_of(&bounds);
    s->local.reach = s->beam->reach;
    return !sky_bounds_is_empty(&bounds) && beam_meets(&s->local, &span);
}

static bool visit_triangle(const search *s, const sky_soup_triangle *triangle)
{
    sky_convex shape = {SKY_TRIANGLE};
    for (int i = 0; i < 3; i++) {
        const dvec corner =
            point_out(s->frame, stretch(widen(s->soup->points.items[triangle->corners[i]]), s->scale));
        if (i == 0)
            shape.frame.origin = corner;
        shape.frame.axes[i] = sub(corner, shape.frame.origin);
    }
    return s->visit(s->context, &shape);
}

static bool descend(search *s, size_t node)
{
    const sky_soup *soup = s->soup;
    if (!meets(s, soup->boxes[node]))
        return true;
    if (node < soup->leaf_count)
        return descend(s, 2 * node) && descend(s, 2 * node + 1);
    const size_t first = (node - soup->leaf_count) * IN_A_LEAF;
    for (size_t i = first; i < SKY_MIN(first + IN_A_LEAF, soup->triangles.count); i++) {
        const sky_soup_triangle *triangle = &soup->triangles.items[i];
        if (meets(s, bounds_of(soup, triangle)) && !visit_triangle(s, triangle))
            return false;
    }
    return true;
}

bool sky_soup_search(const sky_soup *soup, const sky_rigid_frame *frame, dvec scale, const sky_beam *beam,
                     sky_convex_visitor *visit, void *context)
{
    const sky_rigid_frame world = sky_frame_in(frame, &SKY_WORLD_FRAME);
    const sky_span turned = sky_span_out(&world, vec(1, 1, 1), beam->start);
    const sky_beam local = {
        span_around(unstretch(span_center(turned), scale), magnitudes(unstretch(span_half(turned), scale))),
        unstretch(turn_in(frame, beam->motion), scale)};
    return descend(&(search){soup, frame, scale, beam, local, visit, context}, 1);
}
