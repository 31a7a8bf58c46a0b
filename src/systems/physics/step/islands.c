/* Bodies that touch or are joined make an island, and each island is one problem for the solver. */
#include "systems/physics/internal.h"

#define MENDING 12.0     /* the share of an overlap or a joint's error that a second undoes, at one substep */
#define FASTEST_PUSH 2.0 /* with which an overlap is undone */
#define SLOWEST_BOUNCE 1.0
#define UNEVEN 4.0 /* a ratio of masses that iterating has trouble with */

enum {
    FEWEST_ITERATIONS = 20,
    MOST_ITERATIONS = 120,
    ROWS_TIMES_ITERATIONS = 60000, /* what a step can afford */
    MOST_EXACT_ROWS = 120,
};

static sky_solid *leader_of_bond(const sky_bond *bond)
{
    sky_solid *end = bond->ends[!sky_is_dynamic(bond->ends[0])];
    return sky_is_awake(end) ? sky_leader_of(end) : NULL;
}

static void join(sky_solid *a, sky_solid *b)
{
    if (sky_is_awake(a) && sky_is_awake(b))
        sky_join_islands(a, b);
}

/* Hangs each island's members, meetings and bonds on its leader, in their order. */
static void form_islands(sky_physics *physics)
{
    for (size_t i = 0; i < physics->meetings.count; i++)
        join(physics->meetings.items[i].a, physics->meetings.items[i].b);
    for (size_t i = 0; i < physics->bonds.count; i++)
        join(physics->bonds.items[i].ends[0], physics->bonds.items[i].ends[1]);
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        solid->errand.next = NULL;
        solid->errand.meetings = NULL;
        solid->errand.bonds = NULL;
    }
    for (size_t i = physics->awake.count; i-- > 0;) {
        sky_solid *solid = physics->awake.items[i], *leader = sky_leader_of(solid);
        if (solid != leader) {
            solid->errand.next = leader->errand.next;
            leader->errand.next = solid;
        }
    }
    for (size_t i = physics->meetings.count; i-- > 0;) {
        sky_meeting *meeting = &physics->meetings.items[i];
        sky_errand *island = &sky_leader_of(meeting->a)->errand;
        meeting->next = island->meetings;
        island->meetings = meeting;
    }
    for (size_t i = physics->bonds.count; i-- > 0;) {
        sky_bond *bond = &physics->bonds.items[i];
        sky_solid *leader = bond->joint ? leader_of_bond(bond) : NULL;
        if (leader) {
            bond->next = leader->errand.bonds;
            leader->errand.bonds = bond;
        }
    }
}

static double escape_speed(const sky_spot *spot, double dt, double mending)
{
    return spot->gap > 0 ? -spot->gap / dt : SKY_CLAMP((-spot->gap - SKY_SLOP) * mending, 0, FASTEST_PUSH);
}

/* The least speed at which the two must part at a spot. It is negative where there is a gap to close, but
 * closing the smallest would keep a stack rocking. */
static double parting_speed(const sky_meeting *meeting, const sky_spot *spot, double dt)
{
    const double speed = spot->gap > SKY_SLOP ? -spot->gap / dt : 0;
    if (meeting->restitution == 0)
        return speed;
    const double closing =
        dot(sub(sky_velocity_at(&meeting->b->mover, spot->at), sky_velocity_at(&meeting->a->mover, spot->at)),
            meeting->patch.normal);
    return closing > SLOWEST_BOUNCE && closing * dt > spot->gap
               ? SKY_MAX(speed, closing * meeting->restitution)
               : speed;
}

static bool add_meeting(sky_physics *physics, const sky_meeting *meeting, double dt, double mending)
{
    if (!sky_array_reserve(&physics->stops, physics->stops.count + SKY_PATCH_POINTS))
        return false;
    sky_mover *b = &meeting->b->mover;
    if (b->mass == 0 && is_zero(b->velocity) && is_zero(b->spin))
        b = NULL;
    for (const sky_spot *spot = meeting->patch.spots; spot < meeting->patch.spots + meeting->patch.count;
         spot++)
        physics->stops.items[physics->stops.count++] = (sky_stop){&meeting->a->mover,
                                                                  b,
                                                                  spot->at,
                                                                  meeting->patch.normal,
                                                                  parting_speed(meeting, spot, dt),
                                                                  meeting->friction,
                                                                  escape_speed(spot, dt, mending)};
    sky_recall_load(physics, meeting, physics->stops.items + physics->stops.count - meeting->patch.count, dt);
    return true;
}

static bool gather(sky_physics *physics, sky_solid *leader, double dt, double mending)
{
    physics->movers.count = physics->stops.count = physics->couplings.count = 0;
    for (sky_solid *solid = leader; solid; solid = solid->errand.next)
        if (!sky_array_push(&physics->movers, &solid->mover))
            return false;
    SKY_EACH(meeting, leader->errand.meetings)
        if (!add_meeting(physics, meeting, dt, mending))
            return false;
    SKY_EACH(bond, leader->errand.bonds) {
        if (!sky_array_reserve(&physics->stops, physics->stops.count + 2) ||
            !sky_array_reserve(&physics->couplings, physics->couplings.count + 1))
            return false;
        sky_add_joint(physics, bond, dt, mending);
    }
    return true;
}

