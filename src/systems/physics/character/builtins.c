#include "systems/physics/character/builtins.h"

#include "sim/play.h"
#include "systems/physics/character/character.h"
#include "systems/physics/query.h"
#include "wander/library/library.h"

enum { QUERY_STEPS = 20, USUAL_REACH = 1000, FARTHEST_REACH = 1000000000 };

/* Arguments */

static bool fail_missing(sky_vm *vm, const sky_entity *entity, const char *what, const char *preset)
{
    sky_error_set(&vm->error, SKY_ERR_MISSING_COMPONENT, "\"%s\" has no %s", sky_string_text(entity->name),
                  what);
    return sky_hint(&vm->error, "physics_add with the preset %s gives it one", preset);
}

static bool check_finite(sky_vm *vm, sky_vec3 vector, const char *what)
{
    return sky_vec3_is_finite(vector) || sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "%s must be finite", what);
}

/* For the builtins that take a dynamic body and a vector. NULL on failure. */
static sky_entity *body_to_act_on(sky_vm *vm, const sky_value *args, const char *what)
{
    sky_entity *entity = sky_vm_entity(vm, args[0]);
    if (!entity)
        return NULL;
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    if (body && body->motion == SKY_MOTION_DYNAMIC)
        return check_finite(vm, sky_as_vec3(args[1]), what) ? entity : NULL;
    fail_missing(vm, entity, "dynamic body", "prop");
    if (sky_entity_component(entity, &sky_character_def))
        sky_error_hint(&vm->error, "to throw a character, write its character.velocity");
    else if (body)
        sky_error_hint(&vm->error, "set its body.motion to \"dynamic\"");
    return NULL;
}

/* NULL on failure. */
static const sky_character *character_of(sky_vm *vm, sky_value reference, sky_entity **entity)
{
    *entity = sky_vm_entity(vm, reference);
    const sky_character *character = *entity ? sky_entity_component(*entity, &sky_character_def) : NULL;
    if (*entity && !character)
        fail_missing(vm, *entity, "character component", "player_character");
    return character;
}

/* NaN is 0 too. */
static float length_of(double number)
{
    return number > 0 ? (float)SKY_MIN(number, FARTHEST_REACH) : 0;
}

/* Bodies */

SKY_BUILTIN(push)
{
    sky_entity *entity = body_to_act_on(vm, args, "a force");
    if (entity)
        sky_physics_push(sky_physics_of(sky_sim_of(vm)), entity, sky_as_vec3(args[1]));
    return entity != NULL;
}

SKY_BUILTIN(impulse)
{
    sky_entity *entity = body_to_act_on(vm, args, "an impulse");
    if (entity)
        sky_physics_impulse(sky_physics_of(sky_sim_of(vm)), entity, sky_as_vec3(args[1]), NULL);
    return entity != NULL;
}

SKY_BUILTIN(torque)
{
    sky_entity *entity = body_to_act_on(vm, args, "a torque");
    if (entity)
        sky_physics_torque(sky_physics_of(sky_sim_of(vm)), entity, sky_as_vec3(args[1]));
    return entity != NULL;
}

SKY_BUILTIN(velocity)
{
    const sky_entity *entity = sky_vm_entity(vm, args[0]);
    if (!entity)
        return false;
    const sky_character *character = sky_entity_component(entity, &sky_character_def);
    const sky_rigid_body *body = sky_entity_component(entity, &sky_body_def);
    if (!character && !body)
        return fail_missing(vm, entity, "body or character", "prop");
    return sky_give_vector(result, character ? character->velocity : body->velocity);
}

/* Characters */

SKY_BUILTIN(walk)
{
    sky_entity *entity;
    const sky_character *character = character_of(vm, args[0], &entity);
    const sky_vec3 direction = sky_as_vec3(args[1]);
    return character && check_finite(vm, direction, "the direction of a walk") &&
           sky_vm_allocated(vm, sky_character_walk(sky_sim_of(vm), entity,
                                                   sky_vec3_scale(direction, character->move_speed)));
}

SKY_BUILTIN(jump)
{
    sky_entity *entity;
    const sky_character *character = character_of(vm, args[0], &entity);
    if (!character)
        return false;
    if (count > 1 && !isfinite(args[1].number))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE, "the speed of a jump must be finite");
    if (!sky_character_is_grounded(sky_sim_of(vm), entity))
        return sky_give_bool(result, false);
    const float speed = count > 1 ? length_of(args[1].number) : character->jump_speed;
    sky_character *jumper =
        sky_entity_edit_component(sky_scene_of(vm), entity, &sky_character_def, &vm->error);
    if (jumper)
        jumper->velocity.y = speed;
    return jumper && sky_give_bool(result, true);
}

SKY_BUILTIN(grounded)
{
    sky_entity *entity;
    return character_of(vm, args[0], &entity) &&
           sky_give_bool(result, sky_character_is_grounded(sky_sim_of(vm), entity));
}

/* Queries */

typedef struct inquiry {
    sky_physics *physics;
    bool is_own; /* wander_eval asks about a scene that is being edited */
    sky_id excluded[2];
    sky_query_filter filter;
} inquiry;

/* It passes through self, and through the character or moving body that self is a part of. */
static bool begin_inquiry(sky_vm *vm, inquiry *q)
{
    if (!sky_vm_charge(vm, (size_t)QUERY_STEPS * SKY_BYTES_PER_STEP))
        return false;
    sky_sim *sim = sky_sim_of(vm);
    *q = (inquiry){.is_own = !sky_system_state(sim, &sky_character_system), .filter.excluded = q->excluded};
    q->physics = q->is_own ? sky_physics_create(sim->scene) : sky_physics_of(sim);

    sky_entity *self = vm->script->entity;
    const sky_entity *owner = self ? sky_collider_owner(self) : NULL;
    const sky_rigid_body *body = owner ? sky_entity_component(owner, &sky_body_def) : NULL;
    if (self)
        q->excluded[q->filter.excluded_count++] = self->id;
    if (owner && !(body && body->motion == SKY_MOTION_STATIC))
        q->excluded[q->filter.excluded_count++] = owner->id;
    return sky_vm_allocated(vm, q->physics != NULL);
}

