#include "systems/navigation/mesh/path.h"

/* In meters. A corner keeps this far off its wall, so that the ways to it and from it do not graze that. */
#define CORNER_CLEARANCE 0.05f

static bool is_in_world(sky_vec3 point)
{
    const float edge = 2 * SKY_NAV_WORLD_EDGE;
    return fabsf(point.x) <= edge && fabsf(point.y) <= edge && fabsf(point.z) <= edge;
}

/* How far the mesh's heights may be from those of the ground: less than from one floor to the next. */
static float height_slack(const sky_nav_map *map)
{
    const sky_nav_recipe *recipe = &map->recipe;
    return (float)SKY_MIN(recipe->max_climb + 3, recipe->head_room - 1) * recipe->cell_height;
}

static sky_bounds box_around(sky_vec3 point, float sideways, float vertical)
{
    const sky_vec3 half = {sideways, vertical, sideways};
    return (sky_bounds){sky_vec3_sub(point, half), sky_vec3_add(point, half)};
}

/* A point is more often above its floor than beside it, as the middle of a figure is. */
static sky_nav_spot search_below(const sky_nav_map *map, sky_vec3 point, float ceiling)
{
    const sky_nav_recipe *recipe = &map->recipe;
    const float height_weight = 0.5f;
    sky_bounds box = box_around(point, SKY_MAX(2, (float)(2 * recipe->radius + 2) * recipe->cell_size),
                                SKY_MAX(4, (float)recipe->head_room * recipe->cell_height));
    box.max.y = SKY_MIN(box.max.y, ceiling);
    return sky_detour_nearest(map->mesh, point, &box, height_weight);
}

sky_nav_spot sky_nav_locate(const sky_nav_map *map, sky_vec3 point)
{
    if (!is_in_world(point))
        return (sky_nav_spot){0};
    const sky_bounds underfoot = box_around(point, 0.01f, height_slack(map));
    const sky_nav_spot spot = sky_detour_nearest(map->mesh, point, &underfoot, 0.01f);
    return spot.polygon ? spot : search_below(map, point, INFINITY);
}

/* The ground */

typedef struct plumb {
    sky_vec3 point;
    float slack, highest;
} plumb;

static void sound(void *context, const sky_nav_triangle *t)
{
    plumb *p = context;
    const sky_vec3 u = sky_vec3_sub(t->b, t->a), v = sky_vec3_sub(t->c, t->a),
                   w = sky_vec3_sub(p->point, t->a);
    const float area = u.z * v.x - u.x * v.z, seam = 1e-6f;
    if (!(area > 0))
        return;
    const float along_u = (w.z * v.x - w.x * v.z) / area, along_v = (u.z * w.x - u.x * w.z) / area;
    const float height = t->a.y + u.y * along_u + v.y * along_v;
    if (along_u >= -seam && along_v >= -seam && along_u + along_v <= 1 + seam &&
        fabsf(height - p->point.y) <= p->slack)
        p->highest = SKY_MAX(p->highest, height);
}

sky_vec3 sky_nav_ground(const sky_nav_map *map, sky_vec3 point)
{
    const sky_nav_tile *tile = is_in_world(point) ? sky_nav_tile_at(&map->tiling, &map->recipe, point) : NULL;
    plumb p = {point, height_slack(map), -INFINITY};
    for (size_t i = 0; tile && i < tile->share_count; i++) {
        if (tile->shares[i].piece->matter != SKY_NAV_OBSTACLE)
            sky_nav_piece_visit(tile->shares[i].piece, &(sky_bounds){point, point}, sound, &p);
    }
    return (sky_vec3){point.x, p.highest > -INFINITY ? p.highest : point.y, point.z};
}

/* Paths */

bool sky_nav_sees(const sky_nav_map *map, sky_nav_spot from, sky_vec3 point)
{
    const sky_nav_spot end =
        is_in_world(point) ? sky_detour_beeline(map->mesh, from, point) : (sky_nav_spot){0};
    return end.polygon && fabsf(end.position.y - point.y) <= height_slack(map);
}

static sky_vec3 heading(sky_vec3 from, sky_vec3 to)
{
    return sky_vec3_normalize(sky_level(sky_vec3_sub(to, from)));
}

/* The wall is on the inside of each turn. */
static void clear_corners(const sky_nav_map *map, sky_nav_route *route)
{
    sky_vec3 previous = route->corners[0].position;
    for (sky_nav_spot *corner = route->corners + 1; corner + 1 < route->corners + route->count; corner++) {
        const sky_vec3 here = corner->position;
        const sky_vec3 outward =
            sky_vec3_normalize(sky_vec3_sub(heading(previous, here), heading(here, corner[1].position)));
        *corner = sky_detour_slide(map->mesh, *corner,
                                   sky_vec3_add(here, sky_vec3_scale(outward, CORNER_CLEARANCE)));
        previous = here;
    }
}

/* Detour chooses its polygons by the middles of their edges, which leaves bends in the open. */
static void cut_corners(const sky_nav_map *map, sky_nav_route *route)
{
    size_t kept = 1;
    for (size_t i = 1; i < route->count; i++) {
        if (i + 1 == route->count ||
            !sky_nav_sees(map, route->corners[kept - 1], route->corners[i + 1].position))
            route->corners[kept++] = route->corners[i];
    }
    route->count = kept;
}

static sky_nav_route route_to(const sky_nav_map *map, sky_nav_spot from, sky_nav_spot end, sky_vec3 goal)
{
    if (end.polygon && sky_nav_sees(map, from, end.position)) {
        sky_nav_route straight = sky_detour_route(map->mesh, from, from);
        straight.corners[1] = end;
        straight.count = 2;
        return straight;
    }
    sky_nav_route route = sky_detour_route(map->mesh, from, end.polygon ? end : (sky_nav_spot){goal});
    clear_corners(map, &route);
    cut_corners(map, &route);
    return route;
}

sky_nav_route sky_nav_path(const sky_nav_map *map, sky_nav_spot from, sky_vec3 goal)
{
    if (!(fabsf(goal.x) + fabsf(goal.y) + fabsf(goal.z) < 1e9f)) {
        sky_nav_route stay = sky_detour_route(map->mesh, from, from);
        return (sky_nav_route){stay.corners, 1, false};
    }
    const sky_nav_spot end = sky_nav_locate(map, goal);
    sky_nav_route route = route_to(map, from, end, goal);

    /* A goal inside a crate means the floor beside it, when there is no way onto its top. */
    const float ceiling = goal.y + 2 * map->recipe.cell_height;
    if (!route.is_whole && end.polygon && end.position.y > ceiling) {
        const sky_nav_spot beside = search_below(map, goal, ceiling);
        if (beside.polygon)
            route = route_to(map, from, beside, goal);
    }
    for (size_t i = 0; i < route.count; i++)
        route.corners[i].position = sky_nav_ground(map, route.corners[i].position);
    return route;
}

float sky_nav_route_length(sky_nav_route route, size_t first_corner)
{
    float length = 0;
    for (size_t i = first_corner + 1; i < route.count; i++)
        length += sky_vec3_distance(route.corners[i - 1].position, route.corners[i].position);
    return length;
}
