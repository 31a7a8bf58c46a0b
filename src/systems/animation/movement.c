#include "systems/animation/movement.h"

#include "systems/physics/character/character.h"

#define SMOOTHING_SECONDS 0.08f
#define FASTEST_WALK 100.0f /* meters a second; anything faster has jumped */
#define AT_REST 1e-3f
#define WALKING_OFF 0.5f /* meters a second */

sky_entity *sky_character_above(sky_entity *entity)
{
    while (entity && !sky_entity_component(entity, &sky_character_def))
        entity = entity->parent;
    return entity;
}

sky_entity *sky_character_or_self(sky_entity *entity)
{
    sky_entity *character = sky_character_above(entity);
    return character ? character : entity;
}

static float world_yaw(sky_entity *entity)
{
    const float yaw = entity->parent ? sky_yaw_toward(sky_vec3_negate(sky_entity_world(entity)->z))
                                     : entity->transform.rotation.y;
    return isfinite(yaw) ? yaw : 0;
}

static float eased(float value, float goal, float dt)
{
    value += (goal - value) * sky_easing(dt, SMOOTHING_SECONDS);
    return fabsf(value - goal) < AT_REST ? goal : value;
}

/* A character knows its own velocity, without that of the platform it rides. */
static void measure(sky_gait *gait, sky_entity *mover, bool is_first, float dt)
{
    const sky_character *character = sky_entity_component(mover, &sky_character_def);
    const sky_vec3 position = sky_entity_world_position(mover);
    const float yaw = world_yaw(mover);
    const sky_vec3 velocity =
        character ? character->velocity : sky_vec3_div(sky_vec3_sub(position, gait->position), dt);
    if (!is_first && sky_vec3_length(velocity) <= FASTEST_WALK) {
        gait->velocity = (sky_vec3){eased(gait->velocity.x, velocity.x, dt), velocity.y,
                                    eased(gait->velocity.z, velocity.z, dt)};
        gait->yaw_speed = eased(gait->yaw_speed, sky_wrap_degrees(yaw - gait->yaw) / SKY_MAX(dt, 1e-6f), dt);
    }
    if (sky_vec3_is_finite(position))
        gait->position = position;
    gait->yaw = yaw;
}

static void drive(sky_anim_player *player, int parameter, float value)
{
    if (parameter != SKY_NO_PARAMETER && !player->dials[parameter].is_set)
        player->dials[parameter].value =
            sky_anim_value(player->controller->parameters[parameter].type, value);
}

void sky_follow_movement(sky_sim *sim, const sky_rig *rig, sky_anim_player *player, float dt)
{
    const struct sky_anim_drive *driven = &player->controller->drive;
    sky_entity *character = sky_character_above(rig->entity);
    sky_gait *gait = &player->gait;
    measure(gait, character ? character : rig->entity, !player->has_ticked, dt);
    drive(player, driven->rise, gait->velocity.y);
    if (driven->grounded != SKY_NO_PARAMETER)
        drive(player, driven->grounded, !character || sky_character_is_grounded(sim, character));

    /* What the clips themselves cause would feed on itself. */
    if (!rig->animator->root_yaw)
        drive(player, driven->turn, gait->yaw_speed);
    if (rig->animator->root_motion && !rig->animator->in_place)
        return;
    drive(player, driven->speed, sky_vec3_length(sky_vec3_flat(gait->velocity)));
    if (driven->x != SKY_NO_PARAMETER || driven->y != SKY_NO_PARAMETER) {
        const sky_vec3 own = sky_quat_turn(sky_quat_about(SKY_UPWARD, -gait->yaw), gait->velocity);
        drive(player, driven->x, own.x);
        drive(player, driven->y, -own.z);
    }
}

/* Moving */

/* No transaction is open in a tick, so this cannot fail. */
static sky_transform *transform_of(sky_scene *scene, sky_entity *entity)
{
    sky_error unused;
    return sky_entity_edit_transform(scene, entity, &unused);
}

static void turn_by(sky_scene *scene, sky_entity *entity, float degrees)
{
    if (degrees != 0 && isfinite(degrees))
        transform_of(scene, entity)->rotation.y = sky_wrap_degrees(entity->transform.rotation.y + degrees);
}

static void shift_by(sky_scene *scene, sky_entity *entity, sky_vec3 way)
{
    sky_affine inverse = SKY_AFFINE_IDENTITY;
    if (entity->parent && !sky_affine_invert(sky_entity_world(entity->parent), &inverse))
        return;
    const sky_vec3 position = sky_vec3_add(entity->transform.position, sky_affine_direction(&inverse, way));
    if (sky_vec3_is_finite(position))
        transform_of(scene, entity)->position = position;
}

void sky_apply_travel(sky_sim *sim, const sky_rig *rig, sky_travel travel)
{
    sky_entity *character = sky_character_above(rig->entity);
    if (rig->animator->root_motion && !rig->animator->in_place && sky_vec3_length(travel.way) > 0) {
        const sky_vec3 way = sky_affine_direction(sky_entity_world(rig->wearer), travel.way);
        if (character)
            sky_character_shift(sim, character, way);
        else
            shift_by(sky_sim_scene(sim), rig->entity, way);
    }
    turn_by(sky_sim_scene(sim), character ? character : rig->entity, travel.yaw);
}

bool sky_turn_in_place(sky_scene *scene, const sky_rig *rig, sky_anim_player *player, float dt)
{
    sky_entity *turner = player->turner ? sky_scene_get(scene, player->turner) : NULL;
    const sky_character *character = turner ? sky_entity_component(turner, &sky_character_def) : NULL;
    if (!turner || (character && sky_vec3_length(sky_vec3_flat(character->velocity)) > WALKING_OFF)) {
        player->turner = 0;
        return false;
    }
    const float left = sky_wrap_degrees(player->turn_goal - world_yaw(turner));
    const float most = sky_character_ik_of(rig->entity)->turn_speed * dt;
    turn_by(scene, turner, SKY_CLAMP(left, -most, most));
    if (fabsf(left) <= most)
        player->turner = 0;
    return !player->turner;
}
