#include "systems/animation/poise.h"

#include "scene/link.h"
#include "systems/animation/movement.h"
#include "systems/animation/solvers.h"
#include "systems/physics/character/character.h"
#include "systems/physics/query.h"

#define WEIGHT_A_SECOND 5.0f
#define GAZE_SECONDS 0.08f
#define FOOT_SECONDS 0.05f
#define STEEPEST 0.5f /* the least y of a normal that a foot lies flat on */

/* Aiming */

static sky_entity *target_of(const sky_rig *rig, const sky_link *link)
{
    sky_entity *target = link->id || link->name ? sky_link_target(rig->scene, rig->entity, link) : NULL;
    return target && target->active && sky_vec3_is_finite(sky_entity_world_position(target)) ? target : NULL;
}

/* A figure is looked in the face, and not at its feet. */
static sky_vec3 sight_of(const sky_rig *rig, sky_entity *target)
{
    sky_rig other;
    sky_error unused;
    sky_entity *figure =
        sky_entity_component(target, &sky_animator_def) || sky_entity_component(target, &sky_character_def)
            ? sky_animator_within(target, &unused)
            : NULL;
    if (!figure || !sky_rig_open(&other, rig->scene, figure, NULL, &unused) ||
        other.body.anatomy->bones[SKY_HEAD] == SKY_NO_BONE)
        return sky_entity_world_position(target);
    return sky_affine_point(sky_entity_world(other.wearer),
                            sky_rest_position(other.body.skeleton, other.body.anatomy->bones[SKY_HEAD]));
}

static void fade_pull(sky_pull *pull, float goal, float dt)
{
    const float most = WEIGHT_A_SECOND * dt;
    pull->weight =
        fabsf(goal - pull->weight) <= most ? goal : pull->weight + (goal > pull->weight ? most : -most);
}

void sky_poise_aim(const sky_rig *rig, sky_poise *poise, float dt)
{
    sky_entity *seen = target_of(rig, &rig->animator->look_at);
    const sky_vec3 sight = seen ? sight_of(rig, seen) : poise->gaze.point;
    if (seen && sky_vec3_is_finite(sight))
        poise->gaze.point = poise->gaze.weight > 0 && isfinite(dt)
                                ? sky_vec3_lerp(poise->gaze.point, sight, sky_easing(dt, GAZE_SECONDS))
                                : sight;
    fade_pull(&poise->gaze, seen ? rig->animator->look_weight : 0, dt);

    const sky_character_ik *limbs = sky_character_ik_of(rig->entity);
    for (int side = 0; side < SKY_BODY_SIDES; side++) {
        sky_entity *held = target_of(rig, &limbs->hands[side]);
        if (held)
            poise->hands[side].point = sky_entity_world_position(held);
        fade_pull(&poise->hands[side], held ? limbs->hand_weights[side] : 0, dt);
    }
}

/* Feet. The clips take the ground to be at the wearer's origin, and level. */

static sky_footing feel(sky_sim *sim, const sky_rig *rig, const sky_affine *inverse, sky_vec3 foot)
{
    const sky_character_ik *limbs = sky_character_ik_of(rig->entity);
    const sky_affine *world = sky_entity_world(rig->wearer);
    const sky_entity *owner = sky_collider_owner(rig->entity);
    const sky_id own[] = {rig->entity->id, rig->wearer->id, sky_character_or_self(rig->entity)->id,
                          owner ? owner->id : 0};
    const sky_vec3 level = sky_affine_point(world, sky_vec3_flat(foot));
    const sky_feeler ray = {sky_vec3_add(level, sky_vec3_scale(SKY_UPWARD, limbs->step_height))};
    sky_physics_hit hit;
    if (!sky_physics_cast(sky_physics_of(sim), &ray, sky_vec3_negate(SKY_UPWARD), 2 * limbs->step_height,
                          &(sky_query_filter){.excluded = own, .excluded_count = SKY_COUNT(own)}, &hit) ||
        hit.distance <= 0 || sky_entity_component(hit.entity, &sky_character_def))
        return (sky_footing){0};
    const sky_vec3 normal = sky_vec3_normalize(sky_affine_direction(inverse, hit.face_normal));
    return (sky_footing){
        sky_vec3_scale(sky_vec3_sub(normal, SKY_UPWARD), normal.y >= STEEPEST ? limbs->feet_weight : 0),
        sky_affine_point(inverse, hit.point).y * limbs->feet_weight};
}

static void ease_footing(sky_footing *footing, sky_footing goal, float share)
{
    const sky_footing next = {sky_vec3_lerp(footing->tilt, goal.tilt, share),
                              footing->lift + (goal.lift - footing->lift) * share};
    const float left = sky_vec3_distance(next.tilt, goal.tilt) + fabsf(next.lift - goal.lift);
    *footing = !isfinite(left) ? (sky_footing){0} : left < 1e-4f ? goal : next;
}

