/* The inside of physics, shared by its files. */
#pragma once
#include "systems/physics/query.h"
#include "systems/physics/state.h"
#include "systems/physics/world/solids.h"

#define SKY_CONTACT_REACH 0.01 /* shapes this close have a contact, which lets them close the gap */
#define SKY_SLOP 0.001         /* an overlap that is left alone */

/* Two solids that touch, or nearly. `a` is dynamic. */
typedef struct sky_meeting {
    sky_solid *a, *b;
    sky_patch patch;
    double friction, restitution;
    uint64_t place; /* tells it from the other meetings of the two */
    struct sky_meeting *next;
} sky_meeting;

/* A joint, or with none a dynamic body `a` that is a descendant of `b`. Either may be NULL or not dynamic. */
typedef struct sky_bond {
    sky_solid *ends[2];
    sky_entity *holder, *target;
    const sky_joint *joint;
    const sky_tie *tie;
    sky_mover stand_in; /* for the end that is not dynamic */
    double force;
    struct sky_bond *next;
} sky_bond;

/* A meeting with something fixed, before those at seams are weeded out. */
typedef struct sky_brush {
    const sky_solid_part *part;
    sky_convex shape;
    sky_patch patch;
} sky_brush;

/* A stop, as step/impulses.c works on it. */
typedef struct sky_grip {
    sky_mover *a, *b;
    dvec lever_a, lever_b;
    dvec response; /* of their parting velocity to an impulse along the normal */
    double push_mass, slip_mass;
    double push;  /* the impulse so far along the normal */
    dvec drag;    /* and across it */
    double shove; /* as `push`, for the escapes */
} sky_grip;

/* The `physics_world` in force. */
typedef struct sky_physics_rules {
    sky_physics_settings settings; /* its text is borrowed */
    sky_layer_rules layers;
    uint64_t text_mark, mark;
    sky_id unreported; /* the holder of an `ignorePairs` with a mistake */
} sky_physics_rules;

struct sky_physics {
    sky_physics_state state;

    /* The rest follows from that and the scene, or lasts only for a step or a query. A copy has none of it.
     */
    sky_scene *scene;
    sky_solids solids;
    sky_physics_rules rules;
    uint64_t slept_under; /* the mark of the rules that the sleepers were last checked against */
    bool has_lost_sleepers;
    bool was_overworked, has_said_so;
    uint64_t round;
    size_t work_left;
    size_t crowded; /* the parts that had too many neighbors to look at in this round */
    sky_solver solver;
    sky_index islands;
    SKY_ARRAY(sky_solid *) awake;
    SKY_ARRAY(sky_solid_part *) near;
    SKY_ARRAY(sky_brush) brushes;
    SKY_ARRAY(sky_meeting) meetings;
    SKY_ARRAY(sky_bond) bonds;
    SKY_ARRAY(sky_mover *) movers;
    SKY_ARRAY(sky_stop) stops;
    SKY_ARRAY(sky_grip) grips;
    SKY_ARRAY(sky_coupling) couplings;
    SKY_ARRAY(sky_id) broken; /* the holders of the joints that the latest step broke */
    SKY_ARRAY(sky_physics_hit) hits;
    sky_pairings exempt; /* joined, and so do not collide */
    sky_touches found;
    sky_pairings next_touching;
    sky_body_states next_bodies;
    sky_ties next_ties;
    sky_loads next_loads;
};

#define SKY_SWAP(a, b) \
    do { \
        const __auto_type swapped = (a); \
        (a) = (b); \
        (b) = swapped; \
    } while (0)

#define SKY_EACH_SOLID(solid, list) \
    for (sky_solid **at_ = (list)->items, *solid; /* NOLINT */ \
         at_ && at_ < (list)->items + (list)->count && ((solid) = *at_); at_++)

static inline bool sky_is_awake(const sky_solid *solid)
{
    return sky_is_dynamic(solid) && solid->errand.state->island == 0;
}

