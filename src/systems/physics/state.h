/* What physics keeps from one tick to the next, beyond the scene. It is plain data, and names entities by id.
 */
#pragma once
#include "systems/physics/physics.h"
#include "systems/physics/shapes/convex.h"

enum { SKY_MOTION_UNSEEN = -1 };

/* Of a body or character that is not static. */
typedef struct sky_body_state {
    sky_id id;
    int32_t motion;    /* as the latest step saw it */
    float still;       /* the seconds that it has stayed near `anchor` */
    sky_affine anchor; /* for a kinematic one, where the latest step left it */
    sky_vec3 force, torque;

    /* Both 0 while it is awake. A sleeper's mark covers itself and what is near it, and its island's number
     * is the sum of the members' marks. So when any of them changes or goes, the sum tells. */
    uint64_t mark, island;
} sky_body_state;

/* Of a joint that holds. */
typedef struct sky_tie {
    sky_id id;
    sky_id ends[2];       /* the solids at either end, or 0 */
    uint64_t layout;      /* a mark of the fields that `rest` and `length` were taken for */
    uint64_t mark;        /* of all that should wake its ends */
    sky_rigid_frame rest; /* the joint's frame, in its target's */
    double length;
} sky_tie;

typedef struct sky_pairing {
    sky_id a, b; /* a < b */
    bool is_trigger;
} sky_pairing;

typedef struct sky_load_key {
    sky_id a, b;    /* a < b */
    uint64_t place; /* among the meetings of the two */
} sky_load_key;

/* What the spots of a meeting bore in the latest step. */
typedef struct sky_load {
    sky_load_key key;
    float seconds;                       /* of that step */
    sky_vec3 offsets[SKY_PATCH_POINTS];  /* from their middle */
    sky_vec3 impulses[SKY_PATCH_POINTS]; /* on a */
} sky_load;

typedef SKY_ARRAY(sky_load) sky_loads;
typedef SKY_ARRAY(sky_body_state) sky_body_states;
typedef SKY_ARRAY(sky_tie) sky_ties;
typedef SKY_ARRAY(sky_pairing) sky_pairings;
typedef SKY_ARRAY(sky_touch) sky_touches;

/* Each list is sorted by its ids. */
typedef struct sky_physics_state {
    sky_body_states bodies;
    sky_ties ties;
    sky_loads loads;
    sky_pairings touching;
    sky_touches news; /* what began or ended in the latest tick */
} sky_physics_state;

SKY_MUST_CHECK bool sky_physics_state_copy(sky_physics_state *to, const sky_physics_state *from);
void sky_physics_state_free(sky_physics_state *state);
size_t sky_physics_state_weigh(const sky_physics_state *state);
void sky_physics_state_hash(const sky_physics_state *state, sky_hasher *hasher);

/* NULL when there is none. */
sky_body_state *sky_body_state_of(const sky_physics_state *state, sky_id id);
sky_tie *sky_tie_of(const sky_ties *ties, sky_id id);
const sky_load *sky_load_of(const sky_physics_state *state, sky_load_key key);

/* Adds one that is missing, which moves the others. NULL without memory. */
sky_body_state *sky_body_state_for(sky_physics_state *state, sky_id id);

/* Orders for qsort: of anything that begins with an id, of loads, of pairings and of touches. */
int sky_by_leading_id(const void *left, const void *right);
int sky_by_load(const void *left, const void *right);
int sky_by_pairing(const void *left, const void *right);
int sky_by_touch(const void *left, const void *right);

static inline sky_pairing sky_pairing_of(const sky_touch *touch)
{
    return (sky_pairing){touch->a, touch->b, touch->is_trigger};
}

bool sky_pairings_have(const sky_pairings *pairings, sky_id a, sky_id b, bool is_trigger);

/* The first place in a sorted list whose item does not come before `key`. */
size_t sky_sorted_place(const void *items, size_t count, size_t size, const void *key,
                        int (*order)(const void *, const void *));

/* Puts an item at that place. The list must have room. */
void *sky_sorted_insert(void *items, size_t *count, size_t size, const void *item,
                        int (*order)(const void *, const void *));

/* qsort, which also takes a list that was never allocated. */
#define sky_sort(array, order) \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof(*(array)->items), order) : (void)0)

/* As a system's `save` and `load`: saving.c */
sky_json *sky_physics_state_save(const sky_physics_state *state, sky_id id, sky_arena *arena);
SKY_MUST_CHECK bool sky_physics_state_load(sky_physics_state *state, sky_id id, const sky_json *saved);
