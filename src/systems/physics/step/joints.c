/* From `joint` components to what the solver holds. */
#include "scene/link.h"
#include "systems/physics/internal.h"
#include "systems/physics/world/mark.h"

static bool is_tether(const sky_joint *joint)
{
    return joint->kind == SKY_JOINT_DISTANCE || joint->kind == SKY_JOINT_SPRING;
}

static bool has_limits(const sky_joint *joint)
{
    return joint->limit_min < joint->limit_max;
}

/* Frames */

static sky_rigid_frame frame_of(const sky_bond *bond, int end)
{
    sky_entity *entity = end == 0 ? bond->holder : bond->target;
    const sky_rigid_frame frame = entity ? sky_frame_of(sky_entity_world(entity), NULL) : SKY_WORLD_FRAME;
    return sky_solid_lagged(bond->ends[end], &frame);
}

static dvec point_of(const sky_bond *bond, int end, sky_vec3 local)
{
    sky_entity *entity = end == 0 ? bond->holder : bond->target;
    sky_rigid_frame at = SKY_WORLD_FRAME;
    at.origin = at_most(widen(entity ? sky_affine_point(sky_entity_world(entity), local) : local),
                        SKY_EDGE_OF_THE_WORLD);
    return sky_solid_lagged(bond->ends[end], &at).origin;
}

/* At the holder's anchor, with x along the axis. */
static sky_rigid_frame pivot_of(const sky_bond *bond)
{
    const sky_rigid_frame holder = frame_of(bond, 0);
    const dvec given = unit(at_most(widen(bond->joint->axis), 1)),
               axis = is_zero(given) ? vec(0, 1, 0) : given;
    const sky_rigid_frame own = {{axis, across(axis), cross(axis, across(axis))}};
    sky_rigid_frame pivot = sky_frame_out(&holder, &own);
    pivot.origin = point_of(bond, 0, bond->joint->anchor);
    return pivot;
}

/* Ties */

static uint64_t layout_of(const sky_bond *bond)
{
    const sky_joint *joint = bond->joint;
    const uint64_t mark =
        mark_vec(mark_uint((uint64_t)joint->kind, bond->target ? bond->target->id : 0), widen(joint->anchor));
    /* A tether's far end is for a script to move, and pulls the body along. */
    return is_tether(joint) ? mark : mark_vec(mark, widen(joint->axis));
}

static uint64_t mark_of(const sky_bond *bond, uint64_t mark)
{
    const sky_joint *joint = bond->joint;
    mark = mark_vec(mark, vec(joint->limit_min, joint->limit_max, joint->break_force));
    mark = mark_vec(mark, vec(joint->motor_speed, joint->motor_force, joint->collide_connected));
    mark = mark_vec(mark_vec(mark, vec(joint->stiffness, joint->damping, 0)), widen(joint->connected_anchor));
    for (int end = 0; end < 2; end++) {
        if (sky_is_dynamic(bond->ends[end])) {
            mark = mark_uint(mark, bond->ends[end]->id);
        } else {
            const sky_rigid_frame frame = frame_of(bond, end);
            mark = mark_frame(mark, &frame);
        }
    }
    return mark;
}

static void wake_ends(sky_physics *physics, const sky_tie *tie)
{
    for (int end = 0; end < 2; end++)
        sky_wake(physics, sky_solid_of(&physics->solids, tie->ends[end]));
}

/* A joint is at rest as its ends are when it first holds. */
static sky_tie tie_of(const sky_physics *physics, const sky_bond *bond)
{
    const sky_tie *known = sky_tie_of(&physics->state.ties, bond->holder->id);
    sky_tie tie = {bond->holder->id, .layout = layout_of(bond)};
    if (known && known->layout == tie.layout) {
        tie = *known;
    } else {
        const sky_rigid_frame pivot = pivot_of(bond), target = frame_of(bond, 1);
        tie.rest = sky_frame_in(&target, &pivot);
        tie.length = length(sub(pivot.origin, point_of(bond, 1, bond->joint->connected_anchor)));
    }
    tie.mark = mark_of(bond, tie.layout);
    for (int end = 0; end < 2; end++)
        tie.ends[end] = bond->ends[end] ? bond->ends[end]->id : 0;
    return tie;
}

static sky_solid *solid_at(const sky_physics *physics, sky_entity *entity)
{
    const sky_entity *owner = entity ? sky_collider_owner(entity) : NULL;
    return entity ? sky_solid_of(&physics->solids, (owner ? owner : entity)->id) : NULL;
}

static bool is_there(sky_entity *entity)
{
    return entity && entity->active && sky_is_in_the_world(sky_entity_world(entity));
}

