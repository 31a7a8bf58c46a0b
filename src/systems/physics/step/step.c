/* One tick of physics. */
#include "systems/physics/internal.h"

#define SHORTEST_STEP 1e-7f

enum { MOST_TESTS = 2000000 }; /* of two shapes, in a tick */

/* Gives each solid that can move its state, and drops the states of those that are gone. */
static bool match_states(sky_physics *physics, bool begins_tick)
{
    const sky_body_states *old = &physics->state.bodies;
    sky_body_states *next = &physics->next_bodies;
    if (!sky_array_reserve(next, physics->solids.movers.count) ||
        !sky_array_reserve(&physics->awake, physics->solids.movers.count))
        return false;
    size_t place = 0, kept = 0;
    next->count = 0;
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        while (place < old->count && old->items[place].id < solid->id)
            place++;
        const bool is_known = place < old->count && old->items[place].id == solid->id;
        sky_body_state *state = &next->items[next->count++];
        *state = is_known ? old->items[place] : (sky_body_state){solid->id, SKY_MOTION_UNSEEN};
        const bool is_new = state->motion == SKY_MOTION_UNSEEN;
        if (state->motion == solid->motion)
            kept++;
        else
            *state = (sky_body_state){solid->id,    solid->motion, 0, *sky_entity_world(solid->entity),
                                      state->force, state->torque};
        solid->errand =
            (sky_errand){state, .is_new = is_new, .has_moved = !begins_tick && solid->errand.has_moved};
    }
    physics->has_lost_sleepers |= kept < old->count;
    SKY_SWAP(physics->state.bodies, physics->next_bodies);
    return true;
}

/* Kinematic bodies. Their transforms are already where the tick ends. */

static void measure_kinematics(sky_physics *physics, double seconds)
{
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        if (solid->motion != SKY_MOTION_KINEMATIC)
            continue;
        solid->mover = sky_kinematic_mover(solid, solid->errand.state, seconds);
        solid->errand.state->anchor = *sky_entity_world(solid->entity);
        sky_set_velocities(physics, solid, solid->mover.velocity, solid->mover.spin);
    }
}

static void lag_kinematics(sky_physics *physics, double lag)
{
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        if (solid->motion == SKY_MOTION_KINEMATIC &&
            !(is_zero(solid->mover.velocity) && is_zero(solid->mover.spin))) {
            solid->lag = lag;
            sky_solids_doubt(&physics->solids, solid);
        }
    }
    sky_solids_update(&physics->solids, physics->scene);
}

/* Dynamic bodies */

/* The rotation that gives an entity these axes in the world. The reverse of sky_frame_of, whose x and y point
 * the other way under a negative scale. */
static sky_vec3 rotation_for(const sky_rigid_frame *goal, const sky_affine *to_parent, sky_vec3 scale)
{
    dvec axes[2] = {times(goal->axes[0], scale.x < 0 ? -1 : 1), times(goal->axes[1], scale.y < 0 ? -1 : 1)};
    for (int i = 0; to_parent && i < 2; i++)
        axes[i] = widen(sky_affine_direction(to_parent, narrow(axes[i])));
    const sky_rigid_frame local = sky_frame_of_axes(axes[0], axes[1], vec(0, 0, 0));
    return sky_frame_degrees(&local);
}

/* It writes differences, so that what has not moved stays the same to the bit. */
static void move_entity(sky_physics *physics, const sky_solid *solid)
{
    sky_entity *entity = solid->entity;
    const sky_rigid_frame *goal = &solid->errand.goal, now = sky_frame_of(sky_entity_world(entity), NULL);
    const dvec shift = sub(goal->origin, now.origin);
    const bool turns = !is_zero(sub(goal->axes[0], now.axes[0])) || !is_zero(sub(goal->axes[1], now.axes[1]));
    sky_affine to_parent;
    if ((is_zero(shift) && !turns) ||
        (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &to_parent)))
        return;
    const dvec own_shift = entity->parent ? widen(sky_affine_direction(&to_parent, narrow(shift))) : shift;
    const sky_vec3 position = narrow(add(widen(entity->transform.position), own_shift));
    const sky_vec3 rotation =
        turns ? rotation_for(goal, entity->parent ? &to_parent : NULL, entity->transform.scale)
              : entity->transform.rotation;
    sky_error unused;
    sky_transform *transform = sky_vec3_is_finite(position) && sky_vec3_is_finite(rotation)
                                   ? sky_entity_edit_transform(physics->scene, entity, &unused)
                                   : NULL;
    if (transform) {
        transform->position = position;
        transform->rotation = rotation;
    }
}

static int by_depth(const void *left, const void *right)
{
    const sky_solid *a = *(sky_solid *const *)left, *b = *(sky_solid *const *)right;
    return a->entity->depth != b->entity->depth ? (a->entity->depth < b->entity->depth ? -1 : 1)
                                                : sky_by_leading_id(&a->id, &b->id);
}

static void move_bodies(sky_physics *physics, double dt)
{
    const bool some_are_nested = physics->bonds.count > physics->state.ties.count;
    if (some_are_nested)
        sky_sort(&physics->awake, by_depth);
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        const sky_mover *mover = &solid->mover;
        const double seconds = dt * solid->errand.share;
        solid->errand.goal = sky_frame_moved(&solid->frame, mover->center,
                                             along(times(mover->spin, seconds), mover->escape_spin, dt),
                                             along(times(mover->velocity, seconds), mover->escape, dt));
        move_entity(physics, solid);
        sky_set_velocities(physics, solid,
                           sky_without_axes(add(mover->velocity, solid->errand.refund), mover->locked_axes),
                           mover->spin);
        sky_solids_doubt(&physics->solids, solid);
    }
}

static bool substep(sky_physics *physics, double dt, double lag, bool is_first)
{
    lag_kinematics(physics, lag);
    if (!is_first) {
        if (!match_states(physics, false))
            return false;
        sky_find_bonds(physics);
        sky_wake_islands(physics);
    }
    sky_find_meetings(physics, dt);
    sky_solve(physics, dt);
    sky_sweep(physics, dt);
    sky_break_joints(physics);
    move_bodies(physics, dt);
    return true;
}

static void advance(sky_physics *physics, float seconds)
{
    const int ticks = (int)ceilf(fminf(seconds / SKY_TICK_SECONDS, 3600) * 0.9999f);
    const int count = ticks * physics->rules.settings.substeps;
    const double dt = fmin(seconds, ticks * (double)SKY_TICK_SECONDS * 1.001) / count;
    physics->work_left = MOST_TESTS;
    if (!match_states(physics, true))
        return;
    measure_kinematics(physics, seconds);
    sky_find_bonds(physics);
    sky_rouse(physics);
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = substep(physics, dt, (count - i) * dt, i == 0);
    lag_kinematics(physics, 0);
    if (ok)
        sky_lull(physics, seconds);
    sky_settle_touches(physics);
}

void sky_physics_step(sky_physics *physics, float seconds)
{
    sky_physics_state *state = &physics->state;
    state->news.count = physics->broken.count = 0;
    sky_solids_update(&physics->solids, physics->scene);
    const size_t at_stake =
        physics->solids.movers.count + physics->found.count + sky_physics_state_weigh(state);
    if (at_stake == 0)
        return;
    sky_physics_update(physics);
    if (seconds >= SHORTEST_STEP)
        advance(physics, seconds);
    physics->found.count = 0;
    for (size_t i = 0; i < state->bodies.count; i++)
        state->bodies.items[i].force = state->bodies.items[i].torque = (sky_vec3){0, 0, 0};
}
