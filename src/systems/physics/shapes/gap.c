/* The gap between two convex shapes. The points of a less the points of b make a convex set, and the gap is
 * that set's distance from the origin: GJK finds it from outside, and an expanding polytope from inside. */
#include "systems/physics/shapes/convex.h"

#define TOUCHING 1e-8 /* cores that are closer have no direction between them */
#define ARRIVED 2e-6  /* a cast stops half as far from its target */

enum { MOST_ROUNDS = 48 };

typedef struct pair {
    const sky_convex *a, *b;
} pair;

/* A corner's source is its point of b. */
static sky_corner farthest_of_pair(const void *context, dvec direction)
{
    const pair *shapes = context;
    const dvec of_b = sky_convex_farthest(shapes->b, times(direction, -1));
    return (sky_corner){sub(sky_convex_farthest(shapes->a, direction), of_b), of_b};
}

/* A point, line, triangle or tetrahedron, and its point that is nearest the origin. */
typedef struct simplex {
    int count;
    sky_corner corners[4], nearest;
} simplex;

static void keep_nearer(simplex *best, const simplex *other)
{
    if (dot(other->nearest.at, other->nearest.at) < dot(best->nearest.at, best->nearest.at))
        *best = *other;
}

static simplex nearest_on_line(sky_corner a, sky_corner b)
{
    const dvec line = sub(b.at, a.at);
    const double reach = -dot(a.at, line), whole = dot(line, line);
    if (reach <= 0 || reach >= whole)
        return reach <= 0 ? (simplex){1, {a}, a} : (simplex){1, {b}, b};
    const double share = reach / whole;
    return (simplex){2, {a, b}, {along(a.at, line, share), along(a.source, sub(b.source, a.source), share)}};
}

/* The origin's foot in a triangle's plane. Gives the least of the corners' weights, which is negative when it
 * is outside. */
static double foot_on_triangle(sky_corner a, sky_corner b, sky_corner c, sky_corner *foot)
{
    const dvec ab = sub(b.at, a.at), ac = sub(c.at, a.at), normal = cross(ab, ac);
    const double whole = dot(normal, normal);
    *foot = a;
    if (whole <= 1e-24 * dot(ab, ab) * dot(ac, ac))
        return -INFINITY;
    const double of_b = dot(cross(ac, a.at), normal) / whole, of_c = dot(cross(a.at, ab), normal) / whole;
    foot->at = times(normal, dot(a.at, normal) / whole);
    foot->source = along(along(a.source, sub(b.source, a.source), of_b), sub(c.source, a.source), of_c);
    return SKY_MIN(SKY_MIN(of_b, of_c), 1 - of_b - of_c);
}

/* In these the first corner is the newest, which the nearest point always has a share in. */

static simplex nearest_on_triangle(sky_corner a, sky_corner b, sky_corner c)
{
    simplex best = {3, {a, b, c}};
    if (foot_on_triangle(a, b, c, &best.nearest) > 0)
        return best;
    best = nearest_on_line(a, b);
    const simplex other = nearest_on_line(a, c);
    keep_nearer(&best, &other);
    return best;
}

static simplex nearest_in_tetrahedron(sky_corner tip, const sky_corner base[3])
{
    simplex best = {4, {tip, base[0], base[1], base[2]}};
    for (int i = 0; i < 3; i++) {
        const sky_corner b = base[i], c = base[(i + 1) % 3];
        const dvec normal = unit(cross(sub(b.at, tip.at), sub(c.at, tip.at)));
        const double height = dot(sub(base[(i + 2) % 3].at, tip.at), normal);
        if (fabs(height) > TOUCHING / 8 && dot(tip.at, normal) * height < 0)
            continue;
        const simplex side = nearest_on_triangle(tip, b, c);
        if (best.count == 4)
            best = side;
        else
            keep_nearer(&best, &side);
    }
    return best;
}

/* False as soon as the cores are known to be more than `most` apart. */
static bool close_in(const pair *shapes, double most, simplex *found)
{
    const sky_corner first = farthest_of_pair(shapes, sub(shapes->b->frame.origin, shapes->a->frame.origin));
    *found = (simplex){1, {first}, first};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const dvec nearest = found->nearest.at;
        const double distance = length(nearest);
        if (distance < TOUCHING)
            break;
        const sky_corner next = farthest_of_pair(shapes, times(nearest, -1));
        const double at_least = dot(next.at, nearest) / distance;
        if (at_least > most)
            return false;
        if (distance - at_least < 1e-10)
            break;
        const sky_corner *known = found->corners;
        const simplex closer = found->count == 1   ? nearest_on_line(next, known[0])
                               : found->count == 2 ? nearest_on_triangle(next, known[0], known[1])
                                                   : nearest_in_tetrahedron(next, known);
        if (length(closer.nearest.at) >= distance)
            break;
        *found = closer;
    }
    return true;
}

