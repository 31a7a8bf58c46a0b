/* ODE sees each body with the world's axes and its inertia as it is turned now, and without forces. Only its
 * velocities are read back. */
#include "systems/physics/ode/solver.h"

#include <ode/ode.h>

#include "systems/physics/ode/cage.h"

#define OVER_RELAXATION 1.3
#define GIVE 1e-5 /* of each row, as a share of the heaviest body's own: it parts rows that say the same */

typedef struct run {
    const sky_problem *problem;
    dWorldID world;
    dJointGroupID joints;
    dJointFeedback *stop_forces, *coupling_forces;
} run;

static dvec vec_of(const dReal *v)
{
    return vec(v[0], v[1], v[2]);
}

static void put(dReal *to, dvec v)
{
    for (int i = 0; i < 3; i++)
        to[i] = v.at[i];
}

static void put_axes(dMatrix3 to, const sky_rigid_frame *frame)
{
    for (size_t row = 0; row < 3; row++) {
        put(to + 4 * row, vec(frame->axes[0].at[row], frame->axes[1].at[row], frame->axes[2].at[row]));
        to[4 * row + 3] = 0;
    }
}

static void lock(const run *r, dBodyID body, unsigned axes)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!(axes >> axis & 1))
            continue;
        dJointID brake = dJointCreateLMotor(r->world, r->joints);
        dJointAttach(brake, body, NULL);
        dJointSetLMotorNumAxes(brake, 1);
        dJointSetLMotorAxis(brake, 0, 0, axis == 0, axis == 1, axis == 2);
        dJointSetLMotorParam(brake, dParamFMax, dInfinity);
    }
}

static dBodyID body_of(const run *r, sky_mover *mover)
{
    if (!mover || mover->handle)
        return mover ? mover->handle : NULL;
    dBodyID body = mover->handle = dBodyCreate(r->world);
    dBodySetPosition(body, mover->center.x, mover->center.y, mover->center.z);
    dBodySetLinearVel(body, mover->velocity.x, mover->velocity.y, mover->velocity.z);
    dBodySetAngularVel(body, mover->spin.x, mover->spin.y, mover->spin.z);
    dBodySetGyroscopicMode(body, 0);
    if (mover->mass == 0) {
        dBodySetKinematic(body);
        return body;
    }
    dMass mass = {mover->mass};
    for (size_t row = 0; row < 3; row++)
        put(mass.I + 4 * row, mover->inertia[row]);
    dBodySetMass(body, &mass);
    lock(r, body, mover->locked_axes);
    return body;
}

static dvec velocity_at(const sky_mover *mover, dvec point)
{
    return mover ? add(mover->velocity, cross(mover->spin, sub(point, mover->center))) : vec(0, 0, 0);
}

/* ODE's friction acts along two fixed lines. With one of them along the slip, it is the same in every
 * direction. */
static void add_friction(dContact *contact, const sky_stop *stop)
{
    const dvec relative = sub(velocity_at(stop->a, stop->point), velocity_at(stop->b, stop->point));
    const dvec slip = along(relative, stop->normal, -dot(relative, stop->normal));
    contact->surface.mu = stop->friction;
    contact->surface.mode |= dContactApprox1;
    if (length(slip) > 0.02) {
        contact->surface.mode |= dContactFDir1;
        put(contact->fdir1, unit(slip));
    }
}

static void add_stop(const run *r, const sky_stop *stop, dJointFeedback *force)
{
    dContact contact = {{dContactMotionN | (stop->softness > 0 ? dContactSoftCFM : 0),
                         .soft_cfm = stop->softness,
                         .motionN = stop->escape > 0 ? SKY_MAX(stop->speed, stop->escape) : stop->speed}};
    put(contact.geom.pos, stop->point);
    put(contact.geom.normal, stop->normal);
    if (stop->friction > 0)
        add_friction(&contact, stop);
    dJointID joint = dJointCreateContact(r->world, r->joints, &contact);
    dJointAttach(joint, body_of(r, stop->a), body_of(r, stop->b));
    if (stop->force)
        dJointSetFeedback(joint, force);
}

/* Puts a body where it would be if this frame on it were the world's. */
static void pose(const sky_mover *mover, const sky_rigid_frame *on_it)
{
    sky_rigid_frame frame = SKY_WORLD_FRAME;
    frame.origin = mover->center;
    frame = sky_frame_in(on_it, &frame);
    dMatrix3 rotation;
    put_axes(rotation, &frame);
    dBodySetRotation(mover->handle, rotation);
    dBodySetPosition(mover->handle, frame.origin.x, frame.origin.y, frame.origin.z);
}

