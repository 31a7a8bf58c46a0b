/* Keeps fast bodies from sinking into things, or passing through. A body that would is stopped just inside,
 * with its velocity as it is, and the next step finds the contact. */
#include "systems/physics/internal.h"

#define BITE 0.005 /* how far inside. What it only slides over, it is not in as deep */

enum { CROWD = 512 };

typedef struct sweep {
    sky_physics *physics;
    const sky_solid_part *part, *other;
    sky_convex shrunk, core;
    dvec motion;     /* as the other sees it */
    double harmless; /* a depth that the next step's contact can cope with */

    /* The first impact of the solid so far */
    sky_impact impact;
    sky_solid *obstacle;
} sweep;

static dvec travel_of(const sky_solid *solid, double dt)
{
    return sky_is_awake(solid) ? times(solid->mover.velocity, dt) : vec(0, 0, 0);
}

static bool sinks_into(const sweep *s, const sky_convex *moving, const sky_convex *shape, sky_impact *impact)
{
    return sky_convex_cast(moving, s->motion, shape, s->impact.time, false, impact) &&
           (1 - impact->time) * -dot(s->motion, impact->gap.normal) > s->harmless;
}

/* What is near enough for a contact is the solver's business: a box that topples turns away from its path.
 * But a glancing blow can ask for more spin than a body may have, so its core is stopped even then. */
static bool sweep_shape(void *context, const sky_convex *shape)
{
    sweep *s = context;
    sky_impact impact;
    sky_gap unused;
    if (!sky_spend_work(s->physics, 1))
        return false;
    if (sinks_into(s, &s->shrunk, shape, &impact) &&
        (!sky_convex_gap(&s->part->form.convex, shape, SKY_CONTACT_REACH, &unused) ||
         sinks_into(s, &s->core, shape, &impact))) {
        s->impact = impact;
        s->obstacle = s->other->solid;
    }
    return true;
}

static sky_beam find_on_path(sky_physics *physics, const sky_solid_part *part, dvec travel,
                             double others_travel)
{
    const sky_beam beam = {part->span, travel, 1};
    physics->near.count = 0;
    sky_find_neighbors(physics, &physics->solids.fixed, part, &beam, SIZE_MAX);
    if (part->solid->body->ccd &&
        !sky_find_neighbors(physics, &physics->solids.dynamic, part,
                            &(sky_beam){span_grown(part->span, others_travel), travel, 1}, CROWD))
        sky_find_neighbors(physics, &physics->solids.dynamic, part, &beam, CROWD);
    return beam;
}

static void sweep_part(sweep *s, double dt, double fastest)
{
    sky_physics *physics = s->physics;
    const dvec half = span_half(s->part->span), travel = travel_of(s->part->solid, dt);
    s->shrunk = sky_convex_shrunk(&s->part->form.convex, BITE);
    s->core = sky_convex_shrunk(&s->part->form.convex, INFINITY);
    s->harmless = SKY_MIN(SKY_MIN(SKY_MIN(half.x, half.y), half.z) / 4, SKY_CONTACT_REACH);
    const sky_beam beam = find_on_path(physics, s->part, travel, fastest);
    for (size_t i = 0; i < physics->near.count; i++) {
        s->other = physics->near.items[i];
        s->motion = sub(travel, travel_of(s->other->solid, dt));
        if (!s->other->is_trigger)
            sky_form_search(&s->other->form, &beam, sweep_shape, s);
    }
}

static void sweep_solid(sky_physics *physics, sky_solid *solid, double dt, double fastest)
{
    sweep s = {physics, .impact.time = 1};
    for (s.part = solid->parts; s.part; s.part = s.part->next)
        if (!s.part->is_trigger)
            sweep_part(&s, dt, fastest);
    if (!s.obstacle || s.impact.time >= solid->errand.share)
        return;
    solid->errand.share = s.impact.time;
    if (sky_is_awake(s.obstacle))
        s.obstacle->errand.share = SKY_MIN(s.obstacle->errand.share, s.impact.time);

    /* It has not fallen for the whole step, and would bounce higher each time if it kept that speed. */
    const dvec normal = s.impact.gap.normal;
    const double pull = dot(widen(physics->rules.settings.gravity), normal) * solid->body->gravity_scale;
    solid->errand.refund = times(normal, -SKY_MIN(pull, 0) * (1 - s.impact.time) * dt);
}

/* Triggers */

static bool pass_shape(void *context, const sky_convex *shape)
{
    const sweep *s = context;
    sky_impact impact;
    if (!sky_spend_work(s->physics, 1))
        return false;
    if (!sky_convex_cast(&s->part->form.convex, s->motion, shape, 1, false, &impact))
        return true;
    sky_note_touch(s->physics, s->part->solid, s->other->solid, true, impact.gap.point, impact.gap.normal);
    return false;
}

static void pass_triggers(sky_physics *physics, const sky_solid *solid, double dt)
{
    sweep s = {physics, .motion = times(travel_of(solid, dt), solid->errand.share)};
    for (s.part = solid->parts; s.part; s.part = s.part->next) {
        const sky_beam beam = find_on_path(physics, s.part, s.motion, 0);
        for (size_t i = 0; i < physics->near.count; i++) {
            s.other = physics->near.items[i];
            if (s.part->is_trigger || s.other->is_trigger)
                sky_form_search(&s.other->form, &beam, pass_shape, &s);
        }
    }
}

static bool is_fast(const sky_solid *solid, double dt)
{
    return length(solid->mover.velocity) * dt > (solid->body->ccd ? 1 : 2) * SKY_CONTACT_REACH;
}

/* Without `ccd`, a body is swept only against what is fixed, and only if that cannot tear it from a joint. */
void sky_sweep(sky_physics *physics, double dt)
{
    double fastest = 0;
    SKY_EACH_SOLID(solid, &physics->awake)
    {
        solid->errand.share = 1;
        solid->errand.refund = vec(0, 0, 0);
        if (solid->body->ccd)
            fastest = SKY_MAX(fastest, length(solid->mover.velocity) * dt);
    }
    SKY_EACH_SOLID(solid, &physics->awake)
    if (is_fast(solid, dt) && (solid->body->ccd || !solid->errand.is_jointed))
        sweep_solid(physics, solid, dt, fastest);
    SKY_EACH_SOLID(solid, &physics->awake)
    if (solid->body->ccd && is_fast(solid, dt))
        pass_triggers(physics, solid, dt);
}