void sky_poise_feel(sky_sim *sim, const sky_rig *rig, sky_anim_player *player, float dt)
{
    const sky_entity *character = sky_character_above(rig->entity);
    sky_affine inverse;
    sky_bone_pose pose[SKY_MAX_BONES];
    const bool stands = sky_character_ik_of(rig->entity)->feet && rig->body.skeleton &&
                        (!character || sky_character_is_grounded(sim, character)) &&
                        sky_affine_invert(sky_entity_world(rig->wearer), &inverse);
    if (stands)
        sky_mix_layers(rig, player, 0, pose);
    for (int side = 0; side < SKY_BODY_SIDES; side++) {
        const int foot = stands ? rig->body.anatomy->bones[SKY_FOOT + side] : SKY_NO_BONE;
        const sky_footing goal =
            foot == SKY_NO_BONE
                ? (sky_footing){0}
                : feel(sim, rig, &inverse, sky_pose_place_one(rig->body.skeleton, pose, foot).origin);
        ease_footing(&player->poise.feet[side], goal, isfinite(dt) ? sky_easing(dt, FOOT_SECONDS) : 1);
    }
}

/* Posing */

typedef struct posing {
    const sky_rig *rig;
    const sky_anatomy *anatomy;
    sky_posture posture;
    sky_affine inverse; /* from the world to the wearer */
} posing;

static sky_poise poise_at(const sky_anim_player *player, float lag)
{
    sky_poise poise = player->poise;
    const sky_poise *before = &player->poise_before;
    if (before->gaze.weight > 0)
        poise.gaze.point = sky_vec3_lerp(poise.gaze.point, before->gaze.point, lag);
    poise.gaze.weight += (before->gaze.weight - poise.gaze.weight) * lag;
    for (int side = 0; side < SKY_BODY_SIDES; side++) {
        poise.hands[side].weight += (before->hands[side].weight - poise.hands[side].weight) * lag;
        ease_footing(&poise.feet[side], before->feet[side], lag);
    }
    return poise;
}

static void turn_to(const posing *p, int bone, sky_quat rotation, float weight)
{
    const sky_quat turn =
        sky_quat_multiply(rotation, sky_quat_inverse(sky_posture_rotation(p->posture, bone)));
    sky_posture_turn(p->posture, bone, sky_quat_part(turn, weight));
}

/* Knees bend forward and elbows back. */
static void reach(const posing *p, sky_limb limb, sky_vec3 goal, sky_vec3 pole, float weight)
{
    const bool is_leg =
        limb.end == p->anatomy->bones[SKY_FOOT] || limb.end == p->anatomy->bones[SKY_FOOT + SKY_RIGHT_SIDE];
    sky_bone_pose *upper = &p->posture.joints[limb.upper], *lower = &p->posture.joints[limb.lower];
    const sky_quat upper_was = upper->rotation, lower_was = lower->rotation;
    sky_solve_limb(p->posture, limb, goal, pole,
                   sky_vec3_scale(sky_anatomy_forward(p->anatomy), is_leg ? 1 : -1));
    upper->rotation = sky_rotation_blend(upper_was, upper->rotation, weight);
    lower->rotation = sky_rotation_blend(lower_was, lower->rotation, weight);
}

/* The hips sink as far as the lower foot has to. */
static void plant_feet(const posing *p, const sky_footing *feet)
{
    sky_limb legs[SKY_BODY_SIDES];
    sky_affine places[SKY_BODY_SIDES];
    float change = 0;
    for (int side = 0; side < SKY_BODY_SIDES; side++)
        change += fabsf(feet[side].lift) + sky_vec3_length(feet[side].tilt);
    for (int side = 0; side < SKY_BODY_SIDES; side++) {
        if (change == 0 || !sky_limb_ending_in(p->posture.skeleton, p->anatomy,
                                               p->anatomy->bones[SKY_FOOT + side], &legs[side]))
            return;
        places[side] = sky_posture_place(p->posture, legs[side].end);
    }
    sky_posture_shift(
        p->posture, p->anatomy->bones[SKY_HIPS],
        sky_vec3_scale(SKY_UPWARD, SKY_MIN(feet[SKY_LEFT_SIDE].lift, feet[SKY_RIGHT_SIDE].lift)));
    for (int side = 0; side < SKY_BODY_SIDES; side++) {
        const sky_quat tilt = sky_quat_between(SKY_UPWARD, sky_vec3_add(SKY_UPWARD, feet[side].tilt));
        reach(p, legs[side], sky_vec3_add(places[side].origin, sky_vec3_scale(SKY_UPWARD, feet[side].lift)),
              (sky_vec3){0, 0, 0}, 1);
        turn_to(p, legs[side].end, sky_quat_multiply(tilt, sky_affine_rotation(&places[side])), 1);
    }
}