/* ODE takes the pose in which a joint is set up as its rest. */
static dJointID join_at_origin(const run *r, sky_coupling_kind kind, dBodyID a, dBodyID b)
{
    dJointID (*const create[])(dWorldID, dJointGroupID) = {dJointCreateFixed, dJointCreateHinge,
                                                           dJointCreateBall, dJointCreateSlider};
    dJointID joint = create[kind](r->world, r->joints);
    dJointAttach(joint, a, b);
    if (kind == SKY_WELD) {
        dJointSetFixed(joint);
    } else if (kind == SKY_HINGE) {
        dJointSetHingeAnchor(joint, 0, 0, 0);
        dJointSetHingeAxis(joint, 1, 0, 0);
    } else if (kind == SKY_SOCKET) {
        dJointSetBallAnchor(joint, 0, 0, 0);
    } else {
        dJointSetSliderAxis(joint, 1, 0, 0);
    }
    return joint;
}

/* A joint's own motor kicks when it meets a stop. This is a joint of its own, which slows down for it. */
static void add_motor(const run *r, const sky_coupling *coupling, double position)
{
    const double dt = r->problem->dt;
    const double lowest = SKY_MIN(-coupling->play - position, 0) / dt;
    const double highest = SKY_MAX(coupling->play - position, 0) / dt;
    const dvec axis = coupling->on_a.axes[0];
    const bool turns = coupling->kind == SKY_HINGE;
    dJointID motor = (turns ? dJointCreateAMotor : dJointCreateLMotor)(r->world, r->joints);
    dJointAttach(motor, coupling->a->handle, coupling->b->handle);
    (turns ? dJointSetAMotorNumAxes : dJointSetLMotorNumAxes)(motor, 1);
    (turns ? dJointSetAMotorAxis : dJointSetLMotorAxis)(motor, 0, 0, axis.x, axis.y, axis.z);
    void (*const set)(dJointID, int, dReal) = turns ? dJointSetAMotorParam : dJointSetLMotorParam;
    set(motor, dParamVel, SKY_CLAMP(coupling->motor_speed, lowest, highest));
    set(motor, dParamFMax, coupling->motor_force);
}

static void add_coupling(const run *r, const sky_coupling *coupling, dJointFeedback *force)
{
    dBodyID a = body_of(r, coupling->a), b = body_of(r, coupling->b);
    pose(coupling->a, &coupling->on_a);
    pose(coupling->b, &coupling->on_b);
    dJointID joint = join_at_origin(r, coupling->kind, a, b);
    pose(coupling->a, &SKY_WORLD_FRAME);
    pose(coupling->b, &SKY_WORLD_FRAME);
    if (coupling->force)
        dJointSetFeedback(joint, force);
    const bool turns = coupling->kind == SKY_HINGE;
    if (!turns && coupling->kind != SKY_SLIDE)
        return;
    void (*const set)(dJointID, int, dReal) = turns ? dJointSetHingeParam : dJointSetSliderParam;
    set(joint, dParamLoStop, -coupling->play);
    set(joint, dParamHiStop, coupling->play);
    if (coupling->motor_force > 0)
        add_motor(r, coupling, turns ? dJointGetHingeAngle(joint) : dJointGetSliderPosition(joint));
}

static void forget(sky_mover *mover)
{
    if (mover)
        mover->handle = NULL;
}

static void forget_bodies(const sky_problem *problem)
{
    for (size_t i = 0; i < problem->mover_count; i++)
        forget(problem->movers[i]);
    for (size_t i = 0; i < problem->stop_count; i++) {
        forget(problem->stops[i].a);
        forget(problem->stops[i].b);
    }
    for (size_t i = 0; i < problem->coupling_count; i++) {
        forget(problem->couplings[i].a);
        forget(problem->couplings[i].b);
    }
}