static bool end_inquiry(inquiry *q, const sky_entity *found, sky_value *result)
{
    if (q->is_own)
        sky_physics_destroy(q->physics);
    return sky_give(result, found ? sky_entity_value(found) : sky_none());
}

static bool direction_of_ray(sky_vm *vm, sky_vec3 given, sky_vec3 *direction)
{
    const double length =
        sqrt((double)given.x * given.x + (double)given.y * given.y + (double)given.z * given.z);
    if (!(length >= 1e-6) || !isfinite(length))
        return sky_vm_fail(vm, SKY_ERR_INVALID_VALUE,
                           "the direction of a ray must be finite and not (0, 0, 0)");
    *direction = (sky_vec3){(float)(given.x / length), (float)(given.y / length), (float)(given.z / length)};
    return true;
}

SKY_BUILTIN(raycast)
{
    sky_feeler ray = {0};
    sky_vec3 direction;
    inquiry q;
    vm->senses.has_hit = false;
    if (!sky_vm_point(vm, args[0], &ray.center) || !direction_of_ray(vm, sky_as_vec3(args[1]), &direction) ||
        !begin_inquiry(vm, &q))
        return false;
    sky_physics_hit hit;
    if (!sky_physics_cast(q.physics, &ray, direction, count > 2 ? length_of(args[2].number) : USUAL_REACH,
                          &q.filter, &hit))
        return end_inquiry(&q, NULL, result);
    vm->senses.has_hit = true;
    vm->senses.hit_point = hit.point;
    vm->senses.hit_normal = hit.normal;
    vm->senses.hit_distance = hit.distance;
    return end_inquiry(&q, hit.entity, result);
}

/* By the distance of its origin, as `nearest` goes. */
static const sky_entity *nearest_tagged(sky_physics_hits hits, sky_vec3 center, sky_str tag)
{
    const sky_entity *nearest = NULL;
    float least = 0;
    for (size_t i = 0; i < hits.count; i++) {
        sky_entity *entity = hits.items[i].entity;
        if (tag.size > 0 && !sky_entity_has_tag(entity, tag))
            continue;
        const float distance = sky_vec3_distance(sky_entity_world_position(entity), center);
        if (!nearest || distance < least || (distance == least && entity->order < nearest->order)) {
            nearest = entity;
            least = distance;
        }
    }
    return nearest;
}

SKY_BUILTIN(overlap_sphere)
{
    sky_feeler sphere = {.radius = length_of(args[1].number)};
    sky_str tag = {0};
    inquiry q;
    if (!sky_vm_point(vm, args[0], &sphere.center) || (count > 2 && !sky_vm_text(vm, args[2], &tag)) ||
        !begin_inquiry(vm, &q))
        return false;

    /* Whoever asks for coins by their tag means them, although they are triggers. */
    q.filter.includes_triggers = tag.size > 0;
    const sky_physics_hits hits = sky_physics_overlap(q.physics, &sphere, 0, &q.filter);
    return end_inquiry(&q, nearest_tagged(hits, sphere.center, tag), result) &&
           sky_vm_charge(vm, hits.count * SKY_BYTES_PER_STEP);
}

#define E SKY_ENTITY
#define V SKY_VECTOR
#define N SKY_NUMBER

static const sky_builtin builtins[] = {
    {"push",
     push,
     {{"e", E}, {"force", V}},
     SKY_NONE,
     0,
     "Pushes a dynamic body with so many newtons, for this tick."},
    {"impulse",
     impulse,
     {{"e", E}, {"j", V}},
     SKY_NONE,
     0,
     "Kicks a dynamic body: its velocity changes at once by j over its mass."},
    {"torque",
     torque,
     {{"e", E}, {"t", V}},
     SKY_NONE,
     0,
     "Twists a dynamic body about the world's axes with so many newton meters, for this tick."},
    {"velocity",
     velocity,
     {{"e", E}},
     V,
     SKY_READS_ONLY,
     "The velocity of a body or a character, in meters a second."},
    {"raycast",
     raycast,
     {{"from", V | E}, {"dir", V}, {"max", N, true}},
     E | SKY_NONE,
     SKY_READS_ONLY,
     "The first solid thing other than self along a ray of `max` meters, 1000 unless given. Sets hit_point, "
     "hit_normal and hit_distance."},
    {"overlap_sphere",
     overlap_sphere,
     {{"at", V | E}, {"radius", N}, {"tag", SKY_STRING, true}},
     E | SKY_NONE,
     SKY_READS_ONLY,
     "The nearest entity other than self whose collider reaches into a sphere. With a tag it finds only "
     "those that have it, triggers too."},
    {"walk",
     walk,
     {{"e", E}, {"dir", V}},
     SKY_NONE,
     0,
     "Has a character walk for this tick. A direction of length 1 gives its moveSpeed."},
    {"jump",
     jump,
     {{"e", E}, {"speed", N, true}},
     SKY_BOOL,
     0,
     "Has a character jump, at its jumpSpeed unless given. False, doing nothing, in the air."},
    {"grounded", grounded, {{"e", E}}, SKY_BOOL, SKY_READS_ONLY, "Whether a character stands on the ground."},
};

const sky_builtin_group sky_physics_builtins = {"Physics", builtins, SKY_COUNT(builtins)};