/* A hand goes to where its target is in this very frame, so that it does not slip. The elbow hangs down, back
 * and out. */
static void place_hand(const posing *p, int side, sky_pull pull)
{
    sky_limb arm;
    if (!(pull.weight > 0) ||
        !sky_limb_ending_in(p->posture.skeleton, p->anatomy, p->anatomy->bones[SKY_HAND + side], &arm))
        return;
    sky_entity *held = target_of(p->rig, &sky_character_ik_of(p->rig->entity)->hands[side]);
    const sky_vec3 pole = sky_quat_turn(sky_quat_about(SKY_UPWARD, p->anatomy->facing),
                                        (sky_vec3){side == SKY_LEFT_SIDE ? -0.5f : 0.5f, -1, 0.6f});
    reach(p, arm, sky_affine_point(&p->inverse, held ? sky_entity_world_position(held) : pull.point), pole,
          SKY_MIN(pull.weight, 1));
}

static void reach_for_goal(const posing *p, sky_entity *goal)
{
    const sky_ik *ik = sky_entity_component(goal, &sky_ik_def);
    sky_limb limb;
    sky_error unused; /* a tick reports it */
    if (!goal->active || !(ik->weight > 0) ||
        sky_linked_animator(p->rig->scene, goal, &ik->character, &unused) != p->rig->entity ||
        !sky_rig_limb(p->rig, sky_string_str(ik->bone), &limb, &unused))
        return;
    const sky_affine place = sky_affine_multiply(&p->inverse, sky_entity_world(goal));
    const sky_vec3 pole =
        sky_affine_direction(&p->inverse, sky_affine_direction(sky_entity_world(p->rig->entity), ik->pole));
    reach(p, limb, place.origin, sky_vec3_normalize(pole), ik->weight);
    if (ik->matches_rotation)
        turn_to(p, limb.end, sky_affine_rotation(&place), ik->weight);
}

void sky_pose_of(const sky_rig *rig, const sky_anim_player *player, float lag, sky_bone_pose *pose)
{
    posing p = {rig, rig->body.anatomy, {rig->body.skeleton, pose}};
    sky_mix_layers(rig, player, lag, pose);
    if (!sky_affine_invert(sky_entity_world(rig->wearer), &p.inverse))
        return;
    const sky_poise poise = lag > 0 ? poise_at(player, lag) : player->poise;
    plant_feet(&p, poise.feet);
    if (poise.gaze.weight > 0)
        sky_solve_gaze(p.posture, p.anatomy, sky_affine_point(&p.inverse, poise.gaze.point),
                       SKY_MIN(poise.gaze.weight, 1), rig->animator->look_limit);
    for (int side = 0; side < SKY_BODY_SIDES; side++)
        place_hand(&p, side, poise.hands[side]);

    /* The list is an index, whose upkeep changes nothing in the scene. */
    const sky_entity_list goals = sky_scene_with_component((sky_scene *)rig->scene, &sky_ik_def);
    for (size_t i = 0; i < goals.count; i++)
        reach_for_goal(&p, goals.items[i]);
}

/* Faults */

static bool require_part(const sky_rig *rig, int part, sky_error *err)
{
    if (rig->body.anatomy->bones[part] != SKY_NO_BONE)
        return true;
    sky_error_set(err, SKY_ERR_NOT_FOUND, "no bone of \"%s\" is named like a %s",
                  sky_string_text(rig->entity->name), sky_body_part_names[part]);
    return sky_hint(err, "character_inspect shows what was recognized; the ik component takes any bone");
}

bool sky_poise_check(const sky_rig *rig, sky_error *err)
{
    const sky_character_ik *limbs = sky_character_ik_of(rig->entity);
    bool ok = !(rig->animator->look_at.id || rig->animator->look_at.name) || require_part(rig, SKY_HEAD, err);
    for (int side = 0; ok && side < SKY_BODY_SIDES; side++)
        ok = (!(limbs->hands[side].id || limbs->hands[side].name) ||
              require_part(rig, SKY_HAND + side, err)) &&
             (!limbs->feet || require_part(rig, SKY_FOOT + side, err));
    return ok;
}

bool sky_rig_limb(const sky_rig *rig, sky_str bone, sky_limb *limb, sky_error *err)
{
    const int end = sky_rig_bone(rig, bone, err);
    if (end == SKY_NO_BONE)
        return false;
    return sky_limb_ending_in(rig->body.skeleton, rig->body.anatomy, end, limb) ||
           sky_fail(err, SKY_ERR_INVALID_VALUE, "the bone \"%.*s\" does not have two above it to bend",
                    SKY_STR_ARG(bone));
}
