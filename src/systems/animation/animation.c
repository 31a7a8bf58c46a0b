#include "systems/animation/animation.h"

#include "media/rig/pose_query.h"
#include "systems/animation/attach.h"
#include "systems/animation/movement.h"
#include "systems/animation/poise.h"
#include "systems/animation/troupe.h"

/* A tick */

/* A model is often the child of the entity with the script. The event's data is the state's name. */
static void announce(const sky_machine_run *run, const char *event, const char *state)
{
    const sky_entity *receiver = run->rig->entity;
    while (receiver && receiver->behaviors.count == 0)
        receiver = receiver->parent;
    sky_string *name = receiver ? sky_string_intern(run->rig->scene->heap, sky_str_of(state)) : NULL;
    if (name)
        sky_system_send(run->context, sky_str_of(event), sky_string_value(name), run->rig->entity,
                        receiver->id);
}

static uint64_t files_of(const sky_rig *rig, const sky_controller *controller)
{
    uint64_t key = sky_address_key(controller);
    for (int role = 0; role < SKY_LIBRARY_ROLES; role++)
        key = key * 1000003 + (rig->libraries[role] ? rig->libraries[role]->skeleton.serial : 0);
    return key;
}

static bool check(const sky_rig *rig, sky_anim_player *player, sky_error *err)
{
    const uint64_t files = files_of(rig, player->controller), checked = player->checked;
    player->checked = files;
    return (files == checked || sky_rig_check(rig, player->controller, err)) && sky_poise_check(rig, err);
}

static void advance(sky_sim *sim, const sky_rig *rig, sky_anim_player *player, float dt)
{
    sky_machine_run run = {rig, player, announce, sim};
    if (dt > 0)
        sky_follow_movement(sim, rig, player, dt);
    sky_machine_advance(&run, dt);
    player->poise_before = player->poise;
    if (!(dt > 0))
        return;
    sky_apply_travel(sim, rig, run.travel);
    if (sky_turn_in_place(sky_sim_scene(sim), rig, player, dt))
        announce(&run, "anim:turned", sky_deck_name(rig, player->decks));

    /* What a scene starts with is there at once, as it is while editing. */
    sky_poise_aim(rig, &player->poise, player->has_ticked ? dt : INFINITY);
    sky_poise_feel(sim, rig, player, player->has_ticked ? dt : INFINITY);
    if (!player->has_ticked)
        player->poise_before = player->poise;
    player->has_ticked = true;
}

static void animate(sky_sim *sim, sky_entity *entity)
{
    sky_error fault;
    sky_rig rig;
    sky_anim_player *player = sky_troupe_cast(sim, entity, &fault);
    if (!player || !sky_rig_open(&rig, sky_sim_scene(sim), entity, player->controller, &fault) ||
        !check(&rig, player, &fault))
        sky_troupe_report(sim, entity, &fault);
    if (player)
        advance(sim, &rig, player, sky_entity_dt(sim, entity));
}

static void check_goal(sky_sim *sim, const sky_entity *goal)
{
    const sky_ik *ik = sky_entity_component(goal, &sky_ik_def);
    sky_error fault;
    sky_rig rig;
    sky_limb limb;
    sky_entity *character = sky_linked_animator(sky_sim_scene(sim), goal, &ik->character, &fault);
    if (character && (!sky_rig_open(&rig, sky_sim_scene(sim), character, NULL, &fault) ||
                      sky_rig_limb(&rig, sky_string_str(ik->bone), &limb, &fault)))
        return;
    sky_error_prefix(&fault, "ik of \"%s\": ", sky_string_text(goal->name));
    sky_troupe_report(sim, goal, &fault);
}

static void after_scripts(sky_sim *sim, void *state)
{
    (void)state;
    sky_scene *scene = sky_sim_scene(sim);
    const sky_entity_list animators = sky_scene_with_component(scene, &sky_animator_def);
    if (animators.count > 0)
        sky_studies_tidy(scene->project);
    for (size_t i = 0; i < animators.count; i++) {
        if (animators.items[i]->active)
            animate(sim, animators.items[i]);
    }
    const sky_entity_list goals = sky_scene_with_component(scene, &sky_ik_def);
    for (size_t i = 0; i < goals.count; i++) {
        if (goals.items[i]->active)
            check_goal(sim, goals.items[i]);
    }
    sky_attachments_follow(sim);
}

static void after_tick(sky_sim *sim, void *state)
{
    sky_troupe_sweep(state, sky_sim_scene(sim));
}

/* A picture */

/* A further mesh with a skeleton of its own, such as clothes, copies the body's bones by name. */
static bool dress(const sky_rig *rig, const sky_bone_pose *body_pose, const sky_skeleton *skeleton,
                  sky_bone_pose *pose)
{
    const sky_physique clothes = {skeleton, sky_study_anatomy(rig->scene->project, skeleton)};
    const sky_fitting *fitting =
        clothes.anatomy ? sky_study_fitting(rig->scene->project, rig->body, clothes, SKY_RETARGET_NAME)
                        : NULL;
    if (fitting)
        sky_fitting_apply(fitting, rig->body, body_pose, clothes, pose);
    return fitting;
}

static bool pose(const sky_pose_query *query, const void *state, sky_bone_pose *joints)
{
    /* Only its cached place in the world may be written to. */
    sky_entity *entity = sky_animator_above((sky_entity *)query->entity);
    if (!entity)
        return false;
    sky_showing showing;
    sky_error unused; /* a tick reports it, and so do the tools */
    sky_bone_pose body_pose[SKY_MAX_BONES];
    sky_showing_open(&showing, state ? query->sim : NULL, query->scene, entity, &unused);
    const bool is_posed = sky_showing_pose(&showing, 1 - query->alpha, body_pose) &&
                          dress(&showing.rig, body_pose, query->skeleton, joints);
    sky_showing_close(&showing);
    return is_posed;
}

static const sky_component_def *const defs[] = {&sky_animator_def, &sky_attach_def, &sky_ik_def,
                                                &sky_character_ik_def};

const sky_system sky_animation_system = {
    .name = "animation",
    .components = {defs, SKY_COUNT(defs)},
    .builtins = &sky_animation_builtins,
    .tools = &sky_animation_tools,
    .state_size = sizeof(sky_troupe),
    .copy = sky_troupe_copy,
    .free = sky_troupe_free,
    .weigh = sky_troupe_weigh,
    .hash = sky_troupe_hash,
    .after_scripts = after_scripts,
    .after_tick = after_tick,
    .obey = sky_animator_obey,
    .save = sky_troupe_save,
    .load = sky_troupe_load,
    .pose = pose,
    .arrange = sky_attachments_arrange,
};