/* The default way of threading is one object that all worlds share. */
static dWorldID create_world(const sky_problem *problem)
{
    double heaviest = 0;
    for (size_t i = 0; i < problem->mover_count; i++)
        heaviest = SKY_MAX(heaviest, problem->movers[i]->mass);
    dWorldID world = dWorldCreate();
    dThreadingImplementationID alone = dThreadingAllocateSelfThreadedImplementation();
    dWorldSetStepThreadingImplementation(world, dThreadingImplementationGetFunctions(alone), alone);
    const dWorldStepReserveInfo no_reserve = {sizeof no_reserve, 1, 0};
    dWorldSetStepMemoryReservationPolicy(world, &no_reserve);
    dWorldSetERP(world, problem->mending * problem->dt);
    dWorldSetCFM(world, GIVE * problem->dt / heaviest);
    dWorldSetQuickStepW(world, OVER_RELAXATION);
    dWorldSetQuickStepNumIterations(world, problem->iterations);
    return world;
}

static void solve(void *context)
{
    run *r = context;
    const sky_problem *problem = r->problem;
    forget_bodies(problem);
    r->world = create_world(problem);
    r->joints = dJointGroupCreate(0);
    r->stop_forces = sky_cage_take(problem->stop_count * sizeof(dJointFeedback));
    r->coupling_forces = sky_cage_take(problem->coupling_count * sizeof(dJointFeedback));
    for (size_t i = 0; i < problem->mover_count; i++)
        body_of(r, problem->movers[i]);
    for (size_t i = 0; i < problem->coupling_count; i++)
        add_coupling(r, &problem->couplings[i], &r->coupling_forces[i]);
    for (size_t i = 0; i < problem->stop_count; i++)
        add_stop(r, &problem->stops[i], &r->stop_forces[i]);
    (problem->iterations > 0 ? dWorldQuickStep : dWorldStep)(r->world, problem->dt);
}

static bool has_finite_answer(const sky_problem *problem)
{
    for (size_t i = 0; i < problem->mover_count; i++) {
        dBodyID body = problem->movers[i]->handle;
        if (!isfinite(length(vec_of(dBodyGetLinearVel(body))) + length(vec_of(dBodyGetAngularVel(body)))))
            return false;
    }
    return true;
}

static void read_answer(const run *r)
{
    const sky_problem *problem = r->problem;
    for (size_t i = 0; i < problem->mover_count; i++) {
        sky_mover *mover = problem->movers[i];
        mover->velocity = vec_of(dBodyGetLinearVel(mover->handle));
        mover->spin = vec_of(dBodyGetAngularVel(mover->handle));
    }
    for (size_t i = 0; i < problem->stop_count; i++)
        if (problem->stops[i].force)
            *problem->stops[i].force += length(vec_of(r->stop_forces[i].f1));
    for (size_t i = 0; i < problem->coupling_count; i++)
        if (problem->couplings[i].force)
            *problem->couplings[i].force += length(vec_of(r->coupling_forces[i].f1));
}

bool sky_solver_run(sky_solver *solver, const sky_problem *problem)
{
    run r = {problem};
    const bool ok = sky_cage_run(solver, solve, &r) && has_finite_answer(problem);
    if (ok)
        read_answer(&r);
    forget_bodies(problem);
    return ok;
}

/* Boxes */

typedef struct box {
    dVector3 center, sides;
    dMatrix3 rotation;
} box;

typedef struct box_test {
    box a, b;
    dVector3 normal;
    dContactGeom contacts[SKY_MOST_BOX_SPOTS];
    int count;
} box_test;

static box box_of(const sky_convex *shape, double padding)
{
    box made = {0};
    put(made.center, shape->frame.origin);
    put(made.sides, along(vec(padding, padding, padding), shape->size, 2));
    put_axes(made.rotation, &shape->frame);
    return made;
}

static void test_boxes(void *context)
{
    box_test *t = context;
    dReal depth;
    int axis;
    t->count = dBoxBox(t->a.center, t->a.rotation, t->a.sides, t->b.center, t->b.rotation, t->b.sides,
                       t->normal, &depth, &axis, SKY_MOST_BOX_SPOTS, t->contacts, sizeof t->contacts[0]);
}

/* ODE knows only of overlap, so each box grows by half of the gap that is to count. */
int sky_boxes_touch(const sky_convex *a, const sky_convex *b, double most, dvec *normal, sky_spot *spots)
{
    box_test test;
    test.a = box_of(a, most);
    test.b = box_of(b, most);
    test.count = 0;
    if (!sky_cage_run(&(sky_solver){0}, test_boxes, &test) || test.count == 0)
        return 0;
    *normal = times(vec_of(test.normal), -1);
    for (int i = 0; i < test.count; i++)
        spots[i] = (sky_spot){vec_of(test.contacts[i].pos), most - test.contacts[i].depth};
    return test.count;
}
