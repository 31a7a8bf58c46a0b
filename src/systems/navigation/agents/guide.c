/* How an agent follows its path. */
#include "systems/navigation/agents/mover.h"

#define PLAN_SECONDS 0.25f /* between two plans, unless the goal has jumped */
#define TOUCH 0.02f        /* meters within which a place is reached */

static void plan(sky_nav_mover *m, const sky_nav_map *map)
{
    sky_nav_walker *w = m->walker;
    const sky_nav_route route = sky_nav_path(map, m->spot, m->agent.destination);
    const size_t first = route.count > 1;
    w->corner_count = (uint32_t)SKY_MIN(route.count - first, SKY_WALKER_CORNERS);
    for (size_t i = 0; i < SKY_WALKER_CORNERS; i++)
        w->n.corners[i] = i < w->corner_count ? route.corners[first + i].position : (sky_vec3){0, 0, 0};
    w->n.beyond = sky_nav_route_length(route, first + w->corner_count - 1);
    w->n.goal = m->agent.destination;
    w->n.since_plan = 0;
    w->is_partial = !route.is_whole;
    w->map = map->digest;
}

static float remaining(const sky_nav_mover *m)
{
    const sky_nav_walker *w = m->walker;
    float meters = sky_level_distance(m->feet, w->n.corners[0]) + w->n.beyond;
    for (size_t i = 1; i < w->corner_count; i++)
        meters += sky_vec3_distance(w->n.corners[i - 1], w->n.corners[i]);
    return meters;
}

/* A goal that creeps is planned for the more often, the nearer it is. */
static bool needs_plan(const sky_nav_mover *m, const sky_nav_map *map)
{
    const sky_nav_walker *w = m->walker;
    if (w->corner_count == 0 || (w->corner_count == 1 && w->n.beyond > 0))
        return true;
    const float drift = sky_vec3_distance(m->agent.destination, w->n.goal);
    if (drift > 0.1f * remaining(m) + (w->is_partial ? 1.0f : 0.0f))
        return true;
    return w->n.since_plan >= PLAN_SECONDS && (drift > 0 || (m->agent.auto_repath && w->map != map->digest));
}

static void pass_corners(sky_nav_mover *m, const sky_nav_map *map)
{
    sky_nav_walker *w = m->walker;
    sky_vec3 *corners = w->n.corners;
    while (w->corner_count > 1 &&
           (sky_level_distance(m->feet, corners[0]) < TOUCH || sky_nav_sees(map, m->spot, corners[1]))) {
        memmove(corners, corners + 1, --w->corner_count * sizeof *corners);
        corners[w->corner_count] = (sky_vec3){0, 0, 0};
    }
}

/* False when a wall has come between it and the next corner, or it was pushed behind one. */
static bool keep_path(sky_nav_mover *m, const sky_nav_map *map)
{
    sky_nav_walker *w = m->walker;
    if (needs_plan(m, map))
        plan(m, map);
    pass_corners(m, map);
    if (sky_nav_sees(map, m->spot, w->n.corners[0]))
        return true;
    const bool may_plan = m->agent.auto_repath || w->map == map->digest;
    if (may_plan && w->n.since_plan >= PLAN_SECONDS)
        plan(m, map);
    return w->n.since_plan == 0 || (may_plan && w->map == map->digest);
}

/* As fast as lets it brake for its end, and take the next turn without swinging wide. */
static float pace(const sky_nav_mover *m, sky_vec3 heading, float dt)
{
    const sky_nav_walker *w = m->walker;
    const float braking = 0.8f * m->agent.acceleration;
    const float to_stop = SKY_MAX(m->remaining - 0.9f * m->agent.stopping_distance, 0),
                to_corner = sky_level_distance(m->feet, w->n.corners[0]);
    float squared = 2 * braking * to_stop;
    if (w->corner_count > 1) {
        const sky_vec3 onward = sky_vec3_normalize(sky_level(sky_vec3_sub(w->n.corners[1], w->n.corners[0])));
        const sky_vec3 turn = sky_vec3_sub(onward, heading);
        const float at_corner = m->agent.acceleration / SKY_MAX(sky_vec3_dot(turn, turn), 1e-6f);
        squared = SKY_MIN(squared, at_corner + 2 * braking * to_corner);
    }
    return SKY_MIN(SKY_MIN(sqrtf(squared), m->agent.speed), to_stop / dt);
}

bool sky_nav_mover_guide(sky_nav_mover *m, const sky_nav_map *map, float dt)
{
    sky_nav_walker *w = m->walker;
    m->wish = (sky_vec3){0, 0, 0};
    m->stuck = w->n.stuck;
    if (!m->spot.polygon && !(m->spot = sky_nav_locate(map, m->feet)).polygon)
        return false;
    w->n.since_plan = SKY_MIN(w->n.since_plan + dt, PLAN_SECONDS);
    const bool is_clear = keep_path(m, map);
    m->remaining = remaining(m);
    if (!is_clear)
        return true;
    if (m->remaining <= SKY_MAX(m->agent.stopping_distance, TOUCH)) {
        m->has_arrived = !w->is_partial;
        m->agent.navigating = w->is_partial;
        return true;
    }
    const sky_vec3 heading = sky_vec3_normalize(sky_level(sky_vec3_sub(w->n.corners[0], m->feet)));
    m->wish = sky_vec3_scale(heading, pace(m, heading, dt));
    return true;
}

void sky_nav_mover_advance(sky_nav_mover *m, const sky_nav_map *map, float dt)
{
    const sky_vec3 from = m->feet, none = {0, 0, 0};
    m->agent.navigating &= !m->has_arrived;
    m->velocity = m->walker->n.velocity = none;
    if (sky_vec3_equal(m->next, none) ||
        (!m->spot.polygon && !(m->spot = sky_nav_locate(map, m->feet)).polygon))
        return;
    m->spot =
        sky_detour_slide(map->mesh, m->spot, sky_vec3_add(m->spot.position, sky_vec3_scale(m->next, dt)));

    /* One that stands beside the mesh walks onto it, and does not jump. */
    const sky_vec3 step =
        sky_vec3_limit(sky_level(sky_vec3_sub(m->spot.position, from)), m->agent.speed * dt);
    const sky_vec3 ground = sky_nav_ground(map, m->spot.position);
    m->feet = (sky_vec3){from.x + step.x, ground.y, from.z + step.z};
    if (sky_level_distance(m->feet, ground) > TOUCH)
        m->spot = (sky_nav_spot){0};
    m->velocity = sky_vec3_div(step, dt);

    /* Far from the origin, a slow step is lost in rounding. That is no wall, and must not brake. */
    const float rounding = 2e-7f * (fabsf(from.x) + fabsf(from.z)) + 1e-6f;
    const bool is_free = sky_vec3_distance(step, sky_vec3_scale(m->next, dt)) <= rounding;
    m->walker->n.velocity = is_free ? m->next : m->velocity;
}