static inline dvec sky_velocity_at(const sky_mover *mover, dvec point)
{
    return add(mover->velocity, cross(mover->spin, sub(point, mover->center)));
}

/* The one that stands for its island. */
static inline sky_solid *sky_leader_of(sky_solid *solid)
{
    for (; solid->errand.leader != solid; solid = solid->errand.leader)
        solid->errand.leader = solid->errand.leader->errand.leader;
    return solid;
}

static inline void sky_join_islands(sky_solid *a, sky_solid *b)
{
    a = sky_leader_of(a);
    b = sky_leader_of(b);
    a->errand.leader = b->errand.leader = a->id < b->id ? a : b;
}

/* bodies.c */

/* Brings the solids and the rules up to date. */
void sky_physics_update(sky_physics *physics);

/* How a kinematic solid has moved since the latest step, as a velocity and a spin. `state` may be NULL. */
sky_mover sky_kinematic_mover(const sky_solid *solid, const sky_body_state *state, double dt);

/* Writes them into its body. */
void sky_set_velocities(sky_physics *physics, const sky_solid *solid, dvec velocity, dvec spin);

/* Frees all but the state. */
void sky_physics_free_the_rest(sky_physics *physics);

/* step/neighbors.c */

/* Appends to `near` the parts of a tree that a beam from this part meets and that may collide with it, in an
 * order that depends on nothing else. False, having added none, when there are more than `most`. */
bool sky_find_neighbors(sky_physics *physics, const sky_span_tree *tree, const sky_solid_part *part,
                        const sky_beam *beam, size_t most);

/* Pays for so many tests of shapes. False once a tick has had its fill. */
bool sky_spend_work(sky_physics *physics, size_t tests);

/* step/collide.c */

/* Fills `awake` and `meetings`, and wakes all that the awake touch or are joined to. */
void sky_find_meetings(sky_physics *physics, double dt);

/* step/touches.c */

/* The normal is toward `a`. */
void sky_note_touch(sky_physics *physics, const sky_solid *a, const sky_solid *b, bool is_trigger, dvec point,
                    dvec normal);

/* Turns what a tick has found into `touching` and `news`. */
void sky_settle_touches(sky_physics *physics);

/* step/joints.c */

/* Fills `bonds` and `exempt`, brings the ties up to date, and wakes the ends of those that have changed. */
void sky_find_bonds(sky_physics *physics);

/* Appends to `couplings` or `stops`, which have room for one and two. */
void sky_add_joint(sky_physics *physics, sky_bond *bond, double dt, double mending);
void sky_break_joints(sky_physics *physics);

/* step/islands.c */

/* Gives the awake their new velocities. */
void sky_solve(sky_physics *physics, double dt);

/* step/impulses.c */

/* Changes the velocities of the movers of `stops`, none of which is soft. False without memory. */
bool sky_solve_contacts(sky_physics *physics, int iterations);

/* step/loads.c. `stops` has one for each spot of the meeting. */

void sky_recall_load(const sky_physics *physics, const sky_meeting *meeting, sky_stop *stops, double dt);
void sky_note_load(sky_physics *physics, const sky_meeting *meeting, const sky_stop *stops, double dt);

/* Those that this step has noted are all that the next can recall. */
void sky_keep_loads(sky_physics *physics);

/* step/sweep.c */

/* Sets the share of each of the awake. */
void sky_sweep(sky_physics *physics, double dt);

/* step/sleep.c */

/* Takes any solid, or NULL. The rest of its island follows at sky_wake_islands. */
void sky_wake(sky_physics *physics, sky_solid *solid);
void sky_wake_islands(sky_physics *physics);

/* At the start of a tick: wakes the sleepers for which something has changed, and lays those down that are to
 * start asleep. */
void sky_rouse(sky_physics *physics);

/* At its end: lays down the islands that have come to rest. */
void sky_lull(sky_physics *physics, float seconds);