/* False when it holds nothing. One whose target has gone lets go, and is not tied to the world instead. */
static bool bond_of(const sky_physics *physics, sky_entity *holder, sky_bond *bond)
{
    const sky_joint *joint = sky_entity_component(holder, &sky_joint_def);
    const bool has_target = joint->target.id || sky_string_str(joint->target.name).size > 0;
    sky_entity *target = has_target ? sky_link_target(physics->scene, holder, &joint->target) : NULL;
    if (!joint->enabled || !is_there(holder) || (has_target && !is_there(target)))
        return false;
    *bond = (sky_bond){{solid_at(physics, holder), solid_at(physics, target)}, holder, target, joint};
    return bond->ends[0] != bond->ends[1] && (sky_is_dynamic(bond->ends[0]) || sky_is_dynamic(bond->ends[1]));
}

static int by_holder(const void *left, const void *right)
{
    return sky_by_leading_id(&((const sky_bond *)left)->holder->id, &((const sky_bond *)right)->holder->id);
}

static void note_ends(sky_physics *physics, const sky_bond *bond)
{
    const sky_joint *joint = bond->joint;
    const bool drives = (joint->kind == SKY_JOINT_HINGE || joint->kind == SKY_JOINT_SLIDER) &&
                        joint->motor_force > 0 && joint->motor_speed != 0;
    for (int end = 0; end < 2; end++) {
        if (bond->ends[end] && bond->ends[end]->motion != SKY_MOTION_STATIC) {
            bond->ends[end]->errand.is_jointed = true;
            bond->ends[end]->errand.is_driven |= drives;
        }
    }
    const sky_id *ids = bond->tie->ends;
    if (!joint->collide_connected && ids[0] && ids[1])
        (void)sky_array_push(&physics->exempt,
                             (sky_pairing){SKY_MIN(ids[0], ids[1]), SKY_MAX(ids[0], ids[1])});
}

static void wake_what_differs(sky_physics *physics, const sky_ties *ties, const sky_ties *others)
{
    for (size_t i = 0; i < ties->count; i++) {
        const sky_tie *other = sky_tie_of(others, ties->items[i].id);
        if (!other || other->mark != ties->items[i].mark)
            wake_ends(physics, &ties->items[i]);
    }
}

/* A dynamic body below another has to be put back in its place whenever that one moves. */
static void add_nestings(sky_physics *physics)
{
    SKY_EACH_SOLID(solid, &physics->solids.movers)
    {
        sky_solid *above = NULL;
        for (sky_entity *entity = solid->entity->parent; entity && !sky_is_dynamic(above);
             entity = entity->parent)
            above = sky_solid_of(&physics->solids, entity->id);
        if (sky_is_dynamic(solid) && sky_is_dynamic(above))
            (void)sky_array_push(&physics->bonds, (sky_bond){{solid, above}});
    }
}

void sky_find_bonds(sky_physics *physics)
{
    const sky_entity_list holders = sky_scene_with_component(physics->scene, &sky_joint_def);
    sky_ties *ties = &physics->next_ties;
    physics->bonds.count = physics->exempt.count = ties->count = 0;
    if (!sky_array_reserve(&physics->bonds, holders.count) || !sky_array_reserve(ties, holders.count))
        return;
    for (size_t i = 0; i < holders.count; i++)
        physics->bonds.count +=
            bond_of(physics, holders.items[i], &physics->bonds.items[physics->bonds.count]);
    sky_sort(&physics->bonds, by_holder);
    for (; ties->count < physics->bonds.count; ties->count++) {
        sky_bond *bond = &physics->bonds.items[ties->count];
        ties->items[ties->count] = tie_of(physics, bond);
        bond->tie = &ties->items[ties->count];
        note_ends(physics, bond);
    }
    sky_sort(&physics->exempt, sky_by_pairing);
    wake_what_differs(physics, ties, &physics->state.ties);
    wake_what_differs(physics, &physics->state.ties, ties);
    SKY_SWAP(physics->state.ties, physics->next_ties);
    add_nestings(physics);
}

/* For the solver */

/* A stand-in is centered on the other end, which keeps the solver's levers short. */
static sky_mover *mover_at(sky_bond *bond, int end)
{
    sky_solid *solid = bond->ends[end];
    if (sky_is_dynamic(solid))
        return &solid->mover;
    const dvec center = bond->ends[!end]->mover.center;
    bond->stand_in = solid ? (sky_mover){center, sky_velocity_at(&solid->mover, center), solid->mover.spin}
                           : (sky_mover){center};
    return &bond->stand_in;
}

static double give_at(const sky_mover *mover, dvec point, dvec direction)
{
    const dvec lever = cross(sub(point, mover->center), direction);
    return mover->mass > 0 ? 1 / mover->mass + dot(lever, sky_mover_spin_by(mover, lever)) : 0;
}

