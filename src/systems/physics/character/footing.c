/* What a character stands on: slopes, the edges of steps, and the bottom of a crevice. */
#include "systems/physics/character/mover.h"

/* The y of the normal at which an edge still bears a character that stands on it, and one that falls. */
static const float lowest_foothold = 0.01f, lowest_landing = 0.3f;

/* A point a little above a contact, and so many skins further from the capsule's axis. */
static sky_vec3 beside(const sky_mover *mover, const sky_physics_hit *hit, float skins)
{
    const sky_vec3 inward = sky_vec3_normalize(sky_level(hit->normal));
    return sky_vec3_along(sky_vec3_along(hit->point, inward, -skins * mover->skin), SKY_UP, 4 * mover->skin);
}

/* The round foot of the capsule meets the edge of a step at a steep angle, although the step is flat. */
static bool is_ledge(const sky_mover *mover, const sky_physics_hit *hit)
{
    return hit->normal.y > lowest_foothold &&
           sky_mover_has_ground_below(mover, beside(mover, hit, 2), 8 * mover->skin);
}

static bool is_stair(const sky_mover *mover, const sky_physics_hit *hit)
{
    return is_ledge(mover, hit) &&
           sky_mover_has_ground_below(mover, beside(mover, hit, -2), mover->step_height + 6 * mover->skin);
}

static bool stand_on(sky_mover *mover, const sky_physics_hit *ground)
{
    mover->ground = *ground;
    return mover->is_grounded = true;
}

static bool stand_on_slope(sky_mover *mover, float gap)
{
    const sky_physics_hit *flattest = NULL;
    for (size_t i = 0; i < mover->near.count; i++) {
        const sky_physics_hit *hit = &mover->near.items[i];
        if (hit->distance <= gap && (!flattest || hit->normal.y > flattest->normal.y))
            flattest = hit;
    }
    return flattest && sky_mover_can_stand(mover, flattest->normal) && stand_on(mover, flattest);
}

/* Two surfaces that are each too steep can hold it between them. */
static bool stand_in_crevice(sky_mover *mover)
{
    const sky_physics_hit *near = mover->near.items;
    for (size_t i = 0; i < mover->near.count; i++) {
        for (size_t j = 0; j < i; j++) {
            const sky_vec3 sum = sky_vec3_add(near[i].normal, near[j].normal);
            if (near[i].distance <= mover->skin && sum.y > 0.05f &&
                sky_mover_can_stand(mover, sky_vec3_normalize(sum)))
                return stand_on(mover, &near[near[i].normal.y > near[j].normal.y ? i : j]);
        }
    }
    return false;
}

/* So can three, or more. */
static bool stand_wedged(sky_mover *mover)
{
    const sky_physics_hit *near = mover->near.items, *flattest = near;
    if (mover->near.count < 2)
        return false;
    for (size_t i = 1; i < mover->near.count; i++)
        flattest = near[i].normal.y > flattest->normal.y ? &near[i] : flattest;
    if (flattest->normal.y <= lowest_foothold)
        return false;
    sky_mover falling = *mover;
    sky_mover_climb(&falling, -mover->radius);
    return mover->center.y - falling.center.y < mover->skin && stand_on(mover, flattest);
}

static bool stand_on_edge(sky_mover *mover, float gap,
                          bool (*bears)(const sky_mover *, const sky_physics_hit *))
{
    for (size_t i = 0; i < mover->near.count; i++) {
        const sky_physics_hit *hit = &mover->near.items[i];
        if (hit->distance <= gap && bears(mover, hit))
            return stand_on(mover, hit);
    }
    return false;
}

void sky_mover_land(sky_mover *mover, sky_vec3 heading)
{
    mover->is_grounded = false;
    if (stand_on_slope(mover, mover->skin))
        return;
    for (size_t i = 0; i < mover->near.count; i++) {
        const sky_physics_hit *hit = &mover->near.items[i];
        if (hit->distance <= mover->skin && hit->normal.y > lowest_landing &&
            sky_vec3_dot(heading, hit->normal) < 0 && is_ledge(mover, hit)) {
            stand_on(mover, hit);
            return;
        }
    }
    if (!stand_in_crevice(mover))
        stand_wedged(mover);
}

/* Keeps the feet on ground that falls away by a slope or a step. Over a deeper drop it lets go. */
static void follow_ground(sky_mover *mover, float distance_walked)
{
    mover->is_grounded = false;
    sky_mover_look_around(mover);
    if (stand_on_slope(mover, mover->grain) || stand_on_edge(mover, mover->grain, is_ledge))
        return;
    const float up = SKY_MAX(mover->least_up, 0.2f), slope = sqrtf(1 - up * up) / up;
    sky_vec3 motion = {0, -SKY_MAX(mover->step_height, distance_walked * slope) - mover->skin, 0};
    sky_mover lower = *mover;
    sky_physics_hit hit;
    if (!sky_mover_advance(&lower, &motion, 0, &hit))
        return;
    sky_mover_look_around(&lower);
    if (stand_on_slope(&lower, lower.skin) || stand_on_edge(&lower, lower.skin, is_stair) ||
        stand_in_crevice(&lower) || stand_wedged(&lower))
        *mover = lower;
}

/* A dynamic body that is light and narrower than a foot is kicked away instead of stepped on. */
static bool is_litter(const sky_mover *mover, const sky_physics_hit *hit)
{
    const sky_rigid_body *body = sky_entity_component(hit->entity, &sky_body_def);
    if (hit->motion != SKY_MOTION_DYNAMIC || body->mass > mover->heaviest_litter)
        return false;
    const float slack = (hit->point.y - mover->ground.point.y) / 2;
    const sky_vec3 further =
        sky_vec3_along(beside(mover, hit, mover->radius / mover->skin), SKY_UP, mover->radius);
    return !sky_mover_has_ground_below(mover, further, mover->radius + slack);
}

/* Up, across and down again. False when that does not end on ground within a step of where it stood. */
static bool take_step(sky_mover *mover, sky_vec3 motion)
{
    const float start = mover->center.y, highest = mover->ground.point.y + mover->step_height + mover->skin;
    sky_vec3 lift = {0, highest - (start - mover->half_height), 0};
    sky_physics_hit hit;
    if (lift.y <= 0)
        return false;
    sky_mover_advance(mover, &lift, 0, &hit);
    mover->bumps.count = 0; /* it never really was up there */
    sky_mover_cross(mover, motion);
    sky_vec3 drop = {0, start - mover->center.y, 0};
    return sky_mover_advance(mover, &drop, 0, &hit) && hit.point.y <= highest &&
           (sky_mover_can_stand(mover, hit.normal) || is_ledge(mover, &hit)) && !is_litter(mover, &hit);
}

static float progress_of(const sky_mover *mover, const sky_mover *from, sky_vec3 motion)
{
    return sky_vec3_dot(sky_vec3_sub(mover->center, from->center), motion) / sky_vec3_dot(motion, motion);
}

bool sky_mover_walk(sky_mover *mover, sky_vec3 motion)
{
    const sky_mover start = *mover;
    bool is_held_back = sky_mover_cross(mover, motion);
    if (is_held_back && mover->step_height > 0) {
        sky_mover stepper = start;
        if (take_step(&stepper, motion) &&
            progress_of(&stepper, &start, motion) > progress_of(mover, &start, motion) + 0.01f) {
            *mover = stepper;
            is_held_back = progress_of(mover, &start, motion) < 0.99f;
        }
    }
    follow_ground(mover, sky_vec3_length(motion));
    return is_held_back;
}
