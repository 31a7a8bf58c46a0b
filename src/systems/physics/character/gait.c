#include "systems/physics/character/gait.h"

static const float top_speed = 10000;
static const float shove_friction = 30;  /* m/s², against a velocity that was written on the ground */
static const float steering_time = 0.1f; /* in which `airControl` does its share */

static sky_vec3 tamed(sky_vec3 velocity)
{
    const float most = SKY_MAX(fabsf(velocity.x), SKY_MAX(fabsf(velocity.y), fabsf(velocity.z)));
    if (!sky_vec3_is_finite(velocity))
        return (sky_vec3){0};
    return most > top_speed ? sky_vec3_scale(velocity, top_speed / most) : velocity;
}

static sky_vec3 slowed(sky_vec3 velocity, float loss)
{
    const float speed = sky_vec3_length(velocity);
    return speed > loss ? sky_vec3_scale(velocity, 1 - loss / speed) : (sky_vec3){0};
}

static void set_course(sky_gait *gait, sky_vec3 course)
{
    gait->character.velocity.x = course.x;
    gait->character.velocity.z = course.z;
}

/* One that is held back goes on with the velocity that it has achieved. */
static void go_on_ground(sky_gait *gait, sky_vec3 shift, float seconds)
{
    sky_walker *walker = gait->walker;
    sky_pawn *pawn = &gait->pawn;
    const sky_vec3 from = pawn->center, course = sky_vec3_add(walker->wish, walker->shove);
    const sky_vec3 motion = sky_vec3_along(shift, course, seconds);
    const bool is_held_back = sky_pawn_walk(pawn, motion);
    sky_gait_touch(gait, from, sky_vec3_div(motion, seconds), seconds);

    walker->shove = slowed(walker->shove, shove_friction * seconds);
    const sky_vec3 achieved = sky_vec3_div(sky_level(sky_vec3_sub(pawn->center, from)), seconds);
    const bool goes_by_shift = sky_vec3_length(shift) > 0; /* which is no velocity, or it would count twice */
    gait->character.velocity =
        is_held_back && !goes_by_shift ? achieved : sky_vec3_add(walker->wish, walker->shove);
}

static void steer_in_air(sky_gait *gait, float seconds)
{
    const sky_character *character = &gait->character;
    const float share = 1 - (float)sky_pow(1 - character->air_control, seconds / steering_time);
    const sky_vec3 wish = gait->walker->wish;
    set_course(gait, share < 1 ? sky_vec3_lerp(sky_level(character->velocity), wish, share) : wish);
}

static void lose_speed_to_walls(sky_gait *gait)
{
    for (size_t i = 0; i < gait->pawn.bumps.count; i++) {
        const sky_vec3 normal = gait->pawn.bumps.items[i].normal;
        if (sky_pawn_can_stand(&gait->pawn, normal))
            continue;
        const sky_vec3 wall = sky_vec3_normalize(sky_level(normal));
        gait->character.velocity = sky_vec3_clip(gait->character.velocity, wall);
        gait->walker->drift = sky_vec3_clip(gait->walker->drift, wall);
    }
}

static void go_in_air(sky_gait *gait, sky_vec3 shift, float seconds)
{
    sky_pawn *pawn = &gait->pawn;
    sky_vec3 *velocity = &gait->character.velocity;
    const sky_vec3 from = pawn->center;
    const float pull = gait->character.gravity * seconds;
    sky_vec3 mean = sky_vec3_add(*velocity, sky_level(gait->walker->drift));
    mean.y -= pull / 2;

    if (sky_pawn_cross(pawn, sky_vec3_along(shift, sky_level(mean), seconds)))
        lose_speed_to_walls(gait);
    velocity->y = sky_pawn_climb(pawn, mean.y * seconds) ? 0 : SKY_MAX(velocity->y - pull, -top_speed);
    sky_pawn_look_around(pawn);
    if (velocity->y <= 0)
        sky_pawn_land(pawn, sky_vec3_add(gait->walker->wish, shift));
    sky_gait_touch(gait, from, mean, seconds);
    gait->walker->shove = (sky_vec3){0};
    if (pawn->is_grounded)
        velocity->y = 0;
}

/* Takes in what scripts and tools have done to it since its last move. Tells whether they set its course. */
static bool take_orders(sky_gait *gait)
{
    sky_walker *walker = gait->walker;
    sky_pawn *pawn = &gait->pawn;
    const sky_vec3 position = sky_entity_world_position(gait->entity);
    const bool was_moved = !sky_vec3_equal(position, walker->position);
    if (sky_vec3_distance(position, walker->position) > pawn->radius &&
        !(walker->is_grounded && gait->entity->parent)) {
        walker->is_grounded = false;
        walker->drift = walker->shove = (sky_vec3){0};
        walker->ground = 0;
    }

    /* One that is moved by its parent has had its ride. */
    if (walker->ground && !(was_moved && gait->entity->parent))
        sky_gait_ride(gait);

    sky_vec3 *velocity = &gait->character.velocity;
    *velocity = tamed(*velocity);
    const bool has_course = !sky_vec3_equal(sky_level(*velocity), sky_level(walker->velocity));
    if (has_course)
        walker->shove = sky_vec3_sub(sky_level(*velocity), walker->wish);
    if (velocity->y > 0 && walker->ground)
        velocity->y += SKY_MAX(walker->drift.y, 0);
    return has_course;
}

