/* All that the engine asks of ODE: the velocities that satisfy some contacts and joints.
 *
 * Each problem gets an ODE world of its own, which is gone with the answer. So ODE keeps nothing that a
 * rewind could miss, and threads share nothing. */
#pragma once
#include "systems/physics/shapes/convex.h"

/* Something that moves, in world space. */
typedef struct sky_mover {
    dvec center, velocity, spin;
    double mass; /* 0 for one that nothing can push */
    dvec inertia[3];
    dvec lightness, nimbleness[3]; /* the inverses of its mass along each axis, and of its inertia */
    dvec escape, escape_spin;      /* motion out of overlaps, which lasts for one step and has no momentum */
    unsigned locked_axes;          /* that it cannot move along */
    void *handle;                  /* the solver's; NULL outside it */
} sky_mover;

/* At a point, `a` moves away from `b` along the normal at no less than `speed`. */
typedef struct sky_stop {
    sky_mover *a, *b; /* b may be NULL */
    dvec point, normal;
    double speed, friction;
    double escape;   /* the speed at which to undo an overlap; negative for a gap */
    double softness; /* the speed that it gives way by for each newton */
    double *force;   /* NULL, or where its newtons are added */
    dvec impulse;    /* on `a`. Not for ODE: step/impulses.c starts from it, and leaves its answer here */
} sky_stop;

typedef enum sky_coupling_kind { SKY_WELD, SKY_HINGE, SKY_SOCKET, SKY_SLIDE } sky_coupling_kind;

/* Keeps a frame on each of two movers together, but for the motion that its kind allows about or along x. */
typedef struct sky_coupling {
    sky_coupling_kind kind;
    sky_mover *a, *b;
    sky_rigid_frame on_a, on_b;
    double play; /* radians or meters either way; may be infinite */
    double motor_speed, motor_force;
    double *force; /* as a stop's */
} sky_coupling;

typedef struct sky_problem {
    sky_mover *const *movers; /* all that have a mass */
    const sky_stop *stops;
    const sky_coupling *couplings;
    size_t mover_count, stop_count, coupling_count;
    double dt;
    double mending; /* the share of a coupling's error that a second undoes */
    int iterations; /* 0 for an exact answer, whose cost is cubic */
} sky_problem;

/* ODE's memory. Zero is empty. */
typedef struct sky_solver {
    char *memory;
    size_t size;
} sky_solver;

/* Changes the movers' velocities and spins. False, having changed nothing, without memory and when ODE finds
 * no answer. */
bool sky_solver_run(sky_solver *solver, const sky_problem *problem);

enum { SKY_MOST_BOX_SPOTS = 8 };

/* Where two boxes are within `most` of each other. Gives how many spots there are. */
int sky_boxes_touch(const sky_convex *a, const sky_convex *b, double most, dvec *normal, sky_spot *spots);
