/* What others can do to bodies between steps. */
#include "scene/changes.h"
#include "systems/physics/character/component.h"
#include "systems/physics/internal.h"
#include "systems/physics/world/mark.h"

#define TELEPORT_SPEED 100.0 /* a kinematic body that goes faster has jumped, and carries nothing along */
#define STRONGEST 1e15       /* of forces and torques */

static sky_str ignored_pairs(const sky_physics_settings *settings, bool is_default)
{
    const sky_field *field = sky_field_find(&sky_physics_settings_def, sky_str_of("ignorePairs"));
    return is_default ? sky_str_of(field->default_text) : sky_string_str(settings->ignore_pairs);
}

static void read_rules(sky_physics_rules *rules, sky_scene *scene)
{
    const sky_entity *holder = sky_physics_settings_holder(scene);
    rules->settings =
        *(const sky_physics_settings *)(holder ? sky_entity_component(holder, &sky_physics_settings_def)
                                               : sky_physics_settings_def.defaults);
    rules->settings.gravity = narrow(at_most(widen(rules->settings.gravity), 1e6));
    rules->settings.substeps = SKY_CLAMP(rules->settings.substeps, 1, 8);
    const uint64_t text_mark = holder ? sky_hash_text(sky_string_str(rules->settings.ignore_pairs)) | 2 : 1;
    if (text_mark != rules->text_mark) {
        sky_error unused;
        const bool is_sound =
            sky_layer_rules_parse(&rules->layers, ignored_pairs(&rules->settings, !holder), &unused);
        rules->unreported = holder && !is_sound ? holder->id : 0;
        rules->text_mark = text_mark;
    }
    uint64_t layers = 0;
    memcpy(&layers, rules->layers.ignores, sizeof rules->layers.ignores);
    rules->mark = mark_vec(layers * 2 + rules->settings.allow_sleep, widen(rules->settings.gravity));
}

void sky_physics_update(sky_physics *physics)
{
    sky_solids_update(&physics->solids, physics->scene);
    read_rules(&physics->rules, physics->scene);
}

sky_physics *sky_physics_create(sky_scene *scene)
{
    sky_physics *physics = calloc(1, sizeof *physics);
    if (physics)
        physics->scene = scene;
    return physics;
}

void sky_physics_free_the_rest(sky_physics *physics)
{
    sky_solids_free(&physics->solids);
    sky_index_free(&physics->islands);
    void *const blocks[] = {
        physics->solver.memory,     physics->awake.items,      physics->near.items,
        physics->brushes.items,     physics->meetings.items,   physics->bonds.items,
        physics->movers.items,      physics->stops.items,      physics->broken.items,
        physics->couplings.items,   physics->hits.items,       physics->exempt.items,
        physics->found.items,       physics->next_ties.items,  physics->next_touching.items,
        physics->next_bodies.items, physics->next_loads.items, physics->grips.items,
    };
    for (size_t i = 0; i < SKY_COUNT(blocks); i++)
        free(blocks[i]);
}

void sky_physics_destroy(sky_physics *physics)
{
    if (!physics)
        return;
    sky_changes *changes = sky_scene_changes(physics->scene);
    if (changes->watcher == &physics->solids)
        changes->watcher = NULL;
    sky_physics_state_free(&physics->state);
    sky_physics_free_the_rest(physics);
    free(physics);
}

unsigned sky_physics_layers_met(sky_physics *physics, int32_t layer)
{
    read_rules(&physics->rules, physics->scene);
    return ~physics->rules.layers.ignores[layer] & ((1u << SKY_LAYERS) - 1);
}

bool sky_physics_check(sky_physics *physics, const sky_entity *entity, sky_error *err)
{
    const sky_physics_settings *settings = sky_entity_component(entity, &sky_physics_settings_def);
    sky_layer_rules unused;
    return (!settings || sky_layer_rules_parse(&unused, sky_string_str(settings->ignore_pairs), err)) &&
           sky_collider_check(&physics->solids.stock, physics->scene->project,
                              sky_scene_get(physics->scene, entity->id), err);
}

static sky_solid *solid_of(sky_physics *physics, const sky_entity *entity)
{
    sky_solids_update(&physics->solids, physics->scene);
    return sky_solid_of(&physics->solids, entity->id);
}