/* A stop on either side of its length. Forces along the line between the anchors act alike at any point of
 * it. A spring's stops are soft, so that a step of the solver is a backward Euler step of the spring. */
static void add_tether(sky_physics *physics, sky_bond *bond, sky_stop stop, double dt, double mending)
{
    const sky_joint *joint = bond->joint;
    stop.point = point_of(bond, 0, joint->anchor);
    const dvec line = sub(stop.point, point_of(bond, 1, joint->connected_anchor));
    const dvec outward = length(line) > 1e-6 ? unit(line) : vec(0, 1, 0);
    const double shortest = has_limits(joint) ? fmax(joint->limit_min, 0) : bond->tie->length;
    const double longest = has_limits(joint) ? fmax(joint->limit_max, 0) : bond->tie->length;
    const bool is_soft = joint->kind == SKY_JOINT_SPRING && joint->stiffness > 0;
    if (is_soft) {
        const double omega = 2 * SKY_PI * joint->stiffness, stiffness = omega * omega;
        const double resistance = dt * stiffness + 2 * joint->damping * omega;
        stop.softness =
            (give_at(stop.a, stop.point, outward) + give_at(stop.b, stop.point, outward)) / resistance;
        mending = stiffness / resistance;
    }
    for (int side = 1; side >= -1; side -= 2) {
        const double beyond = side > 0 ? shortest - length(line) : length(line) - longest;
        const bool is_slack = beyond < 0 && shortest < longest;
        stop.normal = times(outward, side);
        stop.speed = fmin(fmax(beyond * (is_slack ? 1 / dt : mending), -SKY_TOP_SPEED), SKY_TOP_SPEED);
        if (!(is_slack && is_soft) && !(side > 0 && shortest == 0 && longest > 0))
            physics->stops.items[physics->stops.count++] = stop;
    }
}

/* The solver's limits are the same either way, so its rest is the middle of the joint's. */
static void set_limits(sky_coupling *coupling, const sky_joint *joint)
{
    const bool turns = joint->kind == SKY_JOINT_HINGE;
    const double scale = turns ? sky_radians(1) : 1, top = turns ? SKY_TOP_SPIN : SKY_TOP_SPEED;
    const double low = fmax(joint->limit_min, -SKY_EDGE_OF_THE_WORLD) * scale,
                 high = fmin(joint->limit_max, SKY_EDGE_OF_THE_WORLD) * scale;
    coupling->motor_speed = isnan(joint->motor_speed) ? 0 : SKY_CLAMP(joint->motor_speed * scale, -top, top);
    coupling->motor_force = joint->motor_force;
    if (!has_limits(joint) || low >= high || (turns && high - low >= 2 * SKY_PI - 1e-6))
        return;
    coupling->play = (high - low) / 2;
    const dvec middle = times(coupling->on_b.axes[0], (low + high) / 2), none = {0};
    coupling->on_b =
        sky_frame_moved(&coupling->on_b, coupling->on_b.origin, turns ? middle : none, turns ? none : middle);
}

void sky_add_joint(sky_physics *physics, sky_bond *bond, double dt, double mending)
{
    static const sky_coupling_kind kinds[] = {[SKY_JOINT_FIXED] = SKY_WELD,
                                              [SKY_JOINT_HINGE] = SKY_HINGE,
                                              [SKY_JOINT_BALL] = SKY_SOCKET,
                                              [SKY_JOINT_SLIDER] = SKY_SLIDE};
    const sky_joint *joint = bond->joint;
    sky_mover *a = mover_at(bond, 0), *b = mover_at(bond, 1);
    double *force = joint->break_force > 0 ? &bond->force : NULL;
    if (is_tether(joint)) {
        add_tether(physics, bond, (sky_stop){a, b, .force = force}, dt, mending);
        return;
    }
    const sky_rigid_frame target = frame_of(bond, 1);
    sky_coupling coupling = {
        kinds[joint->kind], a, b, pivot_of(bond), sky_frame_out(&target, &bond->tie->rest), INFINITY,
        .force = force};
    if (joint->kind == SKY_JOINT_HINGE || joint->kind == SKY_JOINT_SLIDER)
        set_limits(&coupling, joint);
    physics->couplings.items[physics->couplings.count++] = coupling;
}

void sky_break_joints(sky_physics *physics)
{
    for (size_t i = 0; i < physics->bonds.count; i++) {
        const sky_bond *bond = &physics->bonds.items[i];
        if (!bond->joint || bond->force <= bond->joint->break_force)
            continue;
        sky_error unused;
        sky_joint *joint = sky_entity_edit_component(physics->scene, bond->holder, &sky_joint_def, &unused);
        if (joint && sky_array_push(&physics->broken, bond->holder->id))
            joint->enabled = false;
    }
}