static void find_footing(sky_gait *gait)
{
    sky_pawn *pawn = &gait->pawn;
    const sky_walker *walker = gait->walker;
    const float feet = sky_vec3_add(walker->position, gait->character.offset).y - pawn->half_height;
    const float foothold = walker->ground_point.y - feet;
    sky_pawn_free(pawn);
    if (gait->character.velocity.y > 0)
        return;
    if (walker->is_grounded) {
        pawn->is_grounded = true;
        pawn->ground.point.y =
            pawn->center.y - pawn->half_height + SKY_MIN(SKY_MAX(foothold, 0), pawn->radius);
    } else {
        sky_pawn_land(pawn, walker->wish);
    }
}

static float yaw_after_turning(const sky_gait *gait)
{
    const sky_entity *entity = gait->entity;
    const float yaw = entity->transform.rotation.y + gait->turn;
    sky_vec3 heading = gait->walker->wish;
    sky_affine inverse;
    if (entity->parent && sky_affine_invert(sky_entity_world(entity->parent), &inverse))
        heading = sky_level(sky_affine_direction(&inverse, heading));
    if (!(sky_vec3_length(heading) > 1e-4f) || gait->character.turn_speed <= 0)
        return gait->turn == 0 ? entity->transform.rotation.y : sky_wrap_degrees(yaw);
    const float goal = sky_rotation_facing(heading).y, most = gait->character.turn_speed * gait->dt;
    const float needed = sky_wrap_degrees(goal - yaw);
    return fabsf(needed) <= most ? goal : sky_wrap_degrees(yaw + (needed > 0 ? most : -most));
}

/* Writes only what has changed, so that one at rest stays as it is to the bit. Outside a transaction neither
 * write can fail. */
static void write_back(sky_gait *gait, bool has_moved)
{
    sky_entity *entity = gait->entity;
    sky_error unused;
    sky_vec3 position = entity->transform.position;
    const sky_vec3 place = sky_vec3_sub(gait->pawn.center, gait->character.offset);
    sky_affine inverse;
    if (has_moved && !entity->parent)
        position = place;
    else if (has_moved && sky_affine_invert(sky_entity_world(entity->parent), &inverse))
        position = sky_affine_point(&inverse, place);
    const float yaw = yaw_after_turning(gait);
    if (has_moved || yaw != entity->transform.rotation.y) {
        sky_transform *transform = sky_entity_edit_transform(gait->scene, entity, &unused);
        transform->position = position;
        transform->rotation.y = yaw;
    }
    const sky_character *character = sky_entity_component(entity, &sky_character_def);
    if (!sky_vec3_equal(character->velocity, gait->character.velocity))
        *(sky_character *)sky_entity_edit_component(gait->scene, entity, &sky_character_def, &unused) =
            gait->character;
    gait->walker->position = sky_entity_world_position(entity);
    gait->walker->velocity = gait->character.velocity;
}

void sky_character_move(sky_physics *physics, sky_scene *scene, sky_entity *entity, sky_walker *walker,
                        float dt)
{
    const sky_character *character = sky_entity_component(entity, &sky_character_def);
    sky_gait gait = {scene, entity, *character, walker, sky_pawn_of(physics, entity, character), dt};
    const sky_vec3 start = gait.pawn.center;
    if (!sky_vec3_is_finite(start))
        return;
    walker->wish = tamed(walker->wish);
    const bool has_course = take_orders(&gait);
    find_footing(&gait);

    const int parts = SKY_MAX((int)ceilf(dt / SKY_TICK_SECONDS - 1e-3f), 1);
    const float seconds = dt / (float)parts;
    const sky_vec3 shift = sky_vec3_div(tamed(walker->shift), (float)parts);
    for (int i = 0; i < parts; i++) {
        if (gait.pawn.is_grounded) {
            go_on_ground(&gait, shift, seconds);
            continue;
        }
        if (walker->has_wish && !has_course)
            steer_in_air(&gait, seconds);
        go_in_air(&gait, shift, seconds);
    }

    const bool has_moved = !sky_vec3_equal(gait.pawn.center, start) && sky_vec3_is_finite(gait.pawn.center);
    write_back(&gait, has_moved);
    sky_gait_press(&gait, sky_vec3_distance(gait.pawn.center, start) > gait.pawn.skin);
    sky_gait_anchor(&gait);
}
