#include "systems/physics/shapes/hull.h"

#include <string.h>

typedef struct cloud {
    const sky_vec3 *points;
    size_t count;
    double padding; /* each point counts as a cube of this half side */
} cloud;

static sky_corner farthest_of_cloud(const void *context, dvec direction)
{
    const cloud *all = context;
    size_t best = 0;
    double most = -INFINITY;
    for (size_t i = 0; i < all->count; i++) {
        const double reach = dot(widen(all->points[i]), direction);
        if (reach > most) {
            most = reach;
            best = i;
        }
    }
    dvec at = widen(all->points[best]);
    for (int i = 0; i < 3; i++)
        at.at[i] += direction.at[i] < 0 ? -all->padding : all->padding;
    return (sky_corner){at};
}

/* The corners in a facet's plane, thinned out if they are many. */
static sky_hull_face face_of(const sky_polytope *polytope, const sky_facet *facet, double tolerance)
{
    const dvec u = across(facet->normal), v = cross(facet->normal, u);
    dvec inside = {0};
    for (int i = 0; i < 3; i++)
        inside = along(inside, polytope->corners[facet->corners[i]].at, 1.0 / 3);

    uint8_t corners[SKY_MOST_CORNERS];
    double angles[SKY_MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < polytope->corner_count; i++) {
        const dvec offset = sub(polytope->corners[i].at, inside);
        if (dot(offset, facet->normal) < -tolerance)
            continue;
        const double angle = sky_atan2(dot(offset, v), dot(offset, u));
        int place = count++;
        for (; place > 0 && angles[place - 1] > angle; place--) {
            angles[place] = angles[place - 1];
            corners[place] = corners[place - 1];
        }
        angles[place] = angle;
        corners[place] = (uint8_t)i;
    }
    sky_hull_face face = {facet->normal, (uint8_t)SKY_MIN(count, SKY_MOST_FACE_CORNERS)};
    for (int i = 0; i < face.count; i++)
        face.corners[i] = corners[i * count / face.count];
    return face;
}

static void add_face(sky_hull *hull, const sky_facet *facet, double tolerance)
{
    for (int i = 0; i < hull->face_count; i++)
        if (dot(hull->faces[i].normal, facet->normal) > 1 - 1e-9)
            return;
    const sky_hull_face face = face_of(&hull->polytope, facet, tolerance);
    if (face.count >= 3 && !is_zero(face.normal))
        hull->faces[hull->face_count++] = face;
}

/* That of the tetrahedron from the origin to a facet, which is negative where it faces the origin. */
static void add_bulk(sky_bulk *bulk, const sky_polytope *polytope, const sky_facet *facet)
{
    dvec corners[3], sum = {0};
    for (int i = 0; i < 3; i++)
        sum = add(sum, corners[i] = polytope->corners[facet->corners[i]].at);
    const double volume = dot(corners[0], cross(corners[1], corners[2])) / 6;
    bulk->volume += volume;
    bulk->first = along(bulk->first, sum, volume / 4);
    bulk_add_square(bulk, sum, sum, volume / 20);
    for (int i = 0; i < 3; i++)
        bulk_add_square(bulk, corners[i], corners[i], volume / 20);
}

static sky_span span_of(const cloud *all)
{
    sky_span span = {widen(all->points[0]), widen(all->points[0])};
    for (size_t i = 1; i < all->count; i++)
        span = span_joined(span, (sky_span){widen(all->points[i]), widen(all->points[i])});
    return span;
}

void sky_hull_build(sky_hull *hull, const sky_vec3 *points, size_t count)
{
    memset(hull, 0, sizeof *hull);
    cloud all = {points, count};
    const sky_convex_set set = {farthest_of_cloud, &all};
    const sky_span span = span_of(&all);
    const double size = SKY_MAX(length(span_half(span)), 0.01), tolerance = size * 1e-4;
    sky_polytope *polytope = &hull->polytope;
    for (int attempt = 0; attempt < 2 && !(hull->bulk.volume > tolerance * size * size); attempt++) {
        all.padding = attempt * size * 0.005;
        hull->bulk = (sky_bulk){0};
        if (!sky_polytope_wrap(polytope, &set, tolerance))
            continue;
        for (int i = 0; i < polytope->facet_count; i++)
            add_bulk(&hull->bulk, polytope, &polytope->facets[i]);
    }
    hull->span = span_grown(span, all.padding);
    for (int i = 0; i < polytope->facet_count; i++)
        add_face(hull, &polytope->facets[i], tolerance);
}
