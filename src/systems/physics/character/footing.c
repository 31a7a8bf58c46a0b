/* What a character stands on: slopes, the edges of steps, and the bottom of a crevice. */
#include "systems/physics/character/pawn.h"

/* The y of the normal at which an edge still bears a character that stands on it, and one that falls. */
static const float lowest_foothold = 0.01f, lowest_landing = 0.3f;

/* A point a little above a contact, and so many skins further from the capsule's axis. */
static sky_vec3 beside(const sky_pawn *pawn, const sky_physics_hit *hit, float skins)
{
    const sky_vec3 inward = sky_vec3_normalize(sky_level(hit->normal));
    return sky_vec3_along(sky_vec3_along(hit->point, inward, -skins * pawn->skin), SKY_UP, 4 * pawn->skin);
}

/* The round foot of the capsule meets the edge of a step at a steep angle, although the step is flat. */
static bool is_ledge(const sky_pawn *pawn, const sky_physics_hit *hit)
{
    return hit->normal.y > lowest_foothold &&
           sky_pawn_ground_below(pawn, beside(pawn, hit, 2), 8 * pawn->skin);
}

static bool is_stair(const sky_pawn *pawn, const sky_physics_hit *hit)
{
    return is_ledge(pawn, hit) &&
           sky_pawn_ground_below(pawn, beside(pawn, hit, -2), pawn->step_height + 6 * pawn->skin);
}

static bool stand_on(sky_pawn *pawn, const sky_physics_hit *ground)
{
    pawn->ground = *ground;
    return pawn->is_grounded = true;
}

static bool stand_on_slope(sky_pawn *pawn, float gap)
{
    const sky_physics_hit *flattest = NULL;
    for (size_t i = 0; i < pawn->near.count; i++) {
        const sky_physics_hit *hit = &pawn->near.items[i];
        if (hit->distance <= gap && (!flattest || hit->normal.y > flattest->normal.y))
            flattest = hit;
    }
    return flattest && sky_pawn_can_stand(pawn, flattest->normal) && stand_on(pawn, flattest);
}

/* Two surfaces that are each too steep can hold it between them. */
static bool stand_in_crevice(sky_pawn *pawn)
{
    const sky_physics_hit *near = pawn->near.items;
    for (size_t i = 0; i < pawn->near.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const sky_vec3 sum = sky_vec3_add(near[i].normal, near[j].normal);
            if (near[i].distance <= pawn->skin && sum.y > 0.05f &&
                sky_pawn_can_stand(pawn, sky_vec3_normalize(sum)))
                return stand_on(pawn, &near[near[i].normal.y > near[j].normal.y ? i : j]);
        }
    }
    return false;
}

/* So can three, or more. */
static bool stand_wedged(sky_pawn *pawn)
{
    const sky_physics_hit *near = pawn->near.items, *flattest = near;
    if (pawn->near.count < 2)
        return false;
    for (size_t i = 1; i < pawn->near.count; i++)
        flattest = near[i].normal.y > flattest->normal.y ? &near[i] : flattest;
    if (flattest->normal.y <= lowest_foothold)
        return false;
    sky_pawn falling = *pawn;
    sky_pawn_climb(&falling, -pawn->radius);
    return pawn->center.y - falling.center.y < pawn->skin && stand_on(pawn, flattest);
}

static bool stand_on_edge(sky_pawn *pawn, float gap, bool (*bears)(const sky_pawn *, const sky_physics_hit *))
{
    for (size_t i = 0; i < pawn->near.count; i++) {
        const sky_physics_hit *hit = &pawn->near.items[i];
        if (hit->distance <= gap && bears(pawn, hit))
            return stand_on(pawn, hit);
    }
    return false;
}

void sky_pawn_land(sky_pawn *pawn, sky_vec3 heading)
{
    pawn->is_grounded = false;
    if (stand_on_slope(pawn, pawn->skin))
        return;
    for (size_t i = 0; i < pawn->near.count; i++) {
        const sky_physics_hit *hit = &pawn->near.items[i];
        if (hit->distance <= pawn->skin && hit->normal.y > lowest_landing &&
            sky_vec3_dot(heading, hit->normal) < 0 && is_ledge(pawn, hit)) {
            stand_on(pawn, hit);
            return;
        }
    }
    if (!stand_in_crevice(pawn))
        stand_wedged(pawn);
}

