/* Riding on what moves. The ground's own transform tells, so anything that has a collider can be a platform.
 */
#include "systems/physics/character/gait.h"

static const float fastest_platform = 100; /* in m/s; one that goes further in a tick was teleported */
static const float slightest_speed = 0.005f;
static const float slightest_turn = 1e-3f; /* in degrees; less is rounding */

void sky_gait_ride(sky_gait *gait)
{
    sky_walker *walker = gait->walker;
    sky_entity *ground = sky_scene_get(gait->scene, walker->ground);
    walker->drift = (sky_vec3){0};
    if (!ground || !ground->active)
        return;
    const sky_affine *world = sky_entity_world(ground);
    const sky_vec3 motion = sky_vec3_sub(sky_affine_point(world, walker->anchor), walker->anchor_place);
    const sky_vec3 facing = sky_affine_direction(world, walker->ground_facing);
    if (!(sky_vec3_length(motion) <= fastest_platform * SKY_MAX(gait->dt, SKY_TICK_SECONDS)))
        return;

    /* A dynamic body trembles until it falls asleep, and would never do so under one that trembled along. */
    const sky_entity *owner = sky_collider_owner(ground);
    const sky_rigid_body *body = owner ? sky_entity_component(owner, &sky_body_def) : NULL;
    if (body && body->motion == SKY_MOTION_DYNAMIC && sky_vec3_length(motion) < slightest_speed * gait->dt)
        return;
    sky_pawn_slide(&gait->pawn, motion, owner ? owner->id : ground->id);
    walker->drift = sky_vec3_div(motion, gait->dt);
    const float turn = facing.z == 0 ? 0 : (float)sky_degrees(sky_atan2(-facing.z, facing.x));
    if (fabsf(turn) > slightest_turn)
        gait->turn = turn;
}

void sky_gait_anchor(sky_gait *gait)
{
    sky_walker *walker = gait->walker;
    const sky_pawn *pawn = &gait->pawn;
    walker->is_grounded = pawn->is_grounded;
    walker->ground = 0;
    if (!pawn->is_grounded)
        return;
    walker->ground_point = pawn->ground.point;
    const sky_affine *world = sky_entity_world(pawn->ground.collider);
    sky_affine inverse;
    if (!sky_affine_invert(world, &inverse))
        return;
    walker->ground = pawn->ground.collider->id;
    walker->anchor = sky_affine_point(&inverse, sky_vec3_along(pawn->center, SKY_UP, -pawn->half_height));
    walker->anchor_place = sky_affine_point(world, walker->anchor);
    walker->ground_facing = sky_affine_direction(&inverse, (sky_vec3){1, 0, 0});
}
