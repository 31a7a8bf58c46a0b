#include "systems/physics/shapes/convex.h"

static dvec farthest_of_hull(const sky_convex *shape, dvec local)
{
    const sky_polytope *polytope = &shape->hull->polytope;
    const dvec direction = stretch(local, shape->size);
    int best = 0;
    double most = -INFINITY;
    for (int i = 0; i < polytope->corner_count; i++) {
        const double reach = dot(polytope->corners[i].at, direction);
        if (reach > most) {
            most = reach;
            best = i;
        }
    }
    return stretch(polytope->corners[best].at, shape->size);
}

static double toward(double direction, double size)
{
    return direction < 0 ? -size : size;
}

dvec sky_convex_farthest(const sky_convex *shape, dvec direction)
{
    const sky_rigid_frame *frame = &shape->frame;
    const dvec local = turn_in(frame, direction), size = shape->size;
    switch (shape->kind) {
    case SKY_BOX:
        return point_out(frame,
                         vec(toward(local.x, size.x), toward(local.y, size.y), toward(local.z, size.z)));
    case SKY_CYLINDER:
        return point_out(frame,
                         along(vec(0, toward(local.y, size.y), 0), unit(vec(local.x, 0, local.z)), size.x));
    case SKY_HULL:
        return point_out(frame, farthest_of_hull(shape, local));
    default:
        return add(frame->origin, frame->axes[local.x >= local.y && local.x >= local.z ? 0
                                              : local.y >= local.z                     ? 1
                                                                                       : 2]);
    }
}

sky_span sky_convex_span(const sky_convex *shape)
{
    assert(shape->kind != SKY_TRIANGLE);
    const dvec one = vec(1, 1, 1), size = shape->size;
    const sky_span local = shape->kind == SKY_HULL ? shape->hull->span : span_around(vec(0, 0, 0), one);
    const dvec scale = shape->kind == SKY_CYLINDER ? vec(size.x, size.y, size.x) : size;
    return span_grown(sky_span_out(&shape->frame, scale, local), shape->radius);
}

/* `spread` is the mean square of each coordinate. */
static sky_bulk centered_bulk(double volume, dvec spread)
{
    const dvec second = times(spread, volume);
    return (sky_bulk){volume, .second = {vec(second.x, 0, 0), vec(0, second.y, 0), vec(0, 0, second.z)}};
}

static sky_bulk capsule_bulk(double radius, double half)
{
    const double square = radius * radius, tube = 2 * SKY_PI * square * half;
    const double ball = 4 * SKY_PI / 3 * square * radius, volume = tube + ball;
    const double sideways = (tube * square / 4 + ball * square / 5) / volume;
    const double lengthways = tube * half * half / 3 + ball * (square / 5 + half * (half + 0.75 * radius));
    return centered_bulk(volume, vec(sideways, lengthways / volume, sideways));
}

void sky_convex_add_bulk(const sky_convex *shape, dvec origin, sky_bulk *sum)
{
    sky_rigid_frame frame = shape->frame;
    frame.origin = sub(frame.origin, origin);
    if (shape->kind == SKY_HULL) {
        bulk_add(sum, &shape->hull->bulk, &frame, shape->size);
        return;
    }
    const dvec size = shape->size, square = stretch(size, size);
    const sky_bulk bulk =
        shape->kind == SKY_CYLINDER
            ? centered_bulk(2 * SKY_PI * square.x * size.y, vec(square.x / 4, square.y / 3, square.x / 4))
        : shape->radius > 0 ? capsule_bulk(shape->radius, size.y)
                            : centered_bulk(8 * size.x * size.y * size.z, times(square, 1.0 / 3));
    bulk_add(sum, &bulk, &frame, vec(1, 1, 1));
}

static double less(double size, double by)
{
    return SKY_MAX(size - by, size / 2);
}