/* Keeps the feet on ground that falls away by a slope or a step. Over a deeper drop it lets go. */
static void follow_ground(sky_pawn *pawn, float distance_walked)
{
    pawn->is_grounded = false;
    sky_pawn_look_around(pawn);
    if (stand_on_slope(pawn, pawn->grain) || stand_on_edge(pawn, pawn->grain, is_ledge))
        return;
    const float up = SKY_MAX(pawn->least_up, 0.2f), slope = sqrtf(1 - up * up) / up;
    sky_vec3 motion = {0, -SKY_MAX(pawn->step_height, distance_walked * slope) - pawn->skin, 0};
    sky_pawn lower = *pawn;
    sky_physics_hit hit;
    if (!sky_pawn_advance(&lower, &motion, 0, &hit))
        return;
    sky_pawn_look_around(&lower);
    if (stand_on_slope(&lower, lower.skin) || stand_on_edge(&lower, lower.skin, is_stair) ||
        stand_in_crevice(&lower) || stand_wedged(&lower))
        *pawn = lower;
}

/* A dynamic body that is light and narrower than a foot is kicked away instead of stepped on, unless other
 * ground goes on from it, as the next plank of a bridge does. */
static bool is_litter(const sky_pawn *pawn, const sky_physics_hit *hit)
{
    const sky_rigid_body *body = sky_entity_component(hit->entity, &sky_body_def);
    if (hit->motion != SKY_MOTION_DYNAMIC || body->mass > pawn->heaviest_litter)
        return false;
    const sky_vec3 further =
        sky_vec3_along(beside(pawn, hit, pawn->radius / pawn->skin), SKY_UP, pawn->radius);
    const sky_entity *there = sky_pawn_ground_below(pawn, further, pawn->radius + pawn->step_height);
    return there != hit->entity && !sky_pawn_ground_below(pawn, further, pawn->radius + 8 * pawn->skin);
}

/* An edge that has come less than a skin under the round foot escapes a cast. */
static bool find_edge_underfoot(sky_pawn *pawn, sky_physics_hit *edge)
{
    sky_pawn_look_around(pawn);
    for (size_t i = 0; i < pawn->near.count; i++) {
        *edge = pawn->near.items[i];
        if (edge->distance < 0 && !sky_pawn_can_stand(pawn, edge->normal))
            return true;
    }
    return false;
}

/* Goes up or down to where it just touches the edge. A cast leaves it too high on one that it grazes. */
static void rest_on_edge(sky_pawn *pawn, sky_physics_hit *edge, float lowest)
{
    sky_vec3 spoke = sky_level(sky_vec3_sub(pawn->center, edge->point));
    spoke.y = sqrtf(SKY_MAX(pawn->radius * pawn->radius - sky_vec3_dot(spoke, spoke), 0));
    edge->normal = sky_vec3_normalize(spoke);
    pawn->center.y = SKY_MAX(edge->point.y + spoke.y - pawn->radius + pawn->half_height, lowest);
}

/* Up, across and down again. False when that does not end on ground within a step of where it stood. */
static bool take_step(sky_pawn *pawn, sky_vec3 motion)
{
    const float start = pawn->center.y, highest = pawn->ground.point.y + pawn->step_height + pawn->skin;
    sky_vec3 lift = {0, highest - (start - pawn->half_height), 0};
    sky_physics_hit hit;
    if (lift.y <= 0)
        return false;
    sky_pawn_advance(pawn, &lift, 0, &hit);
    pawn->bumps.count = 0; /* it never really was up there */
    sky_pawn_cross(pawn, motion);
    sky_vec3 drop = {0, start - pawn->center.y, 0};
    if (!sky_pawn_advance(pawn, &drop, 0, &hit) && !find_edge_underfoot(pawn, &hit))
        return false;
    if (!sky_pawn_can_stand(pawn, hit.normal)) {
        rest_on_edge(pawn, &hit, start);
        if (!is_ledge(pawn, &hit))
            return false;
    }
    return hit.point.y <= highest && !is_litter(pawn, &hit);
}

static float progress_of(const sky_pawn *pawn, const sky_pawn *from, sky_vec3 motion)
{
    return sky_vec3_dot(sky_vec3_sub(pawn->center, from->center), motion) / sky_vec3_dot(motion, motion);
}

bool sky_pawn_walk(sky_pawn *pawn, sky_vec3 motion)
{
    const sky_pawn start = *pawn;
    bool is_held_back = sky_pawn_cross(pawn, motion);
    if (is_held_back && pawn->step_height > 0) {
        sky_pawn stepper = start;
        const float to_beat = SKY_MIN(progress_of(pawn, &start, motion) + 0.01f, 0.999f);
        if (take_step(&stepper, motion) && progress_of(&stepper, &start, motion) > to_beat) {
            *pawn = stepper;
            is_held_back = progress_of(pawn, &start, motion) < 0.99f;
        }
    }
    follow_ground(pawn, sky_vec3_length(motion));
    return is_held_back;
}
