/* Where two shapes touch: their facing sides, cut to what they have in common. */
#include "systems/physics/ode/solver.h"
#include "systems/physics/shapes/convex.h"

#define PARALLEL 0.9998 /* the cosine of about a degree */

/* Which spot is farthest from `from` in a direction, or in any when that is zero. */
static const sky_spot *outermost(const sky_spot *spots, int count, dvec from, dvec direction)
{
    const sky_spot *best = NULL;
    double most = 1e-7;
    for (int i = 0; i < count; i++) {
        const dvec offset = sub(spots[i].at, from);
        const double reach = dot(offset, is_zero(direction) ? offset : direction);
        if (reach > most) {
            most = reach;
            best = &spots[i];
        }
    }
    return best;
}

void sky_patch_choose(sky_patch *patch, const sky_spot *spots, int count)
{
    const sky_spot *deepest = spots;
    for (int i = 1; i < count; i++)
        if (spots[i].gap < deepest->gap)
            deepest = &spots[i];
    patch->count = 1;
    patch->spots[0] = *deepest;
    if (count <= SKY_PATCH_POINTS) {
        for (const sky_spot *spot = spots; spot < spots + count; spot++)
            if (spot != deepest)
                patch->spots[patch->count++] = *spot;
        return;
    }
    const sky_spot *opposite = outermost(spots, count, deepest->at, vec(0, 0, 0));
    if (!opposite)
        return;
    patch->spots[patch->count++] = *opposite;
    const dvec sideways = cross(patch->normal, sub(opposite->at, deepest->at));
    for (int side = -1; side <= 1; side += 2) {
        const sky_spot *flank = outermost(spots, count, deepest->at, times(sideways, side));
        if (flank)
            patch->spots[patch->count++] = *flank;
    }
}

static void add_corner(sky_face *face, dvec corner)
{
    if (face->count < (int)SKY_COUNT(face->corners))
        face->corners[face->count++] = corner;
}

/* Keeps what lies on the side of a plane that `inward` points to. */
static void cut(sky_face *face, dvec on_plane, dvec inward)
{
    const sky_face whole = *face;
    face->count = 0;
    for (int i = 0; i < whole.count; i++) {
        const dvec from = whole.corners[i], to = whole.corners[(i + 1) % whole.count];
        const double here = dot(sub(from, on_plane), inward), there = dot(sub(to, on_plane), inward);
        if (here >= 0)
            add_corner(face, from);
        if ((here >= 0) != (there >= 0) && (whole.count > 2 || i == 0))
            add_corner(face, along(from, sub(to, from), here / (here - there)));
    }
}

static void cut_to(sky_face *face, const sky_face *outline, dvec normal)
{
    const dvec *corners = outline->corners;
    if (outline->count == 2) {
        cut(face, corners[0], sub(corners[1], corners[0]));
        cut(face, corners[1], sub(corners[0], corners[1]));
        return;
    }
    dvec middle = {0};
    for (int i = 0; i < outline->count; i++)
        middle = along(middle, corners[i], 1.0 / outline->count);
    for (int i = 0; i < outline->count; i++) {
        const dvec side = cross(normal, sub(corners[(i + 1) % outline->count], corners[i]));
        cut(face, corners[i], dot(side, sub(middle, corners[i])) < 0 ? times(side, -1) : side);
    }
}

static dvec direction_of_line(const sky_face *line)
{
    return unit(sub(line->corners[1], line->corners[0]));
}

static bool lie_flat(const sky_face *base, const sky_face *other, dvec normal)
{
    if (base->count > 2)
        return other->count > 1 && dot(base->normal, normal) > 0.5;
    return base->count == 2 && other->count == 2 &&
           fabs(dot(direction_of_line(base), direction_of_line(other))) > PARALLEL &&
           fabs(dot(direction_of_line(base), normal)) < 0.05;
}

/* `normal` leads away from the base. Gives how many spots there are. */
static int spots_over(const sky_face *base, sky_face *other, dvec normal, double most, sky_spot *spots)
{
    cut_to(other, base, normal);
    int count = 0;
    for (int i = 0; i < other->count; i++) {
        const double gap =
            dot(sub(other->corners[i], base->corners[0]), base->normal) / dot(normal, base->normal);
        if (gap <= most)
            spots[count++] = (sky_spot){along(other->corners[i], normal, -gap / 2), gap};
    }
    return count;
}

static bool patch_of_any(const sky_convex *a, const sky_convex *b, double most, sky_patch *patch)
{
    sky_gap gap;
    if (!sky_convex_gap(a, b, most, &gap))
        return false;
    sky_face of_a, of_b;
    sky_convex_face(a, times(gap.normal, -1), &of_a);
    sky_convex_face(b, gap.normal, &of_b);
    const bool on_a = of_a.count > 2 && (of_b.count <= 2 ||
                                         -dot(of_a.normal, gap.normal) > dot(of_b.normal, gap.normal) + 1e-6);
    const sky_face *base = on_a ? &of_a : &of_b;
    sky_face *other = on_a ? &of_b : &of_a;
    dvec outward = times(gap.normal, on_a ? -1 : 1);
    if (base->count > 2 && dot(base->normal, outward) > PARALLEL)
        outward = base->normal; /* which is exact, so that nothing rolls away on a level floor */

    sky_spot spots[SKY_COUNT(of_a.corners) + 1];
    int count = lie_flat(base, other, outward) ? spots_over(base, other, outward, most, spots) : 0;
    bool has_deepest = false;
    for (int i = 0; i < count; i++) {
        spots[i].gap = SKY_MAX(spots[i].gap, gap.width);
        has_deepest |= spots[i].gap < gap.width + 1e-3;
    }
    if (!has_deepest)
        spots[count++] = (sky_spot){along(gap.point, gap.normal, gap.width / 2), gap.width};
    patch->normal = times(outward, on_a ? -1 : 1);
    sky_patch_choose(patch, spots, count);
    return true;
}

static bool is_plain_box(const sky_convex *shape)
{
    return shape->kind == SKY_BOX && shape->radius == 0;
}

bool sky_convex_patch(const sky_convex *a, const sky_convex *b, double most, sky_patch *patch)
{
    if (!is_plain_box(a) || !is_plain_box(b))
        return patch_of_any(a, b, most, patch);
    sky_spot spots[SKY_MOST_BOX_SPOTS];
    const int count = sky_boxes_touch(a, b, most, &patch->normal, spots);
    if (count > 0)
        sky_patch_choose(patch, spots, count);
    return count > 0;
}