/* NULL unless it is a dynamic body and the vector can do something to it. */
static sky_body_state *state_to_push(sky_physics *physics, const sky_entity *entity, sky_vec3 vector)
{
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    const bool acts = body && body->motion == SKY_MOTION_DYNAMIC && entity->active &&
                      sky_vec3_is_finite(vector) && !is_zero(widen(vector));
    return acts ? sky_body_state_for(&physics->state, entity->id) : NULL;
}

void sky_physics_push(sky_physics *physics, sky_entity *entity, sky_vec3 force)
{
    sky_body_state *state = state_to_push(physics, entity, force);
    if (state)
        state->force = narrow(at_most(add(widen(state->force), widen(force)), STRONGEST));
}

void sky_physics_torque(sky_physics *physics, sky_entity *entity, sky_vec3 torque)
{
    sky_body_state *state = state_to_push(physics, entity, torque);
    if (state)
        state->torque = narrow(at_most(add(widen(state->torque), widen(torque)), STRONGEST));
}

void sky_set_velocities(sky_physics *physics, const sky_solid *solid, dvec velocity, dvec spin)
{
    const sky_vec3 linear = narrow(velocity), angular = narrow(times(spin, sky_degrees(1)));
    if (!solid->body || (sky_vec3_equal(solid->body->velocity, linear) &&
                         sky_vec3_equal(solid->body->angular_velocity, angular)))
        return;
    sky_error unused;
    sky_rigid_body *body = sky_entity_edit_component(physics->scene, solid->entity, &sky_body_def, &unused);
    if (body) {
        body->velocity = linear;
        body->angular_velocity = angular;
    }
}

void sky_physics_impulse(sky_physics *physics, sky_entity *entity, sky_vec3 impulse, const sky_vec3 *point)
{
    const sky_solid *solid = solid_of(physics, entity);
    if (!sky_is_dynamic(solid) || !sky_vec3_is_finite(impulse) || (point && !sky_vec3_is_finite(*point)))
        return;
    const sky_mover *mover = &solid->mover;
    const dvec lever = point ? sub(widen(*point), mover->center) : vec(0, 0, 0);
    const dvec velocity = along(mover->velocity, widen(impulse), 1 / mover->mass);
    const dvec spin = add(mover->spin, sky_mover_spin_by(mover, cross(lever, widen(impulse))));
    sky_set_velocities(
        physics, solid, at_most(sky_without_axes(velocity, mover->locked_axes), SKY_TOP_SPEED),
        at_most(sky_without_axes(spin, sky_locked_axes(solid->body->lock_rotation)), SKY_TOP_SPIN));
}

sky_mover sky_kinematic_mover(const sky_solid *solid, const sky_body_state *state, double dt)
{
    sky_mover mover = {solid->frame.origin};
    if (!solid->body || !state || state->motion != SKY_MOTION_KINEMATIC || !(dt > 0))
        return mover;
    const sky_rigid_frame before = sky_frame_of(&state->anchor, NULL);
    const dvec velocity = times(sub(solid->frame.origin, before.origin), 1 / dt);
    const dvec spin = times(sky_frame_turn_to(&before, &solid->frame), 1 / dt);
    if (length(velocity) <= TELEPORT_SPEED && length(spin) <= SKY_TOP_SPIN) {
        mover.velocity = velocity;
        mover.spin = spin;
    }
    return mover;
}

sky_vec3 sky_physics_velocity_at(sky_physics *physics, sky_entity *entity, sky_vec3 point, float dt)
{
    const sky_character *character = sky_entity_component(entity, &sky_character_def);
    const sky_solid *solid = solid_of(physics, entity);
    if (character || !solid || solid->motion == SKY_MOTION_STATIC)
        return character ? character->velocity : (sky_vec3){0, 0, 0};
    const sky_mover mover =
        sky_is_dynamic(solid) ? solid->mover
                              : sky_kinematic_mover(solid, sky_body_state_of(&physics->state, solid->id), dt);
    return narrow(at_most(sky_velocity_at(&mover, widen(point)), SKY_TOP_SPEED));
}

bool sky_physics_is_asleep(sky_physics *physics, const sky_entity *entity)
{
    const sky_body_state *state = sky_body_state_of(&physics->state, entity->id);
    return state && state->island != 0;
}
