#include "systems/physics/world/solids.h"

#define STOUTNESS 5e-4 /* of the moments' sum, added to each so that a needle cannot spin wildly */
#define UNTURNABLE 1e9 /* times that sum, for a locked axis */

dvec sky_without_axes(dvec v, unsigned axes)
{
    return vec(axes & 1 ? 0 : v.x, axes & 2 ? 0 : v.y, axes & 4 ? 0 : v.z);
}

/* Triggers weigh nothing, unless they are all that there is. */
static sky_bulk bulk_of(const sky_solid *solid, dvec origin)
{
    sky_bulk bulk = {0};
    for (int pass = 0; pass < 2 && bulk.volume == 0; pass++)
        SKY_EACH(part, solid->parts)
            if (part->is_trigger == pass)
                sky_convex_add_bulk(&part->form.convex, origin, &bulk);
    return bulk;
}

static void invert(sky_mover *mover)
{
    const dvec *rows = mover->inertia;
    const double scale = 1 / dot(rows[0], cross(rows[1], rows[2]));
    for (int i = 0; i < 3; i++)
        mover->nimbleness[i] = times(cross(rows[(i + 1) % 3], rows[(i + 2) % 3]), scale);
    mover->lightness = sky_without_axes(times(vec(1, 1, 1), 1 / mover->mass), mover->locked_axes);
}

void sky_solid_weigh(sky_solid *solid)
{
    const sky_rigid_body *body = solid->body;
    const unsigned unmoving = sky_locked_axes(body->lock_position),
                   unturning = sky_locked_axes(body->lock_rotation);
    const dvec origin = solid->parts ? solid->parts->form.convex.frame.origin : solid->frame.origin;
    sky_bulk bulk = bulk_of(solid, origin);
    if (!(bulk.volume > 0))
        bulk = (sky_bulk){1, .second = {vec(0.1, 0, 0), vec(0, 0.1, 0), vec(0, 0, 0.1)}};
    const dvec center = times(bulk.first, 1 / bulk.volume);
    bulk_add_square(&bulk, center, center, -bulk.volume);

    sky_mover *mover = &solid->mover;
    *mover = (sky_mover){
        add(origin, center),
        sky_without_axes(at_most(widen(body->velocity), SKY_TOP_SPEED), unmoving),
        sky_without_axes(at_most(times(widen(body->angular_velocity), sky_radians(1)), SKY_TOP_SPIN),
                         unturning),
        body->mass,
        .locked_axes = unmoving,
    };
    const double density = body->mass / bulk.volume;
    const double sum = SKY_MAX((bulk.second[0].x + bulk.second[1].y + bulk.second[2].z) * density, 1e-12);
    for (int i = 0; i < 3; i++) {
        const bool is_locked = unturning >> i & 1;
        mover->inertia[i] = sky_without_axes(times(bulk.second[i], -density), is_locked ? 7 : unturning);
        mover->inertia[i].at[i] += sum * (is_locked ? UNTURNABLE : 1 + 2 * STOUTNESS);
    }
    invert(mover);
}