static const sky_facet *lowest_facet(const sky_polytope *polytope)
{
    const sky_facet *best = polytope->facets;
    for (const sky_facet *facet = best; facet < polytope->facets + polytope->facet_count; facet++)
        if (!is_zero(facet->normal) && (is_zero(best->normal) || facet->offset < best->offset))
            best = facet;
    return best;
}

/* Several facets may lie in the lowest one's plane, and only one has the origin's foot. */
static dvec source_below(const sky_polytope *polytope, const sky_facet *lowest)
{
    const sky_corner *corners = polytope->corners;
    dvec source = corners[lowest->corners[0]].source;
    double best = -INFINITY;
    for (const sky_facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count;
         facet++) {
        if (dot(facet->normal, lowest->normal) < 1 - 1e-9)
            continue;
        sky_corner foot;
        const uint8_t *at = facet->corners;
        const double inside = foot_on_triangle(corners[at[0]], corners[at[1]], corners[at[2]], &foot);
        if (inside > best) {
            best = inside;
            source = foot.source;
        }
    }
    return source;
}

static sky_gap overlap_of_cores(const pair *shapes, const simplex *around_origin)
{
    const sky_convex_set set = {farthest_of_pair, shapes};
    sky_polytope polytope;
    polytope.corner_count = around_origin->count;
    for (int i = 0; i < around_origin->count; i++)
        polytope.corners[i] = around_origin->corners[i];
    sky_gap gap = {0, vec(0, 1, 0), around_origin->nearest.source};
    if (!sky_polytope_begin(&polytope, &set, &gap.normal))
        return gap;

    const sky_facet *lowest = lowest_facet(&polytope);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        const sky_corner next = farthest_of_pair(shapes, lowest->normal);
        if (dot(next.at, lowest->normal) - lowest->offset < 1e-7 || !sky_polytope_grow(&polytope, next))
            break;
        lowest = lowest_facet(&polytope);
    }
    if (is_zero(lowest->normal))
        return gap;
    return (sky_gap){-lowest->offset, times(lowest->normal, -1), source_below(&polytope, lowest)};
}

bool sky_convex_gap(const sky_convex *a, const sky_convex *b, double most, sky_gap *gap)
{
    const pair shapes = {a, b};
    const double radii = a->radius + b->radius;
    simplex found;
    if (!close_in(&shapes, SKY_MAX(most + radii, 0), &found))
        return false;
    const double distance = length(found.nearest.at);
    *gap = distance < TOUCHING
               ? overlap_of_cores(&shapes, &found)
               : (sky_gap){distance, times(found.nearest.at, 1 / distance), found.nearest.source};
    gap->width -= radii;
    gap->point = along(gap->point, gap->normal, b->radius);
    return gap->width <= most;
}

/* The gap is a convex function of time, so following its slope to zero never goes too far. */
bool sky_convex_cast(const sky_convex *a, dvec motion, const sky_convex *b, double latest, bool inside_counts,
                     sky_impact *impact)
{
    const double grazing = 1e-6 * length(motion);
    sky_convex moved = *a;
    *impact = (sky_impact){0};
    for (int round = 0; round < MOST_ROUNDS && impact->time <= latest; round++) {
        const dvec former_normal = impact->gap.normal;
        sky_gap *gap = &impact->gap;
        moved.frame.origin = along(a->frame.origin, motion, impact->time);
        if (!sky_convex_gap(&moved, b, INFINITY, gap))
            return false;
        if (round == 0 && inside_counts && gap->width < -ARRIVED)
            return true;
        if (round > 0 && gap->width < TOUCHING) /* rounding took it all the way */
            gap->normal = former_normal;
        const double closing = -dot(motion, gap->normal);
        if (closing <= grazing)
            return false;
        if (gap->width < ARRIVED) {
            const double rest = SKY_MIN(SKY_MAX(gap->width, 0) / closing, 8 * ARRIVED / length(motion));
            impact->time += rest;
            return impact->time <= latest;
        }
        impact->time += (gap->width - ARRIVED / 2) / closing;
    }
    return false;
}
