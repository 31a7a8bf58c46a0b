/* What a character does to the things that it touches. */
#include "systems/physics/character/gait.h"

/* Times a body's own mass. More would press a light one into the floor. */
static const float heaviest_load = 4;

/* After so many seconds of standing still on a body that does not sink, it lets that body fall asleep. */
static const float patience = 0.5f;

static float mass_of(const sky_entity *entity)
{
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    return body ? body->mass : 0;
}

static float speed_along(const sky_gait *gait, sky_entity *entity, sky_vec3 point, sky_vec3 direction)
{
    return sky_vec3_dot(sky_physics_velocity_at(gait->pawn.physics, entity, point, gait->dt), direction);
}

/* Brings the body up to the character's speed, as far as its strength goes. It pushes level with the body's
 * middle, so that a crate slides and a door swings. */
static void push(const sky_gait *gait, const sky_physics_hit *hit, sky_vec3 velocity, float seconds)
{
    sky_physics *physics = gait->pawn.physics;
    const sky_vec3 direction = sky_vec3_normalize(sky_vec3_negate(sky_level(hit->normal)));
    const sky_vec3 point = {hit->point.x, sky_entity_world_position(hit->entity).y, hit->point.z};
    const float before = speed_along(gait, hit->entity, point, direction);
    const float lacking = sky_vec3_dot(velocity, direction) - before,
                most = gait->character.push_strength * seconds;

    /* How readily it gives at that point shows in a first, small push. */
    const float first = SKY_MIN(most, 0.1f * mass_of(hit->entity) * lacking);
    if (!(first > 0))
        return;
    sky_physics_impulse(physics, hit->entity, sky_vec3_scale(direction, first), &point);
    const float gained = speed_along(gait, hit->entity, point, direction) - before;
    if (gained > 0 && gained < lacking)
        sky_physics_impulse(physics, hit->entity,
                            sky_vec3_scale(direction, SKY_MIN(first * lacking / gained, most) - first),
                            &point);
}

static void note(const sky_gait *gait, const sky_physics_hit *hit, sky_vec3 velocity)
{
    const float closing =
        speed_along(gait, hit->entity, hit->point, hit->normal) - sky_vec3_dot(velocity, hit->normal);
    const float speed = SKY_MAX(closing, 0);
    const sky_touch touch = {.a = gait->entity->id,
                             .b = hit->entity->id,
                             .is_trigger = hit->is_trigger,
                             .point = hit->point,
                             .normal = hit->normal,
                             .speed = speed,
                             .impulse = speed * gait->character.mass};
    sky_physics_note_touch(gait->pawn.physics, &touch);
}

/* The step sees only where it ends up, and so would miss a thin trigger. */
static void note_triggers_passed(const sky_gait *gait, sky_vec3 from, sky_vec3 velocity)
{
    const sky_physics_hits passed = sky_pawn_triggers_passed(&gait->pawn, from);
    for (size_t i = 0; i < passed.count; i++) {
        if (passed.items[i].is_trigger && passed.items[i].distance > 0)
            note(gait, &passed.items[i], velocity);
    }
}

static bool was_pushed(const sky_bumps *bumps, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (bumps->items[i].entity == bumps->items[index].entity)
            return true;
    }
    return false;
}

void sky_gait_touch(sky_gait *gait, sky_vec3 from, sky_vec3 velocity, float seconds)
{
    sky_pawn *pawn = &gait->pawn;
    for (size_t i = 0; i < pawn->bumps.count; i++)
        note(gait, &pawn->bumps.items[i], velocity);
    for (size_t i = 0; i < pawn->near.count; i++)
        note(gait, &pawn->near.items[i], velocity);
    if (sky_vec3_distance(from, pawn->center) * gait->dt > pawn->radius * seconds)
        note_triggers_passed(gait, from, velocity);

    for (size_t i = 0; i < pawn->bumps.count; i++) {
        const sky_physics_hit *hit = &pawn->bumps.items[i];
        const bool is_underfoot = pawn->is_grounded && pawn->ground.entity == hit->entity;
        if (hit->motion == SKY_MOTION_DYNAMIC && !is_underfoot && !was_pushed(&pawn->bumps, i))
            push(gait, hit, velocity, seconds);
    }
    pawn->bumps.count = 0;
}

void sky_gait_press(sky_gait *gait, bool has_moved)
{
    const sky_physics_hit *ground = &gait->pawn.ground;
    sky_walker *walker = gait->walker;
    if (!gait->pawn.is_grounded || ground->motion != SKY_MOTION_DYNAMIC) {
        walker->stillness = 0;
        return;
    }
    const bool sinks = speed_along(gait, ground->entity, ground->point, SKY_UP) < -0.05f;
    walker->stillness = has_moved || sinks ? 0 : SKY_MIN(walker->stillness + gait->dt, patience);
    if (walker->stillness >= patience)
        return;
    const sky_entity *holder = sky_physics_settings_holder(gait->scene);
    const sky_physics_settings *world =
        holder ? sky_entity_component(holder, &sky_physics_settings_def) : sky_physics_settings_def.defaults;
    const float load = SKY_MIN(gait->character.mass, heaviest_load * mass_of(ground->entity));
    sky_physics_impulse(gait->pawn.physics, ground->entity,
                        (sky_vec3){0, SKY_MIN(world->gravity.y, 0) * load * gait->dt, 0}, &ground->point);
}
