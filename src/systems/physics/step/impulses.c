/* The solver for islands that only touch: sequential impulses, which start from those of the step before.
 * ODE starts each step from nothing, and then a pile trembles for ever and a tall stack creeps until it
 * falls.
 */
#include "systems/physics/internal.h"

#define SETTLED 1e-5 /* meters a second: a round that changes no contact by more is the last */
#define PARTED 1e-4  /* the same for overlaps */

static inline dvec shift_by(const sky_mover *mover, dvec impulse)
{
    return stretch(impulse, mover->lightness);
}

/* What an impulse at a lever does to the velocity there. */
static dvec response_of(const sky_mover *mover, dvec lever, dvec impulse)
{
    return add(shift_by(mover, impulse), cross(sky_mover_spin_by(mover, cross(lever, impulse)), lever));
}

static dvec response_at(const sky_grip *grip, dvec impulse)
{
    return add(response_of(grip->a, grip->lever_a, impulse), response_of(grip->b, grip->lever_b, impulse));
}

/* The impulse for each meter a second. Where locks leave next to no way to give, there is no use in pushing.
 */
static double mass_for(double give, const sky_grip *grip)
{
    return give * SKY_MAX(grip->a->mass, grip->b->mass) > 1e-4 ? 1 / give : 0;
}

static sky_grip grip_of(const sky_stop *stop, sky_mover *ground)
{
    sky_grip grip = {stop->a, stop->b ? stop->b : ground, sub(stop->point, stop->a->center)};
    grip.lever_b = stop->b ? sub(stop->point, stop->b->center) : vec(0, 0, 0);
    grip.response = response_at(&grip, stop->normal);
    grip.push_mass = mass_for(dot(grip.response, stop->normal), &grip);

    /* One mass for all directions, the least that it can be, so that friction ends up against the slip. */
    const dvec u = across(stop->normal), v = cross(stop->normal, u), of_u = response_at(&grip, u);
    grip.slip_mass =
        mass_for(SKY_MAX(dot(of_u, u), dot(response_at(&grip, v), v)) + fabs(dot(of_u, v)), &grip);
    return grip;
}

static inline void kick(sky_mover *mover, dvec lever, dvec impulse)
{
    mover->velocity = add(mover->velocity, shift_by(mover, impulse));
    mover->spin = add(mover->spin, sky_mover_spin_by(mover, cross(lever, impulse)));
}

static inline void apply(const sky_grip *grip, dvec impulse)
{
    kick(grip->a, grip->lever_a, impulse);
    kick(grip->b, grip->lever_b, times(impulse, -1));
}

static inline dvec flat(dvec v, dvec normal)
{
    return along(v, normal, -dot(v, normal));
}

static inline dvec within(dvec v, double most)
{
    const double square = dot(v, v);
    return square > most * most ? times(v, most / sqrt(square)) : v;
}

static void resume(sky_grip *grip, const sky_stop *stop)
{
    grip->push = grip->push_mass > 0 ? SKY_MAX(dot(stop->impulse, stop->normal), 0) : 0;
    grip->drag = within(flat(stop->impulse, stop->normal), stop->friction * grip->push);
    apply(grip, along(grip->drag, stop->normal, grip->push));
}

/* Tells whether that made a difference. */
static bool improve(sky_grip *grip, const sky_stop *stop)
{
    const dvec parting = sub(add(grip->a->velocity, cross(grip->a->spin, grip->lever_a)),
                             add(grip->b->velocity, cross(grip->b->spin, grip->lever_b)));
    const double wanted = (stop->speed - dot(parting, stop->normal)) * grip->push_mass;
    const double more = SKY_MAX(wanted, -grip->push);
    if (more == 0 && grip->push == 0)
        return false;
    grip->push += more;
    const dvec slip = flat(along(parting, grip->response, more), stop->normal);
    const dvec drag = within(along(grip->drag, slip, -grip->slip_mass), stop->friction * grip->push);
    const dvec change = along(sub(drag, grip->drag), stop->normal, more);
    grip->drag = drag;
    apply(grip, change);
    const double trifle = SETTLED * SKY_MIN(grip->push_mass, grip->a->mass);
    return dot(change, change) > trifle * trifle;
}

static void nudge(sky_mover *mover, dvec lever, dvec impulse)
{
    mover->escape = add(mover->escape, shift_by(mover, impulse));
    mover->escape_spin = add(mover->escape_spin, sky_mover_spin_by(mover, cross(lever, impulse)));
}

/* As `improve`, for overlaps. Undoing those with real impulses would feed each wobble. */
static bool part(sky_grip *grip, const sky_stop *stop)
{
    const dvec parting = sub(add(grip->a->escape, cross(grip->a->escape_spin, grip->lever_a)),
                             add(grip->b->escape, cross(grip->b->escape_spin, grip->lever_b)));
    const double more = SKY_MAX((stop->escape - dot(parting, stop->normal)) * grip->push_mass, -grip->shove);
    if (fabs(more) <= PARTED * grip->push_mass)
        return false;
    grip->shove += more;
    nudge(grip->a, grip->lever_a, times(stop->normal, more));
    nudge(grip->b, grip->lever_b, times(stop->normal, -more));
    return true;
}

/* There and back, so that neither end of a stack is favored. */
static inline void iterate(sky_physics *physics, int rounds, bool (*work)(sky_grip *, const sky_stop *))
{
    const size_t count = physics->stops.count;
    bool has_changed = true;
    for (int round = 0; has_changed && round < rounds; round++) {
        has_changed = false;
        for (size_t i = 0; i < count; i++) {
            const size_t at = round % 2 ? count - 1 - i : i;
            has_changed |= work(&physics->grips.items[at], &physics->stops.items[at]);
        }
    }
}

bool sky_solve_contacts(sky_physics *physics, int iterations)
{
    const size_t count = physics->stops.count;
    if (!sky_array_reserve(&physics->grips, count))
        return false;
    sky_stop *stops = physics->stops.items;
    sky_grip *grips = physics->grips.items;
    sky_mover ground = {0};
    for (size_t i = 0; i < count; i++) {
        grips[i] = grip_of(&stops[i], &ground);
        resume(&grips[i], &stops[i]);
    }
    iterate(physics, iterations, improve);
    iterate(physics, iterations / 4, part);
    for (size_t i = 0; i < count; i++)
        stops[i].impulse = along(grips[i].drag, stops[i].normal, grips[i].push);
    return true;
}
