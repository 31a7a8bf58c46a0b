/* physics_settle. It steps a copy of the scene, and takes only transforms back. */
#include "base/index.h"
#include "base/number.h"
#include "systems/physics/character/component.h"
#include "systems/physics/physics.h"
#include "systems/physics/tools/tools.h"
#include "tools/describe.h"
#include "tools/pointing.h"
#include "tools/workspace.h"

const sky_param sky_physics_settle_params[] = {
    {"entity", SKY_ARG_ENTITY, "The entity to drop. Default: every dynamic body."},
    {"entities", SKY_ARG_ENTITY, "Or several.", .list = true},
    {"seconds", SKY_ARG_NUMBER, "The longest that it simulates.", .fallback = 4, .min = 0.1, .max = 30},
    {"freeze_others", SKY_ARG_BOOL,
     "Hold the other bodies still; else they move too, and stay where they end up.", .fallback = true},
    {0},
};

typedef struct trial {
    sky_scene *scene; /* the copy */
    sky_physics *physics;
    SKY_ARRAY(sky_entity *) movers; /* its entities: those that were asked for come first */
    size_t asked_for;
    sky_index mover_set;
} trial;

static bool add_mover(trial *t, sky_entity *entity, sky_error *err)
{
    return (sky_array_push(&t->movers, entity) && sky_index_put(&t->mover_set, entity->id, entity)) ||
           sky_fail_memory(err);
}

/* A group without colliders falls in the shape of its meshes. */
static bool give_shape(sky_call *call, trial *t, sky_entity *top, sky_error *err)
{
    for (const sky_entity *part = top; part; part = sky_subtree_next(top, part)) {
        const sky_collider *collider = sky_entity_component(part, &sky_collider_def);
        if (collider && !collider->is_trigger)
            return true;
    }
    bool has_shape = sky_entity_component(top, &sky_body_def) != NULL;
    for (sky_entity *part = top; part; part = sky_subtree_next(top, part)) {
        if (!sky_entity_component(part, &sky_mesh_def))
            continue;
        sky_collider *collider = sky_entity_edit_component(t->scene, part, &sky_collider_def, err);
        if (!collider)
            return false;
        collider->is_trigger = false;
        has_shape = true;
    }
    if (has_shape)
        return true;
    sky_error_set(err, SKY_ERR_MISSING_COMPONENT, "%s has no mesh and no solid collider to fall with",
                  sky_entity_title(call, top));
    return sky_hint(err, "physics_add with the preset prop gives it a box");
}

/* A character falls as its capsule, upright. */
static bool replace_character(trial *t, sky_entity *entity, sky_error *err)
{
    const sky_character character = *(const sky_character *)sky_entity_component(entity, &sky_character_def);
    sky_collider *collider = sky_entity_edit_component(t->scene, entity, &sky_collider_def, err);
    sky_rigid_body *body = collider ? sky_entity_edit_component(t->scene, entity, &sky_body_def, err) : NULL;
    sky_transform *transform = body ? sky_entity_edit_transform(t->scene, entity, err) : NULL;
    if (!transform)
        return false;
    transform->scale = (sky_vec3){1, 1, 1}; /* which a character ignores */
    collider->shape = SKY_COLLIDER_CAPSULE;
    collider->radius = character.radius;
    collider->height = character.height;
    collider->offset = character.offset;
    collider->is_trigger = false;
    body->layer = character.layer;
    return sky_entity_remove_component(t->scene, entity, &sky_character_def, err) &&
           sky_field_set_text(t->scene->heap, sky_field_find(&sky_body_def, sky_str_of("lockRotation")), body,
                              sky_str_of("xyz"), err);
}

static bool let_fall(sky_call *call, trial *t, sky_entity *entity, sky_error *err)
{
    if (!entity->active) {
        sky_warn(call->warnings, sky_entity_title(call, entity), "it is not active, so it stays");
        return true;
    }
    if (!(sky_entity_component(entity, &sky_character_def) ? replace_character(t, entity, err)
                                                           : give_shape(call, t, entity, err)))
        return false;
    sky_rigid_body *body = sky_entity_edit_component(t->scene, entity, &sky_body_def, err);
    if (!body)
        return false;
    body->motion = SKY_MOTION_DYNAMIC;
    body->velocity = body->angular_velocity = (sky_vec3){0};
    body->start_awake = true;
    return add_mover(t, entity, err);
}

