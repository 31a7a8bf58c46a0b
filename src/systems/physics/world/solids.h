/* The scene as physics sees it. All of this follows from the scene alone, and is brought up to date at a cost
 * that follows what has changed. */
#pragma once
#include "systems/physics/ode/solver.h"
#include "systems/physics/shapes/tree.h"
#include "systems/physics/world/form.h"

#define SKY_TOP_SPEED 2000.0 /* meters a second */
#define SKY_TOP_SPIN 200.0   /* radians a second */
#define SKY_NEARBY 0.05      /* a sleeper notices a change within this of its box */

/* One collider. */
typedef struct sky_solid_part {
    struct sky_solid *solid;
    sky_span span;
    bool is_trigger;
    uint32_t number; /* among its solid's */
    uint32_t leaf;
    uint64_t round; /* the step's: when it last looked for all that it touches */
    struct sky_solid_part *next;
    sky_entity *entity;
    sky_id id;
    float friction, restitution;
    sky_form form;
} sky_solid_part;

/* What a step notes of a solid, for its own length. */
typedef struct sky_errand {
    struct sky_body_state *state; /* NULL for a static solid */
    struct sky_solid *leader;     /* toward the one that stands for its island */
    struct sky_solid *next;       /* in that island */
    bool is_new;                  /* no step has seen it with this motion */
    bool has_moved;               /* it has been awake in this tick */
    bool is_held;                 /* by a contact or a joint */
    bool is_jointed, is_driven;
    bool is_restless;             /* for a leader: one of its island is */
    uint64_t mark_sum;            /* for a leader */
    double share;                 /* of its motion in a substep that nothing is in the way of */
    dvec refund;                  /* of the velocity that gravity gave it in the rest */
    sky_rigid_frame goal;         /* where that takes its entity */
    struct sky_meeting *meetings; /* of a leader's island */
    struct sky_bond *bonds;
} sky_errand;

/* A body, a character, or a collider that belongs to neither. */
typedef struct sky_solid {
    sky_id id;
    int32_t motion, layer; /* a character is kinematic */
    sky_entity *entity;
    const sky_rigid_body *body; /* or NULL */
    sky_solid_part *parts;
    bool is_stale;
    bool is_suspect; /* it or something near it has changed, so it may have to wake */
    struct sky_solid *next_stale;

    sky_rigid_frame frame; /* the entity's */
    sky_mover mover;       /* the step sets a kinematic one's velocity and spin */
    double lag;            /* during a step, a kinematic one is so many seconds short of its transform */
    sky_errand errand;
} sky_solid;

/* Zero has seen no scene. */
typedef struct sky_solids {
    sky_index by_entity;           /* the solid that an entity is, or has a part of */
    sky_index by_id;               /* the solids themselves */
    SKY_ARRAY(sky_solid *) movers; /* all that are not static, by id */
    sky_span_tree dynamic, fixed;  /* of parts */
    sky_stock stock;
    sky_solid *stale;
    SKY_ARRAY(sky_id) flawed; /* entities whose collider is not as they ask, since it was last emptied */
    sky_index ever_flawed;
    bool is_current;    /* but for the scene's list of changes */
    bool has_restarted; /* it has looked at everything, since this was last cleared */
} sky_solids;

/* Without memory it leaves colliders out, and tries again the next time. A solid is freed only when its
 * entity has gone, was disabled or has lost a component. */
void sky_solids_update(sky_solids *solids, sky_scene *scene);
void sky_solids_free(sky_solids *solids);

/* Has the next update look at it again. */
void sky_solids_doubt(sky_solids *solids, sky_solid *solid);

static inline sky_solid *sky_solid_of(const sky_solids *solids, sky_id id)
{
    return id ? sky_index_get(&solids->by_id, id) : NULL;
}

static inline bool sky_is_dynamic(const sky_solid *solid)
{
    return solid && solid->motion == SKY_MOTION_DYNAMIC;
}

/* Where a frame that is fixed to a solid is, given its lag. */
sky_rigid_frame sky_solid_lagged(const sky_solid *solid, const sky_rigid_frame *frame);

/* Works out a dynamic solid's mover from its parts and its body: mass.c */
void sky_solid_weigh(sky_solid *solid);

/* The change of spin that an angular impulse gives. */
static inline dvec sky_mover_spin_by(const sky_mover *mover, dvec impulse)
{
    const dvec *rows = mover->nimbleness;
    return vec(dot(rows[0], impulse), dot(rows[1], impulse), dot(rows[2], impulse));
}

/* With the locked axes at zero. */
dvec sky_without_axes(dvec v, unsigned axes);

/* The entity after this one among those that may have a part of `top`'s body or character, or NULL. */
sky_entity *sky_next_member(const sky_entity *top, const sky_entity *entity);

/* As sky_physics_check, for the entity's shape. */
bool sky_collider_check(sky_stock *stock, const sky_project *project, sky_entity *entity, sky_error *err);