sky_convex sky_convex_shrunk(const sky_convex *shape, double by)
{
    sky_convex shrunk = *shape;
    if (shape->radius > 0) {
        shrunk.radius = less(shape->radius, by);
    } else if (shape->kind == SKY_HULL) {
        const dvec half = magnitudes(stretch(span_half(shape->hull->span), shape->size));
        for (int i = 0; i < 3; i++)
            shrunk.size.at[i] *= less(half.at[i], by) / half.at[i];
        const dvec slip = stretch(span_center(shape->hull->span), sub(shape->size, shrunk.size));
        shrunk.frame.origin = point_out(&shape->frame, slip);
    } else {
        shrunk.size = vec(less(shape->size.x, by), less(shape->size.y, by), less(shape->size.z, by));
    }
    return shrunk;
}

/* Faces, in the shape's frame */

static void box_face(dvec size, dvec direction, sky_face *face)
{
    const dvec lean = magnitudes(direction);
    const int axis = lean.x >= lean.y && lean.x >= lean.z ? 0 : lean.y >= lean.z ? 1 : 2;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    face->normal = vec(0, 0, 0);
    face->normal.at[axis] = toward(direction.at[axis], 1);
    face->count = 4;
    for (int i = 0; i < 4; i++) {
        face->corners[i] = stretch(face->normal, size);
        face->corners[i].at[u] = i < 2 ? size.at[u] : -size.at[u];
        face->corners[i].at[v] = i == 1 || i == 2 ? size.at[v] : -size.at[v];
    }
}

static void upright_line(dvec middle, double half, dvec direction, sky_face *face)
{
    face->normal = direction;
    face->count = half > 0 ? 2 : 1;
    face->corners[0] = add(middle, vec(0, half, 0));
    face->corners[1] = sub(middle, vec(0, half, 0));
}

/* A cap is an octagon with a corner at the rim's farthest point. */
static void cylinder_face(dvec size, dvec direction, sky_face *face)
{
    const dvec level = vec(direction.x, 0, direction.z);
    dvec out = times(length(level) > 1e-3 ? unit(level) : vec(1, 0, 0), size.x);
    if (fabs(direction.y) < M_SQRT1_2) {
        upright_line(out, size.y, unit(level), face);
        return;
    }
    face->normal = vec(0, toward(direction.y, 1), 0);
    face->count = 8;
    for (int i = 0; i < 8; i++) {
        face->corners[i] = along(out, face->normal, size.y);
        out = times(vec(out.x - out.z, 0, out.x + out.z), M_SQRT1_2);
    }
}

static void hull_face(const sky_hull *hull, dvec scale, dvec direction, sky_face *face)
{
    const sky_hull_face *best = hull->faces;
    face->normal = times(direction, -1);
    for (const sky_hull_face *each = hull->faces; each < hull->faces + hull->face_count; each++) {
        const dvec normal = unit(unstretch(each->normal, scale));
        if (dot(normal, direction) > dot(face->normal, direction)) {
            face->normal = normal;
            best = each;
        }
    }
    face->count = best->count;
    for (int i = 0; i < best->count; i++)
        face->corners[i] = stretch(hull->polytope.corners[best->corners[i]].at, scale);
}

static void triangle_face(const sky_rigid_frame *frame, dvec direction, sky_face *face)
{
    const dvec *corners = frame->axes;
    const dvec normal = unit(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
    face->normal = times(normal, toward(dot(normal, direction), 1));
    face->count = 3;
    for (int i = 0; i < 3; i++)
        face->corners[i] = add(frame->origin, corners[i]);
}

void sky_convex_face(const sky_convex *shape, dvec direction, sky_face *face)
{
    if (shape->kind == SKY_TRIANGLE) {
        triangle_face(&shape->frame, direction, face);
        return;
    }
    const dvec local = turn_in(&shape->frame, direction);
    if (shape->kind == SKY_HULL)
        hull_face(shape->hull, shape->size, local, face);
    else if (shape->kind == SKY_CYLINDER)
        cylinder_face(shape->size, local, face);
    else if (shape->radius > 0)
        upright_line(times(local, shape->radius), shape->size.y, local, face);
    else
        box_face(shape->size, local, face);
    face->normal = turn_out(&shape->frame, face->normal);
    for (int i = 0; i < face->count; i++)
        face->corners[i] = point_out(&shape->frame, face->corners[i]);
}