static bool prepare(sky_call *call, trial *t, sky_error *err)
{
    const sky_entity_list subjects = sky_physics_subjects(call);
    for (size_t i = 0; i < subjects.count; i++) {
        if (!let_fall(call, t, sky_scene_get(t->scene, subjects.items[i]->id), err))
            return false;
    }
    t->asked_for = t->movers.count;
    SKY_SCENE_EACH(entity, t->scene) {
        const sky_rigid_body *found = sky_entity_component(entity, &sky_body_def);
        if (!found || found->motion != SKY_MOTION_DYNAMIC || !entity->active ||
            sky_index_get(&t->mover_set, entity->id))
            continue;
        sky_rigid_body *body = sky_entity_edit_component(t->scene, entity, &sky_body_def, err);
        body->velocity = body->angular_velocity = (sky_vec3){0};
        if (subjects.count > 0 && sky_arg_bool(call, "freeze_others"))
            body->motion = SKY_MOTION_KINEMATIC;
        else if (!(subjects.count > 0 ? add_mover(t, entity, err) : let_fall(call, t, entity, err)))
            return false;
    }
    if (subjects.count == 0)
        t->asked_for = t->movers.count;

    sky_entity *holder = sky_physics_settings_holder(t->scene);
    sky_physics_settings *settings =
        holder ? sky_entity_edit_component(t->scene, holder, &sky_physics_settings_def, err) : NULL;
    if (settings)
        settings->enabled = settings->allow_sleep = true;
    return (t->physics = sky_physics_create(t->scene)) || sky_fail_memory(err);
}

static bool is_at_rest(trial *t)
{
    for (size_t i = 0; i < t->movers.count; i++) {
        if (!sky_physics_is_asleep(t->physics, t->movers.items[i]))
            return false;
    }
    return true;
}

static bool keep(sky_call *call, trial *t, size_t index, sky_error *err)
{
    sky_arena *arena = call->arena;
    sky_entity *fallen = t->movers.items[index], *entity = sky_scene_get(call->scene, fallen->id);
    const sky_vec3 place = sky_entity_world_position(fallen);
    const double moved =
        sky_round_decimals(sky_vec3_distance(place, sky_entity_world_position(entity)), SKY_PHYSICS_DECIMALS);
    const bool sleeps = sky_physics_is_asleep(t->physics, fallen);
    if (index >= t->asked_for && moved < 0.01 &&
        sky_vec3_distance(fallen->transform.rotation, entity->transform.rotation) < 0.5f)
        return true;
    sky_transform *transform = sky_entity_edit_transform(call->scene, entity, err);
    if (!transform)
        return false;
    transform->position = fallen->transform.position;
    transform->rotation = fallen->transform.rotation;

    sky_json *json =
        sky_json_push(sky_json_get(call->json, "entities"), sky_physics_subject_json(arena, entity));
    sky_json_add(json, "position", sky_point_json(arena, place, SKY_PHYSICS_DECIMALS));
    sky_json_add(json, "moved", sky_json_number(arena, moved));
    sky_json_add(json, "sleeping", sky_json_bool(arena, sleeps));
    sky_say_item(call, "%s moved %s m to %s%s", sky_entity_title(call, entity), sky_format_double(moved).text,
                 sky_point_text(arena, place, SKY_PHYSICS_DECIMALS), sleeps ? "" : ", and is still moving");
    return true;
}

static bool run(sky_call *call, trial *t, sky_error *err)
{
    const long most = lround(sky_arg_number(call, "seconds") / SKY_TICK_SECONDS);
    long ticks = 0;
    bool rests = t->movers.count == 0;
    for (; !rests && ticks < most; ticks++) {
        sky_physics_step(t->physics, SKY_TICK_SECONDS);
        rests = is_at_rest(t);
    }
    const double seconds = sky_round_decimals((double)ticks * SKY_TICK_SECONDS, SKY_PHYSICS_DECIMALS);
    sky_json_add(call->json, "entities", sky_json_array(call->arena));
    sky_json_add(call->json, "seconds", sky_json_number(call->arena, seconds));
    sky_json_add(call->json, "atRest", sky_json_bool(call->arena, rests));
    sky_label(call, "Settle");
    sky_say(call, "%s after %s s", rests ? "at rest" : "not at rest", sky_format_double(seconds).text);
    if (!rests)
        sky_warn(call->warnings, "",
                 "not all has come to rest: give it more seconds, or see that the ground has a collider");
    for (size_t i = 0; i < t->movers.count; i++) {
        if (!keep(call, t, i, err))
            return false;
    }
    return true;
}

bool sky_tool_physics_settle(sky_call *call, sky_error *err)
{
    if (!sky_workspace_check_editing(call->workspace, "settling", err)) {
        err->code = SKY_ERR_NOT_EDITING;
        return false;
    }
    trial t = {sky_scene_clone(call->scene)};
    if (!t.scene)
        return sky_fail_memory(err);
    const bool ok = prepare(call, &t, err) && run(call, &t, err);
    if (t.physics)
        sky_physics_destroy(t.physics);
    sky_scene_destroy(t.scene);
    sky_array_free(&t.movers);
    sky_index_free(&t.mover_set);
    return ok;
}