static void constrain(sky_solid *solid)
{
    sky_mover *mover = &solid->mover;
    const unsigned unturning = sky_locked_axes(solid->body->lock_rotation);
    mover->velocity = at_most(sky_without_axes(mover->velocity, mover->locked_axes), SKY_TOP_SPEED);
    mover->spin = at_most(sky_without_axes(mover->spin, unturning), SKY_TOP_SPIN);
    mover->escape = at_most(mover->escape, 2 * FASTEST_PUSH);
    mover->escape_spin = at_most(sky_without_axes(mover->escape_spin, unturning), SKY_TOP_SPIN);
}

static void accelerate(sky_solid *solid, dvec gravity, double dt)
{
    const sky_rigid_body *body = solid->body;
    const sky_body_state *state = solid->errand.state;
    sky_mover *mover = &solid->mover;
    const dvec pull = along(times(gravity, body->gravity_scale), widen(state->force), 1 / mover->mass);
    mover->velocity = times(along(mover->velocity, pull, dt), fmax(1 - body->linear_damping * dt, 0));
    if (!is_zero(widen(state->torque)))
        mover->spin = along(mover->spin, sky_mover_spin_by(mover, widen(state->torque)), dt);
    mover->spin = times(mover->spin, fmax(1 - body->angular_damping * dt, 0));
    constrain(solid);
}

static bool is_uneven(const sky_problem *problem)
{
    double lightest = INFINITY, heaviest = 0;
    for (size_t i = 0; i < problem->mover_count; i++) {
        lightest = SKY_MIN(lightest, problem->movers[i]->mass);
        heaviest = SKY_MAX(heaviest, problem->movers[i]->mass);
    }
    return heaviest > UNEVEN * lightest;
}

/* An iteration passes a push on by about one body, so a stack needs more than a lone box, and gets them
 * unless the scene is busy. Joints and uneven masses need so many that a small island of them is solved
 * exactly. */
static bool run_solver(sky_physics *physics, sky_problem *problem, bool has_joints)
{
    const size_t rows = 3 * problem->stop_count + 6 * problem->coupling_count;
    const bool is_stiff = has_joints || is_uneven(problem);
    if (is_stiff && rows <= MOST_EXACT_ROWS && sky_solver_run(&physics->solver, problem))
        return true;
    const size_t wanted = is_stiff ? MOST_ITERATIONS : SKY_MIN(12 * problem->mover_count, MOST_ITERATIONS);
    const size_t rivals = is_stiff ? rows : physics->meetings.count * 3 * SKY_PATCH_POINTS;
    problem->iterations = (int)SKY_MAX(SKY_MIN(wanted, ROWS_TIMES_ITERATIONS / rivals), FEWEST_ITERATIONS);
    return has_joints ? sky_solver_run(&physics->solver, problem)
                      : sky_solve_contacts(physics, problem->iterations);
}

static void note_loads(sky_physics *physics, const sky_solid *leader, double dt)
{
    const sky_stop *stops = physics->stops.items;
    SKY_EACH(meeting, leader->errand.meetings) {
        sky_note_load(physics, meeting, stops, dt);
        stops += meeting->patch.count;
    }
}

/* An island that cannot be solved stands still. */
static void solve_island(sky_physics *physics, sky_solid *leader, double dt)
{
    const double mending = MENDING * physics->rules.settings.substeps;
    bool ok = gather(physics, leader, dt, mending);
    for (sky_solid *solid = leader; solid; solid = solid->errand.next)
        accelerate(solid, widen(physics->rules.settings.gravity), dt);
    leader->errand.is_held = leader->errand.meetings || leader->errand.bonds;
    sky_problem problem = {physics->movers.items,
                           physics->stops.items,
                           physics->couplings.items,
                           physics->movers.count,
                           physics->stops.count,
                           physics->couplings.count,
                           dt,
                           mending};
    if (ok && problem.stop_count + problem.coupling_count > 0)
        ok = run_solver(physics, &problem, leader->errand.bonds);
    if (ok && problem.iterations > 0 && !leader->errand.bonds)
        note_loads(physics, leader, dt);
    for (sky_solid *solid = leader; solid; solid = solid->errand.next) {
        if (!ok)
            solid->mover.velocity = solid->mover.spin = vec(0, 0, 0);
        constrain(solid);
    }
}

void sky_solve(sky_physics *physics, double dt)
{
    form_islands(physics);
    SKY_EACH_SOLID(solid, &physics->awake)
    if (solid->errand.leader == solid)
        solve_island(physics, solid, dt);
    sky_keep_loads(physics);
}
