#include "systems/physics/shapes/polytope.h"

#define THINNEST 1e-9

static sky_facet facet_of(const sky_polytope *polytope, uint8_t a, uint8_t b, uint8_t c)
{
    const dvec first = polytope->corners[a].at;
    const dvec normal = unit(cross(sub(polytope->corners[b].at, first), sub(polytope->corners[c].at, first)));
    return (sky_facet){normal, dot(normal, first), -1, {a, b, c}};
}

/* Adds a corner that lies off the first one along `direction` or against it, if there is any. */
static bool extend(sky_polytope *polytope, const sky_convex_set *set, dvec direction)
{
    const dvec first = polytope->corners[0].at;
    const sky_corner ahead = set->farthest(set->context, direction);
    const sky_corner behind = set->farthest(set->context, times(direction, -1));
    const double forward = dot(sub(ahead.at, first), direction), back = dot(sub(first, behind.at), direction);
    if (SKY_MAX(forward, back) < THINNEST)
        return false;
    polytope->corners[polytope->corner_count++] = forward >= back ? ahead : behind;
    return true;
}

bool sky_polytope_begin(sky_polytope *polytope, const sky_convex_set *set, dvec *flat)
{
    const sky_corner *corners = polytope->corners;
    while (polytope->corner_count < 4) {
        *flat = polytope->corner_count == 1   ? vec(0, 1, 0)
                : polytope->corner_count == 2 ? across(unit(sub(corners[1].at, corners[0].at)))
                                              : facet_of(polytope, 0, 1, 2).normal;
        if (is_zero(*flat))
            *flat = vec(0, 1, 0);
        if (!extend(polytope, set, *flat))
            return false;
    }
    const sky_facet base = facet_of(polytope, 0, 1, 2);
    const uint8_t b = dot(base.normal, corners[3].at) > base.offset ? 2 : 1, c = 3 - b;
    polytope->facets[0] = facet_of(polytope, 0, b, c);
    polytope->facets[1] = facet_of(polytope, 0, 3, b);
    polytope->facets[2] = facet_of(polytope, b, 3, c);
    polytope->facets[3] = facet_of(polytope, c, 3, 0);
    polytope->facet_count = 4;
    return true;
}

/* The edges around the facets that a point can see. */
typedef struct horizon {
    int count;
    struct {
        uint8_t from, to;
    } edges[3 * SKY_MOST_FACETS];
} horizon;

static void toggle_edge(horizon *rim, uint8_t from, uint8_t to)
{
    for (int i = 0; i < rim->count; i++) {
        if (rim->edges[i].from == to && rim->edges[i].to == from) {
            rim->edges[i] = rim->edges[--rim->count];
            return;
        }
    }
    rim->edges[rim->count].from = from;
    rim->edges[rim->count++].to = to;
}

static bool sees(dvec point, const sky_facet *facet)
{
    return dot(facet->normal, point) - facet->offset > THINNEST;
}

bool sky_polytope_grow(sky_polytope *polytope, sky_corner corner)
{
    horizon rim;
    rim.count = 0;
    int kept = 0;
    for (const sky_facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count;
         facet++) {
        if (!sees(corner.at, facet))
            kept++;
        else
            for (int i = 0; i < 3; i++)
                toggle_edge(&rim, facet->corners[i], facet->corners[(i + 1) % 3]);
    }
    if (rim.count < 3 || kept + rim.count > SKY_MOST_FACETS || polytope->corner_count == SKY_MOST_CORNERS)
        return false;

    kept = 0;
    for (int i = 0; i < polytope->facet_count; i++)
        if (!sees(corner.at, &polytope->facets[i]))
            polytope->facets[kept++] = polytope->facets[i];
    const uint8_t tip = (uint8_t)polytope->corner_count++;
    polytope->corners[tip] = corner;
    for (int i = 0; i < rim.count; i++)
        polytope->facets[kept++] = facet_of(polytope, rim.edges[i].from, rim.edges[i].to, tip);
    polytope->facet_count = kept;
    return true;
}

static const sky_facet *worst_facet(sky_polytope *polytope, const sky_convex_set *set)
{
    const sky_facet *worst = polytope->facets;
    for (sky_facet *facet = polytope->facets; facet < polytope->facets + polytope->facet_count; facet++) {
        if (facet->beyond < 0) {
            const double reach = dot(set->farthest(set->context, facet->normal).at, facet->normal);
            facet->beyond = SKY_MAX(reach - facet->offset, 0);
        }
        if (facet->beyond > worst->beyond)
            worst = facet;
    }
    return worst;
}

bool sky_polytope_wrap(sky_polytope *polytope, const sky_convex_set *set, double tolerance)
{
    dvec flat;
    polytope->corners[0] = set->farthest(set->context, unit(vec(0.3, -1, 0.2)));
    polytope->corner_count = 1;
    polytope->facet_count = 0;
    if (!sky_polytope_begin(polytope, set, &flat))
        return false;
    const sky_facet *worst;
    do
        worst = worst_facet(polytope, set);
    while (worst->beyond > tolerance &&
           sky_polytope_grow(polytope, set->farthest(set->context, worst->normal)));
    return true;
}
